//! The commands that need no window.

use super::files;
use crate::bot::coach::Review;
use crate::bot::tbp::{self, Protocol, Reply};
use crate::editions::Edition;
use crate::lang::Lang;
use crate::sim::stream::Lines;
use crate::sim::{self, Line, Match};
use crate::{bot, fumen};
use serde_json::json;
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::time::{Duration, Instant};

pub enum Failure {
    Because(String),
    /// The output has already said what was wrong.
    Reported,
    /// Whoever was reading has had enough, which is no fault.
    ClosedPipe,
}

impl From<String> for Failure {
    fn from(why: String) -> Failure {
        Failure::Because(why)
    }
}

/// Unlike `eprintln!`, this cannot panic.
pub fn complain(line: &str) {
    let _ = writeln!(io::stderr(), "{line}");
}

fn print(line: impl Display) -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    out.write_all(format!("{line}\n").as_bytes())
        .and_then(|()| out.flush())
        .map_err(|error| match error.kind() {
            io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
            _ => format!("cannot write the output: {error}").into(),
        })
}

/// `-` is standard input, unless a file has that name.
fn is_standard_input(path: &Path) -> bool {
    path == Path::new("-") && !path.exists()
}

pub fn read_replay(path: &Path) -> Result<Line, String> {
    let bytes = match is_standard_input(path) {
        true => files::read_up_to(io::stdin(), sim::MOST_FILE_BYTES),
        false => {
            std::fs::File::open(path).and_then(|file| files::read_up_to(file, sim::MOST_FILE_BYTES))
        }
    };
    let line = bytes
        .map_err(|error| error.to_string())
        .and_then(|bytes| sim::read_file(&bytes));
    line.map_err(|why| format!("cannot read {}: {why}", path.display()))
}

pub fn sim(path: Option<&Path>) -> Result<(), Failure> {
    let path = path.filter(|path| !is_standard_input(path));
    let unreadable = |error: io::Error| {
        format!(
            "cannot read {}: {error}",
            path.unwrap_or("the input".as_ref()).display()
        )
    };
    let mut lines = match path {
        Some(path) => std::fs::File::open(path).and_then(|file| Lines::new(file, !path.is_file())),
        None => Lines::new(io::stdin(), true),
    }
    .map_err(unreadable)?;
    let mut result = Ok(());
    while let Some((number, line)) = lines.next_line().map_err(unreadable)? {
        print(
            line.and_then(|line| sim::play_line(&line))
                .unwrap_or_else(|why| {
                    result = Err(Failure::Reported);
                    json!({"error": format!("line {number}: {why}")}).to_string()
                }),
        )?;
    }
    result
}

pub fn review(path: &Path, lang: Lang) -> Result<(), Failure> {
    let review = Review::new(&read_replay(path)?.replay);
    let mut review = review.map_err(|why| format!("cannot review {}: {why}", path.display()))?;
    let mut piece = 0;
    while let Some(verdict) = review.judge_next() {
        piece += 1;
        let grade = json!(verdict.grade.name(Lang::En));
        let reason = json!(verdict.reason.text(lang));
        print(format_args!(
            r#"{{"piece":{piece},"grade":{grade},"reason":{reason}}}"#
        ))?;
    }
    print(json!({"accuracy": review.accuracy()}))
}

pub fn bot(
    edition: Edition,
    seed: Option<u64>,
    pieces: u64,
    record: Option<&Path>,
) -> Result<(), Failure> {
    // A long game should not be played for a file that cannot be written.
    if let Some(path) = record.filter(|path| {
        path.is_dir() || !Path::new(".").join(path).parent().is_some_and(Path::is_dir)
    }) {
        return Err(format!(
            "cannot write {}: it is not a file in a folder that exists",
            path.display()
        )
        .into());
    }
    let on_terminal = io::stderr().is_terminal();
    let mut shown_at = None::<Instant>;
    let session = bot::autoplay(
        edition,
        seed.unwrap_or(files::random() >> 11),
        pieces,
        |placed| {
            if on_terminal && shown_at.is_none_or(|at| at.elapsed() > Duration::from_millis(100)) {
                let _ = write!(io::stderr(), "\r{placed} / {pieces} pieces");
                shown_at = Some(Instant::now());
            }
        },
    );
    if shown_at.is_some() {
        let _ = write!(io::stderr(), "\r{:60}\r", "");
    }
    let recorded = record.map_or(Ok(()), |path| {
        let text = sim::write_replay(
            session.replay(),
            Match {
                bots: [5, 0],
                ..Match::default()
            },
            session.play(),
        )?;
        files::write_whole(path, &text, true)
            .map_err(|error| format!("cannot write {}: {error}", path.display()))
    });
    let status = session.play().well().status();
    let pieces = session.play().seats[0].figures.pieces;
    let lines = status.lines;
    let score = status.score;
    let attack = status.attack;
    let over = status.end.is_some();
    print(format_args!(
        r#"{{"pieces":{pieces},"lines":{lines},"score":{score},"attack":{attack},"over":{over}}}"#
    ))?;
    Ok(recorded?)
}

pub fn tbp(nodes: u32) -> Result<(), Failure> {
    print(tbp::info())?;
    let unreadable = |error: io::Error| format!("cannot read the input: {error}");
    let mut lines = Lines::new(io::stdin(), true).map_err(unreadable)?;
    let mut protocol = Protocol::new(nodes as usize);
    while let Some((number, line)) = lines.next_line().map_err(unreadable)? {
        match line.and_then(|line| protocol.hear(&line)) {
            Ok(Reply::Nothing) => {}
            Ok(Reply::Say(message)) => print(message)?,
            Ok(Reply::Quit) => break,
            Err(why) => print(json!({"type": "error", "reason": format!("line {number}: {why}")}))?,
        }
    }
    Ok(())
}

pub fn fumen_pages(text: &str) -> Result<(), Failure> {
    fumen::read(text)?.iter().try_for_each(|page| {
        print(sim::write_board(
            &page.board(),
            page.piece.map(|piece| piece.kind),
        ))
    })
}

pub fn fumen_of_replay(path: &Path) -> Result<(), Failure> {
    print(
        fumen::of_replay(&read_replay(path)?.replay)
            .map_err(|why| format!("{}: {why}", path.display()))?,
    )
}
