//! A game's result, as `sim` prints it.

use crate::block::Cell;
use crate::game::{Tile, Well};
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
    guideline: Option<Guideline>,
    #[serde(flatten)]
    two_players: Option<TwoPlayers>,
}

#[derive(Debug, PartialEq, Serialize)]
struct Guideline {
    hold: Option<char>,
    spin: &'static str,
    attack: u64,
}

#[derive(Debug, PartialEq, Serialize)]
struct TwoPlayers {
    rival: Box<Report>,
    winner: Option<&'static str>,
}

impl Report {
    pub fn of(play: &Play) -> Report {
        let two_players = play.seats.get(1).map(|rival| TwoPlayers {
            rival: Box::new(Report::of_well(&*rival.well)),
            winner: play
                .is_over()
                .then(|| play.winner().map_or("draw", |seat| ["left", "right"][seat])),
        });
        Report {
            two_players,
            ..Report::of_well(play.well())
        }
    }

    fn of_well(well: &dyn Well) -> Report {
        let status = well.status();
        let rules = well.rules();
        Report {
            board: (well.top().max(0)..rules.height)
                .map(|row| well.row(row).map(mark).collect())
                .collect(),
            block: status.end.is_none().then(|| well.block().cells().collect()),
            over: status.end.is_some(),
            score: status.score,
            lines: status.lines,
            level: status.level,
            guideline: rules.has_attack().then(|| Guideline {
                hold: status.hold.map(|kind| kind.letter()),
                spin: status.last_spin.name(),
                attack: status.attack,
            }),
            two_players: None,
        }
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a report is plain data")
    }
}

pub fn mark(tile: Tile) -> char {
    if tile == Tile::Empty { '.' } else { '#' }
}
