//! No game is ever lost, and none is recorded twice.

use super::*;
use crate::formats::{link, sim};
use crate::store::records::Entry;

/// A paused game with a few pieces in it.
fn played(memory: &Memory, query: &str) -> Rig {
    let mut rig = Rig::on(memory, query);
    rig.live();
    rig.wait(2000);
    for _ in 0..3 {
        rig.live().drop_piece(0);
        rig.wait(200);
    }
    rig.frame(10, [Input::Unfocus]);
    rig
}

/// Continues the latest unfinished game of a kind from the menu, and returns it as it then stands.
fn continued(rig: &mut Rig, title: &str) -> (Millis, sim::Report) {
    rig.keys("Escape");
    rig.clicks(&format!("Unfinished games, {title}"));
    rig.report()
}

fn finish(rig: &mut Rig) {
    rig.keys("P");
    rig.lose();
}

#[test]
fn a_reload_comes_back_to_the_game_and_a_first_visit_starts_another() {
    for query in [
        "?edition=duel",
        "?mode=sprint",
        "?seed=5",
        "?fumen=v115@bhI8KeAgH",
    ] {
        let mut rig = played(&Memory::default(), query);
        let reloaded = rig.reload(query);
        assert_eq!(
            (reloaded.phase(), reloaded.report()),
            (Phase::Paused, rig.report()),
            "{query}"
        );
        assert_eq!(Rig::on(&rig.memory, query).play().pieces(0), 0);
        assert_eq!(
            rig.reload(query).report(),
            rig.report(),
            "each tab has its own game"
        );
    }
}

#[test]
fn a_match_keeps_its_tally_between_rounds() {
    let mut rig = Rig::new("?edition=duel");
    rig.lose();
    let reloaded = rig.reload("?edition=duel");
    assert_eq!(reloaded.setup().tally(reloaded.play()), [0, 1]);
    let mut other = Rig::on(&rig.memory, "?edition=tall");
    other.app.resize((1280.0, 720.0), 1.0);
    other.keys("Escape");
    assert!(other.shows("Continue: 0 : 1"));
    other.click("Duel");
    assert_eq!(other.setup().tally(other.play()), [0, 1]);
}

#[test]
fn a_reload_undoes_neither_the_language_nor_the_closing_of_a_replay() {
    let mut rig = Rig::new("?lang=zh");
    assert_eq!(rig.reload("?lang=zh").app.lang(), Lang::Zh);
    rig.keys("Escape");
    rig.click("English");
    assert_eq!(rig.reload("?lang=zh").app.lang(), Lang::En);

    let memory = played(&Memory::default(), "").memory;
    let address = link::encode(include_str!("../../../tests/formats/1/save.json"));
    let mut rig = Rig::on(&memory, &address);
    assert!(rig.shows("Take over"));
    assert!(!rig.shows("Your last game"));
    assert!(rig.reload(&address).shows("Take over"));
    rig.keys("Escape");
    assert!(!rig.reload(&address).shows("Take over"));
}

#[test]
fn an_idle_copy_that_is_closed_last_changes_nothing() {
    for starts_first in [true, false] {
        let memory = Memory::default();
        let early = starts_first.then(|| Rig::on(&memory, ""));
        let mut playing = played(&memory, "?edition=console");
        let mut idle = early.unwrap_or_else(|| Rig::on(&memory, ""));
        playing.keys("P Down Down Left P");
        idle.wait(5000);
        idle.frame(10, [Input::Close]);
        assert_eq!(Rig::on(&memory, "").report(), playing.report());
    }
}

#[test]
fn a_game_open_twice_is_taken_up_where_it_was_left_and_recorded_once() {
    let mut first = played(&Memory::default(), "");
    let mut second = Rig::on(&first.memory, "");
    first.keys("P Down Down P");
    second.keys("P");
    assert!(second.report() == first.report());
    assert!(second.shows("another window"));
    finish(&mut first);
    second.keys("P");
    assert!(second.shows("finished in another window"));
    assert!(second.play().pieces(0) == 0);
    second.frame(10, [Input::Close]);
    assert_eq!(
        (first.replays().len(), first.memory.list("saves").len()),
        (1, 0)
    );
}

#[test]
fn a_game_played_on_in_two_copies_at_once_is_kept_twice_and_counts_once() {
    let mut first = played(&Memory::default(), "?edition=modern");
    let mut second = Rig::on(&first.memory, "");
    first.keys("P");
    second.keys("P");
    first.lose();
    second.lose();
    let counted: Vec<bool> = first
        .replays()
        .iter()
        .rev()
        .map(|entry| entry.figure.is_some())
        .collect();
    assert!(counted == [false, true]);
    assert!(second.shows("played twice"));
}

