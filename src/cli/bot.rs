//! `fangkuai bot`: the bot alone, two ranked bots against each other, or the bot in a room.

use super::commands::{Failure, print_json};
use super::online;
use super::output::Output;
use super::progress::Progress;
use crate::bot::{STRONGEST, autoplay};
use crate::editions::Edition;
use crate::error::Error;
use crate::formats::sim;
use crate::game::NamedRules;
use crate::platform::native::files;
use crate::play::{Play, Rank, Rates, Replay, Setup};
use crate::words::Lang;
use clap::value_parser;
use serde::Serialize;
use std::path::{Path, PathBuf};

pub const SIDES: [&str; 2] = ["left", "right"];

#[derive(clap::Args)]
pub struct Options {
    pub edition: Edition,
    /// modern's rule set: standard, league or chaining
    #[arg(long, default_value = "standard")]
    pub rules: NamedRules,
    /// [default: a random one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[arg(long, value_name = "N", default_value_t = 1000, conflicts_with_all = ["join", "rank"])]
    pieces: u64,
    /// Play one round of modern on the left, like a person of this rank, from D to X+
    #[arg(long, conflicts_with = "join")]
    rank: Option<Rank>,
    /// The rank on the right [default: the same]
    #[arg(long, value_name = "RANK", requires = "rank")]
    against: Option<Rank>,
    /// Play one round of modern or duel in this room, opening it if nobody is there
    #[arg(long, value_name = "URL")]
    join: Option<String>,
    /// In a room: from 1, which a beginner beats, to 5
    #[arg(long, value_name = "N", default_value_t = STRONGEST, requires = "join", value_parser = value_parser!(u8).range(1..=STRONGEST.into()))]
    pub strength: u8,
    /// Write the game as a replay
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
}

impl Options {
    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or(files::random() >> 11)
    }
}

#[derive(Serialize)]
pub struct BotLine {
    pieces: u64,
    lines: u64,
    score: u64,
    attack: u64,
    over: bool,
}

impl BotLine {
    pub fn of(play: &Play, seat: usize) -> BotLine {
        let status = play.seats[seat].well.status();
        BotLine {
            pieces: play.pieces(seat),
            lines: status.lines,
            score: status.score,
            attack: status.attack,
            over: status.end.is_some(),
        }
    }
}

#[derive(Serialize)]
struct RoundLine {
    winner: &'static str,
    ms: i64,
    seats: [SeatLine; 2],
}

#[derive(Serialize)]
struct SeatLine {
    rank: &'static str,
    #[serde(flatten)]
    rates: Rates,
    #[serde(flatten)]
    well: BotLine,
}

pub fn winner(play: &Play) -> &'static str {
    play.winner().map_or("draw", |seat| SIDES[seat])
}

pub fn play(options: &Options, lang: Lang) -> Result<(), Failure> {
    let edition = options.edition;
    if !edition.rules().has_attack() && options.rank.is_some() {
        return Err(Error::NoRanks(edition.name()).into());
    }
    if !edition.rules().has_attack() && options.rules != NamedRules::Standard {
        return Err(Error::NoRuleSets(edition.name()).into());
    }
    if let Some(path) = &options.record {
        Output::Replay.check(path)?;
    }
    match (&options.join, options.rank) {
        (Some(address), _) => online::bot(options, address, lang),
        (None, Some(rank)) => play_round(options, [rank, options.against.unwrap_or(rank)]),
        (None, None) => play_alone(options),
    }
}

fn play_alone(options: &Options) -> Result<(), Failure> {
    let mut setup = Setup::of_bot(options.edition, STRONGEST, options.seed());
    setup.start.rule_set = options.rules.rule_set();
    let mut bar = Progress::default();
    let session = autoplay(setup, options.pieces, |placed| {
        bar.show(placed, options.pieces)
    });
    drop(bar);
    let recorded = write_replay(options.record.as_deref(), session.replay(), session.play());
    print_json(&BotLine::of(session.play(), 0))?;
    Ok(recorded?)
}

fn play_round(options: &Options, ranks: [Rank; 2]) -> Result<(), Failure> {
    /// Under the standard rules nothing rises, so two careful bots could go on for ever. That is a draw.
    const MAX_PIECES: u64 = 10_000;
    let setup = Setup::of_ranks(ranks, options.rules.rule_set(), options.seed());
    let session = autoplay(setup, MAX_PIECES, |_| {});
    let play = session.play();
    let recorded = write_replay(options.record.as_deref(), session.replay(), play);
    print_json(&RoundLine {
        winner: winner(play),
        ms: play.now(),
        seats: [0, 1].map(|seat| SeatLine {
            rank: ranks[seat].name(),
            rates: play.seats[seat].rates(),
            well: BotLine::of(play, seat),
        }),
    })?;
    Ok(recorded?)
}

pub fn write_replay(record: Option<&Path>, replay: &Replay, outcome: &Play) -> Result<(), Error> {
    let Some(path) = record else {
        return Ok(());
    };
    Output::Replay.write(path, &sim::write_replay(replay, outcome)?)
}
