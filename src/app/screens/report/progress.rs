//! The log and the drills as charts, and the mistake to work on.

use super::Message as ToReport;
use crate::app::screen::Go;
use crate::app::screens::charts::draw_trend;
use crate::app::screens::pictures;
use crate::app::services::Services;
use crate::coach::Fault;
use crate::frame::clock;
use crate::frame::paint::theme::*;
use crate::frame::paint::{Canvas, Colour, Ink, Rect, rect};
use crate::train::log::{Log, Measure};
use crate::train::{Course, Day, Theme, Training};
use crate::ui::{Item, ScreenPage};
use crate::words::{Lang, Text};

const POINTS: Day = 12;
const WEEK: Day = 7;
const MEASURES: [(Measure, Text, Colour); 5] = [
    (Measure::SprintTime, Text::ChartSprint, GOLD),
    (Measure::Speed, Text::Pace, ACCENT),
    (Measure::Finesse, Text::ChartFinesse, ORANGE),
    (Measure::Accuracy, Text::ChartAccuracy, GOOD),
    (Measure::Drills, Text::ChartDrills(0), TEXT),
];

pub struct Progress {
    log: Log,
    training: Training,
    today: Day,
    fault: Option<Fault>,
    /// The days in a point: one, or a week from its Monday.
    span: Day,
    /// For each measure, oldest first.
    points: [Vec<Option<f64>>; MEASURES.len()],
}

#[derive(Clone)]
pub enum Message {
    Span(Day),
    Drill(Option<Fault>),
}

fn show(measure: Measure, figure: f64) -> String {
    match measure {
        Measure::SprintTime => clock((1000.0 * figure) as i64, 1),
        Measure::Speed => format!("{figure:.2}"),
        Measure::Finesse | Measure::Accuracy | Measure::Drills => format!("{figure:.1}%"),
    }
}

impl Progress {
    pub fn new(services: &mut Services) -> Progress {
        let mut progress = Progress {
            log: services.store.log(),
            training: services.store.training(),
            today: services.store.today(),
            fault: services.store.costliest_fault(),
            span: WEEK,
            points: Default::default(),
        };
        progress.measure();
        progress
    }

    fn measure(&mut self) {
        let latest = self.today - (self.today - 1).rem_euclid(self.span);
        self.points = MEASURES.map(|(measure, ..)| {
            let firsts = (0..POINTS).rev().map(|ago| latest - ago * self.span);
            firsts
                .map(|first| self.figure(measure, first..first + self.span))
                .collect()
        });
    }

    fn figure(&self, measure: Measure, days: std::ops::Range<Day>) -> Option<f64> {
        if measure != Measure::Drills {
            return self.log.measure(measure, days);
        }
        let [done, clean] = self.training.drills(days);
        (done > 0).then(|| 100.0 * f64::from(clean) / f64::from(done))
    }

    fn mistake_to_drill<'a>(&self, services: &Services) -> Item<'a, ToReport> {
        let picture = pictures::of_rows(pictures::MISTAKE, services.look());
        let (title, detail, colour) = match self.fault {
            Some(fault) => {
                let why = services.text(Text::CostsYouMost(&services.text(fault.text())));
                (Text::DrillIt, why, ORANGE)
            }
            None => (
                Text::MyMistakes,
                services.text(Text::ReviewToFindMistakes),
                TEXT,
            ),
        };
        let banner = Item::banner(services.text(title), detail, picture).coloured(colour);
        banner.sends(ToReport::Progress(Message::Drill(self.fault)))
    }

