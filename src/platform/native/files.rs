//! The store as files, in the system's usual folders or in `FANGKUAI_HOME`.

use crate::error::Error;
use crate::store::{Batch, Host};
use chrono::{DateTime, Local};
use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::task::Poll;
use std::time::Duration;

const UNFINISHED: &str = ".unfinished";
/// An unfinished file this old was left by a process that was killed.
const ABANDONED: Duration = Duration::from_secs(600);

#[derive(Clone)]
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
    if fs::metadata(path).is_ok_and(|existing| !existing.is_file()) {
        return fs::write(path, bytes);
    }
    Draft::write(path, bytes, durable)?.put_in_place()
}

/// A file that is written, but does not have its name yet. Dropping it removes it.
struct Draft {
    now: PathBuf,
    path: PathBuf,
}

impl Draft {
    fn write(path: &Path, bytes: &[u8], durable: bool) -> io::Result<Draft> {
        let path = follow_links(path);
        match fs::metadata(&path) {
            Ok(existing) if existing.is_dir() => return Err(ErrorKind::IsADirectory.into()),
            Ok(existing) if existing.permissions().readonly() => {
                return Err(ErrorKind::PermissionDenied.into());
            }
            _ => {}
        }
        let now = path.with_file_name(format!(".{:016x}{UNFINISHED}", random()));
        let draft = Draft { now, path };
        let mut file = File::create_new(&draft.now)?;
        file.write_all(bytes)?;
        if durable {
            file.sync_all()?;
        }
        Ok(draft)
    }

    fn put_in_place(&self) -> io::Result<()> {
        fs::rename(&self.now, &self.path)
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.now);
    }
}

/// Every file is written as a draft first, so a full disk is found before anything has changed.
struct Drafts {
    files: Files,
    drafts: Vec<Draft>,
}

impl Batch for Drafts {
    fn add(&mut self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        let draft = self.files.with(name, |path| {
            make_folder_for(path)?;
            // What takes another file's place must be on the disk first.
            Draft::write(path, bytes, path.exists())
        })?;
        self.drafts.push(draft);
        Ok(())
    }

    /// New files go first, because they can be taken back.
    fn commit(&mut self) -> Poll<Result<(), Error>> {
        let (old, new): (Vec<_>, Vec<_>) =
            self.drafts.drain(..).partition(|draft| draft.path.exists());
        for draft in new.iter().chain(&old) {
            if let Err(error) = draft.put_in_place() {
                for added in &new {
                    let _ = fs::remove_file(&added.path);
                }
                return Poll::Ready(Err(
                    Error::from(error).within(&draft.path.display().to_string())
                ));
            }
        }
        Poll::Ready(Ok(()))
    }
}

fn make_folder_for(path: &Path) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)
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
            for folder in ["replays", "summaries", "saves", "pins"] {
                remove_abandoned_drafts(&rest.join(folder));
            }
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

    fn write(&self, name: &str, bytes: &[u8], durable: bool) -> Result<(), Error> {
        self.with(name, |path| {
            make_folder_for(path)?;
            write_whole(path, bytes, durable)
        })
    }

    fn begin_batch(&self) -> Box<dyn Batch> {
        Box::new(Drafts {
            files: self.clone(),
            drafts: Vec::new(),
        })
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

    fn read_given(&self, path: &Path, limit: usize) -> Poll<Result<Vec<u8>, Error>> {
        Poll::Ready(Ok(read_up_to(File::open(path)?, limit)?))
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

    fn cores(&self) -> usize {
        super::cores::count()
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
        let files = Files {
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
