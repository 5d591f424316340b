//! A connection of our own to the X server, and the game's window on it.

use libloading::Library;
use std::ffi::c_ulong;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{
    BUTTON_PRESS_EVENT, ButtonPressEvent, ConnectionExt, EventMask, Window,
};
use x11rb::rust_connection::RustConnection;

/// The sideways mouse wheel, which the game has no use for.
const WHEEL_LEFT: u8 = 6;

pub struct X11 {
    connection: RustConnection,
    window: Window,
}

impl X11 {
    /// Call it on the window's thread, once the window is open.
    pub fn connect() -> Option<X11> {
        let (connection, screen) = x11rb::connect(None).ok()?;
        let root = connection.setup().roots[screen].root;
        // The ids that one connection makes all start alike, and macroquad's made both the drawable and the window.
        let owner = !connection.setup().resource_id_mask;
        let drawable = current_drawable()?;
        let mut unsearched = vec![root];
        while let Some(window) = unsearched.pop() {
            if window & owner == drawable & owner {
                return Some(X11 { connection, window });
            }
            // Another program's window may have gone meanwhile.
            if let Ok(tree) = connection.query_tree(window).ok()?.reply() {
                unsearched.extend(tree.children);
            }
        }
        None
    }

    /// Makes macroquad draw a frame, which only input does. It fails, harmlessly, once the window has gone.
    pub fn knock(&self) {
        let event = ButtonPressEvent {
            response_type: BUTTON_PRESS_EVENT,
            detail: WHEEL_LEFT,
            event: self.window,
            ..ButtonPressEvent::default()
        };
        if let Ok(sent) = self
            .connection
            .send_event(false, self.window, EventMask::NO_EVENT, event)
        {
            let _ = sent.check();
        }
    }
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
