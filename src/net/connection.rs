//! A player's line to the other, through the relay. Each `Message` is heard once and in order, however often it drops.

use super::message::{
    FromRelay, LONGEST_NAME, MAX_BYTES, Message, Packet, Refusal, ToRelay, VERSION,
};
use crate::error::Error;
use crate::formats::text::printable;
use crate::formats::to_json;
use crate::game::{Millis, NamedRules};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

/// The relay and the player each say something at least about this often.
const BEAT: Millis = 900;
/// A socket that is silent for this long is given up for a new one.
const SILENCE: Millis = 5000;
const BETWEEN_TRIES: Millis = 400;
/// A little longer than the relay holds a seat, so that the relay decides whenever it can.
const GIVE_UP: Millis = 18_000;
/// What has piled up during a drop goes out at a pace that the relay allows.
const MAX_MESSAGES_PER_PACKET: usize = 80;
const BETWEEN_FULL_PACKETS: Millis = 50;
/// Minutes of the fastest play. A rival who admits to hearing none of it cannot fill the memory.
const MAX_UNCONFIRMED: usize = 50_000;

/// Tells a socket's events from those of the one before it.
pub type SocketId = u32;

/// For the platform, which has one socket at a time.
#[derive(Clone, Debug, PartialEq)]
pub enum SocketCommand {
    Open(SocketId, String),
    Send(String),
    Close,
}

#[derive(Clone, Debug, PartialEq)]
pub enum SocketEvent {
    Opened,
    Heard(String),
    Closed,
    /// It did not open, for a reason that is known.
    Failed(Error),
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Resting,
    Dialling,
    Greeting,
    Apart,
    Together,
}

pub struct Connection {
    url: String,
    secret: String,
    socket: SocketId,
    stage: Stage,
    pub seat: Option<usize>,
    pub has_met: bool,
    has_opened: bool,
    now: Millis,
    /// The time that the program has been awake, which is what the times below are on.
    pub awake: Millis,
    stage_began: Millis,
    heard_at: Millis,
    sent_at: Millis,
    /// What the other has not yet confirmed, and how many came before, have been sent, and have been heard.
    unconfirmed: VecDeque<Message>,
    confirmed: u64,
    sent: u64,
    heard: u64,
    /// The other's clock, less ours when we heard it.
    echo_offset: Option<Millis>,
    pub ping: Option<Millis>,
    pub commands: Vec<SocketCommand>,
    /// Ours, and the friend's. Either may be empty.
    pub names: [String; 2],
    /// The friend's, once a packet has come.
    pub rule_sets: Option<Vec<String>>,
    /// Whether we made the room, and whether the friend did.
    pub made_the_room: [bool; 2],
}

/// What a page needs, to take the line up again after a reload.
#[derive(Deserialize, Serialize)]
pub struct SavedConnection {
    secret: String,
    seat: Option<usize>,
    has_met: bool,
    unconfirmed: VecDeque<Message>,
    confirmed: u64,
    heard: u64,
    names: [String; 2],
    #[serde(default)]
    made_the_room: [bool; 2],
    rule_sets: Option<Vec<String>>,
}

impl Connection {
    pub fn new(url: String, random: [u64; 2]) -> Connection {
        let mut connection = Connection {
            url,
            secret: format!("{:016x}{:016x}", random[0], random[1]),
            socket: random[0] as SocketId,
            stage: Stage::Resting,
            seat: None,
            has_met: false,
            has_opened: false,
            now: Millis::MAX,
            awake: 0,
            stage_began: 0,
            heard_at: 0,
            sent_at: 0,
            unconfirmed: VecDeque::new(),
            confirmed: 0,
            sent: 0,
            heard: 0,
            echo_offset: None,
            ping: None,
            commands: Vec::new(),
            names: Default::default(),
            rule_sets: None,
            made_the_room: [false; 2],
        };
        connection.dial();
        connection
    }

    pub fn save(self) -> SavedConnection {
        SavedConnection {
            secret: self.secret,
            seat: self.seat,
            has_met: self.has_met,
            unconfirmed: self.unconfirmed,
            confirmed: self.confirmed,
            heard: self.heard,
            names: self.names,
            rule_sets: self.rule_sets,
            made_the_room: self.made_the_room,
        }
    }

