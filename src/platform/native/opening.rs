//! Saying why a window did not open. macroquad panics, and Xlib just ends the program.

use super::warn;
use crate::error::Error;
use crate::words::Lang;
use std::ffi::c_int;
use std::sync::Mutex;

/// What to say if the program ends now.
static EXCUSE: Mutex<Option<String>> = Mutex::new(None);

unsafe extern "C" {
    safe fn atexit(callback: extern "C" fn()) -> c_int;
}

extern "C" fn give_excuse() {
    if let Some(excuse) = EXCUSE.lock().ok().and_then(|mut excuse| excuse.take()) {
        warn(&excuse);
    }
}

fn set_excuse(excuse: Option<String>) {
    if let Ok(mut slot) = EXCUSE.lock() {
        *slot = excuse;
    }
}

/// Returns what to call once the window is open.
pub fn watch(lang: Lang) -> impl FnOnce() {
    set_excuse(Some(lang.error(&Error::NoOpenGl)));
    atexit(give_excuse);
    let usual_hook = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if panic.to_string().contains("XOpenDisplay") {
            set_excuse(Some(lang.error(&Error::NoDisplay)));
        }
        give_excuse();
        std::process::exit(1);
    }));
    move || {
        set_excuse(None);
        std::panic::set_hook(usual_hook);
    }
}
