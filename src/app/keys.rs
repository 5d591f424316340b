//! Where a key or a pad button goes: to the window, to a shortcut, or to the screen on top.

use super::App;
use super::keymap::KeyMap;
use super::screen::{Go, KeyPress};
use super::services::{Platform, Request};
use crate::app::Input;
use crate::frame::{Control, Phase};
use crate::store::bindings::Bindings;
use crate::ui::{Key, Source};
use crate::words::Text;

impl App {
    pub(super) fn press(&mut self, source: Source) {
        let device = &mut self.services.device;
        if matches!(source, Source::Key(_)) {
            device.has_focus = true;
            device.touch &=
                self.game.screen.table().is_being_touched() || source == Source::Key(Key::Other);
        }
        if !device.has_focus {
            return;
        }
        device.uses_pad = matches!(source, Source::Pad(..));
        device.touch &= !device.uses_pad;
        let repeats = device.held.contains(&source);
        if !repeats {
            device.held.push(source);
        }
        let press = KeyPress { source, repeats };
        match source {
            Source::Key(key) if !self.top().screen.wants_every_key() => self.press_key(key, press),
            _ => self.pass_on(press),
        }
    }

    fn press_key(&mut self, key: Key, press: KeyPress) {
        let controls = self.controls(press.source);
        let platform = self.services.device.platform;
        let is_shortcut = self.holds_a_shortcut_key() && !self.plays_with_ctrl();
        let is_a_move = matches!(controls.first(), Some((_, Control::Play(_))));
        match (key, self.services.device.keyboard.meaning(key)) {
            (Key::F11, _) if !press.repeats => self.services.request(Request::FullScreen),
            (Key::F11 | Key::Command | Key::Other, _) => {}
            // The browser copies and pastes by itself.
            (_, Key::C | Key::V)
                if is_shortcut && (press.repeats || platform == Platform::Browser) => {}
            (_, Key::C) if is_shortcut => self.copy(),
            (_, Key::V) if is_shortcut => self.services.ask_for_text(Text::PasteAReplay, ""),
            // Ctrl-R is the browser's reload, and must not restart the game as well. Nor is Ctrl "any key".
            _ if is_shortcut && !is_a_move && press.source.nav().is_none() => {}
            (Key::Q, _) if platform == Platform::Terminal && controls.is_empty() => {
                self.handle(Input::Close)
            }
            _ => self.pass_on(press),
        }
    }

    fn pass_on(&mut self, press: KeyPress) {
        let mutes = !press.repeats && self.controls(press.source).contains(&(0, Control::Mute));
        self.with_top(|screen, services| match screen.press(press, services) {
            Some(go) => go,
            None if mutes => {
                services.toggle_sound();
                Go::Stay
            }
            None => Go::Stay,
        });
    }

    pub(super) fn copy(&mut self) {
        self.with_top(|top, services| top.screen.copy(services));
    }

    pub(super) fn controls(&self, source: Source) -> Vec<(usize, Control)> {
        KeyMap::new(self.table().setup(), &self.services).controls(source)
    }

    fn holds_a_shortcut_key(&self) -> bool {
        let held = &self.services.device.held;
        held.iter()
            .any(|source| matches!(source, Source::Key(key) if key.makes_shortcuts()))
    }

    /// While a game runs in which Ctrl is bound, it is a key like any other, and makes no shortcuts.
    pub fn plays_with_ctrl(&self) -> bool {
        let is_running = self.over.is_empty() && self.table().phase() == Phase::Running;
        let is_bound = |key| !self.controls(Source::Key(key)).is_empty();
        is_running && (is_bound(Key::LeftControl) || is_bound(Key::RightControl))
    }

    /// Keeps each key that a player chose by its letter where that letter is. The defaults were always meant as places.
    pub(super) fn name_stored_keys_by_place(&mut self) {
        let settings = &mut self.services.settings;
        if settings.keys_by_place || settings.bindings == Bindings::default() {
            return;
        }
        let placed = settings.bindings.by_place(&self.services.device.keyboard);
        if placed != settings.bindings {
            settings.bindings = placed;
            settings.keys_by_place = true;
        }
    }
}
