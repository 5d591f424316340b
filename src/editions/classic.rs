//! The EasyX tutorial with its `Game` and `Block` classes.
//!
//! This is the file to change for homework. No other edition reads it.

use crate::block::{Kind, Turns, shape};
use crate::game::{
    Action, Deal, DownKey, Entry, Garbage, Gravity, Locking, Rules, Scoring, TopOut, TurnCheck,
};

pub const RULES: Rules = Rules {
    pieces: &[
        (Kind::I, Turns::Swap(shape(".#/.#/.#/.#"))),
        (Kind::J, Turns::Swap(shape("#/###"))),
        (Kind::L, Turns::Swap(shape("/###/#"))),
        (Kind::O, Turns::List(&[shape("##/##")])),
        (Kind::S, Turns::Swap(shape("#/##/.#"))),
        (Kind::T, Turns::Swap(shape(".#/###"))),
        (Kind::Z, Turns::Swap(shape("##/.##"))),
    ],
    actions: &[Action::Left, Action::Right, Action::Down, Action::Turn],
    gravity: Gravity::Fixed(500),
    scoring: Scoring::Rows([10, 20, 30, 40]),

    width: 10,
    height: 20,
    spare_rows: 0,
    start: (0, 3),
    deal: Deal::Uniform,
    previews: 1,
    entry: Entry::Open,
    turn_check: TurnCheck::Fits,
    head_start: 0,
    down_key: DownKey::Steps,
    top_out: TopOut::AboveWell,
    garbage: Garbage::None,
    locking: Locking::WhenBlocked,
};

// These run at compile time, so that a rule which could have no effect is an error and not a surprise.
const _: () = {
    assert!(
        RULES.width == 10 && RULES.height == 20 && RULES.spare_rows == 0,
        "the classic map is [[bool; 10]; 20], and its frame is drawn for that size"
    );
    assert!(RULES.previews == 1, "the panel shows one next piece");
    assert!(
        matches!(RULES.garbage, Garbage::None),
        "garbage needs a second player"
    );
    RULES.check();
};
