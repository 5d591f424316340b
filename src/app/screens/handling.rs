//! DAS, ARR and soft drop, with a small well to try them in.

use super::Screen;
use crate::app::context::Context;
use crate::app::input::{Nav, Source};
use crate::app::page::{Item, Page, Use};
use crate::editions::Edition;
use crate::frame::draw_plain_well;
use crate::frame::paint::theme;
use crate::game::{Action, Millis, SoftDrop};
use crate::play::{Handling, KeyId, Mode, Session, Setup};

/// The row of the page that sends the arrows to the well.
const TRY: usize = 4;
/// The well shows only its lowest rows, and each piece starts at the top of those.
const TOP: i32 = 10;
const SOFT_DROPS: [Millis; 12] = [1, 2, 3, 5, 7, 10, 15, 20, 30, 40, 60, 100];

pub struct HandlingScreen {
    trial: Session,
    held: Vec<(Action, KeyId)>,
}

impl HandlingScreen {
    pub fn new(context: &Context) -> HandlingScreen {
        let setup = Setup {
            handling: context.settings.handling,
            ..Setup::named(Edition::Modern, Some(Mode::Zen), 2)
        };
        let mut screen = HandlingScreen {
            trial: Session::new(setup),
            held: Vec::new(),
        };
        screen.lower_piece();
        screen
    }

    fn lower_piece(&mut self) {
        for _ in self.trial.play().well().block().row..TOP {
            self.trial.tap(0, Action::Down);
        }
    }

    fn hold(&mut self, action: Action, is_down: bool) {
        if !is_down {
            for (_, key) in self.held.extract_if(.., |(held, _)| *held == action) {
                self.trial.release(key);
            }
        } else if self.held.iter().all(|(held, _)| *held != action) {
            self.held
                .extend(self.trial.press(0, action).map(|key| (action, key)));
        }
    }
}

/// The next number of milliseconds: finer steps where they are small enough to feel, and never past the default.
fn step_time(
    now: Millis,
    used: Use,
    default: Millis,
    range: std::ops::RangeInclusive<Millis>,
) -> Millis {
    let stops = range.filter(|&time| {
        time < 10 || time < 200 && time % 5 == 0 || time % 50 == 0 || time == default
    });
    let step = Millis::from(used.step());
    stops
        .filter(|time| (time - now) * step > 0)
        .min_by_key(|time| time.abs_diff(now))
        .unwrap_or(now)
}

fn step_soft_drop(now: SoftDrop, used: Use) -> SoftDrop {
    let now = if let SoftDrop::Times(factor) = now {
        factor
    } else {
        Millis::MAX
    };
    match used.step() {
        1.. => SOFT_DROPS
            .into_iter()
            .find(|&factor| factor > now)
            .map_or(SoftDrop::Instant, SoftDrop::Times),
        _ => SoftDrop::Times(
            SOFT_DROPS
                .into_iter()
                .rfind(|&factor| factor < now)
                .unwrap_or(1),
        ),
    }
}

fn tuning<'a>(label: &str, value: String, tune: fn(&mut Handling, Use)) -> Item<'a> {
    Item::choice(label, value).with(move |_: &mut HandlingScreen, context, used| {
        context.change(|settings| tune(&mut settings.handling, used))
    })
}

impl Screen for HandlingScreen {
    fn page<'a>(&'a self, context: &'a Context) -> Page<'a> {
        let lang = context.lang();
        let handling = context.settings.handling;
        let instant = || lang.pick("瞬间", "Instant").to_owned();
        let time = |time: Millis| {
            if time == 0 {
                instant()
            } else {
                format!("{time} {}", lang.pick("毫秒", "ms"))
            }
        };
        let soft_drop = if let SoftDrop::Times(factor) = handling.soft_drop {
            format!("×{factor}")
        } else {
            instant()
        };
        let mut page = Page::titled(lang.pick("手感", "Handling"), lang);
        page.list([
            tuning(
                lang.pick("连发延迟 DAS", "Delay (DAS)"),
                time(handling.das),
                |handling, used| {
                    handling.das =
                        step_time(handling.das, used, Handling::default().das, Handling::DAS);
                },
            ),
            tuning(
                lang.pick("连发间隔 ARR", "Repeat (ARR)"),
                time(handling.arr),
                |handling, used| {
                    handling.arr =
                        step_time(handling.arr, used, Handling::default().arr, Handling::ARR);
                },
            ),
            tuning(
                lang.pick("软降速度", "Soft drop"),
                soft_drop,
                |handling, used| handling.soft_drop = step_soft_drop(handling.soft_drop, used),
            ),
        ]);
        let how = match context.touch {
            true => lang.pick(
                "试一试：按住场地的左、中、右",
                "Try it: hold the well's left, middle or right",
            ),
            false => lang.pick("试一试：在这里按住 ← ↓ →", "Try it: hold ← ↓ → here"),
        };
        page.row([Item::button(how)
            .coloured(theme::GOLD)
            .with(|this: &mut HandlingScreen, context, _| *this = HandlingScreen::new(context))]);
        page.stage = Some(Box::new(move |canvas, area| {
            let well = self.trial.play().well();
            draw_plain_well(
                canvas,
                area.inset(14.0).fit((1.0, 1.0)),
                well,
                TOP,
                well.block(),
                context.look(),
            );
        }));
        page
    }

    fn key(&mut self, source: Source, is_down: bool, row: usize, _: &mut Context) -> bool {
        let action = match source.nav() {
            Some(Nav::Sideways(step)) => {
                if step < 0 {
                    Action::Left
                } else {
                    Action::Right
                }
            }
            Some(Nav::Vertical(1)) => Action::Down,
            _ => return false,
        };
        self.hold(action, is_down && row == TRY);
        row == TRY
    }

    fn keeps_repeats(&self, row: usize) -> bool {
        row == TRY
    }

    fn touch_stage(&mut self, across: Option<f32>) {
        let wanted = across.map(|across| usize::from(across > 0.4) + usize::from(across > 0.6));
        for (zone, action) in [Action::Left, Action::Down, Action::Right]
            .into_iter()
            .enumerate()
        {
            self.hold(action, wanted == Some(zone));
        }
    }

    fn tick(&mut self, passed: Millis, context: &mut Context) {
        self.trial.retune(context.settings.handling);
        // Time stands still between tries, so the gap before a press is not counted into it.
        if self.is_moving() {
            self.trial
                .advance(self.trial.play().now() + passed.min(100));
        }
        self.trial.take_happenings();
        if self.trial.play().seats[0].figures.pieces > 0 {
            self.trial.tap(0, Action::Undo);
            self.lower_piece();
        }
    }

    fn is_moving(&self) -> bool {
        let well = self.trial.play().well();
        !self.held.is_empty() || well.landing(well.block()) == well.block()
    }

    fn rest(&mut self) {
        self.held.clear();
        self.trial.release_all();
    }
}
