//! A whole replay in a URL's fragment: `#replay=`, then its file, zlib-compressed, in URL-safe base64.

use super::sim::MOST_BYTES;
use crate::error::Error;
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

pub const PREFIX: &str = "#replay=";

pub fn encode(replay_file: &str) -> String {
    let compressed = miniz_oxide::deflate::compress_to_vec_zlib(replay_file.as_bytes(), 8);
    format!("{PREFIX}{}", URL_SAFE_NO_PAD.encode(compressed))
}

/// The replay file in a link or a bare fragment.
pub fn decode(link: &str) -> Result<Vec<u8>, Error> {
    let (_, data) = link.split_once(PREFIX).ok_or(Error::LinkHasNoReplay)?;
    if data.len() > MOST_BYTES {
        return Err(Error::LinkTooBig);
    }
    // Mail and chat programs fold long lines.
    let data: String = data.split_whitespace().collect();
    let compressed = URL_SAFE_NO_PAD
        .decode(data.trim_end_matches('='))
        .map_err(|_| Error::LinkDamaged)?;
    decompress_to_vec_zlib_with_limit(&compressed, MOST_BYTES).map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => Error::LinkTooBig,
        _ => Error::LinkDamaged,
    })
}
