//! A `Game` of any size, as the rest of the program sees it.

use super::{
    Action, DownKey, End, Event, Game, Millis, Move, Piece, Rules, SoftDrop, Spin, Streak, Tile,
    Waiting,
};
use crate::block::{Block, Cell, Kind};
use std::collections::VecDeque;

/// Everything that a player can see of a game, and every way to change it. `Game` is the only implementation.
pub trait Well {
    fn rules(&self) -> &'static Rules;
    fn tile(&self, cell: Cell) -> Tile;
    /// The falling block, with the kick of its last movement.
    fn falling(&self) -> Move;
    fn previews(&self) -> &[Piece];
    fn waiting(&self) -> &VecDeque<Waiting>;
    fn status(&self) -> Status;
    fn blocks(&self, cell: Cell) -> bool;
    /// What a key would do to a block, without doing it. `None` if the block would stay where it is.
    fn foresee(&self, block: Block, action: Action) -> Option<Move>;
    /// Whether a sideways key would do anything now.
    fn responds_to(&self, action: Action) -> bool;
    /// How long until the piece falls or locks by itself.
    fn deadline(&self) -> Option<Millis>;

    /// A key goes down.
    fn press(&mut self, action: Action);
    /// Like `press`, but Down is always one step.
    fn step(&mut self, action: Action);
    fn hold_soft_drop(&mut self, speed: Option<SoftDrop>);
    /// Lets time pass, no further than the deadline.
    fn pass(&mut self, time: Millis);
    fn receive(&mut self, garbage: Waiting);
    /// Pushes a garbage row in at once, lifting the falling piece if it is in the way.
    fn raise(&mut self, hole: i32);
    /// Empties the well after a top-out, and plays on.
    fn wipe(&mut self);
    fn reach_goal(&mut self);
    /// Carries an earlier position on at a later time.
    fn resume_at(&mut self, elapsed: Millis);
    fn events(&mut self) -> &mut Vec<Event>;
    fn duplicate(&self) -> Box<dyn Well>;
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Status {
    pub score: u64,
    pub lines: u64,
    pub level: u64,
    pub elapsed: Millis,
    pub end: Option<End>,
    pub row_time: Millis,
    pub hold: Option<Kind>,
    pub can_hold: bool,
    pub streak: Streak,
    pub last_spin: Spin,
    pub attack: u64,
}

impl dyn Well + '_ {
    pub fn block(&self) -> Block {
        self.falling().block
    }

    pub fn is_over(&self) -> bool {
        self.status().end.is_some()
    }

    /// Whether the piece is still coming in through a chute, where every key means Down.
    pub fn is_sliding_in(&self) -> bool {
        self.rules().entry.holds(self.block())
    }

    /// Where a block would come to rest.
    pub fn landing(&self, mut block: Block) -> Block {
        while !block.moved(1, 0).collides(|cell| self.blocks(cell)) {
            block.row += 1;
        }
        block
    }

    pub fn row(&self, row: i32) -> impl Iterator<Item = Tile> {
        (0..self.rules().width).map(move |col| self.tile((row, col)))
    }

    /// The highest row that holds a cell, or the floor's row.
    pub fn top(&self) -> i32 {
        let height = self.rules().height;
        let highest = if self.rules().guideline { -height } else { 0 };
        (highest..height)
            .find(|&row| self.row(row).any(|tile| tile != Tile::Empty))
            .unwrap_or(height)
    }

    pub fn waiting_count(&self) -> u64 {
        self.waiting()
            .iter()
            .fold(0, |sum, garbage| sum.saturating_add(garbage.count))
    }
}

impl Clone for Box<dyn Well> {
    fn clone(&self) -> Self {
        self.duplicate()
    }
}

impl<const W: usize, const H: usize> Well for Game<W, H> {
    fn rules(&self) -> &'static Rules {
        self.rules
    }

    fn tile(&self, cell: Cell) -> Tile {
        match self.index(cell) {
            Some((r, c)) if self.map[r][c] => self.tints[r][c].map_or(Tile::Grey, Tile::Of),
            _ => Tile::Empty,
        }
    }

    fn falling(&self) -> Move {
        self.last_move()
    }

    fn previews(&self) -> &[Piece] {
        self.dealer.previews()
    }

    fn waiting(&self) -> &VecDeque<Waiting> {
        &self.waiting
    }

    fn status(&self) -> Status {
        let guideline = self.guideline.clone().unwrap_or_default();
        Status {
            score: self.score,
            lines: self.lines,
            level: self.current_level(),
            elapsed: self.elapsed,
            end: self.end,
            row_time: self.row_time(),
            hold: guideline.hold,
            can_hold: self.guideline.is_some() && !guideline.hold_used,
            streak: guideline.streak,
            last_spin: guideline.last_spin,
            attack: guideline.attack,
        }
    }

    fn blocks(&self, cell: Cell) -> bool {
        self.is_blocked(cell)
    }

    fn foresee(&self, block: Block, action: Action) -> Option<Move> {
        self.attempt(block, self.meaning(block, action))
    }

    fn responds_to(&self, action: Action) -> bool {
        self.meaning(self.block, action) != action || self.attempt(self.block, action).is_some()
    }

    fn deadline(&self) -> Option<Millis> {
        self.time_to_deadline()
    }

    fn press(&mut self, action: Action) {
        match (action, self.rules.down_key) {
            (Action::Down, DownKey::Hurries(_)) => self.clock.hurried = true,
            _ => self.act(action),
        }
    }

    fn step(&mut self, action: Action) {
        self.act(action);
    }

    fn hold_soft_drop(&mut self, speed: Option<SoftDrop>) {
        if let Some(guideline) = &mut self.guideline {
            guideline.soft_drop = speed;
        }
    }

    fn pass(&mut self, time: Millis) {
        self.pass_time(time);
    }

    fn receive(&mut self, garbage: Waiting) {
        self.waiting.push_back(garbage);
    }

    fn raise(&mut self, hole: i32) {
        self.raise_row(hole);
        if !self.fits(self.block) {
            self.block.row -= 1;
        }
    }

    fn wipe(&mut self) {
        self.map = [[false; W]; H];
        self.tints = [[None; W]; H];
        let piece = if self.end.take() == Some(End::NoRoom) {
            self.block.kind.into()
        } else {
            self.dealer.deal()
        };
        self.spawn(piece);
    }

    fn reach_goal(&mut self) {
        self.end = Some(End::Goal);
    }

    fn resume_at(&mut self, elapsed: Millis) {
        self.elapsed = elapsed;
    }

    fn events(&mut self) -> &mut Vec<Event> {
        &mut self.events
    }

    fn duplicate(&self) -> Box<dyn Well> {
        Box::new(self.clone())
    }
}
