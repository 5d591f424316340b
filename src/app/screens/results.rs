//! How a `modern` game went.

use super::{Menu, Screen};
use crate::app::context::Context;
use crate::app::input::Source;
use crate::app::page::{Item, Page};
use crate::frame::paint::theme::*;
use crate::frame::paint::{Canvas, Ink, Rect, rect};
use crate::frame::{Control, clock, figure};
use crate::game::{Event, Millis};
use crate::lang::Lang;
use crate::play::{Playback, Seat};

pub struct Results {
    /// For each seat, pieces a second in equal stretches of the game.
    pace: Vec<Vec<f32>>,
}

impl Results {
    pub fn new(context: &Context) -> Results {
        let replay = context.table.recording();
        let length = replay.until.max(1);
        let stretches = (length / 3000).clamp(6, 30);
        let mut pace = vec![vec![0.0; stretches as usize]; replay.setup.players];
        Playback::new(replay).run(replay, length, |_, happening| {
            if matches!(happening.event, Event::Locked(_)) {
                let stretch = (happening.time * stretches / length).clamp(0, stretches - 1);
                pace[happening.seat][stretch as usize] += 1000.0 * stretches as f32 / length as f32;
            }
        });
        Results { pace }
    }

    fn draw_pace(&self, canvas: &mut Canvas, area: Rect, length: Millis, lang: Lang) {
        let fastest = self
            .pace
            .iter()
            .flatten()
            .fold(0.1, |most: f32, &pace| most.max(pace));
        let chart = rect(area.x, area.y + 32.0, area.w, area.h - 54.0);
        let ink = Ink::new(12.0, MUTED);
        canvas.text(
            (area.x, area.y + 11.0),
            lang.pick("节奏（每秒方块）", "Pace (pieces a second)"),
            ink,
        );
        canvas.text(
            (area.right(), area.y + 11.0),
            &format!("{} {fastest:.2}", lang.pick("最快", "peak")),
            ink.right(),
        );
        canvas.text((area.x, chart.bottom() + 5.0), "0:00", ink);
        canvas.text(
            (area.right(), chart.bottom() + 5.0),
            &clock(length, 0),
            ink.right(),
        );
        canvas.rule(rect(chart.x, chart.bottom(), chart.w, 1.0), EDGE);
        for (seat, (paces, colour)) in self.pace.iter().zip([ACCENT, ORANGE]).enumerate() {
            let step = chart.w / paces.len() as f32;
            let width = (step - 2.0) / self.pace.len() as f32;
            for (i, pace) in paces.iter().enumerate() {
                let x = chart.x + step * i as f32 + 1.0 + width * seat as f32;
                let height = chart.h * pace / fastest;
                canvas.card(
                    rect(x, chart.bottom() - height, width, height),
                    2.0,
                    colour.alpha(0.85),
                );
            }
        }
    }
}

fn rates<'a>(seat: &Seat, lang: Lang) -> [Item<'a>; 4] {
    let [pieces, attack, keys] = seat.rates();
    [
        Item::figure(lang.pick("每秒方块", "pieces / s"), format!("{pieces:.2}")),
        Item::figure(
            lang.pick("每分攻击", "attack / min"),
            format!("{attack:.1}"),
        ),
        Item::figure(lang.pick("每块按键", "keys / piece"), format!("{keys:.2}")),
        Item::figure(
            lang.pick("多余操作", "finesse faults"),
            seat.figures.finesse_faults,
        ),
    ]
}

