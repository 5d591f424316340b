//! Games with no keys, for comparing searches. `Game` scores every piece.

use crate::bot::search::{Judge, Search, Weights};
use crate::editions::Edition;
use crate::game::{Event, Levels, Millis, Rng, RuleSet, Start, Waiting, Well};
use crate::play::{Mode, Play, Setup};
use crate::position::{Conditions, Placement, Position, Spot, each_spot, keys};

/// The game's clock moves this much for each piece, so that garbage travels and attacks grow.
const TIME_PER_PIECE: Millis = 400;
/// A longer round is a draw, and a longer dig has failed.
const MAX_PIECES: u64 = 1000;

/// Chooses where the falling piece goes. `None` gives the game up.
pub type Chooser<'a> = &'a mut dyn FnMut(&dyn Well) -> Option<Placement>;

/// Every place for the falling piece, and for the one that hold would bring.
pub fn spots(well: &dyn Well) -> Vec<Spot> {
    let (position, _) = Position::of(well);
    // Up here a clear may have saved the piece, which only the real rules know of.
    if position.board.height() >= 20 {
        let placements = keys::placements(well, 0).into_iter();
        return placements
            .map(|place| Spot::of(place.block, place.spin))
            .collect();
    }
    let mut kinds = well.pieces_in_view()[..2].to_vec();
    kinds.dedup();
    let mut spots = Vec::new();
    for kind in kinds {
        each_spot(
            &position.board,
            kind,
            Conditions::of(well).movement,
            &mut spots,
        );
    }
    spots
}

pub fn choose(well: &dyn Well, judge: impl Judge, nodes: usize) -> Option<Placement> {
    let spots = spots(well);
    let (position, queue) = Position::of(well);
    let search = Search::new(judge, Conditions::of(well), position, &queue, &spots, nodes);
    Some(Placement::at(spots[search.finished().best()?], well))
}

pub struct Round {
    pub winner: Option<usize>,
    pub pieces: u64,
    pub attack: [u64; 2],
}

/// One round under `league`. Both get the same pieces and place them at the same pace.
pub fn round(seed: u64, choosers: [Chooser; 2]) -> Round {
    let start = Start {
        seed,
        rule_set: RuleSet::LEAGUE,
        ..Start::default()
    };
    let mut wells = [0, 1].map(|_| Edition::Modern.new_well(&start, Levels::Still));
    let mut holes = Rng(!seed);
    let mut has_lost = [false; 2];
    let mut pieces = 0;
    while has_lost == [false; 2] && pieces < MAX_PIECES {
        pieces += 1;
        let mut locks = [None; 2];
        for (seat, well) in wells.iter_mut().enumerate() {
            well.advance(TIME_PER_PIECE);
            let chosen = choosers[seat](&**well);
            if let Some(placement) = chosen {
                *well = placement.made_in(&**well);
                locks[seat] = well.events().iter().find_map(Event::lock);
            }
            has_lost[seat] = chosen.is_none() || well.is_over();
        }
        for (seat, lock) in locks.iter().enumerate() {
            for rows in lock
                .iter()
                .flat_map(|lock| lock.sent)
                .filter(|&rows| rows > 0)
            {
                wells[1 - seat].receive(Waiting::new(rows.into(), holes.pick(10) as i32));
            }
        }
    }
    Round {
        winner: (has_lost[0] != has_lost[1]).then_some(usize::from(has_lost[0])),
        pieces,
        attack: wells.map(|well| well.status().attack),
    }
}

/// The pieces that a dig of 100 rows takes.
pub fn dig(seed: u64, judge: &(impl Judge + Clone), nodes: usize) -> u64 {
    let mut play = Play::new(&Setup::named(Edition::Modern, Some(Mode::DIGS[2]), seed));
    while !play.is_over() && play.pieces(0) < MAX_PIECES {
        let Some(placement) = choose(play.well(), judge.clone(), nodes) else {
            break;
        };
        if placement.hold {
            play.make_move(0, crate::Action::Hold);
        }
        play.place(&placement);
        play.events.clear();
    }
    if play.reached_goal() {
        play.pieces(0)
    } else {
        MAX_PIECES
    }
}

/// A league bot that owes nothing to the learned value, to measure that against.
pub fn hand_set_weights() -> Weights {
    Weights::read(include_str!("hand_set.json"))
}
