//! A finished review as a file, so that it need not be worked out again.

use super::Review;
use super::cost::Better;
use crate::block::Kind;
use crate::formats::to_json;
use crate::game::{Piece, Spin, Well};
use crate::position::Placement;
use serde::{Deserialize, Serialize};

/// A hash of the coach's source, from tools/rust/coach_version.rs. A review by another version is worked out again.
pub const COACH_VERSION: u32 = include!(concat!(env!("OUT_DIR"), "/coach_version"));
const SPINS: [Spin; 3] = [Spin::None, Spin::Mini, Spin::Full];

#[derive(Deserialize, Serialize)]
struct File {
    coach: u32,
    /// Each piece's cost, and its better moves.
    pieces: Vec<(f32, Vec<StoredMove>)>,
}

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
    let spin = *SPINS.get(spin)?;
    fits.then_some(Better {
        placement: Placement { hold, block, spin },
        cost,
    })
}

impl Review {
    /// The same for the same game, and for no other.
    pub fn key(&self) -> String {
        let mut checksums = [flate2::Crc::new(), flate2::Crc::new()];
        checksums[0].update(self.mode.name.as_bytes());
        for (number, turn) in self.turns.iter().enumerate() {
            let placement = turn.placement();
            let seen = (
                turn.time,
                turn.lost,
                turn.before.waiting_count(),
                turn.lock.reward.attacks,
                turn.before.top(),
            );
            let queue =
                String::from_iter(turn.before.pieces_in_view().into_iter().map(Kind::letter));
            checksums[number % 2].update(
                to_json(&(
                    seen,
                    queue,
                    write_move(&Better {
                        placement,
                        cost: 0.0,
                    }),
                ))
                .as_bytes(),
            );
        }
        format!("{:08x}{:08x}", checksums[0].sum(), checksums[1].sum())
    }

    pub fn write(&self) -> String {
        let piece = |verdict: &super::Verdict| {
            (
                verdict.cost,
                verdict.better.iter().map(write_move).collect(),
            )
        };
        to_json(&File {
            coach: COACH_VERSION,
            pieces: self.verdicts.iter().map(piece).collect(),
        })
    }

    /// As the review of a game that has only this piece.
    pub fn write_one(&self, piece: usize) -> Option<String> {
        let verdict = self.verdicts.get(piece)?;
        Some(to_json(&File {
            coach: COACH_VERSION,
            pieces: vec![(
                verdict.cost,
                verdict.better.iter().map(write_move).collect(),
            )],
        }))
    }

    /// Takes up a stored review. Returns false, and changes nothing, if it is not this coach's review of this game.
    pub fn restore(&mut self, file: &[u8]) -> bool {
        let Some(pieces) = self.read(file) else {
            return false;
        };
        self.verdicts.clear();
        for (cost, better) in pieces {
            self.add_verdict(cost, better);
        }
        true
    }

    fn read(&self, file: &[u8]) -> Option<Vec<(f32, Vec<Better>)>> {
        let file: File = serde_json::from_slice(file).ok()?;
        if file.coach != COACH_VERSION || file.pieces.len() != self.turns.len() {
            return None;
        }
        let mut pieces = Vec::new();
        for ((cost, moves), turn) in file.pieces.into_iter().zip(&self.turns) {
            let better: Vec<Better> = moves
                .into_iter()
                .map(|stored| read_move(stored, &*turn.before))
                .collect::<Option<_>>()?;
            if !cost.is_finite() || cost < 0.0 || (cost > 0.0) == better.is_empty() {
                return None;
            }
            pieces.push((cost, better));
        }
        Some(pieces)
    }
}
