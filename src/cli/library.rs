//! The commands for many games at once: `import`, `add`, `backup` and `restore`.

use super::commands::{Failure, cannot_read, cannot_write, print_json};
use super::files::{are_many, read_content};
use super::progress::Progress;
use crate::app::{Adding, Content, Intake};
use crate::error::Error;
use crate::formats::text::printable;
use crate::import::{AnyReplay, Import};
use crate::platform::native::files::{self, Files};
use crate::platform::native::{given, print_error};
use crate::store::Store;
use crate::store::backup::Backup;
use crate::store::restore::Restore;
use crate::words::{Lang, Text};
use serde::Serialize;
use serde_json::json;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::task::Poll;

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
    refused: Vec<Refusal<'a>>,
}

#[derive(Serialize)]
struct Refusal<'a> {
    file: &'a str,
    cause: String,
}

fn intake_of(paths: Vec<PathBuf>) -> Result<Intake, Error> {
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
    print_error(&format!(
        "fangkuai: {}",
        lang.text(Text::FileRefused { name, why })
    ));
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
                name: &side.name,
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
    let files = Files::new();
    let mut result = Ok(());
    loop {
        match intake.next(&files) {
            Poll::Pending => {}
            Poll::Ready(None) => return result,
            Poll::Ready(Some((name, content))) => match content.and_then(as_import) {
                Ok(import) => print_rounds(&import, &name, true, lang)?,
                Err(why) => {
                    tell_about(&name, &why, lang);
                    result = Err(Failure::Reported);
                }
            },
        }
    }
}

/// Runs a job to its end. Each step returns how far it has come, and whether it is done.
fn run<T>(mut step: impl FnMut() -> (Poll<T>, (usize, usize))) -> T {
    let mut bar = Progress::default();
    loop {
        match step() {
            (Poll::Ready(result), _) => return result,
            (Poll::Pending, (done, total)) => bar.show(done as u64, total as u64),
        }
    }
}

/// Each file is stored whole as it comes, so Ctrl+C keeps those that are done.
pub fn add(paths: Vec<PathBuf>, lang: Lang) -> Result<(), Failure> {
    let store = Store::new(Rc::new(Files::new()));
    let mut adding = Adding::new(intake_of(paths)?, &store);
    run(|| (adding.step(&store), adding.progress()));
    let report = adding.report;
    if let Some((_, why)) = report.refused.iter().find(|(_, why)| why.is_lack_of_room()) {
        let (imported, own) = store.usage();
        let room = lang.text(Text::RoomIsTakenBy {
            cause: &lang.error(why),
            imported: &imported.size(),
            own: &own.size(),
        });
        print_error(&format!("fangkuai: {room}"));
    }
    let refused = report.refused.iter().map(|(file, why)| Refusal {
        file,
        cause: lang.error(why),
    });
    print_json(&AddLine {
        added: report.added,
        already_there: report.already_there,
        refused: refused.collect(),
    })?;
    match report.refused.is_empty() {
        true => Ok(()),
        false => Err(Failure::Reported),
    }
}

pub fn back_up(path: &Path) -> Result<(), Failure> {
    let store = Store::new(Rc::new(Files::new()));
    let mut backup = Backup::new(&store)?;
    let text = run(|| (backup.step(&store), backup.progress()))?;
    let written = files::write_whole(path, text.as_bytes(), true);
    Ok(written.map_err(|error| cannot_write(path, error))?)
}

pub fn restore(path: &Path) -> Result<(), Failure> {
    let within_it = |why: Error| why.within(&path.display().to_string());
    let bytes = match read_content(path)? {
        Content::Backup(bytes) => bytes,
        other => return Err(within_it(other.misplaced()).into()),
    };
    let store = Store::new(Rc::new(Files::new()));
    let mut restore = Restore::new(bytes, &store).map_err(within_it)?;
    let new_games = run(|| (restore.step(&store), restore.progress())).map_err(within_it)?;
    print_json(&json!({"new_games": new_games}))
}
