//! What every screen is: it owns its state, lists its items, gets their messages, and says where to go next.

use super::playing::{self, Playing};
use super::services::{Platform, Services};
use super::sharing;
use crate::frame::paint::{Canvas, Grid, Rect};
use crate::game::Millis;
use crate::play::Setup;
use crate::ui::{Cursor, Item, ItemUse, Key, Layout, Nav, Pointer, ScreenPage, Senders, Source};
use crate::words::Text;

pub trait Screen {
    /// What its items send.
    type Message: Clone;

    fn page<'a>(&'a self, services: &'a Services) -> ScreenPage<'a, Self::Message>;

    fn handle(&mut self, message: Self::Message, services: &mut Services) -> Go;

    /// A key or a button goes down. `None` leaves it to the menu. `focus` is what the item in focus sends.
    fn press(
        &mut self,
        _key: KeyPress,
        _focus: Option<Self::Message>,
        _services: &mut Services,
    ) -> Option<Go> {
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
        Go::Game(playing::Message::CopyBoard)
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
    /// Close the screen on top, and then go on.
    BackThen(Box<Go>),
    /// What is stored has changed under the screen on top.
    Refresh,
    Open(Box<dyn AnyScreen>),
    /// Close every screen, and play on.
    Resume,
    /// Close every screen, and play another game. With a friend in the room, it asks first.
    Play(Box<Playing>),
    LeaveRoomAndPlay(Box<Playing>),
    /// Pass a message to the game in play.
    Game(playing::Message),
}

impl Go {
    pub fn open(screen: impl Screen + 'static) -> Go {
        Go::Open(Box::new(Open::new(screen)))
    }

    pub fn play(game: Playing) -> Go {
        Go::Play(Box::new(game))
    }
}

impl From<()> for Go {
    fn from((): ()) -> Go {
        Go::Stay
    }
}

pub fn back_button<'a, M>(back: M, services: &Services) -> Item<'a, M> {
    Item::button(services.text(Text::Back), back).wide(72.0)
}

/// A page with a title and a Back button.
pub fn titled<'a, M>(title: String, back: M, services: &Services) -> ScreenPage<'a, M> {
    ScreenPage::headed(vec![Item::title(title), back_button(back, services)])
}

/// A screen, with the player's place on it.
pub struct Open<S> {
    pub screen: S,
    cursor: Cursor,
}

/// An open screen with its message type hidden, so that different ones can share a stack.
pub trait AnyScreen {
    fn draw(&self, canvas: &mut Canvas, services: &Services);
    fn write(&self, grid: &mut Grid, services: &Services);
    /// `None` if the key means nothing here.
    fn press(&mut self, key: KeyPress, services: &mut Services) -> Option<Go>;
    fn release(&mut self, source: Source);
    fn type_in(&mut self, typed: char);
    fn paste(&mut self, text: &str, services: &mut Services) -> Go;
    fn wants_every_key(&self) -> bool;
    /// Where its picture is, if it has one.
    fn stage(&self, services: &Services) -> Option<Rect>;
    fn point(&mut self, pointer: Pointer, services: &mut Services) -> Go;
    fn scroll(&mut self, by: f32, services: &Services);
    fn tick(&mut self, passed: Millis, services: &mut Services);
    fn end_frame(&mut self, services: &mut Services) -> Go;
    fn wake(&self, services: &Services) -> Option<Millis>;
    fn rest(&mut self, services: &mut Services);
    fn refresh(&mut self, services: &mut Services);
    fn copy(&self, services: &mut Services) -> Go;
    fn wants_room(&self) -> bool;
    fn setup(&self) -> Option<&Setup>;
    #[cfg(test)]
    fn describe(&self, services: &Services) -> super::tests::Description;
}

impl<S: Screen> Open<S> {
    pub fn new(screen: S) -> Self {
        Open {
            screen,
            cursor: Cursor::default(),
        }
    }

    fn message(&self, used: Option<ItemUse>, services: &Services) -> Option<S::Message> {
        let used = used?;
        let (senders, _) = Senders::take_from(self.screen.page(services));
        senders.message(used)
    }

    fn deliver(&mut self, used: Option<ItemUse>, services: &mut Services) -> Go {
        let message = self.message(used, services);
        message.map_or(Go::Stay, |message| self.screen.handle(message, services))
    }
}

fn layout<'a, S: Screen>(screen: &'a S, services: &'a Services) -> Layout<'a> {
    let (_, page) = Senders::take_from(screen.page(services));
    let device = &services.device;
    let in_terminal = device.platform == Platform::Terminal;
    let mut layout = Layout::new(page, device.area, in_terminal);
    layout.keep_clear(services.notices.height(device.area.0));
    layout
}

impl<S: Screen> AnyScreen for Open<S> {
    fn draw(&self, canvas: &mut Canvas, services: &Services) {
        self.cursor.draw(
            &layout(&self.screen, services),
            canvas,
            services.device.touch,
        );
    }

    fn write(&self, grid: &mut Grid, services: &Services) {
        self.cursor.write(&layout(&self.screen, services), grid);
    }

    fn press(&mut self, key: KeyPress, services: &mut Services) -> Option<Go> {
        let focus = self.cursor.focused(&layout(&self.screen, services));
        if let Some(go) = self
            .screen
            .press(key, self.message(focus, services), services)
        {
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
                Some(self.deliver(used, services))
            }
        }
    }

    fn release(&mut self, source: Source) {
        self.screen.release(source);
    }

    fn type_in(&mut self, typed: char) {
        self.screen.type_in(typed);
    }

    fn paste(&mut self, text: &str, services: &mut Services) -> Go {
        self.screen.paste(text, services)
    }

    fn wants_every_key(&self) -> bool {
        self.screen.wants_every_key()
    }

    fn stage(&self, services: &Services) -> Option<Rect> {
        let layout = layout(&self.screen, services);
        layout.stage.map(|_| layout.stage_area)
    }

    fn point(&mut self, pointer: Pointer, services: &mut Services) -> Go {
        let used = self.cursor.point(&layout(&self.screen, services), pointer);
        self.deliver(used, services)
    }

    fn scroll(&mut self, by: f32, services: &Services) {
        self.cursor.scroll_by(&layout(&self.screen, services), by);
    }

    fn tick(&mut self, passed: Millis, services: &mut Services) {
        self.screen.tick(passed, services);
    }

    fn end_frame(&mut self, services: &mut Services) -> Go {
        self.screen.end_frame(services)
    }

    fn wake(&self, services: &Services) -> Option<Millis> {
        self.screen.wake(services)
    }

    fn rest(&mut self, services: &mut Services) {
        self.cursor.forget_pointers();
        self.screen.rest(services);
    }

    fn refresh(&mut self, services: &mut Services) {
        self.screen.refresh(services);
    }

    fn copy(&self, services: &mut Services) -> Go {
        self.screen.copy(services)
    }

    fn wants_room(&self) -> bool {
        self.screen.wants_room()
    }

    fn setup(&self) -> Option<&Setup> {
        self.screen.other_game()
    }

    #[cfg(test)]
    fn describe(&self, services: &Services) -> super::tests::Description {
        super::tests::Description::of::<S>(&layout(&self.screen, services))
    }
}
