//! The openers in `openers.toml`, which the coach names and Train teaches.

use crate::block::Kind;
use crate::game::Spin;
use crate::position::{Board, Spot};
use crate::words::Lang;
use std::sync::LazyLock;
use toml_edit::{DocumentMut, Table};

pub struct Opener {
    /// In the order of `Lang::ALL`.
    pub names: Vec<String>,

    abouts: Vec<String>,
    pub stages: Vec<Stage>,
    /// The rows of the perfect clear that ends it.
    pub perfect: Option<u32>,
    /// The piece of the first bag that is kept in hold for it.
    pub keeps: Option<Kind>,
}

/// The well at the end of one step.
#[derive(Clone, Copy)]
pub struct Stage {
    pub stack: Board,
    /// The part of the stack that every player builds alike.
    core: Board,
    /// Where the T then spins in. It may be empty.
    pub spin: Board,
}

pub static OPENERS: LazyLock<Vec<Opener>> = LazyLock::new(|| {
    let file: Option<DocumentMut> = include_str!("openers.toml").parse().ok();
    let read_all = |file: DocumentMut| {
        file["opener"]
            .as_array_of_tables()?
            .iter()
            .map(Opener::read)
            .collect()
    };
    file.and_then(read_all)
        .expect("openers.toml is as its heading describes")
});

impl Opener {
    fn read(table: &Table) -> Option<Opener> {
        let in_each_language = |key: &str| -> Option<Vec<String>> {
            let text = |lang: &Lang| Some(table.get(key)?.get(lang.name())?.as_str()?.to_owned());
            Lang::ALL.iter().map(text).collect()
        };
        let drawings = table.get("stages")?.as_array()?.iter();

        let rows = table.get("perfect").and_then(|rows| rows.as_integer());
        Some(Opener {
            names: in_each_language("name")?,
            abouts: in_each_language("about")?,
            perfect: rows.map(|rows| rows as u32),
            keeps: table
                .get("keeps")
                .and_then(|letter| Kind::from_letter(letter.as_str()?.chars().next()?)),

            stages: drawings
                .map(|drawing| drawing.as_str().map(Stage::read))
                .collect::<Option<_>>()?,
        })
    }

    pub fn name(&self, lang: Lang) -> &str {
        &self.names[lang as usize]
    }

    pub fn about(&self, lang: Lang) -> &str {
        &self.abouts[lang as usize]
    }

    /// What its progress is stored under.
    pub fn key(&self) -> &str {
        self.name(Lang::En)
    }
}

impl Stage {
    fn read(drawing: &str) -> Stage {
        let marked = |marks: &str| {
            let mut board = Board::EMPTY;
            for (y, row) in drawing.lines().rev().enumerate() {
                for (column, mark) in board.0.iter_mut().zip(row.chars()) {
                    *column |= u32::from(marks.contains(mark)) << y;
                }
            }
            board
        };
        Stage {
            stack: marked("#+"),
            core: marked("#"),
            spin: marked("T"),
        }
    }

    /// Whether a stack has all of it that every player builds alike, with room for its T.
    pub fn is_built_in(&self, stack: &Board) -> bool {
        stack.holds(&self.core) && !stack.meets(&self.spin)
    }

    /// How many rows its T-spin clears.
    pub fn spin_rows(&self) -> u32 {
        let columns = self.stack.0.iter().zip(self.spin.0);
        columns
            .fold(u32::MAX, |full, (stack, spin)| full & (stack | spin))
            .count_ones()
    }

    /// Whether a piece that locks in `board` finishes this stage. `None` if it has no part in it.
    pub fn is_finished_by(&self, board: &Board, spot: Spot) -> Option<bool> {
        if board.holds(&self.stack) {
            return (spot.cells() == self.spin && spot.spin != Spin::None).then_some(true);
        }
        let is_last = board.cells() + 4 == self.stack.cells() && self.spin.is_empty();
        self.stack.holds(&spot.cells()).then_some(is_last)
    }

    /// One that ends when this stack is built.
    pub fn of_stack(stack: Board) -> Stage {
        Stage {
            stack,
            core: stack,
            spin: Board::EMPTY,
        }
    }

    pub fn mirrored(mut self) -> Stage {
        self.stack.0.reverse();
        self.core.0.reverse();
        self.spin.0.reverse();
        self
    }
}
