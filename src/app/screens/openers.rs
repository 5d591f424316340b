//! The openers, each with a picture of its first payoff.

use super::pictures::draw_opener;
use crate::app::screen::{Go, Screen, titled};
use crate::app::services::Services;
use crate::frame::paint::theme::{GOOD, TEXT};
use crate::openers::OPENERS;
use crate::train::{Course, RUNS_TO_LEARN, Training};
use crate::ui::{Item, ScreenPage};
use crate::words::Text;

pub struct Openers {
    training: Training,
}

#[derive(Clone)]
pub enum Message {
    Learn(usize),
}

impl Openers {
    pub fn new(training: Training) -> Openers {
        Openers { training }
    }
}

impl Screen for Openers {
    type Message = Message;

    fn page<'a>(&'a self, services: &'a Services) -> ScreenPage<'a, Message> {
        let lang = services.lang();
        let mut page = titled(services.text(Text::Openers), services);
        page.across();
        page.row(OPENERS.iter().enumerate().map(|(number, opener)| {
            let run = self.training.run(opener.key()).min(RUNS_TO_LEARN);
            let label = match run {
                0 => opener.name(lang).into(),
                _ => format!("{}  {run}/{RUNS_TO_LEARN}", opener.name(lang)),
            };
            Item::card(label, opener.about(lang).into(), move |canvas, area| {
                draw_opener(canvas, area, opener, services.look())
            })
            .coloured(if run == RUNS_TO_LEARN { GOOD } else { TEXT })
            .sends(Message::Learn(number))
        }));
        page
    }

    fn handle(&mut self, message: Message, services: &mut Services) -> Go {
        match message {
            Message::Learn(number) => Go::drill(Course::Opener(number), services),
        }
    }
}
