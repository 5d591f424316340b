//! Where a page's items go.
//!
//! A page is rows of items. Its header and footer stay in place, and the rest scrolls, beside or under any stage.
//! Rows that a page has put in columns stand side by side where the window is wide enough.

use super::draw::height;
use super::page::{Break, Item, ItemKind, ScreenPage, Stage};
use crate::frame::paint::{Point, Rect, Size, rect};
use std::ops::Range;

const MARGIN: f32 = 12.0;
pub(super) const GAP: f32 = 7.0;
const COLUMN_GAP: f32 = 16.0;
/// Large enough for a finger.
pub(super) const ROW: f32 = 46.0;
const FINGER: f32 = 44.0;
/// For a page of one column, and for one with columns.
const WIDEST: f32 = 600.0;
const WIDEST_WITH_COLUMNS: f32 = 1260.0;
const NARROWEST_COLUMN: f32 = 330.0;
/// A row of cards narrower than this for each is split.
const NARROWEST_CARD: f32 = 230.0;
/// In a window this much wider than high, the rows stand beside the stage instead of under it.
const SIDE_BY_SIDE: f32 = 1.15;
/// Under a stage, the rows take no more of the height than this. Between a header and a footer they always take the second.
const MAX_UNDER_STAGE: f32 = 0.66;
const UNDER_FRAMED_STAGE: f32 = 0.46;

type Row<'a> = Vec<Item<'a, ()>>;

pub struct Placed<'a> {
    pub item: Item<'a, ()>,
    pub row: usize,
    /// Before scrolling.
    pub place: Rect,
    /// From the left to the right of its column. With no other beside it, that has no ends.
    pub column: Range<f32>,
    /// It is in the header or the footer.
    pub is_fixed: bool,
}

pub struct Layout<'a> {
    pub items: Vec<Placed<'a>>,
    /// The cards behind boxed columns, before scrolling.
    pub boxes: Vec<Rect>,
    /// The part of the window that scrolls, and how far it can.
    pub panel: Rect,
    pub overflow: f32,
    pub stage: Option<Stage<'a, ()>>,
    pub stage_area: Rect,
    /// The items before this one do not get the focus at first.
    pub(super) first_focus: usize,
    in_one_column: bool,
}

/// How wide the items are on a page with a header and a stage, for those that must wrap their own text.
pub fn panel_width((w, h): Size) -> f32 {
    let width = match w > SIDE_BY_SIDE * h {
        true => (w * 0.5).clamp(330.0, 680.0),
        false => w.min(WIDEST),
    };
    width - 2.0 * MARGIN
}

struct Column<'a> {
    rows: Vec<Row<'a>>,
    share: f32,
    is_boxed: bool,
}

/// Splits rows into bands, each of one column or of several.
fn bands<'a>(rows: Vec<Row<'a>>, first: usize, breaks: &[(usize, Break)]) -> Vec<Vec<Column<'a>>> {
    let column = |share, is_boxed| Column {
        rows: Vec::new(),
        share,
        is_boxed,
    };
    let mut bands = vec![vec![column(1.0, false)]];
    let mut is_in_columns = false;
    for (number, row) in (first..).zip(rows) {
        for &(_, kind) in breaks.iter().filter(|(at, _)| *at == number) {
            let next = match kind {
                Break::Across => column(1.0, false),
                Break::Column { share, is_boxed } => column(share, is_boxed),
            };
            let goes_beside = is_in_columns && kind != Break::Across;
            match bands.last_mut() {
                Some(band) if goes_beside => band.push(next),
                _ => bands.push(vec![next]),
            }
            is_in_columns = kind != Break::Across;
        }
        if let Some(column) = bands.last_mut().and_then(|band| band.last_mut()) {
            column.rows.push(row);
        }
    }
    for band in &mut bands {
        band.retain(|column| !column.rows.is_empty());
    }
    bands
}

