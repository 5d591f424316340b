//! The screen of the game in play.

mod hint;
mod keeping;
mod keys;
mod pointers;
mod toolbar;

pub use toolbar::Toolbar;

use super::keymap::KeyMap;
use super::live::LiveGame;
use super::screen::{Go, KeyPress, Screen};
use super::screens::{Menu, Results, Review, Viewer};
use super::services::Services;
use super::sharing;
use crate::audio::Cue;
use crate::editions::Edition;
use crate::frame::paint::{Canvas, Grid};
use crate::frame::{self, Control, Opening, Phase, Style, View};
use crate::game::{Millis, Start};
use crate::play::{Help, Mode, Play, Replay, SeatEvent, Session, Setup, Timeline};
use crate::ui::{Page, Pointer, Source, Stage};
use crate::words::Text;
use hint::Hint;
use keeping::Keeper;
use pointers::Pointers;
use std::rc::Rc;

/// How long the end of a game stays in view before its results.
const BEFORE_RESULTS: Millis = 1100;

pub struct Playing {
    game: LiveGame,
    /// How long the opening screen has been up, while it is.
    opening: Option<Millis>,
    is_paused: bool,
    hint: Hint,
    keeper: Keeper,
    pointers: Pointers,
    /// The countdown's number in the last frame.
    last_count: Millis,
    has_heard_end: bool,
    has_shown_results: bool,
}

#[derive(Clone)]
pub enum Message {
    Control(Control),
    Pointer(Pointer),
    Watch,
    Review,
    CopyBoard,
}

impl Playing {
    fn of(session: Session) -> Playing {
        Playing {
            game: LiveGame::new(session),
            opening: None,
            is_paused: false,
            hint: Hint::default(),
            keeper: Keeper::default(),
            pointers: Pointers::default(),
            last_count: 0,
            has_heard_end: false,
            has_shown_results: false,
        }
    }

    /// A new game, with a new seed and the player's handling. It begins with its opening screen if a person plays.
    pub fn start(mut setup: Setup, services: &mut Services) -> Playing {
        setup.start.seed = services.new_seed();
        for player in &mut setup.players {
            player.handling = services.settings.handling;
        }
        let has_opening =
            frame::style(setup.edition).opening != Opening::None && setup.is_person(0);
        Playing {
            opening: has_opening.then_some(0),
            ..Playing::of(Session::new(setup))
        }
    }

    /// A recorded game, paused at its end.
    pub fn carry_on(replay: &Replay) -> Playing {
        Playing {
            is_paused: true,
            ..Playing::of(Session::resume(replay))
        }
    }

    /// Plays on from the end of a recorded game, in its first seat.
    pub fn take_over(mut replay: Replay) -> Playing {
        replay.setup.players[0].driver = crate::play::Driver::Person;
        replay.help = Some(Help::TakeOver);
        Playing::carry_on(&replay)
    }

    /// A given position in zen, with a hint for every piece.
    pub fn practise(start: Start, services: &mut Services) -> Playing {
        let setup = Setup {
            start,
            ..Setup::named(Edition::Modern, Some(Mode::ZEN), 0)
        };
        let mut playing = Playing::start(setup, services);
        playing.game.session.note_help(Help::Hint);
        playing.hint.is_constant = true;
        playing
    }

