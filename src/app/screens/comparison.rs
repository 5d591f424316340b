//! Two runs, one over the other.

use crate::frame::paint::Colour;
use crate::frame::paint::theme::{GOOD, ORANGE, TEXT};
use crate::play::{Mode, RunStats};
use crate::ui::{Item, ScreenPage};
use crate::words::{Lang, Text, figure};

pub fn add_stats<M>(
    page: &mut ScreenPage<M>,
    mode: Mode,
    name: Text,
    stats: RunStats,
    colour: Colour,
    lang: Lang,
) {
    let pace = 1000.0 * stats.pieces as f64 / stats.length.max(1) as f64;
    let keys = stats.keys as f64 / stats.pieces.max(1) as f64;
    let [keys, faults] = match stats.finesse_faults {
        Some(faults) => [format!("{keys:.2}"), faults.to_string()],
        None => ["–".into(), "–".into()],
    };
    page.row([
        Item::figure(lang.text(name), mode.show(stats.result))
            .coloured(colour)
            .wide(88.0),
        Item::figure(lang.text(Text::PiecesPerSecond), format!("{pace:.2}")),
        Item::figure(lang.text(Text::KeysPerPiece), keys),
        Item::figure(lang.text(Text::FinesseFaults), faults),
    ]);
}

pub fn add_both<M>(page: &mut ScreenPage<M>, mode: Mode, both: [(RunStats, Text); 2], lang: Lang) {
    let [(ours, our_name), (theirs, name)] = both;
    let gap = ours.result.abs_diff(theirs.result);
    let is_ahead = (ours.result < theirs.result) == mode.is_race();
    let by = if mode.is_race() {
        lang.text(Text::InSeconds(&format!("{:.3}", gap as f64 / 1000.0)))
    } else {
        lang.text(Text::Points(&figure(gap)))
    };
    let winner = &lang.text(if is_ahead { our_name } else { name });
    let named = Text::WinsBy {
        name: winner,
        gap: &by,
    };
    let (verdict, colour, colours) = match (gap, is_ahead) {
        (0, _) => (Text::Draw, TEXT, [TEXT, TEXT]),
        (_, true) if our_name != Text::You => (named, TEXT, [GOOD, TEXT]),
        (_, false) if our_name != Text::You => (named, TEXT, [TEXT, GOOD]),
        (_, true) => (Text::AheadBy(&by), GOOD, [GOOD, TEXT]),
        (_, false) => (Text::BehindBy(&by), ORANGE, [TEXT, GOOD]),
    };
    page.add(Item::title(lang.text(verdict)).coloured(colour));
    add_stats(page, mode, our_name, ours, colours[0], lang);
    add_stats(page, mode, name, theirs, colours[1], lang);
}
