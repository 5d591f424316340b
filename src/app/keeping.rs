//! Keeping the game on the table: as the save while it lasts, and then among the replays.

use super::context::Context;
use super::records::{self, Board};
use crate::frame::Phase;
use crate::play::{Replay, Setup};
use crate::sim::{self, Match};

impl Context {
    pub fn archive(&mut self) {
        let table = &mut self.table;
        let was_played = table
            .play()
            .seats
            .iter()
            .any(|seat| seat.figures.pieces > 0);
        if was_played && !std::mem::replace(&mut table.archived, true) {
            let figure = records::figure_of(table.recording(), table.in_match, table.play());
            table.new_best =
                self.store
                    .archive(Board::of(table.setup()), figure, table.write_replay());
        }
    }

    /// Keeps the game for the next start: as it stands, or as the next one would begin.
    pub fn save(&mut self) {
        let now = self.table.play().now();
        let has_ended = self.table.phase() == Phase::Ended;
        if has_ended {
            self.archive();
        }
        let unplayed = |(setup, in_match): (Setup, Match)| {
            let replay = Replay::new(setup);
            sim::write_replay(&replay, in_match, &replay.outcome())
        };
        let text = match self.table.people() {
            0 => unplayed((self.table.setup().clone(), Match::default())),
            _ if has_ended || now <= 0 => unplayed(self.next_game()),
            _ => self.table.write_replay(),
        };
        self.saved_at = Some(now);
        self.store.save_game(text);
    }
}
