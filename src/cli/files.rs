//! Reading the files that a command names.

use super::commands::cannot_read;
use crate::app::{Content, Launch, Part};
use crate::error::Error;
use crate::formats::packed;
use crate::import::{AnyReplay, OwnReplay};
use crate::platform::native::{files, given, warn};
use crate::play::Recording;
use crate::words::{Lang, Text};
use clap::Args;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;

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
        let mut part = Part {
            round: self.round.unwrap_or(1),
            player: self.player,
            piece: None,
        };
        if let AnyReplay::Imported(import) = replay {
            part.round = self.round.unwrap_or(import.first_played_round());
            if let Some(name) = &self.name {
                part.player = Some(import.player_called(part.round, name)?);
            }
        } else if self.name.is_some() {
            return Err(Error::NoNames.within("--name"));
        }
        replay.recording(part.round, part.player.unwrap_or(1))?;
        Ok(part)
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

/// One player's round of a replay.
pub struct Side {
    pub replay: AnyReplay,
    pub round: usize,
    pub player: usize,
    pub recording: Rc<dyn Recording>,
    pub seat: usize,
}

/// Any warning about it goes to standard error.
pub fn read_side(path: &Path, part: &PartOptions, lang: Lang) -> Result<Side, Error> {
    let replay = match read_content(path)? {
        Content::Replay(replay) => replay,
        other => return Err(cannot_read(path, other.misplaced())),
    };
    let Part { round, player, .. } = part
        .part_of(&replay)
        .map_err(|why| cannot_read(path, why))?;
    let player = player.unwrap_or(1);
    let (recording, seat) = replay.recording(round, player)?;
    if let AnyReplay::Ours(OwnReplay {
        doubt: Some(why), ..
    }) = &replay
    {
        warn(&lang.text(Text::ReplayDisagrees(&lang.error(why))));
    }
    if let Some(warning) = recording.warning(seat) {
        warn(&lang.text(warning));
    }
    Ok(Side {
        replay,
        round,
        player,
        recording,
        seat,
    })
}
