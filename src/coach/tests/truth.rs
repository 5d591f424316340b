//! Reasons are held to the board, as the real rules leave it, and the hint to the review.

use super::*;
use crate::game::{Event, Lock, RuleSet, Spin, Tile};
use crate::play::Rank;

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

fn garbage(well: &dyn Well) -> u32 {
    well.board()
        .iter()
        .filter(|row| row.contains(&Tile::Grey))
        .count() as u32
}

/// The cells over the hole in each row of garbage.
fn garbage_cover(well: &dyn Well) -> usize {
    let board = well.board();
    let rows = (0..board.len()).filter(|&row| board[row].contains(&Tile::Grey));
    let holes = rows
        .flat_map(|row| (0..10).map(move |col| (row, col)))
        .filter(|&(row, col)| board[row][col] == Tile::Empty);
    holes
        .map(|(row, col)| {
            board[..row]
                .iter()
                .filter(|above| above[col] != Tile::Empty)
                .count()
        })
        .sum()
}

fn roughness(well: &dyn Well) -> i32 {
    heights(well)
        .windows(2)
        .map(|pair| (pair[0] - pair[1]).abs())
        .sum()
}

/// A move as the real rules play it.
struct Made {
    placement: Placement,
    /// With no garbage risen, and then as the game goes on.
    stack: Box<dyn Well>,
    game: Box<dyn Well>,
    lock: Lock,
}

fn made(well: &dyn Well, placement: Placement) -> Made {
    let mut game = placement.made_in(well);
    let lock = game.events().iter().find_map(Event::lock);
    Made {
        placement,
        stack: stack_after(well, &placement).0,
        lock: lock.unwrap_or(Lock::new(placement.block, 0, false)),
        game,
    }
}

fn has_place_for_the_next(game: &dyn Well) -> bool {
    let is_clean = |option: &Placement| {
        !option.hold
            && !option.block.is_tucked(|cell| game.is_blocked(cell))
            && holes(&*stack_after(game, option).0) <= holes(game)
    };
    !game.is_over() && keys::placements(game, 0).iter().any(is_clean)
}

fn is_true_blame(reason: Reason, before: &dyn Well, played: &Made, better: &Made) -> bool {
    let after = &*played.stack;
    let lines = played.lock.lines();
    let kinds = [played, better].map(|one| one.placement.block.kind);
    let chain = before.status().streak.chain;
    match reason {
        Reason::EndsGame | Reason::FillsWell => played.game.is_over() && !better.game.is_over(),
        Reason::LeadsToTheEnd => {
            let line = better_line(before, Mode::VERSUS, played.placement);
            let (last, earlier) = line.split_last().unwrap();
            let is_cut_short = earlier.len() + 1 < before.pieces_in_view().len();
            !played.game.is_over() && is_cut_short && height(&*last.well) >= 20
        }
        Reason::CoversHoles(count) => holes(after) - holes(before) == count as i32 && count > 0,
        Reason::BlocksWell => {
            let mut pairs = heights(before).into_iter().zip(heights(after));
            holes(after) > 0 && pairs.any(|(was, is)| is + lines as i32 > was + 3)
        }
        Reason::MakesHole | Reason::SealsGap | Reason::BuriesHole => holes(after) > 0,
        Reason::CoversGarbage => garbage(after) > 0 && holes(after) > 0,
        Reason::BuriesGarbage => garbage_cover(after) > garbage_cover(before),
        Reason::Tanks(rows, top) => {
            garbage(&*played.game) >= garbage(before) + rows
                && height(after) + rows as i32 == top as i32
                && better.lock.lines() > 0
        }
        Reason::MissesDownstack(rows) => {
            garbage(before) - garbage(&*better.stack) == rows
                && garbage(after) > garbage(&*better.stack)
        }
        Reason::MissesSpin(kind, rows) => keys::placements(before, 0).into_iter().any(|option| {
            option.spin != Spin::None
                && option.block.kind == kind
                && stack_after(before, &option).1 == rows
        }),
        Reason::MissesClear(rows) => better.lock.lines() == rows && lines < rows,
        Reason::StacksHigher(rows) => height(after) - height(&*better.stack) == rows as i32,
        Reason::BuildsTower(rows) => {
            let far_below = heights(after)
                .into_iter()
                .filter(|column| column + rows as i32 <= height(after));
            2 * far_below.count() as i32 > before.rules().width
                && height(&*better.stack) < height(after)
        }
        Reason::BreaksChain(length) => {
            chain == length && played.lock.reward.chain == 0 && better.lock.reward.chain > 0
        }
        Reason::SpendsSurge(rows) => {
            played.lock.reward.surge() == rows && better.lock.reward.chain > 0
        }
        Reason::BreaksCombo => lines == 0 && better.game.status().streak.clears > 2,
        Reason::Wastes(kind) => {
            kinds[0] == kind && lines < 4 && better.game.pieces_in_view()[..2].contains(&kind)
        }
        Reason::Burns(rows) => lines == rows && rows < 4 && played.lock.spin == Spin::None,
        Reason::NoPlaceFor(kind) => {
            played.game.is_over()
                || played.game.block().kind == kind && !has_place_for_the_next(&*played.game)
        }
        Reason::LeavesShaft => {
            let walled = [vec![99], heights(after), vec![99]].concat();
            walled
                .windows(3)
                .any(|three| three[0].min(three[2]) - three[1] >= 3)
        }
        Reason::Roughens => roughness(after) > roughness(&*better.stack),
        Reason::MissesPerfect(_) => {
            let line = better_line(before, Mode::STEADY, better.placement);
            height(after) > 0 && line.iter().skip(1).any(|step| height(&*step.well) == 0)
        }
        Reason::SpoilsSlot(_) => holes(before) > 0 && played.lock.spin != Spin::Full,
        Reason::DelaysSpin(kind, rows, _) => {
            is_true_blame(Reason::MissesSpin(kind, rows), before, played, better)
        }
        Reason::DelaysClear(rows, _) => better.lock.lines() == rows,
        // The remedy has their numbers.
        Reason::SendsLess
        | Reason::DigsLess
        | Reason::LeadsToHoles
        | Reason::LeadsHigher
        | Reason::LeadsToWorseShape => true,
        _ => false,
    }
}

