//! Perfect clears, exactly: a depth-first search that tries every place, and skips only what it can prove hopeless.
//!
//! What it learns of one queue it keeps for the next, so a whole pattern of queues costs little more than a few.

mod tiling;

use crate::block::Kind;
use crate::game::Tile;
use crate::position::{Board, Movement, Spot, each_spot};
use rustc_hash::FxHashMap;
use std::ops::Range;
use tiling::{Gaps, Stock, Tilings};

pub use tiling::MAX_ROWS;
/// A queue packs into 64 bits, with one piece to spare for hold.
pub const MAX_PIECES: usize = 15;
/// With fewer pieces left than this, trying them is quicker than looking anything up.
const WORTH_REMEMBERING: usize = 3;

/// The search has used the steps that it was given. Given more, it carries on from what it has learnt.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OutOfSteps;

/// The pieces to come, four bits each, the first lowest.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Queue(u64);

impl Queue {
    fn of(kinds: &[Kind]) -> Queue {
        let pack = |packed: u64, &kind: &Kind| packed << 4 | (kind as u64 + 1);
        Queue(kinds.iter().rev().fold(0, pack))
    }

    /// The first piece and what it leaves.
    fn take_first(self) -> Option<(Kind, Queue)> {
        let number = (self.0 as usize & 15).checked_sub(1)?;
        Some((Kind::ALL[number], Queue(self.0 >> 4)))
    }

    /// What hold does, unless that changes nothing.
    fn swapped(self) -> Option<Queue> {
        let first = self.0 & 15;
        let second = self.0 >> 4 & 15;
        let swapped = Queue(self.0 & !255 | first << 4 | second);
        (second != 0 && second != first).then_some(swapped)
    }

    fn stock(mut self) -> Stock {
        let mut stock = Stock::default();
        while let Some((kind, rest)) = self.take_first() {
            stock = stock.with(kind);
            self = rest;
        }
        stock
    }
}

/// A board on the way to the clear.
struct Node {
    board: Board,
    rows: u32,
    gaps: Gaps,
    /// For each kind of piece that has been tried here, its stretch of `Solver::edges`.
    edges: [Option<Range<u32>>; 7],
}

pub struct Solver {
    movement: Movement,
    use_hold: bool,
    /// How much more work it may do. A step takes some tens of nanoseconds.
    pub steps: u64,
    nodes: Vec<Node>,
    numbers: FxHashMap<(Gaps, u32), u32>,
    /// A place for a piece, and the node that it leads to.
    edges: Vec<(Spot, u32)>,
    answers: FxHashMap<(u32, Queue), bool>,
    tilings: Tilings,
}

/// How many pieces would fill the lowest `rows` rows, if that is a whole number and nothing stands above them.
pub fn pieces_to_clear(board: &Board, rows: u32) -> Option<usize> {
    if rows > MAX_ROWS || board.height() > rows as i32 {
        return None;
    }
    let gaps = Gaps::of(board, rows).count();
    (gaps > 0 && gaps.is_multiple_of(4)).then_some(gaps / 4)
}

/// A board less its full rows, which clear before the first piece.
pub fn without_full_rows(rows: &[Vec<Tile>]) -> Vec<Vec<Tile>> {
    let with_gaps = rows.iter().filter(|row| row.contains(&Tile::Empty));
    with_gaps.cloned().collect()
}

/// The shortest perfect clear of at most `max_pieces`, with hold and with no half turn. It is for a few pieces only.
pub fn quick_clear(
    board: &Board,
    queue: &[Kind],
    max_pieces: usize,
    movement: Movement,
) -> Option<Vec<Spot>> {
    let is_quick =
        |&rows: &u32| pieces_to_clear(board, rows).is_some_and(|pieces| pieces <= max_pieces);
    (1..=MAX_ROWS).filter(is_quick).find_map(|rows| {
        let mut solver = Solver::new(movement.without_half_turns(), true, u64::MAX);
        solver.solution(board, rows, queue).ok()?
    })
}

impl Solver {
    pub fn new(movement: Movement, use_hold: bool, steps: u64) -> Solver {
        Solver {
            movement,
            use_hold,
            steps,
            nodes: Vec::new(),
            numbers: FxHashMap::default(),
            edges: Vec::new(),
            answers: FxHashMap::default(),
            tilings: Tilings::default(),
        }
    }

    /// Whether `queue` can clear exactly `rows` rows and leave nothing. A held piece comes first in it.
    pub fn can_clear(
        &mut self,
        board: &Board,
        rows: u32,
        queue: &[Kind],
    ) -> Result<bool, OutOfSteps> {
        match self.start(board, rows, queue) {
            Some((node, queue)) => self.solves(node, queue),
            None => Ok(false),
        }
    }

