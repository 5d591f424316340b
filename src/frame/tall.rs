//! The EasyX tutorial with levels: black, with a double frame and solid squares.

use super::paint::easyx::*;
use super::paint::{Canvas, Colour, Ink, Point, Rect, rect};
use super::view::KeyHelp;
use super::{Control, Opening, Phase, Skin, Style, View, classic};
use crate::block::{Block, Cell, Kind};
use crate::game::{Action, Tile};
use crate::words::Text;

pub const STYLE: Style = Style {
    title: Text::Tall,
    about: Text::AboutTall,
    size: |_, _| (550.0, 660.0),
    window_scale: 1.0,
    opening: Opening::Welcome(3000),
    resumes_on_any_key: true,
    ..classic::STYLE
};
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
        draw_outline(canvas, view.ghost_in(well), LIGHTGRAY.alpha(0.5));
        draw_outline(canvas, view.hint, WHITE);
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
        if view.phase == Phase::Opening {
            canvas.text(
                (205.0, 200.0),
                &view.text(Text::WindowTitle),
                Ink::new(40.0, WHITE),
            );
            canvas.text(
                (175.0, 300.0),
                &view.text(Text::Invitation),
                Ink::new(22.0, WHITE).within(340.0),
            );
            return;
        }
        let next = view.next_in(view.well());
        for cell in next.cells() {
            draw_cell(canvas, square(NEXT, cell), Tile::Of(next.kind), view);
        }
        canvas.text(
            (405.0, 215.0),
            &view.text(Text::Next),
            Ink::new(24.0, LIGHTGRAY),
        );
        let status = view.well().status();
        let red = Ink::new(24.0, RED).within(125.0);
        canvas.text((405.0, 280.0), &view.text(Text::Score), red);
        canvas.text((415.0, 310.0), &status.score.to_string(), red);
        canvas.text((405.0, 375.0), &view.text(Text::Level), red);
        canvas.text((425.0, 405.0), &status.level.to_string(), red);
        draw_keys(canvas, view);
        if matches!(view.phase, Phase::Paused | Phase::Ended) {
            draw_dialog(canvas, view);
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

fn draw_outline(canvas: &mut Canvas, block: Option<Block>, colour: Colour) {
    let Some(block) = block else { return };
    for cell in block.cells() {
        canvas.outline(square(WELL, cell), 0.0, 2.0, colour);
    }
}

fn draw_keys(canvas: &mut Canvas, view: &View) {
    let moves = [Action::Turn, Action::Down, Action::Left, Action::Right].map(Control::Play);
    let mut help = view.help(0, &moves, 1);
    if help.is_empty() {
        return;
    }
    help.extend(view.help(0, &[Control::Pause], 1));
    let ink = Ink::new(24.0, LIGHTBLUE).within(150.0);
    canvas.text((390.0, 475.0), &view.text(Text::KeysHeading), ink);
    for (i, line) in help.iter().enumerate() {
        canvas.text((390.0, 500.0 + 25.0 * i as f32), &line.in_one(), ink);
    }
    let others = view.help(0, &[Control::Hint, Control::Menu], 1);
    let others: Vec<String> = others.iter().map(KeyHelp::in_one).collect();
    canvas.text(
        (390.0, 636.0),
        &others.join("    "),
        Ink::new(13.0, LIGHTGRAY).within(150.0),
    );
}

fn draw_dialog(canvas: &mut Canvas, view: &View) {
    let mut prompts = view.prompts();
    let translation = view.text(Text::UnderGameOver);
    let is_translated = view.phase == Phase::Ended && !translation.is_empty();
    if is_translated {
        prompts.insert(0, translation.into());
    }
    let ink = Ink::new(45.0, WHITE).within(245.0);
    canvas.fill(
        rect(30.0, 285.0, 304.0, 80.0 + 28.0 * prompts.len() as f32),
        BLACK.alpha(0.85),
    );
    if view.phase == Phase::Ended {
        // The original's own words, in any language.
        canvas.text((75.0, 300.0), "GAME OVER!", ink);
    } else {
        canvas.text(
            (182.0, 300.0),
            &view.text(Text::PausedInCapitals),
            ink.centred(),
        );
    }
    for (line, prompt) in prompts.iter().enumerate() {
        let colour = if view.new_best && line == usize::from(is_translated) {
            YELLOW
        } else {
            LIGHTGRAY
        };
        let top = 362.0 + 28.0 * line as f32;
        canvas.link(rect(30.0, top - 5.0, 304.0, 28.0), prompt.link);
        canvas.text(
            (182.0, top),
            &prompt.text,
            Ink::new(18.0, colour).centred().within(290.0),
        );
    }
}
