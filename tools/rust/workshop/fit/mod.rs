//! Fits the coach's constants to people's games and bots'. It is seeded, and never sees the third that is held aside.

mod climb;
mod danger;
mod figures;
mod games;

use crate::coach::constants::Constants;
use crate::coach::worth::Purpose;
use climb::PriceList;
use std::collections::BTreeMap;
use std::path::Path;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// `people` holds coach.jsonl and matches/.
pub fn fit(people: &Path, output: &Path) -> Result<()> {
    let guesses: BTreeMap<Purpose, PriceList> =
        serde_json::from_str(include_str!("../first_guess/prices.json"))?;
    let mut games = games::of_people(people)?;
    let mut constants = Constants {
        prices: BTreeMap::new(),
        both_wells: danger::weights(&games, |after| {
            Some(after.own.features(&after.rival?).into())
        }),
        one_well: danger::weights(&games, |after| {
            after.rival.map(|_| after.own.load.features().into())
        }),
    };
    games.extend(games::of_bots());
    for (purpose, guess) in guesses {
        let games = Vec::from_iter(games.iter().filter(|game| game.purpose() == Some(purpose)));
        let prices = climb::climb(&games, &guess);
        println!("{purpose:?}: {:.3?}", figures::figures(&games, &prices));
        constants.prices.insert(purpose, prices);
    }
    let text = serde_json::to_string_pretty(&constants)? + "\n";
    Ok(std::fs::write(output, text)?)
}
