//! The screens that open over the game, one file each.

mod bots;
mod challenged;
mod comparison;
mod confirm;
mod daily;
mod editor;
mod friends;
mod handling;
mod join;
mod keys;
mod lobby;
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

pub use challenged::Challenged;
pub use daily::Daily;
pub use friends::Friends;
pub use lobby::Lobby;
pub use menu::{Menu, Over};
pub use results::Results;
pub use review::Review;
pub use rounds::Rounds;
pub use viewer::{StoredReplay, Viewer};
