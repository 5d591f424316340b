//! The seed that new games are dealt from.

use crate::app::screen::{Go, KeyPress, Screen, titled};
use crate::app::services::Services;
use crate::ui::{Item, Key, ScreenPage, Source};
use crate::words::Text;

pub struct Seed;

#[derive(Clone)]
pub enum Message {
    Digit(u64),
    Delete,
    Random,
}

impl Screen for Seed {
    type Message = Message;

    fn page<'a>(&'a self, services: &'a Services) -> ScreenPage<'a, Message> {
        let mut page = titled(services.text(Text::Seed), services);
        let seed = services
            .fixed_seed
            .map_or(services.text(Text::Random), |seed| seed.to_string());
        page.add(Item::figure(services.text(Text::Seed), seed));
        let digit = |digit: u64| Item::button(digit.to_string(), Message::Digit(digit));
        for first in [1, 4, 7] {
            page.row((first..first + 3).map(digit));
        }
        page.row([
            Item::button(services.text(Text::Random), Message::Random),
            digit(0),
            Item::button(services.text(Text::Delete), Message::Delete),
        ]);
        page.add(Item::note(services.text(Text::AboutSeed)));
        page
    }

    fn handle(&mut self, message: Message, services: &mut Services) -> Go {
        let seed = services.fixed_seed;
        services.fixed_seed = match message {
            Message::Digit(digit) => seed
                .unwrap_or(0)
                .checked_mul(10)
                .and_then(|tens| tens.checked_add(digit))
                .or(seed),
            Message::Delete => seed.filter(|&seed| seed >= 10).map(|seed| seed / 10),
            Message::Random => None,
        };
        Go::Stay
    }

    fn press(&mut self, key: KeyPress, _: Option<Message>, services: &mut Services) -> Option<Go> {
        let message = match key.source {
            Source::Key(Key::Backspace) => Message::Delete,
            Source::Key(key) => Message::Digit(key.digit()?),
            _ => return None,
        };
        Some(self.handle(message, services))
    }
}
