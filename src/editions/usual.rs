//! What most editions agree on. Each of them, `classic` aside, states only how it differs from this.

use crate::game::{
    Action, Deal, DownKey, Entry, Garbage, Gravity, Locking, Rules, Scoring, TopOut, TurnCheck,
};

pub const RULES: Rules = Rules {
    width: 10,
    height: 20,
    spare_rows: 0,
    pieces: &[],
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
    scoring: Scoring::Rows([10, 20, 30, 40]),
};
