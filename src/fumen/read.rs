//! Reading fumen as it is pasted: bare or in a URL, escaped or not, folded over lines.

use super::{
    DIGITS, EMPTY, FACINGS, Field, MOST_BYTES, MOST_PAGES, Page, TILES, code, is_inside, lock,
    to_centre,
};
use crate::block::Kind;
use crate::centred::Centred;
use crate::text::{quoted, unescape};

pub fn read(text: &str) -> Result<Vec<Page>, String> {
    if text.len() > MOST_BYTES {
        return Err("the fumen is over 1 MiB".into());
    }
    let text: String = unescape(text).split_whitespace().collect();
    let version = |(at, _): (usize, &str)| match &text.as_bytes()[at.saturating_sub(4)..at] {
        [
            b'v' | b'm' | b'd' | b'V' | b'M' | b'D',
            b'1',
            b'1',
            last @ (b'0' | b'5'),
        ] => Some((at, *last == b'0')),
        _ => None,
    };
    let (at, old) = text
        .match_indices('@')
        .find_map(version)
        .ok_or("this is not a fumen: it should start with v115@")?;
    let data: Vec<char> = text[at + 1..]
        .chars()
        .take_while(|c| !"&#".contains(*c))
        .filter(|&c| c != '?')
        .collect();
    let mut reader = Reader {
        data: &data,
        rows: if old { 22 } else { 24 },
        field: EMPTY,
        repeats: 0,
    };
    let mut pages = Vec::new();
    while pages.is_empty() || !reader.data.is_empty() {
        if pages.len() == MOST_PAGES {
            return Err(format!("the fumen has over {MOST_PAGES} pages"));
        }
        pages.push(
            reader
                .page()
                .map_err(|error| format!("page {} of the fumen {error}", pages.len() + 1))?,
        );
    }
    Ok(pages)
}

struct Reader<'a> {
    data: &'a [char],
    /// Version 110's field is two rows lower.
    rows: usize,
    field: Field,
    /// Pages still to come that leave the field as it is.
    repeats: usize,
}

impl Reader<'_> {
    /// A number in base 64, lowest digit first.
    fn number(&mut self, digits: usize) -> Result<usize, String> {
        self.data
            .split_off(..digits)
            .ok_or("is cut short")?
            .iter()
            .rev()
            .try_fold(0, |number, &digit| {
                let value = DIGITS
                    .iter()
                    .position(|&listed| char::from(listed) == digit);
                Ok(number * 64
                    + value.ok_or_else(|| {
                        format!(
                            "has {}, which fumen does not use",
                            quoted(&digit.to_string())
                        )
                    })?)
            })
    }

    fn page(&mut self) -> Result<Page, String> {
        match self.repeats {
            0 => self.change_field()?,
            _ => self.repeats -= 1,
        }
        let action = self.number(3)?;
        let cells = 10 * self.rows;
        let facing = FACINGS[action / 8 % 4];
        let place = (action / 32 % cells) as i32;
        let [rises, mirrors, _, has_comment, floats] =
            std::array::from_fn(|bit| (action / 32 / cells) >> bit & 1 == 1);
        let piece = TILES[action % 8].kind().map(|kind| {
            let (right, up) = to_centre(kind, facing);
            Centred {
                kind,
                facing,
                x: place % 10 + right,
                y: self.rows as i32 - 2 - place / 10 + up,
            }
        });
        if piece.is_some_and(|piece| !is_inside(piece)) {
            return Err("has a piece outside the field".into());
        }
        let page = Page {
            field: self.field,
            piece,
            quiz: if has_comment {
                quiz(&self.comment()?)
            } else {
                Vec::new()
            },
        };
        if !floats {
            lock(&mut self.field, piece);
            if rises {
                self.field.copy_within(1.., 0);
                self.field[23] = EMPTY[0];
            }
            if mirrors {
                for row in self.field[..23].iter_mut() {
                    row.reverse();
                }
            }
        }
        Ok(page)
    }

    /// Runs of cells, each with one change of code.
    fn change_field(&mut self) -> Result<(), String> {
        let cells = 10 * self.rows;
        let mut at = 240 - 10 * self.rows;
        while at < 240 {
            let run = self.number(2)?;
            let change = run / cells;
            let length = run % cells + 1;
            for tile in self
                .field
                .as_flattened_mut()
                .get_mut(at..at + length)
                .ok_or("has too many cells")?
            {
                *tile = *TILES
                    .get((code(*tile) + change).wrapping_sub(8))
                    .ok_or("has a cell of no colour")?;
            }
            at += length;
            if (change, length) == (8, cells) {
                self.repeats = self.number(1)?;
            }
        }
        Ok(())
    }

    /// Four printable characters to five digits.
    fn comment(&mut self) -> Result<String, String> {
        let length = self.number(2)?;
        let mut comment = String::new();
        while comment.len() < length {
            let four = self.number(5)?;
            comment.extend((0..4).map(|i| char::from(b' ' + (four / 96_usize.pow(i) % 96) as u8)));
        }
        Ok(unescape(&comment[..length]))
    }
}

/// The falling piece, then the held one, then the rest: one hold away from any order that the quiz allows.
fn quiz(comment: &str) -> Vec<Kind> {
    let Some((held, rest)) = comment
        .strip_prefix("#Q=")
        .and_then(|quiz| quiz.split_once(']'))
    else {
        return Vec::new();
    };
    let mut kinds: Vec<Kind> = rest
        .chars()
        .take_while(|&c| c != ';')
        .filter_map(Kind::from_letter)
        .collect();
    if let Some(held) = held.chars().find_map(Kind::from_letter) {
        kinds.insert(kinds.len().min(1), held);
    }
    kinds
}
