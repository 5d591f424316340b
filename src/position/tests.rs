//! Holds the bit-column copy of the rules to `Game`.

use super::*;
use crate::block::Cell;
use crate::editions::Edition;
use crate::game::rule_set::{Kicks, Spins};
use crate::game::{
    Action, Event, Levels, Move, Progress, Rng, RuleSet, Spin, Start, Streak, Tile, Waiting, Well,
};
use std::collections::{BTreeMap, VecDeque};

const KEYS: [Action; 6] = [
    Action::Left,
    Action::Right,
    Action::Down,
    Action::Turn,
    Action::TurnBack,
    Action::HalfTurn,
];

/// Every resting place by the real rules, with its best spin and the keys that reach it.
fn by_the_rules(well: &dyn Well, movement: Movement) -> BTreeMap<Vec<Cell>, (Spin, Vec<Action>)> {
    let mut found = BTreeMap::new();
    let mut seen = std::collections::HashSet::new();
    let mut queue: VecDeque<(Move, Vec<Action>)> = [(well.falling(), Vec::new())].into();
    while let Some((step, keys)) = queue.pop_front() {
        if !seen.insert((step.block.row, step.block.col, step.block.facing, step.kick)) {
            continue;
        }
        let is_allowed = !well.rule_set().locks_out || step.block.cells().any(|(row, _)| row >= 0);
        if well.landing(step.block) == step.block && is_allowed {
            let spin = well.rule_set().spins.of(step, |cell| well.is_blocked(cell));
            let best = found
                .entry(step.block.cells().collect())
                .or_insert((spin, keys.clone()));
            if spin > best.0 {
                *best = (spin, keys.clone());
            }
        }
        queue.extend(
            KEYS.into_iter()
                .filter(|&key| key != Action::HalfTurn || movement.has_half_turns)
                .filter_map(|key| {
                    Some((well.foresee(step.block, key)?, [&keys[..], &[key]].concat()))
                }),
        );
    }
    found
}

fn any_row(rng: &mut Rng) -> Vec<Tile> {
    let percent_filled = [15, 40, 80][rng.pick(3)];
    let tile = |_| [Tile::Empty, Tile::Grey][usize::from(rng.pick(100) < percent_filled)];
    (0..10).map(tile).collect()
}

fn any_rule_set(rng: &mut Rng) -> RuleSet {
    let unusual = RuleSet {
        kicks: Kicks::ALL[rng.pick(4)],
        spins: [Spins::All, Spins::OnlyTPlus, Spins::MiniOnly, Spins::None][rng.pick(4)],
        clears_block: false,
        ..RuleSet::LEAGUE
    };
    [
        RuleSet::STANDARD,
        RuleSet::LEAGUE,
        RuleSet::CHAINING,
        unusual,
    ][rng.pick(4)]
}

/// A row that is nearly full, so that many places clear it. It is garbage or not.
fn nearly_full_row(rng: &mut Rng, gap: usize) -> Vec<Tile> {
    let mut row = vec![[Tile::Grey, Tile::Of(Kind::L)][rng.pick(2)]; 10];
    row[gap..gap + 1 + rng.pick(2)].fill(Tile::Empty);
    row
}

fn any_start(rng: &mut Rng, kind: Kind) -> Start {
    let gap = rng.pick(9);
    let row = |rng: &mut Rng| match rng.pick(3) {
        0 => nearly_full_row(rng, gap),
        _ => any_row(rng),
    };
    Start {
        board: (0..rng.pick(22)).map(|_| row(rng)).collect(),
        pieces: [kind.into()].into(),
        rule_set: any_rule_set(rng),
        streak: Streak {
            clears: rng.pick(4) as u8,
            chain: rng.pick(9) as u16,
        },
        garbage: vec![Waiting::new(rng.pick(7) as u64, 0); rng.pick(3)],
        progress: Progress {
            pieces: rng.pick(30) as u64,
            time: [0, 250_000][rng.pick(2)],
            sent: rng.pick(8) as u64,
        },
        ..Start::default()
    }
}

