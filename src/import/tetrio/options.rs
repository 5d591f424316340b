//! A game's options. A file leaves out those that have their default. Times are in frames.

use super::NAME;
use super::dealer::Bag;
use super::engine::millis;
use super::garbage::GarbageOptions;
use crate::error::Error;
use crate::game::RuleSet;
use crate::game::rule_set::{self, Decimal};
use crate::game::{Millis, SoftDrop};
use crate::play;
use crate::words::Text;
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::ops::RangeInclusive;

const VERSIONS: std::ops::RangeInclusive<i64> = 15..=19;

const FRAMES_PER_SECOND: f64 = 60.0;
const GRAVITY: [&str; 3] = ["g", "gincrease", "gmargin"];
const USUAL_GRAVITY: f64 = 0.02;
const TRAVEL: &str = "garbagespeed";
const USUAL_TRAVEL: f64 = 20.0;

/// Within version 19 the game changed twice, which only a file's date tells.
const OPENER_GAINED_PER_PIECE: &str = "2025-02-16";
const CANCELLING_BEGAN_TO_DRAW: &str = "2025-05-06T19";

/// Options that change the game when they are on, or not 0, and that are not played here.
const LACKING: &[(&str, Text)] = &[
    ("are", Text::LackingDelays),
    ("lineclear_are", Text::LackingDelays),
    ("usebombs", Text::LackingBombs),
    ("map", Text::LackingMap),
    ("stock", Text::LackingLives),
    ("zenith", Text::LackingQuickPlay),
    ("garbagequeue", Text::LackingGarbage),
    ("garbagephase", Text::LackingGarbage),
    ("masterlevels", Text::LackingRules),
    ("zenlevels", Text::LackingRules),
    ("new_payback", Text::LackingGarbage),
    ("b2bextras", Text::LackingGarbage),
    ("allclear_charges", Text::LackingGarbage),
    ("shielded", Text::LackingGarbage),
    ("void_holes", Text::LackingGarbage),
    ("inverted", Text::LackingRules),
    ("can_undo", Text::LackingUndo),
    ("garbagefavor", Text::LackingGarbage),
    ("messiness_timeout", Text::LackingGarbage),
];

pub struct Options {
    pub seed: i64,
    pub bag: Bag,
    pub avoids_szo: bool,
    pub rule_set: RuleSet,
    pub handling: Handling,
    /// In rows a frame.
    pub gravity: Rising,
    pub may_be_20g: bool,
    pub levels: Option<Levels>,
    pub lock_time: f64,
    pub lock_resets: u32,
    pub infinite_movement: bool,
    pub infinite_hold: bool,
    pub has_hold: bool,
    pub has_half_turn: bool,
    pub has_hard_drop: bool,
    pub goal_lines: Option<u64>,

    /// An attack's fraction is the chance of one more row.
    pub rounds_by_chance: bool,
    pub garbage: GarbageOptions,
    /// The first option that it uses and that we lack.
    pub lacking: Option<Text<'static>>,
}

pub struct Handling {
    pub das: f64,
    pub arr: f64,
    /// The DAS cut.
    pub dcd: f64,
    /// The soft drop's factor. 41 is instant.
    pub sdf: f64,
    pub safe_lock: bool,
    /// Letting go of one direction starts the other's DAS afresh.
    pub cancel: bool,
    pub prefers_soft_drop: bool,
    /// A turn or hold key that is down acts on each new piece.
    pub turns_on_entry: bool,
    pub holds_on_entry: bool,
}

/// A value that grows by so much a second, after a margin.
#[derive(Clone, Copy)]
pub struct Rising {
    pub base: f64,
    increase: f64,
    margin: f64,
}

pub struct Levels {
    pub first: u64,
    /// The rows that a level lasts: so many for each of its number, and so many more.
    pub rows_per_level: f64,
    pub rows: f64,
    pub base: f64,
    pub speed: f64,
}

impl Rising {
    pub fn at(self, frame: u64) -> f64 {
        self.base + (frame as f64 - self.margin).max(0.0) * self.increase / FRAMES_PER_SECOND
    }

    fn in_millis(self) -> rule_set::Rising {
        let decimal = |number: f64| number.min(Decimal::MAX).try_into().unwrap_or(Decimal::ONE);
        rule_set::Rising {
            start: decimal(self.base),
            per_second: decimal(self.increase),
            after: millis(self.margin) as u32,
        }
    }
}

/// Reads options by name, and remembers the first that it cannot play.
struct Reader<'a> {
    given: &'a Value,
    lacking: Option<Text<'static>>,
}

