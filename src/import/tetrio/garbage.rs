//! Incoming garbage in TETR.IO: how it travels, is cancelled and gets its holes.

use super::dealer::Generator;
use super::engine::millis;
use super::file::Attack;
use super::options::Options;
use crate::game::{Rng, RuleSet, Waiting};
use crate::import::round::{IncomingAttack, Position};
use crate::import::stack::{Row, WIDTH, garbage_row};
use std::collections::VecDeque;

/// Any more attacks than this at once are far more than a well holds, and only make work.
const MAX_ATTACKS: usize = 256;

pub struct GarbageOptions {
    /// From its confirmation until it may rise.
    pub travel: u64,
    /// The rule set's limit on the rows that rise after one piece grows no higher than this.
    pub highest_cap: u64,
    pub max_waiting: Option<u64>,
    /// Two attacks that cross on the network cancel too.
    pub cancels_in_flight: bool,
    /// The chances that the hole moves between two attacks, and within one.
    pub change_between: f64,
    pub change_within: f64,

    /// Cancelling an attack moves the hole as its rising would.
    pub cancelling_draws: bool,
    pub never_same: bool,
    pub avoids_edges: bool,
    /// Rows enter one at a time: the frames between two, and the frames that a clear holds them up.
    pub gradual: Option<(u64, u64)>,
}

struct Incoming {
    id: String,
    /// Its place in the log.
    number: usize,
    rows: u64,
    hole: Option<usize>,
    hole_width: usize,
    /// The frame from which it may rise. The last of all until it is confirmed.
    due: u64,
}

pub struct Garbage<'a> {
    options: &'a GarbageOptions,
    rule_set: &'a RuleSet,
    pub log: Vec<IncomingAttack>,

    pub generator: Generator,
    incoming: VecDeque<Incoming>,
    /// Our own attacks, by number, that the rival may not have seen yet.
    in_flight: VecDeque<(u64, u64)>,
    attacks_sent: u64,
    pub rows_sent: u64,
    hole: Option<usize>,
    /// The hole has moved since the last row, and does not move again for the next.
    has_moved: bool,
    /// The rows that have been taken, and have still to enter.
    pub entering: VecDeque<Row>,
}

