//! Small replays of our own making. Real ones are checked in tests/e2e/test_imports.py.

mod people;

use super::round::ImportWarning;
use super::*;
use crate::coach::Review;
use crate::game::Rng;
use crate::play::Recording;
use crate::words::Lang;
use crate::words::Text;
use base64::Engine;
use serde_json::{Value, json};

const MATCH: &str = include_str!("../../tests/imports/match.ttrm");
const JSTRIS: &str = include_str!("../../tests/imports/jstris.txt");

fn import(text: impl AsRef<[u8]>) -> Result<Import, Error> {
    match AnyReplay::read(text.as_ref())? {
        AnyReplay::Imported(import) => Ok(import),
        AnyReplay::Ours(_) => Err(Error::NotAnImport),
    }
}

fn refusal(text: impl AsRef<[u8]>) -> String {
    import(text).err().expect("it was accepted").to_string()
}

/// Each key is a tap, ten frames after the one before.
fn solo(options: Value, keys: &str, others: &[Value]) -> Value {
    let mut events = others.to_vec();
    for (frame, key) in (10..).step_by(10).zip(keys.split_whitespace()) {
        for kind in ["keydown", "keyup"] {
            events
                .push(json!({"frame": frame, "type": kind, "data": {"key": key, "subframe": 0.5}}));
        }
    }
    events.sort_by_key(|event| event["frame"].as_u64());
    let mut all = json!({"version": 19, "seed": 1});
    all.as_object_mut()
        .unwrap()
        .extend(options.as_object().unwrap().clone());
    json!({"replay": {"options": all, "events": events}})
}

fn story_of(file: &Value) -> Rc<ImportedRound> {
    import(file.to_string()).unwrap().rounds[0][0].clone()
}

fn attack(frame: u64, rows: u64) -> [Value; 2] {
    let garbage =
        json!({"type": "garbage", "amt": rows, "iid": 1, "ackiid": 0, "gameid": 2, "column": 7});
    ["interaction", "interaction_confirm"]
        .map(|kind| json!({"frame": frame, "type": "ige", "data": {"type": kind, "data": garbage}}))
}

fn jstris(settings: Value, actions: &[u16]) -> String {
    let entries = (0..)
        .zip(actions)
        .map(|(i, action): (u16, _)| (10 * i) << 4 | action);
    let bytes: Vec<u8> = entries.chain([0xFFFF]).flat_map(u16::to_be_bytes).collect();
    json!({"c": settings, "d": base64::engine::general_purpose::STANDARD.encode(bytes)}).to_string()
}

#[test]
fn a_tetrio_bag_is_shuffled_as_its_generator_says() {
    // From seed 1 the draws are 0.00001, 0.13, 0.76, 0.46, 0.53 and 0.22, so ZLOSIJT swaps with places 0 0 3 1 1 0.
    let letters = |side: Rc<ImportedRound>| {
        side.queue[..7]
            .iter()
            .map(|kind| kind.letter())
            .collect::<String>()
    };
    assert_eq!(letters(story_of(&solo(json!({}), "", &[]))), "OJILSTZ");
    assert_eq!(
        letters(story_of(&solo(json!({"no_szo": true}), "", &[]))),
        "JILSTZO"
    );
}

#[test]
fn keys_move_turn_hold_and_drop() {
    let side = story_of(&solo(
        json!({}),
        "moveLeft hardDrop hold rotateCW moveRight hardDrop",
        &[],
    ));
    assert_eq!(
        side.board(),
        ["......#...", "......#...", "...##.#...", "...##.#..."]
    );
    assert_eq!((side.verified, &side.warning), (None, &None));
}

#[test]
fn garbage_rises_only_when_it_has_travelled_and_no_more_than_the_cap_at_a_time() {
    let rows = |keys| {
        story_of(&solo(json!({}), keys, &attack(5, 10)))
            .board()
            .iter()
            .filter(|row| *row == "#######.##")
            .count()
    };
    assert_eq!(
        [
            "hardDrop hardDrop",
            "hardDrop hardDrop hardDrop",
            "hardDrop hardDrop hardDrop hardDrop"
        ]
        .map(rows),
        [0, 8, 10]
    );
}

#[test]
fn totals_and_boards_are_checked_and_a_lacking_option_is_named() {
    let mut file = solo(json!({}), "hardDrop hardDrop", &[]);
    file["replay"]["results"] = json!({"stats": {"piecesplaced": 2, "lines": 0}});
    assert_eq!(story_of(&file).verified, Some(true));
    file["replay"]["results"]["stats"]["lines"] = 1.into();
    let side = story_of(&file);
    assert_eq!(
        (side.verified, &side.warning),
        (Some(false), &Some(ImportWarning::Totals([2, 0], [2, 1])))
    );

    let end =
        json!({"frame": 99, "type": "end", "data": {"game": {"board": [vec![Value::Null; 10]]}}});
    assert_eq!(
        story_of(&solo(json!({}), "hardDrop", &[end])).warning,
        Some(ImportWarning::Board)
    );
    for (options, named) in [
        (json!({"usebombs": true}), Text::LackingBombs),
        (json!({"kickset": "ARS"}), Text::LackingTurns),
    ] {
        assert_eq!(
            story_of(&solo(options, "", &[])).warning,
            Some(ImportWarning::Option(named))
        );
    }
}

