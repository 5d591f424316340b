//! Writing files so that a crash never leaves half of one, or half of a batch.
//!
//! Each file is first written as a draft beside its place, and then renamed. A batch also keeps a journal of its
//! drafts. If the program is killed, the next start reads the journal, and finishes the batch or takes it back.

use super::files::{Files, random};
use crate::error::Error;
use crate::store::Batch;
use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::task::Poll;
use std::time::Duration;

const UNFINISHED: &str = ".unfinished";
const JOURNAL: &str = ".journal";
/// A journal's last line, once every draft is on the disk.
const COMPLETE: &str = "complete";
/// A draft that is this old, while no batch is under way, was left by a program that was killed.
const ABANDONED: Duration = Duration::from_secs(600);

/// The file that a symbolic link stands for, whether or not it is there, so that the link itself is never replaced.
pub fn follow_links(path: &Path) -> PathBuf {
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

/// `durable` asks that the file outlast a power cut too.
pub fn write_whole(path: &Path, bytes: &[u8], durable: bool) -> io::Result<()> {
    if fs::metadata(path).is_ok_and(|existing| !existing.is_file()) {
        return fs::write(path, bytes);
    }
    let draft = Draft::beside(path, &new_name());
    let written = draft
        .write(bytes, durable)
        .and_then(|()| draft.put_in_place());
    match written {
        Ok(()) if durable => flush_folder(draft.folder()),
        Ok(()) => {}
        Err(_) => draft.remove(),
    }
    written
}

fn new_name() -> String {
    format!(".{:016x}{UNFINISHED}", random())
}

/// A new name is on the disk only when its folder is. Not every system can be asked for that.
fn flush_folder(folder: &Path) {
    let _ = File::open(Path::new(".").join(folder)).and_then(|folder| folder.sync_all());
}

/// A file that does not have its name yet.
struct Draft {
    now: PathBuf,
    path: PathBuf,
}

impl Draft {
    fn beside(path: &Path, name: &str) -> Draft {
        let path = follow_links(path);
        Draft {
            now: path.with_file_name(name),
            path,
        }
    }

    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    fn write(&self, bytes: &[u8], durable: bool) -> io::Result<()> {
        match fs::metadata(&self.path) {
            Ok(existing) if existing.is_dir() => return Err(ErrorKind::IsADirectory.into()),
            Ok(existing) if existing.permissions().readonly() => {
                return Err(ErrorKind::PermissionDenied.into());
            }
            _ => {}
        }
        let mut file = File::create_new(&self.now)?;
        file.write_all(bytes)?;
        if durable {
            file.sync_all()?;
        }
        Ok(())
    }

    fn put_in_place(&self) -> io::Result<()> {
        fs::rename(&self.now, &self.path)
    }

    fn remove(&self) {
        let _ = fs::remove_file(&self.now);
    }
}

/// It has a line for each draft: the draft's name, a space, and the name of its file in the store. It is locked for
/// as long as its program runs.
struct Journal {
    path: PathBuf,
    file: File,
}

impl Journal {
    fn begin(folder: &Path) -> io::Result<Journal> {
        fs::create_dir_all(folder)?;
        let path = folder.join(format!(".{:016x}{JOURNAL}", random()));
        let file = File::create_new(&path)?;
        // Some network drives have no locks. Games can still be stored there.
        let _ = file.lock();
        Ok(Journal { path, file })
    }

    fn add(&mut self, line: &str) -> io::Result<()> {
        self.file.write_all(format!("{line}\n").as_bytes())
    }

    fn complete(&mut self) -> io::Result<()> {
        self.add(COMPLETE)?;
        self.file.sync_all()
    }
}

/// Every file is written as a draft first, so a full disk is found before anything has changed.
pub struct Drafts {
    files: Files,
    journal: Option<Journal>,
    drafts: Vec<Draft>,
}

impl Drafts {
    pub fn new(files: Files) -> Drafts {
        Drafts {
            files,
            journal: None,
            drafts: Vec::new(),
        }
    }

    fn flush_folders(&self) {
        let folders = BTreeSet::from_iter(self.drafts.iter().map(Draft::folder));
        folders.into_iter().for_each(flush_folder);
    }

    /// New files go first, because they can be taken back.
    fn put_all_in_place(&self) -> Result<(), Error> {
        let (old, new): (Vec<_>, Vec<_>) =
            self.drafts.iter().partition(|draft| draft.path.exists());
        for (done, draft) in new.iter().chain(&old).enumerate() {
            if let Err(error) = draft.put_in_place() {
                for added in new.iter().take(done) {
                    let _ = fs::remove_file(&added.path);
                }
                return Err(Error::from(error).within(&draft.path.display().to_string()));
            }
        }
        Ok(())
    }
}

impl Batch for Drafts {
    fn add(&mut self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        let journal = match &mut self.journal {
            Some(journal) => journal,
            none => none.insert(self.files.with("", Journal::begin)?),
        };
        self.files.with(name, |path| {
            let draft_name = new_name();
            journal.add(&format!("{draft_name} {name}"))?;
            fs::create_dir_all(path.with_file_name(""))?;
            let draft = Draft::beside(path, &draft_name);
            let written = draft.write(bytes, true);
            self.drafts.push(draft);
            written
        })
    }

    fn commit(&mut self) -> Poll<Result<(), Error>> {
        self.flush_folders();
        if let Some(journal) = &mut self.journal {
            journal.complete().map_err(Error::from)?;
            flush_folder(&journal.path.with_file_name(""));
        }
        self.put_all_in_place()?;
        self.flush_folders();
        Poll::Ready(Ok(()))
    }
}

impl Drop for Drafts {
    fn drop(&mut self) {
        self.drafts.iter().for_each(Draft::remove);
        if let Some(journal) = &self.journal {
            let _ = fs::remove_file(&journal.path);
        }
    }
}

fn files_ending(folder: &Path, ending: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let found = entries.filter(|entry| entry.file_name().to_string_lossy().ends_with(ending));
    found.map(|entry| entry.path()).collect()
}

fn is_abandoned(path: &Path) -> bool {
    let modified = fs::metadata(path).and_then(|file| file.modified());
    modified.is_ok_and(|time| time.elapsed().is_ok_and(|age| age > ABANDONED))
}

/// Finishes each batch whose program was killed, if all its drafts were written. Otherwise it removes them.
pub fn settle_journals(files: &Files, folder: &Path) -> io::Result<()> {
    for path in files_ending(folder, JOURNAL) {
        let Ok(file) = File::open(&path) else {
            continue;
        };
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            continue;
        }
        let journal = io::read_to_string(&file)?;
        // An empty one may be so new that its program has not locked it yet.
        if journal.is_empty() && !is_abandoned(&path) {
            continue;
        }
        let is_complete = journal.lines().last() == Some(COMPLETE);
        for (draft_name, name) in journal.lines().filter_map(|line| line.split_once(' ')) {
            let draft = Draft::beside(&files.path(name).unwrap_or_default(), draft_name);
            if !is_complete {
                draft.remove();
            } else if draft.now.exists() {
                draft.put_in_place()?;
            }
        }
        fs::remove_file(path)?;
    }
    Ok(())
}

