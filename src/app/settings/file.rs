//! settings.toml. People edit it, so a bad line costs only that line, and writing keeps their comments.

use super::Settings;
use crate::app::bindings::MOST_KEYS;
use crate::app::input::Key;
use crate::frame::Ghost;
use crate::game::SoftDrop;
use crate::lang::Lang;
use crate::play::Handling;
use crate::text::{self, choose, printable, quoted};
use std::ops::RangeInclusive;
use toml_edit::{Document, DocumentMut, Item, Table, TableLike, Value};

pub const VERSION: i64 = 1;
pub const MOST_BYTES: usize = 256 << 10;
/// A file with more broken lines than this is not a settings file.
const MOST_BROKEN_LINES: usize = 20;
const GHOSTS: [Ghost; 3] = [Ghost::Off, Ghost::Modern, Ghost::All];
/// Stands in for a broken `[heading]`, so that the lines under it do not fall to the table before.
const SKIPPED: &str = "skipped-line-";

const TEMPLATE: &str = r#"# Fangkuai reads this file when it starts.
version = 1
language = "auto" # auto, zh or en
das = 167 # milliseconds before a held key repeats, 1 to 1000
arr = 33 # milliseconds between repeats, 0 (instant) to 500
soft_drop = 20 # times as fast as gravity, 1 to 100, or "instant"
volume = 70 # 0 to 100
muted = false
ghost = "modern" # off, modern or all
reduced_motion = false
colour_blind = false
touch_buttons = false
"#;

pub struct Read {
    pub settings: Settings,
    /// Each names its line.
    pub problems: Vec<String>,
    /// `None` if some line is not TOML, so that the file cannot be written back as it is.
    pub document: Option<DocumentMut>,
}

pub enum Refusal {
    Newer(i64),
    Damaged(String),
}

pub fn read(bytes: &[u8]) -> Result<Read, Refusal> {
    if bytes.len() > MOST_BYTES {
        return Err(Refusal::Damaged("it is over 256 KiB".into()));
    }
    let text = text::decode(bytes)
        .map_err(Refusal::Damaged)?
        .replace("\r\n", "\n")
        .replace('\r', "\n");
    let (document, mut problems) = parse_what_can_be(&text).map_err(Refusal::Damaged)?;
    let version = document
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case("version"));
    if let Some(version) = version
        .and_then(|(_, item)| item.as_integer())
        .filter(|&version| version > VERSION)
    {
        return Err(Refusal::Newer(version));
    }
    let sound = problems.is_empty();
    let mut settings = Settings::default();
    each_value(document.as_table(), "", &mut |path, item, at| {
        let applied = item
            .as_value()
            .ok_or("must be a value".into())
            .and_then(|value| set(&mut settings, path, value));
        if let Err(error) = applied {
            problems.push((
                line_at(document.raw(), at),
                format!("{} {error}", printable(path, 40)),
            ));
        }
    });
    problems.sort();
    let problems = problems
        .into_iter()
        .map(|(line, problem)| format!("line {line}: {problem}"))
        .collect();
    Ok(Read {
        settings,
        problems,
        document: sound.then(|| document.into_mut()),
    })
}

fn line_at(text: &str, offset: usize) -> usize {
    1 + text
        .bytes()
        .take(offset)
        .filter(|&byte| byte == b'\n')
        .count()
}

type Problems = Vec<(usize, String)>;

/// Parses the text, leaving out each line that stops it.
fn parse_what_can_be(text: &str) -> Result<(Document<String>, Problems), String> {
    let (mut lines, mut problems): (Vec<String>, Problems) =
        (text.lines().map(Into::into).collect(), Vec::new());
    while problems.len() <= MOST_BROKEN_LINES {
        let text = lines.join("\n");
        let error = match Document::parse(text.clone()) {
            Ok(document) => return Ok((document, problems)),
            Err(error) => error,
        };
        let reported = line_at(&text, error.span().map_or(0, |span| span.start));
        // A list left open is noticed only on a later line, which is sound by itself.
        let is_broken = |line: &String| Document::parse(line.as_str()).is_err();
        let opens_list = |line: &String| {
            line.matches('[').count() > line.matches(']').count() && line.contains('=')
        };
        let before = &lines[..reported.min(lines.len())];
        let unclosed = before
            .iter()
            .rposition(is_broken)
            .filter(|&line| opens_list(&lines[line]));
        let Some(line) = unclosed.or(before.iter().rposition(|line| !line.trim().is_empty()))
        else {
            break;
        };
        problems.push((
            line + 1,
            format!(
                "{} cannot be read: {}",
                quoted(lines[line].trim()),
                printable(error.message(), 80)
            ),
        ));
        lines[line] = if lines[line].trim_start().starts_with('[') {
            format!("[{SKIPPED}{line}]")
        } else {
            String::new()
        };
    }
    Err(format!(
        "it is not TOML, from line {}",
        problems.iter().map(|(line, _)| *line).min().unwrap_or(1)
    ))
}

/// Visits every value with its dotted name in lower case, and its place in the text.
fn each_value(table: &dyn TableLike, prefix: &str, visit: &mut dyn FnMut(&str, &Item, usize)) {
    for (name, item) in table.iter().filter(|(name, _)| !name.starts_with(SKIPPED)) {
        let path = format!("{prefix}{}", name.to_ascii_lowercase());
        match item.as_table_like() {
            Some(inner) => each_value(inner, &format!("{path}."), visit),
            None => visit(
                &path,
                item,
                table
                    .key(name)
                    .and_then(|key| key.span())
                    .map_or(0, |span| span.start),
            ),
        }
    }
}

