//! Which of the names in the library are the player's own.

use super::own_handling::HandlingOffer;
use crate::app::screen::{Go, Screen, titled};
use crate::app::services::Services;
use crate::formats::text::printable;
use crate::frame::paint::theme;
use crate::import::Person;
use crate::ui::{Item, ScreenPage};
use crate::words::Text;

const NAMES_PER_PAGE: usize = 20;
/// A longer name would squeeze the words beside it.
const LONGEST_SHOWN: usize = 20;

pub struct Names {
    /// Each with its number of games.
    names: Vec<(Person, usize)>,
    max_shown: usize,
    handling: HandlingOffer,
}

#[derive(Clone)]
pub enum Message {
    Toggle(usize),
    More,
    TakeHandling(bool),
}

/// A name from a file or from a friend, as it is shown.
pub fn readable(name: &str) -> String {
    printable(name, LONGEST_SHOWN)
}

impl Names {
    pub fn new(services: &mut Services) -> Names {
        services.settings.has_asked_name = true;
        let mut names = services.store.players();
        for mine in &services.settings.my_names {
            if !names.iter().any(|(person, _)| person.is_called(mine)) {
                names.push((Person::new(mine.clone(), None), 0));
            }
        }
        names.sort_by_key(|(person, _)| !person.is_one_of(&services.settings.my_names));
        Names {
            names,
            max_shown: NAMES_PER_PAGE,
            handling: HandlingOffer::default(),
        }
    }
}

impl Screen for Names {
    type Message = Message;

    fn page<'a>(&'a self, services: &'a Services) -> ScreenPage<'a, Message> {
        let mut page = titled(services.text(Text::MyNames), services);
        page.keeps_to_top = true;
        page.add(Item::note(services.text(Text::AboutMyNames)));
        for (place, (person, games)) in self.names.iter().enumerate().take(self.max_shown) {
            let (mark, colour) = match person.is_one_of(&services.settings.my_names) {
                true => (services.text(Text::Me), theme::ACCENT),
                false => (String::new(), theme::TEXT),
            };
            let row = Item::entry(
                readable(&person.name),
                services.text(Text::GameCount(*games)),
                mark,
            );
            page.add(row.coloured(colour).sends(Message::Toggle(place)));
        }
        if self.names.len() > self.max_shown {
            page.add(Item::button(services.text(Text::More), Message::More));
        }
        self.handling
            .add_to(&mut page, Message::TakeHandling, services);
        page
    }

    fn handle(&mut self, message: Message, services: &mut Services) -> Go {
        let settings = &mut services.settings;
        match message {
            Message::More => self.max_shown += NAMES_PER_PAGE,
            Message::TakeHandling(is_taken) => self.handling.answer(is_taken, services),
            Message::Toggle(place) => {
                let (person, _) = &self.names[place];
                if person.is_one_of(&settings.my_names) {
                    settings.my_names.retain(|mine| !person.is_called(mine));
                    self.handling = HandlingOffer::default();
                } else {
                    settings.my_names.push(person.name.clone());
                    self.handling = HandlingOffer::find(services);
                }
            }
        }
        Go::Stay
    }
}
