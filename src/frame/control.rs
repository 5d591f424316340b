//! What a key or a button can be for.

use crate::game::Action;
use crate::words::Text;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Control {
    Play(Action),
    Restart,
    Pause,
    Mute,
    Hint,
    Review,
    Inside,
    Menu,
    PlayAgain,
    /// To the next exercise.
    Skip,
}

/// What a click on a prompt asks for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Link {
    Control(Control),
    Speed(u64),
}

/// A line of a dialog.
#[derive(Clone)]
pub struct Prompt {
    pub text: String,
    pub link: Option<Link>,
}

impl From<String> for Prompt {
    fn from(text: String) -> Prompt {
        Prompt { text, link: None }
    }
}

impl Control {
    /// The key help of the tutorial editions.
    pub const MOVES: [Control; 4] = [
        Control::Play(Action::Left),
        Control::Play(Action::Right),
        Control::Play(Action::Down),
        Control::Play(Action::Turn),
    ];
    pub const OTHERS: [Control; 3] = [Control::Pause, Control::Hint, Control::Menu];

    pub fn label(self) -> Text<'static> {
        match self {
            Control::Play(Action::Left) => Text::Left,
            Control::Play(Action::Right) => Text::Right,
            Control::Play(Action::Down) => Text::Down,
            Control::Play(Action::Turn) => Text::Turn,
            Control::Play(Action::TurnBack) => Text::TurnBack,
            Control::Play(Action::HalfTurn) => Text::HalfTurn,
            Control::Play(Action::HardDrop) => Text::HardDrop,
            Control::Play(Action::Hold) => Text::Hold,
            Control::Play(Action::Undo) => Text::Undo,
            Control::Play(Action::Redo) => Text::Redo,
            Control::Restart => Text::Restart,
            Control::Pause => Text::Pause,
            Control::Mute => Text::Mute,
            Control::Hint => Text::Hint,
            Control::Review => Text::Review,
            Control::Inside => Text::Inside,
            Control::Menu => Text::Menu,
            Control::PlayAgain => Text::PlayAgain,
            Control::Skip => Text::Skip,
        }
    }

    pub fn gesture(self) -> Option<Text<'static>> {
        match self {
            Control::Play(Action::Left) => Some(Text::DragLeft),
            Control::Play(Action::Right) => Some(Text::DragRight),
            Control::Play(Action::Down) => Some(Text::DragDown),
            Control::Play(Action::Turn) => Some(Text::Tap),
            Control::Play(Action::HardDrop) => Some(Text::FlickDown),
            _ => None,
        }
    }
}
