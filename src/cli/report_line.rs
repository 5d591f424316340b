//! The line that `fangkuai report` prints. docs/report.md lists its fields.

use crate::coach::Fault;
use crate::play::{AttackSource, Rates, Ratio, Style};
use crate::report::sprints::Sprints;
use crate::report::{Comparison, Figure, Habit, Record, Report};
use crate::words::Lang;
use serde::Serialize;
use serde_json::{Value, json};
use std::collections::BTreeMap;

#[derive(Serialize)]
pub struct ReportLine<'a> {
    name: &'a str,
    matches: u32,
    rounds: u32,
    rounds_left_out: u32,
    wins: u32,
    pieces: u64,
    attack: u64,
    dug: u64,
    #[serde(flatten)]
    rates: Rates,
    opponents: Vec<&'a Record>,
    style: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    sprints: Option<&'a Sprints>,
    #[serde(flatten)]
    coached: Option<Coached<'a>>,
}

#[derive(Serialize)]
struct Coached<'a> {
    accuracy: Option<f64>,
    causes: &'a BTreeMap<String, u32>,
    openers: Vec<OpenerLine>,
    habits: Vec<HabitLine>,
    strength: Option<KindLine>,
    kinds: Vec<KindLine>,
    rest_per_100: f32,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<String>,
}

#[derive(Serialize)]
struct OpenerLine {
    #[serde(flatten)]
    record: Record,
    finished: u32,
    sent: f32,
}

#[derive(Serialize)]
struct KindLine {
    habit: Fault,
    title: String,
    times: usize,
    per_100: f32,
    peers_per_100: f32,
}

#[derive(Serialize)]
struct HabitLine {
    #[serde(flatten)]
    kind: KindLine,
    sentence: String,
    rows: f32,
    opponents_rows: f32,
}

fn in_hundredths(figure: f32) -> f32 {
    (figure * 100.0).round() / 100.0
}

fn style(style: &Style) -> Value {
    let figure = |ratio: Ratio| ratio.value().map(|value| (value * 1000.0).round() / 1000.0);
    let from = |source| figure(style.attack_from(source));
    json!({
        "attack_from": {
            "t_spins": from(AttackSource::TSpins),
            "other_spins": from(AttackSource::OtherSpins),
            "quads": from(AttackSource::Quads),
            "combos": from(AttackSource::Combos),
            "surges": from(AttackSource::Surges),
            "perfect_clears": from(AttackSource::PerfectClears),
        },
        "t_for_attack": figure(style.t_for_attack),
        "i_for_attack": figure(style.i_for_attack),
        "chain_length": figure(style.chain_length),
        "cancelled": figure(style.cancelled),
        "height_when_hit": figure(style.height_when_hit),
    })
}

impl<'a> Coached<'a> {
    fn of(report: &'a Report, lang: Lang) -> Coached<'a> {
        let kind = |cost: &Comparison| KindLine {
            habit: cost.fault,
            title: lang.text(cost.fault.text()),
            times: cost.own.times,
            per_100: in_hundredths(cost.own.per_100),
            peers_per_100: in_hundredths(cost.peers.per_100),
        };
        let habit = |habit: &Habit| HabitLine {
            kind: kind(&habit.cost),
            sentence: habit.sentence(lang),
            rows: in_hundredths(habit.cost.own.rows_a_round()),
            opponents_rows: in_hundredths(habit.cost.peers.rows_a_round()),
        };
        let records = report.opening_records(Lang::En).into_iter();
        let openers = records
            .zip(&report.openings)
            .map(|(record, (_, opening))| OpenerLine {
                record,
                finished: opening.finished,
                sent: in_hundredths(opening.attack_a_round()),
            });
        let accuracy = report.totals.figure(Figure::Accuracy);
        Coached {
            accuracy: accuracy.map(|accuracy| (accuracy * 10.0).round() / 10.0),
            causes: &report.causes,
            openers: openers.collect(),
            habits: report.habits.named.iter().map(habit).collect(),
            strength: report.habits.strength.as_ref().map(kind),
            kinds: report.habits.kinds.iter().map(kind).collect(),
            rest_per_100: in_hundredths(report.habits.rest[0]),
            note: report.why_no_habit().map(|why| lang.text(why)),
        }
    }
}

impl<'a> ReportLine<'a> {
    pub fn of(
        report: &'a Report,
        sprints: Option<&'a Sprints>,
        name: &'a str,
        figures_only: bool,
        lang: Lang,
    ) -> ReportLine<'a> {
        let totals = report.totals;
        let mut own_style = style(&totals.style);
        own_style["opponents"] = style(&report.rivals_style);
        ReportLine {
            name,
            matches: totals.matches,
            rounds: totals.rounds,
            rounds_left_out: totals.rounds_left_out,
            wins: totals.wins,
            pieces: totals.pieces,
            attack: totals.attack,
            dug: totals.dug,
            rates: totals.rates(),
            opponents: report.opponents.iter().map(|(_, record)| record).collect(),
            style: own_style,
            sprints,
            coached: (!figures_only).then(|| Coached::of(report, lang)),
        }
    }
}
