//! The one menu that Esc opens.

use super::Screen;
use super::bots::Bots;
use super::modes::Modes;
use super::records::Records;
use super::settings::SettingsScreen;
use crate::app::context::{Context, Go, Request, Venue};
use crate::app::page::{Item, Kind, Page};
use crate::bot::{Pilot, Strength};
use crate::editions::Edition;
use crate::frame::paint::{Canvas, Rect, theme};
use crate::frame::{self, Control, Phase, View};
use crate::game::{Rng, Start, Tile};
use crate::lang::Lang;
use crate::play::{Play, Session, Setup};
use std::rc::Rc;

pub struct Menu {
    /// A game of each edition in mid-play, for its picture.
    samples: Rc<[Play; 6]>,
}

impl Menu {
    pub fn new() -> Menu {
        thread_local!(static SAMPLES: Rc<[Play; 6]> = Rc::new(Edition::ALL.map(sample)));
        Menu {
            samples: SAMPLES.with(Rc::clone),
        }
    }

    fn card<'a>(&'a self, edition: Edition, context: &Context) -> Item<'a> {
        let lang = context.lang();
        let play = &self.samples[edition as usize];
        let picture = move |canvas: &mut Canvas, area: Rect| {
            let (size, _) = frame::size(edition, play.seats.len(), false);
            canvas.picture(area, size, |canvas| {
                frame::draw(canvas, &View::of(edition, play, lang))
            });
        };
        let card = Item::new(
            Kind::Card {
                detail: difference(edition, lang),
                picture: Box::new(picture),
            },
            edition.title(lang),
        );
        let colour = if edition == context.table.setup().edition {
            theme::ACCENT
        } else {
            theme::TEXT
        };
        card.coloured(colour).does(move |context| match edition {
            Edition::Modern => context.open(Modes::new(context)),
            _ => context.start_named(edition, None, [0, 0]),
        })
    }
}

/// A ragged floor, so that a few pieces are enough for a picture.
fn sample_start(edition: Edition) -> Start {
    let rules = edition.rules();
    let mut rng = Rng(1);
    let mut row = |_| {
        let hole = rng.pick(rules.width as usize);
        let kinds = [0; 8].map(|_| rules.pieces[rng.pick(rules.pieces.len())].0);
        (0..rules.width as usize)
            .map(|col| {
                if col == hole {
                    Tile::Empty
                } else {
                    Tile::Of(kinds[col / 3])
                }
            })
            .collect()
    };
    Start {
        board: (0..rules.height / 4).map(&mut row).collect(),
        ..Setup::plain(edition, 3).start
    }
}

fn sample(edition: Edition) -> Play {
    let mut session = Session::new(Setup {
        start: sample_start(edition),
        ..Setup::named(edition, None, 0)
    });

    let mut pilots: Vec<Pilot> = (0..session.setup().players)
        .map(|seat| Pilot::new(seat, Strength::level(2), seat as u64))
        .collect();
    while session.play().seats[0].figures.pieces < 12 && !session.play().is_over() {
        for pilot in pilots.iter_mut() {
            pilot.drive(&mut session, 1000);
        }
        session.advance(session.play().now() + 50);
    }
    session.release_all();
    session.advance(session.play().now() + 2500);
    session.take_happenings();
    session.play().clone()
}

fn difference(edition: Edition, lang: Lang) -> &'static str {
    match edition {
        Edition::Classic => lang.pick(
            "EasyX 教程的原版，落定的方块变成黄色",
            "The EasyX original: pieces lock in yellow",
        ),
        Edition::Tall => lang.pick(
            "三十行高，只有五种方块，越玩越快",
            "Thirty rows, five pieces, rising levels",
        ),
        Edition::Console => lang.pick(
            "字符画面，方块以随机朝向滑入",
            "Pieces slide in, facing any way",
        ),
        Edition::Terminal => lang.pick(
            "ANSI 彩色，场地有二十四列宽",
            "ANSI colours in a well 24 wide",
        ),
        Edition::Duel => lang.pick(
            "两人共用键盘，消行送出浮条",
            "Two players trade floating strips",
        ),
        Edition::Modern => lang.pick(
            "暂存、直落、T 旋，多种模式",
            "Hold, hard drop, T-spins and many modes",
        ),
    }
}

impl Screen for Menu {
    fn page<'a>(&'a self, context: &'a Context) -> Page<'a> {
        let lang = context.lang();
        let table = &context.table;
        let in_terminal = context.venue == Venue::Terminal;
        let mut page = Page {
            first_row: 1,
            ..Page::default()
        };
        let language = Item::button(lang.pick("English", "中文"))
            .wide(84.0)
            .does(Context::switch_lang);
        let quit = Item::button(lang.pick("退出", "Quit"))
            .wide(72.0)
            .does(|context| {
                context.save();
                context.requests.push(Request::Quit);
            });
        let mut extras: Vec<Item> = [
            Some(language),
            (context.venue != Venue::Browser).then_some(quit),
        ]
        .into_iter()
        .flatten()
        .collect();
        let in_heading = if in_terminal { 0 } else { extras.len() };
        page.row(
            [Item::new(Kind::Title, "方块 Fangkuai")]
                .into_iter()
                .chain(extras.drain(..in_heading)),
        );

        let resume =
            Item::button(lang.pick("继续", "Resume")).does(|context| context.go = Some(Go::Back));
        let restart = Item::button(lang.pick("重新开始", "Restart")).does(Context::again);
        match table.phase() {
            Phase::Ended => page.row([
                Item::button(Control::Confirm.label(lang)).does(Context::again),
                Item {
                    width: None,
                    ..Item::back(lang)
                },
            ]),
            _ => page.row([resume, restart]),
        }
        let editions = Edition::ALL
            .into_iter()
            .filter(|&edition| !in_terminal || frame::has_text_form(edition));
        page.row(editions.map(|edition| self.card(edition, context)));
        if in_terminal {
            page.row(extras);
            return page;
        }

        let has_pieces = table
            .play()
            .seats
            .iter()
            .any(|seat| seat.figures.pieces > 0);
        let replay = Item::button(lang.pick("本局录像", "Replay")).does(Context::watch_table);
        let review = Item::button(Control::Review.label(lang)).does(Context::review_table);
        let copy = Item::button(lang.pick("复制 fumen", "Copy fumen")).does(Context::copy_board);
        let of_this_game = [
            replay.only_if(has_pieces),
            review.only_if(has_pieces && table.setup().players == 1),
        ];
        page.row(
            of_this_game
                .into_iter()
                .chain(table.setup().edition.rules().has_attack().then_some(copy)),
        );
        page.row([
            Item::button(lang.pick("电脑", "Bot")).does(|context| context.open(Bots::new(context))),
            Item::button(lang.pick("纪录", "Records"))
                .does(|context| context.open(Records::new(context))),
            Item::button(lang.pick("设置", "Settings"))
                .does(|context| context.open(SettingsScreen)),
        ]);
        page
    }

    fn resumes(&self) -> bool {
        true
    }
}
