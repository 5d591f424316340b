//! Finding items on a laid-out page: under a pointer, and next to the one in focus.

use super::layout::{GAP, Layout, ROW};
use super::page::ItemKind;
use crate::frame::paint::Point;
use std::hash::{DefaultHasher, Hash, Hasher};

/// An item that has the focus or is being pressed. A page is made afresh for each frame, and items come and go,
/// so it is known by what it says.
#[derive(Clone, Copy)]
pub struct Held {
    words: u64,
    /// How many items before it say the same.
    twins: usize,
    /// For finding another if it has gone.
    place: Point,
    is_fixed: bool,
}

impl Layout<'_> {
    pub(super) fn usable(&self) -> impl Iterator<Item = usize> {
        (0..self.items.len()).filter(|&i| self.items[i].item.is_usable())
    }

    fn words_of(&self, item: usize) -> u64 {
        let placed = &self.items[item];
        let more = match &placed.item.kind {
            ItemKind::Listed { number, .. } => number,
            ItemKind::Entry { detail, .. } => detail,
            _ => "",
        };
        let mut hasher = DefaultHasher::new();
        (&placed.item.label, more, placed.is_fixed).hash(&mut hasher);
        hasher.finish()
    }

    pub fn hold(&self, item: usize) -> Held {
        let words = self.words_of(item);
        let earlier = self.usable().take_while(|&other| other < item);
        let place = self.items[item].place;
        Held {
            words,
            twins: earlier
                .filter(|&other| self.words_of(other) == words)
                .count(),
            place: (place.x, place.y),
            is_fixed: self.items[item].is_fixed,
        }
    }

    pub fn find(&self, held: Held) -> Option<usize> {
        self.usable()
            .filter(|&item| self.words_of(item) == held.words)
            .nth(held.twins)
    }

    /// The item that has the focus. If that has gone or changed its words, it is the one nearest to where it was.
    pub fn settle(&self, focus: Option<Held>) -> Option<usize> {
        let Some(held) = focus else {
            return self
                .usable()
                .find(|&i| i >= self.first_focus)
                .or(self.usable().next());
        };
        let distance = |&item: &usize| {
            let to = &self.items[item];
            let apart = (to.place.x - held.place.0).hypot(to.place.y - held.place.1);
            (to.is_fixed != held.is_fixed, apart as i32)
        };
        self.find(held)
            .or_else(|| self.usable().min_by_key(distance))
    }

    pub fn item_at(&self, (x, y): Point, scroll: f32) -> Option<usize> {
        self.usable().find(|&i| {
            let placed = &self.items[i];
            let reach = placed.place.inset(-GAP / 2.0);
            match placed.is_fixed {
                true => reach.contains((x, y)),
                false => self.panel.contains((x, y)) && reach.contains((x, y + scroll)),
            }
        })
    }

    /// The nearest item in the next row up or down that has one, going round. It keeps to its column.
    pub fn above_or_below(&self, focus: usize, step: i32) -> usize {
        let from = &self.items[focus];
        let rows = self.items.last().map_or(1, |last| last.row as i32 + 1);
        let distance = |&i: &usize| {
            let to = &self.items[i];
            let rows_between = ((to.row as i32 - from.row as i32) * step - 1).rem_euclid(rows);
            (rows_between, (to.place.x - from.place.x).abs() as i32)
        };
        let is_in_line = |&i: &usize| self.items[i].column.contains(&(from.place.x + 1.0));
        self.usable()
            .filter(is_in_line)
            .min_by_key(distance)
            .unwrap_or(focus)
    }

    pub fn beside(&self, focus: usize, step: i32) -> usize {
        let from = &self.items[focus];
        let gap = |i: usize| {
            let (x, y) = self.items[i].place.centre();
            (
                (x - from.place.centre().0) * step as f32,
                (y - from.place.centre().1).abs(),
            )
        };
        // Past the end of a row is the next column, if there is one.
        let is_that_way = |&i: &usize| {
            let to = &self.items[i];
            let is_level = to.place.y < from.place.bottom() && from.place.y < to.place.bottom();
            let is_in_another_column = !to.column.contains(&(from.place.x + 1.0));
            gap(i).0 > 0.0 && (is_level || is_in_another_column) && to.is_fixed == from.is_fixed
        };
        let nearest = self
            .usable()
            .filter(is_that_way)
            .min_by_key(|&i| (self.items[i].row != from.row, (gap(i).0 + gap(i).1) as i32));
        nearest.unwrap_or(focus)
    }

    /// The scroll that shows an item, with a little of what is round it.
    pub fn reveal(&self, focus: usize, scroll: f32) -> f32 {
        if self.items[focus].is_fixed {
            return scroll;
        }
        let place = self.items[focus].place;
        let place = place.inset(-(ROW + 19.0).min((self.panel.h - place.h).max(0.0) / 2.0));
        let min = place.bottom() - self.panel.bottom();
        let max = place.y - self.panel.y;
        scroll.max(min).min(max).clamp(0.0, self.overflow)
    }
}
