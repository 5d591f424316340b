//! The store in a browser. `storage.js` and `files.js` are the other half.

use super::{call, call_for_bytes};
use crate::error::Error;
use crate::store::{Batch, Given, Host};
use std::cell::Cell;
use std::path::Path;
use std::task::Poll;

#[derive(Default)]
pub struct BrowserStore {
    batches: Cell<u64>,
}

/// By the number that the page knows it by.
struct BrowserBatch(u64);

fn is_done(name: &str, data: &str) -> Poll<Result<(), Error>> {
    match &call_for_bytes(name, data)?[..] {
        b"true" => Poll::Ready(Ok(())),
        _ => Poll::Pending,
    }
}

impl Host for BrowserStore {
    fn open(&self) -> Poll<Result<(), Error>> {
        is_done("openStorage", "")
    }

    fn size(&self, name: &str) -> Option<usize> {
        call("size", name).parse().ok()
    }

    fn read(&self, name: &str, _: usize) -> Result<Option<Vec<u8>>, Error> {
        // The page puts a mark before a file, which tells an empty one from none.
        let answer = call_for_bytes("read", name)?;
        Ok(answer.split_first().map(|(_, file)| file.into()))
    }

    fn fetch(&self, name: &str) -> Poll<()> {
        match &*call("fetch", name) {
            "false" => Poll::Pending,
            _ => Poll::Ready(()),
        }
    }

    fn write(&self, name: &str, bytes: &[u8], _: bool) -> Result<(), Error> {
        let text = String::from_utf8_lossy(bytes);
        call_for_bytes("write", format!("{name}\n{text}")).map(drop)
    }

    fn begin_batch(&self) -> Box<dyn Batch> {
        self.batches.update(|count| count + 1);
        Box::new(BrowserBatch(self.batches.get()))
    }

    fn rename(&self, from: &str, to: &str) -> Result<(), Error> {
        let contents = self.read(from, usize::MAX)?.unwrap_or_default();
        self.write(to, &contents, true)?;
        self.remove(from);
        Ok(())
    }

    fn remove(&self, name: &str) {
        call("remove", name);
    }

    fn list(&self, folder: &str) -> Result<Vec<String>, Error> {
        let names = call_for_bytes("list", folder)?;
        Ok(String::from_utf8_lossy(&names)
            .lines()
            .map(Into::into)
            .collect())
    }

    fn packs_replays(&self) -> bool {
        true
    }

    fn read_given(&self, path: &Path, limit: usize) -> Poll<Result<Given, Error>> {
        let mut answer = call_for_bytes("readGiven", format!("{limit}\n{}", path.display()))?;
        // The last byte says whether the file was too long.
        match answer.pop() {
            Some(0) => Poll::Ready(Ok(Given::Whole(answer))),
            Some(_) => Poll::Ready(Ok(Given::TooLong(answer))),
            None => Poll::Pending,
        }
    }

    fn stamp_at(&self, unix_time: i64) -> String {
        call("stamp", &unix_time.to_string())
    }

    fn unix_time(&self) -> i64 {
        call("unixTime", "").parse().unwrap_or_default()
    }

    fn random(&self) -> u64 {
        call("random", "").parse().unwrap_or_default()
    }
}

impl Batch for BrowserBatch {
    fn add(&mut self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        let text = String::from_utf8_lossy(bytes);
        call_for_bytes("addToBatch", format!("{}\n{name}\n{text}", self.0)).map(drop)
    }

    fn commit(&mut self) -> Poll<Result<(), Error>> {
        is_done("commitBatch", &self.0.to_string())
    }
}

impl Drop for BrowserBatch {
    fn drop(&mut self) {
        call("dropBatch", &self.0.to_string());
    }
}
