//! The coach's review: a graph of the game, each piece beside a better place for it, and a summary at the end.

mod boards;
mod graph;
mod saving;
mod summary;

use crate::app::playing::Playing;
use crate::app::screen::{Go, KeyPress, Screen, titled};
use crate::app::services::Services;
use crate::app::sharing;
use crate::coach::{self, Grade, Step};
use crate::frame::View;
use crate::frame::paint::theme::{DANGER, EDGE, GOLD, TEXT};
use crate::game::Millis;
use crate::play::{Recording, Replay, Setup, finesse};
use crate::train::{Course, PuzzleFinder};
use crate::ui::{Item, Nav, ScreenPage, Stage};
use crate::words::Text;
use std::rc::Rc;
use std::task::Poll;

/// Each piece of a line shows for this long.
const STEP_TIME: Millis = 750;

pub struct Review {
    recording: Rc<dyn Recording>,
    /// The players' own, in a game from elsewhere.
    names: Vec<String>,
    seat: usize,
    review: coach::Review,
    /// `None` until the player picks a piece; till then it is the first mistake.
    picked: Option<usize>,
    lines: Option<Lines>,
    shows_summary: bool,
    shows_all_finesse_faults: bool,
    /// Begun once every piece is judged.
    finder: Option<PuzzleFinder>,
    /// The new puzzles that this game has left.
    puzzles: usize,
}

/// The played line and the better one, being played forward.
struct Lines {
    played: Vec<Step>,
    better: Vec<Step>,
    time: Millis,
}

impl Lines {
    fn step(&self) -> usize {
        (self.time / STEP_TIME) as usize
    }

    fn is_done(&self) -> bool {
        self.step() + 1 >= self.played.len().max(self.better.len())
    }
}

#[derive(Clone)]
pub enum Message {
    Back,
    StepPiece(i32),
    StepMistake(i32),
    /// The next mistake, going round.
    CycleMistakes,
    Scrub(f32),
    Show(usize),
    ToggleLines,
    Summary,
    AllFinesseFaults,
    OtherSeat,
    TryAgain,
    Train,
}

impl Review {
    pub fn open(recording: Rc<dyn Recording>, names: Vec<String>, services: &mut Services) -> Go {
        let setup = recording.setup();
        let mut seats = setup.people().into_iter().chain(0..setup.players.len());
        let found = seats.find_map(|seat| Review::of_seat(&recording, &names, seat));
        if found.is_none() {
            services.tell(Text::NothingToReview);
        }
        found.map_or(Go::Stay, Go::open)
    }

    /// `None` if that seat has placed no piece.
    fn of_seat(recording: &Rc<dyn Recording>, names: &[String], seat: usize) -> Option<Review> {
        let review = coach::Review::new(&**recording, seat);
        (!review.turns.is_empty()).then(|| Review {
            recording: recording.clone(),
            names: names.to_vec(),
            seat,
            review,
            picked: None,
            lines: None,
            shows_summary: false,
            shows_all_finesse_faults: false,
            finder: None,
            puzzles: 0,
        })
    }

    fn mistakes(&self) -> impl DoubleEndedIterator<Item = usize> {
        let verdicts = &self.review.verdicts;
        (0..verdicts.len()).filter(|&piece| verdicts[piece].grade >= Grade::Mistake)
    }

    fn selected(&self) -> usize {
        self.picked.or_else(|| self.mistakes().next()).unwrap_or(0)
    }

    fn next_mistake(&self, step: i32) -> Option<usize> {
        let from = self.selected();
        if step > 0 {
            self.mistakes().find(|&piece| piece > from)
        } else {
            self.mistakes().rfind(|&piece| piece < from)
        }
    }

    /// Past the last piece comes the summary.
    fn show(&mut self, piece: usize) {
        self.lines = None;
        self.shows_summary = piece >= self.review.turns.len();
        if !self.shows_summary {
            self.picked = Some(piece);
        }
    }

