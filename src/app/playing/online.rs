//! A round against a friend on another machine. It is never paused or saved, and is kept once it has a result.

use super::saving::{Saver, record};
use super::{Activity, Playing};
use crate::app::screen::Go;
use crate::app::screens::{Friends, Lobby};
use crate::app::services::Services;
use crate::frame::Control;
use crate::game::Millis;
use crate::net::Room;
use crate::play::{Player, Replay, Session, Setup};

impl Playing {
    /// Our own well is the game, and the room has the friend's.
    pub fn in_round(setup: Setup, services: &mut Services) -> Playing {
        let session = Session::new(setup.of_seat(0));
        Playing::back_in_round(setup, session, services)
    }

    pub fn back_in_round(setup: Setup, session: Session, services: &mut Services) -> Playing {
        let mut playing = Playing::new(session, Saver::new(&services.store));
        playing.activity = Activity::Round(setup);
        playing
    }

    /// Both wells as they ended.
    pub fn after_round(replay: &Replay, services: &mut Services) -> Playing {
        let session = Session::resume(replay);
        let mut saver = Saver::new(&services.store);
        saver.standing = Some(record(saver.id, &session, &services.store));
        let mut playing = Playing::new(session, saver);
        playing.activity = Activity::Round(replay.setup.clone());
        playing
    }

    /// Even after our own top-out, the friend may turn out to have topped out first.
    pub(super) fn is_in_a_round(&self) -> bool {
        self.is_online() && self.setup().is_solo()
    }

    /// Under a menu, pieces go on falling.
    pub fn run_unattended(&mut self, passed: Millis) {
        if self.is_in_a_round() {
            self.game.run_clock(passed);
            self.game.finish_frame();
            self.game.take_events();
        }
    }

    pub fn exchange_with(&mut self, room: &mut Room, now: Millis) {
        room.update(now, self.is_in_a_round().then_some(&mut self.game.session));
        self.game.show_too(room.take_events());
    }

    /// A round in play is forfeited, and kept.
    pub fn leave_room(&mut self, services: &mut Services) -> Go {
        let Some(room) = &mut services.online.room else {
            return Go::Back;
        };
        room.leave(self.is_in_a_round().then_some(&mut self.game.session));
        let forfeited = room.take_result();
        services.pass_on_commands();
        services.online.room = None;
        match forfeited {
            Some(replay) => Go::play(Playing::after_round(&replay, services)),
            None => Go::Back,
        }
    }

    /// `None` if the control means here what it does in any game.
    pub(super) fn use_online(&mut self, control: Control, services: &mut Services) -> Option<Go> {
        match control {
            _ if !self.is_online() => None,
            Control::Menu if services.has_open_room() => Some(Go::open(Lobby)),
            Control::Pause | Control::Hint => Some(Go::Stay),
            Control::Restart | Control::PlayAgain => Some(self.ask_for_another_round(services)),
            _ => None,
        }
    }

    pub(super) fn ask_for_another_round(&mut self, services: &mut Services) -> Go {
        if !services.has_open_room() {
            return Go::open(Friends::new(services));
        }
        let seed = services.new_seed();
        let player = Player {
            handling: services.settings.handling,
            ..Player::default()
        };
        if let Some(room) = &mut services.online.room {
            room.get_ready(player, seed);
        }
        // The results would hide how things stand, and the boards that are about to start.
        self.has_shown_results |= self.is_online() && !self.is_in_a_round();
        if self.is_online() && services.room().is_some_and(|room| room.has_begun) {
            Go::Resume
        } else {
            Go::Stay
        }
    }
}
