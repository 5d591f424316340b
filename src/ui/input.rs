//! What a person can do, in terms that no one platform owns.

use super::{Button, Key};
use crate::frame::paint::Point;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Source {
    Key(Key),
    /// Pads count from 0 in the order connected.
    Pad(u8, Button),
    Finger(u64),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pointer {
    pub id: u64,
    pub phase: PointerPhase,
    /// In real pixels.
    pub at: Point,
    pub is_finger: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PointerPhase {
    Down,
    Move,
    Up,
    Cancel,
}

impl PointerPhase {
    pub fn is_last(self) -> bool {
        matches!(self, PointerPhase::Up | PointerPhase::Cancel)
    }
}

/// What a key or a button means in a menu.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Nav {
    Vertical(i32),
    Sideways(i32),
    Confirm,
    Back,
}

impl Source {
    pub fn nav(self) -> Option<Nav> {
        use Source::{Key as K, Pad};
        match self {
            K(Key::Up) | Pad(_, Button::Up) => Some(Nav::Vertical(-1)),
            K(Key::Down) | Pad(_, Button::Down) => Some(Nav::Vertical(1)),
            K(Key::Left) | Pad(_, Button::Left) => Some(Nav::Sideways(-1)),
            K(Key::Right) | Pad(_, Button::Right) => Some(Nav::Sideways(1)),
            K(Key::Enter | Key::NumEnter | Key::Space) | Pad(_, Button::South) => {
                Some(Nav::Confirm)
            }
            K(Key::Escape) | Pad(_, Button::East | Button::Start) => Some(Nav::Back),
            _ => None,
        }
    }
}
