//! A JSON object whose fields are parsed only when asked for, with errors that name the field.

use super::packed::START;
use super::text::{self, printable};
use crate::error::{Error, Expected};
use serde::Deserialize;
use serde_json::error::Category;
use serde_json::value::RawValue;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::str::FromStr;

pub struct Fields<'a>(BTreeMap<String, &'a RawValue>);

impl<'a> Fields<'a> {
    /// Names are read in any letter case, and `null` is the same as leaving a field out.
    pub fn parse(text: &'a str) -> Result<Fields<'a>, Error> {
        let object: BTreeMap<String, &RawValue> =
            serde_json::from_str(text).map_err(|error| json_error(text, &error))?;
        let mut fields = BTreeMap::new();
        for (name, value) in object {
            if value.get() != "null" {
                fields.insert(name.trim().to_ascii_lowercase(), value);
            }
        }
        Ok(Fields(fields))
    }

    pub fn raw(&self, name: &str) -> Option<&'a RawValue> {
        self.0.get(name).copied()
    }

    pub fn each(&self) -> impl Iterator<Item = (&str, &'a RawValue)> {
        self.0.iter().map(|(name, &raw)| (name.as_str(), raw))
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    pub fn get<T: Deserialize<'a>>(
        &self,
        name: &str,
        expected: Expected,
    ) -> Result<Option<T>, Error> {
        let Some(raw) = self.raw(name) else {
            return Ok(None);
        };
        parse(raw, expected)
            .map(Some)
            .map_err(|error| error.about(name))
    }

    /// False if it is left out.
    pub fn switch(&self, name: &str) -> Result<bool, Error> {
        Ok(self.get(name, Expected::TrueOrFalse)?.unwrap_or(false))
    }

    pub fn number(&self, name: &str, range: RangeInclusive<i64>) -> Result<Option<i64>, Error> {
        let expected = Expected::within(&range);
        let Some(WholeNumber(number)) = self.get(name, expected)? else {
            return Ok(None);
        };
        if !range.contains(&number) {
            return Err(Error::MustBeNot {
                expected,
                found: number.to_string(),
            }
            .about(name));
        }
        Ok(Some(number))
    }

    pub fn name<T: FromStr<Err = Error>>(&self, name: &str) -> Result<Option<T>, Error> {
        let text: Option<String> = self.get(name, Expected::Name)?;
        text.map(|text| text.parse()).transpose()
    }

    /// Reads each entry of a list, and says which one was wrong.
    pub fn list<T>(
        &self,
        name: &str,
        read: impl Fn(&'a RawValue) -> Result<T, Error>,
    ) -> Result<Vec<T>, Error> {
        let entries: Vec<&RawValue> = self.get(name, Expected::List)?.unwrap_or_default();
        let mut list = Vec::with_capacity(entries.len());
        for (number, raw) in (1..).zip(entries) {
            match read(raw) {
                Ok(entry) => list.push(entry),
                Err(cause) => {
                    return Err(Error::InEntry {
                        list: name.into(),
                        number,
                        cause: cause.into(),
                    });
                }
            }
        }
        Ok(list)
    }
}

/// The name of an object's first field, in lower case. The start of the file is enough, and the rest may be damaged.
pub fn first_name(file: &[u8]) -> Option<String> {
    let start = text::decode_lossy(&file[..file.len().min(START)]).ok()?;
    let rest = start.trim_start().strip_prefix('{')?;
    let name = String::deserialize(&mut serde_json::Deserializer::from_str(rest)).ok()?;
    Some(name.trim().to_ascii_lowercase())
}

pub fn json_error(text: &str, error: &serde_json::Error) -> Error {
    let line = text.trim_end().contains('\n').then_some(error.line());
    let column = error.column();
    match error.classify() {
        Category::Eof => Error::JsonCutShort { line, column },
        Category::Data => Error::NotAnObject,
        Category::Syntax | Category::Io => Error::NotJson { line, column },
    }
}

pub fn parse<'a, T: Deserialize<'a>>(raw: &'a RawValue, expected: Expected) -> Result<T, Error> {
    serde_json::from_str(raw.get()).map_err(|_| Error::MustBeNot {
        expected,
        found: printable(raw.get(), 40),
    })
}

/// A whole number, which some programs write as `100.0`.
#[derive(Deserialize)]
#[serde(try_from = "f64")]
pub struct WholeNumber(pub i64);

impl TryFrom<f64> for WholeNumber {
    type Error = f64;

    fn try_from(number: f64) -> Result<WholeNumber, f64> {
        if number.fract() == 0.0 {
            Ok(WholeNumber(number as i64))
        } else {
            Err(number)
        }
    }
}
