//! What many matches say about one player. docs/report.md gives the method.

mod findings;
pub mod html;
pub mod judging;
mod totals;

pub use findings::{Example, SideFindings, Sketch};
pub use totals::{Figure, Totals};

use crate::coach::Fault;
use crate::import::Person;
use crate::play::Driver;
use crate::store::Summary;
use crate::store::reviews::{Sums, side_name};
use crate::words::{Lang, Text};
use findings::HabitCount;
use std::collections::BTreeMap;

/// With fewer rounds, the order of a player's habits is mostly chance.
pub const FEWEST_ROUNDS: u32 = 10;
const HABITS_NAMED: usize = 3;
const EXAMPLES_LISTED: usize = 60;

/// One of the player's games.
pub struct Played<'a> {
    pub own: Totals,
    pub opponents: Vec<Person>,
    /// These are missing until the coach has been through them.
    pub findings: Option<&'a SideFindings>,
    pub rivals_findings: Vec<&'a SideFindings>,
}

pub struct Habit {
    pub fault: Fault,
    pub times: u32,
    /// Lost a round, by the player and by their opponents.
    pub rows: f32,
    pub rivals_rows: Option<f32>,
    /// The most costly first, each with its game's place in the report's list.
    pub examples: Vec<(usize, Example)>,
    /// Of middling cost among each game's worst.
    pub typical: Option<Sketch>,
}

#[derive(serde::Serialize)]
pub struct Record {
    pub name: String,
    pub rounds: u32,
    pub wins: u32,
}

#[derive(Default)]
pub struct Report {
    pub totals: Totals,
    /// The older half of the games, and the newer.
    pub halves: [Totals; 2],
    /// Those that the coach has been through.
    pub reviewed_rounds: u32,
    pub habits: Vec<Habit>,
    /// The rows that all faults cost a round, in each reviewed game.
    pub rows_lost: Vec<f32>,
    pub causes: BTreeMap<String, u32>,
    /// The most played first. An opener's name is its English one.
    pub openers: Vec<Record>,
    pub opponents: Vec<Record>,
}

impl Record {
    /// Such as "3 : 2", with the wins first.
    pub fn score(&self) -> String {
        format!("{} : {}", self.wins, self.rounds.saturating_sub(self.wins))
    }
}

/// Everyone who played against this side.
pub fn opponents_of(summary: &Summary, side: usize, lang: Lang) -> Vec<Person> {
    let name = match summary.round.map(|round| round.rival) {
        Some(Driver::Bot(strength)) => Text::BotOfStrength(strength),
        Some(Driver::Ranked(rank)) => Text::BotOfRank(rank.name()),
        Some(Driver::Friend | Driver::Person) => Text::Friend,
        None => {
            let mut people = Vec::from_iter(summary.sides.iter().map(|side| side.person.clone()));
            people.remove(side);
            return people;
        }
    };
    vec![Person::new(lang.text(name), None)]
}

/// Each comes with what tells it from the others, its name, and some rounds and wins.
fn records(each: impl Iterator<Item = (String, String, u32, u32)>) -> Vec<Record> {
    let mut by_key: BTreeMap<String, Record> = BTreeMap::new();
    for (key, name, rounds, wins) in each.filter(|&(_, _, rounds, _)| rounds > 0) {
        let record = by_key.entry(key).or_insert(Record {
            name,
            rounds: 0,
            wins: 0,
        });
        record.rounds += rounds;
        record.wins += wins;
    }
    let mut records = Vec::from_iter(by_key.into_values());
    records.sort_by_key(|record| std::cmp::Reverse(record.rounds));
    records
}

impl<'a> Played<'a> {
    pub fn of(summary: &Summary, side: usize, sums: &'a Sums, lang: Lang) -> Option<Played<'a>> {
        let findings = |side| {
            sums.get(&side_name(summary.id, side))
                .filter(|found| found.rounds > 0)
        };
        let rivals = (0..summary.sides.len()).filter(|&other| other != side);
        Some(Played {
            own: Totals::of_side(summary, side)?,
            opponents: opponents_of(summary, side, lang),
            findings: findings(side),
            rivals_findings: rivals.filter_map(findings).collect(),
        })
    }

    fn totals(&self) -> Totals {
        let found = self.findings;
        Totals {
            judged: found.map_or(0, |found| found.pieces),
            marks: found.map_or(0.0, |found| found.marks),
            ..self.own
        }
    }
}

impl Report {
    /// `games` are in the order played.
    pub fn of(games: &[Played]) -> Report {
        let reviewed = || games.iter().filter_map(|game| game.findings);
        let sum = |games: &[Played]| {
            games
                .iter()
                .map(Played::totals)
                .fold(Totals::default(), Totals::plus)
        };
        let (older, newer) = games.split_at(games.len() / 2);
        let mut report = Report {
            totals: sum(games),
            halves: [sum(older), sum(newer)],
            reviewed_rounds: reviewed().map(|side| side.rounds).sum(),
            rows_lost: reviewed().map(SideFindings::rows_lost_a_round).collect(),
            openers: records(reviewed().flat_map(|side| {
                side.openers
                    .iter()
                    .map(|(name, [rounds, wins])| (name.clone(), name.clone(), *rounds, *wins))
            })),
            opponents: records(games.iter().flat_map(|game| {
                let Totals { rounds, wins, .. } = game.own;
                let opponents = game.opponents.iter();
                opponents.map(move |person| (person.key(), person.name.clone(), rounds, wins))
            })),
            ..Report::default()
        };
        for (cause, count) in reviewed().flat_map(|side| &side.causes) {
            *report.causes.entry(cause.clone()).or_default() += count;
        }
        if report.reviewed_rounds >= FEWEST_ROUNDS {
            report.habits = Fault::HABITS.map(|fault| habit(games, fault)).into();
            report.habits.retain(|habit| habit.rows > 0.0);
            report
                .habits
                .sort_by(|one, other| other.rows.total_cmp(&one.rows));
            report.habits.truncate(HABITS_NAMED);
        }
        report
    }

