//! What the network is told of a position. It is asked questions, such as "how high is the stack?". Each answer to each
//! question is one feature, and has a number. After a change here, the networks must be trained again.

// A quick build makes slow calls of some iterators, and these loops run millions of times.
#![expect(clippy::needless_range_loop)]

use crate::block::Kind;
use crate::bot::Aim;
use crate::game::rule_set::NamedRules;
use crate::position::{Board, Conditions, Position, array_of, find_slot, height};

/// No position has more features than this.
const MOST: usize = 80;
/// The outlook's features have the numbers below this.
const OUTLOOK: i32 = 48;
/// The layers of holes that are described one by one, from the top.
const LAYERS: i32 = 3;

pub struct Features {
    list: [u16; MOST],
    count: usize,
    /// The first number that no question has yet.
    pub unused: i32,
}

/// The numbers for a question's answers. One answer has `N` parts, each from 0 to below its size.
#[derive(Clone, Copy)]
pub struct Question<const N: usize> {
    first: i32,
    sizes: [i32; N],
}

/// A board, with what is asked of it most often.
struct Stack {
    board: Board,
    heights: [i32; 10],
    holes: Board,
}

impl Stack {
    #[inline(always)]
    fn of(board: Board) -> Stack {
        Stack {
            board,
            heights: array_of(|x| height(board.0[x])),
            holes: board.holes(),
        }
    }

    /// In some rows: the empty cells, and the gaps that they form.
    #[inline(always)]
    fn gaps_in(&self, rows: u32) -> (i32, i32) {
        let empty = Board::<10>(array_of(|x| rows & !self.board.0[x]));
        let after_a_cell = |x: usize| if x == 0 { rows } else { self.board.0[x - 1] };
        let starts = Board::<10>(array_of(|x| empty.0[x] & after_a_cell(x)));
        (empty.cells() as i32, starts.cells() as i32)
    }
}

impl Features {
    #[inline(always)]
    pub fn from_number(first: i32) -> Features {
        Features {
            list: [0; MOST],
            count: 0,
            unused: first,
        }
    }

    #[inline(always)]
    pub fn list(&self) -> &[u16] {
        &self.list[..self.count]
    }

    #[inline(always)]
    pub fn question<const N: usize>(&mut self, sizes: [i32; N]) -> Question<N> {
        let first = self.unused;
        let mut answers = 1;
        for part in 0..N {
            answers *= sizes[part];
        }
        self.unused += answers;
        Question { first, sizes }
    }

    /// A part that is out of range counts as the nearest one in range.
    #[inline(always)]
    pub fn answer<const N: usize>(&mut self, question: Question<N>, parts: [i32; N]) {
        let mut number: i32 = 0;
        for part in 0..N {
            let size = question.sizes[part];
            number = number * size + parts[part].min(size - 1).max(0);
        }
        self.list[self.count] = (question.first + number) as u16;
        self.count += 1;
    }

    /// For a question that is asked once.
    #[inline(always)]
    pub fn tell<const N: usize>(&mut self, sizes: [i32; N], parts: [i32; N]) {
        let question = self.question(sizes);
        self.answer(question, parts);
    }

    /// The aim, the rules, and the pieces that are in view after the position.
    pub fn of_outlook(aim: Aim, later: &[Kind], conditions: &Conditions) -> Features {
        let mut features = Features::from_number(0);
        let game = match aim {
            Aim::Attack => NamedRules::nearest(&conditions.rule_set) as i32,
            Aim::Dig => 3,
            Aim::Race | Aim::Clean => 4,
        };
        features.tell([5], [game]);
        for ahead in 0..2 {
            features.tell([8], [later.get(ahead).map_or(7, |&kind| kind as i32)]);
        }
        for wanted in [Kind::T, Kind::I] {
            let place = later.iter().take(6).position(|&kind| kind == wanted);
            features.tell([13], [place.unwrap_or(6 + later.len()) as i32]);
        }
        features
    }

