//! What the network of people's moves is told of each move: the position that it leaves, as the value sees it, and
//! the move itself. After a change here, or in the value, it must be trained again.

use crate::bot::Aim;
use crate::bot::search::Search;
use crate::bot::value::features::Features;
use crate::bot::value::{ROW, Value};
use crate::game::{RuleSet, Spin, Well};
use crate::openers::OPENERS;
use crate::position::{Board, Conditions, Placement, Played, Position, Spot, forms, height};

/// In pieces a second. It is told which of these the player is faster than.
const PACES: [f64; 4] = [0.9, 1.05, 1.25, 1.4];

/// The features of each option.
pub fn of_each(well: &dyn Well, options: &[Placement], pace: f64) -> Vec<Vec<u16>> {
    let (mut before, queue) = Position::of(well);
    // A board that was drawn or pasted does not say which rows are garbage, so their shape must do.
    before.garbage_rows = 0;
    let conditions = Conditions::of(well);
    let spots = Vec::from_iter(options.iter().map(Placement::spot));
    let value = Value::of(Aim::Attack);
    let values = Search::new(value, conditions, before, &queue, &spots, 0).at_a_glance;
    let openers = openers_under_way(&before.board);
    // The rules count through the value. Their name would only tell it whose matches these are.
    let nameless = Conditions {
        rule_set: RuleSet::LEAGUE,
        ..conditions
    };
    let outlook = Features::of_outlook(Aim::Attack, &queue[1..], &nameless);
    let mut all = Vec::new();
    for (place, &spot) in spots.iter().enumerate() {
        let mut after = before;
        let played = after.play(spot, queue[0], &conditions);
        let position = Features::of_position(&after, &nameless);
        let mut the_move = Features::from_number(position.unused);
        the_move.tell_the_pace(pace);
        the_move.tell_the_value(&values, place);
        the_move.tell_the_piece(&options[place], &after);
        the_move.tell_the_clear(spot, &played, &before, &after);
        the_move.tell_the_fit(spot, &before.board);
        the_move.tell_the_openers(spot, &before.board, &openers);
        all.push([outlook.list(), position.list(), the_move.list()].concat());
    }
    all
}

/// The stacks of known openers that this board could grow into.
fn openers_under_way(board: &Board) -> Vec<Board> {
    let stages = OPENERS.iter().flat_map(|opener| &opener.stages);
    let stacks = stages.flat_map(|stage| [stage.stack, stage.mirrored().stack]);
    stacks.filter(|stack| stack.holds(board)).collect()
}

impl Features {
    fn tell_the_pace(&mut self, pace: f64) {
        let faster_than = self.question([PACES.len() as i32]);
        for step in 0..PACES.partition_point(|&slower| slower < pace) {
            self.answer(faster_than, [step as i32]);
        }
    }

    /// How many moves are worth more, and how much more the best is. Small gaps are told more finely.
    fn tell_the_value(&mut self, values: &[i32], place: usize) {
        let better = values.iter().filter(|&&value| value > values[place]);
        let gap = better.clone().max().map_or(0, |best| best - values[place]);
        self.tell([13], [better.count() as i32]);
        self.tell([20], [(36 * gap / ROW).isqrt()]);
    }

    fn tell_the_piece(&mut self, option: &Placement, after: &Position) {
        let Spot { kind, facing, .. } = option.spot();
        let hold = i32::from(option.hold);
        let shape = forms(kind)[usize::from(facing)].twin;
        self.tell([2], [hold]);
        self.tell([2, 7], [hold, kind as i32]);
        self.tell([2, 7], [hold, after.reserve as i32]);
        self.tell([7, 4], [kind as i32, shape as i32]);
    }

    fn tell_the_clear(&mut self, spot: Spot, played: &Played, before: &Position, after: &Position) {
        let lines = played.lines as i32;
        let chains = [before, after].map(|position| position.streak.chain.into());
        self.tell([5, 3], [lines, spot.spin as i32]);
        self.tell([6], [played.reward.attack().min(6) as i32]);
        self.tell([4], [played.cancelled.into()]);
        self.tell([2, 2], chains);
        self.tell([3, 2], [before.streak.clears.into(), lines]);
    }

    /// How snugly the piece lies, how high, and what it covers.
    fn tell_the_fit(&mut self, spot: Spot, board: &Board) {
        let cells = spot.cells();
        let holes = board.holes();
        let column = |x: usize| board.0.get(x).copied().unwrap_or(u32::MAX);
        let mut with_it = *board;
        let mut at_its_sides = 0;
        let mut under_it = 0;
        let mut over_holes = 0;
        for (x, own) in cells.0.into_iter().enumerate() {
            with_it.0[x] |= own;
            at_its_sides += (own & column(x.wrapping_sub(1))).count_ones() as i32;
            at_its_sides += (own & column(x + 1)).count_ones() as i32;
            under_it += (own & (column(x) << 1 | 1)).count_ones() as i32;
            over_holes += i32::from(own != 0 && holes.0[x] != 0);
        }
        let lowest = board.0.map(height).into_iter().min().unwrap_or(0);
        let is_spun = spot.spin != Spin::None;
        self.tell([9], [at_its_sides + under_it - 1]);
        self.tell([6], [at_its_sides]);
        self.tell([8], [i32::from(spot.y) - lowest]);
        self.tell([9], [spot.top() as i32 - board.height() + 5]);
        self.tell([5], [with_it.holes().without(&holes).cells() as i32]);
        self.tell([4], [over_holes]);
        self.tell([2, 2], [holes.meets(&cells).into(), is_spun.into()]);
    }

    /// Whether the move keeps to none of the openers under way, to some or to most.
    fn tell_the_openers(&mut self, spot: Spot, board: &Board, stacks: &[Board]) {
        let keeps_to = self.question([12, 3]);
        if !stacks.is_empty() {
            let kept = stacks.iter().filter(|stack| stack.holds(&spot.cells()));
            let halves = (2 * kept.count()).div_ceil(stacks.len());
            self.answer(keeps_to, [board.cells() as i32 / 4, halves as i32]);
        }
    }
}