#[test]
fn zen_is_recorded_once_however_many_copies_restart_it() {
    let mut first = played(&Memory::default(), "?mode=zen");
    let mut second = Rig::on(&first.memory, "");
    Rig::on(&first.memory, "?edition=tall");
    assert_eq!(first.replays(), []);
    first.keys("R");
    second.keys("R");
    assert!(matches!(
        first.replays()[..],
        [Entry {
            figure: Some(1..),
            ..
        }]
    ));
}

#[test]
fn a_game_outlasts_cards_and_the_terminal_and_can_still_set_a_record() {
    let mut rig = played(&Memory::default(), "?edition=modern");
    let left = rig.report();
    for cards in ["Classic", "Tall", "Classic", "Modern, Sprint"] {
        rig.keys("Escape");
        rig.clicks(cards);
        rig.frame(0, [Input::Unfocus]);
    }
    Rig::on_platform(Platform::Terminal, &rig.memory, "").frame(10, [Input::Close]);
    let mut rig = Rig::on(&rig.memory, "");
    assert_eq!(continued(&mut rig, "Modern · Marathon").1, left.1);
    finish(&mut rig);
    assert!(matches!(
        rig.replays()[..],
        [Entry {
            figure: Some(_),
            ..
        }]
    ));
}

#[test]
fn a_version_1_save_outlasts_another_game() {
    let memory = Memory::with(
        "save.json",
        include_str!("../../../tests/formats/1/save.json"),
    );
    let mut rig = Rig::on(&memory, "?edition=tall");
    assert_eq!(continued(&mut rig, "Modern").0, 1240);
}

#[test]
fn with_storage_failing_a_game_can_still_be_continued_and_is_written_once_it_can_be() {
    for (read_only, room) in [
        (Some("replays/"), None),
        (Some(""), None),
        (None, Some(100)),
    ] {
        let memory = Memory::default();
        memory.0.borrow_mut().read_only = read_only;
        memory.0.borrow_mut().room = room;
        let mut rig = played(&memory, "?edition=modern");
        let left = rig.report();
        rig.keys("Escape");
        rig.click("Classic");
        assert_eq!(continued(&mut rig, "Modern"), left);
        finish(&mut rig);
        assert_eq!(
            rig.shows("New best!"),
            read_only == Some("replays/"),
            "only what is stored is a record"
        );
        assert_eq!(rig.shows("not stored"), read_only != Some("replays/"));

        memory.0.borrow_mut().read_only = None;
        memory.0.borrow_mut().room = None;
        rig.frame(10, [Input::Close]);
        let mut next = Rig::on(&memory, "");
        next.keys("Escape");
        assert!(memory.list("replays").len() == 1);
        assert!(!next.shows("Unfinished"));
    }
}

#[test]
fn a_day_of_zen_is_recorded_and_goes_on() {
    let save = r#"{"edition":"modern","mode":"zen","keys":[[5,"H",6]],"until":86395000}"#;
    let mut rig = Rig::on(&Memory::with("save.json", save), "");
    let board = rig.play().well().board();
    rig.keys("P");
    rig.wait(10_000);
    rig.keys("Space P");
    assert!(rig.replays()[0].figure.is_some());
    assert!(rig.play().now() < 10_000);
    assert!(Rig::on(&rig.memory, "").setup().start.board == board);
    assert!(rig.notices().len() == 1);
}

#[test]
fn zen_undone_to_its_start_keeps_its_redo() {
    let mut rig = played(&Memory::default(), "?mode=zen");
    rig.keys("P U U U Escape");
    rig.click("Classic");
    continued(&mut rig, "Modern");
    rig.keys("P Y Y Y");
    assert_eq!(rig.play().pieces(0), 3);
    rig.keys("U U U R");
    assert_eq!(rig.replays().len(), 1);
}

#[test]
fn a_fumens_coach_comes_back() {
    let mut rig = Rig::new("?fumen=v115@bhI8KeAgH");
    rig.keys("Space P");
    let mut rig = Rig::on(&rig.memory, "");
    rig.wait(200);
    assert!(rig.hinted().is_some());
}