pub fn has_journals(folder: &Path) -> bool {
    !files_ending(folder, JOURNAL).is_empty()
}

pub fn remove_abandoned(folder: &Path) {
    for draft in files_ending(folder, UNFINISHED) {
        if is_abandoned(&draft) {
            let _ = fs::remove_file(draft);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::Host;

    fn names_in(folder: &Path) -> Vec<String> {
        let files = walkdir::WalkDir::new(folder)
            .sort_by_file_name()
            .into_iter()
            .flatten();
        let files = files.filter(|entry| entry.path().is_file());
        files
            .map(|entry| entry.file_name().to_string_lossy().into())
            .collect()
    }

    fn batch_of_three() -> (PathBuf, Drafts) {
        let home = std::env::temp_dir().join(format!("fangkuai-{:x}", random()));
        let files = Files::at(Some((home.clone(), home.clone())));
        files.write("settings.toml", b"old", false).unwrap();
        let mut batch = Drafts::new(files);
        for name in ["replays/a.json", "replays/b.json", "settings.toml"] {
            batch.add(name, b"new").unwrap();
        }
        (home, batch)
    }

    /// The journal's lock goes, and nothing is tidied.
    fn kill(mut batch: Drafts) {
        batch.journal = None;
        batch.drafts.clear();
    }

    fn start(home: &Path) {
        Files::at(Some((home.into(), home.into())));
    }

    #[test]
    fn a_batch_that_was_killed_among_its_renames_is_finished_by_the_next_start() {
        for renamed in 0..=3 {
            let (home, mut batch) = batch_of_three();
            batch.journal.as_mut().unwrap().complete().unwrap();
            for draft in &batch.drafts[..renamed] {
                draft.put_in_place().unwrap();
            }
            kill(batch);
            start(&home);
            assert_eq!(names_in(&home), ["a.json", "b.json", "settings.toml"]);
            assert_eq!(fs::read(home.join("settings.toml")).unwrap(), b"new");
            fs::remove_dir_all(home).unwrap();
        }
    }

    #[test]
    fn a_batch_that_was_killed_earlier_is_taken_back() {
        let (home, batch) = batch_of_three();
        kill(batch);
        start(&home);
        assert_eq!(names_in(&home), ["settings.toml"]);
        assert_eq!(fs::read(home.join("settings.toml")).unwrap(), b"old");
        fs::remove_dir_all(home).unwrap();
    }

    #[test]
    fn a_second_start_leaves_a_running_batch_alone() {
        let (home, mut batch) = batch_of_three();
        start(&home);
        assert_eq!(batch.commit(), Poll::Ready(Ok(())));
        drop(batch);
        assert_eq!(names_in(&home), ["a.json", "b.json", "settings.toml"]);
        fs::remove_dir_all(home).unwrap();
    }
}
