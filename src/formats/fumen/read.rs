//! Reading fumen as it is pasted: bare or in a URL, escaped or not, folded over lines.

use super::{
    CELLS, COLUMNS, DIGITS, EMPTY, EMPTY_ROW, FACINGS, FumenPage, MAX_BYTES, MAX_PAGES, NO_CHANGE,
    PageCells, ROWS, TILES, code, is_inside, lock, to_centre,
};
use crate::block::Kind;
use crate::error::Error;
use crate::formats::centred::Centred;
use crate::formats::text::{quoted, unescape};

/// What may follow a fumen in a sentence, in markup or in a URL.
const PUNCTUATION: &str = ".,;:)]}<\"'`&#*|";
/// A longer run of letters is more of the fumen, and not a word after it.
const LONGEST_WORD: usize = 20;

/// A page's flags, a bit each.
const RISES: usize = 1;
const MIRRORS: usize = 2;
pub const HAS_COMMENT: usize = 8;
const FLOATS: usize = 16;
/// Comments are packed in base 96, which covers printable ASCII.
pub const COMMENT_BASE: usize = 96;

/// Reads the first fumen in some text. There is always at least one page.
pub fn read(text: &str) -> Result<Vec<FumenPage>, Error> {
    if text.len() > MAX_BYTES {
        return Err(Error::FumenTooBig);
    }
    let text = unescape(text);
    let (rows, data) = find_data(&text).ok_or(Error::NotAFumen)?;
    let (digits, ends) = digits_of(data);
    let mut reader = Reader {
        data: &digits,
        rows,
        field: EMPTY,
        repeats: 0,
    };
    let mut pages = Vec::new();
    while pages.is_empty() || !reader.data.is_empty() {
        if pages.len() == MAX_PAGES {
            return Err(Error::TooManyPages(MAX_PAGES));
        }
        let position = digits.len() - reader.data.len();
        let could_end =
            !pages.is_empty() && reader.repeats == 0 && ends.binary_search(&position).is_ok();
        match reader.page() {
            Ok(page) => pages.push(page),
            Err(_) if could_end => break,
            Err(cause) => {
                return Err(Error::OnPage {
                    page: pages.len() + 1,
                    cause: cause.into(),
                });
            }
        }
    }
    Ok(pages)
}

/// The characters that may be the fumen's, and the places among them after which may come words instead.
fn digits_of(data: &str) -> (Vec<char>, Vec<usize>) {
    let is_digit = |character: char| character.is_ascii_alphanumeric() || "+/?".contains(character);
    let mut digits = Vec::new();
    let mut ends = Vec::new();
    // Mail and chat programs fold long lines, and put `>` before those that they quote.
    for word in data.split(|character: char| character.is_whitespace() || character == '>') {
        let (run, rest) = word.split_at(
            word.find(|character| !is_digit(character))
                .unwrap_or(word.len()),
        );
        if run.len() <= LONGEST_WORD {
            ends.push(digits.len());
        }
        digits.extend(run.chars().filter(|&character| character != '?'));
        let Some(stop) = rest.chars().next() else {
            continue;
        };
        // Inside a run of digits, a stray sign is damage and not punctuation.
        if stop.is_ascii() && !PUNCTUATION.contains(stop) && rest[1..].starts_with(is_digit) {
            digits.extend(rest.chars());
        }
        break;
    }
    (digits, ends)
}

/// The rows of its version's field, and what follows the `@`.
fn find_data(text: &str) -> Option<(usize, &str)> {
    for (at, _) in text.match_indices('@') {
        let version = text.as_bytes()[at.saturating_sub(4)..at].to_ascii_lowercase();
        match version[..] {
            [b'v' | b'm' | b'd', b'1', b'1', b'5'] => return Some((ROWS + 1, &text[at + 1..])),
            [b'v' | b'm' | b'd', b'1', b'1', b'0'] => return Some((ROWS - 1, &text[at + 1..])),
            _ => {}
        }
    }
    None
}

struct Reader<'a> {
    data: &'a [char],
    /// With the row of garbage.
    rows: usize,
    field: PageCells,
    /// Pages still to come that leave the field as it is.
    repeats: usize,
}

