//! The store as files, in the system's usual folders or in `FANGKUAI_HOME`.

use crate::app::Input;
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

/// A file dropped on the window.
pub fn dropped(path: &Path) -> Input {
    /// A little more than anything that the game can open.
    const MAX_BYTES: usize = 33 << 20;
    let bytes = match path.is_dir() {
        true => Err(io::ErrorKind::IsADirectory.into()),
        false => fs::File::open(path).and_then(|file| read_up_to(file, MAX_BYTES)),
    };
    Input::File {
        name: path
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into(),
        bytes: bytes.map_err(Error::from),
    }
}

/// The file that a symbolic link stands for, whether or not it is there, so that the link itself is never replaced.
fn follow_links(path: &Path) -> PathBuf {
    const MAX_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        // What is not a plain file, such as /dev/stdout, is left for the system to find.
        let is_special = fs::metadata(&path).is_ok_and(|found| !found.is_file());
        match fs::read_link(&path) {
            Ok(target) if !is_special => path = path.with_file_name("").join(target),
            _ => break,
        }
    }
    path
}

/// Writes beside the file and then renames, so that no reader ever finds half of it.
pub fn write_whole(path: &Path, bytes: &[u8], durable: bool) -> io::Result<()> {
    let path = follow_links(path);
    match fs::metadata(&path) {
        Ok(existing) if !existing.is_file() => return fs::write(path, bytes),
        Ok(existing) if existing.permissions().readonly() => {
            return Err(ErrorKind::PermissionDenied.into());
        }
        _ => {}
    }
    let draft = path.with_file_name(format!(".{:016x}{UNFINISHED}", random()));
    let written = File::create_new(&draft).and_then(|mut file| {
        file.write_all(bytes)?;
        if durable { file.sync_all() } else { Ok(()) }
    });
    written
        .and_then(|()| fs::rename(&draft, &path))
        .inspect_err(|_| drop(fs::remove_file(&draft)))
}

fn entries(folder: &Path) -> impl Iterator<Item = fs::DirEntry> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten()
}

/// Writes a file for the player to take away: in their downloads, or under `FANGKUAI_HOME`.
pub fn export(name: &str, text: &str) -> Result<PathBuf, Error> {
    let folder = match chosen_home() {
        Some(home) => home.join("exports"),
        None => dirs::download_dir()
            .or_else(dirs::home_dir)
            .ok_or(Error::NoHome)?,
    };
    let path = folder.join(name);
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
        let folders = chosen_home()
            .map(|home| (home.clone(), home))
            .or_else(usual_folders);
        if let Some((settings, rest)) = &folders {
            remove_abandoned_drafts(settings);
            remove_abandoned_drafts(rest);
            remove_abandoned_drafts(&rest.join("replays"));
            remove_abandoned_drafts(&rest.join("saves"));
        }
        Files { folders }
    }

    fn with<T>(&self, name: &str, action: impl FnOnce(&Path) -> io::Result<T>) -> Result<T, Error> {
        let (settings, rest) = self.folders.as_ref().ok_or(Error::NoHome)?;
        let path = if name.starts_with("settings") || name.starts_with("theme") {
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

    fn write(&mut self, name: &str, bytes: &[u8], durable: bool) -> Result<(), Error> {
        self.with(name, |path| {
            path.parent()
                .map_or(Ok(()), fs::create_dir_all)
                .and_then(|()| write_whole(path, bytes, durable))
        })
    }

    fn rename(&mut self, from: &str, to: &str) -> Result<(), Error> {
        self.with(from, |path| {
            let path = follow_links(path);
            fs::rename(
                &path,
                path.with_file_name(Path::new(to).file_name().unwrap_or_default()),
            )
        })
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

    fn unix_time(&self) -> i64 {
        chrono::Utc::now().timestamp()
    }

    fn random(&mut self) -> u64 {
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
        let mut files = Files {
            folders: Some((home.clone(), home.clone())),
        };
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
