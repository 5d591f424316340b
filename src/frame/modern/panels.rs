//! What stands round the well: hold, previews, figures and key help.

use super::layout::Layout;
use super::tiles::{cell_rect, colour, draw_tile};
use crate::block::Kind;
use crate::frame::paint::theme::*;
use crate::frame::paint::{Canvas, Ink, Rect, rect};
use crate::frame::view::KeyHelp;
use crate::frame::{Control, View, clock, figure};
use crate::game::{Action, Levels, Tile};
use crate::play::{Play, Seat, Target};
use crate::words::Text;

/// The height of a card's heading.
const HEADING: f32 = 26.0;
const HELP_SIZE: f32 = 12.0;
/// Between two entries of the help, in ems.
const HELP_GAP: f32 = 1.2;

type Figure = (Text<'static>, String);

pub fn draw(canvas: &mut Canvas, layout: &Layout, seat: usize, view: &View) {
    draw_hold(canvas, layout.hold, seat, view);
    draw_previews(canvas, layout.next, seat, view);
    let title = if view.setup.is_solo() {
        view.text(view.play.mode.title)
    } else {
        view.seat_name(seat)
    };
    canvas.label(layout.title, &title, Ink::new(16.0, ACCENT).bold());
    let player = &view.play.seats[seat];
    if view.play.mode.levels == Levels::Rise {
        let level = view.text(Text::LevelIs(player.well.status().level));
        canvas.label(layout.level, &level, Ink::new(16.0, TEXT).bold());
    }
    draw_figures(
        canvas,
        &layout.main_figures,
        &main_figures(seat, view),
        view,
    );
    draw_figures(
        canvas,
        &layout.lesser_figures,
        &lesser_figures(player),
        view,
    );
    if let Some(line) = layout.help {
        draw_help(canvas, line, &help(seat, view));
    }
}

/// Returns the room under its heading.
fn draw_card(canvas: &mut Canvas, card: Rect, heading: &str) -> Rect {
    canvas.card(card, 10.0, CARD);
    canvas.label(
        rect(card.x, card.y + 4.0, card.w, HEADING),
        &heading.to_uppercase(),
        Ink::new(12.0, MUTED).bold(),
    );
    rect(card.x, card.y + HEADING, card.w, card.h - HEADING - 8.0)
}

fn draw_hold(canvas: &mut Canvas, card: Rect, seat: usize, view: &View) {
    let well = &view.play.seats[seat].well;
    let slot = draw_card(canvas, card, &view.text(Text::Hold));
    if seat == 0
        && let Some(hint) = view.hint
        && hint.kind != well.block().kind
    {
        canvas.outline(card, 10.0, 2.0, colour(hint.kind));
    }
    if view.shows_pieces()
        && let Some(kind) = well.status().hold
    {
        let tile = if well.status().can_hold {
            Tile::Of(kind)
        } else {
            Tile::Grey
        };
        draw_piece(canvas, slot, kind, tile, view);
    }
}

fn draw_previews(canvas: &mut Canvas, card: Rect, seat: usize, view: &View) {
    let previews = view.play.seats[seat].well.previews();
    let mut slot = draw_card(canvas, card, &view.text(Text::Next));
    if !view.shows_pieces() {
        return;
    }
    slot.h /= previews.len() as f32;
    for piece in previews {
        draw_piece(canvas, slot, piece.kind, Tile::Of(piece.kind), view);
        slot.y += slot.h;
    }
}

fn draw_piece(canvas: &mut Canvas, slot: Rect, kind: Kind, tile: Tile, view: &View) {
    let block = view.well().rules().new_block(kind.into());
    let size = (slot.w / 5.0).floor().min(24.0);
    let (rows, cols): (Vec<i32>, Vec<i32>) = block.cells().unzip();
    let (x, y) = slot.centre();
    let origin = (x - size * middle(&cols), y - size * middle(&rows));
    for cell in block.cells() {
        draw_tile(canvas, cell_rect(origin, size, cell), tile, view.look);
    }
}

/// Halfway from the near edge of the first of some rows or columns to the far edge of the last.
fn middle(lines: &[i32]) -> f32 {
    let first = lines.iter().min().unwrap_or(&0);
    let last = lines.iter().max().unwrap_or(&0);
    (first + last + 1) as f32 / 2.0
}

fn draw_figures(canvas: &mut Canvas, places: &[Rect], figures: &[Figure], view: &View) {
    for (place, (label, value)) in places.iter().zip(figures) {
        canvas.text(
            (place.x, place.y),
            &view.text(*label).to_uppercase(),
            Ink::new(12.0, MUTED).within(place.w),
        );
        canvas.text(
            (place.x, place.y + 16.0),
            value,
            Ink::new(place.h * 0.5, TEXT).bold().within(place.w),
        );
    }
}

/// The figures that the mode is about.
fn main_figures(seat: usize, view: &View) -> [Figure; 3] {
    let mode = view.play.mode;
    let status = view.play.seats[seat].well.status();
    let first = match mode.wins_needed {
        Some(needed) => (
            Text::RoundsWon,
            format!("{} / {needed}", view.tally()[seat]),
        ),
        None if mode.is_race() => (Text::Pieces, figure(view.play.pieces(seat))),
        None => (Text::Score, figure(status.score)),
    };
    let rows = rows_figure(view.play, seat);
    let time = match mode.goal.target {
        Target::Time(end) => clock(end - status.elapsed, 1),
        _ if mode.is_race() => clock(status.elapsed, 3),
        _ => clock(status.elapsed, 0),
    };
    [first, (Text::Rows, rows), (Text::Time, time)]
}

/// The rows so far, and how many the goal is.
pub fn rows_figure(play: &Play, seat: usize) -> String {
    match play.mode.goal.target {
        Target::Rows(goal) | Target::Garbage(goal) => {
            format!("{} / {goal}", play.rows_towards_goal())
        }
        Target::None | Target::Time(_) => figure(play.seats[seat].well.status().lines),
    }
}

/// The figures on how it is being played.
pub fn lesser_figures(seat: &Seat) -> [Figure; 4] {
    [
        (
            Text::PiecesASecond,
            format!("{:.2}", seat.pieces_a_second()),
        ),
        (
            Text::AttackAMinute,
            format!("{:.1}", seat.attack_a_minute()),
        ),
        (Text::KeysAPiece, format!("{:.2}", seat.keys_a_piece())),
        (Text::FinesseFaults, seat.figures.finesse_faults.to_string()),
    ]
}

fn help(seat: usize, view: &View) -> Vec<KeyHelp> {
    use Action::*;
    let mut help = Vec::new();
    let moves = view.help(seat, &[Left, Down, Right].map(Control::Play), 1);
    if !moves.is_empty() && !view.look.touch {
        let keys: Vec<String> = moves.into_iter().map(|line| line.keys).collect();
        help.push(KeyHelp {
            keys: keys.join(" "),
            label: view.text(Text::Move),
        });
    }
    let actions = [Turn, TurnBack, HardDrop, Hold, Undo, Redo];
    help.extend(view.help(seat, &actions.map(Control::Play), 1));
    if view.setup.is_solo() {
        help.extend(view.help(seat, &[Control::Hint, Control::Menu], 1));
    }
    help
}

/// All on one line, made smaller if it must be.
fn draw_help(canvas: &mut Canvas, line: Rect, help: &[KeyHelp]) {
    let mut ems = 0.0;
    for entry in help {
        ems += Ink::new(1.0, TEXT).measure(&format!("{}  {}", entry.keys, entry.label)) + HELP_GAP;
    }
    let size = (line.w / ems).min(HELP_SIZE);
    let mut x = line.centre().0 - size * (ems - HELP_GAP) / 2.0;
    let y = line.centre().1 - size / 2.0;
    for entry in help {
        for (text, colour) in [(&format!("{}  ", entry.keys), TEXT), (&entry.label, MUTED)] {
            let ink = Ink::new(size, colour);
            canvas.text((x, y), text, ink);
            x += ink.measure(text);
        }
        x += HELP_GAP * size;
    }
}
