//! How each kind of setting is read from TOML, and written.

use super::OnFault;
use crate::error::{Error, Expected};
use crate::frame::Ghost;
use crate::game::SoftDrop;
use crate::listed::Listed;
use crate::play::{Handling, Rank};
use crate::store::themes::ThemeName;
use crate::words::Lang;
use std::ops::RangeInclusive;
use toml_edit::Value;

const AUTO: &str = "auto";

/// A place in the settings.
pub enum Slot<'a> {
    Number(&'a mut i64, RangeInclusive<i64>),
    Switch(&'a mut bool),
    SwitchOrAuto(&'a mut Option<bool>),
    Name(&'a mut String),
    Names(&'a mut Vec<String>),
    Language(&'a mut Option<Lang>),
    SoftDrop(&'a mut SoftDrop),
    Ghost(&'a mut Ghost),
    Theme(&'a mut ThemeName),
    Rank(&'a mut Option<Rank>),
    OnFault(&'a mut OnFault),
}

impl Slot<'_> {
    pub fn get(self) -> Value {
        match self {
            Slot::Number(&mut number, _) | Slot::SoftDrop(&mut SoftDrop::Times(number)) => {
                number.into()
            }
            Slot::Switch(&mut is_on) => is_on.into(),
            Slot::SwitchOrAuto(is_on) => is_on.map_or(AUTO.into(), Value::from),
            Slot::Name(name) => name.as_str().into(),
            Slot::Names(names) => names.iter().collect(),
            Slot::Language(lang) => lang.map_or(AUTO, Lang::name).into(),
            Slot::SoftDrop(SoftDrop::Instant) => "instant".into(),
            Slot::Ghost(ghost) => ghost.word().into(),
            Slot::Theme(theme) => theme.word().into(),
            Slot::Rank(rank) => rank.map_or(AUTO, Rank::name).into(),
            Slot::OnFault(choice) => choice.word().into(),
        }
    }

    pub fn set(self, value: &Value) -> Result<(), Error> {
        let word = value
            .as_str()
            .unwrap_or_default()
            .trim()
            .to_ascii_lowercase();
        let switch = value.as_bool().ok_or(Error::MustBe(Expected::TrueOrFalse));
        let one_of = |words| Error::MustBe(Expected::OneOf(words));
        match self {
            Slot::SwitchOrAuto(place) if word == AUTO => *place = None,
            Slot::Language(place) if word == AUTO => *place = None,
            Slot::Rank(place) if word == AUTO => *place = None,
            Slot::SoftDrop(place) if word == "instant" => *place = SoftDrop::Instant,
            Slot::Ghost(place) if switch == Ok(true) => *place = Ghost::Modern,
            Slot::Ghost(place) if switch == Ok(false) => *place = Ghost::Off,
            Slot::Number(place, range) => *place = number(value, range)?,
            Slot::Switch(place) => *place = switch?,
            Slot::SwitchOrAuto(place) => *place = Some(switch?),
            Slot::Name(place) => *place = name(value)?,
            Slot::Names(place) => {
                *place = listed(value)
                    .into_iter()
                    .map(name)
                    .collect::<Result<_, _>>()?
            }
            Slot::Language(place) => {
                *place = Some(word.parse().or(Err(one_of("auto, zh, en, ja, es")))?)
            }
            Slot::SoftDrop(place) => {
                let factor = number(value, Handling::SOFT_DROP);
                *place = SoftDrop::Times(factor.or(Err(Error::MustBe(Expected::SoftDrop)))?);
            }
            Slot::Ghost(place) => {
                *place = Ghost::of_word(&word).ok_or(one_of("off, modern, all"))?
            }
            Slot::Theme(place) => {
                *place =
                    ThemeName::of_word(&word).ok_or(one_of("night, paper, neon, contrast, mine"))?
            }
            Slot::Rank(place) => *place = Some(word.parse()?),
            Slot::OnFault(place) => {
                *place = OnFault::of_word(&word).ok_or(one_of("nothing, redo, restart"))?
            }
        }
        Ok(())
    }
}

pub fn number(value: &Value, range: RangeInclusive<i64>) -> Result<i64, Error> {
    let number = value.as_integer().filter(|number| range.contains(number));
    number.ok_or(Error::MustBe(Expected::within(&range)))
}

fn name(value: &Value) -> Result<String, Error> {
    Ok(value.as_str().ok_or(Error::MustBe(Expected::Name))?.into())
}

/// A list, or one value by itself.
pub fn listed(value: &Value) -> Vec<&Value> {
    let list = value.as_array();
    list.map_or(vec![value], |list| list.iter().collect())
}
