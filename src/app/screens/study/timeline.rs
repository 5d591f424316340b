//! The whole round on one line: the player's danger and attacks above it, the rival's below, and the faults.

use super::Study;
use super::verdict::colour;
use crate::coach::{Grade, Review};
use crate::frame::clock;
use crate::frame::paint::theme::*;
use crate::frame::paint::{Canvas, Colour, Ink, Rect, rect};
use crate::game::Millis;
use crate::words::{Lang, Text};

/// The danger is drawn in strips this wide, so a long game takes no longer than a short one.
const STRIP: f32 = 2.0;
/// An attack of so many rows reaches the edge.
const FULL_ATTACK: f32 = 10.0;
const CAPTIONS: f32 = 20.0;

/// One side's half of the chart.
struct Half {
    area: Rect,
    /// Up for the player, and down for the rival.
    is_up: bool,
    length: Millis,
}

impl Half {
    fn bar(&self, x: f32, width: f32, share: f32) -> Rect {
        let height = self.area.h * share.min(1.0);
        let y = if self.is_up {
            self.area.bottom() - height
        } else {
            self.area.y
        };
        rect(x, y, width, height)
    }

    fn draw(&self, canvas: &mut Canvas, review: &Review, shade: Colour) {
        let strips = (self.area.w / STRIP).max(1.0) as Millis;
        let mut first = 0;
        let mut danger = 0.0;
        let mut marks = Vec::new();
        for strip in 0..strips {
            let x = self.area.x + STRIP * strip as f32;
            let until = self.length * (strip + 1) / strips;
            let end = review
                .turns
                .partition_point(|turn| turn.appeared.time.max(0) + turn.time <= until)
                .max(first);
            if end > first {
                // The root, so that a small danger shows too.
                danger = review.danger(end - 1).sqrt();
            }
            let bar = self.bar(x, STRIP, danger);
            let edge = if self.is_up { bar.y } else { bar.bottom() };
            canvas.fill(bar, shade.alpha(0.22));
            canvas.fill(rect(x, edge - 0.75, STRIP, 1.5), shade);
            let attack = review.turns[first..end]
                .iter()
                .map(|turn| turn.lock.reward.attack())
                .max();
            let grade = review
                .verdicts
                .iter()
                .take(end)
                .skip(first)
                .map(|verdict| verdict.grade)
                .max();
            marks.push((
                x,
                edge,
                attack.unwrap_or(0),
                grade.filter(|&grade| grade >= Grade::Mistake),
            ));
            first = end;
        }
        for &(x, _, attack, _) in marks.iter().filter(|mark| mark.2 > 0) {
            let bar = self.bar(x, 3.0, attack as f32 / FULL_ATTACK);
            canvas.fill(bar, GOLD.alpha(if self.is_up { 1.0 } else { 0.5 }));
        }
        for (x, y, _, grade) in marks {
            if let Some(grade) = grade {
                // At the greatest danger, a dot would cover the captions.
                let y = y.max(self.area.y + 5.5);
                canvas.card(rect(x - 4.5, y - 5.5, 11.0, 11.0), 5.5, CARD);
                canvas.card(rect(x - 3.0, y - 4.0, 8.0, 8.0), 4.0, colour(grade));
            }
        }
    }
}

impl Study {
    pub(super) fn draw_timeline(&self, canvas: &mut Canvas, area: Rect, lang: Lang) {
        let length = self.round.recording.length().max(1);
        let small = Ink::new(12.0, MUTED);
        let times = format!("{} / {}", clock(self.time(), 1), clock(length, 1));
        let caption = lang.text(if self.round.rival.is_some() {
            Text::TimelineOfTwo
        } else {
            Text::Danger
        });
        canvas.text((area.right(), area.y + 6.0), &times, small.right());
        if small.measure(&caption) + small.measure(&times) + 16.0 < area.w {
            canvas.text((area.x, area.y + 6.0), &caption, small);
        }
        let chart = rect(area.x, area.y + CAPTIONS, area.w, area.h - CAPTIONS - 6.0);
        let upper = Rect {
            h: chart.h * if self.round.rival.is_some() { 0.6 } else { 1.0 },
            ..chart
        };
        canvas.rule(rect(chart.x, upper.bottom(), chart.w, 1.0), EDGE);
        if let Some(rival) = &self.round.rival {
            let area = rect(chart.x, upper.bottom() + 1.0, chart.w, chart.h - upper.h);
            Half {
                area,
                is_up: false,
                length,
            }
            .draw(canvas, rival, MUTED);
        }
        Half {
            area: upper,
            is_up: true,
            length,
        }
        .draw(canvas, self.review(), ACCENT);
        let now = chart.x + chart.w * self.time() as f32 / length as f32;
        canvas.rule(rect(now - 1.0, chart.y - 1.0, 2.0, chart.h + 4.0), TEXT);
    }
}
