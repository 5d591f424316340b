//! Holds the bit-column copy of the rules to `Game`.

use super::*;
use crate::block::Cell;
use crate::editions::Edition;
use crate::game::{Action, Event, Levels, Move, Spin, Start, Tile, spin_of};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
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
fn by_the_rules(well: &dyn Well, turning: Turning) -> BTreeMap<Vec<Cell>, (Spin, Vec<Action>)> {
    let mut found = BTreeMap::new();
    let mut seen = std::collections::HashSet::new();
    let mut queue: VecDeque<(Move, Vec<Action>)> = [(well.falling(), Vec::new())].into();
    while let Some((step, keys)) = queue.pop_front() {
        if !seen.insert((step.block.row, step.block.col, step.block.facing, step.kick)) {
            continue;
        }
        if well.landing(step.block) == step.block && step.block.cells().any(|(row, _)| row >= 0) {
            let spin = spin_of(step, |cell| well.is_blocked(cell));
            let best = found
                .entry(step.block.cells().collect())
                .or_insert((spin, keys.clone()));
            if spin > best.0 {
                *best = (spin, keys.clone());
            }
        }
        queue.extend(
            KEYS.into_iter()
                .filter(|&key| key != Action::HalfTurn || turning == Turning::WithHalfTurns)
                .filter_map(|key| {
                    Some((well.foresee(step.block, key)?, [&keys[..], &[key]].concat()))
                }),
        );
    }
    found
}

fn any_board() -> impl Strategy<Value = Vec<Vec<Tile>>> {
    let row = |filled: f64| {
        prop::collection::vec(
            prop::bool::weighted(filled).prop_map(|is| if is { Tile::Grey } else { Tile::Empty }),
            10,
        )
    };
    prop::collection::vec(prop_oneof![row(0.15), row(0.4), row(0.8)], 0..=20)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 800, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_search_finds_the_same_places_spins_and_results_as_the_game(board in any_board(), kind in 0..10_usize, has_half_turn: bool) {
        let turning = if has_half_turn { Turning::WithHalfTurns } else { Turning::QuartersOnly };
        let kind = Kind::ALL.get(kind).copied().unwrap_or(Kind::T);
        let well = Edition::Modern.new_well(&Start { board, pieces: [kind.into()].into(), ..Start::default() }, Levels::Stay);
        let position = Position::of(&*well).0;
        let real = by_the_rules(&*well, turning);
        let mut spots = Vec::new();
        each_spot(&position.board, kind, turning, &mut spots);
        prop_assert_eq!(spots.len(), real.len());
        for spot in spots {
            let (spin, keys) = &real[&spot.block().cells().collect::<Vec<_>>()];
            let mut game = well.clone();
            let mut position = position;
for &key in keys.iter().chain(&[Action::HardDrop]) { game.step(key); }
            let lock = game.events().iter().find_map(|event| if let Event::Locked(lock) = event { Some(*lock) } else { None }).unwrap();
            prop_assert_eq!((spot.spin, position.play(spot, kind)), (*spin, (lock.lines(), lock.reward)));
            prop_assert_eq!(position.board, Board::of(&*game));
        }
    }
}
