//! Text as people really save and type it.

use crate::error::{Error, Subject};

use encoding_rs_io::DecodeReaderBytesBuilder;
use std::io::Read;

/// The input as UTF-8, less any byte-order mark. UTF-16 needs its mark. Bytes that are neither pass through.
pub fn as_utf8(input: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(input)
}

pub fn to_utf8(bytes: &[u8]) -> Vec<u8> {
    let mut utf8 = Vec::new();
    let read = as_utf8(bytes).read_to_end(&mut utf8);
    read.expect("reading from memory cannot fail");
    utf8
}

pub fn decode(bytes: &[u8]) -> Result<String, Error> {
    check(to_utf8(bytes))
}

/// Like `decode`, but a byte that is not UTF-8, as in a GBK comment, becomes U+FFFD.
pub fn decode_lossy(bytes: &[u8]) -> Result<String, Error> {
    check(String::from_utf8_lossy(&to_utf8(bytes)).as_bytes().into())
}

pub fn check(utf8: Vec<u8>) -> Result<String, Error> {
    if utf8.contains(&0) {
        return Err(Error::HasZeroBytes);
    }
    String::from_utf8(utf8).map_err(|error| Error::NotUtf8 {
        line: line_at(error.as_bytes(), error.utf8_error().valid_up_to()),
    })
}

/// The number, from 1, of the line that holds a byte.
pub fn line_at(bytes: &[u8], offset: usize) -> usize {
    1 + bytes
        .iter()
        .take(offset)
        .filter(|&&byte| byte == b'\n')
        .count()
}

/// Whether a character could move, hide or reverse the text round it.
fn disturbs(character: char) -> bool {
    let is_invisible = matches!(
        character,
        '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{feff}'
    );
    character.is_control() || is_invisible
}

/// A name in the form in which names are compared.
pub fn folded(name: &str) -> String {
    name.trim().to_lowercase()
}

pub fn is_same_name(one: &str, other: &str) -> bool {
    folded(one) == folded(other)
}

/// Someone else's text, made safe to show: short, and with nothing in it that a terminal or a page would obey.
pub fn printable(text: &str, max: usize) -> String {
    let mut printable: String = text
        .chars()
        .take(max)
        .map(|c| if disturbs(c) { '?' } else { c })
        .collect();
    if text.chars().nth(max).is_some() {
        printable.push('…');
    }
    printable
}

pub fn quoted(text: &str) -> String {
    format!("'{}'", printable(text, 40))
}

/// Finds a name in any letter case, or lists the real ones.
pub fn choose<T: Copy>(
    subject: Subject,
    name: &str,
    all: &[T],
    name_of: fn(T) -> &'static str,
) -> Result<T, Error> {
    if let Some(&found) = all
        .iter()
        .find(|&&item| name_of(item).eq_ignore_ascii_case(name.trim()))
    {
        return Ok(found);
    }
    let names: Vec<&str> = all.iter().map(|&item| name_of(item)).collect();
    Err(Error::Unknown {
        subject,
        name: quoted(name),
        choices: names.join(", "),
    })
}

/// Undoes a URL's `%41` escapes. A `%` that starts none stays as it is.
pub fn unescape(text: &str) -> String {
    percent_encoding::percent_decode_str(text)
        .decode_utf8_lossy()
        .into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_reads_the_same() {
        let text = "a = \"方\"\r\n";
        let marked = format!("\u{feff}{text}");
        let little: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [text.as_bytes(), marked.as_bytes(), &little, &big] {
            assert_eq!(decode(bytes).unwrap(), text);
        }
        assert_eq!(decode(&little[2..]), Err(Error::HasZeroBytes));
        assert_eq!(
            decode(b"a\nb\xff").unwrap_err().to_string(),
            "line 2 is not UTF-8 text"
        );
    }

    #[test]
    fn escapes_cannot_reach_a_terminal() {
        assert_eq!(quoted("\x1b[2J"), "'?[2J'");
        assert_eq!(quoted("a\u{202e}b\u{2028}\u{2066}\u{200b}"), "'a?b???'");
        assert_eq!(unescape("a%40b%2%+1方%"), "a@b%2%+1方%");
    }
}
