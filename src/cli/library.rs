//! The commands for many games at once: `import`, `add`, `backup` and `restore`.

use super::commands::{Failure, cannot_read, cannot_write, print_json};
use super::files::{are_many, read_content};
use super::output::Output;
use super::progress::finish;
use crate::app::Content;
use crate::app::intake::{self, Intake};
use crate::error::Error;
use crate::formats::text::printable;
use crate::import::{AnyReplay, Import};
use crate::jobs::Progress;
use crate::platform::native::drafts::follow_links;
use crate::platform::native::files::Files;
use crate::platform::native::{given, signals, warn};
use crate::store::backup::Backup;
use crate::store::{Store, restore};
use crate::words::{Lang, Text};
use serde::Serialize;
use serde_json::json;
use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::atomic::Ordering;

#[derive(Serialize)]
struct ImportLine<'a> {
    /// Only where there are several.
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<&'a str>,
    round: usize,
    player: usize,
    name: &'a str,
    pieces: u64,
    lines: u64,
    board: Vec<String>,
    verified: Option<bool>,
    rules: serde_json::Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    warning: Option<String>,
}

#[derive(Serialize)]
struct AddLine<'a> {
    added: usize,
    already_there: usize,
    refused: Vec<FileLine<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<FileLine<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rounds_left_out: Option<u32>,
    /// Only after Ctrl+C.
    #[serde(skip_serializing_if = "Option::is_none")]
    skipped: Option<usize>,
}

#[derive(Serialize)]
struct FileLine<'a> {
    file: &'a str,
    cause: String,
}

pub fn intake_of(paths: Vec<PathBuf>) -> Result<Intake, Error> {
    let first = paths[0].clone();
    if !are_many(&paths) && !first.is_file() {
        return Ok(Intake::of_content(name_of(&first), read_content(&first)?));
    }
    Intake::of_paths(given::with_folders_opened(paths)).map_err(|why| cannot_read(&first, why))
}

fn name_of(path: &Path) -> String {
    printable(&path.display().to_string(), 80)
}

pub fn tell_about(name: &str, why: &Error, lang: Lang) {
    let why = &lang.error(why);
    warn(&lang.text(Text::FileRefused { name, why }));
}

fn as_import(content: Content) -> Result<Import, Error> {
    match content {
        Content::Replay(AnyReplay::Imported(import)) => Ok(import),
        Content::Replay(_) => Err(Error::NotAnImport),
        other => Err(other.misplaced()),
    }
}

fn print_rounds(
    import: &Import,
    name: &str,
    is_one_of_many: bool,
    lang: Lang,
) -> Result<(), Failure> {
    for (round, sides) in (1..).zip(&import.rounds) {
        if sides.is_empty() {
            tell_about(name, &Error::EmptyRound(round), lang);
        }
        for (player, side) in (1..).zip(sides) {
            print_json(&ImportLine {
                file: is_one_of_many.then_some(name),
                round,
                player,
                name: &side.person.name,
                pieces: side.pieces(),
                lines: side.lines(),
                board: side.board(),
                verified: side.verified,
                rules: crate::formats::sim::write_rule_set(&side.rule_set),
                warning: side
                    .warning
                    .as_ref()
                    .map(|warning| lang.text(warning.text())),
            })?;
        }
    }
    Ok(())
}

/// It only prints. `add` stores.
pub fn import(paths: Vec<PathBuf>, lang: Lang) -> Result<(), Failure> {
    let first = paths[0].clone();
    let mut intake = match are_many(&paths) {
        true => intake_of(paths)?,
        false => match read_content(&first)? {
            zip @ Content::Zip(_) => Intake::of_content(name_of(&first), zip),
            content => {
                let import = as_import(content).map_err(|why| cannot_read(&first, why))?;
                return print_rounds(&import, &name_of(&first), false, lang);
            }
        },
    };
    let print_all = async move |store: Store, _| {
        let mut result = Ok(());
        while let Some((name, file)) = intake.next(&*store.host).await {
            let replay = intake::replay_in(&name, file);
            match replay.and_then(|replay| as_import(Content::Replay(replay))) {
                Ok(import) => print_rounds(&import, &name, true, lang)?,
                Err(why) => {
                    tell_about(&name, &why, lang);
                    result = Err(Failure::Reported);
                }
            }
        }
        result
    };
    finish(open_store().job(print_all), || false)
}

