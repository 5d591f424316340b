//! Every recorded game, played by the real program. cases/README.md says where they come from.

use serde_json::Value;
use std::process::Command;

fn play(name: &str) {
    let path = format!("{}/tests/cases/{name}.jsonl", env!("CARGO_MANIFEST_DIR"));
    let output = Command::new(env!("CARGO_BIN_EXE_fangkuai"))
        .args(["sim", &path])
        .output()
        .unwrap();
    let parse = |text: &str| {
        text.lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect::<Vec<Value>>()
    };
    let cases = parse(&std::fs::read_to_string(path).unwrap());
    let results = parse(&String::from_utf8(output.stdout).unwrap());
    assert!(output.status.success());
    assert!(!cases.is_empty());
    assert!(cases.len() == results.len());
    for (line, (case, result)) in (1..).zip(cases.iter().zip(results)) {
        for (field, expected) in case["expect"].as_object().unwrap() {
            assert_eq!(
                &result[field], expected,
                "{field} in line {line} of {name}.jsonl"
            );
        }
    }
}

#[test]
fn the_tutorial_editions() {
    ["classic", "tall", "console", "terminal", "duel"]
        .into_iter()
        .for_each(play);
}

#[test]
fn the_modern_edition() {
    play("modern");
}

#[test]
fn timed_keys_and_faults_that_players_reported() {
    ["timed", "players"].into_iter().for_each(play);
}
