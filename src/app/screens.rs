//! The screens that open over the game, one file each.

mod bots;
mod confirm;
mod editor;
mod handling;
mod keys;
mod looks;
mod menu;
mod modes;
mod openers;
mod progress;
mod records;
mod results;
mod review;
mod rounds;
mod samples;
mod seed;
mod settings;
mod train;
mod unfinished;
mod viewer;

pub use menu::Menu;
pub use results::Results;
pub use review::Review;
pub use rounds::Rounds;
pub use viewer::{StoredReplay, Viewer};
