//! Every game that the player has played here or brought from elsewhere.

mod filter;
mod overview;
mod row;

use super::names::{Names, readable};
use super::pictures;
use super::prompts::{self, Prompts};
use super::storage::Storage;
use crate::app::screen::{Go, Screen, titled};
use crate::app::services::{Request, Services};
use crate::app::sharing;
use crate::error::Error;
use crate::frame::paint::theme::DANGER;
use crate::game::Millis;
use crate::import::Person;
use crate::jobs::Job;
use crate::store::Deleted;
use crate::store::library::StoredGame;
use crate::store::records::Entry;
use crate::ui::{Item, ScreenPage};
use crate::words::Text;
use filter::Filter;
use overview::Overview;

const ROWS_PER_PAGE: usize = 30;

pub struct Library {
    games: Vec<StoredGame>,
    filter: Filter,
    /// The places in `games` of those that the filter lets through.
    shown: Vec<usize>,
    overview: Overview,
    page: usize,
    /// The game whose buttons are showing.
    unfolded: Option<Entry>,
    /// These keep their rows while the screen is open, so that each can be put back.
    deleted: Vec<(Entry, Deleted)>,
    deleting: Vec<Job<(Result<Deleted, Error>, Entry)>>,
    updating: Job<bool>,
    prompts: Prompts,
}

/// A number is a game's place in `Library::games`.
#[derive(Clone)]
pub enum Message {
    StepKind(i32),
    StepResult(i32),
    StepOpponent(i32),
    StepPage(i32),
    OnlyAgainst(Person),
    Unfold(usize),
    Watch(usize),
    Export(usize),
    Delete(usize),
    TogglePin(usize),
    UndoDelete(usize),
    Ask(Request),
    Paste,
    Names,
    Storage,
    Prompt(prompts::Message),
}

impl Library {
    pub fn new(services: &mut Services) -> Library {
        let mut screen = Library {
            games: services.store.library(),
            filter: Filter::default(),
            shown: Vec::new(),
            overview: Overview::default(),
            page: 0,
            unfolded: None,
            deleted: Vec::new(),
            deleting: Vec::new(),
            updating: services.store.updating_figures(),
            prompts: Prompts::new(services),
        };
        screen.apply_filter(services);
        screen
    }

    fn apply_filter(&mut self, services: &Services) {
        let my_names = &services.settings.my_names;
        let is_shown = |&place: &usize| self.filter.lets_through(&self.games[place], my_names);
        self.shown = (0..self.games.len()).filter(is_shown).collect();
        let mut shown = Vec::from_iter(self.shown.iter().map(|&place| &self.games[place]));
        shown.retain(|game| game.counts() && self.place_among_deleted(&game.entry).is_none());
        self.overview = Overview::of(&shown, my_names);
        self.page = self.page.min(self.pages() - 1);
    }

    fn pages(&self) -> usize {
        self.shown.len().div_ceil(ROWS_PER_PAGE).max(1)
    }

    fn place_among_deleted(&self, entry: &Entry) -> Option<usize> {
        self.deleted
            .iter()
            .position(|(deleted, _)| deleted == entry)
    }

    fn undo_delete(&mut self, place: usize, services: &mut Services) {
        let Some(at) = self.place_among_deleted(&self.games[place].entry) else {
            return;
        };
        match services.store.undo_delete(&self.deleted[at].1) {
            Ok(()) => drop(self.deleted.remove(at)),
            Err(why) => sharing::tell_not_kept(&why, services),
        }
    }

    fn add_game<'a>(&self, page: &mut ScreenPage<'a, Message>, place: usize, services: &Services) {
        let game = &self.games[place];
        let button = |label: Text, message| Item::button(services.text(label), message);
        if self.place_among_deleted(&game.entry).is_some() {
            let title = row::row::<Message>(game, services).label;
            let gone = Item::entry(services.text(Text::Deleted), title, String::new());
            page.row([
                gone.coloured(DANGER),
                button(Text::Undo, Message::UndoDelete(place)).wide(96.0),
            ]);
            return;
        }
        page.row([
            row::row(game, services).sends(Message::Watch(place)),
            Item::button("…".into(), Message::Unfold(place)).wide(44.0),
        ]);
        if self.unfolded.as_ref() != Some(&game.entry) {
            return;
        }
        page.row([
            button(
                if game.is_pinned {
                    Text::Unpin
                } else {
                    Text::Pin
                },
                Message::TogglePin(place),
            ),
            button(Text::Export, Message::Export(place)),
            button(Text::Delete, Message::Delete(place)).coloured(DANGER),
        ]);
        let opponents = game.opponents(&services.settings.my_names);
        for opponent in opponents
            .map(|side| &side.person)
            .filter(|person| person.has_a_name())
        {
            let only = Message::OnlyAgainst(opponent.clone());
            page.add(button(
                Text::AllGamesAgainst(&readable(&opponent.name)),
                only,
            ));
        }
    }

    fn add_filters<'a>(&self, page: &mut ScreenPage<'a, Message>, services: &Services) {
        let lang = services.lang();
        let choice = |value, on_step| Item::choice(String::new(), value, on_step);
        page.row([
            choice(self.filter.kind_name(lang), Message::StepKind),
            choice(self.filter.result_name(lang), Message::StepResult),
        ]);
        page.add(choice(
            self.filter.opponent_name(lang),
            Message::StepOpponent,
        ));
    }
}

