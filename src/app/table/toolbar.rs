//! The buttons beside the game on a touch screen.

use super::Table;
use crate::app::keymap::KeyMap;
use crate::app::services::Services;
use crate::frame::paint::theme::{EDGE, RAISED, TEXT};
use crate::frame::paint::{Canvas, Ink, Point, Rect, rect};
use crate::frame::{self, Control, Opening, Phase};
use crate::game::Action;
use crate::words::{Lang, Text};

const GAP: f32 = 6.0;
/// The heights of the row of tools and of the on-screen keys.
const TOOL: f32 = 47.0;
const KEY: f32 = 62.0;
/// The tools that fit across half of a phone.
const TOOLS_PER_HALF: usize = 3;
/// The width of a column of tools, and of one with on-screen keys.
const NARROW_SIDE: f32 = 76.0;
const WIDE_SIDE: f32 = 156.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tool {
    Control(Control),
    /// For the player in this seat.
    Move(usize, Action),
    /// A step in the choice of speed.
    Speed(i32),
}

pub struct Toolbar {
    /// What is left for the game.
    pub stage: Rect,
    pub buttons: Vec<(Rect, Tool)>,
    is_between_rounds: bool,
}

/// The buttons for one side of the screen.
#[derive(Default)]
struct ButtonGroup {
    tools: Vec<Tool>,
    /// The rows of on-screen keys, if the player wants them.
    keys: Vec<Vec<Tool>>,
}

impl ButtonGroup {
    /// Two players have a side each. One player has both.
    fn both(game: &Table, phase: Phase, services: &Services) -> [ButtonGroup; 2] {
        use Action::*;
        let setup = game.setup();
        let key_map = KeyMap::new(setup, services);
        let controls = |controls: &[Control]| -> Vec<Tool> {
            let offered = controls
                .iter()
                .filter(|&&control| key_map.offers(0, control));
            offered.map(|&control| Tool::Control(control)).collect()
        };
        let moves = |seat: usize, actions: &[Action]| -> Vec<Tool> {
            let offered = actions
                .iter()
                .filter(|&&action| key_map.offers(seat, Control::Play(action)));
            offered.map(|&action| Tool::Move(seat, action)).collect()
        };
        let has_keys = services.settings.touch_buttons;
        let without_gestures: &[Action] = if has_keys {
            &[HalfTurn, Hold]
        } else {
            &[TurnBack, HalfTurn, Hold]
        };
        let [mut left, mut right] = [ButtonGroup::default(), ButtonGroup::default()];
        left.tools = controls(&[Control::Menu, Control::Hint]);
        left.tools.extend(controls(game.extra_tools));
        let people = setup.people();
        if let [first, second] = people[..] {
            for (group, seat) in [(&mut left, first), (&mut right, second)] {
                group.tools.extend(moves(seat, without_gestures));
                group.keys = vec![
                    moves(seat, &[TurnBack, Turn, HardDrop]),
                    moves(seat, &[Left, Down, Right]),
                ];
            }
        } else {
            let seat = people.first().copied().unwrap_or(0);
            left.tools.extend(moves(seat, &[Undo, Redo]));
            left.keys = vec![moves(seat, &[Left, Right]), moves(seat, &[Down])];
            right.tools = moves(seat, without_gestures);
            right.keys = vec![moves(seat, &[TurnBack, Turn]), moves(seat, &[HardDrop])];
        }
        if !has_keys {
            left.keys.clear();
            right.keys.clear();
        }
        let mut speeds = Vec::new();
        if frame::style(setup.edition).opening == Opening::ChoiceOfSpeed {
            speeds = vec![Tool::Speed(-1), Tool::Speed(1)];
        }
        match phase {
            Phase::Opening if !speeds.is_empty() => {
                left.tools = controls(&[Control::Menu]);
                right.tools = speeds;
            }
            // Play again is kept from the right, where Hold was.
            Phase::Ended => {
                left.tools = controls(&[Control::PlayAgain, Control::Review]);
                right.tools = [speeds, controls(&[Control::Menu])].concat();
            }
            _ => {}
        }
        [left, right]
    }
}

impl Table {
    pub fn toolbar(&self, services: &Services) -> Toolbar {
        // Just after the end, the buttons under the thumbs stay as they were, and do nothing.
        let phase = if self.has_just_ended() {
            Phase::Running
        } else {
            self.phase()
        };
        let mut toolbar = Toolbar::new(self, phase, services);
        toolbar.stage.y += self.heading;
        toolbar.stage.h = (toolbar.stage.h - self.heading).max(1.0);
        toolbar
    }
}

