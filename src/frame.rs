//! One frame, in the tutorial's four steps. Each edition's skin is those four functions; start with `classic.rs`.

mod classic;
mod console;
mod duel;
mod modern;
pub mod paint;
mod tall;
mod terminal;
mod view;

pub use modern::{draw_plain_well, outline_block};
pub use view::{Control, Ghost, Look, Phase, View, clock, figure};

use crate::editions::Edition;
use paint::{Canvas, Grid, Size};

/// How an edition looks, on a `Canvas` of pixels or a `Grid` of characters.
trait Skin<Surface> {
    fn clear(&self, surface: &mut Surface, view: &View);
    fn draw_frame(&self, surface: &mut Surface, view: &View);
    fn draw_map(&self, surface: &mut Surface, view: &View);
    fn draw_info(&self, surface: &mut Surface, view: &View);
}

fn frame<Surface>(skin: impl Skin<Surface>, surface: &mut Surface, view: &View) {
    skin.clear(surface, view);
    skin.draw_frame(surface, view);
    skin.draw_map(surface, view);
    skin.draw_info(surface, view);
}

/// Draws a frame in the edition's own pixels, which the canvas scales.
pub fn draw(canvas: &mut Canvas, view: &View) {
    match view.edition {
        Edition::Classic => frame(classic::Classic, canvas, view),
        Edition::Tall => frame(tall::Tall, canvas, view),
        Edition::Modern => frame(modern::Modern, canvas, view),
        Edition::Console | Edition::Terminal | Edition::Duel => grid(view).paint(canvas),
    }
}

/// The frame as characters, for a window or a real terminal. Empty if the edition has no text form.
pub fn grid(view: &View) -> Grid {
    let mut grid = Grid::default();
    match view.edition {
        Edition::Console => frame(console::Console, &mut grid, view),
        Edition::Terminal => frame(terminal::Terminal, &mut grid, view),
        Edition::Duel => frame(duel::Duel, &mut grid, view),
        Edition::Classic | Edition::Tall | Edition::Modern => {}
    }
    grid
}

pub fn has_text_form(edition: Edition) -> bool {
    matches!(
        edition,
        Edition::Console | Edition::Terminal | Edition::Duel
    )
}

/// The size of an edition's canvas, and of one of its cells. Only `modern` has a second shape, for narrow screens.
pub fn size(edition: Edition, players: usize, narrow: bool) -> (Size, f32) {
    match edition {
        Edition::Classic => (classic::SIZE, 20.0),
        Edition::Tall => (tall::SIZE, 20.0),
        Edition::Console => (Grid::size_in_pixels(console::SIZE), 20.0),
        Edition::Terminal => (Grid::size_in_pixels(terminal::SIZE), 20.0),
        Edition::Duel => (Grid::size_in_pixels(duel::SIZE), 20.0),
        Edition::Modern => (modern::size(players, narrow), modern::CELL),
    }
}

#[cfg(test)]
mod tests;
