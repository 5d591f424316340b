//! Jstris. Its replays list everything that happened, falls and garbage too, so nothing here needs a clock.

mod actions;
mod alea;
mod lz_string;

pub use lz_string::unpack;

use super::ImportBudget;
use super::builder::{Dealer, RoundBuilder, new_block};
use super::round::{ImportWarning, ImportedRound};
use super::stack::{WIDTH, garbage_row};
use crate::block::{Block, Kind};
use crate::error::Error;
use crate::formats::fields::Fields;
use crate::game::rule_set::{Decimal, Kicks};
use crate::game::{Action, Kick, Lock, Move, RuleSet, Spin};
use crate::words::Text;
use actions::{Actions, JstrisAction};
use alea::Alea;
use serde::Deserialize;
use serde_json::Value;

pub const NAME: &str = "Jstris";
/// How `{"c":` begins when it is compressed.
pub const PACKED: &str = "N4Ig";

const ORDER: [Kind; 7] = [
    Kind::I,
    Kind::O,
    Kind::T,
    Kind::L,
    Kind::J,
    Kind::S,
    Kind::Z,
];
/// The well keeps one row above those that show.
const KEPT_ROWS: usize = 21;
/// The rows that one fall takes under each speed of soft drop.
const SOFT_DROPS: [u32; 5] = [1, 1, 2, 3, 21];
/// The one further place that a half turn tries from each facing, as (right, up).
const HALF_TURN_KICKS: [(i32, i32); 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

#[derive(Deserialize)]
struct Settings {
    v: f64,
    seed: Value,
    #[serde(default)]
    m: u32,
    #[serde(default, rename = "softDropId")]
    soft_drop: Option<usize>,
    /// The ruleset, the set of pieces and the randomiser. 0 is the usual one.
    #[serde(default)]
    r: u32,
    #[serde(default)]
    bbs: u32,
    #[serde(default)]
    rnd: u32,
}

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    /// To so many rows, if the length is one that we know.
    Sprint(Option<u64>),
    Practice,
    Cheese,
    Map,
    Other,
}

impl Settings {
    fn mode(&self) -> Mode {
        match self.m >> 16 {
            0 | 1 => Mode::Sprint(
                [40, 20, 100, 1000]
                    .get((self.m as u16 as usize).wrapping_sub(1))
                    .copied(),
            ),
            2 => Mode::Practice,
            3 => Mode::Cheese,
            6 | 9 => Mode::Map,
            _ => Mode::Other,
        }
    }

    fn lacking(&self) -> Option<Text<'static>> {
        match self {
            _ if self.mode() == Mode::Map => Some(Text::LackingMap),
            Settings { r: 1.., .. } => Some(Text::LackingRules),
            Settings { bbs: 1.., .. } | Settings { rnd: 1.., .. } => Some(Text::LackingPieces),
            _ => None,
        }
    }

    fn dealer(&self) -> Dealer {
        let mut alea = Alea::new(
            &self
                .seed
                .as_str()
                .map_or(self.seed.to_string(), String::from),
        );
        let (mode, is_old) = (self.mode(), self.v < 3.3);
        Box::new(move |queue| {
            let mut bag = ORDER.to_vec();
            while !bag.is_empty() {
                queue.push(bag.remove((alea.draw() * bag.len() as f64) as usize));
            }
            if queue.len() == ORDER.len() {
                ease_the_start(queue, mode, is_old);
            }
        })
    }
}

/// A sprint never begins with S or Z. Before version 3.3, most other modes never began with both.
fn ease_the_start(queue: &mut [Kind], mode: Mode, is_old: bool) {
    let is_awkward = |place: usize| matches!(queue[place], Kind::S | Kind::Z);
    match (mode, is_awkward(0), is_awkward(1)) {
        (Mode::Sprint(_), true, false) => queue.swap(0, 1),
        (Mode::Sprint(_), true, true) => queue.swap(0, 2),
        (Mode::Cheese | Mode::Map | Mode::Other, true, true) if is_old => queue.swap(0, 2),
        _ => {}
    }
}

pub fn read(fields: &Fields) -> Result<ImportedRound, Error> {
    let damaged = || Error::NotAsItWrites(NAME);
    let settings = fields
        .raw("c")
        .and_then(|raw| serde_json::from_str(raw.get()).ok());
    let settings: Settings = settings.ok_or_else(damaged)?;
    if !(3.0..3.4).contains(&settings.v) {
        return Err(Error::UnknownVersion {
            game: NAME,
            version: settings.v.to_string(),
            known: "3–3.3",
        });
    }
    let digits = fields
        .raw("d")
        .and_then(|raw| serde_json::from_str(raw.get()).ok());
    let digits: String = digits.ok_or_else(damaged)?;
    let soft_drop = SOFT_DROPS.get(settings.soft_drop.unwrap_or(2));
    let mut game = Jstris {
        builder: RoundBuilder::new(RuleSet::STANDARD, settings.dealer()),
        soft_drop_rows: *soft_drop.ok_or_else(damaged)?,
        is_soft_dropping: false,
        kick: None,
        has_topped_out: false,
        warning: settings.lacking().map(ImportWarning::Option),
    };
    let first = game.builder.deal();
    game.spawn(first);
    let mut actions = Actions::new(&digits)?;
    let mut budget = ImportBudget::new();
    while let Some((time, action)) = actions.next()? {
        budget.spend(
            time - game.builder.time,
            u64::from(action == JstrisAction::Lock),
        )?;
        game.builder.time = time;
        game.play(action);
        game.builder.note();
    }
    Ok(game.finish(settings.mode()))
}

