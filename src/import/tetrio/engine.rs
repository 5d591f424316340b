//! One TETR.IO well: 60 frames a second, keys within frames, and a piece at a fractional height.

mod moving;

use super::file::{Event, Key, KeyEvent};
use super::garbage::Garbage;
use super::options::Options;
use super::shifting::Shifting;
use crate::block::Kind;
use crate::game::rule_set::Decimal;
use crate::game::{Action, Lock, Millis, Spin};
use crate::import::builder::{RoundBuilder, new_block};
use crate::import::round::ImportedRound;
use crate::import::stack::Row;

/// The height above the floor of a new piece's box.
const ENTRY: f64 = 22.04;
const VISIBLE: f64 = 20.0;

pub fn millis(frames: f64) -> Millis {
    (frames * 1000.0 / 60.0) as Millis
}

/// What starts afresh with each piece.
#[derive(Default)]
struct Falling {
    /// Of the top of its box. The whole part is its row.
    height: f64,
    lowest: f64,
    time_on_ground: f64,
    /// Moves and turns, and turns alone, since it was last at a new lowest row.
    resets: u32,
    turn_resets: u32,
    turns: u32,
    is_against_a_wall: bool,
    must_lock: bool,
    spin: Spin,
}

pub struct Engine<'a> {
    pub builder: RoundBuilder,
    pub frame: u64,
    subframe: f64,
    options: &'a Options,
    falling: Falling,
    shifting: Shifting,
    held: Vec<Key>,
    safe_lock: u32,
    garbage: Garbage<'a>,
    /// No garbage row enters gradually until after this frame.
    next_entry: u64,
    level: u64,
    level_lines: f64,
    is_over: bool,
}

