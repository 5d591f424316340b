//! The coach's review: a graph of the game, and each piece beside a better place for it.

mod pictures;

use crate::app::playing::Playing;
use crate::app::screen::{Go, Screen, titled};
use crate::app::services::Services;
use crate::app::sharing;
use crate::coach::{self, Grade};
use crate::frame::paint::theme::{DANGER, EDGE, TEXT};
use crate::game::Millis;
use crate::play::Recording;
use crate::ui::{Item, Page, Stage};
use crate::words::Text;
use std::rc::Rc;

/// A few milliseconds' work, where the coach searches for attack and where it does not.
const SEARCHED_A_FRAME: usize = 2;
const PLAIN_A_FRAME: usize = 20;

pub struct Review {
    recording: Rc<dyn Recording>,
    review: coach::Review,
    /// `None` until the player picks a piece; till then it is the first mistake.
    picked: Option<usize>,
}

#[derive(Clone)]
pub enum Message {
    Back,
    StepPiece(i32),
    StepMistake(i32),
    /// The next mistake, going round.
    CycleMistakes,
    Scrub(f32),
    TryAgain,
}

impl Review {
    pub fn open(recording: Rc<dyn Recording>, services: &mut Services) -> Go {
        match coach::Review::new(&*recording) {
            Ok(review) if !review.turns.is_empty() => Go::open(Review {
                recording,
                review,
                picked: None,
            }),
            _ => {
                services.tell(Text::NothingToReview);
                Go::Stay
            }
        }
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

    fn verdict_entry<'a>(&self, services: &Services) -> Item<'a, Message> {
        let piece = services.text(Text::PieceNumber(self.selected() + 1));
        let Some(verdict) = self.review.verdicts.get(self.selected()) else {
            return Item::entry(piece, services.text(Text::NotJudgedYet), String::new());
        };
        let label = format!("{piece} · {}", services.text(verdict.grade.text()));
        Item::entry(label, services.text(verdict.reason.text()), String::new())
            .coloured(pictures::colour(verdict.grade))
    }
}

impl Screen for Review {
    type Message = Message;

    fn page<'a>(&'a self, services: &'a Services) -> Page<'a, Message> {
        let done = self.review.verdicts.len();
        let count = self.review.turns.len();
        let title = if done < count {
            Text::Thinking { done, count }
        } else {
            Text::Accuracy(self.review.accuracy())
        };
        let mut page = titled(services.text(title), Message::Back, services);
        page.stage = Some(Stage::new(|canvas, area| {
            pictures::draw_boards(canvas, area, &self.review, self.selected(), services)
        }));
        if let Some(doubt) = self.recording.doubt(0) {
            page.add(Item::note(services.text(doubt)).coloured(DANGER));
        }
        page.add(self.verdict_entry(services));
        let graph = Item::chart(112.0, |canvas, area| {
            pictures::draw_graph(canvas, area, &self.review, self.selected(), services.lang())
        });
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
        page.row([
            to_mistake(Text::MistakeBefore, -1),
            to_mistake(Text::MistakeAfter, 1),
            Item::button(services.text(Text::TryAgain), Message::TryAgain),
        ]);
        page
    }

    fn handle(&mut self, message: Message, services: &mut Services) -> Go {
        let count = self.review.turns.len();
        let piece = match message {
            Message::Back => return Go::Back,
            Message::TryAgain => {
                let turn = &self.review.turns[self.selected()];
                return Go::play(Playing::take_over(
                    self.recording.up_to(turn.appeared),
                    services,
                ));
            }
            Message::StepPiece(step) => Some(self.selected().saturating_add_signed(step as isize)),
            Message::StepMistake(step) => self.next_mistake(step),
            Message::CycleMistakes => self.next_mistake(1).or(self.mistakes().next()),
            Message::Scrub(along) => Some((along * count as f32) as usize),
        };
        if let Some(piece) = piece {
            self.picked = Some(piece.min(count - 1));
        }
        Go::Stay
    }

    fn copy(&self, services: &mut Services) -> Go {
        sharing::copy_board(&*self.review.turns[self.selected()].before, services);
        Go::Stay
    }

    fn tick(&mut self, _: Millis, _: &mut Services) {
        let has_attack = self.recording.setup().edition.rules().has_attack();
        let pieces = if has_attack {
            SEARCHED_A_FRAME
        } else {
            PLAIN_A_FRAME
        };
        for _ in 0..pieces {
            self.review.judge_next();
        }
    }

    fn wake(&self, _: &Services) -> Option<Millis> {
        (self.review.verdicts.len() < self.review.turns.len()).then_some(0)
    }
}
