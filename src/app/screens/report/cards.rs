//! The report's figures, habits and tables, as they are drawn.

use crate::app::screens::charts::{draw_bar, draw_trend};
use crate::app::services::Services;
use crate::frame::paint::theme::*;
use crate::frame::paint::{Colour, Ink, rect};
use crate::frame::{cell_rect, draw_tile};
use crate::play::Rank;
use crate::report::wording::{Card, Table};
use crate::report::{Figure, Report};
use crate::ui::Item;
use crate::words::{Lang, Text};

const TABLE_ROWS: usize = 6;
const TABLE_ROW: f32 = 29.0;
const TABLE_HEIGHT: f32 = 42.0 + TABLE_ROW * TABLE_ROWS as f32;
const NARROWEST_TABLE: f32 = 270.0;

pub fn progress<'a, M>(
    label: fn(usize, usize) -> Text<'static>,
    done: usize,
    count: usize,
    lang: Lang,
) -> Item<'a, M> {
    Item::chart(46.0, move |canvas, area| {
        let ink = Ink::new(13.0, TEXT).within(area.w);
        canvas.text((area.x, area.y + 9.0), &lang.text(label(done, count)), ink);
        draw_bar(
            canvas,
            rect(area.x, area.y + 30.0, area.w, 6.0),
            done as f32 / count as f32,
            ACCENT,
        );
    })
}

pub fn figure<M>(report: &Report, figure: Figure, lang: Lang) -> Item<'_, M> {
    let card = Item::chart(84.0, move |canvas, area| {
        let decimals = figure.decimals();
        canvas.text(
            (area.x, area.y + 11.0),
            &lang.text(figure.text()),
            Ink::new(13.0, MUTED).within(area.w - 40.0),
        );
        let Some(value) = report.totals.figure(figure) else {
            return canvas.text((area.x, area.y + 32.0), "…", Ink::new(26.0, MUTED));
        };
        canvas.text(
            (area.x, area.y + 32.0),
            &format!("{value:.decimals$}"),
            Ink::new(26.0, TEXT).bold().within(area.w / 2.0),
        );
        if let Some(change) = report.trend(figure) {
            let ink = Ink::new(13.0, if change >= 0.0 { GOOD } else { DANGER }).right();
            canvas.text(
                (area.right(), area.y + 11.0),
                &format!("{change:+.decimals$}"),
                ink,
            );
        }
        let rank = figure.rank_like(value);
        if let Some(rank) = rank {
            let ink = Ink::new(14.0, GOLD).bold().right().within(area.w / 2.0);
            canvas.text(
                (area.right(), area.y + 41.0),
                &lang.text(Text::LikeRank(rank.name())),
                ink,
            );
        }
        let share = rank.map_or(value as f32 / 100.0, |rank| {
            (usize::from(rank) + 1) as f32 / Rank::COUNT as f32
        });
        draw_bar(
            canvas,
            rect(area.x, area.y + 68.0, area.w, 5.0),
            share,
            ACCENT,
        );
    });
    card.at_least(160.0)
}

pub fn with_board<'a, M>(card: Card<'a>, services: &Services) -> Item<'a, M> {
    let look = services.look();
    Item::banner(card.title, card.lines.join("\n"), move |canvas, area| {
        let top = card.sketch.top();
        let board = area.inset(2.0).fit((10.0, (20 - top) as f32));
        let size = board.w / 10.0;
        canvas.card(board.inset(-2.0), 4.0, NIGHT);
        for ((row, col), tile, is_the_move) in card.sketch.cells() {
            let place = cell_rect((board.x, board.y), size, ((row - top) as i32, col as i32));
            draw_tile(canvas, place, tile, look);
            match is_the_move {
                true => canvas.outline(place, 0.0, 1.0, TEXT),
                false => canvas.fill(place, NIGHT.alpha(0.45)),
            }
        }
    })
}

pub fn table<'a, M>(table: Table, colour: Colour, lang: Lang) -> Item<'a, M> {
    let chart = Item::chart(TABLE_HEIGHT, move |canvas, area| {
        let small = Ink::new(13.0, MUTED).right();
        let room = area.w - small.measure(&table.columns) - 8.0;
        canvas.text(
            (area.x, area.y + 13.0),
            &table.title,
            Ink::new(16.0, TEXT).bold().within(room),
        );
        canvas.text((area.right(), area.y + 16.0), &table.columns, small);
        if table.rows.is_empty() {
            canvas.label(area, &lang.text(Text::NothingYet), Ink::new(14.0, MUTED));
        }
        for (number, row) in table.rows.iter().take(TABLE_ROWS).enumerate() {
            let top = area.y + 40.0 + TABLE_ROW * number as f32;
            let value_ink = Ink::new(14.0, MUTED).bold().right();
            let room = area.w - value_ink.measure(&row.value) - 8.0;
            canvas.text((area.x, top), &row.name, Ink::new(14.0, TEXT).within(room));
            canvas.text((area.right(), top), &row.value, value_ink);
            draw_bar(
                canvas,
                rect(area.x, top + 18.0, area.w, 4.0),
                row.share,
                colour,
            );
        }
    });
    chart.at_least(NARROWEST_TABLE)
}

pub fn rows_lost<'a, M>(report: &Report, lang: Lang) -> Item<'a, M> {
    let rows = report.smoothed_rows_lost();
    let chart = Item::chart(TABLE_HEIGHT, move |canvas, area| {
        canvas.text(
            (area.x, area.y + 13.0),
            &lang.text(Text::RowsLostPer100),
            Ink::new(16.0, TEXT).bold().within(area.w),
        );
        let Some(highest) = rows.iter().copied().reduce(f32::max) else {
            return canvas.label(area, &lang.text(Text::NothingYet), Ink::new(14.0, MUTED));
        };
        let highest = highest.ceil().max(1.0);
        let chart = rect(area.x + 28.0, area.y + 46.0, area.w - 28.0, area.h - 62.0);
        for (y, value) in [(chart.y, highest), (chart.bottom(), 0.0)] {
            canvas.text((area.x, y - 6.0), &value.to_string(), Ink::new(12.0, MUTED));
            canvas.rule(rect(chart.x, y, chart.w, 1.0), EDGE);
        }
        let heights = Vec::from_iter(rows.iter().map(|rows| Some(rows / highest)));
        draw_trend(canvas, chart, &heights, ACCENT);
    });
    chart.at_least(NARROWEST_TABLE)
}
