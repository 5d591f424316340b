//! Finished reviews. Each can be worked out again, so a backup leaves them out and a failed write is not reported.

use super::{REVIEWS, Store};
use crate::coach::Review;
use std::task::{Poll, ready};

fn path(key: &str) -> String {
    format!("{REVIEWS}/{key}.json")
}

impl Store {
    /// `None` if there is none, or it cannot be read.
    pub fn read_worked_out(&self, key: &str) -> Poll<Option<Vec<u8>>> {
        ready!(self.host.fetch(&path(key)));
        Poll::Ready(self.read(&path(key)).ok().flatten())
    }

    pub fn keep_worked_out(&self, key: &str, text: &str) {
        let _ = self.host.write(&path(key), text.as_bytes(), false);
    }

    /// Fills a review in from its stored copy. Returns whether there was one.
    pub fn restore_review(&self, review: &mut Review) -> Poll<bool> {
        let file = ready!(self.read_worked_out(&review.key()));
        Poll::Ready(file.is_some_and(|file| review.restore(&file)))
    }

    pub fn keep_review(&self, review: &Review) {
        self.keep_worked_out(&review.key(), &review.write());
    }
}
