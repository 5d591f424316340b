//! What is heard of the game in play.

use super::Table;
use crate::audio::{BEAT, Cue};
use crate::frame::{self, Phase};
use crate::game::Millis;
use crate::play::SeatEvent;

/// How things stood in the last frame, so that each change is heard once.
#[derive(Default)]
pub struct SoundState {
    count: Millis,
    beat: Millis,
    waiting: u64,
    danger: bool,
    end: bool,
}

impl Table {
    /// What should be heard of this frame.
    pub(super) fn cues(&mut self, events: &[SeatEvent]) -> Vec<Cue> {
        let people = self.setup().people();
        let heard = events
            .iter()
            .filter(|timed| people.is_empty() || people.contains(&timed.seat));
        let mut cues: Vec<Cue> = heard.filter_map(|timed| Cue::of(&timed.event)).collect();
        let wells = || people.iter().map(|&seat| &*self.play().seats[seat].well);
        let now = SoundState {
            count: self.countdown(),
            beat: self.play().now().max(0) / BEAT,
            waiting: wells().map(|well| well.waiting_count().min(99)).sum(),
            danger: wells().any(frame::is_in_danger),
            end: self.phase() == Phase::Ended,
        };
        let has_won = self.play().reached_goal()
            || self
                .play()
                .winner()
                .is_some_and(|seat| people.contains(&seat));
        let was = &self.heard;
        let changes = [
            (
                now.count != was.count,
                if now.count == 0 { Cue::Go } else { Cue::Count },
            ),
            (now.beat == was.beat + 1, Cue::Music(was.beat)),
            (now.waiting > was.waiting, Cue::Garbage),
            (
                now.danger && !was.danger && self.phase() == Phase::Running,
                Cue::Danger,
            ),
            (
                now.end && !was.end,
                if has_won { Cue::Finish } else { Cue::Loss },
            ),
        ];
        cues.extend(
            changes
                .into_iter()
                .filter(|&(has_changed, _)| has_changed)
                .map(|(_, cue)| cue),
        );
        self.heard = now;
        cues
    }
}
