//! Editions, modes, rule sets, ranks and languages by their names, as files, addresses and the command line give them.

use super::text::choose;
use crate::editions::Edition;
use crate::error::{Error, Subject};
use crate::game::NamedRules;
use crate::play::{Mode, Rank};
use crate::words::Lang;
use std::str::FromStr;

impl FromStr for Edition {
    type Err = Error;

    fn from_str(name: &str) -> Result<Edition, Error> {
        choose(Subject::Edition, name, &Edition::ALL, Edition::name)
    }
}

impl FromStr for Mode {
    type Err = Error;

    fn from_str(name: &str) -> Result<Mode, Error> {
        choose(Subject::Mode, name, &Mode::ALL, |mode| mode.name)
    }
}

impl FromStr for NamedRules {
    type Err = Error;

    fn from_str(name: &str) -> Result<NamedRules, Error> {
        choose(Subject::RuleSet, name, &NamedRules::ALL, NamedRules::name)
    }
}

impl FromStr for Rank {
    type Err = Error;

    fn from_str(name: &str) -> Result<Rank, Error> {
        choose(Subject::Rank, name, &Rank::all(), Rank::name)
    }
}

impl FromStr for Lang {
    type Err = Error;

    fn from_str(name: &str) -> Result<Lang, Error> {
        match Lang::of_locale(name) {
            Some(lang) => Ok(lang),
            None => choose(Subject::Language, name, &Lang::ALL, Lang::name),
        }
    }
}
