//! The EasyX tutorial with levels: black, with a double frame and solid squares.

use super::paint::easyx::*;
use super::paint::{Canvas, Ink, Point, Rect, Size, rect};
use super::{Control, Phase, Skin, View};
use crate::block::{Cell, Kind};
use crate::game::{Action, Tile};

pub const SIZE: Size = (550.0, 660.0);
const WELL: Point = (30.0, 30.0);
const NEXT: Point = (391.0, 71.0);

pub struct Tall;

impl Skin<Canvas> for Tall {
    fn clear(&self, canvas: &mut Canvas, _: &View) {
        canvas.clear(BLACK);
    }

    fn draw_frame(&self, canvas: &mut Canvas, view: &View) {
        if view.phase != Phase::Opening {
            canvas.rectangle([27.0, 27.0, 336.0, 635.0], WHITE);
            canvas.rectangle([29.0, 29.0, 334.0, 633.0], WHITE);
            canvas.rectangle([370.0, 50.0, 515.0, 195.0], WHITE);
        }
    }

    fn draw_map(&self, canvas: &mut Canvas, view: &View) {
        let well = view.well();
        if view.phase == Phase::Opening {
            return;
        }
        for (block, colour) in [
            (view.ghost_in(well), LIGHTGRAY.alpha(0.5)),
            (view.hint, WHITE),
        ] {
            for at in block.iter().flat_map(|block| block.cells()) {
                canvas.outline(square(WELL, at), 0.0, 2.0, colour);
            }
        }
        for row in 0..30 {
            for (col, tile) in (0..).zip(well.row(row)) {
                draw_cell(canvas, square(WELL, (row, col)), tile, view);
            }
        }
        if let Some(block) = view.block_in(well) {
            for cell in block.cells() {
                draw_cell(canvas, square(WELL, cell), Tile::Of(block.kind), view);
            }
        }
    }

    fn draw_info(&self, canvas: &mut Canvas, view: &View) {
        let lang = view.lang;
        let status = view.well().status();
        let next = view.next_in(view.well());
        if view.phase == Phase::Opening {
            let invitation = lang.pick(
                "学编程，就从这个游戏写起！",
                "Start programming with this game!",
            );
            canvas.text(
                (205.0, 200.0),
                lang.pick("俄罗斯方块", "Fangkuai"),
                Ink::new(40.0, WHITE),
            );
            canvas.text(
                (175.0, 300.0),
                invitation,
                Ink::new(22.0, WHITE).within(340.0),
            );
            return;
        }
        for cell in next.cells() {
            draw_cell(canvas, square(NEXT, cell), Tile::Of(next.kind), view);
        }
        canvas.text(
            (405.0, 215.0),
            lang.pick("下一个", "Next"),
            Ink::new(24.0, LIGHTGRAY),
        );
        let red = Ink::new(24.0, RED).within(125.0);
        canvas.text((405.0, 280.0), lang.pick("分数", "Score"), red);
        canvas.text((415.0, 310.0), &status.score.to_string(), red);
        canvas.text((405.0, 375.0), lang.pick("等级", "Level"), red);
        canvas.text((425.0, 405.0), &status.level.to_string(), red);
        draw_keys(canvas, view);

        let title = match view.phase {
            Phase::Ended => "GAME OVER!",
            Phase::Paused => lang.pick("暂停", "PAUSED"),
            Phase::Opening | Phase::Running => return,
        };
        let prompts = view.prompts();
        let ink = Ink::new(45.0, WHITE).within(245.0);
        canvas.fill(
            rect(30.0, 285.0, 304.0, 80.0 + 28.0 * prompts.len() as f32),
            BLACK.alpha(0.85),
        );
        let x = if view.phase == Phase::Ended {
            75.0
        } else {
            182.0 - ink.measure(title) / 2.0
        };
        canvas.text((x, 300.0), title, ink);
        for (line, prompt) in prompts.iter().enumerate() {
            let colour = if view.new_best && line == 0 {
                YELLOW
            } else {
                LIGHTGRAY
            };
            canvas.text(
                (182.0, 362.0 + 28.0 * line as f32),
                prompt,
                Ink::new(18.0, colour).centred().within(290.0),
            );
        }
    }
}

fn square((x, y): Point, (row, col): Cell) -> Rect {
    rect(x + 20.0 * col as f32, y + 20.0 * row as f32, 18.0, 18.0)
}

fn draw_cell(canvas: &mut Canvas, square: Rect, tile: Tile, view: &View) {
    let colour = match tile {
        Tile::Empty => return,
        Tile::Of(Kind::I) => GREEN,
        Tile::Of(Kind::L) => CYAN,
        Tile::Of(Kind::O) => MAGENTA,
        Tile::Of(Kind::T) => BROWN,
        Tile::Of(Kind::Z) => YELLOW,
        _ => LIGHTGRAY,
    };
    canvas.fill(square, colour);
    if let Some(kind) = tile.kind().filter(|_| view.look.colour_blind) {
        canvas.pattern(square, kind, BLACK);
    }
}

fn draw_keys(canvas: &mut Canvas, view: &View) {
    let mut help = view.help(
        &[Action::Turn, Action::Down, Action::Left, Action::Right].map(Control::Play),
        1,
    );
    if help.is_empty() {
        return;
    }
    help.extend(view.help(&[Control::Pause], 1));
    let lines = help
        .into_iter()
        .map(|(key, label)| format!("{key} {label}"));
    for (line, text) in [view.lang.pick("操作说明", "Keys").to_owned()]
        .into_iter()
        .chain(lines)
        .enumerate()
    {
        canvas.text(
            (390.0, 475.0 + 25.0 * line as f32),
            &text,
            Ink::new(24.0, LIGHTBLUE).within(150.0),
        );
    }
    let more = view
        .help(&[Control::Hint, Control::Menu], 1)
        .into_iter()
        .map(|(key, label)| format!("{key} {label}"));
    canvas.text(
        (390.0, 636.0),
        &more.collect::<Vec<_>>().join("    "),
        Ink::new(13.0, LIGHTGRAY).within(150.0),
    );
}
