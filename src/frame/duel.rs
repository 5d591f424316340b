//! The two-player console tutorial: two wells, with each player's figures between them.

use super::console::{draw_block, draw_well, glyph};
use super::paint::{Ansi, Grid, columns};
use super::{Control, Phase, Skin, View};
use crate::game::Action;

pub const SIZE: (usize, usize) = (56, 22);
/// The first of the eight characters between the wells.
const MIDDLE: i32 = 24;

pub struct Duel;

impl Skin<Grid> for Duel {
    fn clear(&self, grid: &mut Grid, _: &View) {
        grid.clear(SIZE);
    }

    fn draw_frame(&self, grid: &mut Grid, _: &View) {
        for (row, col) in (0..22).flat_map(|row| (0..28).map(move |col| (row, col))) {
            if [0, 21].contains(&row) || [0, 11, 16, 27].contains(&col) {
                glyph(grid, (row, col), "◆", Ansi::Silver);
            }
        }
    }

    fn draw_map(&self, grid: &mut Grid, view: &View) {
        if view.phase != Phase::Opening {
            for (seat, (player, left)) in view.play.seats.iter().zip([1, 17]).enumerate() {
                draw_well(
                    grid,
                    (1, left),
                    &*player.well,
                    view.hint.filter(|_| seat == 0),
                    view,
                );
            }
        }
    }

    fn draw_info(&self, grid: &mut Grid, view: &View) {
        let lang = view.lang;
        let centred = |grid: &mut Grid, line: i32, text: &str, ink: Ansi| {
            grid.print((line, MIDDLE + 4 - (columns(text) + 1) / 2), text, ink);
        };
        for (seat, (player, top)) in view.play.seats.iter().zip([1, 13]).enumerate() {
            let name = view.seat_name(seat);
            let waiting = player.well.waiting_count().min(99);
            centred(
                grid,
                top,
                &if seat == 0 {
                    format!("<{name}")
                } else {
                    format!("{name}>")
                },
                Ansi::White,
            );
            draw_block(
                grid,
                (top + 1, 12),
                view.next_in(&*player.well),
                "■",
                Ansi::Silver,
            );
            centred(grid, top + 5, lang.pick("分数", "Score"), Ansi::Grey);
            centred(
                grid,
                top + 6,
                &player.well.status().score.min(99_999_999).to_string(),
                Ansi::Silver,
            );
            let ink = if waiting > 0 { Ansi::Red } else { Ansi::Grey };
            centred(
                grid,
                top + 7,
                &format!("{} {waiting}", lang.pick("浮条", "Due")),
                ink,
            );
        }
        centred(
            grid,
            10,
            &format!("{} {}", lang.pick("速度", "Speed"), view.speed),
            Ansi::Silver,
        );
        let [left, right] = view.in_match.tally;
        centred(grid, 11, &format!("{left}:{right}"), Ansi::Grey);

        let (title, tally) = match view.phase {
            Phase::Opening => return draw_opening(grid, view),
            Phase::Running => return,
            Phase::Paused => (lang.pick("暂停", "Paused").into(), None),
            Phase::Ended if view.play.seats.len() == 1 => {
                (lang.pick("游戏结束", "Game over").into(), None)
            }
            Phase::Ended => (
                view.outcome(),
                Some(format!(
                    "{} {left} : {right} {}",
                    view.seat_name(0),
                    view.seat_name(1)
                )),
            ),
        };
        grid.dialog(
            (10, 28),
            &[title]
                .into_iter()
                .chain(tally)
                .chain(view.prompts())
                .collect::<Vec<_>>(),
            Ansi::Yellow,
        );
    }
}

fn draw_opening(grid: &mut Grid, view: &View) {
    let lang = view.lang;
    for (seat, left) in [(0, 4), (1, 36)] {
        grid.print((2, left), &view.seat_name(seat), Ansi::White);
        for (line, action) in (4..).zip([Action::Left, Action::Right, Action::Down, Action::Turn]) {
            if let Some(keys) = view.key_names(seat, Control::Play(action), 2) {
                grid.print((line, left), Control::Play(action).label(lang), Ansi::Grey);
                grid.print(
                    (line, left + 6),
                    &keys.chars().take(11).collect::<String>(),
                    Ansi::Silver,
                );
            }
        }
    }
    for (line, (key, label)) in (18..).zip(view.help(&[Control::Pause, Control::Menu], 1)) {
        grid.print((line, 4), &format!("{key:<4}{label}"), Ansi::Grey);
    }
    let speeds = (1..=5).map(|speed| {
        if speed == view.speed {
            format!("[{speed}]")
        } else {
            format!(" {speed} ")
        }
    });
    let start = if view.look.touch {
        lang.pick("轻点开始", "Tap to start")
    } else {
        lang.pick("← → 选择   Enter 开始", "← → Choose   Enter Start")
    };
    let lines = [
        lang.pick("选择速度", "Choose the speed").into(),
        speeds.collect(),
        start.into(),
    ];
    grid.dialog((10, 28), &lines, Ansi::Yellow);
}