impl<'a> Layout<'a> {
    /// `in_one_column` is for a terminal.
    pub fn new(mut page: ScreenPage<'a, ()>, (w, h): Size, in_one_column: bool) -> Self {
        let mut layout = Layout {
            items: Vec::new(),
            boxes: Vec::new(),
            panel: rect(0.0, 0.0, w, h),
            overflow: 0.0,
            stage: page.stage.take(),
            stage_area: rect(0.0, 0.0, w, h),
            first_focus: page.rows.iter().take(page.first_row).map(Vec::len).sum(),
            in_one_column,
        };
        let footer = page
            .rows
            .split_off(page.footer_from.unwrap_or(page.rows.len()));
        let body = page.rows.split_off(page.header_rows);
        let across = rect(MARGIN, GAP, w - 2.0 * MARGIN, 0.0);
        let mut room = rect(0.0, 0.0, w, h);
        if page.header_rows > 0 {
            room.y = layout.add_rows(page.rows, across, true) - GAP;
        }
        let first_of_footer = layout.items.len();
        if !footer.is_empty() {
            let footer_height = layout.add_rows(footer, across, true) - GAP;
            layout.shift(first_of_footer, (0.0, h - footer_height - GAP));
            room.h -= footer_height;
        }
        room.h = (room.h - room.y).max(0.0);
        // The footer comes last in the order of keys.
        let footer = layout.items.split_off(first_of_footer);
        let bands = bands(body, page.header_rows, &page.breaks);
        layout.add_body(bands, room, !page.breaks.is_empty(), page.keeps_to_top);
        let rows = layout.next_row();
        layout.items.extend(footer.into_iter().map(|placed| Placed {
            row: placed.row + rows,
            ..placed
        }));
        layout
    }

    fn add_body(
        &mut self,
        bands: Vec<Vec<Column<'a>>>,
        room: Rect,
        has_columns: bool,
        keeps_to_top: bool,
    ) {
        let is_framed = room.y > 0.0;
        let is_beside_stage = self.stage.is_some() && room.w > SIDE_BY_SIDE * self.panel.h;
        let width = match (is_beside_stage, has_columns) {
            _ if is_framed => panel_width((room.w, self.panel.h)) + 2.0 * MARGIN,
            (true, _) => (room.w * 0.45).clamp(330.0, 440.0),
            (false, true) => room.w.min(WIDEST_WITH_COLUMNS),
            (false, false) => room.w.min(WIDEST),
        };
        self.panel = rect((room.w - width) / 2.0, room.y, width, room.h);
        self.stage_area = room;
        let first = self.items.len();
        let mut bottom = 0.0;
        for band in bands {
            bottom = self.add_band(band, rect(0.0, bottom, width - 2.0 * MARGIN, 0.0));
        }
        let needed = if self.items.len() > first {
            bottom - GAP + 2.0 * MARGIN
        } else {
            0.0
        };
        if is_beside_stage && needed > 0.0 {
            self.panel.x = room.w - width;
            self.stage_area.w -= width;
        } else if self.stage.is_some() {
            self.panel.h = if is_framed && needed > 0.0 {
                UNDER_FRAMED_STAGE * room.h
            } else {
                needed.min(MAX_UNDER_STAGE * room.h)
            };
            self.panel.y = room.bottom() - self.panel.h;
            self.stage_area.h -= self.panel.h;
        }
        self.overflow = (needed - self.panel.h).max(0.0);
        let spare = if keeps_to_top {
            0.0
        } else {
            (self.panel.h - needed).max(0.0)
        };
        let (right, down) = (self.panel.x + MARGIN, self.panel.y + MARGIN + spare / 2.0);
        self.shift(first, (right, down));
        for place in &mut self.boxes {
            place.x += right;
            place.y += down;
        }
    }

    fn shift(&mut self, first: usize, (right, down): Point) {
        for placed in &mut self.items[first..] {
            placed.place.x += right;
            placed.column = placed.column.start + right..placed.column.end + right;
            placed.place.y += down;
        }
    }

