//! Asking before something that cannot be undone.

use crate::app::finishing::finish_game;
use crate::app::playing;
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
    /// With whether it is a match on the ladder, which is then lost.
    EndGame(GameId, bool),
    /// With the key or the finger that asked, if it was in the middle of play.
    LoseRecord(playing::Message, Option<Source>),
    /// With the game that is to be played instead.
    LeaveRoom(Option<Go>),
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
            Confirm::EndGame(_, false) => (Text::EndGame, Text::AboutEndGame),
            Confirm::EndGame(_, true) => (Text::EndGame, Text::AboutEndLadder),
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
                return Go::Back.then(match game.take() {
                    Some(play) => Go::LeaveRoom.then(play),
                    None => Go::LeaveRoom,
                });
            }
            (Message::Yes, Confirm::UseKeys(other)) => {
                services.settings = services.settings.with_keys_of(other)
            }
            (Message::Yes, Confirm::LoseRecord(message, _)) => {
                let anyway = playing::Message::Anyway(message.clone().into());
                return Go::Back.then(Go::Game(anyway));
            }
            (Message::Yes, Confirm::ResetKeys) => services.settings.bindings = Bindings::default(),
            (Message::Yes, Confirm::DeleteReplay(entry)) => services.store.delete_replay(entry),
            (Message::Yes, Confirm::DeleteFalseStarts(entries)) => {
                for entry in entries {
                    services.store.delete_replay(entry);
                }
            }
            (Message::Yes, Confirm::EndGame(id, _)) => {
                if let Some(save) = services.store.load_save(*id) {
                    finish_game(save.id, &Session::resume(&save.replay), services);
                    if services.is_at_stake(&save.replay.setup) {
                        services.step_on_the_ladder(-1);
                    }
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
