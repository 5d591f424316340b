//! What a move of `modern` is worth: the learned value, along the best line through the pieces in view.

use crate::block::Kind;
use crate::bot::search::{Judge, Search};
use crate::bot::value::{ROW, TOP_OUT, Value, discount};
use crate::bot::{Aim, solver};
use crate::game::Well;
use crate::play::PlayedPiece;
use crate::position::{Board, Conditions, Position, Spot};

/// The positions that are looked at to rank all the moves, and then after each of the best.
const NODES_TO_RANK: usize = 4000;
const NODES_PER_MOVE: usize = 800;
/// A person can be expected to see a perfect clear of this many pieces.
pub const QUICK_CLEAR: usize = 3;
/// Until garbage comes, a player's own plan is followed for three bags.
const LONGEST_PLAN: usize = 21;

pub struct Prospect {
    /// In `ROW`s. Only its difference from another move's means anything.
    pub worth: i32,
    /// The move, and the best that can follow it. Empty in the tutorial editions.
    pub line: Vec<Spot>,
    /// Every line tops out before the pieces in view are placed.
    pub is_lost: bool,
}

pub struct Outlook {
    value: Value<'static>,
    conditions: Conditions,
    pub position: Position,
    pub queue: Vec<Kind>,
}

/// A line, as far as it has been played.
pub struct Walk<'a> {
    outlook: &'a Outlook,
    value: Value<'static>,
    pub position: Position,
    pieces: usize,
    earned: i32,
}

impl Walk<'_> {
    /// `next` is the piece that comes from the queue.
    pub fn play(&mut self, spot: Spot, next: Kind) {
        let conditions = &self.outlook.conditions;
        let later = self.outlook.queue.get(self.pieces + 1..);
        self.value
            .look_ahead(self.pieces, later.unwrap_or_default(), conditions);
        let played = self.position.play(spot, next, conditions);
        self.earned += self.value.earned(spot, &played, &self.position);
        self.pieces += 1;
    }

    fn worth(&self) -> i32 {
        self.earned + self.value.value(&self.position, &self.outlook.conditions)
    }

    /// How many rows higher its board stands in a real well, where garbage has risen under it.
    pub fn lift_in(&self, real: &Position) -> u8 {
        let own = self.position.garbage_rows.count_ones();
        real.garbage_rows.count_ones().saturating_sub(own) as u8
    }
}

impl Outlook {
    pub fn new(well: &dyn Well, aim: Aim) -> Outlook {
        let (position, queue) = Position::of(well);
        Outlook {
            value: Value::of(aim),
            conditions: Conditions::of(well),
            position,
            queue,
        }
    }

    pub fn walk(&self, line: &[Spot]) -> Walk<'_> {
        let mut walk = Walk {
            outlook: self,
            value: self.value.clone(),
            position: self.position,
            pieces: 0,
            earned: 0,
        };
        for (&spot, &next) in line.iter().zip(&self.queue) {
            walk.play(spot, next);
        }
        walk
    }

    fn search(&self, firsts: &[Spot], nodes: usize) -> Search<Value<'static>> {
        let value = self.value.clone();
        let mut search = Search::new(
            value,
            self.conditions,
            self.position,
            &self.queue,
            firsts,
            nodes,
        );
        // A bot mends any overhang by sliding a piece in. A person cannot be counted on for that.
        search.avoids_tucks = true;
        search.finished()
    }

    /// The indexes of the moves, the most promising first.
    pub fn ranking(&self, spots: &[Spot]) -> Vec<usize> {
        let mut ranking = self.search(spots, NODES_TO_RANK).ranking();
        if let Some(line) = self.quick_clear(&[]) {
            ranking.sort_by_key(|&index| spots[index].cells() != line[0].cells());
        }
        ranking
    }

    /// The worth is the mean over looking one piece ahead, two, and so on. A person sees some of a line but seldom all,
    /// and the mean also evens out the value's errors.
    pub fn prospect(&self, first: Spot) -> Prospect {
        let search = self.search(&[first], NODES_PER_MOVE);
        let mut values = search.values();
        values.resize(self.queue.len(), TOP_OUT * discount(values.len()) / ROW);
        let worth = values.iter().sum::<i32>() / values.len() as i32;
        match self.quick_clear(&[first]) {
            Some(line) if self.walk(&line).worth() > worth => Prospect {
                worth: self.walk(&line).worth(),
                line,
                is_lost: false,
            },
            _ => Prospect {
                worth,
                line: search.line(),
                is_lost: search.tops_out,
            },
        }
    }

    /// A perfect clear in a few pieces that begins with these moves. The search's narrow beam often misses one.
    fn quick_clear(&self, first: &[Spot]) -> Option<Vec<Spot>> {
        let from = self.walk(first).position;
        if self.value.aim != Aim::Attack || from.board.is_empty() {
            return None;
        }
        let pieces = [&[from.reserve], self.queue.get(first.len()..)?].concat();
        let most = QUICK_CLEAR - first.len();
        let rest = solver::quick_clear(&from.board, &pieces, most, self.conditions.movement)?;
        let line = [first, &rest].concat();
        (self.walk(&line).position.risen == 0).then_some(line)
    }

    /// The most that the player's own line was worth, from its second piece on. `turns` go to the end of the game.
    pub fn worth_as_played(&self, turns: &[PlayedPiece], reached_goal: bool) -> Option<i32> {
        let mut walk = self.walk(&[]);
        let ends_in_view = reached_goal && turns.len() <= self.queue.len();
        let mut most = None;
        for (ahead, turn) in turns.iter().enumerate().take(LONGEST_PLAN) {
            let (real, queue) = Position::of(&*turn.before);
            let has_garbage = real.garbage_rows != 0 || real.threat > 0;
            let lift = walk.lift_in(&real);
            let mut spot = turn.placement().spot();
            let lowered = Board(real.board.0.map(|column| column >> lift.min(31)));
            let is_the_same_board = lowered == walk.position.board && spot.y >= lift;
            // Garbage makes the worth of a long line a matter of luck.
            if turn.lost || !is_the_same_board || (has_garbage && !ends_in_view) {
                break;
            }
            spot.y -= lift;
            walk.play(spot, queue[0]);
            let is_at_the_goal = reached_goal && ahead + 1 == turns.len();
            if is_at_the_goal {
                // What is left in the well no longer matters.
                walk.position = Position::new(Board::EMPTY, real.reserve, real.streak);
            }
            if ahead > 0 || is_at_the_goal {
                most = most.max(Some(walk.worth()));
            }
        }
        most
    }
}
