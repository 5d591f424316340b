//! Which key does what.

mod defaults;

use crate::editions::Edition;
use crate::frame::Control;
use crate::game::Action;
use crate::listed::Listed;
use crate::play::Setup;
use crate::ui::{Button, Key, Keyboard, Source};
use crate::words::Text;

/// What can be bound: a key, or a button on any pad.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trigger {
    Key(Key),
    Button(Button),
}

impl Trigger {
    pub fn of(source: Source) -> Option<Trigger> {
        match source {
            Source::Key(key) => Some(Trigger::Key(key)),
            Source::Pad(_, button) => Some(Trigger::Button(button)),
            Source::Finger(_) => None,
        }
    }

    /// Its name in settings.toml.
    pub fn name(self) -> &'static str {
        match self {
            Trigger::Key(key) => key.name(),
            Trigger::Button(button) => button.variant(),
        }
    }

    /// It always opens the menu.
    pub fn is_menu(self) -> bool {
        matches!(
            self,
            Trigger::Key(Key::Escape) | Trigger::Button(Button::Start)
        )
    }
}

crate::listed::listed! {
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub enum Group {
        Tutorial,
        /// What `tall` adds to the tutorial keys.
        Tall,
        Modern,
        Left,
        Right,
        General,
        Pad,
    }
}

impl Group {
    pub fn title(self) -> Text<'static> {
        match self {
            Group::Tutorial => Text::TutorialEditions,
            Group::Tall => Text::Tall,
            Group::Modern => Text::Modern,
            Group::Left => Text::LeftPlayer,
            Group::Right => Text::RightPlayer,
            Group::General => Text::EveryGame,
            Group::Pad => Text::Gamepad,
        }
    }

    /// For each control.
    pub fn max_keys(self) -> usize {
        if self == Group::Pad { 4 } else { 3 }
    }

    pub fn takes(self, trigger: Trigger) -> bool {
        match trigger {
            Trigger::Key(key) => self != Group::Pad && !key.is_fixed(),
            Trigger::Button(_) => self == Group::Pad && !trigger.is_menu(),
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

#[derive(Clone, Debug, PartialEq)]
pub struct Binding {
    pub group: Group,
    pub control: Control,
    pub keys: Vec<Trigger>,
}

impl Binding {
    /// Whether both can be wanted at the same time, for different things.
    fn competes_with(&self, other: &Binding) -> bool {
        let is_a_move = matches!(self.control, Control::Play(_));
        let differs = self.control != other.control || (self.group != other.group && is_a_move);
        self.group.meets(other.group) && differs
    }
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
            Control::Inside => "inside",
            Control::Hint => "hint",
            Control::Review => "review",
            Control::Menu => "menu",
            Control::PlayAgain => "play_again",
            Control::Skip => "skip",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Bindings(pub Vec<Binding>);

impl Bindings {
    pub fn of(&self, group: Group) -> impl Iterator<Item = &Binding> {
        self.0.iter().filter(move |binding| binding.group == group)
    }

    /// Another use of `key` that can be wanted at the same time as `binding`. Only an edited file has any.
    pub fn conflict(&self, binding: &Binding, key: Trigger) -> Option<&Binding> {
        self.0
            .iter()
            .find(|other| other.competes_with(binding) && other.keys.contains(&key))
    }

    pub fn clear(&mut self, binding: usize, place: usize) {
        let keys = &mut self.0[binding].keys;
        if place < keys.len() {
            keys.remove(place);
        }
    }

    /// Puts a key in one of a binding's places. Returns the bindings that it was taken from.
    pub fn bind(&mut self, binding: usize, place: usize, key: Trigger) -> Vec<Binding> {
        self.clear(binding, place);
        let keys = &mut self.0[binding].keys;
        if !keys.contains(&key) {
            keys.insert(place.min(keys.len()), key);
        }
        let newest = self.0[binding].clone();
        let mut losers = Vec::new();
        for other in &mut self.0 {
            if other.competes_with(&newest) && other.keys.contains(&key) {
                other.keys.retain(|&its| its != key);
                losers.push(other.clone());
            }
        }
        losers
    }

    /// Takes each key's name to be what it types, and names its place instead.
    pub fn by_place(&self, keyboard: &Keyboard) -> Bindings {
        let mut placed = self.clone();
        for trigger in placed.0.iter_mut().flat_map(|binding| &mut binding.keys) {
            if let Trigger::Key(key) = trigger {
                *key = keyboard.place_of(*key).unwrap_or(*key);
            }
        }
        placed
    }
}
