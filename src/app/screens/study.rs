//! The board on which a game is studied: its replay and the coach's review, in one place.

mod coaching;
mod game;
mod handing_on;
mod lists;
mod messages;
mod moving;
mod page;
mod timeline;
mod trial;
mod verdict;
mod wells;

use super::prompts::Prompts;
use crate::app::launch::BoardPlace;
use crate::app::screen::{Go, KeyPress, Screen};
use crate::app::services::Services;
use crate::app::sharing::{self, Part};
use crate::coach::{self, Step};
use crate::game::Millis;
use crate::import::AnyReplay;
use crate::play::{Play, Setup, Timeline};
use crate::store::records::Entry;
use crate::ui::{Nav, ScreenPage, Source};
use crate::words::Text;
use coaching::Coaching;
use game::Round;
use lists::Tab;
use messages::Message;
use std::rc::Rc;
use trial::Trial;

/// Speeds in quarters, with their names.
const SPEEDS: [(Millis, &str); 6] = [
    (1, "×¼"),
    (2, "×½"),
    (4, "×1"),
    (8, "×2"),
    (16, "×4"),
    (32, "×8"),
];
const REAL_TIME: usize = 2;
/// Each piece of a line shows for this long.
const STEP_TIME: Millis = 750;

/// What the board shows at first.
pub enum Begin {
    Playing,
    /// The move that lost the round, or else the first mistake, once the coach has found it.
    AtTheCause,
    AtPiece(usize),
}

/// What the large well shows.
enum Showing {
    /// The game as it went, at `Study::quarters`.
    Replay {
        is_playing: bool,
    },
    /// The piece about to be played, with its place and the better one.
    Move,
    /// One of the move's lines, by its place in `Study::lines`.
    Line {
        number: usize,
        time: Millis,
    },
    Trial(Box<Trial>),
}

pub struct Study {
    game: Rc<AnyReplay>,
    round: Round,
    /// It begins in the frame after the round is chosen.
    coaching: Option<Coaching>,
    new_puzzles: usize,
    /// Its place in the library, and whether it is pinned there.
    stored: Option<(Entry, bool)>,
    /// It was played here, by whoever is at the keys.
    was_played_here: bool,
    prompts: Option<Prompts>,

    showing: Showing,
    /// The time in quarters of a millisecond, so that slow motion loses none.
    quarters: Millis,
    /// The wells at that time, and the piece that is falling then.
    play: Play,
    piece: usize,
    /// The piece's better lines, and last the player's own.
    lines: Vec<Vec<Step>>,
    speed: usize,
    /// Until the player moves, the board goes where the coach points.
    follows_the_coach: bool,
    tab: Tab,
    is_sharing: bool,
}

impl Study {
    pub fn of_this_game(timeline: Rc<Timeline>, begin: Begin, services: &mut Services) -> Go {
        let wants_a_review = matches!(begin, Begin::AtTheCause);
        let study = AnyReplay::of(timeline)
            .ok()
            .and_then(|game| Study::open(game, None, begin, None, services));
        let Some(mut study) =
            study.filter(|study| !wants_a_review || !study.round.review.turns.is_empty())
        else {
            services.tell(Text::NothingToReview);
            return Go::Stay;
        };
        study.was_played_here = true;
        Go::open(study)
    }

    pub fn open(
        game: AnyReplay,
        part: Option<Part>,
        begin: Begin,
        entry: Option<Entry>,
        services: &mut Services,
    ) -> Option<Study> {
        let round = game.first_round(part, services)?;
        let mut study = Study {
            prompts: (game.rounds() > 0 && game.is_for_two() && part.is_none())
                .then(|| Prompts::new(services)),
            was_played_here: entry.is_some(),
            stored: entry.map(|entry| (entry, false)),
            coaching: None,
            new_puzzles: 0,
            showing: Showing::Move,
            quarters: 0,
            play: round.recording.seek(0).0,
            piece: 0,
            lines: Vec::new(),
            speed: REAL_TIME,
            follows_the_coach: matches!(begin, Begin::AtTheCause),
            tab: Tab::Moments,
            is_sharing: false,
            game: Rc::new(game),
            round,
        };
        study.find_in_the_library(services);
        match begin {
            _ if study.is_one_position() => study.show(0),
            Begin::Playing => study.showing = Showing::Replay { is_playing: true },
            Begin::AtTheCause => study.follow_the_coach(),
            Begin::AtPiece(piece) => study.show(piece),
        }
        Some(study)
    }

