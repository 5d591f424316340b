//! Writing a board, or a whole game, as fumen.

use super::read::{COMMENT_BASE, HAS_COMMENT};
use super::{
    CELLS, COLUMNS, DIGITS, EMPTY, FACINGS, MAX_BYTES, MAX_PAGES, NO_CHANGE, PageCells, ROWS, code,
    field_of, is_inside, lock, to_centre,
};
use crate::block::Kind;
use crate::editions::Edition;
use crate::error::Error;
use crate::formats::centred::Centred;
use crate::game::{Levels, Rules, Start, Tile, TurnCheck, Well};
use crate::play::Recording;

/// On the first page, this flag asks for the usual colours.
const STANDARD_COLOURS: usize = 4;
const MAX_REPEATS: u8 = 63;
/// By custom a `?` follows so many characters.
const LINE: usize = 47;

/// Fumen has only the standard pieces, in the standard well.
pub fn can_hold(rules: &Rules) -> bool {
    rules.width as usize == COLUMNS && rules.turn_check == TurnCheck::Kicks
}

pub fn of_well(well: &dyn Well) -> Result<String, Error> {
    let mut writer = Writer::new(well.rules())?;
    writer.page(&field_of(well), None);
    Ok(writer.finish())
}

/// One page, with the hold and the queue as its quiz.
pub fn of_position(start: &Start) -> Result<String, Error> {
    let well = Edition::Modern.new_well(start, Levels::Stay);
    let mut writer = Writer::new(well.rules())?;
    if !start.pieces.is_empty() || start.hold.is_some() {
        let mut letters = start.pieces.iter().map(|piece| piece.kind.letter());
        let first = String::from_iter(letters.next());
        let held = String::from_iter(start.hold.map(Kind::letter));
        let rest = String::from_iter(letters);
        // `#Q=[T](S)ZL`, escaped as fumen keeps it.
        writer.comment = format!("%23Q%3D%5B{held}%5D%28{first}%29{rest}");
    }
    writer.page(&field_of(&*well), None);
    Ok(writer.finish())
}

/// A page for each of a seat's pieces. Refuses a game too long to be read back.
pub fn of_recording(recording: &dyn Recording, seat: usize) -> Result<String, Error> {
    let mut writer = Writer::new(recording.setup().edition.rules())?;
    let mut pages = 0;
    recording.each_piece(seat, &mut |played| {
        let piece = Centred::of(played.lock.block);
        writer.page(
            &field_of(&*played.before),
            is_inside(piece).then_some(piece),
        );
        pages += 1;
    });
    if pages == 0 {
        let (play, _) = recording.seek(0);
        return of_well(&*play.seats[seat].well);
    }
    if pages > MAX_PAGES {
        return Err(Error::TooManyPages(MAX_PAGES));
    }
    let fumen = writer.finish();
    if fumen.len() + "\r\n".len() > MAX_BYTES {
        Err(Error::FumenTooBig)
    } else {
        Ok(fumen)
    }
}

struct Writer {
    digits: Vec<u8>,
    /// What a reader will have when it comes to the next page.
    field: PageCells,
    /// Where the count of pages with an unchanged field is.
    repeats_at: Option<usize>,
    /// For the next page.
    comment: String,
}

impl Writer {
    fn new(rules: &Rules) -> Result<Writer, Error> {
        if !can_hold(rules) {
            return Err(Error::FumenNeedsModern);
        }
        Ok(Writer {
            digits: Vec::new(),
            field: EMPTY,
            repeats_at: None,
            comment: String::new(),
        })
    }

    /// In base 64, lowest digit first.
    fn number(&mut self, mut number: usize, digits: usize) {
        for _ in 0..digits {
            self.digits.push((number % 64) as u8);
            number /= 64;
        }
    }

    fn page(&mut self, field: &PageCells, piece: Option<Centred>) {
        let flags = if self.digits.is_empty() {
            STANDARD_COLOURS
        } else {
            0
        };
        match self.repeats_at {
            Some(at) if *field == self.field && self.digits[at] < MAX_REPEATS => {
                self.digits[at] += 1
            }
            _ => self.changes(field),
        }
        let comment = std::mem::take(&mut self.comment);
        let flags = flags + if comment.is_empty() { 0 } else { HAS_COMMENT };
        self.number(piece.map_or(0, action) + 32 * CELLS * flags, 3);
        if !comment.is_empty() {
            self.number(comment.len(), 2);
        }
        for four in comment.as_bytes().chunks(4) {
            let pack = |packed, byte: &u8| packed * COMMENT_BASE + usize::from(byte - b' ');
            self.number(four.iter().rev().fold(0, pack), 5);
        }
        self.field = *field;
        lock(&mut self.field, piece);
    }

    fn changes(&mut self, field: &PageCells) {
        let pairs = field.as_flattened().iter().zip(self.field.as_flattened());
        let changes: Vec<usize> = pairs
            .map(|(&new, &old)| NO_CHANGE + code(new) - code(old))
            .collect();
        for run in changes.chunk_by(|a, b| a == b) {
            self.number(run[0] * CELLS + run.len() - 1, 2);
        }
        self.repeats_at = None;
        if *field == self.field {
            self.repeats_at = Some(self.digits.len());
            self.digits.push(0);
        }
    }

    fn finish(self) -> String {
        let mut text = b"v115@".to_vec();
        text.extend(self.digits.iter().map(|&digit| DIGITS[usize::from(digit)]));
        let lines: Vec<_> = text.chunks(LINE).map(String::from_utf8_lossy).collect();
        lines.join("?")
    }
}

fn action(piece: Centred) -> usize {
    let (right, up) = to_centre(piece.kind, piece.facing);
    let row = ROWS as i32 - 1 - (piece.y - up);
    let cell = row * COLUMNS as i32 + piece.x - right;
    code(Tile::Of(piece.kind))
        + 8 * usize::from(FACINGS[usize::from(piece.facing)])
        + 32 * cell as usize
}
