//! A page's messages, kept apart from its looks, so that layout and drawing are compiled once and not for each screen.

use super::{Item, Pointer, ScreenPage, Stage};
use crate::frame::paint::Rect;

/// What the player did, and to which of the page's items.
#[derive(Clone, Copy)]
pub enum ItemUse {
    Choose(usize),
    Back,
    Step(usize, i32),
    Scrub(usize, f32, f32),
    Point(Pointer, Rect),
}

struct Sender<M> {
    on_choose: Option<M>,
    on_step: Option<fn(i32) -> M>,
    on_scrub: Option<fn(f32, f32) -> M>,
}

pub struct Senders<M> {
    items: Vec<Sender<M>>,
    on_pointer: Option<fn(Pointer, Rect) -> M>,
}

impl<M: Clone> Senders<M> {
    /// Leaves a page that looks and answers the same, but sends nothing.
    pub fn take_from(page: ScreenPage<'_, M>) -> (Senders<M>, ScreenPage<'_, ()>) {
        let mut senders = Senders {
            items: Vec::new(),
            on_pointer: page.stage.as_ref().and_then(|stage| stage.on_pointer),
        };
        let mut rows = Vec::new();
        for row in page.rows {
            rows.push(row.into_iter().map(|item| senders.take(item)).collect());
        }
        let mute = ScreenPage {
            rows,
            stage: page.stage.map(|stage| Stage::new(stage.picture)),
            first_row: page.first_row,
            keeps_to_top: page.keeps_to_top,
            breaks: page.breaks,
            header_rows: page.header_rows,
            footer_from: page.footer_from,
        };
        (senders, mute)
    }

    fn take<'a>(&mut self, item: Item<'a, M>) -> Item<'a, ()> {
        let mute = Item {
            mark: item.mark,
            kind: item.kind,
            label: item.label,
            colour: item.colour,
            width: item.width,
            wraps_under: item.wraps_under,
            on_choose: item.on_choose.as_ref().map(|_| ()),
            goes_back: item.goes_back,
            on_step: item.on_step.and(Some(drop)),
            on_scrub: item.on_scrub.and(Some(|_, _| ())),
        };
        self.items.push(Sender {
            on_choose: item.on_choose,
            on_step: item.on_step,
            on_scrub: item.on_scrub,
        });
        mute
    }

    pub fn message(&self, used: ItemUse) -> Option<M> {
        match used {
            ItemUse::Choose(item) => self.items[item].on_choose.clone(),
            ItemUse::Back => None,
            ItemUse::Step(item, step) => Some(self.items[item].on_step?(step)),
            ItemUse::Scrub(item, along, width) => Some(self.items[item].on_scrub?(along, width)),
            ItemUse::Point(pointer, stage) => Some(self.on_pointer?(pointer, stage)),
        }
    }
}
