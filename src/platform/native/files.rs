//! The store as files, in the system's usual folders or in `FANGKUAI_HOME`.

use super::drafts::{self, Drafts, follow_links, write_whole};
use crate::app::tasks;
use crate::error::Error;
use crate::formats::packed;
use crate::game::Millis;
use crate::jobs::{Machine, Worker};
use crate::store::{Batch, Given, Host};
use chrono::{DateTime, Local};
use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, OnceLock};
use std::task::Poll;
use std::thread;
use std::time::Instant;

#[derive(Clone)]
pub struct Files {
    /// The folder for the settings, and the one for the rest. `None` where the system names no home.
    folders: Option<(PathBuf, PathBuf)>,
    started: Instant,
}

pub fn random() -> u64 {
    getrandom::u64().unwrap_or_else(|_| RandomState::new().hash_one(0))
}

/// Reads one byte past the limit, which is enough to know that it has been passed.
pub fn read_up_to(source: impl Read, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source
        .take(limit as u64 + 1)
        .read_to_end(&mut bytes)
        .map(|_| bytes)
}

/// Only the start of a file that is longer than the limit. A pipe has no length, so it is read until it passes it.
pub fn read_given(file: File, limit: usize) -> io::Result<Given> {
    if file.metadata()?.len() > limit as u64 {
        return Ok(Given::TooLong(read_up_to(file, packed::START)?));
    }
    let bytes = read_up_to(file, limit)?;
    Ok(match bytes.len() > limit {
        true => Given::TooLong(bytes),
        false => Given::Whole(bytes),
    })
}

/// Writes a file for the player to take away: in their downloads, or under `FANGKUAI_HOME`.
pub fn export(name: &str, text: &str) -> Result<PathBuf, Error> {
    let folder = match chosen_home() {
        Some(home) => home.join("exports"),
        None => dirs::download_dir()
            .or_else(dirs::home_dir)
            .ok_or(Error::NoHome)?,
    };
    // Whatever has that name already is left as it is.
    let mut path = folder.join(name);
    for number in 2.. {
        if !path.exists() {
            break;
        }
        path = folder.join(name.replacen('.', &format!("-{number}."), 1));
    }
    let written =
        fs::create_dir_all(&folder).and_then(|()| write_whole(&path, text.as_bytes(), true));
    written.map_err(|error| Error::from(error).within(&path.display().to_string()))?;
    Ok(path)
}

fn chosen_home() -> Option<PathBuf> {
    std::env::var_os("FANGKUAI_HOME")
        .filter(|home| !home.is_empty())
        .map(PathBuf::from)
}

fn usual_folders() -> Option<(PathBuf, PathBuf)> {
    Some((
        dirs::config_dir()?.join("fangkuai"),
        dirs::data_dir()?.join("fangkuai"),
    ))
}

impl Files {
    pub fn new() -> Files {
        Files::at(
            chosen_home()
                .map(|home| (home.clone(), home))
                .or_else(usual_folders),
        )
    }

    /// It first tidies up after any program that was killed.
    pub(super) fn at(folders: Option<(PathBuf, PathBuf)>) -> Files {
        let files = Files {
            folders,
            started: Instant::now(),
        };
        if let Some((settings, rest)) = &files.folders {
            // A journal that cannot be settled stays, with its drafts, for the next start.
            let _ = drafts::settle_journals(&files, rest);
            if !drafts::has_journals(rest) {
                drafts::remove_abandoned(settings);
                for folder in ["", "replays", "summaries", "reviews", "saves", "pins"] {
                    drafts::remove_abandoned(&rest.join(folder));
                }
            }
        }
        files
    }

    pub(super) fn path(&self, name: &str) -> Option<PathBuf> {
        let (settings, rest) = self.folders.as_ref()?;
        let is_a_setting = name.starts_with("settings") || name.starts_with("theme");
        Some(if is_a_setting { settings } else { rest }.join(name))
    }

