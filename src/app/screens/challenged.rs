//! A friend's challenge, or their answer to ours, as it arrives.

use super::comparison;
use crate::app::playing::{Rival, Solo};
use crate::app::screen::{Go, Screen, titled};
use crate::app::services::Services;
use crate::formats::challenge::Challenge;
use crate::frame::paint::theme::{ACCENT, GOLD};
use crate::play::Setup;
use crate::ui::{Item, ScreenPage};
use crate::words::Text;

pub struct Challenged {
    challenge: Challenge,
    setup: Setup,
}

#[derive(Clone)]
pub enum Message {
    Race,
}

impl Challenged {
    pub fn new(challenge: Challenge) -> Challenged {
        Challenged {
            setup: challenge.run.setup(),
            challenge,
        }
    }
}

impl Screen for Challenged {
    type Message = Message;

    fn page<'a>(&'a self, services: &'a Services) -> ScreenPage<'a, Message> {
        let Challenge { run, answers } = &self.challenge;
        let lang = services.lang();
        let title = if answers.is_some() {
            Text::AnAnswer
        } else {
            Text::AChallenge
        };
        let mut page = titled(lang.text(title), services);
        match answers {
            Some(challenge) => {
                // An answer's link may be opened by either of the two, so neither is "you".
                let both = [(*challenge, Text::Challenger), (run.stats, Text::Answerer)];
                comparison::add_both(&mut page, run.mode, both, lang)
            }
            None => {
                comparison::add_stats(&mut page, run.mode, Text::Friend, run.stats, ACCENT, lang)
            }
        }
        let race = Item::entry(
            lang.text(Text::RaceIt),
            lang.text(run.mode.about),
            lang.text(run.mode.title),
        );
        page.add(race.coloured(GOLD).sends(Message::Race));
        page.add(Item::note(lang.text(Text::AboutRacing)));
        page
    }

    fn handle(&mut self, message: Message, services: &mut Services) -> Go {
        match message {
            Message::Race => Go::play(Solo::race(
                self.challenge.run.clone(),
                Rival::Friend,
                services,
            )),
        }
    }

    fn other_game(&self) -> Option<&Setup> {
        Some(&self.setup)
    }
}
