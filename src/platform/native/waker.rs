//! A timer for the window's loop, which sleeps until there is input and has none of its own.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

/// If an event is already waiting when the loop goes to sleep, it takes one more to wake it.
const KNOCK_AGAIN: Duration = Duration::from_millis(3);

#[derive(Clone)]
pub struct Waker(Sender<Instant>);

impl Waker {
    /// `knock` makes the window draw a frame.
    #[cfg_attr(not(target_os = "linux"), expect(dead_code))]
    pub fn start(knock: impl Fn() + Send + 'static) -> Waker {
        let (sender, times) = mpsc::channel();
        std::thread::spawn(move || keep_time(&times, knock));
        Waker(sender)
    }

    /// Replaces the time set before. From then it knocks until it is given another.
    pub fn wake_at(&self, time: Instant) {
        let _ = self.0.send(time);
    }
}

fn keep_time(times: &Receiver<Instant>, knock: impl Fn()) {
    let Ok(mut due) = times.recv() else { return };
    loop {
        match times.recv_timeout(due.saturating_duration_since(Instant::now())) {
            Ok(time) => due = time,
            Err(RecvTimeoutError::Timeout) => {
                knock();
                due = Instant::now() + KNOCK_AGAIN;
            }
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}
