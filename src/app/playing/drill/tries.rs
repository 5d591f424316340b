//! One try at an exercise: following it, recording how it ended, and starting it again.

use super::{Drill, Stage, session_from};
use crate::app::live::LiveGame;
use crate::app::services::Services;
use crate::audio::Cue;
use crate::game::{Event, Millis};
use crate::play::SeatEvent;
use crate::play::finesse::Steering;
use crate::train::{Course, Day, State};
use crate::words::{Lang, Text};

/// How long the end of a try stays in view.
const AFTER_SUCCESS: Millis = 900;
const AFTER_MISS: Millis = 700;

impl Drill {
    pub(super) fn retry(&mut self, is_afresh: bool, services: &Services) {
        if let (Some(exercise), Stage::Trying | Stage::Missed(_)) =
            (&mut self.exercise, &self.stage)
        {
            self.table.game = LiveGame::new(session_from(exercise.start(is_afresh), services));
            self.stage = Stage::Trying;
        }
    }

    /// Giving up a try that has begun is a miss.
    pub(super) fn restart(&mut self, services: &mut Services) {
        if !self.is_waiting() && self.table.game.session.replay().is_worth_keeping() {
            self.record(false, services);
        }
        self.retry(true, services);
    }

    /// A try that has left the answer's line has to start again to see it.
    pub(super) fn show_answer(&mut self, services: &mut Services) {
        let Some(exercise) = self.exercise.as_ref().filter(|_| !self.is_waiting()) else {
            return;
        };
        if exercise.guidance() >= 1.0 {
            return;
        }
        let has_strayed = exercise.answer().is_empty() && exercise.state() == State::Going;
        self.shows_answer = !self.shows_answer;
        self.record(false, services);
        if has_strayed && self.shows_answer {
            self.retry(false, services);
        }
    }

    /// Whether the exercise in the well is a day's puzzle, and which day's.
    pub(super) fn day(&self) -> Option<Day> {
        match self.course {
            Course::Daily(day) if self.seen.len() == 1 => Some(day),
            _ => None,
        }
    }

    /// Only an exercise's first outcome counts, except towards the day's result.
    fn record(&mut self, is_clean: bool, services: &mut Services) {
        let today = services.store.today();
        if let Some(day) = self.day() {
            services.store.change_training(|training| {
                training.daily_mut(day).note_puzzle(is_clean);
                if is_clean {
                    training.daily_mut(day).note_done_on(today);
                }
            });
        }
        if let Some(exercise) = self.exercise.as_ref().filter(|_| self.is_clean) {
            self.rating = services.store.change_training(|training| {
                // A miss in a hurry says little about what the player knows.
                if self.course != Course::Rush {
                    exercise.record(training, is_clean, today);
                }
                training.note_drill(is_clean, today);
                training.rating()
            });
            self.solved += u32::from(is_clean);
            self.streak = if is_clean { self.streak + 1 } else { 0 };
        }
        self.is_clean = false;
    }

    pub(super) fn follow(&mut self, events: &[SeatEvent], services: &mut Services) {
        let Some(exercise) = &mut self.exercise else {
            return;
        };
        let seat = &self.table.play().seats[0];
        self.has_half_turn |= seat.figures.steering.has_half_turn;
        let steering = services.can_judge_finesse().then_some(Steering {
            has_half_turn: self.has_half_turn,
            ..seat.figures.last_steering
        });
        for timed in events {
            if let Event::Locked(lock) = &timed.event
                && matches!(exercise.state(), State::Going | State::Thinking)
            {
                exercise.place(&*seat.well, lock, steering);
                self.fault = None;
            }
        }
        exercise.think();
        // Finesse is a matter of rhythm, which a pause would break.
        let pauses = self.course != Course::Finesse;
        if exercise.state() == State::Done {
            self.stage = Stage::Solved(if pauses { AFTER_SUCCESS } else { 0 });
            if pauses {
                services.sound(Cue::Finish);
            }
            self.record(true, services);
        } else if exercise.state() == State::Missed || self.table.play().is_over() {
            self.stage = Stage::Missed(if pauses { AFTER_MISS } else { 0 });
            self.fault = Some(Lang::ALL.map(|lang| match self.course {
                Course::Rush => lang.text(Text::LastPuzzle(&exercise.fault(lang))),
                _ => exercise.fault(lang),
            }));
            self.shows_answer |= !matches!(self.course, Course::Perfect(_));
            services.sound(Cue::Loss);
            self.record(false, services);
        }
    }
}
