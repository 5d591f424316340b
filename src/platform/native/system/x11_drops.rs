//! What is dropped on the window. macroquad leaves folders out, and refuses the list of addresses that is all that
//! Thunar offers. So a hidden window of ours stands in for it, as the XDND protocol allows.

use crate::app::Input;
use crate::platform::native::given;
use crate::platform::native::waker::Mailbox;
use percent_encoding::percent_decode;
use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    AtomEnum, ClientMessageEvent, ConnectionExt, CreateWindowAux, EventMask, PropMode, Property,
    PropertyNotifyEvent, Window, WindowClass,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

/// The program that the files came from puts their addresses in this property of our window.
const PROPERTY: &[u8] = b"XdndSelection";

const VERSION: u32 = 5;

x11rb::atom_manager! {
    Atoms: AtomsCookie {
        XdndAware, XdndProxy, XdndEnter, XdndPosition, XdndStatus, XdndDrop, XdndFinished,
        XdndSelection, XdndTypeList, XdndActionCopy, UTF8_STRING,
        Addresses: b"text/uri-list",
    }
}

/// Answers other programs until the connection ends.
pub fn take_for(window: Window, mailbox: &Mailbox) -> Result<(), Box<dyn std::error::Error>> {
    let (connection, _) = x11rb::connect(None)?;
    let atoms = Atoms::new(&connection)?.reply()?;
    let proxy = connection.generate_id()?;
    let watching = CreateWindowAux::new().event_mask(EventMask::PROPERTY_CHANGE);
    connection.create_window(
        0,
        proxy,
        window,
        0,
        0,
        1,
        1,
        0,
        WindowClass::INPUT_ONLY,
        0,
        &watching,
    )?;
    connection.change_property32(
        PropMode::REPLACE,
        proxy,
        atoms.XdndAware,
        AtomEnum::ATOM,
        &[VERSION],
    )?;
    for owner in [proxy, window] {
        connection.change_property32(
            PropMode::REPLACE,
            owner,
            atoms.XdndProxy,
            AtomEnum::WINDOW,
            &[proxy],
        )?;
    }
    let mut source = 0;
    let mut format = None;
    loop {
        connection.flush()?;
        let (answer, data) = match connection.wait_for_event()? {
            Event::ClientMessage(message) if message.type_ == atoms.XdndEnter => {
                let [from, flags, first_three @ ..] = message.data.as_data32();
                let mut offered = first_three.to_vec();
                let has_more = flags & 1 == 1;
                if has_more
                    && let Ok(all) = connection
                        .get_property(false, from, atoms.XdndTypeList, AtomEnum::ATOM, 0, 256)?
                        .reply()
                {
                    offered.extend(all.value32().into_iter().flatten());
                }
                source = from;
                format = [atoms.Addresses, atoms.UTF8_STRING]
                    .into_iter()
                    .find(|wanted| offered.contains(wanted));
                continue;
            }
            Event::ClientMessage(message) if message.type_ == atoms.XdndPosition => (
                atoms.XdndStatus,
                [window, format.is_some().into(), 0, 0, atoms.XdndActionCopy],
            ),
            Event::ClientMessage(message) if message.type_ == atoms.XdndDrop => {
                let time = message.data.as_data32()[2];
                let format = format.unwrap_or(atoms.UTF8_STRING);
                connection.convert_selection(
                    proxy,
                    atoms.XdndSelection,
                    format,
                    atoms.XdndSelection,
                    time,
                )?;
                continue;
            }
            Event::SelectionNotify(_) => {
                (atoms.XdndFinished, [window, 1, atoms.XdndActionCopy, 0, 0])
            }
            Event::PropertyNotify(change) => {
                of_change(&change, &connection)
                    .into_iter()
                    .for_each(|input| mailbox.post(input));
                continue;
            }
            _ => continue,
        };
        connection.send_event(
            false,
            source,
            EventMask::NO_EVENT,
            ClientMessageEvent::new(32, source, answer, data),
        )?;
    }
}

/// `None` if the change was no drop. A program that ignores the hidden window makes it on the game's own.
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
