//! The results' figures: each well as it ended, what was cleared in it, and the pace.

use super::{Message, Results};
use crate::app::finishing::RecordOutcome;
use crate::app::playing::Splits;
use crate::app::screens::charts::{draw_bar, draw_paces};
use crate::app::services::Services;
use crate::frame::paint::theme::*;
use crate::frame::paint::{Canvas, Colour, Ink, Rect, rect};
use crate::frame::{View, clock, draw_study_well, figure, lesser_figures, rows_figure, time_gap};
use crate::game::{Event, Levels};
use crate::play::{Recording, Seat, Timeline};
use crate::ui::{Item, ScreenPage};
use crate::words::{Lang, Text};

const SEAT_COLOURS: [Colour; 2] = [ACCENT, ORANGE];
const HEADLINE_HEIGHT: f32 = 164.0;
const CLEARS_ROW: f32 = 24.5;
const CLEARS_PER_COLUMN: usize = 6;

/// What is written beside a well: a large figure, with a line over it and a line under it.
struct Headline {
    over: String,
    figure: String,
    under: String,
    colour: Colour,
    /// A seat's name has the colour of its line in the chart.
    over_colour: Colour,
}

/// For each seat, pieces a second in equal stretches of the game.
pub fn pace(game: &Timeline) -> Vec<Vec<f32>> {
    let length = game.length().max(1);
    let stretches = (length / 3000).clamp(6, 30);
    let mut pace = vec![vec![0.0; stretches as usize]; game.setup().players.len()];
    for timed in game.landmarks() {
        if let Event::Locked(_) = timed.event {
            let stretch = (timed.time * stretches / length).clamp(0, stretches - 1);
            pace[timed.seat][stretch as usize] += 1000.0 * stretches as f32 / length as f32;
        }
    }
    pace
}

fn well_and_headline<'a>(
    seat: &'a Seat,
    headline: Headline,
    services: &Services,
) -> Item<'a, Message> {
    let look = services.look();
    Item::chart(HEADLINE_HEIGHT, move |canvas, area| {
        let rules = seat.well.rules();
        let height = area.h - 28.0;
        let well = rect(
            area.x + 3.0,
            area.y + 14.0,
            height * rules.width as f32 / rules.height as f32,
            height,
        );
        draw_study_well(canvas, well, &*seat.well, 0, look);
        let left = well.right() + 22.0;
        let ink = |size, colour| Ink::new(size, colour).within(area.right() - left);
        let middle = area.centre().1;
        canvas.text(
            (left, middle - 48.0),
            &headline.over,
            ink(16.0, headline.over_colour),
        );
        canvas.text(
            (left, middle - 22.0),
            &headline.figure,
            ink(44.0, headline.colour).bold(),
        );
        canvas.text((left, middle + 34.0), &headline.under, ink(15.0, TEXT));
    })
}

fn clears<'a>(seat: &Seat, colour: Colour, lang: Lang) -> Item<'a, Message> {
    let figures = &seat.figures;
    let mut counts = Vec::from_iter((1..).map(Text::Clear).zip(figures.plain_clears));
    counts.push((Text::Perfect, figures.perfect_clears));
    counts.push((Text::LongestCombo, figures.longest_combo.into()));
    counts.extend((1..).map(Text::SpinClear).zip(figures.spin_clears));
    counts.push((Text::MiniClear, figures.mini_clears));
    counts.push((Text::OtherSpins, figures.other_spin_clears));
    let most = counts.iter().map(|&(_, count)| count).fold(1, u32::max);
    Item::chart(HEADLINE_HEIGHT, move |canvas, area| {
        let width = (area.w - 24.0) / 2.0;
        for (place, &(label, count)) in counts.iter().enumerate() {
            let left = area.x + (width + 24.0) * (place / CLEARS_PER_COLUMN) as f32;
            let top = area.y + 10.0 + CLEARS_ROW * (place % CLEARS_PER_COLUMN) as f32;
            let ink = Ink::new(14.0, if count > 0 { TEXT } else { MUTED });
            canvas.text((left, top), &lang.text(label), ink.within(width - 34.0));
            canvas.text((left + width, top), &count.to_string(), ink.bold().right());
            draw_bar(
                canvas,
                rect(left, top + 17.0, width, 3.0),
                count as f32 / most as f32,
                colour,
            );
        }
    })
}

