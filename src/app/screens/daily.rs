//! Today's sprint, dig and puzzle.

use crate::app::playing::Solo;
use crate::app::screen::{Go, Screen, titled};
use crate::app::services::{Request, Services};
use crate::editions::Edition;
use crate::frame::paint::theme::{GOLD, GOOD, TEXT};
use crate::play::Setup;
use crate::train::Course;
use crate::train::daily::{self, RACES, Results};
use crate::ui::{Item, ScreenPage};
use crate::words::Text;

pub struct Daily {
    results: Results,
    streak: usize,
}

#[derive(Clone)]
pub enum Message {
    /// One of the races, or after them the puzzle.
    Play(usize),
    Copy,
}

impl Daily {
    pub fn new(services: &mut Services) -> Daily {
        let today = services.store.today_in_utc();
        let training = services.store.training();
        Daily {
            results: training.daily(today),
            streak: training.streak(services.store.today()),
        }
    }
}

impl Screen for Daily {
    type Message = Message;

    fn page<'a>(&'a self, services: &'a Services) -> ScreenPage<'a, Message> {
        let day = self.results.day;
        let title = format!("{} · {}", services.text(Text::Daily), daily::date(day));
        let mut page = titled(title, services);
        let abouts = [RACES[0].about, RACES[1].about, daily::theme(day).text()];
        for (number, (name, result)) in self.results.lines(services.lang()).into_iter().enumerate()
        {
            let colour = if result.is_some() { GOOD } else { TEXT };
            let entry = Item::entry(
                name,
                services.text(abouts[number]),
                result.unwrap_or_default(),
            );
            page.add(entry.coloured(colour).sends(Message::Play(number)));
        }
        page.row([
            Item::figure(services.text(Text::DaysInARow), self.streak.to_string()).coloured(GOLD),
            Item::button(services.text(Text::CopyResult), Message::Copy)
                .only_if(self.results.has_any()),
        ]);
        page.add(Item::note(services.text(Text::HowDailyWorks)));
        page
    }

    fn handle(&mut self, message: Message, services: &mut Services) -> Go {
        let day = self.results.day;
        match message {
            Message::Play(number) => match RACES.get(number) {
                Some(&mode) => {
                    let setup = Setup::named(Edition::Modern, Some(mode), daily::seed(day, number));
                    Go::play(Solo::start_on_its_seed(setup, services))
                }
                None => Go::drill(Course::Daily(day), services),
            },
            Message::Copy => self.copy(services),
        }
    }

    fn refresh(&mut self, services: &mut Services) {
        *self = Daily::new(services);
    }

    fn copy(&self, services: &mut Services) -> Go {
        services.request(Request::Copy(
            self.results.to_paste(self.streak, services.lang()),
        ));
        Go::Stay
    }

    /// It may have been left open past midnight.
    fn end_frame(&mut self, services: &mut Services) -> Go {
        if self.results.day != services.store.today_in_utc() {
            *self = Daily::new(services);
        }
        Go::Stay
    }
}
