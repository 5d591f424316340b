//! A fumen as something to follow: a page for each piece.

use super::{FumenPage, practice, read};
use crate::block::Block;
use crate::error::Error;
use crate::game::{Board, Start, Tile, Well};
use std::rc::Rc;

#[derive(Clone)]
pub struct Lesson {
    /// The fumen that it was read from.
    pub text: Rc<str>,
    pages: Rc<[FumenPage]>,
    /// The page that the game began at, and its position.
    pub first: usize,
    pub start: Start,
}

fn has_stack(well: &dyn Well, board: &Board) -> bool {
    let filled = |board: &Board| -> Vec<bool> {
        board
            .iter()
            .flatten()
            .map(|&tile| tile != Tile::Empty)
            .collect()
    };
    filled(&well.board()) == filled(board)
}

impl Lesson {
    pub fn read(text: &str) -> Result<Lesson, Error> {
        let mut pages = read(text)?;
        let quiz = std::mem::take(&mut pages[0].quiz);
        let quiz_holds = pages[0].quiz_holds;
        // A page with no piece only draws the board, and the next page with a piece has that board too.
        if pages.iter().any(|page| page.piece.is_some()) {
            pages.retain(|page| page.piece.is_some());
        }
        pages[0].quiz = quiz;
        pages[0].quiz_holds = quiz_holds;
        Ok(Lesson {
            text: text.into(),
            start: practice(&pages)?,
            pages: pages.into(),
            first: 0,
        })
    }

    /// The same lesson, beginning at another page.
    pub fn at_page(&self, first: usize) -> Option<Lesson> {
        let pages = self.pages.get(first..).filter(|pages| !pages.is_empty())?;
        Some(Lesson {
            first,
            start: practice(pages).ok()?,
            ..self.clone()
        })
    }

    /// Its start as the quiz writes it. In `start`, a held piece is in the queue.
    pub fn start_with_hold(&self) -> Start {
        let mut start = self.start.clone();
        if self.pages[self.first].quiz_holds {
            let mut pieces = start.pieces.to_vec();
            start.hold = Some(pieces.remove(pieces.len().min(2) - 1).kind);
            start.pieces = pieces.into();
        }
        start
    }

    /// How many pages have a piece.
    pub fn length(&self) -> usize {
        self.pages
            .iter()
            .filter(|page| page.piece.is_some())
            .count()
    }

    /// The piece of the page that a game has come to after so many, if its stack is that page's.
    pub fn piece(&self, placed: usize, well: &dyn Well) -> Option<Block> {
        let page = self.pages.get(self.first + placed)?;
        page.piece
            .map(|piece| piece.block())
            .filter(|_| has_stack(well, &page.board()))
    }

    /// Where to go on, if `locked` was its page's piece and yet the next page has another board.
    pub fn redrawn(&self, placed: usize, locked: Block, well: &dyn Well) -> Option<Lesson> {
        let next = self.first + placed;
        let page = self.pages.get(next.checked_sub(1)?)?;
        let mut field = page.field;
        super::lock(&mut field, page.piece);
        let was_followed = page.piece?.block().cells().eq(locked.cells())
            && has_stack(well, &super::board_of(&field));
        let is_redrawn = !has_stack(well, &self.pages.get(next)?.board());
        self.at_page(next).filter(|_| was_followed && is_redrawn)
    }
}