    fn again(&self, services: &mut Services) -> Go {
        let mut next = Playing::start(self.setup().next_round(self.play()), services);
        next.opening = None;
        next.hint.is_constant = self.hint.is_constant;
        Go::play(next)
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
        } else if self.play().is_over() {
            Phase::Ended
        } else if self.is_paused {
            Phase::Paused
        } else {
            Phase::Running
        }
    }

    /// Leaves an opening screen up: `begin` ends that.
    pub fn resume(&mut self) {
        self.is_paused = false;
    }

    fn begin(&mut self) {
        self.opening = None;
        self.is_paused = false;
    }

    fn pause(&mut self, services: &mut Services) {
        self.game.release_all();
        self.is_paused = true;
        self.keeper
            .save(&mut self.game.session, &mut services.store);
    }

    pub fn release_all(&mut self) {
        self.game.release_all();
    }

    /// Another game is about to take its place.
    pub fn leave(&mut self, services: &mut Services) {
        self.keeper
            .archive(&mut self.game.session, &mut services.store);
    }

    fn timeline(&mut self) -> Rc<Timeline> {
        self.game.session.settle();
        Rc::new(Timeline::new(self.game.session.replay().so_far()))
    }

    fn review(&mut self, services: &mut Services) -> Go {
        if self.phase() != Phase::Ended {
            self.game.session.note_help(Help::Peek);
        }
        Review::open(self.timeline(), services)
    }

    /// Does what a control is for. `source` is what will be let go to end a move.
    fn use_control(
        &mut self,
        source: Source,
        seat: usize,
        control: Control,
        services: &mut Services,
    ) -> Go {
        match (control, self.phase()) {
            (Control::Play(action), Phase::Running) => self.game.press(source, seat, action),
            (Control::Restart | Control::PlayAgain, _) => return self.again(services),
            (Control::Pause, Phase::Paused) => self.resume(),
            (Control::Pause, _) => self.pause(services),
            (Control::Hint, Phase::Running) => self.hint.toggle(&mut self.game.session),
            (Control::Review, Phase::Ended) => return self.review(services),
            (Control::Menu, _) => return Go::open(Menu::new(self.setup(), self.play())),
            (Control::Mute, _) => {
                services.settings.muted = !services.settings.muted;
                services.tell(if services.settings.muted {
                    Text::SoundOff
                } else {
                    Text::SoundOn
                });
            }
            (Control::Play(_) | Control::Hint | Control::Review, _) => {}
        }
        Go::Stay
    }

    fn set_speed(&mut self, speed: u64) {
        let mut setup = self.setup().clone();
        setup.start.level = speed.clamp(1, setup.top_level());
        self.game = LiveGame::new(Session::new(setup));
    }

    fn step_speed(&mut self, step: i32) {
        self.set_speed(self.setup().start.level.saturating_add_signed(step.into()));
    }

    fn with_view<T>(&self, services: &Services, then: impl FnOnce(&View) -> T) -> T {
        let key_map = KeyMap::new(self.setup(), services);
        then(&View {
            phase: self.phase(),
            look: services.look(),
            keys: &|seat, control| key_map.labels(seat, control),
            hint: self.hint.block(),
            new_best: self.keeper.is_new_best,
            ..self.game.view(services.lang())
        })
    }

    fn draw(&self, canvas: &mut Canvas, services: &Services) {
        let toolbar = self.toolbar(services);
        self.with_view(services, |view| frame::draw(canvas, toolbar.stage, view));
        self.pointers.draw(canvas, &toolbar, services);
    }

    pub fn grid(&self, services: &Services) -> Grid {
        self.with_view(services, frame::grid)
    }

    pub fn toolbar(&self, services: &Services) -> Toolbar {
        Toolbar::new(self.setup(), self.phase(), services)
    }

    /// What should be heard of this frame.
    fn cues(&mut self, events: &[SeatEvent]) -> Vec<Cue> {
        let people = self.setup().people();
        let heard = events
            .iter()
            .filter(|timed| people.is_empty() || people.contains(&timed.seat));
        let mut cues: Vec<Cue> = heard.filter_map(|timed| Cue::of(&timed.event)).collect();
        let count = self.play().countdown();
        if count != self.last_count {
            self.last_count = count;
            cues.push(if count == 0 { Cue::Go } else { Cue::Count });
        }
        if self.phase() == Phase::Ended && !self.has_heard_end {
            self.has_heard_end = true;
            let has_won = self.play().reached_goal()
                || self
                    .play()
                    .winner()
                    .is_some_and(|seat| people.contains(&seat));
            cues.push(if has_won { Cue::Finish } else { Cue::Loss });
        }
        cues
    }

    fn results_are_due(&self) -> bool {
        let has_lingered =
            self.phase() == Phase::Ended && self.game.time_since_end() >= BEFORE_RESULTS;
        has_lingered && self.style().has_results && !self.has_shown_results
    }
}

impl Screen for Playing {
    type Message = Message;

    fn page<'a>(&'a self, services: &'a Services) -> Page<'a, Message> {
        let stage = Stage::new(|canvas, _| self.draw(canvas, services));
        Page {
            stage: Some(stage.takes_pointers(|pointer, _| Message::Pointer(pointer))),
            ..Page::new()
        }
    }

    fn handle(&mut self, message: Message, services: &mut Services) -> Go {
        match message {
            Message::Control(control) => self.use_control(Source::Finger(0), 0, control, services),
            Message::Pointer(pointer) => self.point(pointer, services),
            Message::Watch => Go::open(Viewer::new(self.timeline())),
            Message::Review => self.review(services),
            Message::CopyBoard => {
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
        match (self.phase(), self.style().opening) {
            (Phase::Opening, Opening::Welcome(length)) if !self.is_paused => {
                self.opening = self
                    .opening
                    .map(|shown| shown + passed)
                    .filter(|&shown| shown < length);
            }
            (Phase::Running | Phase::Ended, _) => self.game.run_clock(passed),
            _ => {}
        }
    }

    fn end_frame(&mut self, services: &mut Services) -> Go {
        if self.phase() == Phase::Running {
            self.game.retune(services.settings.handling);
            self.game.finish_frame();
        }
        let events = self.game.take_events();
        self.hint.update(&events, &mut self.game.session);
        self.keeper
            .save_if_due(&mut self.game.session, &mut services.store);
        for cue in self.cues(&events) {
            if self.style().has_sound {
                services.sound(cue);
            }
        }
        if !self.results_are_due() {
            return Go::Stay;
        }
        self.has_shown_results = true;
        Go::open(Results::new(self.timeline(), self.keeper.is_new_best))
    }

    fn wake(&self, _: &Services) -> Option<Millis> {
        let is_moving = match self.phase() {
            Phase::Opening => {
                matches!(self.style().opening, Opening::Welcome(_)) && !self.is_paused
            }
            Phase::Running => true,
            Phase::Paused => false,
            Phase::Ended => self.game.time_since_end() < View::EFFECTS,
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
    pub fn live(&mut self) -> &mut LiveGame {
        self.begin();
        &mut self.game
    }

    pub fn hinted(&self) -> Option<crate::block::Block> {
        self.hint.block()
    }
}
