//! Holds the bit-column copy of the rules to `Game`.

use super::*;
use crate::block::Cell;
use crate::editions::Edition;
use crate::game::{Action, Event, Levels, Move, Rng, Spin, Start, Tile, spin_of};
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

fn any_row(rng: &mut Rng) -> Vec<Tile> {
    let percent_filled = [15, 40, 80][rng.pick(3)];
    let tile = |_| [Tile::Empty, Tile::Grey][usize::from(rng.pick(100) < percent_filled)];
    (0..10).map(tile).collect()
}

#[test]
fn the_search_finds_the_same_places_spins_and_results_as_the_game() {
    for seed in 0..800 {
        let mut rng = Rng(seed);
        let turning = [Turning::WithHalfTurns, Turning::QuartersOnly][rng.pick(2)];
        let kind = Kind::ALL.get(rng.pick(10)).copied().unwrap_or(Kind::T);
        let start = Start {
            board: (0..rng.pick(21)).map(|_| any_row(&mut rng)).collect(),
            pieces: [kind.into()].into(),
            ..Start::default()
        };
        let well = Edition::Modern.new_well(&start, Levels::Stay);
        let real = by_the_rules(&*well, turning);
        let mut spots = Vec::new();
        each_spot(&Board::of(&*well), kind, turning, &mut spots);
        assert_eq!(spots.len(), real.len(), "seed {seed}");
        for spot in spots {
            let (spin, keys) = &real[&Vec::from_iter(spot.block().cells())];
            let mut game = well.clone();
            let (mut position, _) = Position::of(&*well);
            for &key in keys.iter().chain(&[Action::HardDrop]) {
                game.step(key);
            }
            let lock = game.events().iter().find_map(Event::lock).unwrap();
            let found = (spot.spin, position.play(spot, kind));
            assert_eq!(found, (*spin, (lock.lines(), lock.reward)), "seed {seed}");
            assert_eq!(position.board, Board::of(&*game), "seed {seed}");
        }
    }
}
