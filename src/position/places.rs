//! Every spot that a piece can reach, found for all heights at once: bit `y` of lane `x` stands for the piece at `x`, `y`.

use super::board::{Board, array_of, under};
use super::spot::{Form, ROWS, Spot, forms};
use crate::block::Kind;
use crate::game::rule_set::{Kicks, Spins};
use crate::game::{Kick, RuleSet, Spin};

/// Ten columns, with room on both sides so that a kick never indexes outside.
type Lanes = [u32; 16];
const MARGIN: usize = 3;
/// Above a stack no higher than this, a new piece can get anywhere in any facing.
const OPEN_SKY: i32 = 16;

/// The heights at which a piece can be.
const HEIGHTS: u32 = (1 << 28) - 1;

/// The part of a rule set that says where a piece can go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Movement {
    pub has_half_turns: bool,
    kicks: Kicks,
    spins: Spins,
    enters_high: bool,
    locks_out: bool,
}

impl Movement {
    pub const STANDARD: Movement = Movement::of(&RuleSet::STANDARD);
    pub const SRS: Movement = Movement::STANDARD.without_half_turns();

    pub const fn of(rule_set: &RuleSet) -> Movement {
        Movement {
            has_half_turns: true,
            kicks: rule_set.kicks,
            spins: rule_set.spins,
            enters_high: rule_set.enters_high,
            locks_out: rule_set.locks_out,
        }
    }

    pub const fn without_half_turns(mut self) -> Movement {
        self.has_half_turns = false;
        self
    }

    /// Whether a new piece fits where it appears.
    pub fn has_room(self, board: &Board, kind: Kind) -> bool {
        let form = &forms(kind)[0];
        let (x, y) = form.origin;
        let y = y + i32::from(self.enters_high);
        !board.meets(&form.at(x as usize, y as u32, Spin::None).cells())
    }
}

/// The board's columns between solid walls.
type Walled = [u32; 20];

#[inline(always)]
pub fn each_spot(board: &Board, kind: Kind, movement: Movement, spots: &mut Vec<Spot>) {
    let forms = forms(kind);
    let mut walled: Walled = [u32::MAX; 20];
    walled[MARGIN..MARGIN + 10].copy_from_slice(&board.0);
    let free = free_places(&walled, forms);
    let mut reached = [[0; 16]; 4];
    let mut has_sheltered_places = true;
    if board.height() <= OPEN_SKY {
        has_sheltered_places = drop_from_above(&free, &mut reached);
    } else {
        appear(&forms[0], movement, &free[0], &mut reached[0]);
    }
    let mut turned = Turned {
        at_all: [[0; 16]; 4],
        by_far_kick: [[0; 16]; 4],
    };
    if kind == Kind::T || has_sheltered_places {
        flood(forms, movement, &free, &mut reached, &mut turned);
    }
    // Where there is a lock-out, a piece that locks wholly above the well ends the game.
    let allowed = if movement.locks_out {
        (1 << ROWS) - 1
    } else {
        HEIGHTS
    };
    let if_stuck = movement.spins.of_stuck(kind);
    for facing in (0..4).rev() {
        let form = &forms[facing];
        if form.twin != facing {
            for lanes in [&mut reached, &mut turned.at_all] {
                lanes[form.twin] = array_of(|x| lanes[form.twin][x] | lanes[facing][x]);
            }
            continue;
        }
        let free = &free[facing];
        for x in MARGIN..MARGIN + 10 {
            let resting = free[x] & !(free[x] << 1);
            let has_turned = turned.at_all[facing][x];
            let stuck = has_turned & !(free[x - 1] | free[x + 1] | free[x] >> 1);
            let mut landings = reached[facing][x] & resting & allowed;
            while landings != 0 {
                let y = landings.trailing_zeros();
                landings &= landings - 1;
                let mut spin = if stuck & (1 << y) != 0 {
                    if_stuck
                } else {
                    Spin::None
                };
                if kind == Kind::T && has_turned & (1 << y) != 0 {
                    let is_far = turned.by_far_kick[facing][x] & (1 << y) != 0;
                    let by_corners = t_spin(&walled, facing, x, y, is_far);
                    spin = spin.max(by_corners.min(movement.spins.of_cornered_t()));
                }
                spots.push(form.at(x - MARGIN, y, spin));
            }
        }
    }
}

