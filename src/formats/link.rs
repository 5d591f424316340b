//! A whole replay in a URL's fragment: `#replay=`, then its file, zlib-compressed, in URL-safe base64.

use super::sim::MAX_BYTES;
use crate::error::Error;
use base64::Engine;
use base64::alphabet::URL_SAFE;
use base64::engine::general_purpose::{GeneralPurpose, NO_PAD};
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

pub const PREFIX: &str = "#replay=";

const BASE64: GeneralPurpose =
    GeneralPurpose::new(&URL_SAFE, NO_PAD.with_decode_allow_trailing_bits(true));

pub fn encode(file: impl AsRef<[u8]>) -> String {
    let compressed = miniz_oxide::deflate::compress_to_vec_zlib(file.as_ref(), 8);
    format!("{PREFIX}{}", BASE64.encode(compressed))
}

/// The replay file in a link or a bare fragment.
pub fn decode(link: &str) -> Result<Vec<u8>, Error> {
    let (_, data) = link.split_once(PREFIX).ok_or(Error::LinkHasNoReplay)?;
    if data.len() > MAX_BYTES {
        return Err(Error::LinkTooBig);
    }
    // Mail and chat programs fold long lines, and put `>` before those that they quote.
    let unfolded = data
        .bytes()
        .filter(|&byte| !byte.is_ascii_whitespace() && byte != b'>');
    // Words after the link come along, and do no harm: zlib knows where its data ends.
    let mut digits: Vec<u8> = unfolded
        .take_while(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(byte))
        .collect();
    if digits.len() % 4 == 1 {
        digits.pop();
    }
    let compressed = BASE64.decode(digits).map_err(|_| Error::LinkDamaged)?;
    decompress_to_vec_zlib_with_limit(&compressed, MAX_BYTES).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => Error::LinkTooBig,
        _ => Error::LinkDamaged,
    })
}
