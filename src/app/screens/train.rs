//! Everything that can be trained.

use super::editor::Editor;
use super::openers::Openers;
use super::pictures;
use super::report::ReportScreen;
use crate::app::screen::{Go, Screen, titled};
use crate::app::services::Services;
use crate::frame::paint::theme::{GOLD, GOOD, TEXT};
use crate::openers::{OPENERS, Opener};
use crate::train::{Build, Course, RUNS_TO_LEARN, Theme, Training};
use crate::ui::{Item, ScreenPage};
use crate::words::Text;

const RUSH: &[&str] = &[
    ".....I", ".....I", ".....I", ".....I", "OO....", "OO.JJi", "###J#i", "###J#i", "#####i",
];
const EMPTY_WELL: &[&str] = &["......", "..OO..", "..OO..", "......", "......", "......"];
const OPENER: &[&str] = &["I......", "I.OO.SS", "ILOOSS.", "ILttt##", "#LLt###"];
const FINESSE: &[&str] = &["JJJ.jjj", "..J...j", ".......", ".......", "####.##"];

fn picture_of(theme: Theme) -> &'static [&'static str] {
    match theme {
        Theme::Spin => pictures::SPIN,
        Theme::Dig => pictures::DIG,
        Theme::Combo => &["#.SS.#", "#SS..#", "#....#", "#....#", "###..#"],
        Theme::Perfect => &["......", "IIIIOO", "JJJLOO", "ZZJLLL", "#ZZ###"],
    }
}

pub struct Train {
    training: Training,
    due: usize,
}

#[derive(Clone)]
pub enum Message {
    Start(Course),
    Openers,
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

    fn mistakes_banner<'a>(&self, services: &Services) -> Item<'a, Message> {
        let (about, colour) = match self.due {
            0 => (Text::NoPuzzlesDue, TEXT),
            due => (Text::PuzzlesDueToday(due), GOLD),
        };
        let rating = Text::YourRating(self.training.rating());
        let detail = [about, rating].map(|line| services.text(line)).join("\n");
        let picture = pictures::of_rows(pictures::MISTAKE, services.look());
        let banner = Item::banner(services.text(Text::MyMistakes), detail, picture);
        banner
            .coloured(colour)
            .sends(Message::Start(Course::Mistakes(None)))
    }

    fn rush_banner<'a>(&self, services: &Services) -> Item<'a, Message> {
        let mut detail = services.text(Text::AboutRush);
        if let Some(best) = self.training.best_rush {
            detail = format!("{detail}\n{}", services.text(Text::BestRush(best)));
        }
        let picture = pictures::of_rows(RUSH, services.look());
        Item::banner(services.text(Text::Rush), detail, picture).sends(Message::Start(Course::Rush))
    }

    fn theme_card<'a>(&self, theme: Theme, services: &Services) -> Item<'a, Message> {
        let pieces = theme.pieces(self.training.run(theme.key()));
        let level = 1 + pieces - theme.pieces(0);
        let mut name = services.text(theme.text());
        if !services.is_wide() {
            name += &format!(" · {level}");
        }
        let picture = pictures::of_rows(picture_of(theme), services.look());
        Item::card(name, services.text(Text::LevelIs(level.into())), picture)
            .small_unless(services.is_wide())
            .sends(Message::Start(Course::Theme(theme)))
    }

    fn set_up_card<'a>(&self, set_up: Option<usize>, services: &Services) -> Item<'a, Message> {
        let look = services.look();
        let run = self.training.run(&Build::perfect_key(set_up));
        let detail = services.text(Text::Learned(run.min(RUNS_TO_LEARN), RUNS_TO_LEARN));
        let card = match set_up.map(|number| &OPENERS[number]) {
            Some(opener) => Item::card(
                opener.name(services.lang()).into(),
                detail,
                move |canvas, area| pictures::draw_opener(canvas, area, opener, look),
            ),
            None => Item::card(
                services.text(Text::EmptyWell),
                detail,
                pictures::of_rows(EMPTY_WELL, look),
            ),
        };
        let colour = if run >= RUNS_TO_LEARN { GOOD } else { TEXT };
        card.coloured(colour)
            .sends(Message::Start(Course::Perfect(set_up)))
    }

    fn technique_cards<'a>(&self, services: &Services) -> [Item<'a, Message>; 4] {
        let text = |text| services.text(text);
        let card = |title, about, rows, message| {
            Item::card(title, text(about), pictures::of_rows(rows, services.look())).sends(message)
        };
        let is_learnt = |opener: &&Opener| self.training.run(opener.key()) >= RUNS_TO_LEARN;
        let learnt = OPENERS.iter().filter(is_learnt).count();
        let openers = format!("{} · {learnt} / {}", text(Text::Openers), OPENERS.len());
        let finesse = match self.training.weak_places() {
            0 => text(Text::Finesse),
            places => format!(
                "{} · {}",
                text(Text::Finesse),
                text(Text::WeakPlaces(places))
            ),
        };
        [
            card(openers, Text::AboutOpeners, OPENER, Message::Openers),
            card(
                finesse,
                Text::AboutFinesse,
                FINESSE,
                Message::Start(Course::Finesse),
            ),
            card(
                text(Text::Lesson),
                Text::AboutLesson,
                pictures::LESSON,
                Message::Start(Course::FirstSteps),
            ),
            card(
                text(Text::BoardEditor),
                Text::AboutEditor,
                pictures::PAINTED,
                Message::Editor,
            ),
        ]
    }
}

impl Screen for Train {
    type Message = Message;

    fn page<'a>(&'a self, services: &'a Services) -> ScreenPage<'a, Message> {
        let text = |text| services.text(text);
        let mut page = titled(text(Text::Train), services);
        page.rows[0].insert(
            1,
            Item::button(text(Text::Progress), Message::Progress).wide(104.0),
        );
        page.across();
        page.row([self.mistakes_banner(services), self.rush_banner(services)]);
        page.add(Item::heading(text(Text::Puzzles)));
        page.row(Theme::ALL.map(|theme| self.theme_card(theme, services)));
        page.add(Item::heading(text(Text::PerfectClearsFrom)));
        let set_ups = (0..OPENERS.len()).filter(|&number| OPENERS[number].perfect.is_some());
        page.row(
            set_ups
                .map(Some)
                .chain([None])
                .map(|set_up| self.set_up_card(set_up, services)),
        );
        page.add(Item::heading(text(Text::Technique)));
        page.row(self.technique_cards(services));
        page
    }

    fn handle(&mut self, message: Message, services: &mut Services) -> Go {
        match message {
            Message::Start(course) => Go::drill(course, services),
            Message::Openers => Go::open(Openers::new(self.training.clone())),
            Message::Editor => Go::open(Editor::new(&self.training)),
            Message::Progress => Go::open(ReportScreen::of_progress(services)),
        }
    }

    fn refresh(&mut self, services: &mut Services) {
        *self = Train::new(services);
    }
}
