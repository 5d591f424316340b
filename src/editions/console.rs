//! The Windows console tutorial: pieces slide in from above, in any orientation.

use super::usual;
use crate::block::{Kind, Turns, shape};
use crate::game::{Deal, Entry, Gravity, Rules, TopOut};

pub const RULES: Rules = Rules {
    width: 16,
    height: 20,
    pieces: &[
        (
            Kind::I,
            Turns::List(&[shape(".#/.#/.#/.#"), shape("/####")]),
        ),
        (
            Kind::J,
            Turns::List(&[
                shape(".#/.#/##"),
                shape("#/###"),
                shape(".##/.#/.#"),
                shape("/###/..#"),
            ]),
        ),
        (
            Kind::L,
            Turns::List(&[
                shape(".#/.#/.##"),
                shape("/###/#"),
                shape("##/.#/.#"),
                shape("..#/###"),
            ]),
        ),
        (Kind::O, Turns::List(&[shape(".##/.##")])),
        (
            Kind::S,
            Turns::List(&[shape(".#/.##/..#"), shape(".##/##")]),
        ),
        (
            Kind::T,
            Turns::List(&[
                shape(".#/###"),
                shape(".#/.##/.#"),
                shape("/###/.#"),
                shape(".#/##/.#"),
            ]),
        ),
        (
            Kind::Z,
            Turns::List(&[shape("..#/.##/.#"), shape("##/.##")]),
        ),
    ],
    start: (-4, 6),
    deal: Deal::UniformTurned,
    entry: Entry::Chute { first: 6, last: 9 },
    gravity: Gravity::Fixed(300),
    top_out: TopOut::TopRow,
    ..usual::RULES
};
