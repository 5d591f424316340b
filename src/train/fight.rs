//! The goals that are about garbage and attack. The real game judges them, and any line that does as well as ours will do.

use super::goal::{Goal, Task};
use crate::bot::field::Field;
use crate::game::{Lock, Well};
use crate::words::Text;

/// What a line has done so far.
#[derive(Clone, Copy)]
pub struct Tally {
    pub pieces: u32,
    waited: u32,
    cancelled: u32,
    attack: u32,
    difficult_clears: u32,
    /// With any garbage that still waits.
    height: u32,
    has_let_garbage_rise: bool,
    has_broken_the_chain: bool,
    is_over: bool,
}

fn waiting(well: &dyn Well) -> u32 {
    well.waiting_count().min(1000) as u32
}

fn height(well: &dyn Well) -> u32 {
    Field::of(well).height() as u32 + waiting(well)
}

impl Tally {
    pub fn new(well: &dyn Well) -> Tally {
        Tally {
            pieces: 0,
            waited: waiting(well),
            cancelled: 0,
            attack: 0,
            difficult_clears: 0,
            height: height(well),
            has_let_garbage_rise: false,
            has_broken_the_chain: false,
            is_over: false,
        }
    }

    /// `well` is as the lock left it.
    pub fn add(&mut self, well: &dyn Well, lock: &Lock) {
        let gone = self.waited.saturating_sub(waiting(well));
        let has_cleared = lock.lines() > 0;
        self.pieces += 1;
        self.waited = waiting(well);
        self.cancelled += if has_cleared { gone } else { 0 };
        self.attack += lock.reward.attack();
        self.difficult_clears += u32::from(has_cleared && lock.reward.chain > 0);
        self.height = height(well);
        self.has_let_garbage_rise |= !has_cleared && gone > 0;
        self.has_broken_the_chain |= has_cleared && lock.reward.chain == 0;
        self.is_over = well.is_over();
    }

    /// The figure that a task is about.
    pub fn figure(&self, task: Task) -> u32 {
        match task {
            Task::Cancel => self.cancelled,
            Task::Downstack => self.height,
            Task::KeepChain => self.difficult_clears,
            _ => self.attack,
        }
    }

    /// The same, such that more is better. `None` once the line has failed.
    pub fn merit(&self, task: Task) -> Option<i32> {
        let has_failed = match task {
            Task::Cancel => self.has_let_garbage_rise,
            Task::KeepChain => self.has_broken_the_chain,
            _ => false,
        };
        let figure = self.figure(task) as i32;
        (!has_failed && !self.is_over).then_some(if task == Task::Downstack {
            -figure
        } else {
            figure
        })
    }

    /// Whether the goal is met, once that is settled.
    pub fn meets(&self, goal: Goal) -> Option<bool> {
        let target = goal.target.unwrap_or(0).min(1000) as i32;
        let Some(merit) = self.merit(goal.task) else {
            return Some(false);
        };
        let is_met = merit
            >= if goal.task == Task::Downstack {
                -target
            } else {
                target
            };
        (is_met || self.pieces >= goal.pieces).then_some(is_met)
    }

    pub fn why_it_missed(&self, task: Task) -> Text<'static> {
        match task {
            _ if self.is_over => Text::MissToppedOut,
            Task::Cancel if self.has_let_garbage_rise => Text::MissLetItRise,
            Task::Cancel => Text::MissCancelled(self.cancelled),
            Task::Downstack => Text::MissStillAt(self.height),
            Task::KeepChain if self.has_broken_the_chain => Text::MissBrokeTheChain,
            Task::KeepChain => Text::MissDifficultClears(self.difficult_clears),
            _ => Text::MissSent(self.attack),
        }
    }
}
