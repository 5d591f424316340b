//! What a puzzle asks for.

use crate::block::Kind;
use crate::position::Board;
use crate::words::Text;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Task {
    SpinDouble,
    SpinTriple,
    Quad,
    Perfect,
    /// Any one of the holes that are there at the start. With a target, no more cells than that may stay covered.
    Uncover,
    /// Every piece clears a row.
    Combo,
    /// No piece makes a hole.
    Clean,
    /// So many of the waiting rows, before any rise.
    Cancel,
    /// To a height of no more than the target.
    Downstack,
    /// So many difficult clears, with no other between them.
    KeepChain,
    Send,
}

impl Task {
    /// Whether it takes all its pieces, and not at most so many.
    pub fn is_a_run(self) -> bool {
        matches!(self, Task::Combo | Task::Clean)
    }

    /// Whether it is about garbage and attack. Any line that does as well as the coach's will do.
    pub fn is_a_fight(self) -> bool {
        matches!(
            self,
            Task::Cancel | Task::Downstack | Task::KeepChain | Task::Send
        )
    }

    /// The piece that has to finish it.
    pub fn last_piece(self) -> Option<Kind> {
        match self {
            Task::SpinDouble | Task::SpinTriple => Some(Kind::T),
            Task::Quad => Some(Kind::I),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
pub struct Goal {
    pub task: Task,
    pub pieces: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub target: Option<u32>,
}

impl Goal {
    pub const MAX_PIECES: u32 = 5;

    pub fn text(self, board: &Board) -> Text<'static> {
        let pieces = self.pieces;
        let target = self.target.unwrap_or(0);
        match self.task {
            Task::SpinDouble => Text::GoalSpin { rows: 2, pieces },
            Task::SpinTriple => Text::GoalSpin { rows: 3, pieces },
            Task::Quad => Text::GoalQuad(pieces),
            Task::Perfect => Text::GoalPerfect(pieces),
            Task::Cancel => Text::GoalCancel(target, pieces),
            Task::Downstack => Text::GoalDownstack(target, pieces),
            Task::KeepChain => Text::GoalKeepChain(target, pieces),
            Task::Send => Text::GoalSend(target, pieces),
            Task::Uncover if board.holes().cells() == 1 => Text::GoalUncoverTheHole(pieces),
            Task::Uncover => Text::GoalUncoverAHole(pieces),
            Task::Combo => Text::GoalCombo(pieces),
            Task::Clean => Text::GoalClean(pieces),
        }
    }
}
