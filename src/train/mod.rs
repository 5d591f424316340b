//! Training: what is set, whether it was done, and what is remembered of it. docs/training.md describes each kind.

mod attempt;
mod build;
mod course;
pub mod daily;
mod either_side;
mod finesse;
mod first_steps;
mod goal;
pub mod log;
mod puzzle;
mod puzzle_finder;
mod queue;
mod record;
mod themes;

pub use build::{Build, RUNS_TO_LEARN};
pub use course::{Course, Deal};
pub use either_side::EitherSide;
pub use finesse::place_name;
pub use puzzle::Puzzle;
pub use puzzle_finder::{puzzle_at, puzzles_in};
pub use record::{Day, Training, day_of};
pub use themes::Theme;

use crate::block::Block;
use crate::game::{Action, Lock, Start, Well};
use crate::play::finesse::Steering;
use crate::words::Lang;

/// One thing to do in a real well.
pub trait Exercise {
    /// Goes back for another try, and gives the position to play from. `is_afresh` is to its very beginning.
    fn start(&mut self, is_afresh: bool) -> Start;
    /// A piece has locked and left `well`. `steering` is how it got there, if that counts.
    fn place(&mut self, well: &dyn Well, lock: &Lock, steering: Option<Steering>);
    /// Does a frame's work, if it has any.
    fn think(&mut self) {}
    fn state(&self) -> State;
    /// Where the next piece goes, and then any others that can be shown with it.
    fn answer(&self) -> Vec<Block>;
    fn task(&self, lang: Lang) -> String;
    /// Why the last try failed.
    fn fault(&self, lang: Lang) -> String;
    /// Notes how it went: `is_clean` if at the first try and with no answer asked for.
    fn record(&self, training: &mut Training, is_clean: bool, today: Day);
    /// How strongly its answer is shown unasked, from 0 to 1.
    fn guidance(&self) -> f32 {
        0.0
    }
    /// The moves whose keys should be shown.
    fn actions(&self) -> &'static [Action] {
        &[]
    }
    fn puzzle(&self) -> Option<&Puzzle> {
        None
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum State {
    Thinking,
    Going,
    Done,
    Missed,
}

#[cfg(test)]
mod tests;
