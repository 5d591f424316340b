//! What the store needs from wherever the game is running: files, the date and chance.

use crate::error::Error;
use crate::jobs::Machine;
use std::path::Path;
use std::task::Poll;

/// A browser does some things in its own time. Those return `Poll::Pending`, and are asked again in a later frame.
pub trait Host: Machine {
    /// Makes sure that every file is within reach. A browser may fail to open its database, and is then asked again.
    fn open(&self) -> Poll<Result<(), Error>> {
        Poll::Ready(Ok(()))
    }
    /// `None` if there is no such file, or if only fetching it would tell.
    fn size(&self, name: &str) -> Option<usize>;
    /// `None` if there is no such file. It need not read much past `limit` bytes.
    fn read(&self, name: &str, limit: usize) -> Result<Option<Vec<u8>>, Error>;
    /// Makes an imported replay or a review ready to be read. Every other file always is.
    fn fetch(&self, _name: &str) -> Poll<()> {
        Poll::Ready(())
    }
    /// All or nothing. `durable` asks that it outlast a power cut too, which can be slow.
    fn write(&self, name: &str, bytes: &[u8], durable: bool) -> Result<(), Error>;
    fn begin_batch(&self) -> Box<dyn Batch>;
    fn rename(&self, from: &str, to: &str) -> Result<(), Error>;
    fn remove(&self, name: &str);
    /// The names within a folder. A folder that is not there has none.
    fn list(&self, folder: &str) -> Result<Vec<String>, Error>;
    /// Whether long replays are stored compressed.
    fn packs_replays(&self) -> bool {
        false
    }
    /// A file that the player has dropped or picked. One that is longer than `limit` is not read.
    fn read_given(&self, path: &Path, limit: usize) -> Poll<Result<Given, Error>>;
    /// A moment in local time, as `2026-12-25-093000`.
    fn stamp_at(&self, unix_time: i64) -> String;
    fn stamp(&self) -> String {
        self.stamp_at(self.unix_time())
    }
    /// Seconds since 1970 began, in UTC.
    fn unix_time(&self) -> i64;
    /// Unguessable, because room codes are made of it.
    fn random(&self) -> u64;
}

pub enum Given {
    Whole(Vec<u8>),
    /// With its first bytes, which tell what kind of file it is.
    TooLong(Vec<u8>),
}

/// Files that are written together or not at all. Dropping it before `commit` writes nothing.
pub trait Batch {
    fn add(&mut self, name: &str, bytes: &[u8]) -> Result<(), Error>;
    fn commit(&mut self) -> Poll<Result<(), Error>>;
}
