//! Fits the coach's constants to people's games. It is seeded, and never sees the third that is held aside.
//!
//! The weights of danger come from logistic regression. The prices come from a random climb towards the labels.

use super::manners::read_match;
use crate::bot::autoplay;
use crate::coach::constants::{Constants, Prices};
use crate::coach::cost::Evidence;
use crate::coach::danger::chance;
use crate::coach::planting::Trial;
use crate::coach::{Aftermath, Grade, Review, grade};
use crate::editions::Edition;
use crate::game::{Rng, RuleSet};
use crate::platform::native::cores::on_every_core;
use crate::play::{Rank, Setup, Timeline};
use serde::Deserialize;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const DANGER_PIECES: usize = 14;
const CLIMBS: usize = 1500;
const FIRST_GUESS: Prices = Prices {
    standard_points: 0.4,
    league_points: 0.3,
    race_points: 0.4,
    clean_points: 0.4,
    sealed_row: 3.0,
    sealed_garbage: 1.5,
    tower_row: 1.2,
    tanked_row: 1.0,
    times_the_search: 4.0,
    over_the_search: 0.3,
    top_out: 20.0,
    race_slack: 0.5,
    outlook_share: 0.5,
    real_attack: 0.7,
    gain: 0.4,
    race_gain: 1.5,
    standard_gain_by_form: 2.5,
    league_gain_by_form: 0.2,
    gain_by_digging: 0.08,
    arrival_share: 0.3,
    risk_share: 0.3,
};

/// A line of matches/facts.jsonl or of coach.jsonl. Pieces count from 1.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Labels {
    file: String,
    round: usize,
    player: usize,
    person: String,
    league: bool,
    paid: Vec<usize>,
    tanked: Vec<usize>,

    name: String,
    setup: Option<String>,
    kind: String,
    rule: String,
    sound: Option<[usize; 2]>,
    slip: Option<usize>,

    /// In a bot's game: the kind of mistake and the player, the planted pieces, and the rank.
    trial: String,
    planted: Vec<usize>,
    rank: String,
}

struct Game {
    labels: Labels,
    evidence: Vec<Evidence>,
    aftermaths: Vec<Aftermath>,
    has_lost: bool,
    /// Sent and dug.
    rows: u32,
}

impl Labels {
    /// As tools/benches/coach.py decides it.
    fn is_held_aside(&self) -> bool {
        if let Some(number) = self.file.get(..2) {
            return number.parse::<u32>().is_ok_and(|number| number % 3 == 0);
        }
        let words = Vec::from_iter(self.name.split('-'));
        let is_number = |word: &str| word.parse::<u32>().is_ok();
        let game = words
            .windows(2)
            .find(|pair| !is_number(pair[0]) && is_number(pair[1]));
        let origin = self.setup.clone().or(game.map(|pair| pair.join("-")));
        let mut checksum = flate2::Crc::new();
        checksum.update(origin.unwrap_or_default().as_bytes());
        checksum.sum().is_multiple_of(3)
    }
}

fn read_game(people: &Path, line: &str) -> Result<Option<Game>> {
    let labels: Labels = serde_json::from_str(line)?;
    if labels.is_held_aside() {
        return Ok(None);
    }
    let review = if labels.file.is_empty() {
        Review::new(
            &Timeline::new(crate::formats::sim::read_line(line)?.replay),
            0,
        )
    } else {
        let import = read_match(&people.join("matches").join(&labels.file))?;
        Review::new(&import.recording(labels.round, labels.player)?, 0)
    };
    Ok(Some(Game::new(labels, review)))
}

impl Game {
    fn new(labels: Labels, review: Review) -> Game {
        Game {
            labels,
            evidence: (0..review.turns.len())
                .map(|piece| review.evidence(piece))
                .collect(),
            has_lost: review.turns.last().is_some_and(|turn| turn.lost),
            rows: review
                .turns
                .iter()
                .map(|turn| turn.lock.reward.attack() + turn.lock.dug)
                .sum(),
            aftermaths: review.aftermaths,
        }
    }
}

