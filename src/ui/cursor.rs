//! Where the player is on a page: its focus and scroll, and how keys and pointers work its items.

use super::draw::{chart_area, value_area};
use super::focus::Held;
use super::{ItemUse, Layout, Nav, Pointer, PointerPhase};
use crate::frame::paint::{Canvas, Grid, Point, Rect};

/// A press that moves further than this is a scroll or a swipe, and chooses nothing.
const SLOP: f32 = 12.0;

/// How far an arrow scrolls, where there is nothing further to put the focus on.
const SCROLL_STEP: f32 = 120.0;

#[derive(Default)]
pub struct Cursor {
    focus: Option<Held>,
    scroll: f32,
    press: Option<Press>,
    /// Where the item that was last clicked stood.
    clicked: Option<Rect>,
    /// The pointers that went down on the stage. They stay its own until they lift.
    on_stage: Vec<u64>,
}

/// A pointer that is down among the items.
#[derive(Clone, Copy)]
struct Press {
    id: u64,
    from: Point,
    scroll_then: f32,
    /// `None` once it has turned into a scroll.
    item: Option<Held>,
}

impl Cursor {
    /// On a touch screen nothing has the focus but what is being pressed.
    pub fn draw(&self, layout: &Layout, canvas: &mut Canvas, is_touch: bool) {
        let focus = if is_touch {
            self.press.and_then(|press| layout.find(press.item?))
        } else {
            layout.settle(self.focus)
        };
        layout.draw(canvas, self.scroll.min(layout.overflow), focus);
    }

    pub fn write(&self, layout: &Layout, grid: &mut Grid) {
        layout.write(grid, layout.settle(self.focus));
    }

    /// Choosing the item in focus.
    pub fn focused(&self, layout: &Layout) -> Option<ItemUse> {
        layout.settle(self.focus).map(ItemUse::Choose)
    }

    pub fn forget_pointers(&mut self) {
        self.press = None;
        self.on_stage.clear();
    }

    pub fn navigate(&mut self, layout: &Layout, nav: Nav) -> Option<ItemUse> {
        let mut focus = layout.settle(self.focus)?;
        if let Nav::Vertical(step) = nav
            && self.has_more_to_read(layout, focus, step)
        {
            self.scroll_by(layout, SCROLL_STEP * step as f32);
            return None;
        }
        let item = &layout.items[focus].item;
        let mut message = None;
        match (nav, item.on_step) {
            (Nav::Vertical(step), _) => focus = layout.above_or_below(focus, step),
            (Nav::Sideways(step), Some(_)) => message = Some(ItemUse::Step(focus, step)),
            (Nav::Sideways(step), None) => focus = layout.beside(focus, step),
            (Nav::Confirm, _) => message = Some(choose(layout, focus)),
            (Nav::Back, _) => {}
        }
        self.focus = Some(layout.hold(focus));
        self.scroll = layout.reveal(focus, self.scroll);
        message
    }

    /// Tab: to the next item or the one before, going round.
    pub fn tab(&mut self, layout: &Layout, step: i32) {
        let usable: Vec<usize> = layout.usable().collect();
        if let Some(focus) = layout.settle(self.focus) {
            let focus = super::cycle(&usable, focus, step);
            self.focus = Some(layout.hold(focus));
            self.scroll = layout.reveal(focus, self.scroll);
        }
    }

    /// Whether an arrow should scroll through figures that cannot have the focus, or back from them.
    fn has_more_to_read(&self, layout: &Layout, focus: usize, step: i32) -> bool {
        if layout.items[focus].is_fixed {
            return false;
        }
        if step < 0 {
            return layout.items[focus].place.y < layout.panel.y + self.scroll.min(layout.overflow);
        }
        let next = layout.above_or_below(focus, step);
        (next <= focus || layout.items[next].is_fixed) && self.scroll < layout.overflow
    }

    pub fn scroll_by(&mut self, layout: &Layout, by: f32) {
        self.scroll = (self.scroll.min(layout.overflow) + by).clamp(0.0, layout.overflow);
    }

