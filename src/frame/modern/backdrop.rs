//! What lies round the well: a city of blocks under a sky that answers to the level, to danger and to big clears.
//!
//! The nearest buildings are the background's own colour, so the figures that stand on them stay easy to read.

use super::effects;
use super::tiles::{cell_rect, colour};
use crate::block::Kind::{self, I, J, L, O, S, T, Z};
use crate::frame::View;
use crate::frame::paint::easyx::WHITE;
use crate::frame::paint::theme::{DANGER, NIGHT, TEXT};
use crate::frame::paint::{Canvas, Colour, Rect, rect};
use crate::game::{Piece, Rng, Well};

/// Each level's sky, in the pieces' colours: overhead, halfway down and at the horizon.
const SKIES: [[Kind; 3]; 7] = [
    [J, T, L],
    [J, I, S],
    [T, J, I],
    [I, S, O],
    [J, T, I],
    [T, L, O],
    [S, I, T],
];
const DANGEROUS_SKY: [Kind; 3] = [Z, Z, Z];
/// How much of each of the three colours shows, over the background.
const STRENGTHS: [f32; 3] = [0.1, 0.5, 0.9];
const BANDS: usize = 36;
/// From the well's top.
const HORIZON: f32 = 384.0;
const SKY_HEIGHT: f32 = 430.0;
/// The city is built of cells of this size, three to a building.
const BRICK: f32 = 11.0;
/// On each side of the well: more than the widest screen shows.
const MAX_BUILDINGS: usize = 60;
/// A stack that reaches this row is in danger.
const HIGH: i64 = 4;

pub fn is_in_danger(well: &dyn Well) -> bool {
    i64::from(well.top()) - well.waiting_count().min(40) as i64 <= HIGH
}

fn sky_of(seat: usize, view: &View) -> [Kind; 3] {
    let well = &*view.play.seats[seat].well;
    if is_in_danger(well) && !view.play.reached_goal() && !view.is_hidden {
        return DANGEROUS_SKY;
    }
    SKIES[well.status().level.saturating_sub(1) as usize % SKIES.len()]
}

/// The colour of the well's walls.
pub fn mood(seat: usize, view: &View) -> Colour {
    match sky_of(seat, view) {
        DANGEROUS_SKY => DANGER,
        [_, halfway, _] => colour(halfway),
    }
}

struct Skyline {
    well: Rect,
    horizon: f32,
    background: Colour,
    sky: [Colour; 3],
    level: u64,
    /// In seconds. It stands still when motion is reduced.
    time: f32,
}

/// Out to the window's edges, but never behind the stack.
pub fn draw(canvas: &mut Canvas, well: Rect, share: Rect, seat: usize, view: &View) {
    if canvas.theme.has_no_backdrop {
        return;
    }
    let skyline = Skyline::new(canvas, well, seat, view);
    let height = skyline.horizon - share.y;
    let left = rect(share.x, share.y, well.x - share.x, height);
    let right = rect(well.right(), share.y, share.right() - well.right(), height);
    let above = rect(well.x, share.y, well.w, well.y - share.y);
    canvas.bleeding(above, |canvas| skyline.draw_sky(canvas, above));
    for (side, way) in [(left, -1.0), (right, 1.0)] {
        canvas.bleeding(side, |canvas| {
            skyline.draw_sky(canvas, side);
            skyline.draw_side(canvas, side, way, view);
        });
    }
}

impl Skyline {
    fn new(canvas: &Canvas, well: Rect, seat: usize, view: &View) -> Skyline {
        let time = if view.look.reduced_motion {
            0.0
        } else {
            (view.now.max(0) % 3_600_000) as f32 / 1000.0
        };
        let kinds = sky_of(seat, view);
        let mut light = 1.0 + 0.5 * effects::cheer(seat, view);
        if kinds == DANGEROUS_SKY {
            light -= 0.12 * (1.0 + (4.5 * time).sin());
        }
        let background = canvas.theme.fill(NIGHT);
        let tone =
            |i: usize| background.mix(canvas.theme.fill(colour(kinds[i])), STRENGTHS[i] * light);
        Skyline {
            well,
            // The well is pressed down by a drop, and the city is not.
            horizon: well.y - effects::dip(seat, view) + HORIZON,
            background,
            sky: [0, 1, 2].map(tone),
            level: view.play.seats[seat].well.status().level,
            time,
        }
    }

