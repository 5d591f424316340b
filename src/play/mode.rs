//! What a game is played for, and when it is done.

use crate::game::{Levels, Lock, Millis, Rng, Well};
use crate::lang::Lang;

pub const DIG_ROWS: u64 = 18;
const DIG_SHOWING: u64 = 9;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Marathon,
    /// Marathon with no last row, which is also how the tutorial editions go.
    Endless,
    Sprint,
    Ultra,
    Dig,
    Zen,
    Versus,
    /// Level 1 for ever: what `fangkuai bot` plays.
    Steady,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    None,
    Rows(u64),
    Time(Millis),
    Garbage(u64),
}

impl Mode {
    pub const ALL: [Mode; 8] = [
        Mode::Marathon,
        Mode::Endless,
        Mode::Sprint,
        Mode::Ultra,
        Mode::Dig,
        Mode::Zen,
        Mode::Versus,
        Mode::Steady,
    ];

    /// The rounds that win a versus match.
    pub const VERSUS_WINS: u32 = 3;

    pub fn name(self) -> &'static str {
        [
            "marathon", "endless", "sprint", "ultra", "dig", "zen", "versus", "steady",
        ][self as usize]
    }

    pub fn title(self, lang: Lang) -> &'static str {
        let zh = [
            "马拉松",
            "无尽",
            "竞速",
            "限时",
            "挖掘",
            "禅",
            "对战",
            "匀速",
        ];
        lang.pick(
            zh,
            [
                "Marathon", "Endless", "Sprint", "Ultra", "Dig", "Zen", "Versus", "Steady",
            ],
        )[self as usize]
    }

    pub fn goal(self) -> Goal {
        match self {
            Mode::Marathon => Goal::Rows(150),
            Mode::Sprint => Goal::Rows(40),
            Mode::Ultra => Goal::Time(120_000),
            Mode::Dig => Goal::Garbage(DIG_ROWS),
            Mode::Endless | Mode::Zen | Mode::Versus | Mode::Steady => Goal::None,
        }
    }

    pub fn levels(self) -> Levels {
        match self {
            Mode::Marathon | Mode::Endless => Levels::Rise,
            Mode::Zen => Levels::Weightless,
            _ => Levels::Stay,
        }
    }

    pub fn countdown(self) -> Millis {
        if matches!(self, Mode::Sprint | Mode::Ultra | Mode::Dig | Mode::Versus) {
            1800
        } else {
            0
        }
    }

    /// Whether the shortest time wins.
    pub fn is_race(self) -> bool {
        matches!(self, Mode::Sprint | Mode::Dig)
    }

    /// Has the mode's say after anything has happened in a well.
    pub(super) fn referee(self, well: &mut dyn Well, now: Millis, dig: &mut Dig, rng: &mut Rng) {
        let status = well.status();
        match self.goal() {
            Goal::Rows(rows) if status.lines >= rows => well.finish(crate::game::End::Goal),
            Goal::Time(end) if now >= end => well.finish(crate::game::End::Goal),
            Goal::Garbage(rows) if dig.cleared >= rows => well.finish(crate::game::End::Goal),
            Goal::Garbage(_) if status.end.is_none() => dig.refill(well, rng),
            _ if self == Mode::Zen && status.end.is_some() => well.wipe(),
            _ => {}
        }
    }
}

impl std::str::FromStr for Mode {
    type Err = String;

    fn from_str(name: &str) -> Result<Mode, String> {
        crate::text::choose("mode", name, &Mode::ALL, Mode::name)
    }
}

/// The garbage rows of a dig, which are always the lowest rows of the well.
#[derive(Clone, Default)]
pub(super) struct Dig {
    pub cleared: u64,
    showing: u64,
    last_hole: usize,
}

impl Dig {
    pub fn count(&mut self, lock: &Lock) {
        let dug = u64::from((lock.cleared & ((1 << self.showing) - 1)).count_ones());
        self.cleared += dug;
        self.showing -= dug;
    }

    fn refill(&mut self, well: &mut dyn Well, rng: &mut Rng) {
        let width = well.rules().width as usize;
        while self.showing < DIG_SHOWING.min(DIG_ROWS - self.cleared) {
            let first = self.showing + self.cleared == 0;
            self.last_hole = if first {
                rng.pick(width)
            } else {
                (self.last_hole + 1 + rng.pick(width - 1)) % width
            };
            well.raise(self.last_hole as i32);
            self.showing += 1;
        }
    }
}
