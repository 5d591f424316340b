//! The Linux terminal tutorial: `[]` cells in ANSI colours, two panels, and large letters.

use super::paint::{Ansi, Grid, columns};
use super::{Control, Look, Opening, Phase, Skin, Style, View, clock, console};
use crate::block::{Block, Cell, Kind};
use crate::words::Text;

pub const STYLE: Style = Style {
    title: Text::Terminal,
    about: Text::AboutTerminal,
    size: |_, look| Grid::size_in_pixels(size(look)),
    window_scale: 1.0,
    opening: Opening::UntilAKey,
    ..console::STYLE
};
const SIZE: (usize, usize) = (81, 32);
/// On a phone held upright the panels go under the well, so that their text can be read.
const UPRIGHT: (usize, usize) = (52, 38);
const WELL_CENTRE: i32 = 26;
/// Lines and columns here count from 0, one less than the terminal's own.
const WELL: (i32, i32) = (1, 2);
const PANELS: i32 = 52;

fn size(look: Look) -> (usize, usize) {
    if look.narrow { UPRIGHT } else { SIZE }
}

pub struct Terminal;

impl Skin<Grid> for Terminal {
    fn clear(&self, grid: &mut Grid, view: &View) {
        grid.clear(size(view.look));
    }

    fn draw_frame(&self, grid: &mut Grid, _: &View) {
        for line in 0..32 {
            if [0, 31].contains(&line) {
                grid.write((line, 0), &" ".repeat(SIZE.0), Ansi::Blue, Ansi::Blue);
            }
            for column in [0, 50, 79] {
                grid.write((line, column), "  ", Ansi::Blue, Ansi::Blue);
            }
        }
        grid.write((16, PANELS), &" ".repeat(27), Ansi::Blue, Ansi::Blue);
    }

    fn draw_map(&self, grid: &mut Grid, view: &View) {
        let well = view.well();
        if view.phase == Phase::Opening {
            return;
        }
        console::draw_stack(
            grid,
            (WELL.0, WELL.1 / 2),
            well,
            view.hint,
            ("[]", Ansi::White),
            view,
        );
        if let Some(block) = view.block_in(well) {
            draw_block(grid, WELL, block, view);
        }
    }

    fn draw_info(&self, grid: &mut Grid, view: &View) {
        if view.look.narrow {
            draw_panels_below(grid, view);
        } else {
            draw_panels(grid, view);
        }
        let mut lines = view.prompts();
        match view.phase {
            Phase::Running => return,
            Phase::Paused => lines.insert(0, view.text(Text::Paused).into()),
            Phase::Ended => {
                spell(grid, "GAME", 9, Ansi::Red);
                spell(grid, "OVER", 15, Ansi::Red);
                lines.insert(0, view.text(Text::UnderGameOver).into());
            }
            Phase::Opening => {
                spell(grid, "FIGHT", 12, Ansi::Green);
                lines.push(view.text(Text::UnderFight).into());
                let start = if view.look.touch {
                    Text::TapToStart
                } else {
                    Text::PressAnyKey
                };
                lines.push(view.text(start).into());
            }
        }
        // A headline that is already in the player's language has no line under it.
        lines.retain(|line| !line.text.is_empty());
        if !lines.is_empty() {
            let line = if view.phase == Phase::Paused { 15 } else { 25 };
            grid.dialog((line, WELL_CENTRE), &lines, Ansi::White);
        }
    }
}

fn draw_panels(grid: &mut Grid, view: &View) {
    let next = view.text(Text::Next);
    grid.print((3, PANELS + 13 - columns(&next) / 2), &next, Ansi::White);
    draw_block(grid, (6, PANELS + 9), view.next_in(view.well()), view);

    let status = view.well().status();
    grid.print((18, PANELS + 4), &view.text(Text::Score), Ansi::Silver);
    grid.print((18, PANELS + 14), &status.score.to_string(), Ansi::Yellow);
    grid.print((20, PANELS + 4), &view.text(Text::Time), Ansi::Silver);
    grid.print((20, PANELS + 14), &clock(status.elapsed, 0), Ansi::Yellow);

    let mut lines = view.help(0, &Control::MOVES, 2);
    lines.extend(view.help(0, &Control::OTHERS, 2));
    for (line, help) in (23..).zip(lines) {
        let keys: String = help.keys.chars().take(12).collect();
        grid.print((line, PANELS + 4), &help.label, Ansi::Grey);
        grid.print((line, PANELS + 14), &keys, Ansi::Silver);
    }
}

fn draw_panels_below(grid: &mut Grid, view: &View) {
    grid.print((33, 2), &view.text(Text::Next), Ansi::White);
    draw_block(grid, (33, 10), view.next_in(view.well()), view);
    let status = view.well().status();
    grid.print((33, 26), &view.text(Text::Score), Ansi::Silver);
    grid.print((33, 36), &status.score.to_string(), Ansi::Yellow);
    grid.print((35, 26), &view.text(Text::Time), Ansi::Silver);
    grid.print((35, 36), &clock(status.elapsed, 0), Ansi::Yellow);
    if view.look.touch {
        grid.print((37, 2), &view.text(Text::DragAndTap), Ansi::Grey);
    }
}

fn place((line, column): (i32, i32), (row, col): Cell) -> (i32, i32) {
    (line + row, column + 2 * col)
}

fn draw_block(grid: &mut Grid, origin: (i32, i32), block: Block, view: &View) {
    let paper = match block.kind {
        Kind::I => Ansi::Cyan,
        Kind::J => Ansi::Blue,
        Kind::L => Ansi::White,
        Kind::O => Ansi::Yellow,
        Kind::S => Ansi::Green,
        Kind::T => Ansi::Magenta,
        Kind::Z => Ansi::Red,
    };
    let mark = match block.kind {
        _ if !view.look.colour_blind => "[]",
        Kind::I => "==",
        Kind::J => "..",
        Kind::L => "||",
        Kind::O => "()",
        Kind::S => "//",
        Kind::T => "++",
        Kind::Z => "><",
    };
    for cell in block.cells() {
        grid.write(place(origin, cell), mark, Ansi::Black, paper);
    }
}

/// A word of 3×5 letters, centred in the well on a patch of its own.
fn spell(grid: &mut Grid, word: &str, top: i32, colour: Ansi) {
    let width = 4 * word.len() as i32 - 1;
    let left = (24 - width) / 2;
    for row in -1..6 {
        grid.print(
            place(WELL, (top + row, left - 1)),
            &"  ".repeat(width as usize + 2),
            colour,
        )
    }
    for (left, letter) in (left..).step_by(4).zip(word.chars()) {
        let rows = match letter {
            'A' => "###/#.#/###/#.#/#.#",
            'E' => "###/#../###/#../###",
            'F' => "###/#../###/#../#..",
            'G' => "###/#../#.#/#.#/###",
            'H' => "#.#/#.#/###/#.#/#.#",
            'I' => "###/.#./.#./.#./###",
            'M' => "#.#/###/###/#.#/#.#",
            'O' => "###/#.#/#.#/#.#/###",
            'R' => "###/#.#/##./#.#/#.#",
            'T' => "###/.#./.#./.#./.#.",
            _ => "#.#/#.#/#.#/#.#/.#.",
        };
        for (row, marks) in (top..).zip(rows.split('/')) {
            for (col, _) in (left..).zip(marks.chars()).filter(|(_, mark)| *mark == '#') {
                grid.write(place(WELL, (row, col)), "[]", Ansi::Black, colour);
            }
        }
    }
}