fn is_true_praise(reason: Reason, before: &dyn Well, made: &Made) -> bool {
    let Made {
        stack, game, lock, ..
    } = made;
    let new_holes = holes(&**stack) - holes(before);
    match reason {
        Reason::PerfectClear => height(&**stack) == 0,
        Reason::Clears(rows) => lock.lines() == rows,
        Reason::Spins(kind, rows) => {
            (lock.block.kind, lock.lines(), lock.spin) == (kind, rows, Spin::Full)
        }
        Reason::SpinsMini(kind) => {
            lock.lines() > 0 && (lock.block.kind, lock.spin) == (kind, Spin::Mini)
        }
        Reason::Surges(rows) => lock.reward.surge() == rows && game.status().streak.chain == 0,
        Reason::Spikes(rows) => game.status().attack - before.status().attack == u64::from(rows),
        Reason::Cancels(lines, rows) => {
            lock.lines() == lines
                && before.waiting_count() - game.waiting_count() == u64::from(rows)
        }
        Reason::Downstacks(rows) => garbage(before) - garbage(&**stack) == rows,
        Reason::TanksSafely(rows) => garbage(&**game) >= garbage(before) + rows,
        Reason::Combo(combo) => game.status().streak.clears == combo + 1,
        Reason::AcceptsHole | Reason::SetsUpSpin | Reason::KeepsSlot => holes(&**stack) > 0,
        Reason::FillsOverhang => new_holes < 0,
        Reason::NoNewHole | Reason::KeepsWell => new_holes <= 0,
        Reason::Survives => !game.is_over(),
        Reason::SparesGarbage => garbage(before) > 0,
        Reason::KeepsChain => game.status().streak.chain > 0,
        Reason::Saves(kind) => game.pieces_in_view()[..2].contains(&kind),
        Reason::StaysAt(rows) => height(&**stack) == rows as i32,
        Reason::LeavesPlaceFor(kind) => game.block().kind == kind,
        Reason::Opener(_) | Reason::LeadsToPerfect(_) | Reason::BuildsCombo => {
            before.rules().has_attack()
        }
        Reason::StaysFlat => lock.lines() == 0,
        _ => false,
    }
}

/// `None` unless the remedy speaks of the two lines. Each begins with its move.
fn is_true_of_lines(remedy: Reason, best: &[Step], own: &[Step]) -> Option<bool> {
    let sum = |line: &[Step], pieces: u32, figure: fn(Lock) -> u32| -> u32 {
        let steps = line[..pieces as usize].iter();
        steps
            .map(|step| figure(made(&*step.well, step.placement.unwrap()).lock))
            .sum()
    };
    let both = |figure: &dyn Fn(&[Step]) -> u32| (figure(best), figure(own));
    let after = |line: &[Step], pieces: u32| line[pieces as usize].well.clone();
    Some(match remedy {
        Reason::Sends(pieces, more, less) => {
            both(&|line| sum(line, pieces, |lock| lock.reward.attack())) == (more, less)
                && more > less
        }
        Reason::Digs(pieces, more, less) => {
            both(&|line| sum(line, pieces, |lock| lock.dug)) == (more, less) && more > less
        }
        Reason::EndsLower(pieces, low, high) => {
            both(&|line| height(&*after(line, pieces)) as u32) == (low, high) && low < high
        }
        Reason::EndsWithChain(pieces) => {
            both(&|line| after(line, pieces).status().streak.chain.min(1).into()) == (1, 0)
        }
        Reason::Uncovers(pieces, fewer, more) => {
            garbage_cover(&*after(own, pieces)) >= more as usize && fewer < more
        }
        Reason::EndsCleaner(pieces, rows) => holes(&*after(own, pieces)) >= rows as i32,
        Reason::EndsWithSlot(pieces, _) => holes(&*after(best, pieces)) > 0,
        Reason::EndsInShape(pieces) => best.len() > pieces as usize,
        _ => return None,
    })
}

