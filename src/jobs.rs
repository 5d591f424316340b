//! Long work, written as straight `async` code. A screen runs its job for a part of each frame, and a command runs
//! it to its end.

use crate::game::Millis;
use std::cell::Cell;
use std::future::poll_fn;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

/// How long a job may go on for in one frame.
const TIME_PER_FRAME: Millis = 8;

/// Dropping it stops it.
pub struct Job<T> {
    /// `None` once it is done.
    work: Option<Pin<Box<dyn Future<Output = T>>>>,
    pub progress: Progress,
}

/// What a job and whoever waits for it both see.
#[derive(Clone)]
pub struct Progress(Rc<Shared>);

struct Shared {
    now: Box<dyn Fn() -> Millis>,
    deadline: Cell<Millis>,
    counts: Cell<(usize, usize)>,
    is_cancelled: Cell<bool>,
}

impl<T> Job<T> {
    pub fn new(
        now: impl Fn() -> Millis + 'static,
        work: impl AsyncFnOnce(Progress) -> T + 'static,
    ) -> Job<T> {
        let progress = Progress(Rc::new(Shared {
            now: Box::new(now),
            deadline: Cell::default(),
            counts: Cell::new((0, 1)),
            is_cancelled: Cell::default(),
        }));
        let its_own = progress.clone();
        Job {
            work: Some(Box::pin(async move { work(its_own).await })),
            progress,
        }
    }

    /// Goes on for one frame. It returns the result once, when there is one.
    pub fn run(&mut self) -> Option<T> {
        let shared = &self.progress.0;
        shared.deadline.set((shared.now)() + TIME_PER_FRAME);
        // Nothing has to wake a job, because it is asked again in every frame.
        let mut context = Context::from_waker(Waker::noop());
        let Poll::Ready(result) = self.work.as_mut()?.as_mut().poll(&mut context) else {
            return None;
        };
        self.work = None;
        Some(result)
    }

    pub fn is_done(&self) -> bool {
        self.work.is_none()
    }
}

impl Progress {
    /// Lets a frame be drawn, if this one's time is used up.
    pub async fn pause(&self) {
        let mut is_late = (self.0.now)() >= self.0.deadline.get();
        poll_fn(|_| match std::mem::take(&mut is_late) {
            true => Poll::Pending,
            false => Poll::Ready(()),
        })
        .await
    }

    /// Notes how much is done, and then pauses.
    pub async fn reach(&self, done: usize, total: usize) {
        self.0.counts.set((done, total));
        self.pause().await
    }

    /// How much is done, and of how much.
    pub fn counts(&self) -> (usize, usize) {
        self.0.counts.get()
    }

    /// Asks the job to stop at the next place where it safely can.
    pub fn cancel(&self) {
        self.0.is_cancelled.set(true);
    }

    pub fn is_cancelled(&self) -> bool {
        self.0.is_cancelled.get()
    }
}
