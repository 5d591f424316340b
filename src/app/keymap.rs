//! What each key and pad button means in one game.

use super::inside::Inside;
use super::services::{Platform, Services};
use crate::frame::Control;
use crate::game::Action;
use crate::listed::Listed;
use crate::play::Setup;
use crate::store::bindings::{Group, Trigger};
use crate::ui::{Button, Key, Source};
use crate::words::Text;

pub struct KeyMap<'a> {
    setup: &'a Setup,
    services: &'a Services,
}

impl<'a> KeyMap<'a> {
    pub fn new(setup: &'a Setup, services: &'a Services) -> Self {
        KeyMap { setup, services }
    }

    /// Whether the game has a use for a control.
    pub fn offers(&self, seat: usize, control: Control) -> bool {
        match control {
            Control::Play(action) => {
                self.setup.is_person(seat) && self.setup.actions().contains(&action)
            }
            Control::Hint => self.setup.people() == [0] && !self.setup.is_remote,
            Control::Pause => !self.services.has_open_room(),
            Control::Review => self.services.device.platform != Platform::Terminal,
            Control::Inside => {
                let has_a_window = self.services.device.platform != Platform::Terminal;
                has_a_window && Inside::is_offered_in(self.setup.edition) && !self.setup.is_remote
            }
            _ => true,
        }
    }

    /// What a key or a button does, and for which seat.
    pub fn controls(&self, source: Source) -> Vec<(usize, Control)> {
        let Some(trigger) = Trigger::of(source) else {
            return Vec::new();
        };
        if trigger.is_menu() {
            return vec![(0, Control::Menu)];
        }
        let groups = match source {
            Source::Pad(pad, _) => vec![(Group::Pad, self.seat_of_pad(pad))],
            _ => Group::in_use(self.setup),
        };
        let mut controls = Vec::new();
        for (group, seat) in groups {
            for binding in self.services.settings.bindings.of(group) {
                if binding.keys.contains(&trigger) {
                    controls.push((seat, self.in_this_edition(binding.control, group)));
                }
            }
        }
        controls.retain(|&(seat, control)| self.offers(seat, control));
        controls
    }

    fn seat_of_pad(&self, pad: u8) -> usize {
        let people = self.setup.people();
        people.iter().cycle().nth(pad.into()).copied().unwrap_or(0)
    }

    /// A pad has one set of buttons for every edition, so those for moves that an edition lacks turn the piece.
    fn in_this_edition(&self, control: Control, group: Group) -> Control {
        match control {
            Control::Play(action @ (Action::HardDrop | Action::TurnBack | Action::HalfTurn))
                if group == Group::Pad && !self.setup.edition.rules().has(action) =>
            {
                Control::Play(Action::Turn)
            }
            _ => control,
        }
    }

    /// The labels of a control's keys, for the skins' help.
    pub fn labels(&self, seat: usize, control: Control) -> Vec<String> {
        // Of two people, one may have the pad and the other the keys.
        let names_buttons = self.services.device.uses_pad && self.setup.people().len() == 1;
        let keys = match control {
            _ if !self.offers(seat, control) => Vec::new(),
            _ if names_buttons => return self.button_labels(control),
            Control::Menu => vec![Key::Escape],
            Control::PlayAgain | Control::Skip => vec![Key::Enter],
            _ => self.bound_keys(seat, control),
        };
        keys.into_iter()
            .map(|key| key_label(Trigger::Key(key), self.services))
            .collect()
    }

    fn button_labels(&self, control: Control) -> Vec<String> {
        let does_it = |button: &&Button| match control {
            Control::PlayAgain => **button == Button::South,
            _ => {
                let controls = self.controls(Source::Pad(0, **button));
                controls.first().is_some_and(|&(_, bound)| bound == control)
            }
        };
        let buttons = Button::ALL.iter().filter(does_it);
        buttons.map(|button| button.label().into()).collect()
    }

    /// Without any that an edited file has given to something else as well, which comes first.
    fn bound_keys(&self, seat: usize, control: Control) -> Vec<Key> {
        let mut keys = Vec::new();
        for (group, _) in Group::in_use(self.setup) {
            let bindings = self.services.settings.bindings.of(group);
            for binding in bindings.filter(|binding| binding.control == control) {
                for &trigger in &binding.keys {
                    if let Trigger::Key(key) = trigger
                        && self.controls(Source::Key(key)).first() == Some(&(seat, control))
                    {
                        keys.push(key);
                    }
                }
            }
        }
        keys
    }
}

pub fn key_label(trigger: Trigger, services: &Services) -> String {
    match trigger {
        Trigger::Key(Key::Space) => services.text(Text::SpaceKey),
        Trigger::Key(key) => services.device.keyboard.label(key),
        Trigger::Button(button) => button.label().into(),
    }
}
