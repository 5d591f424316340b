//! The settings, less the two kinds that have screens of their own.

use super::Screen;
use super::handling::HandlingScreen;
use super::keys::Keys;
use crate::app::context::Context;
use crate::app::page::{Item, Page, Use, cycle};
use crate::app::settings::Settings;
use crate::app::sound::Cue;
use crate::frame::Ghost;
use crate::lang::Lang;

pub struct SettingsScreen;

fn switch<'a>(
    label: &str,
    is_on: bool,
    lang: Lang,
    field: fn(&mut Settings) -> &mut bool,
) -> Item<'a> {
    let value = if is_on {
        lang.pick("开", "On")
    } else {
        lang.pick("关", "Off")
    };
    Item::choice(label, value)
        .does(move |context| context.change(|settings| *field(settings) ^= true))
}

fn turn_volume(_: &mut SettingsScreen, context: &mut Context, used: Use) {
    context.change(|settings| {
        let turned = settings.volume + 10 * i64::from(used.step());
        settings.volume = if used == Use::Choose && settings.volume == 100 {
            0
        } else {
            turned.clamp(0, 100)
        };
        settings.muted = false;
    });
    context.sound(Cue::Clear(1));
}

impl Screen for SettingsScreen {
    fn page<'a>(&'a self, context: &'a Context) -> Page<'a> {
        let lang = context.lang();
        let settings = &context.settings;
        let mut page = Page::titled(lang.pick("设置", "Settings"), lang);
        let ghost = lang.pick(
            ["关", "仅现代版", "所有版本"],
            ["Off", "In modern", "Everywhere"],
        )[settings.ghost as usize];
        let volume = if settings.muted {
            lang.pick("静音", "Muted").into()
        } else {
            format!("{}%", settings.volume)
        };
        let (keys, handling) = lang.pick(
            (
                ("按键", "更改任何按键，包括双人的"),
                ("手感", "DAS、ARR 和软降速度，可以当场试"),
            ),
            (
                ("Keys", "Change any key, for one player or two"),
                (
                    "Handling",
                    "DAS, ARR and soft drop, with a well to try them in",
                ),
            ),
        );
        page.list([
            Item::entry(keys.0, keys.1, "").does(|context| context.open(Keys::new(context))),
            Item::entry(handling.0, handling.1, "")
                .does(|context| context.open(HandlingScreen::new(context))),
            Item::choice(lang.pick("语言", "Language"), lang.pick("中文", "English"))
                .does(Context::switch_lang),
            Item::choice(lang.pick("音量", "Volume"), volume).with(turn_volume),
            Item::choice(lang.pick("落点影子", "Ghost"), ghost).with(
                |_: &mut SettingsScreen, context, used| {
                    context.change(|settings| {
                        settings.ghost = cycle(
                            &[Ghost::Off, Ghost::Modern, Ghost::All],
                            settings.ghost,
                            used,
                        )
                    });
                },
            ),
            switch(
                lang.pick("减少动效", "Reduced motion"),
                settings.reduced_motion,
                lang,
                |s| &mut s.reduced_motion,
            ),
            switch(
                lang.pick("色盲图案", "Colour-blind marks"),
                settings.colour_blind,
                lang,
                |s| &mut s.colour_blind,
            ),
            switch(
                lang.pick("触屏按钮", "Touch buttons"),
                settings.touch_buttons,
                lang,
                |s| &mut s.touch_buttons,
            ),
        ]);
        page
    }
}
