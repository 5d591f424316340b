//! The one menu that Esc opens.

use super::bots::Bots;
use super::modes::Modes;
use super::records::Records;
use super::samples::Sample;
use super::settings::SettingsScreen;
use crate::app::playing::{self, Playing};
use crate::app::screen::{Go, Screen};
use crate::app::services::{Request, Services, Venue};
use crate::editions::Edition;
use crate::formats::fumen;
use crate::frame::paint::theme;
use crate::frame::{self, Control, View};
use crate::play::{Mode, Play, Setup};
use crate::ui::{Item, Page};
use crate::words::Text;
use std::rc::Rc;

pub struct Menu {
    /// The game under it.
    current: Setup,
    has_ended: bool,
    has_pieces: bool,
    samples: Rc<[Sample; 6]>,
}

#[derive(Clone)]
pub enum Message {
    Back,
    Language,
    Quit,
    Edition(Edition),
    Game(playing::Message),
    Bots,
    Records,
    Settings,
}

impl Menu {
    pub fn new(current: &Setup, play: &Play) -> Menu {
        thread_local!(static SAMPLES: Rc<[Sample; 6]> = Rc::new(Edition::ALL.map(Sample::of)));
        Menu {
            current: current.clone(),
            has_ended: play.is_over(),
            has_pieces: play.has_pieces(),
            samples: SAMPLES.with(Rc::clone),
        }
    }

    fn card<'a>(&self, sample: &'a Sample, services: &Services) -> Item<'a, Message> {
        let edition = sample.setup.edition;
        let style = frame::style(edition);
        let view = View::of(&sample.setup, &sample.play, services.lang());
        let card = Item::card(
            services.text(style.title),
            services.text(style.about),
            move |canvas, area| frame::draw_picture(canvas, area, &view),
        );
        let colour = if edition == self.current.edition {
            theme::ACCENT
        } else {
            theme::TEXT
        };
        card.coloured(colour).sends(Message::Edition(edition))
    }

    fn resume_row<'a>(&self, services: &Services) -> [Item<'a, Message>; 2] {
        let button = |label, message| Item::button(services.text(label), message);
        let again = Message::Game(playing::Message::Control(Control::Restart));
        if self.has_ended {
            [
                button(Text::PlayAgain, again),
                button(Text::Back, Message::Back),
            ]
        } else {
            [
                button(Text::Resume, Message::Back),
                button(Text::StartAgain, again),
            ]
        }
    }

    fn this_game_row<'a>(&self, services: &Services) -> Vec<Item<'a, Message>> {
        let button = |label, message| Item::button(services.text(label), Message::Game(message));
        let mut row = vec![
            button(Text::ReplayOfThisGame, playing::Message::Watch).only_if(self.has_pieces),
            button(Text::Review, playing::Message::Review)
                .only_if(self.has_pieces && self.current.is_solo()),
        ];
        if fumen::can_hold(self.current.edition.rules()) {
            row.push(button(Text::CopyFumen, playing::Message::CopyBoard));
        }
        row
    }
}

fn language_and_quit<'a>(services: &Services) -> Vec<Item<'a, Message>> {
    let other_language = services.lang().next().text(Text::LanguageName);
    let mut items = vec![Item::button(other_language, Message::Language).wide(84.0)];
    if services.device.venue != Venue::Browser {
        items.push(Item::button(services.text(Text::Quit), Message::Quit).wide(72.0));
    }
    items
}

impl Screen for Menu {
    type Message = Message;

    fn page<'a>(&'a self, services: &'a Services) -> Page<'a, Message> {
        let in_terminal = services.device.venue == Venue::Terminal;
        let mut page = Page::headed(vec![Item::title(services.text(Text::GameName))]);
        page.row(self.resume_row(services));
        let can_be_played =
            |sample: &&Sample| !in_terminal || frame::style(sample.setup.edition).has_text_form;
        page.row(
            self.samples
                .iter()
                .filter(can_be_played)
                .map(|sample| self.card(sample, services)),
        );
        if in_terminal {
            page.row(language_and_quit(services));
            return page;
        }
        page.rows[0].extend(language_and_quit(services));
        page.row(self.this_game_row(services));
        page.row([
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
                Go::open(Modes::new(edition, &self.current, services))
            }
            Message::Edition(edition) => {
                Go::play(Playing::start(Setup::named(edition, None, 0), services))
            }
            Message::Game(message) => Go::Game(message),
            Message::Bots => Go::open(Bots::new(&self.current)),
            Message::Records => Go::open(Records::new(&self.current, services)),
            Message::Settings => Go::open(SettingsScreen::new(&self.current)),
        }
    }

    fn back(&self) -> Go {
        if self.has_ended { Go::Back } else { Go::Resume }
    }
}
