//! Measuring the ranked opponents.

use super::manners::{Manners, pieces_of};
use crate::bot::autoplay;
use crate::game::RuleSet;
use crate::play::{Rank, Rates, Session, Setup, Timeline};
use crate::workshop::cores::on_every_core;
use std::ops::Range;

fn round(ranks: [Rank; 2], seed: u64) -> Session {
    let setup = Setup::of_ranks(ranks, RuleSet::LEAGUE, seed);
    autoplay(setup, u64::MAX, |_| {})
}

/// Prints each rank's mean rates against its equal, and its wins against the rank three below.
pub fn measure(seeds: Range<u64>) {
    let rounds = seeds.clone().count();
    let lines = on_every_core(&Rank::all(), |&rank| {
        let mut sums = [0.0; 4];
        let mut manners = Manners::default();
        for seed in seeds.clone() {
            let session = round([rank; 2], seed);
            for seat in &session.play().seats {
                let Rates { pps, apm, vs } = seat.rates();
                let seconds = session.play().now() as f64 / 1000.0;
                for (sum, figure) in sums.iter_mut().zip([pps, apm, vs, seconds]) {
                    *sum += figure;
                }
            }
            manners.count(&pieces_of(&Timeline::new(session.replay().clone()), 0));
        }
        let [pps, apm, vs, seconds] = sums.map(|sum| sum / (2 * rounds) as f64);
        let off =
            |ours: f64, real: f64| format!("{ours:.2} ({:+.0}%)", 100.0 * (ours / real - 1.0));
        let real = rank.rates();
        let mut line = format!(
            "{}: pps {}, apm {}, vs {}, {seconds:.0} s a round",
            rank.name(),
            off(pps, real.pps),
            off(apm, real.apm),
            off(vs, real.vs),
        );
        if rank.place() >= 3 {
            let weaker = rank.stepped(-3);
            let is_won = |&seed: &u64| round([rank, weaker], seed).play().winner() == Some(0);
            let wins = seeds.clone().filter(is_won).count();
            line += &format!(", won {wins} of {rounds} against {}", weaker.name());
        }
        format!("{line}\n    {}", manners.line())
    });
    println!("{}", lines.join("\n"));
}
