//! Which key does what.

use crate::editions::Edition;
use crate::frame::Control;
use crate::game::{Action, Rules};
use crate::play::Setup;
use crate::ui::{Button, Key};
use crate::words::Text;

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
        match self {
            Group::Tutorial => "tutorial",
            Group::Tall => "tall",
            Group::Modern => "modern",
            Group::Left => "left",
            Group::Right => "right",
            Group::General => "general",
        }
    }

    pub fn title(self) -> Text<'static> {
        match self {
            Group::Tutorial => Text::TutorialEditions,
            Group::Tall => Text::Tall,
            Group::Modern => Text::Modern,
            Group::Left => Text::LeftPlayer,
            Group::Right => Text::RightPlayer,
            Group::General => Text::EveryGame,
        }
    }

    /// The groups that a game uses, each with the seat that it steers.
    pub fn in_use(setup: &Setup) -> Vec<(Group, usize)> {
        let people = setup.people();
        let seat = people.first().copied().unwrap_or(0);
        let mut groups = match setup.edition {
            _ if people.len() == 2 => vec![(Group::Left, 0), (Group::Right, 1)],
            Edition::Modern => vec![(Group::Modern, seat)],
            Edition::Tall => vec![(Group::Tall, seat), (Group::Tutorial, seat)],
            Edition::Classic | Edition::Console | Edition::Terminal | Edition::Duel => {
                vec![(Group::Tutorial, seat)]
            }
        };
        groups.push((Group::General, 0));
        groups
    }

    /// Whether both groups can be in use at once.
    fn meets(self, other: Group) -> bool {
        match (self, other) {
            (Group::General, _) | (_, Group::General) => true,
            (Group::Tutorial, Group::Tall) | (Group::Tall, Group::Tutorial) => true,
            (Group::Left, Group::Right) | (Group::Right, Group::Left) => true,
            _ => self == other,
        }
    }
}

const DEFAULTS: &[(Group, Control, &[Key])] = &[
    (
        Group::Tutorial,
        Control::Play(Action::Left),
        &[Key::Left, Key::A],
    ),
    (
        Group::Tutorial,
        Control::Play(Action::Right),
        &[Key::Right, Key::D],
    ),
    (
        Group::Tutorial,
        Control::Play(Action::Down),
        &[Key::Down, Key::S],
    ),
    (
        Group::Tutorial,
        Control::Play(Action::Turn),
        &[Key::Up, Key::W],
    ),
    (Group::Tall, Control::Pause, &[Key::Space]),
    (Group::Modern, Control::Play(Action::Left), &[Key::Left]),
    (Group::Modern, Control::Play(Action::Right), &[Key::Right]),
    (Group::Modern, Control::Play(Action::Down), &[Key::Down]),
    (
        Group::Modern,
        Control::Play(Action::HardDrop),
        &[Key::Space],
    ),
    (
        Group::Modern,
        Control::Play(Action::Turn),
        &[Key::Up, Key::X],
    ),
    (Group::Modern, Control::Play(Action::TurnBack), &[Key::Z]),
    (Group::Modern, Control::Play(Action::HalfTurn), &[Key::A]),
    (
        Group::Modern,
        Control::Play(Action::Hold),
        &[Key::C, Key::LeftShift, Key::RightShift],
    ),
    (Group::Modern, Control::Restart, &[Key::R]),
    (Group::Modern, Control::Play(Action::Undo), &[Key::U]),
    (Group::Modern, Control::Play(Action::Redo), &[Key::Y]),
    (Group::Left, Control::Play(Action::Left), &[Key::A]),
    (Group::Left, Control::Play(Action::Right), &[Key::D]),
    (Group::Left, Control::Play(Action::Down), &[Key::S]),
    (Group::Left, Control::Play(Action::Turn), &[Key::W]),
    (Group::Left, Control::Play(Action::HardDrop), &[Key::Space]),
    (Group::Left, Control::Play(Action::TurnBack), &[Key::Q]),
    (Group::Left, Control::Play(Action::HalfTurn), &[Key::E]),
    (
        Group::Left,
        Control::Play(Action::Hold),
        &[Key::C, Key::LeftShift],
    ),
    (
        Group::Right,
        Control::Play(Action::Left),
        &[Key::Left, Key::Digit1, Key::Num1],
    ),
    (
        Group::Right,
        Control::Play(Action::Right),
        &[Key::Right, Key::Digit3, Key::Num3],
    ),
    (
        Group::Right,
        Control::Play(Action::Down),
        &[Key::Down, Key::Digit2, Key::Num2],
    ),
    (
        Group::Right,
        Control::Play(Action::Turn),
        &[Key::Up, Key::Digit5, Key::Num5],
    ),
    (
        Group::Right,
        Control::Play(Action::HardDrop),
        &[Key::Enter, Key::Num0],
    ),
    (
        Group::Right,
        Control::Play(Action::TurnBack),
        &[Key::Slash, Key::Num4],
    ),
    (
        Group::Right,
        Control::Play(Action::HalfTurn),
        &[Key::Period, Key::Num6],
    ),
    (
        Group::Right,
        Control::Play(Action::Hold),
        &[Key::RightShift, Key::NumDecimal],
    ),
    (Group::General, Control::Pause, &[Key::P]),
    (Group::General, Control::Mute, &[Key::M]),
    (Group::General, Control::Hint, &[Key::H]),
    (Group::General, Control::Review, &[Key::V]),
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
            Control::Play(Action::Left) => "left",
            Control::Play(Action::Right) => "right",
            Control::Play(Action::Down) => "down",
            Control::Play(Action::Turn) => "turn",
            Control::Play(Action::TurnBack) => "turn_back",
            Control::Play(Action::HalfTurn) => "half_turn",
            Control::Play(Action::HardDrop) => "hard_drop",
            Control::Play(Action::Hold) => "hold",
            Control::Play(Action::Undo) => "undo",
            Control::Play(Action::Redo) => "redo",
            Control::Restart => "restart",
            Control::Pause => "pause",
            Control::Mute => "mute",
            Control::Hint => "hint",
            Control::Review => "review",
            Control::Menu => "menu",
            Control::PlayAgain => "play_again",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Bindings(pub Vec<Binding>);

impl Default for Bindings {
    fn default() -> Bindings {
        let binding = |&(group, control, keys): &(Group, Control, &[Key])| Binding {
            group,
            control,
            keys: keys.to_vec(),
        };
        Bindings(DEFAULTS.iter().map(binding).collect())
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

pub fn pad_control(button: Button, rules: &Rules) -> Control {
    let or_turn = |action: Action| {
        Control::Play(if rules.has(action) {
            action
        } else {
            Action::Turn
        })
    };
    match button {
        Button::Left => Control::Play(Action::Left),
        Button::Right => Control::Play(Action::Right),
        Button::Down => Control::Play(Action::Down),
        Button::Up => or_turn(Action::HardDrop),
        Button::South => Control::Play(Action::Turn),
        Button::East => or_turn(Action::TurnBack),
        Button::West => or_turn(Action::HalfTurn),
        Button::North => Control::Play(Action::Undo),
        Button::Shoulder => Control::Play(Action::Hold),
        Button::Select => Control::Hint,
        Button::Start => Control::Menu,
    }
}