    fn toggle_lines(&mut self) {
        let piece = self.selected();
        self.picked = Some(piece);
        self.lines = self.lines.is_none().then(|| Lines {
            played: self.review.played_line(piece),
            better: self
                .review
                .verdicts
                .get(piece)
                .and_then(|verdict| verdict.better.first())
                .map(|best| {
                    coach::better_line(
                        &*self.review.turns[piece].before,
                        self.review.mode,
                        best.placement,
                    )
                })
                .unwrap_or_default(),
            // The first step is already in view.
            time: STEP_TIME,
        });
    }

    /// A game can be taken over only from its first seat, so the second plays on alone from its position.
    fn try_again(&self, services: &mut Services) -> Go {
        let turn = &self.review.turns[self.selected()];
        let replay = if self.seat == 0 {
            self.recording.up_to(turn.appeared)
        } else {
            let edition = self.recording.setup().edition;
            Replay::new(Setup::from_position(edition, turn.before.position()))
        };
        Go::play(Playing::take_over(replay, services))
    }

    fn seat_choice<'a>(&self, services: &Services) -> Item<'a, Message> {
        let (play, _) = self.recording.seek(0);
        let view = View {
            names: &self.names,
            ..View::of(self.recording.setup(), &play, services.lang())
        };
        Item::choice(
            services.text(Text::Player),
            view.seat_name(self.seat),
            |_| Message::OtherSeat,
        )
    }

    fn verdict_entry<'a>(&self, services: &Services) -> Item<'a, Message> {
        let piece = services.text(Text::PieceNumber(self.selected() + 1));
        let Some(verdict) = self.review.verdicts.get(self.selected()) else {
            return Item::entry(piece, services.text(Text::NotJudgedYet), String::new());
        };
        let label = format!("{piece} · {}", services.text(verdict.grade.text()));
        Item::entry(label, verdict.say(services.lang()), String::new())
            .coloured(graph::colour(verdict.grade))
    }

    fn add_piece<'a>(&'a self, page: &mut ScreenPage<'a, Message>, services: &'a Services) {
        let piece = self.selected();
        page.add(self.verdict_entry(services));
        let graph = Item::chart(100.0, move |canvas, area| {
            graph::draw(canvas, area, &self.review, piece, services.lang())
        });
        page.first_row = page.rows.len();
        page.add(
            graph
                .sends(Message::CycleMistakes)
                .steps(Message::StepPiece)
                .scrubs(Message::Scrub),
        );
        let to_mistake = |label, step| {
            let colour = if self.next_mistake(step).is_some() {
                TEXT
            } else {
                EDGE
            };
            Item::button(services.text(label), Message::StepMistake(step)).coloured(colour)
        };
        let lines = if self.lines.is_some() {
            Text::RewindLines
        } else {
            Text::PlayLines
        };
        page.row([
            to_mistake(Text::MistakeBefore, -1),
            Item::button("◀".into(), Message::StepPiece(-1)).wide(52.0),
            Item::button("▶".into(), Message::StepPiece(1)).wide(52.0),
            to_mistake(Text::MistakeAfter, 1),
        ]);
        page.row([
            Item::button(services.text(lines), Message::ToggleLines),
            Item::button(services.text(Text::TryAgain), Message::TryAgain),
            Item::button(services.text(Text::Summary), Message::Summary),
        ]);
    }

    fn finesse_note(&self, services: &Services) -> Option<String> {
        let keys = self.review.better_keys(self.selected())?;
        Some(services.text(Text::FinesseFault {
            presses: self.review.turns[self.selected()].steering.presses,
            keys: &finesse::spell(keys, services.lang()),
        }))
    }
}

impl Screen for Review {
    type Message = Message;

