//! The relay's rooms: two seats each, and what one says is passed to the other. It knows nothing of the game.

use super::message::{FromRelay, MAX_BYTES, Refusal, ToRelay, VERSION};
use crate::formats::to_json;
use crate::game::Millis;
use serde::de::IgnoredAny;
use std::collections::HashMap;
use std::net::IpAddr;

pub const MAX_ROOMS: usize = 4000;
/// Seats that are being held count too, so dropping a connection makes no room for another.
pub const MAX_SEATS_PER_ADDRESS: usize = 32;
/// A message costs its length, or this if it is shorter.
pub const MIN_COST: usize = 256;
const BYTES_PER_MILLISECOND: usize = 32;
/// Enough for all that a player says during a drop.
pub const BURST: usize = 128 << 10;
/// A connection that says nothing for this long is dropped.
const SILENCE: Millis = 5000;
const BEAT: Millis = 1000;
/// From its player's last word: 15 seconds, and the one by which that may have come before the drop.
const SEAT_IS_HELD: Millis = 16_000;
const LONGEST_ALONE: Millis = 30 * 60_000;
const LONGEST_ROOM: Millis = 12 * 3_600_000;

/// The way to one client. Dropping it closes the connection, after what has been sent.
pub trait Port {
    /// False if the client has stopped reading.
    fn send(&mut self, text: &str) -> bool;
}

pub type ClientId = u64;

struct Client<P> {
    port: P,
    address: IpAddr,
    room: String,
    seat: Option<usize>,
    heard_at: Millis,
    told_at: Millis,
    /// The bytes that it may still send, as of `heard_at`.
    allowance: usize,
}

enum Seat {
    Free,
    Taken(Occupant),
    /// Its player has left a match, and nobody else may sit there.
    Gone,
}

struct Occupant {
    secret: String,
    address: IpAddr,
    client: Option<ClientId>,
    /// Its last word before it dropped.
    heard_at: Millis,
}

struct Room {
    seats: [Seat; 2],
    opened_at: Millis,
    has_met: bool,
}

impl Seat {
    fn client(&self) -> Option<ClientId> {
        match self {
            Seat::Taken(occupant) => occupant.client,
            Seat::Free | Seat::Gone => None,
        }
    }
}

pub struct Relay<P> {
    clients: HashMap<ClientId, Client<P>>,
    rooms: HashMap<String, Room>,
    seats_held: HashMap<IpAddr, usize>,
    next_id: ClientId,
    now: Millis,
}

impl<P: Port> Relay<P> {
    pub fn new() -> Self {
        Relay {
            clients: HashMap::new(),
            rooms: HashMap::new(),
            seats_held: HashMap::new(),
            next_id: 0,
            now: 0,
        }
    }

    pub fn set_time(&mut self, now: Millis) {
        self.now = now;
    }

    #[cfg(any(test, feature = "workshop"))]
    pub fn holds_nothing(&self) -> bool {
        self.clients.is_empty() && self.rooms.is_empty() && self.seats_held.is_empty()
    }

    /// It has no seat until it has said hello.
    pub fn connect(&mut self, room: &str, address: IpAddr, port: P) -> ClientId {
        let client = Client {
            port,
            address,
            room: room.to_ascii_lowercase(),
            seat: None,
            heard_at: self.now,
            told_at: self.now,
            allowance: BURST,
        };
        self.next_id += 1;
        self.clients.insert(self.next_id, client);
        self.next_id
    }

    /// Charges a client for a frame. Returns false if it is no longer connected.
    pub fn charge(&mut self, id: ClientId, length: usize) -> bool {
        let Some(client) = self.clients.get_mut(&id) else {
            return false;
        };
        let earned = (self.now - client.heard_at) as usize * BYTES_PER_MILLISECOND;
        let left = BURST
            .min(client.allowance + earned)
            .checked_sub(length.max(MIN_COST));
        // Only a hello keeps a connection open.
        if client.seat.is_some() {
            client.heard_at = self.now;
        }
        match left.filter(|_| length <= MAX_BYTES) {
            Some(left) => client.allowance = left,
            None => self.refuse(id, Refusal::Message),
        }
        self.clients.contains_key(&id)
    }

