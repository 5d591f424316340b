//! macroquad's events as inputs, in the order in which they came.

use crate::app::Input;
use crate::ui::{Key, Pointer, PointerPhase, Source};
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton, TouchPhase};

pub struct Events {
    subscriber: usize,
    inputs: Vec<Input>,
}

impl Events {
    pub fn new() -> Events {
        macroquad::input::simulate_mouse_with_touch(false);
        Events {
            subscriber: register_input_subscriber(),
            inputs: Vec::new(),
        }
    }

    pub fn take(&mut self) -> Vec<Input> {
        repeat_all_miniquad_input(self, self.subscriber);
        // macroquad keeps typed characters until someone asks for them.
        macroquad::input::clear_input_queue();
        std::mem::take(&mut self.inputs)
    }

    fn mouse(&mut self, phase: PointerPhase, button: MouseButton, x: f32, y: f32) {
        if button == MouseButton::Left {
            self.inputs.push(Input::Pointer(Pointer {
                id: u64::MAX,
                phase,
                at: (x, y),
                is_finger: false,
            }));
        }
    }
}

fn source(code: KeyCode) -> Source {
    Source::Key(Key::of_platform(&format!("{code:?}")))
}

impl EventHandler for Events {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn key_down_event(&mut self, code: KeyCode, with: KeyMods, _: bool) {
        // Alt makes the system's own shortcuts.
        if !with.alt || matches!(code, KeyCode::LeftAlt | KeyCode::RightAlt) {
            self.inputs.push(Input::Press(source(code)));
        }
    }

    fn char_event(&mut self, typed: char, with: KeyMods, _: bool) {
        // Windows reports AltGr as Ctrl and Alt together.
        if with.ctrl == with.alt && !with.logo {
            self.inputs.push(Input::Typed(typed));
        }
    }

    fn key_up_event(&mut self, code: KeyCode, _: KeyMods) {
        self.inputs.push(Input::Release(source(code)));
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.mouse(PointerPhase::Move, MouseButton::Left, x, y);
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.mouse(PointerPhase::Down, button, x, y);
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.mouse(PointerPhase::Up, button, x, y);
    }

    /// X11 counts notches and the rest count pixels, about a hundred to the notch.
    fn mouse_wheel_event(&mut self, _: f32, y: f32) {
        if y != 0.0 {
            self.inputs.push(Input::Wheel(if cfg!(target_os = "linux") {
                y
            } else {
                y / 100.0
            }));
        }
    }

    fn touch_event(&mut self, phase: TouchPhase, id: u64, x: f32, y: f32) {
        let phase = match phase {
            TouchPhase::Started => PointerPhase::Down,
            TouchPhase::Moved => PointerPhase::Move,
            TouchPhase::Ended => PointerPhase::Up,
            TouchPhase::Cancelled => PointerPhase::Cancel,
        };
        self.inputs.push(Input::Pointer(Pointer {
            id,
            phase,
            at: (x, y),
            is_finger: true,
        }));
    }

    fn window_restored_event(&mut self) {
        self.inputs.push(Input::Focus);
    }

    /// This is how lost focus arrives.
    fn window_minimized_event(&mut self) {
        self.inputs.push(Input::Unfocus);
    }
}
