//! A small picture of a board, which is stored with the coach's sums.

use crate::block::{Block, Kind};
use crate::game::Tile;
use crate::play::PlayedPiece;
use crate::position::Board;
use serde::{Deserialize, Serialize};

/// A board with a move on it, ten cells to a row from the top. The move is in capitals, and garbage is `#`.
#[derive(Clone, Default, PartialEq, Deserialize, Serialize)]
pub struct Sketch(String);

impl Sketch {
    pub fn of(turn: &PlayedPiece) -> Sketch {
        let well = &*turn.before;
        let block = turn.lock.block;
        let top = block
            .cells()
            .map(|(row, _)| row)
            .fold(well.top(), i32::min)
            .max(0);
        let cells = (top..well.rules().height).flat_map(|row| (0..10).map(move |col| (row, col)));
        let mark = |cell| match well.tile(cell) {
            _ if block.cells().any(|own| own == cell) => block.kind.letter(),
            Tile::Empty => '.',
            Tile::Grey => '#',
            Tile::Of(kind) => kind.letter().to_ascii_lowercase(),
        };
        Sketch(cells.map(mark).collect())
    }

    /// Some pieces alone, all lit.
    pub fn of_blocks(blocks: &[Block]) -> Sketch {
        let top = blocks
            .iter()
            .flat_map(|block| block.cells())
            .map(|(row, _)| row)
            .min();
        let cells = (top.unwrap_or(20)..20).flat_map(|row| (0..10).map(move |col| (row, col)));
        let mark = |cell| {
            let block = blocks
                .iter()
                .find(|block| block.cells().any(|own| own == cell));
            block.map_or('.', |block| block.kind.letter())
        };
        Sketch(cells.map(mark).collect())
    }

    /// The same for any sketch that fills the same cells, or their mirror image.
    pub fn shape(&self) -> String {
        let plain = Vec::from_iter(
            self.0
                .chars()
                .map(|mark| if mark == '.' { '.' } else { '#' }),
        );
        let mirrored = String::from_iter(plain.chunks(10).flat_map(|row| row.iter().rev()));
        mirrored.min(String::from_iter(plain))
    }

    pub fn board(&self) -> Board {
        let mut board = Board::EMPTY;
        for ((row, column), ..) in self.cells() {
            board.0[column] |= 1 << (19 - row);
        }
        board
    }

    /// The highest row worth drawing. The empty top is left out, so that the cells are larger.
    pub fn top(&self) -> usize {
        const HIGHEST_TOP: usize = 10;
        self.cells()
            .map(|((row, _), ..)| row)
            .fold(HIGHEST_TOP, usize::min)
    }

    /// Each filled cell of a well 20 high: its row and column, its tile, and whether it is the move's.
    pub fn cells(&self) -> impl Iterator<Item = ((usize, usize), Tile, bool)> {
        let first = 200_usize.saturating_sub(self.0.len());
        let filled = (first..200)
            .zip(self.0.chars())
            .filter(|(_, mark)| *mark != '.');
        filled.map(|(place, mark)| {
            let kind = Kind::from_letter(mark);
            (
                (place / 10, place % 10),
                kind.map_or(Tile::Grey, Tile::Of),
                mark.is_uppercase(),
            )
        })
    }
}
