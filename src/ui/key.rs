//! The keys, and every name that they have: in settings.toml, on the screen, and on each platform.

use crate::listed::Listed;

crate::listed::listed! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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
}

/// Where the browser or macroquad has a name of its own for a key.
const PLATFORM_NAMES: [(&str, Key); 12] = [
    ("ShiftLeft", Key::LeftShift),
    ("ShiftRight", Key::RightShift),
    ("ControlLeft", Key::LeftControl),
    ("ControlRight", Key::RightControl),
    ("BracketLeft", Key::LeftBracket),
    ("BracketRight", Key::RightBracket),
    ("Quote", Key::Apostrophe),
    ("Backquote", Key::GraveAccent),
    ("MetaLeft", Key::Command),
    ("MetaRight", Key::Command),
    ("LeftSuper", Key::Command),
    ("RightSuper", Key::Command),
];

impl Key {
    /// By the name that the browser, macroquad or the terminal gives it, such as `KeyA`, `Kp5` or `Esc`.
    pub fn of_platform(name: &str) -> Key {
        if let Some(&(_, key)) = PLATFORM_NAMES.iter().find(|(other, _)| *other == name) {
            return key;
        }
        let mut name = name.replace("Numpad", "Num").replace("Kp", "Num");
        for prefix in ["Key", "Digit", "Arrow"] {
            name = name.replace(prefix, "");
        }
        Key::named(&name).unwrap_or(Key::Other)
    }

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
        self.variant().trim_start_matches("Digit")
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

#[test]
fn the_browser_and_macroquad_name_the_same_keys() {
    use macroquad::input::KeyCode;
    for (code, name, key) in [
        (KeyCode::K, "KeyK", Key::K),
        (KeyCode::Key7, "Digit7", Key::Digit7),
        (KeyCode::KpEnter, "NumpadEnter", Key::NumEnter),
        (KeyCode::Left, "ArrowLeft", Key::Left),
        (KeyCode::RightBracket, "BracketRight", Key::RightBracket),
        (KeyCode::LeftSuper, "MetaLeft", Key::Command),
        (KeyCode::LeftAlt, "AltLeft", Key::Other),
    ] {
        assert_eq!([&format!("{code:?}"), name].map(Key::of_platform), [key; 2]);
    }
}
