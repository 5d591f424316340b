//! Keys by their places. On X11 macroquad knows a key only by what it types, and not at all if that is Cyrillic.

use crate::app::Input;
use crate::platform::native::system::places;
use crate::ui::{Key, Source};
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xkb::{self, ConnectionExt as _};
use x11rb::protocol::xproto::{
    ChangeWindowAttributesAux, ConnectionExt, EventMask, KeyButMask, Keycode, Window,
};
use x11rb::rust_connection::RustConnection;
use xkeysym::Keysym;

/// An X key code is Linux's number for the place, plus this.
const FIRST_CODE: Keycode = 8;
const CODES: u8 = 128;
const NUM_LOCK: KeyButMask = KeyButMask::MOD2;
const ALT_GR: KeyButMask = KeyButMask::MOD5;
const SECOND_LAYOUT: u16 = 1 << 13;

pub struct Keys {
    /// What the key in each place types: alone and with Shift, the same in a second layout, and the same with AltGr.
    symbols: Vec<Vec<u32>>,
    pending: Vec<Input>,
}

impl Keys {
    pub fn listen(connection: &RustConnection, window: Window) -> Option<Keys> {
        let mut keys = Keys {
            symbols: Vec::new(),
            pending: Vec::new(),
        };
        keys.read_layout(connection)?;
        let (up, _) = places::all().find(|&(_, key)| key == Key::Up)?;
        if keys.symbol(up) != Keysym::Up {
            return None;
        }
        keys.pending.push(Input::KeysWereNamedByLayout);
        listen_for_layouts_and_true_releases(connection)?;
        let mask = EventMask::KEY_PRESS
            | EventMask::KEY_RELEASE
            | EventMask::FOCUS_CHANGE
            | EventMask::PROPERTY_CHANGE;
        let attributes = ChangeWindowAttributesAux::new().event_mask(mask);
        connection
            .change_window_attributes(window, &attributes)
            .ok()?
            .check()
            .ok()?;
        Some(keys)
    }

    /// Puts our own key, focus and drop events in place of macroquad's. They come together, to keep their order.
    pub fn replace(&mut self, connection: &RustConnection, inputs: &mut Vec<Input>) {
        let before = inputs.len();
        inputs.retain(|input| {
            !matches!(
                input,
                Input::Press(_)
                    | Input::Typed(_)
                    | Input::Release(_)
                    | Input::Focus
                    | Input::Unfocus
                    | Input::Files(_)
            )
        });
        if inputs.len() < before {
            // Whatever macroquad has been sent, we have too by the time that the server answers.
            let _ = connection.get_input_focus().map(|asked| asked.reply());
        }
        while let Ok(Some(event)) = connection.poll_for_event() {
            self.take(event, connection);
        }
        inputs.append(&mut self.pending);
    }

    fn take(&mut self, event: Event, connection: &RustConnection) {
        let input = match event {
            // Alt and the Windows key make the window manager's shortcuts.
            Event::KeyPress(press)
                if press.state.intersects(KeyButMask::MOD1 | KeyButMask::MOD4) =>
            {
                return;
            }
            Event::KeyPress(press) => {
                self.pending.push(Input::Press(self.source(press.detail)));
                match self.typed(press.detail, press.state) {
                    Some(typed) => Input::Typed(typed),
                    None => return,
                }
            }
            Event::KeyRelease(release) => Input::Release(self.source(release.detail)),
            Event::FocusIn(_) => Input::Focus,
            Event::FocusOut(_) => Input::Unfocus,
            Event::PropertyNotify(change) => {
                self.pending
                    .extend(super::drops::of_change(&change, connection));
                return;
            }
            Event::XkbNewKeyboardNotify(_) | Event::XkbMapNotify(_) => {
                self.read_layout(connection);
                return;
            }
            _ => return,
        };
        self.pending.push(input);
    }

    fn source(&self, code: Keycode) -> Source {
        let place = u16::from(code.saturating_sub(FIRST_CODE));
        let by_place = places::all().find(|&(number, _)| number == place);
        Source::Key(match (by_place, self.symbol(place)) {
            // Many people have Caps Lock as one of these.
            (_, Keysym::Escape) => Key::Escape,
            (_, Keysym::Control_L) => Key::LeftControl,
            (Some((_, key)), _) => key,
            (None, _) => Key::Other,
        })
    }

    fn typed(&self, code: Keycode, held: KeyButMask) -> Option<char> {
        let place = u16::from(code.saturating_sub(FIRST_CODE));
        let first = match held {
            _ if held.contains(KeyButMask::CONTROL) => return None,
            _ if held.contains(ALT_GR) => 4,
            _ if u16::from(held) & SECOND_LAYOUT != 0 => 2,
            _ => 0,
        };
        let is_a_number = held.contains(NUM_LOCK) && self.symbol(place).is_keypad_key();
        let is_shifted = held.contains(KeyButMask::SHIFT) || is_a_number;
        self.symbol_at(place, first + usize::from(is_shifted))
            .key_char()
    }

    fn symbol(&self, place: u16) -> Keysym {
        self.symbol_at(place, 0)
    }

    fn symbol_at(&self, place: u16, level: usize) -> Keysym {
        let levels = self.symbols.get(usize::from(place));
        let symbol = levels.and_then(|levels| levels.get(level));
        symbol.map_or(Keysym::NoSymbol, |&symbol| Keysym::new(symbol))
    }

    fn read_layout(&mut self, connection: &RustConnection) -> Option<()> {
        let map = connection
            .get_keyboard_mapping(FIRST_CODE, CODES)
            .ok()?
            .reply()
            .ok()?;
        let levels = usize::from(map.keysyms_per_keycode).max(1);
        self.symbols = map.keysyms.chunks(levels).map(Vec::from).collect();
        let typed = |(place, key)| (key, self.symbol(place).key_char().unwrap_or_default());
        self.pending
            .push(Input::Layout(places::with_letters().map(typed).collect()));
        Some(())
    }
}

/// Without asking, a held key is reported as let go before each repeat.
fn listen_for_layouts_and_true_releases(connection: &RustConnection) -> Option<()> {
    let keyboard = xkb::ID::USE_CORE_KBD.into();
    connection.xkb_use_extension(1, 0).ok()?.reply().ok()?;
    let flag = xkb::PerClientFlag::DETECTABLE_AUTO_REPEAT;
    let no_controls = xkb::BoolCtrl::default();
    let asked = connection.xkb_per_client_flags(
        keyboard,
        flag,
        flag,
        no_controls,
        no_controls,
        no_controls,
    );
    asked.ok()?.reply().ok()?;
    let changes = xkb::EventType::NEW_KEYBOARD_NOTIFY | xkb::EventType::MAP_NOTIFY;
    let symbols = xkb::MapPart::KEY_SYMS;
    let details = xkb::SelectEventsAux::new();
    let asked = connection.xkb_select_events(
        keyboard,
        xkb::EventType::default(),
        changes,
        symbols,
        symbols,
        &details,
    );
    asked.ok()?.check().ok()
}
