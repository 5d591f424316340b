//! Every sentence that a player reads: one catalogue a language.
//!
//! A catalogue is a `match` with no catch-all arm, so a missing entry fails the build.

mod en;
mod es;
mod ja;
mod numbers;
mod reason;
mod text;
mod zh;

pub use numbers::{clock, figure, time_gap};
pub use reason::Reason;
pub use text::Text;

use crate::error::Error;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lang {
    Zh,
    #[default]
    En,
    Ja,
    Es,
}

impl Lang {
    pub const ALL: [Lang; 4] = [Lang::Zh, Lang::En, Lang::Ja, Lang::Es];

    pub fn name(self) -> &'static str {
        match self {
            Lang::Zh => "zh",
            Lang::En => "en",
            Lang::Ja => "ja",
            Lang::Es => "es",
        }
    }

    pub fn text(self, text: Text) -> String {
        match self {
            Lang::Zh => zh::text(text),
            Lang::En => en::text(text),
            Lang::Ja => ja::text(text),
            Lang::Es => es::text(text),
        }
    }

    pub fn error(self, error: &Error) -> String {
        match self {
            Lang::Zh => zh::error(error),
            Lang::En => en::error(error),
            Lang::Ja => ja::error(error),
            Lang::Es => es::error(error),
        }
    }

    /// The language of a locale such as `zh_CN.UTF-8` or `en-GB`, if we have it.
    pub fn of_locale(locale: &str) -> Option<Lang> {
        let code = locale.trim().split(['-', '_', '.']).next()?;
        Lang::ALL
            .into_iter()
            .find(|lang| lang.name().eq_ignore_ascii_case(code))
    }

    /// The one that the menu offers to change to. Settings has them all.
    pub fn next(self) -> Lang {
        match self {
            Lang::Zh | Lang::Ja | Lang::Es => Lang::En,
            Lang::En => Lang::Zh,
        }
    }
}

/// A cause, which is written to follow a colon, as a sentence of its own.
fn sentence(cause: &str) -> String {
    let mut letters = cause.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).chain(['.']).collect()
}

#[cfg(test)]
pub mod tests;
