//! The report's figures, habits and tables, as they are drawn.

use crate::app::screens::charts::{draw_bar, draw_trend};
use crate::app::screens::names::readable;
use crate::app::services::Services;
use crate::frame::draw_tile;
use crate::frame::paint::theme::*;
use crate::frame::paint::{Colour, Ink, rect};
use crate::openers::Opener;
use crate::play::Rank;
use crate::report::{Figure, Habit, Record, Report, cause_text};
use crate::ui::Item;
use crate::words::{Lang, Text};

/// A habit's board shows the rows from this one down, and any higher ones that have cells.
const HIGHEST_TOP: usize = 8;
const TABLE_ROWS: usize = 5;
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

pub fn habit<'a, M>(habit: &'a Habit, services: &Services) -> Item<'a, M> {
    let lang = services.lang();
    let look = services.look();
    let sentences = [
        Text::RowsARound(habit.rows),
        habit.sentence(),
        habit.comparison(),
    ]
    .map(|sentence| lang.text(sentence));
    let banner = Item::banner(
        lang.text(habit.fault.text()),
        sentences.join("\n"),
        move |canvas, area| {
            let cells = || habit.typical.iter().flat_map(|sketch| sketch.cells());
            // The empty top is left out, so that the cells are larger.
            let top = cells()
                .map(|((row, _), ..)| row)
                .fold(HIGHEST_TOP, usize::min);
            let board = area.inset(2.0).fit((10.0, (20 - top) as f32));
            let size = board.w / 10.0;
            canvas.card(board.inset(-2.0), 4.0, NIGHT);
            for ((row, col), tile, is_the_move) in cells() {
                let place = rect(
                    board.x + size * col as f32,
                    board.y + size * (row - top) as f32,
                    size,
                    size,
                );
                draw_tile(canvas, place, tile, look);
                match is_the_move {
                    true => canvas.outline(place, 0.0, 1.0, TEXT),
                    false => canvas.fill(place, NIGHT.alpha(0.45)),
                }
            }
        },
    );
    banner.coloured(ORANGE)
}

/// Each row has a name, a value, and how full its bar is.
fn table<'a, M>(
    title: String,
    rows: Vec<(String, String, f32)>,
    colour: Colour,
    lang: Lang,
) -> Item<'a, M> {
    let chart = Item::chart(TABLE_HEIGHT, move |canvas, area| {
        canvas.text(
            (area.x, area.y + 13.0),
            &title,
            Ink::new(16.0, TEXT).bold().within(area.w),
        );
        if rows.is_empty() {
            canvas.label(area, &lang.text(Text::NothingYet), Ink::new(14.0, MUTED));
        }
        for (number, (name, value, share)) in rows.iter().take(TABLE_ROWS).enumerate() {
            let top = area.y + 40.0 + TABLE_ROW * number as f32;
            let value_ink = Ink::new(14.0, MUTED).bold().right();
            canvas.text(
                (area.x, top),
                name,
                Ink::new(14.0, TEXT).within(area.w - value_ink.measure(value) - 8.0),
            );
            canvas.text((area.right(), top), value, value_ink);
            draw_bar(
                canvas,
                rect(area.x, top + 18.0, area.w, 4.0),
                *share,
                colour,
            );
        }
    });
    chart.at_least(NARROWEST_TABLE)
}

/// Each point is the mean of the last few games.
fn rows_lost<M>(rows: &[f32], lang: Lang) -> Item<'_, M> {
    const SMOOTHED_OVER: usize = 5;
    let chart = Item::chart(TABLE_HEIGHT, move |canvas, area| {
        canvas.text(
            (area.x, area.y + 13.0),
            &lang.text(Text::RowsLostARound),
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
        let mean_until = |game: usize| {
            let recent = &rows[(game + 1).saturating_sub(SMOOTHED_OVER)..=game];
            Some(recent.iter().sum::<f32>() / recent.len() as f32 / highest)
        };
        draw_trend(
            canvas,
            chart,
            &Vec::from_iter((0..rows.len()).map(mean_until)),
            ACCENT,
        );
    });
    chart.at_least(NARROWEST_TABLE)
}

pub fn tables<M>(report: &Report, lang: Lang) -> [Item<'_, M>; 4] {
    let losses: u32 = report.causes.values().sum();
    let mut causes = Vec::from_iter(&report.causes);
    causes.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    let cause = |(cause, &count): (&String, &u32)| {
        let share = count as f32 / losses as f32;
        (
            lang.text(cause_text(cause)),
            format!("{:.0}%", 100.0 * share),
            share,
        )
    };
    let result = |name: String, record: &Record| {
        (
            name,
            record.score(),
            record.wins as f32 / record.rounds.max(1) as f32,
        )
    };
    let openers = report
        .openers
        .iter()
        .map(|record| result(Opener::name_of(&record.name, lang), record));
    let opponents = report
        .opponents
        .iter()
        .map(|record| result(readable(&record.name), record));
    [
        table(
            lang.text(Text::HowYouLose),
            causes.into_iter().map(cause).collect(),
            DANGER,
            lang,
        ),
        rows_lost(&report.rows_lost, lang),
        table(lang.text(Text::Openers), openers.collect(), GOOD, lang),
        table(lang.text(Text::Opponents), opponents.collect(), GOOD, lang),
    ]
}
