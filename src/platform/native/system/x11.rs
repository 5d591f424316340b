//! A connection of our own to the X server, and the game's window on it.

#[path = "x11_drops.rs"]
mod drops;
#[path = "x11_keys.rs"]
mod keys;

use crate::app::Input;
use crate::frame::paint::Size;
use crate::platform::native::waker::Mailbox;
use keys::Keys;
use libloading::Library;
use macroquad::miniquad::window;
use std::ffi::c_ulong;
use std::sync::Arc;
use std::time::Duration;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    AtomEnum, BUTTON_PRESS_EVENT, ButtonPressEvent, ConnectionExt, EventMask, Screen, Window,
};
use x11rb::rust_connection::RustConnection;

/// The sideways mouse wheel, which the game has no use for.
const WHEEL_LEFT: u8 = 6;
/// Room for a title bar and borders, in points.
const DECORATION: Size = (8.0, 40.0);

pub struct System {
    connection: Arc<RustConnection>,
    screen: Screen,
    window: Window,
    /// `None` on a server that numbers its keys in some other way than Linux does.
    keys: Option<Keys>,
}

impl System {
    /// X11 does not tell macroquad when a window is uncovered, so even a still picture is drawn this often.
    pub const LONGEST_REST: Duration = Duration::from_secs(2);

    /// Call it on the window's thread, once the window is open.
    pub fn attach() -> Option<System> {
        let (connection, screen) = x11rb::connect(None).ok()?;
        let screen = connection.setup().roots[screen].clone();
        let window = find_window(&connection, screen.root)?;
        Some(System {
            keys: Keys::listen(&connection, window),
            connection: Arc::new(connection),
            screen,
            window,
        })
    }

    /// Makes macroquad draw a frame, which only input does. It fails, harmlessly, once the window has gone.
    pub fn knocker(&self) -> impl Fn() + Send + use<> {
        let connection = self.connection.clone();
        let event = ButtonPressEvent {
            response_type: BUTTON_PRESS_EVENT,
            detail: WHEEL_LEFT,
            event: self.window,
            ..ButtonPressEvent::default()
        };
        move || {
            if let Ok(sent) = connection.send_event(false, event.event, EventMask::NO_EVENT, event)
            {
                let _ = sent.check();
            }
        }
    }

    pub fn take_drops(&self, mailbox: Mailbox) {
        let window = self.window;
        std::thread::spawn(move || drops::take_for(window, &mailbox).ok());
    }

    pub fn gather(&mut self, inputs: &mut Vec<Input>) {
        if let Some(keys) = &mut self.keys {
            keys.replace(&self.connection, inputs);
        }
    }

    /// Xvfb aside, the driver waits for the display.
    pub fn frame_time(&self) -> Option<Duration> {
        None
    }

    /// The most pixels that the inside of a window can have.
    pub fn room(&self) -> Size {
        let whole = (
            self.screen.width_in_pixels.into(),
            self.screen.height_in_pixels.into(),
        );
        let (w, h) = self.work_area().unwrap_or(whole);
        let density = window::dpi_scale();
        (w - DECORATION.0 * density, h - DECORATION.1 * density)
    }

    /// The screen less its panels, if a window manager says.
    fn work_area(&self) -> Option<Size> {
        let name = self
            .connection
            .intern_atom(true, b"_NET_WORKAREA")
            .ok()?
            .reply()
            .ok()?;
        let asked = self.connection.get_property(
            false,
            self.screen.root,
            name.atom,
            AtomEnum::CARDINAL,
            0,
            4,
        );
        let property = asked.ok()?.reply().ok()?;
        let mut size = property.value32()?.skip(2);
        Some((size.next()? as f32, size.next()? as f32))
    }

    pub fn resize(&self, (w, h): Size) {
        window::set_window_size(w as u32, h as u32);
    }

    /// The window manager gives the size back.
    pub fn restore(&self, _: Size) {}
}

fn find_window(connection: &RustConnection, root: Window) -> Option<Window> {
    // The ids that one connection makes all start alike, and macroquad's made both the drawable and the window.
    let owner = !connection.setup().resource_id_mask;
    let drawable = current_drawable()?;
    let mut unsearched = vec![root];
    while let Some(window) = unsearched.pop() {
        if window & owner == drawable & owner {
            return Some(window);
        }
        // Another program's window may have gone meanwhile.
        if let Ok(tree) = connection.query_tree(window).ok()?.reply() {
            unsearched.extend(tree.children);
        }
    }
    None
}

/// macroquad does not tell its window's id, but GLX knows what is being drawn on.
fn current_drawable() -> Option<u32> {
    // SAFETY: macroquad has already loaded this library, and the function has the signature that GLX documents.
    unsafe {
        let gl = Library::new("libGL.so.1").ok()?;
        let current = gl
            .get::<unsafe extern "C" fn() -> c_ulong>("glXGetCurrentDrawable")
            .ok()?;
        u32::try_from(current()).ok().filter(|&id| id != 0)
    }
}
