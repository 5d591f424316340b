//! The EasyX tutorial with its `Game` and `Block` classes. The other editions state how they differ from it.

use crate::block::{Kind, Turns, shape};
use crate::game::{
    Action, Deal, DownKey, Entry, Garbage, Gravity, Locking, Rules, Scoring, TopOut, TurnCheck,
};

pub const RULES: Rules = Rules {
    width: 10,
    height: 20,
    spare_rows: 0,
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
    previews: 1,
    actions: &[Action::Left, Action::Right, Action::Down, Action::Turn],
    entry: Entry::Open,
    turn_check: TurnCheck::Fits,
    gravity: Gravity::Fixed(500),
    head_start: 0,
    down_key: DownKey::Steps,
    top_out: TopOut::AboveWell,
    garbage: Garbage::None,
    locking: Locking::WhenBlocked,
    scoring: Scoring::Rows,
};
