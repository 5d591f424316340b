//! The ten best of each edition and mode.

use super::library::Library;
use crate::app::screen::{Go, Screen, titled};
use crate::app::services::Services;
use crate::app::sharing;
use crate::frame::paint::theme;
use crate::play::Setup;
use crate::store::records::{self, Category, Entry};
use crate::ui::{Item, ScreenPage, cycle};
use crate::words::Text;

pub struct Records {
    category: Category,
    best: Vec<Entry>,
}

#[derive(Clone)]
pub enum Message {
    Back,
    StepCategory(i32),
    Watch(usize),
    Library,
    BackUp,
}

fn categories() -> Vec<Category> {
    let mut all = Category::all();
    all.retain(|category| category.keeps_records());
    all
}

impl Records {
    pub fn new(current: &Setup, services: &mut Services) -> Records {
        let mut screen = Records {
            category: cycle(&categories(), Category::of(current), 0),
            best: Vec::new(),
        };
        screen.refresh(services);
        screen
    }
}

impl Screen for Records {
    type Message = Message;

    fn page<'a>(&'a self, services: &'a Services) -> ScreenPage<'a, Message> {
        let lang = services.lang();
        let mut page = titled(lang.text(Text::Records), Message::Back, services);
        page.keeps_to_top = true;
        page.add(Item::choice(
            String::new(),
            self.category.title(lang),
            Message::StepCategory,
        ));
        let note = match self.best.is_empty() {
            true => Text::NoRecords,
            false => Text::ChooseAGame,
        };
        page.add(Item::note(lang.text(note)));
        for (place, entry) in self.best.iter().enumerate() {
            let result = self.category.mode.show(entry.figure.unwrap_or_default());
            let colour = if place == 0 { theme::GOLD } else { theme::TEXT };
            let row = Item::entry(
                format!("#{}      {result}", place + 1),
                String::new(),
                entry.date(),
            );
            page.add(row.coloured(colour).sends(Message::Watch(place)));
        }
        page.row([
            Item::button(lang.text(Text::Library), Message::Library),
            Item::button(lang.text(Text::ExportEverything), Message::BackUp),
        ]);
        page.add(Item::note(lang.text(Text::AboutExportEverything)));
        page
    }

    fn handle(&mut self, message: Message, services: &mut Services) -> Go {
        match message {
            Message::Back => Go::Back,
            Message::Watch(place) => sharing::open_stored(&self.best[place], services),
            Message::Library => Go::open(Library::new(services)),
            Message::BackUp => sharing::back_up(services),
            Message::StepCategory(step) => {
                self.category = cycle(&categories(), self.category, step);
                self.refresh(services);
                Go::Stay
            }
        }
    }

    fn refresh(&mut self, services: &mut Services) {
        self.best = records::best(&services.store.replays(), self.category);
    }
}