impl<'a> Engine<'a> {
    pub fn new(options: &'a Options) -> Engine<'a> {
        let mut engine = Engine {
            builder: RoundBuilder::new(
                options.rule_set,
                options.bag.dealer(options.seed, options.avoids_szo),
            ),
            frame: 0,
            subframe: 0.0,
            options,
            falling: Falling::default(),
            shifting: Shifting::default(),
            held: Vec::new(),
            safe_lock: 0,
            garbage: Garbage::new(options),
            next_entry: 0,
            level: options.levels.as_ref().map_or(1, |levels| levels.first),
            level_lines: 0.0,
            is_over: false,
        };
        engine.next_piece();
        engine
    }

    pub fn is_over(&self) -> bool {
        self.is_over
    }

    pub fn finish(self) -> ImportedRound {
        ImportedRound {
            incoming: self.garbage.log,
            ..self.builder.finish()
        }
    }

    pub fn hear(&mut self, event: &Event) {
        if let Event::Down(key) | Event::Up(key) = event {
            self.run_to(key.subframe.min(1.0));
        }
        match event {
            _ if self.is_over => return,
            Event::Down(key) => self.press(key),
            Event::Up(key) => self.release(key.key),
            Event::Attack(attack) => {
                self.garbage.receive(attack, self.frame);
                self.garbage.show_in(self.builder.change());
            }
            Event::Confirm(attack) => self.garbage.confirm(attack, self.frame),
        }
        self.builder.note();
    }

    /// A game that is stopped from outside, by its rival's loss or its clock, does not run its last frame out.
    pub fn end_frame(&mut self, runs_out: bool) {
        if runs_out {
            self.run_to(1.0);
        }
        self.frame += 1;
        self.subframe = 0.0;
        if runs_out && !self.is_over {
            self.let_garbage_in();
        }
        self.builder.note();
    }

    fn run_to(&mut self, subframe: f64) {
        if subframe <= self.subframe || self.is_over {
            return;
        }
        let time = subframe - self.subframe;
        self.builder.time = millis(self.frame as f64 + subframe);
        for _ in 0..self.shifting.repeats(time, &self.options.handling) {
            self.shift();
        }
        self.fall(time);
        self.subframe = subframe;
    }

    fn press(&mut self, event: &KeyEvent) {
        self.held.retain(|&key| key != event.key);
        self.held.push(event.key);
        let action = match event.key {
            Key::MoveLeft => Action::Left,
            Key::MoveRight => Action::Right,
            Key::SoftDrop => Action::Down,
            Key::HardDrop => Action::HardDrop,
            Key::Turn => Action::Turn,
            Key::TurnBack => Action::TurnBack,
            Key::HalfTurn => Action::HalfTurn,
            Key::Hold => Action::Hold,
            Key::Other => return,
        };
        self.builder.count_press(action);
        match action {
            Action::Left | Action::Right => {
                self.shifting.press(
                    usize::from(action == Action::Right),
                    event.hoisted,
                    &self.options.handling,
                );
                self.shift();
            }
            Action::Turn => self.turn(1),
            Action::HalfTurn if self.options.has_half_turn => self.turn(2),
            Action::TurnBack => self.turn(3),
            Action::Hold => self.hold(),
            Action::HardDrop if self.options.has_hard_drop && self.safe_lock == 0 => {
                let from = self.builder.block.row;
                while self.descend(1.0) {}
                self.lock(self.builder.block.row - from);
            }
            _ => {}
        }
    }

    fn release(&mut self, key: Key) {
        self.held.retain(|&held| held != key);
        if matches!(key, Key::MoveLeft | Key::MoveRight) {
            self.shifting
                .release(usize::from(key == Key::MoveRight), &self.options.handling);
        }
    }

    fn hold(&mut self) {
        if self.options.has_hold && self.builder.position().can_hold {
            let kind = self.builder.swap_with_hold();
            self.builder.change().can_hold = self.options.infinite_hold;
            self.spawn(kind);
            self.enter();
        }
    }

    fn lock(&mut self, dropped: i32) {
        let is_above_the_well = self.builder.block.cells().all(|(row, _)| row < 0);
        let options = self.options;
        let generator = &mut self.garbage.generator;
        let round = |rows: Decimal| {
            let fraction = f64::from(rows.fraction());
            let goes_up = options.rounds_by_chance && fraction > 0.0 && generator.draw() < fraction;
            rows.whole() + u64::from(goes_up)
        };
        let time = millis(self.frame as f64);
        let lock = self.builder.lock(self.falling.spin, dropped, time, round);
        self.fight(&lock);
        self.count_towards_level(lock.lines());
        self.is_over |= options.rule_set.locks_out && is_above_the_well && lock.lines() == 0;
        self.is_over |= self
            .options
            .goal_lines
            .is_some_and(|goal| self.builder.position().lines >= goal);
        self.next_piece();
    }

    fn fight(&mut self, lock: &Lock) {
        let options = self.options;
        self.builder.change().attack += u64::from(lock.reward.attack());
        let sent = lock.reward.attacks.map(|rows| {
            let before = self.garbage.rows_sent;
            self.garbage.attack(rows.into(), self.builder.pieces());
            (self.garbage.rows_sent - before) as u32
        });
        self.builder.note_sent(sent);
        if lock.lines() == 0 || !options.rule_set.clears_block {
            self.garbage.take(self.frame);
        }
        match options.garbage.gradual {
            Some((_, delay)) if lock.lines() > 0 => {
                self.next_entry = self.next_entry.max(self.frame + delay)
            }
            Some(_) => {}
            None => {
                while let Some(row) = self.garbage.entering.pop_front().filter(|_| !self.is_over) {
                    self.raise(row);
                }
            }
        }
        self.garbage.show_in(self.builder.change());
    }

    fn count_towards_level(&mut self, lines: u32) {
        let Some(levels) = &self.options.levels else {
            return;
        };
        self.level_lines += f64::from(lines);
        loop {
            let needed = (levels.rows + levels.rows_per_level * self.level as f64)
                .ceil()
                .max(1.0);
            if self.level_lines < needed {
                return;
            }
            self.level_lines -= needed;
            self.level += 1;
        }
    }

    fn raise(&mut self, row: Row) {
        self.is_over |= self.builder.position().stack.reaches_the_ceiling();
        self.builder.change().stack.raise(row);
    }

    /// Where garbage enters gradually, it does so under the falling piece.
    fn let_garbage_in(&mut self) {
        if let Some((interval, _)) = self.options.garbage.gradual
            && self.frame > self.next_entry
            && let Some(row) = self.garbage.entering.pop_front()
        {
            self.next_entry = self.frame + interval;
            self.raise_under_piece(row);
        }
    }

    fn raise_under_piece(&mut self, row: Row) {
        self.raise(row);
        if !self.builder.fits(self.builder.block) {
            self.set_height(self.falling.height + 1.0);
            self.is_over |= !self.builder.fits(self.builder.block);
        }
    }

    fn next_piece(&mut self) {
        let kind = self.builder.deal();
        self.spawn(kind);
        if self.options.handling.holds_on_entry && self.held.contains(&Key::Hold) && !self.is_over {
            self.hold();
        } else {
            self.enter();
        }
    }

    fn spawn(&mut self, kind: Kind) {
        self.cut_das();
        self.falling = Falling {
            lowest: ENTRY.floor(),
            ..Falling::default()
        };
        self.builder.block = new_block(kind);
        self.set_height(ENTRY);
        if self.options.rule_set.clear_saves && self.builder.position().streak.clears > 0 {
            while !self.builder.fits(self.builder.block) && self.falling.height < 2.0 * VISIBLE {
                self.set_height(self.falling.height + 1.0);
                self.falling.lowest += 1.0;
            }
        }
        self.is_over |= !self.builder.fits(self.builder.block);
        self.builder.note();
    }

    /// Keys that are already down act on a new piece.
    fn enter(&mut self) {
        let quarters = |key, quarters| {
            if self.held.contains(&key) {
                quarters
            } else {
                0
            }
        };
        let quarters =
            (quarters(Key::Turn, 1) + quarters(Key::HalfTurn, 2) + quarters(Key::TurnBack, 3)) % 4;
        if self.options.handling.turns_on_entry && quarters > 0 {
            self.turn(quarters);
        }
        while self.is_20g() && self.descend(1.0) {}
    }
}
