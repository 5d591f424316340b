//! The settings, less the two kinds that have screens of their own.

use super::handling::HandlingScreen;
use super::keys::Keys;
use crate::app::screen::{Go, Screen, titled};
use crate::app::services::Services;
use crate::audio::Cue;
use crate::frame::Ghost;
use crate::play::Setup;
use crate::store::bindings::Group;
use crate::store::settings::OnFault;
use crate::ui::{Item, Page, cycle};
use crate::words::{Lang, Text};

const VOLUME_STEP: i64 = 10;

pub struct SettingsScreen {
    /// The keys of the game in play, which are the ones shown first.
    keys: Group,
}

#[derive(Clone)]
pub enum Message {
    Back,
    Keys,
    Handling,
    StepLanguage(i32),
    SetVolume(i64),
    StepVolume(i32),
    StepGhost(i32),
    ToggleMotion,
    ToggleMarks,
    ToggleButtons,
    StepOnFault(i32),
}

impl SettingsScreen {
    pub fn new(current: &Setup) -> SettingsScreen {
        let (keys, _) = Group::in_use(current)[0];
        SettingsScreen { keys }
    }
}

fn set_volume(volume: i64, services: &mut Services) {
    services.settings.volume = volume.clamp(0, 100);
    services.settings.muted = false;
    services.sound(Cue::Clear(1));
}

pub fn on_fault_choice<'a, M>(on_step: fn(i32) -> M, services: &Services) -> Item<'a, M> {
    let answer = match services.settings.on_finesse_fault {
        OnFault::Nothing => Text::PlayOn,
        OnFault::Redo => Text::RedoThePiece,
        OnFault::Restart => Text::Restart,
    };
    Item::choice(
        services.text(Text::OnFinesseFault),
        services.text(answer),
        on_step,
    )
}

impl Screen for SettingsScreen {
    type Message = Message;

    fn page<'a>(&'a self, services: &'a Services) -> Page<'a, Message> {
        let text = |text| services.text(text);
        let switch = |is_on: bool| text(if is_on { Text::On } else { Text::Off });
        let settings = &services.settings;
        let mut page = titled(text(Text::Settings), Message::Back, services);
        page.add(
            Item::entry(text(Text::Keys), text(Text::AboutKeys), String::new())
                .sends(Message::Keys),
        );
        page.add(
            Item::entry(
                text(Text::Handling),
                text(Text::AboutHandling),
                String::new(),
            )
            .sends(Message::Handling),
        );
        page.add(Item::choice(
            text(Text::Language),
            text(Text::LanguageName),
            Message::StepLanguage,
        ));
        let volume = if settings.muted {
            text(Text::Muted)
        } else {
            format!("{}%", settings.volume)
        };
        let going_round = if settings.volume == 100 {
            0
        } else {
            settings.volume + VOLUME_STEP
        };
        page.add(
            Item::choice(text(Text::Volume), volume, Message::StepVolume)
                .sends(Message::SetVolume(going_round)),
        );
        let ghost = match settings.ghost {
            Ghost::Off => Text::Off,
            Ghost::Modern => Text::InModern,
            Ghost::All => Text::Everywhere,
        };
        page.add(Item::choice(
            text(Text::Ghost),
            text(ghost),
            Message::StepGhost,
        ));
        page.add(Item::choice(
            text(Text::ReducedMotion),
            switch(settings.reduced_motion),
            |_| Message::ToggleMotion,
        ));
        page.add(Item::choice(
            text(Text::ColourBlindMarks),
            switch(settings.colour_blind),
            |_| Message::ToggleMarks,
        ));
        page.add(Item::choice(
            text(Text::TouchButtons),
            switch(settings.touch_buttons),
            |_| Message::ToggleButtons,
        ));
        page.add(on_fault_choice(Message::StepOnFault, services));
        page
    }

    fn handle(&mut self, message: Message, services: &mut Services) -> Go {
        let settings = &mut services.settings;
        match message {
            Message::Back => return Go::Back,
            Message::Keys => return Go::open(Keys::new(self.keys)),
            Message::Handling => return Go::open(HandlingScreen::new()),
            Message::StepLanguage(step) => {
                services.set_lang(cycle(&Lang::ALL, services.lang(), step))
            }
            Message::SetVolume(volume) => set_volume(volume, services),
            Message::StepVolume(step) => {
                set_volume(settings.volume + VOLUME_STEP * i64::from(step), services)
            }
            Message::StepGhost(step) => {
                settings.ghost = cycle(
                    &[Ghost::Off, Ghost::Modern, Ghost::All],
                    settings.ghost,
                    step,
                )
            }
            Message::StepOnFault(step) => {
                settings.on_finesse_fault = cycle(&OnFault::ALL, settings.on_finesse_fault, step)
            }
            Message::ToggleMotion => settings.reduced_motion = !settings.reduced_motion,
            Message::ToggleMarks => settings.colour_blind = !settings.colour_blind,
            Message::ToggleButtons => settings.touch_buttons = !settings.touch_buttons,
        }
        Go::Stay
    }
}
