//! A challenge as a file. Its link is made of the file, as a replay's is.
//!
//! Each fact about the pieces is a list of its own, because lists of like numbers pack smallest.

use super::fields::{Fields, WholeNumber, parse};
use super::sim::{MAX_TIME, read_seed};
use super::{text, to_json};
use crate::error::{Error, Expected};
use crate::game::Spin;
use crate::play::{Mode, Run, RunStats, Step};
use serde::Serialize;
use serde_json::{Value, json};
use std::ops::RangeInclusive;

/// The field by which a challenge is known. It holds the format's version.
pub const MARK: &str = "fangkuai_challenge";
const VERSION: i64 = 1;
const MAX_BYTES: usize = 256 << 10;
const COUNT: RangeInclusive<i64> = 0..=u32::MAX as i64;

#[derive(Clone, Debug, PartialEq)]
pub struct Challenge {
    pub run: Run,
    /// Of the run that it was played against.
    pub answers: Option<RunStats>,
}

#[derive(Serialize)]
struct File {
    fangkuai_challenge: i64,
    mode: &'static str,
    seed: u64,
    marks: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    answers: Option<Value>,
    holds: Vec<i64>,
    facings: Vec<i64>,
    rows: Vec<i64>,
    columns: Vec<i64>,
    spins: Vec<i64>,
    times: Vec<i64>,
    points: Vec<i64>,
}

impl Challenge {
    pub fn write(&self) -> String {
        let run = &self.run;
        let each = |of: fn(&Step) -> i64| run.steps.iter().map(of).collect();
        let file = File {
            fangkuai_challenge: VERSION,
            mode: run.mode.name,
            seed: run.seed,
            marks: write_stats(run.stats),
            answers: self.answers.map(write_stats),
            holds: each(|step| step.hold.into()),
            facings: each(|step| step.facing.into()),
            rows: each(|step| step.row.into()),
            columns: each(|step| step.col.into()),
            spins: each(|step| step.spin as i64),
            times: differences(run, |step| step.time),
            points: differences(run, |step| step.score as i64),
        };
        to_json(&file) + "\n"
    }

    pub fn read(file: &[u8]) -> Result<Challenge, Error> {
        if file.len() > MAX_BYTES {
            return Err(Error::ChallengeTooBig);
        }
        let text = text::decode(file)?;
        let fields = Fields::parse(&text)?;
        let version = required(&fields, MARK, 1..=i64::MAX)?;
        Error::check_version(version, VERSION)?;
        let mode: Mode = fields.name("mode")?.ok_or(Error::Missing("mode"))?;
        if !Run::can_be_of(mode) {
            return Err(Error::MustBe(Expected::OneOf("sprint, dig, ultra")).about("mode"));
        }
        let run = Run {
            mode,
            seed: read_seed(&fields)?,
            steps: read_steps(&fields)?,
            stats: read_stats(&fields, "marks")?.ok_or(Error::Missing("marks"))?,
        };
        let racer = run.played_out()?;
        let end = run.steps.last().map_or(0, |last| last.time as u64);
        if run.stats.result != if mode.is_race() { end } else { racer.score() } {
            return Err(Error::KeysLeadElsewhere("result".into()));
        }
        Ok(Challenge {
            run,
            answers: read_stats(&fields, "answers")?,
        })
    }
}

fn differences(run: &Run, of: fn(&Step) -> i64) -> Vec<i64> {
    let before = std::iter::once(0).chain(run.steps.iter().map(of));
    run.steps
        .iter()
        .zip(before)
        .map(|(step, before)| of(step) - before)
        .collect()
}

fn write_stats(marks: RunStats) -> Value {
    let mut stats = json!({
        "result": marks.result,
        "ms": marks.length,
        "pieces": marks.pieces,
        "keys": marks.keys,
        "finesse_faults": marks.finesse_faults.unwrap_or(0),
    });
    if marks.finesse_faults.is_none() {
        stats["dragged"] = true.into();
    }
    stats
}

fn required(fields: &Fields, name: &'static str, range: RangeInclusive<i64>) -> Result<i64, Error> {
    fields.number(name, range)?.ok_or(Error::Missing(name))
}

fn read_stats(fields: &Fields, name: &str) -> Result<Option<RunStats>, Error> {
    let read = |fields: Fields| -> Result<RunStats, Error> {
        let faults = required(&fields, "finesse_faults", COUNT)? as u64;
        Ok(RunStats {
            result: required(&fields, "result", COUNT)? as u64,
            length: required(&fields, "ms", 0..=MAX_TIME)?,
            pieces: required(&fields, "pieces", COUNT)? as u64,
            keys: required(&fields, "keys", COUNT)? as u64,
            finesse_faults: (!fields.switch("dragged")?).then_some(faults),
        })
    };
    let marks = fields
        .raw(name)
        .map(|raw| Fields::parse(raw.get()).and_then(read));
    marks.transpose().map_err(|why| why.within(name))
}

fn read_steps(fields: &Fields) -> Result<Vec<Step>, Error> {
    let list = |name, range: RangeInclusive<i64>| {
        fields.list(name, |raw| match parse(raw, Expected::within(&range))? {
            WholeNumber(number) if range.contains(&number) => Ok(number),
            _ => Err(Error::MustBe(Expected::within(&range))),
        })
    };
    let lists = [
        list("times", 0..=MAX_TIME)?,
        list("holds", 0..=1)?,
        list("facings", 0..=3)?,
        list("rows", -24..=20)?,
        list("columns", -3..=10)?,
        list("spins", 0..=2)?,
        list("points", COUNT)?,
    ];
    let shortest = lists.iter().map(Vec::len).min().unwrap_or(0);
    if lists.iter().any(|list| list.len() > shortest) {
        return Err(Error::RunIsImpossible(shortest + 1));
    }
    let mut steps: Vec<Step> = Vec::new();
    for i in 0..shortest {
        let [time, hold, facing, row, col, spin, points] = lists.each_ref().map(|list| list[i]);
        steps.push(Step {
            time: steps.last().map_or(0, |last| last.time) + time,
            hold: hold == 1,
            facing: facing as u8,
            row: row as i32,
            col: col as i32,
            spin: Spin::ALL[spin as usize],
            score: steps.last().map_or(0, |last| last.score) + points as u64,
        });
    }
    Ok(steps)
}
