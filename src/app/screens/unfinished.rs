//! Every unfinished game, to continue or to end.

use super::confirm::Confirm;
use crate::app::cards;
use crate::app::playing::Solo;
use crate::app::screen::{Go, Screen, titled};
use crate::app::services::Services;
use crate::store::{GameId, Save, records};
use crate::ui::{Item, ScreenPage};
use crate::words::Text;

pub struct Unfinished {
    in_play: GameId,
    saves: Vec<Save>,
}

#[derive(Clone)]
pub enum Message {
    Continue(GameId),
    End(GameId),
}

impl Unfinished {
    pub fn new(in_play: GameId, saves: Vec<Save>) -> Unfinished {
        Unfinished { in_play, saves }
    }
}

/// Reads the save again, as another window may have played on since it was listed.
pub fn continue_game(id: GameId, services: &mut Services) -> Go {
    match services.store.load_save(id) {
        Some(save) => Go::play(Solo::carry_on(&save, services)),
        None => {
            services.tell(Text::FinishedElsewhere);
            Go::Refresh
        }
    }
}

impl Screen for Unfinished {
    type Message = Message;

    fn page<'a>(&'a self, services: &'a Services) -> ScreenPage<'a, Message> {
        let mut page = titled(services.text(Text::Unfinished), services);
        page.keeps_to_top = true;
        for save in &self.saves {
            page.add(
                cards::unfinished_game(&save.replay, &save.play, services)
                    .sends(Message::Continue(save.id)),
            );
            page.row([
                Item::note(records::date(&save.note.saved)),
                Item::button(services.text(Text::EndGame), Message::End(save.id)).wide(132.0),
            ]);
        }
        page
    }

    fn handle(&mut self, message: Message, services: &mut Services) -> Go {
        match message {
            Message::Continue(id) => continue_game(id, services),
            Message::End(id) => {
                let is_at_stake =
                    |save: &Save| save.id == id && services.is_at_stake(&save.replay.setup);
                Go::open(Confirm::EndGame(id, self.saves.iter().any(is_at_stake)))
            }
        }
    }

    fn refresh(&mut self, services: &mut Services) {
        self.saves = services.store.saves_but(self.in_play);
    }
}
