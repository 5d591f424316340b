//! How a page's items look.

use super::layout::{Layout, Placed};
use super::page::{Item, ItemKind, Picture};
use crate::frame::paint::theme::*;
use crate::frame::paint::{Ansi, Canvas, Colour, Fade, Grid, Ink, Rect, rect, wrap};

const ARROW: f32 = 44.0;
const CORNER: f32 = 10.0;
const CARD_PICTURE: f32 = 64.0;
const CARD_DETAIL_TOP: f32 = 32.0;
const PADDING: f32 = 14.0;

fn note_ink(width: f32, colour: Colour) -> Ink {
    Ink::new(14.0, colour).within(width - 8.0)
}

pub fn note_height(text: &str, width: f32) -> f32 {
    let ink = note_ink(width, MUTED);
    wrap(text, ink).len() as f32 * ink.line_height()
}

/// The part of a choice that holds its value and both arrows.
pub fn value_area(label: &str, place: Rect) -> Rect {
    let width = if label.is_empty() {
        place.w
    } else {
        (place.w * 0.56).min(230.0)
    };
    Rect {
        x: place.right() - width,
        w: width,
        ..place
    }
}

pub fn chart_area(place: Rect) -> Rect {
    Rect {
        x: place.x + PADDING,
        w: place.w - 2.0 * PADDING,
        ..place
    }
}

impl Item<'_, ()> {
    fn draw(&self, canvas: &mut Canvas, place: Rect, has_focus: bool) {
        if !matches!(self.kind, ItemKind::Title | ItemKind::Note) {
            canvas.card(place, CORNER, if has_focus { RAISED } else { CARD });
        }
        let (_, middle) = place.centre();
        match &self.kind {
            ItemKind::Title => {
                let ink = Ink::new(24.0, self.colour).bold().within(place.w - 8.0);
                canvas.text((place.x + 4.0, middle - 12.0), &self.label, ink);
            }
            ItemKind::Note => {
                let top = middle - note_height(&self.label, place.w) / 2.0 + 2.5;
                canvas.paragraph(
                    (place.x + 4.0, top),
                    &self.label,
                    note_ink(place.w, self.colour),
                );
            }
            ItemKind::Button => {
                let colour = if self.is_usable() { self.colour } else { EDGE };
                let size = if place.w < 100.0 { 14.0 } else { 16.0 };
                canvas.button_label(place.inset(3.0), &self.label, Ink::new(size, colour));
            }
            ItemKind::Choice(value) => self.draw_choice(canvas, place, value),
            ItemKind::Entry { detail, value } => self.draw_entry(canvas, place, detail, value),
            ItemKind::Card { detail, picture } => self.draw_card(canvas, place, detail, picture),
            ItemKind::Figure(value) => {
                canvas.label(
                    rect(place.x + 5.0, place.y + 7.0, place.w - 10.0, 24.0),
                    value,
                    Ink::new(20.0, self.colour).bold(),
                );
                canvas.label(
                    rect(place.x + 3.0, place.y + 33.0, place.w - 6.0, 16.0),
                    &self.label,
                    Ink::new(12.0, MUTED),
                );
            }
            ItemKind::Chart { picture, .. } => picture(canvas, chart_area(place)),
        }
        if has_focus {
            canvas.outline(place, CORNER, 2.0, ACCENT);
        }
    }

    fn draw_choice(&self, canvas: &mut Canvas, place: Rect, value: &str) {
        let area = value_area(&self.label, place);
        let arrow = ARROW.min(area.w / 4.0);
        let ink = Ink::new(16.0, self.colour).within(area.x - place.x - PADDING);
        canvas.text(
            (place.x + PADDING, place.centre().1 - 8.0),
            &self.label,
            ink,
        );
        canvas.label(
            rect(area.x + arrow, area.y, area.w - 2.0 * arrow, area.h),
            value,
            Ink::new(16.0, ACCENT),
        );
        canvas.label(Rect { w: arrow, ..area }, "◀", Ink::new(12.0, MUTED));
        canvas.label(
            Rect {
                x: area.right() - arrow,
                w: arrow,
                ..area
            },
            "▶",
            Ink::new(12.0, MUTED),
        );
    }

    fn draw_entry(&self, canvas: &mut Canvas, place: Rect, detail: &str, value: &str) {
        let top = if detail.is_empty() {
            place.centre().1 - 8.0
        } else {
            place.y + 10.0
        };
        let value_ink = Ink::new(15.0, MUTED).right();
        canvas.text((place.right() - PADDING, top + 1.0), value, value_ink);
        let room = place.w - 2.0 * PADDING;
        let ink = Ink::new(16.0, self.colour)
            .bold()
            .within(room - 8.0 - value_ink.measure(value));
        canvas.text((place.x + PADDING, top), &self.label, ink);
        canvas.text(
            (place.x + PADDING, place.y + 33.0),
            detail,
            Ink::new(13.0, MUTED).within(room),
        );
    }

    fn draw_card(&self, canvas: &mut Canvas, place: Rect, detail: &str, picture: &Picture) {
        let frame = rect(place.x + 6.0, place.y + 6.0, CARD_PICTURE, place.h - 12.0);
        canvas.in_miniature(|canvas| picture(canvas, frame));
        canvas.outline(frame, 0.0, 1.0, EDGE);
        let left = frame.right() + 9.0;
        let ink = card_ink(place.w);
        let title = Ink::new(17.0, self.colour)
            .bold()
            .within(card_text_width(place.w));
        canvas.text((left, place.y + 9.0), &self.label, title);
        canvas.paragraph((left, place.y + CARD_DETAIL_TOP), detail, ink);
    }
}

impl Layout<'_> {
    pub fn draw(&self, canvas: &mut Canvas, scroll: f32, focus: Option<usize>) {
        canvas.clear(NIGHT);
        if let Some(stage) = &self.stage {
            (stage.picture)(canvas, self.stage_area);
        }
        canvas.clipped(self.panel, |canvas| {
            for (i, placed) in self.items.iter().enumerate() {
                let place = Rect {
                    y: placed.place.y - scroll,
                    ..placed.place
                };
                placed.item.draw(canvas, place, focus == Some(i));
            }
        });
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
        canvas.fade(rect(x, bottom - 48.0, w, 48.0), Fade::Up, NIGHT);
        let badge = rect(x + w / 2.0 - 22.0, bottom - 26.0, 44.0, 22.0);
        canvas.card(badge, 11.0, ACCENT);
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
                ItemKind::Card { detail, .. } => {
                    grid.print((line, 3), detail, Ansi::Grey);
                    line += 2;
                }
                _ => {}
            }
        }
    }
}

fn card_text_width(width: f32) -> f32 {
    width - CARD_PICTURE - 21.0
}

fn card_ink(width: f32) -> Ink {
    Ink::new(13.0, MUTED).within(card_text_width(width))
}

/// With two lines each, the menu's nine cards and its buttons fit the first window.
pub(super) fn card_height(detail: &str, width: f32) -> f32 {
    let ink = card_ink(width);
    CARD_DETAIL_TOP + wrap(detail, ink).len().max(2) as f32 * ink.line_height() + 3.0
}
