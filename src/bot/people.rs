//! How likely a person is to make each move, as it was learned from real matches. docs/bot.md gives the method.

pub mod features;

use super::value::ROW;
use super::value::network::Network;
use crate::game::{Millis, Rng, Well};
use crate::position::{Placement, keys};
use std::sync::LazyLock;

/// In pieces a second, for a player whose own pace is not known.
pub const USUAL_PACE: f64 = 1.2;
/// Quick hands press a key this often. The network and the coach both choose among the places that those can reach.
pub const KEY_GAP: Millis = 80;

static PEOPLE: LazyLock<Network> =
    LazyLock::new(|| Network::read(include_bytes!("people/people.bin")));

/// How much a person of this pace likes each of `modern`'s options. One more is about 2.7 times as likely.
pub fn likings(well: &dyn Well, options: &[Placement], pace: f64) -> Vec<f32> {
    let liking = |features: &Vec<u16>| {
        let sums = PEOPLE.add(PEOPLE.start(), features);
        PEOPLE.output(&sums) as f32 / ROW as f32
    };
    let of_each = features::of_each(well, options, pace);
    of_each.iter().map(liking).collect()
}

/// The chance of each option, from how much it is liked. They add up to 1.
pub fn chances(likings: &[f32]) -> Vec<f32> {
    let most = likings.iter().copied().fold(f32::MIN, f32::max);
    let shares = Vec::from_iter(likings.iter().map(|liking| libm::expf(liking - most)));
    let total: f32 = shares.iter().sum();
    shares.iter().map(|share| share / total).collect()
}

/// Every move within reach and its chance, the likeliest first.
pub fn foretell(well: &dyn Well, pace: f64) -> Vec<(Placement, f32)> {
    let options = keys::placements(well, KEY_GAP);
    let chances = chances(&likings(well, &options, pace));
    let mut moves = Vec::from_iter(options.into_iter().zip(chances));
    moves.sort_by(|(_, one), (_, other)| other.total_cmp(one));
    moves
}

/// 0 for a move that is out of reach.
pub fn chance_of(well: &dyn Well, placement: &Placement, pace: f64) -> f32 {
    let (options, chances): (Vec<_>, Vec<_>) = foretell(well, pace).into_iter().unzip();
    place_among(&options, placement).map_or(0.0, |place| chances[place])
}

/// A place in a list of chances. They need not add up to 1.
pub fn pick_by_chance(rng: &mut Rng, chances: &[f32]) -> usize {
    let share = rng.pick(1 << 20) as f32 / (1 << 20) as f32;
    let mut left = share * chances.iter().sum::<f32>();
    for (place, chance) in chances.iter().enumerate() {
        left -= chance;
        if left < 0.0 {
            return place;
        }
    }
    0
}

/// The place of a move among the options. A spin that clears nothing may have been made or not.
pub fn place_among(options: &[Placement], made: &Placement) -> Option<usize> {
    let has_its_cells = |option: &Placement| option.block.cells().eq(made.block.cells());
    let the_same = options.iter().position(|option| option.same_as(made));
    the_same.or_else(|| options.iter().position(has_its_cells))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::sim::end_of_line;

    fn likeliest(line: &str) -> (Placement, f32) {
        let moves = foretell(end_of_line(line).unwrap().well(), USUAL_PACE);
        let total: f32 = moves.iter().map(|(_, chance)| chance).sum();
        assert!((total - 1.0).abs() < 1e-4);
        moves[0]
    }

    #[test]
    fn people_take_a_ready_spin_under_any_rules_and_in_any_colours() {
        let board = r#""board":["XX........","X...XXXXXX","XX.XXXXXXX"]"#.replace('X', "#");
        let tints = r#","tints":["LL........","L...SSZZOO","JJ.JIIIIOO"]"#;
        for rules in ["standard", "league", "chaining"] {
            let [grey, coloured] = ["", tints].map(|tints| {
                likeliest(&format!(
                    r#"{{"edition":"modern","rules":"{rules}","pieces":"T O L J S Z I",{board}{tints}}}"#
                ))
            });
            assert_eq!(grey, coloured);
            assert_eq!(grey.0.spin, crate::game::Spin::Full);
            assert!(grey.1 > 0.5);
        }
    }

    #[test]
    fn the_network_has_a_row_for_each_feature() {
        // The last question has 36 answers. Its second is for a first piece that keeps to some openers.
        let play = end_of_line(r#"{"edition":"modern","pieces":"I"}"#).unwrap();
        let options = keys::placements(play.well(), KEY_GAP);
        let all = features::of_each(play.well(), &options, USUAL_PACE);
        let keeps_to_some = all.iter().filter_map(|features| features.last()).min();
        assert_eq!(usize::from(*keeps_to_some.unwrap()) + 35, PEOPLE.features());
    }
}
