//! Reasons are held to the board, as the real rules leave it, and the hint to the review.

use super::*;
use crate::game::{Spin, Tile};

fn heights(well: &dyn Well) -> Vec<i32> {
    let rules = well.rules();
    let top = |col| (well.top()..rules.height).find(|&row| well.tile((row, col)) != Tile::Empty);
    (0..rules.width)
        .map(|col| top(col).map_or(0, |row| rules.height - row))
        .collect()
}

fn height(well: &dyn Well) -> i32 {
    well.rules().height - well.top()
}

fn holes(well: &dyn Well) -> i32 {
    let cells = well
        .board()
        .concat()
        .into_iter()
        .filter(|&tile| tile != Tile::Empty);
    heights(well).iter().sum::<i32>() - cells.count() as i32
}

/// The well with the piece in it and full rows gone, and how many went.
fn stack_after(well: &dyn Well, placement: &Placement) -> (Box<dyn Well>, u32) {
    let mut after = well.duplicate();
    let lines = after.put(Some(placement.block)).count_ones();
    (after, lines)
}

fn is_true(reason: Reason, turn: &PlayedPiece, better: Option<Placement>) -> bool {
    let before = &*turn.before;
    let (after, lines) = stack_after(before, &turn.placement());
    let new_holes = holes(&*after) - holes(before);
    let other = better.map(|better| (better, stack_after(before, &better)));
    let streak = |placement: Placement| placement.made_in(before).status().streak;
    match (reason, other) {
        (Reason::EndsGame | Reason::FillsWell, Some((better, _))) => {
            turn.placement().made_in(before).is_over() && !better.made_in(before).is_over()
        }
        (Reason::CoversHoles(count), Some(_)) => new_holes == count as i32 && count > 0,
        (Reason::BlocksWell, Some(_)) => {
            holes(&*after) > 0
                && heights(before)
                    .iter()
                    .zip(heights(&*after))
                    .any(|(was, is)| is + lines as i32 > was + 3)
        }
        (Reason::MakesHole | Reason::SealsGap | Reason::BuriesHole, Some(_))
        | (Reason::AcceptsHole | Reason::SetsUpSpin, None) => holes(&*after) > 0,
        (Reason::MissesSpin(rows), Some((better, (_, cleared)))) => {
            better.spin == Spin::Full && cleared == rows
        }
        (Reason::MissesClear(rows), Some((_, (_, cleared)))) => cleared == rows && lines < rows,
        (Reason::StacksHigher(rows), Some((_, (lower, _)))) => {
            height(&*after) - height(&*lower) == rows as i32
        }
        (Reason::BuildsTower(rows), Some((_, (lower, _)))) => {
            let far_below = heights(&*after)
                .into_iter()
                .filter(|column| column + rows as i32 <= height(&*after));
            2 * far_below.count() as i32 > before.rules().width && height(&*lower) < height(&*after)
        }
        (Reason::BreaksBackToBack, Some((better, _))) => {
            before.status().streak.chain > 0
                && streak(turn.placement()).chain == 0
                && streak(better).chain > 0
        }
        (Reason::BreaksCombo, Some((better, _))) => lines == 0 && streak(better).clears > 2,
        (Reason::NoPlaceFor(kind), Some(_)) => {
            let next = turn.placement().made_in(before);
            let is_dropped = |option: &Placement| {
                !option.hold && !option.block.is_tucked(|cell| next.is_blocked(cell))
            };
            let makes_hole =
                |option: Placement| holes(&*stack_after(&*next, &option).0) > holes(&*next);
            next.is_over()
                || next.block().kind == kind
                    && reach::placements(&*next, 0)
                        .into_iter()
                        .filter(is_dropped)
                        .all(makes_hole)
        }
        (Reason::LeavesShaft, Some(_)) => {
            let walled = [vec![99], heights(&*after), vec![99]].concat();
            walled
                .windows(3)
                .any(|three| three[0].min(three[2]) - three[1] >= 3)
        }
        (Reason::MissesPerfect(_) | Reason::SpoilsSlot(_), Some(_)) => height(&*after) > 0,
        (Reason::PerfectClear, None) => height(&*after) == 0,
        (Reason::Clears(rows), None) => lines == rows,
        (Reason::Spins(rows), None) => lines == rows && turn.lock.spin == Spin::Full,
        (Reason::SpinsMini, None) => lines > 0 && turn.lock.spin == Spin::Mini,
        (Reason::Combo(combo), None) => streak(turn.placement()).clears == combo + 1,
        (Reason::FillsOverhang, None) => new_holes < 0,
        (Reason::NoNewHole | Reason::KeepsWell, None) => new_holes <= 0,
        (Reason::Opener(_) | Reason::LeadsToPerfect(_) | Reason::BuildsCombo, None) => {
            before.rules().has_attack()
        }
        _ => false,
    }
}

