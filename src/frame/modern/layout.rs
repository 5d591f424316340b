//! Where things go: round a well in the middle, or beside it on a narrow screen and in a game of two.

use crate::frame::paint::{Rect, Size, rect};
use crate::frame::{Look, View};
use crate::play::Setup;

pub const CELL: f32 = 30.0;
const WIDE: Size = (640.0, 700.0);
const NARROW: Size = (410.0, 740.0);

pub struct Layout {
    pub well: Rect,
    pub hold: Rect,
    pub next: Rect,
    pub call_outs: Rect,
    /// The three figures that the mode is about, and the four on how it is being played.
    pub main_figures: [Rect; 3],
    pub lesser_figures: [Rect; 4],
    /// The mode's or the player's name.
    pub title: Rect,
    pub level: Rect,
    pub help: Option<Rect>,
}

pub fn size(setup: &Setup, look: Look) -> Size {
    match (setup.players.len(), look.narrow) {
        (1, false) => WIDE,
        (1, true) => NARROW,
        _ => (2.0 * NARROW.0, NARROW.1 + 24.0),
    }
}

impl Layout {
    pub fn each(view: &View) -> impl Iterator<Item = (usize, Layout)> {
        let players = view.play.seats.len();
        let wide = players == 1 && !view.look.narrow;
        (0..players).map(move |seat| {
            (
                seat,
                if wide {
                    Layout::wide()
                } else {
                    Layout::narrow(seat, players)
                },
            )
        })
    }

    fn wide() -> Layout {
        Layout {
            well: rect(170.0, 50.0, 10.0 * CELL, 20.0 * CELL),
            hold: rect(22.0, 50.0, 128.0, 104.0),
            next: rect(490.0, 50.0, 128.0, 364.0),
            call_outs: rect(22.0, 176.0, 128.0, 170.0),
            main_figures: [0.0, 1.0, 2.0].map(|i| rect(494.0, 450.0 + 72.0 * i, 128.0, 60.0)),
            lesser_figures: [0.0, 1.0, 2.0, 3.0].map(|i| rect(26.0, 444.0 + 55.0 * i, 124.0, 42.0)),
            title: rect(22.0, 16.0, 128.0, 26.0),
            level: rect(490.0, 16.0, 128.0, 26.0),
            help: Some(rect(16.0, 666.0, 608.0, 24.0)),
        }
    }

    fn narrow(seat: usize, players: usize) -> Layout {
        let x = NARROW.0 * seat as f32;
        Layout {
            well: rect(x + 16.0, 86.0, 10.0 * CELL, 20.0 * CELL),
            hold: rect(x + 328.0, 86.0, 74.0, 76.0),
            next: rect(x + 328.0, 170.0, 74.0, 262.0),
            call_outs: rect(x + 326.0, 450.0, 78.0, 170.0),
            main_figures: [0.0, 1.0, 2.0].map(|i| rect(x + 16.0 + 106.0 * i, 9.0, 98.0, 46.0)),
            lesser_figures: [0.0, 1.0, 2.0, 3.0]
                .map(|i| rect(x + 16.0 + 96.0 * i, 697.0, 88.0, 38.0)),
            title: rect(x + 328.0, 52.0, 74.0, 26.0),
            level: rect(x + 328.0, 660.0, 74.0, 26.0),
            help: (players == 2).then(|| rect(x + 10.0, 738.0, 392.0, 22.0)),
        }
    }
}
