//! TOML as people edit it: a bad line costs only that line, and writing keeps their comments and spelling.

use crate::error::Error;
use crate::formats::text::{decode_lossy, line_at, printable, quoted};
use toml_edit::{Document, Item, Table, TableLike, Value};

/// A file with more broken lines than this is not a settings file.
const MAX_BROKEN_LINES: usize = 20;
/// Stands in for a broken `[heading]`, so that the lines under it do not fall to the table before.
const SKIPPED: &str = "skipped-line-";

/// Each with the number of its line.
pub type Problems = Vec<(usize, Error)>;

/// Parses the text, leaving out each line that stops it.
fn parse_what_can_be(text: &str) -> Result<(Document<String>, Problems), Error> {
    let mut lines: Vec<String> = text.lines().map(Into::into).collect();
    let mut problems = Problems::new();
    while problems.len() <= MAX_BROKEN_LINES {
        let text = lines.join("\n");
        let error = match Document::parse(text.clone()) {
            Ok(document) => return Ok((document, problems)),
            Err(error) => error,
        };
        let reported = line_at(text.as_bytes(), error.span().map_or(0, |span| span.start));
        let Some(i) = line_to_blame(&lines[..reported.min(lines.len())]) else {
            break;
        };
        let line = lines[i].trim();
        let why = if line.contains(char::REPLACEMENT_CHARACTER) {
            Error::LineNotUtf8
        } else {
            Error::BrokenLine {
                line: quoted(line),
                detail: printable(error.message(), 80),
            }
        };
        problems.push((i + 1, why));
        lines[i] = if line.starts_with('[') {
            format!("[{SKIPPED}{i}]")
        } else {
            String::new()
        };
    }
    let first = problems.iter().map(|(line, _)| *line).min();
    Err(Error::NotToml {
        line: first.unwrap_or(1),
    })
}

/// The last of these lines, unless a list was left open: that is noticed only on a later line, which is sound.
fn line_to_blame(lines: &[String]) -> Option<usize> {
    let is_broken = |line: &String| Document::parse(line.as_str()).is_err();
    let opens_list =
        |line: &str| line.contains('=') && line.matches('[').count() > line.matches(']').count();
    match lines.iter().rposition(is_broken) {
        Some(i) if opens_list(&lines[i]) => Some(i),
        _ => lines.iter().rposition(|line| !line.trim().is_empty()),
    }
}

/// Visits every value with its dotted name in lower case, and its place in the text.
fn each_value(table: &dyn TableLike, prefix: &str, visit: &mut dyn FnMut(&str, &Item, usize)) {
    for (name, item) in table.iter().filter(|(name, _)| !name.starts_with(SKIPPED)) {
        let path = format!("{prefix}{}", name.to_ascii_lowercase());
        if let Some(inner) = item.as_table_like() {
            each_value(inner, &format!("{path}."), visit);
        } else {
            let span = table.key(name).and_then(|key| key.span());
            visit(&path, item, span.map_or(0, |span| span.start));
        }
    }
}

/// Sets a value by its dotted name, in whatever letter case the file has that.
pub fn put(table: &mut dyn TableLike, path: &str, mut value: Value) {
    let (name, rest) = match path.split_once('.') {
        Some((name, rest)) => (name, Some(rest)),
        None => (path, None),
    };
    let names = table.iter().map(|(found, _)| found);
    let name = names
        .filter(|found| found.eq_ignore_ascii_case(name))
        .last()
        .unwrap_or(name)
        .to_owned();
    let item = table.get_mut(&name);
    let Some(rest) = rest else {
        if let Some(Item::Value(old)) = item {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        } else {
            table.insert(&name, Item::Value(value));
        }
        return;
    };
    if let Some(inner) = item.and_then(Item::as_table_like_mut) {
        put(inner, rest, value);
    } else {
        let mut inner = Table::new();
        inner.set_implicit(true);
        put(&mut inner, rest, value);
        table.insert(&name, Item::Table(inner));
    }
}

/// A file as people save it, with any line ends and with comments in any encoding.
pub fn parse_file(bytes: &[u8]) -> Result<(Document<String>, Problems), Error> {
    let text = decode_lossy(bytes)?;
    parse_what_can_be(&text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// Gives `set` each value by its path. Returns what it refuses and the earlier `problems`, in order, each with its line.
pub fn set_each(
    document: &Document<String>,
    mut problems: Problems,
    set: &mut dyn FnMut(&str, &Item) -> Result<(), Error>,
) -> Vec<Error> {
    each_value(document.as_table(), "", &mut |path, item, offset| {
        if let Err(error) = set(path, item) {
            let line = line_at(document.raw().as_bytes(), offset);
            problems.push((line, error.about(&printable(path, 40))));
        }
    });
    problems.sort_by_key(|(line, _)| *line);
    problems
        .into_iter()
        .map(|(line, error)| error.at_line(line))
        .collect()
}
