//! One player's end of a room: agreeing on each round, playing it, and keeping the tally.

mod offer;
mod rejoining;
mod terms;

pub use rejoining::SavedSeat;
pub use terms::RoomOptions;

use super::Address;
use super::connection::{Connection, SocketCommand, SocketEvent, SocketId};
use super::message::{HANDICAPS, Message};
use super::round::Round;
use crate::error::Error;
use crate::game::{Millis, NamedRules};
use crate::play::{Mode, Play, Player, Replay, SeatEvent, Session, Setup};
use offer::Offer;

#[derive(Clone, Debug, PartialEq)]
pub enum State {
    Connecting,
    /// Nobody else has come yet.
    Alone,
    Reconnecting,
    FriendDropped,
    /// Between rounds: whether we are ready, and whether the friend is.
    Waiting([bool; 2]),
    /// In so many milliseconds.
    Starting(Millis),
    Playing,
    Closed(Error),
}

/// When a round was agreed, by the wall clock and by the time awake, and whether the caller has been given it.
struct Start {
    at: Millis,
    awake: Millis,
    is_taken: bool,
    offers: [Offer; 2],
}

pub struct Room {
    pub address: Address,
    pub terms: RoomOptions,
    /// They are the first player's, and no longer only our own wish.
    pub has_terms: bool,
    /// What the host has named, ahead of the rest of its terms.
    offered_rules: NamedRules,
    /// The same for the friend's handicap, ahead of their being ready.
    offered_handicap: u8,
    /// The one that we take, from the next time that we are ready.
    pub handicap: u8,
    /// Ours, and then the friend's.
    pub wins: [u32; 2],
    pub has_begun: bool,
    connection: Connection,
    inbox: Vec<(SocketId, SocketEvent)>,
    now: Millis,
    ready: [Option<(Offer, Player)>; 2],
    round: Option<(Round, Start)>,
    result: Option<Replay>,
    closed: Option<Error>,
}

impl Room {
    pub fn new(address: Address, terms: RoomOptions, random: [u64; 2]) -> Room {
        Room {
            connection: Connection::new(address.url(), random),
            address,
            terms,
            has_terms: false,
            offered_rules: NamedRules::Standard,
            offered_handicap: 0,
            handicap: 0,
            wins: [0, 0],
            has_begun: false,
            inbox: Vec::new(),
            now: 0,
            ready: [None, None],
            round: None,
            result: None,
            closed: None,
        }
    }

    pub fn state(&self) -> State {
        let connection = &self.connection;
        match (&self.closed, &self.round) {
            (Some(why), _) => State::Closed(why.clone()),
            _ if connection.seat.is_none() => State::Connecting,
            _ if !connection.is_seated() => State::Reconnecting,
            _ if !self.has_terms => State::Alone,
            _ if !connection.is_together() => State::FriendDropped,
            (None, None) => State::Waiting(self.ready.map(|ready| ready.is_some())),
            (None, Some((_, start))) if !start.is_taken => {
                State::Starting(start.at + self.wait() - self.now)
            }
            (None, Some(_)) => State::Playing,
        }
    }

    /// To the friend and back.
    pub fn ping(&self) -> Option<Millis> {
        self.connection
            .ping
            .filter(|_| self.connection.is_together())
    }

    /// Ours, and the friend's. Either may be empty.
    pub fn names(&self) -> &[String; 2] {
        &self.connection.names
    }

    pub fn set_name(&mut self, name: &str) {
        self.connection.names[0] = name.chars().take(super::LONGEST_NAME).collect();
    }

    pub fn is_ready(&self) -> bool {
        self.ready[0].is_some()
    }

    /// An older copy does not.
    pub fn friend_knows_handicaps(&self) -> bool {
        let mut known = self.connection.rule_sets.iter().flatten();
        known.any(|name| name == HANDICAPS)
    }

