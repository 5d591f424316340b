//! `modern`'s modes.

use super::Screen;
use crate::app::context::{Context, Request};
use crate::app::page::{Item, Page};
use crate::app::records::{self, Board, Entry};
use crate::editions::Edition;
use crate::lang::Lang;
use crate::play::{Mode, Setup};
use crate::sim::Match;

pub struct Modes {
    level: u64,
    replays: Vec<Entry>,
}

impl Modes {
    pub fn new(context: &Context) -> Modes {
        let setup = context.table.setup();
        Modes {
            level: if setup.edition == Edition::Modern {
                setup.start.level
            } else {
                1
            },
            replays: context.store.replays(),
        }
    }

    fn entry<'a>(&self, mode: Mode, lang: Lang) -> Item<'a> {
        let board = Board {
            edition: Edition::Modern,
            mode,
        };
        let best = records::best(&self.replays, board)
            .first()
            .and_then(|best| best.figure);
        let best = best.map_or(String::new(), |best| {
            format!("{} {}", lang.pick("最佳", "Best"), board.show(best))
        });
        Item::entry(mode.title(lang), aim(mode, lang), best).with(
            move |this: &mut Modes, context, _| {
                let mut setup = Setup::named(Edition::Modern, Some(mode), 0);
                setup.start.level = this.level.min(setup.top_level());
                context.start(setup, Match::default(), true);
            },
        )
    }
}

fn aim(mode: Mode, lang: Lang) -> &'static str {
    match mode {
        Mode::Marathon => lang.pick("消满 150 行，每十行加快一级", "150 rows, faster every ten"),
        Mode::Endless | Mode::Steady => lang.pick("没有终点的马拉松", "Marathon with no last row"),
        Mode::Sprint => lang.pick("用最短的时间消 40 行", "40 rows against the clock"),
        Mode::Ultra => lang.pick("两分钟内拿到最高分", "The best score in two minutes"),
        Mode::Dig => lang.pick("尽快挖穿 18 行垃圾", "Dig through 18 rows of garbage"),
        Mode::Zen => lang.pick(
            "没有重力，没有终点，可以撤销",
            "No gravity, no end, and undo",
        ),
        Mode::Versus => lang.pick(
            "两人共用键盘，先赢三局者胜",
            "Two on one keyboard, first to three",
        ),
    }
}

impl Screen for Modes {
    fn page<'a>(&'a self, context: &'a Context) -> Page<'a> {
        let lang = context.lang();
        let mut page = Page::titled(Edition::Modern.title(lang), lang);
        page.list([Mode::Marathon, Mode::Endless].map(|mode| self.entry(mode, lang)));
        let level = Item::choice(
            lang.pick("起始等级", "Starting level"),
            self.level.to_string(),
        );
        page.row([level.with(|this: &mut Modes, _, used| {
            this.level = (this.level as i32 + 19 + used.step()) as u64 % 20 + 1
        })]);
        page.list(
            [
                Mode::Sprint,
                Mode::Ultra,
                Mode::Dig,
                Mode::Zen,
                Mode::Versus,
            ]
            .map(|mode| self.entry(mode, lang)),
        );
        let (label, detail) = lang.pick(
            ("粘贴 fumen", "在教练的提示下练习别人分享的局面"),
            ("Paste a fumen", "Practise a shared board with the coach"),
        );
        page.row([
            Item::entry(label, detail, "").does(|context| context.requests.push(Request::Paste))
        ]);
        page
    }
}
