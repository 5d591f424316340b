//! Sound on the desktop. With no device it is silent, and says nothing.

#[cfg_attr(target_os = "linux", path = "audio/alsa.rs")]
#[cfg_attr(not(target_os = "linux"), path = "audio/cpal.rs")]
mod device;

use std::sync::mpsc::{self, SendError, Sender};
use std::time::{Duration, Instant};

/// How often a device is looked for, while there is none.
const RETRY: Duration = Duration::from_secs(1);

/// The device is opened by the first sound, on a thread of its own, so the silent editions never touch it.
/// The thread ends if the device goes, and a later sound opens whichever is there then.
#[derive(Default)]
pub struct Speaker(Option<(Sender<Vec<f32>>, Instant)>);

impl Speaker {
    pub fn play(&mut self, mut samples: Vec<f32>) {
        if let Some((sender, opened_at)) = &self.0 {
            match sender.send(samples) {
                Err(SendError(unplayed)) if opened_at.elapsed() > RETRY => samples = unplayed,
                _ => return,
            }
        }
        let (sender, sounds) = mpsc::channel();
        let _ = sender.send(samples);
        std::thread::spawn(move || device::play(sounds));
        self.0 = Some((sender, Instant::now()));
    }
}
