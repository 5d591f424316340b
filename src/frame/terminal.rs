//! The Linux terminal tutorial: `[]` cells in ANSI colours, two panels, and large letters.

use super::paint::{Ansi, Grid, columns};
use super::{Control, Phase, Skin, View, clock};
use crate::block::{Block, Cell, Kind};
use crate::game::Action;

pub const SIZE: (usize, usize) = (81, 32);
/// Lines and columns here count from 0, one less than the terminal's own.
const WELL: (i32, i32) = (1, 2);
const PANELS: i32 = 52;

pub struct Terminal;

impl Skin<Grid> for Terminal {
    fn clear(&self, grid: &mut Grid, _: &View) {
        grid.clear(SIZE);
    }

    fn draw_frame(&self, grid: &mut Grid, _: &View) {
        for line in 0..32 {
            if [0, 31].contains(&line) {
                grid.write((line, 0), &" ".repeat(81), Ansi::Blue, Ansi::Blue);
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
        for (block, mark, ink) in [
            (view.ghost_in(well), "::", Ansi::Grey),
            (view.hint, "()", Ansi::Green),
        ] {
            for cell in block.iter().flat_map(|block| block.cells()) {
                grid.print(place(WELL, cell), mark, ink);
            }
        }
        let cells = (0..30).flat_map(|row| (0..24).map(move |col| (row, col)));
        for cell in cells.filter(|&cell| well.is_blocked(cell)) {
            grid.print(place(WELL, cell), "[]", Ansi::White);
        }
        if let Some(block) = view.block_in(well) {
            draw_block(grid, WELL, block, view);
        }
    }

    fn draw_info(&self, grid: &mut Grid, view: &View) {
        let lang = view.lang;
        let status = view.well().status();
        let next = lang.pick("下一个", "Next");
        grid.print((3, PANELS + 13 - columns(next) / 2), next, Ansi::White);
        draw_block(grid, (6, PANELS + 9), view.next_in(view.well()), view);

        let figures = [
            (lang.pick("分数", "Score"), status.score.to_string()),
            (lang.pick("时间", "Time"), clock(status.elapsed, 0)),
        ];
        for (line, (label, figure)) in (18..).step_by(2).zip(figures) {
            grid.print((line, PANELS + 4), label, Ansi::Silver);
            grid.print((line, PANELS + 14), &figure, Ansi::Yellow);
        }
        let moves = [Action::Left, Action::Right, Action::Down, Action::Turn].map(Control::Play);
        let help = view.help(
            &[&moves[..], &[Control::Pause, Control::Hint, Control::Menu]].concat(),
            2,
        );
        for (line, (keys, label)) in (23..).zip(help) {
            grid.print((line, PANELS + 4), label, Ansi::Grey);
            grid.print(
                (line, PANELS + 14),
                &keys.chars().take(12).collect::<String>(),
                Ansi::Silver,
            );
        }

        let line = if view.phase == Phase::Paused { 15 } else { 25 };
        let mut lines = view.prompts();
        match view.phase {
            Phase::Running => return,
            Phase::Paused => lines.insert(0, lang.pick("暂停", "Paused").into()),
            Phase::Ended => [("GAME", 9), ("OVER", 15)]
                .into_iter()
                .for_each(|(word, row)| spell(grid, word, row, Ansi::Red)),
            Phase::Opening => {
                spell(grid, "FIGHT", 12, Ansi::Green);
                let start = [
                    lang.pick("按任意键开始", "Press any key"),
                    lang.pick("轻点开始", "Tap to start"),
                ];
                lines.push(start[usize::from(view.look.touch)].into());
            }
        }
        if !lines.is_empty() {
            grid.dialog((line, 26), &lines, Ansi::White);
        }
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
    let mark = if view.look.colour_blind {
        ["==", "..", "||", "()", "//", "++", "><"][block.kind as usize]
    } else {
        "[]"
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
