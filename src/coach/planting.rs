//! Mistakes planted at random in a bot's games, for the tests and for fitting the constants.
//! What counts as one is decided here, from the board alone.

use super::{Fault, Review};
use crate::block::Kind;
use crate::bot::{Aim, Planner};
use crate::editions::Edition;
use crate::game::{Action, Rng, RuleSet, Spin, Well};
use crate::play::{Mode, Session, Setup, Timeline};
use crate::position::{Field, Movement, Placement, keys};

/// One kind of mistake, in the games of one kind of player.
#[derive(Clone, Copy)]
pub struct Trial {
    pub name: &'static str,
    pub player: Player,
    plant: Plant,
    /// What the coach may call it.
    #[cfg_attr(not(test), expect(dead_code))]
    pub faults: &'static [Fault],
}

/// A bot, and the game that it plays.
#[derive(Clone, Copy)]
pub struct Player {
    pub edition: Edition,
    mode: Mode,
    rule_set: RuleSet,
    aim: Aim,
}

impl Trial {
    pub fn all() -> Vec<Trial> {
        use Fault::{BlockedWells, CoveredGarbage, Holes, MissedPerfects, MissedSpins, Towers};
        let modern = |mode, aim| Player {
            edition: Edition::Modern,
            mode,
            rule_set: RuleSet::STANDARD,
            aim,
        };
        let attacker = modern(Mode::STEADY, Aim::Attack);
        let league_attacker = Player {
            rule_set: RuleSet::CHAINING,
            ..attacker
        };
        let sprinter = modern(Mode::SPRINT, Aim::Quads);
        let quad_stacker = modern(Mode::STEADY, Aim::Quads);
        let clean_stacker = modern(Mode::STEADY, Aim::Clean);
        let digger = modern(Mode::DIGS[2], Aim::Dig);
        let tutorials = Vec::from_iter(Edition::ALL[..5].iter().map(|&edition| Player {
            edition,
            ..modern(Mode::ENDLESS, Aim::Clean)
        }));
        let mut trials = Vec::new();
        let mut add = |name, plant, faults, players: &[Player]| {
            trials.extend(players.iter().map(|&player| Trial {
                name,
                player,
                plant,
                faults,
            }));
        };
        let stackers = [&tutorials[..], &[clean_stacker, sprinter]].concat();
        let of_holes = &[Holes, BlockedWells, MissedSpins, MissedPerfects][..];
        let of_doubles = &[MissedSpins, MissedPerfects];
        add("holes", sealed_hole as Plant, of_holes, &stackers);
        let with_garbage = &[Holes, BlockedWells, CoveredGarbage];
        add("holes", sealed_hole, with_garbage, &[digger]);
        add(
            "wells",
            blocked_well,
            &[BlockedWells],
            &[sprinter, quad_stacker],
        );
        add(
            "towers",
            tower,
            &[Towers, MissedSpins, MissedPerfects],
            &[attacker, sprinter, tutorials[0]],
        );
        add("doubles", missed_double, of_doubles, &[attacker]);
        add("league_holes", sealed_hole, of_holes, &[league_attacker]);
        add(
            "league_doubles",
            missed_double,
            of_doubles,
            &[league_attacker],
        );
        trials
    }

    /// Such as "holes in Modern sprint, Quads".
    pub fn title(&self) -> String {
        let Player {
            edition, mode, aim, ..
        } = self.player;
        format!("{} in {edition:?} {}, {aim:?}", self.name, mode.name)
    }

    /// A game that is not yet judged, the pieces that were planted, and those of them that the next two pieces undid.
    pub fn play(&self, seed: u64, pieces: usize, most: usize) -> (Review, Vec<usize>, Vec<usize>) {
        let mut setup = Setup::plain(self.player.edition, seed);
        setup.mode = self.player.mode;
        setup.start.rule_set = self.player.rule_set;
        let mut session = Session::new(setup);
        session.advance(0);
        let (review, planted) = planted_game(session, self.player.aim, self.plant, pieces, most);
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

#[cfg(test)]
pub fn started(edition: Edition, mode: Mode, seed: u64) -> Session {
    let mut session = Session::new(Setup {
        mode,
        ..Setup::plain(edition, seed)
    });
    session.advance(0);
    session
}

/// Given the well and its options, the moves that would be the mistake.
type Plant = fn(&dyn Well, &[Placement]) -> Vec<Placement>;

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

fn blocked_well(well: &dyn Well, options: &[Placement]) -> Vec<Placement> {
    let heights: Vec<i32> = Field::of(well).heights().collect();
    let deep = (0..heights.len()).find(|&x| {
        heights
            .iter()
            .filter(|&&height| height < heights[x] + 4)
            .count()
            == 1
    });
    dropped(well, options, |option| {
        deep.is_some_and(|x| after(well, option).holes_in(x).count_ones() >= 4)
    })
}

/// On the very top of the stack, with no hole: three rows higher than it need have been, and six above the mean.
fn tower(well: &dyn Well, options: &[Placement]) -> Vec<Placement> {
    let height = Field::of(well).height();
    let mean = Field::of(well).heights().sum::<i32>() / well.rules().width;
    let has_lower = options.iter().any(|option| {
        !option.hold && new_holes(well, option) <= 0 && after(well, option).height() <= height
    });
    dropped(well, options, |option| {
        has_lower
            && new_holes(well, option) == 0
            && after(well, option).height() >= (height + 3).max(mean + 6)
    })
}

fn missed_double(well: &dyn Well, options: &[Placement]) -> Vec<Placement> {
    let is_double = |option: &Placement| {
        option.spin == Spin::Full && Field::of(well).with(option.block).1.count_ones() == 2
    };
    let elsewhere = options
        .iter()
        .filter(|option| option.block.kind == Kind::T && option.spin == Spin::None);
    elsewhere
        .filter(|_| options.iter().any(is_double))
        .copied()
        .collect()
}

/// A bot's game in which a mistake is planted now and then, and the pieces that are.
fn planted_game(
    mut session: Session,
    aim: Aim,
    plant: Plant,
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
        let bad = plant(well, &options);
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
