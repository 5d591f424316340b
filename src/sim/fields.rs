//! A JSON object whose fields are parsed only when asked for, with errors that name the field.

use crate::text::{printable, quoted};
use serde::Deserialize;
use serde_json::value::RawValue;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

pub struct Fields<'a>(BTreeMap<String, &'a RawValue>);

impl<'a> Fields<'a> {
    /// Names are read in any letter case, and `null` is the same as leaving a field out.
    pub fn parse(text: &'a str) -> Result<Fields<'a>, String> {
        let object: BTreeMap<String, &RawValue> = serde_json::from_str(text).map_err(|error| {
            let place = match text.trim_end().contains('\n') {
                true => format!("line {}, column {}", error.line(), error.column()),
                false => format!("column {}", error.column()),
            };
            match error.classify() {
                serde_json::error::Category::Eof => format!("the JSON is cut short at {place}"),
                serde_json::error::Category::Data => "expected a JSON object, in { }".to_owned(),
                _ => format!("not valid JSON at {place}"),
            }
        })?;
        let given = object
            .into_iter()
            .filter(|(_, value)| value.get() != "null");
        Ok(Fields(
            given
                .map(|(name, value)| (name.trim().to_ascii_lowercase(), value))
                .collect(),
        ))
    }

    pub fn raw(&self, name: &str) -> Option<&'a RawValue> {
        self.0.get(name).copied()
    }

    /// `expected` finishes the sentence "it must be ...".
    pub fn get<T: Deserialize<'a>>(&self, name: &str, expected: &str) -> Result<Option<T>, String> {
        self.raw(name)
            .map(|raw| parse(raw, expected).map_err(|error| format!("{name} {error}")))
            .transpose()
    }

    pub fn number(&self, name: &str, range: RangeInclusive<i64>) -> Result<Option<i64>, String> {
        let expected = format!("a whole number from {} to {}", range.start(), range.end());
        match self.get::<Whole>(name, &expected)? {
            Some(Whole(number)) if !range.contains(&number) => {
                Err(format!("{name} must be {expected}, not {number}"))
            }
            number => Ok(number.map(|Whole(number)| number)),
        }
    }

    pub fn name<T: std::str::FromStr<Err = String>>(
        &self,
        name: &str,
    ) -> Result<Option<T>, String> {
        self.get::<String>(name, "a name in quotes")?
            .map(|name| name.parse())
            .transpose()
    }

    /// Reads each entry of a list, and says which one was wrong.
    pub fn list<T>(
        &self,
        name: &str,
        read: impl Fn(&'a RawValue) -> Result<T, String>,
    ) -> Result<Vec<T>, String> {
        let entries: Vec<&RawValue> = self.get(name, "a list")?.unwrap_or_default();
        (1..)
            .zip(entries)
            .map(|(n, raw)| read(raw).map_err(|error| format!("{name} entry {n}: {error}")))
            .collect()
    }
}

pub fn parse<'a, T: Deserialize<'a>>(raw: &'a RawValue, expected: &str) -> Result<T, String> {
    serde_json::from_str(raw.get())
        .map_err(|_| format!("must be {expected}, not {}", printable(raw.get(), 40)))
}

/// A whole number, which some programs write as `100.0`.
#[derive(Deserialize)]
#[serde(try_from = "f64")]
pub struct Whole(pub i64);

impl TryFrom<f64> for Whole {
    type Error = String;

    fn try_from(number: f64) -> Result<Whole, String> {
        if number.fract() == 0.0 {
            Ok(Whole(number as i64))
        } else {
            Err(quoted(&number.to_string()))
        }
    }
}
