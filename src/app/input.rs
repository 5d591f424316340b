//! What a person can do, in terms that no one platform owns.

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
        bytes: Result<Vec<u8>, String>,
    },
    Unfocus,
    Close,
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
    pub stage: Stage,
    /// In real pixels.
    pub at: Point,
    pub is_finger: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stage {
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

impl Button {
    /// By its number in the browser's standard gamepad layout.
    pub fn in_standard_layout(number: usize) -> Option<Button> {
        use Button::*;
        let buttons = [
            South, East, West, North, Shoulder, Shoulder, Shoulder, Shoulder, Select, Start,
        ];
        buttons
            .get(number)
            .or([Up, Down, Left, Right].get(number.wrapping_sub(12)))
            .copied()
    }
}

/// A key, by its name in settings.toml.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Key(&'static str);

const NAMES: &str = "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z 0 1 2 3 4 5 6 7 8 9 \
    Left Right Up Down Space Enter Tab Backspace Delete Insert Home End PageUp PageDown Escape CapsLock \
    LeftShift RightShift Comma Period Slash Backslash Semicolon Apostrophe LeftBracket RightBracket Minus Equal \
    GraveAccent Num0 Num1 Num2 Num3 Num4 Num5 Num6 Num7 Num8 Num9 NumAdd NumSubtract NumMultiply NumDivide \
    NumDecimal NumEnter F11";
const LABELS: &str = "Left ← Right → Up ↑ Down ↓ Escape Esc LeftShift Shift RightShift RShift Comma , Period . \
    Slash / Backslash \\ Semicolon ; Apostrophe ' LeftBracket [ RightBracket ] Minus - Equal = GraveAccent ` \
    NumAdd Num+ NumSubtract Num- NumMultiply Num* NumDivide Num/ NumDecimal Num.";

impl Key {
    pub fn all() -> impl Iterator<Item = Key> {
        NAMES.split(' ').map(Key)
    }

    /// By its name or its label, in any letter case.
    pub fn named(name: &str) -> Option<Key> {
        Key::all()
            .find(|key| key.0.eq_ignore_ascii_case(name))
            .or_else(|| Key::all().find(|key| key.label().eq_ignore_ascii_case(name)))
    }

    pub fn name(self) -> &'static str {
        self.0
    }

    pub fn label(self) -> &'static str {
        let mut pairs = LABELS
            .split(' ')
            .step_by(2)
            .zip(LABELS.split(' ').skip(1).step_by(2));
        pairs
            .find(|(name, _)| *name == self.0)
            .map_or(self.0, |(_, label)| label)
    }

    /// Esc and F11 always mean the menu and full screen.
    pub fn is_fixed(self) -> bool {
        matches!(self.0, "Escape" | "F11")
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
    pub fn key_name(self) -> &'static str {
        if let Source::Key(key) = self {
            key.0
        } else {
            ""
        }
    }

    pub fn nav(self) -> Option<Nav> {
        let button = if let Source::Pad(_, button) = self {
            Some(button)
        } else {
            None
        };
        match (self.key_name(), button) {
            ("Up", _) | (_, Some(Button::Up)) => Some(Nav::Vertical(-1)),
            ("Down" | "Tab", _) | (_, Some(Button::Down)) => Some(Nav::Vertical(1)),
            ("Left", _) | (_, Some(Button::Left)) => Some(Nav::Sideways(-1)),
            ("Right", _) | (_, Some(Button::Right)) => Some(Nav::Sideways(1)),
            ("Enter" | "NumEnter" | "Space", _) | (_, Some(Button::South)) => Some(Nav::Confirm),
            ("Escape", _) | (_, Some(Button::East | Button::Start)) => Some(Nav::Back),
            _ => None,
        }
    }
}
