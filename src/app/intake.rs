//! Taking in many files: reading them one at a time, and adding their replays to the library.

use super::Content;
use crate::error::Error;
use crate::formats::packed::{MAX_FILES, Zip};
use crate::formats::sim::MAX_FILE_BYTES;
use crate::formats::text::printable;
use crate::import::AnyReplay;
use crate::store::adding::{Adder, Addition, Writing};
use crate::store::records::Entry;
use crate::store::{Host, Store};
use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::task::{Poll, ready};

/// A file's name, safe to show, and what it holds.
pub type NamedContent = (String, Result<Content, Error>);

/// The files that were given, with each zip among them opened in its turn.
#[derive(Default)]
pub struct Intake {
    paths: VecDeque<PathBuf>,
    /// The first of `paths` has turned out to be of a kind that may be this long.
    longer_limit: Option<usize>,
    zip: Option<(String, Zip)>,
    /// A paste or a link, which needs no reading.
    given: Option<NamedContent>,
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
        Intake {
            given: Some((name, Ok(content))),
            ..Intake::default()
        }
    }

    /// How many files have been read, and of how many. The total grows when a zip is opened.
    pub fn progress(&self) -> (usize, usize) {
        let in_zip = self.zip.as_ref().map_or(0, |(_, zip)| zip.files_left());
        let left = self.paths.len() + in_zip + usize::from(self.given.is_some());
        (self.done, self.done + left)
    }

    pub fn next(&mut self, host: &dyn Host) -> Poll<Option<NamedContent>> {
        loop {
            let next = ready!(self.next_whole(host));
            if let Some((name, Ok(Content::Zip(zip)))) = next {
                self.zip = Some((name, zip));
                continue;
            }
            self.done += usize::from(next.is_some());
            return Poll::Ready(next);
        }
    }

    /// Like `next`, but a zip of several files comes as it is.
    pub fn next_whole(&mut self, host: &dyn Host) -> Poll<Option<NamedContent>> {
        match self.given.take().or_else(|| self.next_in_zip()) {
            None => self.next_path(host),
            next => Poll::Ready(next),
        }
    }

    fn next_in_zip(&mut self) -> Option<NamedContent> {
        let (zip_name, zip) = self.zip.as_mut()?;
        let (name, bytes) = zip.next_file(|_| MAX_FILE_BYTES)?;
        let content = bytes.and_then(|bytes| Content::of_unzipped(&name, bytes));
        Some((format!("{zip_name}/{}", printable(&name, 80)), content))
    }

    fn next_path(&mut self, host: &dyn Host) -> Poll<Option<NamedContent>> {
        let Some(path) = self.paths.front() else {
            return Poll::Ready(None);
        };
        let limit = self.longer_limit.unwrap_or(MAX_FILE_BYTES);
        let bytes = ready!(host.read_given(path, limit));
        if let Ok(start) = &bytes
            && start.len() > limit
            && Content::max_bytes(start) > limit
        {
            self.longer_limit = Some(Content::max_bytes(start));
            return Poll::Pending;
        }
        let name = name_of(path);
        self.longer_limit = None;
        self.paths.pop_front();
        let content = bytes.and_then(|bytes| Content::of_file(&name, bytes));
        Poll::Ready(Some((name, content)))
    }
}

fn name_of(path: &Path) -> String {
    let name = path.file_name().unwrap_or(path.as_os_str());
    printable(&name.to_string_lossy(), 80)
}

/// What came of some files.
#[derive(Default)]
pub struct Report {
    pub added: usize,
    pub already_there: usize,
    /// Each file's name, and the cause.
    pub refused: Vec<(String, Error)>,
    /// Those that were never tried, because the player cancelled.
    pub skipped: usize,
}

impl Report {
    pub fn lacked_room(&self) -> bool {
        self.refused.iter().any(|(_, why)| why.is_lack_of_room())
    }
}

/// Adds each replay of an intake to the library.
pub struct Adding {
    intake: Intake,
    adder: Adder,
    /// The replays that `adder` has to read before it can begin.
    preparation: usize,
    writing: Option<(String, Writing)>,
    is_cancelled: bool,
    pub report: Report,
    /// The last replay that was read, and its entry if it is stored.
    pub last: Option<(AnyReplay, Option<Entry>)>,
}

impl Adding {
    pub fn new(intake: Intake, store: &Store) -> Adding {
        let adder = Adder::new(store);
        Adding {
            intake,
            preparation: adder.steps_left(),
            adder,
            writing: None,
            is_cancelled: false,
            report: Report::default(),
            last: None,
        }
    }

    pub fn progress(&self) -> (usize, usize) {
        match self.adder.steps_left() {
            0 => self.intake.progress(),
            left => (self.preparation - left, self.preparation),
        }
    }

    /// What has been added stays.
    pub fn cancel(&mut self) {
        self.is_cancelled = true;
    }

    /// Other games may have been stored meanwhile.
    pub fn look_again(&mut self, store: &Store) {
        self.adder = Adder::new(store);
        self.preparation = self.adder.steps_left();
    }

    /// Does one file at most. It is ready when all are done.
    pub fn step(&mut self, store: &Store) -> Poll<()> {
        ready!(self.finish_writing());
        if self.is_cancelled {
            let (done, total) = self.intake.progress();
            self.report.skipped = total - done;
            return Poll::Ready(());
        }
        ready!(self.adder.prepare(store));
        if let Some((name, content)) = ready!(self.intake.next(&*store.host))
            && let Err(why) = content.and_then(|content| self.add(&name, content, store))
        {
            self.report.refused.push((name, why));
        }
        ready!(self.finish_writing());
        let (done, total) = self.intake.progress();
        if done < total {
            Poll::Pending
        } else {
            Poll::Ready(())
        }
    }

    fn add(&mut self, name: &str, content: Content, store: &Store) -> Result<(), Error> {
        let Content::Replay(replay) = content else {
            return Err(content.misplaced());
        };
        let addition = self.adder.add(&replay, store);
        self.last = Some((replay, None));
        match addition? {
            Addition::Writing(writing) => self.writing = Some((name.into(), writing)),
            Addition::AlreadyThere(entry) => {
                self.report.already_there += 1;
                self.note_stored(entry);
            }
        }
        Ok(())
    }

    fn finish_writing(&mut self) -> Poll<()> {
        if let Some((name, writing)) = &mut self.writing {
            match ready!(self.adder.finish(writing)) {
                Ok(entry) => {
                    self.report.added += 1;
                    self.note_stored(entry);
                }
                Err(why) => self.report.refused.push((name.clone(), why)),
            }
        }
        self.writing = None;
        Poll::Ready(())
    }

    fn note_stored(&mut self, entry: Entry) {
        if let Some((_, stored)) = &mut self.last {
            *stored = Some(entry);
        }
    }
}
