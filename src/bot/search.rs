//! A beam search over the pieces in view.

mod judge;

pub use judge::PUZZLE_WEIGHTS;
#[cfg(feature = "workshop")]
pub use judge::Weights;

use crate::block::Kind;
use crate::game::Spin;
use crate::position::{Conditions, Played, Position, Spot};

/// Says what a line of moves is worth. That is the learned `Value`, or hand-set `Weights`.
pub trait Judge {
    /// The next positions come after `depth` earlier moves, and have these pieces still in view.
    fn look_ahead(&mut self, depth: usize, later: &[Kind], conditions: &Conditions);
    /// Whether a later move deserves to be judged. Most of a search's time would go on those that do not.
    fn is_likely(&self, from: &Position, spot: Spot) -> bool;
    fn earned(&self, spot: Spot, played: &Played, after: &Position) -> i32;
    fn value(&self, position: &Position, conditions: &Conditions) -> i32;
    /// How far a line's value may be out. With no doubt, the best line alone chooses the move.
    fn doubt(&self) -> Option<i32> {
        None
    }
}

#[derive(Clone, Copy)]
struct Node {
    position: Position,
    /// What the moves on the way here were worth.
    earned: i32,
    /// That, and the value of the position.
    value: i32,
    /// Which first move it comes from.
    first: u16,
    /// Its place in the beam before, and the move from there.
    parent: u32,
    spot: Spot,
}

/// About how many moves a position has with hold, which turns a number of nodes into a beam's width.
pub const MOVES_PER_POSITION: usize = 50;

pub struct Search<J> {
    judge: J,
    conditions: Conditions,
    queue: Vec<Kind>,
    /// How many pieces it places, and how many positions it keeps after each.
    depth: usize,
    width: usize,
    /// What each first move is worth with no search.
    pub at_a_glance: Vec<i32>,
    /// The best positions after each piece so far, the best first.
    beams: Vec<Vec<Node>>,
    /// How many of the last beam have had their moves tried.
    expanded: usize,
    children: Vec<Node>,
    /// A child must beat this to matter.
    bar: i32,
    /// The best value seen for each position's key, so that two ways to one position merge.
    seen: Vec<(u32, i32)>,
    /// No position had room for the next piece.
    pub tops_out: bool,
    /// Later pieces go under an overhang only by a spin.
    pub avoids_tucks: bool,
}

impl<J: Judge> Search<J> {
    /// Sets out to choose among `firsts`, judging about `nodes` positions. `queue` must not be empty.
    pub fn new(
        mut judge: J,
        conditions: Conditions,
        from: Position,
        queue: &[Kind],
        firsts: &[Spot],
        nodes: usize,
    ) -> Search<J> {
        let depth = queue.len().min(1 + nodes / MOVES_PER_POSITION);
        let width = (nodes / MOVES_PER_POSITION / depth.saturating_sub(2).max(1)).max(1);
        judge.look_ahead(0, &queue[1..], &conditions);
        let mut search = Search {
            judge,
            conditions,
            queue: queue.to_vec(),
            depth,
            width,
            at_a_glance: Vec::with_capacity(firsts.len()),
            beams: Vec::new(),
            expanded: 0,
            children: Vec::with_capacity(2 * width),
            bar: i32::MIN,
            seen: vec![(0, 0); (8 * width).next_power_of_two()],
            tops_out: false,
            avoids_tucks: false,
        };
        with_vector_instructions(
            #[inline(always)]
            || {
                for (first, &spot) in (0..).zip(firsts) {
                    let value = search.consider(&from, 0, first, spot);
                    search.at_a_glance.push(value);
                }
            },
        );
        search.descend();
        search
    }

    /// The indexes of all the first moves. After the best, one that stayed longer in the beam comes first.
    pub fn ranking(&self) -> Vec<usize> {
        let best = self.best();
        let mut ranking = Vec::from_iter(0..self.at_a_glance.len());
        ranking.sort_by_cached_key(|&first| {
            let mut nodes = self.beams.iter().rev().flatten();
            let place = nodes.position(|node| usize::from(node.first) == first);
            (
                Some(first) != best,
                place.unwrap_or(usize::MAX),
                -self.at_a_glance[first],
            )
        });
        ranking
    }

    /// The index of the best first move so far.
    pub fn best(&self) -> Option<usize> {
        let beam = self.beams.last()?;
        let Some(doubt) = self.judge.doubt() else {
            return Some(beam[0].first.into());
        };
        // Each line votes for its first move. A move with many good lines is safer than one with a single best line.
        let mut votes = vec![0.0; self.at_a_glance.len()];
        for node in beam {
            let behind = (beam[0].value - node.value) as f32;
            votes[usize::from(node.first)] += libm::expf(-behind / doubt as f32);
        }
        (0..votes.len()).max_by(|&one, &other| f32::total_cmp(&votes[one], &votes[other]))
    }

    /// What the best line is worth if one piece is placed, then two, and so on.
    pub fn values(&self) -> Vec<i32> {
        self.beams.iter().map(|beam| beam[0].value).collect()
    }

