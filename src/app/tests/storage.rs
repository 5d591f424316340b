//! Settings, saves and records.

use super::*;
use crate::game::SoftDrop;
use crate::store::records::Category;

fn settings_of(bytes: impl Into<Vec<u8>>) -> (Settings, Vec<String>) {
    let rig = Rig::on(&Memory::with("settings.toml", bytes), "?lang=en");
    (
        rig.app.services.settings.clone(),
        rig.notices().into_iter().map(Into::into).collect(),
    )
}

#[test]
fn a_closed_game_comes_back_paused_exactly_as_it_was() {
    for query in Edition::ALL
        .map(|edition| format!("?edition={}", edition.name()))
        .into_iter()
        .chain(["?mode=versus".into()])
    {
        let mut rig = Rig::new(&query);
        rig.live();
        rig.frame(10, [Input::Press(key("Down")), Input::Press(key("Left"))]);
        rig.wait(3300);
        rig.frame(7, [Input::Press(key("Up")), Input::Close]);
        let mut next = Rig::on(&rig.memory.duplicate(), "");
        assert_eq!(
            (next.phase(), next.game(), next.report()),
            (Phase::Paused, rig.game(), rig.report()),
            "{query}"
        );
        for rig in [&mut rig, &mut next] {
            rig.keys("P");
            rig.wait(4000);
        }
        assert_eq!(next.report(), rig.report(), "{query} goes on the same way");
    }
}

#[test]
fn a_killed_game_loses_two_seconds_at_most() {
    let mut rig = Rig::new("");
    rig.wait(9900);
    assert!(Rig::on(&rig.memory, "").play().now() >= 7900);
}

#[test]
fn the_next_start_is_the_last_edition_unless_another_game_is_asked_for() {
    let mut rig = Rig::new("?mode=ultra");
    rig.lose();
    let mut rig = Rig::on(&rig.memory, "");
    assert_eq!(
        (rig.game(), rig.phase()),
        ((Edition::Modern, Mode::ULTRA), Phase::Running)
    );
    rig.wait(2000);
    rig.keys("Space P");
    let rig = Rig::on(&rig.memory, "?seed=3");
    assert_eq!(
        (rig.game().0, rig.phase()),
        (Edition::Classic, Phase::Running)
    );
    assert_eq!(
        (rig.replays().len(), rig.memory.list("saves").len()),
        (1, 1),
        "the game that was left is still unfinished"
    );
}

#[test]
fn two_copies_keep_every_game_of_both_and_agree_on_the_ten_best() {
    let memory = Memory::with(
        "replays/classic_2020-01-01-000000_unranked_00000000.json",
        "damaged",
    );
    let mut copies = [
        Rig::on(&memory, "?edition=modern"),
        Rig::on(&memory, "?edition=modern"),
    ];
    let mut scores = Vec::new();
    for game in 0..30 {
        let rig = &mut copies[game % 2];
        for _ in 0..game % 7 {
            rig.keys("Left Left Left Space Right Right Right Right Space");
        }
        rig.lose();
        let score = rig.play().well().status().score;
        assert_eq!(
            rig.shows("New best!"),
            scores.iter().all(|&earlier| score > earlier)
        );
        scores.push(score);
        rig.keys("R");
    }
    scores.sort_by(|a, b| b.cmp(a));
    let best = copies[0].app.services.store.records(Category {
        edition: Edition::Modern,
        mode: Mode::MARATHON,
    });
    assert_eq!(
        best.iter()
            .map(|entry| entry.figure.unwrap())
            .collect::<Vec<_>>(),
        scores[..10]
    );
    assert_eq!(
        copies[0].replays().len(),
        30 + 1,
        "the damaged file stays too"
    );
    copies[0].keys("Escape");
    for label in ["Records", "#1"] {
        copies[0].click(label);
    }
    assert!(copies[0].shows("Take over"));
    assert!(copies[0].notices().is_empty());
}

