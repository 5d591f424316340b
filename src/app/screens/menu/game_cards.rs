//! The menu's cards that start a game, or continue one.

use super::{Menu, Message};
use crate::app::cards;
use crate::app::screens::samples::Sample;
use crate::app::services::{Platform, Services};
use crate::block::Kind;
use crate::editions::Edition;
use crate::frame;
use crate::frame::paint::theme;
use crate::game::Tile;
use crate::play::{Mode, Replay};
use crate::store::{Save, records};
use crate::ui::Item;
use crate::words::Text;

/// Unfinished games past this many, besides those on the editions' own cards, are on a screen of their own.
const MAX_CARDS: usize = 2;

/// Whether a game is what its edition's card starts, and so what that card continues.
fn belongs_on_card(replay: &Replay, edition: Edition) -> bool {
    let setup = &replay.setup;
    let is_plain =
        records::disqualification(replay).is_none() && setup.people().len() == setup.players.len();
    setup.edition == edition
        && !Mode::can_be_chosen_in(edition)
        && is_plain
        && replay.is_worth_keeping()
}

impl Menu {
    fn is_current_on_card(&self, edition: Edition) -> bool {
        belongs_on_card(&self.replay, edition) && !self.play.is_over()
    }

    fn save_on_card(&self, edition: Edition) -> Option<&Save> {
        let save = self
            .saves
            .iter()
            .find(|save| belongs_on_card(&save.replay, edition));
        save.filter(|_| !self.is_current_on_card(edition))
    }

    fn edition_card<'a>(&'a self, sample: &'a Sample, services: &Services) -> Item<'a, Message> {
        let edition = sample.setup.edition;
        let style = frame::style(edition);
        let card = if self.is_current_on_card(edition) {
            cards::unfinished_game(&self.replay, &self.play, services).sends(Message::Back)
        } else if let Some(save) = self.save_on_card(edition) {
            cards::unfinished_game(&save.replay, &save.play, services)
                .sends(Message::Continue(save.id))
        } else {
            Item::card(
                services.text(style.title),
                services.text(style.about),
                sample.picture(services.lang()),
            )
            .sends(Message::Edition(edition))
        };
        card.coloured(if edition == self.replay.setup.edition {
            theme::ACCENT
        } else {
            theme::TEXT
        })
    }

    /// The latest unfinished games that are on no edition's card.
    pub(super) fn other_cards<'a>(&'a self, services: &Services) -> Vec<Item<'a, Message>> {
        let mut items = Vec::new();
        for save in &self.saves {
            let edition = save.replay.setup.edition;
            let is_on_card = self
                .save_on_card(edition)
                .is_some_and(|on_card| on_card.id == save.id);
            if !is_on_card && can_be_played(edition, services) && items.len() < MAX_CARDS {
                let card = cards::unfinished_game(&save.replay, &save.play, services);
                items.push(card.coloured(theme::GOLD).sends(Message::Continue(save.id)));
            }
        }
        items
    }

    pub(super) fn tutorial_cards<'a>(&'a self, services: &Services) -> Vec<Item<'a, Message>> {
        let tutorials = self.samples.iter().filter(|sample| {
            let edition = sample.setup.edition;
            !Mode::can_be_chosen_in(edition) && can_be_played(edition, services)
        });
        tutorials
            .map(|sample| self.edition_card(sample, services))
            .collect()
    }
}

/// A card whose picture is one piece.
fn piece_card<'a>(title: Text, about: Text, kind: Kind, services: &Services) -> Item<'a, Message> {
    let look = services.look();
    let block = Edition::Modern.rules().preview(kind.into());
    Item::card(
        services.text(title),
        services.text(about),
        move |canvas, area| {
            canvas.fill(area, theme::NIGHT);
            frame::draw_centred(canvas, area, 12.0, block, Tile::Of(kind), look);
        },
    )
}

pub(super) fn play_cards<'a>(services: &Services) -> [Item<'a, Message>; 4] {
    let next_rank = services
        .settings
        .ladder
        .map(|rank| Text::NextOnTheLadder(rank.name()));
    [
        piece_card(Text::Modern, Text::AboutModern, Kind::T, services)
            .sends(Message::Edition(Edition::Modern)),
        piece_card(
            Text::Bot,
            next_rank.unwrap_or(Text::AboutTheBot),
            Kind::Z,
            services,
        )
        .sends(Message::Bots),
        piece_card(Text::PlayAFriend, Text::AboutPlayAFriend, Kind::S, services)
            .sends(Message::Friends),
        piece_card(Text::Train, Text::AboutTrain, Kind::I, services).sends(Message::Train),
    ]
}

fn can_be_played(edition: Edition, services: &Services) -> bool {
    services.device.platform != Platform::Terminal || frame::style(edition).has_text_form
}