    /// Columns that do not fit side by side go under each other. Returns where the next row can start.
    fn add_band(&mut self, columns: Vec<Column<'a>>, area: Rect) -> f32 {
        let shares: f32 = columns.iter().map(|column| column.share).sum();
        let per_share = (area.w - COLUMN_GAP * (columns.len().max(1) - 1) as f32) / shares;
        let fit = !self.in_one_column
            && columns
                .iter()
                .all(|column| column.share * per_share >= NARROWEST_COLUMN);
        let is_shared = columns.len() > 1;
        let first_box = self.boxes.len();
        let mut last_lines = Vec::new();
        let mut left = 0.0;
        let mut bottom = area.y;
        for column in columns {
            let place = match fit {
                true => rect(left, area.y, column.share * per_share, 0.0),
                false => Rect { y: bottom, ..area },
            };
            left = place.right() + COLUMN_GAP;
            let padding = if column.is_boxed { MARGIN } else { 0.0 };
            let first = self.items.len();
            let end = self.add_rows(column.rows, place.inset(padding), false) + padding;
            if fit && is_shared {
                for placed in &mut self.items[first..] {
                    placed.column = place.x..left;
                }
            }
            if column.is_boxed {
                self.boxes.push(Rect {
                    h: end - GAP - place.y,
                    ..place
                });
                let last_row = self.next_row() - 1;
                last_lines.push(
                    self.items.partition_point(|placed| placed.row < last_row)..self.items.len(),
                );
            }
            bottom = bottom.max(end + padding / 4.0);
        }
        if fit {
            let tallest = self.boxes[first_box..]
                .iter()
                .map(|place| place.h)
                .fold(0.0, f32::max);
            // Boxes side by side end level, and so do their last lines.
            for (place, last_line) in self.boxes[first_box..].iter_mut().zip(last_lines) {
                for placed in &mut self.items[last_line] {
                    placed.place.y += tallest - place.h;
                }
                place.h = tallest;
            }
        }
        bottom
    }

    /// A row with more items than fit takes several lines. Returns where the next row can start.
    fn add_rows(&mut self, rows: Vec<Row<'a>>, mut area: Rect, is_fixed: bool) -> f32 {
        for mut items in rows {
            let narrowest = match items[0].kind {
                _ if items.iter().any(|item| item.width.is_some()) => FINGER,
                ItemKind::Card { .. } => NARROWEST_CARD,
                ItemKind::Banner { .. } => NARROWEST_COLUMN,
                ItemKind::Chart { .. } if items[0].wraps_under > 0.0 => items[0].wraps_under,
                _ => FINGER,
            };
            let most = if self.in_one_column {
                1
            } else {
                ((area.w + GAP) / (narrowest + GAP)).max(1.0) as usize
            };
            let a_line = items.len().div_ceil(items.len().div_ceil(most));
            while !items.is_empty() {
                let rest = items.split_off(a_line.min(items.len()));
                area.y = self.add_line(items, area, is_fixed) + GAP;
                items = rest;
            }
        }
        area.y
    }

    fn next_row(&self) -> usize {
        self.items.last().map_or(0, |last| last.row + 1)
    }

    /// Returns its bottom.
    fn add_line(&mut self, items: Row<'a>, area: Rect, is_fixed: bool) -> f32 {
        let taken: f32 = items
            .iter()
            .map(|item| item.width.unwrap_or(0.0) + GAP)
            .sum();
        let sharing = items.iter().filter(|item| item.width.is_none()).count();
        let share = (area.w + GAP - taken) / sharing.max(1) as f32;
        let is_roomy = self.panel.w > 2.0 * WIDEST && self.panel.h > WIDEST;
        let heights = items
            .iter()
            .map(|item| height(item, item.width.unwrap_or(share), is_roomy));
        let tallest = heights.fold(0.0, f32::max);
        let row = self.next_row();
        let mut x = area.x;
        for item in items {
            let place = rect(x, area.y, item.width.unwrap_or(share), tallest);
            x = place.right() + GAP;
            self.items.push(Placed {
                item,
                row,
                place,
                column: f32::MIN..f32::MAX,
                is_fixed,
            });
        }
        area.y + tallest
    }

    /// Where notices go on a page that has no room at its foot: its stage, or the part that scrolls.
    pub fn room_for_notices(&self) -> Option<Rect> {
        let has_footer = self.items.last().is_some_and(|last| last.is_fixed);
        match self.stage {
            Some(_) => Some(self.stage_area),
            None => has_footer.then_some(self.panel),
        }
    }

    /// Gives up the bottom of any other page. What was there can be scrolled to, and nothing moves.
    pub fn keep_clear(&mut self, height: f32) {
        let last = self
            .items
            .iter()
            .map(|placed| placed.place.bottom())
            .fold(0.0, f32::max);
        if self.room_for_notices().is_none() && height > 0.0 {
            self.panel.h -= height.min(self.panel.h / 2.0);
            self.overflow = (last + MARGIN - self.panel.bottom()).max(0.0);
        }
    }
}
