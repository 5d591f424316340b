//! The report as one page to send to a friend. It has no script, and loads nothing.

use super::{FEWEST_ROUNDS, Figure, Habit, Report, cause_text};
use crate::openers::Opener;
use crate::words::{Lang, Text};
use html_escape::encode_text;

const STYLE: &str = include_str!("style.css");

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

fn habit_card(habit: &Habit, lang: Lang) -> String {
    let mut board = String::new();
    for ((row, col), tile, is_the_move) in habit.typical.iter().flat_map(|sketch| sketch.cells()) {
        let colour = tile.kind().map_or('G', |kind| kind.letter());
        let light = if is_the_move { "move" } else { "stack" };
        board += &format!(
            r#"<rect x="{col}" y="{row}" width=".92" height=".92" class="{colour} {light}"/>"#
        );
    }
    let words = [
        tag("h3", &lang.text(habit.fault.text())),
        tag("b", &lang.text(Text::RowsARound(habit.rows))),
        tag("p", &lang.text(habit.sentence())),
        tag("p", &lang.text(habit.comparison())),
    ];
    format!(
        r#"<svg viewBox="0 0 10 20">{board}</svg>{}"#,
        words.concat()
    )
}

fn table(title: Text, rows: impl Iterator<Item = (String, String)>, lang: Lang) -> String {
    let rows = String::from_iter(
        rows.map(|(name, value)| format!("<tr>{}{}</tr>", tag("td", &name), tag("td", &value))),
    );
    format!("{}<table>{rows}</table>", tag("h3", &lang.text(title)))
}

pub fn page(report: &Report, name: &str, lang: Lang) -> String {
    let totals = &report.totals;

    let title = lang.text(Text::ReportOf(name));
    let mut body = tag("h1", &title)
        + &tag(
            "p",
            &lang.text(Text::ReportCovers(
                totals.matches,
                totals.rounds,
                totals.pieces,
            )),
        );
    if totals.rounds_left_out > 0 {
        body += &tag("p", &lang.text(Text::RoundsLeftOut(totals.rounds_left_out)));
    }
    body += &cards(
        Figure::ALL
            .into_iter()
            .filter_map(|figure| figure_card(report, figure, lang)),
    );
    let mut tables = Vec::new();
    if report.reviewed_rounds > 0 {
        body += &tag("h2", &lang.text(Text::WhatCostMost));
        body += &cards(report.habits.iter().map(|habit| habit_card(habit, lang)));
        if report.reviewed_rounds < FEWEST_ROUNDS {
            body += &tag("p", &lang.text(Text::TooFewRounds(FEWEST_ROUNDS)));
        }
        let causes = report
            .causes
            .iter()
            .map(|(cause, count)| (lang.text(cause_text(cause)), count.to_string()));
        let openers = report
            .openers
            .iter()
            .map(|record| (Opener::name_of(&record.name, lang), record.score()));
        tables.extend([
            table(Text::HowYouLose, causes, lang),
            table(Text::Openers, openers, lang),
        ]);
    }
    tables.push(table(
        Text::Opponents,
        report
            .opponents
            .iter()
            .map(|record| (record.name.clone(), record.score())),
        lang,
    ));
    body += &cards(tables.into_iter());
    format!(
        "{}{}\n<style>\n{STYLE}</style>\n{body}",
        head(lang),
        tag("title", &title)
    )
}
