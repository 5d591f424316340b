//! Every spot that a piece can reach, found for all heights at once: bit `y` of lane `x` stands for the piece at `x`, `y`.

use super::board::{Board, FORMS, Form, ROWS, Spot, under};
use crate::block::Kind;
use crate::game::{LAST_KICK, Spin};
use std::array::from_fn;

/// Ten columns, with room on both sides so that a kick never indexes outside.
type Lanes = [u32; 16];
const MARGIN: usize = 3;
/// Above a stack no higher than this, a new piece can get anywhere in any facing.
const OPEN_SKY: i32 = 16;

#[inline(always)]
pub fn each_spot(board: &Board, kind: Kind, spots: &mut Vec<Spot>) {
    let forms = &FORMS[kind as usize];
    let mut walled = [u32::MAX; 20];
    walled[MARGIN..MARGIN + 10].copy_from_slice(&board.0);
    let mut free = [[0; 16]; 4];
    let mut reached = [[0; 16]; 4];
    for (free, form) in free.iter_mut().zip(forms) {
        *free = [(1 << 28) - 1; 16];
        for &(dx, dy) in &form.cells {
            for x in 0..16 {
                free[x] &= !(((walled[x + (dx & 3)] as i32) >> dy) as u32);
            }
        }
    }
    let resting = |free: u32| free & !(free << 1);

    let mut all_in_the_open = false;
    if board.height() <= OPEN_SKY {
        let mut sheltered = 0;
        for (reached, free) in reached.iter_mut().zip(&free) {
            for x in MARGIN..MARGIN + 10 {
                reached[x] = free[x] & !under(!free[x] & ((1 << 28) - 1));
                sheltered |= free[x] & !reached[x];
            }
        }
        all_in_the_open = sheltered == 0;
    } else {
        let x = forms[0].origin.0 as usize + MARGIN;
        let y = forms[0].origin.1;
        let appears = free[0][x] & 1 << y;
        let dropped = appears >> 1 & free[0][x];
        reached[0][x] = if dropped != 0 { dropped } else { appears };
    }

    let mut turned = Turned::default();
    if kind == Kind::T || !all_in_the_open {
        flood(forms, &free, &mut reached, &mut turned);
    }
    for facing in (0..4).rev() {
        let form = &forms[facing];
        if form.twin != facing {
            reached[form.twin] = from_fn(|x| reached[form.twin][x] | reached[facing][x]);
            continue;
        }
        for x in MARGIN..MARGIN + 10 {
            // A piece that locks wholly above the well ends the game.
            let mut landings = reached[facing][x] & resting(free[facing][x]) & ((1 << ROWS) - 1);
            while landings != 0 {
                let y = landings.trailing_zeros();
                landings &= landings - 1;
                let spun = kind == Kind::T && turned.at_all[facing][x] >> y & 1 == 1;
                let by_last_kick = turned.by_last_kick[facing][x] >> y & 1 == 1;
                let spin = if spun {
                    t_spin(&walled, facing, x, y, by_last_kick)
                } else {
                    Spin::None
                };
                spots.push(form.at(x - MARGIN, y, spin));
            }
        }
    }
}

/// The places that a turn ends in.
#[derive(Default)]
struct Turned {
    at_all: [Lanes; 4],
    by_last_kick: [Lanes; 4],
}

#[inline(always)]
fn flood(forms: &[Form; 4], free: &[Lanes; 4], reached: &mut [Lanes; 4], turned: &mut Turned) {
    let mut grown: u32 = 0b1111;
    while grown != 0 {
        let facing = grown.trailing_zeros() as usize;
        grown &= grown - 1;
        slide_and_fall(&mut reached[facing], &free[facing]);
        for (quarters, tries) in (1..).zip(&forms[facing].kicks) {
            let to = (facing + quarters) % 4;
            let mut unturned = reached[facing];
            let mut new = 0;
            for (kick, &(dx, dy)) in tries.iter().enumerate() {
                let up = dy.max(0);
                let down = (-dy).max(0);
                let shift = (MARGIN as i32 + dx) as usize;
                let last_kick = if kick == usize::from(LAST_KICK) {
                    u32::MAX
                } else {
                    0
                };
                assert!(shift <= 2 * MARGIN);
                for x in 0..10 {
                    let arrives = unturned[x + MARGIN] << up >> down & free[to][x + shift];
                    unturned[x + MARGIN] &= !(arrives << down >> up);
                    new |= arrives & !reached[to][x + shift];
                    reached[to][x + shift] |= arrives;
                    turned.at_all[to][x + shift] |= arrives;
                    turned.by_last_kick[to][x + shift] |= arrives & last_kick;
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
fn t_spin(walled: &[u32; 20], facing: usize, x: usize, y: u32, by_last_kick: bool) -> Spin {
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
    } else if by_last_kick || corners[facing] && corners[(facing + 1) % 4] {
        Spin::Full
    } else {
        Spin::Mini
    }
}
