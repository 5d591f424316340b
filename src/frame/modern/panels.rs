//! What stands round the well: hold, previews, figures and key help.

use super::layout::Layout;
use super::rival;
use super::tiles::{colour, draw_centred};
use crate::block::Kind;
use crate::frame::paint::theme::*;
use crate::frame::paint::{Canvas, Colour, Ink, Rect, rect};
use crate::frame::view::KeyHelp;
use crate::frame::{Control, View, clock, figure, time_gap};
use crate::game::{Action, Levels, Tile, Well};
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
    if view.setup.is_solo() {
        let title = view.teaching.and_then(|teaching| teaching.title);
        let title = title.map_or_else(|| view.mode_title(), |title| view.text(title));
        label_if_legible(canvas, layout.title, &title, Ink::new(16.0, ACCENT).bold());
    }
    let player = &view.play.seats[seat];
    if view.play.mode.levels == Levels::Rise {
        let level = view.text(Text::LevelIs(player.well.status().level));
        label_if_legible(canvas, layout.level, &level, Ink::new(16.0, TEXT).bold());
    }
    if view.play.mode.levels != Levels::Rise && view.split.is_none() {
        draw_chain(canvas, layout.level, &*player.well, view);
    }
    if let Some((rows, behind)) = view.split {
        let ink = Ink::new(16.0, if behind > 0 { ORANGE } else { GOOD }).bold();
        canvas.label(layout.level, &format!("{rows}: {}", time_gap(behind)), ink);
    }
    let own_figures = view.teaching.and_then(|teaching| teaching.figures.clone());
    let lesser = layout.lesser_figures.filter(|_| own_figures.is_none());
    let figures = own_figures.unwrap_or_else(|| main_figures(seat, view));
    for (&place, (label, value)) in layout.main_figures.iter().zip(figures) {
        draw_figure(canvas, place, &label, &value, TEXT);
    }
    for (&place, (label, value)) in lesser.iter().flatten().zip(lesser_figures(player)) {
        draw_figure(canvas, place, &view.text(label), &value, MUTED);
    }
    if let Some(area) = layout.rival {
        rival::draw(canvas, area, view);
    }
    if let Some(line) = layout.help {
        draw_help(canvas, line, &help(seat, view));
    }
}

/// Where its length matters: the chain, or the surge once it has charged one.
fn draw_chain(canvas: &mut Canvas, area: Rect, well: &dyn Well, view: &View) {
    let status = well.status();
    let rule_set = well.rule_set();
    let chain = status.streak.chain;
    let (text, colour) = match rule_set.surge(chain, status.progress.time) {
        0 if chain == 0 || !(rule_set.surges || rule_set.chaining) => return,
        0 => (Text::ChainOf(chain), GOLD),
        rows => (Text::Surge(rows), ORANGE),
    };
    let size = canvas.legible_size().max(16.0);
    canvas.label(area, &view.text(text), Ink::new(size, colour).bold());
}

/// For words that the picture can do without.
fn label_if_legible(canvas: &mut Canvas, area: Rect, text: &str, ink: Ink) {
    if canvas.has_room_for(text, ink, area.w) {
        canvas.label(area, text, ink);
    }
}

pub fn wins(seat: usize, view: &View) -> String {
    let wins = view.tally()[seat];
    match view.play.mode.wins_needed {
        Some(needed) => format!("{wins} / {needed}"),
        None => wins.to_string(),
    }
}

/// In a pause, what the figures and the call-outs mean.
pub fn draw_terms(canvas: &mut Canvas, well: Rect, view: &View) {
    let ink = Ink::new(canvas.legible_size().max(13.0), MUTED).within(well.w - 48.0);
    let height = |term: &String| ink.height_of(term) + 6.0;
    let terms = Text::TERMS.map(|term| view.text(term));
    // Half go above the word "Paused", and half below.
    let (above, below) = terms.split_at(terms.len() / 2);
    let room = |terms: &[String]| terms.iter().map(height).sum::<f32>() + 16.0;
    for (terms, top) in [
        (above, well.y + 190.0 - room(above)),
        (below, well.y + 316.0),
    ] {
        let card = rect(well.x + 12.0, top, well.w - 24.0, room(terms));
        if card.y < well.y || card.bottom() > well.bottom() {
            continue;
        }
        canvas.card(card, 12.0, CARD);
        let mut y = card.y + 12.0;
        for term in terms {
            canvas.paragraph((card.x + 12.0, y), term, ink);
            y += height(term);
        }
    }
}