    pub fn is_open(&self) -> bool {
        self.closed.is_none()
    }

    /// Whether we were first in the room.
    pub fn is_host(&self) -> bool {
        self.connection.seat == Some(0)
    }

    /// Whether the friend has heard all that we have said, or never will.
    pub fn has_been_heard(&self) -> bool {
        self.connection.is_all_confirmed() || self.closed.is_some()
    }

    /// The round in play, for drawing.
    pub fn shown(&self) -> Option<&Play> {
        let (round, start) = self.round.as_ref()?;
        start.is_taken.then_some(&round.shown)
    }

    pub fn take_commands(&mut self) -> Vec<SocketCommand> {
        std::mem::take(&mut self.connection.commands)
    }

    pub fn take_events(&mut self) -> Vec<SeatEvent> {
        self.round
            .as_mut()
            .map(|(round, _)| round.take_events())
            .unwrap_or_default()
    }

    /// The round that has just ended, with us in the first seat.
    pub fn take_result(&mut self) -> Option<Replay> {
        self.result.take()
    }

    /// The round that starts now. From here on, `update` must be given a session of its first seat.
    pub fn take_start(&mut self) -> Option<Setup> {
        let wait = self.wait();
        let (round, start) = self.round.as_mut()?;
        let is_due = !start.is_taken && self.now >= start.at + wait;
        start.is_taken |= is_due;
        self.has_begun |= is_due;
        is_due.then(|| round.setup.clone())
    }

    /// An edition with no countdown of its own gets a wait as long.
    fn wait(&self) -> Millis {
        Mode::VERSUS.countdown - self.terms.setup().mode.countdown
    }

    pub fn get_ready(&mut self, player: Player, seed: u64) {
        if self.is_ready() || self.round.is_some() || self.closed.is_some() {
            return;
        }
        let offer = Offer::of(player, seed);
        if offer.handicap > 0 {
            self.connection.send(Message::Handicap(offer.handicap));
        }
        self.connection
            .send(Message::Ready(seed, offer.handling, offer.strength));
        self.ready[0] = Some((offer, player));
        self.begin_if_agreed();
    }

    pub fn hear(&mut self, socket: SocketId, event: SocketEvent) {
        if self.closed.is_none() {
            self.inbox.push((socket, event));
        }
    }

    /// A frame's work, after its keys. `session` is our own well, while a round is in play.
    pub fn update(&mut self, now: Millis, session: Option<&mut Session>) {
        self.now = now;
        self.connection.set_time(now);
        let mut session = session.filter(|_| self.shown().is_some());
        if self.closed.is_none()
            && let Err(why) = self.exchange(&mut session)
        {
            self.close(why, session.as_deref(), None);
        }
    }

    fn exchange(&mut self, session: &mut Option<&mut Session>) -> Result<(), Error> {
        for (socket, event) in std::mem::take(&mut self.inbox) {
            let messages = self.connection.hear(socket, event);
            // What was heard before the friend went may have decided the round.
            if messages.is_err() {
                self.play_round(session)?;
            }
            self.offer_terms()?;
            for message in messages? {
                if let Message::Quit(until) = message {
                    if until.is_none() {
                        self.play_round(session)?;
                    }
                    self.close(Error::FriendLeft, session.as_deref(), until);
                    return Ok(());
                }
                self.hear_friend(message, session)?;
            }
        }
        self.play_round(session)?;
        self.connection.keep_up()
    }

