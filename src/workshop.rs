//! Tools for working on the game, behind the `workshop` feature. None of this is a stable interface.

mod tune;

pub use tune::tune;
