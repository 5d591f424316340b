//! The garbage rows of a dig, which are always the lowest rows of the well.

use crate::game::{Lock, Rng, Well};

const MAX_SHOWING: u64 = 9;

#[derive(Clone, Default)]
pub(super) struct Dig {
    pub cleared: u64,
    showing: u64,
    last_hole: Option<usize>,
}

impl Dig {
    pub fn count(&mut self, lock: &Lock) {
        let garbage_rows = (1 << self.showing) - 1;
        let dug = u64::from((lock.cleared & garbage_rows).count_ones());
        self.cleared += dug;
        self.showing -= dug;
    }

    /// Raises rows until enough are showing. No hole is above the one before.
    pub fn refill(&mut self, total: u64, well: &mut dyn Well, rng: &mut Rng) {
        let width = well.rules().width as usize;
        while self.showing < MAX_SHOWING.min(total - self.cleared) {
            let hole = match self.last_hole {
                None => rng.pick(width),
                Some(last) => (last + 1 + rng.pick(width - 1)) % width,
            };
            well.raise(hole as i32);
            self.last_hole = Some(hole);
            self.showing += 1;
        }
    }
}
