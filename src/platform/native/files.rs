//! The store as files, in the system's usual folders or in `FANGKUAI_HOME`.

use crate::error::Error;
use crate::store::Host;
use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

const UNFINISHED: &str = ".unfinished";
/// An unfinished file this old was left by a process that was killed.
const ABANDONED: Duration = Duration::from_secs(600);

pub struct Files {
    /// The folder for the settings, and the one for the rest. `None` where the system names no home.
    folders: Option<(PathBuf, PathBuf)>,
}

pub fn random() -> u64 {
    RandomState::new().hash_one(0)
}

/// Reads one byte past the limit, which is enough to know that it has been passed.
pub fn read_up_to(source: impl Read, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source
        .take(limit as u64 + 1)
        .read_to_end(&mut bytes)
        .map(|_| bytes)
}

/// Writes beside the file and then renames, so that no reader ever finds half of it.
pub fn write_whole(path: &Path, text: &str, durable: bool) -> io::Result<()> {
    let path = fs::canonicalize(path).unwrap_or(path.into());
    match fs::metadata(&path) {
        Ok(existing) if !existing.is_file() => return fs::write(path, text),
        Ok(existing) if existing.permissions().readonly() => {
            return Err(ErrorKind::PermissionDenied.into());
        }
        _ => {}
    }
    let draft = path.with_file_name(format!(".{:016x}{UNFINISHED}", random()));
    let written = File::create_new(&draft).and_then(|mut file| {
        file.write_all(text.as_bytes())?;
        if durable { file.sync_all() } else { Ok(()) }
    });
    written
        .and_then(|()| fs::rename(&draft, &path))
        .inspect_err(|_| drop(fs::remove_file(&draft)))
}

fn entries(folder: &Path) -> impl Iterator<Item = fs::DirEntry> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten()
}

fn usual_folders() -> Option<(PathBuf, PathBuf)> {
    Some((
        dirs::config_dir()?.join("fangkuai"),
        dirs::data_dir()?.join("fangkuai"),
    ))
}

fn remove_abandoned_drafts(folder: &Path) {
    for entry in entries(folder) {
        if !entry.file_name().to_string_lossy().ends_with(UNFINISHED) {
            continue;
        }
        let modified = entry.metadata().and_then(|draft| draft.modified());
        if modified.is_ok_and(|time| time.elapsed().is_ok_and(|age| age > ABANDONED)) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

impl Files {
    pub fn new() -> Files {
        let folders = match std::env::var_os("FANGKUAI_HOME") {
            Some(home) if !home.is_empty() => Some((PathBuf::from(&home), PathBuf::from(home))),
            _ => usual_folders(),
        };
        if let Some((settings, rest)) = &folders {
            remove_abandoned_drafts(settings);
            remove_abandoned_drafts(rest);
            remove_abandoned_drafts(&rest.join("replays"));
        }
        Files { folders }
    }

    fn with<T>(&self, name: &str, action: impl FnOnce(&Path) -> io::Result<T>) -> Result<T, Error> {
        let (settings, rest) = self.folders.as_ref().ok_or(Error::NoHome)?;
        let path = if name.starts_with("settings") {
            settings
        } else {
            rest
        }
        .join(name);
        action(&path).map_err(|error| Error::from(error).within(&path.display().to_string()))
    }
}

impl Host for Files {
    fn read(&self, name: &str, limit: usize) -> Result<Option<Vec<u8>>, Error> {
        self.with(name, |path| match File::open(path) {
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                Ok(None)
            }
            file => read_up_to(file?, limit).map(Some),
        })
    }

    fn write(&mut self, name: &str, text: &str, durable: bool) -> Result<(), Error> {
        self.with(name, |path| {
            path.parent()
                .map_or(Ok(()), fs::create_dir_all)
                .and_then(|()| write_whole(path, text, durable))
        })
    }

    fn rename(&mut self, from: &str, to: &str) -> Result<(), Error> {
        self.with(from, |path| fs::rename(path, path.with_file_name(to)))
    }

    fn remove(&mut self, name: &str) {
        let _ = self.with(name, |path| fs::remove_file(path));
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let names = |path: &Path| {
            Ok(entries(path)
                .filter_map(|entry| entry.file_name().into_string().ok())
                .collect())
        };
        self.with(folder, names).unwrap_or_default()
    }

    fn spare_replays(&self) -> usize {
        200
    }

    fn stamp(&self) -> String {
        chrono::Local::now().format("%Y-%m-%d-%H%M%S").to_string()
    }

    fn random(&mut self) -> u64 {
        random()
    }
}
