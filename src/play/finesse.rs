//! The fewest presses that bring a Guideline piece over each place in an open well.

use crate::block::{Block, Kind};
use crate::editions::Edition;
use crate::game::{Action, Levels, Lock, Spin, Start, Well};
use crate::words::{Lang, Text};
use std::collections::{BTreeMap, VecDeque};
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

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Press {
    Tap(Action),
    /// Left or right, held until the piece is at the wall.
    ToWall(Action),
}

impl Press {
    fn text(self) -> Text<'static> {
        match self {
            Press::ToWall(Action::Left) => Text::HoldLeft,
            Press::ToWall(_) => Text::HoldRight,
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
    let well = Edition::Modern.new_well(&Start::default(), Levels::Stay);
    let mut seen = Vec::from(Kind::ALL.map(|kind| Block {
        row: 0,
        ..well.rules().new_block(kind.into())
    }));
    let mut queue: VecDeque<(Block, Vec<Press>)> =
        seen.iter().map(|&block| (block, Vec::new())).collect();
    let mut shortest = BTreeMap::new();
    while let Some((block, presses)) = queue.pop_front() {
        for (press, next) in after_one_press(&*well, block) {
            if !seen.contains(&next) && (has_half_turn || press != Press::Tap(Action::HalfTurn)) {
                seen.push(next);
                queue.push_back((next, [&presses[..], &[press]].concat()));
            }
        }
        shortest.entry(place(block)).or_insert((block, presses));
    }
    shortest
}

/// Where a tap, or a direction held to the wall, can take a block.
fn after_one_press(well: &dyn Well, block: Block) -> Vec<(Press, Block)> {
    let mut reached = Vec::new();
    for action in [
        Action::Left,
        Action::Right,
        Action::Turn,
        Action::TurnBack,
        Action::HalfTurn,
    ] {
        if let Some(step) = well.foresee(block, action) {
            reached.push((
                Press::Tap(action),
                Block {
                    row: 0,
                    ..step.block
                },
            ));
        }
    }
    for way in [Action::Left, Action::Right] {
        let mut held = block;
        while let Some(step) = well.foresee(held, way) {
            held = step.block;
        }
        reached.push((Press::ToWall(way), held));
    }
    reached
}
