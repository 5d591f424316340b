//! The room for live play, which goes on under whatever screen is open.

use super::App;
use super::keymap::KeyMap;
use super::playing::Online;
use super::screen::Go;
use super::screens::{Lobby, readable};
use super::services::{Request, Services};
use crate::error::Error;
use crate::formats::to_json;
use crate::frame::paint::theme::{DANGER, GOLD, GOOD, MUTED, NIGHT, ORANGE, TEXT};
use crate::frame::paint::{Canvas, Colour, Ink, rect};
use crate::frame::{Control, View};
use crate::game::Millis;
use crate::net::{
    Address, Invitation, Room, RoomOptions, SavedSeat, SocketCommand, State, new_room_code,
};
use crate::play::{Play, Player, Session, Setup};
use crate::words::Text;

/// A room's timers need a frame at least this often.
pub const LONGEST_REST: Millis = 100;

#[derive(Default)]
pub struct Connection {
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

    pub fn has_a_friend(&self) -> bool {
        self.room()
            .is_some_and(|room| room.is_open() && room.has_terms)
    }

    /// For the two seats of a game. Anyone who has given no name has a word instead.
    pub fn names_in(&self, setup: &Setup) -> Vec<String> {
        let Some(room) = self.room().filter(|_| setup.is_remote) else {
            return Vec::new();
        };
        let name = |(name, word): (&String, Text)| match name.is_empty() {
            true => self.text(word),
            false => readable(name),
        };
        room.names()
            .iter()
            .zip([Text::You, Text::Friend])
            .map(name)
            .collect()
    }

    /// The relay holds the seat for a while, in case the page comes back.
    pub(super) fn save_seat(&mut self) {
        if let Some(room) = self.online.room.take_if(|room| room.is_open()) {
            let saved = (self.store.host.unix_time(), room.save_seat());
            self.request(Request::SaveSeat(to_json(&saved)));
            self.request(Request::Socket(SocketCommand::Close));
        }
    }

    pub(super) fn rejoin(&mut self, saved: &str) -> Option<Go> {
        /// Past this the relay has long given the seat up.
        const MAX_SECONDS_AWAY: i64 = 60;
        let (left_at, seat): (i64, SavedSeat) = serde_json::from_str(saved).ok()?;
        let seconds = self.store.host.unix_time().saturating_sub(left_at);
        let away = 1000 * Some(seconds.max(0)).filter(|&seconds| seconds <= MAX_SECONDS_AWAY)?;
        let (room, in_play) = Room::rejoin(seat, away, self.random_pair())?;
        self.online.room = Some(room);
        let Some((setup, session)) = in_play else {
            return Some(Go::open(Lobby));
        };
        let mut game = Online::in_round(setup, session);
        game.run_unattended(away);
        Some(Go::play(game))
    }

    pub fn get_ready(&mut self) {
        let seed = self.new_seed();
        if let Some(room) = &mut self.online.room {
            let player = Player {
                handling: self.settings.handling,
                handicap: room.handicap,
                ..Player::default()
            };
            room.get_ready(player, seed);
        }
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
        let is_new = address.link().ends_with(&code);
        let mut room = Room::new(address, terms, self.random_pair());
        if is_new {
            room.note_that_we_made_it();
        }
        self.online.room = Some(room);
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
        self.make_room(&format!("{relay}{code}"), terms)
    }

    fn make_room(&mut self, address: &str, terms: RoomOptions) -> Go {
        let go = self.enter_room_or_warn(address, terms);
        if let (Go::Open(_), Some(room)) = (&go, &mut self.online.room) {
            room.note_that_we_made_it();
        }
        go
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
                let go = self.make_room(&invitation.own_link, terms);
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
            State::Starting(wait) => (Text::StartingIn(count_at(wait)), GOLD),
            State::Playing => (Text::Live, MUTED),
        };
        let ping = room
            .ping()
            .map(|ping| format!(" · {}", self.text(Text::Ping(ping))));
        Some((self.text(status) + &ping.unwrap_or_default(), colour))
    }
}

/// The number that a countdown shows with so long to go.
fn count_at(wait: Millis) -> Millis {
    (wait - 1).max(0) / crate::play::COUNT + 1
}

/// An edition with no countdown of its own gets one over whatever screen is open, with its keys.
pub fn draw_count(canvas: &mut Canvas, services: &Services) {
    let Some((room, State::Starting(wait @ 1..))) =
        services.room().map(|room| (room, room.state()))
    else {
        return;
    };
    let (w, h) = services.device.area;
    canvas.fill(rect(0.0, 0.0, w, h), NIGHT);
    let top = h / 2.0 - 130.0;
    let count = count_at(wait).to_string();
    canvas.label(
        rect(0.0, top, w, 100.0),
        &count,
        Ink::new(96.0, TEXT).bold(),
    );
    let setup = room.terms.setup().of_seat(0);
    let key_map = KeyMap::new(&setup, services);
    let play = Play::new(&setup);
    let view = View {
        keys: &|seat, control| key_map.labels(seat, control),
        look: services.look(),
        ..View::of(&setup, &play, services.lang())
    };
    for (line, help) in view.help(0, &Control::MOVES, 2).iter().enumerate() {
        let y = top + 130.0 + 32.0 * line as f32;
        canvas.text(
            (w / 2.0 - 10.0, y),
            &help.keys,
            Ink::new(18.0, GOLD).right(),
        );
        canvas.text((w / 2.0 + 10.0, y), &help.label, Ink::new(18.0, TEXT));
    }
}

impl App {
    /// After the frame's keys. `passed` is the time that a round has missed by being under another screen.
    pub(super) fn update_room(&mut self, now: Millis, passed: Millis) {
        let Some(room) = &mut self.services.online.room else {
            return;
        };
        room.set_name(&self.services.settings.name);
        let has_no_screen = self.over.is_empty() && !room.has_begun;
        let mut online = self.game.screen.as_a_mut::<Online>();
        if let Some(online) = online.as_mut().filter(|_| passed > 0) {
            online.run_unattended(passed);
        }
        room.update(now, online.and_then(Online::session));
        self.game
            .screen
            .table_mut()
            .game
            .show_too(room.take_events());
        let ended = room.take_result();
        let started = room.take_start();
        if let Some(replay) = ended {
            let game = Online::after_round(&replay, &mut self.services);
            self.go(Go::play(game));
        }
        if let Some(setup) = started {
            let session = Session::new(setup.of_seat(0));
            self.go(Go::play(Online::in_round(setup, session)));
        } else if has_no_screen {
            self.leave_room();
        }
        self.services.pass_on_commands();
    }

    /// A round in play is forfeited, and kept.
    pub(super) fn leave_room(&mut self) -> Go {
        let Some(room) = &mut self.services.online.room else {
            return Go::Back;
        };
        room.leave(self.game.screen.as_a_mut().and_then(Online::session));
        let forfeited = room.take_result();
        self.services.pass_on_commands();
        self.services.online.room = None;
        match forfeited {
            Some(replay) => Go::play(Online::after_round(&replay, &mut self.services)),
            None => Go::Back,
        }
    }
}
