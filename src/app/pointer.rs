//! The mouse and fingers: to the screen on top, or else to the game.

use super::App;
use super::input::{Pointer, Source, Stage};
use super::toolbar::{Tool, Toolbar};
use super::touch::{Gesture, Lift};
use crate::frame::paint::{Point, Rect, Size, rect};
use crate::frame::{self, Control, Phase};
use crate::game::{Action, Millis};

/// How long the menu button stays after the mouse has moved.
const MENU_BUTTON_TIME: Millis = 2000;

#[derive(Default)]
pub struct Pointers {
    gestures: Vec<(u64, Gesture)>,
    /// The fingers that are on a toolbar button.
    pub pressing: Vec<(u64, Tool)>,
    pub menu_button_until: Option<Millis>,
    /// A click counts only if it began on the game as well.
    mouse_is_down: bool,
}

impl Pointers {
    pub fn forget(&mut self) {
        *self = Pointers::default();
    }

    pub fn is_idle(&self) -> bool {
        self.gestures.is_empty() && self.pressing.is_empty()
    }
}

pub fn menu_button((w, _): Size) -> Rect {
    rect(w - 50.0, 6.0, 44.0, 44.0)
}

impl App {
    /// The window in the menus' units.
    pub(super) fn area(&self) -> Size {
        (self.size.0 / self.unit, self.size.1 / self.unit)
    }

    pub(super) fn scroll(&mut self, by: f32) {
        let area = self.area();
        if let Some(layer) = self.layers.last_mut() {
            layer.scroll_by(by, area, &self.context);
        }
    }

    pub(super) fn point(&mut self, pointer: Pointer) {
        let area = self.area();
        let at = (pointer.at.0 / self.unit, pointer.at.1 / self.unit);
        match self.layers.last_mut() {
            Some(layer) => layer.point(Pointer { at, ..pointer }, area, &mut self.context),
            None if pointer.is_finger => self.touch_game(pointer.id, pointer.stage, at),
            None => self.click_game(pointer.stage, at),
        }
        self.context.touch |= pointer.is_finger;
    }

    fn click_game(&mut self, stage: Stage, at: Point) {
        let area = self.area();
        let now = self.context.now;
        let was_down = std::mem::take(&mut self.pointers.mouse_is_down);
        self.pointers.mouse_is_down = stage == Stage::Down || was_down && stage == Stage::Move;
        self.pointers.menu_button_until = Some(now + MENU_BUTTON_TIME);
        self.context.touch &= stage != Stage::Down;
        if stage == Stage::Up && was_down {
            match self.context.table.phase() {
                _ if menu_button(area).contains(at) => {
                    self.context.obey(Source::Finger(0), 0, Control::Menu)
                }
                Phase::Opening => self.context.table.begin(),
                _ => {}
            }
        }
    }

    fn touch_game(&mut self, id: u64, stage: Stage, at: Point) {
        let toolbar = Toolbar::of(&self.context, self.area());
        let now = self.context.now;
        let context = &mut self.context;
        let pointers = &mut self.pointers;
        if stage == Stage::Down {
            match toolbar
                .buttons
                .iter()
                .find(|(place, _)| place.inset(-3.0).contains(at))
            {
                Some(&(_, tool)) => {
                    pointers.pressing.push((id, tool));
                    match tool {
                        Tool::Control(control) => context.obey(Source::Finger(id), 0, control),
                        Tool::Speed(step) => context.step_speed(step),
                    }
                }
                None => {
                    let table = &context.table;
                    let setup = context.table.setup();
                    let (size, cell) = frame::size(setup.edition, setup.players, context.narrow);
                    let seat = if table.people() == 2 {
                        usize::from(at.0 > toolbar.stage.centre().0)
                    } else {
                        table.key_groups()[0].1
                    };
                    let cell = cell * toolbar.stage.fit(size).w / size.0;
                    pointers.gestures.push((
                        id,
                        Gesture::new(seat, table.play().seats[seat].figures.pieces, cell, now, at),
                    ));
                }
            }
            return;
        }
        if let Some((_, gesture)) = pointers
            .gestures
            .iter_mut()
            .find(|(finger, _)| *finger == id)
        {
            let table = &mut context.table;
            let seat = gesture.seat;
            let piece = gesture.piece;
            let same_piece =
                |table: &super::table::Table| table.play().seats[seat].figures.pieces == piece;
            for action in gesture.move_to(now, at) {
                if same_piece(table) && stage != Stage::Cancel {
                    table.tap(seat, action);
                }
            }
            match (
                if stage == Stage::Up {
                    gesture.lift(now, at)
                } else {
                    Lift::Nothing
                },
                table.phase(),
            ) {
                (Lift::Tap, Phase::Opening) => table.begin(),
                (Lift::Tap, Phase::Paused) => table.resume(),
                _ if !same_piece(table) => {}
                (Lift::Tap, _) => table.tap(seat, Action::Turn),
                (Lift::FlickDown, _) => table.drop_piece(seat),
                (Lift::FlickUp, _) => table.tap(seat, Action::Hold),
                (Lift::Nothing, _) => {}
            }
        }
        if stage != Stage::Move {
            context.table.release(Source::Finger(id));
            pointers.gestures.retain(|(finger, _)| *finger != id);
            pointers.pressing.retain(|(finger, _)| *finger != id);
        }
    }
}
