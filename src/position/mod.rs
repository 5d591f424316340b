//! The fast copy of the rules that the bot, the coach and training think with: a board of bits, the places that a
//! piece can reach, what a move does, and the keys that make it. A property test holds it to `Game`.

mod board;
mod field;
pub mod keys;
mod placement;
mod places;
pub mod queue;
mod slots;
mod spot;

pub use board::{Board, array_of, garbage_rows, height, remove_rows, under};
pub use field::{Cells, Field};
pub use placement::{Placement, locked_by_the_game, near_misses};
pub use places::{Movement, each_spot};
pub use slots::{find_slot, slot_rows};
pub use spot::{Spot, forms};

use crate::block::Kind;
use crate::game::rule_set::{Clear, Decimal};
use crate::game::{Millis, Reward, RuleSet, Streak, Well};

/// More than this waiting is no worse.
const MAX_THREAT: u64 = 40;

/// What does not change within one search.
#[derive(Clone, Copy)]
pub struct Conditions {
    pub rule_set: RuleSet,
    pub movement: Movement,
    pub time: Millis,
}

impl Conditions {
    pub fn of(well: &dyn Well) -> Conditions {
        Conditions {
            rule_set: *well.rule_set(),
            movement: Movement::of(well.rule_set()),
            time: well.status().progress.time,
        }
    }
}

/// What a player can see of a game, with the pieces reduced to a queue and one in reserve.
/// An empty hold is the same as holding the falling piece: either way there is a choice of two.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Position {
    pub board: Board,
    /// The board's rows that are garbage, a bit each.
    pub garbage_rows: u32,
    pub reserve: Kind,
    pub streak: Streak,
    /// Waiting garbage.
    pub threat: u8,
    /// Garbage under the board, whose holes are not known. It only lifts the board.
    pub risen: u8,
    /// Of the round so far. They matter only in its opening.
    pieces: u8,
    sent: u8,
}

/// What one piece did.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Played {
    pub lines: u32,
    pub dug: u32,
    pub reward: Reward,
    pub cancelled: u8,
    pub risen: u8,
}

impl Position {
    /// With no garbage, and past the opening.
    pub fn new(board: Board, reserve: Kind, streak: Streak) -> Position {
        Position {
            board,
            garbage_rows: 0,
            reserve,
            streak,
            threat: 0,
            risen: 0,
            pieces: u8::MAX,
            sent: 0,
        }
    }

    /// The position and its queue.
    pub fn of(well: &dyn Well) -> (Position, Vec<Kind>) {
        let status = well.status();
        let mut pieces = well.pieces_in_view().into_iter();
        let board = Board::of(well);
        let position = Position {
            garbage_rows: garbage_rows(well),
            threat: well.waiting_count().min(MAX_THREAT) as u8,
            pieces: status.progress.pieces.min(u8::MAX.into()) as u8,
            sent: status.progress.sent.min(u8::MAX.into()) as u8,
            ..Position::new(board, pieces.next().unwrap_or(Kind::I), status.streak)
        };
        (position, pieces.collect())
    }

    /// Puts in `spots` every place for `next`, and for the reserve if `next` has room to appear.
    #[inline(always)]
    pub fn find_spots(&self, next: Kind, conditions: &Conditions, spots: &mut Vec<Spot>) {
        spots.clear();
        let can_appear = |kind| self.risen == 0 || self.has_room_once_lifted(kind, conditions);
        if !can_appear(next) {
            return;
        }
        each_spot(&self.board, next, conditions.movement, spots);
        if self.reserve != next && !spots.is_empty() && can_appear(self.reserve) {
            each_spot(&self.board, self.reserve, conditions.movement, spots);
        }
    }

    /// Whether a piece can still appear, with the garbage that has risen under the board.
    fn has_room_once_lifted(&self, next: Kind, conditions: &Conditions) -> bool {
        let lifted = Board(self.board.0.map(|column| column << self.risen.min(31)));
        let height = self.board.height() + i32::from(self.risen);
        let floor_is_in_view = i32::from(self.risen) <= spot::ROWS;
        floor_is_in_view && height <= 32 && conditions.movement.has_room(&lifted, next)
    }

    /// Locks the reserve or `next`, whichever the spot is for, and keeps the other.
    #[inline(always)]
    pub fn play(&mut self, spot: Spot, next: Kind, conditions: &Conditions) -> Played {
        let Conditions { rule_set, time, .. } = conditions;
        if spot.kind != next {
            self.reserve = next;
        }
        self.pieces = self.pieces.saturating_add(1);
        let cleared = self.board.lock_and_find_rows(spot);
        let mut played = Played {
            lines: cleared.count_ones(),
            dug: (cleared & self.garbage_rows).count_ones(),
            ..Played::default()
        };
        let clear = Clear {
            lines: played.lines,
            spin: spot.spin,
            has_garbage: played.dug > 0,
            is_perfect: cleared != 0 && self.risen == 0 && self.board.is_empty(),
            time: *time,
        };
        played.reward = self.streak.score(&clear, rule_set, Decimal::whole);
        if cleared != 0 {
            remove_rows(std::slice::from_mut(&mut self.garbage_rows), cleared);
            for rows in played.reward.attacks {
                played.cancelled += self.cancel(rows.into(), rule_set);
            }
        }
        if self.threat > 0 && (cleared == 0 || !rule_set.clears_block) {
            played.risen = rule_set.rise_limit(*time).min(self.threat.into()) as u8;
            self.threat -= played.risen;
            self.risen += played.risen;
        }
        played
    }

    /// Returns the waiting rows that went.
    #[inline(always)]
    fn cancel(&mut self, rows: u64, rule_set: &RuleSet) -> u8 {
        let threat = u64::from(self.threat);
        let power = rule_set.cancelling_power(rows, self.pieces.into(), threat, self.sent.into());
        let cancelled = power.min(threat);
        self.threat -= cancelled as u8;
        let sent = rows.saturating_sub(cancelled).min(u8::MAX.into());
        self.sent = self.sent.saturating_add(sent as u8);
        cancelled as u8
    }

    /// The stack's height once all the garbage is in.
    #[inline(always)]
    pub fn pressure(&self) -> i32 {
        self.board.height() + i32::from(self.threat + self.risen)
    }

    /// A hash, by which positions reached in different ways are found to be one.
    #[inline(always)]
    pub fn key(&self) -> u64 {
        let mut key = self.reserve as u64;
        key |= u64::from(self.streak.clears) << 8;
        key |= u64::from(self.streak.chain > 0) << 16;
        for pair in self.board.0.chunks_exact(2) {
            let columns = (u64::from(pair[0]) << 32) | u64::from(pair[1]);
            key = (key.rotate_left(23) ^ columns).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        }
        key
    }
}

#[cfg(test)]
mod tests;
