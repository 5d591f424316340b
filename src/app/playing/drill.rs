//! Training: one exercise after another, in a well that is never saved.

mod place;
mod teaching;
mod tries;

pub use place::DrillPlace;

use super::{Ask, GameScreen, Solo, Unsaved, copy_board};
use crate::app::notices::Notices;
use crate::app::screen::{Go, Screen};
use crate::app::screens::{Daily, Menu, OpenedOver, Train};
use crate::app::services::Services;
use crate::app::table::Table;
use crate::editions::Edition;
use crate::frame::{Control, Phase, View};
use crate::game::{Millis, Start};
use crate::jobs::Job;
use crate::play::{Mode, SeatEvent, Session, Setup};
use crate::store::GameId;
use crate::train::{Course, Deal, Exercise, Puzzle};
use crate::ui::{Key, Source};
use crate::words::{Lang, Text};

const RUSH: Millis = 180_000;

pub struct Drill {
    table: Table,
    course: Course,
    stage: Stage,
    /// `None` until the first is dealt.
    exercise: Option<Box<dyn Exercise>>,
    /// The ids of the puzzles so far.
    seen: Vec<u32>,
    /// Why the last try failed, in each language, until the next piece is placed.
    fault: Option<[String; Lang::ALL.len()]>,
    shows_answer: bool,
    /// This exercise has had no miss and no answer, and so nothing of it has been recorded yet.
    is_clean: bool,
    solved: u32,
    streak: u32,
    tried: u32,
    /// Each exercise is a game of its own, so this is remembered here.
    has_half_turn: bool,
    /// What the exercise was dealt from, and its `sim` line if it is a puzzle.
    seed: u64,
    line: Option<String>,
    /// In a rush. It runs only while a puzzle is being tried.
    time_left: Millis,
    rating: i32,
    /// The exercise being dealt is one from before a reload, which had been missed.
    was_missed: bool,
}

enum Stage {
    /// At work on the next exercise.
    Dealing(Job<Option<Box<dyn Exercise>>>),
    Trying,
    /// The end of a try stays in view for the time that is left.
    Missed(Millis),
    Solved(Millis),
}

fn session_from(start: Start, services: &Services) -> Session {
    let mut setup = Setup {
        mode: Mode::TRAINING,
        start,
        ..Setup::plain(Edition::Modern, 0)
    };
    setup.players[0].handling = services.settings.handling;
    Session::new(setup)
}

impl Drill {
    pub fn new(course: Course, services: &mut Services) -> Drill {
        let empty = Start {
            level: 1,
            ..Start::default()
        };
        let mut table = Table::new(session_from(empty, services));
        table.has_an_end = false;
        table.is_frozen = true;
        table.extra_tools = &[Control::Restart, Control::Skip];
        let mut drill = Drill {
            table,
            course,
            stage: Stage::Trying,
            exercise: None,
            seen: Vec::new(),
            fault: None,
            shows_answer: false,
            is_clean: true,
            solved: 0,
            streak: 0,
            tried: 0,
            has_half_turn: false,
            seed: 0,
            line: None,
            time_left: RUSH,
            rating: 0,
            was_missed: false,
        };
        drill.deal(services);
        drill
    }

    fn deal(&mut self, services: &mut Services) {
        // A fixed seed must still give a different exercise each time.
        let seed = services
            .new_seed()
            .wrapping_add(u64::from(self.tried).wrapping_mul(0x9E37_79B9));
        self.deal_from(seed, services);
    }

    fn deal_from(&mut self, seed: u64, services: &mut Services) {
        let training = services.store.training();
        self.seed = seed;
        self.rating = training.rating();
        let deal = Deal {
            training,
            today: services.store.today(),
            seen: self.seen.clone(),
            tried: self.tried as usize,
            seed,
        };
        let course = self.course.clone();
        self.stage = Stage::Dealing(
            services
                .store
                .job(async move |_, progress| deal.exercise(&course, &progress).await),
        );
    }

    /// Between tries, when no key moves a piece.
    fn is_waiting(&self) -> bool {
        !matches!(self.stage, Stage::Trying)
    }

    pub fn puzzle(&self) -> Option<&Puzzle> {
        self.exercise.as_ref()?.puzzle()
    }

    /// Whether it is still on the puzzle that a link gave.
    pub fn is_on_a_shared_puzzle(&self) -> bool {
        matches!(self.course, Course::Shared(_)) && self.seen.len() <= 1
    }

    /// A slip of the finger must not end a run against the clock.
    fn is_left_by_escape(&self) -> bool {
        self.table.is_on_top && self.course != Course::Rush
    }

    /// To the screen that it was started from, or after a reload to a new one like it.
    fn go_back_to(&self, screen: impl Screen + 'static) -> Go {
        if self.table.is_on_top {
            Go::Leave
        } else {
            Go::open(screen)
        }
    }

