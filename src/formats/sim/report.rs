//! A game's result, as `sim` prints it.

use crate::block::Cell;
use crate::game::{Board, Tile, Well};
use crate::play::Play;
use serde::Serialize;

#[derive(Debug, PartialEq, Serialize)]
pub struct Report {
    board: Vec<String>,
    block: Option<Vec<Cell>>,
    over: bool,
    score: u64,
    lines: u64,
    level: u64,
    #[serde(flatten)]
    hold_and_attack: Option<HoldAndAttack>,
    #[serde(flatten)]
    two_players: Option<TwoPlayers>,
}

#[derive(Debug, PartialEq, Serialize)]
struct HoldAndAttack {
    hold: Option<char>,
    spin: &'static str,
    attack: u64,
    chain: u16,
}

#[derive(Debug, PartialEq, Serialize)]
struct TwoPlayers {
    rival: Box<Report>,
    winner: Option<&'static str>,
}

impl Report {
    pub fn of(play: &Play) -> Report {
        let winner = match play.winner() {
            _ if !play.is_over() => None,
            None => Some("draw"),
            Some(0) => Some("left"),
            Some(_) => Some("right"),
        };
        let mut report = Report::of_well(play.well());
        if let Some(rival) = play.seats.get(1) {
            report.two_players = Some(TwoPlayers {
                rival: Box::new(Report::of_well(&*rival.well)),
                winner,
            });
        }
        report
    }

    fn of_well(well: &dyn Well) -> Report {
        let status = well.status();
        let rules = well.rules();
        Report {
            board: visible_rows(well),
            block: status.end.is_none().then(|| well.block().cells().collect()),
            over: status.end.is_some(),
            score: status.score,
            lines: status.lines,
            level: status.level,
            hold_and_attack: rules.has_attack().then(|| HoldAndAttack {
                hold: status.hold.map(|kind| kind.letter()),
                spin: status.last_spin.name(),
                attack: status.attack,
                chain: status.streak.chain,
            }),
            two_players: None,
        }
    }

    pub fn to_json(&self) -> String {
        crate::formats::to_json(self)
    }
}

pub fn mark(tile: Tile) -> char {
    if tile == Tile::Empty { '.' } else { '#' }
}

pub fn marks(board: &Board) -> Vec<String> {
    let spell = |row: &Vec<Tile>| row.iter().copied().map(mark).collect();
    board.iter().map(spell).collect()
}

/// The visible rows as `.` and `#`, from the first that is not empty.
pub fn visible_rows(well: &dyn Well) -> Vec<String> {
    let rows = well.top().max(0)..well.rules().height;
    rows.map(|row| well.row(row).map(mark).collect()).collect()
}
