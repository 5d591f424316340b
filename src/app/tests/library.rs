//! Many games at once: adding them, finding them again, and moving them.

use super::imports::{JSTRIS, MATCH};
use super::*;
use crate::store::adding::MAX_IMPORTS;
use serde_json::{Value, json};
use std::io::{Cursor, Write};

/// The sample match, which `winner` wins 2 to 0, on its own seeds and its own day of March.
pub fn a_match(day: usize, winner: &str, loser: &str) -> String {
    let text = MATCH
        .replace("\"seed\":", &format!("\"seed\":{day}0"))
        .replace("\"bo\"", "LOSER")
        .replace("\"ana\"", &json!(winner).to_string())
        .replace("LOSER", &json!(loser).to_string());
    let mut file: Value = serde_json::from_str(&text).unwrap();
    file["ts"] = json!(format!("2026-03-{:02}T12:00:00Z", 1 + (day - 1) % 28));
    file.to_string()
}

/// As the other player saves it: the same seeds and names, in the other order.
fn from_the_other_side(text: &str) -> String {
    let mut file: Value = serde_json::from_str(text).unwrap();
    for round in file["replay"]["rounds"].as_array_mut().unwrap() {
        round.as_array_mut().unwrap().reverse();
    }
    file.to_string()
}

/// Ana wins the odd days against Bo, and loses the even ones to Cy.
fn matches(count: usize) -> Vec<(String, String)> {
    let on = |day| match day % 2 {
        1 => a_match(day, "ana", "bo"),
        _ => a_match(day, "cy", "Ana"),
    };
    (1..=count)
        .map(|day| (format!("{day}.ttrm"), on(day)))
        .collect()
}

/// With one that is there twice, and two that are refused.
pub fn a_year_of_files(count: usize) -> Input {
    let mut all = matches(count);
    all.push(("theirs.ttrm".into(), from_the_other_side(&all[0].1)));
    all.push(("cut.ttrm".into(), MATCH[..900].into()));
    all.push(("notes.txt".into(), "practise more".into()));
    files(all)
}

