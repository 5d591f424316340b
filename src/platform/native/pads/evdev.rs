//! Pads read straight from Linux's event devices, each on a thread of its own.

use super::{Axis, push, unplug};
use crate::app::Input;
use crate::platform::native::waker::Mailbox;
use crate::ui::Button;
use evdev::{AbsoluteAxisCode as Abs, Device, EventSummary, InputEvent, KeyCode};
use std::collections::HashSet;
use std::path::PathBuf;
use std::thread::JoinHandle;
use std::time::Duration;

/// The drivers for these makers' pads name the buttons by place. The others name them for the letters of an Xbox
/// pad, whose X on the left has the code of "north".
const SONY: u16 = 0x054C;
const NINTENDO: u16 = 0x057E;

pub fn watch(mailbox: &Mailbox) {
    let mut seen = HashSet::<PathBuf>::new();
    // A pad takes the first number that is free.
    let mut readers = Vec::<JoinHandle<()>>::new();
    loop {
        let entries = std::fs::read_dir("/dev/input")
            .into_iter()
            .flatten()
            .flatten();
        let present: HashSet<PathBuf> = entries.map(|entry| entry.path()).collect();
        seen.retain(|path| present.contains(path));
        for path in &present - &seen {
            // A new device becomes readable a moment after it appears, so one that will not open is tried again.
            let Ok(device) = Device::open(&path) else {
                continue;
            };
            seen.insert(path);
            if !device
                .supported_keys()
                .is_some_and(|keys| keys.contains(KeyCode::BTN_SOUTH))
            {
                continue;
            }
            let number = readers
                .iter()
                .position(JoinHandle::is_finished)
                .unwrap_or(readers.len());
            let mailbox = mailbox.clone();
            let reader = std::thread::spawn(move || read_pad(device, number as u8, &mailbox));
            match readers.get_mut(number) {
                Some(finished) => *finished = reader,
                None => readers.push(reader),
            }
        }
        std::thread::sleep(Duration::from_secs(2));
    }
}

fn read_pad(mut device: Device, number: u8, mailbox: &Mailbox) {
    let axes = device.get_absinfo().into_iter().flatten();
    let ranges = axes.map(|(code, info)| (code, info.minimum(), info.maximum()));
    let mut pad = Pad::new(number, device.input_id().vendor(), ranges.collect());
    while let Ok(events) = device.fetch_events() {
        for input in events.flat_map(|event| pad.inputs(event)) {
            mailbox.post(input);
        }
    }
    for input in unplug(number) {
        mailbox.post(input);
    }
}

struct Pad {
    number: u8,
    names_by_place: bool,
    /// Each axis with its least and greatest value.
    ranges: Vec<(Abs, i32, i32)>,
    /// The stick and the hat, each sideways and upright.
    axes: [Axis; 4],
    pulled: Vec<Button>,
}

impl Pad {
    fn new(number: u8, vendor: u16, ranges: Vec<(Abs, i32, i32)>) -> Pad {
        Pad {
            number,
            names_by_place: [SONY, NINTENDO].contains(&vendor),
            ranges,
            axes: Default::default(),
            pulled: Vec::new(),
        }
    }

    fn inputs(&mut self, event: InputEvent) -> Vec<Input> {
        match event.destructure() {
            EventSummary::Key(_, code, value @ 0..=1) => Vec::from_iter(
                self.button(code)
                    .map(|button| push(self.number, button, value == 1)),
            ),
            EventSummary::AbsoluteAxis(_, code, value) => self.move_axis(code, value),
            _ => Vec::new(),
        }
    }

    fn move_axis(&mut self, code: Abs, value: i32) -> Vec<Input> {
        let range = |code| self.ranges.iter().find(|range| range.0 == code).copied();
        let Some((_, min, max)) = range(code) else {
            return Vec::new();
        };
        let value = 2.0 * (value as f32 - min as f32) / (max as f32 - min as f32) - 1.0;
        // Without RX, Z and RZ are the right stick. Sony's triggers are buttons as well.
        let z_is_a_trigger = range(Abs::ABS_RX).is_some() && !self.names_by_place;
        match code {
            Abs::ABS_X => self.axes[0].tilt(self.number, false, value).collect(),
            Abs::ABS_Y => self.axes[1].tilt(self.number, true, value).collect(),
            Abs::ABS_HAT0X => self.axes[2].tilt(self.number, false, value).collect(),
            Abs::ABS_HAT0Y => self.axes[3].tilt(self.number, true, value).collect(),
            Abs::ABS_Z if z_is_a_trigger => self.pull(Button::LeftTrigger, value),
            Abs::ABS_RZ if z_is_a_trigger => self.pull(Button::RightTrigger, value),
            Abs::ABS_BRAKE => self.pull(Button::LeftTrigger, value),
            Abs::ABS_GAS => self.pull(Button::RightTrigger, value),
            _ => Vec::new(),
        }
    }

