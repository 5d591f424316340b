//! What one placement does to a well, read off the board.

use crate::block::Kind;
use crate::game::{Event, Lock, Spin, Well};
use crate::position::{Cells, garbage_rows};
use crate::position::{Field, Placement, remove_rows, slot_rows};

/// A column this far below both its neighbours takes only an I.
const SHAFT: i32 = 3;

pub struct Outcome {
    pub placement: Placement,
    pub before: Field,
    pub field: Field,
    pub lines: u32,
    /// The cells that it newly covers, and those that it newly seals in.
    pub covered: Cells,
    pub sealed: Cells,
    /// The rows that a T could then clear by a spin.
    pub slot_rows: u32,
    pub lock: Lock,
    pub tops_out: bool,
    /// The waiting rows that it cancels, and that it lets rise.
    pub cancelled: u32,
    pub risen: u32,
    /// A bit for each row of garbage in `field` that has one hole.
    garbage_rows: u32,
    /// A bit for each row with a hole that only this piece covers. Its own clear may have been about to open it.
    rows_kept_shut: u32,
}

impl Outcome {
    pub fn of(well: &dyn Well, placement: &Placement) -> Outcome {
        let before = Field::of(well);
        let (field, cleared) = before.with(placement.block);
        let new = |now: Cells, then: Cells| now.without(&then.after_clearing(cleared));
        let mut after = placement.made_in(well);
        let lock = after.events().iter().find_map(Event::lock);
        let gone = well
            .waiting_count()
            .saturating_sub(after.waiting_count())
            .min(u32::MAX.into()) as u32;
        let has_risen = cleared == 0 && well.rules().has_attack();
        let mut garbage = [garbage_rows(well) & before.rows_with_one_gap()];
        remove_rows(&mut garbage, cleared);
        let holes_without_the_piece = before.board.after_clearing(cleared).holes();
        let kept_shut = field.board.holes().without(&holes_without_the_piece);
        Outcome {
            lock: lock.unwrap_or(Lock::new(placement.block, 0, false)),
            tops_out: after.is_over(),
            cancelled: if cleared != 0 && well.rules().has_attack() && well.rule_set().clears_block
            {
                gone
            } else {
                0
            },
            risen: if has_risen { gone } else { 0 },
            garbage_rows: garbage[0],
            rows_kept_shut: kept_shut.rows(),
            placement: *placement,
            before,
            field,
            lines: cleared.count_ones(),
            covered: new(field.board.holes(), before.board.holes()),
            sealed: new(field.sealed(), before.sealed()),
            slot_rows: match well.rules().has_attack() {
                true => slot_rows(&field.standard()),
                false => 0,
            },
        }
    }

    pub fn kind(&self) -> Kind {
        self.placement.block.kind
    }

    /// It shuts a hole of the garbage that would be open without it.
    pub fn covers_garbage(&self) -> bool {
        (self.rows_kept_shut | self.sealed.rows()) & self.garbage_rows != 0
    }

    /// It adds to what lies on the hole in the top row of garbage.
    pub fn buries_garbage(&self) -> bool {
        let Some(top) = self.garbage_rows.checked_ilog2() else {
            return false;
        };
        let is_over_it =
            |&(x, y): &(usize, i32)| self.before.holes_in(x) >> top & 1 == 1 && y > top as i32;
        self.lines == 0
            && self
                .before
                .cells(self.placement.block)
                .iter()
                .any(is_over_it)
    }

    pub fn is_flawless(&self) -> bool {
        self.covered.is_empty() && self.sealed.is_empty()
    }

    /// The rows that it clears by a full spin.
    pub fn spin_lines(&self) -> u32 {
        if self.placement.spin == Spin::Full {
            self.lines
        } else {
            0
        }
    }

    /// Whether its clear carries the chain on.
    pub fn is_hard_clear(&self) -> bool {
        self.lines >= 4 || (self.lines > 0 && self.placement.spin != Spin::None)
    }

    /// It roofs the one column that is at least three rows lower than all the rest.
    pub fn blocks_well(&self) -> bool {
        well_column(&self.before).is_some_and(|x| self.covered.0[x] != 0)
    }

    pub fn buries_hole(&self) -> bool {
        let is_over_a_hole = |&(x, y): &(usize, i32)| self.before.holes_in(x) & ((1 << y) - 1) != 0;
        self.lines == 0
            && self.field.holes() >= self.before.holes()
            && self
                .before
                .cells(self.placement.block)
                .iter()
                .any(is_over_a_hole)
    }

    /// How far it lifts the top of the stack above the middle column by height. 0 if the top does not rise.
    pub fn tower(&self) -> i32 {
        if self.field.height() <= self.before.height() {
            return 0;
        }
        self.field.tower()
    }
}

/// The one column that is well below all the rest.
pub fn well_column(field: &Field) -> Option<usize> {
    let (lowest, depth) = field
        .heights()
        .enumerate()
        .min_by_key(|&(_, height)| height)?;
    let near_its_depth = field.heights().filter(|&height| height < depth + SHAFT);
    (near_its_depth.count() == 1).then_some(lowest)
}

/// How many columns only an I fits into.
pub fn shafts(field: &Field) -> usize {
    let walled: Vec<i32> = [99]
        .into_iter()
        .chain(field.heights())
        .chain([99])
        .collect();
    walled
        .windows(3)
        .filter(|three| three[1] + SHAFT <= three[0].min(three[2]))
        .count()
}
