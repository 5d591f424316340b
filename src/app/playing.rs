//! The screen of the game in play.

mod activity;
mod controls;
mod drill;
mod faults;
mod hint;
mod keys;
mod looking_back;
mod pages;
mod pausing;
mod pointers;
mod racing;
mod reloading;
mod restarting;
mod rounds;
mod saving;
mod showing;
mod sounds;
mod speed;
mod splits;
mod starting;
mod toolbar;

pub use racing::{Rival, best_game};
pub use reloading::Unsaved;
pub use saving::{RecordOutcome, record};
pub use splits::Splits;
pub use toolbar::Toolbar;

use super::live::LiveGame;
use super::screen::{Go, KeyPress, Screen};
use super::screens::{Begin, Study};
use super::services::Services;
use super::sharing;
use crate::formats::sim::SaveNote;
use crate::frame::{self, Control, Opening, Phase, Style, View};
use crate::game::Millis;
use crate::play::{Play, SeatEvent, Setup};
use crate::store::GameId;
use crate::ui::{Pointer, ScreenPage, Source, Stage};
use activity::Activity;
use hint::Hint;
use looking_back::ask_first;
use pausing::Pause;
use pointers::Pointers;
use saving::Saver;

/// For this long after the end, what was playing the game cannot start the next one.
const AFTER_THE_END: Millis = 1200;

/// The gestures are shown until this many pieces have been played by touch.
const PIECES_WITH_GESTURE_HELP: u64 = 6;

pub struct Playing {
    game: LiveGame,
    activity: Activity,
    /// How long the opening screen has been up, while it is.
    opening: Option<Millis>,
    pause: Pause,
    /// The speed chosen for the next round, if it is another.
    next_speed: Option<u64>,
    /// Nothing had yet kept it from setting a record, as of the last frame.
    could_count: bool,
    hint: Hint,
    splits: Splits,
    best_splits: Splits,
    saver: Saver,
    pointers: Pointers,
    heard: sounds::SoundState,
    has_shown_results: bool,
    /// The game before this one, if it was cut short by a restart.
    restarted: Option<restarting::Restarted>,
}

#[derive(Clone)]
pub enum Message {
    Control(Control),
    Pointer(Pointer),
    Watch,
    Review,
    Results,
    CopyBoard,
    /// From the menu.
    Restart,
    UndoRestart,
    /// Zen has no end of its own.
    End,
    /// The player knows that this costs the record.
    Anyway(Box<Message>),
    LeaveRoom,
    Ready,
}

impl Playing {
    pub fn id(&self) -> GameId {
        self.saver.returning_id()
    }

    pub fn setup(&self) -> &Setup {
        self.game.setup()
    }

    pub fn play(&self) -> &Play {
        self.game.play()
    }

    fn style(&self) -> &'static Style {
        frame::style(self.setup().edition)
    }

    pub fn phase(&self) -> Phase {
        if self.opening.is_some() {
            Phase::Opening
        } else if self.play().is_over() && !self.is_in_a_round() {
            Phase::Ended
        } else if self.pause != Pause::No {
            Phase::Paused
        } else {
            Phase::Running
        }
    }

    fn has_just_ended(&self) -> bool {
        self.phase() == Phase::Ended && self.game.time_since_end() < AFTER_THE_END
    }

    fn begin(&mut self) {
        self.opening = None;
        self.pause = Pause::No;
    }

    fn save(&mut self, services: &mut Services) {
        if !self.activity.is_saved() {
            // An earlier game may still be waiting in memory.
            return services.store.retry();
        }
        let note = self.save_note();
        self.saver
            .save(&mut self.game.session, note, &services.store);
    }

    fn save_note(&self) -> SaveNote {
        SaveNote {
            coached: self.hint.is_constant,
            ..self.activity.save_note()
        }
    }

    pub fn release_all(&mut self) {
        self.game.release_all();
    }

    /// What a real game does for training, once a frame's keys have locked a piece.
    fn after_lock(&mut self, events: &[SeatEvent], services: &mut Services) -> Go {
        let Some(lock) = events.iter().rev().find_map(|timed| timed.event.lock()) else {
            return Go::Stay;
        };
        let play = self.game.play();
        self.splits.pass(
            play.mode,
            play.rows_towards_goal(),
            events[events.len() - 1].time,
        );
        match self.turn_to_a_redrawn_page(&lock, services) {
            Some(go) => go,
            None => self.answer_finesse_fault(&lock, services),
        }
    }
}

impl Screen for Playing {
    type Message = Message;

    fn page<'a>(&'a self, services: &'a Services) -> ScreenPage<'a, Message> {
        let stage = Stage::new(|canvas, _| self.draw(canvas, services));
        ScreenPage {
            stage: Some(stage.takes_pointers(|pointer, _| Message::Pointer(pointer))),
            ..ScreenPage::new()
        }
    }

