//! A frame painted by the processor, for machines with no GPU. Only the parts that have changed are painted again.

use super::{Bitmap, Canvas, Quad, Sprite};
use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

/// The side of the square patches that are compared from frame to frame.
const PATCH: usize = 32;
/// Past this many sprites, most are of sizes that are no longer shown.
const MOST_BITMAPS: usize = 2000;

#[derive(Default)]
pub struct Raster {
    pub width: usize,
    pub height: usize,
    /// Blue, green, red and opacity, top row first.
    pub pixels: Vec<[u8; 4]>,
    /// For each patch, a hash of all that was painted on it.
    patches: Vec<u64>,
    bitmaps: HashMap<Sprite, Bitmap>,
}

fn hash(
    Quad {
        sprite,
        colour,
        place,
        shown,
    }: &Quad,
) -> u64 {
    let mut hasher = DefaultHasher::new();
    let edges = [place, shown].map(|area| [area.x, area.y, area.w, area.h].map(f32::to_bits));
    (sprite, colour.0, edges).hash(&mut hasher);
    hasher.finish()
}

impl Raster {
    /// Returns the rows that have changed.
    pub fn paint(&mut self, canvas: &Canvas) -> Range<usize> {
        let width = canvas.size.0 as usize;
        let height = canvas.size.1 as usize;
        if (width, height) != (self.width, self.height) || self.bitmaps.len() > MOST_BITMAPS {
            *self = Raster {
                width,
                height,
                pixels: vec![[0; 4]; width * height],
                ..Raster::default()
            };
        }
        let across = width.div_ceil(PATCH);
        let mut patches = vec![
            u64::from(u32::from_le_bytes(canvas.background.0));
            across * height.div_ceil(PATCH)
        ];
        for quad in &canvas.quads {
            let hash = hash(quad);
            for (patch, ..) in self.patches_under(quad) {
                patches[patch] = patches[patch].rotate_left(7) ^ hash;
            }
        }
        let is_stale: Vec<bool> = patches
            .iter()
            .enumerate()
            .map(|(i, hash)| self.patches.get(i) != Some(hash))
            .collect();
        self.patches = patches;

        let whole = super::rect(0.0, 0.0, canvas.size.0, canvas.size.1);
        let background = Quad {
            sprite: Sprite::Solid,
            colour: canvas.background,
            place: whole,
            shown: whole,
        };
        for quad in [&background].into_iter().chain(&canvas.quads) {
            for (_, columns, rows) in self
                .patches_under(quad)
                .filter(|(patch, ..)| is_stale[*patch])
            {
                self.blend(quad, columns, rows);
            }
        }
        let row_of = |patch: Option<usize>, after: usize| {
            patch.map_or(0, |patch| height.min((patch / across + after) * PATCH))
        };
        row_of(is_stale.iter().position(|&stale| stale), 0)
            ..row_of(is_stale.iter().rposition(|&stale| stale), 1)
    }

    /// Each patch that a quad touches, with the columns and rows that it covers there.
    fn patches_under(
        &self,
        Quad { shown, .. }: &Quad,
    ) -> impl Iterator<Item = (usize, Range<usize>, Range<usize>)> + use<> {
        let cut = |from: f32, to: f32, limit: usize| {
            let from = from as usize;
            let to = limit.min(to as usize);
            (from / PATCH..to.div_ceil(PATCH))
                .map(move |patch| (patch, from.max(patch * PATCH)..to.min((patch + 1) * PATCH)))
        };
        let columns = cut(shown.x, shown.right(), self.width);
        let across = self.width.div_ceil(PATCH);
        cut(shown.y, shown.bottom(), self.height).flat_map(move |(down, rows)| {
            columns
                .clone()
                .map(move |(right, columns)| (down * across + right, columns, rows.clone()))
        })
    }

    fn blend(
        &mut self,
        &Quad {
            sprite,
            colour,
            place,
            ..
        }: &Quad,
        columns: Range<usize>,
        rows: Range<usize>,
    ) {
        let bitmap = self
            .bitmaps
            .entry(sprite)
            .or_insert_with(|| sprite.bitmap());
        let [red, green, blue, alpha] = colour.0;
        let times = |a: u8, b: u8| ((u16::from(a) * u16::from(b) + 127) / 255) as u8;
        let step_x = bitmap.w as f32 / place.w;
        let step_y = bitmap.h as f32 / place.h;
        for y in rows {
            let line = &mut self.pixels[y * self.width..][columns.clone()];
            if sprite == Sprite::Solid && alpha == 255 {
                line.fill([blue, green, red, 255]);
                continue;
            }
            let source = &bitmap.pixels
                [(((y as f32 + 0.5 - place.y) * step_y) as usize).min(bitmap.h - 1) * bitmap.w..];
            for (x, pixel) in columns.clone().zip(line) {
                let [brightness, opacity] =
                    source[(((x as f32 + 0.5 - place.x) * step_x) as usize).min(bitmap.w - 1)];
                let opacity = times(opacity, alpha);
                for (under, over) in pixel.iter_mut().zip([blue, green, red]) {
                    *under = times(*under, 255 - opacity) + times(times(over, brightness), opacity);
                }
            }
        }
    }
}
