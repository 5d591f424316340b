//! The game on the table: who sits at it, whether it is running, and what is shown with it.

use super::bindings::Group;
use super::input::Source;
use super::sound::Cue;
use crate::bot::{Aim, NODES_A_FRAME, Pilot, Strength, Thought};
use crate::editions::Edition;
use crate::frame::{Phase, View};
use crate::game::{Action, DownKey, Event, Millis};
use crate::lang::Lang;
use crate::play::{Handling, Happening, KeyId, Mode, Play, Replay, Session, Setup};
use crate::sim::{self, Match};

const WELCOME: Millis = 3000;
/// Every effect is over within this time.
const EFFECTS: Millis = 2000;
const HINT_NODES: usize = 20_000;

pub struct Table {
    session: Session,
    /// With the wins before this game.
    pub in_match: Match,
    pilots: Vec<Pilot>,
    held: Vec<(Source, KeyId)>,
    /// How long the opening screen has been up, while it is.
    opening: Option<Millis>,
    paused: bool,
    /// The game's time, which runs on after the end.
    clock: Millis,
    recent: Vec<Happening>,
    hint: Option<Thought>,
    /// Every piece gets a hint.
    pub coached: bool,
    pub archived: bool,
    pub new_best: bool,
    results_shown: bool,
}

impl Table {
    pub fn new(setup: Setup, in_match: Match, with_opening: bool) -> Table {
        let has_opening = matches!(
            setup.edition,
            Edition::Tall | Edition::Terminal | Edition::Duel
        );
        let opening = (has_opening && with_opening).then_some(0);
        Table {
            opening,
            ..Table::seat(Session::new(setup), in_match)
        }
    }

    /// A recorded game, paused at its end.
    pub fn carry_on(replay: &Replay, in_match: Match) -> Table {
        Table {
            paused: true,
            ..Table::seat(Session::resume(replay), in_match)
        }
    }

    fn seat(session: Session, in_match: Match) -> Table {
        let setup = session.setup();
        let clock = session.play().now();
        let bots = (0..setup.players)
            .zip(in_match.bots)
            .filter(|&(_, strength)| strength > 0);
        let pilot = |(seat, strength)| {
            Pilot::new(
                seat,
                Strength::level(strength),
                setup.start.seed ^ seat as u64,
            )
        };
        Table {
            pilots: bots.map(pilot).collect(),
            session,
            in_match,
            held: Vec::new(),
            opening: None,
            paused: false,
            clock,
            recent: Vec::new(),
            hint: None,
            coached: false,
            archived: false,
            new_best: false,
            results_shown: false,
        }
    }

    pub fn play(&self) -> &Play {
        self.session.play()
    }

    pub fn setup(&self) -> &Setup {
        self.session.setup()
    }

    /// The game so far, with every key let go.
    pub fn replay(&mut self) -> Replay {
        self.session.settle();
        self.session.replay().so_far()
    }

    pub fn recording(&self) -> &Replay {
        self.session.replay()
    }

    pub fn write_replay(&mut self) -> Result<String, String> {
        self.session.settle();
        sim::write_replay(self.session.replay(), self.in_match, self.play())
    }

    pub fn phase(&self) -> Phase {
        match () {
            _ if self.opening.is_some() => Phase::Opening,
            _ if self.play().is_over() => Phase::Ended,
            _ if self.paused => Phase::Paused,
            _ => Phase::Running,
        }
    }

    pub fn people(&self) -> usize {
        self.setup().players - self.pilots.len()
    }

    pub fn is_person(&self, seat: usize) -> bool {
        seat < self.setup().players && self.in_match.bots[seat] == 0
    }

    /// The groups of keys in use, each with its seat.
    pub fn key_groups(&self) -> Vec<(Group, usize)> {
        let edition = self.setup().edition;
        let seat = usize::from(!self.is_person(0) && self.is_person(1));
        let groups: &[_] = match edition {
            _ if self.people() == 2 => &[(Group::Left, 0), (Group::Right, 1)],
            Edition::Modern => &[(Group::Modern, seat)],
            Edition::Tall => &[(Group::Tall, seat), (Group::Tutorial, seat)],
            _ => &[(Group::Tutorial, seat)],
        };
        [groups, &[(Group::General, 0)]].concat()
    }

    /// The wins with this game's result counted.
    pub fn tally(&self) -> [u32; 2] {
        let winner = self.play().winner();
        [0, 1].map(|seat| {
            (self.in_match.tally[seat] + u32::from(winner == Some(seat))).min(u16::MAX.into())
        })
    }

    pub fn match_is_won(&self) -> bool {
        self.setup().mode == Mode::Versus
            && self.tally().iter().any(|&wins| wins >= Mode::VERSUS_WINS)
    }

