//! The buttons beside the game on a touch screen.

use crate::app::keymap::KeyMap;
use crate::app::services::Services;
use crate::frame::paint::theme::{EDGE, RAISED, TEXT};
use crate::frame::paint::{Canvas, Ink, Point, Rect, rect};
use crate::frame::{self, Control, Opening, Phase};
use crate::game::Action;
use crate::play::Setup;
use crate::words::{Lang, Text};

const GAP: f32 = 6.0;
/// The heights of the row of tools and of the on-screen keys.
const TOOL: f32 = 46.0;
const KEY: f32 = 62.0;
const WIDEST_SIDE: f32 = 148.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tool {
    Control(Control),
    /// A step in the choice of speed.
    Speed(i32),
}

pub struct Toolbar {
    /// What is left for the game.
    pub stage: Rect,
    pub buttons: Vec<(Rect, Tool)>,
}

impl Toolbar {
    pub fn new(setup: &Setup, phase: Phase, services: &Services) -> Toolbar {
        let (w, h) = services.device.area;
        let mut toolbar = Toolbar {
            stage: rect(0.0, 0.0, w, h),
            buttons: Vec::new(),
        };
        if !services.device.touch {
            return toolbar;
        }
        let key_map = KeyMap::new(setup, services);
        let offered = |controls: &[Control]| -> Vec<Tool> {
            let offered = controls
                .iter()
                .filter(|&&control| key_map.offers(0, control));
            offered.map(|&control| Tool::Control(control)).collect()
        };
        let moves = |actions: &[Action]| {
            offered(
                &actions
                    .iter()
                    .map(|&action| Control::Play(action))
                    .collect::<Vec<_>>(),
            )
        };
        let has_keys = services.settings.touch_buttons;
        let tools = match phase {
            Phase::Opening if frame::style(setup.edition).opening == Opening::ChoiceOfSpeed => {
                vec![
                    Tool::Control(Control::Menu),
                    Tool::Speed(-1),
                    Tool::Speed(1),
                ]
            }
            // Play again is kept from the last place, where Hold was.
            Phase::Ended => offered(&[Control::PlayAgain, Control::Review, Control::Menu]),
            _ if has_keys => [
                offered(&[Control::Menu, Control::Hint]),
                moves(&[Action::Undo, Action::Redo, Action::Hold]),
            ]
            .concat(),
            _ => [
                offered(&[Control::Menu, Control::Hint]),
                moves(&[Action::Undo, Action::Redo, Action::TurnBack, Action::Hold]),
            ]
            .concat(),
        };
        let mut hands = [Vec::new(), Vec::new()];
        if has_keys {
            hands = [
                moves(&[Action::Left, Action::Right, Action::Down]),
                moves(&[Action::TurnBack, Action::Turn, Action::HardDrop]),
            ];
        }
        if w < h {
            toolbar.add_below(&hands.concat(), KEY);
            toolbar.add_below(&tools, TOOL);
        } else {
            let side = WIDEST_SIDE.min(w / 4.0);
            let (left_tools, right_tools) = tools.split_at(tools.len().div_ceil(2));
            toolbar.add_side(rect(GAP, GAP, side, h - 3.0 * GAP), left_tools, &hands[0]);
            toolbar.add_side(
                rect(w - side - GAP, GAP, side, h - 3.0 * GAP),
                right_tools,
                &hands[1],
            );
            toolbar.stage = rect(side + 2.0 * GAP, 0.0, w - 2.0 * side - 4.0 * GAP, h);
        }
        toolbar
    }

    /// Takes a row from the bottom of the stage.
    fn add_below(&mut self, tools: &[Tool], height: f32) {
        if !tools.is_empty() {
            let margin = if self.buttons.is_empty() {
                2.0 * GAP
            } else {
                0.0
            };
            self.stage.h -= margin + height + GAP;
            self.add_row(
                rect(GAP, self.stage.h + GAP, self.stage.w - 2.0 * GAP, height),
                tools,
            );
        }
    }

    /// Tools from the top down, and keys in two rows under the thumb.
    fn add_side(&mut self, area: Rect, tools: &[Tool], keys: &[Tool]) {
        for (i, &tool) in tools.iter().enumerate() {
            self.add_row(
                Rect {
                    y: area.y + (TOOL + GAP) * i as f32,
                    h: TOOL,
                    ..area
                },
                &[tool],
            );
        }
        let (upper, lower) = keys.split_at(keys.len().min(2));
        self.add_row(
            Rect {
                y: area.bottom() - 2.0 * KEY - GAP,
                h: KEY,
                ..area
            },
            upper,
        );
        self.add_row(
            Rect {
                y: area.bottom() - KEY,
                h: KEY,
                ..area
            },
            lower,
        );
    }

    fn add_row(&mut self, area: Rect, tools: &[Tool]) {
        let step = (area.w + GAP) / tools.len() as f32;
        for (i, &tool) in tools.iter().enumerate() {
            self.buttons.push((
                rect(area.x + step * i as f32, area.y, step - GAP, area.h),
                tool,
            ));
        }
    }

    pub fn tool_at(&self, at: Point) -> Option<Tool> {
        let (_, tool) = self
            .buttons
            .iter()
            .find(|(place, _)| place.inset(-GAP / 2.0).contains(at))?;
        Some(*tool)
    }

    pub fn draw(&self, canvas: &mut Canvas, pressed: &[Tool], lang: Lang) {
        for &(place, tool) in &self.buttons {
            let (label, size) = match tool {
                Tool::Control(Control::Play(Action::Left)) => ("←".into(), 24.0),
                Tool::Control(Control::Play(Action::Right)) => ("→".into(), 24.0),
                Tool::Control(Control::Play(Action::Down)) => ("↓".into(), 24.0),
                Tool::Control(control) => (lang.text(control.label()), 15.0),
                Tool::Speed(..0) => (lang.text(Text::Slower), 15.0),
                Tool::Speed(_) => (lang.text(Text::Faster), 15.0),
            };
            canvas.card(
                place,
                10.0,
                if pressed.contains(&tool) {
                    EDGE
                } else {
                    RAISED
                },
            );
            canvas.button_label(place.inset(4.0), &label, Ink::new(size, TEXT));
        }
    }
}
