//! The game's window on macOS.

#[path = "macos_drops.rs"]
mod drops;

use crate::app::Input;
use crate::frame::paint::Size;
use macroquad::miniquad::window;
use objc2::rc::autoreleasepool;
use objc2::runtime::{AnyObject, NSObjectProtocol};
use objc2::{MainThreadMarker, class, msg_send, sel};
use objc2_app_kit::{NSEvent, NSEventModifierFlags, NSEventType, NSScreen};
use objc2_foundation::NSPoint;
use std::time::Duration;

/// In points.
const TITLE_BAR: f32 = 28.0;

pub struct System(MainThreadMarker);

impl System {
    /// Cmd-Q brings no frame of its own, and is seen in the next.
    pub const LONGEST_REST: Duration = Duration::from_millis(250);

    /// Call it on the window's thread, once the window is open.
    pub fn attach() -> Option<System> {
        // The loop never returns, so closing has to be seen from inside it.
        macroquad::input::prevent_quit();
        drops::listen();
        MainThreadMarker::new().map(System)
    }

    /// Makes macroquad draw a frame. It looks at what it has been asked only after an event.
    pub fn knocker(&self) -> impl Fn() + Send + use<> {
        || {
            window::schedule_update();
            autoreleasepool(|_| post_empty_event());
        }
    }

    pub fn gather(&mut self, inputs: &mut Vec<Input>) {
        inputs.extend(drops::take());
    }

    /// The display's. macroquad's sleeping loop does not wait for it.
    pub fn frame_time(&self) -> Option<Duration> {
        let screen = NSScreen::mainScreen(self.0)?;
        // The question is new in macOS 12.
        let can_tell = screen.respondsToSelector(sel!(maximumFramesPerSecond));
        let rate = if can_tell {
            screen.maximumFramesPerSecond()
        } else {
            60
        };
        Some(Duration::from_secs(1) / rate.max(30) as u32)
    }

    /// The most pixels that the inside of a window can have.
    pub fn room(&self) -> Size {
        let Some(screen) = NSScreen::mainScreen(self.0) else {
            return (f32::MAX, f32::MAX);
        };
        let size = screen.visibleFrame().size;
        let density = window::dpi_scale();
        (
            size.width as f32 * density,
            (size.height as f32 - TITLE_BAR) * density,
        )
    }

    /// macroquad sizes the outer frame, in points.
    pub fn resize(&self, (w, h): Size) {
        let density = window::dpi_scale();
        window::set_window_size((w / density) as u32, (h / density + TITLE_BAR) as u32);
    }

    /// The system gives the size back.
    pub fn restore(&self, _: Size) {}
}

fn post_empty_event() {
    let event = NSEvent::otherEventWithType_location_modifierFlags_timestamp_windowNumber_context_subtype_data1_data2(
        NSEventType::ApplicationDefined,
        NSPoint::ZERO,
        NSEventModifierFlags::empty(),
        0.0,
        0,
        None,
        0,
        0,
        0,
    );
    let Some(event) = event else { return };
    // SAFETY: the application already exists, and AppKit allows an event to be posted from any thread.
    unsafe {
        let application: *mut AnyObject = msg_send![class!(NSApplication), sharedApplication];
        let () = msg_send![application, postEvent: &*event, atStart: false];
    }
}
