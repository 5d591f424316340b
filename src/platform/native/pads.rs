//! Gamepads on the desktop.

#[cfg_attr(target_os = "linux", path = "pads/evdev.rs")]
#[cfg_attr(not(target_os = "linux"), path = "pads/gilrs.rs")]
mod system;

use super::waker::Mailbox;
use crate::app::Input;
use crate::listed::Listed;
use crate::ui::{Button, Source};

/// Watches for pads on a thread of its own, so that one plugged in on a still screen is seen too.
pub fn start(mailbox: Mailbox) {
    std::thread::spawn(move || system::watch(&mailbox));
}

/// A stick or a hat, as the pair of buttons at its ends.
#[derive(Clone, Copy, Default)]
struct Axis(Option<Button>);

impl Axis {
    /// `value` runs from -1, left or up, to 1. Up is a hard drop, so it takes a firmer push.
    fn tilt(
        &mut self,
        pad: u8,
        is_upright: bool,
        value: f32,
    ) -> impl Iterator<Item = Input> + use<> {
        let now = match (is_upright, value) {
            (false, ..-0.5) => Some(Button::Left),
            (false, 0.5..) => Some(Button::Right),
            (true, ..-0.85) => Some(Button::Up),
            (true, 0.6..) => Some(Button::Down),
            _ => None,
        };
        let before = std::mem::replace(&mut self.0, now);
        let release = before.map(|button| Input::Release(Source::Pad(pad, button)));
        release
            .into_iter()
            .chain(now.map(|button| Input::Press(Source::Pad(pad, button))))
            .filter(move |_| before != now)
    }
}

fn push(pad: u8, button: Button, is_down: bool) -> Input {
    if is_down {
        Input::Press(Source::Pad(pad, button))
    } else {
        Input::Release(Source::Pad(pad, button))
    }
}

/// An unplugged pad lets go of everything.
fn unplug(pad: u8) -> impl Iterator<Item = Input> {
    Button::ALL
        .iter()
        .map(move |&button| push(pad, button, false))
}
