//! The sums over one player's reviews in one game, small enough to keep for a thousand.

use crate::block::Kind;
use crate::coach::{Fault, Review};
use crate::game::Tile;
use crate::openers::OPENERS;
use crate::play::PlayedPiece;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Few moves make a good puzzle, so a drill needs many to choose from.
const WORST_KEPT: usize = 6;
/// A habit counts for no more than a full well in one round, so that a round that was thrown away does not lead the report.
const MAX_ROWS_PER_ROUND: f32 = 20.0;

#[derive(Default, Deserialize, Serialize)]
pub struct SideFindings {
    pub rounds: u32,
    pub pieces: u64,
    /// The sum of each piece's accuracy.
    pub marks: f64,
    pub causes: BTreeMap<String, u32>,
    /// The rounds played and won.
    pub openers: BTreeMap<String, [u32; 2]>,
    pub habits: BTreeMap<Fault, HabitCount>,
}

#[derive(Clone, Default, Deserialize, Serialize)]
pub struct HabitCount {
    pub times: u32,
    pub rows: f32,
    /// The most costly first. The sketch is of that one.
    pub worst: Vec<Example>,
    pub sketch: Sketch,
}

/// The round and the player count from 1, and the piece from 0.
#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(into = "(usize, usize, usize, f32)")]
pub struct Example {
    pub round: usize,
    pub player: usize,
    pub piece: usize,
    pub rows: f32,
}

/// It is stored without its fields' names, which would be most of the file.
impl From<Example> for (usize, usize, usize, f32) {
    fn from(example: Example) -> Self {
        (example.round, example.player, example.piece, example.rows)
    }
}

/// A board with a move on it, ten cells to a row from the top. The move is in capitals, and garbage is `#`.
#[derive(Clone, Default, Deserialize, Serialize)]
pub struct Sketch(String);

impl Sketch {
    fn of(turn: &PlayedPiece) -> Sketch {
        let well = &*turn.before;
        let block = turn.lock.block;
        let top = block
            .cells()
            .map(|(row, _)| row)
            .fold(well.top(), i32::min)
            .max(0);
        let cells = (top..well.rules().height).flat_map(|row| (0..10).map(move |col| (row, col)));
        let mark = |cell| match well.tile(cell) {
            _ if block.cells().any(|own| own == cell) => block.kind.letter(),
            Tile::Empty => '.',
            Tile::Grey => '#',
            Tile::Of(kind) => kind.letter().to_ascii_lowercase(),
        };
        Sketch(cells.map(mark).collect())
    }

    /// Each filled cell of a well 20 high: its row and column, its tile, and whether it is the move's.
    pub fn cells(&self) -> impl Iterator<Item = ((usize, usize), Tile, bool)> {
        let first = 200_usize.saturating_sub(self.0.len());
        let filled = (first..200)
            .zip(self.0.chars())
            .filter(|(_, mark)| *mark != '.');
        filled.map(|(place, mark)| {
            let kind = Kind::from_letter(mark);
            (
                (place / 10, place % 10),
                kind.map_or(Tile::Grey, Tile::Of),
                mark.is_uppercase(),
            )
        })
    }
}

impl SideFindings {
    pub fn add(&mut self, review: &Review, round: usize, player: usize, has_won: bool) {
        // A round with no pieces is in no average.
        let Some(accuracy) = review.accuracy() else {
            return;
        };
        self.rounds += 1;
        self.pieces += review.turns.len() as u64;
        self.marks += accuracy * review.turns.len() as f64;
        if let Some(loss) = review.loss() {
            *self.causes.entry(loss.cause.name().into()).or_default() += 1;
        }
        if let Some(number) = review.opener() {
            let [rounds, wins] = self
                .openers
                .entry(OPENERS[number].key().into())
                .or_default();
            *rounds += 1;
            *wins += u32::from(has_won);
        }
        for cost in review.costs().into_iter().chain(review.slowing_down()) {
            if !Fault::HABITS.contains(&cost.fault) {
                continue;
            }
            let count = self.habits.entry(cost.fault).or_default();
            // A round that was quicker when high counts against those that were slower.
            count.rows += cost.rows.min(MAX_ROWS_PER_ROUND);
            for &piece in cost.pieces.iter().filter(|_| cost.rows > 0.0) {
                let rows = match cost.fault {
                    Fault::SlowWhenHigh => cost.rows,
                    _ => review.verdicts[piece].cost,
                };
                count.times += 1;
                let place = count.worst.partition_point(|worse| worse.rows >= rows);
                if place == 0 {
                    count.sketch = Sketch::of(&review.turns[piece]);
                }
                count.worst.insert(
                    place,
                    Example {
                        round,
                        player,
                        piece,
                        rows,
                    },
                );
                count.worst.truncate(WORST_KEPT);
            }
        }
    }

    pub fn rows_lost_a_round(&self) -> f32 {
        self.habits
            .values()
            .map(|count| count.rows.max(0.0))
            .sum::<f32>()
            / self.rounds.max(1) as f32
    }
}
