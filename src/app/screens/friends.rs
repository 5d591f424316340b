//! The ways to play someone who is not in the room.

use super::daily::Daily;
use super::join::Join;
use super::pictures;
use crate::app::playing::{Rival, Solo, best_game};
use crate::app::screen::{Go, Screen, titled};
use crate::app::services::{Platform, Services};
use crate::editions::Edition;
use crate::frame::paint::Canvas;
use crate::frame::paint::theme::GOLD;
use crate::game::NamedRules;
use crate::net::RoomOptions;
use crate::play::{Mode, Run, Setup};
use crate::store::records::Category;
use crate::ui::{Item, ScreenPage, cycle};
use crate::words::Text;

const RACES: [Mode; 3] = [Mode::SPRINT, Mode::DIG, Mode::ULTRA];

pub struct Friends {
    terms: RoomOptions,
    /// The record of each of `RACES`.
    bests: [Option<Run>; 3],
    streak: usize,
}

#[derive(Clone)]
pub enum Message {
    StepTerms(i32),
    Host,
    Join,
    Daily,
    Paste,
    RaceBest(usize),
}

/// Versus under each rule set, and `duel` at each speed.
fn all_terms() -> Vec<RoomOptions> {
    let duel = |speed| RoomOptions {
        edition: Edition::Duel,
        speed,
        rules: NamedRules::Standard,
    };
    let speeds = 1..=duel(1).setup().top_level();
    NamedRules::ALL
        .map(RoomOptions::versus)
        .into_iter()
        .chain(speeds.map(duel))
        .collect()
}

pub fn name_of(terms: RoomOptions, services: &Services) -> String {
    if terms == RoomOptions::VERSUS {
        return services.text(Text::Versus);
    }
    if terms.rules != NamedRules::Standard {
        let rules = services.text(terms.rules.text());
        return format!("{} · {rules}", services.text(Text::Versus));
    }
    let speed = services.text(Text::SpeedIs(terms.setup().start.level));
    format!("{} · {speed}", services.text(Text::Duel))
}

impl Friends {
    pub fn new(services: &mut Services) -> Friends {
        let store = &services.store;
        let category = |mode| Category {
            edition: Edition::Modern,
            mode,
        };
        Friends {
            terms: RoomOptions::VERSUS,
            bests: RACES.map(|mode| Run::of(&best_game(category(mode), store)?)),
            streak: store.training().streak(store.today()),
        }
    }

    fn best_button<'a>(&self, number: usize, services: &Services) -> Item<'a, Message> {
        let mode = RACES[number];
        let best = self.bests[number].as_ref();
        let result = best.map_or("-".into(), |run| mode.show(run.stats.result));
        Item::figure(services.text(mode.title), result).sends(Message::RaceBest(number))
    }
}

impl Screen for Friends {
    type Message = Message;

    fn page<'a>(&'a self, services: &'a Services) -> ScreenPage<'a, Message> {
        let text = |text| services.text(text);
        let look = services.look();
        let card =
            |label, about, rows| Item::card(text(label), about, pictures::of_rows(rows, look));
        let two_wells =
            move |canvas: &mut Canvas, area| pictures::draw_two_wells(canvas, area, look);
        let host =
            |label, about| Item::card(text(label), text(about), two_wells).sends(Message::Host);
        let mut page = titled(text(Text::PlayAFriend), services);
        page.column(1.0);
        page.add(Item::heading(text(Text::PlayLive)));
        if services.device.platform == Platform::Desktop {
            page.add(host(Text::Host, Text::AboutHost));
        } else if services.online.relay.is_some() {
            page.add(host(Text::OpenARoom, Text::AboutOpenARoom));
        }
        page.add(card(Text::Join, text(Text::AboutJoin), pictures::LESSON).sends(Message::Join));
        page.add(Item::choice(
            text(Text::RoomGame),
            name_of(self.terms, services),
            Message::StepTerms,
        ));

        page.column(1.0);
        page.add(Item::heading(text(Text::WithNoServer)));
        let mut about = text(Text::AboutDaily);
        if self.streak > 0 {
            about = format!("{about}\n{}", text(Text::Streak(self.streak)));
        }
        page.add(
            card(Text::Daily, about, pictures::STAIRS)
                .coloured(GOLD)
                .sends(Message::Daily),
        );
        page.add(
            card(
                Text::PasteAChallenge,
                text(Text::AboutPasteAChallenge),
                pictures::QUAD,
            )
            .sends(Message::Paste),
        );
        page.add(Item::note(text(Text::RaceYourBestIn)));
        page.row((0..RACES.len()).map(|number| self.best_button(number, services)));
        page
    }

    fn handle(&mut self, message: Message, services: &mut Services) -> Go {
        match message {
            Message::StepTerms(step) => self.terms = cycle(&all_terms(), self.terms, step),
            Message::Host => match services.online.relay.clone() {
                Some(relay) => return services.open_room_on(&relay, self.terms),
                None => services.ask_to_host(self.terms),
            },
            Message::Join => return Go::open(Join::new(self.terms)),
            Message::Daily => return Go::open(Daily::new(services)),
            Message::Paste => services.ask_for_text(Text::PasteAChallenge, ""),
            Message::RaceBest(number) => {
                return Go::play(match self.bests[number].clone() {
                    Some(run) => Solo::race(run, Rival::OwnBest, services),
                    None => Solo::start(
                        Setup::named(Edition::Modern, Some(RACES[number]), 0),
                        services,
                    ),
                });
            }
        }
        Go::Stay
    }
}
