mod rule_sets;

use super::*;
use crate::formats::{link, stream};

#[test]
fn each_bad_line_names_its_cause() {
    for (fields, cause) in [
        (
            r#""edition":"huge""#,
            "unknown edition 'huge': choose from classic, tall",
        ),
        (r#""seed":1"#, "edition is missing"),
        (
            r#""edition":"classic","moves":"H""#,
            "classic has no move 'H'",
        ),
        (r#""edition":"duel","pieces":"S""#, "duel has no piece 'S'"),
        (
            r#""edition":"classic","board":["..."]"#,
            "row 1 has the wrong width",
        ),
        (
            r#""edition":"modern","garbage":[[1,10]]"#,
            "garbage entry 1: column 10 is outside the well",
        ),
        (
            r#""edition":"modern","level":21"#,
            "level must be a whole number from 1 to 20",
        ),
        (
            r#""edition":"tall","moves":"L","keys":[],"until":1"#,
            "moves cannot go with keys",
        ),
        (r#""edition":"tall","keys":[]"#, "keys need until"),
        (
            r#""edition":"tall","keys":[[5,"L",4]],"until":9"#,
            "the release at 4 is before its press at 5",
        ),
        (
            r#""edition":"tall","keys":[],"until":86400001"#,
            "over 24 hours",
        ),
        (
            r#""edition":"tall","seed":-1"#,
            "seed must be a whole number",
        ),
        (r#""edition":"classic","hold":"T""#, "classic has no hold"),
        (
            r#""edition":"modern","hold":"X""#,
            "hold: modern has no piece 'X'",
        ),
        (r#""version":5"#, "newer Fangkuai"),
    ] {
        let error = play_line(&format!("{{{fields}}}")).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_whole_number_may_have_a_point() {
    assert_eq!(
        play_line(r#"{"edition":"modern","seed":7.0,"level":2.0}"#),
        play_line(r#"{"edition":"modern","seed":7,"level":2}"#)
    );
    assert!(play_line(r#"{"edition":"modern","seed":9007199254740993.0}"#).is_err());
}

#[test]
fn a_replay_reads_the_same_however_it_was_saved() {
    let plain = include_str!("../../../tests/formats/1/save.json");
    let pretty =
        serde_json::to_string_pretty(&serde_json::from_str::<serde_json::Value>(plain).unwrap())
            .unwrap();
    let windows = format!("\u{feff}{}\r\n\r\n", pretty.replace('\n', "\r\n"));
    let wide: Vec<u8> = windows.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [pretty.as_bytes(), windows.as_bytes(), &wide] {
        assert_eq!(
            read_file(bytes).unwrap().replay,
            read_line(plain).unwrap().replay
        );
        let mut lines = stream::Lines::new(bytes, false);
        assert_eq!(
            play_line(&lines.next_line().unwrap().unwrap().1.unwrap()),
            play_line(plain)
        );
        assert!(lines.next_line().unwrap().is_none());
    }
    assert!(
        read_file(&plain.as_bytes()[..99])
            .err()
            .unwrap()
            .to_string()
            .contains("cut short")
    );
}

#[test]
fn a_link_that_is_cut_short_or_expands_too_far_is_refused() {
    let link = link::encode("{\"edition\":\"tall\"}");
    assert_eq!(
        link::decode(&format!("file:///a.html{link}\n")).unwrap(),
        b"{\"edition\":\"tall\"}"
    );
    assert!(
        link::decode(&link[..link.len() - 4])
            .unwrap_err()
            .to_string()
            .contains("cut short")
    );
    assert!(
        link::decode(&link::encode(" ".repeat(MAX_BYTES + 1)))
            .unwrap_err()
            .to_string()
            .contains("16 MiB")
    );
}

fn result(line: &str) -> serde_json::Value {
    serde_json::from_str(&play_line(line).unwrap()).unwrap()
}

#[test]
fn a_game_can_start_with_a_held_piece_and_a_streak() {
    let game = result(
        r####"{"edition":"modern","board":["#.........","###....###"],"pieces":"O","hold":"i","combo":2,"moves":"KH"}"####,
    );
    assert!(game["hold"] == "O", "{game}");
    assert!(game["lines"] == 1, "{game}");
    assert!(game["attack"] == 1, "{game}");
}

#[test]
fn a_goal_fails_at_its_piece_limit() {
    let is_over = |moves: &str| {
        result(&format!(
            r#"{{"edition":"modern","mode":"sprint","piece_limit":2,"moves":"{moves}"}}"#
        ))["over"]
            == true
    };
    assert!(!is_over("H"));
    assert!(is_over("HH"));
}

#[test]
fn each_seat_has_its_own_handling_and_only_then_is_the_file_version_2() {
    let line = r#"{"edition":"duel","pieces":"O","keys":[[0,"L",100]],"rival_keys":[[0,"L",100]],"until":200"#;
    let quick_rival = format!(r#"{line},"rival_handling":{{"das":50,"arr":0}}}}"#);
    let game = result(&quick_rival);
    assert!(game["block"][0][1] == 2, "{game}");
    assert!(game["rival"]["block"][0][1] == 0, "{game}");
    for line in [format!("{line}}}"), quick_rival] {
        let replay = read_line(&line).unwrap().replay;
        let file = write_replay(&replay, &replay.outcome()).unwrap();
        assert!(file.starts_with(r#"{"version":4,"#));
        assert_eq!(read_line(&file).unwrap().replay, replay);
    }
}

#[test]
fn a_whole_link_is_found_in_whatever_text_it_is_sent() {
    for padding in ["", " ", "  "] {
        let file = format!("{{\"edition\":\"tall\"}}{padding}");
        let link = link::encode(&file);
        let (first, second) = link.split_at(20);
        let wrapped = [
            "{}.",
            "看{}。",
            "{} is my best",
            "({})",
            "<{}>",
            "\"{}\"",
            "`{}`",
            "{}==",
        ]
        .map(|text| text.replace("{}", &link));
        for text in wrapped
            .into_iter()
            .chain([format!("> {first}\r\n> {second}\r\n> Regards")])
        {
            assert_eq!(link::decode(&text).unwrap(), file.as_bytes(), "{text}");
        }
    }
}

fn lines_of(text: &str) -> Vec<(usize, Result<String, Error>)> {
    let mut lines = stream::Lines::new(text.as_bytes(), false);
    std::iter::from_fn(|| lines.next_line().unwrap())
        .map(|(number, line)| (number, line.and_then(|line| play_line(&line))))
        .collect()
}

#[test]
fn a_replay_plays_however_it_is_indented() {
    let plain = include_str!("../../../tests/formats/1/save.json");
    let pretty =
        serde_json::to_string_pretty(&serde_json::from_str::<serde_json::Value>(plain).unwrap())
            .unwrap();
    let flush_left: Vec<&str> = pretty.lines().map(str::trim).collect();
    let layouts = [
        flush_left.join("\n"),
        pretty.replace("  ", "\t"),
        format!("  {}", pretty.replace('\n', "\n  ")),
        plain.replace(",\"", ",\n \""),
        plain.replace(",\"", "\n, \""),
        plain.replace(":", ":\n"),
    ];
    for layout in layouts {
        let results: Vec<_> = lines_of(&format!("{layout}\n{layout}"))
            .into_iter()
            .map(|(_, result)| result)
            .collect();
        assert_eq!(results, [play_line(plain), play_line(plain)], "{layout}");
    }
}

#[test]
fn a_line_cut_short_swallows_no_other() {
    let lines = lines_of(
        "{\"edition\":\"tall\",\"keys\":[\n{\"edition\":\"duel\"}\n{\nnonsense\n{\"edition\":\"tall\"}",
    );
    let good: Vec<_> = lines
        .iter()
        .map(|(number, result)| (*number, result.is_ok()))
        .collect();
    assert_eq!(
        good,
        [(1, false), (2, true), (3, false), (4, false), (5, true)]
    );
}

#[test]
fn a_ranked_bot_is_refused_in_a_tutorial_edition() {
    let refusal = play_line(r#"{"edition":"terminal","ranks":["A",null]}"#).unwrap_err();
    assert!(refusal.to_string().contains("no ranked bots"));
}
