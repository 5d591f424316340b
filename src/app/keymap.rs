//! What each key and pad button means in one game.

use super::services::{Services, Venue};
use crate::frame::Control;
use crate::play::Setup;
use crate::store::bindings::{Group, pad_control};
use crate::ui::{Key, Source};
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
            Control::Hint => self.setup.people() == [0],
            Control::Review => {
                self.setup.is_solo() && self.services.device.venue != Venue::Terminal
            }
            _ => true,
        }
    }

    /// What a key or a button does, and for which seat.
    pub fn controls(&self, source: Source) -> Vec<(usize, Control)> {
        let mut controls = Vec::new();
        match source {
            Source::Key(Key::Escape) => controls.push((0, Control::Menu)),
            Source::Key(key) => {
                for (group, seat) in Group::in_use(self.setup) {
                    let bound = self
                        .services
                        .settings
                        .bindings
                        .of(group)
                        .filter(|binding| binding.keys.contains(&key));
                    controls.extend(bound.map(|binding| (seat, binding.control)));
                }
            }
            Source::Pad(pad, button) => {
                let people = self.setup.people();
                let seat = people.iter().cycle().nth(pad.into()).copied().unwrap_or(0);
                controls.push((seat, pad_control(button, self.setup.edition.rules())));
            }
            Source::Finger(_) => {}
        }
        controls.retain(|&(seat, control)| self.offers(seat, control));
        controls
    }

    /// The labels of a control's keys, for the skins' help.
    pub fn labels(&self, seat: usize, control: Control) -> Vec<String> {
        let keys = match control {
            _ if !self.offers(seat, control) => Vec::new(),
            Control::Menu => vec![Key::Escape],
            Control::PlayAgain => vec![Key::Enter],
            _ => self.bound_keys(seat, control),
        };
        keys.into_iter()
            .map(|key| key_label(key, self.services))
            .collect()
    }

    fn bound_keys(&self, seat: usize, control: Control) -> Vec<Key> {
        let mut keys = Vec::new();
        for (group, its_seat) in Group::in_use(self.setup) {
            for binding in self.services.settings.bindings.of(group) {
                if its_seat == seat && binding.control == control {
                    keys.extend(&binding.keys);
                }
            }
        }
        keys
    }
}

pub fn key_label(key: Key, services: &Services) -> String {
    match key {
        Key::Space => services.text(Text::SpaceKey),
        _ => key.label().into(),
    }
}
