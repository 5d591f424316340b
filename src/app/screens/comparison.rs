//! Two runs, one over the other.

use crate::frame::paint::Colour;
use crate::frame::paint::theme::{GOOD, ORANGE, TEXT};
use crate::play::{Marks, Mode};
use crate::ui::{Item, Page};
use crate::words::{Lang, Text, figure};

pub fn add_marks<M>(
    page: &mut Page<M>,
    mode: Mode,
    name: Text,
    marks: Marks,
    colour: Colour,
    lang: Lang,
) {
    let pace = 1000.0 * marks.pieces as f64 / marks.length.max(1) as f64;
    let keys = marks.keys as f64 / marks.pieces.max(1) as f64;
    page.row([
        Item::figure(lang.text(name), mode.show(marks.result))
            .coloured(colour)
            .wide(104.0),
        Item::figure(lang.text(Text::PiecesPerSecond), format!("{pace:.2}")),
        Item::figure(lang.text(Text::KeysPerPiece), format!("{keys:.2}")),
        Item::figure(
            lang.text(Text::FinesseFaults),
            marks.finesse_faults.to_string(),
        ),
    ]);
}

/// `ours` is `None` for a race that was not finished.
pub fn add<M>(
    page: &mut Page<M>,
    mode: Mode,
    ours: Option<Marks>,
    (theirs, name): (Marks, Text),
    lang: Lang,
) {
    let Some(ours) = ours else {
        return add_marks(page, mode, name, theirs, GOOD, lang);
    };
    let gap = ours.result.abs_diff(theirs.result);
    let is_ahead = (ours.result < theirs.result) == mode.is_race();
    let by = if mode.is_race() {
        lang.text(Text::InSeconds(&format!("{:.3}", gap as f64 / 1000.0)))
    } else {
        lang.text(Text::Points(&figure(gap)))
    };
    let (verdict, colour, colours) = match (gap, is_ahead) {
        (0, _) => (Text::Draw, TEXT, [TEXT, TEXT]),
        (_, true) => (Text::AheadBy(&by), GOOD, [GOOD, TEXT]),
        (_, false) => (Text::BehindBy(&by), ORANGE, [TEXT, GOOD]),
    };
    page.add(Item::title(lang.text(verdict)).coloured(colour));
    add_marks(page, mode, Text::You, ours, colours[0], lang);
    add_marks(page, mode, name, theirs, colours[1], lang);
}