/// By Jstris's usual table, which has no mini double.
fn attack(lock: &Lock) -> u64 {
    const COMBOS: [u64; 13] = [0, 0, 1, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5];
    let streak = u64::from(lock.reward.back_to_back);
    let rows = match (u64::from(lock.lines()), lock.spin) {
        (0, _) => return 0,
        _ if lock.reward.perfect => 10,
        (1, Spin::Mini) => streak,
        (4.., _) => 4 + streak,
        (lines, Spin::None) => lines - 1,
        (lines, _) => 2 * lines + streak,
    };
    rows + COMBOS[usize::from(lock.reward.combo).min(COMBOS.len() - 1)]
}

struct Jstris {
    builder: RoundBuilder,
    soft_drop_rows: u32,
    is_soft_dropping: bool,
    /// Set while the block's last movement was a turn.
    kick: Option<Kick>,
    has_topped_out: bool,
    warning: Option<ImportWarning>,
}

impl Jstris {
    fn play(&mut self, action: JstrisAction) {
        match action {
            JstrisAction::Tap(step) => {
                self.builder.count_press(if step < 0 {
                    Action::Left
                } else {
                    Action::Right
                });
                self.shift(0, step);
            }
            JstrisAction::Repeat(step) => drop(self.shift(0, step)),
            JstrisAction::ToTheWall(step) => while self.shift(0, step) {},
            JstrisAction::Turn(quarters) => self.turn(quarters),
            JstrisAction::Lock => self.lock(),
            JstrisAction::SoftDrop => self.is_soft_dropping = !self.is_soft_dropping,
            JstrisAction::Fall => {
                for _ in 0..if self.is_soft_dropping {
                    self.soft_drop_rows
                } else {
                    1
                } {
                    self.shift(1, 0);
                }
            }
            JstrisAction::Hold if self.builder.position().can_hold => {
                self.builder.count_press(Action::Hold);
                let kind = self.builder.swap_with_hold();
                self.spawn(kind);
            }
            JstrisAction::Garbage { rows, hole } => self.raise(rows, hole),
            JstrisAction::Lacking(what) => {
                self.warning.get_or_insert(ImportWarning::Option(what));
            }
            JstrisAction::Hold | JstrisAction::Nothing => {}
        }
    }

    /// Above the well, nothing is in the way but the walls.
    fn fits(&self, block: Block) -> bool {
        let stack = &self.builder.position().stack;
        !block.collides(|(row, col)| {
            !(0..WIDTH as i32).contains(&col) || (row >= 0 && stack.is_blocked((row, col)))
        })
    }

    fn shift(&mut self, down: i32, right: i32) -> bool {
        let moved = self.builder.block.moved(down, right);
        let fits = self.fits(moved);
        if fits {
            self.builder.block = moved;
            self.kick = None;
        }
        fits
    }

    fn turn(&mut self, quarters: u8) {
        self.builder.count_press(Action::Turn);
        let block = self.builder.block;
        let mut tries = Vec::from_iter(Kicks::Standard.tries(block.kind, block.facing, quarters));
        if quarters == 2 {
            tries[1].0 = HALF_TURN_KICKS[usize::from(block.facing)];
        }
        for ((right, up), kick) in tries {
            let kicked = block.turned(quarters).moved(-up, right);
            if self.fits(kicked) {
                self.builder.block = kicked;
                self.kick = Some(kick);
                return;
            }
        }
    }

    fn lock(&mut self) {
        if self.has_topped_out {
            self.warning.get_or_insert(ImportWarning::Ending);
        }
        self.builder.count_press(Action::HardDrop);
        let from = self.builder.block.row;
        while self.shift(1, 0) {}
        let block = self.builder.block;
        let stack = &self.builder.position().stack;
        let spin = RuleSet::STANDARD.spins.of(
            Move {
                block,
                kick: self.kick,
            },
            |cell| stack.is_blocked(cell),
        );
        self.has_topped_out |= block.cells().all(|(row, _)| row < 0);
        let lock = self.builder.lock(spin, block.row - from, 0, Decimal::whole);
        self.builder.change().attack += attack(&lock);
        self.builder.change().stack.cut_off(KEPT_ROWS);
        let next = self.builder.deal();
        self.spawn(next);
    }

    /// In the top row and the one above it, or a row higher if it must.
    fn spawn(&mut self, kind: Kind) {
        let high = new_block(kind);
        let low = high.moved(1, 0);
        self.builder.block = if self.fits(low) { low } else { high };
        self.has_topped_out |= !self.builder.fits(self.builder.block);
        self.kick = None;
        self.builder.note();
    }

    fn raise(&mut self, rows: u32, hole: usize) {
        let stack = &mut self.builder.change().stack;
        for _ in 0..rows {
            stack.raise(garbage_row(hole, 1));
        }
        stack.cut_off(KEPT_ROWS);
        while !self.fits(self.builder.block) {
            self.builder.block.row -= 1;
        }
    }

    /// There are no totals to check, but a sprint is only ever saved at its goal.
    fn finish(self, mode: Mode) -> ImportedRound {
        let mut side = self.builder.finish();
        side.is_race = matches!(mode, Mode::Sprint(_) | Mode::Cheese);
        side.has_lost = self.has_topped_out;
        side.has_won = side.is_race && !side.has_lost;
        side.warning = self.warning;
        if let Mode::Sprint(Some(goal)) = mode
            && !(goal..goal + 4).contains(&side.lines())
        {
            side.has_won = false;
            side.warning.get_or_insert(ImportWarning::Ending);
        }
        side
    }
}
