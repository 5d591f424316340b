//! Playing a replay through, to learn all that the library keeps of it.

use super::{Summary, replays};
use crate::error::Error;
use crate::import::{AnyReplay, Moves};
use crate::jobs::{Progress, Task};
use serde::{Deserialize, Serialize};

#[derive(Deserialize, Serialize)]
pub struct Examined {
    pub summary: Summary,
    /// Of an import.
    pub moves: Option<Moves>,
    /// The file, in the form in which it is stored.
    pub stored: String,
}

impl Examined {
    pub fn of(replay: &AnyReplay, packs: bool) -> Examined {
        let stored = replays::stored_form(replay.text(), packs);
        Examined {
            summary: Summary::of_any(replay).for_file(replay.text().as_bytes(), stored.as_bytes()),
            moves: match replay {
                AnyReplay::Imported(import) => Some(Moves::of(import)),
                AnyReplay::Ours(_) => None,
            },
            stored,
        }
    }
}

/// For a replay's file. The answer is `None` if it cannot be read, and reading it again gives the cause.
#[derive(Deserialize, Serialize)]
pub struct Examine;

impl Task for Examine {
    const NAME: &str = "examine";
    type Output = Option<Examined>;

    async fn run(self, file: &[u8], _: &Progress) -> Option<Examined> {
        Some(Examined::of(&AnyReplay::read(file).ok()?, false))
    }
}

impl Examine {
    pub async fn summary(file: &[u8], progress: &Progress) -> Result<Summary, Error> {
        match progress.ask(Examine, file).await {
            Some(examined) => Ok(examined.summary),
            None => Ok(Summary::of_any(&AnyReplay::read(file)?)),
        }
    }
}
