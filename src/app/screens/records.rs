//! The ten best of each edition and mode, the latest games, and the pinned ones.

use crate::app::screen::{Go, Screen, titled};
use crate::app::services::{Platform, Request, Services};
use crate::app::sharing;
use crate::frame::paint::theme;
use crate::frame::{clock, figure};
use crate::play::Setup;
use crate::store::Summary;
use crate::store::records::{self, Category, Entry};
use crate::ui::{Item, ScreenPage, cycle};
use crate::words::{Lang, Text};

/// Each is read and played for its summary, so a list grows by this many at a time.
const ROWS_PER_PAGE: usize = 30;

#[derive(Clone, Copy, PartialEq)]
enum List {
    /// The best of `Records::category`.
    Best,
    Latest,
    Pinned,
}

pub struct Records {
    list: List,
    category: Category,
    max_shown: usize,
    has_more: bool,
    rows: Vec<(Entry, Option<Summary>)>,
}

#[derive(Clone)]
pub enum Message {
    Back,
    StepList(i32),
    Watch(usize),
    More,
    PickFile,
    BackUp,
}

impl Records {
    pub fn new(current: &Setup, services: &mut Services) -> Records {
        let category = Category::of(current);
        let list = if category.keeps_records() {
            List::Best
        } else {
            List::Latest
        };
        let mut screen = Records {
            list,
            category,
            max_shown: ROWS_PER_PAGE,
            has_more: false,
            rows: Vec::new(),
        };
        screen.refresh(services);
        screen
    }

    /// Opened on the games that there are to review.
    pub fn latest(current: &Setup, services: &mut Services) -> Records {
        let mut screen = Records::new(current, services);
        screen.list = List::Latest;
        screen.refresh(services);
        screen
    }

    fn step_list(&mut self, step: i32) {
        let ranked = Category::all()
            .into_iter()
            .filter(|category| category.keeps_records());
        let mut lists: Vec<_> = ranked
            .map(|category| (List::Best, Some(category)))
            .collect();
        lists.extend([(List::Pinned, None), (List::Latest, None)]);
        let (list, category) = cycle(
            &lists,
            (
                self.list,
                (self.list == List::Best).then_some(self.category),
            ),
            step,
        );
        self.list = list;
        self.category = category.unwrap_or(self.category);
        self.max_shown = ROWS_PER_PAGE;
    }

    fn row<'a>(&self, place: usize, lang: Lang) -> Item<'a, Message> {
        let (entry, summary) = &self.rows[place];
        let result = result(entry, *summary, lang);
        let item = if self.list == List::Best {
            let colour = if place == 0 { theme::GOLD } else { theme::TEXT };
            Item::entry(
                format!("#{}      {result}", place + 1),
                String::new(),
                entry.date(),
            )
            .coloured(colour)
        } else {
            Item::entry(
                entry.category.title(lang),
                detail(entry, *summary, lang),
                result,
            )
        };
        item.sends(Message::Watch(place))
    }
}

fn result(entry: &Entry, summary: Option<Summary>, lang: Lang) -> String {
    match (entry.figure, summary) {
        (Some(figure), _) => entry.category.mode.show(figure),
        (None, Some(summary))
            if entry.category.mode.is_race() || entry.category == Category::IMPORTED =>
        {
            lang.text(Text::RowCount(summary.rows))
        }
        (None, Some(summary)) => figure(summary.score),
        (None, None) => String::new(),
    }
}

/// Its date without the year, its length, and why it did not count.
fn detail(entry: &Entry, summary: Option<Summary>, lang: Lang) -> String {
    let mut parts = vec![entry.date()["2026-".len()..].to_owned()];
    match summary {
        Some(summary) => {
            parts.push(clock(summary.length, 0));
            parts.extend(summary.unranked.map(|why| lang.text(why.text())));
        }
        None => parts.push(lang.text(Text::Unreadable)),
    }
    parts.join(" · ")
}

impl Screen for Records {
    type Message = Message;

    fn page<'a>(&'a self, services: &'a Services) -> ScreenPage<'a, Message> {
        let lang = services.lang();
        let mut page = titled(lang.text(Text::Records), Message::Back, services);
        page.keeps_to_top = true;
        let name = match self.list {
            List::Best => self.category.title(lang),
            List::Latest => lang.text(Text::LatestGames),
            List::Pinned => lang.text(Text::PinnedGames),
        };
        page.add(Item::choice(String::new(), name, Message::StepList));
        let note = match self.list {
            _ if !self.rows.is_empty() => Text::ChooseAGame,
            List::Pinned => Text::NothingPinned,
            List::Best | List::Latest => Text::NoRecords,
        };
        page.add(Item::note(lang.text(note)));
        for place in 0..self.rows.len() {
            page.add(self.row(place, lang));
        }
        if self.has_more {
            page.add(Item::button(lang.text(Text::More), Message::More));
        }
        let back_up = Item::button(lang.text(Text::ExportEverything), Message::BackUp);
        if services.device.platform == Platform::Browser {
            page.row([
                Item::button(lang.text(Text::OpenAFile), Message::PickFile),
                back_up,
            ]);
        } else {
            page.add(back_up);
        }
        page.add(Item::note(lang.text(Text::AboutExportEverything)));
        page.add(Item::note(lang.text(Text::AboutOpenAFile)));
        page
    }

    fn handle(&mut self, message: Message, services: &mut Services) -> Go {
        match message {
            Message::Back => return Go::Back,
            Message::StepList(step) => self.step_list(step),
            Message::Watch(place) => return sharing::open_stored(&self.rows[place].0, services),
            Message::More => self.max_shown += ROWS_PER_PAGE,
            Message::PickFile => services.request(Request::PickFile),
            Message::BackUp => sharing::back_up(services),
        }
        self.refresh(services);
        Go::Stay
    }

    fn refresh(&mut self, services: &mut Services) {
        let store = &services.store;
        let mut entries = records::newest_first(store.replays());
        match self.list {
            List::Best => entries = records::best(&entries, self.category),
            List::Latest => {}
            List::Pinned => {
                let pinned = store.pinned();
                entries.retain(|entry| pinned.contains(entry));
            }
        }
        self.has_more = entries.len() > self.max_shown;
        self.rows.clear();
        for entry in entries.into_iter().take(self.max_shown) {
            let summary = if self.list == List::Best {
                None
            } else {
                store.summary(&entry)
            };
            self.rows.push((entry, summary));
        }
    }
}
