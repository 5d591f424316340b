//! Taking a seat again after the page has been reloaded, while the relay still holds it.

use super::{Offer, Room, RoomOptions};
use crate::game::Millis;
use crate::net::Address;
use crate::net::connection::{Connection, SavedConnection};
use crate::net::round::SeatMessage;
use crate::play::{Driver, Player, Session, Setup};
use serde::{Deserialize, Serialize};

#[derive(Deserialize, Serialize)]
pub struct SavedSeat {
    link: String,
    edition: String,
    speed: u64,
    /// A seat that an older page saved has none.
    rules: Option<String>,
    has_terms: bool,
    wins: [u32; 2],
    line: SavedConnection,
    ready: [Option<Offer>; 2],
    round: Option<SavedRound>,
    /// Ours, and the friend's if they are about to be ready.
    #[serde(default)]
    handicaps: [u8; 2],
}

#[derive(Deserialize, Serialize)]
struct SavedRound {
    offers: [Offer; 2],
    age: Millis,
    has_started: bool,
    said: Vec<SeatMessage>,
}

fn with_player(offer: Offer, seat: usize) -> Option<(Offer, Player)> {
    let mut player = offer.friend()?;
    if seat == 0 {
        player.driver = Driver::Person;
    }
    Some((offer, player))
}

impl Room {
    /// Nothing more may be sent after this, or the two ends would disagree.
    pub fn save_seat(self) -> SavedSeat {
        SavedSeat {
            link: self.address.link(),
            edition: self.terms.edition.name().into(),
            speed: self.terms.speed,
            rules: Some(self.terms.rules.name().into()),
            has_terms: self.has_terms,
            wins: self.wins,
            handicaps: [self.handicap, self.offered_handicap],
            line: self.connection.save(),
            ready: self.ready.map(|ready| Some(ready?.0)),
            round: self.round.map(|(round, start)| SavedRound {
                offers: start.offers,
                age: self.now - start.at,
                has_started: start.is_taken,
                said: round.said,
            }),
        }
    }

    /// The room, and our own well if a round is in play. `away` is how long ago the seat was saved.
    pub fn rejoin(
        seat: SavedSeat,
        away: Millis,
        random: [u64; 2],
    ) -> Option<(Room, Option<(Setup, Session)>)> {
        let rules = seat.rules.map(|name| name.parse()).transpose().ok()?;
        let terms = RoomOptions {
            speed: seat.speed,
            ..RoomOptions::of(seat.edition.parse().ok()?, rules.unwrap_or_default())?
        };
        let mut room = Room::new(Address::read(&seat.link, "").ok()?, terms, random);
        room.connection = Connection::restore(seat.line, room.address.url(), random);
        room.has_terms = seat.has_terms;
        room.wins = seat.wins;
        [room.handicap, room.offered_handicap] = seat.handicaps;
        let mut in_play = None;
        if let Some(saved) = seat.round {
            room.ready = [0, 1].map(|side| with_player(saved.offers[side], side));
            room.begin_if_agreed();
            let (round, start) = room.round.as_mut()?;
            start.at = -saved.age - away;
            start.awake = start.at;
            start.is_taken = saved.has_started;
            let ours = round.play_again(saved.said, saved.age)?;
            room.has_begun = saved.has_started;
            in_play = saved.has_started.then(|| (round.setup.clone(), ours));
        }
        room.ready = [0, 1].map(|side| with_player(seat.ready[side]?, side));
        Some((room, in_play))
    }
}
