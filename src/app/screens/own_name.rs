//! The name that a friend sees in a room.

use super::join::draw_field;
use crate::app::screen::{Go, KeyPress, Screen, titled};
use crate::app::services::{Platform, Services};
use crate::formats::text::printable;
use crate::net::LONGEST_NAME;
use crate::ui::{Item, Key, ScreenPage, Source};
use crate::words::Text;

pub struct OwnName(String);

impl OwnName {
    /// Only the page's own field takes an input method, so that opens at once.
    pub fn new(services: &mut Services) -> OwnName {
        let name = services.settings.name.clone();
        if services.device.platform == Platform::Browser {
            services.ask_for_text(Text::AboutYourName, &name);
        }
        OwnName(name)
    }
}

#[derive(Clone)]
pub enum Message {
    Keep,
    Paste,
}

impl Screen for OwnName {
    type Message = Message;

    fn page<'a>(&'a self, services: &'a Services) -> ScreenPage<'a, Message> {
        let mut page = titled(services.text(Text::YourName), services);
        // A finger has no keys, so it is asked for the text.
        let on_field = if services.device.touch {
            Message::Paste
        } else {
            Message::Keep
        };
        page.add(
            Item::chart(56.0, |canvas, area| draw_field(canvas, area, &self.0, "")).sends(on_field),
        );
        page.row([
            Item::button(services.text(Text::UseThisName), Message::Keep),
            Item::button(services.text(Text::Paste), Message::Paste),
        ]);
        page.add(Item::note(services.text(Text::AboutYourName)));
        page
    }

    fn handle(&mut self, message: Message, services: &mut Services) -> Go {
        match message {
            Message::Keep => services.settings.name = self.0.trim().into(),
            Message::Paste => {
                services.ask_for_text(Text::AboutYourName, &self.0);
                return Go::Stay;
            }
        }
        Go::Back
    }

    /// No key that types is a shortcut here.
    fn press(&mut self, key: KeyPress, _: Option<Message>, _: &mut Services) -> Option<Go> {
        match key.source {
            Source::Key(Key::Backspace) => drop(self.0.pop()),
            Source::Key(key) if key == Key::Space || key.label().len() == 1 => {}
            _ => return None,
        }
        Some(Go::Stay)
    }

    fn type_in(&mut self, typed: char) {
        if !typed.is_control() && self.0.chars().count() < LONGEST_NAME {
            self.0.push(typed);
        }
    }

    fn paste(&mut self, text: &str, services: &mut Services) -> Go {
        self.0.clear();
        for typed in printable(text.trim(), LONGEST_NAME).chars() {
            self.type_in(typed);
        }
        match services.device.platform {
            Platform::Browser => self.handle(Message::Keep, services),
            Platform::Desktop | Platform::Terminal => Go::Stay,
        }
    }
}
