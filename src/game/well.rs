//! A `Game` of any size, as the rest of the program sees it.

use super::{
    Action, Board, DownKey, End, Event, Game, Millis, Move, Piece, Progress, RuleSet, Rules,
    SoftDrop, Spin, Start, Streak, Tile, Waiting,
};
use crate::block::{Block, Cell, Kind};
use std::collections::VecDeque;

/// Everything that a player can see of a game, and every way to change it. `Game` is the only implementation.
pub trait Well {
    fn rules(&self) -> &'static Rules;
    fn rule_set(&self) -> &RuleSet;
    fn tile(&self, cell: Cell) -> Tile;
    /// The falling block, with the kick of its last movement.
    fn falling(&self) -> Move;
    fn previews(&self) -> &[Block];
    fn waiting(&self) -> &VecDeque<Waiting>;
    fn waiting_count(&self) -> u64;
    fn status(&self) -> Status;
    fn is_blocked(&self, cell: Cell) -> bool;
    /// What a key would do to a block, without doing it. `None` if the block would stay where it is.
    fn foresee(&self, block: Block, action: Action) -> Option<Move>;
    /// Where a new piece would enter. `None` if it would not fit.
    fn foresee_entry(&self, kind: Kind) -> Option<Move>;
    /// Whether a sideways key would do anything now.
    fn responds_to(&self, action: Action) -> bool;
    /// How long until the piece falls or locks by itself.
    fn deadline(&self) -> Option<Millis>;

    /// A key goes down.
    fn press(&mut self, action: Action);
    /// Like `press`, but Down is always one step.
    fn step(&mut self, action: Action);
    fn hold_soft_drop(&mut self, speed: Option<SoftDrop>);

    fn advance(&mut self, time: Millis);
    /// An attack arrives, and begins to travel.
    fn receive(&mut self, garbage: Waiting);
    /// Pushes a garbage row in at once, lifting the falling piece if it is in the way.
    fn raise(&mut self, hole: i32);
    /// Empties the well after a top-out, and plays on.
    fn wipe(&mut self);
    /// Ends the game for a reason that only its mode knows.
    fn finish(&mut self, end: End);
    /// Locks a block, if given one, where it is and clears full rows, with no score and no next piece. Returns the rows that went.
    fn put(&mut self, block: Option<Block>) -> u64;
    /// Locks the falling piece as if keys had made this its last move.
    fn place(&mut self, last: Move);
    /// Carries an earlier position on at a later time.
    fn resume_at(&mut self, elapsed: Millis);
    /// Makes it show a moment of a game that was played by other rules.
    fn pose(&mut self, pose: Pose);
    /// What the last key, or the last stretch of time, did.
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
    pub progress: Progress,
}

