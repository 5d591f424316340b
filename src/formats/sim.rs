//! Games as lines of JSON: what `fangkuai sim` plays, and what replays and saves are written in.

mod read;
mod report;
mod rule_set;
mod setup;
mod write;

pub use read::{Line, read_file, read_line};
pub use report::{Report, marks};
pub use rule_set::write_rule_set;
pub use setup::{read_board, read_seed};
pub use write::{write_board, write_moves, write_position, write_replay, write_save};

use crate::error::Error;
use crate::game::Millis;
use crate::play::{Help, Playback};
use serde::{Deserialize, Serialize};

/// The replay format that is written. Every older one is read.
pub const VERSION: i64 = 4;
pub const MAX_BYTES: usize = 16 << 20;
/// The same in UTF-16, with a byte-order mark and a line end.
pub const MAX_FILE_BYTES: usize = 2 * (MAX_BYTES + 4);
pub const MAX_TIME: Millis = 24 * 60 * 60 * 1000;

const HELP_NAMES: [(Help, &str); 6] = [
    (Help::Copy, "copy"),
    (Help::Undo, "undo"),
    (Help::Hint, "hint"),
    (Help::Peek, "peek"),
    (Help::TakeOver, "take_over"),
    (Help::Bot, "bot"),
];

/// What a save adds to a replay. It changes nothing that happens in the game.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(default)]
pub struct SaveNote {
    pub game: Option<u32>,
    /// The local time of saving.
    pub saved: String,
    /// Every piece gets a hint.
    pub coached: bool,
    /// The fumen that it follows, and the page that it began at, from 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fumen: Option<(String, usize)>,
    /// The file of the challenge that it races, and whether that is the player's own best.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub race: Option<(String, bool)>,
}

/// Plays one line, and returns its result as JSON.
pub fn play_line(text: &str) -> Result<String, Error> {
    Ok(Report::of(&end_of_line(text)?).to_json())
}

/// The game, once all of a line's moves and keys are played.
pub fn end_of_line(text: &str) -> Result<crate::play::Play, Error> {
    let Line { replay, moves, .. } = read_line(text)?;
    let mut playback = Playback::new(&replay);
    playback.play.make_moves(&moves);
    playback.run(&replay, replay.until);
    Ok(playback.play)
}

#[cfg(test)]
mod tests;
