//! A sprint's splits, against the best run's.

use super::racing::best_game;
use crate::game::{Event, Millis};
use crate::play::{Mode, Recording, SeatEvent, Setup, Target};
use crate::store::Store;
use crate::store::records::Category;

const SPLITS: u64 = 4;

/// A sprint's times at each quarter of its rows.
#[derive(Clone, Default)]
pub struct Splits(Vec<(u64, Millis)>);

impl Splits {
    pub fn of(mode: Mode, landmarks: &[SeatEvent]) -> Splits {
        let mut splits = Splits::default();
        let mut rows = 0;
        for timed in landmarks {
            if let Event::Locked(lock) = timed.event {
                rows += u64::from(lock.lines());
                splits.pass(mode, rows, timed.time);
            }
        }
        splits
    }

    /// Of the record, if this is a sprint that has one.
    pub fn of_best(setup: &Setup, store: &Store) -> Splits {
        let best = || {
            Mode::SPRINTS.contains(&setup.mode).then_some(())?;
            let game = best_game(Category::of(setup), store)?;
            Some(Splits::of(setup.mode, game.landmarks()))
        };
        best().unwrap_or_default()
    }

    /// Notes each split that so many rows have passed.
    pub fn pass(&mut self, mode: Mode, rows: u64, time: Millis) {
        let Target::Rows(goal) = mode.goal.target else {
            return;
        };
        for split in self.0.len() as u64 + 1..=SPLITS {
            if mode.is_race() && rows >= goal * split / SPLITS {
                self.0.push((goal * split / SPLITS, time));
            }
        }
    }

    /// Each split's rows and time, and how far behind `best` it was.
    pub fn against<'a>(
        &'a self,
        best: &'a Splits,
    ) -> impl Iterator<Item = (u64, Millis, Option<Millis>)> + 'a {
        let behind = |i: usize, time: Millis| best.0.get(i).map(|&(_, best)| time - best);
        self.0
            .iter()
            .enumerate()
            .map(move |(i, &(rows, time))| (rows, time, behind(i, time)))
    }
}
