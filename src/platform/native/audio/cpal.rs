//! The default output on Windows and macOS.

use crate::audio::{Mixer, SAMPLE_RATE};
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use std::sync::mpsc::{self, Receiver};

pub fn play(sounds: Receiver<Vec<f32>>) -> Option<()> {
    let mut mixer = Mixer::default();
    let device = cpal::default_host().default_output_device()?;
    let config = device.default_output_config().ok()?.config();
    let channels = usize::from(config.channels);
    let step = SAMPLE_RATE as f32 / config.sample_rate.0 as f32;
    // The device has its own rate, so each of its samples is drawn between two of ours.
    let mut between = 0.0;
    let mut before = 0.0;
    let mut after = 0.0;
    let fill = move |out: &mut [f32], _: &cpal::OutputCallbackInfo| {
        for sound in sounds.try_iter() {
            mixer.add(&sound);
        }
        for frame in out.chunks_mut(channels) {
            between += step;
            while between >= 1.0 {
                between -= 1.0;
                before = after;
                after = mixer.next_sample();
            }
            frame.fill(before + (after - before) * between);
        }
    };
    let (report, failures) = mpsc::channel();
    let on_failure = move |failure| drop(report.send(failure));
    let stream = device
        .build_output_stream(&config, fill, on_failure, None)
        .ok()?;
    stream.play().ok()?;
    // It plays until the device goes.
    failures.recv().ok().map(drop)
}
