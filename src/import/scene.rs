//! One story, or two side by side, as a recording.

use super::story::{Moment, Story};
use crate::block::Block;
use crate::editions::Edition;
use crate::game::{End, Event, Levels, Millis, Pose, Start, Well};
use crate::play::{Mark, Mode, Play, Player, Recording, Replay, Seat, SeatEvent, Setup, Turn};
use crate::words::Text;
use std::rc::Rc;

/// A game that is taken over gets this many of the pieces that its player got.
const PIECES_AHEAD: usize = 500;
const PREVIEWS: usize = 6;

pub struct Scene {
    stories: Vec<Rc<Story>>,
    setup: Setup,
    landmarks: Vec<SeatEvent>,
}

impl Scene {
    pub(super) fn new(stories: Vec<Rc<Story>>) -> Scene {
        let mut setup = Setup::plain(Edition::Modern, 0);
        setup.mode = if stories[0].is_race {
            Mode::IMPORTED_RACE
        } else {
            Mode::IMPORTED
        };
        setup.players = stories
            .iter()
            .map(|story| Player {
                wins: story.wins,
                ..Player::default()
            })
            .collect();
        let mut landmarks = Vec::new();
        for (seat, story) in stories.iter().enumerate() {
            for placed in &story.placed {
                let time = story.moments[placed.landed].time;
                landmarks.push(SeatEvent {
                    seat,
                    time,
                    event: Event::Locked(placed.lock),
                });
            }
        }
        landmarks.sort_by_key(|landmark| landmark.time);
        Scene {
            stories,
            setup,
            landmarks,
        }
    }

    pub fn stories(&self) -> &[Rc<Story>] {
        &self.stories
    }
}

fn start_at(story: &Story, moment: &Moment, pieces: usize) -> Start {
    let position = &moment.position;
    let queue = story.queue[position.next..].iter().copied().take(pieces);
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
fn moment_at(story: &Story, time: Millis) -> usize {
    story
        .moments
        .partition_point(|moment| moment.time < time)
        .saturating_sub(1)
}

impl Recording for Scene {
    fn setup(&self) -> &Setup {
        &self.setup
    }

    fn length(&self) -> Millis {
        self.stories
            .iter()
            .map(|story| story.length)
            .max()
            .unwrap_or(0)
    }

    fn landmarks(&self) -> &[SeatEvent] {
        &self.landmarks
    }

    fn each_turn(&self, seat: usize, visit: &mut dyn FnMut(Turn)) {
        let story = &self.stories[seat];
        for (i, placed) in story.placed.iter().enumerate() {
            let moment = &story.moments[placed.appeared];
            // In Jstris, and with some of TETR.IO's options, garbage can rise under a falling piece.
            let board = story.moments[placed.landed].position.stack.board();
            let start = Start {
                board,
                ..start_at(story, moment, PREVIEWS)
            };
            visit(Turn {
                before: well_at(&start, moment, moment.time, None),
                appeared: Mark {
                    time: moment.time,
                    strokes: placed.appeared,
                },
                number: i + 1,
                time: story.moments[placed.landed].time - moment.time,
                presses: placed.presses,
                used_hold: placed.used_hold,
                lock: placed.lock,
                lost: story.has_lost && i + 1 == story.placed.len(),
            });
        }
    }

    fn has_real_keys(&self, _: usize) -> bool {
        true
    }

    /// A mark counts the first player's moments, where one of our own counts keys.
    fn seek(&self, time: Millis) -> (Play, Mark) {
        let mut play = Play::new(&self.setup);
        for (seat, story) in play.seats.iter_mut().zip(&self.stories) {
            let moment = &story.moments[moment_at(story, time)];
            let end = match time >= self.length() {
                true if story.has_lost => Some(End::TooHigh),
                true if self.setup.is_solo() && story.has_won => Some(End::Goal),
                _ => None,
            };
            *seat = Seat {
                well: well_at(
                    &start_at(story, moment, PREVIEWS),
                    moment,
                    time.min(story.length),
                    end,
                ),
                figures: moment.position.figures.clone(),
            };
        }
        (
            play,
            Mark {
                time,
                strokes: moment_at(&self.stories[0], time),
            },
        )
    }

    fn up_to(&self, mark: Mark) -> Replay {
        let story = &self.stories[0];
        Replay::new(Setup {
            start: start_at(story, &story.moments[mark.strokes], PIECES_AHEAD),
            ..Setup::plain(Edition::Modern, 0)
        })
    }

    fn doubt(&self, seat: usize) -> Option<Text<'_>> {
        Some(self.stories.get(seat)?.doubt.as_ref()?.text())
    }
}
