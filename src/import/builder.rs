//! What every game has: a stack, a falling block, hold and a queue. An importer moves them, and this builds the round.

use super::Person;
use super::round::{ImportedRound, Moment, Placed, Position};
use super::stack::Stack;
use crate::block::{Block, Kind};
use crate::editions::Edition;
use crate::game::rule_set::Attacks;
use crate::game::rule_set::Decimal;
use crate::game::{Action, Event, Lock, Millis, RuleSet, Spin, Streak};
use crate::play::Figures;
use std::rc::Rc;

/// The queue is kept this far ahead, so that a game that is taken over goes on with its own pieces.
const LOOK_AHEAD: usize = 14;

/// Adds at least one piece to a queue.
pub type Dealer = Box<dyn FnMut(&mut Vec<Kind>)>;

pub struct RoundBuilder {
    pub time: Millis,
    pub block: Block,
    /// Shared with the moments that show it, and copied when it changes.
    position: Rc<Position>,
    /// Its presses are counted here, so that each does not copy the position.
    figures: Figures,
    rule_set: RuleSet,
    dealer: Dealer,
    queue: Vec<Kind>,
    moments: Vec<Moment>,
    placed: Vec<Placed>,
    /// The moment at which the piece appeared, and whether hold has been used since.
    appeared: usize,
    used_hold: bool,
}

/// A piece as `modern` shapes it, which both games do too, with its box in rows -2 to 1.
pub fn new_block(kind: Kind) -> Block {
    Edition::Modern.rules().new_block(kind.into())
}

impl RoundBuilder {
    pub fn new(rule_set: RuleSet, dealer: Dealer) -> RoundBuilder {
        let position = Position {
            stack: Stack::new(),
            hold: None,
            can_hold: true,
            next: 0,
            streak: Streak::default(),
            waiting: Vec::new(),
            arrived: 0,
            sent: 0,
            lines: 0,
            attack: 0,
            figures: Figures::default(),
        };
        RoundBuilder {
            time: 0,
            block: new_block(Kind::I),
            position: Rc::new(position),
            figures: Figures::default(),
            rule_set,
            dealer,
            queue: Vec::new(),
            moments: Vec::new(),
            placed: Vec::new(),
            appeared: 0,
            used_hold: false,
        }
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn change(&mut self) -> &mut Position {
        Rc::make_mut(&mut self.position)
    }

    pub fn fits(&self, block: Block) -> bool {
        self.position.stack.fits(block)
    }

    pub fn pieces(&self) -> u64 {
        self.placed.len() as u64
    }

    pub fn count_press(&mut self, action: Action) {
        self.figures.count_press(action);
    }

    pub fn deal(&mut self) -> Kind {
        let next = self.position.next;
        while self.queue.len() <= next + LOOK_AHEAD {
            (self.dealer)(&mut self.queue);
        }
        self.change().next += 1;
        self.queue[next]
    }

    /// Puts the block in hold, and returns the piece that takes its place.
    pub fn swap_with_hold(&mut self) -> Kind {
        let kind = self.block.kind;
        self.used_hold = true;
        self.figures.count_event(&Event::Held);
        self.change().can_hold = false;
        match self.change().hold.replace(kind) {
            Some(held) => held,
            None => self.deal(),
        }
    }

    /// Adds a moment to the round, if anything has changed.
    pub fn note(&mut self) {
        let is_same =
            |last: &Moment| last.block == self.block && Rc::ptr_eq(&last.position, &self.position);
        if !self.moments.last().is_some_and(is_same) {
            self.moments.push(Moment {
                time: self.time,
                block: self.block,
                position: self.position.clone(),
            });
        }
    }

    /// Locks the block, which a hard drop took so many rows. `time` and `round` are for its attack.
    pub fn lock(
        &mut self,
        spin: Spin,
        dropped: i32,
        time: Millis,
        round: impl FnMut(Decimal) -> u64,
    ) -> Lock {
        let block = self.block;
        self.moments.push(Moment {
            time: self.time,
            block,
            position: self.position.clone(),
        });
        let position = Rc::make_mut(&mut self.position);
        let tucked = block.is_tucked(|cell| position.stack.is_blocked(cell));
        let mut lock = Lock::new(block, dropped, tucked);
        lock.spin = spin;
        (lock.cleared, lock.dug) = position.stack.put(block);
        let clear = lock.as_clear(position.stack.height() == 0, time);
        lock.reward = position.streak.score(&clear, &self.rule_set, round);
        lock.sent = lock.reward.attacks;
        self.figures.count_lock(&lock);
        position.figures = self.figures.clone();
        position.lines += u64::from(lock.lines());
        position.can_hold = true;
        self.placed.push(Placed {
            steering: self.figures.last_steering,
            appeared: self.appeared,
            landed: self.moments.len() - 1,
            used_hold: self.used_hold,
            lock,
        });
        self.appeared = self.moments.len();
        self.used_hold = false;
        lock
    }

    /// What was left of the last lock's attacks, once they had cancelled garbage.
    pub fn note_sent(&mut self, sent: Attacks) {
        if let Some(placed) = self.placed.last_mut() {
            placed.lock.sent = sent;
        }
    }

    /// The round so far, as a game that nobody won or lost, and that nothing has been checked against.
    pub fn finish(mut self) -> ImportedRound {
        self.note();
        ImportedRound {
            person: Person::default(),
            seed: 0,
            is_race: false,
            has_won: false,
            has_lost: false,
            wins: 0,
            length: self.time + 1,
            verified: None,
            warning: None,
            rule_set: self.rule_set,
            handling: None,
            incoming: Vec::new(),
            queue: self.queue,
            moments: self.moments,
            placed: self.placed,
        }
    }
}
