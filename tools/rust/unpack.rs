//! The small program that unpacks the game in the page. Browsers can unpack only deflate, which leaves it a fifth larger.

use std::io::Read;

/// Room for so many bytes, which the page then fills.
#[unsafe(no_mangle)]
pub extern "C" fn reserve(length: usize) -> *mut u8 {
    vec![0; length].leak().as_mut_ptr()
}

/// Returns whether `packed` filled all of `game`.
///
/// # Safety
/// Each pointer must come from its own call of `reserve`, with that length.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn unpack(
    packed: *const u8,
    packed_length: usize,
    game: *mut u8,
    game_length: usize,
) -> bool {
    // SAFETY: the caller has promised that these are two reserved blocks.
    let packed = unsafe { std::slice::from_raw_parts(packed, packed_length) };
    let game = unsafe { std::slice::from_raw_parts_mut(game, game_length) };
    let reader = lzma_rust2::LzmaReader::new_mem_limit(packed, u32::MAX, None);
    reader
        .and_then(|mut reader| reader.read_exact(game))
        .is_ok()
}
