//! The embedded subsets of Noto Sans CJK SC. `tools/fonts.py` remakes them.

use super::{Bitmap, Rect, rect};
use ab_glyph::{Font, FontRef, GlyphId, OutlinedGlyph};
use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::LazyLock;

/// Bold and mono hold only ASCII, and fall back on regular.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Face {
    Regular,
    Bold,
    Mono,
}

static FONTS: LazyLock<[FontRef<'static>; 3]> = LazyLock::new(|| {
    let files: [&[u8]; 3] = [
        include_bytes!("../../../assets/regular.otf"),
        include_bytes!("../../../assets/bold.otf"),
        include_bytes!("../../../assets/mono.otf"),
    ];
    files.map(|file| FontRef::try_from_slice(file).expect("the embedded fonts are sound"))
});
const UNITS_AN_EM: f32 = 1000.0;

fn find(character: char, face: Face) -> Option<(&'static FontRef<'static>, GlyphId)> {
    let candidates = [face, Face::Regular]
        .into_iter()
        .map(|face| &FONTS[face as usize]);
    candidates
        .map(|font| (font, font.glyph_id(character)))
        .find(|(_, id)| id.0 != 0)
}

#[cfg(test)]
pub fn has_glyph(character: char) -> bool {
    find(character, Face::Regular).is_some()
}

/// A character's advance and the box round its ink, from its place on the baseline, in ems.
#[derive(Clone, Copy, Default)]
pub struct Metrics {
    pub advance: f32,
    ink: Rect,
}

/// A player's own text may need a glyph that we lack: it shows as `?`.
pub fn metrics(character: char, face: Face) -> Metrics {
    thread_local!(static KNOWN: RefCell<HashMap<(char, Face), Metrics>> = RefCell::default());
    let measure = || {
        let Some((font, id)) = find(character, face).or(find('?', face)) else {
            return Metrics::default();
        };
        let ink = font.outline(id).map_or(Rect::default(), |outline| {
            let ab_glyph::Rect { min, max } = outline.bounds;
            rect(min.x, -min.y, max.x - min.x, min.y - max.y).scaled(1.0 / UNITS_AN_EM)
        });
        Metrics {
            advance: font.h_advance_unscaled(id) / UNITS_AN_EM,
            ink,
        }
    };
    KNOWN.with_borrow_mut(|known| *known.entry((character, face)).or_insert_with(measure))
}

impl Metrics {
    /// The whole pixels that the ink touches at this size.
    pub fn pixels(self, size: f32, shift: f32) -> Rect {
        let ink = Rect {
            x: self.ink.x * size + shift,
            ..self.ink.scaled(size)
        };
        rect(
            ink.x.floor(),
            ink.y.floor(),
            ink.right().ceil() - ink.x.floor(),
            ink.bottom().ceil() - ink.y.floor(),
        )
    }
}

fn outline(character: char, face: Face, size: f32, shift: f32) -> Option<OutlinedGlyph> {
    let (font, id) = find(character, face).or(find('?', face))?;
    font.outline_glyph(
        id.with_scale_and_position(size * font.height_unscaled() / UNITS_AN_EM, (shift, 0.0)),
    )
}

pub fn bitmap(character: char, face: Face, size: f32, shift: f32) -> Bitmap {
    let place = metrics(character, face).pixels(size, shift);
    let w = place.w.max(1.0) as usize;
    let h = place.h.max(1.0) as usize;
    let mut pixels = vec![[255, 0]; w * h];
    if let Some(glyph) = outline(character, face, size, shift) {
        let corner = glyph.px_bounds().min;
        glyph.draw(|x, y, coverage| {
            let x = x as f32 + corner.x - place.x;
            let y = y as f32 + corner.y - place.y;
            if rect(0.0, 0.0, w as f32, h as f32).contains((x, y)) {
                // A little extra weight keeps thin strokes legible at small sizes.
                pixels[y as usize * w + x as usize][1] =
                    (coverage.clamp(0.0, 1.0).powf(0.8) * 255.0) as u8;
            }
        });
    }
    Bitmap { w, h, pixels }
}
