//! The library, the board and the report name the same people.

use super::library::{a_match, tall};
use super::*;
use serde_json::{Value, json};

fn with_id(day: usize, name: &str) -> (&str, String) {
    let user = format!(r#""username":"{name}""#);
    let file = a_match(day, name, "cy").replace(&user, &format!(r#""id":"u2",{user}"#));
    (name, file)
}

#[test]
fn an_old_name_finds_every_match_and_the_newest_is_shown() {
    let memory = Memory::with("settings.toml", "my_names = ['BO']");
    let mut rig = tall(&memory);
    rig.give(files([with_id(2, "bodil"), with_id(1, "bo")]));
    rig.click("Open the library");
    assert_eq!(
        rig.texts().iter().filter(|text| *text == "vs cy").count(),
        2
    );
    rig.give(file("old.ttrm", with_id(1, "bo").1));
    rig.expect(&["bodil 2 : 0 cy"]);
    let mut rig = Rig::on(&memory, "");
    rig.open_the_report();
    rig.expect(&["Matches: 2"]);
}

#[test]
fn a_match_of_three_names_both_opponents_everywhere() {
    let mut game: Value = a_match(1, "ana", "cy").parse().unwrap();
    for round in game["replay"]["rounds"].as_array_mut().unwrap() {
        let mut third = round[1].clone();
        third["username"] = json!("di");
        round.as_array_mut().unwrap().push(third);
    }
    let memory = Memory::with("settings.toml", "my_names = ['ana']");
    let mut rig = tall(&memory);
    rig.give(files([("a", game.to_string()), ("b", game.to_string())]));
    rig.clicks("Open the library, vs cy");
    rig.wait(100);
    rig.expect(&["ana 2 : 0 cy, di"]);
    rig.keys("Escape");
    rig.expect(&["vs cy, di"]);
    let mut rig = Rig::on(&memory, "");
    rig.open_the_report();
    rig.click("Opponents");
    rig.expect(&["2 : 0 cy", "2 : 0 di"]);
}
