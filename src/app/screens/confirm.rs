//! Asking before something that cannot be undone.

use crate::app::playing::{self, Playing};
use crate::app::screen::{Go, KeyPress, Screen};
use crate::app::services::Services;
use crate::frame::paint::theme::DANGER;
use crate::play::Session;
use crate::store::GameId;
use crate::store::bindings::Bindings;
use crate::store::library::FALSE_START;
use crate::store::records::Entry;
use crate::store::settings::Settings;
use crate::ui::{Item, ScreenPage, Source};
use crate::words::Text;

pub enum Confirm {
    ResetKeys,
    DeleteReplay(Box<Entry>),
    DeleteFalseStarts(Vec<Entry>),
    EndGame(GameId),
    /// With the key or the finger that asked, if it was in the middle of play.
    LoseRecord(playing::Message, Option<Source>),
    /// With the game that is to be played instead.
    LeaveRoom(Option<Box<Playing>>),
    UseKeys(Box<Settings>),
}

#[derive(Clone)]
pub enum Message {
    No,
    Yes,
}

impl Screen for Confirm {
    type Message = Message;

    fn page<'a>(&'a self, services: &'a Services) -> ScreenPage<'a, Message> {
        let (deed, consequence) = match self {
            Confirm::ResetKeys => (Text::ResetKeys, Text::AboutResetKeys),
            Confirm::DeleteReplay(_) => (Text::Delete, Text::AboutDelete),
            Confirm::DeleteFalseStarts(_) => (Text::Delete, Text::AboutFalseStarts(FALSE_START)),
            Confirm::LoseRecord(playing::Message::Control(control), _) => {
                (control.label(), Text::AboutLosingTheRecord)
            }
            Confirm::LoseRecord(..) => (Text::GoOn, Text::LookingCostsTheRecord),
            Confirm::LeaveRoom(_) => (Text::LeaveTheRoom, Text::AboutLeavingTheRoom),
            Confirm::UseKeys(_) => (Text::UseTheseKeys, Text::AboutTheseKeys),
            Confirm::EndGame(_) => (Text::EndGame, Text::AboutEndGame),
        };
        let mut page = ScreenPage::headed(vec![Item::title(services.text(Text::AreYouSure))]);
        page.add(Item::note(services.text(consequence)));
        page.row([
            Item::button(services.text(Text::Cancel), Message::No),
            Item::button(services.text(deed), Message::Yes).coloured(DANGER),
        ]);
        page
    }

    fn handle(&mut self, message: Message, services: &mut Services) -> Go {
        match (message, &mut *self) {
            (Message::No, _) => return self.back(),
            (Message::Yes, Confirm::LeaveRoom(game)) => {
                let leave = Go::Game(playing::Message::LeaveRoom);
                return Go::BackThen(game.take().map_or(leave, Go::LeaveRoomAndPlay).into());
            }
            (Message::Yes, Confirm::UseKeys(other)) => {
                services.settings = services.settings.with_keys_of(other)
            }
            (Message::Yes, Confirm::LoseRecord(message, _)) => {
                let anyway = playing::Message::Anyway(message.clone().into());
                return Go::BackThen(Go::Game(anyway).into());
            }
            (Message::Yes, Confirm::ResetKeys) => services.settings.bindings = Bindings::default(),
            (Message::Yes, Confirm::DeleteReplay(entry)) => services.store.delete_replay(entry),
            (Message::Yes, Confirm::DeleteFalseStarts(entries)) => {
                for entry in entries {
                    services.store.delete_replay(entry);
                }
            }
            (Message::Yes, Confirm::EndGame(id)) => {
                if let Some(save) = services.store.load_save(*id) {
                    playing::record(save.id, &Session::resume(&save.replay), &services.store);
                }
            }
        }
        Go::Back
    }

    fn press(&mut self, key: KeyPress, _: Option<Message>, services: &mut Services) -> Option<Go> {
        let is_again =
            matches!(self, Confirm::LoseRecord(_, Some(source)) if *source == key.source);
        (is_again && !key.repeats).then(|| self.handle(Message::Yes, services))
    }

    fn back(&self) -> Go {
        match self {
            Confirm::LoseRecord(_, Some(_)) => Go::Resume,
            _ => Go::Back,
        }
    }
}
