//! How people of each pace play, counted from their matches. The ranked opponents' habits are set from this.

use super::matches::of_each_side;
use crate::Kind;
use crate::coach::HIGH;
use crate::game::{Spin, Well};
use crate::play::{PlayedPiece, Recording};
use crate::position::{Board, Placement, Spot, keys, near_misses, slot_rows};
use std::path::Path;
use std::sync::Mutex;

/// The highest pace of each band.
const BANDS: [f64; 6] = [1.0, 1.2, 1.5, 1.8, 2.2, f64::INFINITY];

#[derive(Default)]
pub struct Manners {
    pieces: u32,
    seconds: f64,
    holds: u32,
    misdrops: u32,
    /// T pieces placed while a T-spin double or triple could be made, and those that made none.
    slots: u32,
    missed_slots: u32,
    /// Each piece's time over its round's mean, with a low stack and a high one.
    times: [Vec<f64>; 2],
}

fn new_holes(well: &dyn Well, placement: &Placement) -> u32 {
    let before = Board::of(well);
    let mut after = before;
    after.lock(Spot::of(placement.block, placement.spin));
    after.holes().cells().saturating_sub(before.holes().cells())
}

/// It covers cells for no spin that follows, and a column over or a turn away it would have covered none.
fn is_a_misdrop(played: &PlayedPiece, later: &[PlayedPiece]) -> bool {
    let well = &*played.before;
    let is_used = |next: &PlayedPiece| next.lock.spin != Spin::None || next.lock.tucked;
    new_holes(well, &played.placement()) > 0
        && played.lock.lines() == 0
        && !later.iter().take(8).any(is_used)
        && near_misses(well, &played.placement())
            .iter()
            .any(|meant| new_holes(well, meant) == 0)
}

fn has_a_slot(well: &dyn Well) -> bool {
    let board = Board::of(well);
    let is_a_spin = |place: &Placement| {
        place.spin == Spin::Full && board.clone().lock(Spot::of(place.block, place.spin)) >= 2
    };
    slot_rows(&board) >= 2 && keys::placements(well, 0).iter().any(is_a_spin)
}

impl Manners {
    pub fn count(&mut self, pieces: &[PlayedPiece]) {
        let millis: i64 = pieces.iter().map(|played| played.time).sum();
        self.seconds += millis as f64 / 1000.0;
        for (number, played) in pieces.iter().enumerate() {
            let well = &*played.before;
            self.pieces += 1;
            self.holds += u32::from(played.used_hold);
            self.misdrops += u32::from(is_a_misdrop(played, &pieces[number + 1..]));
            if played.lock.block.kind == Kind::T && has_a_slot(well) {
                self.slots += 1;
                self.missed_slots += u32::from(played.lock.spin == Spin::None);
            }
            let is_high = Board::<10>::of(well).height() > HIGH;
            self.times[usize::from(is_high)]
                .push((played.time * pieces.len() as i64) as f64 / millis as f64);
        }
    }

    pub fn line(&self) -> String {
        let share = |some: u32, of: u32| 100.0 * f64::from(some) / f64::from(of.max(1));
        let mean = |times: &[f64]| times.iter().sum::<f64>() / times.len() as f64;
        let mut all = self.times.concat();
        all.sort_by(f64::total_cmp);
        let tenths = Vec::from_iter((0..10).map(|tenth| {
            format!(
                "{:.2}",
                mean(&all[all.len() * tenth / 10..all.len() * (tenth + 1) / 10])
            )
        }));
        format!(
            "{} pieces at {:.2} a second: holds {:.0}%, misdrops {:.1}%, missed slots {:.0}%, {:.2} times as slow when high, times {}",
            self.pieces,
            f64::from(self.pieces) / self.seconds,
            share(self.holds, self.pieces),
            share(self.misdrops, self.pieces),
            share(self.missed_slots, self.slots),
            mean(&self.times[1]) / mean(&self.times[0]),
            tenths.join(" "),
        )
    }
}

pub fn pieces_of(recording: &dyn Recording, seat: usize) -> Vec<PlayedPiece> {
    let mut pieces = Vec::new();
    recording.each_piece(seat, &mut |played| pieces.push(played));
    pieces
}

/// Prints a line for each band of pace, from a folder of gzipped TETR.IO matches. A player's band is that of their whole match.
pub fn of_people(matches: &Path) -> super::Result<()> {
    let bands = Mutex::new(BANDS.map(|_| Manners::default()));
    of_each_side(matches, |side| {
        let band = BANDS.partition_point(|&highest| highest < side.pace);
        bands.lock().expect("no other thread has failed")[band].count(&side.review.turns);
    })?;
    let bands = bands.into_inner().expect("no thread has failed");
    for band in bands.iter().filter(|band| band.pieces > 0) {
        println!("{}", band.line());
    }
    Ok(())
}
