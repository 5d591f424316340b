//! What a player can set.

pub mod file;
mod toml;

use super::bindings::Bindings;
use crate::frame::Ghost;
use crate::play::Handling;
use crate::words::Lang;

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    /// `None` follows the system.
    pub lang: Option<Lang>,
    pub handling: Handling,
    /// 0 to 100.
    pub volume: i64,
    pub muted: bool,
    pub ghost: Ghost,
    pub reduced_motion: bool,
    pub colour_blind: bool,
    pub touch_buttons: bool,
    pub bindings: Bindings,
}

impl Settings {
    pub const VOLUME: std::ops::RangeInclusive<i64> = 0..=100;
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            lang: None,
            handling: Handling::default(),
            volume: 70,
            muted: false,
            ghost: Ghost::Modern,
            reduced_motion: false,
            colour_blind: false,
            touch_buttons: false,
            bindings: Bindings::default(),
        }
    }
}
