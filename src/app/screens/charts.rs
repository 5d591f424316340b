//! Bars and lines, for the screens that show figures.

use crate::frame::paint::theme::{EDGE, MUTED, TEXT};
use crate::frame::paint::{Canvas, Colour, Ink, Rect, rect};
use crate::words::{Lang, Text};

/// Points that are closer together than this get no dots.
const ROOM_FOR_DOTS: f32 = 12.0;

pub fn draw_bar(canvas: &mut Canvas, track: Rect, share: f32, colour: Colour) {
    canvas.card(track, track.h / 2.0, EDGE.alpha(0.6));
    if share > 0.0 {
        canvas.card(
            Rect {
                w: (track.w * share.min(1.0)).max(track.h),
                ..track
            },
            track.h / 2.0,
            colour,
        );
    }
}

/// A line through evenly spaced heights, from 0 to 1. It goes straight over those that are missing.
pub fn draw_trend(canvas: &mut Canvas, area: Rect, heights: &[Option<f32>], colour: Colour) {
    let step = area.w / heights.len() as f32;
    let point = |(place, height): (usize, &Option<f32>)| {
        Some((
            area.x + step * (place as f32 + 0.5),
            area.bottom() - area.h * (*height)?,
        ))
    };
    let points = Vec::from_iter(heights.iter().enumerate().filter_map(point));
    for (&(left, from), &(right, to)) in points.iter().zip(points.iter().skip(1)) {
        let y_at = |x: f32| from + (to - from) * ((x - left) / (right - left)).clamp(0.0, 1.0);
        // The canvas draws only upright boxes, so a slope is a row of thin ones.
        for x in (left.round() as i32..right.round() as i32).map(|x| x as f32) {
            let top = y_at(x).min(y_at(x + 1.0));
            let rise = (y_at(x) - y_at(x + 1.0)).abs();
            canvas.fill(rect(x, top, 1.0, area.bottom() - top), colour.alpha(0.13));
            canvas.fill(rect(x, top - 1.0, 1.0, rise + 2.0), colour);
        }
    }
    if step >= ROOM_FOR_DOTS {
        for (x, y) in points {
            canvas.card(rect(x - 3.5, y - 3.5, 7.0, 7.0), 3.5, colour);
        }
    }
}

/// Lines of pieces a second on one scale, under a title. It leaves room for one line of labels below.
pub fn draw_paces(canvas: &mut Canvas, area: Rect, lines: &[(&[f32], Colour)], lang: Lang) {
    let paces = lines.iter().flat_map(|(paces, _)| paces.iter().copied());
    let fastest = paces.fold(0.1, f32::max);
    let top = area.y + 11.0;
    canvas.text((area.x, top), &lang.text(Text::Pace), Ink::new(14.0, TEXT));
    let peak = lang.text(Text::Peak(fastest));
    canvas.text((area.right(), top), &peak, Ink::new(13.0, MUTED).right());
    let chart = rect(area.x, area.y + 36.0, area.w, area.h - 58.0);
    canvas.rule(rect(chart.x, chart.bottom(), chart.w, 1.0), EDGE);
    for &(paces, colour) in lines {
        let heights = Vec::from_iter(paces.iter().map(|pace| Some(pace / fastest)));
        draw_trend(canvas, chart, &heights, colour);
    }
}
