//! One well, told as the story of a piece: it is made, time passes, it falls, locks, clears rows, and the next appears.

mod dealer;
mod entry;
mod event;
mod garbage;
mod gravity;
mod hold;
mod lock_delay;
mod rng;
pub mod rule_set;
mod rules;
mod scoring;
mod start;
mod turning;
mod well;

pub use dealer::{Piece, deal_bag};
pub use event::{Action, End, Event, Lock};
pub use garbage::Waiting;
pub use gravity::{Levels, SoftDrop};
pub use rng::Rng;
pub use rule_set::{Kick, NamedRules, RuleSet};
pub use rules::{
    Deal, DownKey, Entry, Garbage, Gravity, Locking, Rules, Scoring, TopOut, TurnCheck,
};
pub use scoring::{Reward, Spin, Streak};
pub use start::{Board, Progress, Start, Tile};
pub use turning::Move;
pub use well::{Pose, Well};

use crate::block::{Block, Cell, Kind};
use crate::editions::classic;
use dealer::Dealer;
use gravity::FallClock;
use hold::Hold;
use lock_delay::LockDelay;
use scoring::{Attack, points_for};
use std::collections::VecDeque;

/// Time in whole milliseconds. It is passed in: the rules never read a clock.
pub type Millis = i64;

/// A game: its map, its falling [`Block`], its score and its time.
///
/// A plain `Game` is the classic one, 10 wide and 20 high. The other editions use other sizes.
///
/// ```
/// use fangkuai::{Action, Game};
///
/// let mut game = Game::classic(7);
/// game.press(Action::Left);
/// game.advance(10_000);
/// assert!(game.map()[19].contains(&true));
/// ```
#[derive(Clone)]
pub struct Game<const W: usize = 10, const H: usize = 20> {
    map: [[bool; W]; H],
    block: Block,
    score: u64,
    elapsed: Millis,

    lines: u64,
    end: Option<End>,
    rules: &'static Rules,
    dealer: Dealer,
    clock: FallClock,
    /// Which piece left each cell. Only drawing reads it.
    tints: [[Option<Kind>; W]; H],
    /// What the last key, or the last stretch of time, did.
    events: Vec<Event>,

    // Only some editions use the rest.
    rule_set: RuleSet,
    hold: Hold,
    lock_delay: LockDelay,
    attack: Attack,
    waiting: VecDeque<Waiting>,
    /// Set while the block's last movement was a turn.
    kick: Option<Kick>,
}

impl Game {
    /// A new game by the tutorial's rules. The same seed deals the same pieces.
    pub fn classic(seed: u64) -> Game {
        let start = Start {
            seed,
            ..Start::default()
        };
        Game::new(&classic::RULES, &start, Levels::Rise)
    }

    /// Whether the classic rules have a move. [`Game::press`] ignores any other.
    pub const fn allows(action: Action) -> bool {
        classic::RULES.has(action)
    }
}

impl<const W: usize, const H: usize> Game<W, H> {
    /// An empty map, no score, and the first piece.
    pub(crate) fn new(rules: &'static Rules, start: &Start, levels: Levels) -> Self {
        let mut dealer = Dealer::new(rules, start.seed, start.pieces.clone());
        let block = dealer.deal();
        let mut game = Game {
            map: [[false; W]; H],
            block,
            score: 0,
            elapsed: 0,
            lines: 0,
            end: None,
            rules,
            dealer,
            clock: FallClock::new(rules, start.level, levels),
            tints: [[None; W]; H],
            events: Vec::new(),
            rule_set: start.rule_set,
            hold: Hold::default(),
            lock_delay: LockDelay::default(),
            attack: Attack::default(),
            waiting: VecDeque::new(),
            kick: None,
        };
        game.set_up(start);
        game.spawn(block);
        game
    }

    /// Lets so many milliseconds pass. The block falls a row each time that its wait is up.
    ///
    /// The game comes out the same however the time is cut into frames.
    pub fn advance(&mut self, milliseconds: i64) {
        self.events.clear();
        let mut left = milliseconds;
        while left > 0 && !self.is_over() {
            let until_fall = self.time_to_fall();
            let step = until_fall.unwrap_or(left).min(left);
            self.elapsed = self.elapsed.saturating_add(step);
            self.count_wait(step);
            left -= step;
            if until_fall == Some(step) {
                self.fall();
            }
        }
    }

    /// The wait is up.
    fn fall(&mut self) {
        self.clock.waited = 0;
        match self.rules.locking {
            Locking::WhenBlocked => self.step_down(),
            Locking::AfterDelay => self.fall_with_lock_delay(),
        }
    }

    /// Does what a key asks, if this game has that move.
    pub fn press(&mut self, action: Action) {
        self.events.clear();
        if self.is_over() || !self.rules.has(action) {
            return;
        }
        match self.meaning(self.block, action) {
            Action::Down => self.press_down(),
            Action::HardDrop => self.hard_drop(),
            Action::Hold => self.swap_with_hold(),
            move_or_turn => {
                let copy = self.block.after(move_or_turn);
                self.try_move(move_or_turn, copy);
            }
        }
    }

    fn press_down(&mut self) {
        match self.rules.down_key {
            DownKey::Steps => self.step_down(),
            DownKey::Hurries(_) => self.clock.is_hurried = true,
            DownKey::SoftDrops => self.soft_drop(),
        }
    }

