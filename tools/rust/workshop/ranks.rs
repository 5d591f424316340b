//! Measuring the ranked opponents.

use super::manners::{Manners, pieces_of};
use crate::bot::autoplay;
use crate::game::RuleSet;
use crate::play::{Rank, Rates, Setup, Timeline};
use crate::workshop::cores::on_every_core;

fn setup(ranks: [Rank; 2], seed: u64) -> Setup {
    Setup::of_ranks(ranks, RuleSet::LEAGUE, seed)
}

/// Prints each rank's mean rates against its equal, and its wins against the rank three below.
pub fn measure(rounds: u64) {
    let lines = on_every_core(&Rank::all(), |&rank| {
        let mut sums = [0.0; 4];
        let mut manners = Manners::default();
        for seed in 0..rounds {
            let session = autoplay(setup([rank; 2], seed), u64::MAX, |_| {});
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
        if usize::from(rank) >= 3 {
            let wins = |&seed: &u64| {
                autoplay(setup([rank, rank.stepped(-3)], seed), u64::MAX, |_| {})
                    .play()
                    .winner()
                    == Some(0)
            };
            line += &format!(
                ", won {} of {rounds} against {}",
                (0..rounds).filter(wins).count(),
                rank.stepped(-3).name()
            );
        }
        format!("{line}\n    {}", manners.line())
    });
    println!("{}", lines.join("\n"));
}
