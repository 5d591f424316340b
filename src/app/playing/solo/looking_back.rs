//! From the game to its results, its replay and its review.

use super::{Message, Playing};
use crate::app::screen::{Go, Screen};
use crate::app::screens::{Begin, Confirm, Results, Study};
use crate::app::services::Services;
use crate::frame::{Control, Phase};
use crate::game::Millis;
use crate::play::{Help, Timeline};
use crate::store::records;
use crate::ui::Source;
use crate::words::Text;
use std::rc::Rc;

/// How long the end of a game stays in view before its results.
const BEFORE_RESULTS: Millis = 1100;

/// `key` is what asked for it. Pressing that again is a yes.
pub fn ask_first(message: Message, key: Option<Source>) -> Go {
    Go::open(Confirm::LoseRecord(message, key))
}

impl Playing {
    /// Before the first piece there is nothing to lose.
    pub(super) fn has_a_record_at_stake(&self) -> bool {
        self.could_count && self.play().has_pieces() && self.phase() != Phase::Ended
    }

    pub(super) fn do_anyway(&mut self, message: Message, services: &mut Services) -> Go {
        if let Message::Control(Control::Hint) = message {
            self.hint.toggle(&mut self.game.session);
            return Go::Resume;
        }
        self.peek(services);
        self.handle(message, services)
    }
    pub(super) fn timeline(&mut self) -> Rc<Timeline> {
        self.game.session.settle();
        Rc::new(Timeline::new(self.game.session.replay().so_far()))
    }

    /// Shows more of the game than playing it does, which before its end is help.
    pub(super) fn peek(&mut self, services: &mut Services) {
        if self.phase() != Phase::Ended {
            self.game.session.note_help(Help::Peek);
            self.save(services);
            self.tell_if_it_no_longer_counts(services);
        }
    }

    pub(super) fn tell_if_it_no_longer_counts(&mut self, services: &mut Services) {
        if self.could_count
            && let Some(why) = records::disqualification(self.game.session.replay())
        {
            self.could_count = false;
            services.tell(Text::WillNotCount(&services.text(why.text())));
        }
    }

    pub(super) fn review(&mut self, services: &mut Services) -> Go {
        self.peek(services);
        Study::of_this_game(self.timeline(), Begin::AtTheCause, services)
    }

    pub(super) fn results(&mut self) -> Go {
        self.has_shown_results = true;
        Go::open(Results::new(
            self.timeline(),
            self.saver.standing,
            self.best_splits.clone(),
            self.raced(),
        ))
    }

    pub(super) fn results_are_due(&self) -> bool {
        let has_lingered =
            self.phase() == Phase::Ended && self.game.time_since_end() >= BEFORE_RESULTS;
        has_lingered && !self.is_a_drill() && self.style().has_results && !self.has_shown_results
    }
}
