//! What every screen is: it owns its state, lists its items, gets their messages, and says where to go next.

use super::launch::BoardPlace;
use super::playing::{self, Ask, Drill, GameScreen};
use super::services::{Platform, Services};
use super::sharing;
use crate::frame::paint::{Canvas, Grid, Rect};
use crate::game::Millis;
use crate::play::Setup;
use crate::train::Course;
use crate::ui::{Cursor, Item, ItemUse, Key, Layout, Nav, Pointer, ScreenPage, Senders, Source};
use crate::words::Text;

pub trait Screen {
    /// What its items send.
    type Message: Clone
    where
        Self: Sized;

    fn page<'a>(&'a self, services: &'a Services) -> ScreenPage<'a, Self::Message>
    where
        Self: Sized;

    fn handle(&mut self, message: Self::Message, services: &mut Services) -> Go
    where
        Self: Sized;

    /// A key or a button goes down. `None` leaves it to the menu. `focus` is what the item in focus sends.
    fn press(
        &mut self,
        _key: KeyPress,
        _focus: Option<Self::Message>,
        _services: &mut Services,
    ) -> Option<Go>
    where
        Self: Sized,
    {
        None
    }

    fn release(&mut self, _source: Source) {}

    /// A key has typed a character.
    fn type_in(&mut self, _typed: char) {}

    fn paste(&mut self, text: &str, services: &mut Services) -> Go {
        sharing::paste(text, services)
    }

    /// Whether it takes even F11, shortcuts and the keys that have no name.
    fn wants_every_key(&self) -> bool {
        false
    }

    /// Time has passed. This comes before a frame's inputs, and `end_frame` after them.
    fn tick(&mut self, _passed: Millis, _services: &mut Services) {}

    fn end_frame(&mut self, _services: &mut Services) -> Go {
        Go::Stay
    }

    /// How long until its picture changes by itself.
    fn wake(&self, _services: &Services) -> Option<Millis> {
        None
    }

    /// The window has lost the focus, or another screen has opened over this one.
    fn rest(&mut self, _services: &mut Services) {}

    /// A screen over this one has closed, and may have changed what is stored.
    fn refresh(&mut self, _services: &mut Services) {}

    /// The player has asked to copy the board in view.
    fn copy(&self, _services: &mut Services) -> Go {
        Go::Game(Ask::CopyBoard.into())
    }

    /// Where Esc leads.
    fn back(&self) -> Go {
        Go::Back
    }

    /// Whether the desktop's window should grow for it.
    fn wants_room(&self) -> bool {
        false
    }

    /// The game that it shows, if that is not the one in play.
    fn other_game(&self) -> Option<&Setup> {
        None
    }

    /// Where a reload of the page should open the board.
    fn board_place(&self) -> Option<BoardPlace> {
        None
    }
}

#[derive(Clone, Copy)]
pub struct KeyPress {
    pub source: Source,
    /// It comes from the system's key repeat.
    pub repeats: bool,
}

pub enum Go {
    Stay,
    Back,
    Both(Box<Go>, Box<Go>),
    /// What is stored has changed under the screen on top.
    Refresh,
    ScrollToTop,
    Open(Box<Open>),
    /// Close every screen, and play on.
    Resume,
    /// Play another game. With a friend in the room, it asks first.
    Play(Box<dyn GameScreen>, Placing),
    /// Leave a game that is on top of a screen, and go back to that screen.
    Leave,
    LeaveRoom,
    /// Tell the friend in the room that we are ready.
    Ready,
    /// Pass a message to the game in play.
    Game(playing::Message),
}

/// Where a new game goes.
pub enum Placing {
    /// Every other game and screen closes.
    Alone,
    /// Over the screen that started it.
    OnTop,
    /// In the place of the game in play.
    Instead,
}

impl Go {
    pub fn then(self, next: Go) -> Go {
        Go::Both(self.into(), next.into())
    }

    pub fn open(screen: impl Screen + 'static) -> Go {
        Go::Open(Box::new(Open::new(screen)))
    }

    pub fn play(game: impl GameScreen) -> Go {
        Go::Play(Box::new(game), Placing::Alone)
    }

    pub fn play_on_top(game: impl GameScreen) -> Go {
        Go::Play(Box::new(game), Placing::OnTop)
    }

    pub fn replace(game: impl GameScreen) -> Go {
        Go::Play(Box::new(game), Placing::Instead)
    }

    pub fn drill(course: Course, services: &mut Services) -> Go {
        Go::play_on_top(Drill::new(course, services))
    }
}

impl From<()> for Go {
    fn from((): ()) -> Go {
        Go::Stay
    }
}

