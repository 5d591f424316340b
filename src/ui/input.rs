//! What a person can do, in terms that no one platform owns.

use super::{Button, Key};
use crate::error::Error;
use crate::frame::paint::Point;
use crate::net::{Invitation, SocketEvent, SocketId};

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    /// A press of something that is already down is the system's key repeat.
    Press(Source),
    Release(Source),
    Pointer(Pointer),
    /// Up is positive.
    Wheel(f32),
    /// What some keys type on this keyboard.
    #[cfg_attr(all(target_os = "macos", not(test)), expect(dead_code))]
    Layout(Vec<(Key, char)>),
    /// On this system, settings of version 1 named each key for what it types. It comes after the first `Layout`.
    #[cfg_attr(not(any(target_os = "linux", test)), expect(dead_code))]
    KeysWereNamedByLayout,
    /// What a key has typed, after its `Press`.
    Typed(char),
    Paste(String),
    #[cfg_attr(not(any(target_arch = "wasm32", test)), expect(dead_code))]
    Copy,
    File {
        name: String,
        bytes: Result<Vec<u8>, Error>,
    },
    /// How a copy or an export that was asked for turned out.
    Done(Outcome),
    Socket(SocketId, SocketEvent),
    /// How a request to host turned out.
    Hosting(Result<Invitation, Error>),
    /// The system's own setting.
    ReducedMotion(bool),
    Focus,
    Unfocus,
    Close,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    Copied,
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
