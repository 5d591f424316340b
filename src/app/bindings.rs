//! Which key does what.

use super::input::{Button, Key};
use crate::frame::Control;
use crate::game::Action::*;

pub const MOST_KEYS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Group {
    Tutorial,
    /// What `tall` adds to the tutorial keys.
    Tall,
    Modern,
    Left,
    Right,
    General,
}

impl Group {
    pub fn name(self) -> &'static str {
        ["tutorial", "tall", "modern", "left", "right", "general"][self as usize]
    }

    /// Whether both groups can be in use at once.
    fn meets(self, other: Group) -> bool {
        let pair = |a: Group, b: Group| (self, other) == (a, b) || (self, other) == (b, a);
        self == other
            || self == Group::General
            || other == Group::General
            || pair(Group::Tutorial, Group::Tall)
            || pair(Group::Left, Group::Right)
    }
}

const DEFAULTS: [(Group, Control, &str); 36] = [
    (Group::Tutorial, Control::Play(Left), "Left A"),
    (Group::Tutorial, Control::Play(Right), "Right D"),
    (Group::Tutorial, Control::Play(Down), "Down S"),
    (Group::Tutorial, Control::Play(Turn), "Up W"),
    (Group::Tall, Control::Pause, "Space"),
    (Group::Modern, Control::Play(Left), "Left"),
    (Group::Modern, Control::Play(Right), "Right"),
    (Group::Modern, Control::Play(Down), "Down"),
    (Group::Modern, Control::Play(HardDrop), "Space"),
    (Group::Modern, Control::Play(Turn), "Up X"),
    (Group::Modern, Control::Play(TurnBack), "Z"),
    (Group::Modern, Control::Play(HalfTurn), "A"),
    (Group::Modern, Control::Play(Hold), "C LeftShift RightShift"),
    (Group::Modern, Control::Restart, "R"),
    (Group::Modern, Control::Play(Undo), "U"),
    (Group::Modern, Control::Play(Redo), "Y"),
    (Group::Left, Control::Play(Left), "A"),
    (Group::Left, Control::Play(Right), "D"),
    (Group::Left, Control::Play(Down), "S"),
    (Group::Left, Control::Play(Turn), "W"),
    (Group::Left, Control::Play(HardDrop), "Space"),
    (Group::Left, Control::Play(TurnBack), "Q"),
    (Group::Left, Control::Play(HalfTurn), "E"),
    (Group::Left, Control::Play(Hold), "C LeftShift"),
    (Group::Right, Control::Play(Left), "Left 1 Num1"),
    (Group::Right, Control::Play(Right), "Right 3 Num3"),
    (Group::Right, Control::Play(Down), "Down 2 Num2"),
    (Group::Right, Control::Play(Turn), "Up 5 Num5"),
    (Group::Right, Control::Play(HardDrop), "Enter Num0"),
    (Group::Right, Control::Play(TurnBack), "Slash Num4"),
    (Group::Right, Control::Play(HalfTurn), "Period Num6"),
    (Group::Right, Control::Play(Hold), "RightShift NumDecimal"),
    (Group::General, Control::Pause, "P"),
    (Group::General, Control::Mute, "M"),
    (Group::General, Control::Hint, "H"),
    (Group::General, Control::Review, "V"),
];

#[derive(Clone, Debug, PartialEq)]
pub struct Binding {
    pub group: Group,
    pub control: Control,
    pub keys: Vec<Key>,
}

impl Binding {
    /// Its name in settings.toml.
    pub fn name(&self) -> &'static str {
        match self.control {
            Control::Play(action) => {
                let names = [
                    "left",
                    "right",
                    "down",
                    "turn",
                    "turn_back",
                    "half_turn",
                    "hard_drop",
                    "hold",
                    "undo",
                    "redo",
                ];
                names[action as usize]
            }
            Control::Restart => "restart",
            Control::Pause => "pause",
            Control::Mute => "mute",
            Control::Hint => "hint",
            Control::Review => "review",
            Control::Menu => "menu",
            Control::Confirm => "confirm",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Bindings(pub Vec<Binding>);

impl Default for Bindings {
    fn default() -> Bindings {
        let keys = |names: &str| names.split(' ').filter_map(Key::named).collect();
        Bindings(
            DEFAULTS
                .map(|(group, control, names)| Binding {
                    group,
                    control,
                    keys: keys(names),
                })
                .into(),
        )
    }
}

impl Bindings {
    pub fn of(&self, group: Group) -> impl Iterator<Item = &Binding> {
        self.0.iter().filter(move |binding| binding.group == group)
    }

    /// Another use of `key` that can be wanted at the same time as `binding`.
    pub fn conflict(&self, binding: &Binding, key: Key) -> Option<&Binding> {
        let differs = |other: &Binding| {
            other.control != binding.control
                || other.group != binding.group && matches!(other.control, Control::Play(_))
        };
        self.0.iter().find(|other| {
            other.group.meets(binding.group) && differs(other) && other.keys.contains(&key)
        })
    }
}

pub fn pad_control(button: Button, guideline: bool) -> Control {
    match button {
        Button::Left => Control::Play(Left),
        Button::Right => Control::Play(Right),
        Button::Down => Control::Play(Down),
        Button::Up if guideline => Control::Play(HardDrop),
        Button::East if guideline => Control::Play(TurnBack),
        Button::West if guideline => Control::Play(HalfTurn),
        Button::Up | Button::South | Button::East | Button::West => Control::Play(Turn),
        Button::North => Control::Play(Undo),
        Button::Shoulder => Control::Play(Hold),
        Button::Select => Control::Hint,
        Button::Start => Control::Menu,
    }
}
