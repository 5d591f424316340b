//! Jstris. Its replays list everything that happened, falls and garbage too, so nothing here needs a clock.

mod actions;
mod alea;
mod lz_string;

pub use lz_string::unpack;

use super::Allowance;
use super::stack::{WIDTH, garbage_row};
use super::story::{Doubt, Story};
use super::table::{Dealer, Table, new_block};
use crate::block::{Block, Kind};
use crate::error::{Error, Expected};
use crate::formats::fields::Fields;
use crate::game::{Action, Lock, Move, Spin, kicks, spin_of};
use actions::{Actions, Happening};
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

    fn lacking(&self) -> Option<String> {
        match self {
            _ if self.mode() == Mode::Map => Some(format!("m = {}", self.m >> 16)),
            Settings { r: 1.., .. } => Some(format!("r = {}", self.r)),
            Settings { bbs: 1.., .. } => Some(format!("bbs = {}", self.bbs)),
            Settings { rnd: 1.., .. } => Some(format!("rnd = {}", self.rnd)),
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

pub fn read(fields: &Fields) -> Result<Story, Error> {
    let settings: Settings = fields
        .get("c", Expected::Shape("{v, seed, m, softDropId}"))?
        .ok_or(Error::Missing("c"))?;
    if !(3.0..3.4).contains(&settings.v) {
        return Err(Error::UnknownVersion {
            game: NAME,
            version: settings.v.to_string(),
            known: "3–3.3",
        });
    }
    let digits: String = fields
        .get("d", Expected::Shape("base64"))?
        .unwrap_or_default();
    let soft_drop = SOFT_DROPS.get(settings.soft_drop.unwrap_or(2));
    let mut game = Jstris {
        table: Table::new(settings.dealer()),
        soft_drop_rows: *soft_drop.ok_or(Error::NotAsItWrites(NAME).within("softDropId"))?,
        is_soft_dropping: false,
        kick: None,
        has_topped_out: false,
        doubt: settings.lacking().map(Doubt::Option),
    };
    let first = game.table.deal();
    game.spawn(first);
    let mut actions = Actions::new(&digits).map_err(|why| why.within("d"))?;
    let mut allowance = Allowance::new();
    while let Some((time, happening)) = actions.next().map_err(|why| why.within("d"))? {
        allowance.spend(
            time - game.table.time,
            u64::from(happening == Happening::Lock),
        )?;
        game.table.time = time;
        game.play(happening);
        game.table.note();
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
    table: Table,
    soft_drop_rows: u32,
    is_soft_dropping: bool,
    /// Set while the block's last movement was a turn.
    kick: Option<u8>,
    has_topped_out: bool,
    doubt: Option<Doubt>,
}

impl Jstris {
    fn play(&mut self, happening: Happening) {
        match happening {
            Happening::Tap(step) => {
                self.table.count_press(if step < 0 {
                    Action::Left
                } else {
                    Action::Right
                });
                self.shift(0, step);
            }
            Happening::Repeat(step) => drop(self.shift(0, step)),
            Happening::ToTheWall(step) => while self.shift(0, step) {},
            Happening::Turn(quarters) => self.turn(quarters),
            Happening::Lock => self.lock(),
            Happening::SoftDrop => self.is_soft_dropping = !self.is_soft_dropping,
            Happening::Fall => {
                for _ in 0..if self.is_soft_dropping {
                    self.soft_drop_rows
                } else {
                    1
                } {
                    self.shift(1, 0);
                }
            }
            Happening::Hold if self.table.position().can_hold => {
                self.table.count_press(Action::Hold);
                let kind = self.table.swap_with_hold();
                self.spawn(kind);
            }
            Happening::Garbage { rows, hole } => self.raise(rows, hole),
            Happening::Lacking(what) => drop(self.doubt.get_or_insert(Doubt::Option(what.into()))),
            Happening::Hold | Happening::Nothing => {}
        }
    }

    /// Above the well, nothing is in the way but the walls.
    fn fits(&self, block: Block) -> bool {
        let stack = &self.table.position().stack;
        !block.collides(|(row, col)| {
            !(0..WIDTH as i32).contains(&col) || (row >= 0 && stack.is_blocked((row, col)))
        })
    }

    fn shift(&mut self, down: i32, right: i32) -> bool {
        let moved = self.table.block.moved(down, right);
        let fits = self.fits(moved);
        if fits {
            self.table.block = moved;
            self.kick = None;
        }
        fits
    }

    fn turn(&mut self, quarters: u8) {
        self.table.count_press(Action::Turn);
        let block = self.table.block;
        let tries: Vec<(i32, i32)> = match quarters {
            2 => vec![(0, 0), HALF_TURN_KICKS[usize::from(block.facing)]],
            _ => kicks(block.kind, block.facing, quarters).collect(),
        };
        for (kick, (right, up)) in (0..).zip(tries) {
            let kicked = block.turned(quarters).moved(-up, right);
            if self.fits(kicked) {
                self.table.block = kicked;
                self.kick = Some(kick);
                return;
            }
        }
    }

    fn lock(&mut self) {
        if self.has_topped_out {
            self.doubt.get_or_insert(Doubt::Ending);
        }
        self.table.count_press(Action::HardDrop);
        let from = self.table.block.row;
        while self.shift(1, 0) {}
        let block = self.table.block;
        let stack = &self.table.position().stack;
        let spin = spin_of(
            Move {
                block,
                kick: self.kick,
            },
            |cell| stack.is_blocked(cell),
        );
        self.has_topped_out |= block.cells().all(|(row, _)| row < 0);
        self.table.lock(spin, block.row - from);
        self.table.change().attack += self.table.last_lock().map_or(0, attack);
        self.table.change().stack.cut_off(KEPT_ROWS);
        let next = self.table.deal();
        self.spawn(next);
    }

    /// In the top row and the one above it, or a row higher if it must.
    fn spawn(&mut self, kind: Kind) {
        let high = new_block(kind);
        let low = high.moved(1, 0);
        self.table.block = if self.fits(low) { low } else { high };
        self.has_topped_out |= !self.table.fits(self.table.block);
        self.kick = None;
        self.table.note();
    }

    fn raise(&mut self, rows: u32, hole: usize) {
        let stack = &mut self.table.change().stack;
        for _ in 0..rows {
            stack.raise(garbage_row(hole, 1));
        }
        stack.cut_off(KEPT_ROWS);
        while !self.fits(self.table.block) {
            self.table.block.row -= 1;
        }
    }

    /// There are no totals to check, but a sprint is only ever saved at its goal.
    fn finish(self, mode: Mode) -> Story {
        let mut story = self.table.finish(String::new());
        story.is_race = matches!(mode, Mode::Sprint(_) | Mode::Cheese);
        story.has_lost = self.has_topped_out;
        story.has_won = story.is_race && !story.has_lost;
        story.doubt = self.doubt;
        if let Mode::Sprint(Some(goal)) = mode
            && !(goal..goal + 4).contains(&story.lines())
        {
            story.has_won = false;
            story.doubt.get_or_insert(Doubt::Ending);
        }
        story
    }
}
