//! Shapes, scaled and then snapped to whole pixels, so that they are sharp at any size.

use super::easyx::BLACK;
use super::theme::Theme;
use super::{Colour, Point, Rect, Size, Sprite, rect};
use crate::block::Kind;
use crate::frame::Link;

/// The most bands that a fade is made of.
const FADE_BANDS: usize = 40;

/// Which way a colour fades to nothing.
#[derive(Clone, Copy, PartialEq)]
pub enum Fade {
    Up,
    Down,
}

/// A sprite stretched over a rectangle of real pixels, of which only `shown` may be touched.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quad {
    pub sprite: Sprite,
    pub colour: Colour,
    pub place: Rect,
    pub shown: Rect,
}

#[derive(Default)]
pub struct Canvas {
    /// In real pixels.
    #[cfg(test)]
    pub size: Size,
    pub theme: Theme,
    pub background: Colour,
    pub quads: Vec<Quad>,
    /// Text that would be fewer real pixels high than this is made larger, where it has the room.
    pub min_text: f32,
    /// What can be clicked, in real pixels.
    links: Vec<(Rect, Link)>,
    /// Where the drawing's (0, 0) is in real pixels, and how many of them make one of its own.
    origin: (f32, f32),
    pub(super) scale: f32,
    pub(super) clip: Rect,
    window: Rect,
    /// Set while drawing a picture within the frame, whose `clear` must fill only itself.
    picture: Option<Rect>,
    /// Each text drawn, with the share of its size that it kept in order to fit.
    #[cfg(test)]
    pub texts: Vec<(String, f32)>,
    /// Those that came out smaller than `min_text`, with their size.
    #[cfg(test)]
    pub small_texts: Vec<(String, f32)>,
    /// Where each text is in real pixels, and how much of that shows.
    #[cfg(test)]
    pub text_places: Vec<(String, Rect, Rect)>,
}

impl Canvas {
    /// Starts a frame of so many real pixels.
    pub fn begin(&mut self, (w, h): Size) {
        let mut quads = std::mem::take(&mut self.quads);
        quads.clear();
        *self = Canvas {
            #[cfg(test)]
            size: (w, h),
            quads,
            scale: 1.0,
            clip: rect(0.0, 0.0, w, h),
            window: rect(0.0, 0.0, w, h),
            ..Canvas::default()
        };
    }

    /// Draws something of its own `size` as large as fits in `area`, and nothing outside it.
    pub fn fit(&mut self, area: Rect, size: Size, draw: impl FnOnce(&mut Canvas)) {
        let outer_origin = self.origin;
        let outer_scale = self.scale;
        let outer_clip = self.clip;
        let fitted = area.fit(size);
        let pixels = self.pixels(fitted);
        self.origin = (pixels.x, pixels.y);
        self.scale = self.scale * fitted.w / size.0;
        self.clip = self.clip.overlap(pixels);
        draw(self);
        self.origin = outer_origin;
        self.scale = outer_scale;
        self.clip = outer_clip;
    }

    /// Draws a frame inside another, so that its `clear` fills only this area.
    pub fn picture(&mut self, area: Rect, draw: impl FnOnce(&mut Canvas)) {
        self.picture = Some(self.pixels(area).overlap(self.clip));
        draw(self);
        self.picture = None;
    }

    /// Draws something that is not meant to be read, so that its text stays in proportion.
    pub fn in_miniature(&mut self, draw: impl FnOnce(&mut Canvas)) {
        let min_text = std::mem::take(&mut self.min_text);
        draw(self);
        self.min_text = min_text;
    }

    /// `min_text`, in the drawing's own units.
    pub fn legible_size(&self) -> f32 {
        self.min_text / self.scale
    }

    /// How many of the letters drawn so far show in an area.
    pub fn letters_in(&self, area: Rect) -> usize {
        let area = self.pixels(area);
        let letters = self
            .quads
            .iter()
            .filter(|quad| matches!(quad.sprite, Sprite::Glyph { .. }));
        letters
            .map(|quad| quad.shown.overlap(area))
            .filter(|part| part.w > 0.0 && part.h > 0.0)
            .count()
    }

    pub fn link(&mut self, area: Rect, link: Option<Link>) {
        if let Some(link) = link {
            self.links.push((self.pixels(area), link));
        }
    }

    pub fn link_at(&self, at: Point) -> Option<Link> {
        let found = self.links.iter().find(|(place, _)| place.contains(at));
        found.map(|&(_, link)| link)
    }

    pub fn clipped(&mut self, area: Rect, draw: impl FnOnce(&mut Canvas)) {
        let outer = self.clip;
        self.clip = outer.overlap(self.pixels(area));
        draw(self);
        self.clip = outer;
    }

    /// All that `clear` fills, in the drawing's own units.
    pub fn whole(&self) -> Rect {
        let whole = self.picture.unwrap_or(self.window);
        let moved = rect(
            whole.x - self.origin.0,
            whole.y - self.origin.1,
            whole.w,
            whole.h,
        );
        moved.scaled(1.0 / self.scale.max(1e-6))
    }

    /// Like `clipped`, but the area may reach past the drawing's own edges, as far as `whole`.
    pub fn bleeding(&mut self, area: Rect, draw: impl FnOnce(&mut Canvas)) {
        let outer = std::mem::replace(&mut self.clip, self.picture.unwrap_or(self.window));
        self.clipped(area, draw);
        self.clip = outer;
    }

    pub fn clear(&mut self, colour: Colour) {
        let colour = self.theme.fill(colour);
        match self.picture {
            Some(place) => self.quads.push(Quad {
                sprite: Sprite::Solid,
                colour,
                place,
                shown: place,
            }),
            None => self.background = colour,
        }
    }

