//! The Windows console tutorial: ◆ for the walls, ■ for the falling piece and □ for locked cells.

use super::paint::{Ansi, Grid, columns};
use super::view::KeyHelp;
use super::{Control, Phase, Skin, Style, View, classic};
use crate::block::{Block, Cell};
use crate::game::Well;
use crate::words::Text;

/// 23 by 21 glyphs, and two lines below the board.
const SIZE: (usize, usize) = (46, 23);
const UNDER_BOARD: i32 = 21;

pub const STYLE: Style = Style {
    title: Text::Console,
    about: Text::AboutConsole,
    size: |_, _| Grid::size_in_pixels(SIZE),
    has_text_form: true,
    ..classic::STYLE
};

pub struct Console;

impl Skin<Grid> for Console {
    fn clear(&self, grid: &mut Grid, _: &View) {
        grid.clear(SIZE);
    }

    fn draw_frame(&self, grid: &mut Grid, _: &View) {
        for row in 0..21 {
            for col in 0..23 {
                let in_well = row < 20 && (1..=16).contains(&col);
                let in_preview = (1..=4).contains(&row) && (18..=21).contains(&col);
                if !in_well && !in_preview {
                    glyph(grid, (row, col), "◆", Ansi::Silver);
                }
            }
        }
    }

    fn draw_map(&self, grid: &mut Grid, view: &View) {
        draw_well(grid, (0, 1), view.well(), view.hint, view);
    }

    fn draw_info(&self, grid: &mut Grid, view: &View) {
        draw_block(grid, (1, 18), view.next_in(view.well()), "■", Ansi::Silver);
        let score = view.text(Text::ScoreIs(view.well().status().score));
        grid.print(
            (UNDER_BOARD, SIZE.0 as i32 - columns(&score)),
            &score,
            Ansi::Silver,
        );
        match view.phase {
            Phase::Ended => draw_prompts(grid, Text::GameOverExclaimed, view),
            Phase::Paused => draw_prompts(grid, Text::Paused, view),
            Phase::Opening | Phase::Running => draw_keys(grid, view),
        }
    }
}

fn draw_prompts(grid: &mut Grid, state: Text, view: &View) {
    let mut prompts = view.prompts();
    if view.remark.is_some() {
        // There is no room for it under the board.
        grid.dialog((10, 18), &[prompts.remove(0)], Ansi::Silver);
    }
    grid.print((UNDER_BOARD, 0), &view.text(state), Ansi::Silver);
    let mut column = 0;
    for prompt in prompts {
        grid.prompt((UNDER_BOARD + 1, column), &prompt, Ansi::Silver);
        column += columns(&prompt.text) + 3;
    }
}

fn draw_keys(grid: &mut Grid, view: &View) {
    let moves = view.help(0, &Control::MOVES, 1);
    if !moves.is_empty() {
        let keys: String = moves.into_iter().map(|line| line.keys + " ").collect();
        let help = if view.look.touch {
            view.text(Text::DragAndTap)
        } else {
            keys + &view.text(Text::MoveAndTurn)
        };
        grid.print((UNDER_BOARD, 0), &help, Ansi::Grey);
    }
    let others: Vec<String> = view
        .help(0, &Control::OTHERS, 1)
        .iter()
        .map(KeyHelp::in_one)
        .collect();
    grid.print((UNDER_BOARD + 1, 0), &others.join("   "), Ansi::Grey);
}

/// A glyph is two characters wide.
pub fn glyph(grid: &mut Grid, (row, col): Cell, glyph: &str, ink: Ansi) {
    grid.print((row, 2 * col), glyph, ink);
}

pub fn draw_block(grid: &mut Grid, (top, left): Cell, block: Block, mark: &str, ink: Ansi) {
    for (row, col) in block.cells() {
        if row >= 0 {
            glyph(grid, (top + row, left + col), mark, ink);
        }
    }
}

/// The ghost, the hint and the locked cells.
pub fn draw_stack(
    grid: &mut Grid,
    (top, left): Cell,
    well: &dyn Well,
    hint: Option<Block>,
    (mark, ink): (&str, Ansi),
    view: &View,
) {
    if let Some(ghost) = view.ghost_in(well) {
        draw_block(grid, (top, left), ghost, "::", Ansi::Grey);
    }
    if let Some(hint) = hint {
        draw_block(grid, (top, left), hint, "()", Ansi::Green);
    }
    for row in 0..well.rules().height {
        for col in 0..well.rules().width {
            if well.is_blocked((row, col)) {
                glyph(grid, (top + row, left + col), mark, ink);
            }
        }
    }
}

pub fn draw_well(grid: &mut Grid, origin: Cell, well: &dyn Well, hint: Option<Block>, view: &View) {
    draw_stack(grid, origin, well, hint, ("□", Ansi::Silver), view);
    if let Some(block) = view.block_in(well) {
        draw_block(grid, origin, block, "■", Ansi::Silver);
    }
}
