//! DAS, ARR, soft drop and DAS cut, with a small well to try them in.

use crate::app::live::LiveGame;
use crate::app::screen::{Go, KeyPress, Screen, titled};
use crate::app::services::Services;
use crate::editions::Edition;
use crate::frame::draw_plain_well;
use crate::frame::paint::{Rect, theme};
use crate::game::{Action, Millis, SoftDrop};
use crate::play::{Handling, Mode, Session, Setup};
use crate::ui::{Item, Nav, Pointer, PointerPhase, ScreenPage, Source, Stage};
use crate::words::Text;
use std::ops::RangeInclusive;

/// The well shows only its lowest rows, and each piece starts at the top of those.
const TOP: i32 = 10;
const SOFT_DROPS: [Millis; 12] = [1, 2, 3, 5, 7, 10, 15, 20, 30, 40, 60, 100];
const LONGEST_FRAME: Millis = 100;

pub struct HandlingScreen {
    trial: LiveGame,
}

#[derive(Clone)]
pub enum Message {
    StepDas(i32),
    StepArr(i32),
    StepSoftDrop(i32),
    StepDasCut(i32),
    Try,
    Pointer(Pointer, Rect),
}

impl HandlingScreen {
    pub fn new() -> HandlingScreen {
        let setup = Setup::named(Edition::Modern, Some(Mode::ZEN), 2);
        let mut screen = HandlingScreen {
            trial: LiveGame::new(Session::new(setup)),
        };
        screen.lower_piece();
        screen
    }

    fn lower_piece(&mut self) {
        for _ in self.trial.play().well().block().row..TOP {
            self.trial.session.tap(0, Action::Down);
        }
    }

    /// The left, middle and right of the stage are three keys.
    fn point(&mut self, pointer: Pointer, stage: Rect) {
        let source = Source::Finger(pointer.id);
        match pointer.phase {
            PointerPhase::Down => {
                let action = match (pointer.at.0 - stage.x) / stage.w {
                    ..0.4 => Action::Left,
                    0.6.. => Action::Right,
                    _ => Action::Down,
                };
                self.trial.press(source, 0, action);
            }
            PointerPhase::Move => {}
            PointerPhase::Up | PointerPhase::Cancel => self.trial.release(source),
        }
    }

    fn is_moving(&self) -> bool {
        let well = self.trial.play().well();
        self.trial.has_keys_down() || well.landing(well.block()) == well.block()
    }
}

/// The next number of milliseconds: finer steps where they are small enough to feel, and never past the default.
fn step_time(now: Millis, step: i32, default: Millis, range: RangeInclusive<Millis>) -> Millis {
    let is_stop = |&time: &Millis| {
        time < 10 || (time < 200 && time % 5 == 0) || time % 50 == 0 || time == default
    };
    let that_way = range
        .filter(is_stop)
        .filter(|time| (time - now) * Millis::from(step) > 0);
    that_way
        .min_by_key(|time| time.abs_diff(now))
        .unwrap_or(now)
}

fn step_soft_drop(now: SoftDrop, step: i32) -> SoftDrop {
    let now = match now {
        SoftDrop::Times(factor) => factor,
        SoftDrop::Instant => Millis::MAX,
    };
    if step > 0 {
        SOFT_DROPS
            .into_iter()
            .find(|&factor| factor > now)
            .map_or(SoftDrop::Instant, SoftDrop::Times)
    } else {
        SoftDrop::Times(
            SOFT_DROPS
                .into_iter()
                .rfind(|&factor| factor < now)
                .unwrap_or(1),
        )
    }
}

pub fn soft_drop_in_words(soft_drop: SoftDrop, services: &Services) -> String {
    match soft_drop {
        SoftDrop::Times(factor) => format!("×{factor}"),
        SoftDrop::Instant => services.text(Text::Instant),
    }
}

impl Screen for HandlingScreen {
    type Message = Message;

