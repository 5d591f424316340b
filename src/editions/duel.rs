//! The two-player console tutorial: cleared rows become strips that float in the rival's well.

use super::usual;
use crate::block::{Kind, Turns, shape};
use crate::game::{Garbage, Gravity, Rules};

pub const RULES: Rules = Rules {
    pieces: &[
        (Kind::I, Turns::Swap(shape(".#/.#/.#/.#"))),
        (Kind::L, Turns::Swap(shape("/###/#"))),
        (Kind::O, Turns::List(&[shape("##/##")])),
        (Kind::T, Turns::Swap(shape(".#/###"))),
        (Kind::Z, Turns::Swap(shape("##/.##"))),
    ],
    gravity: Gravity::Chosen(&[800, 500, 350, 250, 150]),
    garbage: Garbage::Strips(5),
    ..usual::RULES
};
