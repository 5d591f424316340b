//! The bot, which sees what a player sees and plays by pressing keys.

mod autoplay;
pub mod clean;
mod imitator;
pub mod opening;
pub mod people;
mod planner;
mod player;
pub mod search;
pub mod solver;
pub mod tbp;
pub mod value;

pub use autoplay::autoplay;

pub use planner::{Aim, NODES_PER_FRAME, Planner};
pub use player::{Bot, STRONGEST};

#[cfg(test)]
mod tests;
