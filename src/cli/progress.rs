//! A progress bar on standard error, for a person who is watching.

use crate::jobs::Job;
use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

const WIDTH: u64 = 30;
const BETWEEN_DRAWS: Duration = Duration::from_millis(100);

/// It is rubbed out when it is dropped.
#[derive(Default)]
pub struct Progress {
    drawn_at: Option<Instant>,
}

impl Progress {
    pub fn show(&mut self, done: u64, total: u64) {
        let is_due = self.drawn_at.is_none_or(|at| at.elapsed() > BETWEEN_DRAWS);
        if is_due && io::stderr().is_terminal() {
            let filled =
                "#".repeat((done.min(total).saturating_mul(WIDTH) / total.max(1)) as usize);
            let _ = write!(
                io::stderr(),
                "\r[{filled:-<0$}] {done} / {total}",
                WIDTH as usize
            );
            self.drawn_at = Some(Instant::now());
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.drawn_at.is_some() {
            let _ = write!(io::stderr(), "\r{:78}\r", "");
        }
    }
}

/// Runs a job to its end, with a bar. `is_stopped` says when to cancel it.
pub fn finish<T>(mut job: Job<T>, is_stopped: impl Fn() -> bool) -> T {
    let mut bar = Progress::default();
    loop {
        if is_stopped() {
            job.progress.cancel();
        }
        if let Some(result) = job.run() {
            return result;
        }
        if job.wake() != Some(0) {
            std::thread::sleep(Duration::from_millis(1));
        }
        let (done, total) = job.progress.counts();
        if total > 0 {
            bar.show(done as u64, total as u64);
        }
    }
}
