//! A gamepad's buttons, by their places on it.

use strum::{IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, PartialEq, IntoStaticStr, VariantArray)]
pub enum Button {
    South,
    East,
    West,
    North,
    LeftBumper,
    RightBumper,
    LeftTrigger,
    RightTrigger,
    Select,
    Start,
    LeftStick,
    RightStick,
    Up,
    Down,
    Left,
    Right,
}

impl Button {
    /// In the order of the browser's standard gamepad layout.
    pub const ALL: &[Button] = Button::VARIANTS;

    /// Its name in settings.toml.
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn named(name: &str) -> Option<Button> {
        let is_it = |button: &&Button| button.name().eq_ignore_ascii_case(name);
        Button::ALL.iter().find(is_it).copied()
    }

    /// As on an Xbox pad.
    pub fn label(self) -> &'static str {
        match self {
            Button::South => "A",
            Button::East => "B",
            Button::West => "X",
            Button::North => "Y",
            Button::LeftBumper => "LB",
            Button::RightBumper => "RB",
            Button::LeftTrigger => "LT",
            Button::RightTrigger => "RT",
            Button::LeftStick => "LS",
            Button::RightStick => "RS",
            Button::Up => "↑",
            Button::Down => "↓",
            Button::Left => "←",
            Button::Right => "→",
            Button::Select | Button::Start => self.name(),
        }
    }
}
