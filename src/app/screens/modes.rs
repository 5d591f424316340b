//! An edition's modes.

use super::fire::FireScreen;
use super::handicap::Handicaps;
use super::ladder::Ladder;
use super::{pictures, rule_sets};
use crate::app::playing::Solo;
use crate::app::screen::{Go, Screen, titled};
use crate::app::services::Services;
use crate::editions::Edition;
use crate::frame;
use crate::frame::paint::theme::GOLD;
use crate::game::{Levels, NamedRules};
use crate::play::{Mode, Ranking, Setup, Target};
use crate::store::records::{Category, Entry};
use crate::train::Course;
use crate::ui::{Item, ScreenPage, cycle};
use crate::words::Text;

/// The modes that the chosen rule set is for.
const WITH_RULE_SETS: [Mode; 2] = [Mode::ZEN, Mode::VERSUS];

pub struct Modes {
    edition: Edition,
    rules: NamedRules,
    handicaps: Handicaps,
    level: u64,
    records: Vec<Entry>,
    offers_lesson: bool,
}

#[derive(Clone)]
pub enum Message {
    Play(Box<Mode>),
    StepLevel(i32),
    StepRules(i32),
    StepHandicap(i32),
    Paste,
    Lesson,
}

/// The best game of each mode that has one.
fn records_of(edition: Edition, services: &Services) -> Vec<Entry> {
    let best = |&mode: &Mode| {
        services
            .store
            .records(Category { edition, mode })
            .into_iter()
            .next()
    };
    Mode::all_of(edition).iter().filter_map(best).collect()
}

impl Modes {
    pub fn new(edition: Edition, current: &Setup, services: &mut Services) -> Modes {
        let level = if current.edition == edition {
            current.start.level
        } else {
            1
        };
        Modes {
            edition,
            level,
            rules: NamedRules::nearest(&current.start.rule_set),
            handicaps: Handicaps::of(current),
            records: records_of(edition, services),
            offers_lesson: !services.settings.has_offered_lesson,
        }
    }

    fn setup(&self, mode: Mode) -> Setup {
        let mut setup = Setup::named(self.edition, Some(mode), 0);
        setup.start.level = self.level.min(setup.top_level());
        if WITH_RULE_SETS.contains(&mode) {
            setup.start.rule_set = self.rules.rule_set();
            self.handicaps.give_to(&mut setup);
        }
        setup
    }

    fn card<'a>(&self, mode: Mode, services: &Services) -> Item<'a, Message> {
        let category = Category {
            edition: self.edition,
            mode,
        };
        let mut detail = services.text(mode.about);
        let best = self
            .records
            .iter()
            .find(|best| best.category == category)
            .and_then(|best| best.figure)
            .filter(|_| mode != Mode::FIRE);
        if self.setup(mode).is_zen_with_other_rules() {
            detail = services.text(Text::ZenNeedsStandardRules);
        } else if let Some(figure) = best {
            detail = format!(
                "{detail}\n{}",
                services.text(Text::BestIs(&mode.show(figure)))
            );
        }
        let picture = pictures::of_rows(picture_of(mode), services.look());
        Item::card(services.text(mode.title), detail, picture).sends(Message::Play(mode.into()))
    }
}

fn picture_of(mode: Mode) -> &'static [&'static str] {
    match mode.goal.target {
        _ if mode == Mode::LADDER => pictures::STAIRS,
        _ if mode == Mode::FIRE => &["..T...", ".TT.OO", "##.###", "##.###", "####.#"],
        _ if mode == Mode::ZEN => &["......", "......", "..OO..", "..OO..", ".IIII."],
        _ if mode == Mode::VERSUS => &[
            "...I ....",
            "...I .OO.",
            "JJJI .OO.",
            "SSJI ##.#",
            "ZSS. ##.#",
        ],
        Target::Garbage(_) => pictures::DIG,
        Target::Time(_) => pictures::SPIN,
        Target::Rows(_) if mode.is_race() => pictures::QUAD,
        Target::Rows(_) => pictures::STAIRS,
        Target::None => &["..ss..", ".ss...", "..SS..", ".SS...", "J...LL"],
    }
}

/// The same race over another number of rows.
fn length_button<'a>(mode: Mode) -> Item<'a, Message> {
    let label = match mode.goal.target {
        Target::Rows(rows) | Target::Garbage(rows) => rows.to_string(),
        Target::None | Target::Time(_) => String::new(),
    };
    Item::button(label, Message::Play(mode.into())).wide(48.0)
}

impl Screen for Modes {
    type Message = Message;

    fn page<'a>(&'a self, services: &'a Services) -> ScreenPage<'a, Message> {
        let mut page = titled(services.text(frame::style(self.edition).title), services);
        let card = |title, about, rows| {
            let picture = pictures::of_rows(rows, services.look());
            Item::card(services.text(title), services.text(about), picture)
        };
        page.column(1.0);
        if self.offers_lesson {
            let lesson = card(Text::NewHere, Text::AboutLesson, pictures::LESSON);
            page.add(lesson.coloured(GOLD).sends(Message::Lesson));
        }
        let offered = Mode::all_of(self.edition)
            .iter()
            .filter(|mode| mode.ranking != Ranking::None);
        let (with_levels, others): (Vec<Mode>, Vec<Mode>) =
            offered.partition(|mode| mode.levels == Levels::Rise);
        for mode in with_levels {
            page.add(self.card(mode, services));
        }
        page.add(Item::choice(
            services.text(Text::StartingLevel),
            self.level.to_string(),
            Message::StepLevel,
        ));
        for mode in others {
            if [Mode::SPRINT, Mode::ZEN].contains(&mode) {
                page.column(1.0);
            }
            match mode.lengths() {
                None => page.add(self.card(mode, services)),
                Some([short, usual, long]) if mode == usual => page.row([
                    self.card(usual, services),
                    length_button(short),
                    length_button(long),
                ]),
                Some(_) => {}
            }
            if mode == Mode::VERSUS {
                page.add(self.handicaps.choice(
                    [Text::LeftSeat, Text::RightSeat],
                    Message::StepHandicap,
                    services,
                ));
                rule_sets::add_choice(&mut page, self.rules, Message::StepRules, services);
            }
        }
        let paste = card(Text::PasteFumen, Text::AboutPasteFumen, pictures::PAINTED);
        page.add(paste.sends(Message::Paste));
        page
    }

    fn handle(&mut self, message: Message, services: &mut Services) -> Go {
        match message {
            Message::Play(mode) if *mode == Mode::LADDER => return Go::open(Ladder::new(services)),
            Message::Play(mode) if *mode == Mode::FIRE => {
                return Go::open(FireScreen::new(self.rules, services));
            }
            Message::StepRules(step) => self.rules = cycle(&NamedRules::ALL, self.rules, step),
            Message::Play(mode) => return Go::play(Solo::start(self.setup(*mode), services)),
            Message::StepLevel(step) => {
                let levels: Vec<u64> =
                    (1..=Setup::named(self.edition, None, 0).top_level()).collect();
                self.level = cycle(&levels, self.level, step);
            }
            Message::StepHandicap(step) => self.handicaps.step(step),
            Message::Lesson => return Go::drill(Course::FirstSteps, services),
            Message::Paste => services.ask_for_text(Text::PasteFumen, ""),
        }
        Go::Stay
    }
}
