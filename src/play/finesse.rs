//! The fewest presses that bring a Guideline piece over each place in an open well.

use crate::block::{Block, Kind};
use crate::editions::Edition;
use crate::game::{Action, Levels, Lock, Move, Spin, Start};
use crate::position::keys::{Hands, Press};
use crate::words::{Lang, Text};
use std::collections::BTreeMap;
use std::sync::LazyLock;

/// How a piece was brought to its place.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Steering {
    /// Of moves and turns.
    pub presses: u64,
    /// The player has used a half turn in this game. Otherwise two turns are the shortest way.
    pub has_half_turn: bool,
    /// The game is played by dragging, which is one press for each column. Its finesse cannot be judged.
    pub is_dragged: bool,
}

impl Press {
    fn text(self) -> Text<'static> {
        match self {
            Press::Hold(Action::Left) => Text::HoldLeft,
            Press::Hold(_) => Text::HoldRight,
            Press::Tap(Action::Left) => Text::TapLeft,
            Press::Tap(Action::Right) => Text::TapRight,
            Press::Tap(Action::TurnBack) => Text::TapTurnBack,
            Press::Tap(Action::HalfTurn) => Text::TapHalfTurn,
            Press::Tap(_) => Text::TapTurn,
        }
    }
}

/// As in "hold ←, turn, drop".
pub fn spell(presses: &[Press], lang: Lang) -> String {
    let texts = presses
        .iter()
        .map(|press| press.text())
        .chain([Text::ThenDrop]);
    let words: Vec<String> = texts.map(|text| lang.text(text)).collect();
    words.join(&lang.text(Text::Comma))
}

/// Why a piece was a fault. Neither count includes the drop.
pub fn advice(presses: u64, fewest: &[Press], lang: Lang) -> String {
    let words = Vec::from_iter(fewest.iter().map(|press| lang.text(press.text())));
    let keys = &words.join(&lang.text(Text::Comma));
    lang.text(match fewest.len() {
        0 => Text::NoPressWasNeeded(presses),
        fewest => Text::FewerPresses {
            presses,
            fewest,
            keys,
        },
    })
}

/// The cells that a block covers, whatever its height and facing: an upside-down S is the same place as an upright one.
type Place = (char, u64);

fn place(block: Block) -> Place {
    let top = block.cells().map(|(row, _)| row).min().unwrap_or(0);
    let mut cells = 0;
    for (row, col) in block.cells() {
        cells |= 1 << ((row - top) * 16 + col % 16);
    }
    (block.kind.letter(), cells)
}

/// Each place, with a block that is over it and the keys that took it there.
type Ways = BTreeMap<Place, (Block, Vec<Press>)>;

static WITH_HALF_TURNS: LazyLock<Ways> = LazyLock::new(|| search(true));
static WITH_QUARTERS_ONLY: LazyLock<Ways> = LazyLock::new(|| search(false));

/// A block over each place.
pub fn places() -> Vec<Block> {
    WITH_HALF_TURNS.values().map(|&(block, _)| block).collect()
}

pub fn shortest_keys(block: Block, has_half_turn: bool) -> Option<&'static [Press]> {
    let ways = if has_half_turn {
        &WITH_HALF_TURNS
    } else {
        &WITH_QUARTERS_ONLY
    };
    ways.get(&place(block)).map(|(_, presses)| &presses[..])
}

/// The shortest keys, if a piece that came straight down took more presses than those.
pub fn better_keys(lock: &Lock, steering: Steering) -> Option<&'static [Press]> {
    let can_be_judged = !lock.tucked && lock.spin == Spin::None && !steering.is_dragged;
    let shortest = shortest_keys(lock.block, steering.has_half_turn);
    shortest.filter(|keys| can_be_judged && steering.presses > keys.len() as u64)
}

fn search(has_half_turn: bool) -> Ways {
    use Action::*;
    let mut presses = Vec::from([Left, Right, Turn, TurnBack, HalfTurn].map(Press::Tap));
    presses.retain(|&press| has_half_turn || press != Press::Tap(HalfTurn));
    presses.extend([Left, Right].map(Press::Hold));
    let hands = Hands {
        presses,
        key_gap: None,
    };
    let well = Edition::Modern.new_well(&Start::default(), Levels::Stay);
    let mut shortest = Ways::new();
    for kind in Kind::ALL {
        let block = Block {
            row: 0,
            ..well.rules().new_block(kind.into())
        };
        let mut found = block;
        while let Some(route) = hands.route(&*well, Move { block, kick: None }, |step| {
            found = Block {
                row: 0,
                ..step.block
            };
            !shortest.contains_key(&place(found))
        }) {
            let presses = route.into_iter().map(|(press, _)| press).collect();
            shortest.insert(place(found), (found, presses));
        }
    }
    shortest
}
