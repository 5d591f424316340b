//! The theme and what else is seen, under a game that shows them.

use super::samples::Sample;
use crate::app::screen::{Go, Screen, titled};
use crate::app::services::Services;
use crate::editions::Edition;
use crate::frame::{self, Ghost, Look, View};
use crate::listed::Listed;
use crate::store::themes::ThemeName;
use crate::ui::{Item, ScreenPage, Stage, cycle};
use crate::words::Text;
use std::rc::Rc;

pub struct Looks {
    sample: Rc<Sample>,
}

#[derive(Clone)]
pub enum Message {
    StepTheme(i32),
    StepGhost(i32),
    StepMotion(i32),
    ToggleFigures,
    ToggleMarks,
}

impl Looks {
    pub fn new() -> Looks {
        Looks {
            sample: Sample::of(Edition::Modern),
        }
    }
}

pub fn switch(is_on: bool) -> Text<'static> {
    if is_on { Text::On } else { Text::Off }
}

impl Screen for Looks {
    type Message = Message;

    fn page<'a>(&'a self, services: &'a Services) -> ScreenPage<'a, Message> {
        let choice = |label, value, on_step: fn(i32) -> Message| {
            Item::choice(services.text(label), services.text(value), on_step)
        };
        let settings = &services.settings;
        let ghost = match settings.ghost {
            Ghost::Off => Text::Off,
            Ghost::Modern => Text::InModern,
            Ghost::All => Text::Everywhere,
        };
        let mut page = titled(services.text(Text::Looks), services);
        page.add(choice(
            Text::Theme,
            settings.theme.title(),
            Message::StepTheme,
        ));
        page.add(choice(Text::Ghost, ghost, Message::StepGhost));
        page.add(choice(
            Text::MinorFigures,
            switch(settings.minor_figures),
            |_| Message::ToggleFigures,
        ));
        page.add(choice(
            Text::ReducedMotion,
            settings.reduced_motion.map_or(Text::AsTheSystem, switch),
            Message::StepMotion,
        ));
        page.add(choice(
            Text::ColourBlindMarks,
            switch(settings.colour_blind),
            |_| Message::ToggleMarks,
        ));
        page.stage = Some(Stage::new(|canvas, area| {
            let view = View {
                look: Look {
                    narrow: false,
                    ..services.look()
                },
                ..View::of(&self.sample.setup, &self.sample.play, services.lang())
            };
            canvas.in_miniature(|canvas| {
                frame::draw_picture(canvas, area.inset(6.0).fit(view.size()), &view)
            });
        }));
        page
    }

    fn handle(&mut self, message: Message, services: &mut Services) -> Go {
        let settings = &mut services.settings;
        match message {
            Message::StepTheme(step) => {
                let count = ThemeName::ALL.len() - usize::from(!services.store.has_own_theme());
                let next = cycle(&ThemeName::ALL[..count], settings.theme, step);
                services.set_theme(next);
            }
            Message::StepGhost(step) => {
                settings.ghost = cycle(
                    &[Ghost::Off, Ghost::Modern, Ghost::All],
                    settings.ghost,
                    step,
                )
            }
            Message::StepMotion(step) => {
                settings.reduced_motion = cycle(
                    &[None, Some(true), Some(false)],
                    settings.reduced_motion,
                    step,
                )
            }
            Message::ToggleFigures => settings.minor_figures = !settings.minor_figures,
            Message::ToggleMarks => settings.colour_blind = !settings.colour_blind,
        }
        Go::Stay
    }
}
