//! What the game in play is being played for. Each activity owns the state that only it needs.

use super::Playing;
use super::drill::Drill;
use super::racing::Race;
use crate::formats::fumen::Lesson;
use crate::formats::sim::SaveNote;
use crate::play::Setup;

/// A save is written every few seconds, so a longer fumen is not kept in it.
const MAX_SAVED_FUMEN: usize = 32 << 10;

pub enum Activity {
    /// A game for its own sake.
    Game,
    /// One of Train's exercises after another.
    Drill(Box<Drill>),
    /// Following a fumen's pages.
    Fumen(Lesson),
    /// Beside a friend's challenge, or the player's own best.
    Race(Box<Race>),
    /// Against a friend on another machine. The setup has both seats.
    Round(Setup),
}

impl Activity {
    /// Whether the game is saved while it lasts.
    pub fn is_saved(&self) -> bool {
        !matches!(self, Activity::Drill(_) | Activity::Round(_))
    }

    /// What a save needs, to take the activity up again.
    pub fn save_note(&self) -> SaveNote {
        let mut note = SaveNote::default();
        match self {
            Activity::Fumen(lesson) if lesson.text.len() <= MAX_SAVED_FUMEN => {
                note.fumen = Some((lesson.text.to_string(), lesson.first));
            }
            Activity::Race(race) => note.race = Some(race.to_save()),
            _ => {}
        }
        note
    }
}

impl Playing {
    pub fn is_a_drill(&self) -> bool {
        matches!(self.activity, Activity::Drill(_))
    }

    pub fn is_racing(&self) -> bool {
        matches!(self.activity, Activity::Race(_))
    }

    pub fn is_online(&self) -> bool {
        matches!(self.activity, Activity::Round(_))
    }
}
