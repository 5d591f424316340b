//! What stands round the well: hold, previews, figures and key help.

use super::layout::Layout;
use super::tiles::{cell_rect, colour, draw_tile};
use crate::block::Kind;
use crate::frame::paint::theme::*;
use crate::frame::paint::{Canvas, Ink, Rect, rect};
use crate::frame::{Control, View, clock, figure};
use crate::game::{Action, Levels, Tile};
use crate::play::{Goal, Mode};

/// The height of a card's heading.
const HEADING: f32 = 26.0;

pub fn draw(canvas: &mut Canvas, layout: &Layout, seat: usize, view: &View) {
    let lang = view.lang;
    let well = &*view.play.seats[seat].well;
    let status = well.status();
    for (card, heading) in [
        (layout.hold, lang.pick("暂存", "HOLD")),
        (layout.next, lang.pick("下一个", "NEXT")),
    ] {
        canvas.card(card, 10.0, CARD);
        canvas.label(
            rect(card.x, card.y + 4.0, card.w, HEADING),
            heading,
            Ink::new(12.0, MUTED).bold(),
        );
    }
    if let Some(hint) = view
        .hint
        .filter(|hint| seat == 0 && hint.kind != well.block().kind)
    {
        canvas.outline(layout.hold, 10.0, 2.0, colour(hint.kind));
    }
    let slot = |card: Rect, i: usize, count: f32| {
        let height = (card.h - HEADING - 8.0) / count;
        rect(card.x, card.y + HEADING + height * i as f32, card.w, height)
    };
    if let Some(kind) = status.hold {
        draw_piece(
            canvas,
            slot(layout.hold, 0, 1.0),
            kind,
            if status.can_hold {
                Tile::Of(kind)
            } else {
                Tile::Grey
            },
            view,
        );
    }
    for (i, piece) in well.previews().iter().enumerate() {
        draw_piece(
            canvas,
            slot(layout.next, i, 5.0),
            piece.kind,
            Tile::Of(piece.kind),
            view,
        );
    }

    let title = if view.play.seats.len() == 2 {
        view.seat_name(seat)
    } else {
        view.play.mode.title(lang).into()
    };
    canvas.label(layout.title, &title, Ink::new(16.0, ACCENT).bold());
    if view.play.mode.levels() == Levels::Rise {
        let level = lang.pick(
            format!("第 {} 级", status.level),
            format!("Level {}", status.level),
        );
        canvas.label(layout.level, &level, Ink::new(16.0, TEXT).bold());
    }
    let (main, lesser) = figures(seat, view);
    for (&place, (label, value)) in layout
        .main_figures
        .iter()
        .zip(main)
        .chain(layout.lesser_figures.iter().zip(lesser))
    {
        canvas.text(
            (place.x, place.y),
            label,
            Ink::new(12.0, MUTED).within(place.w),
        );
        canvas.text(
            (place.x, place.y + 16.0),
            &value,
            Ink::new(place.h * 0.5, TEXT).bold().within(place.w),
        );
    }
    if let Some(line) = layout.help {
        draw_help(canvas, line, seat, view);
    }
}

fn draw_piece(canvas: &mut Canvas, slot: Rect, kind: Kind, tile: Tile, view: &View) {
    let block = view.well().rules().new_block(kind.into());
    let size = (slot.w / 5.0).floor().min(24.0);
    let middle = |of: fn((i32, i32)) -> i32| {
        (block.cells().map(of).min().unwrap_or(0) + block.cells().map(of).max().unwrap_or(0) + 1)
            as f32
            * size
            / 2.0
    };
    let origin = (
        slot.centre().0 - middle(|cell| cell.1),
        slot.centre().1 - middle(|cell| cell.0),
    );
    for cell in block.cells() {
        draw_tile(canvas, cell_rect(origin, size, cell), tile, view.look);
    }
}

type Figure = (&'static str, String);

fn figures(seat: usize, view: &View) -> ([Figure; 3], [Figure; 4]) {
    let lang = view.lang;
    let play = view.play;
    let player = &view.play.seats[seat];
    let status = player.well.status();
    let counted = &player.figures;
    let rows = match play.mode.goal() {
        Goal::Rows(goal) => format!("{} / {goal}", status.lines),
        Goal::Garbage(goal) => format!("{} / {goal}", play.dug()),
        Goal::None | Goal::Time(_) => figure(status.lines),
    };
    let time = match play.mode.goal() {
        Goal::Time(end) => clock(end - status.elapsed, 1),
        _ if play.mode.is_race() => clock(status.elapsed, 3),
        _ => clock(status.elapsed, 0),
    };
    let first = match play.mode {
        Mode::Versus => (
            lang.pick("胜局", "WINS"),
            format!("{} / {}", view.in_match.tally[seat], Mode::VERSUS_WINS),
        ),
        Mode::Sprint | Mode::Dig => (lang.pick("方块", "PIECES"), figure(counted.pieces)),
        _ => (lang.pick("分数", "SCORE"), figure(status.score)),
    };
    let [pieces, attack, keys] = player.rates();
    let lesser = [
        (lang.pick("每秒方块", "PIECES / S"), format!("{pieces:.2}")),
        (
            lang.pick("每分攻击", "ATTACK / MIN"),
            format!("{attack:.1}"),
        ),
        (lang.pick("每块按键", "KEYS / PIECE"), format!("{keys:.2}")),
        (
            lang.pick("多余操作", "FINESSE FAULTS"),
            counted.finesse_faults.to_string(),
        ),
    ];
    (
        [
            first,
            (lang.pick("行数", "ROWS"), rows),
            (lang.pick("时间", "TIME"), time),
        ],
        lesser,
    )
}

fn draw_help(canvas: &mut Canvas, line: Rect, seat: usize, view: &View) {
    use Action::*;
    let lang = view.lang;
    let alone = view.play.seats.len() == 1;
    let key = |control: Control| view.key_names(seat, control, 1);
    let moves: Vec<String> = [Left, Down, Right]
        .into_iter()
        .filter_map(|way| key(Control::Play(way)))
        .collect();
    let mut controls = [Turn, TurnBack, HardDrop, Hold, Undo, Redo]
        .map(Control::Play)
        .to_vec();
    controls.extend([Control::Hint, Control::Menu].into_iter().filter(|_| alone));
    let moving = (!moves.is_empty() && !view.look.touch)
        .then(|| (moves.join(" "), lang.pick("移动", "Move")));
    let help: Vec<_> = moving
        .into_iter()
        .chain(
            controls
                .into_iter()
                .filter_map(|c| Some((key(c)?, c.label(lang)))),
        )
        .collect();

    let width = |size: f32| {
        help.iter()
            .map(|(keys, label)| {
                Ink::new(size, TEXT).measure(&format!("{keys}  {label}")) + 1.2 * size
            })
            .sum::<f32>()
    };
    let size = (12.0 * line.w / width(12.0)).min(12.0);
    let mut x = line.centre().0 - (width(size) - 1.2 * size) / 2.0;
    for (keys, label) in &help {
        for (text, colour) in [(format!("{keys}  "), TEXT), (label.to_string(), MUTED)] {
            canvas.text(
                (x, line.centre().1 - size / 2.0),
                &text,
                Ink::new(size, colour),
            );
            x += Ink::new(size, colour).measure(&text);
        }
        x += 1.2 * size;
    }
}
