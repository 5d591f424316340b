//! What is asked once, on whichever screen of games comes first: who the player is, their handling, and for a backup.

use super::names::{Names, readable};
use super::own_handling::HandlingOffer;
use crate::app::screen::Go;
use crate::app::services::{Request, Services};
use crate::app::sharing;
use crate::frame::paint::theme::{GOLD, TEXT};
use crate::ui::{Item, ScreenPage};
use crate::words::Text;

pub struct Prompts {
    /// The name that is in most matches.
    likely_name: Option<String>,
    handling: HandlingOffer,
    offers_backup: bool,
}

#[derive(Clone)]
pub enum Message {
    ThatIsMe,
    ChooseNames,
    TakeHandling(bool),
    BackUp,
    NoBackup,
}

impl Prompts {
    pub fn new(services: &mut Services) -> Prompts {
        let has_games = !services.store.replays().is_empty();
        let settings = &mut services.settings;
        let offers_backup = has_games && services.device.may_erase && !settings.has_offered_backup;
        settings.has_offered_backup |= offers_backup;
        if has_games {
            services.request(Request::KeepStorage);
        }
        let mut prompts = Prompts {
            likely_name: None,
            handling: HandlingOffer::default(),
            offers_backup,
        };
        prompts.find_name(services);
        prompts
    }

    pub fn find_name(&mut self, services: &mut Services) {
        if asks_name(services) {
            self.likely_name = services
                .store
                .players()
                .into_iter()
                .next()
                .map(|(person, _)| person.name);
        }
    }

    pub fn add_to<M>(&self, page: &mut ScreenPage<M>, wrap: fn(Message) -> M, services: &Services) {
        let button = |label, message| Item::button(services.text(label), wrap(message));
        if let Some(name) = self.likely_name.as_ref().filter(|_| asks_name(services)) {
            page.add(Item::note(services.text(Text::AreYou(&readable(name)))).coloured(TEXT));
            page.row([
                button(Text::ThatIsMe, Message::ThatIsMe),
                button(Text::SomeoneElse, Message::ChooseNames),
            ]);
        }
        self.handling.add_to(
            page,
            |is_taken| wrap(Message::TakeHandling(is_taken)),
            services,
        );
        if self.offers_backup && services.device.may_erase {
            page.add(Item::note(services.text(Text::MayBeErased)).coloured(GOLD));
            page.row([
                button(Text::ExportEverything, Message::BackUp),
                button(Text::NotNow, Message::NoBackup),
            ]);
        }
    }

    pub fn handle(&mut self, message: Message, services: &mut Services) -> Go {
        match message {
            Message::ThatIsMe => {
                services.settings.has_asked_name = true;
                services.settings.my_names.extend(self.likely_name.take());
                self.handling = HandlingOffer::find(services);
                Go::Refresh
            }
            Message::TakeHandling(is_taken) => {
                self.handling.answer(is_taken, services);
                Go::Stay
            }
            Message::ChooseNames => Go::open(Names::new(services)),
            Message::BackUp => {
                self.offers_backup = false;
                sharing::back_up(services)
            }
            Message::NoBackup => {
                self.offers_backup = false;
                Go::Stay
            }
        }
    }
}

fn asks_name(services: &Services) -> bool {
    !services.settings.has_asked_name && services.settings.my_names.is_empty()
}
