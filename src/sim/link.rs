//! A whole replay in a URL's fragment: `#replay=`, then its file, zlib-compressed, in URL-safe base64.

use super::MOST_BYTES;
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};

pub const PREFIX: &str = "#replay=";

pub fn encode(replay_file: &str) -> String {
    let compressed = miniz_oxide::deflate::compress_to_vec_zlib(replay_file.as_bytes(), 8);
    format!("{PREFIX}{}", URL_SAFE_NO_PAD.encode(compressed))
}

/// The replay file in a link or a bare fragment.
pub fn decode(link: &str) -> Result<Vec<u8>, String> {
    const TOO_BIG: &str = "the link holds more than the 16 MiB that a replay may be";
    const DAMAGED: &str = "the link is cut short or damaged";
    let (_, data) = link.split_once(PREFIX).ok_or("the link holds no replay")?;
    if data.len() > MOST_BYTES {
        return Err(TOO_BIG.into());
    }
    // Mail and chat programs fold long lines.
    let data: String = data.split_whitespace().collect();
    let compressed = URL_SAFE_NO_PAD
        .decode(data.trim_end_matches('='))
        .map_err(|_| DAMAGED)?;
    decompress_to_vec_zlib_with_limit(&compressed, MOST_BYTES).map_err(|error| {
        if error.status == TINFLStatus::HasMoreOutput {
            TOO_BIG
        } else {
            DAMAGED
        }
        .into()
    })
}