    fn hear_friend(
        &mut self,
        message: Message,
        session: &mut Option<&mut Session>,
    ) -> Result<(), Error> {
        match message {
            Message::Rules(name) => {
                self.offered_rules = name.parse().or(Err(Error::ImpossibleKeys))?
            }
            Message::Handicap(percent) => self.offered_handicap = percent,
            Message::Terms(edition, speed) => self.accept_terms(&edition, speed)?,
            Message::Ready(seed, handling, strength) => {
                // The friend has seen the last round end, so all that decides it has been said.
                self.play_round(session)?;
                let offer = Offer {
                    seed,
                    handling,
                    strength,
                    handicap: std::mem::take(&mut self.offered_handicap),
                };
                self.ready[1] = Some((offer, offer.friend().ok_or(Error::ImpossibleKeys)?));
            }
            Message::Impossible => return Err(Error::FoundImpossible),
            _ => {
                // With no round, it is the rest of one that is over.
                if let Some((round, start)) = &mut self.round {
                    round.hear(&message, self.now - start.at)?;
                }
            }
        }
        self.begin_if_agreed();
        Ok(())
    }

    fn begin_if_agreed(&mut self) {
        let ([Some(ours), Some(theirs)], true, None) = (self.ready, self.has_terms, &self.round)
        else {
            return;
        };
        let mut setup = self.terms.setup();
        let offers = [ours.0, theirs.0];
        setup.start.seed = offers[usize::from(!self.is_host())].seed;
        setup.players = vec![ours.1, theirs.1];
        let is_a_new_match = setup
            .mode
            .wins_needed
            .is_some_and(|needed| self.wins.contains(&needed));
        if is_a_new_match {
            self.wins = [0, 0];
        }
        for (player, wins) in setup.players.iter_mut().zip(self.wins) {
            player.wins = wins;
        }
        let start = Start {
            at: self.now,
            awake: self.connection.awake,
            is_taken: false,
            offers,
        };
        self.ready = [None, None];
        self.round = Some((Round::new(setup), start));
    }

    fn play_round(&mut self, session: &mut Option<&mut Session>) -> Result<(), Error> {
        let (Some((round, start)), Some(ours)) = (&mut self.round, &mut *session) else {
            return Ok(());
        };
        let mut messages = round.play(ours);
        let result = round.result(ours);
        if result.is_some() {
            messages.extend(round.tell(ours));
        }
        let has_stalled = round.has_stalled(self.connection.awake - start.awake);
        for message in messages {
            self.connection.send(message);
        }
        match result {
            Some(replay) => self.finish(replay),
            None if has_stalled => return Err(Error::ImpossibleKeys),
            None => return Ok(()),
        }
        *session = None;
        Ok(())
    }

    fn finish(&mut self, replay: Replay) {
        self.wins = replay.setup.tally(&replay.outcome());
        self.result = Some(replay);
        self.round = None;
    }

    /// Gives up the seat, and any round in play.
    pub fn leave(&mut self, session: Option<&mut Session>) {
        let mut session = session.filter(|_| self.shown().is_some());
        let _ = self.play_round(&mut session);
        let mut until = None;
        if let (Some((round, _)), Some(ours)) = (&mut self.round, &session) {
            until = Some(round.known_until(ours));
            for message in round.tell(ours) {
                self.connection.send(message);
            }
        }
        if self.closed.is_none() {
            self.connection.send(Message::Quit(until));
            self.close(Error::YouLeft, session.as_deref(), until);
        }
    }

    /// A round in play is forfeited, at `until` or wherever the two wells are last known.
    fn close(&mut self, why: Error, session: Option<&Session>, until: Option<Millis>) {
        if let Some((round, _)) = self.round.take() {
            let unplayed = Session::new(round.setup.of_seat(0));
            let ours = session.unwrap_or(&unplayed);
            let is_ours = match why {
                Error::FriendLeft | Error::ImpossibleKeys => false,
                // The friend may have seen us top out before they went, and both must never claim the round.
                Error::FriendIsGone => ours.play().is_over(),
                _ => true,
            };
            let until = until.unwrap_or(Millis::MAX);
            self.finish(round.forfeited_by(usize::from(!is_ours), ours, until));
        }
        if why == Error::ImpossibleKeys {
            self.connection.send(Message::Impossible);
        }
        self.connection.close();
        self.closed = Some(why);
    }
}
