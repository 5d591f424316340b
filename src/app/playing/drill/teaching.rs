//! What a drill shows round the well: the task, the figures, the answer and a remark.

use super::{Drill, Stage};
use crate::app::keymap::KeyMap;
use crate::app::services::Services;
use crate::frame::paint::theme::{GOLD, GOOD, MUTED, ORANGE};
use crate::frame::{Control, Teaching, clock};
use crate::game::Action;
use crate::train::{Course, State};
use crate::words::Text;

impl Drill {
    pub(super) fn teaching(&self, services: &Services) -> Teaching {
        let well = self.table.play().well();
        let keys = &KeyMap::new(self.table.setup(), services);
        let lang = services.lang();
        let figure = |label, count: u32| (lang.text(label), count.to_string());
        let mut teaching = Teaching {
            title: Some(match self.course {
                Course::Daily(_) if self.seen.len() > 1 => Text::Puzzles,
                _ => self.course.title(),
            }),
            figures: Some([
                figure(Text::Exercise, self.tried),
                figure(Text::FirstTry, self.solved),
                match self.course {
                    Course::Rush => (lang.text(Text::Time), clock(self.time_left.max(0), 0)),
                    Course::Mistakes(_) => (lang.text(Text::Rating), self.rating.to_string()),
                    _ => figure(Text::InARow, self.streak),
                },
            ]),
            ..Teaching::default()
        };
        if let Stage::Dealing(dealer) = &self.stage {
            teaching.caption = lang.text(match self.course {
                _ if !dealer.is_done() => Text::Dealing,
                Course::Mistakes(_) => Text::NoMoreOfThisHabit,
                _ => Text::NoPerfectClear,
            });
            return teaching;
        }
        let Some(exercise) = &self.exercise else {
            return teaching;
        };
        teaching.caption = exercise.task(lang);
        teaching.outlines = exercise.answer();
        teaching.strength = if self.shows_answer {
            1.0
        } else {
            exercise.guidance()
        };
        let next = teaching
            .outlines
            .first()
            .filter(|_| teaching.strength > 0.0);
        let needs_hold = next.is_some_and(|next| next.kind != well.block().kind);
        let tip = if self.is_waiting() {
            None
        } else if !exercise.actions().is_empty() {
            Some(how_to(exercise.actions(), keys, services))
        } else if needs_hold {
            Some(lang.text(Text::HoldFirst))
        } else {
            let shows_a_way =
                self.fault.is_some() && self.shows_answer && self.course != Course::Finesse;
            shows_a_way.then(|| lang.text(Text::HereIsAWay))
        };
        let is_from_a_game = exercise
            .puzzle()
            .is_some_and(|puzzle| puzzle.fault.is_some());
        teaching.remark = match (&self.fault, tip) {
            _ if exercise.state() == State::Done && self.course != Course::Finesse => {
                Some((lang.text(Text::WellDone), GOOD))
            }
            (Some(fault), Some(tip)) => Some((format!("{} · {tip}", fault[lang as usize]), ORANGE)),
            (Some(fault), None) => Some((fault[lang as usize].clone(), ORANGE)),
            (None, Some(tip)) => Some((tip, GOLD)),
            (None, None) => is_from_a_game.then(|| (lang.text(Text::FromYourGame), MUTED)),
        };
        teaching
    }
}

/// The player's own key or gesture for each move.
fn how_to(actions: &[Action], keys: &KeyMap, services: &Services) -> String {
    let tell = |&action: &Action| {
        let control = Control::Play(action);
        let way = if services.device.touch {
            let gesture = control
                .gesture()
                .filter(|_| !services.settings.touch_buttons);
            services.text(gesture.unwrap_or(Text::ItsButton))
        } else {
            keys.labels(0, control)
                .into_iter()
                .next()
                .unwrap_or_default()
        };
        services.text(Text::LabelIs(&services.text(control.label()), &way))
    };
    Vec::from_iter(actions.iter().map(tell)).join(&services.text(Text::Comma))
}
