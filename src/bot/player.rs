//! The bot's hands: it thinks, then presses one key at a time, as a person does.

use super::imitator::Imitator;
use super::{Aim, Planner};
use crate::game::{Action, Millis, Rng, Well};
use crate::play::{Driver, Imitation, KeyId, Seat, Session, Setup};
use crate::position::{Placement, keys};

pub const STRONGEST: u8 = 5;
/// A slip goes to one of this many places after the best.
const SLIP_PLACES: usize = 4;

#[derive(Clone, Copy)]
struct Strength {
    nodes: usize,
    /// Before a piece's first key, and between its keys.
    pause: Millis,
    key_gap: Millis,
    /// So many pieces in a hundred go to a worse place than the best.
    slips: usize,
    /// Whether it plays for attack where the mode rewards it.
    attacks: bool,
}

impl Strength {
    /// From 1, which a beginner beats, to 5.
    fn level(level: u8) -> Strength {
        let levels = [
            Strength {
                nodes: 0,
                pause: 1100,
                key_gap: 380,
                slips: 30,
                attacks: false,
            },
            Strength {
                nodes: 0,
                pause: 550,
                key_gap: 220,
                slips: 10,
                attacks: false,
            },
            Strength {
                nodes: 1000,
                pause: 330,
                key_gap: 130,
                slips: 0,
                attacks: true,
            },
            Strength {
                nodes: 5000,
                pause: 140,
                key_gap: 60,
                slips: 0,
                attacks: true,
            },
            Strength {
                nodes: 15_000,
                pause: 0,
                key_gap: 16,
                slips: 0,
                attacks: true,
            },
        ];
        levels[usize::from(level.clamp(1, STRONGEST)) - 1]
    }
}

enum Task {
    Thinking(Box<Planner>),
    Steering(Placement),
    /// Down is held: to the ground on the way to a placement, or until the piece locks.
    Dropping(KeyId, Option<Placement>),
}

enum Skill {
    OfStrength(Strength),
    OfAPerson(Imitator),
}

pub struct Bot {
    seat: usize,
    skill: Skill,
    /// For the falling piece, before gravity hurries it.
    key_gap: Millis,
    task: Option<Task>,
    /// The number of the piece that the task is for.
    piece: Option<u64>,
    next_key_at: Millis,
    rng: Rng,
    /// So many more pieces in a hundred slip, whatever its strength.
    pub tiredness: usize,
}

impl Bot {
    pub fn new(seat: usize, strength: u8, seed: u64) -> Bot {
        Bot::with_skill(seat, Skill::OfStrength(Strength::level(strength)), seed)
    }

    /// One for each seat that a bot sits in.
    pub fn all_in(setup: &Setup) -> Vec<Bot> {
        let mut bots = Vec::new();
        for (seat, player) in setup.players.iter().enumerate() {
            let seed = setup.start.seed ^ seat as u64;
            let like = |imitation| Skill::OfAPerson(Imitator::new(imitation, seed));
            let skill = match player.driver {
                Driver::Bot(strength) => Skill::OfStrength(Strength::level(strength)),
                Driver::Ranked(rank) => like(Imitation::of_rank(rank)),
                Driver::Imitation(imitation) => like(imitation),
                Driver::Person | Driver::Friend => continue,
            };
            bots.push(Bot::with_skill(seat, skill, seed));
        }
        bots
    }

    fn with_skill(seat: usize, skill: Skill, seed: u64) -> Bot {
        Bot {
            seat,
            skill,
            key_gap: 0,
            task: None,
            piece: None,
            next_key_at: 0,
            rng: Rng(seed ^ 0xB07),
            tiredness: 0,
        }
    }

    /// Forgets its plan, as it must when its keys have been let go for it.
    pub fn interrupt(&mut self) {
        self.task = None;
    }

