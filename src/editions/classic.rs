//! The EasyX tutorial with its `Game` and `Block` classes. The other editions state how they differ from it.

use crate::block::{Kind, shape};
use crate::game::{Deal, DownKey, Entry, Garbage, Gravity, Rules, TopOut, TurnCheck, Turns};

pub const RULES: Rules = Rules {
    width: 10,
    height: 20,
    pieces: &[
        (Kind::I, Turns::Swap(shape(".#/.#/.#/.#"))),
        (Kind::J, Turns::Swap(shape("#/###"))),
        (Kind::L, Turns::Swap(shape("/###/#"))),
        (Kind::O, Turns::List(&[shape("##/##")])),
        (Kind::S, Turns::Swap(shape("#/##/.#"))),
        (Kind::T, Turns::Swap(shape(".#/###"))),
        (Kind::Z, Turns::Swap(shape("##/.##"))),
    ],
    start: (0, 3),
    deal: Deal::Uniform,
    entry: Entry::Open,
    turn_check: TurnCheck::Fits,
    gravity: Gravity::Fixed(500),
    head_start: 0,
    down_key: DownKey::Steps,
    top_out: TopOut::AboveWell,
    garbage: Garbage::None,
    guideline: false,
};
