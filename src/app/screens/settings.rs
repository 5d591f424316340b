//! The settings, less the kinds that have screens of their own.

use super::handling::HandlingScreen;
use super::keys::Keys;
use super::looks::{Looks, switch};
use super::pictures;
use super::samples::Sample;
use crate::app::screen::{Go, Screen, titled};
use crate::app::services::Services;
use crate::app::sharing;
use crate::audio::Cue;
use crate::editions::Edition;
use crate::frame::paint::Canvas;
use crate::listed::Listed;
use crate::play::Setup;
use crate::store::bindings::Group;
use crate::store::settings::OnFault;
use crate::ui::{Item, ScreenPage, cycle};
use crate::words::{Lang, Text};
use std::rc::Rc;

const VOLUME_STEP: i64 = 10;

pub struct SettingsScreen {
    /// The keys of the game in play, which are the ones shown first.
    keys: Group,
    sample: Rc<Sample>,
}

#[derive(Clone)]
pub enum Message {
    Keys,
    Handling,
    StepLanguage(i32),
    SetVolume(i64),
    StepVolume(i32),
    Looks,
    StepMusic(i32),
    ToggleButtons,
    StepOnFault(i32),
    CopyKeys,
}

impl SettingsScreen {
    pub fn new(current: &Setup) -> SettingsScreen {
        let (keys, _) = Group::in_use(current)[0];
        SettingsScreen {
            keys,
            sample: Sample::of(Edition::Modern),
        }
    }
}

fn set_volume(volume: i64, services: &mut Services) {
    services.settings.volume = volume.clamp(0, 100);
    services.settings.muted = false;
    services.sound(Cue::Clear(1));
}

fn on_fault_choice<'a>(services: &Services) -> Item<'a, Message> {
    let answer = match services.settings.on_finesse_fault {
        OnFault::Nothing => Text::PlayOn,
        OnFault::Redo => Text::RedoThePiece,
        OnFault::Restart => Text::Restart,
    };
    Item::choice(
        services.text(Text::OnFinesseFault),
        services.text(answer),
        Message::StepOnFault,
    )
}

impl Screen for SettingsScreen {
    type Message = Message;

    fn page<'a>(&'a self, services: &'a Services) -> ScreenPage<'a, Message> {
        let text = |text| services.text(text);

        let settings = &services.settings;
        let mut page = titled(text(Text::Settings), services);
        let sliding = pictures::of_rows(&["......", ".t..T.", "tttTTT", "......"], services.look());
        let draw_sample =
            |canvas: &mut Canvas, area| self.sample.draw_well(canvas, area, services.look());
        page.across();
        page.row([
            Item::banner(text(Text::Keys), text(Text::AboutKeys), pictures::draw_keys)
                .sends(Message::Keys),
            Item::banner(text(Text::Handling), text(Text::AboutHandling), sliding)
                .sends(Message::Handling),
            Item::banner(text(Text::Looks), text(Text::AboutLooks), draw_sample)
                .sends(Message::Looks),
        ]);
        page.boxed_column();
        page.add(Item::heading(text(Text::Controls)));
        page.add(Item::choice(
            text(Text::TouchButtons),
            text(switch(settings.touch_buttons)),
            |_| Message::ToggleButtons,
        ));
        page.add(on_fault_choice(services));
        page.add(Item::button(text(Text::CopyMyKeys), Message::CopyKeys));
        page.boxed_column();
        page.add(Item::heading(text(Text::LanguageAndSound)));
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
        let music = match settings.music {
            0 => text(Text::Off),
            volume => format!("{volume}%"),
        };
        page.add(Item::choice(text(Text::Music), music, Message::StepMusic));
        page
    }

    fn handle(&mut self, message: Message, services: &mut Services) -> Go {
        let settings = &mut services.settings;
        match message {
            Message::Keys => return Go::open(Keys::new(self.keys)),
            Message::Handling => return Go::open(HandlingScreen::new()),
            Message::StepLanguage(step) => {
                services.set_lang(cycle(&Lang::ALL, services.lang(), step))
            }
            Message::SetVolume(volume) => set_volume(volume, services),
            Message::StepVolume(step) => {
                set_volume(settings.volume + VOLUME_STEP * i64::from(step), services)
            }
            Message::CopyKeys => sharing::copy_keys(services),
            Message::Looks => return Go::open(Looks::new()),
            Message::StepMusic(step) => {
                settings.music = (settings.music / VOLUME_STEP + i64::from(step))
                    .rem_euclid(100 / VOLUME_STEP + 1)
                    * VOLUME_STEP;
                services.sound(Cue::Music(0));
            }
            Message::StepOnFault(step) => {
                settings.on_finesse_fault = cycle(OnFault::ALL, settings.on_finesse_fault, step)
            }

            Message::ToggleButtons => settings.touch_buttons = !settings.touch_buttons,
        }
        Go::Stay
    }
}
