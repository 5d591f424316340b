//! What goes over a socket: one JSON value to each text message.

use crate::game::Millis;
use serde::{Deserialize, Serialize};

/// It rises with any change that an older copy could be sent and would not understand.
pub const VERSION: u64 = 1;
/// The longest message that a relay takes.
pub const MAX_BYTES: usize = 4096;

pub const LONGEST_NAME: usize = 12;
/// Listed with the rule sets, by a copy that knows them.
pub const HANDICAPS: &str = "handicaps";

/// The relay never looks inside what it passes on, so to it `P` is anything at all.
#[derive(Debug, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum ToRelay<P> {
    /// Every version must begin like this, so that it can be told that it is another.
    Hello {
        version: u64,
        /// Only whoever knows it can take the seat again.
        #[serde(default)]
        secret: String,
        /// The match has begun, so no other seat will do.
        #[serde(default)]
        resumes: bool,
    },
    Pass(P),
    /// Nothing to say, but still here.
    Beat,
    Bye,
}

#[derive(Debug, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum FromRelay {
    Seated(usize),
    /// Both seats are connected, for the first time or again.
    Together,
    /// The other seat's connection has dropped, and may come back.
    Apart,
    /// The other player has left for good.
    Gone,
    Beat,
    Refused(Refusal),
    Pass(Packet),
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Refusal {
    Version,
    Full,
    /// The seat was held for as long as it could be.
    Expired,
    /// Too many rooms, or too many seats from one address.
    Busy,
    Idle,
    /// A message that was too long, too soon or not of this protocol.
    Message,
}

/// Some of one player's `Message`s, which are numbered from 0 for as long as the room lasts.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Packet {
    /// The number of the first one here.
    pub first: u64,
    /// How many of the other player's have been heard.
    pub heard: u64,
    /// For the ping: the sender's clock, and the last such time that it heard, plus how long ago that was.
    pub sent_at: Millis,
    pub echo: Option<Millis>,
    #[serde(rename = "says")]
    pub messages: Vec<Message>,
    /// The sender's name, in packets that say nothing else. A Fangkuai that knows no names ignores it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The rule sets that the sender has, until it has heard its first message. An older Fangkuai lists none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub rule_sets: Vec<String>,
    /// The sender made the room, and so chooses what is played, even from the second seat.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub made_the_room: bool,
}

/// Times are on the sender's own clock for the round.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Message {
    /// Comes before `Terms`, if the rule set is not the standard one. It is sent only to a copy that has listed it.
    Rules(String),
    /// The edition and its speed, from whoever opened the room.
    Terms(String, u64),
    /// Comes before `Ready`, if the sender takes one for that round. It is sent only to a copy that has listed `HANDICAPS`.
    Handicap(u8),
    /// A seed; DAS, ARR, soft drop (0 is instant) and DAS cut; and a bot's strength, or 0.
    Ready(u64, [Millis; 4], u8),
    Press(Millis, char),
    /// Of the round's press with this number.
    Release(Millis, usize),
    /// The rival's attack with this number reached the well.
    Take(Millis, usize),
    /// Everything before this time has been said.
    Clock(Millis),
    /// The sender leaves. If a round is in play, it forfeits at this time.
    Quit(Option<Millis>),
    /// The sender leaves, because what it heard could not have happened.
    Impossible,
}
