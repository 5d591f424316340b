//! An opener may be built plain or mirrored. Both are followed until the player's pieces leave one.

use super::{Build, Day, Exercise, State, Training};
use crate::block::Block;
use crate::game::{Lock, Start, Well};
use crate::play::finesse::Steering;
use crate::words::Lang;

pub struct EitherSide {
    /// The one whose outlines are shown.
    shown: Build,
    other: Build,
}

impl EitherSide {
    /// Anything but an opener has only one side.
    pub fn of(build: Build) -> Box<dyn Exercise> {
        match build.other_side() {
            Some(other) => Box::new(EitherSide {
                shown: build,
                other,
            }),
            None => Box::new(build),
        }
    }

    fn follow_the_player(&mut self) {
        if self.shown.state() == State::Missed && self.other.state() != State::Missed {
            std::mem::swap(&mut self.shown, &mut self.other);
        }
    }
}

impl Exercise for EitherSide {
    fn start(&mut self, is_afresh: bool) -> Start {
        if is_afresh || self.other.goes_back_to_the_same_board(&self.shown) {
            self.other.start(is_afresh);
        }
        self.shown.start(is_afresh)
    }

    fn place(&mut self, well: &dyn Well, lock: &Lock, steering: Option<Steering>) {
        if self.other.state() != State::Missed {
            self.other.place(well, lock, steering);
        }
        self.shown.place(well, lock, steering);
        self.follow_the_player();
    }

    fn think(&mut self) {
        self.shown.think();
        self.other.think();
        self.follow_the_player();
    }

    fn state(&self) -> State {
        self.shown.state()
    }

    fn answer(&self) -> Vec<Block> {
        self.shown.answer()
    }

    fn task(&self, lang: Lang) -> String {
        self.shown.task(lang)
    }

    fn fault(&self, lang: Lang) -> String {
        self.shown.fault(lang)
    }

    fn record(&self, training: &mut Training, is_clean: bool, today: Day) {
        self.shown.record(training, is_clean, today);
    }

    fn guidance(&self) -> f32 {
        self.shown.guidance()
    }
}
