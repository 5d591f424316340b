//! The places that a turn tries when its own is blocked.

use crate::block::Kind;

/// How far a try moves the piece: right, and up.
type Shift = (i32, i32);

/// The Super Rotation System's, clockwise from each facing. A turn back undoes a clockwise one.
const KICKS: [[Shift; 4]; 4] = [
    [(-1, 0), (-1, 1), (0, -2), (-1, -2)],
    [(1, 0), (1, -1), (0, 2), (1, 2)],
    [(1, 0), (1, 1), (0, -2), (1, -2)],
    [(-1, 0), (-1, -1), (0, 2), (-1, 2)],
];
const I_KICKS: [[Shift; 4]; 4] = [
    [(-2, 0), (1, 0), (-2, -1), (1, 2)],
    [(-1, 0), (2, 0), (-1, 2), (2, -1)],
    [(2, 0), (-1, 0), (2, 1), (-1, -2)],
    [(1, 0), (-2, 0), (1, -2), (-2, 1)],
];
/// SRS+ has these for an I that turns clockwise. Its turns back are their mirror images.
const EVEN_I_KICKS: [[Shift; 4]; 4] = [
    [(1, 0), (-2, 0), (-2, -1), (1, 2)],
    [(-1, 0), (2, 0), (-1, 2), (2, -1)],
    [(2, 0), (-1, 0), (2, 1), (-1, -2)],
    [(1, 0), (-2, 0), (1, -2), (-2, 1)],
];
/// TETR.IO's, from each facing.
const HALF_TURN_KICKS: [[Shift; 5]; 4] = [
    [(0, 1), (1, 1), (-1, 1), (1, 0), (-1, 0)],
    [(1, 0), (1, 2), (1, 1), (0, 2), (0, 1)],
    [(0, -1), (-1, -1), (1, -1), (-1, 0), (1, 0)],
    [(-1, 0), (-1, 2), (-1, 1), (0, 2), (0, 1)],
];

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(
    feature = "full",
    derive(serde::Deserialize, serde::Serialize),
    serde(rename_all = "lowercase")
)]
pub enum Kicks {
    /// SRS, and a half turn that tries one row up.
    Standard,
    /// SRS, and TETR.IO's half turns.
    Srs,
    /// The same, with an I that kicks alike to both sides.
    #[cfg_attr(feature = "full", serde(rename = "srs+"))]
    SrsPlus,
    None,
}

/// How far a turn was kicked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kick {
    Near,
    /// A T that needed this makes a full spin, whichever of its corners are filled.
    Far,
}

impl Kicks {
    pub const ALL: [Kicks; 4] = [Kicks::Standard, Kicks::Srs, Kicks::SrsPlus, Kicks::None];

    /// What 1, 2 or 3 clockwise quarter turns from `facing` try, in order. The first is the piece's own place.
    pub fn tries(
        self,
        kind: Kind,
        facing: u8,
        quarters: u8,
    ) -> impl Iterator<Item = (Shift, Kick)> {
        let (shifts, (right_sign, up_sign)) = self.table(kind, facing.into(), quarters);
        let others = (1..).zip(shifts).map(move |(number, &(right, up))| {
            let shift = (right * right_sign, up * up_sign);
            let is_far = match self {
                Kicks::Standard => number == 4,
                _ => matches!(shift, (-1 | 1, -2)),
            };
            (shift, if is_far { Kick::Far } else { Kick::Near })
        });
        std::iter::once(((0, 0), Kick::Near)).chain(others)
    }

    /// A row of a table, and what each of its shifts is multiplied by.
    fn table(self, kind: Kind, facing: usize, quarters: u8) -> (&'static [Shift], Shift) {
        const AS_IT_IS: Shift = (1, 1);
        const MIRRORED: Shift = (-1, 1);
        const UNDONE: Shift = (-1, -1);
        let srs = if kind == Kind::I { &I_KICKS } else { &KICKS };
        match (self, kind, quarters) {
            (Kicks::None, ..) | (Kicks::Srs, Kind::I, 2) => (&[], AS_IT_IS),
            (Kicks::Standard, _, 2) => (&[(0, 1)], AS_IT_IS),
            (Kicks::SrsPlus, Kind::I, 2) => (&HALF_TURN_KICKS[facing][..1], AS_IT_IS),
            (Kicks::SrsPlus, Kind::I, 1) => (&EVEN_I_KICKS[facing], AS_IT_IS),
            (Kicks::SrsPlus, Kind::I, _) => (&EVEN_I_KICKS[(4 - facing) % 4], MIRRORED),
            (.., 1) => (&srs[facing], AS_IT_IS),
            (.., 2) => (&HALF_TURN_KICKS[facing], AS_IT_IS),
            _ => (&srs[(facing + 3) % 4], UNDONE),
        }
    }
}
