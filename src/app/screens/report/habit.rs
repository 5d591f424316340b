//! One habit's moves: seeing them on the board, and making puzzles of them.

use super::cards;
use crate::app::playing::Playing;
use crate::app::screen::{Go, Screen, titled};
use crate::app::screens::names::readable;
use crate::app::services::Services;
use crate::app::sharing::{self, Part};
use crate::coach::{Fault, Review};
use crate::frame::paint::theme::ORANGE;
use crate::game::Millis;
use crate::report::{Example, Job};
use crate::store::records::Entry;
use crate::train::{Course, PuzzleFinder};
use crate::ui::{Item, ScreenPage};
use crate::words::Text;

/// One sitting's worth.
const PUZZLES_WANTED: usize = 8;

pub struct ListedMove {
    pub entry: Entry,
    pub day: String,
    pub opponent: String,
    pub example: Example,
}

pub struct HabitMoves {
    fault: Fault,
    moves: Vec<ListedMove>,
    /// The one whose file has been asked for.
    opening: Option<usize>,
}

#[derive(Clone)]
pub enum Message {
    Back,
    Open(usize),
}

impl HabitMoves {
    pub fn new(fault: Fault, moves: Vec<ListedMove>) -> HabitMoves {
        HabitMoves {
            fault,
            moves,
            opening: None,
        }
    }
}

impl Screen for HabitMoves {
    type Message = Message;

    fn page<'a>(&'a self, services: &'a Services) -> ScreenPage<'a, Message> {
        let text = |text| services.text(text);
        let mut page = titled(text(self.fault.text()), Message::Back, services);
        page.keeps_to_top = true;
        for (
            number,
            ListedMove {
                day,
                opponent,
                example,
                ..
            },
        ) in self.moves.iter().enumerate()
        {
            let place = [
                day.clone(),
                text(Text::RoundNumber(example.round)),
                text(Text::PieceNumber(example.piece + 1)),
            ];
            let against = services.text(Text::Against(&readable(opponent)));
            let entry = Item::entry(
                against,
                place.join(" · "),
                text(Text::CostInRows(example.rows)),
            );
            page.add(entry.coloured(ORANGE).sends(Message::Open(number)));
        }
        page
    }

    fn handle(&mut self, message: Message, _: &mut Services) -> Go {
        match message {
            Message::Back => return Go::Back,
            Message::Open(number) => self.opening = Some(number),
        }
        Go::Stay
    }

    fn end_frame(&mut self, services: &mut Services) -> Go {
        let Some(number) = self
            .opening
            .take_if(|number| services.store.fetch(&self.moves[*number].entry).is_ready())
        else {
            return Go::Stay;
        };
        let ListedMove { entry, example, .. } = &self.moves[number];
        let part = Part {
            round: example.round,
            player: Some(example.player),
            piece: Some(example.piece),
        };
        sharing::open_stored(entry, Some(part), services)
    }
}

/// It makes puzzles from the moves, the dearest first, and then starts the drill.
pub struct Drilling {
    fault: Fault,
    moves: Vec<ListedMove>,
    tried: usize,
    made: usize,
    finder: PuzzleFinder,
    review: Option<Review>,
}

impl Drilling {
    pub fn new(fault: Fault, moves: Vec<ListedMove>) -> Drilling {
        Drilling {
            fault,
            moves,
            tried: 0,
            made: 0,
            finder: PuzzleFinder::default(),
            review: None,
        }
    }

    fn open_next(&mut self, services: &Services) -> Option<()> {
        let ListedMove { entry, example, .. } = &self.moves[self.tried];
        self.tried += 1;
        let replay = services.store.open_replay(entry).ok()?;
        let review = Job::new(replay).review_of(example.round, example.player)?;
        let verdict =
            (example.piece < review.turns.len()).then(|| review.verdict_at(example.piece))?;
        self.finder.add_move(example.piece, verdict, self.fault);
        self.review = Some(review);
        Some(())
    }
}

impl Screen for Drilling {
    type Message = Message;

    fn page<'a>(&'a self, services: &'a Services) -> ScreenPage<'a, Message> {
        let mut page = titled(services.text(Text::Dealing), Message::Back, services);
        page.add(cards::progress(
            self.tried,
            self.moves.len().max(1),
            services.lang(),
        ));
        page
    }

    fn handle(&mut self, _: Message, _: &mut Services) -> Go {
        Go::Back
    }

    fn end_frame(&mut self, services: &mut Services) -> Go {
        if let Some(review) = self.review.as_ref().filter(|_| !self.finder.is_done()) {
            if let Some(puzzle) = self.finder.step(review) {
                let today = services.store.today();
                services
                    .store
                    .change_training(|training| training.add_puzzle(&puzzle, today));
                self.made += 1;
            }
        } else if self.made >= PUZZLES_WANTED || self.tried == self.moves.len() {
            return Go::play(Playing::train(Course::Mistakes(Some(self.fault)), services));
        } else if services
            .store
            .fetch(&self.moves[self.tried].entry)
            .is_ready()
        {
            self.open_next(services);
        }
        Go::Stay
    }

    fn wake(&self, _: &Services) -> Option<Millis> {
        Some(0)
    }
}
