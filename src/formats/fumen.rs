//! Fumen, the notation in which players share boards: pages of a field, each with a piece and a comment.

mod lesson;
mod read;
mod write;

pub use lesson::Lesson;
pub use read::read;
pub use write::{can_hold, of_position, of_recording, of_well};

use super::centred::Centred;
use crate::block::Kind;
use crate::editions::Edition;
use crate::error::Error;
use crate::game::{Board, Levels, Piece, Start, Tile, Well};
use crate::position::locked_by_the_game;

pub const MAX_BYTES: usize = 1 << 20;
pub const MAX_PAGES: usize = 100_000;
const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
/// Tiles and facings, in the order of their codes.
const TILES: [Tile; 9] = {
    use {Kind::*, Tile::*};
    [Empty, Of(I), Of(L), Of(O), Of(Z), Of(T), Of(J), Of(S), Grey]
};
const FACINGS: [u8; 4] = [2, 1, 0, 3];
/// A run of cells gives its change of code plus this.
const NO_CHANGE: usize = 8;

const COLUMNS: usize = 10;
const ROWS: usize = 23;
const CELLS: usize = COLUMNS * (ROWS + 1);
/// Top row first: the well, and under it a row of garbage that can rise.
type PageCells = [[Tile; COLUMNS]; ROWS + 1];
const EMPTY_ROW: [Tile; COLUMNS] = [Tile::Empty; COLUMNS];
const EMPTY: PageCells = [EMPTY_ROW; ROWS + 1];

pub struct FumenPage {
    /// Before the piece locks.
    field: PageCells,
    pub piece: Option<Centred>,
    /// The queue of a quiz comment, such as `#Q=[T](S)ZL`, on this page.
    quiz: Vec<Kind>,
    /// Whether the second of those, or the only one, is in hold.
    quiz_holds: bool,
}

impl FumenPage {
    pub fn board(&self) -> Board {
        board_of(&self.field)
    }
}

/// The first page's board, with its quiz or else the pages' pieces to come first.
pub fn practice(pages: &[FumenPage]) -> Result<Start, Error> {
    let mut kinds = pages[0].quiz.clone();
    if kinds.is_empty() {
        kinds.extend(
            pages
                .iter()
                .filter_map(|page| page.piece)
                .map(|piece| piece.kind),
        );
    }
    let start = Start {
        board: pages[0].board(),
        pieces: kinds.into_iter().map(Piece::from).collect(),
        level: 1,
        ..Start::default()
    };
    // A piece that cannot come into view locks above the well, and then zen empties it.
    let well = Edition::Modern.new_well(&start, Levels::Weightless);
    let comes_into_view = well.landing(well.block()).cells().any(|(row, _)| row >= 0);
    if well.is_over() || !comes_into_view {
        return Err(Error::FumenTooHigh(start.board.len()));
    }
    Ok(start)
}

/// The rows from the first that is not empty.
fn board_of(field: &PageCells) -> Board {
    let rows = field[..ROWS].iter().skip_while(|row| **row == EMPTY_ROW);
    rows.map(|row| row.to_vec()).collect()
}

fn field_of(well: &dyn Well) -> PageCells {
    let top = well.rules().height - ROWS as i32;
    std::array::from_fn(|row| std::array::from_fn(|col| well.tile((top + row as i32, col as i32))))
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
    let holds =
        |&(x, y): &(i32, i32)| (0..COLUMNS as i32).contains(&x) && (0..ROWS as i32).contains(&y);
    piece.cells().iter().all(holds)
}

fn lock(field: &mut PageCells, piece: Option<Centred>) {
    let (board, _) = locked_by_the_game(board_of(field), piece.map(Centred::block));
    field[..ROWS].fill(EMPTY_ROW);
    for (row, tiles) in field[..ROWS].iter_mut().rev().zip(board.iter().rev()) {
        row.copy_from_slice(tiles);
    }
}

#[cfg(test)]
mod tests;
