//! A game that is saved while it lasts, and then recorded: alone, against a bot, or with two people at one keyboard.

mod faults;
mod hint;
mod looking_inside;
mod pages;
mod racing;
mod restarting;
mod saving;
mod splits;
mod starting;

pub use racing::{Rival, best_game};
pub use splits::Splits;

use super::{Ask, GameScreen, Message, Unsaved, copy_board};
use crate::app::finishing::RecordOutcome;
use crate::app::inside::{Command, Inside, Speed};
use crate::app::notices::Notices;
use crate::app::screen::Go;
use crate::app::screens::{Begin, Confirm, Menu, Results, Study};
use crate::app::services::Services;
use crate::app::table::Table;
use crate::editions::Edition;
use crate::formats::fumen::Lesson;
use crate::formats::sim::SaveNote;
use crate::frame::paint::Canvas;
use crate::frame::{Control, Look, Phase, Teaching, View};
use crate::game::Millis;
use crate::play::{Help, Play, SeatEvent, Setup};
use crate::store::{GameId, records};
use crate::ui::{Key, Source};
use crate::words::Text;
use hint::Hint;
use racing::Race;
use saving::Saver;

/// A save is written every few seconds, so a longer fumen is not kept in it.
const MAX_SAVED_FUMEN: usize = 32 << 10;

pub struct Solo {
    table: Table,
    saver: Saver,
    /// A fumen whose pages it follows.
    lesson: Option<Lesson>,
    /// A friend's challenge, or the player's own best.
    race: Option<Race>,
    /// Nothing had yet kept it from setting a record, as of the last frame.
    could_count: bool,
    hint: Hint,
    inside: Option<Inside>,
    splits: Splits,
    best_splits: Splits,
    /// The game before this one, if it was cut short by a restart.
    restarted: Option<restarting::Restarted>,
}

impl Solo {
    #[cfg(test)]
    pub fn id(&self) -> GameId {
        self.saver.id
    }

    fn setup(&self) -> &Setup {
        self.table.setup()
    }

    fn play(&self) -> &Play {
        self.table.play()
    }

    fn save_note(&self) -> SaveNote {
        let lesson = self
            .lesson
            .as_ref()
            .filter(|lesson| lesson.text.len() <= MAX_SAVED_FUMEN);
        SaveNote {
            coached: self.hint.is_constant,
            fumen: lesson.map(|lesson| (lesson.text.to_string(), lesson.first)),
            race: self.race.as_ref().map(Race::to_save),
            ..SaveNote::default()
        }
    }

    /// Before the first piece there is nothing to lose.
    fn has_a_record_at_stake(&self) -> bool {
        self.could_count && self.play().has_pieces() && self.table.phase() != Phase::Ended
    }

    pub fn do_anyway(&mut self, message: Message, services: &mut Services) -> Go {
        let Message::Ask(request) = message else {
            self.hint.toggle(&mut self.table.game.session);
            return Go::Resume;
        };
        self.peek(services);
        self.answer(request, services)
    }

    /// Shows more of the game than playing it does, which before its end is help.
    fn peek(&mut self, services: &mut Services) {
        if self.table.phase() != Phase::Ended {
            self.table.game.session.note_help(Help::Peek);
            self.save(services);
            self.tell_if_it_no_longer_counts(services);
        }
    }

    fn tell_if_it_no_longer_counts(&mut self, services: &mut Services) {
        if self.could_count
            && let Some(why) = records::disqualification(self.table.game.session.replay())
        {
            self.could_count = false;
            services.tell(Text::WillNotCount(&services.text(why.text())));
        }
    }

    fn results(&mut self) -> Go {
        self.table.has_shown_results = true;
        let raced = self
            .race
            .as_ref()
            .map(|race| (race.racer.run.stats, race.rival));
        Go::open(Results::new(
            self.table.timeline(),
            self.saver.standing,
            self.best_splits.clone(),
            raced,
        ))
    }

    /// Once, at the end of a first tutorial game, the player is told that there is more.
    fn invite_on(&self, services: &mut Services) {
        let is_due = self.play().is_over()
            && self.setup().edition == Edition::Classic
            && self.setup().is_person(0);
        if is_due && !std::mem::replace(&mut services.settings.has_invited, true) {
            let invitation = if services.device.touch {
                Text::InviteByTouch
            } else {
                Text::InviteByKeys
            };
            services
                .notices
                .show(services.text(invitation), Notices::LONG);
        }
    }

    fn after_lock(&mut self, events: &[SeatEvent], services: &mut Services) -> Go {
        let Some(lock) = events.iter().rev().find_map(|timed| timed.event.lock()) else {
            return Go::Stay;
        };
        let play = self.table.play();
        self.splits.pass(
            play.mode,
            play.rows_towards_goal(),
            events[events.len() - 1].time,
        );
        match self.turn_to_a_redrawn_page(&lock, services) {
            Some(go) => go,
            None => self.answer_finesse_fault(&lock, services),
        }
    }
}

impl GameScreen for Solo {
    fn table(&self) -> &Table {
        &self.table
    }

    fn table_mut(&mut self) -> &mut Table {
        &mut self.table
    }

