//! Sound on the desktop. With no device it is silent, and says nothing.

#[cfg_attr(target_os = "linux", path = "audio/alsa.rs")]
#[cfg_attr(not(target_os = "linux"), path = "audio/cpal.rs")]
mod device;

use std::sync::mpsc::{self, Sender};

/// The device is opened by the first sound, on a thread of its own, so the silent editions never touch it.
#[derive(Default)]
pub struct Speaker(Option<Sender<Vec<f32>>>);

impl Speaker {
    pub fn play(&mut self, samples: Vec<f32>) {
        let sender = self.0.get_or_insert_with(|| {
            let (sender, sounds) = mpsc::channel();
            std::thread::spawn(move || device::play(sounds));
            sender
        });
        let _ = sender.send(samples);
    }
}