    pub fn restore(line: SavedConnection, url: String, random: [u64; 2]) -> Connection {
        Connection {
            secret: line.secret,
            seat: line.seat,
            has_met: line.has_met,
            has_opened: true,
            unconfirmed: line.unconfirmed,
            confirmed: line.confirmed,
            sent: line.confirmed,
            heard: line.heard,
            names: line.names,
            rule_sets: line.rule_sets,
            made_the_room: line.made_the_room,
            ..Connection::new(url, random)
        }
    }

    pub fn is_seated(&self) -> bool {
        matches!(self.stage, Stage::Apart | Stage::Together)
    }

    pub fn is_together(&self) -> bool {
        self.stage == Stage::Together
    }

    pub fn is_all_confirmed(&self) -> bool {
        self.unconfirmed.is_empty()
    }

    pub fn send(&mut self, message: Message) {
        self.unconfirmed.push_back(message);
    }

    fn enter(&mut self, stage: Stage) {
        self.stage = stage;
        self.stage_began = self.awake;
    }

    fn dial(&mut self) {
        self.socket = self.socket.wrapping_add(1);
        self.commands
            .push(SocketCommand::Open(self.socket, self.url.clone()));
        self.enter(Stage::Dialling);
    }

    fn send_to_relay(&mut self, message: ToRelay<Packet>) {
        self.commands.push(SocketCommand::Send(to_json(&message)));
        self.sent_at = self.awake;
    }

    /// A machine that has slept has not been waiting, and still gets its try at the seat.
    pub fn set_time(&mut self, now: Millis) {
        self.awake += now.saturating_sub(self.now).clamp(0, 1000);
        self.now = now;
    }

    /// Returns what the other player has newly said.
    pub fn hear(&mut self, socket: SocketId, event: SocketEvent) -> Result<Vec<Message>, Error> {
        match event {
            _ if socket != self.socket || self.stage == Stage::Resting => {}
            SocketEvent::Opened => {
                self.has_opened = true;
                self.enter(Stage::Greeting);
                self.send_to_relay(ToRelay::Hello {
                    version: VERSION,
                    secret: self.secret.clone(),
                    resumes: self.has_met,
                });
            }
            SocketEvent::Heard(text) => return self.hear_relay(&text),
            SocketEvent::Closed | SocketEvent::Failed(_) if self.has_opened => {
                self.enter(Stage::Resting)
            }
            SocketEvent::Closed => return Err(Error::NoAnswer),
            SocketEvent::Failed(why) => return Err(why),
        }
        Ok(Vec::new())
    }

    fn hear_relay(&mut self, text: &str) -> Result<Vec<Message>, Error> {
        self.heard_at = self.awake;
        let message = (text.len() <= MAX_BYTES).then(|| serde_json::from_str(text).ok());
        match message.flatten() {
            None if self.has_met => return Err(Error::ImpossibleKeys),
            None | Some(FromRelay::Seated(2..)) => return Err(Error::NotARelay),
            Some(FromRelay::Seated(seat)) => {
                self.seat = Some(seat);
                self.enter(Stage::Apart);
            }
            Some(FromRelay::Together) => {
                self.has_met = true;
                self.sent = self.confirmed;
                self.echo_offset = None;
                // The terms wait for a first packet, so one is due at once.
                self.sent_at = self.awake - BEAT;
                self.enter(Stage::Together);
            }
            Some(FromRelay::Apart) => self.enter(Stage::Apart),
            Some(FromRelay::Beat) => {}
            Some(FromRelay::Gone) => return Err(Error::FriendIsGone),
            Some(FromRelay::Refused(refusal)) => return Err(cause_of(refusal)),
            Some(FromRelay::Pass(packet)) => return self.hear_packet(packet),
        }
        Ok(Vec::new())
    }

