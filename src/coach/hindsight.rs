//! What the player went on to do.

use super::cells::Cells;
use crate::block::Kind;
use crate::bot::field::Field;
use crate::bot::search::{Board, Spot};
use crate::game::Spin;
use crate::openers::Opener;
use crate::play::PlayedPiece;

/// A plan pays off within this many pieces: three bags.
const HORIZON: usize = 21;
/// A hole that is opened by a quad or a combo was planned only if that comes this soon.
const QUAD_HORIZON: usize = 7;
/// So many clears in a row do not come by chance.
const LONG_COMBO: usize = 6;
/// A combo's wall takes this many pieces at most, and is this wide at least.
const COMBO_HORIZON: usize = 40;
const WALL_WIDTH: usize = 6;
/// The pieces of a perfect clear of four rows, which is as far as a player can plan one piece by piece.
pub const PERFECT_IN_SIGHT: usize = 10;
/// An opener's first stage is built within this many pieces.
const FIRST_STAGE: usize = 8;

/// What became of some holes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fate {
    /// A spin, a quad or a long combo used them.
    SetUp,
    /// A later piece slid in, after so many pieces.
    Filled(usize),
    /// Plain clears dug them out, in so many pieces.
    DugOut(usize),
    /// They were still there after so many pieces, which is all that was looked at.
    Lasted(usize),
}

impl Fate {
    /// Follows `holes` of `field` through the later turns. `find` gives all of that kind of hole in a field.
    pub fn of(
        mut holes: Cells,
        find: fn(&Field) -> Cells,
        mut field: Field,
        later: &[PlayedPiece],
        attack_pays: bool,
    ) -> Fate {
        let later = &later[..later.len().min(HORIZON)];
        let mut was_dug = false;
        for (i, turn) in later.iter().enumerate() {
            let before = Field::of(&*turn.before);
            let Some(rise) = rise(&field, &before) else {
                return Fate::Lasted(i);
            };
            holes = holes.raised(rise);
            let fills = before
                .cells(turn.lock.block)
                .into_iter()
                .any(|cell| holes.has(cell));
            let (after, cleared) = before.with(turn.lock.block);
            let left = holes.after_clearing(cleared).within(find(&after));
            let pays_off = attack_pays
                && (is_spin_clear(turn)
                    || (i < QUAD_HORIZON
                        && (turn.lock.lines() >= 4 || starts_long_combo(&later[i..]))));
            if pays_off && !was_dug && left.count() < holes.count() {
                return Fate::SetUp;
            }
            was_dug |= cleared != 0 && !pays_off && turn.lock.spin == Spin::None;
            if left.is_empty() {
                return if fills {
                    Fate::Filled(i + 1)
                } else {
                    Fate::DugOut(i + 1)
                };
            }
            holes = left;
            field = after;
        }
        Fate::Lasted(later.len())
    }

    pub fn pieces(self) -> usize {
        match self {
            Fate::SetUp => 0,
            Fate::Filled(pieces) | Fate::DugOut(pieces) | Fate::Lasted(pieces) => pieces,
        }
    }
}

/// By how many rows garbage has lifted `earlier` to make `later`. `None` if the well was emptied.
fn rise(earlier: &Field, later: &Field) -> Option<u32> {
    let pairs = || earlier.columns().iter().zip(later.columns());
    let lifted = (0..32).find(|&rows| pairs().all(|(&was, &is)| is >> rows == was));
    // A duel's strips land on top.
    lifted.or_else(|| pairs().all(|(&was, &is)| was & !is == 0).then_some(0))
}

pub fn is_spin_clear(turn: &PlayedPiece) -> bool {
    turn.lock.spin != Spin::None && turn.lock.lines() > 0
}

fn starts_long_combo(turns: &[PlayedPiece]) -> bool {
    let Some(first) = turns.first() else {
        return false;
    };
    let clears = turns
        .iter()
        .take_while(|turn| turn.lock.lines() > 0)
        .count();
    usize::from(first.lock.reward.combo) + clears >= LONG_COMBO && first.before.rules().has_attack()
}

