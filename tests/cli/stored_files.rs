//! No command destroys a file, and a damaged game is named and can be mended.

use super::{Folder, MATCH, another_match};
use serde_json::{Value, json};
use std::fs;

const ZEN: &str = r#"{"version":1,"edition":"modern","mode":"zen","seed":1,"keys":[[100,"L",120],[200,"H",220]],"until":1000}"#;
const WRITERS: [&str; 3] = [
    "backup",
    "report a.ttrm --figures --html",
    "bot classic --pieces 2 --record",
];

#[test]
fn a_command_replaces_only_a_file_of_its_own_kind() {
    let folder = Folder::new("own-kind");
    folder.put("a.ttrm", MATCH);
    folder.put("notes", "mine");
    folder.put("page", "<!doctype html>\n<html><body>mine</body></html>");
    let mut files = vec![
        ("a.ttrm", "a TETR.IO replay"),
        ("notes", "not a fumen"),
        ("page", "web page"),
    ];
    for (writer, file) in
        WRITERS
            .into_iter()
            .zip([("0", "a backup"), ("1", "web page"), ("2", "a replay")])
    {
        folder.put(file.0, "");
        for _ in 0..2 {
            assert_eq!(folder.run(&format!("{writer} {}", file.0)).0, 0, "{writer}");
        }
        files.push(file);
    }
    for (number, writer) in WRITERS.iter().enumerate() {
        for (file, what) in files.iter().filter(|(file, _)| *file != number.to_string()) {
            let before = folder.text(file);
            let (status, output, errors) = folder.run(&format!("{writer} {file}"));
            assert_eq!((status, output), (1, Value::Null), "{writer} {file}");
            assert!(errors.contains(what), "{errors}");
            assert_eq!(folder.text(file), before);
        }
    }
}

#[test]
fn a_backup_that_holds_more_is_kept_beside_the_new_one() {
    let folder = Folder::new("old-backup");
    folder.put("out/.keep", "");
    for number in 0..2 {
        folder.put("a.ttrm", another_match(number));
        folder.run("add a.ttrm");
        assert_eq!(folder.run("backup out/b.json").2, "");
    }
    assert_eq!(folder.list("out").len(), 2);
    let full = folder.text("out/b.json");
    let (status, _, errors) = folder.run_in("mistyped", "backup out/b.json");
    let kept = folder.list("out").pop().unwrap();
    assert_eq!(status, 0);
    assert!(errors.contains(&kept[4..]), "{errors}");
    assert_eq!(folder.text(&kept), full);
    assert_eq!(
        folder.run_in("new", &format!("restore {kept}")).1["new_games"],
        2
    );
}

#[test]
fn a_damaged_game_is_named_kept_out_of_backups_and_mended() {
    let same_size = "\0".repeat(MATCH.len());
    for (damage, remains) in [("", 0), (&MATCH[..900], 1), (&same_size, 1)] {
        for mend in ["add a.ttrm", "restore good.json"] {
            let folder = Folder::new("damaged");
            folder.put("a.ttrm", MATCH);
            folder.run("add a.ttrm");
            folder.run("backup good.json");
            let stored = folder.list("home/replays").remove(0);
            let name = stored.rsplit('/').next().unwrap();
            folder.put(&stored, damage);

            let (_, _, errors) = folder.run("backup next.json");
            assert!(errors.contains(&format!("{name} is damaged")), "{errors}");
            assert!(!folder.text("next.json").contains(name));

            let (status, _, errors) = folder.run(mend);
            assert_eq!(status, 0);
            assert!(
                errors.contains(&format!("{name} was damaged, and is mended")),
                "{errors}"
            );
            assert_eq!(folder.text(&stored), MATCH);
            assert_eq!(folder.list("home/replays").len(), 1 + remains);
            assert_eq!(folder.run("add a.ttrm").1["already_there"], 1);
        }
    }
}

#[test]
fn games_are_told_apart_by_what_was_played() {
    let folder = Folder::new("told-apart");
    folder.put("in/left.json", ZEN);
    folder.put("in/right.json", ZEN.replace("\"L\"", "\"R\""));
    folder.put("in/left-again.json", ZEN.replace(',', ",\r\n "));
    folder.put("in/match.ttrm", MATCH);
    folder.put(
        "in/same-seeds.ttrm",
        MATCH.replacen("moveLeft", "moveRight", 2),
    );
    // The other player's file lists them first, and was stopped before the last piece.
    let mut theirs: Value = MATCH.parse().unwrap();
    let round = theirs["replay"]["rounds"][0].as_array_mut().unwrap();
    round.reverse();
    let events = round[0]["replay"]["events"].as_array_mut().unwrap();
    events.retain(|event| event["frame"].as_u64() < Some(60));
    round[0]["replay"]["results"]["stats"] = Value::Null;
    folder.put("in/theirs.ttrm", theirs.to_string());
    let (_, counts, _) = folder.run("add in");
    assert_eq!(
        counts,
        json!({"added": 4, "already_there": 2, "refused": []})
    );
    assert_eq!(
        folder
            .run("report in/match.ttrm in/same-seeds.ttrm in/theirs.ttrm --figures")
            .1["matches"],
        2
    );
    folder.run("backup all.json");
    assert_eq!(
        folder.run_in("other", "add in/right.json in/theirs.ttrm").1["added"],
        2
    );
    assert_eq!(folder.run_in("other", "restore all.json").1["new_games"], 2);
}

