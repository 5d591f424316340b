//! Sound on the desktop. With no device it is silent, and says nothing.

#[cfg_attr(target_os = "linux", path = "audio/alsa.rs")]
#[cfg_attr(not(target_os = "linux"), path = "audio/cpal.rs")]
mod device;

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, Sender};

/// The device is opened by the first sound, on a thread of its own, so the silent editions never touch it.
#[derive(Default)]
pub struct Speaker(Option<Sender<Vec<f32>>>);

impl Speaker {
    pub fn play(&mut self, samples: Vec<f32>) {
        let sender = self.0.get_or_insert_with(|| {
            let (sender, sounds) = mpsc::channel();
            std::thread::spawn(|| {
                device::play(Mixer {
                    sounds,
                    ahead: VecDeque::new(),
                })
            });
            sender
        });
        let _ = sender.send(samples);
    }
}

/// Adds up the sounds that overlap.
struct Mixer {
    sounds: Receiver<Vec<f32>>,
    ahead: VecDeque<f32>,
}

impl Mixer {
    fn add(&mut self, sound: &[f32]) {
        self.ahead.resize(self.ahead.len().max(sound.len()), 0.0);
        for (sum, sample) in self.ahead.iter_mut().zip(sound) {
            *sum += sample;
        }
    }

    fn add_new_sounds(&mut self) {
        while let Ok(sound) = self.sounds.try_recv() {
            self.add(&sound);
        }
    }

    fn next_sample(&mut self) -> f32 {
        self.ahead.pop_front().unwrap_or(0.0).clamp(-1.0, 1.0)
    }
}
