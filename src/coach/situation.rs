//! A position as its player saw it, and how it stands after a move.

use super::danger::Load;
use super::outcome::Outcome;
use super::worth::{Choice, Purpose, Standing};
use crate::block::Kind;
use crate::bot::clean;
use crate::bot::search::{Search, Weights};
use crate::bot::solver;
use crate::game::{Spin, Well};
use crate::position::{
    Conditions, Field, Placement, Position, Spot, garbage_rows, remove_rows, slot_rows,
};

/// A person can be expected to see a perfect clear of this many pieces.
pub const QUICK_CLEAR: usize = 3;
/// Under this many free rows, a piece may end the game.
const ROOM_TO_SPARE: u64 = 8;

/// Garbage may be let in up to this height.
const SAFE_TO_TANK: i32 = 13;
/// How many clean places are judged again with the next piece in view.
const LOOK_AHEAD_FROM: usize = 8;
/// So many points of clean stacking count as one of a race's search. A plain hole then costs about the same in both.
const CLEAN_POINTS: i32 = 12;

/// `modern`'s well in the search's terms.
struct Searched {
    weights: &'static Weights,
    conditions: Conditions,
    position: Position,
    queue: Vec<Kind>,
}

pub struct Situation {
    /// With all its garbage due, since a player cannot count on being quicker than that.
    pub well: Box<dyn Well>,
    pub purpose: Purpose,
    field: Field,
    garbage_rows: u32,
    searched: Option<Searched>,
}

pub fn with_garbage_due(well: &dyn Well) -> Box<dyn Well> {
    let mut well = well.duplicate();
    let status = well.status();
    let last_due = well.waiting().iter().map(|garbage| garbage.due).max();
    let wait = last_due.map_or(0, |due| due.saturating_sub(status.progress.time).max(0));
    well.resume_at(status.elapsed.saturating_add(wait));
    well
}

/// All but the search's points.
fn standing_of(field: &Field, garbage_rows: u32, waiting: u32) -> Standing {
    let sealed = field.sealed().rows();
    let load = Load::of(field, waiting);
    Standing {
        sealed_rows: (sealed & !garbage_rows).count_ones(),
        sealed_garbage: (sealed & garbage_rows).count_ones() + waiting,
        covered_rows: (field.board.holes().rows() & !sealed).count_ones(),
        tower: field.tower(),
        load,
        danger: load.danger(),
        ..Standing::EMPTY
    }
}

impl Situation {
    pub fn new(well: &dyn Well, purpose: Purpose) -> Situation {
        let searched = purpose.aim().weights(well.rule_set()).map(|weights| {
            let (position, queue) = Position::of(well);
            Searched {
                weights,
                conditions: Conditions::of(well),
                position,
                queue,
            }
        });
        Situation {
            well: with_garbage_due(well),
            purpose,
            field: Field::of(well),
            garbage_rows: garbage_rows(well),
            searched,
        }
    }

    pub fn tops_out(&self, placement: &Placement) -> bool {
        let free_rows = (self.field.rows - self.field.height()).max(0) as u64;
        let has_room = free_rows >= ROOM_TO_SPARE && self.well.waiting().is_empty();
        !has_room && placement.made_in(&*self.well).is_over()
    }

    /// A T-slot is of no use in a game that is not played for attack, so there it counts as none.
    pub fn outcome(&self, placement: &Placement) -> Outcome {
        let mut outcome = Outcome::of(&*self.well, placement);
        if !self.purpose.is_attack() {
            outcome.slot_rows = 0;
        }
        outcome
    }

    /// It does not find out whether the move tops out, which takes much longer.
    pub fn after(&self, placement: &Placement) -> Standing {
        let mut waiting = self.well.waiting_count().min(40) as u32;
        let mut attack = 0;
        let mut risen = 0;
        let (earned, judged) = match &self.searched {
            Some(searched) => {
                let (earned, after) = searched.play(&[placement.spot()]);
                attack = searched.attack_of(&[placement.spot()]);
                waiting = (after.threat + after.risen).into();
                risen = i32::from(after.risen);
                (earned, searched.weights.judge(&after, &searched.conditions))
            }
            None => (
                0,
                clean::worth_of(&self.field, &*self.well, placement, false) / CLEAN_POINTS,
            ),
        };
        let (field, cleared) = self.field.with(placement.block);
        let mut garbage = [self.garbage_rows];
        remove_rows(&mut garbage, cleared);
        Standing {
            earned,
            judged,
            attack,
            wasted_t: self.wastes_t(placement),
            tanked_high: risen.min(field.height() + risen - SAFE_TO_TANK).max(0) as u32,
            ..standing_of(&field, garbage[0], waiting)
        }
    }