    fn draw_chart(&self, canvas: &mut Canvas, area: Rect, number: usize, lang: Lang) {
        let (measure, mut title, colour) = MEASURES[number];
        if let Text::ChartDrills(done) = &mut title {
            [*done, _] = self.training.drills(0..Day::MAX);
        }
        let points = &self.points[number];
        let small = Ink::new(12.0, MUTED);
        canvas.text(
            (area.x, area.y + 11.0),
            &lang.text(title),
            Ink::new(14.0, TEXT).within(area.w),
        );
        let chart = rect(area.x, area.y + 72.0, area.w, area.h - 96.0);
        let figures = || points.iter().flatten().copied();
        let (Some(first), Some(latest)) = (figures().next(), figures().next_back()) else {
            return canvas.label(area, &lang.text(Text::NothingYet), Ink::new(14.0, MUTED));
        };
        let large = Ink::new(26.0, colour).bold();
        canvas.text((area.x, area.y + 32.0), &show(measure, latest), large);
        if figures().count() > 1 {
            let before = lang.text(Text::WasBefore(&show(measure, first)));
            canvas.text(
                (area.right(), area.y + 40.0),
                &before,
                Ink::new(14.0, MUTED).right(),
            );
        }
        // The line fills the chart, since what a player looks for is the change.
        let highest = figures().fold(f64::MIN, f64::max);
        let lowest = figures().fold(f64::MAX, f64::min);
        let floor = lowest - 0.25 * (highest - lowest).max(0.1 * highest).max(0.01);
        let height = |figure: &Option<f64>| Some((((*figure)? - floor) / (highest - floor)) as f32);
        canvas.rule(rect(chart.x, chart.bottom(), chart.w, 1.0), EDGE);
        draw_trend(
            canvas,
            chart,
            &Vec::from_iter(points.iter().map(height)),
            colour,
        );
        let (long_ago, now) = match self.span {
            WEEK => (Text::WeeksAgo(POINTS - 1), Text::ThisWeek),
            _ => (Text::DaysAgo(POINTS - 1), Text::Today),
        };
        canvas.text((area.x, chart.bottom() + 5.0), &lang.text(long_ago), small);
        canvas.text(
            (area.right(), chart.bottom() + 5.0),
            &lang.text(now),
            small.right(),
        );
    }

    pub fn add_to<'a>(&'a self, page: &mut ScreenPage<'a, ToReport>, services: &'a Services) {
        let text = |text| services.text(text);
        let tab = |label, span| {
            Item::tab(
                text(label),
                self.span == span,
                ToReport::Progress(Message::Span(span)),
            )
            .wide(96.0)
        };
        page.row([
            Item::note(text(Text::GamesLogged(self.log.games()))),
            tab(Text::ByWeek, WEEK),
            tab(Text::ByDay, 1),
        ]);
        if let Some(&line) = self.log.damaged.first() {
            page.add(
                Item::note(text(Text::LogIsDamaged {
                    lines: self.log.damaged.len(),
                    line,
                }))
                .coloured(DANGER),
            );
        }
        let height = if services.is_wide() { 250.0 } else { 170.0 };
        let charts = (0..MEASURES.len()).map(|number| {
            let chart = Item::chart(height, move |canvas, area| {
                self.draw_chart(canvas, area, number, services.lang())
            });
            // Choosing a chart changes the span too, so that keys can scroll to each.
            chart.sends(ToReport::Progress(Message::Span(if self.span == WEEK {
                1
            } else {
                WEEK
            })))
        });
        page.first_row = page.rows.len();
        page.row(std::iter::once(self.mistake_to_drill(services)).chain(charts));
        if let Some((reviews, mean)) = self.log.old_accuracies() {
            page.add(Item::note(text(Text::OnTheOldScale(reviews, mean))));
        }
    }

    pub fn handle(&mut self, message: Message, services: &mut Services) -> Go {
        match message {
            Message::Drill(fault) => {
                let has_puzzles = |&fault: &Fault| {
                    let own = self.training.next_puzzle(Some(fault), self.today, &[]);
                    own.is_some() || Theme::against(fault).is_some()
                };
                Go::drill(Course::Mistakes(fault.filter(has_puzzles)), services)
            }
            Message::Span(span) => {
                self.span = span;
                self.measure();
                Go::Stay
            }
        }
    }
}