    pub fn view(&self, lang: Lang) -> View<'_> {
        View {
            phase: self.phase(),
            recent: &self.recent,
            now: self.clock,
            hint: self
                .hint
                .as_ref()
                .filter(|hint| hint.is_done())
                .and_then(Thought::choice)
                .map(|placement| placement.block),
            in_match: Match {
                tally: self.tally(),
                ..self.in_match
            },
            speed: self.setup().start.level,
            new_best: self.new_best,
            ..View::of(self.setup().edition, self.play(), lang)
        }
    }

    pub fn since_end(&self) -> Millis {
        self.clock - self.play().now()
    }

    /// Whether something is still moving, though the game is not running.
    pub fn is_settling(&self) -> bool {
        match self.phase() {
            Phase::Opening => self.setup().edition == Edition::Tall && !self.paused,
            phase => phase == Phase::Ended && self.since_end() < EFFECTS,
        }
    }

    /// True once, a while after a Guideline game has ended.
    pub fn results_are_due(&mut self, delay: Millis) -> bool {
        let due = self.phase() == Phase::Ended
            && self.setup().edition.rules().has_attack()
            && self.since_end() >= delay;
        due && !std::mem::replace(&mut self.results_shown, true)
    }

    pub fn pause(&mut self) {
        self.release_all();
        self.paused = true;
    }

    /// Leaves an opening screen up: `begin` ends that.
    pub fn resume(&mut self) {
        self.paused = false;
    }

    pub fn begin(&mut self) {
        self.opening = None;
        self.paused = false;
    }

    pub fn press(&mut self, source: Source, seat: usize, action: Action) {
        if self.phase() == Phase::Running && self.is_person(seat) {
            self.held
                .extend(self.session.press(seat, action).map(|key| (source, key)));
        }
    }

    pub fn tap(&mut self, seat: usize, action: Action) {
        if self.phase() == Phase::Running && self.is_person(seat) {
            self.session.tap(seat, action);
        }
    }

    /// Sends the piece to the ground by whatever keys the edition has.
    pub fn drop_piece(&mut self, seat: usize) {
        let rules = self.setup().edition.rules();
        let pieces = self.play().seats[seat].figures.pieces;
        let (key, most) = match rules.down_key {
            DownKey::SoftDrops => (Action::HardDrop, 1),
            DownKey::Hurries(_) => (Action::Down, 1),
            DownKey::Steps => (Action::Down, 2 * rules.height),
        };
        for _ in 0..most {
            if self.play().seats[seat].figures.pieces == pieces {
                self.tap(seat, key);
            }
        }
    }

    pub fn release(&mut self, source: Source) {
        for (_, key) in self.held.extract_if(.., |(held, _)| *held == source) {
            self.session.release(key);
        }
    }

    pub fn release_all(&mut self) {
        self.held.clear();
        self.session.release_all();
        self.pilots.iter_mut().for_each(Pilot::interrupt);
    }

    pub fn retune(&mut self, handling: Handling) {
        self.session.retune(handling);
    }

    pub fn mark_assisted(&mut self) {
        self.session.mark_assisted();
    }

    pub fn can_hint(&self) -> bool {
        self.people() == 1 && self.is_person(0)
    }

    pub fn toggle_hint(&mut self) {
        if self.hint.take().is_some() {
            self.coached = false;
        } else if self.phase() == Phase::Running && self.can_hint() {
            let well = self.play().well();
            self.hint = Some(Thought::new(
                well,
                Aim::of(well, self.play().mode),
                HINT_NODES,
                80,
            ));
            self.mark_assisted();
        }
    }

    /// Stops a millisecond short, so that this frame's keys have their effect within this frame.
    pub fn run_clock(&mut self, passed: Millis) {
        match (self.phase(), &mut self.opening) {
            (_, Some(shown)) if self.session.setup().edition == Edition::Tall && !self.paused => {
                *shown += passed;
                self.opening = self.opening.filter(|&shown| shown < WELCOME);
            }
            (Phase::Running | Phase::Ended, _) => {
                self.clock += passed;
                self.session.advance(self.clock - 1);
            }
            _ => {}
        }
    }

    /// Lets the bots play and closes the frame. Returns what should be heard of it.
    pub fn finish_frame(&mut self) -> Vec<Cue> {
        if self.phase() == Phase::Running {
            for pilot in &mut self.pilots {
                pilot.drive(&mut self.session, NODES_A_FRAME);
            }
            self.session.advance(self.clock);
        }
        self.session.settle();
        let happenings = self.session.take_happenings();
        self.recent
            .retain(|happening| self.clock - happening.time < EFFECTS);
        self.recent.extend(
            happenings
                .iter()
                .filter(|happening| matches!(happening.event, Event::Locked(_))),
        );
        if happenings
            .iter()
            .any(|happening| happening.seat == 0 && !matches!(happening.event, Event::Moved(_)))
        {
            self.hint = None;
        }
        if self.coached && self.hint.is_none() {
            self.toggle_hint();
        }
        if let Some(hint) = &mut self.hint {
            hint.think(NODES_A_FRAME);
        }
        let heard = happenings
            .iter()
            .filter(|happening| self.people() == 0 || self.is_person(happening.seat));
        heard
            .filter_map(|happening| Cue::of(&happening.event))
            .collect()
    }
}
