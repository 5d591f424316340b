//! Home: the one menu that Esc opens. What this player would do next comes first.

mod game_cards;

use super::bots::Bots;
use super::friends::Friends;
use super::ladder::Ladder;
use super::library::Library;
use super::modes::Modes;
use super::pictures;
use super::records::Records;
use super::report::ReportScreen;
use super::samples::Sample;
use super::seed::Seed;
use super::settings::SettingsScreen;
use super::train::Train;
use super::unfinished::{Unfinished, continue_game};
use crate::app::cards;
use crate::app::inside::Speed;
use crate::app::keymap::KeyMap;
use crate::app::playing::{self, Solo};
use crate::app::screen::{Go, Screen};
use crate::app::services::{Platform, Request, Services};
use crate::app::sharing;
use crate::app::table::Table;
use crate::coach::Fault;
use crate::editions::Edition;
use crate::formats::fumen;
use crate::frame::paint::{Canvas, theme};
use crate::frame::{self, Control};
use crate::openers::OPENERS;
use crate::play::{Mode, Play, Replay, Setup};
use crate::store::records::Entry;
use crate::store::{GameId, Save};
use crate::train::{Course, Puzzle};
use crate::ui::{Item, ScreenPage};
use crate::words::Text;
use game_cards::play_cards;
use std::rc::Rc;

/// In a narrow window that is also lower than this, such as the first, the headings go, so that all of the menu shows.
const ROOM_FOR_HEADINGS: f32 = 740.0;

pub struct Menu {
    /// The game under it.
    id: GameId,
    replay: Replay,
    play: Play,
    pub over: OpenedOver,
    pub can_undo_restart: bool,
    /// The game was started from another screen.
    can_leave: bool,
    /// The other unfinished games.
    saves: Vec<Save>,
    /// The newest in the library.
    last_game: Option<Entry>,
    puzzles_due: usize,
    costliest_fault: Option<Fault>,
    samples: [Rc<Sample>; 6],
}

/// What the menu was opened over.
pub enum OpenedOver {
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
    Restart,
    Inside,
    Leave,
    Train,
    Puzzles,
    Ladder,
    Report,
    StudyLastGame,
    Replays,
    Friends,
    Seed,
    Bots,
    Records,
    Settings,
}

impl Menu {
    pub fn new(id: GameId, table: &Table, services: &mut Services) -> Menu {
        let session = &table.game.session;
        let mut menu = Menu {
            id,
            replay: session.replay().clone(),
            play: session.play().clone(),
            over: OpenedOver::Game,
            can_undo_restart: false,
            can_leave: table.is_on_top,
            saves: Vec::new(),
            last_game: None,
            puzzles_due: 0,
            costliest_fault: None,
            samples: Edition::ALL.map(Sample::of),
        };
        menu.look_in_the_store(services);
        menu
    }

