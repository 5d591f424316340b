//! Sharing a position or a whole game.

use super::{Message, Study};
use crate::app::services::{Platform, Services};
use crate::app::sharing;
use crate::coach::{COACH_VERSION, Judgement, with_garbage_due};
use crate::formats::{fumen, sim};
use crate::import::AnyReplay;
use crate::play::{Mode, Play, Setup};
use crate::position::keys;
use crate::ui::{Item, ScreenPage};
use crate::words::Text;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

/// What a link to one position says of its move.
#[derive(Deserialize, Serialize)]
pub struct SharedReview {
    pub coach: u32,
    pub pieces: Vec<Judgement>,
    #[serde(default)]
    pub place: Option<PlaceInGame>,
}

/// What is said of a move that needs the rest of its game. The danger is in percent, before the move and after it.
#[derive(Clone, Copy, Deserialize, Serialize)]
pub struct PlaceInGame {
    pub piece: u32,
    pub danger: [u32; 2],
    pub time: u32,
}

#[derive(Clone, Copy)]
pub enum Share {
    Position,
    Fumen,
    File,
    Link,
}

impl Study {
    /// For a link to one position, it is the sender's.
    pub(super) fn place_in_game(&self) -> Option<PlaceInGame> {
        if let AnyReplay::Ours(own) = &*self.game
            && let Some(shared) = &own.shared_review
        {
            return serde_json::from_str::<SharedReview>(shared).ok()?.place;
        }
        let review = self.review();
        let time = review.turns.get(self.piece)?.appeared.time;
        let percent = |piece: usize| (100.0 * review.danger(piece)).round() as u32;
        Some(PlaceInGame {
            piece: self.piece as u32,
            danger: [
                self.piece.checked_sub(1).map_or(0, percent),
                percent(self.piece),
            ],
            time: time.max(0) as u32,
        })
    }

    pub(super) fn add_sharing(&self, page: &mut ScreenPage<Message>, services: &Services) {
        let button = |label, message| Item::button(services.text(label), message);
        let share = |label, share| button(label, Message::Share(share));
        let is_judged = self.piece < self.review().verdicts.len();
        page.add(share(Text::CopyThisPosition, Share::Position).only_if(is_judged));
        if self.is_one_position() {
            return;
        }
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
        match share {
            Share::Fumen => {
                sharing::copy_fumen(fumen::of_recording(recording, self.round.seat), services)
            }
            Share::Position => {
                sharing::copy_link(&self.position_file().unwrap_or_default(), services)
            }
            Share::Link => sharing::copy_link(self.game.text(), services),
            Share::File => {
                let edition = recording.setup().edition.name();
                let name = format!("fangkuai-{edition}-{}.json", services.store.host.stamp());
                sharing::export(name, Ok(self.game.text().into()), services);
            }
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
        line["review"] = json!(SharedReview {
            coach: COACH_VERSION,
            place: self.place_in_game(),
            pieces: vec![Judgement::of(review.verdicts.get(self.piece)?)],
        });
        Some(line.to_string())
    }
}
