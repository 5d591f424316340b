//! The Guideline bot: a beam search over the pieces in view, on bit columns.

mod judge;

pub use judge::{DIG_WEIGHTS, LEAGUE_WEIGHTS, QUAD_WEIGHTS, WEIGHTS, Weights};

use crate::block::Kind;
use crate::position::{Conditions, Position, Spot};

#[derive(Clone, Copy)]
struct Node {
    position: Position,
    /// What the moves on the way here were worth.
    earned: i32,
    /// That, and the judgement of the position.
    value: i32,
    /// Which first move it comes from.
    first: u16,
}

/// About how many moves a position has with hold, which turns a number of nodes into a beam's width.
const MOVES_PER_POSITION: usize = 50;

pub struct Search {
    weights: Weights,
    conditions: Conditions,
    /// The best few first moves, as they look with no search.
    first_moves: Vec<usize>,
    queue: Vec<Kind>,
    depth: usize,
    width: usize,
    /// The best positions at this depth, best first, and how many are expanded.
    beam: Vec<Node>,
    expanded: usize,
    children: Vec<Node>,
    /// A child must beat this to matter.
    bar: i32,
    /// The best value seen for each position's key, so that transpositions merge.
    seen: Vec<(u32, i32)>,
}

impl Search {
    /// Sets out to choose among `firsts`, judging about `nodes` positions.
    pub fn new(
        weights: &Weights,
        conditions: Conditions,
        from: Position,
        queue: &[Kind],
        firsts: &[Spot],
        nodes: usize,
    ) -> Search {
        let depth = queue.len().min(1 + nodes / MOVES_PER_POSITION).max(1);
        let width = (nodes / MOVES_PER_POSITION / depth.saturating_sub(2).max(1)).max(1);
        let mut search = Search {
            weights: weights.clone(),
            conditions,
            first_moves: Vec::new(),
            queue: queue
                .iter()
                .copied()
                .chain([from.reserve])
                .take(depth)
                .collect(),
            depth: 0,
            width,
            beam: Vec::with_capacity(2 * width + firsts.len()),
            expanded: 0,
            children: Vec::with_capacity(2 * width + firsts.len()),
            bar: i32::MIN,
            seen: vec![(0, 0); (8 * width).next_power_of_two()],
        };
        for (first, &spot) in (0..).zip(firsts) {
            search.consider(
                &Node {
                    position: from,
                    earned: 0,
                    value: 0,
                    first,
                },
                spot,
                false,
            );
        }
        search.descend();
        search.first_moves = search.beam.iter().map(|node| node.first.into()).collect();
        search
    }

    /// The index of the best first move, and then of others to fall back on.
    pub fn ranking(&self) -> Vec<usize> {
        let Some((best, _)) = self.best() else {
            return Vec::new();
        };
        let others = self
            .first_moves
            .iter()
            .copied()
            .filter(|&other| other != best);
        std::iter::once(best).chain(others).collect()
    }

    /// The index of the best first move so far, and its value.
    pub fn best(&self) -> Option<(usize, i32)> {
        self.beam
            .first()
            .map(|node| (node.first.into(), node.value))
    }

    pub fn is_done(&self) -> bool {
        self.depth >= self.queue.len()
    }

    /// Judges about `nodes` more positions. Returns true once the search is done.
    pub fn think(&mut self, nodes: usize) -> bool {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
        {
            // SAFETY: the processor has just said that it has these instructions, and all with AVX2 have the rest.
            return unsafe { self.think_with_bit_instructions(nodes) };
        }
        self.think_on(nodes)
    }

    /// The same code, compiled to count bits in one instruction.
    #[cfg(target_arch = "x86_64")]
    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    fn think_with_bit_instructions(&mut self, nodes: usize) -> bool {
        self.think_on(nodes)
    }

    #[inline(always)]
    fn think_on(&mut self, nodes: usize) -> bool {
        let mut spots = Vec::with_capacity(4 * MOVES_PER_POSITION);
        for _ in 0..nodes.div_ceil(MOVES_PER_POSITION) {
            let Some(&next) = self.queue.get(self.depth) else {
                return true;
            };
            let Some(&node) = self.beam.get(self.expanded) else {
                self.descend();
                continue;
            };
            self.expanded += 1;
            node.position.find_spots(next, &self.conditions, &mut spots);
            for &spot in &spots {
                self.consider(&node, spot, true);
            }
        }
        self.is_done()
    }

    #[inline(always)]
    fn consider(&mut self, parent: &Node, spot: Spot, skip_ruinous: bool) {
        if skip_ruinous && parent.position.board.is_ruined_by(spot) {
            return;
        }
        let mut node = *parent;
        let played = node
            .position
            .play(spot, self.queue[self.depth], &self.conditions);
        node.earned += self.weights.earned(&parent.position, spot, &played);
        node.value = node.earned + self.weights.judge(&node.position, &self.conditions);
        if node.value <= self.bar {
            return;
        }
        let key = node.position.key().wrapping_add(self.depth as u64);
        let slot = (key >> 40) as usize & (self.seen.len() - 1);
        if self.seen[slot].0 == key as u32 && self.seen[slot].1 >= node.value {
            return;
        }
        self.seen[slot] = (key as u32, node.value);
        self.children.push(node);
        if self.children.len() >= 2 * self.width {
            self.keep_the_best();
        }
    }

    fn keep_the_best(&mut self) {
        let keep = if self.depth + 1 == self.queue.len() {
            1
        } else {
            self.width
        };
        if self.children.len() > keep {
            self.bar = self
                .children
                .select_nth_unstable_by_key(keep, Node::rank)
                .1
                .value;
            self.children.truncate(keep);
        }
    }

    /// Moves on to the next piece. If no position survives it, the choice is made.
    fn descend(&mut self) {
        self.keep_the_best();
        self.children.sort_unstable_by_key(Node::rank);
        self.depth = if self.children.is_empty() {
            self.queue.len()
        } else {
            self.depth + 1
        };
        if !self.children.is_empty() {
            std::mem::swap(&mut self.beam, &mut self.children);
        }
        self.children.clear();
        self.expanded = 0;
        self.bar = i32::MIN;
    }
}

impl Node {
    fn rank(&self) -> (i32, u16) {
        (-self.value, self.first)
    }
}
