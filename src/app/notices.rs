//! The short messages that show over whatever screen is open.

use crate::frame::paint::theme::{ACCENT, RAISED, TEXT};
use crate::frame::paint::{Ansi, Canvas, Grid, Ink, Rect, Size, columns, rect};
use crate::game::Millis;

const MAX_SHOWN: usize = 4;
const GAP: f32 = 6.0;
const STEP: f32 = 16.0;

struct Notice {
    text: String,
    time_left: Millis,
}

impl Notice {
    fn size(&self, room: f32) -> Size {
        let ink = ink(room);
        (
            ink.width_of(&self.text) + 28.0,
            ink.height_of(&self.text) + 16.0,
        )
    }
}

fn ink(room: f32) -> Ink {
    Ink::new(14.0, TEXT).within((room - 52.0).min(480.0))
}

/// Oldest first.
#[derive(Default)]
pub struct Notices(Vec<Notice>);

impl Notices {
    pub const BRIEFLY: Millis = 2500;
    pub const LONG: Millis = 10_000;

    pub fn show(&mut self, text: String, time: Millis) {
        self.0.retain(|notice| notice.text != text);
        if self.0.len() == MAX_SHOWN {
            self.0.remove(0);
        }
        self.0.push(Notice {
            text,
            time_left: time,
        });
    }

    pub fn advance(&mut self, passed: Millis) {
        for notice in &mut self.0 {
            notice.time_left -= passed;
        }
        self.0.retain(|notice| notice.time_left > 0);
    }

    pub fn time_to_next_end(&self) -> Option<Millis> {
        self.0.iter().map(|notice| notice.time_left).min()
    }

    /// Of them all together, in an area of this width.
    pub fn height(&self, width: f32) -> f32 {
        let heights = self.0.iter().map(|notice| notice.size(width).1 + GAP);
        heights
            .reduce(|sum, height| sum + height)
            .map_or(0.0, |sum| sum + GAP)
    }

    /// As high in an area as they can be without covering any writing.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let Some(width) = self
            .0
            .iter()
            .map(|notice| notice.size(area.w).0)
            .reduce(f32::max)
        else {
            return;
        };
        let height = self.height(area.w);
        let steps = ((area.h - height).max(0.0) / STEP) as usize;
        let tops = (0..=steps).map(|step| area.y + STEP * step as f32);
        let covered =
            |&top: &f32| canvas.letters_in(rect(area.centre().0 - width / 2.0, top, width, height));
        let mut top = tops.min_by_key(covered).unwrap_or(area.y) + GAP;
        for notice in &self.0 {
            let (width, height) = notice.size(area.w);
            let card = rect(area.centre().0 - width / 2.0, top, width, height);
            canvas.card(card, 10.0, RAISED);
            canvas.outline(card, 10.0, 1.0, ACCENT);
            canvas.paragraph((card.x + 14.0, card.y + 11.0), &notice.text, ink(area.w));
            top += height + GAP;
        }
    }

    /// The newest, along the bottom of a terminal.
    pub fn write(&self, grid: &mut Grid) {
        let Some(notice) = self.0.last() else { return };
        let (width, height) = grid.size();
        let mut lines = vec![String::new()];
        for character in notice.text.chars() {
            match lines.last_mut() {
                Some(line) if columns(line) < width as i32 - 3 => line.push(character),
                _ => lines.push(character.into()),
            }
        }
        let top = height as i32 - lines.len() as i32;
        for (number, line) in (top..).zip(lines) {
            grid.write(
                (number, 0),
                &format!(" {line:width$}"),
                Ansi::Black,
                Ansi::Silver,
            );
        }
    }
}
