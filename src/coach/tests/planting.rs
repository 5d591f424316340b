//! Holes planted at random in a bot's games.
//! What counts as one is decided here, from the board alone.

use crate::bot::{Aim, Planner};
use crate::coach::Review;
use crate::editions::Edition;
use crate::game::{Action, Rng, Well};
use crate::play::{Mode, Session, Setup, Timeline};
use crate::position::{Field, Movement, Placement, keys};

/// A bot, and the game in which holes are planted.
#[derive(Clone, Copy, Debug)]
pub struct Trial {
    pub edition: Edition,
    pub mode: Mode,
    pub aim: Aim,
}

impl Trial {
    pub const SPRINT: Trial = Trial {
        edition: Edition::Modern,
        mode: Mode::SPRINT,
        aim: Aim::Clean,
    };

    /// A game that is not yet judged, the pieces that were planted, and those of them that the next two pieces undid.
    pub fn play(&self, seed: u64, pieces: usize, most: usize) -> (Review, Vec<usize>, Vec<usize>) {
        let (review, planted) = planted_game(
            started(self.edition, self.mode, seed),
            self.aim,
            pieces,
            most,
        );
        let (undone, lasting) = planted
            .into_iter()
            .partition(|&piece| is_undone_at_once(&review, piece));
        (review, lasting, undone)
    }
}

/// Presses the keys for a placement, with no time passing.
pub fn place(session: &mut Session, target: Placement) {
    let pieces = session.play().pieces(0);
    if session.setup().edition == Edition::Modern {
        let keys = keys::play_out(
            &mut *session.play().well().duplicate(),
            &target,
            Movement::of(session.play().well().rule_set()),
        );
        keys.unwrap_or_default()
            .into_iter()
            .for_each(|key| session.tap(0, key));
    }
    while session.play().pieces(0) == pieces {
        let key = keys::next_key(session.play().well(), &target, 0).unwrap_or(Action::HardDrop);
        session.tap(
            0,
            if key == Action::HardDrop {
                Action::Down
            } else {
                key
            },
        );
        session.advance(session.play().now() + i64::from(key == Action::HardDrop));
    }
    session.settle();
}

pub fn started(edition: Edition, mode: Mode, seed: u64) -> Session {
    let mut session = Session::new(Setup {
        mode,
        ..Setup::plain(edition, seed)
    });
    session.advance(0);
    session
}

fn after(well: &dyn Well, option: &Placement) -> Field {
    Field::of(well).with(option.block).0
}

fn new_holes(well: &dyn Well, option: &Placement) -> i32 {
    after(well, option).holes() - Field::of(well).holes()
}

fn dropped(
    well: &dyn Well,
    options: &[Placement],
    is_bad: impl Fn(&Placement) -> bool,
) -> Vec<Placement> {
    let has_clean_move = options
        .iter()
        .any(|option| !option.hold && new_holes(well, option) <= 0);
    let is_plain =
        |option: &&Placement| !option.hold && !option.block.is_tucked(|cell| well.is_blocked(cell));
    options
        .iter()
        .filter(is_plain)
        .filter(|option| has_clean_move && is_bad(option))
        .copied()
        .collect()
}

fn sealed_hole(well: &dyn Well, options: &[Placement]) -> Vec<Placement> {
    dropped(well, options, |option| {
        after(well, option).sealed().cells() > Field::of(well).sealed().cells()
    })
}

/// A bot's game in which a mistake is planted now and then, and the pieces that are.
fn planted_game(
    mut session: Session,
    aim: Aim,
    pieces: usize,
    most: usize,
) -> (Review, Vec<usize>) {
    let mut rng = Rng(session.setup().start.seed);
    let mut first = 0;
    let mut planted: Vec<usize> = Vec::new();
    for piece in 0..pieces {
        let well = session.play().well();
        if Field::of(well).height() == 0 {
            // For two bags, an attacker's every odd move can turn out to be part of an opener.
            first = piece + if aim == Aim::Attack { 16 } else { 4 } + rng.pick(pieces / 6);
        }
        let options = keys::placements(well, 0);
        let bad = sealed_hole(well, &options);
        let is_due = piece >= planted.last().map_or(0, |last| last + 12).max(first)
            && piece + 8 < pieces
            && planted.len() < most;
        let target = if is_due && !bad.is_empty() && Field::of(well).height() < 10 {
            planted.push(piece);
            bad[rng.pick(bad.len())]
        } else {
            let nodes = if aim == Aim::Clean { 0 } else { 2500 };
            Planner::among(well, aim, nodes, options)
                .finished()
                .choice()
                .expect("the game is not over")
        };
        place(&mut session, target);
        if session.play().is_over() {
            break;
        }
    }
    let review = Review::new(&Timeline::new(session.replay().so_far()), 0);
    (review, planted)
}

/// A hole that the next pieces happen to open again cost nothing that could be shown.
fn is_undone_at_once(review: &Review, piece: usize) -> bool {
    let holes = |piece: usize| {
        review
            .turns
            .get(piece)
            .map_or(i32::MAX, |turn| Field::of(&*turn.before).holes())
    };
    let sealed = |piece: usize| {
        review
            .turns
            .get(piece)
            .map_or(u32::MAX, |turn| Field::of(&*turn.before).sealed().cells())
    };
    let is_open = |later| holes(later) < holes(piece + 1) || sealed(later) < sealed(piece + 1);
    holes(piece + 1) > holes(piece) && (piece + 2..=piece + 3).any(is_open)
}
