//! Long work, written as straight `async` code. A screen runs its job for a part of each frame, and a command runs
//! it to its end. A job hands its heavy parts to workers as `Task`s, which are bytes in and bytes out.

use crate::formats::to_json;
use crate::game::Millis;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::cell::Cell;
use std::future::poll_fn;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

/// How long a job may go on for in one frame.
const TIME_PER_FRAME: Millis = 8;

/// What jobs need from wherever the game is running.
pub trait Machine {
    /// A clock that never goes back.
    fn now(&self) -> Millis;

    /// How many workers can be busy at once.
    fn cores(&self) -> usize {
        0
    }

    /// How often a job that waits looks for its answer. Each look draws a frame, which takes time from the workers.
    fn time_between_looks(&self) -> Millis {
        25
    }

    /// Gives a request to a thread or a Web Worker.
    fn start(&self, _request: &[u8]) -> Option<Worker> {
        None
    }
}

/// It is asked until it has its answer, which is `None` if it failed. Dropping it stops it.
pub type Worker = Box<dyn FnMut() -> Poll<Option<Vec<u8>>>>;

/// Heavy work on one file. `app::tasks` lists every kind, so that a worker can tell them apart.
pub trait Task: Serialize + DeserializeOwned {
    const NAME: &str;
    type Output: Serialize + DeserializeOwned;

    async fn run(self, file: &[u8], progress: &Progress) -> Self::Output;
}

/// A request is three lines: the task's name, the task as JSON, and the file. `None` if it is for another task.
pub async fn answer<T: Task>(request: &[u8], progress: &Progress) -> Option<Vec<u8>> {
    let mut lines = request.splitn(3, |&byte| byte == b'\n');
    if lines.next()? != T::NAME.as_bytes() {
        return None;
    }
    let task: T = serde_json::from_slice(lines.next()?).ok()?;
    Some(to_json(&task.run(lines.next()?, progress).await).into())
}

/// Dropping it stops it.
pub struct Job<T> {
    /// `None` once it is done.
    work: Option<Pin<Box<dyn Future<Output = T>>>>,
    pub progress: Progress,
}

/// What a job and whoever waits for it both see.
#[derive(Clone)]
pub struct Progress {
    machine: Rc<dyn Machine>,
    state: Rc<State>,
}

#[derive(Default)]
struct State {
    deadline: Cell<Millis>,
    /// It has more to do at once, and is not only waiting for something.
    wants_next_frame: Cell<bool>,
    is_in_the_background: Cell<bool>,
    is_cancelled: Cell<bool>,
    counts: Cell<(usize, usize)>,
    tasks: Cell<usize>,
}

impl<T> Job<T> {
    pub fn new(
        machine: Rc<dyn Machine>,
        work: impl AsyncFnOnce(Progress) -> T + 'static,
    ) -> Job<T> {
        let progress = Progress {
            machine,
            state: Rc::default(),
        };
        progress.state.wants_next_frame.set(true);
        let its_own = progress.clone();
        Job {
            work: Some(Box::pin(async move { work(its_own).await })),
            progress,
        }
    }

    /// Goes on for one frame. It returns the result once, when there is one.
    pub fn run(&mut self) -> Option<T> {
        self.progress.state.is_in_the_background.set(false);
        self.go_on()
    }

    /// The same while the player does something else. It leaves a core free for that.
    pub fn run_in_the_background(&mut self) -> Option<T> {
        self.progress.state.is_in_the_background.set(true);
        self.go_on()
    }

    fn go_on(&mut self) -> Option<T> {
        let work = self.work.as_mut()?;
        let Progress { machine, state } = &self.progress;
        state.deadline.set(machine.now() + TIME_PER_FRAME);
        state.wants_next_frame.set(false);
        // Nothing has to wake a job, because it is asked again in every frame.
        let Poll::Ready(result) = work.as_mut().poll(&mut Context::from_waker(Waker::noop()))
        else {
            return None;
        };
        self.work = None;
        Some(result)
    }

    /// Leaves a job that is done in its place.
    pub fn take(&mut self) -> Job<T> {
        Job {
            work: self.work.take(),
            progress: self.progress.clone(),
        }
    }

    pub fn is_done(&self) -> bool {
        self.work.is_none()
    }

    /// How long until it should be run again.
    pub fn wake(&self) -> Option<Millis> {
        match self.progress.state.wants_next_frame.get() {
            _ if self.is_done() => None,
            true => Some(0),
            // With no core to spare, it waits until it is looked at again.
            false
                if self.progress.state.is_in_the_background.get() && self.progress.cores() == 1 =>
            {
                None
            }
            false => Some(self.progress.machine.time_between_looks()),
        }
    }
}

/// Does some work here and now, as a worker does. `None` if it was no longer wanted at one of its pauses.
pub fn at_once<T>(
    is_wanted: impl Fn() -> bool,
    work: impl AsyncFnOnce(Progress) -> T + 'static,
) -> Option<T> {
    /// Its time is always up.
    struct Alone(Cell<Millis>);
    impl Machine for Alone {
        fn now(&self) -> Millis {
            self.0.replace(self.0.get() + TIME_PER_FRAME)
        }
    }
    let mut job = Job::new(Rc::new(Alone(Cell::new(0))), work);
    while is_wanted() {
        if let Some(result) = job.run() {
            return Some(result);
        }
    }
    None
}

/// Asks in each frame, until there is an answer.
pub async fn until<T>(mut ask: impl FnMut() -> Poll<T>) -> T {
    poll_fn(|context| {
        // A stream of futures runs only those that have asked to be run again.
        context.waker().wake_by_ref();
        ask()
    })
    .await
}

async fn next_frame() {
    let mut answers = [Poll::Pending, Poll::Ready(())].into_iter();
    until(|| answers.next().unwrap_or(Poll::Ready(()))).await
}

impl Progress {
    /// Lets a frame be drawn, if this one's time is used up.
    pub async fn pause(&self) {
        if self.machine.now() >= self.state.deadline.get() {
            self.state.wants_next_frame.set(true);
            next_frame().await;
        }
    }

    /// Notes how much is done, and then pauses.
    pub async fn reach(&self, done: usize, total: usize) {
        self.state.counts.set((done, total));
        self.pause().await
    }

    /// How much is done, and of how much.
    pub fn counts(&self) -> (usize, usize) {
        self.state.counts.get()
    }

    /// Asks the job to stop at the next place where it safely can.
    pub fn cancel(&self) {
        self.state.is_cancelled.set(true);
    }

    pub fn is_cancelled(&self) -> bool {
        self.state.is_cancelled.get()
    }

    /// How many tasks are worth having under way at once.
    pub fn cores(&self) -> usize {
        self.machine.cores().max(1)
    }

    /// Has a worker do a task. Where none can, the job does it between frames, from the same bytes.
    pub async fn ask<T: Task>(&self, task: T, file: &[u8]) -> T::Output {
        let tasks = &self.state.tasks;
        while tasks.get() + usize::from(self.state.is_in_the_background.get()) >= self.cores() {
            next_frame().await;
        }
        let request = [T::NAME.as_bytes(), to_json(&task).as_bytes(), file].join(&b'\n');
        tasks.update(|count| count + 1);
        let mut bytes = match self.machine.start(&request) {
            Some(worker) => until(worker).await,
            None => None,
        };
        if bytes.is_none() {
            bytes = answer::<T>(&request, self).await;
        }
        tasks.update(|count| count - 1);
        // Another task may be waiting for this core.
        self.state.wants_next_frame.set(true);
        serde_json::from_slice(&bytes.unwrap_or_default())
            .expect("a task's answer is read as it was written")
    }
}
