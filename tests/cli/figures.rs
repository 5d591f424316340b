//! No figure counts what it should not.

use super::{Folder, MATCH, another_match};
use serde_json::{Value, json};

/// The players get user ids, and the second gets this name.
fn dated(file: &str, day: u32, name: &str) -> String {
    let with_ids = file
        .replace(r#""username":"ana""#, r#""id":"u1","username":"ana""#)
        .replace(
            r#""username":"bo""#,
            &format!(r#""id":"u2","username":"{name}""#),
        );
    with_ids.replacen(
        '{',
        &format!(r#"{{"ts":"2026-12-{day:02}T12:00:00.000Z","#),
        1,
    )
}

fn changed(change: impl FnOnce(&mut Vec<Value>)) -> String {
    let mut file: Value = MATCH.parse().unwrap();
    change(file["replay"]["rounds"].as_array_mut().unwrap());
    file.to_string()
}

fn rates(report: &Value) -> [Value; 4] {
    ["pieces", "pps", "apm", "accuracy"].map(|name| report[name].clone())
}

#[test]
fn a_round_that_is_not_reproduced_is_left_out_and_counted() {
    let folder = Folder::new("left-out");
    folder.put(
        "wrong.ttrm",
        changed(|rounds| rounds[1][1]["replay"]["results"]["stats"]["lines"] = json!(20)),
    );
    folder.put("first.ttrm", changed(|rounds| rounds.truncate(1)));
    let (status, report, errors) = folder.run("report wrong.ttrm --html page.html");
    assert_eq!(status, 0);
    assert_eq!(
        [
            &report["rounds"],
            &report["wins"],
            &report["rounds_left_out"]
        ],
        [1, 1, 1]
    );
    assert_eq!(rates(&report), rates(&folder.run("report first.ttrm").1));
    let (_, counts, add_errors) = folder.run("add wrong.ttrm");
    assert_eq!(counts["rounds_left_out"], 1);
    for words in [errors, add_errors, folder.text("page.html")] {
        assert!(words.contains("as their files say: 1"), "{words}");
    }
}

#[test]
fn a_round_with_no_pieces_has_no_accuracy_and_is_in_no_average() {
    let folder = Folder::new("no-pieces");
    folder.put("whole.ttrm", MATCH);
    folder.put(
        "more.ttrm",
        changed(|rounds| {
            let mut round = rounds[0].clone();
            for side in round.as_array_mut().unwrap() {
                side["replay"]["events"] = json!([{"frame": 100, "type": "end"}]);
                side["replay"]["results"]["stats"] = json!({"piecesplaced": 0, "lines": 0});
            }
            rounds.push(round);
        }),
    );
    assert_eq!(
        folder.run("review more.ttrm --round 3").1.get("accuracy"),
        Some(&Value::Null)
    );
    assert_eq!(
        rates(&folder.run("report more.ttrm").1),
        rates(&folder.run("report whole.ttrm").1)
    );
}

#[test]
fn a_person_is_their_id_under_their_newest_name() {
    let folder = Folder::new("renamed");
    folder.put("in/1.ttrm", dated(MATCH, 1, "bo"));
    folder.put("in/2.ttrm", dated(MATCH, 1, "Bobo"));
    folder.put("in/3.ttrm", dated(&another_match(1), 2, "bodil"));
    assert_eq!(
        folder.run("add in").1,
        json!({"added": 2, "already_there": 1, "refused": []})
    );
    let (_, report, _) = folder.run("report in --figures --name ANA");
    assert_eq!(
        report["opponents"],
        json!([{"name": "bodil", "rounds": 4, "wins": 4}])
    );
    for name in ["BO", "bobo", "Bodil"] {
        let (_, report, _) = folder.run(&format!("report in --figures --name {name}"));
        assert_eq!(
            (&report["name"], &report["matches"]),
            (&json!("bodil"), &json!(2))
        );
    }
}

#[test]
fn a_name_in_another_letter_case_is_the_same_person() {
    let folder = Folder::new("letter-case");
    folder.put("a.ttrm", MATCH.replacen("\"ana\"", "\"ANA\"", 1));
    assert_eq!(
        folder.run("report a.ttrm --figures --name ana").1["rounds"],
        2
    );
}

#[test]
fn a_report_refuses_too_many_files_and_no_usable_one() {
    let folder = Folder::new("refusals");
    folder.put("notes", "practise");
    let (status, output, _) = folder.run("report notes --html page.html");
    assert_eq!((status, output), (1, Value::Null));
    assert!(!folder.0.join("page.html").exists());
    folder.put("in/z.ttrm", MATCH);
    for number in 0..20_000 {
        folder.put(&format!("in/{number}"), "");
    }
    let (status, output, errors) = folder.run("report in");
    assert_eq!((status, output), (1, Value::Null));
    assert!(errors.contains("more than 20000 files"), "{errors}");
}

#[test]
fn a_word_in_a_file_does_not_decide_its_kind() {
    let folder = Folder::new("words");
    for word in [
        "fangkuai_backup",
        "fangkuai_challenge",
        "#replay=AAAA",
        "v115@vhAAgH",
    ] {
        let file = MATCH.replace("\"ana\"", &format!("\"{word}\""));
        folder.put("a.ttrm", &file);
        folder.put("pasted.txt", format!("Here it is: {file}"));
        for name in ["a.ttrm", "pasted.txt"] {
            assert_eq!(
                folder.run(&format!("report {name} --figures")).1["name"],
                word
            );
        }
    }
}
