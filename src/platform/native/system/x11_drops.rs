//! What is dropped on the window. macroquad leaves folders out.

use crate::app::Input;
use crate::platform::native::given;
use percent_encoding::percent_decode;
use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;
use x11rb::protocol::xproto::{AtomEnum, ConnectionExt, Property, PropertyNotifyEvent};
use x11rb::rust_connection::RustConnection;

/// The program that the files came from puts their addresses in this property of our window.
const PROPERTY: &[u8] = b"XdndSelection";

/// `None` if the change was no drop.
pub fn of_change(change: &PropertyNotifyEvent, connection: &RustConnection) -> Option<Input> {
    let wanted = connection.intern_atom(true, PROPERTY).ok()?.reply().ok()?;
    if change.atom != wanted.atom || change.state != Property::NEW_VALUE {
        return None;
    }
    let asked = connection.get_property(
        false,
        change.window,
        change.atom,
        AtomEnum::ANY,
        0,
        u32::MAX / 4,
    );
    let list = asked.ok()?.reply().ok()?.value;
    let lines = Vec::from_iter(list.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii));
    let paths = Vec::from_iter(lines.iter().filter_map(|line| path_of(line)));
    if paths.is_empty() {
        return Some(Input::Paste(String::from_utf8_lossy(&list).into()));
    }
    Some(Input::Files(given::with_folders_opened(paths)))
}

/// An address is the path itself, or `file://`, perhaps a host's name, and the path with escapes.
fn path_of(address: &[u8]) -> Option<PathBuf> {
    if address.starts_with(b"/") {
        return Some(OsString::from_vec(address.into()).into());
    }
    let rest = address.strip_prefix(b"file://")?;
    let path = &rest[rest.iter().position(|&byte| byte == b'/')?..];
    Some(OsString::from_vec(percent_decode(path).collect()).into())
}