impl Reader<'_> {
    /// Within bounds that keep every loop short.
    fn number(&self, name: &str, default: f64) -> f64 {
        self.given[name].as_f64().unwrap_or(default).clamp(0.0, 1e7)
    }

    fn switch(&self, name: &str, default: bool) -> bool {
        match &self.given[name] {
            Value::Null => default,
            Value::Bool(is_on) => *is_on,
            Value::String(text) => !text.is_empty(),
            other => other.as_f64() != Some(0.0),
        }
    }

    fn rising(&self, [base, increase, margin]: [&str; 3], default: f64) -> Rising {
        Rising {
            base: self.number(base, default),
            increase: self.number(increase, 0.0),
            margin: self.number(margin, 0.0),
        }
    }

    /// The first choice is the default.
    fn choice<T: Copy>(&mut self, name: &str, choices: &[(&str, T)]) -> T {
        let Some(given) = self.given[name].as_str() else {
            return choices[0].1;
        };
        let chosen = choices.iter().find(|(known, _)| *known == given);
        if chosen.is_none() {
            self.note_lacking(name);
        }
        chosen.unwrap_or(&choices[0]).1
    }

    /// A part of a rule set, whose choices have TETR.IO's own names.
    fn named<T: DeserializeOwned>(&mut self, name: &str, default: T) -> T {
        let Some(given) = self.given[name].as_str() else {
            return default;
        };
        T::deserialize(Value::from(given.to_ascii_lowercase())).unwrap_or_else(|_| {
            self.note_lacking(name);
            default
        })
    }

    fn note_lacking(&mut self, name: &str) {
        self.lacking.get_or_insert(match name {
            "survivalmode" => Text::LackingSurvival,
            "bagtype" => Text::LackingPieces,
            "kickset" | "spinbonuses" => Text::LackingTurns,
            _ => Text::LackingGarbage,
        });
    }
}

impl Options {
    pub fn read(given: &Value, handling: &Value, date: Option<&str>) -> Result<Options, Error> {
        let version = given["version"]
            .as_i64()
            .ok_or(Error::NotAsItWrites(NAME))?;
        if !VERSIONS.contains(&version) {
            return Err(Error::UnknownVersion {
                game: NAME,
                version: version.to_string(),
                known: "15–19",
            });
        }
        let width = given["boardwidth"].as_i64().unwrap_or(10);
        let height = given["boardheight"].as_i64().unwrap_or(20);
        if (width, height) != (10, 20) {
            return Err(Error::OtherWell { width, height });
        }
        let mut read = Reader {
            given,
            lacking: None,
        };
        let unplayed = LACKING.iter().find(|(name, _)| read.switch(name, false));
        read.lacking = unplayed.map(|&(_, what)| what);
        for multiplier in ["receivemultiplier", "cancelmultiplier"] {
            if read.number(multiplier, 1.0) != 1.0 {
                read.lacking.get_or_insert(Text::LackingGarbage);
            }
        }
        read.choice("survivalmode", &[("none", ())]);
        let is_since = |change: &str| version >= 19 && date.is_none_or(|date| date >= change);
        Ok(Options {
            seed: given["seed"].as_f64().ok_or(Error::NotAsItWrites(NAME))? as i64,
            bag: read.choice("bagtype", Bag::NAMES),
            avoids_szo: read.switch("no_szo", false),
            rule_set: read_rule_set(&mut read, version, !is_since(OPENER_GAINED_PER_PIECE)),
            handling: read_handling(&read, handling),
            gravity: read.rising(GRAVITY, USUAL_GRAVITY),
            may_be_20g: read.switch("gravitymay20g", version >= 18),
            levels: read.switch("levels", false).then(|| read_levels(&read)),
            lock_time: read.number("locktime", 30.0),
            lock_resets: read.number("lockresets", 15.0) as u32,
            infinite_movement: read.switch("infinite_movement", false)
                || read.switch("infinitemovement", false),
            infinite_hold: read.switch("infinite_hold", false),
            has_hold: read.switch("display_hold", true),
            has_half_turn: read.switch("allow180", true),
            has_hard_drop: read.switch("allow_harddrop", true),
            goal_lines: read_goal(given),
            rounds_by_chance: read.choice("roundmode", &[("down", false), ("rng", true)]),
            garbage: read_garbage(&mut read, is_since),
            lacking: read.lacking,
        })
    }

    pub fn is_race(&self) -> bool {
        self.goal_lines.is_some()
    }
}

fn read_goal(given: &Value) -> Option<u64> {
    match (&given["objective"], given["objective_type"].as_str()) {
        (objective, _) if objective["type"] == "lines" => objective["count"].as_u64(),
        (_, Some("lines")) => given["objective_count"].as_u64(),
        _ => None,
    }
}

impl Handling {
    /// The soft drop factor that stands for no limit.
    pub const INSTANT: f64 = 41.0;

    pub fn in_our_terms(&self) -> play::Handling {
        let within = |figure: f64, range: RangeInclusive<Millis>| {
            (figure.round() as Millis).clamp(*range.start(), *range.end())
        };
        let frame = 1000.0 / 60.0;
        play::Handling {
            das: within(self.das * frame, play::Handling::DAS),
            arr: within(self.arr * frame, play::Handling::ARR),
            soft_drop: match self.sdf {
                Handling::INSTANT => SoftDrop::Instant,
                factor => SoftDrop::Times(within(factor, play::Handling::SOFT_DROP)),
            },
            das_cut: within(self.dcd * frame, play::Handling::DAS_CUT),
        }
    }
}

