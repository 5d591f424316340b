//! The Linux terminal tutorial: a wide well, where a piece needs its whole box free to turn.

use super::usual;
use crate::block::{Kind, Turns, shape};
use crate::game::{Rules, TurnCheck};

pub const RULES: Rules = Rules {
    width: 24,
    height: 30,
    pieces: &[
        (
            Kind::I,
            Turns::List(&[shape("///####"), shape("..#/..#/..#/..#")]),
        ),
        (
            Kind::J,
            Turns::List(&[
                shape("//.#/.###"),
                shape("/..#/..#/.##"),
                shape("//.###/...#"),
                shape("/..##/..#/..#"),
            ]),
        ),
        (
            Kind::L,
            Turns::List(&[
                shape("//...#/.###"),
                shape("/.##/..#/..#"),
                shape("//.###/.#"),
                shape("/..#/..#/..##"),
            ]),
        ),
        (Kind::O, Turns::List(&[shape("//.##/.##")])),
        (
            Kind::S,
            Turns::List(&[shape("//..##/.##"), shape("/.#/.##/..#")]),
        ),
        (
            Kind::T,
            Turns::List(&[
                shape("//..#/.###"),
                shape("/..#/.##/..#"),
                shape("//.###/..#"),
                shape("/..#/..##/..#"),
            ]),
        ),
        (
            Kind::Z,
            Turns::List(&[shape("//.##/..##"), shape("/..#/.##/.#")]),
        ),
    ],
    start: (0, 10),
    turn_check: TurnCheck::BoxClear,
    head_start: 500,
    ..usual::RULES
};
