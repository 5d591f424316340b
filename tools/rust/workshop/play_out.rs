//! Playing on from a position on the fast board. The later pieces and the garbage come from a seed, and are the same
//! whatever moves are made.

use crate::block::Kind;
use crate::bot::Aim;
use crate::game::{Rng, RuleSet, Well, deal_bag};
use crate::position::{Conditions, Movement, Played, Position, Spot};

/// The falling piece and the previews.
const IN_VIEW: usize = 6;

#[derive(Clone)]
pub struct PlayOut<'a> {
    pub aim: Aim,
    pub position: Position,
    pub conditions: Conditions,
    /// The rows of garbage that a dig keeps in the well.
    pub rows_to_dig: u32,
    /// The rows that arrive with each piece. A play-out takes a stretch of these.
    pub attacks: &'a [u8],
    next_attack: usize,
    queue: Vec<Kind>,
    rng: Rng,
}

impl<'a> PlayOut<'a> {
    pub fn of(well: &dyn Well, aim: Aim) -> PlayOut<'a> {
        let (position, mut queue) = Position::of(well);
        queue.truncate(IN_VIEW);
        PlayOut {
            aim,
            position,
            conditions: Conditions::of(well),
            rows_to_dig: 0,
            attacks: &[0],
            next_attack: 0,
            queue,
            rng: Rng(0),
        }
    }

    pub fn with_seed(&self, seed: u64) -> PlayOut<'a> {
        let mut play_out = self.clone();
        play_out.rng = Rng(seed);
        play_out.next_attack = play_out.rng.pick(self.attacks.len());
        play_out.deal();
        play_out
    }

    pub fn set_rules(&mut self, rule_set: RuleSet) {
        self.conditions = Conditions {
            rule_set,
            movement: Movement::of(&rule_set),
            time: 0,
        };
    }

    fn deal(&mut self) {
        if self.queue.len() < IN_VIEW {
            self.queue.extend(deal_bag(Kind::ALL, &mut self.rng));
        }
    }

    pub fn in_view(&self) -> &[Kind] {
        &self.queue[..IN_VIEW]
    }

    /// None are left once it has topped out.
    pub fn spots(&self) -> Vec<Spot> {
        let mut spots = Vec::with_capacity(100);
        self.position
            .find_spots(self.queue[0], &self.conditions, &mut spots);
        spots
    }

    /// Returns the move's score, and the position that it left before any new garbage was seen.
    pub fn play(&mut self, spot: Spot) -> (i32, Position) {
        let played = self.play_as_planned(spot);
        let left = self.position;
        self.bring_garbage();
        (self.aim.score(&played, &left), left)
    }

    /// Plays a move as a search sees it: no new garbage comes, and what rose has no holes yet.
    pub fn play_as_planned(&mut self, spot: Spot) -> Played {
        let next = self.queue.remove(0);
        self.deal();
        self.position.play(spot, next, &self.conditions)
    }

    pub fn bring_attack(&mut self) {
        self.next_attack += 1;
        let attack = self.attacks[self.next_attack % self.attacks.len()];
        self.position.threat = self.position.threat.saturating_add(attack);
    }

    pub fn bring_garbage(&mut self) {
        let mut rng = Rng(self.rng.next());
        self.bring_attack();
        let hole = rng.pick(10);
        for _ in 0..std::mem::take(&mut self.position.risen) {
            self.raise(hole);
        }
        while self.position.garbage_rows.count_ones() < self.rows_to_dig {
            let hole = rng.pick(10);
            let is_under_a_hole = self.position.board.0[hole] & 1 == 0;
            if !is_under_a_hole || self.position.garbage_rows == 0 {
                self.raise(hole);
            }
        }
    }

    fn raise(&mut self, hole: usize) {
        for (x, column) in self.position.board.0.iter_mut().enumerate() {
            *column = *column << 1 | u32::from(x != hole);
        }
        self.position.garbage_rows = self.position.garbage_rows << 1 | 1;
    }
}
