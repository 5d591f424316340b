//! Inside: the real `Game` at work, beside the game. It only reads, and decides how fast time passes.

mod drawing;
mod steps;

use super::services::Services;
use super::table::Table;
use crate::editions::Edition;
use crate::frame::{FRAME_STEPS, Phase};
use crate::game::Millis;
use crate::play::{Help, Play};
use crate::ui::{Item, Key};
use crate::words::Text;
use std::collections::VecDeque;
use steps::{Step, What, steps_of};

/// How far back the player can step.
const STEPS_KEPT: usize = 500;
/// Slowed, the game runs at a quarter of its speed, and waits while each step is shown.
const SLOWER_BY: Millis = 4;
const SLOW_STEP: Millis = 900;

#[derive(Clone, Copy, PartialEq)]
pub enum Speed {
    Stopped,
    Slow,
    Full,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Command {
    Speed(Speed),
    Back,
    Forward,
    /// Shows a frame's next step.
    Frame,
    Close,
}

pub struct Inside {
    steps: VecDeque<Step>,
    /// The one that is shown, and for how long it has been.
    shown: usize,
    age: Millis,
    pub speed: Speed,
    /// Time that is owed to the game: from slow frames, or for a step forward.
    owed: Millis,
    /// How many of a frame's steps are drawn, while one is being built up.
    frame_steps: Option<usize>,
}

impl Inside {
    pub fn is_offered_in(edition: Edition) -> bool {
        edition != Edition::Modern
    }

    pub fn new(table: &mut Table, speed: Speed) -> Inside {
        table.game.session.take_calls(true);
        Inside {
            steps: [Step::of(What::Waiting, table.play().well())].into(),
            shown: 0,
            age: 0,
            speed,
            owed: 0,
            frame_steps: None,
        }
    }

    fn step(&self) -> &Step {
        &self.steps[self.shown]
    }

    fn is_at_the_newest(&self) -> bool {
        self.shown + 1 == self.steps.len()
    }

    pub fn command_of(key: Key) -> Option<Command> {
        Some(match key {
            Key::Digit1 => Command::Speed(Speed::Full),
            Key::Digit2 => Command::Speed(Speed::Slow),
            Key::Digit3 => Command::Speed(Speed::Stopped),
            Key::Comma => Command::Back,
            Key::Period => Command::Forward,
            Key::F => Command::Frame,
            _ => return None,
        })
    }

    pub fn buttons<'a, M>(
        &self,
        wrap: fn(Command) -> M,
        services: &Services,
    ) -> [Vec<Item<'a, M>>; 2] {
        let label = |text, key: &str| match services.device.touch {
            true => services.text(text),
            false => format!("{}  [{key}]", services.text(text)),
        };
        let speed = |text, key, speed| {
            Item::tab(
                label(text, key),
                self.speed == speed,
                wrap(Command::Speed(speed)),
            )
        };
        let button = |text, key, command| Item::button(label(text, key), wrap(command));
        [
            vec![
                speed(Text::FullSpeed, "1", Speed::Full),
                speed(Text::Slowly, "2", Speed::Slow),
                speed(Text::Stopped, "3", Speed::Stopped),
                Item::button(services.text(Text::Close), wrap(Command::Close)),
            ],
            vec![
                button(Text::StepBack, ",", Command::Back),
                button(Text::StepForward, ".", Command::Forward),
                button(Text::BuildAFrame, "F", Command::Frame),
            ],
        ]
    }

    pub fn obey(&mut self, command: Command, table: &mut Table) {
        let frame_steps = self.frame_steps.take();
        self.speed = Speed::Stopped;
        self.owed = 0;
        match command {
            Command::Speed(speed) => self.speed = speed,
            Command::Back => self.shown = self.shown.saturating_sub(1),
            Command::Forward if self.is_at_the_newest() => {
                let now = table.play().now();
                self.owed = now + table.play().well().deadline().unwrap_or(0) - table.game.clock;
            }
            Command::Forward => self.shown += 1,
            Command::Frame => self.frame_steps = Some(frame_steps.unwrap_or(0) % FRAME_STEPS + 1),
            Command::Close => {}
        }
        table.begin();
    }

    /// How much of the time that has passed is the game's.
    pub fn share_of(&mut self, passed: Millis, table: &mut Table) -> Millis {
        if table.phase() != Phase::Running {
            self.show_slowly(passed);
            return passed;
        }
        if self.speed != Speed::Full {
            table.game.session.note_help(Help::Other);
        }
        match self.speed {
            Speed::Full => passed,
            Speed::Stopped => std::mem::take(&mut self.owed),
            Speed::Slow if !self.is_at_the_newest() => {
                self.show_slowly(passed);
                0
            }
            Speed::Slow => {
                self.owed += passed;
                let share = self.owed / SLOWER_BY;
                self.owed %= SLOWER_BY;
                share
            }
        }
    }

    fn show_slowly(&mut self, passed: Millis) {
        self.age += passed;
        if self.speed == Speed::Slow && self.age >= SLOW_STEP && !self.is_at_the_newest() {
            self.shown += 1;
            self.age = 0;
        }
    }

    /// After a frame's keys.
    pub fn read(&mut self, table: &mut Table) {
        let first_new = self.steps.len();
        for call in table.game.session.take_calls(true) {
            self.steps.extend(steps_of(&call));
        }
        if self.steps.len() > first_new {
            self.shown = first_new;
            self.age = 0;
            self.frame_steps = None;
        }
        if self.speed == Speed::Full {
            self.shown = self.steps.len() - 1;
        }
        let too_many = self.steps.len().saturating_sub(STEPS_KEPT);
        self.steps.drain(..too_many);
        self.shown = self.shown.saturating_sub(too_many);
    }

    /// The game as it was at the step that is shown, if that is in the past.
    pub fn earlier_play(&self, now: &Play) -> Option<Play> {
        if self.is_at_the_newest() {
            return None;
        }
        let mut play = now.clone();
        play.seats[0].well = self.step().well.clone();
        Some(play)
    }

    pub fn frame_steps(&self) -> usize {
        self.frame_steps.unwrap_or(FRAME_STEPS)
    }
}

#[cfg(test)]
mod tests;