    fn draw_sky(&self, canvas: &mut Canvas, area: Rect) {
        let [overhead, halfway, low] = self.sky;
        let top = self.horizon - SKY_HEIGHT;
        canvas.fill(rect(area.x, area.y, area.w, top - area.y), overhead);
        let height = SKY_HEIGHT / BANDS as f32;
        for band in 0..BANDS {
            let depth = (band as f32 / BANDS as f32).powf(1.3) * 2.2;
            let tone = if depth < 1.0 {
                overhead.mix(halfway, depth)
            } else {
                halfway.mix(low, depth - 1.0)
            };
            canvas.fill(
                rect(area.x, top + height * band as f32, area.w, height),
                tone,
            );
        }
    }

    /// Everything is counted outwards from the well, so that a wider window only shows more.
    fn draw_side(&self, canvas: &mut Canvas, side: Rect, way: f32, view: &View) {
        let edge = self.well.centre().0 + way * self.well.w / 2.0;
        let count = ((side.w / (3.0 * BRICK)) as usize + 2).min(MAX_BUILDINGS);
        let lots = || {
            (0..count).map(|number| {
                let middle = edge + way * 3.0 * BRICK * (number as f32 + 0.5);
                (
                    middle - 1.5 * BRICK,
                    Rng((2 * number + usize::from(way > 0.0)) as u64),
                )
            })
        };
        for (number, (x, mut rng)) in lots().enumerate() {
            self.draw_stars(canvas, x, &mut rng);
            if number % 2 == 1 {
                self.draw_falling_piece(canvas, x, &mut rng, view);
            }
        }
        if way < 0.0 {
            let sun = rect(edge - 135.0, self.horizon - 128.0, 96.0, 96.0);
            canvas.card(sun, 48.0, self.sky[2].mix(WHITE, 0.45));
        }
        let haze = self.sky[1].mix(self.background, 0.3);
        for (x, mut rng) in lots() {
            let height = BRICK * (3 + rng.pick(6)) as f32;
            canvas.fill(
                rect(x - BRICK, self.horizon - height, 3.0 * BRICK, height),
                haze,
            );
        }
        for (x, mut rng) in lots() {
            rng.next();
            self.draw_building(canvas, x, &mut rng);
        }
    }

    fn draw_stars(&self, canvas: &mut Canvas, x: f32, rng: &mut Rng) {
        for _ in 0..3 {
            let place = rect(
                x + rng.pick(33) as f32,
                self.horizon - 170.0 - rng.pick(330) as f32,
                2.0,
                2.0,
            );
            let twinkle = (1.3 * self.time + rng.pick(7) as f32).sin();
            // The title and the main figures may be above the well's top.
            if !(self.well.y - 110.0..self.well.y).contains(&place.y) {
                canvas.fill(place, TEXT.alpha(0.4 + 0.3 * twinkle));
            }
        }
    }

    /// They sink into the city, faster at a higher level.
    fn draw_falling_piece(&self, canvas: &mut Canvas, x: f32, rng: &mut Rng, view: &View) {
        let piece = Piece {
            kind: Kind::ALL[rng.pick(7)],
            facing: rng.pick(4) as u8,
        };
        let speed = (4 + rng.pick(4)) as f32 * (1.0 + self.level.min(20) as f32 / 2.0);
        let sunk = (rng.pick(400) as f32 + speed * self.time) % HORIZON;
        let origin = (x, self.horizon - HORIZON + sunk);
        let tone = self.sky[2]
            .mix(self.sky[1], sunk / HORIZON)
            .alpha(sunk.min(60.0) / 150.0);
        for cell in view.well().rules().preview(piece).cells() {
            canvas.fill(cell_rect(origin, BRICK, cell).inset(0.5), tone);
        }
    }

    /// More of its windows are lit at a higher level.
    fn draw_building(&self, canvas: &mut Canvas, x: f32, rng: &mut Rng) {
        let floors = 1 + rng.pick(5);
        let top = self.horizon - BRICK * floors as f32;
        canvas.fill(
            rect(x, top, 3.0 * BRICK, self.horizon - top),
            self.background,
        );
        canvas.fill(
            rect(x + BRICK * rng.pick(3) as f32, top - BRICK, BRICK, BRICK),
            self.background,
        );
        for window in 0..3 * (floors as i32 - 1) {
            if rng.pick(24) as u64 <= 5 + self.level {
                let place = cell_rect((x, top + 2.0), BRICK, (window / 3, window % 3));
                canvas.fill(place.inset(3.5), self.sky[2]);
            }
        }
    }
}
