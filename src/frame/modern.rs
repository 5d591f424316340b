//! Our own skin, in the theme's colours.

mod backdrop;
mod call_outs;
mod effects;
mod finale;
mod layout;
mod panels;
mod rival;
mod teaching;
mod tiles;

pub use backdrop::is_in_danger;
pub use panels::{lesser_figures, rows_figure};
pub use tiles::{
    cell_rect, draw_centred, draw_plain_well, draw_study_well, draw_tile, outline_block,
};

use super::paint::theme::*;
use super::paint::{Canvas, Colour, Fade, Ink, Rect, rect, wrap};
use super::{Opening, Phase, Skin, Style, View};
use crate::block::{Block, Cell};
use crate::game::{Tile, Well};
use crate::play::Target;
use crate::words::Text;
use layout::{CELL, Layout, first_row};
use tiles::colour;

pub const STYLE: Style = Style {
    title: Text::Modern,
    about: Text::AboutModern,
    size: layout::size,
    cell: CELL,
    window_scale: 1.0,
    opening: Opening::None,
    resumes_on_any_key: false,
    hides_when_paused: true,
    has_text_form: false,
    has_sound: true,
    has_results: true,
    has_gesture_help: true,
    has_ghost: true,
};

pub struct Modern;

impl Skin<Canvas> for Modern {
    fn clear(&self, canvas: &mut Canvas, _: &View) {
        canvas.clear(NIGHT);
    }

    fn draw_frame(&self, canvas: &mut Canvas, view: &View) {
        let layouts = Layout::each(canvas, view);
        for (seat, layout) in &layouts {
            let share = Layout::share_of(canvas.whole(), *seat, layouts.len());
            backdrop::draw(canvas, layout.well, share, *seat, view);
            draw_grid(canvas, layout.well);
            draw_walls(canvas, layout.well, backdrop::mood(*seat, view), view);
            draw_meters(canvas, layout.well, &*view.play.seats[*seat].well, view);
        }
    }

    fn draw_map(&self, canvas: &mut Canvas, view: &View) {
        if view.is_hidden {
            return;
        }
        for (seat, layout) in Layout::each(canvas, view) {
            effects::draw_under(canvas, layout.well, seat, view);
            draw_cells(canvas, layout.well, seat, view);
            effects::draw_over(canvas, layout.well, seat, view);
            finale::draw(canvas, layout.well, seat, view);
        }
    }

    fn draw_info(&self, canvas: &mut Canvas, view: &View) {
        let layouts = Layout::each(canvas, view);
        for (seat, layout) in &layouts {
            panels::draw(canvas, layout, *seat, view);
        }
        effects::draw_attacks(canvas, &layouts, view);
        for (seat, layout) in layouts {
            call_outs::draw(canvas, &layout, seat, view);
            if view.shows_gestures
                && view.teaching.is_none()
                && view.phase == Phase::Running
                && view.setup.is_person(seat)
            {
                panels::draw_gestures(canvas, layout.well, view);
            }
            teaching::draw_caption(canvas, layout.well, view);
            draw_banner(canvas, &layout, seat, view);
            // A pause that hides the well has room for them.
            if view.is_hidden && !view.is_counting_in && seat == 0 {
                panels::draw_terms(canvas, layout.well, view);
            }
        }
    }
}

fn draw_grid(canvas: &mut Canvas, area: Rect) {
    for col in 1..10 {
        canvas.rule(
            rect(area.x + CELL * col as f32 - 1.0, area.y, 1.0, area.h),
            GRID,
        );
    }
    for row in 1..20 {
        canvas.rule(
            rect(area.x, area.y + CELL * row as f32 - 1.0, area.w, 1.0),
            GRID,
        );
    }
}

fn draw_walls(canvas: &mut Canvas, area: Rect, mood: Colour, view: &View) {
    if mood == DANGER {
        let pulse = if view.look.reduced_motion {
            0.0
        } else {
            (view.now as f32 / 220.0).sin()
        };
        let glow = rect(area.x, area.y, area.w, 4.0 * CELL);
        canvas.fade(glow, Fade::Down, DANGER.alpha(0.28 + 0.08 * pulse));
    }
    // The frame is open at the top, where pieces come in.
    let frame = rect(area.x - 4.0, area.y - 20.0, area.w + 8.0, area.h + 24.0);
    canvas.clipped(rect(frame.x, area.y, frame.w, area.h + 4.0), |canvas| {
        canvas.outline(frame, 7.0, 4.0, mood);
    });
}

