//! One frame, in the tutorial's four steps. Each edition's skin is those four functions; start with `classic.rs`.

mod classic;
mod console;
mod control;
mod duel;
mod modern;
pub mod paint;
mod style;
mod tall;
mod terminal;
mod view;

pub use crate::words::{clock, figure, time_gap};
pub use control::{Control, Link, Prompt};
pub use modern::{
    cell_rect, draw_centred, draw_plain_well, draw_study_well, draw_tile, is_in_danger,
    lesser_figures, outline_block, rows_figure,
};
pub use style::{Opening, Style};
pub use view::{Ghost, Look, Phase, Teaching, View};

use crate::editions::Edition;
use paint::{Canvas, Grid, Rect};

/// How an edition looks, on a `Canvas` of pixels or a `Grid` of characters.
trait Skin<Surface> {
    fn clear(&self, surface: &mut Surface, view: &View);
    fn draw_frame(&self, surface: &mut Surface, view: &View);
    fn draw_map(&self, surface: &mut Surface, view: &View);
    fn draw_info(&self, surface: &mut Surface, view: &View);
}

pub const FRAME_STEPS: usize = 4;

/// A frame has all four steps, except while Inside builds one up.
fn frame<Surface, S: Skin<Surface>>(skin: S, surface: &mut Surface, view: &View) {
    let steps = [S::clear, S::draw_frame, S::draw_map, S::draw_info];
    for step in &steps[..view.frame_steps] {
        step(&skin, surface, view);
    }
}

/// Draws a frame as large as fits in an area.
pub fn draw(canvas: &mut Canvas, area: Rect, view: &View) {
    canvas.fit(area, view.size(), |canvas| match view.setup.edition {
        Edition::Classic => frame(classic::Classic, canvas, view),
        Edition::Tall => frame(tall::Tall, canvas, view),
        Edition::Modern => frame(modern::Modern, canvas, view),
        Edition::Console | Edition::Terminal | Edition::Duel => grid(view).paint(canvas),
    });
}

/// Like `draw`, for a game shown inside another screen.
pub fn draw_picture(canvas: &mut Canvas, area: Rect, view: &View) {
    canvas.picture(area, |canvas| draw(canvas, area, view));
}

/// The frame as characters, for a window or a real terminal. Empty if the edition has no text form.
pub fn grid(view: &View) -> Grid {
    let mut grid = Grid::default();
    match view.setup.edition {
        Edition::Console => frame(console::Console, &mut grid, view),
        Edition::Terminal => frame(terminal::Terminal, &mut grid, view),
        Edition::Duel => frame(duel::Duel, &mut grid, view),
        Edition::Classic | Edition::Tall | Edition::Modern => {}
    }
    grid
}

pub fn style(edition: Edition) -> &'static Style {
    match edition {
        Edition::Classic => &classic::STYLE,
        Edition::Tall => &tall::STYLE,
        Edition::Console => &console::STYLE,
        Edition::Terminal => &terminal::STYLE,
        Edition::Duel => &duel::STYLE,
        Edition::Modern => &modern::STYLE,
    }
}

#[cfg(test)]
mod tests;
