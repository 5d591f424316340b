//! The ten best of each edition and mode, and the latest games.

use crate::app::screen::{Go, Screen, titled};
use crate::app::services::{Request, Services, Venue};
use crate::app::sharing;
use crate::frame::paint::theme;
use crate::play::Setup;
use crate::store::records::{self, Category, Entry};
use crate::ui::{Item, Page, cycle};
use crate::words::Text;

const LATEST: usize = 30;

pub struct Records {
    /// `None` shows the latest games of every kind.
    category: Option<Category>,
    replays: Vec<Entry>,
}

#[derive(Clone)]
pub enum Message {
    Back,
    StepCategory(i32),
    Watch(Box<Entry>),
    PickFile,
}

impl Records {
    pub fn new(current: &Setup, services: &Services) -> Records {
        let category = Some(Category::of(current)).filter(|category| category.keeps_records());
        Records {
            category,
            replays: records::newest_first(services.store.replays()),
        }
    }

    fn entries(&self) -> Vec<Entry> {
        match self.category {
            Some(category) => records::best(&self.replays, category),
            None => self.replays.iter().take(LATEST).cloned().collect(),
        }
    }
}

impl Screen for Records {
    type Message = Message;

    fn page<'a>(&'a self, services: &'a Services) -> Page<'a, Message> {
        let lang = services.lang();
        let mut page = titled(lang.text(Text::Records), Message::Back, services);
        page.keeps_to_top = true;
        let shown = self
            .category
            .map_or(lang.text(Text::LatestGames), |category| {
                category.title(lang)
            });
        page.add(Item::choice(String::new(), shown, Message::StepCategory));
        let entries = self.entries();
        page.add(Item::note(lang.text(if entries.is_empty() {
            Text::NoRecords
        } else {
            Text::ChooseAGame
        })));
        for (place, entry) in (1..).zip(entries) {
            let result = entry
                .figure
                .map_or(String::new(), |figure| entry.category.show(figure));
            let name = if self.category.is_some() {
                format!("#{place}")
            } else {
                entry.category.title(lang)
            };
            let colour = if place == 1 && self.category.is_some() {
                theme::GOLD
            } else {
                theme::TEXT
            };
            let item = Item::entry(format!("{name}      {result}"), String::new(), entry.date());
            page.add(item.coloured(colour).sends(Message::Watch(entry.into())));
        }
        if services.device.venue == Venue::Browser {
            page.add(Item::button(
                lang.text(Text::OpenReplayFile),
                Message::PickFile,
            ));
        }
        page
    }

    fn handle(&mut self, message: Message, services: &mut Services) -> Go {
        match message {
            Message::Back => return Go::Back,
            Message::StepCategory(step) => {
                let ranked = Category::all()
                    .into_iter()
                    .filter(|category| category.keeps_records());
                let choices: Vec<Option<Category>> = ranked.map(Some).chain([None]).collect();
                self.category = cycle(&choices, self.category, step);
            }
            Message::Watch(entry) => {
                return sharing::open_file(
                    &entry.name(),
                    services.store.read_replay(&entry),
                    services,
                );
            }
            Message::PickFile => services.request(Request::PickFile),
        }
        Go::Stay
    }
}
