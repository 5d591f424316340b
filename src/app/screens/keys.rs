//! Rebinding keys and pad buttons.

use super::confirm::Confirm;
use crate::app::keymap::key_label;
use crate::app::screen::{Go, KeyPress, Screen, titled};
use crate::app::services::Services;
use crate::frame::paint::theme;
use crate::store::bindings::{Binding, Group, Trigger};
use crate::ui::{Item, Key, ScreenPage, cycle};
use crate::words::Text;

const TABS: [Group; 6] = [
    Group::Tutorial,
    Group::Modern,
    Group::Left,
    Group::Right,
    Group::General,
    Group::Pad,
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

    fn add_binding(&self, page: &mut ScreenPage<Message>, index: usize, services: &Services) {
        let binding = &services.settings.bindings.0[index];
        let mut label = services.text(binding.control.label());
        if binding.group != self.tab {
            label += &format!(" ({})", services.text(binding.group.title()));
        }
        let mut row = vec![Item::note(label).coloured(theme::TEXT).wide(96.0)];
        for place in 0..binding.group.max_keys() {
            row.push(self.slot_button(
                Slot {
                    binding: index,
                    place,
                },
                services,
            ));
        }
        page.row(row);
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

fn bind(slot: Slot, key: Trigger, services: &mut Services) {
    services.settings.keys_by_place = true;
    for loser in services
        .settings
        .bindings
        .bind(slot.binding, slot.place, key)
    {
        services.tell(Text::KeyTakenFrom {
            key: &key_label(key, services),
            control: &services.text(loser.control.label()),
            group: &services.text(loser.group.title()),
        });
    }
}

impl Screen for Keys {
    type Message = Message;

    fn page<'a>(&'a self, services: &'a Services) -> ScreenPage<'a, Message> {
        let mut page = titled(services.text(Text::Keys), services);
        page.keeps_to_top = true;
        page.add(Item::choice(
            String::new(),
            services.text(self.tab.title()),
            Message::StepTab,
        ));
        let note = match self.listening {
            None => Text::ChooseSlot,
            Some(_) if self.tab == Group::Pad => Text::PressNewButton,
            Some(_) => Text::PressNewKey,
        };
        page.add(Item::note(services.text(note)));
        for (index, binding) in services.settings.bindings.0.iter().enumerate() {
            if tab_of(binding.group) == self.tab {
                self.add_binding(&mut page, index, services);
            }
        }
        page.add(Item::button(services.text(Text::ResetKeys), Message::Reset));
        // These come last, so that one coming or going moves nothing.
        for binding in &services.settings.bindings.0 {
            if tab_of(binding.group) == self.tab
                && let Some(note) = conflict_note(binding, services)
            {
                page.add(Item::note(note).coloured(theme::DANGER));
            }
        }
        page
    }

    fn handle(&mut self, message: Message, _: &mut Services) -> Go {
        match message {
            Message::StepTab(step) => *self = Keys::new(cycle(&TABS, self.tab, step)),
            Message::Listen(slot) => self.listening = Some(slot),
            Message::Reset => return Go::open(Confirm::ResetKeys),
        }
        Go::Stay
    }

    fn press(&mut self, key: KeyPress, _: Option<Message>, services: &mut Services) -> Option<Go> {
        let slot = self.listening?;
        match Trigger::of(key.source)? {
            _ if key.repeats => return Some(Go::Stay),
            trigger if trigger.is_menu() => {}
            Trigger::Key(Key::Delete) => services.settings.bindings.clear(slot.binding, slot.place),
            trigger if self.tab.takes(trigger) => bind(slot, trigger, services),
            _ => {
                services.tell(Text::KeyCannotBeSet);
                return Some(Go::Stay);
            }
        }
        self.listening = None;
        Some(Go::Stay)
    }

    fn wants_every_key(&self) -> bool {
        self.listening.is_some()
    }
}