impl Toolbar {
    fn new(game: &Table, phase: Phase, services: &Services) -> Toolbar {
        let (w, h) = game
            .room
            .map_or(services.device.area, |room| room(services.device.area));
        let mut toolbar = Toolbar {
            stage: rect(0.0, 0.0, w, h),
            buttons: Vec::new(),
            is_between_rounds: game.setup().is_between_rounds(game.play()),
        };
        if !services.device.touch {
            return toolbar;
        }
        let [left, right] = ButtonGroup::both(game, phase, services);
        if w >= h {
            toolbar.add_sides(&left, &right);
        } else if game.setup().people().len() == 2 {
            toolbar.add_halves_below(&left, &right);
        } else {
            toolbar.add_below(&[[left.keys, right.keys].concat().concat()], KEY);
            toolbar.add_below(&[[left.tools, right.tools].concat()], TOOL);
        }
        toolbar
    }

    /// Takes a row from the bottom of the stage, in equal parts with a space between them.
    fn add_below(&mut self, parts: &[Vec<Tool>], height: f32) {
        if parts.iter().all(Vec::is_empty) {
            return;
        }
        let margin = if self.buttons.is_empty() {
            2.0 * GAP
        } else {
            0.0
        };
        self.stage.h -= margin + height + GAP;
        let width = self.stage.w / parts.len() as f32;
        for (i, tools) in parts.iter().enumerate() {
            let area = rect(
                width * i as f32 + GAP,
                self.stage.h + GAP,
                width - 2.0 * GAP,
                height,
            );
            self.add_row(area, tools);
        }
    }

    /// Each player's buttons under their own well.
    fn add_halves_below(&mut self, left: &ButtonGroup, right: &ButtonGroup) {
        for (left, right) in left.keys.iter().zip(&right.keys).rev() {
            self.add_below(&[left.clone(), right.clone()], KEY);
        }
        let lines = left
            .tools
            .len()
            .max(right.tools.len())
            .div_ceil(TOOLS_PER_HALF);
        for line in 0..lines {
            let part = |group: &ButtonGroup| {
                group
                    .tools
                    .iter()
                    .rev()
                    .skip(line * TOOLS_PER_HALF)
                    .take(TOOLS_PER_HALF)
                    .rev()
                    .copied()
                    .collect()
            };
            self.add_below(&[part(left), part(right)], TOOL);
        }
    }

    fn add_sides(&mut self, left: &ButtonGroup, right: &ButtonGroup) {
        let Rect { w, h, .. } = self.stage;
        let side = if left.keys.is_empty() {
            NARROW_SIDE
        } else {
            WIDE_SIDE
        };
        self.add_side(rect(GAP, GAP, side, h - 3.0 * GAP), left);
        self.add_side(rect(w - side - GAP, GAP, side, h - 3.0 * GAP), right);
        self.stage = rect(
            side + 2.0 * GAP,
            0.0,
            (w - 2.0 * side - 4.0 * GAP).max(1.0),
            h,
        );
    }

    /// Tools from the top down, and keys under the thumb.
    fn add_side(&mut self, area: Rect, group: &ButtonGroup) {
        let mut top = area.y;
        for &tool in &group.tools {
            self.add_row(rect(area.x, top, area.w, TOOL), &[tool]);
            top += TOOL + GAP;
        }
        let mut bottom = area.bottom();
        for keys in group.keys.iter().rev() {
            self.add_row(rect(area.x, bottom - KEY, area.w, KEY), keys);
            bottom -= KEY + GAP;
        }
    }

    fn add_row(&mut self, area: Rect, tools: &[Tool]) {
        let step = (area.w + GAP) / tools.len() as f32;
        for (i, &tool) in tools.iter().enumerate() {
            let place = rect(area.x + step * i as f32, area.y, step - GAP, area.h);
            self.buttons.push((place, tool));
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
                Tool::Move(_, Action::Left) => ("←".into(), 24.0),
                Tool::Move(_, Action::Right) => ("→".into(), 24.0),
                Tool::Move(_, Action::Down) => ("↓".into(), 24.0),
                Tool::Move(_, action) => (lang.text(Control::Play(action).label()), 15.0),
                Tool::Control(Control::PlayAgain) if self.is_between_rounds => {
                    (lang.text(Text::NextRound), 15.0)
                }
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
            // A long word needs the whole width of a button on a small phone.
            let margin = if lang == Lang::Ja || place.w < TOOL {
                0.0
            } else {
                4.0
            };
            canvas.button_label(place.inset(margin), &label, Ink::new(size, TEXT));
        }
    }
}
