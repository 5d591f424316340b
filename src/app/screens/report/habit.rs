//! One habit's moves: seeing them on the board, and making puzzles of them.

use crate::app::screen::{Go, Screen, titled};
use crate::app::screens::Working;
use crate::app::screens::names::readable;
use crate::app::services::Services;
use crate::app::sharing::{self, Part};
use crate::coach::Fault;
use crate::coach::grade::in_tenths;
use crate::frame::paint::theme::ORANGE;
use crate::jobs::Progress;
use crate::report::Example;
use crate::report::judging::review_of;
use crate::store::Store;
use crate::store::records::Entry;
use crate::store::reviews::part_name;
use crate::store::summary::FileId;
use crate::train::{Course, Puzzle, puzzle_at};
use crate::ui::{Item, ScreenPage, cycle};
use crate::words::Text;

/// One sitting's worth.
const PUZZLES_WANTED: usize = 8;
/// Few moves make a good puzzle. A drill looks at no more than this many.
const MOVES_TRIED: usize = 150;
/// The list shows this many at a time.
const LISTED: usize = 50;

pub struct ListedMove {
    pub entry: Entry,
    pub day: String,
    pub opponent: String,
    pub example: Example,
}

pub struct HabitMoves {
    fault: Fault,
    moves: Vec<ListedMove>,
    first_shown: usize,
}

#[derive(Clone)]
pub enum Message {
    Open(usize),
    StepPage(i32),
}

impl HabitMoves {
    pub fn new(fault: Fault, moves: Vec<ListedMove>) -> HabitMoves {
        HabitMoves {
            fault,
            moves,
            first_shown: 0,
        }
    }
}

impl Screen for HabitMoves {
    type Message = Message;

    fn page<'a>(&'a self, services: &'a Services) -> ScreenPage<'a, Message> {
        let text = |text| services.text(text);
        let mut page = titled(text(self.fault.text()), services);
        page.keeps_to_top = true;
        let count = self.moves.len();
        let rows: f32 = self.moves.iter().map(|listed| listed.example.rows).sum();
        page.add(Item::note(text(Text::TimesAndRows(
            count,
            rows / count as f32,
        ))));
        if count > LISTED {
            let shown = format!(
                "{} – {}",
                self.first_shown + 1,
                count.min(self.first_shown + LISTED)
            );
            page.add(Item::choice(
                text(Text::MovesShown),
                shown,
                Message::StepPage,
            ));
        }
        for (number, listed) in self
            .moves
            .iter()
            .enumerate()
            .skip(self.first_shown)
            .take(LISTED)
        {
            let ListedMove {
                day,
                opponent,
                example,
                ..
            } = listed;
            let place = [
                day.clone(),
                text(Text::RoundNumber(example.round)),
                text(Text::PieceNumber(example.piece + 1)),
            ];
            let against = services.text(Text::Against(&readable(opponent)));
            let entry = Item::entry(
                against,
                place.join(" · "),
                text(Text::CostInRows(in_tenths(example.rows))),
            );
            page.add(entry.coloured(ORANGE).sends(Message::Open(number)));
        }
        page
    }

    fn handle(&mut self, message: Message, services: &mut Services) -> Go {
        let number = match message {
            Message::StepPage(step) => {
                let firsts = Vec::from_iter((0..self.moves.len()).step_by(LISTED));
                self.first_shown = cycle(&firsts, self.first_shown, step);
                return Go::Stay;
            }
            Message::Open(number) => number,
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

/// Makes puzzles from the moves, the most costly first, and then starts the drill.
pub fn drill(fault: Fault, moves: Vec<ListedMove>, services: &mut Services) -> Go {
    let make_puzzles = async move |store: Store, progress: Progress| {
        let mut made = 0;
        for listed in moves.iter().take(MOVES_TRIED) {
            progress.reach(made, PUZZLES_WANTED).await;
            if made == PUZZLES_WANTED || progress.is_cancelled() {
                break;
            }
            if let Some(puzzle) = puzzle_from(listed, fault, &store, &progress).await {
                store.change_training(|training| training.add_puzzle(&puzzle, store.today()));
                made += 1;
            }
        }
        progress.is_cancelled()
    };
    Working::start(
        Text::Dealing,
        services,
        make_puzzles,
        move |is_cancelled, services| match is_cancelled {
            true => Go::Stay,
            false => Go::drill(Course::Mistakes(Some(fault)), services),
        },
    )
}

async fn puzzle_from(
    listed: &ListedMove,
    fault: Fault,
    store: &Store,
    progress: &Progress,
) -> Option<Puzzle> {
    let Example {
        round,
        player,
        piece,
        ..
    } = listed.example;
    store.fetch(&listed.entry).await;
    let replay = store.open_replay(&listed.entry).ok()?;
    let review = review_of(&replay, round, player)?;
    review.turns.get(piece)?;
    let stored = store.reviews(FileId::of(replay.text().as_bytes())).await;
    let known = stored
        .get(&part_name(round, player))
        .and_then(|judged| judged.get(piece));
    let verdict = known.and_then(|known| review.verdict_from(piece, known));
    puzzle_at(
        &review,
        piece,
        &verdict.unwrap_or_else(|| review.verdict_at(piece)),
        fault,
        progress,
    )
    .await
}
