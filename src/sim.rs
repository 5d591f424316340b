//! Games as lines of JSON: what `fangkuai sim` plays, and what replays and saves are written in.

mod fields;
pub mod link;
mod read;
mod report;
pub mod stream;
mod write;

pub use read::{Line, Match, read_file, read_line};
pub use report::Report;
pub use write::write_board;
pub use write::write_replay;

use crate::game::Millis;

/// The newest replay format that this program reads, and the one that it writes.
pub const VERSION: i64 = 1;
pub const MOST_BYTES: usize = 16 << 20;
/// The same in UTF-16, with a byte-order mark and a line end.
pub const MOST_FILE_BYTES: usize = 2 * (MOST_BYTES + 4);
pub const MOST_TIME: Millis = 24 * 60 * 60 * 1000;

/// Plays one line, and returns its result as JSON.
pub fn play_line(text: &str) -> Result<String, String> {
    let Line { replay, moves, .. } = read_line(text)?;
    let mut playback = crate::play::Playback::new(&replay);
    if !moves.is_empty() {
        playback.play.advance(0);
    }
    for action in moves {
        playback.play.make_move(action);
        playback.play.happenings.clear();
    }
    playback.run(&replay, replay.until, |_, _| {});
    Ok(Report::of(&playback.play).to_json())
}

#[cfg(test)]
mod tests;
