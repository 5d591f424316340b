//! What only today's standard game has: hold, soft and hard drop, lock delay and spins.
//! Where `Game::guideline` is `None`, the hooks here do nothing.

use super::{Action, Event, Game, Levels, Lock, Millis, Move, Reward, Spin, Streak};
use crate::block::{Block, Cell, Kind};

const LOCK_DELAY: Millis = 500;
const MOST_RESTARTS: u8 = 15;
/// A hard drop this soon after a piece locked by itself was meant for that piece.
const HARD_DROP_GUARD: Millis = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SoftDrop {
    /// This many times as fast as gravity.
    Times(Millis),
    Instant,
}

#[derive(Clone, Default)]
pub(super) struct Guideline {
    pub hold: Option<Kind>,
    pub hold_used: bool,
    pub streak: Streak,
    pub last_spin: Spin,
    pub attack: u64,
    /// Set while Down is held.
    pub soft_drop: Option<SoftDrop>,
    pub hard_drop_from: Millis,
    piece: PieceState,
}

/// What starts afresh with each piece.
#[derive(Clone, Copy, Default)]
struct PieceState {
    on_ground: Millis,
    restarts: u8,
    lowest_row: i32,
    /// Set while the last movement was a turn.
    kick: Option<u8>,
    dropped: i32,
}

/// The spin that a block would lock with, if `kick` describes its last movement.
pub fn spin_of(Move { block, kick }: Move, is_blocked: impl Fn(Cell) -> bool) -> Spin {
    if block.kind != Kind::T || kick.is_none() {
        return Spin::None;
    }
    let corners =
        [(0, 0), (0, 2), (2, 2), (2, 0)].map(|(r, c)| is_blocked((block.row + r, block.col + c)));
    let facing = block.facing as usize;
    if corners.iter().filter(|&&blocked| blocked).count() < 3 {
        Spin::None
    } else if kick == Some(4) || corners[facing] && corners[(facing + 1) % 4] {
        Spin::Full
    } else {
        Spin::Mini
    }
}

impl<const W: usize, const H: usize> Game<W, H> {
    pub(super) fn guideline_act(&mut self, action: Action) {
        let Some(guideline) = &mut self.guideline else {
            return;
        };
        match action {
            Action::Down => {
                self.score += u64::from(self.try_move(Action::Down));
                self.clock.waited = 0;
            }
            Action::HardDrop if self.elapsed >= guideline.hard_drop_from => {
                let rows = self.drop_to_ground();
                self.score += 2 * rows as u64;
                if let Some(guideline) = &mut self.guideline {
                    guideline.piece.dropped = rows;
                }
                self.lock();
            }
            Action::Hold if !guideline.hold_used => {
                guideline.hold_used = true;
                let piece = guideline
                    .hold
                    .replace(self.block.kind)
                    .map_or_else(|| self.dealer.deal(), Into::into);
                self.events.push(Event::Held);
                self.spawn(piece);
            }
            _ => {}
        }
    }

    fn drop_to_ground(&mut self) -> i32 {
        let from = self.block.row;
        while self.try_move(Action::Down) {}
        self.block.row - from
    }

    fn is_grounded(&self, block: Block) -> bool {
        !self.fits(block.moved(1, 0))
    }

    pub(super) fn guideline_spawned(&mut self) {
        let Some(guideline) = &mut self.guideline else {
            return;
        };
        guideline.piece = PieceState {
            lowest_row: self.block.row,
            ..PieceState::default()
        };
        self.clock.waited = 0;
        self.try_move(Action::Down);
    }

    /// Keeps the lock delay's books after a move.
    pub(super) fn guideline_moved(&mut self, before: Block, step: Move, action: Action) {
        let Some(mut piece) = self.guideline.as_ref().map(|guideline| guideline.piece) else {
            return;
        };
        let restarts = action != Action::Down && (piece.restarts > 0 || self.is_grounded(before));
        if restarts && piece.restarts < MOST_RESTARTS {
            piece.restarts = piece.restarts + 1;
            piece.on_ground = 0;
        }
        if step.block.row > piece.lowest_row {
            piece.lowest_row = step.block.row;
            piece.restarts = 0;
            piece.on_ground = 0;
        }
        if self.is_grounded(step.block) {
            self.clock.waited = 0;
        }
        if let Some(guideline) = &mut self.guideline {
            guideline.piece = PieceState {
                kick: step.kick,
                ..piece
            };
        }
    }

    pub(super) fn last_move(&self) -> Move {
        Move {
            block: self.block,
            kick: self
                .guideline
                .as_ref()
                .and_then(|guideline| guideline.piece.kick),
        }
    }

    /// The facts of a lock that must be read before the block joins the map.
    pub(super) fn describe_lock(&mut self) -> Lock {
        let block = self.block;
        let spin = spin_of(self.last_move(), |cell| self.is_blocked(cell));
        let tucked = block
            .cells()
            .any(|(row, col)| (0..row).any(|above| self.is_blocked((above, col))));
        let dropped = self.guideline.as_mut().map_or(0, |guideline| {
            guideline.last_spin = spin;
            guideline.hold_used = false;
            guideline.piece.dropped
        });
        Lock {
            block,
            cleared: 0,
            dropped,
            tucked,
            spin,
            reward: Reward::default(),
            sent: 0,
        }
    }

    /// The points for a lock whose rows have gone. Its attack cancels waiting garbage first.
    pub(super) fn guideline_points(&mut self, lock: &mut Lock) -> Option<u64> {
        let guideline = self.guideline.as_mut()?;
        lock.reward = guideline
            .streak
            .score(lock.lines(), lock.spin, self.map == [[false; W]; H]);
        guideline.attack += u64::from(lock.reward.attack);
        lock.sent = self.cancel_garbage(lock.reward.attack.into());
        Some(u64::from(lock.reward.points) * self.current_level())
    }

    /// A row's time with soft drop counted in, or `None` if the piece floats.
    fn guideline_row_time(&self, guideline: &Guideline) -> Option<Millis> {
        match guideline.soft_drop {
            Some(SoftDrop::Instant) => Some(0),
            Some(SoftDrop::Times(factor)) => Some((self.row_time() + factor - 1) / factor),
            None => (self.clock.levels != Levels::Weightless).then(|| self.row_time()),
        }
    }

    pub(super) fn guideline_deadline(&self, guideline: &Guideline) -> Option<Millis> {
        match guideline.piece {
            _ if !self.is_grounded(self.block) => {
                Some(self.guideline_row_time(guideline)? - self.clock.waited)
            }
            PieceState {
                restarts: MOST_RESTARTS,
                ..
            } => Some(1),
            PieceState { on_ground, .. } => Some(LOCK_DELAY - on_ground),
        }
    }

    pub(super) fn guideline_pass_time(&mut self, time: Millis, due: bool) {
        let grounded = self.is_grounded(self.block);
        let row_time = self
            .guideline
            .as_ref()
            .and_then(|guideline| self.guideline_row_time(guideline));
        let Some(guideline) = &mut self.guideline else {
            return;
        };
        match (grounded, due) {
            (true, false) => guideline.piece.on_ground += time,
            (true, true) => {
                guideline.hard_drop_from = self.elapsed + HARD_DROP_GUARD;
                self.lock();
            }
            (false, false) => self.clock.waited += time,
            (false, true) => {
                let points = u64::from(guideline.soft_drop.is_some());
                let rows = if row_time == Some(0) {
                    self.drop_to_ground()
                } else {
                    self.try_move(Action::Down).into()
                };
                self.score += points * rows as u64;
                self.clock.waited = 0;
            }
        }
    }
}
