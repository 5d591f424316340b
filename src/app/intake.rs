//! Taking in many files: reading them one at a time, and adding their replays to the library.

use super::Content;
use crate::error::Error;
use crate::formats::packed::{self, MAX_FILES, Zip};
use crate::formats::sim::MAX_FILE_BYTES;
use crate::formats::text::printable;
use crate::import::AnyReplay;
use crate::jobs::Progress;
use crate::store::adding::{Adder, Place};
use crate::store::{Given, Host, Store, Summary};
use std::collections::VecDeque;
use std::future::poll_fn;
use std::path::{Path, PathBuf};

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
        match poll_fn(|_| host.read_given(path, limit)).await? {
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

    async fn add(&mut self, name: &str, replay: AnyReplay, adder: &mut Adder) -> Result<(), Error> {
        let summary = Summary::of_any(&replay);
        let rounds_left_out = summary.rounds_left_out;
        if let Place::Taken(_) = adder.add(replay.text().as_bytes(), summary).await? {
            self.already_there += 1;
        } else {
            self.added += 1;
            self.rounds_left_out += rounds_left_out;
        }
        if rounds_left_out > 0
            && let AnyReplay::Ours(line) = replay
            && let Err(why) = line.check(&line.replay.outcome())
        {
            self.doubted.push((name.into(), why));
        }
        Ok(())
    }
}

/// Adds each replay to the library. If it is cancelled, what has been added stays.
pub async fn add_all(mut intake: Intake, store: &Store, progress: &Progress) -> Report {
    let mut report = Report::default();
    let mut adder = Adder::new(store, progress).await;
    while !progress.is_cancelled()
        && let Some((name, file)) = intake.next(&*store.host).await
    {
        let added = match replay_in(&name, file) {
            Ok(replay) => report.add(&name, replay, &mut adder).await,
            Err(why) => Err(why),
        };
        if let Err(why) = added {
            report.refused.push((name, why));
        }
        let (done, total) = intake.counts();
        if done < total {
            progress.reach(done, total).await;
        }
    }
    let (done, total) = intake.counts();
    report.skipped = total - done;
    report
}