    #[inline(always)]
    pub fn of_position(position: &Position, conditions: &Conditions) -> Features {
        let mut features = Features::from_number(OUTLOOK);
        let mut stack = Stack::of(position.board);
        features.tell_the_fight(position, &stack, conditions);
        let mut garbage = position.garbage_rows;
        features.spin_into_slots(&mut stack, &mut garbage);
        features.tell_the_surface(&stack);
        features.tell_the_well(&stack, garbage);
        features.tell_the_holes(&stack, garbage);
        features.tell_the_layers(&stack, garbage);
        features
    }

    #[inline(always)]
    fn tell_the_fight(&mut self, position: &Position, stack: &Stack, conditions: &Conditions) {
        let columns = &stack.board.0;
        let risen = i32::from(position.risen);
        let coming = risen + i32::from(position.threat);
        let middle = height(columns[3] | columns[4] | columns[5] | columns[6]);
        let garbage = position.garbage_rows.count_ones() as i32 + risen;
        let cells = stack.board.cells() as i32;
        self.tell([27], [position.pressure()]);
        self.tell([22], [middle + coming - 5]);
        self.tell([14], [middle + risen - 9]);
        self.tell([13], [position.threat.into()]);
        self.tell([7], [risen]);
        self.tell([17], [garbage]);
        self.tell([20], [(cells + 9 * (risen - garbage)) / 6]);
        let rules = NamedRules::nearest(&conditions.rule_set) as i32;
        self.tell([3, 13], [rules, position.streak.chain.into()]);
        self.tell([8], [position.streak.clears.into()]);
        self.tell([7], [position.reserve as i32]);
        let may_clear_all = garbage == 0 && stack.board.height() <= 4;
        self.tell([20], [if may_clear_all { 1 + cells / 2 } else { 0 }]);
    }

    /// The rest is asked of the stack that the T-spins would leave, so that a slot's roof does not look like a hole.
    #[inline(always)]
    fn spin_into_slots(&mut self, stack: &mut Stack, garbage: &mut u32) {
        let question = self.question([2, 2, 4]);
        for nth in 0..2 {
            let Some(slot) = find_slot(&stack.board, &stack.heights, &stack.holes.0) else {
                return;
            };
            let mut board = stack.board;
            let cleared = board.lock_and_find_rows(slot);
            let lines = cleared.count_ones() as i32;
            self.answer(question, [nth, (slot.facing == 2).into(), lines]);
            if lines < 2 {
                return;
            }
            *garbage = Board([*garbage]).after_clearing(cleared).0[0];
            *stack = Stack::of(board);
        }
    }

    /// The steps between neighbouring columns: one, two and three at a time.
    #[inline(always)]
    fn tell_the_surface(&mut self, stack: &Stack) {
        let steps: [i32; 9] = array_of(|x| stack.heights[x + 1] - stack.heights[x]);
        let one = self.question([9, 11]);
        for x in 0..9 {
            self.answer(one, [x as i32, steps[x] + 5]);
        }
        let two = self.question([8, 8]);
        for x in 0..10 {
            let left = if x == 0 { 7 } else { 3 - steps[x - 1] };
            let right = if x == 9 { 7 } else { 3 + steps[x] };
            self.answer(two, [left, right]);
        }
        let three = self.question([5, 5, 5]);
        for x in 0..7 {
            self.answer(three, [steps[x] + 2, steps[x + 1] + 2, steps[x + 2] + 2]);
        }
    }

