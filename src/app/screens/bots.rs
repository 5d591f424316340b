//! Playing against the bot, and watching it.

use super::ladder::Ladder;
use super::rule_sets;
use crate::app::playing::Playing;
use crate::app::screen::{Go, Screen, titled};
use crate::app::services::Services;
use crate::editions::Edition;
use crate::frame;
use crate::frame::paint::theme::GOLD;
use crate::game::NamedRules;
use crate::play::{Driver, Mode, Rank, Setup};
use crate::ui::{Item, ScreenPage, cycle};
use crate::words::Text;

/// The first bot that a player meets is one that a beginner can beat.
const USUAL_STRENGTH: u8 = 1;

pub struct Bots {
    strength: u8,
    rules: NamedRules,
}

#[derive(Clone)]
pub enum Message {
    Back,
    Ladder,
    StepStrength(i32),
    StepRules(i32),
    PlayAgainst(Edition),
    Watch(Edition),
}

impl Bots {
    pub fn new(current: &Setup) -> Bots {
        let strength = match current.players.last().map(|player| player.driver) {
            Some(Driver::Bot(strength)) => strength,
            _ => USUAL_STRENGTH,
        };
        Bots {
            strength,
            rules: NamedRules::nearest(&current.start.rule_set),
        }
    }

    /// Puts the bot in every seat from this one on.
    fn start(&self, mut setup: Setup, first_seat: usize, services: &mut Services) -> Go {
        for player in &mut setup.players[first_seat..] {
            player.driver = Driver::Bot(self.strength);
        }
        if setup.edition.rules().has_attack() {
            setup.start.rule_set = self.rules.rule_set();
        }
        Go::play(Playing::start(setup, services))
    }
}

impl Screen for Bots {
    type Message = Message;

    fn page<'a>(&'a self, services: &'a Services) -> ScreenPage<'a, Message> {
        let text = |text| services.text(text);
        let mut page = titled(text(Text::TheBot), Message::Back, services);
        let rank = services.settings.ladder.map_or("", Rank::name);
        let ladder = Item::entry(text(Text::Ladder), text(Text::AboutLadder), rank.into());
        page.add(ladder.coloured(GOLD).sends(Message::Ladder));
        let name = match self.strength {
            1 => Text::Novice,
            2 => Text::Casual,
            3 => Text::Skilled,
            4 => Text::Expert,
            _ => Text::Master,
        };
        let strength = format!("{} {}", self.strength, text(name));
        page.add(Item::choice(
            text(Text::Strength),
            strength,
            Message::StepStrength,
        ));
        rule_sets::add_choice(&mut page, self.rules, Message::StepRules, services);
        for (edition, label, detail) in [
            (Edition::Modern, Text::PlayVersus, Text::AboutPlayVersus),
            (Edition::Duel, Text::PlayDuel, Text::AboutPlayDuel),
        ] {
            page.add(
                Item::entry(text(label), text(detail), String::new())
                    .sends(Message::PlayAgainst(edition)),
            );
        }
        page.add(Item::note(text(Text::OrWatchIt)));
        let button = |&edition: &Edition| {
            Item::button(text(frame::style(edition).title), Message::Watch(edition))
        };
        for editions in Edition::ALL.chunks(3) {
            page.row(editions.iter().map(button));
        }
        page
    }

    fn handle(&mut self, message: Message, services: &mut Services) -> Go {
        match message {
            Message::Back => Go::Back,
            Message::StepStrength(step) => {
                self.strength = cycle(&[1, 2, 3, 4, 5], self.strength, step);
                Go::Stay
            }
            Message::StepRules(step) => {
                self.rules = cycle(&NamedRules::ALL, self.rules, step);
                Go::Stay
            }
            Message::Ladder => Go::open(Ladder::new(services)),
            Message::PlayAgainst(edition) => {
                self.start(Setup::named(edition, Some(Mode::VERSUS), 0), 1, services)
            }
            Message::Watch(edition) => {
                self.start(Setup::named(edition, Some(Mode::STEADY), 0), 0, services)
            }
        }
    }
}
