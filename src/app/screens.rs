//! The screens that open over the game, one file each.

mod added;
mod bots;
mod challenged;
mod charts;
mod comparison;
mod confirm;
mod daily;
mod editor;
mod fire;
mod friends;
mod handicap;
mod handling;
mod join;
mod keys;
mod ladder;
mod library;
mod lobby;
mod looks;
mod menu;
mod modes;
mod names;
mod openers;
mod own_handling;
mod own_name;
mod pictures;
mod prompts;
mod records;
mod report;
mod results;

mod rule_sets;
mod samples;
mod seed;
mod settings;
mod storage;
mod study;
mod train;
mod unfinished;

mod working;

pub use added::Added;
pub use challenged::Challenged;
pub use confirm::Confirm;
pub use daily::Daily;
pub use friends::Friends;
pub use lobby::Lobby;
pub use menu::{Menu, OpenedOver};
pub use names::readable;
pub use results::Results;
pub use study::{Begin, Study};
pub use train::Train;
pub use working::{Then, Working};
