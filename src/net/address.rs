//! A room's address, as people paste or type it.

use crate::error::Error;
use crate::formats::text::quoted;

/// Where a relay listens unless it is told otherwise.
pub const PORT: u16 = 7878;
const LONGEST: usize = 300;
const LONGEST_CODE: usize = 64;
/// At five random bits a letter.
const CODE_LENGTH: usize = 16;
/// No letter here can be mistaken for another, or for a digit.
const CODE_LETTERS: &[u8; 32] = b"23456789abcdefghijkmnpqrstuvwxyz";

#[derive(Clone, Debug, PartialEq)]
pub struct Address {
    pub is_secure: bool,
    /// With its port, if it names one.
    pub host: String,
    /// From its first `/` to the room's code. A proxy may put the relay under a folder.
    path: String,
}

/// A room on the relay that this program is running.
#[derive(Clone, Debug, PartialEq)]
pub struct Invitation {
    /// For the friend, and for the host.
    pub link: String,
    pub own_link: String,
    /// This machine's other addresses, each with the port.
    pub other_hosts: Vec<String>,
    /// No other machine can reach `link`.
    pub is_loopback: bool,
    /// The link as rows of dark and light squares, if the relay has a page for it to open.
    pub qr_code: Option<Vec<Vec<bool>>>,
}

pub fn is_room_code(code: &str) -> bool {
    let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"-_".contains(&byte);
    (1..=LONGEST_CODE).contains(&code.len()) && code.bytes().all(is_allowed)
}

pub fn new_room_code(random: [u64; 2]) -> String {
    let letter = |i: usize| CODE_LETTERS[(random[i / 8] >> (5 * (i % 8))) as usize % 32];
    (0..CODE_LENGTH).map(|i| char::from(letter(i))).collect()
}

/// The address among other words, without its brackets or a sentence's full stop.
fn find_in(text: &str) -> &str {
    let words = || text.split(|c: char| !c.is_ascii_graphic() || "<>()\"'`,;".contains(c));
    let is_inside = |word: &str, marks: &[char]| word.trim_end_matches(marks).contains(marks);
    let found = words()
        .find(|word| word.contains("://"))
        .or(words().find(|word| is_inside(word, &['.', ':', '/'])));
    found.unwrap_or(text.trim()).trim_end_matches(['.', '!'])
}

/// `None` if it is no host, and otherwise whether it names a port.
fn has_port(host: &str) -> Option<bool> {
    let (name, port) = match host.rsplit_once(':') {
        Some((name, port)) if !host.ends_with(']') => (name, Some(port)),
        _ => (host, None),
    };
    let is_a_name = match name
        .strip_prefix('[')
        .and_then(|name| name.strip_suffix(']'))
    {
        Some(digits) => digits
            .bytes()
            .all(|byte| byte.is_ascii_hexdigit() || b":.".contains(&byte)),
        None => name.split('.').all(is_room_code),
    };
    let is_a_port = port.is_none_or(|port| port.parse::<u16>().is_ok_and(|port| port > 0));
    (is_a_name && is_a_port).then_some(port.is_some())
}

impl Address {
    /// An address that names no room gets the one called `new_code`.
    pub fn read(text: &str, new_code: &str) -> Result<Address, Error> {
        let is_not = || Error::NotAnAddress(quoted(text.trim()));
        let word = find_in(text).split(['?', '#']).next().unwrap_or_default();
        let (scheme, rest) = word.split_once("://").unwrap_or(("", word));
        let is_secure = match &*scheme.to_ascii_lowercase() {
            "" | "ws" | "http" => false,
            "wss" | "https" => true,
            _ => return Err(is_not()),
        };
        let mut parts = rest.trim_end_matches('/').split('/');
        let mut host = parts.next().unwrap_or_default().to_ascii_lowercase();
        if !has_port(&host).ok_or_else(is_not)? && scheme.is_empty() {
            host = format!("{host}:{PORT}");
        }
        let code = parts.next_back().unwrap_or(new_code).to_ascii_lowercase();
        let folders: Vec<&str> = parts.chain([&*code]).collect();
        if word.len() > LONGEST || !folders.iter().all(|folder| is_room_code(folder)) {
            return Err(is_not());
        }
        Ok(Address {
            is_secure,
            host,
            path: format!("/{}", folders.join("/")),
        })
    }

    /// Whether text is surely an invitation, and not just any address.
    pub fn names_a_made_room(text: &str) -> bool {
        Address::read(text, "new").is_ok_and(|address| {
            let code = address.path.rsplit('/').next().unwrap_or_default();
            code.len() == CODE_LENGTH && code.bytes().all(|letter| CODE_LETTERS.contains(&letter))
        })
    }

    /// What a socket connects to.
    pub fn url(&self) -> String {
        let scheme = if self.is_secure { "wss" } else { "ws" };
        format!("{scheme}://{}{}", self.host, self.path)
    }

    /// What a friend is given. In a browser it opens the relay's page, in this room.
    pub fn link(&self) -> String {
        self.url().replacen("ws", "http", 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_is_read_however_it_is_passed_on() {
        for (text, url) in [
            ("192.168.1.5:7878/AbC", "ws://192.168.1.5:7878/abc"),
            (" 192.168.1.5/abc/\r\n", "ws://192.168.1.5:7878/abc"),
            (
                "Play me: <HTTP://Box.local:81/abc>.",
                "ws://box.local:81/abc",
            ),
            (
                "来玩：https://example.org/Games/abc?lang=zh#x。",
                "wss://example.org/Games/abc",
            ),
            ("Come on. 10.0.0.2:9/x!", "ws://10.0.0.2:9/x"),
            ("ws://[::1]:5", "ws://[::1]:5/new"),
            ("[::1]", "ws://[::1]:7878/new"),
            ("\u{feff}localhost:7878", "ws://localhost:7878/new"),
        ] {
            let address = Address::read(text, "new").unwrap();
            assert_eq!(address.url(), url);
            assert_eq!(Address::read(&address.link(), "other"), Ok(address));
        }
        for text in [
            "",
            "two words",
            "ftp://a/b",
            "a:0/b",
            "a:99999/b",
            "a/../b",
            "a/b.html",
            "me@a/b",
        ] {
            assert!(
                matches!(Address::read(text, "new"), Err(Error::NotAnAddress(_))),
                "{text}"
            );
        }
    }

    #[test]
    fn each_of_eighty_bits_changes_a_room_code() {
        let mut codes: Vec<String> = (0..80)
            .map(|bit| new_room_code([0, 1].map(|half| u64::from(bit / 40 == half) << (bit % 40))))
            .collect();
        codes.sort();
        codes.dedup();
        assert!(codes.len() == 80 && codes.iter().all(|code| is_room_code(code)));
    }
}