fn clears<'a>(seat: &Seat, lang: Lang) -> [Vec<Item<'a>>; 2] {
    let counted = &seat.figures;
    let plain = lang.pick(
        ["消一", "消二", "消三", "消四", "全消"],
        ["single", "double", "triple", "quad", "perfect"],
    );
    let spins = lang.pick(
        ["T 旋消一", "T 旋消二", "T 旋消三", "迷你 T 旋", "最长连击"],
        ["T single", "T double", "T triple", "T mini", "combo"],
    );
    let row = |labels: [&str; 5], counts: Vec<u32>| {
        labels
            .into_iter()
            .zip(counts)
            .map(|(label, count)| {
                Item::figure(label, count).coloured(if count > 0 { TEXT } else { EDGE })
            })
            .collect()
    };
    [
        row(
            plain,
            [&counted.plain_clears[..], &[counted.perfect_clears]].concat(),
        ),
        row(
            spins,
            [
                &counted.spin_clears[..],
                &[counted.mini_clears, counted.longest_combo.into()],
            ]
            .concat(),
        ),
    ]
}

impl Screen for Results {
    fn page<'a>(&'a self, context: &'a Context) -> Page<'a> {
        let lang = context.lang();
        let table = &context.table;
        let play = context.table.play();
        let view = table.view(lang);
        let status = play.well().status();
        let alone = play.seats.len() == 1;
        let [left, right] = table.tally();
        let title = match () {
            _ if table.match_is_won() => {
                format!(
                    "{}{}  {left} : {right}",
                    view.outcome(),
                    lang.pick("，赢得比赛", " the match")
                )
            }
            _ if !alone => format!("{}  {left} : {right}", view.outcome()),
            _ if table.new_best => format!(
                "{} · {}",
                play.mode.title(lang),
                lang.pick("新纪录！", "New best!")
            ),
            _ if play.reached_goal() => format!(
                "{} · {}",
                play.mode.title(lang),
                lang.pick("完成", "Finished")
            ),
            _ => format!(
                "{} · {}",
                play.mode.title(lang),
                lang.pick("游戏结束", "Game over")
            ),
        };
        let mut page = Page::titled(title, lang);
        page.rows[0][0].colour = if table.new_best { GOLD } else { TEXT };
        let again = if alone || table.match_is_won() {
            Control::Confirm.label(lang)
        } else {
            lang.pick("下一局", "Next round")
        };
        let review = Item::button(Control::Review.label(lang)).does(Context::review_table);
        let replay = Item::button(lang.pick("录像", "Replay")).does(Context::watch_table);
        let menu =
            Item::button(Control::Menu.label(lang)).does(|context| context.open(Menu::new()));
        page.row(
            [
                Some(Item::button(again).does(Context::again)),
                alone.then_some(review),
                Some(replay),
                Some(menu),
            ]
            .into_iter()
            .flatten(),
        );

        if alone {
            let lead = |is_lead: bool| if is_lead { ACCENT } else { TEXT };
            page.row([
                Item::figure(lang.pick("分数", "score"), figure(status.score))
                    .coloured(lead(!play.mode.is_race())),
                Item::figure(lang.pick("时间", "time"), clock(status.elapsed, 3))
                    .coloured(lead(play.mode.is_race())),
                Item::figure(lang.pick("行数", "rows"), figure(status.lines)),
            ]);
        }
        for (seat, (player, colour)) in play.seats.iter().zip([ACCENT, ORANGE]).enumerate() {
            page.row((!alone).then(|| Item::note(view.seat_name(seat)).coloured(colour)));
            page.row(rates(player, lang));
            page.rows.extend(clears(player, lang));
        }
        page.row([Item::picture(
            if alone { 140.0 } else { 110.0 },
            move |canvas, area| self.draw_pace(canvas, area, status.elapsed, lang),
        )]);
        page
    }

    /// Space is a hard drop that came too late; the game's keys for playing again and for review still work.
    fn key(&mut self, source: Source, is_down: bool, _: usize, context: &mut Context) -> bool {
        let controls = context.controls(source);
        let shortcut = [Control::Restart, Control::Review]
            .into_iter()
            .find(|&control| controls.contains(&(0, control)));
        for control in shortcut.into_iter().filter(|_| is_down) {
            context.obey(source, 0, control);
        }
        shortcut.is_some() || source.key_name() == "Space"
    }
}
