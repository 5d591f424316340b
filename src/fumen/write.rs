//! Writing a board, or a whole game, as fumen.

use super::{DIGITS, EMPTY, FACINGS, Field, code, is_inside, lock, to_centre};
use crate::centred::Centred;
use crate::game::{Event, Tile, Well};
use crate::play::{Playback, Replay};

const ONLY_MODERN: &str = "only a modern game can be written as a fumen";

pub fn of_well(well: &dyn Well) -> Result<String, String> {
    let mut writer = Writer::new(well)?;
    writer.page(&field(well), None);
    Ok(writer.finish())
}

/// A page for each piece of the first player.
pub fn of_replay(replay: &Replay) -> Result<String, String> {
    let mut playback = Playback::new(replay);
    let mut writer = Writer::new(playback.play.well())?;
    let mut before = field(playback.play.well());
    playback.run(replay, replay.until, |playback, happening| {
        if let (Event::Locked(lock), 0) = (happening.event, happening.seat) {
            writer.page(
                &before,
                Some(Centred::of(lock.block)).filter(|&piece| is_inside(piece)),
            );
        }
        if matches!(happening.event, Event::Locked(_) | Event::Rewound) {
            before = field(playback.play.well());
        }
    });
    if writer.digits.is_empty() {
        writer.page(&before, None);
    }
    Ok(writer.finish())
}

fn field(well: &dyn Well) -> Field {
    std::array::from_fn(|row| std::array::from_fn(|col| well.tile((row as i32 - 3, col as i32))))
}

struct Writer {
    digits: Vec<u8>,
    /// What a reader will have when it comes to the next page.
    field: Field,
    /// Where the count of pages with an unchanged field is.
    repeats_at: Option<usize>,
}

impl Writer {
    fn new(well: &dyn Well) -> Result<Writer, String> {
        let writer = Writer {
            digits: Vec::new(),
            field: EMPTY,
            repeats_at: None,
        };
        if well.rules().has_attack() {
            Ok(writer)
        } else {
            Err(ONLY_MODERN.into())
        }
    }

    fn number(&mut self, number: usize, digits: usize) {
        self.digits
            .extend((0..digits).map(|i| (number >> (6 * i) & 63) as u8));
    }

    fn page(&mut self, field: &Field, piece: Option<Centred>) {
        let is_first = self.digits.is_empty();
        match self
            .repeats_at
            .filter(|&at| *field == self.field && self.digits[at] < 63)
        {
            Some(at) => self.digits[at] += 1,
            None => {
                let pairs = field.as_flattened().iter().zip(self.field.as_flattened());
                let changes: Vec<usize> = pairs
                    .map(|(&new, &old)| 8 + code(new) - code(old))
                    .collect();
                for run in changes.chunk_by(|a, b| a == b) {
                    self.number(run[0] * 240 + run.len() - 1, 2);
                }
                self.repeats_at = (*field == self.field).then_some(self.digits.len());
                self.digits.extend(self.repeats_at.map(|_| 0));
            }
        }
        let placed = piece.map_or(0, |Centred { kind, facing, x, y }| {
            let (right, up) = to_centre(kind, facing);
            let place = ((22 - y + up) * 10 + x - right) as usize;
            code(Tile::Of(kind)) + 8 * usize::from(FACINGS[usize::from(facing)]) + 32 * place
        });
        // The first page's third flag asks for the Guideline's colours.
        self.number(placed + 32 * 240 * 4 * usize::from(is_first), 3);
        self.field = *field;
        lock(&mut self.field, piece);
    }

    /// By custom a `?` follows every 47 characters.
    fn finish(self) -> String {
        let text: Vec<u8> = b"v115@"
            .iter()
            .copied()
            .chain(self.digits.iter().map(|&digit| DIGITS[usize::from(digit)]))
            .collect();
        text.chunks(47)
            .map(String::from_utf8_lossy)
            .collect::<Vec<_>>()
            .join("?")
    }
}