/// Games with planted mistakes, of the lowest and the highest rank, and of a strong bot. The tests use smaller seeds.
fn bots_games(seed: u64) -> Vec<Game> {
    let mut games = Vec::new();
    for trial in Trial::all() {
        let (review, planted, _) = trial.play(seed, 80, usize::MAX);
        let labels = Labels {
            trial: format!("{} {:?} {}", trial.name, trial.edition, trial.mode.name),
            planted: planted.iter().map(|piece| piece + 1).collect(),
            ..Labels::default()
        };
        games.push(Game::new(labels, review));
    }
    for rank in [Rank::default(), Rank::all()[Rank::COUNT - 1]] {
        let session = autoplay(
            Setup::of_ranks([rank; 2], RuleSet::LEAGUE, seed),
            u64::MAX,
            |_| {},
        );
        let labels = Labels {
            rank: rank.name().into(),
            ..Labels::default()
        };
        games.push(Game::new(
            labels,
            Review::new(&Timeline::new(session.replay().clone()), 0),
        ));
    }
    let session = autoplay(Setup::of_bot(Edition::Modern, 4, seed), 80, |_| {});
    let labels = Labels {
        kind: "strong bot".into(),
        ..Labels::default()
    };
    games.push(Game::new(
        labels,
        Review::new(&Timeline::new(session.replay().clone()), 0),
    ));
    games
}

/// Newton's method, on one weight at a time.
fn fit_danger(games: &[Game], features: impl Fn(&Aftermath) -> Option<Vec<f32>>) -> Vec<f32> {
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

fn correlation(pairs: &[(f64, f64)]) -> f64 {
    let mean =
        |of: &dyn Fn(&(f64, f64)) -> f64| pairs.iter().map(of).sum::<f64>() / pairs.len() as f64;
    let x = mean(&|pair| pair.0);
    let y = mean(&|pair| pair.1);
    let spread = mean(&|pair| (pair.0 - x).powi(2)) * mean(&|pair| (pair.1 - y).powi(2));
    mean(&|pair| (pair.0 - x) * (pair.1 - y)) / spread.sqrt()
}

/// How well accuracy in half of a match's rounds tells the rows sent and dug in the other half.
fn foresight(games: &[Game], costs: &[Vec<f32>]) -> f64 {
    let mut halves: BTreeMap<_, (Vec<f32>, u32)> = BTreeMap::new();
    for (Game { labels, rows, .. }, costs) in games
        .iter()
        .zip(costs)
        .filter(|(game, _)| game.labels.league)
    {
        let half = halves
            .entry((&labels.file, &labels.person, labels.round % 2))
            .or_default();
        half.0.extend(costs);
        half.1 += rows;
    }
    let pairs = halves
        .iter()
        .filter_map(|(&(file, person, half), (costs, _))| {
            let (other, rows) = halves.get(&(file, person, 1 - half))?;
            Some((
                grade::accuracy(costs.iter().copied()),
                f64::from(*rows) / other.len() as f64,
            ))
        });
    correlation(&Vec::from_iter(pairs))
}

fn figures<'a>(games: &'a [Game], constants: &Constants) -> BTreeMap<&'a str, f64> {
    let costs = on_every_core(games, |game| {
        Vec::from_iter(game.evidence.iter().map(|piece| piece.cost(constants)))
    });
    let mut counts: BTreeMap<&str, [f64; 2]> = BTreeMap::new();
    let mut count = |name, is_so: bool| {
        let count = counts.entry(name).or_default();
        count[0] += f64::from(is_so);
        count[1] += 1.0;
    };
    for (Game { labels, .. }, costs) in games.iter().zip(&costs) {
        for (number, grade) in (1..).zip(costs.iter().map(|&cost| Grade::of(cost))) {
            let is_blamed = grade >= Grade::Mistake;
            let is_sound = labels
                .sound
                .is_some_and(|[first, last]| (first..=last).contains(&number));
            let measures = [
                ("blamed", !labels.file.is_empty(), is_blamed),
                ("paid", labels.paid.contains(&number), is_blamed),
                ("tanked", labels.tanked.contains(&number), grade.is_fault()),
                ("slips", labels.slip == Some(number), is_blamed),
                ("sound", is_sound, is_blamed),
                (
                    "sprints",
                    is_sound && labels.rule == "clean sprint",
                    grade.is_fault(),
                ),
                ("textbook", labels.kind == "textbook", is_blamed),
                ("strong bot", labels.kind == "strong bot", is_blamed),
                (&labels.trial, labels.planted.contains(&number), is_blamed),
                (
                    "others",
                    !labels.trial.is_empty() && !labels.planted.contains(&number),
                    is_blamed,
                ),
            ];
            for (name, _, is_so) in measures.into_iter().filter(|measure| measure.1) {
                count(name, is_so);
            }
        }
    }
    let mut figures = BTreeMap::from_iter(
        counts
            .into_iter()
            .map(|(name, [some, of])| (name, some / of)),
    );
    figures.insert("foresight", foresight(games, &costs));
    let accuracy = |is_wanted: fn(&Labels) -> bool| {
        let wanted = games
            .iter()
            .zip(&costs)
            .filter(|(game, _)| is_wanted(&game.labels));
        grade::accuracy(Vec::from_iter(wanted.flat_map(|(_, costs)| costs.clone())).into_iter())
    };
    figures.insert(
        "sprinters' accuracy",
        accuracy(|labels| labels.rule == "clean sprint"),
    );
    figures.insert(
        "X over D",
        accuracy(|labels| labels.rank == "X") - accuracy(|labels| labels.rank == "D"),
    );
    figures
}