#[test]
fn settings_read_the_same_however_they_were_saved() {
    let text = "version = 1\n\nDAS = 90 # quick\nsoft_drop = \"Instant\"\n[Keys.Modern]\nhold = \"leftshift\"\n";
    let (settings, notices) = settings_of(text);
    assert_eq!(
        (
            settings.handling.das,
            settings.handling.soft_drop,
            notices.len()
        ),
        (90, SoftDrop::Instant, 0)
    );
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    for bytes in [
        text.replace('\n', "\r").into_bytes(),
        windows.clone().into_bytes(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ] {
        assert_eq!(settings_of(bytes), (settings.clone(), Vec::new()));
    }
}

#[test]
fn a_bad_setting_is_named_with_its_line_and_the_others_apply() {
    for bad in [
        "das = -4",
        "das = fast",
        "das 5",
        "dsa = 5",
        "arr = 9",
        "ghost = [\"a\",",
        "muted = \"yes",
        "keys.left.left = [\"Nope\"]",
    ] {
        let (settings, notices) = settings_of(format!("arr = 0\n\n{bad}\nvolume = 5\n"));
        assert_eq!(
            (
                settings.handling.arr,
                settings.volume,
                settings.handling.das
            ),
            (0, 5, 167),
            "{bad}"
        );
        assert!(notices.len() == 1, "{bad}: {notices:?}");
        assert!(
            notices[0].starts_with("settings.toml, line 3: "),
            "{bad}: {notices:?}"
        );
    }
    let (settings, notices) = settings_of("[keys.left]\nturn = \"T\"\n[keys.right\nleft = \"J\"\n");
    assert!(notices.len() == 1);
    assert!(
        settings
            .bindings
            .0
            .iter()
            .all(|binding| binding.keys != [crate::store::bindings::Trigger::Key(Key::J)])
    );
}

#[test]
fn changing_a_setting_keeps_comments_and_what_was_edited_meanwhile() {
    let mut rig = Rig::on(&Memory::with("settings.toml", "Muted = false # mine\n"), "");
    rig.memory
        .clone()
        .write(
            "settings.toml",
            b"Muted = false # mine\ndas = 80\ncolour = 3\n",
            true,
        )
        .unwrap();
    rig.keys("M");
    assert_eq!(
        rig.memory.text("settings.toml"),
        "Muted = true # mine\ndas = 80\ncolour = 3\n"
    );
}

#[test]
fn a_damaged_or_newer_file_is_never_overwritten() {
    let cut_short = &include_bytes!("../../../tests/formats/1/save.json")[..150];
    let files: [(&str, &[u8], &str); 6] = [
        ("save.json", cut_short, "cut short"),
        ("save.json", br#"{"version":5}"#, "newer Fangkuai"),
        (
            "save.json",
            br#"{"edition":"tall","keys":[],"until":9,"expect":{"score":5}}"#,
            "score",
        ),
        (
            "settings.toml",
            b"version = 2\nmuted = false\n",
            "newer Fangkuai",
        ),
        ("settings.toml", b"\x80\x81", "not UTF-8"),
        ("settings.toml", b"das = = 3\n", "line 1"),
    ];
    for (name, bytes, why) in files {
        let mut rig = Rig::on(&Memory::with(name, bytes), "");
        assert!(rig.phase() == Phase::Running, "{:?}", rig.notices());
        assert!(rig.shows(name), "{:?}", rig.notices());
        assert!(rig.notices()[0].contains(why), "{:?}", rig.notices());
        rig.keys("M");
        rig.lose();
        assert!(
            rig.memory
                .0
                .borrow()
                .files
                .values()
                .any(|kept| kept == bytes),
            "{name}: {why}"
        );
    }
}

#[test]
fn a_read_only_disk_gets_one_notice() {
    let memory = Memory::default();
    memory.0.borrow_mut().read_only = Some("");
    let mut rig = Rig::on(&memory, "");
    rig.keys("M");
    rig.lose();
    rig.keys("Enter");
    assert_eq!(
        (rig.phase(), rig.notices()),
        (
            Phase::Running,
            vec!["Cannot save, but play goes on: the disk is read-only"]
        )
    );
}

/// These files are as version 1 wrote them, and must open for ever.
#[test]
fn version_1_opens_whole() {
    let memory = Memory::default();
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats/1");
    let replays = std::fs::read_dir(folder.join("replays"))
        .unwrap()
        .map(|file| format!("replays/{}", file.unwrap().file_name().display()));
    for name in replays.chain(["settings.toml".into(), "save.json".into()]) {
        memory
            .write(&name, &std::fs::read(folder.join(&name)).unwrap(), true)
            .unwrap();
    }
    let mut rig = Rig::on(&memory, "");
    assert_eq!(
        (rig.game(), rig.phase()),
        ((Edition::Modern, Mode::ZEN), Phase::Paused)
    );
    assert_eq!(
        (rig.app.lang(), rig.app.services.settings.colour_blind),
        (Lang::Zh, true)
    );
    let entries = rig.app.services.store.replays();
    assert_eq!(
        (
            entries.len(),
            entries.iter().all(|entry| entry.figure.is_some())
        ),
        (memory.list("replays").len(), true)
    );
    let files = entries.iter().map(|entry| {
        let bytes = rig.app.services.store.read_replay(entry).unwrap();
        file(&entry.name(), bytes)
    });
    let link = Input::Paste(include_str!("../../../tests/formats/1/link.txt").into());
    rig.frame(10, files.chain([link]).collect::<Vec<_>>());
    assert_eq!(
        (rig.app.over.len(), rig.notices()),
        (entries.len() + 1, vec![])
    );
}

#[test]
fn a_file_with_comments_in_gbk_or_shift_jis_loads_and_is_kept_before_it_is_rewritten() {
    for comment in [b"\xca\xd6\xb8\xd0\x81\x5c", b"\x91\x80\x8d\xec\x95\x5c"] {
        let file = [&b"das = 90 # "[..], comment, b"\nmuted = false\n"].concat();
        let mut rig = Rig::on(&Memory::with("settings.toml", file.clone()), "");
        assert!(rig.app.services.settings.handling.das == 90);
        assert!(rig.notices().is_empty());
        rig.keys("M M M");
        let (settings, _) = settings_of(rig.memory.text("settings.toml"));
        assert!(settings.handling.das == 90);
        assert!(settings.muted);
        let mut kept = rig.memory.0.borrow().files.clone();
        kept.retain(|name, _| name.ends_with(".kept"));
        assert_eq!(Vec::from_iter(kept.into_values()), [file]);
    }
}

/// And these, as version 2 wrote them: as a folder, and as the one file that holds the same.
#[test]
fn version_2_opens_whole() {
    let samples = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats/2");
    let copied = Memory::with(
        "save.json",
        std::fs::read(samples.join("save.json")).unwrap(),
    );
    for folder in ["saves", "replays", "pins"] {
        for file in std::fs::read_dir(samples.join(folder)).unwrap().flatten() {
            let name = format!("{folder}/{}", file.file_name().display());
            copied
                .write(&name, &std::fs::read(file.path()).unwrap(), true)
                .unwrap();
        }
    }
    let open = |name: &str| file(name, std::fs::read(samples.join(name)).unwrap());
    let restored = Memory::default();
    Rig::on(&restored, "").give(open("backup.json"));
    for memory in [copied, restored] {
        let mut rig = Rig::on(&memory, "");
        assert_eq!((rig.replays().len(), memory.list("pins").len()), (1, 1));
        for saved in ["1b0181d6.json", "35dbe63e.json"] {
            assert!(memory.list("saves").contains(&saved.into()));
        }
        rig.frame(10, [open("replay.json")]);
        assert_eq!((rig.app.depth(), rig.notices()), (1, vec![]));
    }
}