#[test]
fn the_search_finds_the_same_places_spins_and_results_as_the_game() {
    let mut other_spins = 0;
    let mut surges = 0;
    for seed in 0..1000 {
        let mut rng = Rng(seed);
        let kind = Kind::ALL.get(rng.pick(9)).copied().unwrap_or(Kind::T);
        let well = Edition::Modern.new_well(&any_start(&mut rng, kind), Levels::Stay);
        // The search does not count on a piece that a clear has saved.
        if well.is_over() || well.block().row < -3 {
            continue;
        }
        let mut conditions = Conditions::of(&*well);
        conditions.movement.has_half_turns = rng.pick(2) == 0;
        let real = by_the_rules(&*well, conditions.movement);
        let mut spots = Vec::new();
        each_spot(&Board::of(&*well), kind, conditions.movement, &mut spots);
        assert_eq!(spots.len(), real.len(), "seed {seed}");
        for spot in spots {
            let (spin, keys) = &real[&Vec::from_iter(spot.block().cells())];
            let mut game = well.clone();
            let (mut position, _) = Position::of(&*well);
            for &key in keys.iter().chain(&[Action::HardDrop]) {
                game.step(key);
            }
            let lock = game.events().iter().find_map(Event::lock).unwrap();
            let played = position.play(spot, kind, &conditions);
            let found = (
                spot.spin,
                played.lines,
                played.dug,
                played.reward,
                u64::from(position.threat),
            );
            let real = (
                *spin,
                lock.lines(),
                lock.dug,
                lock.reward,
                game.waiting_count(),
            );
            assert_eq!(found, real, "seed {seed}");
            let above_the_garbage = Board::<10>::of(&*game)
                .0
                .map(|column| column >> played.risen);
            let in_reach = position
                .board
                .0
                .map(|column| column << played.risen >> played.risen);
            assert_eq!(in_reach, above_the_garbage, "seed {seed}");
            let (field, cleared) = Field::of(&*well).with(spot.block());
            assert_eq!(
                (field.standard(), cleared.count_ones()),
                (position.board, played.lines)
            );
            other_spins += u32::from(kind != Kind::T && spot.spin != Spin::None);
            surges += u32::from(played.reward.surge() > 0);
        }
    }
    assert!(other_spins > 50, "{other_spins} {surges}");
    assert!(surges > 10, "{other_spins} {surges}");
}

#[test]
fn the_search_never_holds_for_a_piece_that_garbage_has_left_no_room_for() {
    let mut fatal_holds = 0;
    for seed in 0..300 {
        let mut rng = Rng(seed);
        let start = Start {
            board: (0..18).map(|_| any_row(&mut rng)).collect(),
            garbage: vec![Waiting::new(2, 0)],
            seed,
            ..Start::default()
        };
        let well = Edition::Modern.new_well(&start, Levels::Stay);
        let conditions = Conditions::of(&*well);
        for first in keys::placements(&*well, 0) {
            let game = first.made_in(&*well);
            let mut after_hold = game.clone();
            after_hold.step(Action::Hold);
            if game.is_over() || !after_hold.is_over() {
                continue;
            }
            let (mut position, queue) = Position::of(&*well);
            position.play(first.spot(), queue[0], &conditions);
            let mut spots = Vec::new();
            position.find_spots(queue[1], &conditions, &mut spots);
            let needs_hold = |spot: &Spot| spot.kind != game.block().kind;
            assert!(!spots.iter().any(needs_hold), "seed {seed}");
            fatal_holds += 1;
        }
    }
    assert!(fatal_holds > 50, "{fatal_holds}");
}

#[test]
fn the_keys_that_are_found_put_a_piece_in_each_place_in_the_game() {
    for seed in 0..60 {
        let mut rng = Rng(seed);
        let kind = Kind::ALL[rng.pick(7)];
        let well = Edition::Modern.new_well(&any_start(&mut rng, kind), Levels::Stay);
        if well.is_over() || well.block().row < -3 {
            continue;
        }
        let movement = Movement::of(well.rule_set());
        let mut spots = Vec::new();
        each_spot(&Board::of(&*well), kind, movement, &mut spots);
        for spot in spots {
            let mut game = well.clone();
            keys::play_spots(&mut *game, &[spot], movement).unwrap();
            let lock = game.events().iter().find_map(Event::lock).unwrap();
            assert_eq!(
                Spot::of(lock.block, lock.spin).cells(),
                spot.cells(),
                "seed {seed}"
            );
            assert_eq!(lock.spin, spot.spin, "seed {seed}");
        }
    }
}

#[test]
fn a_tidy_move_clears_a_row_or_leaves_one_open_overhang_at_most() {
    let flat = |kind, x, y| forms(kind)[0].at(x, y, Spin::None);
    for (columns, spot, is_tidy) in [
        ([0; 10], flat(Kind::O, 0, 0), true),
        ([0; 10], flat(Kind::S, 0, 0), true),
        // Against the wall, the same overhang is shut in.
        ([0; 10], flat(Kind::S, 7, 0), false),
        ([1, 1, 0, 0, 0, 0, 0, 0, 0, 0], flat(Kind::I, 0, 1), false),
        ([1, 0, 1, 1, 0, 0, 0, 0, 0, 0], flat(Kind::I, 0, 1), false),
        ([1, 0, 1, 1, 3, 3, 3, 3, 3, 3], flat(Kind::I, 0, 1), true),
    ] {
        assert_eq!(Board(columns).stays_tidy_with(spot), is_tidy, "{columns:?}");
    }
}
