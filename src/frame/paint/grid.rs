//! A screen of characters, shown in a window or in a real terminal.

use super::{Canvas, Colour, Ink, Rect, Size, rect, rgb};
use crate::frame::{Link, Prompt};
use unicode_width::UnicodeWidthChar;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Ansi {
    #[default]
    Black,
    Red,
    Green,
    Yellow,
    Blue,
    Magenta,
    Cyan,
    Silver,
    Grey,
    White,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slot {
    /// `None` is the right half of a wide glyph.
    pub character: Option<char>,
    pub ink: Ansi,
    pub paper: Ansi,
}

const BLANK: Slot = Slot {
    character: Some(' '),
    ink: Ansi::Silver,
    paper: Ansi::Black,
};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Grid {
    pub lines: Vec<Vec<Slot>>,
    /// What can be clicked in a window, in its pixels.
    links: Vec<(Rect, Link)>,
}

pub fn columns(text: &str) -> i32 {
    text.chars().map(width).sum::<usize>() as i32
}

/// As on the tutorials' Chinese consoles, ◆ and the arrows are two columns wide.
fn width(character: char) -> usize {
    character.width_cjk().unwrap_or(1).max(1)
}

impl Grid {
    pub fn size_in_pixels((columns, lines): (usize, usize)) -> Size {
        (10.0 * columns as f32, 20.0 * lines as f32)
    }

    /// In columns and lines.
    pub fn size(&self) -> (usize, usize) {
        (self.lines.first().map_or(0, Vec::len), self.lines.len())
    }

    pub fn clear(&mut self, (columns, lines): (usize, usize)) {
        self.lines = vec![vec![BLANK; columns]; lines];
    }

    /// Lines and columns count from 0. What falls outside is left out.
    pub fn write(&mut self, (line, mut column): (i32, i32), text: &str, ink: Ansi, paper: Ansi) {
        let Some(slots) = self.lines.get_mut(line as usize) else {
            return;
        };
        for character in text.chars() {
            let at = column as usize;
            let width = width(character);
            if column >= 0 && at + width <= slots.len() {
                // Half of a wide glyph cannot stay.
                if slots[at].character.is_none() {
                    slots[at - 1].character = Some(' ');
                }
                if let Some(after) = slots
                    .get_mut(at + width)
                    .filter(|after| after.character.is_none())
                {
                    after.character = Some(' ');
                }
                slots[at..at + width].fill(Slot {
                    character: None,
                    ink,
                    paper,
                });
                slots[at].character = Some(character);
            }
            column += width as i32;
        }
    }

    pub fn print(&mut self, place: (i32, i32), text: &str, ink: Ansi) {
        self.write(place, text, ink, Ansi::Black);
    }

    pub fn prompt(&mut self, (line, column): (i32, i32), prompt: &Prompt, ink: Ansi) {
        self.print((line, column), &prompt.text, ink);
        if let Some(link) = prompt.link {
            let width = 10.0 * columns(&prompt.text) as f32;
            self.links.push((
                rect(10.0 * column as f32, 20.0 * line as f32, width, 20.0),
                link,
            ));
        }
    }

    /// Lines of text on a blank patch, centred on a place. The patch keeps to even columns, as wide glyphs do.
    pub fn dialog(&mut self, (line, column): (i32, i32), lines: &[Prompt], title: Ansi) {
        let half = (lines
            .iter()
            .map(|line| columns(&line.text))
            .max()
            .unwrap_or(0)
            + 5)
            / 4
            * 2;
        let top = line - lines.len() as i32 / 2;
        for line in top - 1..=top + lines.len() as i32 {
            self.print(
                (line, column - half),
                &" ".repeat(2 * half as usize),
                Ansi::Silver,
            );
        }
        for (line, prompt) in (top..).zip(lines) {
            let ink = if line == top { title } else { Ansi::Silver };
            self.prompt((line, column - columns(&prompt.text) / 2), prompt, ink);
        }
    }

    pub fn paint(&self, canvas: &mut Canvas) {
        canvas.clear(Ansi::Black.colour());
        for &(place, link) in &self.links {
            canvas.link(place, Some(link));
        }
        for (line, slots) in self.lines.iter().enumerate() {
            let y = 20.0 * line as f32;
            let mut x = 0.0;
            for run in slots.chunk_by(|a, b| a.paper == b.paper) {
                if run[0].paper != Ansi::Black {
                    canvas.fill(
                        rect(x, y, 10.0 * run.len() as f32, 20.0),
                        run[0].paper.colour(),
                    );
                }
                x += 10.0 * run.len() as f32;
            }
            for (column, slot) in slots.iter().enumerate() {
                let Some(character) = slot.character.filter(|&character| character != ' ') else {
                    continue;
                };
                let size = if width(character) == 1 { 18.0 } else { 19.0 };
                let width = 10.0 * width(character) as f32;
                let ink = Ink::new(size, slot.ink.colour()).mono();
                canvas.label(
                    rect(10.0 * column as f32, y, width, 20.0),
                    character.encode_utf8(&mut [0; 4]),
                    ink,
                );
            }
        }
    }
}

impl Ansi {
    fn colour(self) -> Colour {
        rgb(match self {
            Ansi::Black => 0x000000,
            Ansi::Red => 0xCD3131,
            Ansi::Green => 0x0DBC59,
            Ansi::Yellow => 0xE5D510,
            Ansi::Blue => 0x2452D8,
            Ansi::Magenta => 0xBC3FBC,
            Ansi::Cyan => 0x11B8CD,
            Ansi::Silver => 0xC0C0C0,
            Ansi::Grey => 0x767676,
            Ansi::White => 0xFFFFFF,
        })
    }
}
