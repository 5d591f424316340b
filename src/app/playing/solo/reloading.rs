//! What a reload of the page comes back to, where no save holds it.

use super::drill::{Drill, DrillPlace};
use super::saving::Saver;
use super::{Activity, Playing, RecordOutcome};
use crate::app::screen::Go;
use crate::app::services::Services;
use crate::formats::sim;
use crate::play::Session;
use crate::store::GameId;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub enum Unsaved {
    Drill(DrillPlace),
    /// A finished game, which is among the replays.
    Results {
        standing: RecordOutcome,
        race: Option<(String, bool)>,
    },
}

impl Playing {
    pub fn unsaved(&self) -> Option<Unsaved> {
        if let Activity::Drill(drill) = &self.activity {
            return drill.place().map(Unsaved::Drill);
        }
        let has_results = self.style().has_results && self.play().is_over() && !self.is_online();
        // In the middle of a match, a reload comes back to the next round.
        let standing = self
            .saver
            .standing
            .filter(|_| has_results && self.id() == self.saver.id)?;
        let race = self.activity.save_note().race;
        Some(Unsaved::Results { standing, race })
    }

    pub fn after_reload(
        id: GameId,
        unsaved: Unsaved,
        services: &mut Services,
    ) -> Option<(Playing, Go)> {
        let (standing, race) = match unsaved {
            Unsaved::Drill(place) => {
                let drill = Drill::at(place, services)?;
                return Some((Playing::in_drill(drill, services), Go::Stay));
            }
            Unsaved::Results { standing, race } => (standing, race),
        };
        let entry = services
            .store
            .replays()
            .into_iter()
            .find(|entry| entry.id == id)?;
        let line = sim::read_file(&services.store.read_replay(&entry).ok()?).ok()?;
        let mut playing = Playing::new(
            Session::resume(&line.replay),
            Saver::of_recorded(id, standing),
        );
        if let Some(race) = &race {
            playing.take_up_race(race);
        }
        let results = playing.results();
        Some((playing, results))
    }
}
