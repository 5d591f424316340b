//! An opponent that plays like a person. It draws each move by people's chances, and takes longer where they do.

use super::people::{self, pick_by_chance};
use super::search::Search;
use super::value::{ROW, TOP_OUT, Value};
use super::{Aim, opening};
use crate::game::{Millis, Rng, Well};
use crate::play::{Imitation, Rank, Seat};
use crate::position::{Board, Conditions, Placement, Position, keys};

/// It draws from so many of the likeliest moves. People make a rarer one now and then, but they can mend it.
const MOVES_IN_MIND: usize = 6;
/// For each rank. At 1 it draws by people's chances. Below that it takes unlikely moves more often, and above it less.
/// These are the figures with which `arena ranks` gives each rank its attack.
const SKILLS: [f32; Rank::COUNT] = [
    0.47, 0.51, 0.57, 0.63, 0.67, 0.705, 0.75, 0.78, 0.805, 0.845, 0.895, 0.95, 1.07, 1.2, 1.53,
    2.04, 2.19, 2.33,
];
/// Skill past this goes into a search. For each point, a move that is worth a row more is liked one more.
const SURE: f32 = 2.0;
const NODES_PER_MOVE: usize = 400;

/// A piece's time over the mean, fitted to people's by least squares. It is the least, and more for hold, for going
/// under a roof, and for a move that had no chance. A likelier move adds less.
const LEAST_TIME: f64 = 0.61;
const FOR_HOLD: f64 = 0.22;
const FOR_A_TUCK: f64 = 0.43;
const FOR_DOUBT: f64 = 0.51;
/// People's real times over those, in each tenth of their pieces from the quickest.
const SCATTER: [f64; 10] = [0.42, 0.58, 0.68, 0.76, 0.84, 0.93, 1.04, 1.18, 1.40, 2.18];
/// What it is behind or ahead of its pace is made up over about so many pieces.
const CATCH_UP: f64 = 15.0;
const KEYS_PER_PIECE: Millis = 4;

pub struct Imitator {
    imitation: Imitation,
    rng: Rng,
}

/// A move, and how long it waits before the first key and between keys.
pub struct Choice {
    pub placement: Placement,
    pub pause: Millis,
    pub key_gap: Millis,
}

impl Imitator {
    pub fn new(imitation: Imitation, seed: u64) -> Imitator {
        Imitator {
            imitation,
            rng: Rng(seed ^ 0x1217),
        }
    }

    /// It looks only at the places that a key every `key_gap` can reach.
    pub fn choose(&mut self, seat: &Seat, key_gap: Millis) -> Option<Choice> {
        let well = &*seat.well;
        let options = keys::placements(well, key_gap);
        let likings = people::likings(well, &options, self.imitation.pace());
        let of_its_opener = self.follow_an_opener(well, &options);
        let place = of_its_opener.unwrap_or_else(|| self.draw(well, &options, &likings));
        let placement = *options.get(place)?;
        let chance = people::chances(&likings)[place];
        Some(self.timed(seat, placement, chance))
    }

    /// The option that goes on with one. There is none once garbage has come, or a piece has gone elsewhere.
    fn follow_an_opener(&self, well: &dyn Well, options: &[Placement]) -> Option<usize> {
        let openers = self.imitation.openers.iter().flatten();
        let stacks = openers.map(|columns| Board(columns.map(u32::from)));
        let next = opening::next_of_first_bag(well, stacks)?;
        options
            .iter()
            .position(|option| option.spot().cells() == next.cells())
    }

    fn draw(&mut self, well: &dyn Well, options: &[Placement], likings: &[f32]) -> usize {
        let skill = SKILLS[self.imitation.strength.place()];
        let mut places = Vec::from_iter(0..options.len());
        places.sort_by(|&one, &other| likings[other].total_cmp(&likings[one]));
        places.truncate(MOVES_IN_MIND);
        let appeal = |&place: &usize| {
            if skill <= SURE {
                return skill * likings[place];
            }
            SURE * likings[place] + (skill - SURE) * rows_worth(well, &options[place])
        };
        let chances = people::chances(&Vec::from_iter(places.iter().map(appeal)));
        let drawn = pick_by_chance(&mut self.rng, &chances);
        places.get(drawn).copied().unwrap_or(0)
    }

    fn timed(&mut self, seat: &Seat, placement: Placement, chance: f32) -> Choice {
        let well = &*seat.well;
        let mut effort = LEAST_TIME + FOR_DOUBT * f64::from(1.0 - chance);
        if placement.hold {
            effort += FOR_HOLD;
        }
        if Board::of(well).holes().meets(&placement.spot().cells()) {
            effort += FOR_A_TUCK;
        }
        let seconds = well.status().elapsed as f64 / 1000.0;
        let behind = seconds * self.imitation.pace() - seat.figures.pieces as f64;
        let share = effort * SCATTER[self.rng.pick(SCATTER.len())] - behind / CATCH_UP;
        let mean = 1000.0 / self.imitation.pace();
        let time = (mean * share.clamp(0.0, 4.0)) as Millis;
        let key_gap = (time.min(mean as Millis) / (2 * KEYS_PER_PIECE)).max(16);
        Choice {
            placement,
            pause: time - KEYS_PER_PIECE * key_gap,
            key_gap,
        }
    }
}

/// By the best line through the pieces in view.
fn rows_worth(well: &dyn Well, option: &Placement) -> f32 {
    let (position, queue) = Position::of(well);
    let value = Value::of(Aim::Attack);
    let conditions = Conditions::of(well);
    let first = [option.spot()];
    let search = Search::new(value, conditions, position, &queue, &first, NODES_PER_MOVE);
    search.finished().worth().unwrap_or(TOP_OUT) as f32 / ROW as f32
}
