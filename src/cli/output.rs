//! The files that commands write. Each may take the place only of a file of its own kind.

use super::commands::cannot_write;
use super::files::read_file;
use crate::app::Content;
use crate::error::{Error, FileKind};
use crate::formats::{fields, packed};
use crate::import::AnyReplay;
use crate::platform::native::drafts::write_whole;
use crate::report::html;
use std::path::Path;

#[derive(Clone, Copy, PartialEq)]
pub enum Output {
    Replay,
    Backup,
    Report,
}

impl Output {
    /// Call it before long work too, so that none is done for a file that cannot be written.
    pub fn check(self, path: &Path) -> Result<(), Error> {
        self.old_file(path).map(drop)
    }

    pub fn write(self, path: &Path, text: &str) -> Result<(), Error> {
        self.check(path)?;
        write_whole(path, text.as_bytes(), true).map_err(|error| cannot_write(path, error))
    }

    /// The file of this kind that is there now. An empty file or a device holds nothing that could be lost.
    pub fn old_file(self, path: &Path) -> Result<Option<Vec<u8>>, Error> {
        let has_folder = Path::new(".").join(path).parent().is_some_and(Path::is_dir);
        if path.is_dir() || !has_folder {
            return Err(cannot_write(path, Error::NotInAFolder));
        }
        if !path
            .metadata()
            .is_ok_and(|file| file.is_file() && file.len() > 0)
        {
            return Ok(None);
        }
        let old = read_file(path).and_then(|bytes| self.of_its_kind(path, bytes));
        old.map(Some)
            .map_err(|what| cannot_write(path, Error::WouldReplace(what.into())))
    }

    /// The error says what the file is instead.
    fn of_its_kind(self, path: &Path, bytes: Vec<u8>) -> Result<Vec<u8>, Error> {
        if self == Output::Report && html::is_one(&bytes) {
            return Ok(bytes);
        }
        if packed::is_zip(&bytes) {
            return Err(Error::BelongsElsewhere(FileKind::Zip));
        }
        // A note that holds a link opens as a replay, but is not one.
        let is_json = fields::first_name(&bytes).is_some();
        match (self, Content::of_file(&path.to_string_lossy(), bytes)?) {
            (Output::Backup, Content::Backup(bytes)) if is_json => Ok(bytes),
            (Output::Replay, Content::Replay(own @ AnyReplay::Ours(_))) if is_json => {
                Ok(own.text().into())
            }
            (_, Content::Replay(AnyReplay::Imported(import))) => {
                Err(Error::IsAnImport(import.game))
            }
            (_, other) => Err(other.misplaced()),
        }
    }
}