    fn hear_packet(&mut self, mut packet: Packet) -> Result<Vec<Message>, Error> {
        let newly_confirmed = packet.heard.saturating_sub(self.confirmed);
        if newly_confirmed > self.unconfirmed.len() as u64 {
            return Err(Error::ImpossibleKeys);
        }
        self.unconfirmed.drain(..newly_confirmed as usize);
        self.confirmed += newly_confirmed;
        self.sent = self.sent.max(self.confirmed);
        if let Some(name) = &packet.name {
            self.names[1] = printable(name.trim(), LONGEST_NAME);
        }
        self.rule_sets.get_or_insert(packet.rule_sets);
        self.made_the_room[1] |= packet.made_the_room;
        self.echo_offset = packet.sent_at.checked_sub(self.now);
        if let Some(echo) = packet.echo {
            let ping = self.now.saturating_sub(echo).clamp(0, GIVE_UP);
            self.ping = Some(self.ping.map_or(ping, |before| (3 * before + ping) / 4));
        }
        // After a gap, the sender will start again from what we have confirmed.
        let Some(repeated) = self.heard.checked_sub(packet.first) else {
            return Ok(Vec::new());
        };
        packet
            .messages
            .drain(..repeated.min(packet.messages.len() as u64) as usize);
        self.heard += packet.messages.len() as u64;
        Ok(packet.messages)
    }

    /// Sends what is due, and tries again if the socket is dead.
    pub fn keep_up(&mut self) -> Result<(), Error> {
        let is_silent = self.awake - self.heard_at.max(self.stage_began) >= SILENCE;
        if self.awake - self.heard_at >= GIVE_UP || (is_silent && !self.has_opened) {
            return Err(if self.has_met {
                Error::CutOff
            } else {
                Error::NoAnswer
            });
        }
        if self.unconfirmed.len() > MAX_UNCONFIRMED {
            return Err(Error::ImpossibleKeys);
        }
        let quiet_for = self.awake - self.sent_at;
        let is_due = match self.unsent() {
            0 => quiet_for >= BEAT,
            1..MAX_MESSAGES_PER_PACKET => true,
            MAX_MESSAGES_PER_PACKET.. => quiet_for >= BETWEEN_FULL_PACKETS,
        };
        match self.stage {
            Stage::Resting if self.awake - self.stage_began >= BETWEEN_TRIES => self.dial(),
            _ if is_silent => self.dial(),
            Stage::Apart if quiet_for >= BEAT => self.send_to_relay(ToRelay::Beat),
            Stage::Together if is_due => self.send_packet(),
            _ => {}
        }
        Ok(())
    }

    fn unsent(&self) -> usize {
        self.unconfirmed.len() - (self.sent - self.confirmed) as usize
    }

    fn send_packet(&mut self) {
        let unsent = self
            .unconfirmed
            .iter()
            .skip((self.sent - self.confirmed) as usize);
        let mut rule_sets = Vec::new();
        if self.heard == 0 {
            rule_sets.extend(NamedRules::ALL.map(|rules| rules.name().into()));
            rule_sets.push(super::message::HANDICAPS.into());
        }
        let packet = Packet {
            rule_sets,
            made_the_room: self.made_the_room[0] && self.heard == 0,
            first: self.sent,
            heard: self.heard,
            sent_at: self.now,
            echo: self
                .echo_offset
                .and_then(|offset| offset.checked_add(self.now)),
            name: (self.unsent() == 0).then(|| self.names[0].clone()),
            messages: unsent.take(MAX_MESSAGES_PER_PACKET).cloned().collect(),
        };
        self.sent += packet.messages.len() as u64;
        self.send_to_relay(ToRelay::Pass(packet));
    }

    /// Says its last words, and gives the seat up.
    pub fn close(&mut self) {
        while self.is_together() {
            self.send_packet();
            if self.unsent() == 0 {
                break;
            }
        }
        if self.is_seated() {
            self.send_to_relay(ToRelay::Bye);
        }
        self.commands.push(SocketCommand::Close);
        self.enter(Stage::Resting);
    }
}

fn cause_of(refusal: Refusal) -> Error {
    match refusal {
        Refusal::Version => Error::OtherVersion,
        Refusal::Full => Error::RoomIsFull,
        Refusal::Expired => Error::CutOff,
        Refusal::Busy => Error::RelayIsBusy,
        Refusal::Idle => Error::RoomTimedOut,
        Refusal::Message => Error::RelayRefusedAMessage,
    }
}
