//! Where a page's items go.

use super::draw::{card_height, note_height};
use super::page::{Item, ItemKind, ScreenPage, Stage};
use crate::frame::paint::{Point, Rect, Size, rect};

const MARGIN: f32 = 12.0;
const GAP: f32 = 7.0;
/// Large enough for a finger.
const ROW: f32 = 46.0;
const WIDEST: f32 = 600.0;
/// A row of cards narrower than this for each is split.
const NARROWEST_CARD: f32 = 230.0;
/// In a window this much wider than high, the rows stand beside the stage instead of under it.
const SIDE_BY_SIDE: f32 = 1.15;
/// Under a stage, the rows take no more of the height than this.
const MAX_UNDER_STAGE: f32 = 0.66;

pub struct Placed<'a> {
    pub item: Item<'a, ()>,
    pub row: usize,
    /// Before scrolling.
    pub place: Rect,
}

pub struct Layout<'a> {
    pub items: Vec<Placed<'a>>,
    /// The part of the window that the items are in, and how far they can scroll within it.
    pub panel: Rect,
    pub overflow: f32,
    pub stage: Option<Stage<'a, ()>>,
    pub stage_area: Rect,
    /// The items before this one do not get the focus at first.
    first_focus: usize,
}

fn height(item: &Item<()>, width: f32) -> f32 {
    match &item.kind {
        ItemKind::Note => note_height(&item.label, width) + 2.0,
        ItemKind::Entry { detail, .. } if !detail.is_empty() => 56.0,
        ItemKind::Card { detail, .. } => card_height(detail, width),
        ItemKind::Figure(_) => 56.0,
        ItemKind::Chart { height, .. } => *height,
        _ => ROW,
    }
}

impl<'a> Layout<'a> {
    /// `in_one_column` is for a terminal.
    pub fn new(page: ScreenPage<'a, ()>, (w, h): Size, in_one_column: bool) -> Self {
        let is_beside_stage = page.stage.is_some() && w > SIDE_BY_SIDE * h;
        let panel_width = if is_beside_stage {
            (w * 0.45).clamp(330.0, 440.0)
        } else {
            w.min(WIDEST)
        };
        let mut layout = Layout {
            items: Vec::new(),
            panel: rect((w - panel_width) / 2.0, 0.0, panel_width, h),
            overflow: 0.0,
            stage: page.stage,
            stage_area: rect(0.0, 0.0, w, h),
            first_focus: page.rows.iter().take(page.first_row).map(Vec::len).sum(),
        };
        for row in page.rows {
            layout.add_row(row, in_one_column);
        }
        let needed = layout
            .items
            .last()
            .map_or(0.0, |last| last.place.bottom() + 2.0 * MARGIN);
        if is_beside_stage && needed > 0.0 {
            layout.panel.x = w - panel_width;
            layout.stage_area.w -= panel_width;
        } else if layout.stage.is_some() {
            layout.panel.h = needed.min(MAX_UNDER_STAGE * h);
            layout.panel.y = h - layout.panel.h;
            layout.stage_area.h -= layout.panel.h;
        }
        layout.overflow = (needed - layout.panel.h).max(0.0);
        let spare = if page.keeps_to_top {
            0.0
        } else {
            (layout.panel.h - needed).max(0.0)
        };
        for placed in &mut layout.items {
            placed.place.x += layout.panel.x + MARGIN;
            placed.place.y += layout.panel.y + MARGIN + spare / 2.0;
        }
        layout
    }

    /// A row with more items than fit takes several lines.
    fn add_row(&mut self, mut items: Vec<Item<'a, ()>>, in_one_column: bool) {
        let width = self.panel.w - 2.0 * MARGIN;
        let max = match items[0].kind {
            _ if in_one_column => 1,
            ItemKind::Card { .. } => (width / NARROWEST_CARD).max(1.0) as usize,
            _ => items.len(),
        };
        while !items.is_empty() {
            let rest = items.split_off(max.min(items.len()));
            self.add_line(items, width);
            items = rest;
        }
    }

    fn add_line(&mut self, items: Vec<Item<'a, ()>>, width: f32) {
        let taken: f32 = items
            .iter()
            .map(|item| item.width.unwrap_or(0.0) + GAP)
            .sum();
        let sharing = items.iter().filter(|item| item.width.is_none()).count();
        let share = (width + GAP - taken) / sharing.max(1) as f32;
        let heights = items
            .iter()
            .map(|item| height(item, item.width.unwrap_or(share)));
        let tallest = heights.fold(0.0, f32::max);
        let row = self.items.last().map_or(0, |last| last.row + 1);
        let y = self
            .items
            .last()
            .map_or(0.0, |last| last.place.bottom() + GAP);
        let mut x = 0.0;
        for item in items {
            let place = rect(x, y, item.width.unwrap_or(share), tallest);
            x = place.right() + GAP;
            self.items.push(Placed { item, row, place });
        }
    }

    /// Gives up the bottom of a page without a stage. What was there can be scrolled to, and nothing moves.
    pub fn keep_clear(&mut self, height: f32) {
        let last = self.items.last().map_or(0.0, |last| last.place.bottom());
        if self.stage.is_none() && height > 0.0 {
            self.panel.h -= height.min(self.panel.h / 2.0);
            self.overflow = (last + MARGIN - self.panel.bottom()).max(0.0);
        }
    }

    pub(super) fn usable(&self) -> impl Iterator<Item = usize> {
        (0..self.items.len()).filter(|&i| self.items[i].item.is_usable())
    }

    /// The usable item nearest to one that had the focus, as the page may have changed since.
    pub fn settle(&self, focus: Option<usize>) -> Option<usize> {
        match focus {
            Some(focus) => self.usable().min_by_key(|i| i.abs_diff(focus)),
            None => self
                .usable()
                .find(|&i| i >= self.first_focus)
                .or(self.usable().next()),
        }
    }

    pub fn item_at(&self, (x, y): Point, scroll: f32) -> Option<usize> {
        if !self.panel.contains((x, y)) {
            return None;
        }
        self.usable().find(|&i| {
            self.items[i]
                .place
                .inset(-GAP / 2.0)
                .contains((x, y + scroll))
        })
    }

    /// The nearest item in the next row up or down that has one, going round.
    pub fn above_or_below(&self, focus: usize, step: i32) -> usize {
        let from = &self.items[focus];
        let rows = self.items.last().map_or(1, |last| last.row as i32 + 1);
        let distance = |&i: &usize| {
            let to = &self.items[i];
            let rows_between = ((to.row as i32 - from.row as i32) * step - 1).rem_euclid(rows);
            (rows_between, (to.place.x - from.place.x).abs() as i32)
        };
        self.usable().min_by_key(distance).unwrap_or(focus)
    }

    pub fn beside(&self, focus: usize, step: i32) -> usize {
        let is_that_way = |&i: &usize| {
            self.items[i].row == self.items[focus].row && (i as i32 - focus as i32) * step > 0
        };
        self.usable()
            .filter(is_that_way)
            .min_by_key(|i| i.abs_diff(focus))
            .unwrap_or(focus)
    }

    /// The scroll that shows an item, with a little of what is round it.
    pub fn reveal(&self, focus: usize, scroll: f32) -> f32 {
        let place = self.items[focus].place.inset(-ROW - MARGIN - GAP);
        let min = place.bottom() - self.panel.bottom();
        let max = place.y - self.panel.y;
        scroll.max(min).min(max).clamp(0.0, self.overflow)
    }
}
