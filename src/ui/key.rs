//! The keys, by their names in settings.toml.

use strum::{IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, IntoStaticStr, VariantArray)]
pub enum Key {
    A,
    B,
    C,
    D,
    E,
    F,
    G,
    H,
    I,
    J,
    K,
    L,
    M,
    N,
    O,
    P,
    Q,
    R,
    S,
    T,
    U,
    V,
    W,
    X,
    Y,
    Z,
    Digit0,
    Digit1,
    Digit2,
    Digit3,
    Digit4,
    Digit5,
    Digit6,
    Digit7,
    Digit8,
    Digit9,
    Left,
    Right,
    Up,
    Down,
    Space,
    Enter,
    Tab,
    Backspace,
    Delete,
    Insert,
    Home,
    End,
    PageUp,
    PageDown,
    Escape,
    CapsLock,
    LeftShift,
    RightShift,
    LeftControl,
    RightControl,
    Comma,
    Period,
    Slash,
    Backslash,
    Semicolon,
    Apostrophe,
    LeftBracket,
    RightBracket,
    Minus,
    Equal,
    GraveAccent,
    Num0,
    Num1,
    Num2,
    Num3,
    Num4,
    Num5,
    Num6,
    Num7,
    Num8,
    Num9,
    NumAdd,
    NumSubtract,
    NumMultiply,
    NumDivide,
    NumDecimal,
    NumEnter,
    F11,
    /// The Windows key, or a Mac's Command.
    Command,
    /// Any key that the game has no name for.
    Other,
}

impl Key {
    pub const ALL: &[Key] = Key::VARIANTS;

    /// By its name or its label, in any letter case.
    pub fn named(name: &str) -> Option<Key> {
        let by_name = Key::ALL
            .iter()
            .find(|key| key.name().eq_ignore_ascii_case(name));
        let by_label = Key::ALL
            .iter()
            .find(|key| key.label().eq_ignore_ascii_case(name));
        by_name.or(by_label).copied()
    }

    pub fn name(self) -> &'static str {
        <&str>::from(self).trim_start_matches("Digit")
    }

    pub fn label(self) -> &'static str {
        match self {
            Key::Left => "←",
            Key::Right => "→",
            Key::Up => "↑",
            Key::Down => "↓",
            Key::Escape => "Esc",
            Key::LeftShift => "Shift",
            Key::RightShift => "RShift",
            Key::LeftControl => "Ctrl",
            Key::RightControl => "RCtrl",
            Key::Comma => ",",
            Key::Period => ".",
            Key::Slash => "/",
            Key::Backslash => "\\",
            Key::Semicolon => ";",
            Key::Apostrophe => "'",
            Key::LeftBracket => "[",
            Key::RightBracket => "]",
            Key::Minus => "-",
            Key::Equal => "=",
            Key::GraveAccent => "`",
            Key::NumAdd => "Num+",
            Key::NumSubtract => "Num-",
            Key::NumMultiply => "Num*",
            Key::NumDivide => "Num/",
            Key::NumDecimal => "Num.",
            _ => self.name(),
        }
    }

    /// The digit on it, in the top row or on the keypad.
    pub fn digit(self) -> Option<u64> {
        self.name().trim_start_matches("Num").parse().ok()
    }

    /// It cannot be bound. Esc and F11 always mean the menu and full screen, and the others are the system's.
    pub fn is_fixed(self) -> bool {
        matches!(self, Key::Escape | Key::F11 | Key::Command | Key::Other)
    }

    /// With C or V, it copies or pastes.
    pub fn makes_shortcuts(self) -> bool {
        matches!(self, Key::LeftControl | Key::RightControl | Key::Command)
    }
}
