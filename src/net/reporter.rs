//! Reporting to the rival what our own well has done.

use super::message::Message;
use crate::game::Millis;
use crate::play::{KeyId, Session};

/// Keys are gathered for this long, and the clock alone is reported half as often.
const GATHERING: Millis = 50;

/// How much has been reported.
pub struct Reporter {
    clock: Millis,
    presses: usize,
    takes: usize,
    held: Vec<KeyId>,
}

impl Reporter {
    pub fn nothing(clock: Millis) -> Reporter {
        Reporter {
            clock,
            presses: 0,
            takes: 0,
            held: Vec::new(),
        }
    }

    /// All that a session holds has been reported.
    pub fn everything(session: &Session, taken: &[Millis]) -> Reporter {
        let strokes = &session.replay().strokes;
        let clock = session.clock();
        Reporter {
            clock,
            presses: strokes.len(),
            takes: taken.len(),
            held: (0..strokes.len())
                .filter(|&id| strokes[id].release >= clock)
                .collect(),
        }
    }

    pub fn is_due(&self, session: &Session, taken: &[Millis]) -> bool {
        let strokes = &session.replay().strokes;
        let has_news = self.presses < strokes.len()
            || self.takes < taken.len()
            || self
                .held
                .iter()
                .any(|&id| strokes[id].release < session.clock());
        let wait = if has_news { GATHERING } else { 2 * GATHERING };
        session.clock() - self.clock >= wait || session.play().is_finished()
    }

    /// All that has happened in the milliseconds that are over. In each come attacks, then presses, then releases.
    pub fn tell(&mut self, session: &Session, taken: &[Millis]) -> Vec<Message> {
        let clock = session.clock();
        if std::mem::replace(&mut self.clock, clock) == clock {
            return Vec::new();
        }
        let strokes = &session.replay().strokes;
        let mut timed = Vec::new();
        while let Some(&time) = taken.get(self.takes).filter(|&&time| time < clock) {
            timed.push((time, Message::Take(time, self.takes)));
            self.takes += 1;
        }
        while let Some(stroke) = strokes
            .get(self.presses)
            .filter(|stroke| stroke.press < clock)
        {
            timed.push((
                stroke.press,
                Message::Press(stroke.press, stroke.action.letter()),
            ));
            self.held.push(self.presses);
            self.presses += 1;
        }
        for id in self.held.extract_if(.., |id| strokes[*id].release < clock) {
            timed.push((
                strokes[id].release,
                Message::Release(strokes[id].release, id),
            ));
        }
        timed.sort_by_key(|&(time, _)| time);
        timed.push((clock, Message::Clock(clock)));
        timed.into_iter().map(|(_, message)| message).collect()
    }
}
