//! Pages, layout, focus and pointers. None of it knows anything of the game.

mod cursor;
mod draw;
mod gesture;
mod guard;
mod input;
mod key;
mod layout;
mod page;

pub use cursor::Cursor;
pub use gesture::{Drag, Gesture, Lift};
pub use guard::TapGuard;
pub use input::{Button, Input, Nav, Outcome, Pointer, PointerPhase, Source};
pub use key::Key;
pub use layout::Layout;
pub use page::{Item, Page, Stage, cycle};
