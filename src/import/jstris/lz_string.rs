//! lz-string's URI-safe form. The crates for it set no limit, and a few kilobytes can unpack to gigabytes.

use crate::error::Error;
use crate::formats::sim::MAX_BYTES;
use std::ops::Range;

const DIGITS: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+-$";
/// The codes below this say that a new character of 8 or 16 bits follows, or that it is the end.
const FIRST_WORD: usize = 3;

pub fn unpack(packed: &str) -> Result<String, Error> {
    let mut digits = Vec::new();
    for byte in packed.bytes().filter(|byte| !b"\r\n".contains(byte)) {
        // An address's + often comes back as a space.
        let byte = if byte == b' ' { b'+' } else { byte };
        digits.push(
            DIGITS
                .iter()
                .position(|&digit| digit == byte)
                .ok_or(Error::PackedIsDamaged)? as u8,
        );
    }
    let mut bits = digits
        .into_iter()
        .flat_map(|digit| (0..6).rev().map(move |place| digit >> place & 1));
    let mut take = |count: u32| {
        (0..count).try_fold(0, |value, place| {
            Some(value | usize::from(bits.next()?) << place)
        })
    };

    let mut text: Vec<u16> = Vec::new();
    // Each word of the dictionary is a stretch of the text.
    let mut words: Vec<Range<usize>> = Vec::new();
    let mut last: Option<Range<usize>> = None;
    loop {
        let highest_code = FIRST_WORD + words.len();
        let start = text.len();
        match take(highest_code.ilog2() + 1).ok_or(Error::PackedIsDamaged)? {
            code @ (0 | 1) => {
                text.push(take(8 << code).ok_or(Error::PackedIsDamaged)? as u16);
                words.push(start..start + 1);
            }
            2 => return String::from_utf16(&text).map_err(|_| Error::PackedIsDamaged),
            code if code < highest_code => {
                text.extend_from_within(words[code - FIRST_WORD].clone())
            }
            // The word that is about to be added: the last one, and its own first character.
            code => {
                let last = last
                    .clone()
                    .filter(|_| code == highest_code)
                    .ok_or(Error::PackedIsDamaged)?;
                text.extend_from_within(last.clone());
                text.push(text[last.start]);
            }
        }
        if text.len() > MAX_BYTES {
            return Err(Error::ReplayTooBig);
        }
        words.extend(last.map(|last| last.start..last.end + 1));
        last = Some(start..text.len());
    }
}
