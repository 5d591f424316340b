//! TETR.IO's ranks, and how their players played on average on 1 March 2024. The figures are from 26F-Studio/io-toolbox.

/// From 0, which is D.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, PartialOrd, serde::Deserialize, serde::Serialize,
)]
#[serde(try_from = "usize", into = "usize")]
pub struct Rank(u8);

/// The three figures that players compare.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Rates {
    /// Pieces a second.
    pub pps: f64,
    /// Attack a minute.
    pub apm: f64,
    /// Rows made and dug in a hundred seconds.
    pub vs: f64,
}

/// Each rank's name, and its rates in the order above.
const RANKS: [(&str, [f64; 3]); Rank::COUNT] = [
    ("D", [0.69, 6.0, 11.5]),
    ("D+", [0.71, 6.9, 13.6]),
    ("C-", [0.74, 8.1, 16.1]),
    ("C", [0.79, 9.8, 19.7]),
    ("C+", [0.85, 11.4, 23.1]),
    ("B-", [0.91, 13.2, 27.0]),
    ("B", [0.96, 15.0, 31.2]),
    ("B+", [1.02, 17.0, 35.4]),
    ("A-", [1.08, 19.4, 40.5]),
    ("A", [1.15, 22.0, 46.1]),
    ("A+", [1.23, 25.4, 53.2]),
    ("S-", [1.32, 30.0, 62.5]),
    ("S", [1.42, 35.1, 73.3]),
    ("S+", [1.56, 42.5, 88.7]),
    ("SS", [1.78, 55.4, 115.2]),
    ("U", [2.15, 77.1, 159.4]),
    ("X", [2.76, 114.9, 233.9]),
    // This rank came later. Its figures are an estimate, from four players in two matches.
    ("X+", [3.3, 150.0, 305.0]),
];

impl Rank {
    pub const COUNT: usize = 18;
    pub const LOWEST: Rank = Rank(0);

    pub fn all() -> [Rank; Rank::COUNT] {
        std::array::from_fn(|place| Rank(place as u8))
    }

    pub fn name(self) -> &'static str {
        RANKS[usize::from(self)].0
    }

    pub const fn place(self) -> usize {
        self.0 as usize
    }

    pub const fn rates(self) -> Rates {
        let [pps, apm, vs] = RANKS[self.place()].1;
        Rates { pps, apm, vs }
    }

    /// So many ranks up, or down. It stops at D and at X+.
    pub fn stepped(self, step: i32) -> Rank {
        Rank((i32::from(self.0) + step).clamp(0, Rank::COUNT as i32 - 1) as u8)
    }

    /// The rank whose rates are most like these, each compared as a ratio.
    pub fn nearest(rates: Rates) -> Rank {
        let gap = |one: f64, other: f64| ((one - other) / (one + other)).abs();
        let distance = |rank: &Rank| {
            let usual = rank.rates();
            gap(usual.pps, rates.pps) + gap(usual.apm, rates.apm) + gap(usual.vs, rates.vs)
        };
        let nearer = |one: &Rank, other: &Rank| distance(one).total_cmp(&distance(other));
        Rank::all().into_iter().min_by(nearer).unwrap_or_default()
    }
}

impl Rates {
    pub fn of(pieces: u64, attack: u64, dug: u64, millis: i64) -> Rates {
        // At least one, so that rates do not leap about as a game starts.
        let seconds = millis.max(1000) as f64 / 1000.0;
        Rates {
            pps: pieces as f64 / seconds,
            apm: 60.0 * attack as f64 / seconds,
            vs: 100.0 * (attack + dug) as f64 / seconds,
        }
    }
}

impl From<Rank> for usize {
    fn from(rank: Rank) -> usize {
        rank.place()
    }
}

impl TryFrom<usize> for Rank {
    type Error = usize;

    fn try_from(place: usize) -> Result<Rank, usize> {
        Rank::all().get(place).copied().ok_or(place)
    }
}
