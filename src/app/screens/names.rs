//! Which of the names in the library are the player's own.

use crate::app::screen::{Go, Screen, titled};
use crate::app::services::Services;
use crate::formats::text::{is_same_name, printable};
use crate::frame::paint::{has_glyph, theme};
use crate::ui::{Item, ScreenPage};
use crate::words::Text;

const NAMES_PER_PAGE: usize = 20;
/// A longer name would squeeze the words beside it.
pub const LONGEST_SHOWN: usize = 20;

pub struct Names {
    /// Each with its number of games.
    names: Vec<(String, usize)>,
    max_shown: usize,
}

#[derive(Clone)]
pub enum Message {
    Back,
    Toggle(usize),
    More,
}

/// A name from a file, as the font can show it.
pub fn readable(name: &str) -> String {
    let shown = |letter| if has_glyph(letter) { letter } else { '?' };
    printable(name, LONGEST_SHOWN).chars().map(shown).collect()
}

impl Names {
    pub fn new(services: &mut Services) -> Names {
        services.settings.has_asked_name = true;
        let mut names = services.store.names();
        for mine in &services.settings.my_names {
            if !names.iter().any(|(name, _)| is_same_name(name, mine)) {
                names.push((mine.clone(), 0));
            }
        }
        names.sort_by_key(|(name, _)| !services.settings.is_my_name(name));
        Names {
            names,
            max_shown: NAMES_PER_PAGE,
        }
    }
}

impl Screen for Names {
    type Message = Message;

    fn page<'a>(&'a self, services: &'a Services) -> ScreenPage<'a, Message> {
        let mut page = titled(services.text(Text::MyNames), Message::Back, services);
        page.keeps_to_top = true;
        page.add(Item::note(services.text(Text::AboutMyNames)));
        for (place, (name, games)) in self.names.iter().enumerate().take(self.max_shown) {
            let (mark, colour) = match services.settings.is_my_name(name) {
                true => (services.text(Text::Me), theme::ACCENT),
                false => (String::new(), theme::TEXT),
            };
            let row = Item::entry(readable(name), services.text(Text::GameCount(*games)), mark);
            page.add(row.coloured(colour).sends(Message::Toggle(place)));
        }
        if self.names.len() > self.max_shown {
            page.add(Item::button(services.text(Text::More), Message::More));
        }
        page
    }

    fn handle(&mut self, message: Message, services: &mut Services) -> Go {
        let settings = &mut services.settings;
        match message {
            Message::Back => return Go::Back,
            Message::More => self.max_shown += NAMES_PER_PAGE,
            Message::Toggle(place) => {
                let (name, _) = &self.names[place];
                if settings.is_my_name(name) {
                    settings.my_names.retain(|mine| !is_same_name(mine, name));
                } else {
                    settings.my_names.push(name.clone());
                }
            }
        }
        Go::Stay
    }
}
