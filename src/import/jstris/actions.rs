//! A Jstris replay's `d`: a stream of bits, high bit first, with 12 of time and 4 of action to each entry.

use super::NAME;
use crate::error::Error;
use crate::game::Millis;
use crate::import::stack::WIDTH;
use crate::words::{Text, clock};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;

/// Times start again from 0 after this long.
const PERIOD: Millis = 4094;
const END: u32 = 4095;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum JstrisAction {
    /// -1 is left.
    Tap(i32),
    Repeat(i32),
    ToTheWall(i32),
    /// So many quarters clockwise.
    Turn(u8),
    Lock,
    /// On, or off again.
    SoftDrop,
    Fall,
    Hold,
    Garbage {
        rows: u32,
        hole: usize,
    },
    Lacking(Text<'static>),
    Nothing,
}

pub struct Actions {
    bytes: Vec<u8>,
    /// How many bits have been read.
    bit: usize,
    time: Millis,
}

impl Actions {
    pub fn new(digits: &str) -> Result<Actions, Error> {
        let bytes = STANDARD
            .decode(digits.trim())
            .map_err(|_| Error::NotAsItWrites(NAME))?;
        Ok(Actions {
            bytes,
            bit: 0,
            time: 0,
        })
    }

    pub fn next(&mut self) -> Result<Option<(Millis, JstrisAction)>, Error> {
        // The mark of the end is left out where there is no room for it.
        let Some(stamp) = self.take(12).ok().filter(|&stamp| stamp != END) else {
            return Ok(None);
        };
        self.time += (Millis::from(stamp) - self.time).rem_euclid(PERIOD);
        let time = self.time;
        let action = match self.take(4)? {
            0 => JstrisAction::Tap(-1),
            1 => JstrisAction::Tap(1),
            2 => JstrisAction::ToTheWall(-1),
            3 => JstrisAction::ToTheWall(1),
            4 => JstrisAction::Turn(3),
            5 => JstrisAction::Turn(1),
            6 => JstrisAction::Turn(2),
            7 => JstrisAction::Lock,
            8 => JstrisAction::SoftDrop,
            9 => JstrisAction::Fall,
            10 => JstrisAction::Hold,
            11 => self.garbage()?,
            12 => JstrisAction::Lacking(Text::LackingGarbage),
            // The warning bar.
            13 => self.take(5).map(|_| JstrisAction::Nothing)?,
            14 => JstrisAction::Repeat(if self.take(1)? == 0 { -1 } else { 1 }),
            _ => self.extended()?,
        };
        Ok(Some((time, action)))
    }

    fn garbage(&mut self) -> Result<JstrisAction, Error> {
        let rows = self.take(5)?;
        let hole = self.take(4)? as usize;
        if hole >= WIDTH {
            return Err(self.damaged());
        }
        Ok(JstrisAction::Garbage { rows, hole })
    }

    fn extended(&mut self) -> Result<JstrisAction, Error> {
        let (what, bits) = match self.take(4)? {
            // Time away from the keys.
            0 => {
                self.time += Millis::from(self.take(16)?);
                return Ok(JstrisAction::Nothing);
            }
            1 => (Text::LackingPieces, 5),
            2 => (Text::LackingRules, 9),
            3 => (Text::LackingPieces, 6),
            4 => (Text::LackingMap, 9),
            5 => (Text::LackingGarbage, 13),
            _ => return Err(self.damaged()),
        };
        self.take(bits).map(|_| JstrisAction::Lacking(what))
    }

    fn take(&mut self, count: usize) -> Result<u32, Error> {
        let mut value = 0;
        for bit in self.bit..self.bit + count {
            let byte = self.bytes.get(bit / 8).ok_or_else(|| self.damaged())?;
            value = value << 1 | u32::from(byte >> (7 - bit % 8) & 1);
        }
        self.bit += count;
        Ok(value)
    }

    fn damaged(&self) -> Error {
        Error::NotAsItWrites(NAME).within(&clock(self.time, 0))
    }
}