    /// One way to do it, piece by piece.
    pub fn solution(
        &mut self,
        board: &Board,
        rows: u32,
        queue: &[Kind],
    ) -> Result<Option<Vec<Spot>>, OutOfSteps> {
        let Some((mut node, mut queue)) = self.start(board, rows, queue) else {
            return Ok(None);
        };
        if !self.solves(node, queue)? {
            return Ok(None);
        }
        let mut spots = Vec::new();
        while let Some((edge, rest)) = self.winning_move(node, queue)? {
            let (spot, next) = self.edges[edge];
            spots.push(spot);
            node = next;
            queue = rest;
        }
        Ok(Some(spots))
    }

    /// False only if the next pieces could not tile these cells, in any order.
    pub fn may_fill(&mut self, cells: &Board, queue: &[Kind]) -> bool {
        let gaps = Gaps::of(&Board(cells.0.map(|column| !column)), MAX_ROWS);
        let in_reach = queue.len().min(gaps.count() / 4 + 1).min(MAX_PIECES);
        let mut steps = 0;
        gaps.splits_into_fours()
            && self
                .tilings
                .may_fill(gaps, Queue::of(&queue[..in_reach]).stock(), &mut steps)
    }

    fn start(&mut self, board: &Board, rows: u32, queue: &[Kind]) -> Option<(u32, Queue)> {
        let pieces = pieces_to_clear(board, rows)?;
        if pieces > queue.len().min(MAX_PIECES) {
            return None;
        }
        let in_reach = queue.len().min(pieces + usize::from(self.use_hold));
        let node = self.number(*board, rows, Gaps::of(board, rows));
        Some((node, Queue::of(&queue[..in_reach])))
    }

    fn solves(&mut self, node: u32, queue: Queue) -> Result<bool, OutOfSteps> {
        self.steps = self.steps.checked_sub(1).ok_or(OutOfSteps)?;
        let gaps = self.nodes[node as usize].gaps;
        let pieces = gaps.count() / 4;
        if pieces < WORTH_REMEMBERING {
            return Ok(pieces == 0 || self.winning_move(node, queue)?.is_some());
        }
        if !self.tilings.may_fill(gaps, queue.stock(), &mut self.steps) {
            return Ok(false);
        }
        // With hold, it makes no difference which of the first two pieces is which.
        let same = self.after_hold(queue).filter(|other| other.0 < queue.0);
        let question = (node, same.unwrap_or(queue));
        if let Some(&answer) = self.answers.get(&question) {
            return Ok(answer);
        }
        let answer = self.winning_move(node, queue)?.is_some();
        self.answers.insert(question, answer);
        Ok(answer)
    }

    fn after_hold(&self, queue: Queue) -> Option<Queue> {
        queue.swapped().filter(|_| self.use_hold)
    }

    /// The first edge that leads to the clear, and the queue after it.
    fn winning_move(
        &mut self,
        node: u32,
        queue: Queue,
    ) -> Result<Option<(usize, Queue)>, OutOfSteps> {
        for queue in [Some(queue), self.after_hold(queue)] {
            let Some((kind, rest)) = queue.and_then(Queue::take_first) else {
                continue;
            };
            for edge in self.edges_of(node, kind) {
                if self.solves(self.edges[edge as usize].1, rest)? {
                    return Ok(Some((edge as usize, rest)));
                }
            }
        }
        Ok(None)
    }

    fn edges_of(&mut self, node: u32, kind: Kind) -> Range<u32> {
        if let Some(edges) = &self.nodes[node as usize].edges[kind as usize] {
            return edges.clone();
        }
        let first = self.edges.len() as u32;
        for (spot, board, rows, gaps) in self.moves(node, kind) {
            let next = self.number(board, rows, gaps);
            self.edges.push((spot, next));
        }
        let edges = first..self.edges.len() as u32;
        self.nodes[node as usize].edges[kind as usize] = Some(edges.clone());
        edges
    }

    /// Each place that is not plainly hopeless, with what it leaves, the tidiest first.
    fn moves(&mut self, node: u32, kind: Kind) -> Vec<(Spot, Board, u32, Gaps)> {
        let Node {
            board, rows, gaps, ..
        } = self.nodes[node as usize];
        let mut moves = Vec::new();
        if gaps.count() == 0 || gaps.count() == 4 && !gaps.could_be(kind) {
            return moves;
        }
        let mut spots = Vec::with_capacity(64);
        each_spot(&board, kind, self.movement, &mut spots);
        self.steps = self.steps.saturating_sub(spots.len() as u64);
        for spot in spots {
            if spot.top() > rows {
                continue;
            }
            let mut board = board;
            let rows = rows - board.lock(spot);
            let gaps = Gaps::of(&board, rows);
            if gaps.splits_into_fours() {
                moves.push((spot, board, rows, gaps));
            }
        }
        moves.sort_by_cached_key(|(.., gaps)| gaps.raggedness());
        moves
    }

    fn number(&mut self, board: Board, rows: u32, gaps: Gaps) -> u32 {
        *self.numbers.entry((gaps, rows)).or_insert_with(|| {
            self.nodes.push(Node {
                board,
                rows,
                gaps,
                edges: Default::default(),
            });
            self.nodes.len() as u32 - 1
        })
    }
}

#[cfg(test)]
mod tests;