/// Every gesture, faintly, in the middle of the well.
pub fn draw_gestures(canvas: &mut Canvas, well: Rect, view: &View) {
    let gestures = [
        (Text::DragSideways, Text::Move),
        (Text::Tap, Text::Turn),
        (Text::DragDown, Text::Down),
        (Text::FlickDown, Text::HardDrop),
        (Text::FlickUp, Text::Hold),
    ];
    let size = canvas.legible_size().max(18.0);
    let middle = well.x + 0.56 * well.w;
    let mut y = well.y + 220.0;
    for (gesture, action) in gestures {
        canvas.text(
            (middle - 8.0, y),
            &view.text(gesture),
            Ink::new(size, TEXT).right(),
        );
        canvas.text((middle + 8.0, y), &view.text(action), Ink::new(size, MUTED));
        y += size + 14.0;
    }
}

/// Returns the room under its heading.
fn draw_card(canvas: &mut Canvas, card: Rect, heading: &str) -> Rect {
    canvas.card(card, 10.0, CARD.alpha(0.9));
    label_if_legible(
        canvas,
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
    draw_centred(canvas, slot, size, block, tile, view.look);
}

fn draw_figure(canvas: &mut Canvas, place: Rect, label: &str, value: &str, colour: Colour) {
    let size = canvas.legible_size().max(12.0);
    let ink = Ink::new(size, MUTED).within(place.w);
    let capitals = label.to_uppercase();
    let label = if canvas.has_room_for(&capitals, ink, place.w) {
        &capitals
    } else {
        label
    };
    canvas.text((place.x, place.y), label, ink);
    let ink = Ink::new(size.max(place.h * 0.5), colour)
        .bold()
        .within(place.w);
    canvas.text((place.x, place.y + size + 4.0), value, ink);
}

/// The figures that the mode is about.
fn main_figures(seat: usize, view: &View) -> [(String, String); 3] {
    let mode = view.play.mode;
    let status = view.play.seats[seat].well.status();
    let first = if !view.setup.is_solo() {
        (view.seat_name(seat), wins(seat, view))
    } else if mode.is_timed() || !view.names.is_empty() {
        (view.text(Text::Pieces), figure(view.play.pieces(seat)))
    } else {
        (view.text(Text::Score), figure(status.score))
    };
    let second = match view.setup.handicap(seat) {
        0 => (view.text(Text::Rows), rows_figure(view.play, seat)),
        percent => (
            view.text(Text::AttackThatArrives),
            format!("{}%", 100 - percent),
        ),
    };
    let time = match mode.goal.target {
        Target::Time(end) => clock(end - status.elapsed, 1),
        _ if mode.is_timed() => clock(status.elapsed, 3),
        _ => clock(status.elapsed, 0),
    };
    [first, second, (view.text(Text::Time), time)]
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
    let keys = seat.keys_per_piece().map(|keys| format!("{keys:.2}"));
    [
        (Text::PiecesPerSecond, format!("{:.2}", seat.rates().pps)),
        (Text::AttackPerMinute, format!("{:.1}", seat.rates().apm)),
        (Text::KeysPerPiece, keys.unwrap_or("–".into())),
        (
            Text::FinesseFaults,
            seat.figures
                .judged_finesse_faults()
                .map_or("–".into(), |faults| faults.to_string()),
        ),
    ]
}

fn help(seat: usize, view: &View) -> Vec<KeyHelp> {
    use Action::*;
    let mut help = Vec::new();
    if view.is_drill && !view.look.touch {
        let controls = [
            Control::Play(HardDrop),
            Control::Play(Hold),
            Control::Hint,
            Control::Restart,
            Control::Skip,
            Control::Menu,
        ];
        return view.help(seat, &controls, 1);
    }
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
    let size = (line.w / ems).min(HELP_SIZE.max(canvas.legible_size()));
    let mut x = line.centre().0 - size * (ems - HELP_GAP) / 2.0;
    let y = line.centre().1 - size / 2.0;
    for entry in help {
        for (text, colour) in [(&format!("{}  ", entry.keys), TEXT), (&entry.label, MUTED)] {
            let ink = Ink::new(size, colour);
            let ink = ink.within(ink.measure(text));
            canvas.text((x, y), text, ink);
            x += ink.measure(text);
        }
        x += HELP_GAP * size;
    }
}