    fn page<'a>(&'a self, services: &'a Services) -> ScreenPage<'a, Message> {
        let title = if self.review.is_done() {
            Text::Accuracy(self.review.accuracy())
        } else {
            Text::Thinking {
                done: self.review.verdicts.len(),
                count: self.review.turns.len(),
            }
        };
        let mut page = titled(services.text(title), Message::Back, services);
        if let Some(warning) = self.recording.warning(self.seat) {
            page.add(Item::note(services.text(warning)).coloured(DANGER));
        }
        if self.shows_summary {
            summary::add(
                &mut page,
                &self.review,
                self.shows_all_finesse_faults,
                services,
            );
            if self.puzzles > 0 {
                page.add(
                    Item::button(
                        services.text(Text::NewPuzzles(self.puzzles)),
                        Message::Train,
                    )
                    .coloured(GOLD),
                );
            }
        } else {
            self.add_piece(&mut page, services);
            page.stage = Some(Stage::new(|canvas, area| {
                let note = self.finesse_note(services).map(|note| (note, GOLD));
                boards::draw(canvas, area, &self.panes(), note, services)
            }));
        }
        if !self.recording.setup().is_solo() {
            page.add(self.seat_choice(services));
        }
        page
    }

    fn handle(&mut self, message: Message, services: &mut Services) -> Go {
        let count = self.review.turns.len();
        match message {
            Message::Back if self.shows_summary => self.shows_summary = false,
            Message::Back => return Go::Back,
            Message::TryAgain => return self.try_again(services),
            Message::StepPiece(step) => {
                self.show(self.selected().saturating_add_signed(step as isize))
            }
            Message::StepMistake(step) => match self.next_mistake(step) {
                Some(piece) => self.show(piece),
                None if step > 0 && self.review.is_done() => self.show(count),
                None => {}
            },
            Message::CycleMistakes => {
                let piece = self.next_mistake(1).or(self.mistakes().next());
                self.show(piece.unwrap_or(self.selected()));
            }
            Message::Scrub(along) => self.show(((along * count as f32) as usize).min(count - 1)),
            Message::Show(piece) => self.show(piece),
            Message::Summary => self.show(count),
            Message::AllFinesseFaults => self.shows_all_finesse_faults = true,
            Message::Train => return Go::play(Playing::train(Course::Mistakes(None), services)),
            Message::ToggleLines => self.toggle_lines(),
            Message::OtherSeat => {
                match Review::of_seat(&self.recording, &self.names, 1 - self.seat) {
                    Some(other) => {
                        *self = Review {
                            shows_summary: self.shows_summary,
                            ..other
                        }
                    }
                    None => services.tell(Text::NothingToReview),
                }
            }
        }
        Go::Stay
    }

    fn press(&mut self, key: KeyPress, _: Option<Message>, services: &mut Services) -> Option<Go> {
        let leaves_summary =
            self.shows_summary && key.source.nav() == Some(Nav::Back) && !key.repeats;
        leaves_summary.then(|| self.handle(Message::Back, services))
    }

    fn copy(&self, services: &mut Services) -> Go {
        sharing::copy_board(&*self.review.turns[self.selected()].before, services);
        Go::Stay
    }

    fn tick(&mut self, passed: Millis, services: &mut Services) {
        if self.review.is_done() && self.is_finding_puzzles() {
            self.find_puzzles(&mut services.store);
        }
        let is_stored = self.review.verdicts.is_empty()
            && services.store.restore_review(&mut self.review) != Poll::Ready(false);
        if !is_stored && self.review.judge_next().is_some() && self.review.is_done() {
            services.store.keep_review(&self.review);
        }
        if let Some(lines) = &mut self.lines
            && !lines.is_done()
        {
            lines.time += passed.min(STEP_TIME);
        }
    }

    fn wake(&self, _: &Services) -> Option<Millis> {
        if !self.review.is_done() || self.is_finding_puzzles() {
            return Some(0);
        }
        let lines = self.lines.as_ref().filter(|lines| !lines.is_done())?;
        Some(STEP_TIME - lines.time % STEP_TIME)
    }
}
