//! Cutting a stream into JSON lines, without ever holding more than the limit.

use super::sim::MOST_BYTES;
use crate::error::Error;
use crate::formats::text::utf16_order;
use std::io::{self, BufRead, BufReader, Read};

/// A line's number, and its text or why it has none.
pub type Numbered = (usize, Result<String, Error>);

pub struct Lines<'a> {
    input: BufReader<Box<dyn Read + 'a>>,
    number: usize,
    /// The rest of an overlong line is skipped only after its error is out.
    skipping: bool,
    /// Someone may be waiting for each answer, so reading ahead could block for ever.
    interactive: bool,
}

impl<'a> Lines<'a> {
    pub fn new(input: impl Read + 'a, interactive: bool) -> io::Result<Lines<'a>> {
        let mut input = BufReader::new(input);
        let input: Box<dyn Read> = match utf16_order(input.fill_buf()?) {
            Some(unit) => Box::new(Utf16 {
                input,
                unit,
                rest: Vec::new(),
            }),
            None => Box::new(input),
        };
        Ok(Lines {
            input: BufReader::new(input),
            number: 0,
            skipping: false,
            interactive,
        })
    }

    /// The next line that is not blank. An object pretty-printed over many lines counts as one.
    pub fn next_line(&mut self) -> io::Result<Option<Numbered>> {
        loop {
            let mut bytes = Vec::new();
            if !self.read_into(&mut bytes)? {
                return Ok(None);
            }
            let number = self.number;
            if bytes.starts_with("\u{feff}".as_bytes()) {
                bytes.drain(..3);
            }
            if bytes.trim_ascii() == b"{" {
                self.read_rest_of_object(&mut bytes)?;
            }
            let line_end = bytes
                .iter()
                .rev()
                .take(2)
                .filter(|byte| b"\r\n".contains(byte))
                .count();
            if bytes.len() - line_end > MOST_BYTES {
                return Ok(Some((number, Err(Error::LineTooLong))));
            }
            match String::from_utf8(bytes) {
                Ok(text) if text.trim().is_empty() => {}
                Ok(text) => return Ok(Some((number, Ok(text.trim_end().to_owned())))),
                Err(_) => return Ok(Some((number, Err(Error::LineNotUtf8)))),
            }
        }
    }

    fn read_into(&mut self, bytes: &mut Vec<u8>) -> io::Result<bool> {
        if std::mem::take(&mut self.skipping) {
            self.input.skip_until(b'\n')?;
        }
        let room = (MOST_BYTES + 6).saturating_sub(bytes.len());
        let count = self
            .input
            .by_ref()
            .take(room as u64)
            .read_until(b'\n', bytes)?;
        self.skipping = count == room && !bytes.ends_with(b"\n");
        self.number += usize::from(count > 0);
        Ok(count > 0)
    }

    /// Reads on while the lines look like the inside of an object, so a stray `{` swallows no game after it.
    fn read_rest_of_object(&mut self, bytes: &mut Vec<u8>) -> io::Result<()> {
        if self.interactive && self.input.buffer().is_empty() {
            return Ok(());
        }
        while let Some(&first) = self
            .input
            .fill_buf()?
            .first()
            .filter(|first| b" \t\r\n\"}".contains(first))
        {
            if !self.read_into(bytes)? || first == b'}' || self.skipping {
                break;
            }
        }
        Ok(())
    }
}

/// Turns UTF-16 into UTF-8. A character outside the basic plane becomes U+FFFD: no field that we read has one.
struct Utf16<R> {
    input: BufReader<R>,
    unit: fn([u8; 2]) -> u16,
    rest: Vec<u8>,
}

impl<R: Read> Read for Utf16<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        while self.rest.is_empty() || self.rest.len() < out.len() && self.input.buffer().len() > 1 {
            let mut pair = [0; 2];
            match self.input.read_exact(&mut pair) {
                Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => break,
                result => result?,
            }
            let character =
                char::from_u32((self.unit)(pair).into()).unwrap_or(char::REPLACEMENT_CHARACTER);
            self.rest
                .extend(character.encode_utf8(&mut [0; 4]).as_bytes());
        }
        let count = self.rest.as_slice().read(out)?;
        self.rest.drain(..count);
        Ok(count)
    }
}
