//! Short, soft effects, made from sine waves.

mod mixer;

pub use mixer::Mixer;

use crate::game::{Action, Event, Spin};
use std::f32::consts::TAU;

/// A note rises over this many seconds and then falls to nothing, so that it never clicks.
const ATTACK: f32 = 0.003;
const A4: f32 = 440.0;

pub const SAMPLE_RATE: u32 = 44_100;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    Move,
    Turn,
    Hold,
    Lock,
    /// Of one to four rows.
    Clear(u32),
    Spin,
    Perfect,
    Count,
    Go,
    Finish,
    Loss,
}

impl Cue {
    pub fn of(event: &Event) -> Option<Cue> {
        Some(match event {
            Event::Moved(Action::Down) => return None,
            Event::Moved(action) if action.is_turn() => Cue::Turn,
            Event::Moved(_) => Cue::Move,
            Event::Held | Event::Rewound => Cue::Hold,
            Event::Locked(lock) if lock.reward.perfect => Cue::Perfect,
            Event::Locked(lock) if lock.spin != Spin::None => Cue::Spin,
            Event::Locked(lock) if lock.lines() > 0 => Cue::Clear(lock.lines().min(4)),
            Event::Locked(_) => Cue::Lock,
        })
    }

    /// Its notes in semitones from A4, the seconds between them and for each to die away, and their loudness.
    fn score(self) -> (&'static [i8], f32, f32, f32) {
        match self {
            Cue::Move => (&[7], 0.0, 0.035, 0.10),
            Cue::Turn => (&[10, 15], 0.02, 0.05, 0.10),
            Cue::Hold => (&[3, -2], 0.04, 0.08, 0.14),
            Cue::Lock => (&[-17, -24], 0.015, 0.11, 0.30),
            Cue::Clear(rows) => (
                &[3, 7, 10, 15, 19][..=rows.min(4) as usize],
                0.05,
                0.28,
                0.18,
            ),
            Cue::Spin => (&[5, 12, 8, 17], 0.045, 0.3, 0.18),
            Cue::Perfect => (&[3, 10, 15, 19, 22, 27], 0.06, 0.5, 0.16),
            Cue::Count => (&[3], 0.0, 0.16, 0.22),
            Cue::Go => (&[15], 0.0, 0.35, 0.22),
            Cue::Finish => (&[3, 7, 10, 15, 10, 15], 0.1, 0.5, 0.18),
            Cue::Loss => (&[-2, -6, -9, -14], 0.14, 0.5, 0.2),
        }
    }

    /// Mono samples at `SAMPLE_RATE`, for a volume from 0 to 100.
    pub fn samples(self, volume: i64) -> Vec<f32> {
        let (notes, gap, length, loudness) = self.score();
        let rate = SAMPLE_RATE as f32;
        let gain = loudness * (volume as f32 / 100.0).powf(1.5);
        let gap = (gap * rate) as usize;
        let length = (length * rate) as usize;
        let mut samples = vec![0.0; gap * (notes.len() - 1) + length];
        for (i, &note) in notes.iter().enumerate() {
            let step = TAU * A4 * (f32::from(note) / 12.0).exp2() / rate;
            for (t, sample) in samples[i * gap..][..length].iter_mut().enumerate() {
                let rise = (t as f32 / (ATTACK * rate)).min(1.0);
                let fall = (1.0 - t as f32 / length as f32).powi(3);
                let wave = (step * t as f32).sin();
                // Flattening the wave's peaks a little warms it.
                *sample += gain * rise * fall * wave * (1.3 - 0.3 * wave * wave);
            }
        }
        samples
    }
}

#[cfg(test)]
mod tests {
    use super::Cue::*;
    use super::SAMPLE_RATE;

    #[test]
    fn every_cue_is_short_soft_audible_and_ends_in_silence() {
        for cue in [
            Move,
            Turn,
            Hold,
            Lock,
            Clear(1),
            Clear(4),
            Spin,
            Perfect,
            Count,
            Go,
            Finish,
            Loss,
        ] {
            let samples = cue.samples(100);
            let peak = samples
                .iter()
                .fold(0.0_f32, |peak, sample| peak.max(sample.abs()));
            assert!((0.03..0.6).contains(&peak), "{cue:?} peaks at {peak}");
            assert!(
                samples.len() <= SAMPLE_RATE as usize
                    && samples[0] == 0.0
                    && samples.last().unwrap().abs() < 1e-4
            );
        }
    }
}