    pub fn fill(&mut self, area: Rect, colour: Colour) {
        self.push(Sprite::Solid, self.pixels(area), colour);
    }

    pub fn fade(&mut self, area: Rect, way: Fade, colour: Colour) {
        let height = area.h / FADE_BANDS as f32;
        for band in 0..FADE_BANDS {
            let depth = (band as f32 + 0.5) / FADE_BANDS as f32;
            let strength = if way == Fade::Up { depth } else { 1.0 - depth };
            let place = rect(area.x, area.y + height * band as f32, area.w, height);
            self.fill(place, colour.alpha(strength * strength));
        }
    }

    /// EasyX's `rectangle`: lines one pixel wide, through both corners.
    pub fn rectangle(&mut self, corners: [f32; 4], colour: Colour) {
        self.roundrect(corners, 0.0, colour);
    }

    /// EasyX's `roundrect`.
    pub fn roundrect(&mut self, corners: [f32; 4], radius: f32, colour: Colour) {
        self.rounded(self.through(corners), radius, Some(self.line(1.0)), colour);
    }

    /// EasyX's `fillrectangle`, with a black line round it.
    pub fn fillrectangle(&mut self, corners: [f32; 4], colour: Colour) {
        let place = self.through(corners);
        self.push(Sprite::Solid, place, BLACK);
        self.push(Sprite::Solid, place.inset(self.line(1.0)), colour);
    }

    pub fn card(&mut self, area: Rect, radius: f32, colour: Colour) {
        self.rounded(self.pixels(area), radius, None, colour);
    }

    pub fn outline(&mut self, area: Rect, radius: f32, line: f32, colour: Colour) {
        self.rounded(self.pixels(area), radius, Some(self.line(line)), colour);
    }

    /// A tile in the theme's style.
    pub fn tile(&mut self, area: Rect, colour: Colour) {
        self.any_tile(area, colour, false);
    }

    pub fn hollow_tile(&mut self, area: Rect, colour: Colour) {
        self.any_tile(area, colour, true);
    }

    fn any_tile(&mut self, area: Rect, colour: Colour, hollow: bool) {
        let place = self.pixels(area);
        let sprite = Sprite::Tile {
            w: place.w as u16,
            h: place.h as u16,
            style: self.theme.tiles,
            hollow,
        };
        self.push(sprite, place, colour);
    }

    /// The mark that tells a piece apart without its colour.
    pub fn pattern(&mut self, area: Rect, kind: Kind, colour: Colour) {
        let place = self.pixels(area);
        self.push(
            Sprite::Pattern {
                kind,
                size: place.w as u16,
            },
            Rect {
                h: place.w,
                ..place
            },
            colour,
        );
    }

    /// A level or upright line, at least one real pixel wide.
    pub fn rule(&mut self, area: Rect, colour: Colour) {
        let place = self.pixels(area);
        self.push(
            Sprite::Solid,
            Rect {
                w: place.w.max(1.0),
                h: place.h.max(1.0),
                ..place
            },
            colour,
        );
    }

    pub(super) fn pixels(&self, area: Rect) -> Rect {
        let x = |x: f32| (self.origin.0 + x * self.scale).round();
        let y = |y: f32| (self.origin.1 + y * self.scale).round();
        rect(
            x(area.x),
            y(area.y),
            x(area.right()) - x(area.x),
            y(area.bottom()) - y(area.y),
        )
    }

    fn line(&self, width: f32) -> f32 {
        (width * self.scale + 0.4).floor().max(1.0)
    }

    fn through(&self, [left, top, right, bottom]: [f32; 4]) -> Rect {
        let place = self.pixels(rect(left, top, right - left, bottom - top));
        Rect {
            w: place.w + self.line(1.0),
            h: place.h + self.line(1.0),
            ..place
        }
    }

    /// Four corner sprites and the straight parts between them: filled, or just a `line`.
    fn rounded(&mut self, place: Rect, radius: f32, line: Option<f32>, colour: Colour) {
        let Rect { x, y, w, h } = place;
        let radius = (radius * self.scale)
            .round()
            .min((w.min(h) / 2.0).floor())
            .max(0.0);
        let corner = radius.max(line.unwrap_or(0.0));
        let across = w - 2.0 * corner;
        let down = h - 2.0 * corner;
        let thick = line.unwrap_or(corner);
        for quarter in 0..4 {
            let right = f32::from(quarter & 1);
            let low = f32::from(quarter >> 1);
            let sprite = Sprite::Corner {
                radius: radius as u16,
                line: thick as u16,
                quarter,
            };
            let place = rect(
                x + right * (w - corner),
                y + low * (h - corner),
                corner,
                corner,
            );
            self.push(
                if radius < corner {
                    Sprite::Solid
                } else {
                    sprite
                },
                place,
                colour,
            );
        }
        self.push(Sprite::Solid, rect(x + corner, y, across, thick), colour);
        self.push(
            Sprite::Solid,
            rect(x + corner, y + h - thick, across, thick),
            colour,
        );
        self.push(
            Sprite::Solid,
            rect(x, y + corner, line.unwrap_or(w), down),
            colour,
        );
        if let Some(line) = line {
            self.push(
                Sprite::Solid,
                rect(x + w - line, y + corner, line, down),
                colour,
            );
        }
    }

    pub(super) fn push(&mut self, sprite: Sprite, place: Rect, colour: Colour) {
        let shown = place.overlap(self.clip);
        if shown.w > 0.0 && shown.h > 0.0 && colour.0[3] > 0 {
            self.quads.push(Quad {
                sprite,
                colour: self.theme.fill(colour),
                place,
                shown,
            });
        }
    }
}
