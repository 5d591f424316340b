use super::steps::{What, steps_of};
use crate::editions::Edition;
use crate::game::{Action, Rng, Start, Tile};
use crate::play::{Session, Setup};

/// Random keys in a well whose lowest rows lack only the middle, so that rows clear too.
fn each_call(mut check: impl FnMut(&crate::play::Call)) {
    for edition in Edition::ALL
        .into_iter()
        .filter(|&edition| super::Inside::is_offered_in(edition))
    {
        for seed in 0..30 {
            let mut setup = Setup::named(edition, None, seed);
            let rules = edition.rules();
            let gap = rules.start.1 + 1..rules.start.1 + 3;
            let row = Vec::from_iter((0..rules.width).map(|col| {
                if gap.contains(&col) {
                    Tile::Empty
                } else {
                    Tile::Grey
                }
            }));
            setup.start = Start {
                board: vec![row; 4],
                ..setup.start
            };
            let mut session = Session::new(setup);
            let mut rng = Rng(seed);
            session.take_calls(true);
            for turn in 1..300 {
                let keys = [
                    Action::Turn,
                    Action::Down,
                    Action::Down,
                    Action::Left,
                    Action::Right,
                ];
                session.tap(0, keys[rng.pick(3 + 2 * (seed as usize % 2))]);
                session.advance(150 * turn);
                session.take_calls(true).iter().for_each(&mut check);
            }
        }
    }
}

#[test]
fn what_it_shows_is_what_the_game_did() {
    let mut seen = Vec::new();
    each_call(|call| {
        let steps = steps_of(call);
        let Some(last) = steps.last() else {
            return assert_eq!(call.before.block(), call.after.block());
        };
        assert_eq!(last.well.board(), call.after.board());
        assert_eq!(last.well.block(), call.after.block());
        for (earlier, step) in steps.iter().zip(&steps[1..]) {
            let ones = |map: &[Vec<bool>]| map.iter().flatten().filter(|&&is_one| is_one).count();
            match (earlier.what, step.what) {
                (_, What::Turned) => assert_eq!(earlier.block, Some(call.after.block())),
                (_, What::Locked) => {
                    assert_eq!(ones(&step.map), ones(&earlier.map) + step.in_the_map.len())
                }
                (What::FullRows(_), _) => {
                    let mut kept = earlier.map.clone();
                    kept.retain(|row| row.contains(&false));
                    assert_eq!(step.map[step.map.len() - kept.len()..], kept);
                    assert_eq!(ones(&earlier.map), ones(&kept) + earlier.in_the_map.len());
                }
                _ => {}
            }
        }
        for step in &steps {
            if step.what == What::Refused {
                assert!(!step.in_the_map.is_empty());
                assert!(
                    step.in_the_map
                        .iter()
                        .all(|&cell| call.before.is_blocked(cell))
                );
            }
            let kind = std::mem::discriminant(&step.what);
            if !seen.contains(&kind) {
                seen.push(kind);
            }
        }
    });
    // Every kind of step but the first, which no call makes.
    assert_eq!(seen.len(), 15);
}
