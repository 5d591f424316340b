//! Finding items on a laid-out page: under a pointer, and next to the one in focus.

use super::layout::{GAP, Layout, ROW};
use crate::frame::paint::Point;

impl Layout<'_> {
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
        self.usable().find(|&i| {
            let placed = &self.items[i];
            let reach = placed.place.inset(-GAP / 2.0);
            match placed.is_fixed {
                true => reach.contains((x, y)),
                false => self.panel.contains((x, y)) && reach.contains((x, y + scroll)),
            }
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
            gap(i).0 > 0.0 && is_level && to.is_fixed == from.is_fixed
        };
        let nearest = self
            .usable()
            .filter(is_that_way)
            .min_by_key(|&i| (gap(i).0 + gap(i).1) as i32);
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
