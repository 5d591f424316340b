//! The screens that open over the game, one file each.

mod bots;
mod handling;
mod keys;
mod menu;
mod modes;
mod records;
mod results;
mod review;
mod settings;
mod viewer;

pub use menu::Menu;
pub use results::Results;
pub use review::Review;
pub use viewer::Viewer;

use super::context::Context;
use super::input::Source;
use super::page::Page;
use crate::game::Millis;
use crate::play::Setup;
use std::any::Any;

pub trait Screen: Any {
    fn page<'a>(&'a self, context: &'a Context) -> Page<'a>;

    /// A key or a button goes down or up while `row` has the focus. Returns true to keep it from the menu.
    fn key(
        &mut self,
        _source: Source,
        _is_down: bool,
        _row: usize,
        _context: &mut Context,
    ) -> bool {
        false
    }

    /// Whether the system's key repeat is kept from the menu while `row` has the focus.
    fn keeps_repeats(&self, _row: usize) -> bool {
        false
    }

    /// A finger or the mouse is on the stage, this far across it, or has left it.
    fn touch_stage(&mut self, _across: Option<f32>) {}

    fn tick(&mut self, _passed: Millis, _context: &mut Context) {}

    fn is_moving(&self) -> bool {
        false
    }

    /// It has lost the focus, or another screen has opened.
    fn rest(&mut self) {}

    /// Whether going back from it to the game also ends the pause.
    fn resumes(&self) -> bool {
        false
    }

    /// The game that it shows, if that is not the one on the table.
    fn setup(&self) -> Option<&Setup> {
        None
    }
}
