//! How a game went.

mod sharing;

use crate::app::keymap::KeyMap;
use crate::app::playing::{self, RecordOutcome, Rival, Splits};
use crate::app::screen::{Go, KeyPress, Screen, titled};
use crate::app::services::Services;
use crate::frame::paint::theme::*;
use crate::frame::paint::{Canvas, Colour, Ink, Rect, rect};
use crate::frame::{Control, View, clock, figure, lesser_figures, rows_figure, time_gap};
use crate::game::{Event, Levels, Millis};
use crate::play::{Recording, Run, RunStats, Seat, Timeline};
use crate::ui::{Item, Key, Nav, ScreenPage, Source};
use crate::words::{Lang, Text};
use sharing::Share;
use std::rc::Rc;

const SEAT_COLOURS: [Colour; 2] = [ACCENT, ORANGE];

/// For this long after it opens, a key that plays the game is still meant for the game.
const SETTLING: Millis = 700;

pub struct Results {
    game: Rc<Timeline>,
    standing: Option<RecordOutcome>,
    /// Of the record as it stood before this game.
    best_splits: Splits,
    /// This game, if it can be a challenge, and the run that it was played against.
    run: Option<Run>,
    raced: Option<(RunStats, Rival)>,
    age: Millis,
    /// For each seat, pieces a second in equal stretches of the game.
    pace: Vec<Vec<f32>>,
}

#[derive(Clone)]
pub enum Message {
    Back,
    Game(playing::Message),
    Share(Share),
}

impl Results {
    pub fn new(
        game: Rc<Timeline>,
        standing: Option<RecordOutcome>,
        best_splits: Splits,
        raced: Option<(RunStats, Rival)>,
    ) -> Results {
        let length = game.length().max(1);
        let stretches = (length / 3000).clamp(6, 30);
        let mut pace = vec![vec![0.0; stretches as usize]; game.setup().players.len()];
        for timed in game.landmarks() {
            if let Event::Locked(_) = timed.event {
                let stretch = (timed.time * stretches / length).clamp(0, stretches - 1);
                pace[timed.seat][stretch as usize] += 1000.0 * stretches as f32 / length as f32;
            }
        }
        Results {
            run: Run::of(&game),
            raced,
            game,
            standing,
            best_splits,
            age: 0,
            pace,
        }
    }

    fn title(&self, view: &View) -> String {
        let [left, right] = view.tally();
        if !view.setup.is_solo() {
            return format!("{}  {left} : {right}", view.outcome());
        }
        let ending = if self.standing == Some(RecordOutcome::NewBest) {
            Text::NewBest
        } else if view.play.reached_goal() || view.play.mode.wipes_when_full {
            Text::Finished
        } else {
            Text::GameOver
        };
        format!(
            "{} · {}",
            view.text(view.play.mode.title),
            view.text(ending)
        )
    }

