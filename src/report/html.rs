//! The report as one page to send to a friend. It has no script, and loads nothing.

use super::sprints::Sprints;
use super::wording::{Card, Table};
use super::{Figure, Report};
use crate::words::{Lang, Text};
use html_escape::encode_text;

const STYLE: &str = include_str!("style.css");

/// What the page says of its games.
pub struct Heading<'a> {
    pub name: &'a str,
    /// The first and the last. Empty if they are not known.
    pub days: [&'a str; 2],
    pub rules: &'a str,
    /// The coach had not been through every game.
    pub is_unfinished: bool,
}

fn head(lang: Lang) -> String {
    include_str!("head.html").replace("{{lang}}", lang.name())
}

/// Whether a file is a page that `page` wrote. Any other page is somebody's own work.
pub fn is_one(file: &[u8]) -> bool {
    let after_head = |lang| file.strip_prefix(head(lang).as_bytes());
    let Some(rest) = Lang::ALL.into_iter().find_map(after_head) else {
        return false;
    };
    let rest = String::from_utf8_lossy(rest);
    let has_our_parts = ["</title>\n<style>\n", "</style>\n<h1>"]
        .iter()
        .all(|part| rest.contains(part));
    rest.starts_with("<title>") && has_our_parts && rest.ends_with("</main>\n")
}

fn tag(name: &str, text: &str) -> String {
    format!("<{name}>{}</{name}>", encode_text(text))
}

fn cards(each: impl Iterator<Item = String>) -> String {
    let cards = String::from_iter(each.map(|card| format!("<section>{card}</section>\n")));
    format!("<main>\n{cards}</main>\n")
}

fn figure_card(report: &Report, figure: Figure, lang: Lang) -> Option<String> {
    let value = report.totals.figure(figure)?;
    let decimals = figure.decimals();
    let like = figure
        .rank_like(value)
        .map(|rank| lang.text(Text::LikeRank(rank.name())));
    let trend = report
        .trend(figure)
        .map(|change| format!("{change:+.decimals$}"));
    let remarks = Vec::from_iter(like.into_iter().chain(trend)).join(" · ");
    Some(
        tag("p", &lang.text(figure.text()))
            + &tag("b", &format!("{value:.decimals$}"))
            + &tag("p", &remarks),
    )
}

fn card(card: &Card) -> String {
    let mut board = String::new();
    for ((row, col), tile, is_the_move) in card.sketch.cells() {
        let colour = tile.kind().map_or('G', |kind| kind.letter());
        let light = if is_the_move { "move" } else { "stack" };
        board += &format!(
            r#"<rect x="{col}" y="{row}" width=".92" height=".92" class="{colour} {light}"/>"#
        );
    }
    let top = card.sketch.top();
    let lines = String::from_iter(card.lines.iter().map(|line| tag("p", line)));
    format!(
        r#"<svg viewBox="0 {top} 10 {}">{board}</svg>{}{lines}"#,
        20 - top,
        tag("h3", &card.title)
    )
}

fn table(table: &Table) -> String {
    let mut rows = String::new();
    for row in &table.rows {
        rows += &format!("<tr>{}{}</tr>", tag("td", &row.name), tag("td", &row.value));
    }
    format!(
        "{}{}<table>{rows}</table>",
        tag("h3", &table.title),
        tag("p", &table.columns)
    )
}

/// As the screen's chart, with each game from the left.
fn rows_lost(report: &Report, lang: Lang) -> String {
    let rows = report.smoothed_rows_lost();
    let highest = rows.iter().copied().fold(1.0, f32::max);
    let point = |(game, rows): (usize, &f32)| format!("{game},{:.1} ", highest - rows);
    let points = String::from_iter(rows.iter().enumerate().map(point));
    let frame = format!(
        r#"viewBox="0 0 {} {highest:.1}" preserveAspectRatio="none""#,
        rows.len().max(2) - 1
    );
    let title =
        tag("h3", &lang.text(Text::RowsLostPer100)) + &tag("p", &format!("0 – {highest:.0}"));
    format!(r#"{title}<svg class="chart" {frame}><polyline points="{points}"/></svg>"#)
}

fn matches(report: &Report, heading: &Heading, lang: Lang) -> String {
    let totals = &report.totals;
    let paragraph = |text| tag("p", &lang.text(text));
    let title = |text| tag("h2", &lang.text(text));
    let days = heading.days.join(" – ");
    let mut covers = vec![
        lang.text(Text::ReportCovers(
            totals.matches,
            totals.rounds,
            totals.pieces,
        )),
        heading.rules.into(),
    ];
    covers.extend((!heading.days[0].is_empty()).then_some(days));
    let mut body = tag("p", &covers.join(" · "));
    if totals.rounds_left_out > 0 {
        body += &paragraph(Text::RoundsLeftOut(totals.rounds_left_out));
    }
    if heading.is_unfinished {
        body += &paragraph(Text::CoachHadNotFinished(
            report.reviewed_rounds,
            totals.rounds,
        ));
    }
    if report.reviewed_rounds > 0 {
        body += &title(Text::WhatStandsOut);
        body += &cards(report.habit_cards(lang).iter().map(card));
        body.extend(report.why_no_habit().map(paragraph));
        body.extend(report.remarks(lang).iter().map(|remark| tag("p", remark)));
    }
    body += &title(Text::Figures);
    body += &cards(
        Figure::ALL
            .into_iter()
            .filter_map(|figure| figure_card(report, figure, lang)),
    );
    if report.reviewed_rounds > 0 {
        body += &cards([table(&report.losses(lang)), rows_lost(report, lang)].into_iter());
    }
    body += &title(Text::Style);
    body += &cards(report.style_tables(lang).iter().map(table));
    if !report.openings.is_empty() {
        body += &title(Text::Openers);
        body += &cards(report.opening_cards(lang).iter().map(card));
    }
    body + &cards([table(&report.opponents_table(lang))].into_iter())
}

pub fn page(report: &Report, sprints: Option<&Sprints>, heading: &Heading, lang: Lang) -> String {
    let title = lang.text(Text::ReportOf(heading.name));
    let mut body = tag("h1", &title);
    if report.totals.rounds + report.totals.rounds_left_out > 0 || sprints.is_none() {
        body += &matches(report, heading, lang);
    }
    if let Some(sprints) = sprints {
        body += &tag("h2", &lang.text(Text::Sprints));
        body += &cards(sprints.tables(lang).iter().map(table));
    }
    format!(
        "{}{}\n<style>\n{STYLE}</style>\n{body}",
        head(lang),
        tag("title", &title)
    )
}