#[test]
fn what_cannot_be_read_is_refused_with_its_cause() {
    let with = |options| solo(options, "hardDrop", &[]).to_string();
    let endless = solo(
        json!({"g": 0}),
        "",
        &[json!({"frame": 4_000_000_000_u32, "type": "end"})],
    );
    for (file, cause) in [
        (with(json!({"version": 20})).into_bytes(), "version 20"),
        (with(json!({"boardwidth": 4})).into(), "4 wide"),
        (
            with(json!({})).replace("0.5", "\"x\"").into(),
            "0:00: the TETR.IO replay is damaged",
        ),
        (
            with(json!({}))
                .replacen("\"frame\":10", "\"frame\":11", 1)
                .into(),
            "damaged",
        ),
        (endless.to_string().into(), "24 hours"),
        (MATCH[..MATCH.len() / 2].into(), "cut short"),
        (r#"{"replay":{"rounds":[]}}"#.into(), "no game"),
        (JSTRIS[..JSTRIS.len() / 2].into(), "cut short or altered"),
        (
            jstris(json!({"v": 2, "seed": "a"}), &[]).into(),
            "version 2",
        ),
    ] {
        assert!(
            refusal(&file).contains(cause),
            "{} is not {cause}",
            refusal(&file)
        );
    }
}

#[test]
fn a_short_string_that_unpacks_without_end_is_refused() {
    // One character, and then each code is the word about to be added, which is one longer than the last.
    let mut bits = vec![0, 0, 1, 0, 0, 0, 0, 1, 1, 0];
    for code in 4..9000_u32 {
        bits.extend((0..=code.ilog2()).map(|place| code >> place & 1));
    }
    let digits = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+-";
    let digit =
        |bits: &[u32]| char::from(digits[bits.iter().fold(0, |sum, bit| 2 * sum + bit) as usize]);
    let packed: String = bits.chunks_exact(6).map(digit).collect();
    assert_eq!(jstris::unpack(&packed), Err(Error::ReplayTooBig));
}

#[test]
fn jstris_reads_the_same_packed_or_not_and_doubts_a_sprint_that_stops_short() {
    let actions = [2, 7, 10, 5, 3, 7];
    let plain = import(jstris(
        json!({"v": 3.3, "seed": "abc", "m": 2 << 16}),
        &actions,
    ))
    .unwrap();
    let side = &plain.rounds[0][0];
    assert_eq!(
        (side.pieces(), side.verified, &side.warning),
        (2, None, &None)
    );
    let floor = side.board().pop().unwrap();
    assert!(
        side.board().iter().any(|row| row.starts_with('#')),
        "{floor}"
    );
    assert!(side.board().iter().any(|row| row.ends_with('#')), "{floor}");
    for packed in [
        JSTRIS.to_owned(),
        format!("\u{feff}\"{}\"\r\n", JSTRIS.trim().replace('+', " ")),
    ] {
        assert_eq!(import(packed).unwrap().rounds[0][0].board(), side.board());
    }
    let sprint = import(jstris(json!({"v": 3.3, "seed": "abc", "m": 1}), &actions)).unwrap();
    assert_eq!(sprint.rounds[0][0].warning, Some(ImportWarning::Ending));
}

#[test]
fn a_scene_shows_each_placement_and_can_be_played_on_from_it() {
    let file = import(MATCH).unwrap();
    let recording = file.recording(1, 2).unwrap();
    assert_eq!(recording.sides()[0].person.name, "bo");
    let mut turns = 0;
    recording.each_piece(0, &mut |turn| {
        let well = recording
            .up_to(turn.appeared)
            .outcome()
            .seats
            .remove(0)
            .well;
        assert_eq!(
            (well.board(), well.previews()),
            (turn.before.board(), turn.before.previews())
        );
        turns += 1;
    });
    let (end, _) = recording.seek(recording.length());
    assert_eq!((turns, end.pieces(0), end.winner()), (3, 3, Some(1)));
    assert!(file.recording(3, 1).is_err());
    assert!(file.recording(1, 0).is_err());
}

#[test]
fn no_altered_file_panics_the_importers_the_viewer_or_the_coach() {
    let plain = import(JSTRIS).unwrap().text;
    let mut rng = Rng(13);
    let mut read = 0;
    for _ in 0..600 {
        let mut bytes = [MATCH, JSTRIS, &plain][rng.pick(3)].as_bytes().to_vec();
        let place = rng.pick(bytes.len());
        bytes[place] = b"0123456789Az/-"[rng.pick(14)];
        match import(bytes) {
            Ok(file) => {
                let recording = file.recording(1, 1).unwrap();
                recording.seek(recording.length() / 2);
                Review::new(&recording, 0).judge_next();
                read += 1;
            }
            Err(why) => assert!(!Lang::Zh.error(&why).is_empty()),
        }
    }
    assert!((100..590).contains(&read), "{read}");
}

#[test]
fn a_race_is_won_by_a_piece_that_locks_by_itself_in_the_last_frame() {
    let options = json!({
        "seed": 522_431, "objective_type": "lines", "objective_count": 1,
        "handling": {"das": 8, "arr": 1, "sdf": 41},
    });
    let key = |frame: u64, kind, key| json!({"frame": frame, "type": kind, "data": {"key": key}});
    let mut events = vec![json!({"frame": 130, "type": "end"})];
    for (from, to, name) in [
        (10, 30, "moveLeft"),
        (35, 38, "hardDrop"),
        (45, 65, "moveRight"),
        (70, 73, "hardDrop"),
        (100, 105, "softDrop"),
    ] {
        events.extend([key(from, "keydown", name), key(to, "keyup", name)]);
    }
    let mut file = solo(options, "", &events);
    file["replay"]["results"] =
        json!({"stats": {"piecesplaced": 3, "lines": 1}, "gameoverreason": "clear"});
    let side = story_of(&file);
    assert_eq!((side.pieces(), side.lines()), (3, 1));
    assert_eq!(side.verified, Some(true));
}
