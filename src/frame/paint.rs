//! What skins and screens draw on. None of it needs a window: a frame ends as a list of rectangles and sprites.

mod canvas;
mod font;
mod grid;
#[cfg(test)]
mod raster;
mod sprite;
mod system_font;
pub mod theme;
mod writing;

pub use canvas::{Canvas, Fade, Quad};
pub use font::Face;
pub use font::has_glyph;
pub use grid::{Ansi, Grid, columns};
#[cfg(test)]
pub use raster::{contrast, rasterise, save_png};
pub use sprite::{Bitmap, Sprite};
pub use system_font::{GlyphBox, SystemFont, use_system_font};
pub use writing::{Ink, wrap};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Colour(pub [u8; 4], Option<theme::Role>);

pub const fn rgb(hex: u32) -> Colour {
    Colour([(hex >> 16) as u8, (hex >> 8) as u8, hex as u8, 255], None)
}

impl Colour {
    /// So far from this colour towards another. Roles must have been filled by the theme first.
    pub fn mix(self, other: Colour, share: f32) -> Colour {
        let channel = |i: usize| {
            let from = f32::from(self.0[i]);
            (from + (f32::from(other.0[i]) - from) * share.clamp(0.0, 1.0)).round() as u8
        };
        Colour([0, 1, 2, 3].map(channel), None)
    }
    pub const fn alpha(self, alpha: f32) -> Colour {
        let [r, g, b, a] = self.0;
        Colour([r, g, b, (a as f32 * alpha.clamp(0.0, 1.0)) as u8], self.1)
    }
}

/// EasyX's named colours.
pub mod easyx {
    use super::{Colour, rgb};

    pub const BLACK: Colour = rgb(0x000000);
    pub const BLUE: Colour = rgb(0x0000AA);
    pub const GREEN: Colour = rgb(0x00AA00);
    pub const CYAN: Colour = rgb(0x00AAAA);
    pub const RED: Colour = rgb(0xAA0000);
    pub const MAGENTA: Colour = rgb(0xAA00AA);
    pub const BROWN: Colour = rgb(0xAA5500);
    pub const LIGHTGRAY: Colour = rgb(0xAAAAAA);
    pub const LIGHTBLUE: Colour = rgb(0x5555FF);
    pub const LIGHTCYAN: Colour = rgb(0x55FFFF);
    pub const YELLOW: Colour = rgb(0xFFFF55);
    pub const WHITE: Colour = rgb(0xFFFFFF);
}

pub type Point = (f32, f32);
pub type Size = (f32, f32);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub x: f32,
    pub y: f32,
    pub w: f32,
    pub h: f32,
}

pub const fn rect(x: f32, y: f32, w: f32, h: f32) -> Rect {
    Rect { x, y, w, h }
}

impl Rect {
    pub fn right(self) -> f32 {
        self.x + self.w
    }

    pub fn bottom(self) -> f32 {
        self.y + self.h
    }

    pub fn centre(self) -> Point {
        (self.x + self.w / 2.0, self.y + self.h / 2.0)
    }

    pub fn inset(self, by: f32) -> Rect {
        rect(
            self.x + by,
            self.y + by,
            self.w - 2.0 * by,
            self.h - 2.0 * by,
        )
    }

    pub fn scaled(self, by: f32) -> Rect {
        rect(self.x * by, self.y * by, self.w * by, self.h * by)
    }

    pub fn contains(self, (x, y): Point) -> bool {
        (self.x..self.right()).contains(&x) && (self.y..self.bottom()).contains(&y)
    }

    pub fn overlap(self, other: Rect) -> Rect {
        let x = self.x.max(other.x);
        let y = self.y.max(other.y);
        rect(
            x,
            y,
            (self.right().min(other.right()) - x).max(0.0),
            (self.bottom().min(other.bottom()) - y).max(0.0),
        )
    }

    /// The largest rectangle of these proportions that fits, centred.
    pub fn fit(self, (w, h): Size) -> Rect {
        let scale = (self.w / w).min(self.h / h).max(0.0);
        rect(
            self.x + (self.w - w * scale) / 2.0,
            self.y + (self.h - h * scale) / 2.0,
            w * scale,
            h * scale,
        )
    }
}