    fn wastes_t(&self, placement: &Placement) -> bool {
        let has_slot = |searched: &Searched| slot_rows(&searched.position.board) >= 2;
        placement.block.kind == Kind::T
            && placement.spin == Spin::None
            && self.searched.as_ref().is_some_and(has_slot)
    }

    /// Before any move. `None` in the tutorial editions, which only score moves.
    pub fn now(&self) -> Option<Standing> {
        let Searched {
            weights,
            conditions,
            position,
            ..
        } = self.searched.as_ref()?;
        Some(Standing {
            judged: weights.judge(position, conditions),
            ..standing_of(&self.field, self.garbage_rows, position.threat.into())
        })
    }

    /// Looks at about `nodes` positions that can follow a move. One that starts a quick perfect clear stands as that leaves it.
    pub fn consider(&self, placement: Placement, nodes: usize) -> Choice {
        let mut standing = Standing {
            tops_out: self.tops_out(&placement),
            ..self.after(&placement)
        };
        let mut slot = 0;
        let in_the_end = match &self.searched {
            Some(searched) => {
                let line = self
                    .quick_clear(Some(&placement))
                    .unwrap_or(vec![placement.spot()]);
                let (earned, after) = searched.play(&line);
                slot = slot_rows(&after.board);
                if line.len() > 1 {
                    standing = Standing {
                        earned,
                        judged: searched.weights.judge(&after, &searched.conditions),
                        attack: searched.attack_of(&line),
                        ..Standing::EMPTY
                    };
                }
                searched
                    .best_from(after, line.len(), nodes)
                    .map(|value| earned + value)
            }
            None => {
                Some(clean::worth_of(&self.field, &*self.well, &placement, true) / CLEAN_POINTS)
            }
        };
        // With no room for the next piece, there is nothing to search.
        standing.tops_out |= in_the_end.is_none();
        Choice {
            placement,
            standing,
            outlook: in_the_end.map_or(0, |points| points - standing.points()),
            slot_rows: slot,
        }
    }

    /// The search's choice, if it may use so many of the pieces in view.
    pub fn search(&self, options: &[Placement], pieces: usize, nodes: usize) -> Option<Placement> {
        let Some(searched) = &self.searched else {
            let ranked = clean::rank(&*self.well, options, LOOK_AHEAD_FROM);
            return Some(ranked.first()?.0);
        };
        let spots = Vec::from_iter(options.iter().map(Placement::spot));
        let queue = &searched.queue[..pieces.clamp(1, searched.queue.len())];
        let (best, _) = searched.best_of(searched.position, queue, &spots, nodes)?;
        Some(options[best])
    }

    /// The places of a perfect clear in a few pieces, perhaps with its first one given.
    pub fn quick_clear(&self, first: Option<&Placement>) -> Option<Vec<Spot>> {
        let searched = self
            .searched
            .as_ref()
            .filter(|_| self.purpose.is_attack())?;
        let mut line = Vec::from_iter(first.map(Placement::spot));
        let (_, from) = searched.play(&line);
        if line.is_empty() || !from.board.is_empty() {
            let mut pieces = vec![from.reserve];
            pieces.extend(&searched.queue[line.len()..]);
            let movement = searched.conditions.movement;
            line.extend(solver::quick_clear(
                &from.board,
                &pieces,
                QUICK_CLEAR - line.len(),
                movement,
            )?);
        }
        let (_, end) = searched.play(&line);
        (end.risen == 0 && !line.is_empty()).then_some(line)
    }
}

impl Searched {
    /// What some moves earn, and the position that they leave.
    fn play(&self, spots: &[Spot]) -> (i32, Position) {
        let mut position = self.position;
        let mut earned = 0;
        for (&spot, &next) in spots.iter().zip(&self.queue) {
            let before = position;
            let played = position.play(spot, next, &self.conditions);
            earned += self.weights.earned(&before, spot, &played);
        }
        (earned, position)
    }

    fn attack_of(&self, spots: &[Spot]) -> u32 {
        let mut position = self.position;
        let moves = spots.iter().zip(&self.queue);
        moves
            .map(|(&spot, &next)| position.play(spot, next, &self.conditions).reward.attack())
            .sum()
    }

    fn best_of(
        &self,
        from: Position,
        queue: &[Kind],
        spots: &[Spot],
        nodes: usize,
    ) -> Option<(usize, i32)> {
        let mut search = Search::new(self.weights, self.conditions, from, queue, spots, nodes);
        while !search.think(nodes) {}
        search.best()
    }

    /// The points of the best line, once so many pieces have been played.
    fn best_from(&self, from: Position, played: usize, nodes: usize) -> Option<i32> {
        let queue = &self.queue[played..];
        let mut spots = Vec::new();
        from.find_spots(queue[0], &self.conditions, &mut spots);
        let (_, points) = self.best_of(from, queue, &spots, nodes)?;
        Some(points)
    }
}
