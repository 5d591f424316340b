//! The log and the drills as charts, and the mistake to work on.

use crate::app::playing::Playing;
use crate::app::screen::{Go, Screen, titled};
use crate::app::services::Services;
use crate::coach::Fault;
use crate::frame::clock;
use crate::frame::paint::theme::*;
use crate::frame::paint::{Canvas, Colour, Ink, Rect, rect};
use crate::train::log::{Log, Measure};
use crate::train::{Course, Day, Training};
use crate::ui::{Item, ScreenPage};
use crate::words::{Lang, Text};

const BARS: Day = 12;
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
    /// The days in a bar: one, or a week from its Monday.
    span: Day,
    /// For each measure, oldest first.
    bars: [Vec<Option<f64>>; MEASURES.len()],
}

#[derive(Clone)]
pub enum Message {
    Back,
    ToggleSpan,
    Drill(Fault),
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
            span: WEEK,
            bars: Default::default(),
        };
        progress.measure();
        progress
    }

    fn measure(&mut self) {
        let latest = self.today - (self.today - 1).rem_euclid(self.span);
        self.bars = MEASURES.map(|(measure, ..)| {
            let firsts = (0..BARS).rev().map(|ago| latest - ago * self.span);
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

    fn draw_chart(&self, canvas: &mut Canvas, area: Rect, number: usize, lang: Lang) {
        let (measure, mut title, colour) = MEASURES[number];
        if let Text::ChartDrills(done) = &mut title {
            [*done, _] = self.training.drills(0..Day::MAX);
        }
        let bars = &self.bars[number];
        let small = Ink::new(12.0, MUTED);
        canvas.text((area.x, area.y + 11.0), &lang.text(title), small);
        let chart = rect(area.x, area.y + 34.0, area.w, area.h - 58.0);
        let figures = || bars.iter().flatten().copied();
        let (Some(first), Some(latest)) = (figures().next(), figures().next_back()) else {
            return canvas.label(chart, &lang.text(Text::NothingYet), Ink::new(14.0, MUTED));
        };
        let change = if figures().count() > 1 {
            format!("{} → ", show(measure, first))
        } else {
            String::new()
        };
        canvas.text(
            (area.right(), area.y + 9.0),
            &(change + &show(measure, latest)),
            Ink::new(15.0, colour).bold().right(),
        );
        let highest = figures().fold(0.01, f64::max);
        let step = chart.w / bars.len() as f32;
        for (i, figure) in bars.iter().enumerate() {
            let height = figure
                .map_or(0.0, |figure| chart.h * (figure / highest) as f32)
                .max(2.0);
            let bar = rect(
                chart.x + step * i as f32 + 2.0,
                chart.bottom() - height,
                step - 4.0,
                height,
            );
            canvas.card(
                bar,
                2.0,
                if figure.is_some() {
                    colour.alpha(0.85)
                } else {
                    EDGE
                },
            );
        }
        let (long_ago, now) = match self.span {
            WEEK => (Text::WeeksAgo(BARS - 1), Text::ThisWeek),
            _ => (Text::DaysAgo(BARS - 1), Text::Today),
        };
        canvas.text((area.x, chart.bottom() + 5.0), &lang.text(long_ago), small);
        canvas.text(
            (area.right(), chart.bottom() + 5.0),
            &lang.text(now),
            small.right(),
        );
    }
}

impl Screen for Progress {
    type Message = Message;

    fn page<'a>(&'a self, services: &'a Services) -> ScreenPage<'a, Message> {
        let text = |text| services.text(text);
        let mut page = titled(text(Text::Progress), Message::Back, services);
        match self.log.commonest_fault() {
            Some((fault, times)) => page.row([
                Item::entry(
                    text(fault.text()),
                    text(Text::CommonestMistake(times)),
                    String::new(),
                )
                .coloured(ORANGE),
                Item::button(text(Text::DrillIt), Message::Drill(fault))
                    .coloured(GOLD)
                    .wide(80.0),
            ]),
            None => page.add(Item::note(text(Text::ReviewToFindMistakes))),
        }
        let span = if self.span == WEEK {
            Text::ByWeek
        } else {
            Text::ByDay
        };
        page.add(Item::choice(
            text(Text::GamesLogged(self.log.games())),
            text(span),
            |_| Message::ToggleSpan,
        ));
        if let Some(&line) = self.log.damaged.first() {
            page.add(
                Item::note(text(Text::LogIsDamaged {
                    lines: self.log.damaged.len(),
                    line,
                }))
                .coloured(DANGER),
            );
        }
        page.across();
        page.row((0..MEASURES.len()).map(|number| {
            let chart = Item::chart(140.0, move |canvas, area| {
                self.draw_chart(canvas, area, number, services.lang())
            });
            chart.at_least(330.0).sends(Message::ToggleSpan)
        }));
        if let Some((reviews, mean)) = self.log.old_accuracies() {
            page.add(Item::note(text(Text::OnTheOldScale(reviews, mean))));
        }
        page
    }

    fn handle(&mut self, message: Message, services: &mut Services) -> Go {
        match message {
            Message::Back => Go::Back,
            Message::Drill(fault) => {
                Go::play(Playing::train(Course::Mistakes(Some(fault)), services))
            }
            Message::ToggleSpan => {
                self.span = if self.span == WEEK { 1 } else { WEEK };
                self.measure();
                Go::Stay
            }
        }
    }
}
