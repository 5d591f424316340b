//! The files that the player drops on the window, or names on the command line.

use crate::formats::packed::{MAX_FILES, is_hidden};
use std::path::PathBuf;
use walkdir::WalkDir;

/// With each folder's files in its place. It stops at one more than the game takes.
pub fn with_folders_opened(paths: Vec<PathBuf>) -> Vec<PathBuf> {
    let files = paths.into_iter().flat_map(|path| {
        let walk = WalkDir::new(&path).sort_by_file_name().into_iter();
        let shown = walk.filter_entry(|entry| {
            entry.depth() == 0 || !is_hidden(&entry.file_name().to_string_lossy())
        });
        // What cannot be listed stays among the files, so that reading it gives the cause.
        shown.filter_map(move |entry| match entry {
            Ok(entry) if entry.depth() == 0 => (!path.is_dir()).then(|| path.clone()),
            Ok(entry) => entry.path().is_file().then(|| entry.into_path()),
            Err(error) => Some(error.path().unwrap_or(&path).into()),
        })
    });
    files.take(MAX_FILES + 1).collect()
}
