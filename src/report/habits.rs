//! The faults that cost a player more than they cost others, and more than chance would explain.

use super::circumstance::{When, when};
use super::{Example, FEWEST_ROUNDS, Played, SideFindings, Sketch, peers};
use crate::coach::Fault;

const HABITS_NAMED: usize = 3;
/// In standard errors. Fifteen kinds are looked at, so a habit needs more than one change does.
const SURE_OF_A_HABIT: f32 = 2.5;
const SURE_OF_A_CHANGE: f32 = 2.0;
/// In rows for 100 pieces. A smaller lead over others is not worth telling.
const LEAST_STRENGTH: f32 = 0.5;

/// What one kind of fault cost in some games.
#[derive(Clone, Copy, Default)]
pub struct Rate {
    pub rounds: u32,
    pub times: usize,
    pub rows: f32,
    /// In rows.
    pub per_100: f32,
    /// The square of its standard error. Faults come at random, so a few costly ones prove less than many small ones.
    variance: f32,
}

/// One kind of fault, beside what it costs others.
#[derive(Clone, Copy)]
pub struct Comparison {
    pub fault: Fault,
    pub own: Rate,
    pub peers: Rate,
}

pub struct Habit {
    pub cost: Comparison,
    pub when: Option<When>,
    /// Every time, the most costly first, each with its game's place in the report's list.
    pub examples: Vec<(usize, Example)>,
    /// Of middling cost among each game's worst.
    pub typical: Sketch,
}

/// A habit that the player has drilled.
pub struct Drilled {
    pub fault: Fault,
    pub before: Rate,
    pub since: Rate,
}

#[derive(Default)]
pub struct Habits {
    /// Every kind.
    pub kinds: Vec<Comparison>,
    /// The largest difference first.
    pub named: Vec<Habit>,
    pub strength: Option<Comparison>,
    /// The rows in 100 pieces that are charged to no named habit: the player's, and the others'.
    pub rest: [f32; 2],
    /// Otherwise the others are people of the same pace.
    pub are_beside_opponents: bool,
}

impl Rate {
    pub fn of(fault: Fault, games: &[&SideFindings]) -> Rate {
        let hundreds = games.iter().map(|game| game.pieces).sum::<u64>().max(1) as f32 / 100.0;
        let mut rate = Rate {
            rounds: games.iter().map(|game| game.rounds).sum(),
            ..Rate::default()
        };
        for example in games.iter().flat_map(|game| game.examples(fault)) {
            rate.times += 1;
            rate.rows += example.rows;
            rate.variance += (example.rows / hundreds).powi(2);
        }
        rate.per_100 = rate.rows / hundreds;
        rate
    }

    /// By how many standard errors it is the higher.
    fn lead_over(&self, other: &Rate) -> f32 {
        (self.per_100 - other.per_100) / (self.variance + other.variance).sqrt().max(f32::EPSILON)
    }

    pub fn rows_a_round(&self) -> f32 {
        self.rows / self.rounds.max(1) as f32
    }

    pub fn rows_each(&self) -> f32 {
        self.rows / self.times.max(1) as f32
    }
}

impl Comparison {
    pub fn excess(&self) -> f32 {
        self.own.per_100 - self.peers.per_100
    }

    fn lead(&self) -> f32 {
        self.own.lead_over(&self.peers)
    }
}

impl Drilled {
    /// `stamp` is the time of the first drill.
    pub fn of(fault: Fault, stamp: &str, games: &[Played]) -> Drilled {
        let rate = |is_since: bool| {
            let games = games
                .iter()
                .filter(|game| (game.stamp.as_str() >= stamp) == is_since);
            Rate::of(
                fault,
                &Vec::from_iter(games.filter_map(|game| game.findings)),
            )
        };
        Drilled {
            fault,
            before: rate(false),
            since: rate(true),
        }
    }

    pub fn has_enough_rounds(&self) -> bool {
        self.before.rounds.min(self.since.rounds) >= FEWEST_ROUNDS
    }

