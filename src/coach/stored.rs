//! The coach's heavy work on a piece, in a form that can be stored, or passed from a worker.

use super::cost::Charge;
use super::{Better, Review, Verdict};
use crate::block::Kind;
use crate::game::{Piece, Spin, Well};
use crate::position::Placement;
use serde::{Deserialize, Serialize};

/// A hash of the coach's source, from tools/rust/coach_version.rs. A review by another version is worked out again.
pub const COACH_VERSION: u32 = include!(concat!(env!("OUT_DIR"), "/coach_version"));

/// A move's cost, and the better moves. The rest of its verdict follows quickly from these.
#[derive(Clone, Deserialize, Serialize)]
pub struct Judgement(f32, Vec<StoredMove>);

/// Its cost, hold, letter, facing, row, column and spin.
type StoredMove = (f32, bool, char, u8, i8, i8, usize);

fn write_move(&Better { placement, cost }: &Better) -> StoredMove {
    let Placement { hold, block, spin } = placement;
    (
        cost,
        hold,
        block.kind.letter(),
        block.facing,
        block.row as i8,
        block.col as i8,
        spin as usize,
    )
}

/// `None` unless the piece is in hand, and fits there.
fn read_move(
    (cost, hold, letter, facing, row, col, spin): StoredMove,
    well: &dyn Well,
) -> Option<Better> {
    let kind = Kind::from_letter(letter)?;
    let status = well.status();
    let in_hand = match hold {
        true => status
            .can_hold
            .then(|| status.hold.unwrap_or(well.previews()[0].kind))?,
        false => well.block().kind,
    };
    let mut block = well.rules().new_block(Piece {
        kind,
        facing: facing % 4,
    });
    block.row = row.into();
    block.col = col.into();
    let fits = kind == in_hand
        && !block.collides(|cell| well.is_blocked(cell))
        && well.landing(block) == block;
    let spin = *Spin::ALL.get(spin)?;
    fits.then_some(Better {
        placement: Placement { hold, block, spin },
        cost,
    })
}

impl Judgement {
    fn new(cost: f32, better: &[Better]) -> Judgement {
        Judgement(cost, better.iter().map(write_move).collect())
    }

    pub fn of(verdict: &Verdict) -> Judgement {
        Judgement::new(verdict.cost, &verdict.better)
    }
}

impl Review {
    /// This is the coach's heavy work.
    pub fn judge(&self, piece: usize) -> Judgement {
        let Charge { cost, better } = self.charge(piece);
        Judgement::new(cost, &better)
    }

    /// `None` if the judgement cannot be of that piece.
    pub fn verdict_from(
        &self,
        piece: usize,
        Judgement(cost, moves): &Judgement,
    ) -> Option<Verdict> {
        let well = &*self.turns.get(piece)?.before;
        let better: Option<Vec<Better>> = moves
            .iter()
            .map(|&stored| read_move(stored, well))
            .collect();
        let is_sound = cost.is_finite() && *cost >= 0.0 && (*cost > 0.0) != moves.is_empty();
        if !is_sound {
            return None;
        }
        let charge = Charge {
            cost: *cost,
            better: better?,
        };
        Some(Verdict::in_a_game(self, piece, charge))
    }

    pub fn verdict_at(&self, piece: usize) -> Verdict {
        Verdict::in_a_game(self, piece, self.charge(piece))
    }

    /// Adds the next piece's verdict. It is judged here, unless a judgement is given that fits it.
    pub fn add_verdict(&mut self, known: Option<&Judgement>) -> &Verdict {
        let piece = self.verdicts.len();
        let verdict = known.and_then(|known| self.verdict_from(piece, known));
        self.verdicts
            .push(verdict.unwrap_or_else(|| self.verdict_at(piece)));
        &self.verdicts[piece]
    }

    /// Judges one more piece, if there is one.
    #[cfg(any(test, feature = "workshop"))]
    pub fn judge_next(&mut self) -> Option<&Verdict> {
        (!self.is_done()).then(|| self.add_verdict(None))
    }
}
