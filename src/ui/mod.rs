//! Pages, layout, focus and pointers. None of it knows anything of the game.

mod button;
mod cursor;
mod draw;
mod focus;
mod gesture;
mod guard;
mod input;
mod key;
mod keyboard;
mod layout;
mod page;
mod senders;
mod show;

pub use button::Button;
pub use cursor::Cursor;
pub use gesture::{Gesture, Lift};
pub use guard::TapGuard;
pub use input::{Nav, Pointer, PointerPhase, Source};
pub use key::Key;
pub use keyboard::Keyboard;
pub use layout::{Layout, panel_width};
pub use page::{Item, ScreenPage, Stage, cycle};
pub use senders::{ItemUse, Senders};

#[cfg(test)]
mod tests;
