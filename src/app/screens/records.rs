//! The ten best of each edition and mode, and the latest games.

use super::Screen;
use crate::app::context::{Context, Request, Venue};
use crate::app::page::{Item, Page, cycle};
use crate::app::records::{self, Board, Entry};
use crate::frame::paint::theme;
use crate::play::Mode;

const LATEST: usize = 30;

pub struct Records {
    /// `None` shows the latest games of every kind.
    board: Option<Board>,
    replays: Vec<Entry>,
}

fn boards() -> Vec<Option<Board>> {
    Board::all()
        .filter(|board| board.mode != Mode::Steady)
        .map(Some)
        .chain([None])
        .collect()
}

impl Records {
    pub fn new(context: &Context) -> Records {
        let board =
            Some(Board::of(context.table.setup())).filter(|board| board.mode != Mode::Steady);
        Records {
            board,
            replays: records::newest_first(context.store.replays()),
        }
    }
}

impl Screen for Records {
    fn page<'a>(&'a self, context: &'a Context) -> Page<'a> {
        let lang = context.lang();
        let mut page = Page::titled(lang.pick("纪录", "Records"), lang);
        let shown = self.board.map_or(
            lang.pick("最近的游戏", "Latest games").into(),
            |board| board.title(lang),
        );
        page.row([Item::choice("", shown)
            .with(|this: &mut Records, _, used| this.board = cycle(&boards(), this.board, used))]);

        let latest = || self.replays.iter().take(LATEST).cloned().collect();
        let entries = self
            .board
            .map_or_else(latest, |board| records::best(&self.replays, board));
        page.row([Item::note(match entries.is_empty() {
            true => lang.pick(
                "还没有纪录。用过撤销、接管或提示的游戏不计。",
                "Nothing here yet. Games with undo, take-over or hints do not count.",
            ),
            false => lang.pick("选择一局，观看录像。", "Choose a game to watch its replay."),
        })]);
        for (place, entry) in (1..).zip(entries) {
            let result = entry
                .figure
                .map_or(String::new(), |figure| entry.board.show(figure));
            let name = if self.board.is_some() {
                format!("#{place}")
            } else {
                entry.board.title(lang)
            };
            let colour = if place == 1 && self.board.is_some() {
                theme::GOLD
            } else {
                theme::TEXT
            };
            let item =
                Item::entry(format!("{name}      {result}"), "", entry.date()).coloured(colour);
            page.row([item.does(move |context| {
                context.open_replay(&entry.name(), context.store.read_replay(&entry))
            })]);
        }
        if context.venue == Venue::Browser {
            page.row([
                Item::button(lang.pick("打开录像文件", "Open a replay file"))
                    .does(|context| context.requests.push(Request::PickFile)),
            ]);
        }
        page.keeps_to_top = true;
        page
    }
}
