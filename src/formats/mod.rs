//! Everything that is read or written as text: `sim` lines, replays, challenges, links, fumen and the bot protocol.

pub mod centred;
pub mod challenge;
pub mod fields;
pub mod fumen;
pub mod link;
pub mod names;
pub mod packed;
pub mod sim;
pub mod stream;
pub mod tbp;
pub mod text;

pub fn to_json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("what we write is plain data")
}

/// CRC-32, which is the same on every system and in every release.
pub fn checksum(bytes: &[u8]) -> u32 {
    let mut checksum = flate2::Crc::new();
    checksum.update(bytes);
    checksum.sum()
}
