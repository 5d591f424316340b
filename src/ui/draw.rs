//! How a page's items look.

use super::layout::ROW;
use super::page::{Item, ItemKind, Picture};
use crate::frame::paint::theme::*;
use crate::frame::paint::{Canvas, Colour, Ink, Rect, rect, wrap};

const ARROW: f32 = 44.0;
const CORNER: f32 = 10.0;
const CARD_PICTURE: f32 = 64.0;
const CARD_DETAIL_TOP: f32 = 32.0;
pub(super) const PADDING: f32 = 14.0;

const BANNER_TITLE: f32 = 36.0;
/// The room for a listed line's dot and number.
const LISTED_LEAD: f32 = 58.0;

/// `is_roomy` is for a large window, whose cards can be larger.
pub(super) fn height(item: &Item<()>, width: f32, is_roomy: bool) -> f32 {
    match &item.kind {
        ItemKind::Heading => 30.0,
        ItemKind::Note => note_height(&item.label, width) + 2.0,
        ItemKind::Entry { detail, .. } if !detail.is_empty() => {
            38.0 + detail_ink(width).height_of(detail)
        }
        ItemKind::Card { detail, .. } => {
            card_height(detail, width).max(if is_roomy { 104.0 } else { 0.0 })
        }
        ItemKind::Banner { detail, .. } => {
            let padding = 2.0 * item.banner_padding();
            let text = BANNER_TITLE + banner_ink(width - padding).height_of(detail);
            (text + padding).max(if is_roomy { 140.0 } else { 66.0 })
        }
        ItemKind::Listed { value, .. } => {
            ROW.max(listed_ink(width, value).height_of(&item.label) + 14.0)
        }
        ItemKind::Tile(_) => 74.0,
        ItemKind::Figure(_) => 56.0,
        ItemKind::Chart { height, .. } => *height,
        _ => ROW,
    }
}

fn detail_ink(width: f32) -> Ink {
    Ink::new(13.0, MUTED).within(width - 2.0 * PADDING)
}

fn banner_picture_width(width: f32) -> f32 {
    if width < 360.0 { 84.0 } else { 112.0 }
}

fn banner_ink(width: f32) -> Ink {
    Ink::new(15.0, MUTED).within(width - banner_picture_width(width) - PADDING)
}

fn listed_ink(width: f32, value: &str) -> Ink {
    let ink = Ink::new(15.0, TEXT);
    ink.within(width - LISTED_LEAD - 2.0 * PADDING - ink.bold().measure(value))
}

fn note_ink(width: f32, colour: Colour) -> Ink {
    Ink::new(14.0, colour).within(width - 8.0)
}

