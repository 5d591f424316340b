//! The table that every game is played at: the game, its input and its pause. It does not know what the game is for.

mod keys;
mod pausing;
mod pointers;
mod sounds;
mod speed;
mod toolbar;

use super::keymap::KeyMap;
use super::live::LiveGame;
use super::services::Services;
use crate::frame::paint::Size;
use crate::frame::{self, Control, Opening, Phase, Style, View};
use crate::game::Millis;
use crate::play::{Play, SeatEvent, Session, Setup, Timeline};
use pausing::Pause;
use pointers::Pointers;
use std::rc::Rc;

/// For this long after the end, what was playing the game cannot start the next one.
const AFTER_THE_END: Millis = 1200;
/// How long the end of a game stays in view before its results.
const BEFORE_RESULTS: Millis = 1100;
/// The gestures are shown until this many pieces have been played by touch.
const PIECES_WITH_GESTURE_HELP: u64 = 6;

pub struct Table {
    pub game: LiveGame,
    /// How long the opening screen has been up, while it is.
    pub opening: Option<Millis>,
    pub can_pause: bool,
    /// If not, a top-out is not shown as the end, and the screen decides what comes next.
    pub has_an_end: bool,
    /// No key or finger moves a piece.
    pub is_frozen: bool,
    /// It was started from another screen, which Esc goes back to.
    pub is_on_top: bool,
    /// More buttons for a touch screen.
    pub extra_tools: &'static [Control],
    /// The room to leave above the game.
    pub heading: f32,
    /// The part of a window that it has, at the top left, if that is less than all.
    pub room: Option<fn(Size) -> Size>,
    pub has_shown_results: bool,
    pub pointers: Pointers,
    pause: Pause,
    /// The speed chosen for the next round, if it is another.
    next_speed: Option<u64>,
    heard: sounds::SoundState,
}

impl Table {
    pub fn new(session: Session) -> Table {
        Table {
            game: LiveGame::new(session),
            opening: None,
            can_pause: true,
            has_an_end: true,
            is_frozen: false,
            is_on_top: false,
            extra_tools: &[],
            heading: 0.0,
            room: None,
            has_shown_results: false,
            pointers: Pointers::default(),
            pause: Pause::No,
            next_speed: None,
            heard: Default::default(),
        }
    }

    pub fn setup(&self) -> &Setup {
        self.game.setup()
    }

    pub fn play(&self) -> &Play {
        self.game.play()
    }

    pub fn style(&self) -> &'static Style {
        frame::style(self.setup().edition)
    }

    pub fn phase(&self) -> Phase {
        if self.opening.is_some() {
            Phase::Opening
        } else if self.play().is_over() && self.has_an_end {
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

    pub fn results_are_due(&self) -> bool {
        let has_lingered =
            self.phase() == Phase::Ended && self.game.time_since_end() >= BEFORE_RESULTS;
        has_lingered && self.style().has_results && !self.has_shown_results
    }

    pub fn begin(&mut self) {
        self.opening = None;
        self.pause = Pause::No;
    }

    pub fn timeline(&mut self) -> Rc<Timeline> {
        self.game.session.settle();
        Rc::new(Timeline::new(self.game.session.replay().so_far()))
    }

    /// Before a frame's keys.
    pub fn tick(&mut self, passed: Millis) {
        self.pointers.tick(passed);
        match (self.phase(), self.style().opening) {
            (Phase::Opening, Opening::Welcome(length)) if self.pause == Pause::No => {
                let shown = self.opening.map(|shown| shown + passed);
                self.opening = shown.filter(|&shown| shown < length);
            }
            (Phase::Opening, _) => {}
            (Phase::Paused, _) => self.count_in(passed),
            (Phase::Running | Phase::Ended, _) => self.game.run_clock(passed),
        }
    }

    /// After a frame's keys. It returns what happened in the frame.
    pub fn end_frame(&mut self, services: &mut Services) -> Vec<SeatEvent> {
        if self.phase() == Phase::Running {
            // A friend replays our keys with the handling that the round began with, and such a round has no pause.
            if self.can_pause {
                self.game.change_handling(services.settings.handling);
            }
            if !self.is_frozen {
                self.take_up_held_keys(services);
            }
            self.game.finish_frame();
            if self.shows_gestures(services) && self.play().pieces(0) >= PIECES_WITH_GESTURE_HELP {
                services.settings.gesture_help = false;
            }
        }
        let events = self.game.take_events();
        for cue in self.cues(&events) {
            if self.style().has_sound {
                services.sound(cue);
            }
        }
        events
    }

    pub fn wake(&self) -> Option<Millis> {
        let is_moving = match self.phase() {
            Phase::Opening => {
                matches!(self.style().opening, Opening::Welcome(_)) && self.pause == Pause::No
            }
            Phase::Running => true,
            Phase::Paused => self.is_counting_in(),
            Phase::Ended => self.game.time_since_end() < View::EFFECTS,
        };
        if is_moving {
            Some(0)
        } else {
            self.pointers.wake()
        }
    }

    pub fn with_view(&self, services: &Services, then: impl FnOnce(View)) {
        let key_map = KeyMap::new(self.setup(), services);
        then(View {
            phase: self.phase(),
            look: services.look(),
            keys: &|seat, control| key_map.labels(seat, control),
            speed_on_offer: self.can_choose_speed().then(|| self.speed()),
            shows_gestures: self.shows_gestures(services),
            countdown: self.countdown(),
            is_counting_in: self.is_counting_in(),
            is_hidden: self.is_hidden(),
            hides_pieces: self.is_frozen,
            is_on_top: self.is_on_top,
            ..self.game.view(services.lang())
        })
    }

    fn shows_gestures(&self, services: &Services) -> bool {
        services.device.touch
            && !services.settings.touch_buttons
            && services.settings.gesture_help
            && self.style().has_gesture_help
            && self.setup().is_person(0)
    }
}