#[test]
fn two_adds_at_once_store_each_undated_game_once() {
    let folder = Folder::new("at-once");
    for number in 0..30 {
        folder.put(&format!("in/{number}.ttrm"), another_match(number));
    }
    // Their clocks differ by hours.
    let start = |zone| {
        folder
            .command("home", "add in")
            .env("TZ", zone)
            .spawn()
            .unwrap()
    };
    for mut child in ["UTC0", "CST-8"].map(start) {
        assert!(child.wait().unwrap().success());
    }
    assert_eq!(folder.list("home/replays").len(), 30);
}

#[test]
fn a_replay_with_a_wrong_result_is_stored_as_it_came_and_warned_of() {
    let folder = Folder::new("wrong-result");
    let file = ZEN.replace('}', r#","expect":{"score":9999}}"#) + "\n";
    folder.put("a.json", &file);
    let (status, counts, errors) = folder.run("add a.json");
    assert_eq!(
        (status, &counts["warnings"][0]["file"]),
        (0, &json!("a.json"))
    );
    assert!(errors.contains("does not give the score"), "{errors}");
    let stored = folder.list("home/replays").remove(0);
    assert_eq!(folder.text(&stored), file);
    assert!(
        folder
            .run(&format!("review {stored}"))
            .2
            .contains("does not give the score")
    );
}

#[test]
fn restore_says_what_it_sets_aside() {
    let folder = Folder::new("set-aside");
    folder.put("home/settings.toml", "ghost = false");
    folder.put("other/settings.toml", "ghost = true");
    folder.run("backup b.json");
    let (_, _, errors) = folder.run_in("other", "restore b.json");
    let kept = folder.list("other").pop().unwrap();
    assert!(errors.contains(&kept["other/".len()..]), "{errors}");
    assert_eq!(folder.text(&kept), "ghost = true");
}

#[test]
fn restore_keeps_to_the_limit_of_the_library() {
    let folder = Folder::new("limit");
    for number in 0..2 {
        folder.put(&format!("in/{number}.ttrm"), another_match(number));
    }
    folder.run("add in");
    folder.run("backup b.json");
    for id in 0..2999 {
        let name = format!("modern-imported_2026-01-01-000000_unranked_{id:08x}.json");
        folder.put(&format!("full/replays/{name}"), ZEN);
    }
    let (status, _, errors) = folder.run_in("full", "restore b.json");
    assert_eq!(status, 1);
    assert!(errors.contains("3000 imported games"), "{errors}");
    assert_eq!(folder.list("full/replays").len(), 2999);
}

#[test]
fn a_killed_restore_comes_to_all_or_none() {
    let folder = Folder::new("killed");
    for number in 0..60 {
        folder.put(&format!("in/{number}.ttrm"), another_match(number));
    }
    folder.run("add in");
    folder.run("backup b.json");
    for (home, sign) in [("early", ".unfinished"), ("late", ".json")] {
        let replays = format!("{home}/replays");
        let mut child = folder.command(home, "restore b.json").spawn().unwrap();
        let has_begun = || {
            folder
                .list(&replays)
                .iter()
                .any(|name| name.ends_with(sign))
        };
        while !has_begun() && child.try_wait().unwrap().is_none() {}
        child.kill().unwrap();
        child.wait().unwrap();
        folder.run_in(home, &format!("backup {home}.json"));
        let left = folder.list(&replays);
        assert!([0, 60].contains(&left.len()), "{left:?}");
        assert!(left.iter().all(|name| name.ends_with(".json")));
        assert!(
            folder
                .list(home)
                .iter()
                .all(|name| !name.ends_with(".journal"))
        );
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_stops_add_and_prints_the_counts() {
    let folder = Folder::new("interrupted");
    folder.put("a.ttrm", MATCH);
    folder.put("c.ttrm", another_match(1));
    let system = |line: &[&str]| {
        let mut command = std::process::Command::new(line[0]);
        assert!(
            command
                .args(&line[1..])
                .current_dir(&folder.0)
                .status()
                .unwrap()
                .success()
        );
    };
    // It waits at the pipe until the signal has been sent.
    system(&["mkfifo", "b"]);
    let child = folder
        .command("home", "add a.ttrm b c.ttrm")
        .spawn()
        .unwrap();
    let pipe = fs::File::options().write(true).open(folder.0.join("b"));
    system(&["sh", "-c", &format!("kill -INT {}; sleep 0.1", child.id())]);
    drop(pipe);
    let output = child.wait_with_output().unwrap();
    let counts: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(output.status.code(), Some(130));
    assert_eq!(counts["added"], 1);
    // With a second core, the pipe is opened before the first file is counted, and is skipped too.
    assert!(counts["skipped"] == 1 || counts["skipped"] == 2, "{counts}");
}

#[cfg(unix)]
#[test]
fn links_to_folders_are_followed_once() {
    let folder = Folder::new("links");
    folder.put("in/a.ttrm", MATCH);
    folder.put("elsewhere/b.ttrm", another_match(1));
    for (link, target) in [
        ("in/one", "../elsewhere"),
        ("in/two", "../elsewhere"),
        ("elsewhere/back", "../in"),
    ] {
        std::os::unix::fs::symlink(target, folder.0.join(link)).unwrap();
    }
    assert_eq!(
        folder.run("add in").1,
        json!({"added": 2, "already_there": 0, "refused": []})
    );
}

#[test]
fn a_zip_past_the_limit_is_refused_by_its_length() {
    let folder = Folder::new("long-zip");
    folder.put("a.zip", b"PK\x03\x04");
    let file = fs::File::options().write(true).open(folder.0.join("a.zip"));
    file.unwrap().set_len(513 << 20).unwrap();
    for command in ["add", "import", "review", "report", "restore"] {
        let (status, output, errors) = folder.run(&format!("{command} a.zip"));
        assert_eq!(status, 1);
        assert!(
            format!("{output} {errors}").contains("512 MiB"),
            "{command}"
        );
    }
}
