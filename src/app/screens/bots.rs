//! Playing against the bot, and watching it.

use super::ladder::Ladder;
use super::samples::Sample;
use super::{pictures, rule_sets};
use crate::app::playing::Solo;
use crate::app::screen::{Go, Screen, titled};
use crate::app::services::Services;
use crate::editions::Edition;
use crate::frame;
use crate::frame::paint::theme::GOLD;
use crate::frame::paint::{Canvas, Rect};
use crate::game::NamedRules;
use crate::play::{Driver, Mode, Setup};
use crate::ui::{Item, ScreenPage, cycle};
use crate::words::Text;
use std::rc::Rc;

/// The first bot that a player meets is one that a beginner can beat.
const USUAL_STRENGTH: u8 = 1;

pub struct Bots {
    strength: u8,
    rules: NamedRules,
    samples: [Rc<Sample>; 6],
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
            samples: Edition::ALL.map(Sample::of),
            rules: NamedRules::nearest(&current.start.rule_set),
        }
    }

    fn picture<'a>(
        &'a self,
        edition: Edition,
        services: &Services,
    ) -> impl Fn(&mut Canvas, Rect) + use<'a> {
        self.samples[edition as usize].picture(services.lang())
    }

    /// Puts the bot in every seat from this one on.
    fn start(&self, mut setup: Setup, first_seat: usize, services: &mut Services) -> Go {
        for player in &mut setup.players[first_seat..] {
            player.driver = Driver::Bot(self.strength);
        }
        if setup.edition.rules().has_attack() {
            setup.start.rule_set = self.rules.rule_set();
        }
        Go::play(Solo::start(setup, services))
    }
}

impl Screen for Bots {
    type Message = Message;

    fn page<'a>(&'a self, services: &'a Services) -> ScreenPage<'a, Message> {
        let text = |text| services.text(text);
        let mut page = titled(text(Text::TheBot), Message::Back, services);
        let look = services.look();
        let mut about = text(Text::AboutLadder);
        if let Some(rank) = services.settings.ladder {
            about = format!("{about}\n{}", text(Text::NextOnTheLadder(rank.name())));
        }
        page.across();
        let ladder = Item::banner(
            text(Text::Ladder),
            about,
            pictures::of_rows(pictures::STAIRS, look),
        );
        page.add(ladder.coloured(GOLD).sends(Message::Ladder));
        let name = match self.strength {
            1 => Text::Novice,
            2 => Text::Casual,
            3 => Text::Skilled,
            4 => Text::Expert,
            _ => Text::Master,
        };
        let strength = format!("{} {}", self.strength, text(name));
        page.column(1.0);
        page.add(Item::choice(
            text(Text::Strength),
            strength,
            Message::StepStrength,
        ));
        rule_sets::add_choice(&mut page, self.rules, Message::StepRules, services);
        page.column(1.0);
        let two_wells =
            move |canvas: &mut Canvas, area| pictures::draw_two_wells(canvas, area, look);
        page.row([
            Item::card(
                text(Text::PlayVersus),
                text(Text::AboutPlayVersus),
                two_wells,
            )
            .sends(Message::PlayAgainst(Edition::Modern)),
            Item::card(
                text(Text::PlayDuel),
                text(Text::AboutPlayDuel),
                self.picture(Edition::Duel, services),
            )
            .sends(Message::PlayAgainst(Edition::Duel)),
        ]);
        page.across();
        page.add(Item::heading(text(Text::OrWatchIt)));
        let card = |&edition: &Edition| {
            let style = frame::style(edition);
            Item::card(
                text(style.title),
                text(style.about),
                self.picture(edition, services),
            )
            .small_unless(services.is_wide())
            .sends(Message::Watch(edition))
        };
        for editions in Edition::ALL.chunks(3) {
            page.row(editions.iter().map(card));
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
