//! The buttons beside the game on a touch screen.

use super::context::Context;
use crate::editions::Edition;
use crate::frame::paint::{Rect, Size, rect};
use crate::frame::{Control, Phase};
use crate::game::Action::*;

const GAP: f32 = 6.0;
/// The heights of the row of tools and of the on-screen keys.
const TOOL: f32 = 46.0;
const KEY: f32 = 62.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tool {
    Control(Control),
    /// A step in `duel`'s choice of speed.
    Speed(i32),
}

pub struct Toolbar {
    /// What is left for the game.
    pub stage: Rect,
    pub buttons: Vec<(Rect, Tool)>,
}

impl Toolbar {
    pub fn of(context: &Context, (w, h): Size) -> Toolbar {
        let mut toolbar = Toolbar {
            stage: rect(0.0, 0.0, w, h),
            buttons: Vec::new(),
        };
        if !context.touch {
            return toolbar;
        }
        let offered = |controls: &[Control]| -> Vec<Tool> {
            controls
                .iter()
                .copied()
                .filter(|&control| context.offers(0, control))
                .map(Tool::Control)
                .collect()
        };
        let with_keys = context.settings.touch_buttons;
        let tools = match context.table.phase() {
            Phase::Opening if context.table.setup().edition == Edition::Duel => {
                vec![
                    Tool::Control(Control::Menu),
                    Tool::Speed(-1),
                    Tool::Speed(1),
                ]
            }
            Phase::Ended => offered(&[Control::Menu, Control::Review, Control::Confirm]),
            _ => {
                let plays = [Undo, Redo, TurnBack, Hold]
                    .into_iter()
                    .filter(|&action| !with_keys || action != TurnBack);
                offered(
                    &[Control::Menu, Control::Hint]
                        .into_iter()
                        .chain(plays.map(Control::Play))
                        .collect::<Vec<_>>(),
                )
            }
        };
        let keys = |actions: [_; 3]| {
            if with_keys {
                offered(&actions.map(Control::Play))
            } else {
                Vec::new()
            }
        };
        let left_hand = keys([Left, Right, Down]);
        let right_hand = keys([TurnBack, Turn, HardDrop]);

        if w < h {
            let keys = [left_hand, right_hand].concat();
            let key_row = if keys.is_empty() { 0.0 } else { KEY + GAP };
            toolbar.stage.h -= TOOL + key_row + 3.0 * GAP;
            toolbar.row(
                rect(GAP, toolbar.stage.h + GAP, w - 2.0 * GAP, TOOL),
                &tools,
            );
            toolbar.row(rect(GAP, h - 2.0 * GAP - KEY, w - 2.0 * GAP, KEY), &keys);
        } else {
            let side = 148.0_f32.min(w / 4.0);
            toolbar.stage = rect(side + 2.0 * GAP, 0.0, w - 2.0 * side - 4.0 * GAP, h);
            for (x, tools, hand) in [
                (GAP, &tools[..tools.len().div_ceil(2)], left_hand),
                (
                    w - side - GAP,
                    &tools[tools.len().div_ceil(2)..],
                    right_hand,
                ),
            ] {
                for (i, &tool) in (0..).zip(tools) {
                    toolbar.row(rect(x, GAP + (TOOL + GAP) * i as f32, side, TOOL), &[tool])
                }
                let (upper, lower) = hand.split_at(hand.len().min(2));
                toolbar.row(rect(x, h - 2.0 * (KEY + GAP) - GAP, side, KEY), upper);
                toolbar.row(rect(x, h - KEY - 2.0 * GAP, side, KEY), lower);
            }
        }
        toolbar
    }

    fn row(&mut self, area: Rect, tools: &[Tool]) {
        let step = (area.w + GAP) / tools.len() as f32;
        self.buttons.extend((0..).zip(tools).map(|(i, &tool)| {
            (
                rect(area.x + step * i as f32, area.y, step - GAP, area.h),
                tool,
            )
        }));
    }
}