impl<'a> Garbage<'a> {
    pub fn new(options: &'a Options) -> Garbage<'a> {
        Garbage {
            options: &options.garbage,
            rule_set: &options.rule_set,
            log: Vec::new(),

            generator: Generator::new(options.seed),
            incoming: VecDeque::new(),
            in_flight: VecDeque::new(),
            attacks_sent: 0,
            rows_sent: 0,
            hole: None,
            has_moved: false,
            entering: VecDeque::new(),
        }
    }

    pub fn show_in(&self, position: &mut Position) {
        let waiting = self.incoming.iter();
        position.waiting = waiting.map(|attack| (attack.number, attack.rows)).collect();
        position.arrived = self.log.len();
        position.sent = self.rows_sent;
    }

    fn rows_waiting(&self) -> u64 {
        self.incoming.iter().map(|attack| attack.rows).sum()
    }

    pub fn receive(&mut self, attack: &Attack, frame: u64) {
        let mut rows = attack.rows;
        if let Some(seen) = attack
            .acknowledges
            .filter(|_| self.options.cancels_in_flight)
        {
            self.in_flight.retain_mut(|(number, ours)| {
                let crossed = if *number > seen { rows.min(*ours) } else { 0 };
                rows -= crossed;
                *ours -= crossed;
                *number > seen && *ours > 0
            });
        }
        if let Some(max) = self.options.max_waiting {
            rows = rows.min(max.saturating_sub(self.rows_waiting()));
        }
        if rows > 0 && self.incoming.len() < MAX_ATTACKS {
            let Attack {
                hole, hole_width, ..
            } = *attack;
            self.incoming.push_back(Incoming {
                id: attack.id.clone(),
                number: self.log.len(),
                rows,
                hole,
                hole_width,
                due: u64::MAX,
            });
            let made_up = Rng(frame + self.log.len() as u64).pick(WIDTH);
            self.log.push(IncomingAttack {
                garbage: Waiting {
                    count: rows,
                    column: hole.unwrap_or(made_up).min(WIDTH - 1) as i32,
                    due: millis((frame + self.options.travel) as f64),
                },
                has_risen: false,
            });
        }
    }

    pub fn confirm(&mut self, attack: &Attack, frame: u64) {
        if let Some(incoming) = self
            .incoming
            .iter_mut()
            .find(|incoming| incoming.id == attack.id)
        {
            incoming.due = frame + self.options.travel;
            self.log[incoming.number].garbage.due = millis(incoming.due as f64);
        }
    }

    /// An attack cancels what is waiting, and the rest is sent. `piece` counts from 1.
    pub fn attack(&mut self, rows: u64, piece: u64) {
        let power =
            self.rule_set
                .cancelling_power(rows, piece, self.rows_waiting(), self.rows_sent);
        let cancelled = self.cancel(power);
        let sent = rows.saturating_sub(cancelled);
        if sent > 0 {
            self.rows_sent += sent;
            self.attacks_sent += 1;
            self.in_flight.push_back((self.attacks_sent, sent));
        }
        if self.in_flight.len() > MAX_ATTACKS {
            self.in_flight.pop_front();
        }
    }

    /// Returns how many rows went.
    fn cancel(&mut self, power: u64) -> u64 {
        let mut cancelled = power.min(self.entering.len() as u64);
        self.entering.drain(..cancelled as usize);
        while let Some(first) = self.incoming.front_mut().filter(|_| cancelled < power) {
            let rows = first.rows.min(power - cancelled);
            first.rows -= rows;
            cancelled += rows;
            if first.rows == 0 {
                self.finish_attack(self.options.cancelling_draws);
            }
        }
        cancelled
    }

    /// Takes the rows that are due into `entering`.
    pub fn take(&mut self, frame: u64) {
        self.incoming
            .make_contiguous()
            .sort_by_key(|attack| attack.due);
        let limit = self.rule_set.rise_limit(millis(frame as f64));
        for _ in 0..limit.min(self.options.highest_cap) {
            let Some(first) = self.incoming.front_mut().filter(|first| first.due <= frame) else {
                return;
            };
            first.rows -= 1;
            let Incoming {
                number,
                rows,
                hole,
                hole_width,
                ..
            } = *first;
            let hole = hole.unwrap_or_else(|| self.next_hole(hole_width));
            self.entering.push_back(garbage_row(hole, hole_width));
            let logged = &mut self.log[number];
            if !std::mem::replace(&mut logged.has_risen, true) {
                logged.garbage.column = hole.min(WIDTH - 1) as i32;
            }
            if rows == 0 {
                self.finish_attack(true);
            }
        }
    }

    fn next_hole(&mut self, hole_width: usize) -> usize {
        let moves = self.hole.is_none() || self.generator.draw() < self.options.change_within;
        let has_moved = std::mem::take(&mut self.has_moved);
        match self.hole {
            Some(hole) if has_moved || !moves => hole,
            _ => self.move_hole(hole_width),
        }
    }

    fn finish_attack(&mut self, draws: bool) {
        let hole_width = self
            .incoming
            .pop_front()
            .map_or(1, |attack| attack.hole_width);
        if draws && self.generator.draw() < self.options.change_between {
            self.move_hole(hole_width);
            self.has_moved = true;
        }
    }

    fn move_hole(&mut self, hole_width: usize) -> usize {
        let edge = if self.options.avoids_edges {
            WIDTH / 5
        } else {
            0
        };
        let places = (WIDTH + 1 - hole_width).saturating_sub(2 * edge);
        let avoided = self.hole.filter(|_| self.options.never_same);
        let mut hole = edge
            + self
                .generator
                .below(places.saturating_sub(usize::from(avoided.is_some())));
        if avoided.is_some_and(|avoided| hole >= avoided) {
            hole += 1;
        }
        self.hole = Some(hole);
        hole
    }
}
