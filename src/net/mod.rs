//! Live play between two machines. Nothing here touches a socket or a clock: events and the time go in, and commands
//! come out. docs/friends.md describes the protocol.
//!
//! A `Room` is one player's end. Its `Connection` reaches the other's through a `Relay`, and each `Round` is played
//! from the timed keys that the two send each other.

mod address;
mod attack_log;
mod connection;
pub mod message;
#[cfg(not(target_arch = "wasm32"))]
pub mod relay;
mod reporter;
mod room;
mod round;

pub use address::{Address, Invitation, PORT, is_room_code, new_room_code};
pub use connection::{SocketCommand, SocketEvent, SocketId};
pub use message::LONGEST_NAME;
pub use room::{Room, RoomOptions, SavedSeat, State};

#[cfg(any(test, feature = "workshop"))]
pub mod fuzz;
#[cfg(any(test, feature = "workshop"))]
pub mod simulation;
#[cfg(test)]
mod tests;
