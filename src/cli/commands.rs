//! The commands that need no window.

use super::review::{LastLine, PieceLine};
use super::solve;
use crate::app::{Content, Launch};
use crate::bot;
use crate::bot::tbp::{self, Protocol, Reply};
use crate::coach::Review;
use crate::editions::Edition;
use crate::error::Error;
use crate::formats::fumen;
use crate::formats::sim;
use crate::formats::stream::Lines;
use crate::formats::tbp::BotMessage;
use crate::formats::to_json;
use crate::import::AnyReplay;
use crate::platform::native::files::{self, Files};
use crate::platform::native::print_error;
use crate::play::{Play, Recording, Replay, Timeline};
use crate::store::Store;
use crate::train::PuzzleFinder;
use crate::words::Lang;
use serde::Serialize;
use serde_json::json;
use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::Path;
use std::time::{Duration, Instant};

const BETWEEN_COUNTS: Duration = Duration::from_millis(100);

pub enum Failure {
    Because(Error),
    /// The output has already said what was wrong.
    Reported,
    /// Whoever was reading has had enough, which is no fault.
    ClosedPipe,
}

impl From<Error> for Failure {
    fn from(why: Error) -> Failure {
        Failure::Because(why)
    }
}

pub fn cannot_read(path: &Path, cause: impl Into<Error>) -> Error {
    Error::CannotRead {
        name: path.display().to_string(),
        cause: Box::new(cause.into()),
    }
}

fn cannot_write(path: &Path, cause: impl Into<Error>) -> Error {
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

/// `-` is standard input, unless a file has that name.
fn is_standard_input(path: &Path) -> bool {
    path == Path::new("-") && !path.exists()
}

fn read_bytes(path: &Path) -> Result<Vec<u8>, Error> {
    let bytes = if is_standard_input(path) {
        files::read_up_to(io::stdin(), sim::MAX_FILE_BYTES)
    } else {
        File::open(path).and_then(|file| files::read_up_to(file, sim::MAX_FILE_BYTES))
    };
    bytes.map_err(|error| cannot_read(path, error))
}

/// `part` is a round and a player, which a replay must have.
fn read_content(path: &Path, part: Option<(usize, usize)>) -> Result<Content, Error> {
    let content = Content::of_file(&path.to_string_lossy(), read_bytes(path)?);
    let content = content.map_err(|why| cannot_read(path, why))?;
    if let (Content::Replay(replay), Some(part)) = (&content, part) {
        check_part(replay, part).map_err(|why| cannot_read(path, why))?;
    }
    Ok(content)
}

fn check_part(replay: &AnyReplay, (round, player): (usize, usize)) -> Result<(), Error> {
    match replay {
        AnyReplay::Imported(import) => import.recording(round, player).map(drop),
        AnyReplay::Ours(_) if round != 1 => Err(Error::NotAnImport.within("--round")),
        AnyReplay::Ours(line) => match line.replay.setup.players.len() {
            players if (1..=players).contains(&player) => Ok(()),
            players => Err(Error::NoSuchPlayer { player, players }.within("--player")),
        },
    }
}

pub fn open_at_launch(path: &Path, launch: &mut Launch) -> Result<(), Error> {
    let opened = launch.open_on(read_content(path, launch.part)?);
    opened.map_err(|why| cannot_read(path, why))
}

fn read_replay(path: &Path, part: Option<(usize, usize)>) -> Result<AnyReplay, Error> {
    match read_content(path, part)? {
        Content::Replay(replay) => Ok(replay),
        other => Err(cannot_read(path, other.misplaced())),
    }
}

/// A game, and the chosen player's seat in it. Any warning about it goes to standard error.
fn read_recording(
    path: &Path,
    part: Option<(usize, usize)>,
    lang: Lang,
) -> Result<(Box<dyn Recording>, usize), Error> {
    let (round, player) = part.unwrap_or((1, 1));
    let (recording, seat): (Box<dyn Recording>, usize) = match read_replay(path, part)? {
        AnyReplay::Ours(line) => (Box::new(Timeline::new(line.replay)), player - 1),
        AnyReplay::Imported(import) => (Box::new(import.recording(round, player)?), 0),
    };
    if let Some(warning) = recording.warning(seat) {
        print_error(&format!("fangkuai: {}", lang.text(warning)));
    }
    Ok((recording, seat))
}

#[derive(Serialize)]
struct ImportLine<'a> {
    round: usize,
    player: usize,
    name: &'a str,
    pieces: u64,
    lines: u64,
    board: Vec<String>,
    verified: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    warning: Option<String>,
}

