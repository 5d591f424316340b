//! The macroquad window and its loop, on the desktop and in the browser.

use super::events::Events;
use super::painter::Painter;
use crate::app::{App, Input, Request};
use crate::frame::paint::{Canvas, Size};
use crate::game::Millis;
use crate::words::Text;
use macroquad::conf::{Conf, UpdateTrigger};
use macroquad::miniquad::conf::{Conf as WindowConf, Platform};
use macroquad::miniquad::window;
use std::cell::RefCell;
use std::rc::Rc;

/// macroquad sets a buffer aside for each run of shapes or of sprites, and a menu has many short runs.
const QUADS_PER_DRAW_CALL: usize = 250;

/// Whether a frame is worth painting.
#[derive(PartialEq)]
pub enum Surface {
    Shown,
    /// The game goes on, but nobody can see it.
    Hidden,
    /// It shows again, and has lost what was in its textures.
    Restored,
}

/// What differs between the desktop and the browser.
pub trait Shell {
    fn now(&self) -> Millis;
    /// Adds the inputs that macroquad knows nothing of.
    fn gather(&mut self, inputs: &mut Vec<Input>);
    fn serve(&mut self, request: Request);
    fn surface(&mut self) -> Surface {
        Surface::Shown
    }

    /// Ends a frame, and arranges the next for when the app wants it.
    fn rest(&mut self, app: &App);
}

/// EasyX's `initgraph`. On the desktop it returns when the window has closed; in the browser, at once.
pub fn open<S: Shell>(app: Rc<RefCell<App>>, (w, h): Size, shell: impl FnOnce() -> S + 'static) {
    let miniquad_conf = WindowConf {
        window_title: app.borrow().lang().text(Text::WindowTitle),
        window_width: w as i32,
        window_height: h as i32,
        high_dpi: true,
        icon: cfg!(not(target_arch = "wasm32")).then(icon),
        // The loop sleeps until there is input or the shell wakes it, so a still screen costs nothing.
        platform: Platform {
            blocking_event_loop: true,
            linux_wm_class: "fangkuai",
            ..Platform::default()
        },
        ..WindowConf::default()
    };
    let update_on = UpdateTrigger {
        key_down: true,
        mouse_down: true,
        mouse_up: true,
        mouse_motion: true,
        mouse_wheel: true,
        touch: true,
        specific_key: None,
    };
    let conf = Conf {
        miniquad_conf,
        update_on: Some(update_on),
        draw_call_vertex_capacity: 4 * QUADS_PER_DRAW_CALL + 1,
        draw_call_index_capacity: 6 * QUADS_PER_DRAW_CALL + 1,
        ..Conf::default()
    };
    macroquad::Window::from_config(conf, async move {
        let mut shell = shell();
        let mut events = Events::new();
        let mut painter = Painter::default();
        let mut canvas = Canvas::default();
        loop {
            let mut inputs = events.take();
            shell.gather(&mut inputs);
            {
                let app = &mut *app.borrow_mut();
                app.resize(window::screen_size(), window::dpi_scale());
                app.frame(shell.now(), inputs);
                for request in app.take_requests() {
                    shell.serve(request);
                }
                let surface = shell.surface();
                if surface == Surface::Restored {
                    painter = Painter::default();
                }
                if surface != Surface::Hidden {
                    app.draw(&mut canvas);
                    painter.paint(&canvas);
                }
                shell.rest(app);
            }
            macroquad::window::next_frame().await;
        }
    });
}

fn icon() -> macroquad::miniquad::conf::Icon {
    fn pixels<const BYTES: usize>() -> [u8; BYTES] {
        let pixels = super::icon::pixels((BYTES / 4).isqrt());
        std::array::from_fn(|place| pixels[place])
    }
    macroquad::miniquad::conf::Icon {
        small: pixels(),
        medium: pixels(),
        big: pixels(),
    }
}
