//! What takes the room, and the backup.

use super::confirm::Confirm;
use crate::app::screen::{Go, Screen, titled};
use crate::app::services::{Request, Services};
use crate::app::sharing;
use crate::frame::paint::theme::GOLD;
use crate::store::adding::MAX_IMPORTS;
use crate::store::library::{FALSE_START, Usage};
use crate::store::records::Entry;
use crate::ui::{Item, ScreenPage};
use crate::words::Text;

#[derive(Default)]
pub struct Storage {
    usage: (Usage, Usage),
    false_starts: Vec<Entry>,
}

#[derive(Clone)]
pub enum Message {
    BackUp,
    Restore,
    DeleteFalseStarts,
}

pub fn usage_rows<M>(
    page: &mut ScreenPage<M>,
    (imported, own): (Usage, Usage),
    services: &Services,
) {
    let row = |label, count, usage: Usage| {
        Item::entry(services.text(label), services.text(count), usage.size())
    };
    let of_limit = Text::GamesOfLimit {
        games: imported.games,
        limit: MAX_IMPORTS,
    };
    page.add(row(Text::Imported, of_limit, imported));
    page.add(row(Text::PlayedHere, Text::GameCount(own.games), own));
}

impl Storage {
    pub fn new(services: &mut Services) -> Storage {
        let mut screen = Storage::default();
        screen.refresh(services);
        screen
    }
}

impl Screen for Storage {
    type Message = Message;

    fn page<'a>(&'a self, services: &'a Services) -> ScreenPage<'a, Message> {
        let mut page = titled(services.text(Text::Storage), services);
        usage_rows(&mut page, self.usage, services);
        page.row([
            Item::button(services.text(Text::ExportEverything), Message::BackUp),
            Item::button(services.text(Text::RestoreABackup), Message::Restore),
        ]);
        page.add(Item::note(services.text(Text::AboutExportEverything)));
        if services.device.may_erase {
            page.add(Item::note(services.text(Text::MayBeErased)).coloured(GOLD));
        }
        if !self.false_starts.is_empty() {
            let label = services.text(Text::DeleteFalseStarts(self.false_starts.len()));
            page.add(Item::button(label, Message::DeleteFalseStarts));
            page.add(Item::note(
                services.text(Text::AboutFalseStarts(FALSE_START)),
            ));
        }
        page
    }

    fn handle(&mut self, message: Message, services: &mut Services) -> Go {
        match message {
            Message::BackUp => sharing::back_up(services),
            Message::Restore => {
                services.request(Request::PickFiles);
                Go::Stay
            }
            Message::DeleteFalseStarts => {
                Go::open(Confirm::DeleteFalseStarts(self.false_starts.clone()))
            }
        }
    }

    fn refresh(&mut self, services: &mut Services) {
        self.usage = services.store.usage();
        let games = services.store.library().into_iter();
        let false_starts = games.filter(|game| game.is_a_false_start());
        self.false_starts = false_starts.map(|game| game.entry).collect();
    }
}
