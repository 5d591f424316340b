//! `fangkuai report`: what some matches say about one player.

use super::commands::{Failure, cannot_read, cannot_write, print_json};
use super::library::tell_about;
use crate::app::{Content, Intake};
use crate::coach::Fault;
use crate::error::Error;
use crate::formats::sim;
use crate::formats::text::{is_same_name, quoted};
use crate::import::AnyReplay;
use crate::platform::native::cores::on_every_core;
use crate::platform::native::files::{self, Files};
use crate::platform::native::given;
use crate::play::Rates;
use crate::report::{FEWEST_ROUNDS, Figure, Job, Played, Record, Report, Totals, html};
use crate::store::Summary;
use crate::store::library::count_names;
use crate::words::{Lang, Text};
use serde::Serialize;
use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;
use std::task::Poll;

#[derive(clap::Args)]
pub struct Options {
    /// Replays, folders or zips
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Whose report it is, in any letter case [default: the name that is in most matches]
    #[arg(long)]
    name: Option<String>,
    /// Leave out the habits and the causes, which take the time
    #[arg(long)]
    figures: bool,
    /// Also write it as a page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

struct Game {
    summary: Summary,
    /// Kept only if the coach will need it.
    text: String,
}

#[derive(Serialize)]
struct ReportLine<'a> {
    name: &'a str,
    matches: u32,
    rounds: u32,
    wins: u32,
    pieces: u64,
    attack: u64,
    dug: u64,
    #[serde(flatten)]
    rates: Rates,
    opponents: &'a [Record],
    #[serde(flatten)]
    coached: Option<Coached<'a>>,
}

#[derive(Serialize)]
struct Coached<'a> {
    accuracy: Option<f64>,
    causes: &'a BTreeMap<String, u32>,
    openers: &'a [Record],
    habits: Vec<HabitLine>,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<String>,
}

#[derive(Serialize)]
struct HabitLine {
    habit: Fault,
    title: String,
    sentence: String,
    times: u32,
    rows: f32,
    opponents_rows: f32,
}

fn as_game(content: Content, keeps_text: bool) -> Result<Game, Error> {
    let Content::Replay(replay) = content else {
        return Err(content.misplaced());
    };
    let summary = Summary::of_any(&replay);
    let text = match replay {
        _ if Totals::of_side(&summary, 0).is_none() => return Err(Error::NotAMatch),
        AnyReplay::Imported(import) if !import.is_a_match() => return Err(Error::NotAMatch),
        _ if !keeps_text => String::new(),
        AnyReplay::Imported(import) => import.text,
        AnyReplay::Ours(line) => sim::write_replay(&line.replay, &line.replay.outcome())?,
    };
    Ok(Game { summary, text })
}

/// A zip has several.
fn games_in(path: &PathBuf, keeps_text: bool) -> Vec<(String, Result<Game, Error>)> {
    let files = Files::new();
    let mut games = Vec::new();
    let mut intake = Intake::of_paths(vec![path.into()]).unwrap_or_default();
    loop {
        match intake.next(&files) {
            Poll::Pending => {}
            Poll::Ready(None) => return games,
            Poll::Ready(Some((name, content))) => games.push((
                name,
                content.and_then(|content| as_game(content, keeps_text)),
            )),
        }
    }
}

/// Our own replays have no names. In those, the player is the person, or else the left seat.
fn chosen_name(games: &[Game], asked: Option<&str>) -> Result<String, Error> {
    let names = count_names(games.iter().flat_map(|game| &game.summary.sides));
    let found = names
        .iter()
        .find(|(name, _)| asked.is_none_or(|asked| is_same_name(name, asked)));
    match (found, asked) {
        (Some((name, _)), _) => Ok(name.clone()),
        (None, Some(asked)) if !names.is_empty() => Err(Error::NoSuchName {
            name: quoted(asked),
            names: Vec::from_iter(names.iter().map(|(name, _)| quoted(name))).join(", "),
        }),
        (None, _) => Ok(asked.unwrap_or_default().into()),
    }
}

pub fn report(options: &Options, lang: Lang) -> Result<(), Failure> {
    let paths = given::with_folders_opened(options.files.clone());
    if paths.is_empty() {
        return Err(cannot_read(&options.files[0], Error::NoFiles).into());
    }
    let mut result = Ok(());
    let mut games = Vec::new();
    let mut keys = HashSet::new();
    for (file, game) in on_every_core(&paths, |path| games_in(path, !options.figures))
        .into_iter()
        .flatten()
    {
        match game {
            Ok(game) if keys.insert(game.summary.key.clone()) => games.push(game),
            Ok(_) => {}
            Err(why) => {
                tell_about(&file, &why, lang);
                result = Err(Failure::Reported);
            }
        }
    }
    let name = chosen_name(&games, options.name.as_deref())?;
    let side_in = |game: &Game| {
        game.summary
            .sides
            .iter()
            .position(|side| side.name.is_empty() || is_same_name(&side.name, &name))
    };
    games.retain(|game| side_in(game).is_some());
    games.sort_by_key(|game| game.summary.played_at);
    let findings = on_every_core(&games, |game| {
        (!options.figures).then(|| Job::finish(game.text.as_bytes()))
    });
    let played = games.iter().zip(&findings).filter_map(|(game, findings)| {
        Played::of(&game.summary, side_in(game)?, findings.as_ref(), lang)
    });
    let report = Report::of(&Vec::from_iter(played));
    print_json(&line(&report, &name, options.figures, lang))?;
    if let Some(path) = &options.html {
        let page = html::page(&report, &name, lang);
        files::write_whole(path, page.as_bytes(), true)
            .map_err(|error| cannot_write(path, error))?;
    }
    result
}

fn line<'a>(report: &'a Report, name: &'a str, figures_only: bool, lang: Lang) -> ReportLine<'a> {
    let totals = report.totals;
    let habits = report.habits.iter().map(|habit| HabitLine {
        habit: habit.fault,
        title: lang.text(habit.fault.text()),
        sentence: lang.text(habit.sentence()),
        times: habit.times,
        rows: (habit.rows * 100.0).round() / 100.0,
        opponents_rows: (habit.rivals_rows * 100.0).round() / 100.0,
    });
    ReportLine {
        name,
        matches: totals.matches,
        rounds: totals.rounds,
        wins: totals.wins,
        pieces: totals.pieces,
        attack: totals.attack,
        dug: totals.dug,
        rates: totals.rates(),
        opponents: &report.opponents,
        coached: (!figures_only).then(|| Coached {
            accuracy: totals
                .figure(Figure::Accuracy)
                .map(|accuracy| (accuracy * 10.0).round() / 10.0),
            causes: &report.causes,
            openers: &report.openers,
            habits: habits.collect(),
            note: (report.reviewed_rounds < FEWEST_ROUNDS)
                .then(|| lang.text(Text::TooFewRounds(FEWEST_ROUNDS))),
        }),
    }
}
