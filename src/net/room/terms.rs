//! What is played in a room, and how the two copies come to agree on it.

use super::Room;
use crate::editions::Edition;
use crate::error::Error;
use crate::game::NamedRules;
use crate::net::message::Message;
use crate::play::{Mode, Setup};

/// Whoever is first in the room chooses.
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
    /// The host says what is played. Other rules than the standard ones wait until the friend has listed theirs.
    pub(super) fn offer_terms(&mut self) -> Result<(), Error> {
        if !self.connection.has_met || !self.is_host() || self.has_terms {
            return Ok(());
        }
        if self.terms.rules != NamedRules::Standard {
            let wanted = self.terms.rules.name().to_owned();
            match &self.connection.rule_sets {
                None => return Ok(()),
                Some(theirs) if theirs.contains(&wanted) => {
                    self.connection.send(Message::Rules(wanted))
                }
                Some(_) => return Err(Error::FriendMustUpdate),
            }
        }
        let edition = self.terms.edition.name().into();
        self.connection
            .send(Message::Terms(edition, self.terms.speed));
        self.has_terms = true;
        Ok(())
    }

    pub(super) fn accept_terms(&mut self, edition: &str, speed: u64) -> Result<(), Error> {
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
