//! The name of the last notable clear, on a plate beside the well.

use super::effects::living;
use super::layout::Layout;
use super::tiles::colour;
use crate::frame::View;
use crate::frame::paint::theme::*;
use crate::frame::paint::{Canvas, Colour, Ink, rect};
use crate::game::{Lock, Millis, Spin};
use crate::words::Text;

const LIFE: Millis = 1800;
const GAP: f32 = 8.0;

fn is_notable(lock: &Lock) -> bool {
    lock.spin != Spin::None
        || lock.lines() >= 2
        || lock.reward.combo > 0
        || lock.reward.attack() > 0
}

/// Each line's words, size and colour.
fn lines(lock: &Lock) -> Vec<(Text<'static>, f32, Colour)> {
    let kind = lock.block.kind;
    let mut lines = Vec::new();
    match lock.spin {
        Spin::None => {}
        Spin::Mini => lines.push((Text::MiniSpinBy(kind.letter()), 20.0, colour(kind))),
        Spin::Full => lines.push((Text::FullSpinBy(kind.letter()), 20.0, colour(kind))),
    }
    match lock.lines() {
        0 => {}
        rows @ 1..4 => lines.push((Text::Clear(rows), 26.0, TEXT)),
        rows => lines.push((Text::Clear(rows), 28.0, ACCENT)),
    }
    if lock.reward.back_to_back {
        lines.push((Text::BackToBack, 14.0, GOLD));
    }
    if lock.reward.surge() > 0 {
        lines.push((Text::Surge(lock.reward.surge()), 20.0, DANGER));
    }
    if lock.reward.combo > 0 {
        lines.push((Text::Combo(lock.reward.combo), 18.0, ORANGE));
    }
    lines
}

pub fn draw(canvas: &mut Canvas, layout: &Layout, seat: usize, view: &View) {
    if let Some((_, left)) = living(view, seat, LIFE).rfind(|(lock, _)| lock.reward.perfect) {
        // The well is empty, so this hides nothing.
        let place = rect(
            layout.well.x + 12.0,
            layout.well.y + 300.0,
            layout.well.w - 24.0,
            40.0,
        );
        let ink = Ink::new(36.0, GOLD.alpha(4.0 * left)).bold();
        canvas.label(place, &view.text(Text::PerfectClear).to_uppercase(), ink);
    }
    let Some((lock, left)) = living(view, seat, LIFE).rfind(|(lock, _)| is_notable(lock)) else {
        return;
    };
    let area = layout.call_outs;
    let arriving = if view.look.reduced_motion {
        0.0
    } else {
        ((left - 0.92) / 0.08).max(0.0)
    };
    let mut lines = lines(lock);
    for (_, size, _) in &mut lines {
        *size = (*size * (area.w.min(128.0) / 128.0).sqrt()).max(canvas.legible_size());
    }
    let mut y = area.y + 14.0 * arriving * arriving;
    if !layout.calls_out_in_the_well() && !lines.is_empty() {
        let height: f32 = lines.iter().map(|(_, size, _)| size + GAP).sum();
        let plate = rect(area.x, y - GAP, area.w, height + GAP);
        canvas.card(plate, 10.0, NIGHT.alpha(6.0 * left).alpha(0.92));
    }
    for (text, size, colour) in lines {
        let ink = Ink::new(size, colour.alpha(6.0 * left)).bold();
        canvas.label(
            rect(area.x + 3.0, y, area.w - 6.0, size),
            &view.text(text).to_uppercase(),
            ink,
        );
        y += size + GAP;
    }
}
