//! The embedded subsets of Noto Sans CJK SC, drawn by fontdue, as macroquad's own text is.
//! `tools/fonts.py` remakes them.

use super::{Bitmap, GlyphBox, Rect, rect, system_font};
use fontdue::{Font, FontSettings};
use std::sync::LazyLock;

/// A glyph can start on any third of a pixel.
pub const SHIFTS: usize = 3;
/// A little extra weight keeps thin strokes legible at small sizes.
const WEIGHT: f32 = 0.8;

/// Bold and mono hold only ASCII and Spanish's letters, and fall back on regular.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Face {
    Regular,
    Bold,
    Mono,
}

static REGULAR: LazyLock<Font> = LazyLock::new(|| load(include_bytes!("fonts/regular.otf")));
static BOLD: LazyLock<Font> = LazyLock::new(|| load(include_bytes!("fonts/bold.otf")));
static MONO: LazyLock<Font> = LazyLock::new(|| load(include_bytes!("fonts/mono.otf")));

fn load(file: &[u8]) -> Font {
    Font::from_bytes(file, FontSettings::default()).expect("the embedded fonts are sound")
}

pub fn has_glyph(character: char) -> bool {
    REGULAR.has_glyph(character)
}

/// Its advance, if it is the system's to draw.
fn borrowed(character: char) -> Option<f32> {
    if has_glyph(character) {
        return None;
    }
    system_font::advance(character)
}

/// A character that the system lacks too shows as `?`.
fn find(character: char, face: Face) -> (&'static Font, char) {
    let shown = if has_glyph(character) { character } else { '?' };
    match face {
        Face::Bold if BOLD.has_glyph(shown) => (&BOLD, shown),
        Face::Mono if MONO.has_glyph(shown) => (&MONO, shown),
        _ => (&REGULAR, shown),
    }
}

/// How far a character moves the pen, in ems.
pub fn advance(character: char, face: Face) -> f32 {
    if let Some(advance) = borrowed(character) {
        return advance;
    }
    let (font, character) = find(character, face);
    font.metrics(character, 1.0).advance_width
}

/// The pixels of a glyph's bitmap, from its place on the baseline. The last column is room to shift into.
pub fn bounds(character: char, face: Face, size: f32) -> Rect {
    if borrowed(character).is_some() {
        let GlyphBox {
            side,
            left,
            baseline,
        } = GlyphBox::for_size(size);
        return rect(-left, -baseline, side as f32, side as f32);
    }
    let (font, character) = find(character, face);
    let metrics = font.metrics(character, size);
    let top = -metrics.ymin as f32 - metrics.height as f32;
    rect(
        metrics.xmin as f32,
        top,
        metrics.width as f32 + 1.0,
        metrics.height as f32,
    )
}

pub fn bitmap(character: char, face: Face, size: f32, shift: u8) -> Bitmap {
    if borrowed(character).is_some() {
        let side = GlyphBox::for_size(size).side;
        let opacities = system_font::draw(character, size).into_iter();
        return Bitmap {
            w: side,
            h: side,
            pixels: opacities.map(|opacity| [255, opacity]).collect(),
        };
    }
    let (font, character) = find(character, face);
    let (metrics, thirds) = font.rasterize_subpixel(character, size);
    let w = metrics.width + 1;
    let mut coverage = vec![0.0; w * metrics.height];
    for (i, &third) in thirds.iter().enumerate() {
        let row = i / (SHIFTS * metrics.width);
        let column = (i % (SHIFTS * metrics.width) + usize::from(shift)) / SHIFTS;
        coverage[row * w + column] += f32::from(third) / 255.0 / SHIFTS as f32;
    }
    let pixel = |covered: f32| [255, (covered.powf(WEIGHT) * 255.0) as u8];
    Bitmap {
        w,
        h: metrics.height,
        pixels: coverage.into_iter().map(pixel).collect(),
    }
}
