//! Sharing a position or a whole game.

use super::{Game, Message, Study};
use crate::app::services::{Platform, Request, Services};
use crate::app::sharing;
use crate::coach::with_garbage_due;
use crate::formats::{fumen, sim};
use crate::play::{Mode, Play, Setup};
use crate::position::keys;
use crate::ui::{Item, ScreenPage};
use crate::words::Text;
use serde_json::{Value, json};

#[derive(Clone, Copy)]
pub enum Share {
    Position,
    Fumen,
    File,
    Link,
}

impl Study {
    pub(super) fn add_sharing(&self, page: &mut ScreenPage<Message>, services: &Services) {
        let button = |label, message| Item::button(services.text(label), message);
        let share = |label, share| button(label, Message::Share(share));
        let is_judged = self.piece < self.review().verdicts.len();
        page.add(share(Text::CopyThisPosition, Share::Position).only_if(is_judged));
        let mut whole_game = Vec::new();
        if fumen::can_hold(self.round.recording.setup().edition.rules()) {
            whole_game.push(share(Text::CopyFumen, Share::Fumen));
        }
        whole_game.push(share(Text::Export, Share::File));
        if services.device.platform == Platform::Browser {
            whole_game.push(share(Text::CopyLink, Share::Link));
        }
        page.add(Item::note(services.text(Text::TheWholeGame)));
        page.row(whole_game);
        if let Some((_, is_pinned)) = self.stored {
            let pin = if is_pinned { Text::Unpin } else { Text::Pin };
            page.row([
                button(pin, Message::TogglePin),
                button(Text::Delete, Message::Delete),
            ]);
        }
    }

    pub(super) fn share(&self, share: Share, services: &mut Services) {
        let recording = &*self.round.recording;
        let file = match (share, &self.game) {
            (Share::Fumen, _) => {
                return sharing::copy_fumen(
                    fumen::of_recording(recording, self.round.seat),
                    services,
                );
            }
            (Share::Position, _) => Ok(self.position_file().unwrap_or_default()),
            (_, Game::Ours(timeline)) => sim::write_replay(&timeline.replay, &timeline.outcome),
            (_, Game::Imported(import)) => Ok(import.text.clone()),
        };
        match (share, file) {
            (_, Err(why)) => services.warn(Text::CannotShare(&services.cause(&why))),
            (Share::File, Ok(text)) => {
                let name = format!(
                    "fangkuai-{}-{}.json",
                    recording.setup().edition.name(),
                    services.store.host.stamp()
                );
                services.request(Request::Download { name, text });
            }
            (_, Ok(text)) => sharing::copy_link(&text, services),
        }
    }

    /// A replay of this one move, with its verdict. That depends on the moves that came later, which are not sent.
    fn position_file(&self) -> Option<String> {
        let review = self.review();
        let turn = review.turns.get(self.piece)?;
        let edition = self.round.recording.setup().edition;
        let setup = Setup::from_position(edition, with_garbage_due(&*turn.before).position());
        let moves = keys::moves_for(Play::new(&setup).well(), vec![turn.placement()]);
        let mut line: Value = sim::write_position(&setup).parse().ok()?;
        if edition.rules().has_attack() {
            let mode = if review.mode.is_race() {
                Mode::SPRINT
            } else {
                Mode::STEADY
            };
            line["mode"] = mode.name.into();
        }
        line["keys"] = moves
            .iter()
            .map(|action| json!([0, action.letter(), 0]))
            .collect();
        line["until"] = 1.into();
        line["review"] = review.write_one(self.piece)?.parse().ok()?;
        Some(line.to_string())
    }
}
