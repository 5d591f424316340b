//! Everything that can be trained.

use super::editor::Editor;
use super::openers::Openers;
use super::progress::Progress;
use super::settings::on_fault_choice;
use crate::app::playing::Playing;
use crate::app::screen::{Go, Screen, titled};
use crate::app::services::Services;
use crate::frame::paint::theme::{GOLD, GOOD, TEXT};
use crate::openers::OPENERS;
use crate::store::settings::OnFault;
use crate::train::{Build, Course, RUNS_TO_LEARN, Theme, Training};
use crate::ui::{Item, ScreenPage, cycle};
use crate::words::Text;

pub struct Train {
    training: Training,
    due: usize,
}

#[derive(Clone)]
pub enum Message {
    Back,
    Start(Course),
    Openers,
    StepOnFault(i32),
    Editor,
    Progress,
}

impl Train {
    pub fn new(services: &mut Services) -> Train {
        let training = services.store.training();
        Train {
            due: training.puzzles_due(services.store.today()),
            training,
        }
    }

    fn mistakes_entry<'a>(&self, services: &Services) -> Item<'a, Message> {
        let (about, due, colour) = match self.due {
            0 => (Text::NoPuzzlesDue, String::new(), TEXT),
            due => (
                Text::AboutMyMistakes,
                services.text(Text::PuzzlesDue(due)),
                GOLD,
            ),
        };
        let entry = Item::entry(services.text(Text::MyMistakes), services.text(about), due);
        entry
            .coloured(colour)
            .sends(Message::Start(Course::Mistakes(None)))
    }

    fn theme_figure<'a>(&self, theme: Theme, services: &Services) -> Item<'a, Message> {
        let pieces = theme.pieces(self.training.run(theme.key()));
        let level = Text::LevelIs((1 + pieces - theme.pieces(0)).into());
        Item::figure(services.text(level), services.text(theme.text()))
            .sends(Message::Start(Course::Theme(theme)))
    }

    fn set_up_button<'a>(&self, set_up: Option<usize>, services: &Services) -> Item<'a, Message> {
        let name = match set_up {
            Some(number) => OPENERS[number].name(services.lang()).into(),
            None => services.text(Text::EmptyWell),
        };
        let is_known = self.training.run(&Build::perfect_key(set_up)) >= RUNS_TO_LEARN;
        Item::button(name, Message::Start(Course::Perfect(set_up))).coloured(if is_known {
            GOOD
        } else {
            TEXT
        })
    }
}

impl Screen for Train {
    type Message = Message;

    fn page<'a>(&'a self, services: &'a Services) -> ScreenPage<'a, Message> {
        let text = |text| services.text(text);
        let mut page = titled(text(Text::Train), Message::Back, services);
        page.column(1.0);
        page.add(Item::heading(text(Text::PuzzlesAndRating(
            self.training.rating(),
        ))));
        page.add(self.mistakes_entry(services));
        let best = self
            .training
            .best_rush
            .map_or(String::new(), |best| text(Text::BestRush(best)));
        page.add(
            Item::entry(text(Text::Rush), text(Text::AboutRush), best)
                .sends(Message::Start(Course::Rush)),
        );
        page.row(Theme::ALL.map(|theme| self.theme_figure(theme, services)));

        page.add(Item::heading(text(Text::PerfectClearsFrom)));
        let set_ups = (0..OPENERS.len()).filter(|&number| OPENERS[number].perfect.is_some());
        page.row(
            set_ups
                .map(Some)
                .chain([None])
                .map(|set_up| self.set_up_button(set_up, services)),
        );

        page.column(1.0);
        page.add(Item::heading(text(Text::Technique)));
        let learnt = OPENERS
            .iter()
            .filter(|opener| self.training.run(opener.key()) >= RUNS_TO_LEARN);
        let learnt = format!("{} / {}", learnt.count(), OPENERS.len());
        page.add(
            Item::entry(text(Text::Openers), text(Text::AboutOpeners), learnt)
                .sends(Message::Openers),
        );

        let weak = match self.training.weak_places() {
            0 => String::new(),
            places => text(Text::WeakPlaces(places)),
        };
        page.add(
            Item::entry(text(Text::Finesse), text(Text::AboutFinesse), weak)
                .sends(Message::Start(Course::Finesse)),
        );
        page.add(on_fault_choice(Message::StepOnFault, services));

        page.across();
        page.add(Item::heading(text(Text::More)));
        page.row([
            Item::button(text(Text::Lesson), Message::Start(Course::FirstSteps)),
            Item::button(text(Text::BoardEditor), Message::Editor),
            Item::button(text(Text::Progress), Message::Progress),
        ]);
        page
    }

    fn handle(&mut self, message: Message, services: &mut Services) -> Go {
        match message {
            Message::Back => Go::Back,
            Message::Start(course) => Go::play(Playing::train(course, services)),
            Message::Openers => Go::open(Openers::new(self.training.clone())),
            Message::Editor => Go::open(Editor::new(&self.training)),
            Message::Progress => Go::open(Progress::new(services)),
            Message::StepOnFault(step) => {
                services.settings.on_finesse_fault =
                    cycle(&OnFault::ALL, services.settings.on_finesse_fault, step);
                Go::Stay
            }
        }
    }

    fn refresh(&mut self, services: &mut Services) {
        *self = Train::new(services);
    }
}