fn note_height(text: &str, width: f32) -> f32 {
    note_ink(width, MUTED).height_of(text)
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
    fn banner_padding(&self) -> f32 {
        if self.is_usable() { 12.0 } else { 0.0 }
    }

    fn background(&self, has_focus: bool, is_boxed: bool) -> Option<Colour> {
        match self.kind {
            ItemKind::Title | ItemKind::Heading | ItemKind::Note => None,
            ItemKind::Banner { .. } if !self.is_usable() => None,
            ItemKind::MainButton if self.is_usable() => Some(ACCENT),
            ItemKind::Tab { is_current: true }
            | ItemKind::Listed {
                is_current: true, ..
            } => Some(RAISED),
            _ if has_focus => Some(RAISED),
            ItemKind::Listed { .. } => None,
            ItemKind::Chart {
                has_card: false, ..
            } => None,
            _ => Some(if is_boxed { RAISED } else { CARD }),
        }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, place: Rect, has_focus: bool, is_boxed: bool) {
        if let Some(colour) = self.background(has_focus, is_boxed) {
            canvas.card(place, CORNER, colour);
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
            ItemKind::Heading => {
                let ink = Ink::new(17.0, self.colour).bold().within(place.w - 8.0);
                canvas.text((place.x + 4.0, place.bottom() - 21.0), &self.label, ink);
            }
            ItemKind::Button | ItemKind::MainButton | ItemKind::Tab { .. } => {
                self.draw_button(canvas, place)
            }
            ItemKind::Listed { number, value, .. } => {
                self.draw_listed(canvas, place, number, value)
            }
            ItemKind::Banner { detail, picture } => {
                self.draw_banner(canvas, place, detail, picture)
            }
            ItemKind::Tile(picture) => {
                canvas.in_miniature(|canvas| {
                    picture(
                        canvas,
                        rect(place.centre().0 - 26.0, place.y + 6.0, 52.0, 44.0),
                    )
                });
                let label = rect(place.x + 2.0, place.y + 52.0, place.w - 4.0, 18.0);
                canvas.label(label, &self.label, Ink::new(13.0, self.colour));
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
            ItemKind::Chart {
                picture,
                has_card: false,
                ..
            } => picture(canvas, place),
            ItemKind::Chart { picture, .. } => picture(canvas, chart_area(place)),
        }
        if has_focus {
            let colour = if matches!(self.kind, ItemKind::MainButton) {
                TEXT
            } else {
                ACCENT
            };
            canvas.outline(place, CORNER, 2.0, colour);
        }
    }

    fn draw_button(&self, canvas: &mut Canvas, place: Rect) {
        let size = if place.w < 120.0 { 14.0 } else { 16.0 };
        let ink = match self.kind {
            _ if !self.is_usable() => Ink::new(size, EDGE),
            ItemKind::MainButton => Ink::new(size, NIGHT).bold(),
            ItemKind::Tab { is_current: true } => {
                canvas.card(
                    rect(place.x + 10.0, place.bottom() - 5.0, place.w - 20.0, 3.0),
                    1.5,
                    ACCENT,
                );
                Ink::new(size, self.colour).bold()
            }
            _ => Ink::new(size, self.colour),
        };
        canvas.button_label(place.inset(3.0), &self.label, ink);
    }

    fn draw_listed(&self, canvas: &mut Canvas, place: Rect, number: &str, value: &str) {
        let middle = place.centre().1;
        canvas.card(
            rect(place.x + 10.0, middle - 4.5, 9.0, 9.0),
            4.5,
            self.colour,
        );
        canvas.text(
            (place.x + 25.0, middle - 7.0),
            number,
            Ink::new(14.0, MUTED).within(LISTED_LEAD - 26.0),
        );
        let ink = listed_ink(place.w, value);
        let top = middle - ink.height_of(&self.label) / 2.0 + 3.0;
        canvas.paragraph((place.x + LISTED_LEAD, top), &self.label, ink);
        canvas.text(
            (place.right() - PADDING, middle - 7.5),
            value,
            Ink::new(15.0, self.colour).bold().right(),
        );
    }

    fn draw_banner(&self, canvas: &mut Canvas, place: Rect, detail: &str, picture: &Picture) {
        let place = place.inset(self.banner_padding());
        let frame = Rect {
            w: banner_picture_width(place.w),
            ..place
        };
        canvas.in_miniature(|canvas| picture(canvas, frame));
        let left = frame.right() + PADDING;
        let size = if place.w < 420.0 { 19.0 } else { 24.0 };
        let title = Ink::new(size, self.colour)
            .bold()
            .within(place.right() - left);
        let ink = banner_ink(place.w);
        let spare = place.h - BANNER_TITLE - ink.height_of(detail);
        let top = place.y + if self.is_usable() { spare / 2.0 } else { 0.0 };
        canvas.text((left, top + 5.0), &self.label, title);
        canvas.paragraph((left, top + BANNER_TITLE + 3.0), detail, ink);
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
        let mut value_ink = Ink::new(15.0, MUTED).right();
        if let Some(colour) = self.mark {
            canvas.card(
                rect(place.x + 3.0, place.y + 9.0, 4.0, place.h - 18.0),
                2.0,
                colour,
            );
            value_ink = Ink::new(17.0, colour).bold().right();
        }
        canvas.text((place.right() - PADDING, top + 1.0), value, value_ink);
        let room = place.w - 2.0 * PADDING;
        let ink = Ink::new(16.0, self.colour)
            .bold()
            .within(room - 8.0 - value_ink.measure(value));
        canvas.text((place.x + PADDING, top), &self.label, ink);
        canvas.paragraph(
            (place.x + PADDING, place.y + 33.0),
            detail,
            detail_ink(place.w),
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
        let top = place.y + (place.h - card_height(detail, place.w)).max(0.0) / 2.0;
        canvas.text((left, top + 9.0), &self.label, title);
        canvas.paragraph((left, top + CARD_DETAIL_TOP), detail, ink);
    }
}

fn card_text_width(width: f32) -> f32 {
    width - CARD_PICTURE - 21.0
}

fn card_ink(width: f32) -> Ink {
    Ink::new(13.0, MUTED).within(card_text_width(width))
}

fn card_height(detail: &str, width: f32) -> f32 {
    let ink = card_ink(width);
    CARD_DETAIL_TOP + wrap(detail, ink).len().max(2) as f32 * ink.line_height() + 3.0
}
