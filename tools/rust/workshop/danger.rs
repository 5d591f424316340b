//! The weights of danger, by logistic regression on people's matches.

use super::Result;
use super::matches::{Side, of_each_side};
use crate::coach::Aftermath;
use crate::coach::danger::chance;
use std::path::Path;

const DANGER_PIECES: usize = 14;

/// Prints the two lists that src/coach/danger.rs holds.
pub fn fit(matches: &Path) -> Result<()> {
    let moments = of_each_side(matches, moments_of)?.concat();
    let with_a_rival = |after: &Aftermath| {
        let rival = after.rival.filter(|rival| !rival.has_lost)?;
        Some(after.own.features(&rival).to_vec())
    };
    let alone = |after: &Aftermath| Some(after.own.load.features().to_vec());
    println!("{:.4?}", weights(&moments, with_a_rival));
    println!("{:.4?}", weights(&moments, alone));
    Ok(())
}

/// Each with whether the player soon topped out.
fn moments_of(side: Side) -> Vec<(Aftermath, bool)> {
    let review = side.review;
    let has_lost = review.turns.last().is_some_and(|turn| turn.lost);
    let from_the_end = review.aftermaths.into_iter().rev().enumerate();
    let alive = from_the_end.filter(|(_, after)| !after.own.has_lost && !side.is_held_aside);
    alive
        .map(|(left, after)| (after, has_lost && left <= DANGER_PIECES))
        .collect()
}

/// Newton's method, on one weight at a time.
fn weights(
    moments: &[(Aftermath, bool)],
    features: impl Fn(&Aftermath) -> Option<Vec<f32>>,
) -> Vec<f32> {
    let row = |(after, dies): &(Aftermath, bool)| Some((features(after)?, f32::from(*dies)));
    let rows = Vec::from_iter(moments.iter().filter_map(row));
    let mut weights = vec![0.0; rows[0].0.len()];
    let mean = |i: usize| rows.iter().map(|row| row.0[i]).sum::<f32>() / rows.len() as f32;
    // Each step is about the feature's mean, which keeps it from undoing the constant's.
    let centres = Vec::from_iter((0..weights.len()).map(|i| if i == 0 { 0.0 } else { mean(i) }));
    for i in (0..weights.len()).cycle().take(200 * weights.len()) {
        let mut slope = 0.0;
        let mut curve = 0.0;
        for (features, dies) in &rows {
            let forecast = chance(features, &weights);
            let feature = features[i] - centres[i];
            slope += (dies - forecast) * feature;
            curve += forecast * (1.0 - forecast) * feature * feature;
        }
        weights[i] += slope / curve;
        weights[0] -= centres[i] * slope / curve;
    }
    weights
}
