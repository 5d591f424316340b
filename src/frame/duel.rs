//! The two-player console tutorial: two wells, with each player's figures between them.

use super::console::{self, draw_block, draw_well, glyph};
use super::paint::{Ansi, Grid, columns};
use super::{Control, Link, Opening, Phase, Prompt, Skin, Style, View};
use crate::words::Text;

const SIZE: (usize, usize) = (56, 22);
/// The first of the eight characters between the wells.
const MIDDLE: i32 = 24;
const CENTRE: (i32, i32) = (10, 28);
/// Five speeds of three characters each.
const SPEEDS_WIDTH: i32 = 15;

pub const STYLE: Style = Style {
    title: Text::Duel,
    about: Text::AboutDuel,
    size: |_, _| Grid::size_in_pixels(SIZE),
    opening: Opening::ChoiceOfSpeed,
    ..console::STYLE
};

pub struct Duel;

impl Skin<Grid> for Duel {
    fn clear(&self, grid: &mut Grid, _: &View) {
        grid.clear(SIZE);
    }

    fn draw_frame(&self, grid: &mut Grid, _: &View) {
        for row in 0..22 {
            for col in 0..28 {
                if [0, 21].contains(&row) || [0, 11, 16, 27].contains(&col) {
                    glyph(grid, (row, col), "◆", Ansi::Silver);
                }
            }
        }
    }

    fn draw_map(&self, grid: &mut Grid, view: &View) {
        if view.phase == Phase::Opening {
            return;
        }
        draw_well(grid, (1, 1), view.well(), view.hint, view);
        if let Some(rival) = view.play.seats.get(1) {
            draw_well(grid, (1, 17), &*rival.well, None, view);
        }
    }

    fn draw_info(&self, grid: &mut Grid, view: &View) {
        for seat in 0..view.play.seats.len() {
            draw_figures(grid, seat, view);
        }
        let [left, right] = view.tally();
        between_wells(
            grid,
            10,
            &view.text(Text::SpeedIs(view.setup.start.level)),
            Ansi::Silver,
        );
        between_wells(grid, 11, &format!("{left}:{right}"), Ansi::Grey);

        let headings = match view.phase {
            Phase::Opening => return draw_opening(grid, view),
            Phase::Running => return,
            Phase::Paused => vec![view.text(Text::Paused)],
            Phase::Ended if view.setup.is_solo() => vec![view.text(Text::GameOver)],
            Phase::Ended => vec![
                view.outcome(),
                format!(
                    "{} {left} : {right} {}",
                    view.seat_name(0),
                    view.seat_name(1)
                ),
            ],
        };
        let mut lines: Vec<Prompt> = headings.into_iter().map(Prompt::from).collect();
        lines.extend(view.prompts());
        if view.speed_on_offer.is_some() {
            lines.push(room_for_speeds());
        }
        // It hangs from the middle, between the two scores.
        let last_line = CENTRE.0 + lines.len() as i32 - 1;
        grid.dialog(
            (CENTRE.0 + lines.len() as i32 / 2, CENTRE.1),
            &lines,
            Ansi::Yellow,
        );
        if let Some(speed) = view.speed_on_offer {
            let label = view.text(Text::Speed);
            let left = CENTRE.1 - (columns(&label) + SPEEDS_WIDTH + 1) / 2;
            grid.print((last_line, left), &label, Ansi::Silver);
            draw_speeds(grid, (last_line, left + columns(&label) + 1), speed, view);
        }
    }
}

fn between_wells(grid: &mut Grid, line: i32, text: &str, ink: Ansi) {
    grid.print((line, MIDDLE + 4 - (columns(text) + 1) / 2), text, ink);
}

fn draw_figures(grid: &mut Grid, seat: usize, view: &View) {
    let well = &*view.play.seats[seat].well;
    let name = view.seat_name(seat);
    let top = if seat == 0 { 1 } else { 13 };
    let heading = if seat == 0 {
        format!("<{name}")
    } else {
        format!("{name}>")
    };
    between_wells(grid, top, &heading, Ansi::White);
    draw_block(grid, (top + 1, 12), view.next_in(well), "■", Ansi::Silver);
    between_wells(grid, top + 5, &view.text(Text::Score), Ansi::Grey);
    let score = well.status().score.min(99_999_999);
    between_wells(grid, top + 6, &score.to_string(), Ansi::Silver);
    let due = well.waiting_count().min(99);
    let ink = if due > 0 { Ansi::Red } else { Ansi::Grey };
    between_wells(grid, top + 7, &view.text(Text::StripsDue(due)), ink);
}

fn draw_opening(grid: &mut Grid, view: &View) {
    for (seat, left) in [(0, 4), (1, 36)] {
        grid.print((2, left), &view.seat_label(seat), Ansi::White);
        for (line, help) in (4..).zip(view.help(seat, &Control::MOVES, 2)) {
            let keys: String = help.keys.chars().take(11).collect();
            grid.print((line, left), &help.label, Ansi::Grey);
            grid.print((line, left + 6), &keys, Ansi::Silver);
        }
    }
    for (line, help) in (18..).zip(view.help(0, &[Control::Pause, Control::Menu], 1)) {
        grid.print(
            (line, 4),
            &format!("{:<4}{}", help.keys, help.label),
            Ansi::Grey,
        );
    }
    let start = if view.look.touch {
        Text::TapToStart
    } else {
        Text::ChooseAndStart
    };
    let lines = [
        view.text(Text::ChooseSpeed).into(),
        room_for_speeds(),
        view.text(start).into(),
    ];
    grid.dialog(CENTRE, &lines, Ansi::Yellow);
    draw_speeds(
        grid,
        (CENTRE.0, CENTRE.1 - SPEEDS_WIDTH / 2),
        view.setup.start.level,
        view,
    );
}

/// A blank line of a dialog, as wide as the speeds with a word before them.
fn room_for_speeds() -> Prompt {
    " ".repeat(SPEEDS_WIDTH as usize + 6).into()
}

fn draw_speeds(grid: &mut Grid, (line, mut column): (i32, i32), chosen: u64, view: &View) {
    for speed in 1..=view.setup.top_level() {
        let text = if speed == chosen {
            format!("[{speed}]")
        } else {
            format!(" {speed} ")
        };
        let link = Some(Link::Speed(speed));
        grid.prompt((line, column), &Prompt { text, link }, Ansi::Silver);
        column += 3;
    }
}
