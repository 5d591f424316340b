//! One round. Our own well is a game by itself, which no message can delay; the rival's is played again from their keys.
//!
//! The result is that of the two side by side, so it is the same on both machines: the earlier top-out loses.

use super::attack_log::AttackLog;
use super::message::Message;
use super::reporter::Reporter;
use crate::error::Error;
use crate::game::{Action, Millis};
use crate::play::{Forfeit, Play, Replay, SeatEvent, Session, Setup};

/// A drop as the round starts, and another later, can put an honest rival's clock half a minute from ours.
const PATIENCE: Millis = 45_000;
/// One press for each so many milliseconds, on average, is past any hand and our own bot.
const QUICKEST_PRESSES: Millis = 5;

/// A message, and the seat that it came from. Ours is 0.
pub type SeatMessage = (usize, Message);

pub struct Round {
    /// Everything that both have said, in order. The round can be played again from it.
    pub said: Vec<SeatMessage>,
    /// We have the first seat.
    pub setup: Setup,
    /// Both wells as they stand, or stood just before a top-out that has not yet been judged.
    pub shown: Play,
    theirs: Session,
    our_ledger: AttackLog,
    their_ledger: AttackLog,
    reporter: Reporter,
}

impl Round {
    pub fn new(setup: Setup) -> Round {
        let theirs = Session::new(setup.of_seat(1));
        Round {
            said: Vec::new(),
            shown: Play::new(&setup),
            reporter: Reporter::nothing(theirs.clock()),
            theirs,
            our_ledger: AttackLog::new(setup.start.seed),
            their_ledger: AttackLog::new(setup.start.seed),
            setup,
        }
    }

    /// `age` is the real time since the round was agreed.
    pub fn hear(&mut self, message: &Message, age: Millis) -> Result<(), Error> {
        self.said.push((1, message.clone()));
        let ledgers = (&mut self.their_ledger, &self.our_ledger);
        let is_possible = Round::replay(message, age, &mut self.theirs, ledgers).is_some();
        self.their_ledger.note_attacks(&mut self.theirs);
        let unheeded = self.their_ledger.next_from(&self.our_ledger);
        let ignores_attacks = unheeded.is_some_and(|sent| self.theirs.clock() > sent + PATIENCE);
        if is_possible && !ignores_attacks {
            Ok(())
        } else {
            Err(Error::ImpossibleKeys)
        }
    }

    /// Plays a new round again, as far as it had been told. Returns our own well, with every key let go.
    pub fn play_again(&mut self, said: Vec<SeatMessage>, age: Millis) -> Option<Session> {
        let mut ours = Session::new(self.setup.of_seat(0));
        for (seat, message) in said {
            if seat == 1 {
                self.hear(&message, age).ok()?;
                continue;
            }
            Round::replay(
                &message,
                age,
                &mut ours,
                (&mut self.our_ledger, &self.their_ledger),
            )?;
            self.our_ledger.note_attacks(&mut ours);
            self.said.push((0, message));
        }
        self.reporter = Reporter::everything(&ours, &self.our_ledger.taken);
        ours.release_all();
        ours.take_events();
        self.theirs.take_events();
        Some(ours)
    }

    /// Does in a player's well what they say that they did. `None` if no game of ours could have said it.
    fn replay(
        message: &Message,
        age: Millis,
        theirs: &mut Session,
        (their_ledger, rivals_ledger): (&mut AttackLog, &AttackLog),
    ) -> Option<()> {
        let (Message::Press(time, _)
        | Message::Release(time, _)
        | Message::Take(time, _)
        | Message::Clock(time)) = *message
        else {
            return None;
        };
        require((theirs.clock()..=age + PATIENCE).contains(&time))?;
        theirs.advance(time);
        require(theirs.clock() == time)?;
        let strokes = &theirs.replay().strokes;
        match *message {
            Message::Press(_, letter) => {
                require(strokes.len() as Millis <= 1000 + time / QUICKEST_PRESSES)?;
                let action = Action::ALL
                    .into_iter()
                    .find(|action| action.letter() == letter)?;
                theirs.press(0, action)?;
            }
            Message::Release(_, id) => {
                require(strokes.get(id)?.release > time)?;
                theirs.release(id);
            }
            Message::Take(_, number) => {
                require(number == their_ledger.taken.len() && !theirs.play().is_over())?;
                require(their_ledger.next_from(rivals_ledger)? < time)?;
                require(strokes.last().is_none_or(|last| last.press < time))?;
                their_ledger.take_next(rivals_ledger, theirs);
            }
            _ => {}
        }
        Some(())
    }

    /// Lets the rival's attacks reach our well, and returns what to tell them.
    pub fn play(&mut self, ours: &mut Session) -> Vec<Message> {
        ours.settle();
        self.our_ledger.note_attacks(ours);
        // One from a clock that is ahead of ours waits, so that no replay shows it arrive before it left.
        while let Some(sent) = self.our_ledger.next_from(&self.their_ledger)
            && sent < ours.clock()
            && !ours.play().is_over()
        {
            self.our_ledger.take_next(&self.their_ledger, ours);
        }
        self.shown.show(0, ours.play());
        self.shown.show(1, self.theirs.play());
        if self.reporter.is_due(ours, &self.our_ledger.taken) {
            self.tell(ours)
        } else {
            Vec::new()
        }
    }

    pub fn tell(&mut self, ours: &Session) -> Vec<Message> {
        let messages = self.reporter.tell(ours, &self.our_ledger.taken);
        self.said
            .extend(messages.iter().map(|message| (0, message.clone())));
        messages
    }

    /// What has happened in the rival's well since this was last asked.
    pub fn take_events(&mut self) -> Vec<SeatEvent> {
        let events = self.theirs.take_events().into_iter();
        events.map(|timed| SeatEvent { seat: 1, ..timed }).collect()
    }

    /// A rival who stays connected cannot hold the round up by stopping their clock.
    pub fn has_stalled(&self, waited: Millis) -> bool {
        !self.theirs.play().is_finished() && waited - self.theirs.clock() > PATIENCE
    }

    /// The first millisecond that is not yet known of both wells.
    pub fn known_until(&self, ours: &Session) -> Millis {
        ours.clock().min(self.theirs.clock())
    }

    /// The round as it ended, once one well has topped out and the other is known to have got as far.
    pub fn result(&self, ours: &Session) -> Option<Replay> {
        let until = self.known_until(ours);
        let ends_there = |side: &Session| side.play().is_finished() && side.clock() == until;
        (ends_there(ours) || ends_there(&self.theirs)).then(|| self.up_to(ours, until))
    }

    pub fn forfeited_by(&self, seat: usize, ours: &Session, until: Millis) -> Replay {
        let until = until.min(self.known_until(ours)).max(1);
        Replay {
            forfeit: Some(Forfeit {
                time: until - 1,
                seat,
            }),
            ..self.up_to(ours, until)
        }
    }

    fn up_to(&self, ours: &Session, until: Millis) -> Replay {
        Replay::of_both(
            self.setup.clone(),
            [ours.replay(), self.theirs.replay()],
            until,
        )
    }
}

fn require(condition: bool) -> Option<()> {
    condition.then_some(())
}
