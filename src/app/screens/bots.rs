//! Playing against the bot, and watching it.

use super::Screen;
use crate::app::context::Context;
use crate::app::page::{Item, Page, cycle};
use crate::editions::Edition;
use crate::play::Mode;

pub struct Bots {
    strength: u8,
}

impl Bots {
    pub fn new(context: &Context) -> Bots {
        Bots {
            strength: Some(context.table.in_match.bots[1])
                .filter(|&strength| strength > 0)
                .unwrap_or(3),
        }
    }
}

impl Screen for Bots {
    fn page<'a>(&'a self, context: &'a Context) -> Page<'a> {
        let lang = context.lang();
        let mut page = Page::titled(lang.pick("电脑", "The bot"), lang);
        let names = lang.pick(
            ["新手", "业余", "熟手", "高手", "大师"],
            ["Novice", "Casual", "Skilled", "Expert", "Master"],
        );
        let strength = format!(
            "{} {}",
            self.strength,
            names[usize::from(self.strength) - 1]
        );
        let choice = Item::choice(lang.pick("水平", "Strength"), strength);
        page.row([choice.with(|this: &mut Bots, _, used| {
            this.strength = cycle(&[1, 2, 3, 4, 5], this.strength, used)
        })]);

        let rivals = [
            (
                Edition::Modern,
                lang.pick(
                    ("现代对战", "互相攻击，先赢三局者胜"),
                    ("Play versus", "Modern rules, first to three"),
                ),
            ),
            (
                Edition::Duel,
                lang.pick(
                    ("双人对决", "消行送出浮条，坚持到最后"),
                    ("Play a duel", "Trade floating strips, and last the longer"),
                ),
            ),
        ];
        page.list(rivals.map(|(edition, (label, detail))| {
            let start = move |this: &mut Bots, context: &mut Context, _| {
                context.start_named(edition, Some(Mode::Versus), [0, this.strength])
            };
            Item::entry(label, detail, "").with(start)
        }));
        page.row([Item::note(lang.pick("或者看它玩：", "Or watch it play:"))]);
        for editions in Edition::ALL.chunks(3) {
            page.row(editions.iter().map(|&edition| {
                let watch = move |this: &mut Bots, context: &mut Context, _| {
                    context.start_named(edition, Some(Mode::Steady), [this.strength; 2])
                };
                Item::button(edition.title(lang)).with(watch)
            }));
        }
        page
    }
}
