//! The EasyX tutorial with levels: a tall well, five pieces, and an I of three cells.

use super::usual;
use crate::block::{Kind, Turns, shape};
use crate::game::{DownKey, Gravity, Rules, TurnCheck};

pub const RULES: Rules = Rules {
    width: 15,
    height: 30,
    pieces: &[
        (
            Kind::I,
            Turns::List(&[shape("/..#/..#/..#"), shape("//.###")]),
        ),
        (
            Kind::L,
            Turns::List(&[
                shape("/..#/..#/..##"),
                shape("//.###/.#"),
                shape("/.##/..#/..#"),
                shape("/...#/.###"),
            ]),
        ),
        (Kind::O, Turns::List(&[shape("/.##/.##")])),
        (
            Kind::T,
            Turns::List(&[
                shape("/.###/..#"),
                shape("/...#/..##/...#"),
                shape("/..#/.###"),
                shape("/.#/.##/.#"),
            ]),
        ),
        (
            Kind::Z,
            Turns::List(&[shape("/.##/..##"), shape("/..#/.##/.#")]),
        ),
    ],
    start: (1, 5),
    turn_check: TurnCheck::FitsHereAndBelow,
    gravity: Gravity::ByScore(50, &[500, 400, 300, 200, 100]),
    down_key: DownKey::Hurries(50),
    ..usual::RULES
};