    /// The well is the lowest column.
    #[inline(always)]
    fn tell_the_well(&mut self, stack: &Stack, garbage: u32) {
        // With its number in the low bits, the lowest is found without branches.
        let numbered: [i32; 10] = array_of(|x| (stack.heights[x] << 4) | x as i32);
        let lowest = numbered.iter().fold(i32::MAX, |least, &one| least.min(one));
        let well = (lowest & 15) as usize;
        let floor = (lowest >> 4).min(27);
        let mut full_beside_it = u32::MAX;
        for (x, &column) in stack.board.0.iter().enumerate() {
            full_beside_it &= if x == well { u32::MAX } else { column };
        }
        let ready = (full_beside_it >> floor).trailing_ones() as i32;
        let rim = |x: usize| stack.heights.get(x).map_or(9, |top| top - floor - ready);
        let left = rim(well.wrapping_sub(1));
        let right = rim(well + 1);
        self.tell([10, 3], [well as i32, (ready + 1) / 2]);
        self.tell([5, 3, 4], [ready, left.min(right), left.max(right)]);
        self.tell([6], [(garbage >> floor).count_ones() as i32]);
        self.tell([14], [stack.board.height() - floor]);
        let next_rows = self.question([3, 7]);
        for row in 0..3 {
            let (empty, _) = stack.gaps_in(1 << (floor + ready + row).min(31));
            self.answer(next_rows, [row, empty - 2]);
        }
    }

    /// The highest hole of each column: what lies on it, its size, and whether a piece could get in from a side.
    #[inline(always)]
    fn tell_the_holes(&mut self, stack: &Stack, garbage: u32) {
        let shallow = self.question([3, 3, 15]);
        let deep = self.question([6]);
        for (x, &holes) in stack.holes.0.iter().enumerate() {
            let Some(y) = holes.checked_ilog2() else {
                continue;
            };
            let cover = stack.heights[x] - y as i32 - 1;
            if cover > 3 {
                self.answer(deep, [cover - 4]);
                continue;
            }
            let side = |x: usize| match stack.board.0.get(x) {
                Some(column) if column >> y == 0 => 2 + (y as i32 - stack.heights[x]).min(2),
                Some(column) if column >> y & 1 == 0 => 1,
                _ => 0,
            };
            let left = side(x.wrapping_sub(1));
            let right = side(x + 1);
            let wider = left.max(right);
            let sides = wider * (wider + 1) / 2 + left.min(right);
            let size = (holes << (31 - y)).leading_ones() as i32;
            self.answer(shallow, [cover - 1, size - 1, sides]);
        }
        let own_rows = stack.holes.rows() & !garbage;
        self.tell([9], [own_rows.count_ones() as i32]);
        let (_, gaps) = stack.gaps_in(stack.board.rows());
        self.tell([13], [gaps - stack.board.height()]);
    }

    /// A layer is a row whose hole has a roof, and the rows that share that hole. To open it, every row that has a cell
    /// over that hole must be cleared.
    #[inline(always)]
    fn tell_the_layers(&mut self, stack: &Stack, garbage: u32) {
        let roofed = Board::<10>(array_of(|x| stack.holes.0[x] & stack.board.0[x] >> 1));
        let mut tops = roofed.rows();
        self.tell([12], [roofed.cells() as i32]);
        let cover = self.question([LAYERS, 5, 4, 2]);
        let cells_to_fill = self.question([LAYERS, 14]);
        let gaps_to_fill = self.question([LAYERS, 7]);
        let mut gone = 0;
        for layer in 0..LAYERS {
            let Some(y) = tops.checked_ilog2() else {
                return;
            };
            tops ^= 1 << y;
            let over_it = |x: usize| (roofed.0[x] >> y & 1).wrapping_neg() & stack.board.0[x];
            let in_the_way = Board::<10>(array_of(over_it)).rows() >> y << y & !gone;
            let rows = in_the_way.count_ones() as i32;
            let thickness = (stack.holes.rows() & !tops) << (31 - y);
            let is_garbage = (garbage >> y & 1) as i32;
            self.answer(
                cover,
                [layer, rows, thickness.leading_ones() as i32 - 1, is_garbage],
            );
            let (cells, gaps) = stack.gaps_in(in_the_way | 1 << y);
            self.answer(cells_to_fill, [layer, cells / 2]);
            self.answer(gaps_to_fill, [layer, gaps - rows - 1]);
            gone |= in_the_way | 1 << y;
        }
    }
}
