//! Where things go: round a well in the middle, or beside it on a narrow screen and in a game of two.

use crate::frame::paint::{Canvas, Rect, Size, rect};
use crate::frame::{Look, View};
use crate::game::RuleSet;
use crate::play::Setup;

pub const CELL: f32 = 30.0;
const WIDE: Size = (640.0, 700.0);
/// What a wide canvas gains for the run that is being raced.
const RACER_WIDTH: f32 = 200.0;
const NARROW: Size = (410.0, 740.0);
/// Where text has to be larger than this to be read, only the main figures have room.
const SMALL_PRINT: f32 = 13.5;

pub struct Layout {
    pub well: Rect,
    pub hold: Rect,
    pub next: Rect,
    pub call_outs: Rect,
    /// The three figures that the mode is about, and the four on how it is being played.
    pub main_figures: [Rect; 3],
    pub lesser_figures: Option<[Rect; 4]>,
    /// The mode's name.
    pub title: Rect,
    pub level: Rect,
    pub help: Option<Rect>,
    /// The well of the rival or the racer, where it is drawn small.
    pub rival: Option<Rect>,
}

/// On a phone, a player against the bot or a remote friend has the screen to themselves.
fn has_small_rival(setup: &Setup, look: Look) -> bool {
    look.narrow && !setup.is_solo() && setup.people() == [0]
}

/// The hidden rows in which pieces enter are drawn too.
pub fn first_row(rule_set: &RuleSet) -> i32 {
    if rule_set.enters_high { -3 } else { -1 }
}

/// How much higher the picture is for them than under the standard rules.
fn headroom(setup: &Setup) -> f32 {
    CELL * (-1 - first_row(&setup.start.rule_set)) as f32
}

pub fn size(setup: &Setup, look: Look) -> Size {
    let (width, height) = match (setup.is_solo(), look.narrow) {
        (true, false) if look.has_racer => (WIDE.0 + RACER_WIDTH, WIDE.1),
        (true, false) => WIDE,
        (true, true) => NARROW,
        _ if has_small_rival(setup, look) => NARROW,
        _ => (2.0 * NARROW.0, NARROW.1 + 24.0),
    };
    (width, height + headroom(setup))
}

impl Layout {
    /// Each seat that is drawn in full, and its layout.
    pub fn each(canvas: &Canvas, view: &View) -> Vec<(usize, Layout)> {
        let mut layouts = Layout::at_rest(canvas, view);
        for (seat, layout) in &mut layouts {
            layout.move_down(headroom(view.setup));
            layout.well.y += super::effects::dip(*seat, view);
            layout
                .lesser_figures
                .take_if(|_| view.look.hides_minor_figures);
        }
        layouts
    }

    /// All but the figures that stand above the well.
    fn move_down(&mut self, distance: f32) {
        let top = self.well.y;
        let places = [
            &mut self.well,
            &mut self.hold,
            &mut self.next,
            &mut self.call_outs,
            &mut self.title,
            &mut self.level,
        ]
        .into_iter()
        .chain(self.main_figures.iter_mut().filter(|place| place.y > top))
        .chain(self.lesser_figures.iter_mut().flatten())
        .chain(&mut self.help)
        .chain(&mut self.rival);
        for place in places {
            place.y += distance;
        }
    }

    fn at_rest(canvas: &Canvas, view: &View) -> Vec<(usize, Layout)> {
        let is_small = canvas.legible_size() > SMALL_PRINT;
        if view.setup.is_solo() && !view.look.narrow {
            let mut layout = Layout::wide(is_small);
            layout.rival =
                view.look
                    .has_racer
                    .then_some(rect(WIDE.0 - 4.0, 50.0, RACER_WIDTH - 18.0, 384.0));
            return vec![(0, layout)];
        }
        let mut first = Layout::narrow(0.0, is_small);
        if has_small_rival(view.setup, view.look) || view.look.has_racer {
            first.rival = Some(rect(324.0, first.next.bottom() + 8.0, 82.0, 184.0));
            first.call_outs = first.in_the_well();
        } else if !view.setup.is_solo() {
            let mut layouts = vec![(0, first), (1, Layout::narrow(NARROW.0, is_small))];
            for (_, layout) in layouts.iter_mut().filter(|_| !is_small) {
                layout.help = Some(rect(layout.well.x - 6.0, 738.0, 392.0, 22.0));
            }
            return layouts;
        }
        vec![(0, first)]
    }

    fn wide(is_small: bool) -> Layout {
        let lesser_figures =
            [0.0, 1.0, 2.0, 3.0].map(|i| rect(26.0, 452.0 + 52.0 * i, 124.0, 42.0));
        let mut layout = Layout {
            well: rect(170.0, 50.0, 10.0 * CELL, 20.0 * CELL),
            hold: rect(22.0, 50.0, 128.0, 104.0),
            next: rect(490.0, 50.0, 128.0, 364.0),
            call_outs: rect(22.0, 174.0, 128.0, 170.0),
            main_figures: [0.0, 1.0, 2.0].map(|i| rect(494.0, 450.0 + 72.0 * i, 128.0, 60.0)),
            lesser_figures: (!is_small).then_some(lesser_figures),
            title: rect(22.0, 16.0, 128.0, 26.0),
            level: rect(490.0, 16.0, 128.0, 26.0),
            help: (!is_small).then_some(rect(16.0, 666.0, 608.0, 24.0)),
            rival: None,
        };
        if is_small {
            layout.call_outs = layout.in_the_well();
        }
        layout
    }

    /// With larger text the well moves down, into the room of the lesser figures.
    fn narrow(x: f32, is_small: bool) -> Layout {
        let top = if is_small { 116.0 } else { 86.0 };
        let figure = if is_small {
            (130.0, 52.0)
        } else {
            (106.0, 46.0)
        };
        let lesser_figures =
            [0.0, 1.0, 2.0, 3.0].map(|i| rect(x + 16.0 + 96.0 * i, 697.0, 92.0, 38.0));
        let mut layout = Layout {
            well: rect(x + 16.0, top, 10.0 * CELL, 20.0 * CELL),
            hold: rect(x + 328.0, top, 74.0, 76.0),
            next: rect(x + 328.0, top + 84.0, 74.0, 262.0),
            call_outs: rect(x + 326.0, top + 364.0, 78.0, 170.0),
            main_figures: [0.0, 1.0, 2.0]
                .map(|i| rect(x + 16.0 + figure.0 * i, 12.0, figure.0 - 6.0, figure.1)),
            lesser_figures: (!is_small).then_some(lesser_figures),
            title: rect(x + 324.0, top - 34.0, 82.0, 26.0),
            level: rect(x + 324.0, top + 574.0, 82.0, 26.0),
            help: None,
            rival: None,
        };
        if is_small {
            layout.call_outs = layout.in_the_well();
        }
        layout
    }

    /// The part of the backdrop that is this seat's: all of it, or its half.
    pub fn share_of(whole: Rect, seat: usize, seats: usize) -> Rect {
        let divide = NARROW.0 + 8.0;
        match (seats, seat) {
            (1, _) => whole,
            (_, 0) => rect(whole.x, whole.y, divide - whole.x, whole.h),
            _ => rect(divide, whole.y, whole.right() - divide, whole.h),
        }
    }

    pub fn calls_out_in_the_well(&self) -> bool {
        self.well.contains(self.call_outs.centre())
    }

    /// For call-outs that have no room beside it.
    fn in_the_well(&self) -> Rect {
        rect(
            self.well.x + 20.0,
            self.well.y + 3.0 * CELL,
            self.well.w - 40.0,
            170.0,
        )
    }
}
