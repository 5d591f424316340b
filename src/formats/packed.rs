//! Zip and gzip files, with limits on what they unpack to.

use super::sim::MAX_FILE_BYTES;
use crate::error::Error;
use std::io::{Cursor, Read};
use zip::ZipArchive;
use zip::result::ZipError;

/// In one zip, one folder or one drop.
pub const MAX_FILES: usize = 20_000;
/// For a zip, and for a backup. A page has to hold the whole of one in memory.
pub const MAX_BYTES: usize = 512 << 20;
/// What all the files of one zip may unpack to.
const MAX_UNPACKED: u64 = 4 << 30;
/// Enough of a file to tell what kind it is.
pub const START: usize = 256;

pub fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
}

pub fn is_gzip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x1f\x8b")
}

/// Files such as `.DS_Store`, which a system adds and no player means to give.
pub fn is_hidden(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    name.starts_with('.') || ["__macosx", "thumbs.db", "desktop.ini"].contains(&&*name)
}

/// What a gzip file holds. Any other file comes back as it is.
pub fn gunzip(bytes: Vec<u8>, max_bytes: fn(&[u8]) -> usize) -> Result<Vec<u8>, Error> {
    if !is_gzip(&bytes) {
        return Ok(bytes);
    }
    unpack(flate2::read::MultiGzDecoder::new(&bytes[..]), max_bytes)
}

/// `max_bytes` is given the start of the file.
fn unpack(mut packed: impl Read, max_bytes: fn(&[u8]) -> usize) -> Result<Vec<u8>, Error> {
    let mut bytes = Vec::new();
    let start = packed.by_ref().take(START as u64).read_to_end(&mut bytes);
    start.map_err(|_| Error::IsDamaged)?;
    let limit = max_bytes(&bytes);
    let rest = packed.take(limit as u64).read_to_end(&mut bytes);
    rest.map_err(|_| Error::IsDamaged)?;
    if bytes.len() > limit {
        return Err(Error::ReplayTooBig);
    }
    Ok(bytes)
}

/// Its files are unpacked one at a time.
pub struct Zip {
    archive: ZipArchive<Cursor<Vec<u8>>>,
    /// Each file's place and name, the last first.
    left: Vec<(usize, String)>,
    unpacked: u64,
}

impl Zip {
    pub fn open(bytes: Vec<u8>) -> Result<Zip, Error> {
        if bytes.len() > MAX_BYTES {
            return Err(Error::ZipTooBig);
        }
        let archive = ZipArchive::new(Cursor::new(bytes)).map_err(|_| Error::IsDamaged)?;
        let mut left = Vec::new();
        for (place, name) in archive.file_names().enumerate() {
            let mut parts = name
                .split(['/', '\\'])
                .filter(|part| !matches!(*part, "." | ".."));
            if !name.ends_with(['/', '\\']) && !parts.any(is_hidden) {
                left.push((place, name.into()));
            }
        }
        left.reverse();
        if left.len() > MAX_FILES {
            return Err(Error::TooManyFiles(MAX_FILES));
        }
        if archive.decompressed_size() > Some(MAX_UNPACKED.into()) {
            return Err(Error::ZipTooBig);
        }
        Ok(Zip {
            archive,
            left,
            unpacked: 0,
        })
    }

    pub fn files_left(&self) -> usize {
        self.left.len()
    }

    /// A name, and the file or why it cannot be unpacked.
    pub fn next_file(
        &mut self,
        max_bytes: fn(&[u8]) -> usize,
    ) -> Option<(String, Result<Vec<u8>, Error>)> {
        let (place, name) = self.left.pop()?;
        // The sizes that a zip states may be false, so what comes out is counted too.
        let bytes = match self.archive.by_index(place) {
            _ if self.unpacked > MAX_UNPACKED => Err(Error::ZipTooBig),
            Ok(file) => unpack(file, max_bytes),
            Err(ZipError::Io(_) | ZipError::InvalidArchive(_)) => Err(Error::IsDamaged),
            Err(_) => Err(Error::ZipIsLocked),
        };
        self.unpacked += match &bytes {
            Ok(bytes) => bytes.len() as u64,
            Err(Error::ReplayTooBig) => MAX_FILE_BYTES as u64,
            Err(_) => 0,
        };
        Some((name, bytes))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::io::Write;

    #[test]
    fn a_gzip_file_of_several_members_reads_whole() {
        let mut file = Vec::new();
        for part in ["one, ", "two"] {
            let mut member = flate2::write::GzEncoder::new(&mut file, Default::default());
            member.write_all(part.as_bytes()).unwrap();
            member.finish().unwrap();
        }
        assert_eq!(gunzip(file, |_| 100).unwrap(), b"one, two");
    }
}