impl Reader<'_> {
    /// A number in base 64, lowest digit first.
    fn number(&mut self, digits: usize) -> Result<usize, Error> {
        let digits = self.data.split_off(..digits).ok_or(Error::PageCutShort)?;
        let mut number = 0;
        for &digit in digits.iter().rev() {
            let value = DIGITS
                .iter()
                .position(|&listed| char::from(listed) == digit);
            number = 64 * number
                + value.ok_or_else(|| Error::PageHasBadDigit(quoted(&digit.to_string())))?;
        }
        Ok(number)
    }

    fn page(&mut self) -> Result<FumenPage, Error> {
        match self.repeats {
            0 => self.change_field()?,
            _ => self.repeats -= 1,
        }
        let action = self.number(3)?;
        let piece = self.piece(action)?;
        let flags = action / 32 / (COLUMNS * self.rows);
        let (quiz, quiz_holds) = if flags & HAS_COMMENT != 0 {
            quiz(&self.comment()?)
        } else {
            (Vec::new(), false)
        };
        let page = FumenPage {
            field: self.field,
            piece,
            quiz,
            quiz_holds,
        };
        if flags & FLOATS == 0 {
            self.finish_page(piece, flags);
        }
        Ok(page)
    }

    /// An action's lowest three bits are its piece, the next two its facing, and then comes its cell.
    fn piece(&self, action: usize) -> Result<Option<Centred>, Error> {
        let Some(kind) = TILES[action % 8].kind() else {
            return Ok(None);
        };
        let facing = FACINGS[action / 8 % 4];
        let cell = action / 32 % (COLUMNS * self.rows);
        let (right, up) = to_centre(kind, facing);
        let x = (cell % COLUMNS) as i32 + right;
        let y = self.rows as i32 - 2 - (cell / COLUMNS) as i32 + up;
        let piece = Centred { kind, facing, x, y };
        if is_inside(piece) {
            Ok(Some(piece))
        } else {
            Err(Error::PageHasPieceOutside)
        }
    }

    fn finish_page(&mut self, piece: Option<Centred>, flags: usize) {
        lock(&mut self.field, piece);
        if flags & RISES != 0 {
            self.field.copy_within(1.., 0);
            self.field[ROWS] = EMPTY_ROW;
        }
        if flags & MIRRORS != 0 {
            for row in &mut self.field[..ROWS] {
                row.reverse();
            }
        }
    }

    /// Runs of cells, each with one change of code.
    fn change_field(&mut self) -> Result<(), Error> {
        let cells = COLUMNS * self.rows;
        let mut at = CELLS - cells;
        while at < CELLS {
            let run = self.number(2)?;
            let change = run / cells;
            let length = run % cells + 1;
            let tiles = self.field.as_flattened_mut().get_mut(at..at + length);
            for tile in tiles.ok_or(Error::PageHasTooManyCells)? {
                let new_code = (code(*tile) + change).wrapping_sub(NO_CHANGE);
                *tile = *TILES.get(new_code).ok_or(Error::PageHasBadCell)?;
            }
            at += length;
            if change == NO_CHANGE && length == cells {
                self.repeats = self.number(1)?;
            }
        }
        Ok(())
    }

    /// Four characters to five digits.
    fn comment(&mut self) -> Result<String, Error> {
        let length = self.number(2)?;
        let mut comment = String::new();
        while comment.len() < length {
            let mut four = self.number(5)?;
            for _ in 0..4 {
                comment.push(char::from(b' ' + (four % COMMENT_BASE) as u8));
                four /= COMMENT_BASE;
            }
        }
        Ok(unescape(&comment[..length]))
    }
}

/// The falling piece, then the held one, then the rest: one hold away from any order that the quiz allows.
/// With them comes whether one is held.
fn quiz(comment: &str) -> (Vec<Kind>, bool) {
    let Some((held, rest)) = comment
        .strip_prefix("#Q=")
        .and_then(|quiz| quiz.split_once(']'))
    else {
        return (Vec::new(), false);
    };
    let mut kinds: Vec<Kind> = rest
        .chars()
        .take_while(|&c| c != ';')
        .filter_map(Kind::from_letter)
        .collect();
    let held = held.chars().find_map(Kind::from_letter);
    if let Some(held) = held {
        kinds.insert(kinds.len().min(1), held);
    }
    (kinds, held.is_some())
}
