//! What is heard of the game in play.

use super::Playing;
use crate::audio::Cue;
use crate::frame::Phase;
use crate::play::SeatEvent;

impl Playing {
    /// What should be heard of this frame.
    pub(super) fn cues(&mut self, events: &[SeatEvent]) -> Vec<Cue> {
        let people = self.setup().people();
        let heard = events
            .iter()
            .filter(|timed| people.is_empty() || people.contains(&timed.seat));
        let mut cues: Vec<Cue> = heard.filter_map(|timed| Cue::of(&timed.event)).collect();
        let count = self.countdown();
        if count != self.last_count {
            self.last_count = count;
            cues.push(if count == 0 { Cue::Go } else { Cue::Count });
        }
        if self.phase() == Phase::Ended && !self.has_heard_end && self.drill.is_none() {
            self.has_heard_end = true;
            let has_won = self.play().reached_goal()
                || self
                    .play()
                    .winner()
                    .is_some_and(|seat| people.contains(&seat));
            cues.push(if has_won { Cue::Finish } else { Cue::Loss });
        }
        cues
    }
}
