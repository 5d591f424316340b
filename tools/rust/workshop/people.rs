//! People's moves: the samples that their network learns from, and how well it foretells others.

use super::Result;
use super::matches::{Side, of_each_side};
use super::samples::sample;
use crate::bot::people::{self, KEY_GAP, features};
use crate::play::PlayedPiece;
use crate::position::{Placement, keys};
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

/// What a person could have done with a piece, with what they did first.
fn options(turn: &PlayedPiece) -> Option<Vec<Placement>> {
    let mut options = keys::placements(&*turn.before, KEY_GAP);
    let made = people::place_among(&options, &turn.placement())?;
    options.swap(0, made);
    Some(options)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    LearnedFrom,
    OtherMatches,
    /// Those who are in only one match.
    OtherPeople,
}

/// What `work` makes of each piece. A match that was saved twice counts once.
fn of_each_piece<T: Send>(
    folders: &[PathBuf],
    work: impl Fn(&Side, &PlayedPiece) -> Option<T> + Sync,
) -> Result<BTreeMap<Part, Vec<T>>> {
    let mut sides = Vec::new();
    for folder in folders {
        sides.extend(of_each_side(folder, |side| {
            let turns = &side.review.turns;
            let results = Vec::from_iter(turns.iter().filter_map(|turn| work(&side, turn)));
            let times = Vec::from_iter(turns.iter().map(|turn| turn.time));
            (side.person, side.file, side.is_held_aside, times, results)
        })?);
    }
    let mut files_of: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for (person, file, ..) in &sides {
        let files = files_of.entry(person.clone()).or_default();
        files.insert(file.clone());
    }
    let mut seen = BTreeSet::new();
    let mut parts: BTreeMap<Part, Vec<T>> = BTreeMap::new();
    for (person, _, is_held_aside, times, results) in sides {
        let part = match is_held_aside {
            _ if files_of[&person].len() == 1 => Part::OtherPeople,
            true => Part::OtherMatches,
            false => Part::LearnedFrom,
        };
        if seen.insert(times) {
            parts.entry(part).or_default().extend(results);
        }
    }
    Ok(parts)
}

/// A sample for each option of each piece. The first of a piece's is the move that was made, and its score is their number.
pub fn samples(folders: &[PathBuf]) -> Result<Vec<u8>> {
    let mut parts = of_each_piece(folders, |side, turn| {
        let of_each = features::of_each(&*turn.before, &options(turn)?, side.pace);
        let mut bytes = Vec::new();
        for (place, features) in of_each.iter().enumerate() {
            let count = if place == 0 { of_each.len() } else { 0 };
            bytes.extend(sample(features, count as i16).as_flattened());
        }
        Some(bytes)
    })?;
    Ok(parts
        .remove(&Part::LearnedFrom)
        .unwrap_or_default()
        .concat())
}

/// Prints how often a person's move was the likeliest, and how often moves of each chance were made.
pub fn measure(folders: &[PathBuf]) -> Result<()> {
    let parts = of_each_piece(folders, |side, turn| {
        let likings = people::likings(&*turn.before, &options(turn)?, side.pace);
        Some(people::chances(&likings))
    })?;
    for (part, pieces) in parts {
        let among_the_first = |count: usize| {
            let is_among = |chances: &&Vec<f32>| {
                let as_likely = chances.iter().filter(|&&chance| chance >= chances[0]);
                as_likely.count() <= count
            };
            100.0 * pieces.iter().filter(is_among).count() as f64 / pieces.len() as f64
        };
        println!(
            "{part:?}: {} pieces, the first choice in {:.1}%, one of the first three in {:.1}%",
            pieces.len(),
            among_the_first(1),
            among_the_first(3),
        );
        for fifth in 0..5 {
            let is_in_it = |chance: f32| ((5.0 * chance) as usize).min(4) == fifth;
            let all = pieces.iter().flatten().filter(|&&chance| is_in_it(chance));
            let expected: f32 = all.sum();
            let made = pieces.iter().filter(|chances| is_in_it(chances[0])).count();
            let from = 20 * fifth;
            println!("    chances from {from}%: {expected:.0} moves expected, {made} made");
        }
    }
    Ok(())
}
