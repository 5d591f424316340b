//! Cutting a stream into JSON lines, without ever holding more than the limit.

use super::sim::MAX_BYTES;
use crate::error::Error;
use crate::formats::text;
use std::io::{self, BufRead, BufReader, Read};

/// The limit, a byte-order mark, a line end, and a byte more to show that the limit was passed.
const ROOM: usize = MAX_BYTES + 6;

/// A line's number, and its text or why it has none.
pub type Numbered = (usize, Result<String, Error>);

pub struct Lines<'a> {
    input: BufReader<Box<dyn Read + 'a>>,
    /// How many lines have been read.
    number: usize,
    /// A line that was read to see if it went on the one before, and did not.
    put_back: Option<Vec<u8>>,
    /// The rest of an overlong line is skipped only after its error is out.
    skipping: bool,
    /// Someone may be waiting for each answer, so reading ahead could block for ever.
    interactive: bool,
}

impl<'a> Lines<'a> {
    pub fn new(input: impl Read + 'a, interactive: bool) -> Lines<'a> {
        Lines {
            input: BufReader::new(Box::new(text::as_utf8(input))),
            number: 0,
            put_back: None,
            skipping: false,
            interactive,
        }
    }

    /// The next line that is not blank. An object spread over many lines counts as one.
    pub fn next_line(&mut self) -> io::Result<Option<Numbered>> {
        while let Some(mut bytes) = self.read_line()? {
            let number = self.number;
            // Files that were joined together each bring a mark.
            if bytes.starts_with("\u{feff}".as_bytes()) {
                bytes.drain(..3);
            }
            let may_wait = !self.interactive || !self.input.buffer().is_empty();
            if may_wait && bytes.trim_ascii_start().starts_with(b"{") {
                self.read_rest_of_object(&mut bytes)?;
            }
            let line_end = bytes
                .iter()
                .rev()
                .take(2)
                .filter(|byte| b"\r\n".contains(byte))
                .count();
            if bytes.len() - line_end > MAX_BYTES {
                return Ok(Some((number, Err(Error::LineTooLong))));
            }
            match text::check(bytes) {
                Ok(text) if text.trim().is_empty() => {}
                Ok(text) => return Ok(Some((number, Ok(text.trim_end().to_owned())))),
                Err(Error::NotUtf8 { .. }) => return Ok(Some((number, Err(Error::LineNotUtf8)))),
                Err(why) => return Ok(Some((number, Err(why)))),
            }
        }
        Ok(None)
    }

    fn read_line(&mut self) -> io::Result<Option<Vec<u8>>> {
        if let Some(line) = self.put_back.take() {
            return Ok(Some(line));
        }
        if std::mem::take(&mut self.skipping) {
            self.input.skip_until(b'\n')?;
        }
        let mut line = Vec::new();
        let count = self
            .input
            .by_ref()
            .take(ROOM as u64)
            .read_until(b'\n', &mut line)?;
        self.skipping = count == ROOM && !line.ends_with(b"\n");
        self.number += usize::from(count > 0);
        Ok((count > 0).then_some(line))
    }

    /// Reads on while brackets are open and the lines look like more of the same object.
    fn read_rest_of_object(&mut self, bytes: &mut Vec<u8>) -> io::Result<()> {
        let mut depth = brackets_left_open(bytes).unwrap_or(0);
        while depth > 0
            && bytes.len() < ROOM
            && let Some(line) = self.read_line()?
        {
            if !could_continue(&line) {
                self.put_back = Some(line);
                break;
            }
            depth = brackets_left_open(&line).map_or(0, |opened| depth + opened);
            bytes.extend(line);
        }
        Ok(())
    }
}

/// How many more brackets a line opens than it closes, or `None` if it ends inside a string.
fn brackets_left_open(line: &[u8]) -> Option<isize> {
    let mut depth = 0;
    let mut in_string = false;
    let mut bytes = line.iter();
    while let Some(byte) = bytes.next() {
        match (byte, in_string) {
            (b'"', _) => in_string = !in_string,
            (b'\\', true) => {
                bytes.next();
            }
            (b'{' | b'[', false) => depth += 1,
            (b'}' | b']', false) => depth -= 1,
            _ => {}
        }
    }
    (!in_string).then_some(depth)
}

/// A line that was cut short must swallow no game or message after it.
fn could_continue(line: &[u8]) -> bool {
    let line = line.trim_ascii();
    match line.first() {
        None | Some(b'"' | b'}' | b'[' | b']' | b',' | b':' | b'-' | b'0'..=b'9') => true,
        Some(b'{') => {
            let text = String::from_utf8_lossy(line).to_ascii_lowercase();
            !["\"edition\"", "\"type\"", "\"queue\""]
                .iter()
                .any(|field| text.contains(field))
        }
        Some(_) => ["true", "false", "null"]
            .iter()
            .any(|word| line.starts_with(word.as_bytes())),
    }
}
