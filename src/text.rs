//! Text as people really save and type it.

/// Reads UTF-8 or UTF-16, with or without a byte-order mark.
pub fn decode(bytes: &[u8]) -> Result<String, String> {
    let text = match utf16_order(bytes) {
        Some(_) if !bytes.len().is_multiple_of(2) => {
            return Err("the UTF-16 text is cut short".into());
        }
        Some(unit) => {
            let units: Vec<u16> = bytes
                .chunks_exact(2)
                .map(|pair| unit([pair[0], pair[1]]))
                .collect();
            String::from_utf16(&units).map_err(|_| "it is not valid UTF-16 text")?
        }
        None => String::from_utf8(bytes.to_vec()).map_err(|error| {
            let line = bytes[..error.utf8_error().valid_up_to()]
                .iter()
                .filter(|&&byte| byte == b'\n')
                .count()
                + 1;
            format!("line {line} is not UTF-8 text")
        })?,
    };
    Ok(text.trim_start_matches('\u{feff}').to_owned())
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
    what: &str,
    name: &str,
    all: &[T],
    name_of: fn(T) -> &'static str,
) -> Result<T, String> {
    all.iter()
        .copied()
        .find(|&item| name_of(item).eq_ignore_ascii_case(name.trim()))
        .ok_or_else(|| {
            let names: Vec<&str> = all.iter().map(|&item| name_of(item)).collect();
            format!(
                "unknown {what} {}: choose from {}",
                quoted(name),
                names.join(", ")
            )
        })
}

/// Undoes a URL's `%41` escapes. A `%` that starts none stays as it is.
pub fn unescape(text: &str) -> String {
    let mut bytes = Vec::new();
    let mut i = 0;
    while let Some(&byte) = text.as_bytes().get(i) {
        let digits = text
            .get(i + 1..i + 3)
            .filter(|digits| byte == b'%' && !digits.starts_with('+'));
        let escaped = digits.and_then(|digits| u8::from_str_radix(digits, 16).ok());
        bytes.push(escaped.unwrap_or(byte));
        i += if escaped.is_some() { 3 } else { 1 };
    }
    String::from_utf8_lossy(&bytes).into_owned()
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
        assert_eq!(decode(b"a\nb\xff").unwrap_err(), "line 2 is not UTF-8 text");
    }

    #[test]
    fn escapes_cannot_reach_a_terminal() {
        assert_eq!(quoted("\x1b[2J"), "'?[2J'");
        assert_eq!(unescape("a%40b%2%+1方%"), "a@b%2%+1方%");
    }
}
