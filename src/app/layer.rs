//! An open screen: its focus and scroll, and how keys and pointers work its items.

use super::context::{Context, Go, Venue};
use super::input::{Nav, Pointer, Source, Stage};
use super::page::{Kind, Laid, Use};
use super::screens::Screen;
use crate::frame::paint::{Canvas, Grid, Point, Size};

/// A press that moves further than this is a scroll.
const SLOP: f32 = 10.0;
/// For laying a page out when only the order of its items matters.
const ANY_AREA: Size = (600.0, 600.0);

pub struct Layer {
    pub screen: Box<dyn Screen>,
    focus: Option<usize>,
    scroll: f32,
    press: Option<Press>,
}

#[derive(Clone, Copy)]
struct Press {
    id: u64,
    from: Point,
    scroll: f32,
    /// `None` once it has turned into a scroll.
    item: Option<usize>,
}

impl Layer {
    pub fn new(screen: Box<dyn Screen>) -> Layer {
        Layer {
            screen,
            focus: None,
            scroll: 0.0,
            press: None,
        }
    }

    pub fn lay_out<'a>(&'a self, area: Size, context: &'a Context) -> Laid<'a> {
        Laid::new(
            self.screen.page(context),
            area,
            context.venue == Venue::Terminal,
        )
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Size, context: &Context) {
        let laid = self.lay_out(area, context);
        let focus = if context.touch {
            self.press.and_then(|press| press.item)
        } else {
            Some(laid.settle(self.focus))
        };
        laid.draw(canvas, self.scroll.min(laid.overflow), focus);
    }

    pub fn write(&self, grid: &mut Grid, context: &Context) {
        let laid = self.lay_out(ANY_AREA, context);
        laid.write(grid, laid.settle(self.focus));
    }

    /// Offers a key to the screen itself.
    pub fn intercept(
        &mut self,
        source: Source,
        is_down: bool,
        repeats: bool,
        context: &mut Context,
    ) -> bool {
        let laid = self.lay_out(ANY_AREA, context);
        let row = laid.items[laid.settle(self.focus)].row;
        drop(laid);
        if repeats {
            self.screen.keeps_repeats(row)
        } else {
            self.screen.key(source, is_down, row, context)
        }
    }

    fn use_item(&mut self, item: usize, used: Use, area: Size, context: &mut Context) {
        let deed = self
            .lay_out(area, context)
            .items
            .get(item)
            .and_then(|placed| placed.item.deed.clone());
        if let Some(deed) = deed {
            deed(&mut *self.screen, context, used);
        }
    }

    pub fn navigate(&mut self, nav: Nav, area: Size, context: &mut Context) {
        let laid = self.lay_out(area, context);
        let focus = laid.settle(self.focus);
        let (focus, used) = match nav {
            Nav::Vertical(step) => (laid.above_or_below(focus, step), None),
            Nav::Sideways(step) if laid.items[focus].item.takes_steps() => {
                (focus, Some(Use::Step(step)))
            }
            Nav::Sideways(step) => (laid.beside(focus, step), None),
            Nav::Confirm => (focus, Some(Use::Choose)),
            Nav::Back => (focus, None),
        };
        let scroll = laid.reveal(focus, self.scroll);
        drop(laid);
        self.focus = Some(focus);
        self.scroll = scroll;
        context.touch = false;
        match used {
            Some(used) => self.use_item(focus, used, area, context),
            None if nav == Nav::Back => context.go = Some(Go::Back),
            None => {}
        }
    }

    pub fn scroll_by(&mut self, by: f32, area: Size, context: &Context) {
        let overflow = self.lay_out(area, context).overflow;
        self.scroll = (self.scroll.min(overflow) + by).clamp(0.0, overflow);
    }

    pub fn point(
        &mut self,
        Pointer { id, stage, at, .. }: Pointer,
        area: Size,
        context: &mut Context,
    ) {
        let laid = self.lay_out(area, context);
        let mut scroll = self.scroll.min(laid.overflow);
        let mut press = self.press.filter(|press| press.id == id);
        let under = laid.at(at, scroll);
        if stage == Stage::Down {
            press = Some(Press {
                id,
                from: at,
                scroll,
                item: under,
            });
        }
        let on_stage = press
            .zip(laid.stage.as_ref())
            .filter(|(press, (area, _))| area.contains(press.from));
        let across = on_stage.map(|(_, (area, _))| (at.0 - area.x) / area.w);
        let pressed = press
            .and_then(|press| press.item)
            .and_then(|item| Some((item, laid.items.get(item)?)));
        let mut used = None;
        match (pressed, &mut press) {
            (Some((item, placed)), _) if matches!(placed.item.kind, Kind::Picture { .. }) => {
                let picture = placed.picture_area();
                used = Some((
                    item,
                    Use::Scrub(((at.0 - picture.x) / picture.w.max(1.0)).clamp(0.0, 1.0)),
                ));
            }
            (_, Some(press))
                if across.is_none()
                    && (press.item.is_none() || (at.1 - press.from.1).abs() > SLOP) =>
            {
                press.item = press
                    .item
                    .filter(|_| laid.overflow == 0.0 && under == press.item);
                scroll = (press.scroll + press.from.1 - at.1).clamp(0.0, laid.overflow);
            }
            _ => {}
        }
        if let Some((item, placed)) =
            pressed.filter(|_| stage == Stage::Up && press.is_some_and(|press| press.item == under))
        {
            let value = placed.value_area();
            let goes_back = (value.x..value.x + value.w / 3.0).contains(&at.0);
            let how = if matches!(placed.item.kind, Kind::Choice(_)) {
                Use::Step(if goes_back { -1 } else { 1 })
            } else {
                Use::Choose
            };
            used = used.or(Some((item, how)));
        }
        drop(laid);
        let is_over = matches!(stage, Stage::Up | Stage::Cancel);
        if press.is_some() {
            self.screen.touch_stage(across.filter(|_| !is_over));
            self.press = press.filter(|_| !is_over);
        }
        self.scroll = scroll;
        self.focus = under.or(self.focus);
        if let Some((item, how)) = used {
            self.use_item(item, how, area, context);
        }
    }
}
