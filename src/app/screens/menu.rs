//! The one menu that Esc opens.

use super::bots::Bots;
use super::friends::Friends;
use super::library::Library;
use super::modes::Modes;
use super::records::Records;
use super::samples::{self, Sample};
use super::seed::Seed;
use super::settings::SettingsScreen;
use super::train::Train;
use super::unfinished::{Unfinished, continue_game};
use crate::app::cards;
use crate::app::playing::{self, Playing};
use crate::app::screen::{Go, Screen};
use crate::app::services::{Platform, Request, Services};
use crate::app::sharing;
use crate::editions::Edition;
use crate::formats::fumen;
use crate::frame::paint::{Canvas, theme};
use crate::frame::{self, View};
use crate::openers::OPENERS;
use crate::play::{Mode, Play, Replay, Session, Setup};
use crate::store::{GameId, Save, records};
use crate::train::Puzzle;
use crate::ui::{Item, ScreenPage};
use crate::words::Text;
use std::rc::Rc;

/// Unfinished games past this many, besides those on the editions' own cards, are on a screen of their own.
const MAX_CARDS: usize = 2;

pub struct Menu {
    /// The game under it.
    id: GameId,
    replay: Replay,
    play: Play,
    pub over: Over,
    pub can_undo_restart: bool,
    /// The other unfinished games.
    saves: Vec<Save>,
    samples: Rc<[Sample; 6]>,
}

/// What the menu was opened over.
pub enum Over {
    Game,
    /// With its puzzle, if it is one, which can be shared.
    Drill(Option<Box<Puzzle>>),
}

#[derive(Clone)]
pub enum Message {
    Back,
    Language,
    Quit,
    Edition(Edition),
    Continue(GameId),
    Unfinished,
    Game(playing::Message),
    CopyPuzzle,
    Train,
    Replays,
    Friends,
    Seed,
    Bots,
    Records,
    Settings,
}

/// Whether a game is what its edition's card starts, and so what that card continues.
fn belongs_on_card(replay: &Replay, edition: Edition) -> bool {
    let setup = &replay.setup;
    let is_plain =
        records::disqualification(replay).is_none() && setup.people().len() == setup.players.len();
    setup.edition == edition
        && !Mode::can_be_chosen_in(edition)
        && is_plain
        && replay.is_worth_keeping()
}

impl Menu {
    pub fn new(id: GameId, session: &Session, services: &mut Services) -> Menu {
        thread_local!(static SAMPLES: Rc<[Sample; 6]> = Rc::new(Edition::ALL.map(Sample::of)));
        Menu {
            id,
            replay: session.replay().clone(),
            play: session.play().clone(),
            over: Over::Game,
            can_undo_restart: false,
            saves: services.store.saves_but(id),
            samples: SAMPLES.with(Rc::clone),
        }
    }

    fn is_current_on_card(&self, edition: Edition) -> bool {
        belongs_on_card(&self.replay, edition) && !self.play.is_over()
    }

    fn save_on_card(&self, edition: Edition) -> Option<&Save> {
        let save = self
            .saves
            .iter()
            .find(|save| belongs_on_card(&save.replay, edition));
        save.filter(|_| !self.is_current_on_card(edition))
    }

    fn edition_card<'a>(&'a self, sample: &'a Sample, services: &Services) -> Item<'a, Message> {
        let edition = sample.setup.edition;
        let style = frame::style(edition);
        let card = if self.is_current_on_card(edition) {
            cards::unfinished_game(&self.replay, &self.play, services).sends(Message::Back)
        } else if let Some(save) = self.save_on_card(edition) {
            cards::unfinished_game(&save.replay, &save.play, services)
                .sends(Message::Continue(save.id))
        } else {
            let view = View::of(&sample.setup, &sample.play, services.lang());
            Item::card(
                services.text(style.title),
                services.text(style.about),
                move |canvas, area| frame::draw_picture(canvas, area, &view),
            )
            .sends(Message::Edition(edition))
        };
        card.coloured(if edition == self.replay.setup.edition {
            theme::ACCENT
        } else {
            theme::TEXT
        })
    }

    /// The latest unfinished games that are on no edition's card.
    fn other_cards<'a>(&'a self, services: &Services) -> Vec<Item<'a, Message>> {
        let mut items = Vec::new();
        for save in &self.saves {
            let edition = save.replay.setup.edition;
            let is_on_card = self
                .save_on_card(edition)
                .is_some_and(|on_card| on_card.id == save.id);
            if !is_on_card && can_be_played(edition, services) && items.len() < MAX_CARDS {
                let card = cards::unfinished_game(&save.replay, &save.play, services);
                items.push(card.coloured(theme::GOLD).sends(Message::Continue(save.id)));
            }
        }
        items
    }

    fn resume_row<'a>(&self, services: &Services) -> Vec<Item<'a, Message>> {
        let button = |label, message| Item::button(services.text(label), message);
        let again = Message::Game(playing::Message::Restart);
        if self.play.is_over() {
            return vec![
                button(Text::PlayAgain, again),
                button(Text::Back, Message::Back),
            ];
        }
        let mut row = vec![
            button(Text::Resume, Message::Back),
            button(Text::StartAgain, again),
        ];
        if self.can_undo_restart {
            row.push(button(
                Text::UndoRestart,
                Message::Game(playing::Message::UndoRestart),
            ));
        }
        if self.play.mode.wipes_when_full && self.play.has_pieces() {
            row.push(button(Text::End, Message::Game(playing::Message::End)));
        }
        row
    }

    fn this_game_row<'a>(&self, services: &Services) -> Vec<Item<'a, Message>> {
        let button = |label, message| Item::button(services.text(label), Message::Game(message));
        let mut row = vec![
            button(Text::ReplayOfThisGame, playing::Message::Watch).only_if(self.play.has_pieces()),
            button(Text::Review, playing::Message::Review).only_if(self.play.has_pieces()),
        ];
        if let Over::Drill(puzzle) = &self.over {
            row.clear();
            if puzzle.is_some() {
                row.push(Item::button(
                    services.text(Text::CopyLink),
                    Message::CopyPuzzle,
                ));
            }
        } else if self.play.is_over() && frame::style(self.replay.setup.edition).has_results {
            row.push(button(Text::Results, playing::Message::Results));
        }
        if fumen::can_hold(self.replay.setup.edition.rules()) {
            row.push(button(Text::CopyFumen, playing::Message::CopyBoard));
        }
        row
    }
}