fn ghost_name(ghost: Ghost) -> &'static str {
    ["off", "modern", "all"][ghost as usize]
}

fn set(settings: &mut Settings, path: &str, value: &Value) -> Result<(), String> {
    let number = |range: RangeInclusive<i64>| {
        let wanted = format!(
            "must be a whole number from {} to {}",
            range.start(),
            range.end()
        );
        value
            .as_integer()
            .filter(|number| range.contains(number))
            .ok_or(wanted)
    };
    let switch = || value.as_bool().ok_or("must be true or false");
    let word = value
        .as_str()
        .unwrap_or_default()
        .trim()
        .to_ascii_lowercase();
    match path {
        "version" => drop(number(1..=VERSION)?),
        "language" if word == "auto" => settings.lang = None,
        "language" => {
            settings.lang = Some(
                word.parse()
                    .map_err(|_| "must be \"auto\", \"zh\" or \"en\"")?,
            )
        }
        "das" => settings.handling.das = number(Handling::DAS)?,
        "arr" => settings.handling.arr = number(Handling::ARR)?,
        "soft_drop" if word == "instant" => settings.handling.soft_drop = SoftDrop::Instant,
        "soft_drop" => {
            settings.handling.soft_drop = SoftDrop::Times(
                number(Handling::SOFT_DROP).map_err(|error| error + ", or \"instant\"")?,
            );
        }
        "volume" => settings.volume = number(0..=100)?,
        "muted" => settings.muted = switch()?,
        "ghost" if value.is_bool() => settings.ghost = GHOSTS[usize::from(switch()?)],
        "ghost" => {
            settings.ghost = choose("", &word, &GHOSTS, ghost_name)
                .map_err(|_| "must be \"off\", \"modern\" or \"all\"")?;
        }
        "reduced_motion" => settings.reduced_motion = switch()?,
        "colour_blind" => settings.colour_blind = switch()?,
        "touch_buttons" => settings.touch_buttons = switch()?,
        _ => {
            let mut bindings = settings.bindings.0.iter_mut();
            let binding = bindings.find(|binding| {
                path == format!("keys.{}.{}", binding.group.name(), binding.name())
            });
            binding.ok_or("is not a setting")?.keys = keys(value)?;
        }
    }
    Ok(())
}

fn keys(value: &Value) -> Result<Vec<Key>, String> {
    let names: Vec<&Value> = value
        .as_array()
        .map_or(vec![value], |names| names.iter().collect());
    let key = |name: &Value| {
        let name = name
            .as_str()
            .ok_or("must be a list of key names in quotes")?;
        let key = Key::named(name.trim()).filter(|key| !key.is_fixed());
        key.ok_or_else(|| format!("names {}, which is not a key that can be set", quoted(name)))
    };
    if names.len() > MOST_KEYS {
        Err(format!("has more than {MOST_KEYS} keys"))
    } else {
        names.into_iter().map(key).collect()
    }
}

fn entries(settings: &Settings) -> Vec<(String, Value)> {
    let plain: [(&str, Value); 10] = [
        ("language", settings.lang.map_or("auto", Lang::name).into()),
        ("das", settings.handling.das.into()),
        ("arr", settings.handling.arr.into()),
        (
            "soft_drop",
            if let SoftDrop::Times(factor) = settings.handling.soft_drop {
                factor.into()
            } else {
                "instant".into()
            },
        ),
        ("volume", settings.volume.into()),
        ("muted", settings.muted.into()),
        ("ghost", ghost_name(settings.ghost).into()),
        ("reduced_motion", settings.reduced_motion.into()),
        ("colour_blind", settings.colour_blind.into()),
        ("touch_buttons", settings.touch_buttons.into()),
    ];
    let keys = settings.bindings.0.iter().map(|binding| {
        (
            format!("keys.{}.{}", binding.group.name(), binding.name()),
            binding.keys.iter().map(|key| key.name()).collect(),
        )
    });
    plain
        .into_iter()
        .map(|(name, value)| (name.to_owned(), value))
        .chain(keys)
        .collect()
}

/// A new file, or `onto` with only what differs between `old` and `new` changed in it.
pub fn write(onto: Option<DocumentMut>, old: &Settings, new: &Settings) -> String {
    let is_new = onto.is_none();
    let mut document = onto.or(TEMPLATE.parse().ok()).unwrap_or_default();
    for ((path, value), (_, old)) in entries(new).into_iter().zip(entries(old)) {
        if is_new || value.to_string() != old.to_string() {
            put(document.as_table_mut(), &path, value);
        }
    }
    document.to_string()
}

fn put(table: &mut dyn TableLike, path: &str, mut value: Value) {
    let (name, rest) = path
        .split_once('.')
        .map_or((path, None), |(name, rest)| (name, Some(rest)));
    let as_spelled = table
        .iter()
        .map(|(found, _)| found)
        .filter(|found| found.eq_ignore_ascii_case(name))
        .last();
    let name = as_spelled.unwrap_or(name).to_owned();
    match (rest, table.get_mut(&name)) {
        (None, Some(Item::Value(old))) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        (None, _) => drop(table.insert(&name, Item::Value(value))),
        (Some(rest), item) => match item.and_then(Item::as_table_like_mut) {
            Some(inner) => put(inner, rest, value),
            None => {
                let mut inner = Table::new();
                inner.set_implicit(true);
                put(&mut inner, rest, value);
                table.insert(&name, Item::Table(inner));
            }
        },
    }
}