fn check(review: &Review, game: &str) {
    for (piece, (turn, verdict)) in (1..).zip(review.turns.iter().zip(&review.verdicts)) {
        assert!(
            is_true(verdict.reason, turn, verdict.better),
            "{game}, piece {piece}: {:?}",
            verdict.reason
        );
        assert_eq!(
            verdict.grade >= Grade::Inaccuracy,
            verdict.reason.fault().is_some()
        );
        assert!(
            verdict
                .better
                .is_none_or(|better| !better.same_as(&turn.placement())),
            "{game}, piece {piece}"
        );
        let has_escape = turn.lost
            && reach::placements(&*turn.before, 80)
                .iter()
                .any(|option| !option.made_in(&*turn.before).is_over());
        assert_eq!(
            has_escape,
            verdict.reason == Reason::EndsGame,
            "{game}, piece {piece}"
        );
    }
}

#[test]
#[ignore = "long"]
fn every_reason_is_true_of_careless_games() {
    let mut reasons = Vec::new();
    for (seed, edition) in (0..60).zip(Edition::ALL.into_iter().chain([Edition::Modern; 4]).cycle())
    {
        let mut rng = Rng(seed);
        let mut session = started(edition, Mode::ENDLESS, seed);
        while !session.play().is_over() && session.play().pieces(0) < 70 {
            let well = session.play().well();
            let aim = if seed % 2 == 0 {
                Aim::of(well, Mode::ENDLESS)
            } else {
                Aim::Clean
            };
            let planner = Planner::new(well, aim, 300, 0).finished();
            let careless = planner.options[rng.pick(planner.options.len())];
            let target = if rng.pick(8) <= seed as usize % 4 {
                careless
            } else {
                planner.choice().unwrap()
            };
            place(&mut session, target);
        }
        let review = reviewed(&session);
        check(&review, &format!("{edition:?} {seed}"));
        reasons.extend(
            review
                .verdicts
                .iter()
                .map(|verdict| std::mem::discriminant(&verdict.reason)),
        );
    }
    assert!(
        reasons
            .into_iter()
            .collect::<std::collections::HashSet<_>>()
            .len()
            >= 20
    );
}

#[test]
fn every_reason_is_true_of_games_played_with_the_hard_drop_alone() {
    for seed in 0..30 {
        check(
            &game(json!({"seed": seed}), &"H".repeat(30), 50),
            &format!("seed {seed}"),
        );
    }
}

#[test]
fn the_hint_s_own_move_is_graded_best() {
    let modern =
        [Mode::ENDLESS, Mode::SPRINT, Mode::DIG, Mode::ULTRA].map(|mode| (Edition::Modern, mode));
    for (edition, mode) in Edition::ALL
        .map(|edition| (edition, Mode::ENDLESS))
        .into_iter()
        .chain(modern)
    {
        let mut rng = Rng(7);
        let mut session = started(edition, mode, 7);
        let mut hinted = Vec::new();
        while !session.play().is_over() && hinted.len() < 60 {
            let well = session.play().well();
            let options = reach::placements(well, 0);
            let hint = Advice::new(well, mode).finish().unwrap();
            hinted.push(hint);
            let careless = options[rng.pick(options.len())];
            place(&mut session, if rng.pick(4) > 0 { hint } else { careless });
        }
        let review = reviewed(&session);
        let followed = (0..review.turns.len())
            .filter(|&piece| review.turns[piece].placement().same_as(&hinted[piece]));
        let grades: Vec<Grade> = followed.map(|piece| review.verdicts[piece].grade).collect();
        assert!(
            grades.len() > 10 && grades.iter().all(|&grade| grade == Grade::Best),
            "{edition:?} {}",
            mode.name
        );
    }
}
