//! Where a page's items go.

use super::draw::NOTE;
use super::{Item, Kind, Page, Painter};
use crate::frame::paint::{Rect, Size, rect, wrap};

const MARGIN: f32 = 12.0;
const GAP: f32 = 7.0;
/// Large enough for a finger.
const ROW: f32 = 46.0;
const WIDEST: f32 = 600.0;
/// A row of cards narrower than this for each is split.
const NARROWEST_CARD: f32 = 230.0;

pub struct Placed<'a> {
    pub item: Item<'a>,
    pub row: usize,
    /// Before scrolling.
    pub place: Rect,
}

pub struct Laid<'a> {
    pub items: Vec<Placed<'a>>,
    /// The part of the window that the items are in, and how far they can scroll within it.
    pub panel: Rect,
    pub overflow: f32,
    pub stage: Option<(Rect, Painter<'a>)>,
    /// The item that has the focus at first.
    pub first: usize,
}

fn height(item: &Item, width: f32) -> f32 {
    match item.kind {
        Kind::Note => {
            NOTE.line_height() * wrap(&item.label, NOTE.within(width - 8.0)).len() as f32 + 2.0
        }
        Kind::Entry { ref detail, .. } if !detail.is_empty() => 56.0,
        Kind::Card { .. } if width > 330.0 => 78.0,
        Kind::Card { .. } => 104.0,
        Kind::Figure(_) => 56.0,
        Kind::Picture { height, .. } => height,
        _ => ROW,
    }
}

impl<'a> Laid<'a> {
    /// `in_one_column` is for a terminal.
    pub fn new(page: Page<'a>, (w, h): Size, in_one_column: bool) -> Laid<'a> {
        let beside = page.stage.is_some() && w > 1.15 * h;
        let width = if beside {
            (w * 0.45).clamp(330.0, 440.0)
        } else {
            w.min(WIDEST)
        } - 2.0 * MARGIN;
        let mut items = Vec::new();
        let mut y = 0.0;
        let mut row = 0;
        let mut first = None;
        for (listed, mut rest) in page.rows.into_iter().enumerate() {
            let has_cards = matches!(rest[0].kind, Kind::Card { .. });
            let most = if in_one_column {
                1
            } else if has_cards {
                (width / NARROWEST_CARD).max(1.0) as usize
            } else {
                usize::MAX
            };
            while !rest.is_empty() {
                let line: Vec<Item> = rest.drain(..most.min(rest.len())).collect();
                let fixed: f32 = line
                    .iter()
                    .map(|item| item.width.unwrap_or(0.0) + GAP)
                    .sum();
                let shared = (width + GAP - fixed)
                    / line
                        .iter()
                        .filter(|item| item.width.is_none())
                        .count()
                        .max(1) as f32;
                let tallest = line
                    .iter()
                    .map(|item| height(item, item.width.unwrap_or(shared)))
                    .fold(0.0, f32::max);
                let mut x = 0.0;
                for item in line {
                    first = first
                        .or((listed >= page.first_row && item.deed.is_some())
                            .then_some(items.len()));
                    let place = rect(x, y, item.width.unwrap_or(shared), tallest);
                    x = place.right() + GAP;
                    items.push(Placed { item, row, place });
                }
                y = y + tallest + GAP;
                row = row + 1;
            }
        }
        let needed = y - GAP + 2.0 * MARGIN;
        let outer = width + 2.0 * MARGIN;
        let (panel, stage) = match &page.stage {
            None => (rect((w - outer) / 2.0, 0.0, outer, h), Rect::default()),
            Some(_) if beside => (rect(w - outer, 0.0, outer, h), rect(0.0, 0.0, w - outer, h)),
            Some(_) => {
                let height = needed.min(0.66 * h);
                (
                    rect((w - outer) / 2.0, h - height, outer, height),
                    rect(0.0, 0.0, w, h - height),
                )
            }
        };
        let spare = if page.keeps_to_top {
            0.0
        } else {
            (panel.h - needed).max(0.0)
        };
        let left = panel.x + MARGIN;
        let top = panel.y + MARGIN + spare / 2.0;
        for Placed { place, .. } in items.iter_mut() {
            (place.x, place.y) = (place.x + left, place.y + top);
        }
        let first = first
            .or(items.iter().position(|placed| placed.item.deed.is_some()))
            .unwrap_or(0);
        Laid {
            items,
            panel,
            overflow: (needed - panel.h).max(0.0),
            stage: page.stage.map(|painter| (stage, painter)),
            first,
        }
    }

    fn usable(&self) -> impl DoubleEndedIterator<Item = (usize, &Placed<'a>)> {
        self.items
            .iter()
            .enumerate()
            .filter(|(_, placed)| placed.item.deed.is_some())
    }

    /// The usable item nearest to one that had the focus, as the page may have changed since.
    pub fn settle(&self, focus: Option<usize>) -> usize {
        let wanted = focus.unwrap_or(self.first);
        self.usable()
            .map(|(i, _)| i)
            .min_by_key(|i| i.abs_diff(wanted))
            .unwrap_or(0)
    }

    pub fn at(&self, point: (f32, f32), scroll: f32) -> Option<usize> {
        let found = self.usable().find(|(_, placed)| {
            placed
                .place
                .inset(-GAP / 2.0)
                .contains((point.0, point.1 + scroll))
        });
        found.filter(|_| self.panel.contains(point)).map(|(i, _)| i)
    }

    /// The nearest item in the next row up or down that has one, going round.
    pub fn above_or_below(&self, focus: usize, step: i32) -> usize {
        let from = &self.items[focus];
        let rows = self.items.last().map_or(1, |last| last.row as i32 + 1);
        let distance = |to: &Placed| {
            let rows_away = ((to.row as i32 - from.row as i32) * step - 1).rem_euclid(rows);
            (rows_away, (to.place.x - from.place.x).abs() as i32)
        };
        self.usable()
            .min_by_key(|(_, placed)| distance(placed))
            .map_or(focus, |(i, _)| i)
    }

    pub fn beside(&self, focus: usize, step: i32) -> usize {
        let in_row = self
            .usable()
            .filter(|(_, placed)| placed.row == self.items[focus].row)
            .map(|(i, _)| i);
        in_row
            .filter(|&i| (i as i32 - focus as i32) * step > 0)
            .min_by_key(|i| i.abs_diff(focus))
            .unwrap_or(focus)
    }

    /// The scroll that shows an item, with a little of what is round it.
    pub fn reveal(&self, focus: usize, scroll: f32) -> f32 {
        let place = self.items[focus].place.inset(-ROW - MARGIN - GAP);
        scroll
            .max(place.bottom() - self.panel.bottom())
            .min(place.y - self.panel.y)
            .clamp(0.0, self.overflow)
    }
}
