//! A stored game whose file has been damaged.

use super::imports::{JSTRIS, MATCH};
use super::library::{a_match, browser, tall};
use super::*;

fn damage(memory: &Memory, name: &str, with: impl Fn(&[u8]) -> Vec<u8>) {
    let files = &mut memory.0.borrow_mut().files;
    let file = files.get_mut(&format!("replays/{name}")).unwrap();
    *file = with(file);
}

fn copy_of(folder: &str) -> Memory {
    let memory = Memory::default();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    for entry in walkdir::WalkDir::new(&folder).into_iter().flatten() {
        if let Ok(bytes) = std::fs::read(entry.path()) {
            let name = entry
                .path()
                .strip_prefix(&folder)
                .unwrap()
                .to_string_lossy();
            memory
                .write(&name.replace('\\', "/"), &bytes, true)
                .unwrap();
        }
    }
    memory
}

#[test]
fn the_report_names_it_and_leaves_it_out_until_it_is_added_again() {
    type Damage = fn(&[u8]) -> Vec<u8>;
    let damages: [Damage; 2] = [|_| Vec::new(), |file| vec![b' '; file.len()]];
    for with in damages {
        let games = [1, 2].map(|day| ("a.ttrm", a_match(day, "ana", "bo")));
        let mut rig = tall(&browser());
        rig.give(files(games.clone()));
        rig.click("That is me");
        let name = rig.memory.list("replays").remove(0);
        damage(&rig.memory, &name, with);

        let mut rig = Rig::on(&rig.memory, "");
        rig.open_the_report();
        rig.finish_the_report();
        rig.expect(&[
            "Matches: 1 · Rounds: 2",
            "Damaged games that are left out: 1",
        ]);
        assert_eq!(rig.notices().len(), 1);
        assert!(rig.notices()[0].contains(&format!("{name} is damaged")));

        rig.give(files(games));
        assert!(
            rig.notices()
                .contains(&"Added: 1. Already there: 1. Refused: 0.")
        );
        let mut rig = Rig::on(&rig.memory, "");
        rig.open_the_report();
        rig.finish_the_report();
        rig.expect(&["Matches: 2 · Rounds: 4"]);
        assert!(rig.notices().is_empty());
    }
}

#[test]
fn it_holds_no_record_until_a_backup_mends_it() {
    let mut rig = Rig::new("?mode=marathon");
    rig.lose();
    let entry = rig.replays().remove(0);
    let backup = rig.backup();
    damage(&rig.memory, &entry.name(), |_| Vec::new());
    assert_eq!(rig.app.services.store.records(entry.category), []);
    rig.give(file("backup.json", backup));
    assert_eq!(rig.app.services.store.records(entry.category), [entry]);
}

#[test]
fn a_backup_of_version_4_and_summaries_of_version_2_open() {
    let memory = copy_of("tests/formats/8");
    assert_eq!(
        tall(&memory)
            .app
            .services
            .store
            .library()
            .iter()
            .filter(|game| game.counts())
            .count(),
        1
    );
    let mut rig = Rig::new("");
    rig.give(file("backup.json", memory.text("backup.json")));
    let restored = "The backup is restored. New games: 1";
    assert_eq!(rig.notices().last(), Some(&restored));
    assert_eq!(rig.memory.list("replays"), memory.list("replays"));
}

#[test]
fn games_with_summaries_of_version_1_are_known_again_and_mended() {
    for is_damaged in [false, true] {
        let memory = copy_of("tests/formats/7");
        let names = memory.list("replays");
        for name in names.iter().filter(|_| is_damaged) {
            damage(&memory, name, |_| Vec::new());
        }
        let mut rig = tall(&memory);
        rig.give(files([("a.ttrm", MATCH), ("b.txt", JSTRIS)]));
        assert_eq!(memory.list("replays"), names);
        rig.give(file("backup.json", memory.text("backup.json")));
        assert_eq!(memory.list("replays"), names);
        assert_eq!(
            rig.notices().last(),
            Some(&"The backup is restored. New games: 0")
        );
        for entry in rig.replays() {
            assert!(rig.app.services.store.check_now(&entry).is_ok());
        }
    }
}

#[test]
fn one_in_an_old_backup_is_named_and_not_restored() {
    let name = "replays/modern-imported_2026-01-01-000000_unranked_0000000a.json";
    let backup = serde_json::json!({"files": {name: crate::formats::link::encode("")}, "fangkuai_backup": 3});
    let mut rig = tall(&browser());
    rig.give(file("backup.json", backup.to_string()));
    assert_eq!(rig.replays(), []);
    assert!(
        rig.notices()
            .concat()
            .contains(&format!("{name} is damaged in the backup"))
    );
}

#[test]
fn summaries_of_version_3_are_worked_out_again_and_give_the_handling() {
    let mut rig = tall(&copy_of("tests/formats/9"));
    rig.open_the_report();
    rig.wait(1000);
    rig.click("That is me");
    rig.expect(&["DAS was 133 ms", "DAS cut"]);
}