    /// One row down. A block that cannot go down locks.
    fn step_down(&mut self) {
        if !self.try_down() {
            self.lock(0);
        }
    }

    fn try_down(&mut self) -> bool {
        self.try_move(Action::Down, self.block.moved(1, 0))
    }

    /// Makes a moved or turned copy the falling block, if there is room for it.
    fn try_move(&mut self, action: Action, copy: Block) -> bool {
        let Some(step) = self.find_room(self.block, copy) else {
            return false;
        };
        if self.rules.locking == Locking::AfterDelay {
            self.restart_lock_delay(action, step.block);
        }
        self.block = step.block;
        self.kick = step.kick;
        self.events.push(Event::Moved(action));
        true
    }

    /// There is room if the copy hits nothing. Some editions ask more of a turn, or kick it aside.
    fn find_room(&self, block: Block, copy: Block) -> Option<Move> {
        let has_turned = copy.facing != block.facing;
        if has_turned && self.rules.turn_check != TurnCheck::Fits {
            return self.check_turn(block, copy);
        }
        self.fits(copy).then_some(Move {
            block: copy,
            kick: has_turned.then_some(Kick::Near),
        })
    }

    /// The block becomes part of the map, full rows go and score, and the next piece comes.
    fn lock(&mut self, rows_dropped: i32) {
        let mut lock = self.describe_lock(rows_dropped);
        self.add_to_map(self.block);
        if self.locked_too_high() {
            self.end = Some(End::TooHigh);
        } else {
            lock.cleared = self.clear_full_rows();
            let lines = u64::from(lock.lines());
            self.score += match self.rules.scoring {
                Scoring::Rows(table) => points_for(lines, table),
                Scoring::SpinsAndStreaks => self.score_and_attack(&mut lock),
            };
            self.lines += lines;
            self.land_garbage(&lock);
        }
        self.events.push(Event::Locked(lock));
        self.hold.is_used = false;
        if !self.is_over() {
            let next = self.dealer.deal();
            self.spawn(next);
        }
    }

    fn add_to_map(&mut self, block: Block) {
        for cell in block.cells() {
            self.fill(cell, Some(block.kind));
        }
    }

    /// Removes every full row and lets the rows above it down. Returns the rows that went, a bit each from the floor.
    fn clear_full_rows(&mut self) -> u64 {
        let mut cleared = 0;
        for row in 0..H {
            if self.map[row] == [true; W] {
                self.map.copy_within(..row, 1);
                self.map[0] = [false; W];
                self.tints.copy_within(..row, 1);
                self.tints[0] = [None; W];
                cleared |= 1 << (H - 1 - row);
            }
        }
        cleared
    }

    /// A new piece appears. If it does not fit, the game is over.
    fn spawn(&mut self, block: Block) {
        self.block = self.lifted(block);
        self.kick = None;
        self.clock.is_hurried = false;
        if !self.fits(self.block) {
            self.end = Some(End::NoRoom);
        } else if self.rules.locking == Locking::AfterDelay {
            self.enter_with_lock_delay();
        }
    }

    /// The locked cells, top row first.
    pub fn map(&self) -> &[[bool; W]; H] {
        &self.map
    }

    /// Which piece left the locked cell at `map()[row][col]`, if a piece did.
    pub fn kind_at(&self, row: usize, col: usize) -> Option<Kind> {
        *self.tints.get(row)?.get(col)?
    }

    /// The falling block, or after the end the one that did not fit.
    pub fn block(&self) -> Block {
        self.block
    }

    /// The block that comes next, with its box at row 0 and column 0.
    pub fn next_block(&self) -> Block {
        self.dealer.previews()[0].at_origin()
    }

    /// The points so far.
    pub fn score(&self) -> u64 {
        self.score
    }

    /// The rows cleared so far.
    pub fn lines(&self) -> u64 {
        self.lines
    }

    /// The time played, in milliseconds.
    pub fn elapsed(&self) -> i64 {
        self.elapsed
    }

    /// Whether the game has ended. After that, keys and time change nothing.
    pub fn is_over(&self) -> bool {
        self.end.is_some()
    }

    fn fits(&self, block: Block) -> bool {
        !block.collides(|cell| self.is_blocked(cell))
    }

    fn is_blocked(&self, (row, col): Cell) -> bool {
        let is_outside = col < 0 || col >= W as i32 || row >= self.rules.height;
        if is_outside || self.rules.entry.is_shut((row, col)) {
            return true;
        }
        self.index((row, col))
            .is_some_and(|(row, col)| self.map[row][col])
    }

    fn locked_too_high(&self) -> bool {
        match self.rules.top_out {
            _ if self.block.cells().all(|(row, _)| row < 0) => self.rule_set.locks_out,
            TopOut::TopRow => (0..W as i32).any(|col| self.is_blocked((0, col))),
            TopOut::AboveWell => false,
        }
    }

    fn fill(&mut self, cell: Cell, tint: Option<Kind>) {
        if let Some((row, col)) = self.index(cell) {
            self.map[row][col] = true;
            self.tints[row][col] = tint;
        }
    }

    /// Where a cell is in the map, whose first rows are the hidden ones.
    fn index(&self, (row, col): Cell) -> Option<(usize, usize)> {
        let hidden_rows = H as i32 - self.rules.height;
        let row = usize::try_from(row + hidden_rows).ok()?;
        let col = usize::try_from(col).ok()?;
        (row < H && col < W).then_some((row, col))
    }
}
