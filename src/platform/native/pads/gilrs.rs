//! Pads on Windows and macOS.

use super::{Axis, push, unplug};
use crate::platform::native::waker::Waker;
use crate::ui::{Button, Input};
use gilrs::{EventType, Gilrs};

pub struct Pads {
    gilrs: Option<Gilrs>,
    /// Each pad's left stick, sideways and upright.
    sticks: [[Axis; 2]; 4],
}

impl Pads {
    pub fn start(_: Option<Waker>) -> Pads {
        Pads {
            gilrs: Gilrs::new().ok(),
            sticks: Default::default(),
        }
    }

    pub fn gather(&mut self, inputs: &mut Vec<Input>) {
        while let Some(event) = self.gilrs.as_mut().and_then(Gilrs::next_event) {
            let pad = (usize::from(event.id) % self.sticks.len()) as u8;
            let [sideways, upright] = &mut self.sticks[usize::from(pad)];
            match event.event {
                EventType::ButtonPressed(code, _) => {
                    inputs.extend(button(code).map(|button| push(pad, button, true)))
                }
                EventType::ButtonReleased(code, _) => {
                    inputs.extend(button(code).map(|button| push(pad, button, false)))
                }
                EventType::AxisChanged(gilrs::Axis::LeftStickX, value, _) => {
                    inputs.extend(sideways.tilt(pad, false, value))
                }
                EventType::AxisChanged(gilrs::Axis::LeftStickY, value, _) => {
                    inputs.extend(upright.tilt(pad, true, -value))
                }
                EventType::Disconnected => inputs.extend(unplug(pad)),
                _ => {}
            }
        }
    }

    pub fn need_polling(&self) -> bool {
        self.gilrs
            .as_ref()
            .is_some_and(|gilrs| gilrs.gamepads().next().is_some())
    }
}

fn button(code: gilrs::Button) -> Option<Button> {
    use gilrs::Button::*;
    let standard_layout = [
        South,
        East,
        West,
        North,
        LeftTrigger,
        RightTrigger,
        LeftTrigger2,
        RightTrigger2,
        Select,
        Start,
        LeftThumb,
        RightThumb,
        DPadUp,
        DPadDown,
        DPadLeft,
        DPadRight,
    ];
    Button::in_standard_layout(standard_layout.iter().position(|&listed| listed == code)?)
}
