//! The commands for one game or one stream of lines, and what every command prints with.

use super::files::{PartOptions, Side, is_standard_input, read_side};
use super::library::open_store;
use super::progress::finish;
use super::review::{LastLine, PieceLine};
use super::{solve, suggest};
use crate::app::Content;
use crate::bot::tbp::{self, Protocol, Reply};
use crate::coach::Review;
use crate::error::Error;
use crate::formats::fumen;
use crate::formats::sim;
use crate::formats::stream::Lines;
use crate::formats::tbp::BotMessage;
use crate::formats::text::printable;
use crate::formats::to_json;
use crate::jobs::Progress;
use crate::play::Rank;
use crate::report::judging::judgements;
use crate::train::puzzles_in;
use crate::words::Lang;
use futures_util::StreamExt;
use serde::Serialize;
use serde_json::json;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::pin::pin;

pub enum Failure {
    Because(Error),
    /// The output has already said what was wrong.
    Reported,
    /// Whoever was reading has had enough, which is no fault.
    ClosedPipe,
    /// By Ctrl+C.
    Interrupted,
}

impl From<Error> for Failure {
    fn from(why: Error) -> Failure {
        Failure::Because(why)
    }
}

pub fn cannot_read(path: &Path, cause: impl Into<Error>) -> Error {
    Error::CannotRead {
        // A whole link may have been given as the name.
        name: printable(&path.display().to_string(), 200),
        cause: Box::new(cause.into()),
    }
}

pub fn cannot_write(path: &Path, cause: impl Into<Error>) -> Error {
    Error::CannotWrite {
        name: path.display().to_string(),
        cause: Box::new(cause.into()),
    }
}

pub fn print(line: &str) -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    match out
        .write_all(format!("{line}\n").as_bytes())
        .and_then(|()| out.flush())
    {
        Ok(()) => Ok(()),
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Err(Failure::ClosedPipe),
        Err(error) => Err(cannot_write("stdout".as_ref(), error).into()),
    }
}

pub fn print_json(value: &impl Serialize) -> Result<(), Failure> {
    print(&to_json(value))
}

/// Answers each line of a file, or of standard input. A bad line gets an error, and the rest still run.
fn answer_lines(
    path: Option<&Path>,
    answer: impl Fn(&str) -> Result<String, Error>,
) -> Result<(), Failure> {
    let path = path.filter(|path| !is_standard_input(path));
    let unreadable = |error: io::Error| cannot_read(path.unwrap_or("stdin".as_ref()), error);
    let mut lines = match path {
        Some(path) => Lines::new(File::open(path).map_err(unreadable)?, !path.is_file()),
        None => Lines::new(io::stdin(), true),
    };
    let mut result = Ok(());
    while let Some((number, line)) = lines.next_line().map_err(unreadable)? {
        match line.and_then(|line| answer(&line).map_err(|why| Content::explain(&line, why))) {
            Ok(answer) => print(&answer)?,
            Err(why) => {
                print_json(&json!({"error": why.at_line(number).to_string()}))?;
                result = Err(Failure::Reported);
            }
        }
    }
    result
}

pub fn sim(path: Option<&Path>) -> Result<(), Failure> {
    answer_lines(path, sim::play_line)
}

pub fn solve(path: Option<&Path>) -> Result<(), Failure> {
    answer_lines(path, solve::answer_line)
}

pub fn suggest(path: Option<&Path>, rank: Option<Rank>) -> Result<(), Failure> {
    answer_lines(path, |line| suggest::answer_line(line, rank))
}

/// `after_each` sees the review each time that it has one more verdict.
async fn judge(
    side: &Side,
    progress: &Progress,
    mut after_each: impl FnMut(&Review) -> Result<(), Failure>,
) -> Result<Review, Failure> {
    let mut review = Review::new(&*side.recording, side.seat);
    let mut judged = pin!(judgements(
        side.replay.text(),
        side.round,
        side.player,
        review.turns.len(),
        progress
    ));
    while !review.is_done() {
        review.add_verdict(judged.next().await.as_ref());
        after_each(&review)?;
        progress.pause().await;
    }
    Ok(review)
}

pub fn review(
    path: &Path,
    part: &PartOptions,
    has_boards: bool,
    lang: Lang,
) -> Result<(), Failure> {
    let side = read_side(path, part, lang)?;
    let edition = side.recording.setup().edition;
    let print_piece = move |review: &Review| {
        print_json(&PieceLine::of(
            review,
            review.verdicts.len() - 1,
            edition,
            has_boards,
            lang,
        ))
    };
    let review = finish(
        open_store().job(async move |_, progress| judge(&side, &progress, print_piece).await),
        || false,
    )?;
    print_json(&LastLine::of(&review, lang))
}

pub fn puzzles(path: &Path, part: &PartOptions, lang: Lang) -> Result<(), Failure> {
    let side = read_side(path, part, lang)?;
    let print_all = async move |_, progress| {
        let review = judge(&side, &progress, |_| Ok(())).await?;
        let puzzles = puzzles_in(&review, usize::MAX, &progress).await;
        puzzles
            .iter()
            .try_for_each(|puzzle| print(&puzzle.line(lang)))
    };
    finish(open_store().job(print_all), || false)
}

pub fn tbp(nodes: u32) -> Result<(), Failure> {
    print_json(&tbp::info())?;
    let unreadable = |error: io::Error| cannot_read("stdin".as_ref(), error);
    let mut lines = Lines::new(io::stdin(), true);
    let mut protocol = Protocol::new(nodes as usize);
    while let Some((number, line)) = lines.next_line().map_err(unreadable)? {
        match line.and_then(|line| protocol.hear(&line)) {
            Ok(Reply::Nothing) => {}
            Ok(Reply::Say(message)) => print_json(&message)?,
            Ok(Reply::Quit) => break,
            Err(why) => print_json(&BotMessage::Error {
                reason: why.at_line(number).to_string(),
            })?,
        }
    }
    Ok(())
}

pub fn fumen_pages(text: &str) -> Result<(), Failure> {
    for page in fumen::read(text).map_err(|why| Content::explain(text, why))? {
        print(&sim::write_board(
            &page.board(),
            page.piece.map(|piece| piece.kind),
        ))?;
    }
    Ok(())
}

pub fn fumen_of_replay(path: &Path, part: &PartOptions, lang: Lang) -> Result<(), Failure> {
    let Side {
        recording, seat, ..
    } = read_side(path, part, lang)?;
    let fumen = fumen::of_recording(&*recording, seat)
        .map_err(|why| why.within(&path.display().to_string()))?;
    print(&fumen)
}
