//! The ten best of each edition and mode, and for versus the latest matches.

use super::library::Library;
use crate::app::screen::{Go, Screen, titled};
use crate::app::services::Services;
use crate::app::sharing;
use crate::frame::paint::theme;
use crate::play::{Driver, Setup};
use crate::store::Figures;
use crate::store::records::{Category, Entry};
use crate::store::summary::Round;
use crate::ui::{Item, ScreenPage, cycle};
use crate::words::{Lang, Text};

const MATCHES_SHOWN: usize = 30;

pub struct Records {
    category: Category,
    best: Vec<Entry>,
    /// The last round of each match, the newest first.
    matches: Vec<(Entry, Round)>,
}

#[derive(Clone)]
pub enum Message {
    StepCategory(i32),
    Watch(Box<Entry>),
    Library,
    BackUp,
}

fn match_row<'a>(entry: &Entry, round: Round, lang: Lang) -> Item<'a, Message> {
    let [ours, theirs] = round.tally;
    let (opponent, winners) = match round.rival.name_of_bot() {
        Some(bot) => (bot, [Text::Player, bot]),
        None if round.rival == Driver::Friend => (Text::Friend, [Text::Player, Text::Friend]),
        None => (Text::TwoPlayers, [Text::LeftSeat, Text::RightSeat]),
    };
    let winner = lang.text(winners[usize::from(theirs > ours)]);
    let detail = format!("{} · {}", entry.date(), lang.text(Text::Wins(&winner)));
    let colour = if ours > theirs {
        theme::GOLD
    } else {
        theme::TEXT
    };
    let row = Item::entry(lang.text(opponent), detail, format!("{ours} : {theirs}"));
    row.coloured(colour)
        .sends(Message::Watch(entry.clone().into()))
}

/// Of the ranks of `fire`, only those that have been played.
fn categories(services: &Services) -> Vec<Category> {
    let played = services.store.replays();
    let is_played = |category: &Category| played.iter().any(|entry| entry.category == *category);
    let mut all = Category::all();
    all.retain(|category| {
        category.keeps_records() && (category.mode.fire.is_none() || is_played(category))
    });
    all
}

impl Records {
    pub fn new(current: &Setup, services: &mut Services) -> Records {
        let mut screen = Records {
            category: cycle(&categories(services), Category::of(current), 0),
            best: Vec::new(),
            matches: Vec::new(),
        };
        screen.refresh(services);
        screen
    }
}

impl Screen for Records {
    type Message = Message;

    fn page<'a>(&'a self, services: &'a Services) -> ScreenPage<'a, Message> {
        let lang = services.lang();
        let mut page = titled(lang.text(Text::Records), services);
        page.keeps_to_top = true;
        page.add(Item::choice(
            String::new(),
            self.category.title(lang),
            Message::StepCategory,
        ));
        let note = match self.best.is_empty() && self.matches.is_empty() {
            true if self.category.lists_matches() => Text::NoMatches,
            true => Text::NoRecords,
            false => Text::ChooseAGame,
        };
        page.add(Item::note(lang.text(note)));
        for (place, entry) in self.best.iter().enumerate() {
            let result = self.category.mode.show(entry.figure.unwrap_or_default());
            let colour = if place == 0 { theme::GOLD } else { theme::TEXT };
            let row = Item::entry(
                format!("#{}      {result}", place + 1),
                String::new(),
                entry.date(),
            );
            page.add(
                row.coloured(colour)
                    .sends(Message::Watch(entry.clone().into())),
            );
        }
        for (entry, round) in &self.matches {
            page.add(match_row(entry, *round, lang));
        }
        page.row([
            Item::button(lang.text(Text::Library), Message::Library),
            Item::button(lang.text(Text::ExportEverything), Message::BackUp),
        ]);
        page.add(Item::note(lang.text(Text::AboutExportEverything)));
        page
    }

    fn handle(&mut self, message: Message, services: &mut Services) -> Go {
        match message {
            Message::Watch(entry) => sharing::open_stored(&entry, None, services),
            Message::Library => Go::open(Library::new(services)),
            Message::BackUp => sharing::back_up(services),
            Message::StepCategory(step) => {
                self.category = cycle(&categories(services), self.category, step);
                self.refresh(services);
                Go::Stay
            }
        }
    }

    fn refresh(&mut self, services: &mut Services) {
        self.best = services.store.records(self.category);
        self.matches.clear();
        if !self.category.lists_matches() {
            return;
        }
        for game in services.store.library() {
            if game.entry.category != self.category || self.matches.len() == MATCHES_SHOWN {
                continue;
            }
            if let Figures::NotWorkedOut = game.figures {
                let _ = services.store.check_now(&game.entry);
            }
            if let Figures::Known(summary) = services.store.figures(&game.entry)
                && let Some(round) = summary.round.filter(|round| round.ends_the_match)
            {
                self.matches.push((game.entry, round));
            }
        }
    }
}