    fn show(&self, view: View, services: &Services, then: &mut dyn FnMut(&View)) {
        let mut teaching = self
            .lesson
            .as_ref()
            .and_then(|lesson| self.page_of(lesson, services.lang()));
        let hint = self.hint.block().filter(|_| teaching.is_none());
        if hint.is_some_and(|hint| hint.kind != self.play().well().block().kind) {
            teaching = Some(Teaching {
                caption: services.text(Text::HoldFirst),
                ..Teaching::default()
            });
        }
        let split = self.splits.against(&self.best_splits).last();
        let earlier = self
            .inside
            .as_ref()
            .and_then(|inside| inside.earlier_play(view.play));
        then(&View {
            play: earlier.as_ref().unwrap_or(view.play),
            phase: if earlier.is_some() {
                Phase::Running
            } else {
                view.phase
            },
            frame_steps: self
                .inside
                .as_ref()
                .map_or(view.frame_steps, Inside::frame_steps),
            racer: self
                .race
                .as_ref()
                .map(|race| (&race.racer, race.rival.name())),
            teaching: teaching.as_ref(),
            split: split.and_then(|(rows, _, behind)| Some((rows, behind?))),
            look: Look {
                has_racer: self.race.is_some(),
                ..view.look
            },
            hint,
            new_best: self.saver.standing == Some(RecordOutcome::NewBest),
            remark: self.saver.standing.and_then(RecordOutcome::remark),
            ..view
        })
    }

    fn draw_beside(&self, canvas: &mut Canvas, services: &Services) {
        if let Some(inside) = &self.inside {
            let area = looking_inside::above_the_buttons(services.device.area);
            inside.draw(canvas, area, self.setup().edition, services.lang());
        }
    }

    fn use_control(&mut self, control: Control, source: Source, services: &mut Services) -> Go {
        match (control, self.table.phase()) {
            (Control::Restart | Control::PlayAgain, _) => return self.again(services),
            (Control::Hint, Phase::Running) if self.has_a_record_at_stake() => {
                return Go::open(Confirm::LoseRecord(Message::Control(control), Some(source)));
            }
            (Control::Hint, Phase::Running) => self.hint.toggle(&mut self.table.game.session),
            (Control::Inside, _) if self.inside.is_some() => self.command_inside(Command::Close),
            (Control::Inside, _) => self.open_inside(Speed::Full),
            (Control::Review, Phase::Ended) => return self.answer(Ask::Review, services),
            (Control::Menu, _) if self.table.is_on_top && source == Source::Key(Key::Escape) => {
                return Go::Leave;
            }
            (Control::Menu, _) => {
                let mut menu = Menu::new(self.saver.returning_id(), &self.table, services);
                menu.can_undo_restart = self.can_undo_restart();
                return Go::open(menu);
            }
            _ => {}
        }
        Go::Stay
    }

    fn answer(&mut self, request: Ask, services: &mut Services) -> Go {
        let is_a_peek = match request {
            Ask::Watch | Ask::Review => true,
            Ask::CopyBoard => self.table.hides_when_paused(),
            Ask::Results | Ask::UndoRestart | Ask::End => false,
        };
        if is_a_peek && self.has_a_record_at_stake() {
            return Go::open(Confirm::LoseRecord(Message::Ask(request), None));
        } else if is_a_peek {
            self.peek(services);
        }
        match request {
            Ask::Watch => Study::of_this_game(self.table.timeline(), Begin::Playing, services),
            Ask::Review => Study::of_this_game(self.table.timeline(), Begin::AtTheCause, services),
            Ask::Results => self.results(),
            Ask::CopyBoard => copy_board(&self.table, services),
            Ask::UndoRestart => self.undo_restart(services),
            Ask::End => {
                self.table.game.give_up(0);
                self.save(services);
                Go::Resume
            }
        }
    }

    fn pass_time(&mut self, mut passed: Millis) {
        if let Some(inside) = &mut self.inside {
            passed = inside.share_of(passed, &mut self.table);
            // Its panel says so, and a notice would cover that.
            self.could_count &= self.table.game.session.replay().help.is_none();
        }
        if !self.is_as_long_as_can_be_kept() {
            self.table.tick(passed);
        }
    }

    fn update(&mut self, services: &mut Services) -> Go {
        if self.is_as_long_as_can_be_kept() {
            return self.roll_over(services);
        }
        let events = self.table.end_frame(services);
        if let Some(inside) = &mut self.inside {
            inside.read(&mut self.table);
        }
        self.hint.update(&events, &mut self.table.game.session);
        if let Some(race) = &mut self.race {
            race.racer.advance(self.table.play().now());
        }
        if self.saver.is_due(&self.table.game.session) {
            self.save(services);
        }
        self.tell_if_it_no_longer_counts(services);
        self.invite_on(services);
        match self.table.results_are_due() {
            true => self.results(),
            false => self.after_lock(&events, services),
        }
    }

    fn save(&mut self, services: &mut Services) {
        let note = self.save_note();
        self.saver
            .save(&mut self.table.game.session, note, services);
    }

    fn resume(&mut self, services: &mut Services) -> Go {
        if self.saver.is_stale(&services.store) {
            return self.catch_up(services);
        }
        self.table.resume();
        Go::Stay
    }

    /// A person's game stays as a save, and the bot's becomes a replay.
    fn leave(&mut self, services: &mut Services) {
        match self.setup().people().is_empty() {
            true => self.saver.finish(&mut self.table.game.session, services),
            false => self.save(services),
        }
    }

    fn place(&self) -> (GameId, Option<Unsaved>) {
        // In the middle of a match, a reload comes back to the next round.
        let id = self.saver.returning_id();
        let has_results =
            self.table.style().has_results && self.play().is_over() && id == self.saver.id;
        match self.saver.standing {
            Some(standing) if has_results => {
                let race = self.save_note().race;
                (id, Some(Unsaved::Results { standing, race }))
            }
            _ => (id, None),
        }
    }
}
