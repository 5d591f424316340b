//! Web Workers, each with its own copy of the game. `workers.js` is the other half.

use super::store::BrowserStore;
use super::{call, call_for_bytes, page_now};
use crate::app::tasks;
use crate::game::Millis;
use crate::jobs::{Machine, Worker};
use std::task::Poll;

/// By the number that the page knows it by.
struct WebTask(String);

impl WebTask {
    fn answer(&self) -> Poll<Option<Vec<u8>>> {
        match call_for_bytes("answerOfTask", &self.0) {
            Ok(answer) if answer.is_empty() => Poll::Pending,
            answer => Poll::Ready(answer.ok()),
        }
    }
}

impl Drop for WebTask {
    fn drop(&mut self) {
        call("dropTask", &self.0);
    }
}

impl Machine for BrowserStore {
    fn now(&self) -> Millis {
        page_now() as Millis
    }

    fn cores(&self) -> usize {
        call("cores", "").parse().unwrap_or(0)
    }

    /// The page asks for a frame by itself, when a worker or the storage has answered.
    fn time_between_looks(&self) -> Millis {
        500
    }

    fn start(&self, request: &[u8]) -> Option<Worker> {
        let number = call_for_bytes("startTask", request).ok()?;
        let task = WebTask(String::from_utf8(number).ok()?);
        Some(Box::new(move || task.answer()))
    }
}

/// A worker calls this for each request, and never calls `main`.
#[unsafe(no_mangle)]
extern "C" fn work() {
    let request = call_for_bytes("request", "").unwrap_or_default();
    if let Some(answer) = tasks::work(request, || true) {
        let _ = call_for_bytes("answer", answer);
    }
}
