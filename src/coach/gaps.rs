//! How the line after the played move falls short of the line after the best one.

use super::{Reason, Step};
use crate::game::{Event, Well};
use crate::position::{Field, garbage_rows, slot_rows};

/// From this height, a row more of stack is a danger.
pub const HIGH: i32 = 12;
/// From this height, a row more of stack costs about three rows of value, so attack matters less than height.
const PERILOUS: u32 = 16;

#[derive(Clone, Copy, PartialEq)]
pub enum Aspect {
    Holes,
    Attack,
    Digging,
    Height,
}

/// How things stand after some pieces of a line.
#[derive(Clone, Copy, Default)]
struct Tally {
    sent: u32,
    dug: u32,
    has_chain: bool,
    slot_rows: u32,
    /// Those that are not garbage, and not under the roof of a T-slot.
    rows_with_holes: u32,
    cover: u32,
    height: u32,
}

impl Tally {
    fn after(self, step: &Step, counts_slots: bool) -> Option<Tally> {
        let mut well = step.placement?.made_in(&*step.well);
        let lock = well.events().iter().find_map(Event::lock)?;
        let field = Field::of(&*well);
        let slot_rows = if counts_slots {
            slot_rows(&field.standard())
        } else {
            0
        };
        let open_rows = field.board.holes().rows() & !garbage_rows(&*well) & !field.sealed().rows();
        let sealed_rows = field.sealed().rows() & !garbage_rows(&*well);
        Some(Tally {
            sent: self.sent + lock.reward.attack(),
            dug: self.dug + lock.dug,
            has_chain: well.status().streak.chain > 0,
            slot_rows,
            rows_with_holes: sealed_rows.count_ones()
                + open_rows.count_ones().saturating_sub(slot_rows),
            cover: cover(&*well).unwrap_or(0),
            height: field.height() as u32,
        })
    }
}

/// The cells that lie on the hole in the top row of garbage.
pub fn cover(well: &dyn Well) -> Option<u32> {
    let top_row = garbage_rows(well).checked_ilog2()?;
    let field = Field::of(well);
    let with_the_hole = field
        .columns()
        .iter()
        .filter(|&column| column >> top_row & 1 == 0);
    with_the_hole
        .map(|column| (column >> top_row).count_ones())
        .min()
}

/// After each piece: the played move's line, and the best move's.
pub struct Gaps(Vec<[Tally; 2]>);

impl Gaps {
    pub fn between(played: &[Step], best: &[Step], is_attack: bool) -> Gaps {
        let mut tallies = Vec::new();
        let mut last = [Tally::default(); 2];
        for (own, other) in played.iter().zip(best) {
            let (Some(own), Some(other)) = (
                last[0].after(own, is_attack),
                last[1].after(other, is_attack),
            ) else {
                break;
            };
            last = [own, other];
            if !is_attack {
                last = last.map(|tally| Tally {
                    sent: 0,
                    has_chain: false,
                    ..tally
                });
            }
            tallies.push(last);
        }
        Gaps(tallies)
    }

    fn at_the_end(&self) -> [Tally; 2] {
        self.0.last().copied().unwrap_or_default()
    }

    /// Roughly in rows, and above 0 if the played line is the worse. These sizes choose the words, and never the cost.
    pub fn size(&self, aspect: Aspect) -> f32 {
        let [played, best] = self.at_the_end();
        let less = |figure: fn(Tally) -> u32| figure(best) as f32 - figure(played) as f32;
        let more_on_average = |figure: fn(Tally) -> u32| {
            let each = self
                .0
                .iter()
                .map(|&[played, best]| figure(played) as f32 - figure(best) as f32);
            each.sum::<f32>() / self.0.len().max(1) as f32
        };
        match aspect {
            Aspect::Holes => 2.0 * more_on_average(|tally| tally.rows_with_holes),
            Aspect::Attack if played.height >= PERILOUS && best.height < played.height => 0.0,
            Aspect::Attack => {
                less(|tally| tally.sent + tally.slot_rows + u32::from(tally.has_chain))
            }
            Aspect::Digging => less(|tally| tally.dug) + more_on_average(|tally| tally.cover),
            Aspect::Height if played.height as i32 >= HIGH => more_on_average(|tally| tally.height),
            Aspect::Height => more_on_average(|tally| tally.height) / 2.0,
        }
    }

    pub fn largest_first(&self) -> [Aspect; 4] {
        let mut all = [
            Aspect::Holes,
            Aspect::Attack,
            Aspect::Digging,
            Aspect::Height,
        ];
        all.sort_by(|&one, &other| self.size(other).total_cmp(&self.size(one)));
        all
    }

    /// What the played line ends with, and what the best one gets instead.
    pub fn in_words(&self) -> (Reason, Reason) {
        let [played, best] = self.at_the_end();
        let pieces = self.0.len() as u32;
        let say = |aspect| match aspect {
            Aspect::Attack if best.sent > played.sent => Some((
                Reason::SendsLess,
                Reason::Sends(pieces, best.sent, played.sent),
            )),
            Aspect::Attack if best.slot_rows > played.slot_rows.max(1) => Some((
                Reason::SendsLess,
                Reason::EndsWithSlot(pieces, best.slot_rows),
            )),
            Aspect::Attack if best.has_chain && !played.has_chain => {
                Some((Reason::SendsLess, Reason::EndsWithChain(pieces)))
            }
            Aspect::Digging if best.dug > played.dug => {
                Some((Reason::DigsLess, Reason::Digs(pieces, best.dug, played.dug)))
            }
            Aspect::Digging if best.cover < played.cover => Some((
                Reason::DigsLess,
                Reason::Uncovers(pieces, best.cover, played.cover),
            )),
            Aspect::Holes if best.rows_with_holes < played.rows_with_holes => {
                let cleaner =
                    Reason::EndsCleaner(pieces, played.rows_with_holes - best.rows_with_holes);
                Some((Reason::LeadsToHoles, cleaner))
            }
            Aspect::Height if best.height < played.height => Some((
                Reason::LeadsHigher,
                Reason::EndsLower(pieces, best.height, played.height),
            )),
            _ => None,
        };
        let said = self.largest_first().into_iter().find_map(say);
        said.unwrap_or((Reason::LeadsToWorseShape, Reason::EndsInShape(pieces)))
    }
}
