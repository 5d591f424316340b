//! The files that the player drops on the window, or names on the command line.

use crate::formats::packed::{MAX_FILES, is_hidden};
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// With each folder's files in its place. It stops at one more than the game takes.
pub fn with_folders_opened(paths: Vec<PathBuf>) -> Vec<PathBuf> {
    let files = paths.into_iter().flat_map(|path| match path.is_dir() {
        true => files_in(&path),
        false => vec![path],
    });
    files.take(MAX_FILES + 1).collect()
}

fn is_shown(path: &Path) -> bool {
    !is_hidden(&path.file_name().unwrap_or_default().to_string_lossy())
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    // Links can lead to one folder by many ways, and it is read only once.
    let mut seen = HashSet::new();
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name();
    let entries = walk.into_iter().filter_entry(|entry| {
        let path = entry.path();
        let is_wanted = entry.depth() == 0 || is_shown(path);
        is_wanted
            && (!entry.file_type().is_dir()
                || seen.insert(path.canonicalize().unwrap_or(path.into())))
    });
    // What cannot be listed stays among the files, so that reading it gives the cause.
    let files = entries.filter_map(|entry| match entry {
        Ok(entry) => entry.file_type().is_file().then(|| entry.into_path()),
        Err(error) if error.loop_ancestor().is_some() => None,
        Err(error) => Some(error.path().unwrap_or(folder).into())
            .filter(|path: &PathBuf| error.depth() == 0 || is_shown(path)),
    });
    files.take(MAX_FILES + 1).collect()
}