/// Returns how many better moves were praised for what their line gets.
fn check(review: &Review, game: &str) -> u32 {
    let mut payoffs = 0;
    for (piece, (turn, verdict)) in (1..).zip(review.turns.iter().zip(&review.verdicts)) {
        let place = format!("{game}, piece {piece}: {}", verdict.say(Lang::En));
        let before = &*with_garbage_due(&*turn.before);
        let played = made(before, turn.placement());
        assert_eq!(verdict.grade, Grade::of(verdict.cost, review.mode));
        assert!(
            verdict
                .better
                .iter()
                .all(|better| better.cost < verdict.cost
                    && !better.placement.same_as(&played.placement)),
            "{place}"
        );
        if verdict.grade.is_fault() {
            assert!(
                verdict
                    .better
                    .iter()
                    .all(|better| grade::in_tenths(better.cost) < grade::in_tenths(verdict.cost)),
                "{place}"
            );
            let better = made(before, verdict.better[0].placement);
            assert!(
                is_true_blame(verdict.reason, before, &played, &better),
                "{place}"
            );
            let remedy = verdict.remedy.unwrap();
            let [best, own] =
                [&better, &played].map(|first| better_line(before, review.mode, first.placement));
            let of_lines = is_true_of_lines(remedy, &best, &own);
            payoffs += u32::from(of_lines.is_some());
            assert!(
                of_lines.unwrap_or_else(|| is_true_praise(remedy, before, &better)),
                "{place}"
            );
        } else {
            // Garbage that came while the piece fell can change what it sent.
            assert!(
                played.lock.reward != turn.lock.reward
                    || is_true_praise(verdict.reason, before, &played),
                "{place}"
            );
        }
        let is_safe = |option: &Placement| !option.made_in(before).is_over();
        let can_escape =
            turn.lost && played.game.is_over() && keys::placements(before, 80).iter().any(is_safe);
        assert!(can_escape || verdict.reason != Reason::EndsGame, "{place}");
        assert!(
            !can_escape
                || !before.waiting().is_empty()
                || verdict.grade.is_fault()
                || verdict.better.is_empty(),
            "{place}"
        );
    }
    if let Some(loss) = review.loss() {
        assert!(
            loss.piece
                .is_none_or(|piece| review.verdicts[piece].grade.is_fault())
        );
    }
    payoffs
}

#[test]
#[ignore = "long"]
fn every_reason_is_true_of_league_rounds() {
    let mut faults = std::collections::BTreeSet::new();
    let mut causes = std::collections::BTreeSet::new();
    let mut payoffs = 0;
    for (seed, rank) in (0..).zip(Rank::all().into_iter().cycle().take(34)) {
        let session = crate::bot::autoplay(
            Setup::of_ranks([rank; 2], RuleSet::LEAGUE, seed),
            u64::MAX,
            |_| {},
        );
        let timeline = Timeline::new(session.replay().clone());
        let loser = 1 - session.play().winner().unwrap();
        let review = finished(Review::new(&timeline, loser));
        payoffs += check(&review, &format!("{} {seed}", rank.name()));
        faults.extend(
            review
                .verdicts
                .iter()
                .filter_map(|verdict| verdict.reason.fault()),
        );
        causes.insert(review.loss().unwrap().cause.name());
        let arrived: u32 = (0..review.turns.len() - 1)
            .map(|piece| review.arrived(piece))
            .sum();
        let sent = session.play().seats[1 - loser].well.status().progress.sent;
        assert!(u64::from(arrived) <= sent, "{seed}: {arrived} {sent}");
        assert!(sent <= u64::from(arrived) + 25, "{seed}: {arrived} {sent}");
    }
    assert!(faults.len() >= 10, "{faults:?} {causes:?} {payoffs}");
    assert!(causes.len() >= 4, "{faults:?} {causes:?} {payoffs}");
    assert!(payoffs >= 10, "{faults:?} {causes:?} {payoffs}");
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
            let options = keys::placements(well, 0);
            let hint = Advice::new(well, mode).placement().unwrap();
            hinted.push(hint);
            let careless = options[rng.pick(options.len())];
            place(&mut session, if rng.pick(4) > 0 { hint } else { careless });
        }
        let review = reviewed(&session);
        let followed = (0..review.turns.len())
            .filter(|&piece| review.turns[piece].placement().same_as(&hinted[piece]));
        let grades: Vec<Grade> = followed.map(|piece| review.verdicts[piece].grade).collect();
        assert!(grades.len() > 10, "{edition:?} {}", mode.name);
        assert!(
            grades.iter().all(|&grade| grade == Grade::Best),
            "{edition:?} {}",
            mode.name
        );
    }
}