    /// Another rush is ready behind the score.
    fn end_rush(&mut self, services: &mut Services) -> Go {
        let solved = self.solved;
        let best = services.store.change_training(|training| {
            *training
                .best_rush
                .insert(solved.max(training.best_rush.unwrap_or(0)))
        });
        services
            .notices
            .show(services.text(Text::RushIsOver(solved, best)), Notices::LONG);
        let is_on_top = self.table.is_on_top;
        *self = Drill::new(Course::Rush, services);
        self.table.is_on_top = is_on_top;
        self.go_back_to(Train::new(services))
    }

    fn go_on(&mut self, events: &[SeatEvent], services: &mut Services) -> Go {
        if self.time_left <= 0 {
            return self.end_rush(services);
        }
        if let Stage::Solved(..=0) = self.stage {
            self.deal(services);
            if self.day().is_some() {
                return self.go_back_to(Daily::new(services));
            }
        }
        match &mut self.stage {
            Stage::Dealing(dealer) if self.course == Course::FirstSteps && dealer.is_done() => {
                services.settings.has_offered_lesson = true;
                let farewell = services.text(Text::LessonDone);
                services.notices.show(farewell, Notices::LONG);
                let marathon = Setup::named(Edition::Modern, None, 0);
                return Go::play(Solo::start(marathon, services));
            }
            Stage::Dealing(dealer) => {
                if let Some(exercise) = dealer.run().flatten() {
                    self.begin(exercise, services);
                }
            }
            Stage::Trying => self.follow(events, services),
            Stage::Missed(..=0) if self.course == Course::Rush => self.deal(services),
            Stage::Missed(..=0) => self.retry(false, services),
            Stage::Missed(_) | Stage::Solved(_) => {}
        }
        Go::Stay
    }

    fn skip(&mut self, services: &mut Services) {
        match &mut self.stage {
            Stage::Trying | Stage::Missed(_) => self.deal(services),
            Stage::Solved(left) => *left = 0,
            Stage::Dealing(_) => {}
        }
    }

    fn begin(&mut self, exercise: Box<dyn Exercise>, services: &Services) {
        if let Course::Mistakes(Some(fault)) = self.course {
            let now = services.store.host.stamp();
            services
                .store
                .change_training(|training| training.note_first_drill(fault, now));
        }
        self.seen.extend(exercise.puzzle().map(Puzzle::id));
        self.line = exercise.puzzle().map(|puzzle| puzzle.line(Lang::En));
        self.exercise = Some(exercise);
        self.stage = Stage::Trying;
        // A rush goes straight on after a miss, so its reason stays until the next move.
        self.fault = self.fault.take().filter(|_| self.course == Course::Rush);
        self.shows_answer = false;
        // The solver shows its answer from the start.
        let is_shown = matches!(self.course, Course::Solve(_));
        self.is_clean = !std::mem::take(&mut self.was_missed) && !is_shown;
        self.tried += 1;
        self.retry(true, services);
    }
}

impl GameScreen for Drill {
    fn table(&self) -> &Table {
        &self.table
    }

    fn table_mut(&mut self) -> &mut Table {
        &mut self.table
    }

    fn show(&self, view: View, services: &Services, then: &mut dyn FnMut(&View)) {
        then(&View {
            teaching: Some(&self.teaching(services)),
            is_drill: true,
            is_on_top: self.is_left_by_escape(),
            ..view
        })
    }

    fn use_control(&mut self, control: Control, source: Source, services: &mut Services) -> Go {
        match control {
            Control::Menu if self.is_left_by_escape() && source == Source::Key(Key::Escape) => {
                return Go::Leave;
            }
            Control::Menu => {
                let mut menu = Menu::new(GameId::default(), &self.table, services);
                menu.over = OpenedOver::Drill(self.puzzle().cloned().map(Box::new));
                return Go::open(menu);
            }
            Control::Restart | Control::PlayAgain => self.restart(services),
            Control::Hint => self.show_answer(services),
            Control::Skip => self.skip(services),
            _ => {}
        }
        self.table.begin();
        Go::Stay
    }

    fn answer(&mut self, request: Ask, services: &mut Services) -> Go {
        match request {
            Ask::CopyBoard => copy_board(&self.table, services),
            _ => Go::Stay,
        }
    }

    fn pass_time(&mut self, passed: Millis) {
        self.table.tick(passed);
        match &mut self.stage {
            _ if self.table.phase() != Phase::Running => {}
            Stage::Missed(left) | Stage::Solved(left) => *left -= passed,
            Stage::Trying if self.course == Course::Rush => self.time_left -= passed,
            Stage::Trying | Stage::Dealing(_) => {}
        }
    }

    fn update(&mut self, services: &mut Services) -> Go {
        self.table.is_frozen = self.is_waiting();
        let events = self.table.end_frame(services);
        let go = self.go_on(&events, services);
        self.table.is_frozen = self.is_waiting();
        go
    }

    fn place(&self) -> (GameId, Option<Unsaved>) {
        (
            GameId::default(),
            self.place_in_course().map(Unsaved::Drill),
        )
    }
}

#[cfg(test)]
impl Drill {
    pub fn exercise(&self) -> Option<&dyn Exercise> {
        self.exercise.as_deref().filter(|_| !self.is_waiting())
    }
}
