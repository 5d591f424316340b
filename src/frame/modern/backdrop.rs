//! What lies round the well: a glow in the level's colour, and pieces adrift, both of which answer to danger.

use super::tiles::{cell_rect, colour};
use crate::block::Kind;
use crate::frame::View;
use crate::frame::paint::theme::DANGER;
use crate::frame::paint::{Canvas, Colour, Rect, rect};
use crate::game::{Piece, Rng, Well};

/// A level's colour is a piece's, from the cool to the hot.
const BY_LEVEL: [Kind; 7] = [
    Kind::I,
    Kind::J,
    Kind::T,
    Kind::S,
    Kind::O,
    Kind::L,
    Kind::Z,
];
const GLOW_BANDS: usize = 12;
const BAND: f32 = 3.0;
const ADRIFT: u64 = 12;
/// A stack that reaches this row is in danger.
const HIGH: i64 = 4;

pub fn is_in_danger(well: &dyn Well) -> bool {
    i64::from(well.top()) - well.waiting_count().min(40) as i64 <= HIGH
}

pub fn mood(seat: usize, view: &View) -> Colour {
    let well = &*view.play.seats[seat].well;
    if is_in_danger(well) && !view.play.reached_goal() && !view.is_hidden {
        return DANGER;
    }
    colour(BY_LEVEL[well.status().level.saturating_sub(1) as usize % BY_LEVEL.len()])
}

pub fn draw(canvas: &mut Canvas, well: Rect, seat: usize, view: &View) {
    let mood = mood(seat, view);
    for band in 0..GLOW_BANDS {
        let strength = 0.2 * (1.0 - band as f32 / GLOW_BANDS as f32).powi(2);
        let reach = 4.0 + BAND * band as f32;
        let side = rect(0.0, well.y + reach, BAND, well.h - reach);
        for x in [well.x - reach - BAND, well.right() + reach - 1.0] {
            canvas.fill(Rect { x, ..side }, mood.alpha(strength));
        }
    }
    if view.setup.is_solo() && !view.look.narrow {
        draw_adrift(canvas, well, mood, view);
    }
}

/// They sink faster at a higher level, and never cross the well.
fn draw_adrift(canvas: &mut Canvas, well: Rect, mood: Colour, view: &View) {
    let (_, height) = view.size();
    let status = view.well().status();
    let time = if view.look.reduced_motion {
        0
    } else {
        view.now.max(0) % 600_000
    };
    for number in 0..ADRIFT {
        let mut rng = Rng(number);
        let piece = Piece {
            kind: Kind::ALL[rng.pick(7)],
            facing: rng.pick(4) as u8,
        };
        let size = (9 + rng.pick(9)) as f32;
        let side = if number % 2 == 0 {
            0.0
        } else {
            well.right() + 12.0
        };
        let x = side + rng.pick((well.x - 12.0 - 4.0 * size) as usize) as f32;
        let sunk = time as f32 * size * (3 + status.level.min(20)) as f32 / 4000.0;
        let y = (height * number as f32 / ADRIFT as f32 + sunk) % height;
        // They fade in at the top and out at the bottom.
        let strength = (y.min(height - 4.0 * size - y) / 60.0).clamp(0.0, 1.0);
        for cell in view.well().rules().preview(piece).cells() {
            canvas.fill(
                cell_rect((x, y), size, cell).inset(0.5),
                mood.alpha(0.005 * size * strength),
            );
        }
    }
}
