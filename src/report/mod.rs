//! What many matches say about one player. docs/report.md gives the method.

mod circumstance;
mod findings;
mod habits;
pub mod html;
pub mod judging;
mod openings;
pub mod peers;
mod sketch;
pub mod sprints;
mod totals;
pub mod wording;

pub use findings::{Example, SideFindings};
#[cfg(feature = "workshop")]
pub use habits::Rate;
pub use habits::{Comparison, Habit};
pub use sketch::Sketch;
pub use totals::{Figure, Totals};

use crate::coach::Fault;
use crate::import::Person;
use crate::openers::OPENERS;
use crate::play::{Imitation, Style};
use crate::store::Summary;
use crate::store::reviews::{Sums, side_name};
use crate::words::{Lang, Text};
use habits::{Drilled, Habits};
use openings::{Opening, openings_in};
use std::collections::BTreeMap;

/// With fewer rounds, the order of a player's habits is mostly chance.
pub const FEWEST_ROUNDS: u32 = 10;

/// One of the player's games.
pub struct Played<'a> {
    pub own: Totals,
    /// When it was played, as in a replay's name. Empty if that is not known.
    pub stamp: String,
    pub opponents: Vec<Person>,
    pub rivals_style: Style,
    /// These are missing until the coach has been through them.
    pub findings: Option<&'a SideFindings>,
    pub rivals_findings: Vec<&'a SideFindings>,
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
    pub habits: Habits,
    pub drilled: Vec<Drilled>,
    pub rivals_style: Style,
    /// The rows that the coach charged for 100 pieces, in each reviewed game.
    pub rows_lost: Vec<f32>,
    pub causes: BTreeMap<String, u32>,
    /// Both have the most played first.
    pub openings: Vec<(Option<usize>, Opening)>,
    pub opponents: Vec<(Person, Record)>,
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
        // In a game of ours, the second side played against the player.
        Some(_) if side > 0 => Text::You,
        Some(rival) => rival.name_of_bot().unwrap_or(Text::Friend),
        None => {
            let mut people = Vec::from_iter(summary.sides.iter().map(|side| side.person.clone()));
            people.remove(side);
            return people;
        }
    };
    vec![Person::new(lang.text(name), None)]
}

fn records_against_each(games: &[Played]) -> Vec<(Person, Record)> {
    let mut by_key = BTreeMap::new();
    for game in games.iter().filter(|game| game.own.rounds > 0) {
        for person in &game.opponents {
            let unplayed = || Record {
                name: person.name.clone(),
                rounds: 0,
                wins: 0,
            };
            let (_, record) = by_key
                .entry(person.key())
                .or_insert_with(|| (person.clone(), unplayed()));
            record.rounds += game.own.rounds;
            record.wins += game.own.wins;
        }
    }
    let mut records = Vec::from_iter(by_key.into_values());
    records.sort_by_key(|(_, record)| std::cmp::Reverse(record.rounds));
    records
}

impl<'a> Played<'a> {
    pub fn of(summary: &Summary, side: usize, sums: &'a Sums, lang: Lang) -> Option<Played<'a>> {
        let findings = |side| {
            sums.get(&side_name(summary.id, side))
                .filter(|found| found.rounds > 0)
        };
        let style = |side: usize| Some(summary.sides[side].fight?.style);
        let rivals = (0..summary.sides.len()).filter(|&other| other != side);
        Some(Played {
            own: Totals::of_side(summary, side)?,
            stamp: String::new(),
            opponents: opponents_of(summary, side, lang),
            rivals_style: rivals
                .clone()
                .filter_map(style)
                .fold(Style::default(), Style::plus),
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
    /// `games` are in the order played. `drills` has the time at which each habit was first drilled.
    pub fn of(games: &[Played], drills: &BTreeMap<Fault, String>) -> Report {
        let reviewed = Vec::from_iter(games.iter().filter_map(|game| game.findings));
        let sum = |games: &[Played]| {
            games
                .iter()
                .map(Played::totals)
                .fold(Totals::default(), Totals::plus)
        };
        let (older, newer) = games.split_at(games.len() / 2);
        let totals = sum(games);
        let mut causes = BTreeMap::new();
        for (cause, count) in reviewed.iter().flat_map(|side| &side.causes) {
            *causes.entry(cause.clone()).or_default() += count;
        }
        let drills = drills
            .iter()
            .filter(|(fault, _)| Fault::CHARGED.contains(fault));
        Report {
            totals,
            halves: [sum(older), sum(newer)],
            reviewed_rounds: reviewed.iter().map(|side| side.rounds).sum(),
            habits: Habits::of(games, totals.rates().pps),
            drilled: drills
                .map(|(&fault, stamp)| Drilled::of(fault, stamp, games))
                .collect(),
            rivals_style: games
                .iter()
                .map(|game| game.rivals_style)
                .fold(Style::default(), Style::plus),
            rows_lost: reviewed
                .iter()
                .map(|&side| habits::charged_per_100(&[side]))
                .collect(),
            causes,
            openings: openings_in(&reviewed),
            opponents: records_against_each(games),
        }
    }

    /// A bot with this player's pace and strength, and the openers that they play in one round of ten or more.
    pub fn imitation(&self) -> Imitation {
        let mut imitation = Imitation::with_rates(self.totals.rates());
        let is_usual = |(_, opening): &&(_, Opening)| opening.rounds >= self.reviewed_rounds / 10;
        let usual = self.openings.iter().filter(is_usual);
        for (slot, (number, opening)) in imitation.openers.iter_mut().zip(usual) {
            let stack = match number {
                Some(number) => OPENERS[*number].stages[0].stack,
                None => opening.sketch.board(),
            };
            *slot = Some(stack.0.map(|column| column as u8));
        }
        imitation
    }

    /// Each is the mean of the last few games.
    pub fn smoothed_rows_lost(&self) -> Vec<f32> {
        const GAMES: usize = 5;
        let mean_until = |game: usize| {
            let recent = &self.rows_lost[(game + 1).saturating_sub(GAMES)..=game];
            recent.iter().sum::<f32>() / recent.len() as f32
        };
        (0..self.rows_lost.len()).map(mean_until).collect()
    }

    /// How much a figure has changed from the older games to the newer, if that is enough to show in its decimals.
    pub fn trend(&self, figure: Figure) -> Option<f64> {
        let change = self.halves[1].figure(figure)? - self.halves[0].figure(figure)?;
        let in_last_digits = change * 10_f64.powi(figure.decimals() as i32);
        (in_last_digits.abs() > 0.5).then_some(change)
    }
}

#[cfg(test)]
mod tests;