/// Whether the first clear of `turns` is part of a long combo, for which they then built a wall.
pub fn leads_to_combo(turns: &[PlayedPiece]) -> bool {
    let first_clear = turns
        .iter()
        .take(COMBO_HORIZON)
        .position(|turn| turn.lock.lines() > 0);
    first_clear.is_some_and(|i| {
        let field = Field::of(&*turns[i].before);
        let wall = field
            .heights()
            .filter(|&height| height >= LONG_COMBO as i32);
        starts_long_combo(&turns[i..]) && (i == 0 || wall.count() >= WALL_WIDTH)
    })
}

/// How many pieces after this one a perfect clear came, if it was the plan.
pub fn pieces_to_perfect(turns: &[PlayedPiece], piece: usize) -> Option<usize> {
    let is_perfect = |turn: &PlayedPiece| turn.lock.reward.perfect;
    let later = &turns[piece + 1..];
    let pieces = 1 + later.iter().take(HORIZON - 1).position(is_perfect)?;
    // One that is further off comes by chance, unless it follows a T-spin or another of its kind.
    let is_planned = pieces < PERFECT_IN_SIGHT
        || later[..pieces].iter().any(is_spin_clear)
        || turns[..piece].iter().rev().take(HORIZON).any(is_perfect);
    let was_dug = later[..pieces.saturating_sub(PERFECT_IN_SIGHT)]
        .iter()
        .any(|turn| (1..4).contains(&turn.lock.lines()) && !is_spin_clear(turn));
    (is_planned && !was_dug).then_some(pieces)
}

/// Whether a piece lies in the rows of the T-spin that was the next clear.
pub fn serves_a_spin(turns: &[PlayedPiece]) -> bool {
    next_clear_if_a_spin(turns).is_some_and(|spin| {
        let cells = Field::of(&*spin.before).cells(turns[0].lock.block);
        cells.iter().any(|&(_, y)| spin.lock.cleared >> y & 1 == 1)
    })
}

/// Whether a piece is in the first two bags on an empty well, with a T-spin as the next clear.
pub fn is_in_a_spin_opening(turns: &[PlayedPiece], piece: usize) -> bool {
    next_clear_if_a_spin(&turns[piece..]).is_some()
        && last_empty_well(turns, piece, 2 * FIRST_STAGE).is_some()
}

fn next_clear_if_a_spin(turns: &[PlayedPiece]) -> Option<&PlayedPiece> {
    let mut soon = turns.iter().take(2 * FIRST_STAGE);
    soon.find(|turn| turn.lock.lines() > 0)
        .filter(|turn| is_spin_clear(turn))
}

/// The latest turn that began on an empty well, of this one and those just before it.
fn last_empty_well(turns: &[PlayedPiece], piece: usize, most: usize) -> Option<usize> {
    (0..=piece)
        .rev()
        .take(most)
        .find(|&i| Field::of(&*turns[i].before).height() == 0)
}

/// The next T to be played, if it comes in time to have been the plan.
pub fn next_t(turns: &[PlayedPiece]) -> Option<&PlayedPiece> {
    turns
        .iter()
        .take(HORIZON)
        .find(|turn| turn.lock.block.kind == Kind::T)
}

/// The number of the opener whose first stage this piece helped to build.
pub fn opener(turns: &[PlayedPiece], piece: usize) -> Option<usize> {
    let start = last_empty_well(turns, piece, FIRST_STAGE)?;
    let mut stack = Board::default();
    let mut built = None;
    for (i, turn) in turns.iter().enumerate().skip(start).take(FIRST_STAGE) {
        if stack.lock(Spot::of(turn.lock.block, Spin::None)) > 0 {
            break;
        }
        built = built.or(Opener::built_in(&stack).filter(|_| i >= piece));
    }
    built
}