/// A page with a title and a Back button.
pub fn titled<'a, M>(title: String, services: &Services) -> ScreenPage<'a, M> {
    let back = Item::back_button(services.text(Text::Back));
    ScreenPage::headed(vec![Item::title(title), back])
}

/// The part of a screen that uses its messages, with their type hidden, so that different screens can share a stack.
pub trait AnyScreen: Screen {
    fn silent_page<'a>(&'a self, services: &'a Services) -> ScreenPage<'a, ()>;
    fn use_item(&mut self, used: Option<ItemUse>, services: &mut Services) -> Go;
    fn offer_key(
        &mut self,
        key: KeyPress,
        focus: Option<ItemUse>,
        services: &mut Services,
    ) -> Option<Go>;
    #[cfg(test)]
    fn name(&self) -> &'static str {
        std::any::type_name::<Self>()
    }
}

fn message_of<S: Screen>(
    screen: &S,
    used: Option<ItemUse>,
    services: &Services,
) -> Option<S::Message> {
    let used = used?;
    let (senders, _) = Senders::take_from(screen.page(services));
    senders.message(used)
}

impl<S: Screen> AnyScreen for S {
    fn silent_page<'a>(&'a self, services: &'a Services) -> ScreenPage<'a, ()> {
        Senders::take_from(self.page(services)).1
    }

    fn use_item(&mut self, used: Option<ItemUse>, services: &mut Services) -> Go {
        match message_of(self, used, services) {
            Some(message) => self.handle(message, services),
            None if matches!(used, Some(ItemUse::Back)) => self.back(),
            None => Go::Stay,
        }
    }

    fn offer_key(
        &mut self,
        key: KeyPress,
        focus: Option<ItemUse>,
        services: &mut Services,
    ) -> Option<Go> {
        self.press(key, message_of(self, focus, services), services)
    }
}

/// A screen, with the player's place on it.
pub struct Open<S: ?Sized = dyn AnyScreen> {
    cursor: Cursor,
    pub screen: S,
}

impl<S> Open<S> {
    pub fn new(screen: S) -> Self {
        Open {
            screen,
            cursor: Cursor::default(),
        }
    }
}

pub fn layout<'a>(screen: &'a dyn AnyScreen, services: &'a Services) -> Layout<'a> {
    let device = &services.device;
    let in_terminal = device.platform == Platform::Terminal;
    let mut layout = Layout::new(screen.silent_page(services), device.area, in_terminal);
    layout.keep_clear(services.notices.height(device.area.0));
    layout
}

impl Open {
    pub fn draw(&self, canvas: &mut Canvas, services: &Services) {
        self.cursor.draw(
            &layout(&self.screen, services),
            canvas,
            services.device.touch,
        );
    }

    pub fn write(&self, grid: &mut Grid, services: &Services) {
        self.cursor.write(&layout(&self.screen, services), grid);
    }

    /// `None` if the key means nothing here.
    pub fn press(&mut self, key: KeyPress, services: &mut Services) -> Option<Go> {
        let focus = self.cursor.focused(&layout(&self.screen, services));
        if let Some(go) = self.screen.offer_key(key, focus, services) {
            return Some(go);
        }
        services.device.touch = false;
        let page_height = services.device.area.1;
        match key.source {
            Source::Key(Key::PageDown) => self.scroll(page_height / 2.0, services),
            Source::Key(Key::PageUp) => self.scroll(-page_height / 2.0, services),
            Source::Key(Key::Tab) => {
                let is_shifted =
                    services.device.holds(Key::LeftShift) || services.device.holds(Key::RightShift);
                let step = if is_shifted { -1 } else { 1 };
                self.cursor.tab(&layout(&self.screen, services), step);
            }
            _ => {}
        }
        match key.source.nav()? {
            Nav::Confirm | Nav::Back if key.repeats => Some(Go::Stay),
            Nav::Back => Some(self.screen.back()),
            nav => {
                let used = self.cursor.navigate(&layout(&self.screen, services), nav);
                Some(self.screen.use_item(used, services))
            }
        }
    }

    pub fn room_for_notices(&self, services: &Services) -> Option<Rect> {
        layout(&self.screen, services).room_for_notices()
    }

    pub fn point(&mut self, pointer: Pointer, is_second_tap: bool, services: &mut Services) -> Go {
        let used = self
            .cursor
            .point(&layout(&self.screen, services), pointer, is_second_tap);
        self.screen.use_item(used, services)
    }

    pub fn scroll(&mut self, by: f32, services: &Services) {
        self.cursor.scroll_by(&layout(&self.screen, services), by);
    }

    pub fn rest(&mut self, services: &mut Services) {
        self.cursor.forget_pointers();
        self.screen.rest(services);
    }
}
