//! How a page's items look.

use super::{Item, Kind, Laid, Placed};
use crate::frame::paint::theme::*;
use crate::frame::paint::{Canvas, Ink, Rect, rect};

pub const NOTE: Ink = Ink::new(14.0, MUTED);
const ARROW: f32 = 44.0;

impl Placed<'_> {
    /// The part of a choice that holds its value and both arrows.
    pub fn value_area(&self) -> Rect {
        let width = if self.item.label.is_empty() {
            self.place.w
        } else {
            (self.place.w * 0.56).min(230.0)
        };
        Rect {
            x: self.place.right() - width,
            w: width,
            ..self.place
        }
    }

    fn draw(&self, canvas: &mut Canvas, scroll: f32, has_focus: bool) {
        let Item {
            kind,
            label,
            colour,
            deed,
            ..
        } = &self.item;
        let place = Rect {
            y: self.place.y - scroll,
            ..self.place
        };
        if !matches!(kind, Kind::Title | Kind::Note) {
            canvas.card(place, 10.0, if has_focus { RAISED } else { CARD });
        }
        let middle = place.centre().1;
        let ink = Ink::new(16.0, *colour);
        match kind {
            Kind::Title => canvas.text(
                (place.x + 4.0, middle - 12.0),
                label,
                Ink::new(24.0, *colour).bold().within(place.w - 8.0),
            ),
            Kind::Note => {
                let ink = Ink::new(14.0, *colour).within(place.w - 8.0);
                let height = crate::frame::paint::wrap(label, ink).len() as f32 * ink.line_height();
                canvas.paragraph((place.x + 4.0, middle - height / 2.0 + 2.5), label, ink);
            }
            Kind::Button => {
                let colour = if deed.is_some() { *colour } else { EDGE };
                canvas.label(
                    place.inset(5.0),
                    label,
                    Ink::new(if place.w < 100.0 { 14.0 } else { 16.0 }, colour),
                );
            }
            Kind::Choice(value) => {
                let area = Rect {
                    y: place.y,
                    ..self.value_area()
                };
                let arrow = ARROW.min(area.w / 4.0);
                canvas.text(
                    (place.x + 14.0, middle - 8.0),
                    label,
                    ink.within(area.x - place.x - 14.0),
                );
                canvas.label(
                    rect(area.x + arrow, area.y, area.w - 2.0 * arrow, area.h),
                    value,
                    Ink::new(16.0, ACCENT),
                );
                canvas.label(Rect { w: arrow, ..area }, "◀", Ink::new(11.0, MUTED));
                canvas.label(
                    Rect {
                        x: area.right() - arrow,
                        w: arrow,
                        ..area
                    },
                    "▶",
                    Ink::new(11.0, MUTED),
                );
            }
            Kind::Entry { detail, value } => {
                let value_ink = Ink::new(15.0, MUTED).right();
                let top = if detail.is_empty() {
                    middle - 8.0
                } else {
                    place.y + 10.0
                };
                canvas.text((place.right() - 14.0, top + 1.0), value, value_ink);
                canvas.text(
                    (place.x + 14.0, top),
                    label,
                    ink.bold().within(place.w - 36.0 - value_ink.measure(value)),
                );
                canvas.text(
                    (place.x + 14.0, place.y + 33.0),
                    detail,
                    Ink::new(13.0, MUTED).within(place.w - 28.0),
                );
            }
            Kind::Card { detail, picture } => {
                let frame = rect(place.x + 8.0, place.y + 8.0, 88.0, place.h - 16.0);
                picture(canvas, frame);
                canvas.outline(frame, 0.0, 1.0, EDGE);
                let left = frame.right() + 12.0;
                let width = place.right() - frame.right() - 20.0;
                canvas.text(
                    (left, place.y + 11.0),
                    label,
                    Ink::new(17.0, *colour).bold().within(width),
                );
                canvas.paragraph(
                    (left, place.y + 36.0),
                    detail,
                    Ink::new(13.0, MUTED).within(width),
                );
            }
            Kind::Figure(value) => {
                canvas.label(
                    rect(place.x + 5.0, place.y + 7.0, place.w - 10.0, 24.0),
                    value,
                    Ink::new(20.0, *colour).bold(),
                );
                canvas.label(
                    rect(place.x + 3.0, place.y + 33.0, place.w - 6.0, 16.0),
                    label,
                    Ink::new(12.0, MUTED),
                );
            }
            Kind::Picture { picture, .. } => picture(
                canvas,
                Rect {
                    y: place.y,
                    ..self.picture_area()
                },
            ),
        }
        if has_focus {
            canvas.outline(place, 10.0, 2.0, ACCENT);
        }
    }

    pub fn picture_area(&self) -> Rect {
        Rect {
            x: self.place.x + 14.0,
            w: self.place.w - 28.0,
            ..self.place
        }
    }
}

impl Laid<'_> {
    pub fn draw(&self, canvas: &mut Canvas, scroll: f32, focus: Option<usize>) {
        canvas.clear(NIGHT);
        if let Some((area, painter)) = &self.stage {
            painter(canvas, *area);
        }
        canvas.clipped(self.panel, |canvas| {
            for (i, placed) in self.items.iter().enumerate() {
                placed.draw(canvas, scroll, focus == Some(i));
            }
        });
        if self.overflow > 0.0 {
            let share = self.panel.h / (self.panel.h + self.overflow);
            canvas.card(
                rect(
                    self.panel.right() - 7.0,
                    self.panel.y + scroll * share,
                    4.0,
                    self.panel.h * share,
                ),
                2.0,
                EDGE,
            );
        }
    }

    /// The page as lines of a terminal.
    pub fn write(&self, grid: &mut crate::frame::paint::Grid, focus: usize) {
        use crate::frame::paint::Ansi;
        let mut line = 1;
        for (i, Placed { item, .. }) in self.items.iter().enumerate() {
            let (ink, paper) = if i == focus {
                (Ansi::Black, Ansi::Cyan)
            } else {
                (Ansi::White, Ansi::Black)
            };
            grid.print((line, 1), if i == focus { ">" } else { "" }, Ansi::Cyan);
            grid.write((line, 2), &format!(" {} ", item.label), ink, paper);
            if let Kind::Card { detail, .. } = item.kind {
                line += 1;
                grid.print((line, 3), detail, Ansi::Grey);
            }
            line += 1 + i32::from(matches!(item.kind, Kind::Title | Kind::Card { .. }));
        }
    }
}
