//! One piece, to one place, in the fewest presses.

use super::queue::{bags, position};
use super::{Day, Exercise, State, Training};
use crate::block::Block;
use crate::game::{Lock, Rng, Spin, Start, Well};
use crate::play::finesse::{self, Steering};
use crate::position::Spot;
use crate::words::{Lang, Text};

/// Of three targets, so many are places that the player has got wrong.
const FROM_FAULTS: usize = 2;

/// What a place's faults are stored under: its piece, and the columns of its cells from the top.
pub fn place_name(block: Block) -> String {
    let columns = block.cells().map(|(_, col)| col.to_string());
    format!("{}{}", block.kind.letter(), String::from_iter(columns))
}

pub struct Target {
    block: Block,
    start: Start,
    state: State,
    /// The presses of the last try, if it was at least in the right place.
    wasted: Option<u64>,
    has_half_turn: bool,
}

impl Target {
    pub fn pick(training: &Training, rng: &mut Rng) -> Target {
        let places = finesse::places();
        let faults =
            |&block: &Block| vec![block; training.finesse_faults(&place_name(block)) as usize];
        let weak: Vec<Block> = places.iter().flat_map(faults).collect();
        let from = if !weak.is_empty() && rng.pick(3) < FROM_FAULTS {
            &weak
        } else {
            &places
        };
        let block = from[rng.pick(from.len())];
        let on_the_floor = Spot {
            y: 0,
            ..Spot::of(block, Spin::None)
        };
        Target {
            block: on_the_floor.block(),
            start: position(
                Vec::new(),
                &[vec![block.kind], bags(1, rng)].concat(),
                false,
            ),
            state: State::Going,
            wasted: None,
            has_half_turn: false,
        }
    }
}

impl Exercise for Target {
    fn start(&mut self, _: bool) -> Start {
        self.state = State::Going;
        self.start.clone()
    }

    fn place(&mut self, _: &dyn Well, lock: &Lock, steering: Option<Steering>) {
        let is_in_place = lock.block.cells().eq(self.block.cells());
        let is_too_long =
            |&steering: &Steering| is_in_place && finesse::better_keys(lock, steering).is_some();
        self.wasted = steering
            .filter(is_too_long)
            .map(|steering| steering.presses);
        self.has_half_turn = steering.is_some_and(|steering| steering.has_half_turn);
        self.state = if is_in_place && self.wasted.is_none() {
            State::Done
        } else {
            State::Missed
        };
    }

    fn state(&self) -> State {
        self.state
    }

    fn answer(&self) -> Vec<Block> {
        vec![self.block]
    }

    fn task(&self, lang: Lang) -> String {
        lang.text(Text::StepFinesse)
    }

    fn fault(&self, lang: Lang) -> String {
        let shortest = finesse::shortest_keys(self.block, self.has_half_turn);
        let shortest = shortest.unwrap_or_default();
        match self.wasted {
            Some(presses) => finesse::advice(presses, shortest, lang),
            None => lang.text(Text::MissWrongPlace(&finesse::spell(shortest, lang))),
        }
    }

    fn record(&self, training: &mut Training, is_clean: bool, _: Day) {
        training.note_finesse(&place_name(self.block), is_clean);
    }

    fn guidance(&self) -> f32 {
        1.0
    }
}
