//! The parts of the league's rules that people's recorded positions do not reach.

use super::*;
use serde_json::{Value, json};

/// Four rows that lack only their first column, and the keys that put an I there.
const WELL: [&str; 5] = [
    ".#........",
    ".#########",
    ".#########",
    ".#########",
    ".#########",
];
const QUAD: &str = "B LLLL H";

fn line(fields: Value) -> String {
    let mut line = json!({"edition": "modern", "rules": "league"});
    line.as_object_mut()
        .unwrap()
        .extend(fields.as_object().unwrap().clone());
    line.to_string()
}

fn league(fields: Value) -> Value {
    result(&line(fields))
}

fn height(report: &Value) -> usize {
    report["board"].as_array().unwrap().len()
}

#[test]
fn a_piece_enters_at_row_minus_three_and_may_lock_above_the_well() {
    assert_eq!(
        league(json!({"pieces": "O"}))["block"],
        json!([[-3, 4], [-3, 5], [-2, 4], [-2, 5]])
    );
    let tower = json!({"board": vec!["##........"; 20], "pieces": "O", "moves": "LLLLH"});
    assert_eq!(league(tower)["over"], false);
}

#[test]
fn a_clear_saves_a_piece_that_would_not_fit() {
    let after =
        |combo: u8| league(json!({"board": vec!["....#....."; 23], "pieces": "O", "combo": combo}));
    assert_eq!(after(0)["over"], true);
    assert_eq!(after(1)["block"][0], json!([-5, 4]));
}

#[test]
fn garbage_rises_only_once_it_has_travelled() {
    let dropped_at = |time: i64| {
        let arrivals = [[1000, 0, 3, 0]];
        let keys = json!([[time, "H", time]]);
        height(&league(
            json!({"pieces": "O", "arrivals": arrivals, "keys": keys, "until": 2000}),
        ))
    };
    assert_eq!([dropped_at(1332), dropped_at(1333)], [2, 5]);
    let given = |left: i64| {
        height(&league(
            json!({"pieces": "O", "time": 9000, "garbage": [[3, 0, left]], "moves": "H"}),
        ))
    };
    assert_eq!([given(1), given(0)], [2, 5]);
}

#[test]
fn an_attack_cancels_double_in_the_first_fourteen_pieces() {
    // The quad sends four, and one for its garbage. What it leaves of twelve rises under an O.
    let risen = |placed: u64| {
        let moves = format!("{QUAD} H");
        height(&league(
            json!({"board": WELL, "pieces": "I O", "garbage": [[12, 9]], "placed": placed, "moves": moves}),
        )) - 2
    };
    assert_eq!([risen(13), risen(14)], [2, 7]);
}

#[test]
fn gravity_rises_after_two_minutes_and_attacks_after_three() {
    let row = |time: i64| {
        league(json!({"pieces": "O", "time": time, "keys": [], "until": 1000}))["block"][0][0]
            .clone()
    };
    assert_eq!([row(0), row(120_000), row(140_000)], [-2, -2, 2]);
    let attack = |time: i64| {
        league(json!({"board": WELL, "pieces": "I", "time": time, "moves": QUAD}))["attack"].clone()
    };
    assert_eq!([attack(180_000), attack(305_000)], [5, 9]);
}

#[test]
fn an_object_changes_some_rules_of_its_base() {
    let attack = |rules: Value| {
        league(json!({"rules": rules, "board": WELL, "pieces": "I", "chain": 9, "moves": QUAD}))["attack"].clone()
    };
    assert_eq!(attack(json!("Standard")), 5);
    assert_eq!(attack(json!("LEAGUE")), 6);
    assert_eq!(attack(json!("chaining")), 7);
    assert_eq!(attack(json!({"Base": "league", "max_attack": 3})), 3);
    assert_eq!(attack(json!({"plain_attack": [0, 0, 0, 20]})), 21);
}

#[test]
fn a_bad_rule_set_names_its_cause() {
    for (fields, cause) in [
        (
            json!({"rules": "tetra"}),
            "unknown rule set 'tetra': choose from standard, league, chaining",
        ),
        (
            json!({"rules": {"kick": "srs"}}),
            "unknown rule 'kick': choose from cancels,",
        ),
        (
            json!({"rules": {"kicks": "ars"}}),
            "standard, srs, srs+, none",
        ),
        (json!({"rules": {"travel": -1}}), "travel must be"),
        (
            json!({"rules": {"gravity": {"begin": 1}}}),
            "gravity must be",
        ),
        (json!({"rules": 3}), "rules must be"),
        (json!({"edition": "classic"}), "classic has no rule sets"),
        (
            json!({"garbage": [[1, 0, -5]]}),
            "garbage entry 1: ms must be",
        ),
    ] {
        let error = play_line(&line(fields)).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn the_largest_values_that_a_line_may_give_overflow_nothing() {
    let huge = json!({"start": 1e6, "per_second": 1e6, "after": 0});
    let most = u16::MAX;
    let rules = json!({
        "base": "league", "chaining": true, "multiplier": huge, "gravity": huge, "max_rise": huge, "travel": most,
        "plain_attack": [most, most, most, most], "surge_base": most, "perfect_chain": most, "perfect_attack": most,
    });
    let fields = json!({
        "rules": rules, "board": WELL[1..], "pieces": "I", "chain": most, "combo": 255, "time": 1_i64 << 53,
        "garbage": [[i64::MAX / 2, 0, 5]], "moves": format!("{QUAD} H H"),
    });
    assert_eq!(league(fields)["attack"], 2_000_000);
}

#[test]
fn a_game_under_other_rules_is_written_as_version_4_and_read_back_whole() {
    let fields = json!({
        "rules": {"base": "league", "gravity": {"start": 1.2, "per_second": 0.15, "after": 60_000}},
        "chain": 6, "placed": 20, "time": 9000, "sent": 4, "garbage": [[2, 3, 100]],
        "later_attacks": [[500, 0, 4, 1]], "pieces": "O", "keys": [[900, "H", 910]], "until": 1000,
    });
    let replay = read_line(&line(fields)).unwrap().replay;
    let written = write_replay(&replay, &replay.outcome()).unwrap();
    assert!(written.starts_with(r#"{"version":4,"#));
    assert_eq!(read_line(&written).unwrap().replay, replay);
    assert_eq!(height(&result(&written)), 2 + 2 + 4);
}

#[test]
fn part_of_a_rising_rule_takes_the_rest_from_its_base() {
    let rules = json!({"base": "league", "gravity": {"Start": 3, "after": null}});
    let line = json!({"edition": "modern", "rules": rules});
    let read = read_line(&line.to_string()).unwrap().replay.setup.start;
    let mut expected = crate::game::RuleSet::LEAGUE;
    expected.gravity.start = crate::game::rule_set::Decimal::of(3);
    assert_eq!(read.rule_set, expected);
}
