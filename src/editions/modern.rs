//! Today's standard game, by the Guideline.

use super::usual;
use crate::block::{Kind, Turns, shape};
use crate::game::{Action, Deal, DownKey, Garbage, Gravity, Locking, Rules, Scoring, TurnCheck};

pub const RULES: Rules = Rules {
    spare_rows: 20,
    pieces: &[
        (
            Kind::I,
            Turns::List(&[
                shape("/####"),
                shape("..#/..#/..#/..#"),
                shape("//####"),
                shape(".#/.#/.#/.#"),
            ]),
        ),
        (Kind::J, Turns::SwapClockwise(shape("#/###"))),
        (Kind::L, Turns::SwapClockwise(shape("..#/###"))),
        (Kind::O, Turns::List(&[shape(".##/.##")])),
        (Kind::S, Turns::SwapClockwise(shape(".##/##"))),
        (Kind::T, Turns::SwapClockwise(shape(".#/###"))),
        (Kind::Z, Turns::SwapClockwise(shape("##/.##"))),
    ],
    start: (-2, 3),
    deal: Deal::Bags,
    previews: 5,
    actions: &[
        Action::Left,
        Action::Right,
        Action::Down,
        Action::Turn,
        Action::TurnBack,
        Action::HalfTurn,
        Action::HardDrop,
        Action::Hold,
    ],
    turn_check: TurnCheck::Kicks,
    gravity: Gravity::ByRows(
        10,
        &[
            1000, 793, 618, 473, 355, 262, 190, 135, 94, 64, 43, 28, 18, 11, 7, 4, 3, 1, 1, 0,
        ],
    ),
    down_key: DownKey::SoftDrops,
    garbage: Garbage::Rows,
    locking: Locking::AfterDelay,
    scoring: Scoring::SpinsAndStreaks,
    ..usual::RULES
};