/// How far the figures are from what is wanted, and the prices from the first guess, which few labels could overrule.
fn shortfall(games: &[Game], constants: &mut Constants) -> f64 {
    let figures = figures(games, constants);
    let over = |name, most: f64| (figures[name] - most).max(0.0);
    let under = |name, least: f64| (least - figures[name]).max(0.0);
    let mut guess = FIRST_GUESS;
    let pairs = each_price(&mut constants.prices)
        .into_iter()
        .zip(each_price(&mut guess));
    let drift: f32 = pairs
        .map(|(price, guess)| (*price / *guess).ln().powi(2))
        .sum();
    let trials = BTreeSet::from_iter(
        games
            .iter()
            .map(|game| &*game.labels.trial)
            .filter(|trial| !trial.is_empty()),
    );
    4.0 * trials
        .into_iter()
        .map(|trial| under(trial, 0.97))
        .sum::<f64>()
        + 20.0 * over("others", 0.01)
        + 40.0 * over("strong bot", 0.003)
        + 0.1 * under("sprinters' accuracy", 91.0)
        + 0.05 * under("X over D", 29.0)
        + 30.0 * over("blamed", 0.065)
        + 15.0 * over("paid", 0.02)
        + 6.0 * under("tanked", 0.95)
        + 8.0 * under("slips", 1.0)
        + 100.0 * over("sound", 0.001)
        + 5.0 * over("sprints", 0.02)
        + 200.0 * over("textbook", 0.0)
        + 10.0 * under("foresight", 0.65)
        + 0.05 * f64::from(drift)
}

fn each_price(prices: &mut Prices) -> [&mut f32; 21] {
    [
        &mut prices.tanked_row,
        &mut prices.times_the_search,
        &mut prices.over_the_search,
        &mut prices.clean_points,
        &mut prices.standard_gain_by_form,
        &mut prices.league_gain_by_form,
        &mut prices.tower_row,
        &mut prices.race_slack,
        &mut prices.arrival_share,
        &mut prices.standard_points,
        &mut prices.league_points,
        &mut prices.race_points,
        &mut prices.sealed_row,
        &mut prices.sealed_garbage,
        &mut prices.top_out,
        &mut prices.outlook_share,
        &mut prices.real_attack,
        &mut prices.gain,
        &mut prices.race_gain,
        &mut prices.gain_by_digging,
        &mut prices.risk_share,
    ]
}

/// `people` holds coach.jsonl and matches/.
pub fn fit(people: &Path, output: &Path) -> Result<()> {
    let text = std::fs::read_to_string(people.join("coach.jsonl"))?
        + &std::fs::read_to_string(people.join("matches/facts.jsonl"))?;
    // Mixed, so that each core gets the same work.
    let lines = crate::game::deal_bag(text.lines(), &mut Rng(1));
    let read = on_every_core(&lines, |line| {
        read_game(people, line).map_err(|why| why.to_string())
    });
    let mut games: Vec<Game> = read
        .into_iter()
        .filter_map(|game| game.transpose())
        .collect::<std::result::Result<_, _>>()?;

    let mut best = Constants {
        prices: FIRST_GUESS,
        both_wells: fit_danger(&games, |after| {
            Some(after.own.features(&after.rival?).into())
        }),
        one_well: fit_danger(&games, |after| {
            after.rival.map(|_| after.own.load.features().into())
        }),
    };
    games.extend(
        on_every_core(&Vec::from_iter(1000..1020), |&seed| bots_games(seed))
            .into_iter()
            .flatten(),
    );
    let mut least = shortfall(&games, &mut best);
    let mut rng = Rng(2);
    for _ in 0..CLIMBS {
        let mut tried = best.clone();
        for price in each_price(&mut tried.prices) {
            if rng.pick(5) == 0 {
                *price = ((*price * (700 + rng.pick(701)) as f32).round() / 1000.0).max(0.001);
            }
        }
        let missed = shortfall(&games, &mut tried);
        if missed < least {
            least = missed;
            best = tried;
        }
    }
    println!("{:.3?}", figures(&games, &best));
    Ok(std::fs::write(
        output,
        serde_json::to_string_pretty(&best)? + "\n",
    )?)
}
