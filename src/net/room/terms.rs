//! What is played in a room, and how the two copies come to agree on it.

use super::Room;
use crate::editions::Edition;
use crate::error::Error;
use crate::game::NamedRules;
use crate::net::message::Message;
use crate::play::{Mode, Setup};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RoomOptions {
    pub edition: Edition,
    pub speed: u64,
    pub rules: NamedRules,
}

impl RoomOptions {
    pub const VERSUS: RoomOptions = RoomOptions::versus(NamedRules::Standard);

    pub const fn versus(rules: NamedRules) -> RoomOptions {
        RoomOptions {
            edition: Edition::Modern,
            speed: 1,
            rules,
        }
    }

    /// At the edition's usual speed. `None` if it has no game of two, or not these rules.
    pub fn of(edition: Edition, rules: NamedRules) -> Option<RoomOptions> {
        let setup = Setup::named(edition, Some(Mode::VERSUS), 0);
        let has_rules = edition.rules().has_attack() || rules == NamedRules::Standard;
        (setup.can_seat_two() && has_rules).then_some(RoomOptions {
            edition,
            speed: setup.start.level,
            rules,
        })
    }

    pub fn setup(self) -> Setup {
        let mut setup = Setup::named(self.edition, Some(Mode::VERSUS), 0);
        setup.start.level = self.speed.clamp(1, setup.top_level());
        setup.start.rule_set = self.rules.rule_set();
        setup.is_remote = true;
        setup
    }
}

impl Room {
    /// A page that sleeps while its link is sent loses its seat, and the friend may then take the first.
    pub fn note_that_we_made_it(&mut self) {
        self.connection.made_the_room[0] = true;
    }

    /// Whoever made the room says what is played, or else whoever was first in it. That waits for the friend's first packet.
    pub(super) fn offer_terms(&mut self) -> Result<(), Error> {
        let is_ours_to_choose = match self.connection.made_the_room {
            [ours, theirs] if ours != theirs => ours,
            _ => self.is_host(),
        };
        let Some(theirs) = &self.connection.rule_sets else {
            return Ok(());
        };
        if !is_ours_to_choose || self.has_terms {
            return Ok(());
        }
        if self.terms.rules != NamedRules::Standard {
            let wanted = self.terms.rules.name().to_owned();
            if !theirs.contains(&wanted) {
                return Err(Error::FriendMustUpdate);
            }
            self.connection.send(Message::Rules(wanted));
        }
        let edition = self.terms.edition.name().into();
        self.connection
            .send(Message::Terms(edition, self.terms.speed));
        self.has_terms = true;
        Ok(())
    }

    pub(super) fn accept_terms(&mut self, edition: &str, speed: u64) -> Result<(), Error> {
        // An older copy chooses whenever it has the first seat.
        if self.has_terms && !self.is_host() && self.connection.made_the_room[0] {
            return Err(Error::FriendMustUpdate);
        }
        let edition = edition.parse().ok().filter(|_| !self.has_terms);
        let terms = edition.and_then(|edition| RoomOptions::of(edition, self.offered_rules));
        self.terms = RoomOptions {
            speed,
            ..terms.ok_or(Error::ImpossibleKeys)?
        };
        self.has_terms = true;
        Ok(())
    }
}