/// Waiting garbage on the well's left, and the way to the goal on its right.
fn draw_meters(canvas: &mut Canvas, area: Rect, well: &dyn Well, view: &View) {
    let status = well.status();
    let progress = match view.play.mode.goal.target {
        Target::None => 0.0,
        Target::Rows(rows) => status.lines as f32 / rows as f32,
        Target::Time(end) => status.elapsed as f32 / end as f32,
        Target::Garbage(rows) => view.play.rows_towards_goal() as f32 / rows as f32,
    };
    // What is still travelling cannot rise yet, and is paler.
    let due = well
        .waiting()
        .iter()
        .filter(|garbage| garbage.due <= status.progress.time);
    let due = due.fold(0.0, |rows, garbage| rows + garbage.count as f32);
    for (rows, colour) in [
        (well.waiting_count() as f32, DANGER.alpha(0.45)),
        (due, DANGER),
    ] {
        let height = (CELL * rows).min(area.h);
        canvas.card(
            rect(area.x - 13.0, area.bottom() - height, 7.0, height),
            2.0,
            colour,
        );
    }
    let done = area.h * progress.min(1.0);
    canvas.card(
        rect(area.right(), area.bottom() - done, 4.0, done),
        2.0,
        ACCENT,
    );
}

fn draw_cells(canvas: &mut Canvas, area: Rect, seat: usize, view: &View) {
    let well = &*view.play.seats[seat].well;
    let place = |cell: Cell| cell_rect((area.x, area.y), CELL, cell);
    let first_row = first_row(well.rule_set());
    let in_view = |block: Block| block.cells().filter(|&(row, _)| row >= first_row);
    for row in first_row..20 {
        for (col, tile) in (0..).zip(well.row(row)) {
            draw_tile(canvas, place((row, col)), tile, view.look);
        }
    }
    if !view.shows_pieces() {
        return;
    }
    if let Some(ghost) = view.ghost_in(well) {
        for cell in in_view(ghost) {
            canvas.hollow_tile(place(cell), colour(ghost.kind).alpha(0.65));
        }
    }
    if seat == 0
        && let Some(hint) = view.hint
    {
        for cell in hint.cells() {
            canvas.fill(place(cell), colour(hint.kind).alpha(0.3));
        }
        outline_block(canvas, (area.x, area.y), CELL, hint, TEXT);
    }
    teaching::draw_outlines(canvas, area, view);
    if let Some(block) = view.block_in(well) {
        for cell in in_view(block) {
            draw_tile(canvas, place(cell), Tile::Of(block.kind), view.look);
        }
    }
}

/// The countdown, the pause or the end, across the well.
fn draw_banner(canvas: &mut Canvas, layout: &Layout, seat: usize, view: &View) {
    let play = view.play;
    let area = layout.well;
    let (title, colour) = match view.phase {
        Phase::Paused if view.is_counting_in => {
            return draw_countdown(canvas, area, view.countdown);
        }
        Phase::Paused => (Text::Paused, TEXT),
        Phase::Ended if play.reached_goal() || play.mode.wipes_when_full => {
            (Text::FinishedExclaimed, GOOD)
        }
        Phase::Ended if view.setup.is_between_rounds(play) => match play.winner() {
            Some(winner) if winner == seat => (Text::RoundWon, GOLD),
            Some(_) => (Text::RoundLost, DANGER),
            None => (Text::Draw, TEXT),
        },
        Phase::Ended if play.winner() == Some(seat) => (Text::Winner, GOLD),
        Phase::Ended if play.seats.len() == 2 && play.winner().is_none() => (Text::Draw, TEXT),
        Phase::Ended => (Text::GameOver, DANGER),
        Phase::Opening | Phase::Running => return draw_countdown(canvas, area, view.countdown),
    };
    // A new best is always the winner's.
    let new_best = view.new_best && play.winner().is_none_or(|winner| winner == seat);
    let prompts = View { new_best, ..*view }.prompts();
    let ink = Ink::new(canvas.legible_size().max(15.0), TEXT).within(area.w - 32.0);
    let line_height = ink.line_height() + 3.0;
    let lines: Vec<_> = prompts
        .iter()
        .flat_map(|prompt| {
            wrap(&prompt.text, ink)
                .into_iter()
                .map(|line| (line, prompt.link))
        })
        .collect();
    let banner = rect(
        area.x + 12.0,
        area.y + 200.0,
        area.w - 24.0,
        76.0 + line_height * lines.len() as f32,
    );
    canvas.card(banner, 12.0, RAISED);
    canvas.label(
        rect(banner.x, banner.y + 12.0, banner.w, 50.0),
        &view.text(title),
        Ink::new(32.0, colour).bold(),
    );
    let mut place = rect(banner.x, banner.y + 62.0, banner.w, line_height);
    for (line, link) in lines {
        canvas.label(place, line, ink);
        canvas.link(place, link);
        place.y += line_height;
    }
}

fn draw_countdown(canvas: &mut Canvas, well: Rect, count: i64) {
    if count > 0 {
        canvas.label(
            rect(well.x, well.y + 110.0, well.w, 100.0),
            &count.to_string(),
            Ink::new(96.0, TEXT).bold(),
        );
    }
}
