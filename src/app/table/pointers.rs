//! What the mouse and fingers do to the game in play.

use super::Table;
use super::toolbar::{Tool, Toolbar};
use crate::app::services::Services;
use crate::frame::paint::theme::{RAISED, TEXT};
use crate::frame::paint::{Canvas, Rect, Size, rect};
use crate::frame::{Control, Link, Phase};
use crate::game::{Action, Millis};
use crate::ui::{Gesture, Lift, Pointer, PointerPhase, Source};

/// How long the menu button stays after the mouse has moved.
const MENU_BUTTON_TIME: Millis = 2000;

#[derive(Default)]
pub struct Pointers {
    clock: Millis,
    fingers: Vec<Finger>,
    /// The fingers that are on a toolbar button.
    pressing: Vec<(u64, Tool)>,
    menu_button_until: Millis,
}

/// A finger on a well.
struct Finger {
    id: u64,
    seat: usize,
    /// The number of the piece that it began on. It steers no other.
    piece: u64,
    gesture: Gesture,
}

fn menu_button(services: &Services) -> Rect {
    rect(services.device.area.0 - 50.0, 6.0, 44.0, 44.0)
}

impl Pointers {
    pub fn forget(&mut self) {
        *self = Pointers::default();
    }

    pub fn tick(&mut self, passed: Millis) {
        self.clock += passed;
    }

    /// How long the menu button will still be there.
    pub fn wake(&self) -> Option<Millis> {
        Some(self.menu_button_until - self.clock).filter(|&wait| wait > 0)
    }

    pub fn draw(&self, canvas: &mut Canvas, toolbar: &Toolbar, services: &Services) {
        let pressed: Vec<Tool> = self.pressing.iter().map(|&(_, tool)| tool).collect();
        toolbar.draw(canvas, &pressed, services.lang());
        if self.wake().is_some() && !services.device.touch {
            let place = menu_button(services);
            canvas.card(place, 10.0, RAISED.alpha(0.9));
            for y in [15.0, 21.0, 27.0] {
                canvas.fill(rect(place.x + 13.0, place.y + y, 18.0, 2.0), TEXT);
            }
        }
    }
}

impl Table {
    pub fn is_being_touched(&self) -> bool {
        !self.pointers.fingers.is_empty() || !self.pointers.pressing.is_empty()
    }

    /// `size` is that of the game's picture, and `link` the prompt under the pointer. It returns as `press_key` does.
    pub fn point(
        &mut self,
        pointer: Pointer,
        size: Size,
        link: Option<Link>,
        services: &mut Services,
    ) -> Option<Control> {
        if !pointer.is_finger {
            return self.click(pointer, link, services);
        }
        let control = match pointer.phase {
            PointerPhase::Down => self.touch(pointer, size, services),
            PointerPhase::Cancel => None,
            PointerPhase::Move | PointerPhase::Up => self.follow_finger(pointer, link),
        };
        if pointer.phase.is_last() {
            self.game.release(Source::Finger(pointer.id));
            self.pointers
                .fingers
                .retain(|finger| finger.id != pointer.id);
            self.pointers.pressing.retain(|&(id, _)| id != pointer.id);
        }
        control
    }

    fn click(
        &mut self,
        pointer: Pointer,
        link: Option<Link>,
        services: &mut Services,
    ) -> Option<Control> {
        self.pointers.menu_button_until = self.pointers.clock + MENU_BUTTON_TIME;
        match pointer.phase {
            PointerPhase::Down => services.device.touch = false,
            PointerPhase::Up if menu_button(services).contains(pointer.at) => {
                return Some(Control::Menu);
            }
            PointerPhase::Up if self.phase() != Phase::Running => {
                return self.choose(link, pointer);
            }
            _ => {}
        }
        None
    }

    /// A click or a tap while the game stands still.
    fn choose(&mut self, link: Option<Link>, pointer: Pointer) -> Option<Control> {
        match (link, self.phase()) {
            (Some(Link::Control(control)), _) => return Some(control),
            (Some(Link::Speed(speed)), _) => self.set_speed(speed),
            (None, Phase::Opening) => self.begin(),
            (None, Phase::Paused) if pointer.is_finger => return self.ask_to_resume(),
            (None, _) => {}
        }
        None
    }

    fn touch(
        &mut self,
        Pointer { id, at, .. }: Pointer,
        size: Size,
        services: &Services,
    ) -> Option<Control> {
        if self.has_just_ended() {
            return None;
        }
        let toolbar = self.toolbar(services);
        let seat = match self.setup().people()[..] {
            [seat] => seat,
            [left, right] => {
                if at.0 > toolbar.stage.centre().0 {
                    right
                } else {
                    left
                }
            }
            _ => 0,
        };
        if let Some(tool) = toolbar.tool_at(at) {
            self.pointers.pressing.push((id, tool));
            match tool {
                Tool::Control(control) => return Some(control),
                Tool::Move(seat, action) => self.make_move(Source::Finger(id), seat, action),
                Tool::Speed(step) => self.step_speed(step),
            }
            return None;
        }
        let cell = self.style().cell * toolbar.stage.fit(size).w / size.0;
        let gesture = Gesture::new(cell, self.pointers.clock, at);
        let piece = self.play().pieces(seat);
        self.pointers.fingers.push(Finger {
            id,
            seat,
            piece,
            gesture,
        });
        None
    }

    fn follow_finger(&mut self, pointer: Pointer, link: Option<Link>) -> Option<Control> {
        let now = self.pointers.clock;
        let mut fingers = self.pointers.fingers.iter_mut();
        let finger = fingers.find(|finger| finger.id == pointer.id)?;
        let Finger { seat, piece, .. } = *finger;
        let drags = finger.gesture.move_to(now, pointer.at);
        let lift = if pointer.phase == PointerPhase::Up {
            finger.gesture.lift(now, pointer.at)
        } else {
            Lift::Nothing
        };
        for action in drags {
            if self.can_steer(seat, piece) {
                if action.is_sideways() {
                    self.game.session.note_dragging();
                }
                self.game.session.tap(seat, action);
            }
        }
        match (lift, self.phase()) {
            (Lift::Tap, Phase::Ended) if self.has_just_ended() => {}
            (Lift::Tap, phase) if phase != Phase::Running => {
                return self.choose(link, pointer);
            }
            _ if !self.can_steer(seat, piece) => {}
            (Lift::Tap, _) => self.game.session.tap(seat, Action::Turn),
            (Lift::FlickDown, _) => self.game.drop_piece(seat),
            (Lift::FlickUp, _) => self.game.session.tap(seat, Action::Hold),
            (Lift::Nothing, _) => {}
        }
        None
    }

    fn can_steer(&self, seat: usize, piece: u64) -> bool {
        self.phase() == Phase::Running
            && !self.is_frozen
            && self.setup().is_person(seat)
            && self.play().pieces(seat) == piece
    }
}
