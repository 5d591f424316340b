//! Reading the files that a command names.

use super::commands::{cannot_read, warn};
use crate::app::{Content, Launch, Part};
use crate::error::Error;
use crate::formats::packed;
use crate::import::AnyReplay;
use crate::platform::native::{files, given};
use crate::play::{Recording, Timeline};
use crate::words::{Lang, Text};
use clap::Args;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// One player's round of a match.
#[derive(Args, Default)]
pub struct PartOptions {
    /// In a TETR.IO match, the round [default: 1]
    #[arg(long, value_name = "N")]
    round: Option<usize>,
    /// In a game of two, the player: from the left, or as `import` numbers them [default: 1]
    #[arg(long, value_name = "N")]
    player: Option<usize>,
    /// The player, by name, in any letter case
    #[arg(long, conflicts_with = "player")]
    name: Option<String>,
}

impl PartOptions {
    fn is_given(&self) -> bool {
        self.round.is_some() || self.player.is_some() || self.name.is_some()
    }

    /// The part that they name, if the replay has it.
    fn part_of(&self, replay: &AnyReplay) -> Result<Part, Error> {
        let player = self.player.unwrap_or(1);
        match replay {
            AnyReplay::Imported(import) => {
                let round = self.round.unwrap_or(import.first_played_round());
                let called = self
                    .name
                    .as_ref()
                    .map(|name| import.player_called(round, name));
                import.recording(round, player)?;
                let player = called.transpose()?.or(self.player);
                Ok(Part {
                    round,
                    player,
                    piece: None,
                })
            }
            _ if self.round.is_some_and(|round| round != 1) => {
                Err(Error::NotAnImport.within("--round"))
            }
            _ if self.name.is_some() => Err(Error::NoNames.within("--name")),
            AnyReplay::Ours(line) => match line.replay.setup.players.len() {
                players if (1..=players).contains(&player) => Ok(Part {
                    piece: None,
                    round: 1,
                    player: self.player,
                }),
                players => Err(Error::NoSuchPlayer { player, players }.within("--player")),
            },
        }
    }
}

/// `-` is standard input, unless a file has that name.
pub fn is_standard_input(path: &Path) -> bool {
    path == Path::new("-") && !path.exists()
}

/// How much may be read depends on what kind of file its start shows it to be. `length` is 0 if it is not known.
fn read_all(mut source: impl Read, length: u64) -> Result<Vec<u8>, Error> {
    let start = files::read_up_to(source.by_ref(), packed::START)?;
    let limit = Content::max_bytes(&start);
    if length > limit as u64 {
        return Err(Content::too_long(&start));
    }
    Ok(files::read_up_to(start.chain(source), limit)?)
}

pub fn read_file(path: &Path) -> Result<Vec<u8>, Error> {
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    read_all(file, length)
}

/// A link or an address may stand in the place of a file's name.
pub fn read_content(path: &Path) -> Result<Content, Error> {
    let name = path.to_string_lossy();
    let bytes = match is_standard_input(path) {
        true => read_all(io::stdin(), 0),
        false => read_file(path),
    };
    let content = match bytes {
        Ok(bytes) => Content::of_file(&name, bytes),
        Err(why) => Content::of_argument(&name, why),
    };
    content.map_err(|why| cannot_read(path, why))
}

/// Whether the paths are more than one file. A folder is, whatever it holds.
pub fn are_many(paths: &[PathBuf]) -> bool {
    !matches!(paths, [one] if !one.is_dir())
}

pub fn open_at_launch(
    paths: Vec<PathBuf>,
    part: &PartOptions,
    launch: &mut Launch,
) -> Result<(), Error> {
    let path = paths[0].clone();
    if are_many(&paths) {
        launch.files = given::with_folders_opened(paths);
        return match launch.files.is_empty() {
            true => Err(cannot_read(&path, Error::NoFiles)),
            false => Ok(()),
        };
    }
    let content = read_content(&path)?;
    if let Content::Replay(replay) = &content
        && part.is_given()
    {
        launch.part = Some(
            part.part_of(replay)
                .map_err(|why| cannot_read(&path, why))?,
        );
    }
    launch
        .open_on(content)
        .map_err(|why| cannot_read(&path, why))
}

/// A game, and the chosen player's seat in it. Any warning about it goes to standard error.
pub fn read_recording(
    path: &Path,
    part: &PartOptions,
    lang: Lang,
) -> Result<(Box<dyn Recording>, usize), Error> {
    let replay = match read_content(path)? {
        Content::Replay(replay) => replay,
        other => return Err(cannot_read(path, other.misplaced())),
    };
    let Part { round, player, .. } = part
        .part_of(&replay)
        .map_err(|why| cannot_read(path, why))?;
    let player = player.unwrap_or(1);
    let (recording, seat): (Box<dyn Recording>, usize) = match replay {
        AnyReplay::Ours(line) => {
            let timeline = Timeline::new(line.replay.clone());
            if let Err(why) = line.check(&timeline.outcome) {
                warn(&lang.text(Text::ReplayDisagrees(&lang.error(&why))));
            }
            (Box::new(timeline), player - 1)
        }
        AnyReplay::Imported(import) => (Box::new(import.recording(round, player)?), 0),
    };
    if let Some(warning) = recording.warning(seat) {
        warn(&lang.text(warning));
    }
    Ok((recording, seat))
}