    fn handle(&mut self, message: Message, services: &mut Services) -> Go {
        match message {
            Message::Watch | Message::Review if self.has_a_record_at_stake() => {
                ask_first(message, None)
            }
            Message::CopyBoard if self.has_a_record_at_stake() && self.hides_when_paused() => {
                ask_first(message, None)
            }
            Message::Anyway(message) => self.do_anyway(*message, services),
            Message::UndoRestart => self.undo_restart(services),
            Message::End => {
                self.game.give_up(0);
                self.save(services);
                Go::Resume
            }
            Message::Control(control) => self.use_control(Source::Finger(0), 0, control, services),
            Message::Pointer(pointer) => self.point(pointer, services),
            Message::Watch => {
                self.peek(services);
                Study::of_this_game(self.timeline(), Begin::Playing, services)
            }
            Message::Results => self.results(),
            Message::LeaveRoom => self.leave_room(services),
            Message::Ready => self.ask_for_another_round(services),
            Message::Restart if self.use_in_drill(Control::Restart, services) => Go::Resume,
            Message::Restart => self.again(services),
            Message::Review => self.review(services),
            Message::CopyBoard => {
                if self.hides_when_paused() {
                    self.peek(services);
                }
                sharing::copy_board(self.play().well(), services);
                Go::Stay
            }
        }
    }

    fn press(&mut self, key: KeyPress, _: Option<Message>, services: &mut Services) -> Option<Go> {
        Some(if key.repeats {
            Go::Stay
        } else {
            self.press_key(key.source, services)
        })
    }

    fn release(&mut self, source: Source) {
        self.game.release(source);
    }

    fn tick(&mut self, passed: Millis, _: &mut Services) {
        self.pointers.tick(passed);
        if let (Activity::Drill(drill), Pause::No) = (&mut self.activity, self.pause) {
            drill.tick(passed);
        }
        match (self.phase(), self.style().opening) {
            (Phase::Opening, Opening::Welcome(length)) if self.pause == Pause::No => {
                self.opening = self
                    .opening
                    .map(|shown| shown + passed)
                    .filter(|&shown| shown < length);
            }
            (Phase::Paused, _) => self.count_in(passed),
            (Phase::Running, _) if self.is_as_long_as_can_be_kept() => {}
            (Phase::Running | Phase::Ended, _) => self.game.run_clock(passed),
            _ => {}
        }
    }

    fn end_frame(&mut self, services: &mut Services) -> Go {
        if self.phase() == Phase::Running {
            if self.is_as_long_as_can_be_kept() {
                return self.roll_over(services);
            }
            // The friend replays our keys with the handling that the round began with.
            if !self.is_online() {
                self.game.change_handling(services.settings.handling);
            }
            if !self.is_between_tries() {
                self.take_up_held_keys(services);
            }
            self.game.finish_frame();
            if self.shows_gestures(services) && self.play().pieces(0) >= PIECES_WITH_GESTURE_HELP {
                services.settings.gesture_help = false;
            }
        }
        let events = self.game.take_events();
        self.hint.update(&events, &mut self.game.session);
        if let Activity::Race(race) = &mut self.activity {
            race.racer.advance(self.game.play().now());
        }
        if self.saver.is_due(&self.game.session) {
            self.save(services);
        }
        self.tell_if_it_no_longer_counts(services);
        for cue in self.cues(&events) {
            if self.style().has_sound {
                services.sound(cue);
            }
        }
        self.invite_on(services);
        services.climb_ladder(self.game.session.replay(), self.play());
        if let Activity::Drill(drill) = &mut self.activity {
            drill.update(&events, &mut self.game, services)
        } else if self.results_are_due() {
            self.results()
        } else {
            self.after_lock(&events, services)
        }
    }

    fn wake(&self, _: &Services) -> Option<Millis> {
        let is_moving = match self.phase() {
            Phase::Opening => {
                matches!(self.style().opening, Opening::Welcome(_)) && self.pause == Pause::No
            }
            Phase::Running => true,
            Phase::Paused => self.is_counting_in(),
            Phase::Ended => self.game.time_since_end() < View::EFFECTS || self.is_a_drill(),
        };
        if is_moving {
            Some(0)
        } else {
            self.pointers.wake()
        }
    }

    fn rest(&mut self, services: &mut Services) {
        self.pointers.forget();
        self.pause(services);
    }
}

/// What the tests reach in by.
#[cfg(test)]
impl Playing {
    pub fn exercise(&self) -> Option<&dyn crate::train::Exercise> {
        match &self.activity {
            Activity::Drill(drill) => drill.exercise(),
            _ => None,
        }
    }

    /// What the view outlines, and how strongly.
    pub fn outlined(&self, services: &Services) -> Option<(crate::block::Block, f32)> {
        self.with_view(services, |view| {
            let teaching = view.teaching.filter(|teaching| teaching.strength > 0.0)?;
            Some((*teaching.outlines.first()?, teaching.strength))
        })
    }

    pub fn live(&mut self) -> &mut LiveGame {
        self.begin();
        &mut self.game
    }

    /// Its id, once a person has placed a piece in it.
    pub fn played_id(&self) -> Option<GameId> {
        (!self.is_a_drill()
            && self.play().has_pieces()
            && self.game.session.replay().is_worth_keeping())
        .then_some(self.saver.id)
    }

    pub fn hinted(&self) -> Option<crate::block::Block> {
        self.hint.block()
    }
}
