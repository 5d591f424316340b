//! One imported round, or two side by side, as a recording.

use super::round::{ImportedRound, Moment};
use crate::block::Block;
use crate::editions::Edition;
use crate::game::{End, Event, Levels, Millis, Pose, Start, Well};
use crate::play::{
    Mark, Mode, Play, PlayedPiece, Player, Recording, Replay, Seat, SeatEvent, Setup,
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
        garbage: position.waiting.clone(),
        level: 1,
    }
}

fn well_at(start: &Start, moment: &Moment, elapsed: Millis, end: Option<End>) -> Box<dyn Well> {
    let mut well = Edition::Modern.new_well(start, Levels::Stay);
    well.pose(Pose {
        block: in_view(moment),
        can_hold: moment.position.can_hold,
        lines: moment.position.lines,
        attack: moment.position.attack,
        elapsed,
        end,
    });
    well
}

/// TETR.IO's pieces enter higher than our skin draws, so one that is still up there is shown where ours would enter.
fn in_view(moment: &Moment) -> Block {
    let mut block = moment.block;
    while block.cells().any(|(row, _)| row < -1) && moment.position.stack.fits(block.moved(1, 0)) {
        block.row += 1;
    }
    block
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
        Replay::new(Setup {
            start: start_at(side, &side.moments[mark.strokes], PIECES_AHEAD),
            ..Setup::plain(Edition::Modern, 0)
        })
    }

    fn warning(&self, seat: usize) -> Option<Text<'_>> {
        Some(self.sides.get(seat)?.warning.as_ref()?.text())
    }
}
