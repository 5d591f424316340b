//! Patterns of queues, such as `T,*p4`, as solution-finder writes them.

use crate::block::Kind;
use crate::error::Error;
use crate::formats::text::quoted;

pub const MAX_QUEUES: u64 = 250_000;
const MAX_PIECES: usize = 100;

/// Every order of `length` different pieces from `kinds`.
struct Part {
    kinds: Vec<Kind>,
    length: usize,
}

pub struct Pattern {
    parts: Vec<Part>,
}

impl Pattern {
    /// Commas and spaces between the parts may be left out.
    pub fn read(text: &str) -> Result<Pattern, Error> {
        let mut pattern = Pattern { parts: Vec::new() };
        let is_gap = |character: char| character == ',' || character.is_whitespace();
        let mut rest = text.trim_start_matches(is_gap);
        while !rest.is_empty() {
            let (part, after) = read_part(rest).ok_or_else(|| Error::BadQueue(quoted(rest)))?;
            pattern.parts.push(part);
            if pattern.count() > MAX_QUEUES {
                return Err(Error::TooManyQueues(MAX_QUEUES));
            }
            if pattern.pieces() > MAX_PIECES {
                return Err(Error::QueueTooLong(MAX_PIECES));
            }
            rest = after.trim_start_matches(is_gap);
        }
        if pattern.parts.is_empty() {
            return Err(Error::QueueIsEmpty);
        }
        Ok(pattern)
    }

    /// How many queues it stands for.
    pub fn count(&self) -> u64 {
        let choices = |part: &Part| (1..=part.kinds.len() as u64).rev().take(part.length);
        self.parts.iter().flat_map(choices).product()
    }

    /// The length of each.
    pub fn pieces(&self) -> usize {
        self.parts.iter().map(|part| part.length).sum()
    }

    /// One of them, numbered from 0.
    pub fn queue(&self, mut number: u64) -> Vec<Kind> {
        let mut queue = Vec::with_capacity(self.pieces());
        for part in &self.parts {
            let mut kinds = part.kinds.clone();
            for _ in 0..part.length {
                let choices = kinds.len() as u64;
                queue.push(kinds.remove((number % choices) as usize));
                number /= choices;
            }
        }
        queue
    }
}

/// The first part, and the text after it.
fn read_part(text: &str) -> Option<(Part, &str)> {
    let (kinds, rest) = read_kinds(text)?;
    let (length, rest) = if let Some(rest) = rest.strip_prefix(['p', 'P']) {
        let after = rest.trim_start_matches(|character: char| character.is_ascii_digit());
        (rest[..rest.len() - after.len()].parse().ok()?, after)
    } else if let Some(rest) = rest.strip_prefix('!') {
        (kinds.len(), rest)
    } else {
        (1, rest)
    };
    (1..=kinds.len())
        .contains(&length)
        .then_some((Part { kinds, length }, rest))
}

fn read_kinds(text: &str) -> Option<(Vec<Kind>, &str)> {
    let mut characters = text.chars();
    match characters.next()? {
        '*' => Some((Kind::ALL.to_vec(), characters.as_str())),
        '[' => {
            let (inside, rest) = characters.as_str().split_once(']')?;
            let letters = inside.trim_start_matches('^');
            let mut named = Vec::new();
            for letter in letters.chars() {
                named.push(Kind::from_letter(letter).filter(|kind| !named.contains(kind))?);
            }
            if inside.starts_with('^') {
                named = Kind::ALL
                    .into_iter()
                    .filter(|kind| !named.contains(kind))
                    .collect();
            }
            Some((named, rest))
        }
        letter => Some((vec![Kind::from_letter(letter)?], characters.as_str())),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::HashSet;

    #[test]
    fn a_pattern_gives_each_of_its_queues_once() {
        for (text, count, pieces) in [
            ("T", 1, 1),
            ("t, i o", 1, 3),
            ("I,*p4", 840, 5),
            ("[OSZ]p2,*", 42, 3),
            ("[^TI]!", 120, 5),
        ] {
            let pattern = Pattern::read(text).unwrap();
            let queues: HashSet<_> = (0..pattern.count())
                .map(|number| pattern.queue(number))
                .collect();
            assert_eq!(queues.len(), count, "{text}");
            assert!(queues.iter().all(|queue| queue.len() == pieces));
        }
    }

    #[test]
    fn a_bad_pattern_is_refused() {
        for text in [
            "",
            ",",
            "X",
            "*p8",
            "*p0",
            "*p",
            "[TT]p2",
            "[]",
            "[TI",
            "Tp2",
            "*p7,*p7",
            "方",
            &"T".repeat(101),
        ] {
            assert!(Pattern::read(text).is_err(), "{text}");
        }
    }
}
