//! ALSA, found when the game runs, so that building needs no -dev package.

use super::Mixer;
use crate::app::sound::SAMPLE_RATE;
use libloading::Library;
use std::ffi::{c_char, c_int, c_long, c_uint, c_ulong, c_void};

const BLOCK: usize = 256;
/// After about half a second of silence the device is left to rest.
const QUIET_BLOCKS: u32 = 90;
const LATENCY_MICROSECONDS: c_uint = 40_000;
const PLAYBACK: c_int = 0;
const S16: c_int = if cfg!(target_endian = "little") { 2 } else { 3 };
const INTERLEAVED: c_int = 3;

type Pcm = *mut c_void;

extern "C" fn say_nothing() {}

pub fn play(mut mixer: Mixer) -> Option<()> {
    // SAFETY: each function is given the signature that alsa-lib documents, and the library is never unloaded.
    unsafe {
        let alsa: &Library = Box::leak(Box::new(Library::new("libasound.so.2").ok()?));
        alsa.get::<unsafe extern "C" fn(extern "C" fn()) -> c_int>("snd_lib_error_set_handler")
            .ok()?(say_nothing);
        let open = alsa
            .get::<unsafe extern "C" fn(*mut Pcm, *const c_char, c_int, c_int) -> c_int>(
                "snd_pcm_open",
            )
            .ok()?;
        let set = alsa
            .get::<unsafe extern "C" fn(Pcm, c_int, c_int, c_uint, c_uint, c_int, c_uint) -> c_int>(
                "snd_pcm_set_params",
            )
            .ok()?;
        let write = alsa
            .get::<unsafe extern "C" fn(Pcm, *const i16, c_ulong) -> c_long>("snd_pcm_writei")
            .ok()?;
        let recover = alsa
            .get::<unsafe extern "C" fn(Pcm, c_int, c_int) -> c_int>("snd_pcm_recover")
            .ok()?;
        let drain = alsa
            .get::<unsafe extern "C" fn(Pcm) -> c_int>("snd_pcm_drain")
            .ok()?;
        let prepare = alsa
            .get::<unsafe extern "C" fn(Pcm) -> c_int>("snd_pcm_prepare")
            .ok()?;

        let mut pcm: Pcm = std::ptr::null_mut();
        if open(&mut pcm, c"default".as_ptr(), PLAYBACK, 0) < 0
            || set(
                pcm,
                S16,
                INTERLEAVED,
                1,
                SAMPLE_RATE,
                1,
                LATENCY_MICROSECONDS,
            ) < 0
        {
            return None;
        }
        loop {
            let sound = mixer.sounds.recv().ok()?;
            mixer.add(&sound);
            prepare(pcm);
            let mut quiet = 0;
            while quiet < QUIET_BLOCKS {
                mixer.add_new_sounds();
                quiet = if mixer.ahead.is_empty() { quiet + 1 } else { 0 };
                let block: [i16; BLOCK] =
                    std::array::from_fn(|_| (mixer.next_sample() * f32::from(i16::MAX)) as i16);
                let written = write(pcm, block.as_ptr(), BLOCK as c_ulong);
                if written < 0 && recover(pcm, written as c_int, 1) < 0 {
                    return None;
                }
            }
            drain(pcm);
        }
    }
}