    /// One frame's work: judges at most about `nodes` positions and presses at most one key.
    pub fn drive(&mut self, session: &mut Session, nodes: usize) {
        let now = session.play().now();
        let piece = session.play().pieces(self.seat);
        if now < 0 || session.play().is_over() {
            return;
        }
        if self.piece.replace(piece) != Some(piece) {
            if let Some(Task::Dropping(key, _)) = self.task.take() {
                session.release(key);
            }
            self.next_key_at = now + self.start_piece(&session.play().seats[self.seat]);
        }
        let well = self.well(session);
        self.task = match self.task.take() {
            None if well.is_sliding_in() => {
                self.tap(session, Action::Down);
                None
            }
            None => {
                let key_gap = self.key_gap(well);
                let planner = match &mut self.skill {
                    // The place that it chose has gone out of reach.
                    Skill::OfAPerson(imitator) => {
                        let choice = imitator.choose(&session.play().seats[self.seat], key_gap);
                        Planner::decided(Vec::from_iter(choice.map(|choice| choice.placement)))
                    }
                    Skill::OfStrength(strength) if strength.attacks => Planner::new(
                        well,
                        Aim::of(well, session.play().mode),
                        strength.nodes,
                        key_gap,
                    ),
                    Skill::OfStrength(strength) => {
                        Planner::new(well, Aim::Clean, strength.nodes, key_gap)
                    }
                };
                self.think(Box::new(planner), session, nodes)
            }
            Some(Task::Thinking(planner)) => self.think(planner, session, nodes),
            Some(Task::Steering(target)) => self.steer(target, session),
            Some(Task::Dropping(key, Some(target)))
                if well.landing(well.block()) == well.block() =>
            {
                session.release(key);
                self.steer(target, session)
            }
            dropping => dropping,
        };
    }

    fn well<'a>(&self, session: &'a Session) -> &'a dyn Well {
        &*session.play().seats[self.seat].well
    }

    /// Returns how long it waits before the piece's first key.
    fn start_piece(&mut self, seat: &Seat) -> Millis {
        match &mut self.skill {
            Skill::OfAPerson(imitator) => {
                let Some(choice) = imitator.choose(seat, self.key_gap) else {
                    return 0;
                };
                self.task = Some(Task::Steering(choice.placement));
                self.key_gap = choice.key_gap;
                choice.pause
            }
            &mut Skill::OfStrength(Strength { pause, key_gap, .. }) => {
                self.key_gap = key_gap;
                pause.min(4 * self.key_gap(&*seat.well))
            }
        }
    }

    /// Anyone's hands speed up with the game.
    fn key_gap(&self, well: &dyn Well) -> Millis {
        self.key_gap.min(well.status().row_time.max(32) * 3 / 4)
    }

    fn think(
        &mut self,
        mut planner: Box<Planner>,
        session: &mut Session,
        nodes: usize,
    ) -> Option<Task> {
        if !planner.think(nodes) {
            return Some(Task::Thinking(planner));
        }
        let target = match &self.skill {
            Skill::OfAPerson(_) => planner.choice()?,
            Skill::OfStrength(strength) => {
                let slips = self.rng.pick(100) < strength.slips + self.tiredness;
                let runner_up = planner.options.get(1 + self.rng.pick(SLIP_PLACES));
                runner_up.copied().filter(|_| slips).or(planner.choice())?
            }
        };
        self.steer(target, session)
    }

    fn tap(&mut self, session: &mut Session, action: Action) {
        if session.play().now() >= self.next_key_at {
            self.next_key_at = session.play().now() + self.key_gap(self.well(session));
            session.tap(self.seat, action);
        }
    }

    /// The route is found afresh for each key, because the piece falls meanwhile. With no route left, it thinks again.
    fn steer(&mut self, target: Placement, session: &mut Session) -> Option<Task> {
        let well = self.well(session);
        if session.play().now() < self.next_key_at {
            return Some(Task::Steering(target));
        }
        let key = if target.hold {
            Action::Hold
        } else {
            keys::next_key(well, &target, self.key_gap(well))?
        };
        let then = match key {
            Action::HardDrop if !well.rules().has(Action::HardDrop) => None,
            Action::Down => Some(target),
            _ => {
                self.tap(session, key);
                return Some(Task::Steering(Placement {
                    hold: false,
                    ..target
                }));
            }
        };
        session
            .press(self.seat, Action::Down)
            .map(|key| Task::Dropping(key, then))
    }
}