fn train_card<'a>(services: &'a Services) -> Item<'a, Message> {
    let picture = |canvas: &mut Canvas, area| {
        samples::draw_opener(canvas, area, &OPENERS[3], services.look())
    };
    Item::card(
        services.text(Text::Train),
        services.text(Text::AboutTrain),
        picture,
    )
    .sends(Message::Train)
}

fn review_card<'a>(services: &Services) -> Item<'a, Message> {
    let about = services.text(Text::AboutReviewAReplay);
    Item::card(
        services.text(Text::ReviewAReplay),
        about,
        samples::draw_grades,
    )
    .sends(Message::Replays)
}

fn friends_card<'a>(services: &'a Services) -> Item<'a, Message> {
    let picture = |canvas: &mut Canvas, area| {
        canvas.fill(area, theme::NIGHT);
        samples::draw_two_wells(canvas, area, services.look());
    };
    Item::card(
        services.text(Text::PlayAFriend),
        services.text(Text::AboutPlayAFriend),
        picture,
    )
    .sends(Message::Friends)
}

fn can_be_played(edition: Edition, services: &Services) -> bool {
    services.device.platform != Platform::Terminal || frame::style(edition).has_text_form
}

fn language_and_quit<'a>(services: &Services) -> Vec<Item<'a, Message>> {
    let other_language = services.lang().next().text(Text::LanguageName);
    let mut items = vec![Item::button(other_language, Message::Language).wide(84.0)];
    if services.device.platform != Platform::Browser {
        items.push(Item::button(services.text(Text::Quit), Message::Quit).wide(72.0));
    }
    items
}

impl Screen for Menu {
    type Message = Message;

    fn page<'a>(&'a self, services: &'a Services) -> ScreenPage<'a, Message> {
        let in_terminal = services.device.platform == Platform::Terminal;
        let mut page = ScreenPage::headed(vec![Item::title(services.text(Text::GameName))]);
        page.row(self.resume_row(services));
        page.row(self.other_cards(services));
        let (tutorials, modern) = self.samples.split_at(Edition::ALL.len() - 1);
        let mut cards = Vec::new();
        if !in_terminal {
            cards.extend([
                self.edition_card(&modern[0], services),
                train_card(services),
                review_card(services),
                friends_card(services),
            ]);
        }
        let tutorials = tutorials
            .iter()
            .filter(|sample| can_be_played(sample.setup.edition, services));
        cards.extend(tutorials.map(|sample| self.edition_card(sample, services)));
        page.row(cards);
        if in_terminal {
            page.row(language_and_quit(services));
            return page;
        }
        page.rows[0].extend(language_and_quit(services));
        if !self.saves.is_empty() {
            page.add(Item::button(
                services.text(Text::UnfinishedCount(self.saves.len())),
                Message::Unfinished,
            ));
        }
        page.row(self.this_game_row(services));
        page.row([
            Item::button(services.text(Text::Seed), Message::Seed).coloured(
                if services.fixed_seed.is_some() {
                    theme::GOLD
                } else {
                    theme::TEXT
                },
            ),
            Item::button(services.text(Text::Bot), Message::Bots),
            Item::button(services.text(Text::Records), Message::Records),
            Item::button(services.text(Text::Settings), Message::Settings),
        ]);
        page
    }

    fn handle(&mut self, message: Message, services: &mut Services) -> Go {
        match message {
            Message::Back => self.back(),
            Message::Language => {
                services.set_lang(services.lang().next());
                Go::Stay
            }
            Message::Quit => {
                services.request(Request::Quit);
                Go::Stay
            }
            Message::Edition(edition) if Mode::can_be_chosen_in(edition) => {
                Go::open(Modes::new(edition, &self.replay.setup, services))
            }
            Message::Edition(edition) => {
                Go::play(Playing::start(Setup::named(edition, None, 0), services))
            }
            Message::Continue(id) => continue_game(id, services),
            Message::Unfinished => Go::open(Unfinished::new(self.id, self.saves.clone())),
            Message::Game(message) => Go::Game(message),
            Message::CopyPuzzle => {
                if let Over::Drill(Some(puzzle)) = &self.over {
                    sharing::copy_link(&puzzle.line(services.lang()), services);
                }
                Go::Stay
            }
            Message::Replays => Go::open(Library::new(services)),
            Message::Friends => Go::open(Friends::new(services)),
            Message::Seed => Go::open(Seed),
            Message::Train => Go::open(Train::new(services)),
            Message::Bots => Go::open(Bots::new(&self.replay.setup)),
            Message::Records => Go::open(Records::new(&self.replay.setup, services)),
            Message::Settings => Go::open(SettingsScreen::new(&self.replay.setup)),
        }
    }

    fn refresh(&mut self, services: &mut Services) {
        self.saves = services.store.saves_but(self.id);
    }

    fn back(&self) -> Go {
        if self.play.is_over() {
            Go::Back
        } else {
            Go::Resume
        }
    }
}
