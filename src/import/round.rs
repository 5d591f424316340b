//! One player's game elsewhere: how it looked at each moment, and where each piece went.

use super::Person;
use super::stack::Stack;
use crate::block::{Block, Kind};
use crate::game::{Lock, Millis, RuleSet, Streak, Waiting};
use crate::play::finesse::Steering;
use crate::play::{Figures, Handling, Style};
use crate::words::Text;
use std::rc::Rc;

pub struct ImportedRound {
    pub person: Person,
    /// TETR.IO's. Both players' files of one match have the same.
    pub seed: i64,
    /// It was played for a time, not for attack.
    pub is_race: bool,
    pub has_won: bool,
    pub has_lost: bool,
    /// The rounds that this player had won before it.
    pub wins: u32,
    pub length: Millis,
    /// Whether it came to the file's own totals, if the file has any.
    pub verified: Option<bool>,
    pub warning: Option<ImportWarning>,
    pub rule_set: RuleSet,
    /// In our terms, if the file gives it.
    pub handling: Option<Handling>,
    /// Every attack that reached the well, in order.
    pub(super) incoming: Vec<IncomingAttack>,
    /// Every piece that was dealt or shown as next.
    pub(super) queue: Vec<Kind>,
    /// In order, and never empty.
    pub(super) moments: Vec<Moment>,
    pub(super) placed: Vec<Placed>,
}

/// Why what is shown may not be what was played.
#[derive(Clone, Debug, PartialEq)]
pub enum ImportWarning {
    /// The pieces and rows here, and those in the file.
    Totals([u64; 2], [u64; 2]),
    Board,
    Ending,
    /// It uses something that we lack.
    Option(Text<'static>),
}

pub(super) struct IncomingAttack {
    /// Its column is where its first row's hole was. If none of it rose, the column is made up.
    pub garbage: Waiting,
    pub has_risen: bool,
}

#[derive(Clone)]
pub(super) struct Moment {
    pub time: Millis,
    pub block: Block,
    pub position: Rc<Position>,
}

/// All that changes less often than the falling block does.
#[derive(Clone)]
pub(super) struct Position {
    pub stack: Stack,
    pub hold: Option<Kind>,
    pub can_hold: bool,
    /// The first preview's place in the queue.
    pub next: usize,
    pub streak: Streak,
    /// Each waiting attack's place among the incoming ones, and what is left of it.
    pub waiting: Vec<(usize, u64)>,
    /// How many attacks have come in.
    pub arrived: usize,
    /// The rows of our own attacks that were left after cancelling.
    pub sent: u64,
    pub lines: u64,
    pub attack: u64,
    pub figures: Figures,
}

pub(super) struct Placed {
    /// The moments at which the piece appeared, and just before it locked.
    pub appeared: usize,
    pub landed: usize,
    pub used_hold: bool,
    pub steering: Steering,
    pub lock: Lock,
}

impl ImportedRound {
    pub(super) fn last(&self) -> &Position {
        &self.moments[self.moments.len() - 1].position
    }

    /// Whether it is the real game, as far as can be told.
    pub fn is_reproduced(&self) -> bool {
        self.verified.unwrap_or(self.warning.is_none())
    }

    pub fn pieces(&self) -> u64 {
        self.placed.len() as u64
    }

    pub fn lines(&self) -> u64 {
        self.last().lines
    }

    pub fn attack(&self) -> u64 {
        self.last().attack
    }

    pub fn dug(&self) -> u64 {
        self.last().figures.dug
    }

    pub fn style(&self) -> Style {
        let mut figures = Figures::default();
        for placed in &self.placed {
            // The moment after the lock has any garbage that it let in.
            let after = self.moments.get(placed.landed + 1);
            let stack = &after.map_or(self.last(), |moment| &moment.position).stack;
            figures.count_fight(&placed.lock, stack.garbage_rows(), stack.height() as u32);
        }
        figures.style
    }

    /// The last board, as `sim` prints it.
    pub fn board(&self) -> Vec<String> {
        self.last().stack.marks()
    }
}

impl ImportWarning {
    pub fn text(&self) -> Text<'_> {
        match *self {
            ImportWarning::Totals([pieces, rows], [its_pieces, its_rows]) => Text::Drifted {
                pieces,
                rows,
                its_pieces,
                its_rows,
            },
            ImportWarning::Board => Text::BoardDiffers,
            ImportWarning::Ending => Text::EndsWrongly,
            ImportWarning::Option(ref option) => Text::LacksOption(option),
        }
    }
}
