//! Taking a seat again after the page has been reloaded, while the relay still holds it.

use super::{Offer, Room, RoomOptions, friend_of};
use crate::game::Millis;
use crate::net::Address;
use crate::net::connection::{Connection, KeptLine};
use crate::net::round::Said;
use crate::play::{Driver, Player, Session, Setup};
use serde::{Deserialize, Serialize};

#[derive(Deserialize, Serialize)]
pub struct KeptSeat {
    link: String,
    edition: String,
    speed: u64,
    /// A seat that an older page kept has none.
    rules: Option<String>,
    has_terms: bool,
    wins: [u32; 2],
    line: KeptLine,
    ready: [Option<Offer>; 2],
    round: Option<KeptRound>,
}

#[derive(Deserialize, Serialize)]
struct KeptRound {
    offers: [Offer; 2],
    age: Millis,
    has_started: bool,
    said: Vec<Said>,
}

fn with_player(offer: Offer, seat: usize) -> Option<(Offer, Player)> {
    let mut player = friend_of(offer.1, offer.2)?;
    if seat == 0 {
        player.driver = Driver::Person;
    }
    Some((offer, player))
}

impl Room {
    /// Nothing more may be sent after this, or the two ends would disagree.
    pub fn keep_seat(self) -> KeptSeat {
        KeptSeat {
            link: self.address.link(),
            edition: self.terms.edition.name().into(),
            speed: self.terms.speed,
            rules: Some(self.terms.rules.name().into()),
            has_terms: self.has_terms,
            wins: self.wins,
            line: self.connection.keep(),
            ready: self.ready.map(|ready| Some(ready?.0)),
            round: self.round.map(|(round, start)| KeptRound {
                offers: start.offers,
                age: self.now - start.at,
                has_started: start.is_taken,
                said: round.said,
            }),
        }
    }

    /// The room, and our own well if a round is in play. `away` is how long ago the seat was kept.
    pub fn rejoin(
        seat: KeptSeat,
        away: Millis,
        random: [u64; 2],
    ) -> Option<(Room, Option<(Setup, Session)>)> {
        let rules = seat.rules.map(|name| name.parse()).transpose().ok()?;
        let terms = RoomOptions {
            speed: seat.speed,
            ..RoomOptions::of(seat.edition.parse().ok()?, rules.unwrap_or_default())?
        };
        let mut room = Room::new(Address::read(&seat.link, "").ok()?, terms, random);
        room.connection = Connection::take_up(seat.line, room.address.url(), random);
        room.has_terms = seat.has_terms;
        room.wins = seat.wins;
        let mut in_play = None;
        if let Some(kept) = seat.round {
            room.ready = [0, 1].map(|side| with_player(kept.offers[side], side));
            room.begin_if_agreed();
            let (round, start) = room.round.as_mut()?;
            start.at = -kept.age - away;
            start.awake = start.at;
            start.is_taken = kept.has_started;
            let ours = round.say_again(kept.said, kept.age)?;
            room.has_begun = kept.has_started;
            in_play = kept.has_started.then(|| (round.setup.clone(), ours));
        }
        room.ready = [0, 1].map(|side| with_player(seat.ready[side]?, side));
        Some((room, in_play))
    }
}