/// Unranked games of so many pieces, a second apart.
fn spare_replays(memory: &Memory, year: u32, count: u32, pieces: usize) -> Vec<String> {
    let keys: Vec<_> = (0..pieces).map(|time| (time, 'H', time)).collect();
    let text = serde_json::json!({"edition": "modern", "mode": "zen", "keys": keys, "until": 99, "note": " ".repeat(2000)});
    let names: Vec<_> = (0..count)
        .map(|i| {
            format!(
                "modern-zen_{year}-01-01-{i:06}_unranked_{:08x}.json",
                year + i
            )
        })
        .collect();
    for name in &names {
        memory
            .0
            .borrow_mut()
            .files
            .insert(format!("replays/{name}"), text.to_string().into());
    }
    names
}

#[test]
fn no_game_is_removed_for_another_even_when_the_disk_is_full() {
    let memory = Memory::default();
    let earlier = spare_replays(&memory, 2020, 300, 5);
    let mut rig = Rig::on(&memory, "?edition=modern");
    rig.keys("Space R");
    let used = memory.0.borrow().files.values().map(Vec::len).sum();
    memory.0.borrow_mut().room = Some(used);
    rig.lose();
    let stored = memory.list("replays");
    assert!(stored.len() == 301);
    assert!(earlier.iter().all(|name| stored.contains(name)));
    assert!(rig.notices()[0].contains("the storage is full"));
}

#[test]
fn a_replay_can_be_pinned_exported_and_deleted() {
    let memory = Memory::default();
    let names = spare_replays(&memory, 2020, 1, 1);
    let mut rig = Rig::on(&memory, "");
    rig.keys("Escape");
    rig.clicks("Records, Library, Modern, Share, Pin, Export");
    assert!(
        matches!(rig.requests.last(), Some(Request::Download { text, .. }) if sim::play_line(text).is_ok())
    );
    rig.clicks("Delete, Cancel");
    assert!(memory.list("replays").contains(&names[0]));
    rig.clicks("Delete, Delete");
    assert!(!memory.list("replays").contains(&names[0]));
    assert!(memory.list("pins").is_empty());
    assert!(!rig.shows("Delete"));
}

#[test]
fn everything_moves_to_another_device_as_one_file() {
    let mut rig = played(&Memory::default(), "?edition=modern");
    finish(&mut rig);
    let mut rig = played(&rig.memory, "");
    let entry = rig.replays().remove(0);
    rig.app.services.store.set_pinned(&entry, true);
    rig.keys("M Escape");
    rig.clicks("Records, Export everything");
    rig.finish_working();
    let Some(Request::Download { text, .. }) = rig.requests.pop() else {
        panic!("nothing was exported")
    };

    let memory = Memory::default();
    memory.0.borrow_mut().ticks = 5000;
    let mut other = played(&memory, "?edition=console");
    for told in ["New games: 2", "New games: 0"] {
        other.give(file("a", text.clone()));
        assert!(other.shows(told));
        assert!(other.app.services.settings.muted);
    }
    assert!(other.replays() == [entry]);
    assert!(memory.list("pins").len() == 1);
    assert!(memory.list("saves").len() == 2);
    assert_eq!(continued(&mut other, "Modern"), rig.report());

    let files = memory.0.borrow().files.clone();
    for bad in [
        text.replace("saves/", "../"),
        text[..text.len() / 2].into(),
        text.replace(":4,", ":5,"),
    ] {
        other.requests.clear();
        other.give(file("a", bad));
        assert!(other.notices()[0].starts_with("Cannot open"));
        assert!(memory.0.borrow().files == files);
    }
}

#[test]
fn a_game_that_waits_in_memory_is_written_at_the_close_even_from_training() {
    let mut rig = Rig::new("?mode=zen");
    rig.memory.0.borrow_mut().read_only = Some("");
    rig.keys("Space Escape");
    let id = rig.app.visit().game;
    rig.clicks("Train, Finesse");
    rig.memory.0.borrow_mut().read_only = None;
    rig.frame(10, [Input::Close]);
    assert_eq!(rig.memory.list("saves"), [format!("{id:08x}.json")]);
}

#[test]
fn a_game_that_ended_in_two_copies_while_storage_failed_sets_one_record() {
    let mut one = Rig::new("?edition=modern");
    one.keys("Space Space P");
    let mut other = Rig::on(&one.memory, "");
    one.memory.0.borrow_mut().read_only = Some("");
    for rig in [&mut one, &mut other] {
        rig.keys("P");
        rig.wait(2000);
        rig.lose();
    }
    one.memory.0.borrow_mut().read_only = None;
    for rig in [&mut one, &mut other] {
        rig.frame(10, [Input::Close]);
    }
    let replays = one.replays();
    let records = replays.iter().filter(|entry| entry.figure.is_some());
    assert_eq!((replays.len(), records.count()), (2, 1));
}
