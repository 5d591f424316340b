//! Setting up a game under fire.

use super::rule_sets;
use crate::app::playing::Solo;
use crate::app::screen::{Go, Screen, titled};
use crate::app::services::Services;
use crate::editions::Edition;
use crate::frame::paint::theme::GOLD;
use crate::game::NamedRules;
use crate::play::{Fire, Mode, Rank, Setup};
use crate::store::records::Category;
use crate::ui::{Item, ScreenPage, cycle};
use crate::words::Text;
use std::ops::RangeInclusive;

pub struct FireScreen {
    fire: Fire,
    rules: NamedRules,
    /// The longest time at this rank.
    best: Option<u64>,
}

#[derive(Clone)]
pub enum Message {
    StepRank(i32),
    StepAttack(i32),
    StepSpike(i32),
    StepHoleMoves(i32),
    StepRules(i32),
    Play,
}

/// To the next multiple of `size`, and round again at the ends.
fn stepped(value: i64, step: i32, size: i64, range: RangeInclusive<i64>) -> i64 {
    let choices = Vec::from_iter(range.filter(|&one| one == value || one % size == 0));
    cycle(&choices, value, step)
}

impl FireScreen {
    pub fn new(rules: NamedRules, services: &mut Services) -> FireScreen {
        let mut screen = FireScreen {
            fire: Fire::of(services.ladder_rank()),
            rules,
            best: None,
        };
        screen.refresh(services);
        screen
    }

    fn setup(&self) -> Setup {
        let mut setup = Setup::named(Edition::Modern, Some(Mode::under(self.fire)), 0);
        setup.start.rule_set = self.rules.rule_set();
        setup
    }

    fn nearest_rank(&self) -> Rank {
        let gap = |rank: &Rank| (Fire::of(*rank).attack - self.fire.attack).abs();
        Rank::all().into_iter().min_by_key(gap).unwrap_or_default()
    }
}

impl Screen for FireScreen {
    type Message = Message;

    fn page<'a>(&'a self, services: &'a Services) -> ScreenPage<'a, Message> {
        let text = |text| services.text(text);
        let mut page = titled(text(Text::UnderFire), services);
        let sets_records = self.fire.rank().is_some() && self.rules == NamedRules::Standard;
        let remark = match self.best {
            _ if !sets_records => text(Text::FireSetsNoRecord),
            Some(best) => services.text(Text::BestIs(&Mode::FIRE.show(best))),
            None => text(Text::AboutUnderFire),
        };
        page.add(
            Item::entry(text(Text::StartTheFire), remark, String::new())
                .coloured(GOLD)
                .sends(Message::Play),
        );
        let rank = self.fire.rank().map_or("–", Rank::name);
        page.add(Item::choice(
            text(Text::OfRank),
            rank.into(),
            Message::StepRank,
        ));
        page.add(Item::choice(
            text(Text::FireAttack),
            self.fire.attack.to_string(),
            Message::StepAttack,
        ));
        page.add(Item::choice(
            text(Text::LargestAttack),
            self.fire.spike.to_string(),
            Message::StepSpike,
        ));
        page.add(Item::choice(
            text(Text::HoleMoves),
            format!("{}%", self.fire.hole_moves),
            Message::StepHoleMoves,
        ));
        rule_sets::add_choice(&mut page, self.rules, Message::StepRules, services);
        page
    }

    fn handle(&mut self, message: Message, services: &mut Services) -> Go {
        let Fire {
            attack,
            spike,
            hole_moves,
        } = self.fire;
        match message {
            Message::Play => return Go::play(Solo::start(self.setup(), services)),
            Message::StepRank(step) => {
                self.fire = Fire::of(cycle(&Rank::all(), self.nearest_rank(), step))
            }
            Message::StepAttack(step) => self.fire.attack = stepped(attack, step, 5, Fire::ATTACK),
            Message::StepSpike(step) => self.fire.spike = stepped(spike, step, 1, Fire::SPIKE),
            Message::StepHoleMoves(step) => {
                self.fire.hole_moves = stepped(hole_moves, step, 10, Fire::HOLE_MOVES)
            }
            Message::StepRules(step) => self.rules = cycle(&NamedRules::ALL, self.rules, step),
        }
        self.refresh(services);
        Go::Stay
    }

    fn refresh(&mut self, services: &mut Services) {
        let records = services.store.records(Category::of(&self.setup()));
        self.best = records.first().and_then(|best| best.figure);
    }
}