    fn add_this_game<'a>(&'a self, page: &mut ScreenPage<'a, Message>, services: &'a Services) {
        let style = frame::style(self.replay.setup.edition);
        let mut card = cards::unfinished_game(&self.replay, &self.play, services);
        if self.play.is_over() || !self.replay.is_worth_keeping() {
            let about = if self.play.is_over() {
                Text::GameOver
            } else {
                style.about
            };
            card = card.with_detail(services.text(about));
        }
        page.add(card.into_banner());
        page.first_row = page.rows.len();
        page.row(self.resume_row(services));
    }

    fn resume_row<'a>(&self, services: &Services) -> Vec<Item<'a, Message>> {
        let button = |label, message| Item::button(services.text(label), message);
        let main_button = |label, message| Item::main_button(services.text(label), message);
        let again = Message::Restart;
        if self.play.is_over() {
            return vec![
                main_button(Text::PlayAgain, again),
                button(Text::Back, Message::Back),
            ];
        }
        let mut row = vec![
            main_button(Text::Resume, Message::Back),
            button(Text::StartAgain, again),
        ];
        if self.can_undo_restart {
            row.push(button(
                Text::UndoRestart,
                Message::Game(playing::Ask::UndoRestart.into()),
            ));
        }
        if self.play.mode.wipes_when_full && self.play.has_pieces() {
            row.push(button(Text::End, Message::Game(playing::Ask::End.into())));
        }
        row
    }

    fn add_getting_better<'a>(&self, page: &mut ScreenPage<'a, Message>, services: &'a Services) {
        let button = |label, message| Item::button(services.text(label), message);
        let about = match self.costliest_fault {
            Some(fault) => services.text(Text::CostsYouMost(&services.text(fault.text()))),
            None => services.text(Text::AboutGettingBetter),
        };
        let picture = |canvas: &mut Canvas, area| {
            pictures::draw_opener(canvas, area, &OPENERS[3], services.look())
        };
        page.add(Item::banner(services.text(Text::GetBetter), about, picture));
        let study = button(Text::StudyLastGame, Message::StudyLastGame).coloured(theme::ACCENT);
        let today = match self.puzzles_due {
            0 => button(Text::PlayAMatchToday, Message::Ladder)
                .only_if(self.costliest_fault.is_some()),
            due => button(Text::PuzzlesDueToday(due), Message::Puzzles),
        };
        let next = [
            study.only_if(self.last_game.is_some()),
            today.coloured(theme::GOLD),
        ];
        page.row(next.into_iter().filter(Item::is_usable));
        page.row([
            button(Text::ReviewAReplay, Message::Replays),
            button(Text::YourReport, Message::Report),
        ]);
    }

    fn inside_button<'a>(&self, services: &Services) -> Item<'a, Message> {
        let mut label = services.text(Text::Inside);
        let keys = KeyMap::new(&self.replay.setup, services).labels(0, Control::Inside);
        if let (Some(key), false) = (keys.first(), services.device.touch) {
            label += &format!(" [{key}]");
        }
        Item::button(label, Message::Inside)
    }

    fn look_in_the_store(&mut self, services: &mut Services) {
        let store = &services.store;
        self.saves = store.saves_but(self.id);
        self.last_game = store.newest_replay();
        self.puzzles_due = store.training().puzzles_due(store.today());
        self.costliest_fault = store.costliest_fault();
    }

    fn this_game_row<'a>(&self, services: &Services) -> Vec<Item<'a, Message>> {
        let button = |label, message| Item::button(services.text(label), Message::Game(message));
        let mut row = vec![
            button(Text::ReplayOfThisGame, playing::Ask::Watch.into())
                .only_if(self.play.has_pieces()),
            button(Text::Review, playing::Ask::Review.into()).only_if(self.play.has_pieces()),
        ];
        if let OpenedOver::Drill(puzzle) = &self.over {
            row.clear();
            if puzzle.is_some() {
                row.push(Item::button(
                    services.text(Text::CopyLink),
                    Message::CopyPuzzle,
                ));
            }
        } else if self.play.is_over() && frame::style(self.replay.setup.edition).has_results {
            row.push(button(Text::Results, playing::Ask::Results.into()));
        }
        if self.can_leave {
            row.insert(
                0,
                Item::button(services.text(Text::LeaveThisGame), Message::Leave),
            );
        }
        if fumen::can_hold(self.replay.setup.edition.rules()) {
            row.push(button(Text::CopyFumen, playing::Ask::CopyBoard.into()));
        }
        row
    }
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
        if in_terminal {
            page.row(self.resume_row(services));
            page.row(self.other_cards(services));
            page.row(self.tutorial_cards(services));
            page.row(language_and_quit(services));
            return page;
        }
        let button = |label, message| Item::button(services.text(label), message);
        page.rows[0].extend(language_and_quit(services));
        page.boxed_column();
        self.add_this_game(&mut page, services);
        page.row(
            self.this_game_row(services)
                .into_iter()
                .filter(Item::is_usable),
        );
        page.boxed_column();
        self.add_getting_better(&mut page, services);
        page.across();
        page.row(self.other_cards(services));
        let (_, height) = services.device.area;
        for (heading, cards) in [
            (Text::PlayIt, play_cards(services).into()),
            (Text::TheTutorials, self.tutorial_cards(services)),
        ] {
            if services.is_wide() || height >= ROOM_FOR_HEADINGS {
                page.add(Item::heading(services.text(heading)));
            }
            page.row(
                cards
                    .into_iter()
                    .map(|card| card.small_unless(services.is_wide())),
            );
        }
        if !self.saves.is_empty() {
            page.add(button(
                Text::UnfinishedCount(self.saves.len()),
                Message::Unfinished,
            ));
        }
        let seed_colour = if services.fixed_seed.is_some() {
            theme::GOLD
        } else {
            theme::TEXT
        };
        page.row([
            self.inside_button(services),
            button(Text::Seed, Message::Seed).coloured(seed_colour),
            button(Text::Records, Message::Records),
            button(Text::Settings, Message::Settings),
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
                Go::play(Solo::start(Setup::named(edition, None, 0), services))
            }
            Message::Continue(id) => continue_game(id, services),
            Message::Unfinished => Go::open(Unfinished::new(self.id, self.saves.clone())),
            Message::Game(message) => Go::Game(message),
            Message::Restart => {
                Go::Back.then(Go::Game(playing::Message::Control(Control::Restart)))
            }
            Message::Leave => Go::Leave,
            Message::Inside => {
                if KeyMap::new(&self.replay.setup, services).offers(0, Control::Inside) {
                    return Go::Resume.then(Go::Game(playing::Message::Control(Control::Inside)));
                }
                let mut classic = Solo::start(Setup::named(Edition::Classic, None, 0), services);
                classic.open_inside(Speed::Full);
                Go::play(classic)
            }
            Message::CopyPuzzle => {
                if let OpenedOver::Drill(Some(puzzle)) = &self.over {
                    sharing::copy_link(&puzzle.line(services.lang()), services);
                }
                Go::Stay
            }
            Message::Puzzles => Go::drill(Course::Mistakes(None), services),
            Message::Ladder => Go::open(Ladder::new(services)),
            Message::Report => Go::open(ReportScreen::new(services)),
            Message::StudyLastGame => match &self.last_game {
                Some(entry) => sharing::open_stored(entry, None, services),
                None => Go::Stay,
            },
            Message::Replays => Go::open(Library::new(services)),
            Message::Friends => Go::open(Friends::new(services)),
            Message::Seed => Go::open(Seed),
            Message::Train => Go::open(Train::new(services)),
            Message::Bots => Go::open(Bots::new(&self.replay.setup, services)),
            Message::Records => Go::open(Records::new(&self.replay.setup, services)),
            Message::Settings => Go::open(SettingsScreen::new(&self.replay.setup)),
        }
    }

    fn refresh(&mut self, services: &mut Services) {
        self.look_in_the_store(services);
    }

    fn back(&self) -> Go {
        if self.play.is_over() {
            Go::Back
        } else {
            Go::Resume
        }
    }
}
