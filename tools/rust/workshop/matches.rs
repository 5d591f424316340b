//! People's matches, from a folder of gzipped TETR.IO files.

use super::Result;
use super::cores::on_every_core;
use crate::coach::Review;
use crate::import::AnyReplay;
use crate::store::Summary;
use std::io::Read;
use std::path::Path;

/// A side with fewer pieces was hardly played.
const FEWEST_PIECES: usize = 10;

/// One player's round. Rounds and players count from 1.
pub struct Side {
    pub file: String,
    pub round: usize,
    pub player: usize,
    pub person: String,
    /// In pieces a second, over the whole match.
    pub pace: f64,
    /// Nothing is trained on every third file.
    pub is_held_aside: bool,
    /// With no piece judged.
    pub review: Review,
}

/// What `work` makes of each side, in the order of the files' names.
pub fn of_each_side<T: Send>(folder: &Path, work: impl Fn(Side) -> T + Sync) -> Result<Vec<T>> {
    let mut files = Vec::new();
    for entry in std::fs::read_dir(folder)? {
        files.push(entry?.file_name().to_string_lossy().into_owned());
    }
    files.retain(|file| file.ends_with(".ttrm.gz"));
    files.sort();
    let numbered = Vec::from_iter((1..).zip(files));
    let of_each_file = on_every_core(&numbered, |(number, file)| {
        let sides = read(folder, file, number % 3 == 0).map_err(|why| format!("{file}: {why}"))?;
        Ok::<_, String>(Vec::from_iter(sides.into_iter().map(&work)))
    });
    let mut results = Vec::new();
    for of_one in of_each_file {
        results.extend(of_one?);
    }
    Ok(results)
}

fn read(folder: &Path, file: &str, is_held_aside: bool) -> Result<Vec<Side>> {
    let mut text = Vec::new();
    flate2::read::GzDecoder::new(std::fs::File::open(folder.join(file))?).read_to_end(&mut text)?;
    let AnyReplay::Imported(import) = AnyReplay::read(&text)? else {
        return Err("it is not another game's replay".into());
    };
    let totals = Summary::of_import(&import).sides;
    let mut all = Vec::new();
    for (round, sides) in (1..).zip(&import.rounds) {
        for (player, side) in (1..).zip(sides) {
            let whole = totals.iter().find(|total| total.person.is(&side.person));
            all.push(Side {
                pace: whole.map_or(0.0, |whole| whole.pieces_per_second()),
                file: file.into(),
                round,
                player,
                person: side.person.name.clone(),
                is_held_aside,
                review: Review::new(&import.recording(round, player)?, 0),
            });
        }
    }
    all.retain(|side| side.review.turns.len() >= FEWEST_PIECES);
    Ok(all)
}
