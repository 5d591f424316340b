//! Today's standard game, by the Guideline.

use super::classic;
use crate::block::{Kind, shape};
use crate::game::{Deal, DownKey, Garbage, Gravity, Rules, TurnCheck, Turns};

pub const RULES: Rules = Rules {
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
    turn_check: TurnCheck::Kicks,
    gravity: Gravity::ByRows(
        10,
        &[
            1000, 793, 618, 473, 355, 262, 190, 135, 94, 64, 43, 28, 18, 11, 7, 4, 3, 1, 1,
        ],
    ),
    down_key: DownKey::SoftDrops,
    garbage: Garbage::Rows,
    guideline: true,
    ..classic::RULES
};
