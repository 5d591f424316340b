//! Playing against the bot, and watching it.

use super::handicap::Handicaps;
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
use crate::play::{Driver, Mode, Player, Rank, Setup};
use crate::ui::{Item, ScreenPage, cycle};
use crate::words::Text;
use std::rc::Rc;

/// The first bot that a player meets is one that a beginner can beat.
const USUAL_STRENGTH: u8 = 1;

pub struct Bots {
    /// `modern`'s bots have a rank, and the tutorials' a strength.
    rank: Rank,
    strength: u8,
    handicaps: Handicaps,
    rules: NamedRules,
    samples: [Rc<Sample>; 6],
}

#[derive(Clone)]
pub enum Message {
    Ladder,
    StepRank(i32),
    StepStrength(i32),
    StepHandicap(i32),
    StepRules(i32),
    PlayAgainst(Edition),
    Watch(Edition),
}

impl Bots {
    pub fn new(current: &Setup, services: &mut Services) -> Bots {
        let driver = current.players.last().map(|player| player.driver);
        Bots {
            rank: match driver {
                Some(Driver::Ranked(rank)) => rank,
                _ => services.ladder_rank(),
            },
            strength: match driver {
                Some(Driver::Bot(strength)) => strength,
                _ => USUAL_STRENGTH,
            },
            handicaps: Handicaps::of(current),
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
        let mut bot = Player {
            driver: Driver::Bot(self.strength),
            ..Player::default()
        };
        if setup.edition == Edition::Modern {
            bot = Player::ranked(self.rank);
            setup.start.rule_set = self.rules.rule_set();
        }
        setup.players[first_seat..].fill(bot);
        if setup.is_person(0) {
            self.handicaps.give_to(&mut setup);
        }
        Go::play(Solo::start(setup, services))
    }
}

impl Screen for Bots {
    type Message = Message;

    fn page<'a>(&'a self, services: &'a Services) -> ScreenPage<'a, Message> {
        let text = |text| services.text(text);
        let mut page = titled(text(Text::TheBot), services);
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
        let card = |title, about, edition| {
            Item::card(text(title), text(about), self.picture(edition, services))
        };
        let to_watch = |edition| {
            let style = frame::style(edition);
            let card = card(style.title, style.about, edition);
            card.small_unless(services.is_wide())
                .sends(Message::Watch(edition))
        };

        page.column(1.0);
        page.add(Item::choice(
            text(Text::OfRank),
            self.rank.name().into(),
            Message::StepRank,
        ));
        let two_wells =
            move |canvas: &mut Canvas, area| pictures::draw_two_wells(canvas, area, look);
        let versus = Item::card(
            text(Text::PlayVersus),
            text(Text::AboutPlayVersus),
            two_wells,
        );
        page.row([
            versus.sends(Message::PlayAgainst(Edition::Modern)),
            card(Text::WatchIt, Text::AboutWatchingRanks, Edition::Modern)
                .sends(Message::Watch(Edition::Modern)),
        ]);
        rule_sets::add_choice(&mut page, self.rules, Message::StepRules, services);

        page.column(1.0);
        page.add(Item::choice(
            text(Text::Strength),
            strength,
            Message::StepStrength,
        ));
        page.add(
            card(Text::PlayDuel, Text::AboutPlayDuel, Edition::Duel)
                .sends(Message::PlayAgainst(Edition::Duel)),
        );
        page.add(
            self.handicaps
                .choice([Text::You, Text::TheBot], Message::StepHandicap, services),
        );

        page.across();
        page.add(Item::heading(text(Text::OrWatchIt)));
        let tutorials = Edition::ALL
            .into_iter()
            .filter(|&edition| edition != Edition::Modern);
        for editions in Vec::from_iter(tutorials).chunks(3) {
            page.row(editions.iter().copied().map(to_watch));
        }
        page
    }

    fn handle(&mut self, message: Message, services: &mut Services) -> Go {
        match message {
            Message::StepRank(step) => self.rank = cycle(&Rank::all(), self.rank, step),
            Message::StepStrength(step) => {
                self.strength = cycle(&[1, 2, 3, 4, 5], self.strength, step)
            }
            Message::StepHandicap(step) => self.handicaps.step(step),
            Message::StepRules(step) => self.rules = cycle(&NamedRules::ALL, self.rules, step),
            Message::Ladder => return Go::open(Ladder::new(services)),
            Message::PlayAgainst(edition) => {
                return self.start(Setup::named(edition, Some(Mode::VERSUS), 0), 1, services);
            }
            Message::Watch(edition) => {
                return self.start(Setup::named(edition, Some(Mode::VERSUS), 0), 0, services);
            }
        }
        Go::Stay
    }
}
