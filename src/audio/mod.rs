//! Short, soft effects, made from sine waves.

mod mixer;
mod music;

pub use mixer::Mixer;
pub use music::BEAT;

use crate::game::{Action, Event, Spin};
use std::f32::consts::TAU;

/// A note rises over this many seconds and then falls to nothing, so that it never clicks.
const ATTACK: f32 = 0.003;
const A4: f32 = 440.0;

/// A combo climbs this major scale, a step for each clear.
const COMBO_SCALE: [i8; 15] = [5, 7, 8, 10, 12, 14, 15, 17, 19, 20, 22, 24, 26, 27, 29];

pub const SAMPLE_RATE: u32 = 44_100;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    Move,
    Turn,
    Hold,
    Lock,
    /// Of one to four rows.
    Clear(u32),
    /// A clear that takes a combo to this.
    Combo(u8),
    Garbage,
    Danger,
    /// The music's notes on this beat.
    Music(i64),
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
            Event::Locked(lock) if lock.reward.combo > 0 && lock.lines() < 4 => {
                Cue::Combo(lock.reward.combo)
            }
            Event::Locked(lock) if lock.lines() > 0 => Cue::Clear(lock.lines().min(4)),
            Event::Locked(_) => Cue::Lock,
        })
    }

    /// Its notes in semitones from A4, the seconds between them and for each to die away, and their loudness.
    fn score(self) -> (&'static [i8], f32, f32, f32) {
        match self {
            Cue::Combo(combo) => (
                &COMBO_SCALE[usize::from(combo).min(COMBO_SCALE.len() - 2)..][..2],
                0.05,
                0.28,
                0.18,
            ),
            Cue::Garbage => (&[-11, -12, -11], 0.06, 0.14, 0.22),
            Cue::Danger => (&[9, 3, 9, 3], 0.11, 0.16, 0.14),
            Cue::Music(beat) => (music::notes(beat), 0.0, 0.95, 0.09),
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
        let mut samples = vec![0.0; gap * notes.len().saturating_sub(1) + length];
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
    fn a_combo_rises_in_pitch() {
        let crossings = |combo| {
            Combo(combo).samples(100)[..2000]
                .windows(2)
                .filter(|pair| pair[0] * pair[1] < 0.0)
                .count()
        };
        assert!(
            [1, 2, 3, 5, 8, 12]
                .map(crossings)
                .is_sorted_by(|a, b| a < b)
        );
    }

    #[test]
    fn a_recording_of_busy_play_over_the_music_neither_clips_nor_clicks() {
        let play = [
            Move,
            Turn,
            Lock,
            Move,
            Clear(4),
            Garbage,
            Turn,
            Spin,
            Danger,
            Combo(13),
            Move,
            Perfect,
        ];
        let mut mixer = super::Mixer::default();
        let mut recording = Vec::new();
        // A cue on every quarter of a beat, for all of the tune.
        for step in 0..4 * 128 {
            if step % 4 == 0 {
                mixer.add(&Music(step / 4).samples(100));
            }
            mixer.add(&play[step as usize % play.len()].samples(100));
            recording.extend(
                (0..i64::from(SAMPLE_RATE) * super::BEAT / 4000).map(|_| mixer.next_sample()),
            );
        }
        let peak = recording
            .iter()
            .fold(0.0_f32, |peak, sample| peak.max(sample.abs()));
        // A click is a corner in the wave, which smooth tones of these pitches never make.
        let bend = recording
            .windows(3)
            .map(|three| (three[0] - 2.0 * three[1] + three[2]).abs())
            .fold(0.0, f32::max);
        assert!(peak < 0.95 && bend < 0.08, "{peak} {bend}");
    }

    #[test]
    fn every_cue_is_short_soft_audible_and_ends_in_silence() {
        for cue in [
            Move,
            Turn,
            Hold,
            Lock,
            Clear(1),
            Clear(4),
            Combo(1),
            Combo(255),
            Garbage,
            Danger,
            Music(0),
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
