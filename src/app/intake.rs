//! Taking in many files: reading them one at a time, and adding their replays to the library.

use super::Content;
use crate::error::Error;
use crate::formats::packed::{self, MAX_FILES, Zip};
use crate::formats::sim::MAX_FILE_BYTES;
use crate::formats::text::printable;
use crate::import::AnyReplay;
use crate::jobs::until;
use crate::jobs::{Progress, Task};
use crate::store::adding::{Adder, Place};
use crate::store::{Examined, Given, Host, Store};
use futures_util::stream::{self, Stream, StreamExt};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::pin::pin;

/// A file's name, safe to show, and its bytes.
pub type NamedFile = (String, Result<Vec<u8>, Error>);

/// The files that were given, with each zip among them opened in its turn.
#[derive(Default)]
pub struct Intake {
    paths: VecDeque<PathBuf>,
    zip: Option<(String, Zip)>,
    /// A paste or a link, which needs no reading.
    given: Option<NamedFile>,
    done: usize,
}

impl Intake {
    pub fn of_paths(paths: Vec<PathBuf>) -> Result<Intake, Error> {
        match paths.len() {
            0 => Err(Error::NoFiles),
            count if count > MAX_FILES => Err(Error::TooManyFiles(MAX_FILES)),
            _ => Ok(Intake {
                paths: paths.into(),
                ..Intake::default()
            }),
        }
    }

    pub fn of_content(name: String, content: Content) -> Intake {
        let mut intake = Intake::default();
        match content {
            Content::Zip(zip) => intake.zip = Some((name, zip)),
            Content::Replay(replay) => intake.given = Some((name, Ok(replay.text().into()))),
            other => intake.given = Some((name, Err(other.misplaced()))),
        }
        intake
    }

    /// How many files have been read, and of how many. The total grows when a zip is opened.
    pub fn counts(&self) -> (usize, usize) {
        let in_zip = self.zip.as_ref().map_or(0, |(_, zip)| zip.files_left());
        let left = self.paths.len() + in_zip + usize::from(self.given.is_some());
        (self.done, self.done + left)
    }

    pub async fn next(&mut self, host: &dyn Host) -> Option<NamedFile> {
        while self.given.is_none() {
            self.given = self.next_in_zip();
            if self.given.is_none() {
                let path = self.paths.pop_front()?;
                self.take_up(name_of(&path), read_given(&path, host).await);
            }
        }
        self.done += 1;
        self.given.take()
    }

    /// The workers play the files through. Each comes back in its turn, with its name and the number of files that
    /// were known of by then.
    pub fn examine_each(
        self,
        host: &dyn Host,
        progress: &Progress,
    ) -> impl Stream<Item = (String, Result<Examined, Error>, usize)> {
        let files = stream::unfold(self, async |mut intake| {
            let file = intake.next(host).await?;
            Some(((file, intake.counts().1), intake))
        });
        let examine = async |((name, file), total): (NamedFile, usize)| {
            let packs = host.packs_replays();
            let task = ReadFile {
                name: name.clone(),
                packs,
            };
            let game = match &file {
                Ok(bytes) if !bytes.is_empty() => progress.ask(task, bytes).await,
                _ => None,
            };
            let here = || Ok(Examined::of(&replay_in(&name, file)?, packs));
            let game = game.map_or_else(here, Ok);
            (name, game, total)
        };
        files.map(examine).buffered(progress.cores() + 1)
    }

    fn take_up(&mut self, name: String, file: Result<Vec<u8>, Error>) {
        match file {
            Ok(bytes) if packed::is_zip(&bytes) => match Zip::open(bytes) {
                Ok(zip) if zip.files_left() == 0 => self.given = Some((name, Err(Error::NoFiles))),
                Ok(zip) => self.zip = Some((name, zip)),
                Err(why) => self.given = Some((name, Err(why))),
            },
            file => self.given = Some((name, file)),
        }
    }

