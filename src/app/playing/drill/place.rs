//! Coming back to the same exercise after a reload.

use super::{Drill, RUSH, Stage};
use crate::app::services::Services;
use crate::game::Millis;
use crate::train::{Course, Puzzle};
use serde::{Deserialize, Serialize};

/// Enough to come back to the same exercise. The counts are from before it was dealt.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct DrillPlace {
    /// `None` for a puzzle that came as a link or a file.
    course: Option<Course>,
    seed: u64,
    line: Option<String>,
    seen: Vec<u32>,
    /// Tried, solved, and solved in a row.
    counts: [u32; 3],
    was_missed: bool,
    /// Whole seconds, so that the browser is not told in every frame.
    #[serde(default)]
    seconds_used: Millis,
}

impl Drill {
    /// The solver's answer to the editor's board is not come back to, since the editor keeps that board.
    pub(super) fn place_in_course(&self) -> Option<DrillPlace> {
        let is_in_it = matches!(self.stage, Stage::Trying | Stage::Missed(_));
        let line = self.line.clone().filter(|_| is_in_it);
        let course = match &self.course {
            Course::Solve(_) => return None,
            Course::Shared(_) => None,
            course => Some(course.clone()),
        };
        Some(DrillPlace {
            course,
            seed: self
                .seed
                .wrapping_add(matches!(self.stage, Stage::Solved(_)).into()),
            seen: self.seen[..self.seen.len() - usize::from(line.is_some())].to_vec(),
            line,
            counts: [self.tried - u32::from(is_in_it), self.solved, self.streak],
            was_missed: is_in_it && !self.is_clean,
            seconds_used: (RUSH - self.time_left + 999) / 1000,
        })
    }

    pub fn at(place: DrillPlace, services: &mut Services) -> Option<Drill> {
        let puzzle = place
            .line
            .and_then(|line| Puzzle::read(line.as_bytes()).ok());
        let course = place
            .course
            .or(puzzle.clone().map(Box::new).map(Course::Shared))?;
        let mut drill = Drill::new(course, services);
        drill.seen = place.seen;
        [drill.tried, drill.solved, drill.streak] = place.counts;
        drill.was_missed = place.was_missed;
        drill.time_left = RUSH - 1000 * place.seconds_used;
        drill.deal_from(place.seed, services);
        if let Some(puzzle) = puzzle {
            let theme = match drill.course {
                Course::Theme(theme) => Some(theme),
                _ => None,
            };
            drill.stage = Stage::Dealing(
                services
                    .store
                    .job(async move |_, _| Some(puzzle.exercise(theme))),
            );
        }
        Some(drill)
    }
}
