//! Text on a canvas.

use super::font::{self, SHIFTS, advance};
use super::{Canvas, Colour, Face, Point, Rect, Sprite, rect};

use unicode_width::UnicodeWidthChar;

/// How far down a line its baseline is.
const BASELINE: f32 = 0.87;
/// Letters smaller than this are unevenly spaced if they all start on whole pixels.
const SMALL: f32 = 20.0;
/// A larger glyph is made at this size and stretched.
const LARGEST: f32 = 400.0;

#[derive(Clone, Copy)]
pub struct Ink {
    size: f32,
    colour: Colour,
    face: Face,
    /// 0 starts the text at its place, 0.5 centres it there and 1 ends it there.
    align: f32,
    width: f32,
}

impl Ink {
    pub const fn new(size: f32, colour: Colour) -> Ink {
        Ink {
            size,
            colour,
            face: Face::Regular,
            align: 0.0,
            width: f32::INFINITY,
        }
    }

    pub const fn bold(self) -> Ink {
        Ink {
            face: Face::Bold,
            ..self
        }
    }

    pub const fn mono(self) -> Ink {
        Ink {
            face: Face::Mono,
            ..self
        }
    }

    pub const fn centred(self) -> Ink {
        Ink { align: 0.5, ..self }
    }

    pub const fn right(self) -> Ink {
        Ink { align: 1.0, ..self }
    }

    /// Text that would be wider than this is made smaller.
    pub const fn within(self, width: f32) -> Ink {
        Ink { width, ..self }
    }

    pub fn measure(self, text: &str) -> f32 {
        self.size
            * text
                .chars()
                .map(|character| advance(character, self.face))
                .sum::<f32>()
    }

    pub fn line_height(self) -> f32 {
        self.size * 1.4
    }

    /// The height of a text that is broken into lines.
    pub fn height_of(self, text: &str) -> f32 {
        wrap(text, self).len() as f32 * self.line_height()
    }

    /// The width of its longest line.
    pub fn width_of(self, text: &str) -> f32 {
        let widths = wrap(text, self).into_iter().map(|line| self.measure(line));
        widths.fold(0.0, f32::max)
    }
}

/// Breaks text into lines of the ink's width: at spaces, between Chinese characters, or anywhere in a word too long.
pub fn wrap(text: &str, ink: Ink) -> Vec<&str> {
    text.lines().flat_map(|line| wrap_line(line, ink)).collect()
}

fn wrap_line(text: &str, ink: Ink) -> Vec<&str> {
    let mut lines = Vec::new();
    let mut rest = text.trim();
    while !rest.is_empty() {
        let mut width = 0.0;
        let mut end = rest.len();
        let mut last_break = None;
        for (i, character) in rest.char_indices() {
            if i > 0
                && (character == ' ' || (character.is_alphabetic() && character.width() == Some(2)))
            {
                last_break = Some(i);
            }
            width += ink.size * advance(character, ink.face);
            if width > ink.width && i > 0 {
                end = last_break.unwrap_or(i);
                break;
            }
        }
        lines.push(&rest[..end]);
        rest = rest[end..].trim_start();
    }
    lines
}

impl Canvas {
    /// EasyX's `outtextxy`: `y` is the top of the line.
    pub fn text(&mut self, (x, y): Point, text: &str, ink: Ink) {
        let natural = ink.measure(text);
        let legible = (self.legible_size() / ink.size).max(1.0);
        let room = ink.width.max(0.0);
        let kept = if natural * legible > room {
            room / natural
        } else {
            legible
        };
        #[cfg(test)]
        self.texts.push((text.to_owned(), kept));
        let baseline = y + ink.size * (0.5 + (BASELINE - 0.5) * kept);
        let start = self.pixels(rect(x - ink.align * natural * kept, baseline, 0.0, 0.0));
        let size = (ink.size * kept * self.scale * 4.0 + 0.01).floor() / 4.0;
        #[cfg(test)]
        if size < self.min_text.floor() && !text.trim().is_empty() {
            self.small_texts.push((text.to_owned(), size));
        }
        #[cfg(test)]
        if size >= self.min_text.floor().max(9.0) && !text.trim().is_empty() {
            let place = rect(
                start.x,
                start.y - 0.72 * size,
                natural * size / ink.size,
                0.72 * size,
            );
            self.text_places
                .push((text.to_owned(), place, place.overlap(self.clip)));
        }
        if size < 1.0 {
            return;
        }
        let mut pen = start.x;
        for character in text.chars() {
            self.glyph((pen, start.y), character, size, ink);
            pen += advance(character, ink.face) * size;
        }
    }

    /// The place, on the baseline, and the size are in real pixels.
    fn glyph(&mut self, (x, y): Point, character: char, size: f32, ink: Ink) {
        let shifts = if character.is_ascii() && size < SMALL {
            SHIFTS as f32
        } else {
            1.0
        };
        let steps = (x * shifts).round();
        let made = size.min(LARGEST);
        let bounds = font::bounds(character, ink.face, made).scaled(size / made);
        let sprite = Sprite::Glyph {
            character,
            face: ink.face,
            size: (made * 4.0) as u16,
            shift: steps.rem_euclid(shifts) as u8,
        };
        let place = Rect {
            x: steps.div_euclid(shifts) + bounds.x,
            y: y + bounds.y,
            ..bounds
        };
        self.push(sprite, place, ink.colour);
    }

    /// Whether text can be large enough to read within this width.
    pub fn has_room_for(&self, text: &str, ink: Ink, width: f32) -> bool {
        ink.measure(text) * self.legible_size() / ink.size <= width
    }

    /// One line in the middle of an area.
    pub fn label(&mut self, area: Rect, text: &str, ink: Ink) {
        let (x, y) = area.centre();
        self.text((x, y - ink.size / 2.0), text, ink.centred().within(area.w));
    }

    /// Like `label`, but on two lines if it has a space and is too long for one.
    pub fn button_label(&mut self, area: Rect, text: &str, ink: Ink) {
        match text.rsplit_once(' ') {
            Some((first, second)) if ink.measure(text) > area.w => {
                let middle = area.centre().1;
                let line = Rect {
                    h: 1.15 * ink.size,
                    ..area
                };
                self.label(
                    Rect {
                        y: middle - line.h,
                        ..line
                    },
                    first,
                    ink,
                );
                self.label(Rect { y: middle, ..line }, second, ink);
            }
            _ => self.label(area, text, ink),
        }
    }

    pub fn paragraph(&mut self, (x, y): Point, text: &str, ink: Ink) {
        for (i, line) in wrap(text, ink).into_iter().enumerate() {
            self.text((x, y + i as f32 * ink.line_height()), line, ink);
        }
    }
}