    /// How much a figure has changed from the older games to the newer, if that is enough to show in its decimals.
    pub fn trend(&self, figure: Figure) -> Option<f64> {
        let change = self.halves[1].figure(figure)? - self.halves[0].figure(figure)?;
        let in_last_digits = change * 10_f64.powi(figure.decimals() as i32);
        (in_last_digits.abs() > 0.5).then_some(change)
    }
}

fn rows_a_round<'a>(sides: impl Iterator<Item = &'a SideFindings>, fault: Fault) -> Option<f32> {
    let mut rows = 0.0;
    let mut rounds = 0;
    for side in sides {
        rows += side.habits.get(&fault).map_or(0.0, |count| count.rows);
        rounds += side.rounds;
    }
    (rounds > 0).then(|| (rows / rounds as f32).max(0.0))
}

fn habit(games: &[Played], fault: Fault) -> Habit {
    let count_in = |(place, game): (usize, &'_ Played)| {
        Some((place, game.findings?.habits.get(&fault)?.clone()))
    };
    let mut counts: Vec<(usize, HabitCount)> =
        games.iter().enumerate().filter_map(count_in).collect();
    let mut examples = Vec::from_iter(
        counts
            .iter()
            .flat_map(|(place, count)| count.worst.iter().map(|&example| (*place, example))),
    );
    examples.sort_by(|one, other| other.1.rows.total_cmp(&one.1.rows));
    examples.truncate(EXAMPLES_LISTED);
    let worst = |count: &HabitCount| count.worst.first().map_or(0.0, |example| example.rows);
    counts.sort_by(|one, other| worst(&one.1).total_cmp(&worst(&other.1)));
    Habit {
        fault,
        times: counts.iter().map(|(_, count)| count.times).sum(),
        rows: rows_a_round(games.iter().filter_map(|game| game.findings), fault).unwrap_or(0.0),
        rivals_rows: rows_a_round(
            games
                .iter()
                .flat_map(|game| game.rivals_findings.iter().copied()),
            fault,
        ),
        examples,
        typical: counts
            .get(counts.len() / 2)
            .map(|(_, count)| count.sketch.clone()),
    }
}

impl Habit {
    /// How often it happened, and what it costs the opponents once that is known.
    pub fn comparison(&self) -> Text<'static> {
        match self.rivals_rows {
            Some(rows) => Text::TimesAndRivals(self.times, rows),
            None => Text::TimesItHappened(self.times),
        }
    }

    pub fn sentence(&self) -> Text<'static> {
        match self.fault {
            Fault::Tanking => Text::HabitTanking,
            Fault::CoveredGarbage => Text::HabitCoveredGarbage,
            Fault::MissedSpins => Text::HabitMissedSpins,
            Fault::BrokenStreaks => Text::HabitBrokenStreaks,
            Fault::WastedPieces => Text::HabitWastedPieces,
            Fault::Misdrops => Text::HabitMisdrops,
            Fault::FailedOpeners => Text::HabitFailedOpeners,
            Fault::SlowWhenHigh => Text::HabitSlowWhenHigh,
            Fault::Towers => Text::HabitTowers,
            Fault::MissedClears => Text::HabitMissedClears,
            Fault::BlockedWells => Text::HabitBlockedWells,
            _ => Text::HabitHoles,
        }
    }
}

/// By the name that the review gives it.
pub fn cause_text(cause: &str) -> Text<'static> {
    match cause {
        "spike" => Text::CauseSpike,
        "buried_garbage" => Text::CauseBuried,
        "misdrop" => Text::CauseMisdrop,
        "mistake" => Text::CauseMistake,
        "uncancelled" => Text::CauseUncancelled,
        _ => Text::CauseOutpaced,
    }
}

#[cfg(test)]
mod tests;
