//! Pads read straight from Linux's event devices, each on a thread of its own.

use super::{Axis, push, unplug};
use crate::platform::native::waker::Waker;
use crate::ui::{Button, Input};
use evdev::{AbsoluteAxisCode, Device, EventSummary, InputEvent, KeyCode};
use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

pub struct Pads {
    inputs: Receiver<Input>,
    has_waker: bool,
}

impl Pads {
    pub fn start(waker: Option<Waker>) -> Pads {
        let (sender, inputs) = mpsc::channel();
        let has_waker = waker.is_some();
        std::thread::spawn(move || watch_for_pads(&sender, waker.as_ref()));
        Pads { inputs, has_waker }
    }

    pub fn gather(&mut self, inputs: &mut Vec<Input>) {
        inputs.extend(self.inputs.try_iter());
    }

    pub fn need_polling(&self) -> bool {
        !self.has_waker
    }
}

fn watch_for_pads(sender: &Sender<Input>, waker: Option<&Waker>) {
    let mut seen = HashSet::<PathBuf>::new();
    let mut readers = Vec::<JoinHandle<()>>::new();
    loop {
        let present: HashSet<PathBuf> = std::fs::read_dir("/dev/input")
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path())
            .collect();
        seen.retain(|path| present.contains(path));
        for path in present {
            // A new device becomes readable a moment after it appears, so one that will not open is tried again.
            let Some(Ok(device)) = (!seen.contains(&path)).then(|| Device::open(&path)) else {
                continue;
            };
            seen.insert(path);
            if device
                .supported_keys()
                .is_some_and(|keys| keys.contains(KeyCode::BTN_SOUTH))
            {
                readers.retain(|reader| !reader.is_finished());
                let is_taken = |pad: &u8| {
                    readers
                        .iter()
                        .any(|reader| reader.thread().name() == Some(&pad.to_string()))
                };
                let pad = (0..u8::MAX).find(|pad| !is_taken(pad)).unwrap_or(0);
                let sender = sender.clone();
                let waker = waker.cloned();
                readers.extend(
                    std::thread::Builder::new()
                        .name(pad.to_string())
                        .spawn(move || read_pad(device, pad, &sender, waker)),
                );
            }
        }
        std::thread::sleep(Duration::from_secs(2));
    }
}

fn read_pad(mut device: Device, number: u8, sender: &Sender<Input>, waker: Option<Waker>) {
    let ranges = device
        .get_absinfo()
        .into_iter()
        .flatten()
        .map(|(code, info)| (code, info.minimum(), info.maximum()));
    let mut pad = Pad {
        number,
        axes: ranges
            .map(|(code, least, most)| (code, least, most, Axis::default()))
            .collect(),
    };
    let send = |input: Input| {
        let _ = sender.send(input);
        for waker in waker.iter() {
            waker.wake_at(Instant::now());
        }
    };
    while let Ok(events) = device.fetch_events() {
        events.flat_map(|event| pad.inputs(event)).for_each(send);
    }
    unplug(number).for_each(send);
}

struct Pad {
    number: u8,
    /// Each with its least and greatest value.
    axes: Vec<(AbsoluteAxisCode, i32, i32, Axis)>,
}

impl Pad {
    fn inputs(&mut self, event: InputEvent) -> Vec<Input> {
        use AbsoluteAxisCode as Abs;
        match event.destructure() {
            EventSummary::Key(_, code, value @ 0..=1) => button(code)
                .map(|button| push(self.number, button, value == 1))
                .into_iter()
                .collect(),
            EventSummary::AbsoluteAxis(
                _,
                code @ (Abs::ABS_X | Abs::ABS_Y | Abs::ABS_HAT0X | Abs::ABS_HAT0Y),
                value,
            ) => {
                let Some((_, least, most, axis)) = self.axes.iter_mut().find(|axis| axis.0 == code)
                else {
                    return Vec::new();
                };
                let value =
                    2.0 * (value as f32 - *least as f32) / (*most as f32 - *least as f32) - 1.0;
                axis.tilt(
                    self.number,
                    matches!(code, Abs::ABS_Y | Abs::ABS_HAT0Y),
                    value,
                )
                .collect()
            }
            _ => Vec::new(),
        }
    }
}

fn button(code: KeyCode) -> Option<Button> {
    Some(match code {
        KeyCode::BTN_SOUTH => Button::South,
        KeyCode::BTN_EAST => Button::East,
        KeyCode::BTN_WEST => Button::West,
        KeyCode::BTN_NORTH => Button::North,
        KeyCode::BTN_TL | KeyCode::BTN_TR | KeyCode::BTN_TL2 | KeyCode::BTN_TR2 => Button::Shoulder,
        KeyCode::BTN_SELECT => Button::Select,
        KeyCode::BTN_START => Button::Start,
        KeyCode::BTN_DPAD_UP => Button::Up,
        KeyCode::BTN_DPAD_DOWN => Button::Down,
        KeyCode::BTN_DPAD_LEFT => Button::Left,
        KeyCode::BTN_DPAD_RIGHT => Button::Right,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use evdev::EventType;

    #[test]
    fn buttons_and_sticks_become_presses_and_releases() {
        let mut pad = Pad {
            number: 1,
            axes: vec![(AbsoluteAxisCode::ABS_X, 0, 255, Axis::default())],
        };
        let mut stick = |value| {
            pad.inputs(InputEvent::new(
                EventType::ABSOLUTE.0,
                AbsoluteAxisCode::ABS_X.0,
                value,
            ))
        };
        assert_eq!(stick(140), []);
        assert_eq!(stick(10), [push(1, Button::Left, true)]);
        assert_eq!(stick(0), []);
        assert_eq!(
            stick(255),
            [push(1, Button::Left, false), push(1, Button::Right, true)]
        );
        assert_eq!(
            pad.inputs(InputEvent::new(EventType::KEY.0, KeyCode::BTN_SOUTH.0, 1)),
            [push(1, Button::South, true)]
        );
    }
}