    fn find_in_the_library(&mut self, services: &Services) {
        let entry = self.stored.take().map(|(entry, _)| entry);
        let entry = entry.filter(|entry| services.store.replays().contains(entry));
        self.stored = entry.map(|entry| (entry.clone(), services.store.pinned().contains(&entry)));
    }

    /// It came as a link to one move.
    fn is_one_position(&self) -> bool {
        matches!(&*self.game, AnyReplay::Ours(own) if own.shared_review.is_some())
    }

    fn review(&self) -> &coach::Review {
        &self.round.review
    }

    fn time(&self) -> Millis {
        self.quarters / 4
    }

    fn is_playing(&self) -> bool {
        matches!(self.showing, Showing::Replay { is_playing: true })
    }

    fn change_round(&mut self, round: Option<Round>) {
        if let Some(round) = round {
            self.round = round;
            self.coaching = None;
            self.new_puzzles = 0;
            self.follows_the_coach = true;
            self.show(0);
            self.follow_the_coach();
        }
    }
}

impl Screen for Study {
    type Message = Message;

    fn page<'a>(&'a self, services: &'a Services) -> ScreenPage<'a, Message> {
        self.whole_page(services)
    }

    fn handle(&mut self, message: Message, services: &mut Services) -> Go {
        self.obey(message, services)
    }

    fn press(&mut self, key: KeyPress, _: Option<Message>, services: &mut Services) -> Option<Go> {
        if let Showing::Trial(trial) = &mut self.showing
            && trial.press(key, services)
        {
            return Some(Go::Stay);
        }
        let message = match key.source {
            source if source.nav() == Some(Nav::Back) => Message::Back,
            Source::Key(pressed) if !matches!(self.showing, Showing::Trial(_)) => {
                Study::shortcut(pressed)?
            }
            _ => return None,
        };
        if key.repeats && matches!(message, Message::Back | Message::Toggle | Message::Try) {
            return Some(Go::Stay);
        }
        Some(self.handle(message, services))
    }

    fn release(&mut self, source: Source) {
        self.with_trial(|trial| trial.release(source));
    }

    fn tick(&mut self, passed: Millis, services: &mut Services) {
        self.coach_for_a_frame(services);
        match &mut self.showing {
            Showing::Replay { is_playing: true } => {
                self.seek_quarters(self.quarters + passed * SPEEDS[self.speed].0);
                let is_playing = self.time() < self.round.recording.length();
                self.showing = Showing::Replay { is_playing };
            }
            Showing::Line { time, .. } => *time += passed.min(STEP_TIME),
            Showing::Trial(trial) => trial.advance(passed),
            Showing::Replay { .. } | Showing::Move => {}
        }
    }

    fn wake(&self, _: &Services) -> Option<Millis> {
        let coaching = self
            .coaching
            .as_ref()
            .map_or(Some(0), |coaching| coaching.job.wake());
        let showing = match &self.showing {
            _ if self.is_playing() => Some(0),
            Showing::Trial(trial) => trial.is_moving().then_some(0),
            &Showing::Line { number, time } => {
                let has_more =
                    ((time / STEP_TIME) as usize) < self.lines.get(number).map_or(0, Vec::len);
                has_more.then_some(STEP_TIME - time % STEP_TIME)
            }
            Showing::Replay { .. } | Showing::Move => None,
        };
        showing.into_iter().chain(coaching).min()
    }

    fn rest(&mut self, _: &mut Services) {
        if self.is_playing() {
            self.showing = Showing::Replay { is_playing: false };
        }
        self.with_trial(Trial::release_all);
    }

    fn refresh(&mut self, services: &mut Services) {
        self.find_in_the_library(services);
        if self.follows_the_coach && !self.round.is_mine(services) {
            let mine = self
                .game
                .other_side(&self.round, services)
                .filter(|round| round.is_mine(services));
            self.change_round(mine);
        }
    }

    fn copy(&self, services: &mut Services) -> Go {
        sharing::copy_board(self.well_in_view().0, services);
        Go::Stay
    }

    fn wants_room(&self) -> bool {
        true
    }

    fn board_place(&self) -> Option<BoardPlace> {
        let has_a_place = !self.is_playing() && !self.follows_the_coach;
        Some(BoardPlace {
            stored: self.stored.as_ref().map(|(entry, _)| entry.id),
            part: Part {
                round: self.round.number,
                player: Some(self.round.player),
                piece: has_a_place.then_some(self.piece),
            },
        })
    }

    fn other_game(&self) -> Option<&Setup> {
        Some(self.round.recording.setup())
    }
}
