//! The chance of topping out within 14 more pieces.

use crate::game::{End, Well};
use crate::position::{Board, Field, slot_rows};

/// More than this waiting is no worse.
const MAX_WAITING: u64 = 20;
/// The features were fitted in a well this high. Other wells are scaled to it.
const ROWS: f32 = 20.0;

/// The logistic weights of `Glance::features` and of `Load::features`, as `arena danger` prints them.
const BOTH_WELLS: [f32; 13] = [
    -6.0291, -0.2438, 0.3541, 0.1851, 0.1856, 0.0136, 0.084, -0.4164, 0.0449, -0.1001, 0.0517,
    0.0994, 0.3804,
];
const ONE_WELL: [f32; 3] = [-5.2849, 0.0558, 0.2613];

/// What can be seen of a well at a glance.
#[derive(Clone, Copy)]
pub struct Glance {
    pub load: Load,
    pub waiting: u32,
    pub cells: u32,
    pub has_lost: bool,
    /// The height under the entering piece.
    middle: i32,
    /// The cells that lie on the highest hole of each column.
    cover: u32,
    roughness: i32,
    chain: u16,
    slot_rows: u32,
}

/// How full a well is, once its waiting garbage is in.
#[derive(Clone, Copy)]
pub struct Load {
    pub height: f32,
    pub rows_with_holes: f32,
}

impl Load {
    pub fn of(field: &Field, waiting: u32) -> Load {
        let scaled = |rows: u32| (rows + waiting) as f32 * ROWS / field.rows as f32;
        Load {
            height: scaled(field.height() as u32),
            rows_with_holes: scaled(field.board.holes().rows().count_ones()),
        }
    }

    pub fn features(self) -> [f32; 3] {
        [1.0, self.height, self.rows_with_holes]
    }

    /// With no opponent in view.
    pub fn danger(self) -> f32 {
        chance(&self.features(), &ONE_WELL)
    }
}

impl Glance {
    pub fn of(well: &dyn Well) -> Glance {
        let field = Field::of(well);
        let status = well.status();
        let waiting = well.waiting_count().min(MAX_WAITING) as u32;
        let middle = field.columns().len() / 2;
        let has_slots = well.rules().has_attack();
        Glance {
            load: Load::of(&field, waiting),
            waiting,
            cells: field
                .columns()
                .iter()
                .map(|column| column.count_ones())
                .sum(),
            has_lost: matches!(status.end, Some(End::NoRoom | End::TooHigh)),
            middle: field.heights().skip(middle - 2).take(4).max().unwrap_or(0),
            cover: field.cover(),
            roughness: field.roughness(),
            chain: status.streak.chain.min(8),
            slot_rows: if has_slots {
                slot_rows(&Board::of(well))
            } else {
                0
            },
        }
    }

    /// A rival in trouble sends little, and may top out first.
    pub fn features(&self, rival: &Glance) -> [f32; 13] {
        [
            1.0,
            self.load.height,
            self.load.rows_with_holes,
            self.waiting as f32,
            self.middle as f32,
            self.cover as f32,
            self.roughness as f32,
            self.slot_rows as f32,
            rival.load.height,
            rival.load.rows_with_holes,
            rival.middle as f32,
            rival.chain.into(),
            rival.slot_rows as f32,
        ]
    }

    pub fn danger(&self, rival: Option<&Glance>) -> f32 {
        match rival {
            _ if self.has_lost => 1.0,
            Some(rival) if rival.has_lost => 0.0,
            Some(rival) => chance(&self.features(rival), &BOTH_WELLS),
            None => self.load.danger(),
        }
    }
}

pub fn chance(features: &[f32], weights: &[f32]) -> f32 {
    let log_odds: f32 = features
        .iter()
        .zip(weights)
        .map(|(feature, weight)| feature * weight)
        .sum();
    1.0 / (1.0 + libm::expf(-log_odds))
}
