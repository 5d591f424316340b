//! Everything that the platform tells the app.

use crate::error::Error;
use crate::net::{Invitation, SocketEvent, SocketId};
use crate::ui::{Key, Pointer, Source};
use std::path::PathBuf;

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    /// A press of something that is already down is the system's key repeat.
    Press(Source),
    Release(Source),
    Pointer(Pointer),
    /// Up is positive.
    Wheel(f32),
    /// What some keys type on this keyboard.
    #[cfg_attr(all(target_os = "macos", not(test)), expect(dead_code))]
    Layout(Vec<(Key, char)>),
    /// On this system, settings of version 1 named each key for what it types. It comes after the first `Layout`.
    #[cfg_attr(not(any(target_os = "linux", test)), expect(dead_code))]
    KeysWereNamedByLayout,
    /// What a key has typed, after its `Press`.
    Typed(char),
    Paste(String),
    #[cfg_attr(not(any(target_arch = "wasm32", test)), expect(dead_code))]
    Copy,
    /// Dropped or picked, with each folder's files in its place. `Host::read_given` reads them.
    Files(Vec<PathBuf>),
    /// Whether the browser may erase what is stored without asking.
    #[cfg_attr(not(any(target_arch = "wasm32", test)), expect(dead_code))]
    MayErase(bool),
    /// A write that the browser had accepted has failed.
    #[cfg_attr(not(target_arch = "wasm32"), expect(dead_code))]
    CannotSave(Error),
    /// How a copy or an export that was asked for turned out.
    Done(Outcome),
    Socket(SocketId, SocketEvent),
    /// How a request to host turned out.
    Hosting(Result<Invitation, Error>),
    /// The system's own setting.
    ReducedMotion(bool),
    /// The browser's Back. It does what Esc does, but says nothing of there being a keyboard.
    #[cfg_attr(not(any(target_arch = "wasm32", test)), expect(dead_code))]
    Back,
    Focus,
    Unfocus,
    /// The page is going, but may only be reloading.
    #[cfg_attr(not(any(target_arch = "wasm32", test)), expect(dead_code))]
    Unload,
    Close,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Outcome {
    Copied,
    NotCopied,
    /// Written to this path.
    Exported(String),
    NotExported(Error),
    NoFileChooser,
}
