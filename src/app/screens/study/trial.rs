//! Try it yourself: playing from a position with no gravity, with each move graded as it lands.

use super::game::Round;
use super::{Showing, Study};
use crate::app::keymap::KeyMap;
use crate::app::screen::KeyPress;
use crate::app::services::Services;
use crate::coach::{Verdict, with_garbage_due};
use crate::frame::Control;
use crate::game::{Action, DownKey, Event, Levels, Millis, Piece, Well};
use crate::play::{KeyId, Mode, Play, Setup};
use crate::position::Placement;
use crate::ui::{Button, Gesture, Key, Lift, Pointer, PointerPhase, Source};

/// So many of the game's later pieces are dealt. After them come random ones.
const PIECES_AHEAD: usize = 100;

/// How far a finger goes for one step: about a cell on a phone.
const DRAG_STEP: f32 = 20.0;

/// One of the player's moves.
pub struct TrialMove {
    /// As its piece appeared.
    before: Play,
    pub verdict: Verdict,
}

pub struct Trial {
    setup: Setup,
    /// What the game was played for.
    mode: Mode,
    pace: Option<f64>,
    pub play: Play,
    appeared: Play,
    pub tried: Vec<TrialMove>,
    /// The move that the game had here and its verdict, which knows what came of it.
    known: Option<(Placement, Verdict)>,
    held: Vec<(Source, KeyId)>,
    keys_pressed: KeyId,
    finger: Option<(u64, Gesture)>,
    /// For gestures. The game's own clock stands still.
    clock: Millis,
}

impl Trial {
    pub fn new(round: &Round, piece: usize, services: &Services) -> Trial {
        let turns = &round.review.turns[piece..];
        let mut start = with_garbage_due(&*turns[0].before).position();
        let mut pieces = start.pieces.to_vec();
        for pair in turns.windows(2).take(PIECES_AHEAD) {
            let fills_hold = pair[0].used_hold && pair[0].before.status().hold.is_none();
            let previews = pair[1].before.previews();
            let new = &previews[previews.len().saturating_sub(1 + usize::from(fills_hold))..];
            pieces.extend(new.iter().map(|block| Piece {
                kind: block.kind,
                facing: block.facing,
            }));
        }
        start.pieces = pieces.into();
        let mut setup = Setup::from_position(round.recording.setup().edition, start);
        let has_hard_drop = setup.edition.rules().has(Action::HardDrop);
        setup.mode.levels = if has_hard_drop {
            Levels::Still
        } else {
            Levels::Weightless
        };
        setup.players[0].handling = services.settings.handling;
        let play = Play::new(&setup);
        Trial {
            mode: round.review.mode,
            pace: round.review.pace,
            known: round
                .review
                .verdicts
                .get(piece)
                .map(|verdict| (turns[0].placement(), verdict.clone())),
            appeared: play.clone(),
            tried: Vec::new(),
            held: Vec::new(),
            keys_pressed: 0,
            finger: None,
            clock: 0,
            setup,
            play,
        }
    }

    pub fn well(&self) -> &dyn Well {
        self.play.well()
    }

    /// Returns whether the key is one of the trial's.
    pub fn press(&mut self, key: KeyPress, services: &Services) -> bool {
        let controls = KeyMap::new(&self.setup, services).controls(key.source);
        let takes_back = matches!(
            key.source,
            Source::Key(Key::U | Key::Backspace) | Source::Pad(_, Button::Select)
        );
        match controls.first() {
            Some((_, Control::Play(_))) if key.repeats => {}
            // With no gravity to hurry, it goes all the way.
            Some((_, Control::Play(Action::Down)))
                if matches!(self.well().rules().down_key, DownKey::Hurries(_)) =>
            {
                self.tap(Action::Down)
            }
            Some(&(_, Control::Play(action))) => {
                let id = self.push(action);
                self.held.push((key.source, id));
            }
            _ if takes_back => self.take_back(),
            _ => return false,
        }
        true
    }

    fn push(&mut self, action: Action) -> KeyId {
        self.keys_pressed += 1;
        self.play.press(0, action, self.keys_pressed);
        self.grade();
        self.keys_pressed
    }

    /// For a button on the screen. Its Down goes all the way.
    pub fn tap(&mut self, action: Action) {
        let well = self.well();
        let rows = (well.landing(well.block()).row - well.block().row).max(1);
        for _ in 0..if action == Action::Down { rows } else { 1 } {
            self.play.make_move(0, action);
            self.grade();
        }
    }

    /// The same gestures as in play. A finger steers only the piece that it began on.
    pub fn point(&mut self, pointer: Pointer) {
        if pointer.is_finger && pointer.phase == PointerPhase::Down {
            self.finger = Some((pointer.id, Gesture::new(DRAG_STEP, self.clock, pointer.at)));
        }
        let Some((id, mut gesture)) = self.finger.take_if(|(id, _)| *id == pointer.id) else {
            return;
        };
        let moves = self.tried.len();
        for action in gesture.move_to(self.clock, pointer.at) {
            self.play.make_move(0, action);
            self.grade();
            if self.tried.len() > moves {
                return;
            }
        }
        match (pointer.phase, gesture.lift(self.clock, pointer.at)) {
            (PointerPhase::Down | PointerPhase::Move, _) => self.finger = Some((id, gesture)),
            (PointerPhase::Cancel, _) | (_, Lift::Nothing) => {}
            (_, Lift::Tap) => self.tap(Action::Turn),
            (_, Lift::FlickUp) => self.tap(Action::Hold),
            (_, Lift::FlickDown) if self.well().rules().has(Action::HardDrop) => {
                self.tap(Action::HardDrop)
            }
            (_, Lift::FlickDown) => self.tap(Action::Down),
        }
    }

    pub fn release(&mut self, source: Source) {
        for (_, id) in self.held.extract_if(.., |(held, _)| *held == source) {
            self.play.release(id);
        }
    }

    pub fn release_all(&mut self) {
        self.held.clear();
        self.play.release_all();
    }

    pub fn is_moving(&self) -> bool {
        !self.held.is_empty()
    }

    /// Time passes only while a key is down, which is all that it is needed for.
    pub fn advance(&mut self, passed: Millis) {
        self.clock += passed;
        let until = self.play.now() + passed * Millis::from(self.is_moving());
        while self.play.step(until) {
            self.grade();
        }
    }

    fn grade(&mut self) {
        for timed in std::mem::take(&mut self.play.events) {
            let Event::Locked(lock) = timed.event else {
                continue;
            };
            let before = std::mem::replace(&mut self.appeared, self.play.clone());
            let placement = Placement {
                hold: lock.block.kind != before.well().block().kind,
                block: lock.block,
                spin: lock.spin,
            };
            let verdict = match &self.known {
                Some((played, verdict)) if self.tried.is_empty() && played.same_as(&placement) => {
                    verdict.clone()
                }
                _ => Verdict::alone(before.well(), self.mode, self.pace, placement),
            };
            self.tried.push(TrialMove { before, verdict });
        }
    }

    pub fn take_back(&mut self) {
        if let Some(last) = self.tried.pop() {
            self.appeared = last.before;
        }
        self.play = self.appeared.clone();
        self.release_all();
    }
}

impl Study {
    pub(super) fn with_trial(&mut self, action: impl FnOnce(&mut Trial)) {
        if let Showing::Trial(trial) = &mut self.showing {
            action(trial);
        }
    }
}
