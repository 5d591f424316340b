//! The lines that `fangkuai solve` reads and answers.

use super::queues::Pattern;
use crate::block::Kind;
use crate::bot::solver::{self, OutOfSteps, Solver};
use crate::editions::Edition;
use crate::error::{Error, Expected};
use crate::formats::fields::Fields;
use crate::formats::sim::{marks, read_board};
use crate::formats::to_json;
use crate::game::{self, Levels, Start};
use crate::position::{Board, Movement, Spot, keys::play_spots};

use serde::Serialize;

/// Some seconds' work, and some hundreds of megabytes.
const MAX_STEPS: u64 = 60_000_000;

struct Question {
    /// Both are what is left once any full rows have cleared.
    board: game::Board,
    rows: u32,
    had_full_rows: bool,
    pattern: Pattern,
    use_hold: bool,
    movement: Movement,
}

#[derive(Serialize)]
struct Answer {
    solved: u64,
    of: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<String>,
    /// What the moves start from, if that is not the board as it was given.
    #[serde(skip_serializing_if = "Option::is_none")]
    board: Option<Vec<String>>,
}

pub fn answer_line(text: &str) -> Result<String, Error> {
    let answer = read_question(text)?
        .answer()
        .map_err(|OutOfSteps| Error::SearchTooBig)?;
    Ok(to_json(&answer))
}

fn read_question(text: &str) -> Result<Question, Error> {
    let fields = Fields::parse(text)?;
    let board = read_board(&fields, Edition::Modern)?;
    let rows = fields.number("rows", 1..=solver::MAX_ROWS.into())?;
    let rows = rows.ok_or(Error::Missing("rows"))? as u32;
    let queue: Option<String> = fields.get("queue", Expected::Letters)?;
    let pattern = Pattern::read(&queue.ok_or(Error::Missing("queue"))?)?;
    if board
        .iter()
        .rev()
        .skip(rows as usize)
        .flatten()
        .any(|&tile| tile != game::Tile::Empty)
    {
        return Err(Error::BoardAboveRows(rows));
    }
    let given_rows = board.len();
    let board = solver::without_full_rows(&board);
    let full_rows = (given_rows - board.len()) as u32;
    let rows = rows - full_rows;
    let pieces = solver::pieces_to_clear(&Board::of_rows(&board), rows).unwrap_or(0);
    if pieces > solver::MAX_PIECES {
        return Err(Error::ClearTooLong {
            pieces,
            max: solver::MAX_PIECES,
        });
    }
    Ok(Question {
        board,
        rows,
        had_full_rows: full_rows > 0,
        pattern,
        use_hold: fields
            .get("use_hold", Expected::TrueOrFalse)?
            .unwrap_or(true),
        movement: if fields.switch("half_turn")? {
            Movement::STANDARD
        } else {
            Movement::SRS
        },
    })
}

impl Question {
    fn answer(&self) -> Result<Answer, OutOfSteps> {
        let mut solver = Solver::new(self.movement, self.use_hold, MAX_STEPS);
        let board = Board::of_rows(&self.board);
        let mut answer = Answer {
            solved: 0,
            of: self.pattern.count(),
            moves: None,
            board: None,
        };
        if self.rows == 0 {
            answer.solved = answer.of;
            return Ok(answer);
        }
        for number in 0..answer.of {
            let queue = self.pattern.queue(number);
            answer.solved += u64::from(solver.can_clear(&board, self.rows, &queue)?);
        }
        if answer.of == 1 {
            let queue = self.pattern.queue(0);
            let solution = solver.solution(&board, self.rows, &queue)?;
            answer.moves = solution.and_then(|spots| self.moves(queue, &spots));
            answer.board =
                (self.had_full_rows && answer.moves.is_some()).then(|| marks(&self.board));
        }
        Ok(answer)
    }