    pub fn hear(&mut self, id: ClientId, text: &str) {
        if !self.charge(id, text.len()) {
            return;
        }
        let client = &self.clients[&id];
        match (
            serde_json::from_str::<ToRelay<IgnoredAny>>(text),
            client.seat,
        ) {
            (Ok(ToRelay::Hello { version, .. }), None) if version != VERSION => {
                self.refuse(id, Refusal::Version)
            }
            (
                Ok(ToRelay::Hello {
                    secret, resumes, ..
                }),
                None,
            ) if (16..=64).contains(&secret.len()) => {
                if let Err(refusal) = self.seat(id, secret, resumes) {
                    self.refuse(id, refusal);
                }
            }
            (Ok(ToRelay::Pass(_)), Some(seat)) => {
                if let Some(other) = self.rooms[&client.room].seats[1 - seat].client() {
                    self.send(other, text);
                }
            }
            (Ok(ToRelay::Beat), Some(_)) => {}
            (Ok(ToRelay::Bye), Some(_)) => self.dismiss(id),
            _ => self.refuse(id, Refusal::Message),
        }
    }

    fn seat(&mut self, id: ClientId, secret: String, resumes: bool) -> Result<(), Refusal> {
        let code = self.clients[&id].room.clone();
        let is_theirs = |seat: &Seat| matches!(seat, Seat::Taken(occupant) if is_same(&occupant.secret, &secret));
        let theirs = self
            .rooms
            .get(&code)
            .and_then(|room| room.seats.iter().position(is_theirs));
        let seat = match theirs {
            Some(seat) => seat,
            None if resumes => return Err(Refusal::Expired),
            None => self.take_free_seat(&code, secret, self.clients[&id].address)?,
        };
        let room = self.rooms.get_mut(&code).ok_or(Refusal::Expired)?;
        // A player may be back before the relay has seen their last connection die.
        if let Seat::Taken(occupant) = &mut room.seats[seat]
            && let Some(earlier) = occupant.client.replace(id)
        {
            self.clients.remove(&earlier);
        }
        let other = room.seats[1 - seat].client();
        let has_gone = matches!(room.seats[1 - seat], Seat::Gone);
        room.has_met |= other.is_some();
        if let Some(client) = self.clients.get_mut(&id) {
            client.seat = Some(seat);
            client.heard_at = self.now;
        }
        self.tell(id, FromRelay::Seated(seat));
        if let Some(other) = other {
            self.tell(id, FromRelay::Together);
            self.tell(other, FromRelay::Together);
        } else if has_gone {
            self.tell(id, FromRelay::Gone);
        }
        Ok(())
    }

    fn take_free_seat(
        &mut self,
        code: &str,
        secret: String,
        address: IpAddr,
    ) -> Result<usize, Refusal> {
        let seat = match self.rooms.get(code) {
            Some(room) => room
                .seats
                .iter()
                .position(|seat| matches!(seat, Seat::Free))
                .ok_or(Refusal::Full)?,
            None if self.rooms.len() >= MAX_ROOMS => return Err(Refusal::Busy),
            None => 0,
        };
        let held = self.seats_held.entry(address).or_default();
        if *held >= MAX_SEATS_PER_ADDRESS {
            return Err(Refusal::Busy);
        }
        *held += 1;
        let room = self.rooms.entry(code.into()).or_insert(Room {
            seats: [Seat::Free, Seat::Free],
            opened_at: self.now,
            has_met: false,
        });
        room.seats[seat] = Seat::Taken(Occupant {
            secret,
            address,
            client: None,
            heard_at: self.now,
        });
        Ok(seat)
    }

