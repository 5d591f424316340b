//! A rule set in a `sim` line: a name, or an object with a `base` and the fields that differ from it.

use crate::error::{Error, Expected, Subject};
use crate::formats::fields::{Fields, parse};
use crate::formats::text::{printable, quoted};
use crate::game::{NamedRules, RuleSet};
use serde::Deserialize;
use serde_json::{Value, json};

const BASE: &str = "base";

pub fn read_rule_set(fields: &Fields) -> Result<RuleSet, Error> {
    match fields.raw("rules").map(|raw| raw.get()) {
        Some(object) if object.starts_with('{') => {
            read_object(object).map_err(|why| why.within("rules"))
        }
        _ => Ok(fields
            .name::<NamedRules>("rules")?
            .unwrap_or_default()
            .rule_set()),
    }
}

fn read_object(text: &str) -> Result<RuleSet, Error> {
    let text = text.to_ascii_lowercase();
    let given = Fields::parse(&text)?;
    let base: NamedRules = given.name(BASE)?.unwrap_or_default();
    let mut rule_set = base.rule_set();
    for (name, raw) in given.each().filter(|(name, _)| *name != BASE) {
        let mut all = json!(rule_set);
        let Some(field) = all.get_mut(name) else {
            return Err(unknown_field(name, &all));
        };
        let expected = expected_for(name, field);
        let value = parse(raw, expected).map_err(|why| why.about(name))?;
        match (field, value) {
            // The parts that are left out stay as the base has them.
            (Value::Object(parts), Value::Object(given)) => {
                parts.extend(given.into_iter().filter(|(_, part)| !part.is_null()))
            }
            (field, value) => *field = value,
        }
        let found = printable(raw.get(), 60);
        rule_set = RuleSet::deserialize(all)
            .map_err(|_| Error::MustBeNot { expected, found }.about(name))?;
    }
    Ok(rule_set)
}

fn unknown_field(name: &str, all: &Value) -> Error {
    let known = all.as_object().into_iter().flat_map(|all| all.keys());
    Error::Unknown {
        subject: Subject::Rule,
        name: quoted(name),
        choices: Vec::from_iter(known.map(String::as_str)).join(", "),
    }
}

fn expected_for(name: &str, usual: &Value) -> Expected {
    match (name, usual) {
        ("kicks", _) => Expected::OneOf("standard, srs, srs+, none"),
        ("spins", _) => {
            Expected::OneOf("t-spins, t-spins+, all, all+, all-mini, all-mini+, mini-only, none")
        }
        ("combos", _) => Expected::OneOf("multiplier, classic guideline, modern guideline, none"),
        (_, Value::Bool(_)) => Expected::TrueOrFalse,
        (_, Value::Array(_)) => Expected::Shape("[0, 1, 2, 4]"),
        (_, Value::Object(_)) => {
            Expected::Shape(r#"{"start": 1.2, "per_second": 0.21, "after": 120000}"#)
        }
        _ => Expected::within(&(0..=u16::MAX.into())),
    }
}

pub fn write_rule_set(rule_set: &RuleSet) -> Value {
    let base = NamedRules::nearest(rule_set);
    if *rule_set == base.rule_set() {
        return base.name().into();
    }
    let usual = json!(base.rule_set());
    let mut object = json!(rule_set);
    if let Some(fields) = object.as_object_mut() {
        fields.retain(|name, value| usual[name] != *value);
    }
    object[BASE] = base.name().into();
    object
}