pub fn import(path: &Path, lang: Lang) -> Result<(), Failure> {
    let AnyReplay::Imported(import) = read_replay(path, None)? else {
        return Err(cannot_read(path, Error::NotAnImport).into());
    };
    for (round, sides) in (1..).zip(&import.rounds) {
        for (player, side) in (1..).zip(sides) {
            print_json(&ImportLine {
                round,
                player,
                name: &side.name,
                pieces: side.pieces(),
                lines: side.lines(),
                board: side.board(),
                verified: side.verified,
                warning: side
                    .warning
                    .as_ref()
                    .map(|warning| lang.text(warning.text())),
            })?;
        }
    }
    Ok(())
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
        match line.and_then(|line| answer(&line)) {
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

pub fn review(path: &Path, part: Option<(usize, usize)>, lang: Lang) -> Result<(), Failure> {
    let (recording, seat) = read_recording(path, part, lang)?;
    let mut review = Review::new(&*recording, seat);
    while review.judge_next().is_some() {
        print_json(&PieceLine::of(&review, review.verdicts.len() - 1, lang))?;
    }
    print_json(&LastLine::of(&review, lang))
}

pub fn puzzles(path: &Path, part: Option<(usize, usize)>, lang: Lang) -> Result<(), Failure> {
    let (recording, seat) = read_recording(path, part, lang)?;
    let mut review = Review::new(&*recording, seat);
    while review.judge_next().is_some() {}
    let mut finder = PuzzleFinder::new(&review);
    while !finder.is_done() {
        if let Some(puzzle) = finder.step(&review) {
            print(&puzzle.line(lang))?;
        }
    }
    Ok(())
}

#[derive(Serialize)]
pub struct BotLine {
    pieces: u64,
    lines: u64,
    score: u64,
    attack: u64,
    over: bool,
}

impl BotLine {
    pub fn of(play: &Play, seat: usize) -> BotLine {
        let status = play.seats[seat].well.status();
        BotLine {
            pieces: play.pieces(seat),
            lines: status.lines,
            score: status.score,
            attack: status.attack,
            over: status.end.is_some(),
        }
    }
}

/// A long game should not be played for a file that cannot be written.
pub fn check_writable(record: Option<&Path>) -> Result<(), Error> {
    let has_folder = |path| Path::new(".").join(path).parent().is_some_and(Path::is_dir);
    match record {
        Some(path) if path.is_dir() || !has_folder(path) => {
            Err(cannot_write(path, Error::NotInAFolder))
        }
        _ => Ok(()),
    }
}

pub fn write_replay(record: Option<&Path>, replay: &Replay, outcome: &Play) -> Result<(), Error> {
    let Some(path) = record else {
        return Ok(());
    };
    let text = sim::write_replay(replay, outcome)?;
    files::write_whole(path, text.as_bytes(), true).map_err(|error| cannot_write(path, error))
}

pub fn bot(
    edition: Edition,
    seed: Option<u64>,
    pieces: u64,
    record: Option<&Path>,
) -> Result<(), Failure> {
    check_writable(record)?;
    let is_watched = io::stderr().is_terminal();
    let mut shown_at: Option<Instant> = None;
    let session = bot::autoplay(
        edition,
        seed.unwrap_or(files::random() >> 11),
        pieces,
        |placed| {
            if is_watched && shown_at.is_none_or(|at| at.elapsed() > BETWEEN_COUNTS) {
                let _ = write!(io::stderr(), "\r{placed} / {pieces}");
                shown_at = Some(Instant::now());
            }
        },
    );
    if shown_at.is_some() {
        let _ = write!(io::stderr(), "\r{:60}\r", "");
    }
    let recorded = write_replay(record, session.replay(), session.play());
    print_json(&BotLine::of(session.play(), 0))?;
    Ok(recorded?)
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
    for page in fumen::read(text)? {
        print(&sim::write_board(
            &page.board(),
            page.piece.map(|piece| piece.kind),
        ))?;
    }
    Ok(())
}

pub fn fumen_of_replay(
    path: &Path,
    part: Option<(usize, usize)>,
    lang: Lang,
) -> Result<(), Failure> {
    let (recording, seat) = read_recording(path, part, lang)?;
    let fumen = fumen::of_recording(&*recording, seat)
        .map_err(|why| why.within(&path.display().to_string()))?;
    print(&fumen)
}

pub fn back_up(path: &Path) -> Result<(), Failure> {
    let text = Store::new(Box::new(Files::new())).back_up()?;
    Ok(files::write_whole(path, text.as_bytes(), true)
        .map_err(|error| cannot_write(path, error))?)
}

pub fn restore(path: &Path) -> Result<(), Failure> {
    let restored = match read_content(path, None)? {
        Content::Backup(bytes) => Store::new(Box::new(Files::new())).restore(&bytes),
        other => Err(other.misplaced()),
    };
    let new_games = restored.map_err(|why| why.within(&path.display().to_string()))?;
    print_json(&json!({"new_games": new_games}))
}
