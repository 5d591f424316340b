//! Pads on Windows and macOS.

use super::{Axis, push, unplug};
use crate::app::Input;
use crate::listed::Listed;
use crate::platform::native::waker::Mailbox;
use crate::ui::Button;
use gilrs::Axis::{LeftStickX, LeftStickY};
use gilrs::{EventType, Gilrs};

const MAX_PADS: usize = 4;

pub fn watch(mailbox: &Mailbox) {
    let Ok(mut gilrs) = Gilrs::new() else { return };
    let mut sticks = [[Axis::default(); 2]; MAX_PADS];
    loop {
        let Some(event) = gilrs.next_event_blocking(None) else {
            continue;
        };
        let pad = usize::from(event.id) % MAX_PADS;
        for input in inputs(pad as u8, &mut sticks[pad], event.event) {
            mailbox.post(input);
        }
    }
}

fn inputs(pad: u8, [sideways, upright]: &mut [Axis; 2], event: EventType) -> Vec<Input> {
    let pushed =
        |code, is_down| Vec::from_iter(button(code).map(|button| push(pad, button, is_down)));
    match event {
        EventType::ButtonPressed(code, _) => pushed(code, true),
        EventType::ButtonReleased(code, _) => pushed(code, false),
        EventType::AxisChanged(LeftStickX, value, _) => sideways.tilt(pad, false, value).collect(),
        EventType::AxisChanged(LeftStickY, value, _) => upright.tilt(pad, true, -value).collect(),
        EventType::Disconnected => unplug(pad).collect(),
        _ => Vec::new(),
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
    let number = standard_layout.iter().position(|&listed| listed == code)?;
    Some(Button::ALL[number])
}
