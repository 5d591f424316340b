//! The keys and buttons that a new player has.

use super::{Binding, Bindings, Group, Trigger};
use crate::frame::Control::{self, Play};
use crate::game::Action;
use crate::ui::{Button, Key};

type Defaults<T> = &'static [(Control, &'static [T])];

const TUTORIAL: Defaults<Key> = &[
    (Play(Action::Left), &[Key::Left, Key::A]),
    (Play(Action::Right), &[Key::Right, Key::D]),
    (Play(Action::Down), &[Key::Down, Key::S]),
    (Play(Action::Turn), &[Key::Up, Key::W]),
];

const TALL: Defaults<Key> = &[(Control::Pause, &[Key::Space])];

const MODERN: Defaults<Key> = &[
    (Play(Action::Left), &[Key::Left]),
    (Play(Action::Right), &[Key::Right]),
    (Play(Action::Down), &[Key::Down]),
    (Play(Action::HardDrop), &[Key::Space]),
    (Play(Action::Turn), &[Key::Up, Key::X]),
    (Play(Action::TurnBack), &[Key::Z]),
    (Play(Action::HalfTurn), &[Key::A]),
    (
        Play(Action::Hold),
        &[Key::C, Key::LeftShift, Key::RightShift],
    ),
    (Control::Restart, &[Key::R]),
    (Play(Action::Undo), &[Key::U]),
    (Play(Action::Redo), &[Key::Y]),
];

const LEFT: Defaults<Key> = &[
    (Play(Action::Left), &[Key::A]),
    (Play(Action::Right), &[Key::D]),
    (Play(Action::Down), &[Key::S]),
    (Play(Action::Turn), &[Key::W]),
    (Play(Action::HardDrop), &[Key::Space]),
    (Play(Action::TurnBack), &[Key::Q]),
    (Play(Action::HalfTurn), &[Key::E]),
    (Play(Action::Hold), &[Key::C, Key::LeftShift]),
];

const RIGHT: Defaults<Key> = &[
    (Play(Action::Left), &[Key::Left, Key::Digit1, Key::Num1]),
    (Play(Action::Right), &[Key::Right, Key::Digit3, Key::Num3]),
    (Play(Action::Down), &[Key::Down, Key::Digit2, Key::Num2]),
    (Play(Action::Turn), &[Key::Up, Key::Digit5, Key::Num5]),
    (Play(Action::HardDrop), &[Key::Enter, Key::Num0]),
    (Play(Action::TurnBack), &[Key::Slash, Key::Num4]),
    (Play(Action::HalfTurn), &[Key::Period, Key::Num6]),
    (Play(Action::Hold), &[Key::RightShift, Key::NumDecimal]),
];

const GENERAL: Defaults<Key> = &[
    (Control::Pause, &[Key::P]),
    (Control::Mute, &[Key::M]),
    (Control::Inside, &[Key::I]),
    (Control::Hint, &[Key::H]),
    (Control::Review, &[Key::V]),
];

const PAD: Defaults<Button> = &[
    (Play(Action::Left), &[Button::Left]),
    (Play(Action::Right), &[Button::Right]),
    (Play(Action::Down), &[Button::Down]),
    (Play(Action::HardDrop), &[Button::Up]),
    (Play(Action::Turn), &[Button::South]),
    (Play(Action::TurnBack), &[Button::East]),
    (Play(Action::HalfTurn), &[Button::West]),
    (
        Play(Action::Hold),
        &[
            Button::LeftBumper,
            Button::RightBumper,
            Button::LeftTrigger,
            Button::RightTrigger,
        ],
    ),
    (Play(Action::Undo), &[Button::North]),
    (Play(Action::Redo), &[]),
    (Control::Hint, &[Button::Select]),
    (Control::Restart, &[]),
];

impl Default for Bindings {
    fn default() -> Bindings {
        let mut bindings = Bindings(Vec::new());
        bindings.add(Group::Tutorial, TUTORIAL, Trigger::Key);
        bindings.add(Group::Tall, TALL, Trigger::Key);
        bindings.add(Group::Modern, MODERN, Trigger::Key);
        bindings.add(Group::Left, LEFT, Trigger::Key);
        bindings.add(Group::Right, RIGHT, Trigger::Key);
        bindings.add(Group::General, GENERAL, Trigger::Key);
        bindings.add(Group::Pad, PAD, Trigger::Button);
        bindings
    }
}

impl Bindings {
    fn add<T: Copy>(&mut self, group: Group, defaults: Defaults<T>, trigger: fn(T) -> Trigger) {
        for &(control, keys) in defaults {
            let keys = keys.iter().copied().map(trigger).collect();
            self.0.push(Binding {
                group,
                control,
                keys,
            });
        }
    }
}
