//! Adds up the sounds that overlap. Each device pulls its samples from here.

use std::collections::VecDeque;

#[derive(Default)]
pub struct Mixer {
    ahead: VecDeque<f32>,
}

impl Mixer {
    pub fn add(&mut self, sound: &[f32]) {
        self.ahead.resize(self.ahead.len().max(sound.len()), 0.0);
        for (sum, sample) in self.ahead.iter_mut().zip(sound) {
            *sum += sample;
        }
    }

    #[cfg(any(target_os = "linux", test))]
    pub fn is_silent(&self) -> bool {
        self.ahead.is_empty()
    }

    pub fn next_sample(&mut self) -> f32 {
        self.ahead.pop_front().unwrap_or(0.0).clamp(-1.0, 1.0)
    }
}
