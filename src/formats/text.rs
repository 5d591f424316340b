//! Text as people really save and type it.

use crate::error::{Error, Subject};

/// Reads UTF-8 or UTF-16, with or without a byte-order mark.
pub fn decode(bytes: &[u8]) -> Result<String, Error> {
    let text = match utf16_order(bytes) {
        Some(_) if !bytes.len().is_multiple_of(2) => return Err(Error::Utf16CutShort),
        Some(unit) => {
            let units: Vec<u16> = bytes
                .chunks_exact(2)
                .map(|pair| unit([pair[0], pair[1]]))
                .collect();
            String::from_utf16(&units).map_err(|_| Error::NotUtf16)?
        }
        None => match std::str::from_utf8(bytes) {
            Ok(text) => text.to_owned(),
            Err(error) => {
                return Err(Error::NotUtf8 {
                    line: line_at(bytes, error.valid_up_to()),
                });
            }
        },
    };
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}

/// Where the stand-ins for stray bytes begin, among the characters for private use.
const STRAY_BYTES: u32 = 0x10_FF00;

/// Like `decode`, but a byte that is not UTF-8, as in a GBK comment, gets a stand-in that `encode` turns back.
pub fn decode_keeping_stray_bytes(bytes: &[u8]) -> Result<String, Error> {
    if utf16_order(bytes).is_some() {
        return decode(bytes);
    }
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        text += chunk.valid();
        text.extend(
            chunk
                .invalid()
                .iter()
                .filter_map(|&byte| char::from_u32(STRAY_BYTES + u32::from(byte))),
        );
    }
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}

pub fn stray_byte(character: char) -> Option<u8> {
    u32::from(character)
        .checked_sub(STRAY_BYTES)
        .map(|byte| byte as u8)
}

pub fn encode(text: &str) -> Vec<u8> {
    let mut bytes = Vec::new();
    for character in text.chars() {
        match stray_byte(character) {
            Some(byte) => bytes.push(byte),
            None => bytes.extend(character.encode_utf8(&mut [0; 4]).as_bytes()),
        }
    }
    bytes
}

/// Whether a field's name is among a file's first words, in whichever encoding and letter case.
pub fn begins_with_field(file: &[u8], name: &str) -> bool {
    let start: Vec<u8> = file
        .iter()
        .copied()
        .filter(|&byte| byte != 0)
        .take(100)
        .collect();
    String::from_utf8_lossy(&start)
        .to_ascii_lowercase()
        .contains(name)
}

/// The number, from 1, of the line that holds a byte.
pub fn line_at(bytes: &[u8], offset: usize) -> usize {
    1 + bytes
        .iter()
        .take(offset)
        .filter(|&&byte| byte == b'\n')
        .count()
}

/// How to read a pair of bytes, if the text starts like UTF-16. Our formats all start with an ASCII character.
pub fn utf16_order(start: &[u8]) -> Option<fn([u8; 2]) -> u16> {
    match start {
        [0xFF, 0xFE, ..] | [b'\t'..=b'~', 0, ..] => Some(u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, b'\t'..=b'~', ..] => Some(u16::from_be_bytes),
        _ => None,
    }
}

/// Someone else's text, made safe to show: short, and with no control characters for a terminal to obey.
pub fn printable(text: &str, most: usize) -> String {
    let mut printable: String = text
        .chars()
        .take(most)
        .map(|c| if c.is_control() { '?' } else { c })
        .collect();
    if text.chars().nth(most).is_some() {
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
        for marked in [text.to_owned(), format!("\u{feff}{text}")] {
            let little: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
            let big: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
            for bytes in [marked.as_bytes(), &little, &big] {
                assert_eq!(decode(bytes).unwrap(), text);
            }
        }
        assert_eq!(
            decode(b"a\nb\xff").unwrap_err().to_string(),
            "line 2 is not UTF-8 text"
        );
    }

    #[test]
    fn escapes_cannot_reach_a_terminal() {
        assert_eq!(quoted("\x1b[2J"), "'?[2J'");
        assert_eq!(unescape("a%40b%2%+1方%"), "a@b%2%+1方%");
    }
}