    fn draw_pace(&self, canvas: &mut Canvas, area: Rect, lang: Lang) {
        let fastest = self.pace.iter().flatten().copied().fold(0.1, f32::max);
        let chart = rect(area.x, area.y + 32.0, area.w, area.h - 54.0);
        let ink = Ink::new(12.0, MUTED);
        canvas.text((area.x, area.y + 11.0), &lang.text(Text::Pace), ink);
        canvas.text(
            (area.right(), area.y + 11.0),
            &lang.text(Text::Peak(fastest)),
            ink.right(),
        );
        canvas.text((area.x, chart.bottom() + 5.0), &clock(0, 0), ink);
        canvas.text(
            (area.right(), chart.bottom() + 5.0),
            &clock(self.game.outcome.now(), 0),
            ink.right(),
        );
        canvas.rule(rect(chart.x, chart.bottom(), chart.w, 1.0), EDGE);
        for (seat, (paces, colour)) in self.pace.iter().zip(SEAT_COLOURS).enumerate() {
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

fn buttons<'a>(view: &View, services: &Services) -> Vec<Item<'a, Message>> {
    let button = |label, message| Item::button(view.text(label), Message::Game(message));
    let is_last_round = view.setup.is_solo() || view.setup.match_is_won(view.play);
    let again = if view.setup.is_remote && !services.has_open_room() {
        Text::NewRoom
    } else if is_last_round {
        Text::PlayAgain
    } else {
        Text::NextRound
    };
    vec![
        Item::main_button(
            view.text(again),
            Message::Game(playing::Message::Control(Control::PlayAgain)),
        ),
        button(Text::Review, playing::Message::Review),
        button(Text::Replay, playing::Message::Watch),
        button(Text::Menu, playing::Message::Control(Control::Menu)),
    ]
}

fn main_figures<'a>(view: &View) -> [Item<'a, Message>; 3] {
    let status = view.well().status();
    let item = |label, value, is_lead| {
        Item::figure(view.text(label).to_lowercase(), value).coloured(if is_lead {
            ACCENT
        } else {
            TEXT
        })
    };
    let is_race = view.play.mode.is_race();
    [
        item(Text::Score, figure(status.score), !is_race),
        item(Text::Time, clock(status.elapsed, 3), is_race),
        item(Text::Rows, rows_figure(view.play, 0), false),
    ]
}

fn add_main_figures(page: &mut ScreenPage<Message>, view: &View) {
    let item = |label, count: u64| Item::figure(view.text(label).to_lowercase(), count.to_string());
    let pieces = item(Text::Pieces, view.play.pieces(0));
    if view.play.mode.levels == Levels::Rise {
        page.row(main_figures(view));
        page.row([pieces, item(Text::Level, view.well().status().level)]);
    } else {
        let [score, time, rows] = main_figures(view);
        page.row([score, time.wide(112.0), rows, pieces]);
    }
}

fn add_clears(page: &mut ScreenPage<Message>, seat: &Seat, lang: Lang) {
    let count = |label, count: u32| {
        Item::figure(lang.text(label), count.to_string()).coloured(if count > 0 {
            TEXT
        } else {
            MUTED
        })
    };
    let figures = &seat.figures;
    let mut plain: Vec<_> = (1..)
        .zip(figures.plain_clears)
        .map(|(rows, clears)| count(Text::Clear(rows), clears))
        .collect();
    plain.push(count(Text::Perfect, figures.perfect_clears));
    page.row(plain);
    let mut spins: Vec<_> = (1..)
        .zip(figures.spin_clears)
        .map(|(rows, clears)| count(Text::SpinClear(rows), clears))
        .collect();
    spins.push(count(Text::MiniClear, figures.mini_clears));
    spins.push(count(Text::LongestCombo, figures.longest_combo.into()));
    page.row(spins);
}

impl Screen for Results {
    type Message = Message;

    fn page<'a>(&'a self, services: &'a Services) -> ScreenPage<'a, Message> {
        let lang = services.lang();
        let view = View {
            names: &services.names_in(self.game.setup()),
            ..View::of(self.game.setup(), &self.game.outcome, lang)
        };
        let mut page = titled(self.title(&view), Message::Back, services);
        if self.standing == Some(RecordOutcome::NewBest) && view.setup.is_solo() {
            page.rows[0][0].colour = GOLD;
        }
        page.row(buttons(&view, services));
        if let Some((status, colour)) = services.room_status() {
            page.add(Item::note(status).coloured(colour));
        }
        self.add_sharing(&mut page, services);
        if let Some(remark) = self.standing.and_then(RecordOutcome::remark) {
            page.add(Item::note(lang.text(Text::NoRecord(&lang.text(remark)))).coloured(ORANGE));
        }
        if view.setup.is_solo() {
            page.column(1.0);
            if let Some(place) = self.standing.and_then(RecordOutcome::place) {
                page.add(Item::note(lang.text(Text::PlaceAmongTheBest(place))).coloured(GOLD));
            }
            add_main_figures(&mut page, &view);
            let splits = Splits::of(view.play.mode, self.game.landmarks());
            page.row(
                splits
                    .against(&self.best_splits)
                    .map(|(rows, time, behind)| {
                        let (label, colour) = match behind {
                            Some(behind) => (
                                format!("{rows}: {}", time_gap(behind)),
                                if behind > 0 { ORANGE } else { GOOD },
                            ),
                            None => (lang.text(Text::RowCount(rows)), TEXT),
                        };
                        Item::figure(label, clock(time, 1)).coloured(colour)
                    }),
            );
        }
        for (seat, colour) in (0..view.play.seats.len()).zip(SEAT_COLOURS) {
            page.column(1.0);
            if !view.setup.is_solo() {
                let pieces = format!("{} {}", view.play.pieces(seat), lang.text(Text::Pieces));
                page.add(
                    Item::note(format!("{} · {pieces}", view.seat_name(seat))).coloured(colour),
                );
            }
            let seat = &view.play.seats[seat];
            // A comparison of two whole runs has shown these already.
            if self.raced.is_none() || self.run.is_none() {
                page.row(
                    lesser_figures(seat)
                        .map(|(label, value)| Item::figure(lang.text(label), value)),
                );
            }
            add_clears(&mut page, seat, lang);
        }
        page.across();
        let height = if view.setup.is_solo() { 140.0 } else { 110.0 };
        page.add(Item::chart(height, move |canvas, area| {
            self.draw_pace(canvas, area, lang)
        }));
        for term in Text::TERMS {
            page.add(Item::note(lang.text(term)));
        }
        page
    }

    fn handle(&mut self, message: Message, services: &mut Services) -> Go {
        match message {
            Message::Share(share) => self.share(share, services),
            Message::Back => Go::Back,
            Message::Game(message) => Go::Game(message),
        }
    }

    /// Space is a hard drop that came too late; the game's keys for playing again and for review still work.
    fn press(&mut self, key: KeyPress, _: Option<Message>, services: &mut Services) -> Option<Go> {
        let controls = KeyMap::new(self.game.setup(), services).controls(key.source);
        for shortcut in [Control::Restart, Control::Review] {
            if !key.repeats && controls.contains(&(0, shortcut)) {
                return Some(Go::Game(playing::Message::Control(shortcut)));
            }
        }
        let plays = controls
            .iter()
            .any(|(_, control)| matches!(control, Control::Play(_)));
        let is_late = key.source == Source::Key(Key::Space)
            || (plays && key.source.nav() == Some(Nav::Confirm) && self.age < SETTLING);
        is_late.then_some(Go::Stay)
    }

    fn tick(&mut self, passed: Millis, _: &mut Services) {
        self.age += passed;
    }
}