fn zip<B: AsRef<[u8]>>(entries: &[(impl AsRef<str>, B)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let quick = zip::write::SimpleFileOptions::default().compression_level(Some(1));
    for (name, bytes) in entries {
        zip.start_file(name.as_ref(), quick).unwrap();
        zip.write_all(bytes.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub fn browser() -> Memory {
    let memory = Memory::default();
    memory.0.borrow_mut().is_a_browser = true;
    memory
}

pub fn tall(memory: &Memory) -> Rig {
    let mut rig = Rig::on(memory, "");
    rig.app.resize((525.0, 3000.0), 1.0);
    rig
}

fn in_the_library(count: usize) -> Rig {
    let mut rig = tall(&browser());
    rig.give(a_year_of_files(count));
    rig.clicks("That is me, Open the library");
    rig
}

fn stored(memory: &Memory) -> BTreeMap<String, Vec<u8>> {
    let mut files = memory.0.borrow().files.clone();
    files.remove("save.json");
    files
}

impl Rig {
    pub fn backup(&mut self) -> String {
        self.app.with_top(|_, services| sharing::back_up(services));
        self.frame(10, []);
        self.finish_working();
        match self.requests.pop() {
            Some(Request::Download { text, .. }) => text,
            other => panic!("no backup, but {other:?}"),
        }
    }
}

#[test]
fn many_files_end_in_one_summary_and_each_match_is_kept_once() {
    for memory in [Memory::default(), browser()] {
        let mut rig = tall(&memory);
        rig.give(a_year_of_files(5));
        assert_eq!(rig.notices(), ["Added: 5. Already there: 1. Refused: 2."]);
        assert!(rig.shows("cut.ttrm: it is cut short"));
        assert!(rig.shows("notes.txt: it is not"));
        rig.give(file("all.zip", zip(&matches(7))));
        assert_eq!(rig.notices()[1], "Added: 2. Already there: 5. Refused: 0.");
        assert_eq!(
            (memory.list("replays").len(), memory.list("summaries").len()),
            (7, 7)
        );
    }
}

#[test]
fn cancel_keeps_what_is_done_and_counts_the_rest() {
    let mut rig = Rig::on(&browser(), "");
    rig.frame(10, [files(matches(20))]);
    while !rig.shows("3 / 20") {
        rig.frame(10, []);
    }
    rig.keys("Escape");
    rig.finish_working();
    assert!(rig.replays().len() == 3, "{:?}", rig.texts());
    assert!(rig.shows("not read: 17"), "{:?}", rig.texts());
}

#[test]
fn the_drop_key_does_not_cancel() {
    let mut rig = Rig::on(&browser(), "");
    rig.frame(10, [files(matches(20))]);
    while !rig.shows("3 / 20") {
        rig.frame(10, []);
    }
    rig.keys("Space");
    rig.finish_working();
    assert_eq!(rig.replays().len(), 20);
}

#[test]
fn a_file_that_finds_no_room_is_refused_and_removes_nothing() {
    let mut rig = tall(&browser());
    rig.lose();
    rig.give(files(matches(2)));
    let before = stored(&rig.memory);
    let used = rig
        .memory
        .0
        .borrow()
        .files
        .values()
        .map(Vec::len)
        .sum::<usize>();
    rig.memory.0.borrow_mut().room = Some(used + 500);
    rig.give(files(matches(4)));
    assert!(rig.shows("4.ttrm: the storage is full"));
    assert!(rig.shows("2 of at most 3000"));
    rig.give(file("5.ttrm", a_match(5, "ana", "bo")));
    assert!(rig.shows("Round 1"));
    assert!(
        rig.notices()
            .last()
            .unwrap()
            .contains("Imported games take")
    );
    assert_eq!(stored(&rig.memory), before);

    let memory = Memory::default();
    let (_, summary) = before
        .iter()
        .find(|(name, _)| name.starts_with("summaries/modern-imp"))
        .unwrap();
    for id in 0..MAX_IMPORTS {
        let name = format!("modern-imported_2026-01-01-000000_unranked_{id:08x}.json");
        let files = &mut memory.0.borrow_mut().files;
        files.insert(format!("replays/{name}"), Vec::new());
        files.insert(format!("summaries/{name}"), summary.clone());
    }
    let mut rig = tall(&memory);
    rig.give(files(matches(2)));
    assert!(rig.shows("already has 3000"));
    assert!(rig.replays().len() == MAX_IMPORTS);
}

#[test]
fn the_name_is_asked_once_and_puts_that_side_on_the_left() {
    let mut rig = tall(&Memory::default());
    rig.give(a_year_of_files(4));
    assert!(rig.shows("Are you Ana?"));
    rig.click("That is me");
    let mut rig = tall(&rig.memory);
    let mut swapping: Value = serde_json::from_str(&a_match(9, "cy", "ANA")).unwrap();
    swapping["replay"]["rounds"][1]
        .as_array_mut()
        .unwrap()
        .reverse();
    rig.give(file("a.ttrm", swapping.to_string()));
    assert!(!rig.shows("Are you"), "{:?}", rig.texts());
    assert!(rig.shows("ANA 0 : 2 cy"), "{:?}", rig.texts());
    for round in ["2", "1"] {
        rig.click(round);
        assert!(rig.shows(&format!("Round {round}")));
        assert!(rig.shows("ANA 0 : 2 cy"));
    }
    rig.keys("Escape Escape");
    rig.clicks("Review a replay, My names, bo");
    assert_eq!(
        tall(&rig.memory).app.services.settings.my_names,
        ["Ana", "bo"]
    );
}

#[test]
fn rows_say_who_and_how_and_can_be_filtered() {
    let mut rig = in_the_library(5);
    assert!(
        rig.shows("2 : 0 vs bo 2026-03-05 · Won · 0.80 PPS"),
        "{:?}",
        rig.texts()
    );
    assert!(rig.shows("0 : 2 vs cy 2026-03-04 · Lost"));
    assert!(rig.shows("5 games"));
    rig.clicks("…, Pin, All games against bo");
    assert!(rig.shows("3 games"));
    assert!(!rig.shows("vs cy"));

    let step = |rig: &mut Rig, filter: usize, times: usize| {
        for _ in 0..times {
            let mut choices = rig.screen().targets;
            choices.retain(|target| target.label.is_empty());
            let place = choices[filter].place;
            rig.click_at((place.right() - 12.0, place.centre().1));
        }
    };
    step(&mut rig, 2, 2);
    step(&mut rig, 1, 2);
    assert!(rig.shows("2 games"), "{:?}", rig.texts());
    assert!(!rig.shows("vs bo"), "{:?}", rig.texts());
    step(&mut rig, 1, 1);
    step(&mut rig, 0, 5);
    assert!(rig.shows("1 game"), "{:?}", rig.texts());
    assert!(rig.shows("★ vs bo"), "{:?}", rig.texts());
}

#[test]
fn a_deleted_game_comes_back_whole_and_an_exported_one_is_the_same_match() {
    let mut rig = in_the_library(3);
    rig.clicks("…, Pin, Export");
    rig.wait(40);
    assert!(
        matches!(rig.requests.pop(), Some(Request::Download { text, .. }) if text == a_match(3, "ana", "bo"))
    );
    let before = stored(&rig.memory);
    rig.click("Delete");
    rig.wait(40);
    assert_eq!(stored(&rig.memory).len(), before.len() - 3);
    rig.clicks("Storage, Back, Undo");
    assert_eq!(stored(&rig.memory), before);
}

#[test]
fn the_list_reads_no_replay_and_older_ones_get_their_figures_once() {
    let name = "replays/modern-imported_2026-12-01-000000_unranked_0000000a.json";
    let memory = Memory::with(name, a_match(7, "ana", "bo"));
    let mut rig = tall(&memory);
    rig.give(file(
        "theirs.ttrm",
        from_the_other_side(&a_match(7, "ana", "bo")),
    ));
    assert_eq!(memory.list("replays").len(), 1);
    memory
        .0
        .borrow_mut()
        .files
        .insert(name.into(), vec![b'?'; a_match(7, "ana", "bo").len()]);
    let mut rig = tall(&memory);
    rig.keys("Escape");
    rig.click("Review a replay");
    assert!(rig.shows("ana · bo 2026-03-07"), "{:?}", rig.texts());
}

#[test]
fn a_backup_restores_whole_or_not_at_all() {
    let long = a_match(9, "ana", "bo").replacen('{', &format!("{{{}", " ".repeat(300_000)), 1);
    let mut rig = in_the_library(4);
    rig.give(file("long.ttrm", long.clone()));
    rig.memory
        .clone()
        .write("training.json", b"{damaged", true)
        .unwrap();
    let backup = rig.backup();
    for memory in [Memory::default(), browser()] {
        let mut other = Rig::on(&memory, "");
        let before = stored(&memory);
        for room in [3000, 9000, 15_000] {
            memory.0.borrow_mut().room = Some(room);
            other.give(file("backup.json", backup.clone()));
            assert!(
                other
                    .notices()
                    .last()
                    .unwrap()
                    .starts_with("Nothing was restored")
            );
            assert_eq!(stored(&memory), before);
        }
        memory.0.borrow_mut().room = None;
        other.frame(10, [file("backup.json", backup.clone())]);
        other.finish_working();
        assert_eq!(other.replays(), rig.replays());
        assert_eq!(other.app.services.settings.my_names, ["Ana"]);
        let newest = other.replays().pop().unwrap();
        assert_eq!(
            other.app.services.store.read_replay(&newest).unwrap(),
            long.as_bytes()
        );
        assert!(stored(&memory).values().any(|kept| kept == b"{damaged"));
    }
}

/// These files are as backup 3 and summary 1 were written, and must open for ever.
#[test]
fn a_backup_with_summaries_opens_whole() {
    let mut rig = tall(&Memory::default());
    rig.give(file(
        "backup.json",
        include_str!("../../../tests/formats/5/backup.json"),
    ));
    rig.keys("Escape");
    rig.click("Review a replay");
    assert!(rig.shows("2 : 0 vs bo"), "{:?}", rig.texts());
    assert!(rig.shows("Classic"), "{:?}", rig.texts());
    assert!(rig.shows("2 games"), "{:?}", rig.texts());
}

#[test]
fn the_warning_about_erasing_comes_once_and_only_where_it_is_true() {
    let mut rig = in_the_library(1);
    assert!(!rig.shows("may erase"));
    assert!(rig.requests.contains(&Request::KeepStorage));
    for is_first in [true, false] {
        let mut rig = tall(&rig.memory);
        rig.frame(10, [Input::MayErase(true)]);
        rig.keys("Escape");
        rig.click("Review a replay");
        assert_eq!(
            rig.shows("may erase") && rig.shows("Export everything"),
            is_first
        );
    }
    rig.click("Paste");
    assert!(matches!(rig.requests.last(), Some(Request::Paste { .. })));
}

#[test]
fn only_false_starts_go_when_the_player_clears_them() {
    let mut rig = Rig::new("?edition=modern");
    rig.keys("Space R Space R Space R Escape");
    rig.clicks("Review a replay, …, Pin, Storage, Delete false starts (2), Delete");
    assert_eq!(rig.replays(), rig.app.services.store.pinned());
    assert_eq!(rig.memory.list("summaries").len(), 1);
}

#[test]
fn a_round_that_nobody_played_gets_a_note_wherever_it_is() {
    for place in 0..3 {
        let mut text: Value = serde_json::from_str(MATCH).unwrap();
        text["replay"]["rounds"]
            .as_array_mut()
            .unwrap()
            .insert(place, json!([]));
        let mut rig = tall(&Memory::default());
        rig.give(file("a.ttrm", text.to_string()));
        let note = format!("Nobody played in round {}", place + 1);
        assert!(rig.shows(&note), "{:?}", rig.texts());
        assert!(rig.shows("ana 2 : 0 bo"), "{:?}", rig.texts());
    }
}

#[test]
fn a_zip_opens_to_its_match_and_no_further_than_its_limits() {
    let one = zip(&[
        ("__MACOSX/._a.ttrm", "junk"),
        ("games/a.ttrm", MATCH),
        (".DS_Store", ""),
    ]);
    let mut rig = tall(&Memory::default());
    rig.give(file("a.ttrm.zip", one.clone()));
    assert!(rig.shows("Round 1"));

    let spaces = vec![b' '; crate::formats::sim::MAX_FILE_BYTES + 1];
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(&spaces).unwrap();
    for (bytes, cause) in [
        (gzip.finish().unwrap(), "16 MiB"),
        (zip(&[("a.ttrm", &spaces)]), "16 MiB"),
        (zip(&[("a.zip", &one)]), "zip inside a zip"),
        (zip(&[(".DS_Store", "")]), "no files"),
        (one[..one.len() / 2].into(), "cut short"),
    ] {
        rig.give(file("a.zip", bytes));
        assert!(
            rig.notices().last().unwrap().contains(cause),
            "{:?}",
            rig.notices()
        );
    }
}

#[test]
fn whatever_is_dropped_or_pasted_opens_or_is_named() {
    let sample = |name: &str| {
        let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats");
        std::fs::read_to_string(samples.join(name)).unwrap()
    };
    let address = "This is the address of a replay, not the replay. Open the address in";
    let (tetrio, jstris) = (format!("{address} TETR.IO"), format!("{address} Jstris"));
    for (text, expected) in [
        ("https://tetr.io/#R:abcDEF123".into(), &*tetrio),
        ("look: <TETR.IO/#r:abc>".into(), &tetrio),
        ("https://jstris.jezevec10.com/replay/1".into(), &jstris),
        ("jstris.jezevec10.com/replay/live/12345678".into(), &jstris),
        (sample("1/settings.toml"), ""),
        (sample("3/training.json"), "stored training"),
        (sample("4/training.json"), "stored training"),
        (sample("3/log.jsonl"), "stored training"),
        (
            "https://example.org/fangkuai/?edition=tall".into(),
            "open it in a browser",
        ),
        (
            r#"{"name": "package"}"#.into(),
            "not a fumen, a replay or a link",
        ),
        (sample("2/backup.json")[..300].into(), "cut short"),
        (MATCH.replacen(',', ";", 1), "damaged at line 1"),
        (sample("2/backup.json"), "is restored"),
        (
            format!(r#"{{"files": {{}}, {:300}"fangkuai_backup": 1}}"#, ""),
            "is restored",
        ),
        (
            "{\"a\": 1}\n{\"a\": 2}".into(),
            "not a fumen, a replay or a link",
        ),
        (sample("1/link.txt"), ""),
        (sample("3/puzzle-link.txt"), ""),
        (sample("4/challenge-link.txt"), ""),
        (sample("4/challenge.json"), ""),
        ("v115@bhI8KeAgH".into(), ""),
        ("[colours]\nbackground = '#102030'".into(), ""),
        (JSTRIS.into(), ""),
    ] {
        for input in [file("a.txt", text.clone()), Input::Paste(text.clone())] {
            let mut rig = Rig::new("?edition=modern");
            let before = rig.canvas();
            rig.give(input);
            let told = rig.notices().join("\n");
            assert!(told.contains(expected), "{text:.60}: {told}");
            assert!(!told.contains("JSON"), "{text:.60}: {told}");
            let has_changed =
                rig.canvas().quads != before.quads || rig.canvas().background != before.background;
            assert!(has_changed, "{text:.60}: {told}");
            assert!(told.is_empty() == expected.is_empty(), "{text:.60}: {told}");
        }
    }
}

#[test]
fn a_name_cannot_disturb_the_words_round_it() {
    let mut rig = tall(&Memory::default());
    let name = format!("\u{202e}\x1b[2J\n{}", "W".repeat(500));
    rig.give(files([
        ("a", a_match(1, &name, "bo")),
        ("b\u{202e}\r", "junk".into()),
    ]));
    for label in ["Open the library", "??"] {
        assert!(!rig.texts().concat().contains(['\u{202e}', '\x1b', '\r']));
        rig.click(label);
        assert!(
            rig.texts()
                .iter()
                .all(|text| !text.contains(&"W".repeat(21)))
        );
    }
}

#[test]
fn escape_at_any_step_of_opening_a_file_cancels_it_or_lets_it_open() {
    let game = r#"{"edition":"modern","mode":"zen","keys":[[100,"H",110]],"until":200}"#;
    let mut has_opened = Vec::new();
    for frames in 0.. {
        let mut rig = Rig::on(&browser(), "");
        rig.frame(10, [imports::dropped(game)]);
        for _ in 0..frames {
            rig.frame(10, []);
        }
        if !rig.screen().name.ends_with("Working") {
            break;
        }
        rig.keys("Escape");
        rig.finish_working();
        has_opened.push(rig.screen().name.ends_with("Study"));
    }
    assert!(has_opened.is_sorted());
    assert!(has_opened.contains(&false));
    assert!(has_opened.contains(&true));
}

#[test]
fn a_double_click_on_delete_opens_no_other_game() {
    let mut rig = Rig::new("");
    rig.give(a_year_of_files(4));
    let mut rig = Rig::on(&rig.memory, "");
    rig.app.resize((1280.0, 900.0), 1.0);
    rig.keys("Escape");
    rig.clicks("Review a replay, …");
    let delete = rig.find("Delete");
    rig.click("Delete");
    rig.wait(100);
    rig.click_at(delete);
    rig.wait(100);
    assert!(rig.screen().name.ends_with("Library"));
    assert_eq!(rig.replays().len(), 3);
}

#[test]
fn a_phone_is_offered_restore_and_hears_nothing_of_dropping_files() {
    let mut rig = Rig::new("");
    rig.keys("Escape");
    for next in ["Review a replay", "Storage", "Restore a backup"] {
        rig.app.services.device.touch = true;
        let said = rig.texts().join(" ").to_lowercase();
        assert!(
            !said.contains("drop") && !said.contains("keyboard"),
            "{said}"
        );
        rig.click(next);
    }
    assert_eq!(rig.requests.last(), Some(&Request::PickFiles));
}

#[test]
fn on_a_low_screen_nothing_is_drawn_outside_it_and_down_keeps_to_its_column() {
    let mut rig = Rig::new("");
    rig.app.resize((664.0, 390.0), 1.0);
    rig.keys("Escape");
    assert!(
        rig.canvas()
            .quads
            .iter()
            .all(|quad| quad.shown.w >= 0.0 && quad.shown.h >= 0.0)
    );
    rig.app.resize((1120.0, 700.0), 1.0);
    rig.keys("Down Down Enter");
    assert!(!rig.screen().name.ends_with("Library"));
}