    fn next_in_zip(&mut self) -> Option<NamedFile> {
        let (zip_name, zip) = self.zip.as_mut()?;
        let (name, bytes) = zip.next_file(|_| MAX_FILE_BYTES)?;
        Some((format!("{zip_name}/{}", printable(&name, 80)), bytes))
    }
}

pub fn name_of(path: &Path) -> String {
    let name = path.file_name().unwrap_or(path.as_os_str());
    printable(&name.to_string_lossy(), 80)
}

/// A file that is too long for its kind is refused without being read.
pub async fn read_given(path: &Path, host: &dyn Host) -> Result<Vec<u8>, Error> {
    let mut limit = MAX_FILE_BYTES;
    loop {
        match until(|| host.read_given(path, limit)).await? {
            Given::Whole(bytes) => return Ok(bytes),
            Given::TooLong(start) if Content::max_bytes(&start) > limit => {
                limit = Content::max_bytes(&start)
            }
            Given::TooLong(start) => return Err(Content::too_long(&start)),
        }
    }
}

/// For the places that take only replays.
pub fn replay_in(name: &str, file: Result<Vec<u8>, Error>) -> Result<AnyReplay, Error> {
    match Content::of_unzipped(name, file?)? {
        Content::Replay(replay) => Ok(replay),
        other => Err(other.misplaced()),
    }
}

/// For a file that the player has given. The answer is `None` if it is no replay, and reading it again gives the cause.
#[derive(Deserialize, Serialize)]
pub struct ReadFile {
    name: String,
    packs: bool,
}

impl Task for ReadFile {
    const NAME: &str = "read_file";
    type Output = Option<Examined>;

    async fn run(self, file: &[u8], _: &Progress) -> Option<Examined> {
        let replay = replay_in(&self.name, Ok(file.into())).ok()?;
        Some(Examined::of(&replay, self.packs))
    }
}

/// What came of some files.
#[derive(Default)]
pub struct Report {
    pub added: usize,
    pub already_there: usize,
    /// Each file's name, and the cause.
    pub refused: Vec<(String, Error)>,
    /// Replays of ours that were kept, but do not give the result that they record.
    pub doubted: Vec<(String, Error)>,
    /// In the games that were added.
    pub rounds_left_out: u32,
    /// Those that were never tried, because the player cancelled.
    pub skipped: usize,
}

impl Report {
    pub fn lacked_room(&self) -> bool {
        self.refused.iter().any(|(_, why)| why.is_lack_of_room())
    }

    async fn add(&mut self, name: &str, game: Examined, adder: &mut Adder) -> Result<(), Error> {
        let rounds_left_out = game.summary.rounds_left_out;
        let doubt =
            (rounds_left_out > 0 && game.moves.is_none()).then(|| doubt_about(&game.stored));
        if let Place::Taken(_) = adder.add(game).await? {
            self.already_there += 1;
        } else {
            self.added += 1;
            self.rounds_left_out += rounds_left_out;
        }
        self.doubted
            .extend(doubt.flatten().map(|why| (name.into(), why)));
        Ok(())
    }
}

fn doubt_about(stored: &str) -> Option<Error> {
    match Content::of_text(stored) {
        Ok(Content::Replay(AnyReplay::Ours(own))) => own.doubt,
        _ => None,
    }
}

/// Adds each replay to the library. If it is cancelled, what has been added stays.
pub async fn add_all(intake: Intake, store: &Store, progress: &Progress) -> Report {
    let mut report = Report::default();
    let mut adder = Adder::new(store, progress).await;
    report.skipped = intake.counts().1;
    let mut games = pin!(intake.examine_each(&*store.host, progress));
    let mut done = 0;
    while !progress.is_cancelled()
        && let Some((name, game, total)) = games.next().await
    {
        let added = match game {
            Ok(game) => report.add(&name, game, &mut adder).await,
            Err(why) => Err(why),
        };
        report.refused.extend(added.err().map(|why| (name, why)));
        done += 1;
        report.skipped = total - done;
        if done < total {
            progress.reach(done, total).await;
        }
    }
    report
}