    pub(super) fn with<T>(
        &self,
        name: &str,
        action: impl FnOnce(&Path) -> io::Result<T>,
    ) -> Result<T, Error> {
        let path = self.path(name).ok_or(Error::NoHome)?;
        action(&path).map_err(|error| Error::from(error).within(&path.display().to_string()))
    }
}

impl Machine for Files {
    fn now(&self) -> Millis {
        self.started.elapsed().as_millis() as Millis
    }

    fn cores(&self) -> usize {
        static CORES: LazyLock<usize> =
            LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));
        *CORES
    }

    fn start(&self, request: &[u8]) -> Option<Worker> {
        let request = request.to_vec();
        let answer = Arc::new(OnceLock::new());
        let place = Arc::downgrade(&answer);
        let work = move || {
            let bytes = tasks::work(request, || place.strong_count() > 0);
            place.upgrade().map(|answer| answer.set(bytes))
        };
        let thread = thread::Builder::new().spawn(work).ok()?;
        Some(Box::new(move || match thread.is_finished() {
            true => Poll::Ready(answer.get().cloned().flatten()),
            false => Poll::Pending,
        }))
    }
}

impl Host for Files {
    fn size(&self, name: &str) -> Option<usize> {
        Some(fs::metadata(self.path(name)?).ok()?.len() as usize)
    }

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

    fn write(&self, name: &str, bytes: &[u8], durable: bool) -> Result<(), Error> {
        self.with(name, |path| {
            fs::create_dir_all(path.with_file_name(""))?;
            write_whole(path, bytes, durable)
        })
    }

    fn begin_batch(&self) -> Box<dyn Batch> {
        Box::new(Drafts::new(self.clone()))
    }

    fn rename(&self, from: &str, to: &str) -> Result<(), Error> {
        self.with(from, |path| {
            let path = follow_links(path);
            fs::rename(
                &path,
                path.with_file_name(Path::new(to).file_name().unwrap_or_default()),
            )
        })
    }

    fn remove(&self, name: &str) {
        let _ = self.with(name, |path| fs::remove_file(path));
    }

    fn list(&self, folder: &str) -> Result<Vec<String>, Error> {
        self.with(folder, |path| match fs::read_dir(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Vec::new()),
            entries => entries?
                .map(|entry| Ok(entry?.file_name().to_string_lossy().into()))
                .collect(),
        })
    }

    fn read_given(&self, path: &Path, limit: usize) -> Poll<Result<Given, Error>> {
        Poll::Ready(Ok(read_given(File::open(path)?, limit)?))
    }

    fn stamp_at(&self, unix_time: i64) -> String {
        let time = DateTime::from_timestamp(unix_time, 0).unwrap_or_default();
        time.with_timezone(&Local)
            .format("%Y-%m-%d-%H%M%S")
            .to_string()
    }

    fn unix_time(&self) -> i64 {
        chrono::Utc::now().timestamp()
    }

    fn random(&self) -> u64 {
        random()
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_linked_file_stays_a_link_through_writing_and_setting_aside() {
        let home = std::env::temp_dir().join(format!("fangkuai-{:x}", random()));
        fs::create_dir_all(home.join("dotfiles")).unwrap();
        std::os::unix::fs::symlink("dotfiles/game.toml", home.join("settings.toml")).unwrap();
        let files = Files::at(Some((home.clone(), home.clone())));
        files.write("settings.toml", b"first", false).unwrap();
        files.rename("settings.toml", "settings.toml.kept").unwrap();
        files.write("settings.toml", b"second", false).unwrap();
        assert!(home.join("settings.toml").is_symlink());
        assert_eq!(
            fs::read(home.join("dotfiles/game.toml")).unwrap(),
            b"second"
        );
        assert_eq!(
            fs::read(home.join("dotfiles/settings.toml.kept")).unwrap(),
            b"first"
        );
        fs::remove_dir_all(home).unwrap();
    }
}
