//! A whole page in a window, where it scrolls, and in a terminal.

use super::draw::PADDING;
use super::layout::{Layout, Placed};
use super::page::ItemKind;
use crate::frame::paint::theme::{ACCENT, CARD, MUTED, NIGHT};
use crate::frame::paint::{Ansi, Canvas, Fade, Grid, Ink, Rect, rect};

/// The strip that the ▼ has to itself.
const MORE_BELOW: f32 = 19.0;

impl Layout<'_> {
    pub fn draw(&self, canvas: &mut Canvas, scroll: f32, focus: Option<usize>) {
        canvas.clear(NIGHT);
        if let Some(stage) = &self.stage {
            (stage.picture)(canvas, self.stage_area);
        }
        let scrolled = |place: Rect| Rect {
            y: place.y - scroll,
            ..place
        };
        let strip = self.more_below(scroll).map_or(0.0, |_| MORE_BELOW);
        canvas.clipped(
            Rect {
                h: self.panel.h - strip,
                ..self.panel
            },
            |canvas| {
                for &place in &self.boxes {
                    canvas.card(scrolled(place), 14.0, CARD);
                }
                for (i, placed) in self
                    .items
                    .iter()
                    .enumerate()
                    .filter(|(_, placed)| !placed.is_fixed)
                {
                    let is_boxed = self
                        .boxes
                        .iter()
                        .any(|area| area.contains(placed.place.centre()));
                    placed
                        .item
                        .draw(canvas, scrolled(placed.place), focus == Some(i), is_boxed);
                }
            },
        );
        for (i, placed) in self
            .items
            .iter()
            .enumerate()
            .filter(|(_, placed)| placed.is_fixed)
        {
            placed
                .item
                .draw(canvas, placed.place, focus == Some(i), false);
        }
        if self.overflow > 0.0 {
            let share = self.panel.h / (self.panel.h + self.overflow);
            let thumb = rect(
                self.panel.right() - 7.0,
                self.panel.y + scroll * share,
                4.0,
                self.panel.h * share,
            );
            canvas.card(thumb, 2.0, MUTED);
        }
        if self.more_below(scroll).is_some() {
            self.draw_more_below(canvas);
        }
    }

    /// Where a press on the ▼ lands, if it shows. It is a finger's size, and larger than what is drawn.
    pub(super) fn more_below(&self, scroll: f32) -> Option<Rect> {
        let area = rect(
            self.panel.centre().0 - 36.0,
            self.panel.bottom() - 44.0,
            72.0,
            44.0,
        );
        (scroll + PADDING < self.overflow).then_some(area)
    }

    /// A page that ends between two rows would otherwise look complete.
    fn draw_more_below(&self, canvas: &mut Canvas) {
        let Rect { x, w, .. } = self.panel;
        let bottom = self.panel.bottom();
        canvas.fade(
            rect(x, bottom - MORE_BELOW - 10.0, w - 8.0, 10.0),
            Fade::Up,
            NIGHT,
        );
        let badge = rect(
            x + w / 2.0 - 22.0,
            bottom - MORE_BELOW,
            44.0,
            MORE_BELOW - 3.0,
        );
        canvas.card(badge, 8.0, ACCENT);
        canvas.label(badge, "▼", Ink::new(12.0, NIGHT));
    }

    /// The page as lines of a terminal.
    pub fn write(&self, grid: &mut Grid, focus: Option<usize>) {
        let mut line = 1;
        for (i, Placed { item, .. }) in self.items.iter().enumerate() {
            let label = format!(" {} ", item.label);
            if focus == Some(i) {
                grid.print((line, 1), ">", Ansi::Cyan);
                grid.write((line, 2), &label, Ansi::Black, Ansi::Cyan);
            } else {
                grid.print((line, 2), &label, Ansi::White);
            }
            line += 1;
            match &item.kind {
                ItemKind::Title => line += 1,
                ItemKind::Card { detail, .. } | ItemKind::Banner { detail, .. } => {
                    grid.print((line, 3), detail, Ansi::Grey);
                    line += 2;
                }
                _ => {}
            }
        }
    }
}
