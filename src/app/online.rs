//! The room for live play, which goes on under whatever screen is open.

use super::App;
use super::playing::Playing;
use super::screen::Go;
use super::screens::Lobby;
use super::services::{Request, Services};
use crate::error::Error;
use crate::frame::paint::Colour;
use crate::frame::paint::theme::{DANGER, GOLD, GOOD, MUTED, ORANGE};
use crate::game::Millis;
use crate::net::{Address, Invitation, Room, RoomOptions, State, new_room_code};
use crate::words::Text;

/// A room's timers need a frame at least this often.
pub const LONGEST_REST: Millis = 100;

#[derive(Default)]
pub struct Online {
    /// One that has closed stays, to say why, until the player moves on.
    pub room: Option<Room>,
    /// The relay that this program runs, for as long as that room is open.
    pub hosting: Option<Hosting>,
    /// The address of the relay that served the page.
    pub relay: Option<String>,
}

pub enum Hosting {
    Asked(RoomOptions),
    Running(Invitation),
}

impl Services {
    pub fn room(&self) -> Option<&Room> {
        self.online.room.as_ref()
    }

    pub fn has_open_room(&self) -> bool {
        self.room().is_some_and(Room::is_open)
    }

    fn random_pair(&mut self) -> [u64; 2] {
        [self.store.host.random(), self.store.host.random()]
    }

    /// An address that names no room gets a new one.
    pub fn enter_room(&mut self, address: &str, terms: RoomOptions) -> Result<Go, Error> {
        if self.has_open_room() {
            return Err(Error::AlreadyInARoom);
        }
        let code = new_room_code(self.random_pair());
        let address = Address::read(address, &code)?;
        self.online.room = Some(Room::new(address, terms, self.random_pair()));
        Ok(Go::open(Lobby))
    }

    pub fn enter_room_or_warn(&mut self, address: &str, terms: RoomOptions) -> Go {
        self.enter_room(address, terms).unwrap_or_else(|why| {
            self.warn(Text::Sentence(&self.cause(&why)));
            Go::Stay
        })
    }

    /// `relay` ends with a slash, and may be under a folder.
    pub fn open_room_on(&mut self, relay: &str, terms: RoomOptions) -> Go {
        let code = new_room_code(self.random_pair());
        self.enter_room_or_warn(&format!("{relay}{code}"), terms)
    }

    /// The platform answers with `Input::Hosting`.
    pub fn ask_to_host(&mut self, terms: RoomOptions) {
        if self.online.hosting.is_none() {
            let code = new_room_code(self.random_pair());
            self.request(Request::Host(code));
            self.online.hosting = Some(Hosting::Asked(terms));
        }
    }

    pub(super) fn begin_hosting(&mut self, started: Result<Invitation, Error>) -> Go {
        match (started, self.online.hosting.take()) {
            (Ok(invitation), Some(Hosting::Asked(terms))) => {
                let go = self.enter_room_or_warn(&invitation.own_link, terms);
                self.online.hosting = Some(Hosting::Running(invitation));
                return go;
            }
            (Ok(_), _) => self.request(Request::StopHosting),
            (Err(why), _) => self.warn(Text::Sentence(&self.cause(&why))),
        }
        Go::Stay
    }

    pub(super) fn pass_on_commands(&mut self) {
        let commands = self.online.room.as_mut().map(Room::take_commands);
        for command in commands.unwrap_or_default() {
            self.request(Request::Socket(command));
        }
        if !self.has_open_room()
            && self
                .online
                .hosting
                .take_if(|hosting| matches!(hosting, Hosting::Running(_)))
                .is_some()
        {
            self.request(Request::StopHosting);
        }
    }

    /// How things stand in the room, in a line.
    pub fn room_status(&self) -> Option<(String, Colour)> {
        let room = self.room()?;
        let (status, colour) = match room.state() {
            State::Closed(why) => {
                return Some((self.text(Text::Sentence(&self.cause(&why))), DANGER));
            }
            State::Connecting => (Text::Connecting, MUTED),
            State::Alone => (Text::WaitingForAFriend, GOLD),
            State::Reconnecting => (Text::Reconnecting, ORANGE),
            State::FriendDropped => (Text::FriendDropped, ORANGE),
            State::Waiting([false, false]) => (Text::FriendIsHere, GOOD),
            State::Waiting([false, true]) => (Text::FriendIsReady, GOOD),
            State::Waiting([true, _]) => (Text::WaitingUntilReady, GOLD),
            State::Starting(wait) => (Text::StartingIn(wait / 600 + 1), GOLD),
            State::Playing => (Text::Live, MUTED),
        };
        let ping = room
            .ping()
            .map(|ping| format!(" · {}", self.text(Text::Ping(ping))));
        Some((self.text(status) + &ping.unwrap_or_default(), colour))
    }
}

impl App {
    /// After the frame's keys. `passed` is the time that a round has missed by being under another screen.
    pub(super) fn update_room(&mut self, now: Millis, passed: Millis) {
        let Some(room) = &mut self.services.online.room else {
            return;
        };
        let game = &mut self.game.screen;
        if passed > 0 {
            game.run_unattended(passed);
        }
        let has_no_screen = self.over.is_empty() && !room.has_begun;
        game.exchange_with(room, now);
        let ended = room.take_result();
        let started = room.take_start();
        if let Some(replay) = ended {
            let game = Playing::after_round(&replay, &mut self.services);
            self.go(Go::play(game));
        }
        if let Some(setup) = started {
            let game = Playing::in_round(setup, &mut self.services);
            self.go(Go::play(game));
        } else if has_no_screen {
            self.game.screen.leave_room(&mut self.services);
        }
        self.services.pass_on_commands();
    }
}
