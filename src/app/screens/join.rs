//! The address of a room to join, pasted or typed.

use crate::app::screen::{Go, KeyPress, Screen, titled};
use crate::app::services::Services;
use crate::app::{Content, sharing};
use crate::error::{Error, FileKind};
use crate::frame::paint::theme::{ACCENT, DANGER, MUTED, TEXT};
use crate::frame::paint::{Canvas, Ink, Rect, rect};
use crate::net::RoomOptions;
use crate::ui::{Item, Key, ScreenPage, Source};
use crate::words::Text;

const MAX_TYPED: usize = 200;
const EXAMPLE: &str = "192.168.1.5:7878/abcd";

pub struct Join {
    address: String,
    /// What is played if nobody is there yet.
    terms: RoomOptions,
    problem: Option<Error>,
}

#[derive(Clone)]
pub enum Message {
    Join,
    Paste,
}

impl Join {
    pub fn new(terms: RoomOptions) -> Join {
        Join {
            address: String::new(),
            terms,
            problem: None,
        }
    }
}

/// A line being typed, or an example of one. The end of a long one stays in view.
pub fn draw_field(canvas: &mut Canvas, area: Rect, typed: &str, example: &str) {
    let (shown, colour) = match typed {
        "" => (example, MUTED),
        typed => (typed, TEXT),
    };
    let ink = Ink::new(17.0, colour).mono();
    let mut ends = shown.char_indices().map(|(start, _)| &shown[start..]);
    let shown = ends
        .find(|end| ink.measure(end) <= area.w - 4.0)
        .unwrap_or_default();
    let top = area.centre().1 - 9.0;
    canvas.text((area.x, top), shown, ink);
    let caret = if typed.is_empty() {
        -3.0
    } else {
        ink.measure(shown)
    };
    canvas.rule(rect(area.x + caret, top - 2.0, 2.0, 22.0), ACCENT);
}

impl Screen for Join {
    type Message = Message;

    fn page<'a>(&'a self, services: &'a Services) -> ScreenPage<'a, Message> {
        let mut page = titled(services.text(Text::Join), services);
        // A finger has no keys, so it is asked for the text.
        let on_field = if self.address.is_empty() || services.device.touch {
            Message::Paste
        } else {
            Message::Join
        };
        page.add(
            Item::chart(56.0, |canvas, area| {
                draw_field(canvas, area, &self.address, EXAMPLE)
            })
            .sends(on_field),
        );
        page.row([
            Item::button(services.text(Text::Join), Message::Join)
                .only_if(!self.address.is_empty()),
            Item::button(services.text(Text::Paste), Message::Paste),
        ]);
        page.add(match &self.problem {
            Some(why) => {
                Item::note(services.text(Text::Sentence(&services.cause(why)))).coloured(DANGER)
            }
            None => Item::note(services.text(Text::HowToJoin)),
        });
        page
    }

    fn handle(&mut self, message: Message, services: &mut Services) -> Go {
        match message {
            Message::Paste => services.ask_for_text(Text::AboutJoin, &self.address),
            Message::Join => match services.enter_room(&self.address, self.terms) {
                Ok(go) => return go,
                Err(why) => self.problem = Some(why),
            },
        }
        Go::Stay
    }

    /// No key that types is a shortcut here.
    fn press(&mut self, key: KeyPress, _: Option<Message>, _: &mut Services) -> Option<Go> {
        match key.source {
            Source::Key(Key::Backspace) => drop(self.address.pop()),
            Source::Key(key) if key.label().len() == 1 => {}
            _ => return None,
        }
        Some(Go::Stay)
    }

    fn type_in(&mut self, typed: char) {
        if typed.is_ascii_graphic() && self.address.len() < MAX_TYPED {
            self.address.push(typed);
            self.problem = None;
        }
    }

    fn paste(&mut self, text: &str, services: &mut Services) -> Go {
        match Content::of_text(text) {
            Ok(Content::Room(_))
            | Err(Error::NotOurs | Error::BelongsElsewhere(FileKind::PageAddress)) => {}
            _ => return sharing::paste(text, services),
        }
        let entered = services.enter_room(text, self.terms);
        self.problem = entered.as_ref().err().cloned();
        if let Some(room) = services.room().filter(|_| entered.is_ok()) {
            self.address = room.address.link();
        }
        entered.unwrap_or(Go::Stay)
    }
}
