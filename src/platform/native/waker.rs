//! Wakes the window's loop at a time, or from another thread. Only X11 needs it and only X11 has it.
//!
//! macroquad sleeps in `XNextEvent`, and only real input makes it draw. So a thread sends it a turn of the
//! sideways mouse wheel, which the game has no use for, by way of an invisible window on its own connection.

use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

/// If an event is already waiting when the loop goes to sleep, it takes one more to wake it.
const KNOCK_AGAIN: Duration = Duration::from_millis(3);

#[derive(Clone)]
pub struct Waker(Sender<Instant>);

impl Waker {
    /// Call it on the window's thread.
    pub fn start() -> Option<Waker> {
        let knock = knocker()?;
        let (sender, receiver) = mpsc::channel::<Instant>();
        std::thread::spawn(move || {
            let mut due: Option<Instant> = None;
            loop {
                let heard = match due {
                    Some(due) => {
                        receiver.recv_timeout(due.saturating_duration_since(Instant::now()))
                    }
                    None => receiver.recv().map_err(RecvTimeoutError::from),
                };
                match heard {
                    Ok(time) => due = Some(time),
                    Err(RecvTimeoutError::Timeout) => {
                        due = Some(Instant::now() + KNOCK_AGAIN);
                        knock();
                    }
                    Err(RecvTimeoutError::Disconnected) => break,
                }
            }
        });
        Some(Waker(sender))
    }

    /// Replaces the time set before. From then it knocks until it is given another.
    pub fn wake_at(&self, time: Instant) {
        let _ = self.0.send(time);
    }
}

#[cfg(not(target_os = "linux"))]
fn knocker() -> Option<fn()> {
    None
}

#[cfg(target_os = "linux")]
fn knocker() -> Option<impl Fn() + Send> {
    use libloading::Library;
    use std::ffi::{c_int, c_long, c_uint, c_ulong};

    /// Xlib's `XButtonEvent`, padded to the size of its `XEvent`. Pointers are kept as numbers.
    #[repr(C)]
    #[derive(Default)]
    struct ButtonEvent {
        kind: c_int,
        serial: c_ulong,
        was_sent: c_int,
        display: usize,
        window: c_ulong,
        root_child_and_time: [c_ulong; 3],
        places: [c_int; 4],
        state: c_uint,
        button: c_uint,
        padding: [c_long; 24],
    }
    type CreateWindow = unsafe extern "C" fn(
        usize,
        c_ulong,
        c_int,
        c_int,
        c_uint,
        c_uint,
        c_uint,
        c_ulong,
        c_ulong,
    ) -> c_ulong;
    type SendEvent =
        unsafe extern "C" fn(usize, c_ulong, c_int, c_long, *const ButtonEvent) -> c_int;
    type ErrorHandler = extern "C" fn(usize, usize) -> c_int;
    /// The last knock can come after the window has gone, and Xlib's own handler would end the process.
    extern "C" fn ignore(_display: usize, _error: usize) -> c_int {
        0
    }
    const BUTTON_PRESS: c_int = 4;
    const WHEEL_LEFT: c_uint = 6;

    // SAFETY: each function is given the signature that Xlib or GLX documents. macroquad's connection is used only
    // here, on its own thread; the second one only by the closure, which keeps the library loaded.
    unsafe {
        let gl = Library::new("libGL.so.1").ok()?;
        let x11 = Library::new("libX11.so.6").ok()?;
        let theirs = Some(gl
            .get::<unsafe extern "C" fn() -> usize>("glXGetCurrentDisplay")
            .ok()?())
        .filter(|&display| display != 0)?;
        let root = x11
            .get::<unsafe extern "C" fn(usize) -> c_ulong>("XDefaultRootWindow")
            .ok()?(theirs);
        let window =
            x11.get::<CreateWindow>("XCreateSimpleWindow").ok()?(theirs, root, 0, 0, 1, 1, 0, 0, 0);
        let sync = *x11
            .get::<unsafe extern "C" fn(usize, c_int) -> c_int>("XSync")
            .ok()?;
        sync(theirs, 0);
        x11.get::<unsafe extern "C" fn(ErrorHandler) -> usize>("XSetErrorHandler")
            .ok()?(ignore);
        let ours = Some(x11
            .get::<unsafe extern "C" fn(usize) -> usize>("XOpenDisplay")
            .ok()?(0))
        .filter(|&display| display != 0)?;
        let send = *x11.get::<SendEvent>("XSendEvent").ok()?;
        let flush = *x11
            .get::<unsafe extern "C" fn(usize) -> c_int>("XFlush")
            .ok()?;
        Some(move || {
            let _loaded = &x11;
            send(
                ours,
                window,
                0,
                0,
                &ButtonEvent {
                    kind: BUTTON_PRESS,
                    window,
                    button: WHEEL_LEFT,
                    ..ButtonEvent::default()
                },
            );
            flush(ours);
        })
    }
}
