//! The weights of danger, by logistic regression.

use super::games::Game;
use crate::coach::Aftermath;
use crate::coach::danger::chance;

const DANGER_PIECES: usize = 14;

/// Newton's method, on one weight at a time.
pub fn weights(games: &[Game], features: impl Fn(&Aftermath) -> Option<Vec<f32>>) -> Vec<f32> {
    let mut rows = Vec::new();
    for game in games {
        for (piece, after) in game
            .aftermaths
            .iter()
            .enumerate()
            .filter(|(_, after)| !after.own.has_lost)
        {
            let dies = game.has_lost && game.aftermaths.len() - 1 - piece <= DANGER_PIECES;
            rows.extend(features(after).map(|features| (features, f32::from(dies))));
        }
    }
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
        .iter()
        .map(|weight| (weight * 1e4).round() / 1e4)
        .collect()
}
