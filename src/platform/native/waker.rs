//! A timer for the window's loop, which sleeps until there is input and has none of its own.

use crate::app::Input;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

/// If an event is already waiting when the loop goes to sleep, it takes one more to wake it.
const KNOCK_AGAIN: Duration = Duration::from_millis(3);

#[derive(Clone)]
pub struct Waker(Sender<Alarm>);

enum Alarm {
    At(Instant),
    By(Instant),
}

impl Waker {
    /// `knock` makes the window draw a frame.
    pub fn start(knock: impl Fn() + Send + 'static) -> Waker {
        let (sender, alarms) = mpsc::channel();
        std::thread::spawn(move || keep_time(&alarms, knock));
        Waker(sender)
    }

    /// Replaces the time set before. From then it knocks until it is given another.
    pub fn wake_at(&self, time: Instant) {
        let _ = self.0.send(Alarm::At(time));
    }

    /// Like `wake_at`, but an earlier time stays.
    pub fn wake_by(&self, time: Instant) {
        let _ = self.0.send(Alarm::By(time));
    }
}

fn keep_time(alarms: &Receiver<Alarm>, knock: impl Fn()) {
    let Ok(Alarm::At(mut due) | Alarm::By(mut due)) = alarms.recv() else {
        return;
    };
    loop {
        match alarms.recv_timeout(due.saturating_duration_since(Instant::now())) {
            Ok(Alarm::At(time)) => due = time,
            Ok(Alarm::By(time)) => due = due.min(time),
            Err(RecvTimeoutError::Timeout) => {
                knock();
                due = Instant::now() + KNOCK_AGAIN;
            }
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}

/// Where another thread leaves an input, which wakes the loop to take it.
#[derive(Clone)]
pub struct Mailbox {
    sender: Sender<Input>,
    waker: Option<Waker>,
}

impl Mailbox {
    pub fn new(waker: Option<Waker>) -> (Mailbox, Receiver<Input>) {
        let (sender, mail) = mpsc::channel();
        (Mailbox { sender, waker }, mail)
    }

    pub fn post(&self, input: Input) {
        let _ = self.sender.send(input);
        if let Some(waker) = &self.waker {
            waker.wake_by(Instant::now());
        }
    }
}
