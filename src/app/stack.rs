//! Which screen is on top, and going from one to another.

use super::App;
use super::playing::{GameScreen, Online};
use super::screen::{Go, Open, Placing, Screen};
use super::screens::Confirm;
use super::services::Services;

/// Opening files one after another would otherwise pile up screens and games without end.
const MAX_SCREENS: usize = 8;
const MAX_GAMES_BELOW: usize = 4;

/// A game and the screens over it.
pub struct Level {
    game: Open<Box<dyn GameScreen>>,
    pub over: Vec<Box<Open>>,
}

impl App {
    pub(super) fn top(&self) -> &Open {
        match self.over.last() {
            Some(screen) => screen,
            None => &self.game,
        }
    }

    /// Lends the services to the top screen, and goes where it says.
    pub(super) fn with_top<G: Into<Go>>(
        &mut self,
        action: impl FnOnce(&mut Open, &mut Services) -> G,
    ) {
        let go = match self.over.last_mut() {
            Some(screen) => action(screen, &mut self.services),
            None => action(&mut self.game, &mut self.services),
        };
        self.go(go.into());
    }

    pub(super) fn go(&mut self, go: Go) {
        if !matches!(go, Go::Stay | Go::ScrollToTop | Go::Game(_)) {
            self.changes += 1;
        }
        match go {
            Go::Stay => {}
            Go::Back => {
                self.over.pop();
                self.go(Go::Refresh);
            }
            Go::Both(first, second) => {
                self.go(*first);
                self.go(*second);
            }
            Go::Refresh => self.with_top(|top, services| top.screen.refresh(services)),
            Go::ScrollToTop => self.with_top(|top, services| top.scroll(f32::MIN, services)),
            Go::Open(screen) => {
                self.with_top(Open::rest);
                self.over.truncate(MAX_SCREENS);
                self.over.push(screen);
            }
            Go::Play(game, placing)
                if game.as_a::<Online>().is_none() && self.services.has_a_friend() =>
            {
                self.go(Go::open(Confirm::LeaveRoom(Some(Go::Play(game, placing)))));
            }
            Go::Play(game, placing) => self.play(game, placing),
            Go::Leave => {
                if let Some(level) = self.below.pop() {
                    self.game.screen.leave(&mut self.services);
                    self.game = level.game;
                    self.over = level.over;
                    self.go(Go::Refresh);
                }
            }
            Go::LeaveRoom => {
                let next = self.leave_room();
                self.go(next);
            }
            Go::Ready => match self.game.screen.as_a_mut::<Online>() {
                Some(online) => {
                    let next = online.play_again(&mut self.services);
                    self.go(next);
                }
                None => self.services.get_ready(),
            },
            Go::Resume => {
                self.over.clear();
                let next = self.game.screen.resume(&mut self.services);
                self.go(next);
            }
            Go::Game(message) => {
                let next = self.game.screen.handle(message, &mut self.services);
                self.go(next);
            }
        }
    }

    fn play(&mut self, game: Box<dyn GameScreen>, placing: Placing) {
        if game.as_a::<Online>().is_none() {
            self.leave_room();
        }
        if let Placing::OnTop = placing {
            self.with_top(Open::rest);
        }
        let mut level = Level {
            game: std::mem::replace(&mut self.game, Open::new(game)),
            over: std::mem::take(&mut self.over),
        };
        let games_to_keep = match placing {
            Placing::Alone => 0,
            Placing::OnTop | Placing::Instead => MAX_GAMES_BELOW,
        };
        match placing {
            Placing::OnTop => self.below.push(level),
            Placing::Alone | Placing::Instead => level.game.screen.leave(&mut self.services),
        }
        while self.below.len() > games_to_keep {
            self.below.remove(0).game.screen.leave(&mut self.services);
        }
        self.game.screen.table_mut().is_on_top = !self.below.is_empty();
    }
}
