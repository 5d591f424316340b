//! A gamepad's buttons, by their places on it.

use crate::listed::Listed;

crate::listed::listed! {
    /// In the order of the browser's standard gamepad layout.
    #[derive(Clone, Copy, Debug, PartialEq)]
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
}

impl Button {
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
            Button::Select | Button::Start => self.variant(),
        }
    }
}
