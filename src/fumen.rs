//! Fumen, the notation in which players share boards: pages of a field, each with a piece and a comment.

mod read;
mod write;

pub use read::read;
pub use write::{of_replay, of_well};

use crate::block::Kind;
use crate::centred::Centred;
use crate::game::{Piece, Start, Tile};

pub const MOST_BYTES: usize = 1 << 20;
pub const MOST_PAGES: usize = 100_000;
const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
/// Tiles and facings, in the order of their codes.
const TILES: [Tile; 9] = {
    use {Kind::*, Tile::*};
    [Empty, Of(I), Of(L), Of(O), Of(Z), Of(T), Of(J), Of(S), Grey]
};
const FACINGS: [u8; 4] = [2, 1, 0, 3];

/// Top row first: 23 rows of well, and under them a row of garbage that can rise.
type Field = [[Tile; 10]; 24];
const EMPTY: Field = [[Tile::Empty; 10]; 24];

pub struct Page {
    /// Before the piece locks.
    field: Field,
    pub piece: Option<Centred>,
    /// The queue of a quiz comment, such as `#Q=[T](S)ZL`, on this page.
    quiz: Vec<Kind>,
}

impl Page {
    /// The rows from the first that is not empty.
    pub fn board(&self) -> Vec<Vec<Tile>> {
        self.field[..23]
            .iter()
            .skip_while(|row| **row == EMPTY[0])
            .map(|row| row.to_vec())
            .collect()
    }
}

/// The first page's board, with its quiz or else the pages' pieces to come first.
pub fn practice(pages: &[Page], seed: u64) -> Start {
    let mut kinds = pages
        .first()
        .map(|page| page.quiz.clone())
        .unwrap_or_default();
    if kinds.is_empty() {
        kinds.extend(
            pages
                .iter()
                .filter_map(|page| page.piece)
                .map(|piece| piece.kind),
        );
    }
    let board = pages.first().map(Page::board).unwrap_or_default();
    let pieces = kinds.into_iter().map(Piece::from).collect();
    Start {
        seed,
        board,
        pieces,
        level: 1,
        ..Start::default()
    }
}

fn code(tile: Tile) -> usize {
    TILES.iter().position(|&listed| listed == tile).unwrap_or(0)
}

/// From the cell that fumen stores for a piece to the piece's centre.
fn to_centre(kind: Kind, facing: u8) -> (i32, i32) {
    match (kind, facing) {
        (Kind::O, 3) => (1, -1),
        (Kind::O | Kind::I, 2) | (Kind::Z, 3) => (1, 0),
        (Kind::O | Kind::S | Kind::Z, 0) | (Kind::I, 3) => (0, -1),
        (Kind::S, 1) => (-1, 0),
        _ => (0, 0),
    }
}

fn is_inside(piece: Centred) -> bool {
    piece
        .cells()
        .all(|(x, y)| (0..10).contains(&x) && (0..23).contains(&y))
}

/// Locks a piece that is inside the field, and clears full rows.
fn lock(field: &mut Field, piece: Option<Centred>) {
    if let Some(piece) = piece {
        for (x, y) in piece.cells() {
            field[22 - y as usize][x as usize] = Tile::Of(piece.kind);
        }
    }
    for row in 0..23 {
        if !field[row].contains(&Tile::Empty) {
            field.copy_within(..row, 1);
            field[0] = EMPTY[0];
        }
    }
}

#[cfg(test)]
mod tests;