    pub fn is_a_real_change(&self) -> bool {
        self.since.lead_over(&self.before).abs() >= SURE_OF_A_CHANGE
    }
}

pub fn charged_per_100(games: &[&SideFindings]) -> f32 {
    let charged: f32 = games.iter().map(|game| game.charged).sum();
    100.0 * charged / games.iter().map(|game| game.pieces).sum::<u64>().max(1) as f32
}

impl Habits {
    /// `pace` is the player's, in pieces a second.
    pub fn of(games: &[Played], pace: f64) -> Habits {
        let own = Vec::from_iter(games.iter().filter_map(|game| game.findings));
        let rivals = Vec::from_iter(
            games
                .iter()
                .flat_map(|game| game.rivals_findings.iter().copied()),
        );
        let rounds = |games: &[&SideFindings]| games.iter().map(|game| game.rounds).sum::<u32>();
        if rounds(&own) < FEWEST_ROUNDS {
            return Habits::default();
        }
        let are_beside_opponents = rounds(&rivals) >= FEWEST_ROUNDS;
        let (usual_rows, usually_charged) = peers::of_pace(pace);
        let compare = |(fault, per_100)| Comparison {
            fault,
            own: Rate::of(fault, &own),
            peers: match are_beside_opponents {
                true => Rate::of(fault, &rivals),
                false => Rate {
                    per_100,
                    ..Rate::default()
                },
            },
        };
        let mut kinds = Vec::from_iter(Fault::CHARGED.into_iter().zip(usual_rows).map(compare));
        kinds.sort_by(|one, other| other.excess().total_cmp(&one.excess()));
        // Players top out on purpose once they have given a round up. Awkward stacking is whatever has no plainer name.
        let can_be_named = kinds
            .iter()
            .filter(|kind| !matches!(kind.fault, Fault::ToppingOut | Fault::AwkwardStack));
        let stand_out = can_be_named
            .clone()
            .filter(|kind| kind.lead() >= SURE_OF_A_HABIT)
            .take(HABITS_NAMED);
        let named = Vec::from_iter(stand_out.map(|&cost| Habit::of(cost, games, &own)));
        let mut rest = match are_beside_opponents {
            true => [charged_per_100(&own), charged_per_100(&rivals)],
            false => [charged_per_100(&own), usually_charged],
        };
        for Habit { cost, .. } in &named {
            rest[0] = (rest[0] - cost.own.per_100).max(0.0);
            rest[1] = (rest[1] - cost.peers.per_100).max(0.0);
        }
        // A player who builds no openers never fails one.
        let mut strengths = can_be_named
            .filter(|kind| kind.fault != Fault::FailedOpeners && kind.excess() <= -LEAST_STRENGTH);
        let is_sure = |kind: &&Comparison| kind.lead() <= -SURE_OF_A_CHANGE;
        let strength = strengths
            .clone()
            .rfind(is_sure)
            .or(strengths.next_back())
            .copied();
        Habits {
            strength,
            kinds,
            named,
            rest,
            are_beside_opponents,
        }
    }
}

impl Habit {
    fn of(cost: Comparison, games: &[Played], own: &[&SideFindings]) -> Habit {
        let mut examples = Vec::new();
        for (place, game) in games.iter().enumerate() {
            let in_game = game
                .findings
                .map_or(&[][..], |found| found.examples(cost.fault));
            examples.extend(in_game.iter().map(|&example| (place, example)));
        }
        examples.sort_by(|one, other| other.1.rows.total_cmp(&one.1.rows));
        let worst_of_each = own.iter().filter_map(|game| {
            let count = game.habits.get(&cost.fault)?;
            Some((count.examples.first()?.rows, &count.sketch))
        });
        let mut worst = Vec::from_iter(worst_of_each);
        worst.sort_by(|one, other| one.0.total_cmp(&other.0));
        Habit {
            cost,
            when: when(cost.fault, own),
            examples,
            typical: worst
                .get(worst.len() / 2)
                .map(|&(_, sketch)| sketch.clone())
                .unwrap_or_default(),
        }
    }
}