    fn page<'a>(&'a self, services: &'a Services) -> ScreenPage<'a, Message> {
        let text = |text| services.text(text);
        let handling = services.settings.handling;
        let time = |time: Millis| {
            text(if time == 0 {
                Text::Instant
            } else {
                Text::Milliseconds(time)
            })
        };
        let soft_drop = soft_drop_in_words(handling.soft_drop, services);
        let mut page = titled(text(Text::Handling), services);
        page.add(Item::choice(
            text(Text::Das),
            time(handling.das),
            Message::StepDas,
        ));
        page.add(Item::choice(
            text(Text::Arr),
            time(handling.arr),
            Message::StepArr,
        ));
        page.add(Item::choice(
            text(Text::SoftDrop),
            soft_drop,
            Message::StepSoftDrop,
        ));
        let das_cut = match handling.das_cut {
            0 => Text::Off,
            time => Text::Milliseconds(time),
        };
        page.add(Item::choice(
            text(Text::DasCut),
            text(das_cut),
            Message::StepDasCut,
        ));
        let how = if services.device.touch {
            Text::TryByTouch
        } else {
            Text::TryByKeys
        };
        page.add(Item::button(text(how), Message::Try).coloured(theme::GOLD));
        page.add(Item::note(text(Text::WhatIsDas)));
        let stage = Stage::new(|canvas, area| {
            let well = self.trial.play().well();
            draw_plain_well(
                canvas,
                area.inset(14.0).fit((1.0, 1.0)),
                well,
                TOP,
                Some(well.block()),
                services.look(),
            );
        });
        page.stage = Some(stage.takes_pointers(Message::Pointer));
        page
    }

    fn handle(&mut self, message: Message, services: &mut Services) -> Go {
        let handling = &mut services.settings.handling;
        let usual = Handling::default();
        match message {
            Message::StepDas(step) => {
                handling.das = step_time(handling.das, step, usual.das, Handling::DAS)
            }
            Message::StepArr(step) => {
                handling.arr = step_time(handling.arr, step, usual.arr, Handling::ARR)
            }
            Message::StepSoftDrop(step) => {
                handling.soft_drop = step_soft_drop(handling.soft_drop, step)
            }
            Message::StepDasCut(step) => {
                handling.das_cut =
                    step_time(handling.das_cut, step, usual.das_cut, Handling::DAS_CUT)
            }
            Message::Try => *self = HandlingScreen::new(),
            Message::Pointer(pointer, stage) => self.point(pointer, stage),
        }
        Go::Stay
    }

    /// While the last button has the focus, the arrows go to the well.
    fn press(&mut self, key: KeyPress, focus: Option<Message>, _: &mut Services) -> Option<Go> {
        let action = match (focus?, key.source.nav()?) {
            (Message::Try, Nav::Sideways(..0)) => Action::Left,
            (Message::Try, Nav::Sideways(_)) => Action::Right,
            (Message::Try, Nav::Vertical(1..)) => Action::Down,
            _ => return None,
        };
        if !self.trial.is_held(key.source) {
            self.trial.press(key.source, 0, action);
        }
        Some(Go::Stay)
    }

    fn release(&mut self, source: Source) {
        self.trial.release(source);
    }

    fn tick(&mut self, passed: Millis, services: &mut Services) {
        self.trial.change_handling(services.settings.handling);
        // Time stands still between tries, so the gap before a press is not counted into it.
        if self.is_moving() {
            self.trial.run_clock(passed.min(LONGEST_FRAME));
            self.trial.finish_frame();
        }
        self.trial.take_events();
        if self.trial.play().has_pieces() {
            self.trial.session.tap(0, Action::Undo);
            self.lower_piece();
        }
    }

    fn wake(&self, _: &Services) -> Option<Millis> {
        self.is_moving().then_some(0)
    }

    fn rest(&mut self, _: &mut Services) {
        self.trial.release_all();
    }
}
