//! The report on real people. docs/figures.md gives the method and the figures.

use super::Result;
use super::matches::of_each_side;
use crate::coach::Fault;
use crate::play::Style;
use crate::report::{Played, Rate, Report, SideFindings, Totals, peers};
use crate::words::Lang;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Mutex;

const FEWEST_MATCHES: usize = 5;

/// By the file and the person: their findings, and the milliseconds that they played.
type Sides = BTreeMap<(String, String), (SideFindings, i64)>;

fn pace((findings, millis): &(SideFindings, i64)) -> f64 {
    1000.0 * findings.pieces as f64 / *millis as f64
}

/// On every `step`th match of a person, from the `first`.
fn report(sides: &Sides, person: &str, first: usize, step: usize) -> Report {
    let own = sides
        .iter()
        .filter(|((_, name), _)| name == person)
        .skip(first)
        .step_by(step);
    let games = own.map(|((file, _), (findings, millis))| {
        let rivals = sides
            .iter()
            .filter(|((other, name), _)| other == file && name != person);
        Played {
            own: Totals {
                matches: 1,
                pieces: findings.pieces,
                ms: *millis,
                ..Totals::default()
            },
            stamp: String::new(),
            opponents: Vec::new(),
            rivals_style: Style::default(),
            findings: Some(findings),
            rivals_findings: rivals.map(|(_, (findings, _))| findings).collect(),
        }
    });
    Report::of(&Vec::from_iter(games), &BTreeMap::new())
}

/// How alike two reports are, from -1 to 1: the cosine between their lists of what each kind costs more than for others.
fn likeness(one: &Report, other: &Report) -> f32 {
    let excesses = |report: &Report| {
        let mut kinds = report.habits.kinds.clone();
        kinds.sort_by_key(|kind| kind.fault);
        Vec::from_iter(kinds.iter().map(|kind| kind.excess()))
    };
    let product = |one: &[f32], other: &[f32]| {
        one.iter()
            .zip(other)
            .map(|(one, other)| one * other)
            .sum::<f32>()
    };
    let [one, other] = [one, other].map(excesses);
    product(&one, &other) / (product(&one, &one) * product(&other, &other)).sqrt()
}

fn print_people(sides: &Sides) {
    let mut people = Vec::from_iter(sides.keys().map(|(_, person)| person.as_str()));
    people.sort();
    people.dedup();
    let mut halves = Vec::new();
    for person in people {
        let whole = report(sides, person, 0, 1);
        if whole.totals.matches as usize >= FEWEST_MATCHES {
            println!(
                "{person}, {} matches, {:.2} pieces a second",
                whole.totals.matches,
                whole.totals.rates().pps
            );
            for card in whole.habit_cards(Lang::En) {
                println!("  {}: {}", card.title, card.lines.join(". "));
            }
            println!("  {}", whole.remarks(Lang::En).join("\n  "));
            halves.push([0, 1].map(|first| report(sides, person, first, 2)));
        }
    }
    let [mut own, mut others] = [Vec::new(), Vec::new()];
    for (one, [odd, _]) in halves.iter().enumerate() {
        for (other, [_, even]) in halves.iter().enumerate() {
            let list = if one == other { &mut own } else { &mut others };
            list.extend(Some(likeness(odd, even)).filter(|likeness| likeness.is_finite()));
        }
    }
    let mean = |list: &[f32]| list.iter().sum::<f32>() / list.len() as f32;
    println!(
        "odd and even matches: {:.2} alike for one person, {:.2} for two",
        mean(&own),
        mean(&others)
    );
}

/// Prints each person's habits, and then the table that src/report/peers.rs holds.
pub fn measure(matches: &Path) -> Result<()> {
    let sides = Mutex::new(Sides::new());
    of_each_side(matches, |mut side| {
        while side.review.judge_next().is_some() {}
        let mut sides = sides.lock().expect("no other thread has failed");
        let (findings, millis) = sides.entry((side.file, side.person)).or_default();
        findings.add(&side.review, side.round, side.player, false);
        *millis += side.review.turns.iter().map(|turn| turn.time).sum::<i64>();
    })?;
    let mut sides = sides.into_inner().expect("no thread has failed");
    // A match that both players saved counts once.
    let mut seen = BTreeSet::new();
    sides.retain(|(_, person), (findings, millis)| {
        seen.insert((person.clone(), findings.pieces, *millis))
    });
    print_people(&sides);
    for band in 0..peers::PACES.len() {
        let in_band = sides
            .values()
            .filter(|side| peers::band_of(pace(side)) == band);
        let games = Vec::from_iter(in_band.map(|(findings, _)| findings));
        let pieces: u64 = games.iter().map(|game| game.pieces).sum();
        let charged: f32 = games.iter().map(|game| game.charged).sum();
        let rates = Fault::CHARGED.map(|fault| Rate::of(fault, &games).per_100);
        println!(
            "({rates:.1?}, {:.1}), // {pieces} pieces",
            100.0 * charged / pieces as f32
        );
    }
    Ok(())
}
