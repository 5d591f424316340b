//! Rebinding keys.

use super::confirm::Confirm;
use crate::app::keymap::key_label;
use crate::app::screen::{Go, KeyPress, Screen, titled};
use crate::app::services::Services;
use crate::frame::paint::theme;
use crate::store::bindings::{Binding, Group, MOST_KEYS};
use crate::ui::{Item, Key, Page, Source, cycle};
use crate::words::Text;

const TABS: [Group; 5] = [
    Group::Tutorial,
    Group::Modern,
    Group::Left,
    Group::Right,
    Group::General,
];

pub struct Keys {
    tab: Group,
    /// Where the next key goes.
    listening: Option<Slot>,
}

/// A binding, and a place among its keys.
#[derive(Clone, Copy, PartialEq)]
pub struct Slot {
    binding: usize,
    place: usize,
}

#[derive(Clone)]
pub enum Message {
    Back,
    StepTab(i32),
    Listen(Slot),
    Reset,
}

impl Keys {
    pub fn new(group: Group) -> Keys {
        Keys {
            tab: tab_of(group),
            listening: None,
        }
    }

    fn slot_button<'a>(&self, slot: Slot, services: &Services) -> Item<'a, Message> {
        let bindings = &services.settings.bindings;
        let binding = &bindings.0[slot.binding];
        let (label, colour) = match binding.keys.get(slot.place) {
            _ if self.listening == Some(slot) => (services.text(Text::Press), theme::GOLD),
            Some(&key) if bindings.conflict(binding, key).is_some() => {
                (key_label(key, services), theme::DANGER)
            }
            Some(&key) => (key_label(key, services), theme::TEXT),
            None => ("+".into(), theme::EDGE),
        };
        Item::button(label, Message::Listen(slot)).coloured(colour)
    }

    fn add_binding(&self, page: &mut Page<Message>, index: usize, services: &Services) {
        let binding = &services.settings.bindings.0[index];
        let mut label = services.text(binding.control.label());
        if binding.group != self.tab {
            label += &format!(" ({})", services.text(binding.group.title()));
        }
        let mut row = vec![Item::note(label).coloured(theme::TEXT).wide(96.0)];
        for place in 0..MOST_KEYS {
            row.push(self.slot_button(
                Slot {
                    binding: index,
                    place,
                },
                services,
            ));
        }
        page.row(row);
        if let Some(note) = conflict_note(binding, services) {
            page.add(Item::note(note).coloured(theme::DANGER));
        }
    }
}

fn tab_of(group: Group) -> Group {
    if group == Group::Tall {
        Group::Tutorial
    } else {
        group
    }
}

fn conflict_note(binding: &Binding, services: &Services) -> Option<String> {
    for &key in &binding.keys {
        if let Some(other) = services.settings.bindings.conflict(binding, key) {
            return Some(services.text(Text::KeyIsAlso {
                key: &key_label(key, services),
                control: &services.text(other.control.label()),
                group: &services.text(other.group.title()),
            }));
        }
    }
    None
}

fn bind(slot: Slot, key: Key, services: &mut Services) {
    let keys = &mut services.settings.bindings.0[slot.binding].keys;
    if slot.place < keys.len() {
        keys.remove(slot.place);
    }
    if key != Key::Delete && !keys.contains(&key) {
        keys.insert(slot.place.min(keys.len()), key);
    }
}

impl Screen for Keys {
    type Message = Message;

    fn page<'a>(&'a self, services: &'a Services) -> Page<'a, Message> {
        let mut page = titled(services.text(Text::Keys), Message::Back, services);
        page.keeps_to_top = true;
        page.add(Item::choice(
            String::new(),
            services.text(self.tab.title()),
            Message::StepTab,
        ));
        let note = if self.listening.is_some() {
            Text::PressNewKey
        } else {
            Text::ChooseSlot
        };
        page.add(Item::note(services.text(note)));
        for (index, binding) in services.settings.bindings.0.iter().enumerate() {
            if tab_of(binding.group) == self.tab {
                self.add_binding(&mut page, index, services);
            }
        }
        page.add(Item::button(services.text(Text::ResetKeys), Message::Reset));
        page
    }

    fn handle(&mut self, message: Message, _: &mut Services) -> Go {
        match message {
            Message::Back => return Go::Back,
            Message::StepTab(step) => *self = Keys::new(cycle(&TABS, self.tab, step)),
            Message::Listen(slot) => self.listening = Some(slot),
            Message::Reset => return Go::open(Confirm::ResetKeys),
        }
        Go::Stay
    }

    fn press(&mut self, key: KeyPress, _: Option<Message>, services: &mut Services) -> Option<Go> {
        let slot = self.listening?;
        if !key.repeats {
            self.listening = None;
            if let Source::Key(key) = key.source
                && key != Key::Escape
            {
                bind(slot, key, services);
            }
        }
        Some(Go::Stay)
    }
}
