//! The Windows console tutorial: ◆ for the walls, ■ for the falling piece and □ for locked cells.

use super::paint::{Ansi, Grid, columns};
use super::{Control, Phase, Skin, View};
use crate::block::{Block, Cell};
use crate::game::{Action, Well};

/// 23 by 21 glyphs, and two lines below the board.
pub const SIZE: (usize, usize) = (46, 23);

pub struct Console;

impl Skin<Grid> for Console {
    fn clear(&self, grid: &mut Grid, _: &View) {
        grid.clear(SIZE);
    }

    fn draw_frame(&self, grid: &mut Grid, _: &View) {
        for (row, col) in (0..21).flat_map(|row| (0..23).map(move |col| (row, col))) {
            let in_well = row < 20 && (1..=16).contains(&col);
            let in_preview = (1..=4).contains(&row) && (18..=21).contains(&col);
            if !in_well && !in_preview {
                glyph(grid, (row, col), "◆", Ansi::Silver);
            }
        }
    }

    fn draw_map(&self, grid: &mut Grid, view: &View) {
        draw_well(grid, (0, 1), view.well(), view.hint, view);
    }

    fn draw_info(&self, grid: &mut Grid, view: &View) {
        let lang = view.lang;
        draw_block(grid, (1, 18), view.next_in(view.well()), "■", Ansi::Silver);
        let score = format!(
            "{}{}",
            lang.pick("分数：", "Score: "),
            view.well().status().score
        );
        grid.print((21, 46 - columns(&score)), &score, Ansi::Silver);
        let (state, prompts) = match view.phase {
            Phase::Ended => (lang.pick("游戏结束！", "Game over!"), view.prompts()),
            Phase::Paused => (lang.pick("暂停", "Paused"), view.prompts()),
            Phase::Opening | Phase::Running => {
                let line = |controls: &[Control]| view.help(controls, 1).into_iter();
                let moves =
                    [Action::Left, Action::Right, Action::Down, Action::Turn].map(Control::Play);
                let keys: String = line(&moves).map(|(key, _)| key + " ").collect();
                let help = match view.look.touch {
                    _ if keys.is_empty() => String::new(),
                    true => lang
                        .pick("拖动移动 轻点旋转", "Drag to move, tap to turn")
                        .into(),
                    false => keys + lang.pick("移动和旋转", "Move and turn"),
                };
                grid.print((21, 0), &help, Ansi::Grey);
                let more = line(&[Control::Pause, Control::Hint, Control::Menu])
                    .map(|(key, what)| format!("{key} {what}"));
                return grid.print((22, 0), &more.collect::<Vec<_>>().join("   "), Ansi::Grey);
            }
        };
        grid.print((21, 0), state, Ansi::Silver);
        grid.print((22, 0), &prompts.join("   "), Ansi::Silver);
    }
}

/// A glyph is two characters wide.
pub fn glyph(grid: &mut Grid, (row, col): Cell, glyph: &str, ink: Ansi) {
    grid.print((row, 2 * col), glyph, ink);
}

pub fn draw_block(grid: &mut Grid, (top, left): Cell, block: Block, mark: &str, ink: Ansi) {
    for (row, col) in block.cells().filter(|&(row, _)| row >= 0) {
        glyph(grid, (top + row, left + col), mark, ink);
    }
}

pub fn draw_well(
    grid: &mut Grid,
    (top, left): Cell,
    well: &dyn Well,
    hint: Option<Block>,
    view: &View,
) {
    for (block, mark, ink) in [
        (view.ghost_in(well), "::", Ansi::Grey),
        (hint, "()", Ansi::Green),
    ] {
        if let Some(block) = block {
            draw_block(grid, (top, left), block, mark, ink);
        }
    }
    let cells =
        (0..well.rules().height).flat_map(|row| (0..well.rules().width).map(move |col| (row, col)));
    for (row, col) in cells.filter(|&cell| well.is_blocked(cell)) {
        glyph(grid, (top + row, left + col), "□", Ansi::Silver);
    }
    if let Some(block) = view.block_in(well) {
        draw_block(grid, (top, left), block, "■", Ansi::Silver);
    }
}