/// For each facing, where the piece overlaps nothing.
#[inline(always)]
fn free_places(walled: &Walled, forms: &[Form; 4]) -> [Lanes; 4] {
    let mut free = [[HEIGHTS; 16]; 4];
    for (lanes, form) in free.iter_mut().zip(forms) {
        for &(dx, dy) in &form.cells {
            for (x, lane) in lanes.iter_mut().enumerate() {
                // A signed shift keeps a wall solid all the way up.
                *lane &= !(((walled[x + (dx & 3)] as i32) >> dy) as u32);
            }
        }
    }
    free
}

/// Reaches every place with open sky above it. Returns whether any other is left.
#[inline(always)]
fn drop_from_above(free: &[Lanes; 4], reached: &mut [Lanes; 4]) -> bool {
    let mut sheltered = 0;
    for (reached, free) in reached.iter_mut().zip(free) {
        for x in MARGIN..MARGIN + 10 {
            reached[x] = free[x] & !under(!free[x] & HEIGHTS);
            sheltered |= free[x] & !reached[x];
        }
    }
    sheltered != 0
}

/// Reaches the place where a new piece is. A clear may save one that does not fit, but no plan counts on that.
#[inline(always)]
fn appear(form: &Form, movement: Movement, free: &Lanes, reached: &mut Lanes) {
    let x = form.origin.0 as usize + MARGIN;
    if movement.enters_high {
        reached[x] = free[x] & (2 << form.origin.1);
        return;
    }
    let appears = free[x] & (1 << form.origin.1);
    let dropped = (appears >> 1) & free[x];
    reached[x] = if dropped != 0 { dropped } else { appears };
}

/// The places that a turn ends in.
struct Turned {
    at_all: [Lanes; 4],
    by_far_kick: [Lanes; 4],
}

/// Slides, drops and turns from what is reached, until nothing new is.
#[inline(always)]
fn flood(
    forms: &[Form; 4],
    movement: Movement,
    free: &[Lanes; 4],
    reached: &mut [Lanes; 4],
    turned: &mut Turned,
) {
    let mut grown: u32 = 0b1111;
    while grown != 0 {
        let facing = grown.trailing_zeros() as usize;
        grown &= grown - 1;
        slide_and_fall(&mut reached[facing], &free[facing]);
        for (quarters, tries) in (1..).zip(&forms[facing].kicks[movement.kicks as usize]) {
            if quarters == 2 && !movement.has_half_turns {
                continue;
            }
            let to = (facing + quarters) % 4;
            let mut unturned = reached[facing];
            let mut new = 0;
            for &((dx, dy), kick) in tries {
                let up = dy.max(0);
                let down = (-dy).max(0);
                let shift = (MARGIN as i32 + dx) as usize;
                let far = if kick == Kick::Far { u32::MAX } else { 0 };
                assert!(shift <= 2 * MARGIN);
                for x in 0..10 {
                    let arrives = unturned[x + MARGIN] << up >> down & free[to][x + shift];
                    unturned[x + MARGIN] &= !(arrives << down >> up);
                    new |= arrives & !reached[to][x + shift];
                    reached[to][x + shift] |= arrives;
                    turned.at_all[to][x + shift] |= arrives;
                    turned.by_far_kick[to][x + shift] |= arrives & far;
                }
            }
            grown |= u32::from(new != 0) << to;
        }
    }
}

#[inline(always)]
fn slide_and_fall(reached: &mut Lanes, free: &Lanes) {
    loop {
        let before = *reached;
        for x in 1..15 {
            reached[x] |= (before[x - 1] | before[x + 1] | before[x] >> 1) & free[x];
        }
        if *reached == before {
            break;
        }
    }
}

/// The spin of a T that has just turned into this place.
#[inline(always)]
fn t_spin(walled: &Walled, facing: usize, x: usize, y: u32, by_far_kick: bool) -> Spin {
    let x = x + usize::from(facing != 1);
    let y = y + u32::from(facing != 0);
    let blocked = |x: usize, y: u32| (u64::from(walled[x]) << 1 | 1) >> y & 1 == 1;
    let corners = [
        blocked(x - 1, y + 2),
        blocked(x + 1, y + 2),
        blocked(x + 1, y),
        blocked(x - 1, y),
    ];
    if corners.iter().filter(|&&corner| corner).count() < 3 {
        Spin::None
    } else if by_far_kick || corners[facing] && corners[(facing + 1) % 4] {
        Spin::Full
    } else {
        Spin::Mini
    }
}
