//! A key is named for its place on a US keyboard. This is what the player's own keyboard has in those places.

use super::Key;
use crate::frame::paint::has_glyph;

/// The character that each key types, as far as that is known.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Keyboard(Vec<(Key, char)>);

impl Keyboard {
    pub fn learn(&mut self, key: Key, typed: char) {
        self.0.retain(|&(known, _)| known != key);
        // Digits are on their keys in every layout, even where they need Shift.
        let is_a_sign_or_letter = key.label().len() == 1 && key.digit().is_none();
        if is_a_sign_or_letter && !typed.is_whitespace() && !typed.is_control() {
            self.0.push((key, capital(typed)));
        }
    }

    pub fn label(&self, key: Key) -> String {
        match self.typed_by(key) {
            Some(typed) if has_glyph(typed) => typed.into(),
            _ => key.label().into(),
        }
    }

    /// The key that a US keyboard would call this one: Ctrl-C is wherever the C is.
    pub fn meaning(&self, key: Key) -> Key {
        let typed = self.typed_by(key).map(String::from);
        typed.and_then(|name| Key::named(&name)).unwrap_or(key)
    }

    /// The key that types what this one types on a US keyboard.
    pub fn place_of(&self, meaning: Key) -> Option<Key> {
        let is_it = |(_, typed): &&(Key, char)| typed.to_string() == meaning.label();
        self.0.iter().find(is_it).map(|&(key, _)| key)
    }

    fn typed_by(&self, key: Key) -> Option<char> {
        let found = self.0.iter().find(|&&(known, _)| known == key);
        found.map(|&(_, typed)| typed)
    }
}

/// ß has no capital of one letter.
fn capital(letter: char) -> char {
    let mut capitals = letter.to_uppercase();
    match (capitals.next(), capitals.next()) {
        (Some(capital), None) => capital,
        _ => letter,
    }
}