pub fn open_store() -> Store {
    Store::new(Rc::new(Files::new()))
}

fn tell_problems(store: &Store, lang: Lang) {
    for problem in store.take_problems() {
        warn(&problem.say(lang));
    }
}

fn file_lines(files: &[(String, Error)], lang: Lang) -> Vec<FileLine<'_>> {
    let lines = files.iter().map(|(file, why)| FileLine {
        file,
        cause: lang.error(why),
    });
    lines.collect()
}

/// Each file is stored whole as it comes, so Ctrl+C keeps those that are done.
pub fn add(paths: Vec<PathBuf>, lang: Lang) -> Result<(), Failure> {
    let store = open_store();
    let intake = intake_of(paths)?;
    let interrupt = signals::catch_interrupt().map_err(Error::from)?;
    let is_interrupted = || interrupt.load(Ordering::SeqCst);
    let job =
        store.job(async move |store, progress| intake::add_all(intake, &store, &progress).await);
    let report = finish(job, is_interrupted);
    tell_problems(&store, lang);
    if let Some((_, why)) = report.refused.iter().find(|(_, why)| why.is_lack_of_room()) {
        let (imported, own) = store.usage();
        warn(&lang.text(Text::RoomIsTakenBy {
            cause: &lang.error(why),
            imported: &imported.size(),
            own: &own.size(),
        }));
    }
    for (name, why) in &report.doubted {
        let why = &lang.text(Text::ReplayDisagrees(&lang.error(why)));
        warn(&lang.text(Text::FileRefused { name, why }));
    }
    if report.rounds_left_out > 0 {
        warn(&lang.text(Text::RoundsLeftOut(report.rounds_left_out)));
    }
    print_json(&AddLine {
        added: report.added,
        already_there: report.already_there,
        refused: file_lines(&report.refused, lang),
        warnings: file_lines(&report.doubted, lang),
        rounds_left_out: Some(report.rounds_left_out).filter(|&rounds| rounds > 0),
        skipped: is_interrupted().then_some(report.skipped),
    })?;
    if is_interrupted() {
        Err(Failure::Interrupted)
    } else if !report.refused.is_empty() {
        Err(Failure::Reported)
    } else {
        Ok(())
    }
}

pub fn back_up(path: &Path, lang: Lang) -> Result<(), Failure> {
    Output::Backup.check(path)?;
    let store = open_store();
    let job = store.job(async |store, progress: Progress| Backup::of(&store, &progress).await);
    let backup = finish(job, || false)?;
    tell_problems(&store, lang);
    let text = backup.write()?;
    if let Some(old) = Output::Backup.old_file(path)?
        && !Backup::read(old).is_ok_and(|old| backup.has_all_of(&old))
    {
        let old = follow_links(path);
        let kept = old.with_file_name(store.kept_name(&intake::name_of(&old)));
        fs::rename(old, &kept).map_err(|error| cannot_write(&kept, error))?;
        warn(&lang.text(Text::OldBackupKept(&kept.display().to_string())));
    }
    Ok(Output::Backup.write(path, &text)?)
}

pub fn restore(path: &Path, lang: Lang) -> Result<(), Failure> {
    let within_it = |why: Error| why.within(&path.display().to_string());
    let backup = match read_content(path)? {
        Content::Backup(bytes) => Backup::read(bytes).map_err(within_it)?,
        other => return Err(within_it(other.misplaced()).into()),
    };
    let store = open_store();
    let job =
        store.job(async move |store, progress| restore::restore(&backup, &store, &progress).await);
    let restored = finish(job, || false);
    tell_problems(&store, lang);
    print_json(&json!({"new_games": restored.map_err(within_it)?}))
}
