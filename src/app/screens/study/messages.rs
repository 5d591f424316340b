//! What the board's buttons and keys ask for, and what it then does.

use super::handing_on::Share;
use super::lists::Tab;
use super::trial::Trial;
use super::{SPEEDS, Showing, Study};
use crate::app::playing::Solo;
use crate::app::screen::Go;
use crate::app::screens::confirm::Confirm;
use crate::app::screens::prompts;
use crate::app::services::Services;
use crate::game::Action;
use crate::play::{Replay, Setup};
use crate::train::Course;
use crate::ui::{Key, Pointer};
use crate::words::Text;

#[derive(Clone)]
pub enum Message {
    Back,
    /// From 1.
    Round(usize),
    OtherSeat,
    Toggle,
    StepPiece(i32),
    StepMoment(i32),
    StepSpeed(i32),
    CycleSpeed,
    /// To this share of a timeline that is this wide.
    Seek(f32, f32),
    Point(Pointer),
    Show(usize),
    ShowLine(usize),
    Tab(Tab),
    Try,
    TryKey(Action),
    TakeBack,
    TakeOver,
    ToggleSharing,
    Share(Share),
    TogglePin,
    Delete,
    Train,
    Prompt(prompts::Message),
}

impl Study {
    pub(super) fn obey(&mut self, message: Message, services: &mut Services) -> Go {
        self.follows_the_coach &= matches!(
            message,
            Message::Prompt(_) | Message::Tab(_) | Message::ToggleSharing
        );
        // On an upright phone the well scrolls with the lists.
        let is_for_the_well = matches!(
            message,
            Message::Show(_)
                | Message::ShowLine(_)
                | Message::Toggle
                | Message::Round(_)
                | Message::OtherSeat
                | Message::StepMoment(_)
        );
        let shows_the_well = is_for_the_well && services.look().narrow;
        match message {
            Message::Back => return self.go_back_one_step(),
            Message::Round(number) => {
                self.change_round(self.game.round_like(&self.round, number, services))
            }
            Message::OtherSeat => self.change_round(self.game.other_side(&self.round, services)),
            Message::Toggle => self.toggle(),
            Message::StepPiece(step) => self.step_piece(step),
            Message::StepMoment(step) => self.step_moment(step),
            Message::StepSpeed(step) => {
                self.speed = self
                    .speed
                    .saturating_add_signed(step as isize)
                    .min(SPEEDS.len() - 1)
            }
            Message::CycleSpeed => self.speed = (self.speed + 1) % SPEEDS.len(),
            Message::Seek(share, width) => self.seek(share, width),
            Message::Point(pointer) => self.with_trial(|trial| trial.point(pointer)),
            Message::Show(piece) => self.show(piece),
            Message::ShowLine(number) => self.showing = Showing::Line { number, time: 0 },
            Message::Tab(tab) => self.tab = tab,
            Message::Try if self.piece < self.review().turns.len() => {
                self.show(self.piece);
                self.showing = Showing::Trial(Trial::new(&self.round, self.piece, services).into());
            }
            Message::Try => {}
            Message::TryKey(action) => self.with_trial(|trial| trial.tap(action)),
            Message::TakeBack => self.with_trial(Trial::take_back),
            Message::TakeOver => return self.take_over(services),
            Message::ToggleSharing => self.is_sharing = !self.is_sharing,
            Message::Share(share) => self.share(share, services),
            Message::TogglePin => {
                if let Some((entry, is_pinned)) = &mut self.stored {
                    *is_pinned = !*is_pinned;
                    services.store.set_pinned(entry, *is_pinned);
                }
            }
            Message::Delete => {
                if let Some((entry, _)) = &self.stored {
                    return Go::open(Confirm::DeleteReplay(entry.clone().into()));
                }
            }
            Message::Train => {
                return Go::drill(Course::Mistakes(None), services);
            }
            Message::Prompt(message) => {
                if let Some(prompts) = &mut self.prompts {
                    return prompts.handle(message, services);
                }
            }
        }
        if shows_the_well {
            Go::ScrollToTop
        } else {
            Go::Stay
        }
    }

    /// A game can be taken over only from its first seat, so the second plays on alone from its position.
    fn take_over(&self, services: &mut Services) -> Go {
        let recording = &self.round.recording;
        let replay = match (&self.showing, self.review().turns.get(self.piece)) {
            (Showing::Replay { .. }, _) if self.play.is_over() => {
                services.tell(Text::OverHere);
                return Go::Stay;
            }
            (_, Some(turn)) if self.round.seat > 0 => Replay::new(Setup::from_position(
                recording.setup().edition,
                turn.before.position(),
            )),
            (Showing::Replay { .. }, _) | (_, None) => {
                recording.up_to(recording.seek(self.time()).1)
            }
            (_, Some(turn)) => recording.up_to(turn.appeared),
        };
        Go::play_on_top(Solo::take_over(replay, services))
    }

    fn go_back_one_step(&mut self) -> Go {
        match self.showing {
            _ if self.is_sharing => self.is_sharing = false,
            Showing::Line { .. } | Showing::Trial(_) => self.show(self.piece),
            Showing::Replay { .. } | Showing::Move => return Go::Back,
        }
        Go::Stay
    }

    pub(super) fn shortcut(key: Key) -> Option<Message> {
        Some(match key {
            Key::Space | Key::P => Message::Toggle,
            Key::Comma => Message::StepPiece(-1),
            Key::Period => Message::StepPiece(1),
            Key::B => Message::StepMoment(-1),
            Key::N => Message::StepMoment(1),
            Key::T => Message::Try,
            Key::Minus => Message::StepSpeed(-1),
            Key::Equal => Message::StepSpeed(1),
            Key::Home => Message::Seek(0.0, f32::MAX),
            Key::End => Message::Seek(1.0, f32::MAX),
            _ => return None,
        })
    }
}
