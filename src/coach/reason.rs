//! Plain reasons. Each is read off the board, so each is true of it.

use crate::bot::field::Field;
use crate::bot::search::{Board, Spot, has_slot};
use crate::game::{Spin, Well};
use crate::play::Placement;
use crate::words::Text;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reason {
    EndsGame,
    MissesSpin(u32),
    BlocksWell,
    CoversHoles(u32),
    MissesClear(u32),
    BuriesHole,
    LeavesShaft,
    StacksHigher(u32),
    Rougher,
    SuitsQueueLess,

    Spins(u32),
    Clears(u32),
    SetsUpSpin,
    AcceptsHoles(u32),
    NoNewHole,
}

/// What a placement does to a well.
pub struct Outcome {
    pub field: Field,
    pub leaves_slot: bool,
    before: Field,
    placement: Placement,
    lines: u32,
}

impl Outcome {
    pub fn of(well: &dyn Well, placement: &Placement) -> Outcome {
        let before = Field::of(well);
        let (field, lines) = before.with(placement.block);
        let leaves_slot = well.rules().has_attack() && {
            let mut board = Board::of(well);
            board.lock(Spot::of(placement.block, Spin::None));
            has_slot(&board)
        };
        Outcome {
            field,
            leaves_slot,
            before,
            placement: *placement,
            lines,
        }
    }

    pub fn new_holes(&self) -> i32 {
        self.field.holes() - self.before.holes()
    }

    fn spin_lines(&self) -> u32 {
        if self.placement.spin == Spin::Full {
            self.lines
        } else {
            0
        }
    }

    fn columns(&self) -> impl Iterator<Item = usize> {
        self.placement.block.cells().map(|(_, col)| col as usize)
    }

    /// It roofs the one column that is at least three rows lower than all the rest.
    fn blocks_well(&self) -> bool {
        let heights: Vec<i32> = self.before.heights().collect();
        let is_well = |x: usize| {
            heights
                .iter()
                .filter(|&&height| height < heights[x] + 3)
                .count()
                == 1
        };
        let roofed =
            |x: usize| self.field.holes_in(x).count_ones() > self.before.holes_in(x).count_ones();
        self.columns().any(|x| is_well(x) && roofed(x))
    }

    fn buries_hole(&self) -> bool {
        self.lines == 0
            && self.new_holes() >= 0
            && self.columns().any(|x| self.before.holes_in(x) != 0)
    }

    fn roughness(&self) -> i32 {
        self.field
            .heights()
            .zip(self.field.heights().skip(1))
            .map(|(left, right)| (left - right).abs())
            .sum()
    }
}

/// Columns at least three rows below both their neighbours.
fn shafts(field: &Field) -> usize {
    let walled: Vec<i32> = [99]
        .into_iter()
        .chain(field.heights())
        .chain([99])
        .collect();
    walled
        .windows(3)
        .filter(|three| three[1] + 3 <= three[0].min(three[2]))
        .count()
}

impl Reason {
    /// The plainest way in which `played` is worse than `better`.
    pub fn against(played: &Outcome, better: &Outcome, spins_matter: bool) -> Reason {
        let higher = played.field.height() - better.field.height();
        let more_holes = played.new_holes() > better.new_holes().max(0);
        if spins_matter && better.spin_lines() > played.spin_lines() {
            Reason::MissesSpin(better.spin_lines())
        } else if more_holes && played.blocks_well() {
            Reason::BlocksWell
        } else if more_holes {
            Reason::CoversHoles(played.new_holes() as u32)
        } else if better.lines > played.lines {
            Reason::MissesClear(better.lines)
        } else if played.buries_hole() && !better.buries_hole() {
            Reason::BuriesHole
        } else if shafts(&played.field) > shafts(&better.field).max(shafts(&played.before)) {
            Reason::LeavesShaft
        } else if higher >= 2 {
            Reason::StacksHigher(higher as u32)
        } else if played.roughness() > better.roughness() {
            Reason::Rougher
        } else {
            Reason::SuitsQueueLess
        }
    }

    pub fn in_favour(played: &Outcome) -> Reason {
        match (played.spin_lines(), played.lines, played.new_holes()) {
            (lines @ 1.., ..) => Reason::Spins(lines),
            (_, lines @ 1.., _) => Reason::Clears(lines),
            (.., 1..) if played.leaves_slot => Reason::SetsUpSpin,
            (.., holes @ 1..) => Reason::AcceptsHoles(holes as u32),
            _ => Reason::NoNewHole,
        }
    }

    pub fn text(self) -> Text<'static> {
        match self {
            Reason::EndsGame => Text::EndsGame,
            Reason::MissesSpin(rows) => Text::MissesSpin(rows),
            Reason::BlocksWell => Text::BlocksWell,
            Reason::CoversHoles(holes) => Text::CoversHoles(holes),
            Reason::MissesClear(rows) => Text::MissesClear(rows),
            Reason::BuriesHole => Text::BuriesHole,
            Reason::LeavesShaft => Text::LeavesShaft,
            Reason::StacksHigher(rows) => Text::StacksHigher(rows),
            Reason::Rougher => Text::Rougher,
            Reason::SuitsQueueLess => Text::SuitsQueueLess,
            Reason::Spins(rows) => Text::Spins(rows),
            Reason::Clears(rows) => Text::Clears(rows),
            Reason::SetsUpSpin => Text::SetsUpSpin,
            Reason::AcceptsHoles(holes) => Text::AcceptsHoles(holes),
            Reason::NoNewHole => Text::NoNewHole,
        }
    }
}
