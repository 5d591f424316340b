//! Keys and pad buttons: to the screen on top, or else to the game.

use super::bindings::pad_control;
use super::context::{Context, Request, Venue};
use super::input::{Nav, Source};
use super::screens::Menu;
use super::table::Table;
use super::{App, Input};
use crate::editions::Edition;
use crate::frame::{Control, Phase};
use crate::game::Millis;

/// Keys that were playing the game cannot start the next one until it has been over for this long.
const AFTER_THE_END: Millis = 700;

impl App {
    pub(super) fn press(&mut self, source: Source) {
        let repeats = self.held.contains(&source);
        self.held.extend((!repeats).then_some(source));
        let context = &mut self.context;
        if matches!(source, Source::Key(_)) && context.touch && self.pointers.is_idle() {
            context.touch = false;
        }
        let controls = context.controls(source);
        match self.layers.last_mut() {
            _ if source.key_name() == "F11" => context
                .requests
                .extend((!repeats).then_some(Request::FullScreen)),
            _ if source.key_name() == "Q"
                && context.venue == Venue::Terminal
                && controls.is_empty() =>
            {
                self.take(Input::Close)
            }
            Some(layer) => {
                let size = self.size;
                let was_taken = layer.intercept(source, true, repeats, context);
                match source
                    .nav()
                    .filter(|nav| !repeats || matches!(nav, Nav::Vertical(_) | Nav::Sideways(_)))
                {
                    _ if was_taken => {}
                    Some(nav) => {
                        layer.navigate(nav, (size.0 / self.unit, size.1 / self.unit), context)
                    }
                    None if !repeats && controls.contains(&(0, Control::Mute)) => {
                        context.obey(source, 0, Control::Mute)
                    }
                    None => {}
                }
            }
            None if repeats => {}
            None => context.play_key(source, &controls),
        }
    }

    pub(super) fn release(&mut self, source: Source) {
        self.held.retain(|&held| held != source);
        self.context.table.release(source);
        if let Some(layer) = self.layers.last_mut() {
            layer.intercept(source, false, false, &mut self.context);
        }
    }
}

impl Context {
    /// Whether the game on the table has a use for a control.
    pub(super) fn offers(&self, seat: usize, control: Control) -> bool {
        let table = &self.table;
        let setup = self.table.setup();
        match control {
            Control::Play(action) => table.is_person(seat) && setup.actions().contains(&action),
            Control::Hint => table.can_hint(),
            Control::Review => setup.players == 1 && self.venue != Venue::Terminal,
            _ => true,
        }
    }

    /// What a key or a button means in this game, and for which seat.
    pub(super) fn controls(&self, source: Source) -> Vec<(usize, Control)> {
        let mut controls = Vec::new();
        match source {
            Source::Key(key) if key.name() == "Escape" => controls.push((0, Control::Menu)),
            Source::Key(key) => {
                for (group, seat) in self.table.key_groups() {
                    let bound = self
                        .settings
                        .bindings
                        .of(group)
                        .filter(|binding| binding.keys.contains(&key));
                    controls.extend(bound.map(|binding| (seat, binding.control)));
                }
            }
            Source::Pad(pad, button) => {
                let seat = if self.table.people() == 2 {
                    usize::from(pad % 2)
                } else {
                    self.table.key_groups()[0].1
                };
                controls.push((
                    seat,
                    pad_control(button, self.table.setup().edition.rules().has_attack()),
                ));
            }
            Source::Finger(_) => {}
        }
        controls.retain(|&(seat, control)| self.offers(seat, control));
        controls
    }

    /// The labels of a control's keys, for the skins' help.
    pub(super) fn key_labels(&self, seat: usize, control: Control) -> Vec<&'static str> {
        match control {
            _ if !self.offers(seat, control) => Vec::new(),
            Control::Menu => vec!["Esc"],
            Control::Confirm => vec!["Enter"],
            _ => {
                let groups = self
                    .table
                    .key_groups()
                    .into_iter()
                    .filter(|&(_, of_seat)| of_seat == seat);
                let bindings = groups.flat_map(|(group, _)| self.settings.bindings.of(group));
                let bound = bindings.filter(|binding| binding.control == control);
                bound
                    .flat_map(|binding| &binding.keys)
                    .map(|key| key.label())
                    .collect()
            }
        }
    }

    fn play_key(&mut self, source: Source, controls: &[(usize, Control)]) {
        let (seat, control) = controls.first().copied().unzip();
        let confirms = source.nav() == Some(Nav::Confirm);
        let edition = self.table.setup().edition;
        match (self.table.phase(), control) {
            (_, Some(Control::Menu)) => self.obey(source, 0, Control::Menu),
            (_, Some(Control::Mute)) if !confirms => self.obey(source, 0, Control::Mute),
            (Phase::Opening, _) if edition == Edition::Duel => self.choose_speed(source),
            (Phase::Opening, _) => self.table.begin(),
            (Phase::Paused, _) if confirms || edition == Edition::Tall => self.table.resume(),
            (Phase::Ended, _) if confirms && source.key_name() != "Space" => {
                if control.is_none() || self.table.since_end() >= AFTER_THE_END {
                    self.again();
                }
            }
            (_, Some(control)) => self.obey(source, seat.unwrap_or(0), control),
            (_, None) => {}
        }
    }

    fn choose_speed(&mut self, source: Source) {
        let digit = source
            .key_name()
            .trim_start_matches("Num")
            .parse::<i32>()
            .ok()
            .filter(|speed| (1..=5).contains(speed));
        match (source.nav(), source.key_name(), digit) {
            (Some(Nav::Confirm), ..) => self.table.begin(),
            (Some(Nav::Sideways(step)), ..) => self.step_speed(step),
            (Some(Nav::Vertical(step)), ..) => self.step_speed(-step),
            (_, "A", _) => self.step_speed(-1),
            (_, "D", _) => self.step_speed(1),
            (.., Some(speed)) => self.step_speed(speed - self.table.setup().start.level as i32),
            _ => {}
        }
    }

    pub(super) fn step_speed(&mut self, step: i32) {
        let mut setup = self.table.setup().clone();
        setup.start.level = setup
            .start
            .level
            .saturating_add_signed(step.into())
            .clamp(1, setup.top_level());
        self.table = Table::new(setup, self.table.in_match, true);
    }

    pub(super) fn obey(&mut self, source: Source, seat: usize, control: Control) {
        match control {
            Control::Play(action) => self.table.press(source, seat, action),
            Control::Restart | Control::Confirm => self.again(),
            Control::Pause if self.table.phase() == Phase::Paused => self.table.resume(),
            Control::Pause => {
                self.table.pause();
                self.save();
            }
            Control::Hint => self.table.toggle_hint(),
            Control::Review if self.table.phase() == Phase::Ended => self.review_table(),
            Control::Review => {}
            Control::Menu => self.open(Menu::new()),
            Control::Mute => {
                self.change(|settings| settings.muted ^= true);
                if self.settings.muted {
                    self.toast("已静音", "Sound off")
                } else {
                    self.toast("声音已开", "Sound on")
                }
            }
        }
    }
}
