//! What is dropped on the window. macroquad leaves folders out, so its method for a drop is replaced by ours.

use crate::app::Input;
use crate::platform::native::given;
use macroquad::miniquad::window;
use objc2::rc::Retained;
use objc2::runtime::{AnyObject, Bool, Imp, Sel};
use objc2::{class, msg_send, sel};
use objc2_foundation::NSString;
use std::path::PathBuf;
use std::sync::Mutex;

type DropMethod = extern "C-unwind" fn(&AnyObject, Sel, &AnyObject) -> Bool;

/// A method has no room for state of its own.
static DROPPED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Call it on the window's thread, once the window is open.
pub fn listen() {
    // SAFETY: the view lives as long as the window, and `on_drop` has the signature of the method that it replaces.
    unsafe {
        let view = &*window::apple_view().cast::<AnyObject>();
        if let Some(method) = view.class().instance_method(sel!(performDragOperation:)) {
            method.set_implementation(std::mem::transmute::<DropMethod, Imp>(on_drop));
        }
    }
}

pub fn take() -> Option<Input> {
    let paths = std::mem::take(&mut *DROPPED.lock().ok()?);
    (!paths.is_empty()).then(|| Input::Files(given::with_folders_opened(paths)))
}

extern "C-unwind" fn on_drop(_: &AnyObject, _: Sel, drag: &AnyObject) -> Bool {
    let paths = paths_of(drag);
    let is_taken = !paths.is_empty();
    if let Ok(mut dropped) = DROPPED.lock() {
        dropped.extend(paths);
    }
    window::schedule_update();
    Bool::new(is_taken)
}

fn paths_of(drag: &AnyObject) -> Vec<PathBuf> {
    let mut paths = Vec::new();
    // SAFETY: `drag` is an NSDraggingInfo, and each message has the types that AppKit gives it.
    unsafe {
        let pasteboard: Retained<AnyObject> = msg_send![drag, draggingPasteboard];
        let url_class: &AnyObject = class!(NSURL).as_ref();
        let classes: Retained<AnyObject> = msg_send![class!(NSArray), arrayWithObject: url_class];
        let no_options: Option<&AnyObject> = None;
        let urls: Option<Retained<AnyObject>> =
            msg_send![&pasteboard, readObjectsForClasses: &*classes, options: no_options];
        let Some(urls) = urls else {
            return paths;
        };
        let count: usize = msg_send![&urls, count];
        for place in 0..count {
            let url: Retained<AnyObject> = msg_send![&urls, objectAtIndex: place];
            let is_file: bool = msg_send![&url, isFileURL];
            let path: Option<Retained<NSString>> = msg_send![&url, path];
            paths.extend(path.filter(|_| is_file).map(|path| path.to_string().into()));
        }
    }
    paths
}