    /// A trigger lets go further out than it takes hold, so that a trembling finger is one press.
    fn pull(&mut self, trigger: Button, value: f32) -> Vec<Input> {
        match (self.pulled.contains(&trigger), value) {
            (false, 0.0..) => self.pulled.push(trigger),
            (true, ..-0.4) => self.pulled.retain(|&pulled| pulled != trigger),
            _ => return Vec::new(),
        }
        vec![push(self.number, trigger, self.pulled.contains(&trigger))]
    }

    fn button(&self, code: KeyCode) -> Option<Button> {
        Some(match code {
            KeyCode::BTN_SOUTH => Button::South,
            KeyCode::BTN_EAST => Button::East,
            KeyCode::BTN_WEST if self.names_by_place => Button::West,
            KeyCode::BTN_NORTH if self.names_by_place => Button::North,
            KeyCode::BTN_WEST => Button::North,
            KeyCode::BTN_NORTH => Button::West,
            KeyCode::BTN_TL => Button::LeftBumper,
            KeyCode::BTN_TR => Button::RightBumper,
            KeyCode::BTN_TL2 => Button::LeftTrigger,
            KeyCode::BTN_TR2 => Button::RightTrigger,
            KeyCode::BTN_SELECT => Button::Select,
            KeyCode::BTN_START => Button::Start,
            KeyCode::BTN_THUMBL => Button::LeftStick,
            KeyCode::BTN_THUMBR => Button::RightStick,
            KeyCode::BTN_DPAD_UP => Button::Up,
            KeyCode::BTN_DPAD_DOWN => Button::Down,
            KeyCode::BTN_DPAD_LEFT => Button::Left,
            KeyCode::BTN_DPAD_RIGHT => Button::Right,
            _ => return None,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use evdev::EventType;

    const MICROSOFT: u16 = 0x045E;

    fn pad(vendor: u16) -> Pad {
        Pad::new(
            1,
            vendor,
            vec![
                (Abs::ABS_X, 0, 255),
                (Abs::ABS_RX, 0, 255),
                (Abs::ABS_Z, 0, 1023),
            ],
        )
    }

    fn axis(code: Abs, value: i32) -> InputEvent {
        InputEvent::new(EventType::ABSOLUTE.0, code.0, value)
    }

    #[test]
    fn a_stick_becomes_presses_and_releases() {
        let mut pad = pad(MICROSOFT);
        let mut stick = |value| pad.inputs(axis(Abs::ABS_X, value));
        assert_eq!(stick(140), []);
        assert_eq!(stick(10), [push(1, Button::Left, true)]);
        assert_eq!(stick(0), []);
        assert_eq!(
            stick(255),
            [push(1, Button::Left, false), push(1, Button::Right, true)]
        );
    }

    #[test]
    fn the_left_button_is_west_on_an_xbox_pad_and_on_a_sony_one() {
        for (vendor, code) in [(MICROSOFT, KeyCode::BTN_NORTH), (SONY, KeyCode::BTN_WEST)] {
            let event = InputEvent::new(EventType::KEY.0, code.0, 1);
            assert_eq!(pad(vendor).inputs(event), [push(1, Button::West, true)]);
        }
    }

    #[test]
    fn an_xbox_trigger_is_one_press_however_it_trembles() {
        let mut pad = pad(MICROSOFT);
        let inputs = [100, 600, 480, 700, 0].map(|value| pad.inputs(axis(Abs::ABS_Z, value)));
        assert_eq!(
            inputs.concat(),
            [true, false].map(|is_down| push(1, Button::LeftTrigger, is_down))
        );
    }
}
