//! ALSA, found when the game runs, so that building needs no -dev package.

use crate::audio::{Mixer, SAMPLE_RATE};
use libloading::Library;
use std::ffi::{c_char, c_int, c_long, c_uint, c_ulong, c_void};
use std::sync::LazyLock;
use std::sync::mpsc::Receiver;

const BLOCK: usize = 256;
/// After about half a second of silence the device is left to rest.
const QUIET_BLOCKS: u32 = 90;
const LATENCY_MICROSECONDS: c_uint = 40_000;
const PLAYBACK: c_int = 0;
const S16: c_int = if cfg!(target_endian = "little") { 2 } else { 3 };
const INTERLEAVED: c_int = 3;

type Pcm = *mut c_void;

/// The library's functions, with the signatures that alsa-lib documents.
struct Alsa {
    open: unsafe extern "C" fn(*mut Pcm, *const c_char, c_int, c_int) -> c_int,
    set_params: unsafe extern "C" fn(Pcm, c_int, c_int, c_uint, c_uint, c_int, c_uint) -> c_int,
    prepare: unsafe extern "C" fn(Pcm) -> c_int,
    write: unsafe extern "C" fn(Pcm, *const i16, c_ulong) -> c_long,
    recover: unsafe extern "C" fn(Pcm, c_int, c_int) -> c_int,
    drain: unsafe extern "C" fn(Pcm) -> c_int,
    close: unsafe extern "C" fn(Pcm) -> c_int,
}

extern "C" fn say_nothing() {}

impl Alsa {
    fn load() -> Option<Alsa> {
        // SAFETY: the signatures are right, and the library is never unloaded.
        unsafe {
            let library: &Library = Box::leak(Box::new(Library::new("libasound.so.2").ok()?));
            let set_error_handler = library
                .get::<unsafe extern "C" fn(extern "C" fn()) -> c_int>("snd_lib_error_set_handler")
                .ok()?;
            set_error_handler(say_nothing);
            Some(Alsa {
                open: *library.get("snd_pcm_open").ok()?,
                set_params: *library.get("snd_pcm_set_params").ok()?,
                prepare: *library.get("snd_pcm_prepare").ok()?,
                write: *library.get("snd_pcm_writei").ok()?,
                recover: *library.get("snd_pcm_recover").ok()?,
                drain: *library.get("snd_pcm_drain").ok()?,
                close: *library.get("snd_pcm_close").ok()?,
            })
        }
    }
}

struct Device<'a> {
    alsa: &'a Alsa,
    pcm: Pcm,
}

impl Device<'_> {
    fn open(alsa: &Alsa) -> Option<Device<'_>> {
        let mut pcm = std::ptr::null_mut();
        // SAFETY: `pcm` is used only after `open` has set it.
        unsafe {
            if (alsa.open)(&mut pcm, c"default".as_ptr(), PLAYBACK, 0) < 0 {
                return None;
            }
            let device = Device { alsa, pcm };
            let status = (alsa.set_params)(
                pcm,
                S16,
                INTERLEAVED,
                1,
                SAMPLE_RATE,
                1,
                LATENCY_MICROSECONDS,
            );
            (status >= 0).then_some(device)
        }
    }

    /// Plays this sound and those that follow, until there is silence. Returns false if the device has gone.
    fn play_until_quiet(&self, first: &[f32], sounds: &Receiver<Vec<f32>>) -> bool {
        let mut mixer = Mixer::default();
        mixer.add(first);
        // SAFETY, here and below: the device is open, and a block holds as many frames as are written.
        unsafe { (self.alsa.prepare)(self.pcm) };
        let mut quiet_blocks = 0;
        while quiet_blocks < QUIET_BLOCKS {
            for sound in sounds.try_iter() {
                mixer.add(&sound);
            }
            quiet_blocks = if mixer.is_silent() {
                quiet_blocks + 1
            } else {
                0
            };
            let block: [i16; BLOCK] =
                std::array::from_fn(|_| (mixer.next_sample() * f32::from(i16::MAX)) as i16);
            let written = unsafe { (self.alsa.write)(self.pcm, block.as_ptr(), BLOCK as c_ulong) };
            if written < 0 && unsafe { (self.alsa.recover)(self.pcm, written as c_int, 1) } < 0 {
                return false;
            }
        }
        unsafe { (self.alsa.drain)(self.pcm) };
        true
    }
}

impl Drop for Device<'_> {
    fn drop(&mut self) {
        // SAFETY: it is open, and is not used again.
        unsafe { (self.alsa.close)(self.pcm) };
    }
}

pub fn play(sounds: Receiver<Vec<f32>>) -> Option<()> {
    static ALSA: LazyLock<Option<Alsa>> = LazyLock::new(Alsa::load);
    let device = Device::open(ALSA.as_ref()?)?;
    while device.play_until_quiet(&sounds.recv().ok()?, &sounds) {}
    None
}
