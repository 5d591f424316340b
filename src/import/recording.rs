//! One imported round, or two side by side, as a recording.

use super::round::{ImportedRound, IncomingAttack, Moment};
use crate::editions::Edition;
use crate::game::{End, Event, Levels, Millis, Pose, Progress, Start, Waiting, Well};
use crate::play::{
    Arrival, Mark, Mode, Play, PlayedPiece, Player, Recording, Replay, Seat, SeatEvent, Setup,
};
use crate::words::Text;
use std::rc::Rc;

/// A game that is taken over gets this many of the pieces that its player got.
const PIECES_AHEAD: usize = 500;
const PREVIEWS: usize = 6;

pub struct ImportedRecording {
    sides: Vec<Rc<ImportedRound>>,
    setup: Setup,
    landmarks: Vec<SeatEvent>,
}

impl ImportedRecording {
    pub(super) fn new(sides: Vec<Rc<ImportedRound>>) -> ImportedRecording {
        let mut setup = Setup::plain(Edition::Modern, 0);
        setup.start.rule_set = sides[0].rule_set;
        setup.mode = if sides[0].is_race {
            Mode::IMPORTED_RACE
        } else {
            Mode::IMPORTED
        };
        setup.players = sides
            .iter()
            .map(|side| Player {
                wins: side.wins,
                ..Player::default()
            })
            .collect();
        let mut landmarks = Vec::new();
        for (seat, side) in sides.iter().enumerate() {
            for placed in &side.placed {
                let time = side.moments[placed.landed].time;
                landmarks.push(SeatEvent {
                    seat,
                    time,
                    event: Event::Locked(placed.lock),
                });
            }
        }
        landmarks.sort_by_key(|landmark| landmark.time);
        ImportedRecording {
            sides,
            setup,
            landmarks,
        }
    }

    pub fn sides(&self) -> &[Rc<ImportedRound>] {
        &self.sides
    }
}

fn start_at(side: &ImportedRound, moment: &Moment, pieces: usize) -> Start {
    let position = &moment.position;
    let queue = side.queue[position.next..].iter().copied().take(pieces);
    let waiting = |&(number, count): &(usize, u64)| Waiting {
        count,
        ..side.incoming[number].garbage
    };
    Start {
        seed: 0,
        pieces: [moment.block.kind]
            .into_iter()
            .chain(queue)
            .map(Into::into)
            .collect(),
        board: position.stack.board(),
        hold: position.hold,
        streak: position.streak,
        garbage: position.waiting.iter().map(waiting).collect(),
        level: 1,
        rule_set: side.rule_set,
        progress: Progress {
            pieces: position.figures.pieces,
            time: moment.time,
            sent: position.sent,
        },
    }
}

/// The attacks that had not yet arrived at a moment, timed from it, so that each is due when it really was.
fn attacks_after(side: &ImportedRound, moment: &Moment) -> Vec<Arrival> {
    let travel = Millis::from(side.rule_set.travel);
    let later = side.incoming[moment.position.arrived..].iter();
    let arrival = |attack: &IncomingAttack| Arrival {
        time: (attack.garbage.due - travel - moment.time).max(0),
        seat: 0,
        garbage: Waiting::new(attack.garbage.count, attack.garbage.column),
    };
    let mut arrivals = Vec::from_iter(later.map(arrival));
    arrivals.sort_by_key(|arrival| arrival.time);
    arrivals
}

fn well_at(start: &Start, moment: &Moment, elapsed: Millis, end: Option<End>) -> Box<dyn Well> {
    let mut well = Edition::Modern.new_well(start, Levels::Stay);
    well.pose(Pose {
        block: moment.block,
        can_hold: moment.position.can_hold,
        lines: moment.position.lines,
        attack: moment.position.attack,
        elapsed,
        end,
    });
    well
}

/// The last moment before a time.
fn moment_at(side: &ImportedRound, time: Millis) -> usize {
    side.moments
        .partition_point(|moment| moment.time < time)
        .saturating_sub(1)
}

impl Recording for ImportedRecording {
    fn setup(&self) -> &Setup {
        &self.setup
    }

    fn length(&self) -> Millis {
        self.sides.iter().map(|side| side.length).max().unwrap_or(0)
    }

    fn landmarks(&self) -> &[SeatEvent] {
        &self.landmarks
    }

    fn each_piece(&self, seat: usize, visit: &mut dyn FnMut(PlayedPiece)) {
        let side = &self.sides[seat];
        for (i, placed) in side.placed.iter().enumerate() {
            let moment = &side.moments[placed.appeared];
            // In Jstris, and with some of TETR.IO's options, garbage can rise under a falling piece.
            let board = side.moments[placed.landed].position.stack.board();
            let start = Start {
                board,
                ..start_at(side, moment, PREVIEWS)
            };
            visit(PlayedPiece {
                before: well_at(&start, moment, moment.time, None),
                appeared: Mark {
                    time: moment.time,
                    strokes: placed.appeared,
                },
                number: i + 1,
                time: side.moments[placed.landed].time - moment.time,
                steering: placed.steering,
                used_hold: placed.used_hold,
                lock: placed.lock,
                lost: side.has_lost && i + 1 == side.placed.len(),
            });
        }
    }

    fn after_each_piece(&self, seat: usize, visit: &mut dyn FnMut(usize, &Play)) {
        let locks = self
            .landmarks
            .iter()
            .filter(|landmark| landmark.seat == seat);
        for (number, lock) in (1..).zip(locks) {
            visit(number, &self.seek(lock.time + 1).0);
        }
    }

    fn has_real_keys(&self, _: usize) -> bool {
        true
    }

    /// A mark counts the first player's moments, where one of our own counts keys.
    fn seek(&self, time: Millis) -> (Play, Mark) {
        let mut play = Play::new(&self.setup);
        for (seat, side) in play.seats.iter_mut().zip(&self.sides) {
            let moment = &side.moments[moment_at(side, time)];
            let end = match time >= self.length() {
                true if side.has_lost => Some(End::TooHigh),
                true if self.setup.is_solo() && side.has_won => Some(End::Goal),
                _ => None,
            };
            *seat = Seat {
                well: well_at(
                    &start_at(side, moment, PREVIEWS),
                    moment,
                    time.min(side.length),
                    end,
                ),
                figures: moment.position.figures.clone(),
            };
        }
        (
            play,
            Mark {
                time,
                strokes: moment_at(&self.sides[0], time),
            },
        )
    }

    fn up_to(&self, mark: Mark) -> Replay {
        let side = &self.sides[0];
        let moment = &side.moments[mark.strokes];
        Replay::new(Setup {
            later_attacks: attacks_after(side, moment).into(),
            ..Setup::from_position(Edition::Modern, start_at(side, moment, PIECES_AHEAD))
        })
    }

    fn warning(&self, seat: usize) -> Option<Text<'_>> {
        Some(self.sides.get(seat)?.warning.as_ref()?.text())
    }
}
