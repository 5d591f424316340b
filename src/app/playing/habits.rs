//! What a real game does for training: it answers finesse faults, follows a fumen, and shows a sprint's splits.

use super::Playing;
use crate::app::live::LiveGame;
use crate::app::screen::Go;
use crate::app::services::Services;
use crate::formats::sim;
use crate::frame::Teaching;
use crate::frame::paint::theme::{GOLD, ORANGE};
use crate::game::{Action, Event, Lock, Millis};
use crate::play::{Help, Mode, Recording, SeatEvent, Session, Setup, Target, Timeline, finesse};
use crate::store::Store;
use crate::store::records::{self, Category};
use crate::store::settings::OnFault;
use crate::words::{Lang, Text};

const SPLITS: u64 = 4;

/// A sprint's times at each quarter of its rows.
#[derive(Clone, Default)]
pub struct Splits(Vec<(u64, Millis)>);

impl Splits {
    pub fn of(mode: Mode, landmarks: &[SeatEvent]) -> Splits {
        let mut splits = Splits::default();
        let mut rows = 0;
        for timed in landmarks {
            if let Event::Locked(lock) = timed.event {
                rows += u64::from(lock.lines());
                splits.pass(mode, rows, timed.time);
            }
        }
        splits
    }

    /// Of the record, if this is a sprint that has one.
    pub fn of_best(setup: &Setup, store: &Store) -> Splits {
        let best = || {
            Mode::SPRINTS.contains(&setup.mode).then_some(())?;
            let entry = records::best(&store.replays(), Category::of(setup))
                .into_iter()
                .next()?;
            let replay = sim::read_file(&store.read_replay(&entry).ok()?)
                .ok()?
                .replay;
            Some(Splits::of(setup.mode, Timeline::new(replay).landmarks()))
        };
        best().unwrap_or_default()
    }

    /// Notes each split that so many rows have passed.
    pub fn pass(&mut self, mode: Mode, rows: u64, time: Millis) {
        let Target::Rows(goal) = mode.goal.target else {
            return;
        };
        for split in self.0.len() as u64 + 1..=SPLITS {
            if mode.is_race() && rows >= goal * split / SPLITS {
                self.0.push((goal * split / SPLITS, time));
            }
        }
    }

    /// Each split's rows and time, and how far behind `best` it was.
    pub fn against<'a>(
        &'a self,
        best: &'a Splits,
    ) -> impl Iterator<Item = (u64, Millis, Option<Millis>)> + 'a {
        let behind = |i: usize, time: Millis| best.0.get(i).map(|&(_, best)| time - best);
        self.0
            .iter()
            .enumerate()
            .map(move |(i, &(rows, time))| (rows, time, behind(i, time)))
    }
}

impl Playing {
    /// After a frame's keys.
    pub(super) fn mind_habits(&mut self, events: &[SeatEvent], services: &mut Services) -> Go {
        let Some(lock) = events.iter().rev().find_map(|timed| timed.event.lock()) else {
            return Go::Stay;
        };
        let play = self.game.play();
        self.splits.pass(
            play.mode,
            play.rows_towards_goal(),
            events[events.len() - 1].time,
        );
        if let Some(lesson) = &self.lesson
            && let Some(next) = lesson.redrawn(play.pieces(0) as usize, lock.block, play.well())
        {
            self.keeper
                .finish(&mut self.game.session, &mut services.store);
            return Go::play(Playing::follow(next, services));
        }
        self.answer_finesse_fault(&lock, services)
    }

    fn answer_finesse_fault(&mut self, lock: &Lock, services: &mut Services) -> Go {
        let mode = self.play().mode;
        let has_keys = !services.device.touch || services.settings.touch_buttons;
        let applies = (mode == Mode::ZEN || Mode::SPRINTS.contains(&mode))
            && self.setup().is_person(0)
            && has_keys
            && !self.play().is_over();
        let presses = self.play().seats[0].figures.last_steering;
        let answer = services.settings.on_finesse_fault;
        let Some(keys) =
            finesse::better_keys(lock, presses).filter(|_| applies && answer != OnFault::Nothing)
        else {
            return Go::Stay;
        };
        services.tell(Text::FinesseFault {
            presses,
            keys: &finesse::spell(keys, services.lang()),
        });
        match answer {
            OnFault::Restart => return self.again(services),
            _ if mode.has_undo => self.game.session.tap(0, Action::Undo),
            _ => self.take_back_last_piece(),
        }
        Go::Stay
    }

    /// A race has no undo, so its recording is cut back, clock and all.
    fn take_back_last_piece(&mut self) {
        let timeline = self.timeline();
        let mut appeared = None;
        timeline.each_turn(0, &mut |turn| appeared = Some(turn.appeared));
        if let Some(mark) = appeared {
            self.game = LiveGame::new(Session::resume(&timeline.up_to(mark)));
            self.game.session.note_help(Help::Undo);
            self.hint.forget();
            let kept = self.timeline();
            self.splits = Splits::of(self.play().mode, kept.landmarks());
        }
    }

    /// `None` once the pages are done, or the player has turned them off.
    pub(super) fn page_of_lesson(&self, lang: Lang) -> Option<Teaching> {
        let lesson = self.lesson.as_ref().filter(|_| self.hint.is_constant)?;
        let placed = self.play().pieces(0) as usize;
        let well = self.play().well();
        let piece = lesson.piece(placed, well);
        let remark = match piece {
            None => Some((lang.text(Text::OffThePages), ORANGE)),
            Some(block) => {
                (block.kind != well.block().kind).then(|| (lang.text(Text::HoldFirst), GOLD))
            }
        };
        let page = lesson.first + placed + 1;
        (page <= lesson.length()).then(|| Teaching {
            caption: lang.text(Text::PageOf {
                page,
                pages: lesson.length(),
            }),
            remark,
            outlines: Vec::from_iter(piece),
            strength: 1.0,
            ..Teaching::default()
        })
    }
}
