//! The review's graph of the whole game.

use crate::coach::{Grade, Review};
use crate::frame::paint::theme::*;
use crate::frame::paint::{Canvas, Colour, Ink, Rect, rect};

use crate::words::{Lang, Text};

/// A long game has more pieces than the graph has pixels, so each bar then shows the worst of a few.
const MAX_BARS: usize = 150;

pub fn colour(grade: Grade) -> Colour {
    match grade {
        Grade::Best => GOOD,
        Grade::Good => ACCENT,
        Grade::Inaccuracy => GOLD,
        Grade::Mistake => ORANGE,
        Grade::Blunder => DANGER,
    }
}

pub fn draw(canvas: &mut Canvas, area: Rect, review: &Review, selected: usize, lang: Lang) {
    let chart = rect(area.x, area.y + 26.0, area.w, area.h - 58.0);
    let piece_width = chart.w / review.turns.len() as f32;
    canvas.text(
        (area.x, area.y + 8.0),
        &lang.text(Text::Danger),
        Ink::new(12.0, MUTED),
    );
    let mut left = chart.x;
    let size = review.turns.len().div_ceil(MAX_BARS);
    for (first, group) in (0..).step_by(size).zip(review.verdicts.chunks(size)) {
        let danger = (first..first + group.len())
            .map(|piece| review.danger(piece))
            .fold(0.0, f32::max);
        let grade = group
            .iter()
            .map(|verdict| verdict.grade)
            .max()
            .unwrap_or(Grade::Best);
        let height = chart.h * danger;
        let bar = rect(
            left,
            chart.bottom() - height,
            piece_width * group.len() as f32,
            height,
        );
        canvas.fill(bar, ACCENT.alpha(0.2));
        canvas.rule(Rect { h: 2.0, ..bar }, ACCENT);
        canvas.rule(rect(left, chart.bottom() + 2.0, bar.w, 4.0), colour(grade));
        if grade >= Grade::Mistake {
            canvas.card(
                rect(bar.centre().0 - 4.0, bar.y - 3.0, 8.0, 8.0),
                4.0,
                colour(grade),
            );
        }
        left = bar.right();
    }
    let marker = chart.x + piece_width * (selected as f32 + 0.5);
    canvas.rule(rect(marker - 1.0, chart.y - 2.0, 2.0, chart.h + 9.0), TEXT);
    draw_tally(
        canvas,
        rect(area.x, area.bottom() - 22.0, area.w, 16.0),
        review,
        lang,
    );
}

fn draw_tally(canvas: &mut Canvas, line: Rect, review: &Review, lang: Lang) {
    let labels = Grade::ALL.map(|grade| {
        let count = review
            .verdicts
            .iter()
            .filter(|verdict| verdict.grade == grade)
            .count();
        format!("{count} {}", lang.text(grade.text()))
    });
    let natural_width = |label: &String| Ink::new(12.0, TEXT).measure(label) + 8.0;
    let total: f32 = labels.iter().map(natural_width).sum();
    let mut left = line.x;
    for (label, grade) in labels.iter().zip(Grade::ALL) {
        let width = line.w * natural_width(label) / total;
        canvas.label(
            rect(left, line.y, width, line.h),
            label,
            Ink::new(12.0, colour(grade)),
        );
        left += width;
    }
}
