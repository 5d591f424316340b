//! The falling piece: a 4×4 shape at a place in the well.

use crate::game::Action;

/// `shape[row][column]` is true where the piece has a cell.
pub type Shape = [[bool; 4]; 4];

/// A row and a column. Row 0 is the top visible row; hidden rows are negative.
pub type Cell = (i32, i32);

/// A piece: a shape in a 4×4 box, at a place in the well.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Block {
    pub(crate) kind: Kind,
    pub(crate) shape: Shape,
    /// Where the top-left corner of the 4×4 box is.
    pub(crate) row: i32,
    pub(crate) col: i32,
    /// How many times it has been turned, 0 to 3.
    pub(crate) facing: u8,
    pub(crate) turns: &'static Turns,
}

/// A piece's first shape, and how it turns.
#[derive(Debug, PartialEq, Eq)]
pub enum Turns {
    /// By swapping corners and edges, which is anticlockwise.
    Swap(Shape),
    /// The same swap, three times over.
    SwapClockwise(Shape),
    /// Each turn takes the next shape in the list.
    List(&'static [Shape]),
}

impl Block {
    pub(crate) fn new(kind: Kind, turns: &'static Turns, (row, col): Cell) -> Block {
        let shape = match turns {
            Turns::Swap(shape) | Turns::SwapClockwise(shape) => *shape,
            Turns::List(shapes) => shapes[0],
        };
        Block {
            kind,
            shape,
            row,
            col,
            facing: 0,
            turns,
        }
    }
    /// Its letter, which gives it its colour.
    pub fn kind(self) -> Kind {
        self.kind
    }

    /// The cells that the block covers, as (row, column) from the well's top left, row by row.
    pub fn cells(self) -> impl Iterator<Item = (i32, i32)> {
        let in_box = (0..16).map(|i| (i / 4, i % 4));
        let filled = in_box.filter(move |&(row, col)| self.shape[row][col]);
        filled.map(move |(row, col)| (self.row + row as i32, self.col + col as i32))
    }

    /// Whether any cell of the block is in a wall, the floor or a locked cell.
    pub(crate) fn collides(self, is_blocked: impl Fn(Cell) -> bool) -> bool {
        self.cells().any(is_blocked)
    }

    /// Whether a locked cell is over any of its cells, so that it cannot have come straight down.
    pub(crate) fn is_tucked(self, is_blocked: impl Fn(Cell) -> bool) -> bool {
        self.collides(|(row, col)| (0..row).any(|above| is_blocked((above, col))))
    }

    /// A copy of the block, moved or turned as a key asks. `Game` then decides whether there is room for it.
    pub(crate) fn after(self, action: Action) -> Block {
        match action {
            Action::Left => self.moved(0, -1),
            Action::Right => self.moved(0, 1),
            Action::Down => self.moved(1, 0),
            Action::Turn => self.turned(1),
            Action::HalfTurn => self.turned(2),
            Action::TurnBack => self.turned(3),
            _ => self,
        }
    }

    pub(crate) fn moved(mut self, down: i32, right: i32) -> Block {
        self.row += down;
        self.col += right;
        self
    }

    /// With its box at row 0 and column 0, as a preview shows it.
    pub(crate) fn at_origin(self) -> Block {
        self.moved(-self.row, -self.col)
    }

    pub(crate) fn turned(mut self, times: u8) -> Block {
        self.facing = (self.facing + times) % 4;
        let swaps = match self.turns {
            Turns::Swap(_) => times,
            Turns::SwapClockwise(_) => 3 * times % 4,
            Turns::List(shapes) => {
                self.shape = shapes[usize::from(self.facing) % shapes.len()];
                0
            }
        };
        for _ in 0..swaps {
            self.turn_by_swapping();
        }
        self
    }

    /// A quarter turn anticlockwise, as the tutorial does it.
    ///
    /// ```text
    /// a b c        c f i
    /// d e f   ->   b e h
    /// g h i        a d g
    /// ```
    fn turn_by_swapping(&mut self) {
        let s = &mut self.shape;

        // The four corners of the top-left 3×3 change places...
        let corner = s[0][0];
        s[0][0] = s[0][2];
        s[0][2] = s[2][2];
        s[2][2] = s[2][0];
        s[2][0] = corner;

        // ...then its four edges.
        let edge = s[0][1];
        s[0][1] = s[1][2];
        s[1][2] = s[2][1];
        s[2][1] = s[1][0];
        s[1][0] = edge;

        // Only I reaches outside the 3×3.
        (s[1][3], s[3][1]) = (s[3][1], s[1][3]);
    }
}

/// The pieces, named for the letters that they look like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    I,
    J,
    L,
    O,
    S,
    T,
    Z,
}

impl Kind {
    pub(crate) const ALL: [Kind; 7] = [
        Kind::I,
        Kind::J,
        Kind::L,
        Kind::O,
        Kind::S,
        Kind::T,
        Kind::Z,
    ];

    pub(crate) fn letter(self) -> char {
        match self {
            Kind::I => 'I',
            Kind::J => 'J',
            Kind::L => 'L',
            Kind::O => 'O',
            Kind::S => 'S',
            Kind::T => 'T',
            Kind::Z => 'Z',
        }
    }

    pub(crate) fn from_letter(letter: char) -> Option<Kind> {
        Kind::ALL
            .into_iter()
            .find(|kind| kind.letter() == letter.to_ascii_uppercase())
    }
}

/// Reads a shape drawn as text, with `/` between rows: `".#/###"` is a T.
pub const fn shape(drawing: &str) -> Shape {
    let mut shape = [[false; 4]; 4];
    let mut i = 0;
    let mut row = 0;
    let mut col = 0;
    while i < drawing.len() {
        match drawing.as_bytes()[i] {
            b'/' => {
                row += 1;
                col = 0;
            }
            mark => {
                shape[row][col] = mark == b'#';
                col += 1;
            }
        }
        i += 1;
    }
    shape
}

#[cfg(test)]
mod tests {
    use super::*;

    fn turned(drawing: &str) -> Shape {
        let mut block = Block::new(Kind::T, &Turns::Swap([[false; 4]; 4]), (0, 0));
        block.shape = shape(drawing);
        block.turned(1).shape
    }

    #[test]
    fn swapping_turns_anticlockwise() {
        assert_eq!(turned(".#/###"), shape(".#/##/.#"));
        assert_eq!(turned("#/###"), shape(".#/.#/##"));
    }

    #[test]
    fn swapping_lays_an_i_down_and_stands_it_up() {
        assert_eq!(turned(".#/.#/.#/.#"), shape("/####"));
        assert_eq!(turned("/####"), shape(".#/.#/.#/.#"));
    }
}
