//! Rebinding keys.

use super::Screen;
use crate::app::bindings::{Binding, Bindings, Group, MOST_KEYS};
use crate::app::context::Context;
use crate::app::input::{Nav, Source};
use crate::app::page::{Item, Page, cycle};
use crate::frame::paint::theme;
use crate::lang::Lang;

const TABS: [Group; 5] = [
    Group::Tutorial,
    Group::Modern,
    Group::Left,
    Group::Right,
    Group::General,
];

pub struct Keys {
    tab: Group,
    /// The binding, and the place among its keys, that the next key goes to.
    listening: Option<(usize, usize)>,
}

impl Keys {
    pub fn new(context: &Context) -> Keys {
        Keys {
            tab: tab_of(context.table.key_groups()[0].0),
            listening: None,
        }
    }

    fn slot<'a>(&self, (index, slot): (usize, usize), context: &Context) -> Item<'a> {
        let bindings = &context.settings.bindings;
        let lang = context.lang();
        let binding = &bindings.0[index];
        let (label, colour) = match binding.keys.get(slot) {
            _ if self.listening == Some((index, slot)) => {
                (lang.pick("请按键", "Press"), theme::GOLD)
            }
            Some(&key) if bindings.conflict(binding, key).is_some() => (key.label(), theme::DANGER),
            Some(key) => (key.label(), theme::TEXT),
            None => ("+", theme::EDGE),
        };
        Item::button(label)
            .coloured(colour)
            .with(move |this: &mut Keys, _, _| this.listening = Some((index, slot)))
    }
}

fn tab_of(group: Group) -> Group {
    if group == Group::Tall {
        Group::Tutorial
    } else {
        group
    }
}

fn title(group: Group, lang: Lang) -> &'static str {
    let zh = ["教程各版", "加高", "现代", "左方玩家", "右方玩家", "通用"];
    lang.pick(
        zh,
        [
            "Tutorial editions",
            "Tall",
            "Modern",
            "Left player",
            "Right player",
            "Every game",
        ],
    )[group as usize]
}

fn conflict_note(binding: &Binding, bindings: &Bindings, lang: Lang) -> Option<String> {
    let (key, other) = binding
        .keys
        .iter()
        .find_map(|&key| Some((key.label(), bindings.conflict(binding, key)?)))?;
    let what = other.control.label(lang);
    let group = title(other.group, lang);
    Some(lang.pick(
        format!("{key} 也用于“{what}”（{group}）"),
        format!("{key} is also {what} ({group})"),
    ))
}

impl Screen for Keys {
    fn page<'a>(&'a self, context: &'a Context) -> Page<'a> {
        let lang = context.lang();
        let bindings = &context.settings.bindings;
        let mut page = Page {
            keeps_to_top: true,
            ..Page::titled(lang.pick("按键", "Keys"), lang)
        };
        page.row([
            Item::choice("", title(self.tab, lang)).with(|this: &mut Keys, _, used| {
                *this = Keys {
                    tab: cycle(&TABS, this.tab, used),
                    listening: None,
                };
            }),
        ]);
        page.row([Item::note(match self.listening {
            Some(_) => lang.pick(
                "按下新键。Delete 清除，Esc 取消。",
                "Press the new key. Delete clears, Esc cancels.",
            ),
            None => lang.pick(
                "选择一格，再按下新键。",
                "Choose a slot, then press its new key.",
            ),
        })]);
        for (index, binding) in bindings
            .0
            .iter()
            .enumerate()
            .filter(|(_, binding)| tab_of(binding.group) == self.tab)
        {
            let only_in = if binding.group == self.tab {
                String::new()
            } else {
                format!(" ({})", title(binding.group, lang))
            };
            let label = Item::note(format!("{}{only_in}", binding.control.label(lang)))
                .coloured(theme::TEXT)
                .wide(96.0);
            page.row(
                [label]
                    .into_iter()
                    .chain((0..MOST_KEYS).map(|slot| self.slot((index, slot), context))),
            );
            page.row(
                conflict_note(binding, bindings, lang)
                    .map(|note| Item::note(note).coloured(theme::DANGER)),
            );
        }
        let reset = Item::button(lang.pick("恢复所有默认按键", "Reset all keys"));
        page.row([reset
            .does(|context| context.change(|settings| settings.bindings = Bindings::default()))]);
        page
    }

    fn key(&mut self, source: Source, is_down: bool, _: usize, context: &mut Context) -> bool {
        let Some((index, slot)) = self.listening.take_if(|_| is_down) else {
            return false;
        };
        if let Source::Key(key) = source
            && source.nav() != Some(Nav::Back)
        {
            context.change(|settings| {
                let keys = &mut settings.bindings.0[index].keys;
                if slot < keys.len() {
                    keys.remove(slot);
                }
                if key.name() != "Delete" && !keys.contains(&key) {
                    keys.insert(slot.min(keys.len()), key);
                }
            });
        }
        true
    }

    fn keeps_repeats(&self, _: usize) -> bool {
        self.listening.is_some()
    }
}
