//! The few things that need a texture, each made at the size at which it is shown.

use super::font::{self, Face};
use super::theme::Tiles;
use crate::block::Kind;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sprite {
    /// A plain rectangle, which needs none.
    Solid,
    /// `size` is in quarters of a pixel, and its `shift` to the right in thirds.
    Glyph {
        character: char,
        face: Face,
        size: u16,
        shift: u8,
    },
    Corner {
        radius: u16,
        line: u16,
        quarter: u8,
    },

    Tile {
        w: u16,
        h: u16,
        style: Tiles,
        hollow: bool,
    },
    Pattern {
        kind: Kind,
        size: u16,
    },
}

/// Each pixel's brightness, which multiplies the tint, and its opacity.
pub struct Bitmap {
    pub w: usize,
    pub h: usize,
    pub pixels: Vec<[u8; 2]>,
}

/// A larger sprite is made at this size and stretched.
const LARGEST: u16 = 500;

impl Bitmap {
    /// `shade` is asked about each pixel's centre.
    fn new(w: u16, h: u16, shade: impl Fn(f32, f32) -> (f32, f32)) -> Bitmap {
        let step_x = f32::from(w) / f32::from(w.min(LARGEST));
        let step_y = f32::from(h) / f32::from(h.min(LARGEST));
        let w = usize::from(w.min(LARGEST));
        let h = usize::from(h.min(LARGEST));
        let pixel = |i: usize| {
            let (brightness, opacity) = shade(
                ((i % w) as f32 + 0.5) * step_x,
                ((i / w) as f32 + 0.5) * step_y,
            );
            [brightness, opacity].map(|value| (value.clamp(0.0, 1.0) * 255.0).round() as u8)
        };
        Bitmap {
            w,
            h,
            pixels: (0..w * h).map(pixel).collect(),
        }
    }
}

/// How far a point is inside a rounded box centred on (0, 0).
fn depth((x, y): (f32, f32), (half_w, half_h): (f32, f32), radius: f32) -> f32 {
    let x = x.abs() - half_w + radius;
    let y = y.abs() - half_h + radius;
    radius - x.max(0.0).hypot(y.max(0.0)) - x.max(y).min(0.0)
}

impl Sprite {
    pub fn bitmap(self) -> Bitmap {
        match self {
            Sprite::Solid => Bitmap::new(1, 1, |_, _| (1.0, 1.0)),
            Sprite::Glyph {
                character,
                face,
                size,
                shift,
            } => font::bitmap(character, face, f32::from(size) / 4.0, shift),
            Sprite::Corner {
                radius,
                line,
                quarter,
            } => Bitmap::new(radius, radius, |x, y| {
                (1.0, corner(x, y, radius.into(), line.into(), quarter))
            }),
            Sprite::Tile {
                w,
                h,
                style,
                hollow,
            } => Bitmap::new(w, h, |x, y| {
                tile((x, y), (f32::from(w), f32::from(h)), style, hollow)
            }),
            Sprite::Pattern { kind, size } => Bitmap::new(size, size, |x, y| {
                let size = f32::from(size);
                (
                    1.0,
                    pattern(kind, x / size - 0.5, y / size - 0.5) * size + 0.5,
                )
            }),
        }
    }
}

/// The opacity of a quarter circle, or of a line along its edge. Quarters 1 and 3 are on the right, 2 and 3 below.
fn corner(x: f32, y: f32, radius: f32, line: f32, quarter: u8) -> f32 {
    let across = if quarter % 2 == 1 { x } else { radius - x };
    let down = if quarter >= 2 { y } else { radius - y };
    let inside = radius - across.hypot(down);
    let inner_edge = if line < radius {
        line - inside + 0.5
    } else {
        1.0
    };
    (inside + 0.5).min(inner_edge)
}

/// The brightness and opacity of a point of a tile.
fn tile((x, y): (f32, f32), (w, h): (f32, f32), style: Tiles, hollow: bool) -> (f32, f32) {
    let (gap, rounding) = match style {
        Tiles::Bevel => (w / 30.0, 0.13),
        Tiles::Soft => (w / 15.0, 0.28),
        Tiles::Neon => (w / 15.0, 0.08),
        Tiles::Bold => (w / 10.0, 0.0),
    };
    let gap = if w < 10.0 { 0.0 } else { gap.round().max(1.0) };
    let point = (x - (w - gap) / 2.0, y - (h - gap) / 2.0);
    let half = ((w - gap) / 2.0, (h - gap) / 2.0);
    let inside = depth(point, half, w * rounding);
    if hollow {
        return (
            1.0,
            (inside - 0.5).clamp(0.0, 1.0) * (w * 0.06 + 1.5 - inside).clamp(0.12, 1.0),
        );
    }
    let (rim, face) = match style {
        Tiles::Bevel => (1.02 - 0.36 * (y / h).powi(2), 0.9 - 0.1 * y / h),
        Tiles::Neon => (1.0, 0.75 - 0.4 * (inside / half.0).sqrt()),
        Tiles::Soft | Tiles::Bold => (1.0, 1.0),
    };
    let on_face = (inside - w * 0.1 + 0.5).clamp(0.0, 1.0);
    (rim + (face - rim) * on_face, inside + 0.5)
}

/// How far a point of a cell, from its centre and in cells, is inside a piece's mark.
fn pattern(kind: Kind, x: f32, y: f32) -> f32 {
    let bar = |along: f32, across: f32| depth((along, across), (0.27, 0.07), 0.05);
    let rising = (x - y) * 0.707;
    let falling = (x + y) * 0.707;
    match kind {
        Kind::I => bar(x, y),
        Kind::J => 0.15 - x.hypot(y),
        Kind::L => bar(y, x.abs() - 0.14),
        Kind::O => 0.05 - (x.hypot(y) - 0.2).abs(),
        Kind::S => bar(rising, falling),
        Kind::T => bar(x, y).max(bar(y, x)),
        Kind::Z => bar(rising, falling).max(bar(falling, rising)),
    }
}
