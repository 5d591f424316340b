//! What a person can do, in terms that no one platform owns.

use super::Key;
use crate::error::Error;
use crate::frame::paint::Point;

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    /// A press of something that is already down is the system's key repeat.
    Press(Source),
    Release(Source),
    Pointer(Pointer),
    /// Up is positive.
    Wheel(f32),
    Paste(String),
    Copy,
    File {
        name: String,
        bytes: Result<Vec<u8>, Error>,
    },
    /// How a copy or an export that was asked for turned out.
    Done(Outcome),
    Unfocus,
    Close,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    Copied,
    #[cfg_attr(not(any(target_arch = "wasm32", test)), expect(dead_code))]
    NotCopied,
    /// Written to this path.
    Exported(String),
    NotExported(Error),
}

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

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Button {
    South,
    East,
    West,
    North,
    Shoulder,
    Select,
    Start,
    Up,
    Down,
    Left,
    Right,
}

impl PointerPhase {
    pub fn is_last(self) -> bool {
        matches!(self, PointerPhase::Up | PointerPhase::Cancel)
    }
}

impl Button {
    /// By its number in the browser's standard gamepad layout.
    pub fn in_standard_layout(number: usize) -> Option<Button> {
        Some(match number {
            0 => Button::South,
            1 => Button::East,
            2 => Button::West,
            3 => Button::North,
            4..=7 => Button::Shoulder,
            8 => Button::Select,
            9 => Button::Start,
            12 => Button::Up,
            13 => Button::Down,
            14 => Button::Left,
            15 => Button::Right,
            _ => return None,
        })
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
            K(Key::Down | Key::Tab) | Pad(_, Button::Down) => Some(Nav::Vertical(1)),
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
