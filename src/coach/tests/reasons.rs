//! What the coach says of positions whose point is known.

use super::*;
use crate::block::Kind;

fn first_verdict(mode: &str, board: &[&str], pieces: &str, keys: &str) -> (Grade, String) {
    let verdict = &game(
        json!({"mode": mode, "board": board, "pieces": pieces}),
        keys,
        0,
    )
    .verdicts[0];
    (verdict.grade, verdict.reason.say(Lang::En))
}

#[test]
fn a_mistake_is_named_for_what_it_costs_in_that_mode() {
    let slot = ["##........", "#...######", "##.#######"];
    for (mode, board, pieces, keys, expected) in [
        (
            "sprint",
            &["...#..#..."][..],
            "I O O",
            "H",
            "covers two holes",
        ),
        (
            "sprint",
            &["#########."; 4],
            "O O O",
            "RRRRH",
            "blocks the well",
        ),
        // The roof also makes a T-slot, which is of no use in a race.
        (
            "sprint",
            &[
                "##........",
                "####.#####",
                "####...###",
                "####.#####",
                "####.#####",
            ],
            "I L T Z J L",
            "LLH",
            "blocks the well",
        ),
        (
            "ultra",
            &slot,
            "T O S Z O S",
            "RRRRH",
            "misses a T-spin double",
        ),
        (
            "zen",
            &["######...."; 2],
            "O O T S Z",
            "H",
            "misses a perfect clear in two",
        ),
        (
            "zen",
            &["....##...."; 2],
            "I O T S Z",
            "TH",
            "builds a tower six rows above the stack",
        ),
        (
            "endless",
            &["...####..."; 19],
            "O O O",
            "H",
            "loses the game, but another move was safe",
        ),
    ] {
        let (grade, reason) = first_verdict(mode, board, pieces, keys);
        assert!(
            grade >= Grade::Mistake,
            "{grade:?}, {reason}, not {expected}"
        );
        assert!(reason == expected, "{grade:?}, {reason}, not {expected}");
    }
    assert!(
        !first_verdict("sprint", &slot, "T O I L J S", "RRRRH")
            .1
            .contains("spin")
    );
}

#[test]
fn a_t_slot_is_praised_only_in_a_game_for_attack() {
    let board = ["#...######", "##.#######"];
    let praise = |mode| {
        let review = game(
            json!({"mode": mode, "board": board, "pieces": "O T I L J S"}),
            "LLLLH",
            0,
        );
        let turn = &review.turns[0];
        let situation = situation::Situation::new(&*turn.before, review.mode);
        praise::of(&situation.outcome(&turn.placement()))
    };
    assert_eq!(praise("ultra"), Reason::SetsUpSpin);
    assert_eq!(praise("sprint"), Reason::AcceptsHole);
}

#[test]
fn a_move_whose_line_tops_out_is_blamed_for_that() {
    let mut board = vec!["..####....", "######....", "#######..."];
    board.extend(["#.########", "########.#"].iter().cycle().take(17));
    let start = json!({"board": board, "pieces": "L T J S I O Z", "garbage": [[2, 0]]});
    let verdict = &game(start, "KRRRRH", 0).verdicts[0];
    assert_eq!(verdict.reason, Reason::LeadsToTheEnd);
    assert_eq!(verdict.remedy, Some(Reason::Survives));
}

/// The first verdict under league rules, with these rows over garbage that has its holes in these columns.
fn verdict_over_garbage(top: &[&str], holes: &[usize], mut start: Value, keys: &str) -> Verdict {
    let garbage = |&hole: &usize| format!("{}.{}", "#".repeat(hole), "#".repeat(9 - hole));
    let top = top.iter().map(|row| row.to_string());
    start["board"] = top.chain(holes.iter().map(garbage)).collect();
    start["rules"] = "league".into();
    game(start, keys, 0).verdicts.remove(0)
}

#[test]
fn a_clear_that_leaves_a_cell_on_the_garbage_hole_covers_it() {
    let holes = [6, 1, 8, 8, 8, 8, 8, 8, 3, 3, 3, 3, 3];
    let start = json!({"pieces": "L T S Z L O", "hold": "I"});
    let verdict = verdict_over_garbage(&[".##.......", "####.#####"], &holes, start, "FRH");
    assert_eq!(verdict.reason, Reason::CoversGarbage);
}

#[test]
fn on_a_very_high_stack_the_reason_is_not_the_attack() {
    let holes = [6, 5, 5, 5, 5, 8, 8, 5, 5, 6, 6, 6, 6, 2, 7, 3];
    let start = json!({"pieces": "S Z O Z L T", "hold": "I"});
    let verdict = verdict_over_garbage(&[".#.#......"], &holes, start, "KTRH");
    assert_eq!(verdict.reason, Reason::DigsLess);
}

#[test]
fn a_wasted_piece_is_answered_with_what_the_better_line_sends() {
    let top = [".....###..", "...#####.."];
    let start = json!({"pieces": "I L Z J T S"});
    let verdict = verdict_over_garbage(&top, &[9, 9, 0, 0, 0, 0], start, "TRRRRH");
    assert_eq!(verdict.reason, Reason::Wastes(Kind::I));
    assert!(matches!(verdict.remedy, Some(Reason::Sends(..))));
}

#[test]
fn an_i_that_stands_next_to_its_quad_is_a_misdrop() {
    let holes = [8, 8, 8, 8, 8, 8, 2, 4, 4, 4, 4, 4];
    let start = json!({"pieces": "I L J Z S T", "hold": "T"});
    let verdict = verdict_over_garbage(&[".##.......", "########.."], &holes, start, "TRRH");
    assert_eq!(verdict.reason, Reason::MissesClear(4));
    assert_eq!(verdict.misdrop, Some(Slip::Left));
}

#[test]
fn advice_speaks_of_hold_only_where_it_differs() {
    let slot = ["##........", "#...######", "##.#######"];
    for (pieces, keys, start) in [
        ("T O S Z O S", "LLH", "In a better place"),
        ("O T S Z O S", "KLLH", "In a better place"),
        ("O T S Z O S", "LLH", "With hold"),
        ("T O S Z O S", "KLLH", "Without hold"),
    ] {
        let line = json!({"mode": "ultra", "board": slot, "pieces": pieces});
        let advice = game(line, keys, 0).verdicts[0].advice(Lang::En);
        let expected = format!("{start}, the T makes a T-spin double.");
        assert_eq!(advice, Some(expected), "{pieces}, {keys}");
    }
}

#[test]
fn a_clear_that_comes_a_little_later_is_late_and_not_missed() {
    let mut board = vec!["#########."; 4];
    board.extend(["#.########"; 10]);
    let line = json!({"board": board, "pieces": "I O S Z J L"});
    let soon = game(line.clone(), "KLLLLH KTRRRRH", 0);
    assert_eq!(soon.turns[1].lock.lines(), 4);
    assert_eq!(soon.verdicts[0].reason, Reason::DelaysClear(4, 1));
    let never = game(line, "KLLLLH LLH", 0);
    assert!(never.verdicts[0].grade.is_fault());
    assert_ne!(never.verdicts[0].reason.fault(), Some(Fault::LateClears));
}