    pub fn point(
        &mut self,
        layout: &Layout,
        pointer: Pointer,
        is_second_tap: bool,
    ) -> Option<ItemUse> {
        if self.belongs_to_stage(layout, pointer) {
            return Some(ItemUse::Point(pointer, layout.stage_area));
        }
        self.scroll = self.scroll.min(layout.overflow);
        let is_on_more = layout
            .more_below(self.scroll)
            .is_some_and(|area| area.contains(pointer.at));
        if pointer.phase == PointerPhase::Down && is_on_more {
            self.press = None;
            self.scroll_by(layout, layout.panel.h / 2.0);
            return None;
        }
        let under = layout.item_at(pointer.at, self.scroll);
        let held = under.map(|item| layout.hold(item));
        let place = under.map(|item| layout.items[item].place);
        self.focus = held.or(self.focus);
        if pointer.phase == PointerPhase::Down {
            // The first tap has changed the page, and the second was not meant for what is there now.
            if is_second_tap && self.clicked.is_some_and(|clicked| Some(clicked) != place) {
                return None;
            }
            self.clicked = None;
            self.press = Some(Press {
                id: pointer.id,
                from: pointer.at,
                scroll_then: self.scroll,
                item: held,
            });
        }
        let mut press = self.press.filter(|press| press.id == pointer.id)?;
        let scrubbed = scrub(layout, press, pointer.at);
        if scrubbed.is_none() {
            self.drag(layout, &mut press, pointer.at);
        }
        self.press = (!pointer.phase.is_last()).then_some(press);
        let pressed = press.item.and_then(|item| layout.find(item));
        if scrubbed.is_none() && pointer.phase == PointerPhase::Up && pressed == under {
            self.clicked = place;
            return click(layout, under?, pointer.at);
        }
        scrubbed
    }

    fn belongs_to_stage(&mut self, layout: &Layout, pointer: Pointer) -> bool {
        let was_on_stage = self.on_stage.contains(&pointer.id);
        let is_over_stage = layout.stage.is_some() && layout.stage_area.contains(pointer.at);
        if pointer.phase != PointerPhase::Move {
            self.on_stage.retain(|&id| id != pointer.id);
        }
        match pointer.phase {
            PointerPhase::Down if is_over_stage => {
                self.on_stage.push(pointer.id);
                true
            }
            PointerPhase::Down => false,
            PointerPhase::Move => was_on_stage || (is_over_stage && self.press.is_none()),
            PointerPhase::Up | PointerPhase::Cancel => was_on_stage,
        }
    }

    fn drag(&mut self, layout: &Layout, press: &mut Press, (x, y): Point) {
        let moved = press.from.1 - y;
        if moved.hypot(press.from.0 - x) > SLOP {
            press.item = None;
        }
        if press.item.is_none() {
            self.scroll = (press.scroll_then + moved).clamp(0.0, layout.overflow);
        }
    }
}

/// A press that began on a chart points along it.
fn scrub(layout: &Layout, press: Press, (x, _): Point) -> Option<ItemUse> {
    let item = layout.find(press.item?)?;
    let placed = layout
        .items
        .get(item)
        .filter(|placed| placed.item.on_scrub.is_some())?;
    let area = chart_area(placed.place);
    let along = (x - area.x) / area.w.max(1.0);
    Some(ItemUse::Scrub(item, along.clamp(0.0, 1.0), area.w))
}

fn choose(layout: &Layout, item: usize) -> ItemUse {
    match layout.items[item].item.goes_back {
        true => ItemUse::Back,
        false => ItemUse::Choose(item),
    }
}

fn click(layout: &Layout, item: usize, (x, _): Point) -> Option<ItemUse> {
    let placed = &layout.items[item];
    if placed.item.on_step.is_none() {
        return Some(choose(layout, item));
    }
    let value = value_area(&placed.item.label, placed.place);
    let is_on_left_arrow = (value.x..value.x + value.w / 3.0).contains(&x);
    Some(ItemUse::Step(item, if is_on_left_arrow { -1 } else { 1 }))
}