fn ways_to_add<'a>(services: &Services) -> Vec<Item<'a, Message>> {
    let button = |label, request| Item::button(services.text(label), Message::Ask(request));
    let mut row = vec![button(Text::OpenFiles, Request::PickFiles)];
    // Phones cannot pick a folder.
    if !services.device.touch {
        row.push(button(Text::OpenAFolder, Request::PickFolder));
    }
    row.push(Item::button(services.text(Text::Paste), Message::Paste));
    row
}

impl Screen for Library {
    type Message = Message;

    fn page<'a>(&'a self, services: &'a Services) -> ScreenPage<'a, Message> {
        let mut page = titled(services.text(Text::Library), services);
        page.keeps_to_top = true;
        if !self.games.is_empty() {
            page.column(1.0);
        }
        page.row(ways_to_add(services).into_iter().chain([
            Item::button(services.text(Text::MyNames), Message::Names),
            Item::button(services.text(Text::Storage), Message::Storage),
        ]));
        self.prompts.add_to(&mut page, Message::Prompt, services);
        if self.games.is_empty() {
            let picture = pictures::of_rows(pictures::MISTAKE, services.look());
            page.add(Item::banner(
                services.text(Text::NothingYet),
                services.text(Text::AboutOpenAFile),
                picture,
            ));
            page.add(Item::button(
                services.text(Text::RestoreABackup),
                Message::Ask(Request::PickFiles),
            ));
            return page;
        }
        self.add_filters(&mut page, services);
        self.overview.add_to(&mut page, services);
        page.column(1.4);
        if !self.shown.is_empty() {
            page.first_row = page.rows.len();
        }
        for &place in self
            .shown
            .iter()
            .skip(self.page * ROWS_PER_PAGE)
            .take(ROWS_PER_PAGE)
        {
            self.add_game(&mut page, place, services);
        }
        if self.pages() > 1 {
            let number = format!("{} / {}", self.page + 1, self.pages());
            page.add(Item::choice(String::new(), number, Message::StepPage));
        }
        page.add(Item::note(services.text(Text::AboutOpenAFile)));
        page
    }

    fn handle(&mut self, message: Message, services: &mut Services) -> Go {
        match message {
            Message::Names => return Go::open(Names::new(services)),
            Message::Storage => return Go::open(Storage::new(services)),
            Message::Prompt(message) => return self.prompts.handle(message, services),
            Message::Ask(request) => services.request(request),
            Message::Paste => services.ask_for_text(Text::PasteAReplay, ""),
            Message::StepKind(step) => self.filter.step_kind(step),
            Message::StepResult(step) => self.filter.step_result(step),
            Message::StepOpponent(step) => {
                self.filter
                    .step_opponent(step, &self.games, &services.settings.my_names)
            }
            Message::OnlyAgainst(person) => self.filter.choose_opponent(person),
            Message::StepPage(step) => {
                self.page = (self.page as i32 + step).rem_euclid(self.pages() as i32) as usize
            }
            Message::Unfold(place) => {
                let entry = Some(self.games[place].entry.clone());
                self.unfolded = entry.filter(|entry| self.unfolded.as_ref() != Some(entry));
            }
            Message::Watch(place) => {
                return sharing::open_stored(&self.games[place].entry, None, services);
            }
            Message::Export(place) => {
                return sharing::export_stored(&self.games[place].entry, services);
            }
            Message::Delete(place) => {
                let entry = self.games[place].entry.clone();
                self.deleting
                    .push(services.store.job(async move |store, _| {
                        store.fetch(&entry).await;
                        (store.delete_with_undo(&entry), entry)
                    }));
            }
            Message::UndoDelete(place) => self.undo_delete(place, services),
            Message::TogglePin(place) => {
                let game = &mut self.games[place];
                game.is_pinned = !game.is_pinned;
                services.store.set_pinned(&game.entry, game.is_pinned);
            }
        }
        self.apply_filter(services);
        Go::Stay
    }

    fn end_frame(&mut self, services: &mut Services) -> Go {
        let results = Vec::from_iter(self.deleting.iter_mut().filter_map(Job::run));
        self.deleting.retain(|job| !job.is_done());
        for (deleted, entry) in results {
            match deleted {
                Ok(deleted) => self.deleted.push((entry, deleted)),
                Err(why) => {
                    sharing::cannot_open(&entry.name(), &why, services);
                }
            }
            self.apply_filter(services);
        }
        match self.updating.run() {
            Some(true) => Go::Refresh,
            _ => Go::Stay,
        }
    }

    fn wake(&self, _: &Services) -> Option<Millis> {
        self.deleting
            .first()
            .map_or(self.updating.wake(), Job::wake)
    }

    fn refresh(&mut self, services: &mut Services) {
        self.updating = services.store.updating_figures();
        let earlier = std::mem::replace(&mut self.games, services.store.library());
        // One that was added again meanwhile is no longer deleted.
        self.deleted
            .retain(|(entry, _)| self.games.iter().all(|game| game.entry != *entry));
        for (place, game) in earlier.into_iter().enumerate() {
            if self.place_among_deleted(&game.entry).is_some() {
                self.games.insert(place.min(self.games.len()), game);
            }
        }
        self.prompts.find_name(services);
        self.apply_filter(services);
    }
}
