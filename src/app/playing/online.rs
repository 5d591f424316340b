//! A round against a friend on another machine. It is never paused or saved, and is kept once it has a result.

use super::{Ask, GameScreen, Splits, copy_board};
use crate::app::finishing::{RecordOutcome, finish_game};
use crate::app::screen::Go;
use crate::app::screens::{Begin, Friends, Lobby, Menu, Results, Study};
use crate::app::services::Services;
use crate::app::table::Table;
use crate::frame::paint::theme::CARD;
use crate::frame::paint::{Canvas, Ink, rect};
use crate::frame::{Control, Phase, View};
use crate::game::Millis;
use crate::net::Room;
use crate::play::{Replay, Session, Setup};
use crate::store::GameId;
use crate::ui::Source;

/// The room for a line on how things stand with the friend.
const STATUS_HEIGHT: f32 = 26.0;

pub struct Online {
    table: Table,
    /// With both seats. During a round the table has only ours, and the room has the friend's.
    both: Setup,
    /// Set once the round has ended.
    standing: Option<RecordOutcome>,
}

impl Online {
    pub fn in_round(both: Setup, session: Session) -> Online {
        let mut table = Table::new(session);
        table.can_pause = false;
        // Even after our own top-out, the friend may turn out to have topped out first.
        table.has_an_end = false;
        table.heading = STATUS_HEIGHT;
        Online {
            table,
            both,
            standing: None,
        }
    }

    /// Both wells as they ended.
    pub fn after_round(replay: &Replay, services: &mut Services) -> Online {
        let mut online = Online::in_round(replay.setup.clone(), Session::resume(replay));
        let id = services.store.new_game_id();
        online.standing = Some(finish_game(id, &online.table.game.session, services));
        online.table.has_an_end = true;
        online
    }

    /// Our own well, while the round lasts.
    pub fn session(&mut self) -> Option<&mut Session> {
        self.standing
            .is_none()
            .then_some(&mut self.table.game.session)
    }

    /// Under a menu, pieces go on falling.
    pub fn run_unattended(&mut self, passed: Millis) {
        if self.standing.is_none() {
            self.table.game.run_clock(passed);
            self.table.game.finish_frame();
            self.table.game.take_events();
        }
    }

    pub fn play_again(&mut self, services: &mut Services) -> Go {
        if !services.has_open_room() {
            return Go::open(Friends::new(services));
        }
        services.get_ready();
        // The results would hide how things stand, and the boards that are about to start.
        self.table.has_shown_results |= self.standing.is_some();
        match services.room().is_some_and(|room| room.has_begun) {
            true => Go::Resume,
            false => Go::Stay,
        }
    }
}

impl GameScreen for Online {
    fn table(&self) -> &Table {
        &self.table
    }

    fn table_mut(&mut self) -> &mut Table {
        &mut self.table
    }

    fn show(&self, view: View, services: &Services, then: &mut dyn FnMut(&View)) {
        let live = services.room().and_then(Room::shown);
        let (setup, play) = match live {
            Some(play) if self.standing.is_none() => (&self.both, play),
            _ => (view.setup, view.play),
        };
        then(&View {
            setup,
            play,
            names: &services.names_in(setup),
            new_best: self.standing == Some(RecordOutcome::NewBest),
            remark: self.standing.and_then(RecordOutcome::remark),
            ..view
        })
    }

    /// A long one hangs down over the game.
    fn draw_beside(&self, canvas: &mut Canvas, services: &Services) {
        let stage = self.table.toolbar(services).stage;
        let Some((status, colour)) = services.room_status() else {
            return;
        };
        let ink = Ink::new(13.0, colour).within(stage.w - 32.0);
        let width = ink.width_of(&status) + 24.0;
        let height = ink.height_of(&status) + 4.0;
        let card = rect(
            stage.centre().0 - width / 2.0,
            stage.y - STATUS_HEIGHT + 3.0,
            width,
            height,
        );
        canvas.card(card, 10.0, CARD);
        canvas.paragraph((card.x + 12.0, card.y + 4.5), &status, ink);
    }

    fn use_control(&mut self, control: Control, _: Source, services: &mut Services) -> Go {
        match control {
            Control::Menu if services.has_open_room() => Go::open(Lobby),
            Control::Menu => Go::open(Menu::new(GameId::default(), &self.table, services)),
            Control::Restart | Control::PlayAgain => self.play_again(services),
            Control::Review if self.table.phase() == Phase::Ended => {
                self.answer(Ask::Review, services)
            }
            _ => Go::Stay,
        }
    }

    fn answer(&mut self, request: Ask, services: &mut Services) -> Go {
        match request {
            Ask::Watch => Study::of_this_game(self.table.timeline(), Begin::Playing, services),
            Ask::Review => Study::of_this_game(self.table.timeline(), Begin::AtTheCause, services),
            Ask::Results => {
                self.table.has_shown_results = true;
                Go::open(Results::new(
                    self.table.timeline(),
                    self.standing,
                    Splits::default(),
                    None,
                ))
            }
            Ask::CopyBoard => copy_board(&self.table, services),
            Ask::UndoRestart | Ask::End => Go::Stay,
        }
    }

    fn update(&mut self, services: &mut Services) -> Go {
        self.table.end_frame(services);
        match self.table.results_are_due() {
            true => self.answer(Ask::Results, services),
            false => Go::Stay,
        }
    }
}