fn read_handling(room: &Reader, given: &Value) -> Handling {
    let read = Reader {
        given,
        lacking: None,
    };
    let number = |name: &str, default: f64| match room.switch("room_handling", false) {
        true => room.number(&format!("room_handling_{name}"), default),
        false => read.number(name, default),
    };
    Handling {
        das: number("das", 10.0),
        arr: number("arr", 2.0),
        sdf: number("sdf", 6.0),
        dcd: read.number("dcd", 0.0),
        safe_lock: read.switch("safelock", true),
        cancel: read.switch("cancel", false),
        prefers_soft_drop: read.switch("may20g", false),
        turns_on_entry: given["irs"] == "hold",
        holds_on_entry: given["ihs"] == "hold",
    }
}

fn read_levels(read: &Reader) -> Levels {
    let is_static = read.switch("levelstatic", false);
    Levels {
        first: read.number("startinglevel", 1.0).max(1.0) as u64,
        rows_per_level: if is_static {
            0.0
        } else {
            5.0 * read.number("levelspeed", 1.0)
        },
        rows: if is_static {
            read.number("levelstaticspeed", 10.0)
        } else {
            0.0
        },
        base: read.number("levelgbase", read.number("gbase", 0.8)),
        speed: read.number("levelgspeed", read.number("gspeed", 0.007)),
    }
}

fn read_rule_set(read: &mut Reader, version: i64, opening_is_short: bool) -> RuleSet {
    let usual = RuleSet::CHAINING;
    let blocking = [
        ("combo blocking", (true, true)),
        ("limited blocking", (true, false)),
        ("none", (false, false)),
    ];
    let (cancels, clears_block) = read.choice("garbageblocking", &blocking);
    let has_perfects = read.switch("allclears", true);
    let mut gravity = read.rising(GRAVITY, USUAL_GRAVITY);
    gravity.base *= FRAMES_PER_SECOND;
    gravity.increase *= FRAMES_PER_SECOND;
    let multiplier = read.rising(
        ["garbagemultiplier", "garbageincrease", "garbagemargin"],
        1.0,
    );
    let max_rise = read.rising(
        ["garbagecap", "garbagecapincrease", "garbagecapmargin"],
        8.0,
    );
    RuleSet {
        kicks: read.named("kickset", usual.kicks),
        spins: read.named("spinbonuses", usual.spins),
        locks_out: !read.switch("nolockout", false),
        clear_saves: read.switch("clutch", true) && version >= 19,
        gravity: gravity.in_millis(),
        combos: read.named("combotable", usual.combos),
        chaining: read.switch("b2bchaining", false),
        surges: read.switch("b2bcharging", false),
        surge_after: read.number("b2bcharge_at", 4.0) as u16,
        surge_base: read.number("b2bcharge_base", 0.0) as u16,
        perfect_attack: read.number("allclear_garbage", 10.0) as u16 * u16::from(has_perfects),
        perfect_chain: read.number("allclear_b2b", 0.0) as u16,
        perfect_sends_chain: read.switch("allclear_b2b_sends", false),
        perfect_counts_twice: read.switch("allclear_b2b_dupes", true),
        garbage_bonus: read.switch("garbagespecialbonus", false),
        multiplier: multiplier.in_millis(),
        max_attack: read.number("garbageattackcap", 0.0) as u16,
        travel: millis(read.number(TRAVEL, USUAL_TRAVEL)).min(u16::MAX.into()) as u16,
        max_rise: max_rise.in_millis(),
        cancels,
        clears_block,
        opening_pieces: (read.number("openerphase", 0.0) as u16)
            .saturating_sub(opening_is_short.into()),
        ..usual
    }
}

fn read_garbage(read: &mut Reader, is_since: impl Fn(&str) -> bool) -> GarbageOptions {
    let passthrough = [("zero", true), ("consistent", true), ("limited", false)];
    let is_gradual = read.choice("garbageentry", &[("instant", false), ("continuous", true)]);
    GarbageOptions {
        travel: read.number(TRAVEL, USUAL_TRAVEL) as u64,
        highest_cap: read.number("garbagecapmax", 40.0).min(40.0) as u64,
        max_waiting: Some(read.number("garbageabsolutecap", 0.0) as u64).filter(|&max| max > 0),
        cancels_in_flight: read.choice("passthrough", &passthrough),
        cancelling_draws: is_since(CANCELLING_BEGAN_TO_DRAW),
        change_between: read.number("messiness_change", 1.0),
        change_within: read.number("messiness_inner", 0.0),
        never_same: read.switch("messiness_nosame", false),
        avoids_edges: read.switch("messiness_center", false),

        gradual: is_gradual.then(|| {
            (
                read.number("garbageare", 5.0) as u64,
                read.number("garbagearebump", 12.0) as u64,
            )
        }),
    }
}