    fn send(&mut self, id: ClientId, text: &str) {
        if let Some(client) = self.clients.get_mut(&id) {
            client.told_at = self.now;
            if !client.port.send(text) {
                self.disconnect(id);
            }
        }
    }

    fn tell(&mut self, id: ClientId, news: FromRelay) {
        self.send(id, &to_json(&news));
    }

    /// Its seat is held for it.
    pub fn disconnect(&mut self, id: ClientId) {
        let Some(client) = self.clients.remove(&id) else {
            return;
        };
        let (Some(seat), Some(room)) = (client.seat, self.rooms.get_mut(&client.room)) else {
            return;
        };
        if let Seat::Taken(occupant) = &mut room.seats[seat] {
            occupant.client = None;
            occupant.heard_at = client.heard_at;
        }
        if let Some(other) = room.seats[1 - seat].client() {
            self.tell(other, FromRelay::Apart);
        }
    }

    pub fn refuse(&mut self, id: ClientId, refusal: Refusal) {
        self.tell(id, FromRelay::Refused(refusal));
        self.dismiss(id);
    }

    /// Its seat is not held.
    fn dismiss(&mut self, id: ClientId) {
        if let Some(client) = self.clients.remove(&id)
            && let Some(seat) = client.seat
        {
            self.vacate(&client.room, seat);
        }
    }

    fn vacate(&mut self, code: &str, seat: usize) {
        let Some(room) = self.rooms.get_mut(code) else {
            return;
        };
        let empty = if room.has_met { Seat::Gone } else { Seat::Free };
        if let Seat::Taken(occupant) = std::mem::replace(&mut room.seats[seat], empty)
            && let Some(held) = self.seats_held.remove(&occupant.address)
            && held > 1
        {
            self.seats_held.insert(occupant.address, held - 1);
        }
        match &room.seats[1 - seat] {
            Seat::Free | Seat::Gone => drop(self.rooms.remove(code)),
            &Seat::Taken(Occupant {
                client: Some(other),
                ..
            }) if room.has_met => self.tell(other, FromRelay::Gone),
            Seat::Taken(_) => {}
        }
    }

    /// Keeps the time limits. Call it a few times a second.
    pub fn tick(&mut self) {
        let now = self.now;
        let is_quiet =
            |client: &Client<P>| now - client.heard_at >= SILENCE || now - client.told_at >= BEAT;
        let quiet = self.clients.iter().filter(|(_, client)| is_quiet(client));
        let mut quiet: Vec<ClientId> = quiet.map(|(&id, _)| id).collect();
        quiet.sort_unstable();
        for id in quiet {
            match self.clients.get(&id) {
                Some(client) if now - client.heard_at >= SILENCE => self.disconnect(id),
                Some(client) if client.seat.is_some() => self.tell(id, FromRelay::Beat),
                _ => {}
            }
        }
        let mut expired = Vec::new();
        let mut idle = Vec::new();
        for (code, room) in &self.rooms {
            let longest = if room.has_met {
                LONGEST_ROOM
            } else {
                LONGEST_ALONE
            };
            for (number, seat) in room.seats.iter().enumerate() {
                match seat {
                    Seat::Taken(Occupant {
                        client: Some(id), ..
                    }) if now - room.opened_at >= longest => idle.push(*id),
                    Seat::Taken(Occupant {
                        client: None,
                        heard_at,
                        ..
                    }) if now - heard_at >= SEAT_IS_HELD => expired.push((code.clone(), number)),
                    _ => {}
                }
            }
        }
        for (code, seat) in expired {
            self.vacate(&code, seat);
        }
        for id in idle {
            self.refuse(id, Refusal::Idle);
        }
    }
}

/// It takes as long whichever letter differs.
fn is_same(one: &str, other: &str) -> bool {
    let differences = one.bytes().zip(other.bytes()).map(|(a, b)| a ^ b);
    one.len() == other.len() && differences.fold(0, |all, one| all | one) == 0
}