/// What a `Start` does not say of a moment in mid-game.
pub struct Pose {
    pub block: Block,
    pub can_hold: bool,
    pub lines: u64,
    pub attack: u64,
    pub elapsed: Millis,
    pub end: Option<End>,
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
        while !block.moved(1, 0).collides(|cell| self.is_blocked(cell)) {
            block.row += 1;
        }
        block
    }

    pub fn row(&self, row: i32) -> impl Iterator<Item = Tile> {
        (0..self.rules().width).map(move |col| self.tile((row, col)))
    }

    /// The highest row that holds a cell, or the row under the floor.
    pub fn top(&self) -> i32 {
        let rules = self.rules();
        let has_cells = |&row: &i32| self.row(row).any(|tile| tile != Tile::Empty);
        (-rules.spare_rows..rules.height)
            .find(has_cells)
            .unwrap_or(rules.height)
    }

    /// The stack, from its highest row.
    pub fn board(&self) -> Board {
        (self.top()..self.rules().height)
            .map(|row| self.row(row).collect())
            .collect()
    }

    /// The held piece, the falling one and the previews.
    pub fn pieces_in_view(&self) -> Vec<Kind> {
        let mut pieces = Vec::from_iter(self.status().hold);
        pieces.push(self.block().kind);
        pieces.extend(self.previews().iter().map(|piece| piece.kind));
        pieces
    }

    /// What a player can see of this game, as the start of another.
    pub fn position(&self) -> Start {
        let status = self.status();
        let mut pieces = vec![Piece::from(self.block().kind)];
        for &Block { kind, facing, .. } in self.previews() {
            pieces.push(Piece { kind, facing });
        }
        Start {
            seed: 0,
            pieces: pieces.into(),
            board: self.board(),
            hold: status.hold,
            streak: status.streak,
            garbage: self.waiting().iter().copied().collect(),
            level: 1,
            rule_set: *self.rule_set(),
            progress: status.progress,
        }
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

    fn rule_set(&self) -> &RuleSet {
        &self.rule_set
    }

    fn tile(&self, cell: Cell) -> Tile {
        match self.index(cell) {
            Some((r, c)) if self.map[r][c] => self.tints[r][c].map_or(Tile::Grey, Tile::Of),
            _ => Tile::Empty,
        }
    }

    fn falling(&self) -> Move {
        Move {
            block: self.block,
            kick: self.kick,
        }
    }

    fn previews(&self) -> &[Block] {
        self.dealer.previews()
    }

    fn waiting(&self) -> &VecDeque<Waiting> {
        &self.waiting
    }

    fn waiting_count(&self) -> u64 {
        self.rows_waiting()
    }

    fn status(&self) -> Status {
        Status {
            score: self.score,
            lines: self.lines,
            level: self.level(),
            elapsed: self.elapsed,
            end: self.end,
            row_time: self.row_time(),
            hold: self.hold.block.map(Block::kind),
            can_hold: self.rules.has(Action::Hold) && !self.hold.is_used,
            streak: self.attack.streak,
            last_spin: self.attack.last_spin,
            attack: self.attack.total,
            progress: Progress {
                time: self.round_time(),
                ..self.attack.progress
            },
        }
    }

    fn is_blocked(&self, cell: Cell) -> bool {
        Game::is_blocked(self, cell)
    }

    fn foresee(&self, block: Block, action: Action) -> Option<Move> {
        let copy = block.after(self.meaning(block, action));
        self.find_room(block, copy).filter(|_| copy != block)
    }

    fn foresee_entry(&self, kind: Kind) -> Option<Move> {
        Game::foresee_entry(self, self.rules.new_block(kind.into()))
    }

    fn responds_to(&self, action: Action) -> bool {
        self.meaning(self.block, action) != action || self.foresee(self.block, action).is_some()
    }

    fn deadline(&self) -> Option<Millis> {
        self.time_to_fall()
    }

    fn press(&mut self, action: Action) {
        Game::press(self, action);
    }

    fn step(&mut self, action: Action) {
        let hurries = matches!(self.rules.down_key, DownKey::Hurries(_));
        if action == Action::Down && hurries && !self.is_over() {
            self.events.clear();
            self.step_down();
        } else {
            self.press(action);
        }
    }

    fn hold_soft_drop(&mut self, speed: Option<SoftDrop>) {
        self.clock.soft_drop = speed;
    }

    fn advance(&mut self, time: Millis) {
        Game::advance(self, time);
    }

    fn receive(&mut self, garbage: Waiting) {
        let due = self.round_time() + Millis::from(self.rule_set.travel);
        self.waiting.push_back(Waiting { due, ..garbage });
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
        let block = if self.end.take() == Some(End::NoRoom) {
            self.block
        } else {
            self.dealer.deal()
        };
        self.spawn(block);
    }

    fn finish(&mut self, end: End) {
        self.end = Some(end);
    }

    fn put(&mut self, block: Option<Block>) -> u64 {
        if let Some(block) = block {
            self.add_to_map(block);
        }
        self.clear_full_rows()
    }

    fn place(&mut self, last: Move) {
        self.events.clear();
        self.block = last.block;
        self.kick = last.kick;
        self.lock(0);
    }

    fn resume_at(&mut self, elapsed: Millis) {
        self.elapsed = elapsed;
    }

    fn pose(&mut self, pose: Pose) {
        self.block = pose.block;
        self.hold.is_used = !pose.can_hold;
        self.lines = pose.lines;
        self.attack.total = pose.attack;
        // The round's own time stays what the start said.
        self.attack.progress.time -= pose.elapsed;
        self.elapsed = pose.elapsed;
        self.end = pose.end;
    }

    fn events(&mut self) -> &mut Vec<Event> {
        &mut self.events
    }

    fn duplicate(&self) -> Box<dyn Well> {
        Box::new(self.clone())
    }
}