impl Results {
    pub(super) fn add_figures<'a>(
        &'a self,
        page: &mut ScreenPage<'a, Message>,
        view: &View,
        services: &Services,
    ) {
        let lang = services.lang();
        for (number, seat) in self.game.outcome.seats.iter().enumerate() {
            page.column(1.0);
            if view.setup.is_solo() {
                page.add(well_and_headline(seat, self.result(view), services));
                add_totals(page, view);
                page.column(1.0);
            } else {
                page.add(well_and_headline(seat, outcome_of(number, view), services));
            }
            let lesser =
                lesser_figures(seat).map(|(label, value)| Item::figure(lang.text(label), value));
            // A comparison of two whole runs has shown these already.
            if self.raced.is_none() || self.run.is_none() {
                page.row(lesser);
            }
            page.add(clears(seat, SEAT_COLOURS[number], lang));
        }
        page.across();
        if view.setup.is_solo() {
            self.add_splits(page, view);
        }
        let height = if view.setup.is_solo() { 130.0 } else { 100.0 };
        page.add(Item::chart(height, move |canvas, area| {
            self.draw_pace(canvas, area, lang)
        }));
    }

    /// A race's time, or any other game's score.
    fn result(&self, view: &View) -> Headline {
        let status = view.well().status();
        let (label, figure) = match view.play.mode.is_timed() {
            true if view.play.mode.is_race() && !view.play.reached_goal() => {
                (Text::Rows, rows_figure(view.play, 0))
            }
            true => (Text::Time, clock(status.elapsed, 3)),
            false => (Text::Score, figure(status.score)),
        };
        let place = self.standing.and_then(RecordOutcome::place);
        let has_failed = view.play.mode.is_race() && !view.play.reached_goal();
        let is_best = self.standing == Some(RecordOutcome::NewBest);
        Headline {
            over: view.text(label),
            over_colour: MUTED,
            figure,
            under: match place {
                Some(place) => view.text(Text::PlaceAmongTheBest(place)),
                None if has_failed => view.text(Text::ToppedOutSoNoTime),
                None => String::new(),
            },
            colour: match (is_best, has_failed) {
                (true, _) => GOLD,
                (_, true) => MUTED,
                _ => ACCENT,
            },
        }
    }

    fn add_splits(&self, page: &mut ScreenPage<Message>, view: &View) {
        let split = |(rows, time, behind)| {
            let (label, colour) = match behind {
                Some(behind @ 1..) => (format!("{rows}: {}", time_gap(behind)), ORANGE),
                Some(behind) => (format!("{rows}: {}", time_gap(behind)), GOOD),
                None => (view.text(Text::RowCount(rows)), TEXT),
            };
            Item::figure(label, clock(time, 1)).coloured(colour)
        };
        let splits = Splits::of(view.play.mode, self.game.landmarks());
        page.row(splits.against(&self.best_splits).map(split));
    }

    fn draw_pace(&self, canvas: &mut Canvas, area: Rect, lang: Lang) {
        let lines = Vec::from_iter(self.pace.iter().map(Vec::as_slice).zip(SEAT_COLOURS));
        draw_paces(canvas, area, &lines, lang);
        let ink = Ink::new(12.0, MUTED);
        let top = area.bottom() - 17.0;
        let end = clock(self.game.outcome.now(), 0);
        canvas.text((area.x, top), &clock(0, 0), ink);
        canvas.text((area.right(), top), &end, ink.right());
    }
}

fn outcome_of(seat: usize, view: &View) -> Headline {
    let attack = view.play.seats[seat].well.status().attack;
    let (outcome, colour) = match view.play.winner() {
        None => (Text::Draw, TEXT),
        Some(winner) if winner == seat => (Text::Won, GOOD),
        Some(_) => (Text::Lost, DANGER),
    };
    Headline {
        over: view.seat_label(seat),
        over_colour: SEAT_COLOURS[seat],
        figure: view.text(outcome),
        under: view.text(Text::PiecesAndAttack(view.play.pieces(seat), attack)),
        colour,
    }
}

fn add_totals(page: &mut ScreenPage<Message>, view: &View) {
    let status = view.well().status();
    let item = |label, value| Item::figure(view.text(label).to_lowercase(), value);
    let mut totals = vec![
        match view.play.mode.is_timed() {
            true => item(Text::Score, figure(status.score)),
            false => item(Text::Time, clock(status.elapsed, 3)),
        },
        item(Text::Rows, rows_figure(view.play, 0)),
        item(Text::Pieces, view.play.pieces(0).to_string()),
    ];
    if view.play.mode.levels == Levels::Rise {
        totals.push(item(Text::Level, status.level.to_string()));
    }
    page.row(totals);
}