    /// For a game that starts with an empty hold and the queue as its `pieces`.
    fn moves(&self, mut queue: Vec<Kind>, spots: &[Spot]) -> Option<String> {
        // The last piece may come out of hold, whatever the seed deals after the queue.
        let last = spots.last()?.kind;
        queue.extend(Kind::ALL.into_iter().find(|&other| other != last));
        let start = Start {
            pieces: queue.into_iter().map(Into::into).collect(),
            board: self.board.clone(),
            level: 1,
            ..Start::default()
        };
        let mut well = Edition::Modern.new_well(&start, Levels::Stay);
        let moves = play_spots(&mut *well, spots, self.movement)?;
        Some(moves.into_iter().map(|action| action.letter()).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::sim::play_line;
    use serde_json::{Value, json};

    const OPENER: [&str; 4] = ["#####....#", "######...#", "#######..#", "######...#"];

    fn ask(question: Value) -> Value {
        serde_json::from_str(&answer_line(&question.to_string()).unwrap()).unwrap()
    }

    #[test]
    fn the_perfect_clear_opener_has_its_well_known_odds() {
        assert_eq!(
            ask(json!({"board": OPENER, "rows": 4, "queue": "*p4"})),
            json!({"solved": 514, "of": 840})
        );
    }

    #[test]
    fn sim_plays_the_moves_to_an_empty_well_with_any_seed() {
        let pattern = Pattern::read("*p3").unwrap();
        let mut played = 0;
        for seed in 0..pattern.count() {
            let letters: Vec<String> = pattern
                .queue(seed)
                .iter()
                .map(|kind| kind.letter().to_string())
                .collect();
            let answer = ask(json!({"board": OPENER, "rows": 4, "queue": letters.join(",")}));
            assert_eq!(answer["moves"].is_string(), answer["solved"] == 1);
            if answer["solved"] == 1 {
                let game = json!({"edition": "modern", "seed": seed, "board": OPENER, "pieces": letters.join(" "), "moves": answer["moves"]});
                let report: Value =
                    serde_json::from_str(&play_line(&game.to_string()).unwrap()).unwrap();
                assert_eq!(
                    (&report["lines"], &report["board"]),
                    (&json!(4), &json!([])),
                    "{game}"
                );
                played += 1;
            }
        }
        assert!(played > 20);
    }

    #[test]
    fn a_row_that_is_already_full_clears_and_counts_among_the_rows() {
        for (board, queue) in [
            (&["..########", "##########", "..########"][..], "O"),
            (&["##########", "....######", "##########"], "I"),
        ] {
            let answer = ask(json!({"board": board, "rows": 3, "queue": queue}));
            let game = json!({"edition": "modern", "board": answer["board"], "pieces": queue, "moves": answer["moves"]});
            assert!(
                play_line(&game.to_string())
                    .unwrap()
                    .contains(r#""board":[]"#)
            );
            assert_eq!(answer["solved"], 1);
        }
        let all_full = json!({"board": ["##########"], "rows": 1, "queue": "*"});
        assert_eq!(ask(all_full), json!({"solved": 7, "of": 7}));
    }

    #[test]
    fn a_clear_that_cannot_be_is_solved_by_no_queue() {
        for (rows, queue) in [(5, "*p7"), (4, "T,I")] {
            assert_eq!(
                ask(json!({"board": OPENER, "rows": rows, "queue": queue}))["solved"],
                0
            );
        }
    }

    #[test]
    fn a_bad_question_is_told_its_fault() {
        for (question, fault) in [
            (json!({"queue": "T"}), "rows"),
            (json!({"rows": 4}), "queue"),
            (json!({"rows": 13, "queue": "T"}), "from 1 to 12"),
            (json!({"rows": 8, "queue": "T"}), "20 pieces"),
            (json!({"rows": 4, "queue": "T,Q"}), "Q"),
            (json!({"rows": 4, "queue": "*p7,*p4"}), "250000"),
            (json!({"rows": 4, "queue": "T", "use_hold": 1}), "use_hold"),
            (json!({"board": OPENER, "rows": 3, "queue": "T"}), "higher"),
            (json!({"board": ["##"], "rows": 3, "queue": "T"}), "row 1"),
        ] {
            let error = answer_line(&question.to_string()).unwrap_err().to_string();
            assert!(error.contains(fault), "{error}");
        }
    }
}
