//! `fangkuai report`: what some matches say about one player.

use super::commands::{Failure, print_json};
use super::library::{intake_of, open_store, tell_about};
use super::output::Output;
use super::progress::finish;
use super::report_line::ReportLine;
use crate::app::intake::Intake;
use crate::error::Error;
use crate::formats::text::quoted;
use crate::import::{AnyReplay, Person, count_people};
use crate::jobs::Progress;
use crate::platform::native::warn;
use crate::report::judging::SumSide;
use crate::report::sprints::{Sprint, Sprints};
use crate::report::{Played, Report, Totals, html};
use crate::store::reviews::{Reviews, Sums, side_name};
use crate::store::summary::people_in;
use crate::store::{Examined, Store};
use crate::words::{Lang, Text};
use futures_util::stream::{self, StreamExt};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::PathBuf;
use std::pin::pin;

#[derive(Clone, clap::Args)]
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

fn sprint_in(game: &Examined) -> Option<Sprint> {
    let replay = game
        .summary
        .may_be_a_sprint()
        .then(|| AnyReplay::read(game.stored.as_bytes()))?;
    Sprint::of(&replay.ok()?)
}

/// A sprint will do as well.
fn as_match(game: Examined) -> Result<Examined, Error> {
    let totals = Totals::of_side(&game.summary, 0).ok_or(Error::NotAMatch)?;
    let is_solo = game.summary.sides.len() == 1 && totals.rounds + totals.rounds_left_out == 1;
    if is_solo && game.moves.is_some() && sprint_in(&game).is_none() {
        return Err(Error::NotAMatch);
    }
    Ok(game)
}

/// The games, and whether every file was one. Any other file is named on standard error.
async fn games_in(
    intake: Intake,
    keeps_text: bool,
    lang: Lang,
    store: &Store,
    progress: &Progress,
) -> (Vec<Examined>, bool) {
    let mut games = Vec::new();
    let mut are_all_read = true;
    let mut files = pin!(intake.examine_each(&*store.host, progress));
    while let Some((name, game, total)) = files.next().await {
        match game.and_then(as_match) {
            Ok(game) if keeps_text || game.summary.may_be_a_sprint() => games.push(game),
            Ok(game) => games.push(Examined {
                stored: String::new(),
                ..game
            }),
            Err(why) => {
                tell_about(&name, &why, lang);
                are_all_read = false;
            }
        }
        progress.reach(games.len(), total).await;
    }
    (games, are_all_read)
}

async fn sums_of(games: &[Examined], progress: &Progress) -> Sums {
    let sides = Vec::from_iter(
        games
            .iter()
            .flat_map(|game| (0..game.summary.sides.len()).map(move |side| (game, side))),
    );
    let each = stream::iter(&sides).map(async |&(game, side)| {
        let task = SumSide {
            side,
            known: Reviews::new(),
        };
        let (findings, _) = progress.ask(task, game.stored.as_bytes()).await;
        (side_name(game.summary.id, side), findings)
    });
    let mut each = pin!(each.buffer_unordered(progress.cores()));
    let mut sums = Sums::new();
    while let Some((name, findings)) = each.next().await {
        sums.insert(name, findings);
        progress.reach(sums.len(), sides.len()).await;
    }
    sums
}

/// A match that both players saved comes once, and everyone has their newest name.
fn each_once(games: Vec<Examined>) -> Vec<Examined> {
    let people = people_in(games.iter().map(|game| &game.summary));
    let mut kept: Vec<Examined> = Vec::new();
    let mut places_by_key: HashMap<String, Vec<usize>> = HashMap::new();
    for mut game in games {
        let places = places_by_key.entry(game.summary.key.clone()).or_default();
        let is_the_same = |&place: &usize| match (&kept[place].moves, &game.moves) {
            (Some(theirs), Some(own)) => own.agree_with(theirs),
            _ => true,
        };
        if !places.iter().any(is_the_same) {
            places.push(kept.len());
            game.summary.recognise(&people);
            kept.push(game);
        }
    }
    kept
}

/// Our own replays have no names. In those, the player is the person, or else the left seat.
fn chosen_player(games: &[Examined], asked: Option<&str>) -> Result<Person, Error> {
    let sides = games.iter().flat_map(|game| &game.summary.sides);
    let players = count_people(sides.map(|side| &side.person));
    let people = || players.iter().map(|(person, _)| person);
    let found = people().find(|person| asked.is_none_or(|asked| person.is_called(asked)));
    match (found, asked) {
        (Some(person), _) => Ok(person.clone()),
        (None, Some(asked)) if !players.is_empty() => Err(Error::NoSuchName {
            name: quoted(asked),
            names: Vec::from_iter(people().map(|person| quoted(&person.name))).join(", "),
        }),
        (None, _) => Ok(Person::new(asked.unwrap_or_default().into(), None)),
    }
}

pub fn report(options: &Options, lang: Lang) -> Result<(), Failure> {
    if let Some(path) = &options.html {
        Output::Report.check(path)?;
    }
    let intake = intake_of(options.files.clone())?;
    let options = options.clone();
    let work = async move |store, progress| write(&options, intake, lang, &store, &progress).await;
    finish(open_store().job(work), || false)
}

async fn write(
    options: &Options,
    intake: Intake,
    lang: Lang,
    store: &Store,
    progress: &Progress,
) -> Result<(), Failure> {
    let (games, are_all_read) = games_in(intake, !options.figures, lang, store, progress).await;
    if games.is_empty() {
        return Err(Error::NothingToReport.into());
    }
    let mut games = each_once(games);
    let player = chosen_player(&games, options.name.as_deref())?;
    let side_in = |game: &Examined| {
        let mut people = game.summary.sides.iter().map(|side| &side.person);
        people.position(|person| !person.has_a_name() || person.is(&player))
    };
    games.retain(|game| side_in(game).is_some());
    games.sort_by_key(|game| game.summary.played_at);
    let mut runs = Vec::new();
    games.retain(|game| {
        let sprint = sprint_in(game);
        let is_a_match = sprint.is_none();
        runs.extend(sprint);
        is_a_match
    });
    let sprints = Sprints::of(&runs);
    let sums = match options.figures {
        true => Sums::new(),
        false => sums_of(&games, progress).await,
    };
    let played = games
        .iter()
        .filter_map(|game| Played::of(&game.summary, side_in(game)?, &sums, lang));
    let report = Report::of(&Vec::from_iter(played), &BTreeMap::new());
    if report.totals.rounds_left_out > 0 {
        warn(&lang.text(Text::RoundsLeftOut(report.totals.rounds_left_out)));
    }
    print_json(&ReportLine::of(
        &report,
        sprints.as_ref(),
        &player.name,
        options.figures,
        lang,
    ))?;
    if let Some(path) = &options.html {
        let days = Vec::from_iter(games.iter().filter_map(day_played));
        let rules = BTreeSet::from_iter(
            games
                .iter()
                .filter_map(|game| game.summary.rules.as_deref()),
        );
        let heading = html::Heading {
            name: &player.name,
            days: [days.first(), days.last()].map(|day| day.map_or("", String::as_str)),
            rules: &Vec::from_iter(rules).join(", "),
            is_unfinished: false,
        };
        Output::Report.write(path, &html::page(&report, sprints.as_ref(), &heading, lang))?;
    }
    match are_all_read {
        true => Ok(()),
        false => Err(Failure::Reported),
    }
}

fn day_played(game: &Examined) -> Option<String> {
    let time = chrono::DateTime::from_timestamp(game.summary.played_at?, 0)?;
    Some(time.with_timezone(&chrono::Local).date_naive().to_string())
}