    /// What the best line is worth at its end. `None` if every line tops out.
    pub fn worth(&self) -> Option<i32> {
        self.values().pop().filter(|_| !self.tops_out)
    }

    /// The best line so far.
    pub fn line(&self) -> Vec<Spot> {
        let mut line = Vec::new();
        let mut place = 0;
        for beam in self.beams.iter().rev() {
            line.insert(0, beam[place].spot);
            place = beam[place].parent as usize;
        }
        line
    }

    pub fn is_done(&self) -> bool {
        self.tops_out || self.beams.len() >= self.depth
    }

    pub fn finished(mut self) -> Search<J> {
        self.think(usize::MAX);
        self
    }

    /// Judges about `nodes` more positions. Returns true once the search is done.
    pub fn think(&mut self, nodes: usize) -> bool {
        let mut spots = Vec::with_capacity(4 * MOVES_PER_POSITION);
        for _ in 0..nodes.div_ceil(MOVES_PER_POSITION) {
            if self.is_done() {
                break;
            }
            with_vector_instructions(
                #[inline(always)]
                || self.expand(&mut spots),
            );
        }
        self.is_done()
    }

    /// Tries every move from the next position of the beam.
    #[inline(always)]
    fn expand(&mut self, spots: &mut Vec<Spot>) {
        let depth = self.beams.len();
        let node = self.beams[depth - 1][self.expanded];
        node.position
            .find_spots(self.queue[depth], &self.conditions, spots);
        if self.avoids_tucks {
            let holes = node.position.board.holes();
            spots.retain(|spot| spot.spin != Spin::None || !holes.meets(&spot.cells()));
        }
        let mut has_likely_move = false;
        for &spot in &*spots {
            if self.judge.is_likely(&node.position, spot) {
                has_likely_move = true;
                self.consider(&node.position, node.earned, node.first, spot);
            }
        }
        // Having only ugly moves is not topping out.
        if !has_likely_move {
            self.consider_all(&node, spots);
        }
        self.expanded += 1;
        if self.expanded == self.beams[depth - 1].len() {
            self.descend();
        }
    }

    #[cold]
    fn consider_all(&mut self, node: &Node, spots: &[Spot]) {
        for &spot in spots {
            self.consider(&node.position, node.earned, node.first, spot);
        }
    }

    /// Returns what the line is worth with this move.
    #[inline(always)]
    fn consider(&mut self, from: &Position, earned: i32, first: u16, spot: Spot) -> i32 {
        let depth = self.beams.len();
        let mut position = *from;
        let played = position.play(spot, self.queue[depth], &self.conditions);
        let earned = earned + self.judge.earned(spot, &played, &position);
        let value = earned + self.judge.value(&position, &self.conditions);
        if value <= self.bar {
            return value;
        }
        let key = position.key().wrapping_add(depth as u64);
        let slot = (key >> 40) as usize & (self.seen.len() - 1);
        if self.seen[slot].0 == key as u32 && self.seen[slot].1 >= value {
            return value;
        }
        self.seen[slot] = (key as u32, value);
        self.children.push(Node {
            position,
            earned,
            value,
            first,
            parent: self.expanded as u32,
            spot,
        });
        if self.children.len() >= 2 * self.width {
            self.keep_the_best();
        }
        value
    }

    fn keep_the_best(&mut self) {
        let is_last = self.beams.len() + 1 == self.depth;
        let keep = if is_last && self.judge.doubt().is_none() {
            1
        } else {
            self.width
        };
        if self.children.len() > keep {
            let (_, first_dropped, _) = self.children.select_nth_unstable_by_key(keep, Node::rank);
            self.bar = first_dropped.value;
            self.children.truncate(keep);
        }
    }

    /// Moves on to the next piece. If no position survives it, the choice is made.
    fn descend(&mut self) {
        self.keep_the_best();
        self.children.sort_unstable_by_key(Node::rank);
        self.tops_out = self.children.is_empty();
        if !self.tops_out {
            self.beams.push(self.children.split_off(0));
        }
        self.expanded = 0;
        self.bar = i32::MIN;
        if !self.is_done() {
            let depth = self.beams.len();
            self.judge
                .look_ahead(depth, &self.queue[depth + 1..], &self.conditions);
        }
    }
}

impl Node {
    /// No two nodes have the same rank, so that every machine sorts them alike.
    fn rank(&self) -> (i32, u16, u32, [u8; 5]) {
        let Spot {
            kind,
            facing,
            x,
            y,
            spin,
            ..
        } = self.spot;
        (
            -self.value,
            self.first,
            self.parent,
            [kind as u8, facing, x, y, spin as u8],
        )
    }
}

/// Runs `work` as it is compiled for the newer processors, if this is one. The answer is the same, and comes sooner.
#[inline(always)]
fn with_vector_instructions(work: impl FnOnce()) {
    #[cfg(target_arch = "x86_64")]
    {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn with_avx2(work: impl FnOnce()) {
            work();
        }
        if is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
        {
            // SAFETY: the processor has just said that it has these instructions, and all with AVX2 have the rest.
            return unsafe { with_avx2(work) };
        }
    }
    work();
}
