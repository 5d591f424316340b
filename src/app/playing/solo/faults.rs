//! What a finesse fault does in sprint and zen.

use super::{Solo, Splits};
use crate::app::live::LiveGame;
use crate::app::notices::Notices;
use crate::app::screen::Go;
use crate::app::services::Services;
use crate::game::{Action, Lock};
use crate::play::{Help, Mode, Recording, Session, finesse};
use crate::store::settings::OnFault;

impl Solo {
    pub(super) fn answer_finesse_fault(&mut self, lock: &Lock, services: &mut Services) -> Go {
        let mode = self.play().mode;

        let applies = (mode == Mode::ZEN || Mode::SPRINTS.contains(&mode))
            && self.setup().is_person(0)
            && services.can_judge_finesse()
            && !self.play().is_over();
        let steering = self.play().seats[0].figures.last_steering;
        let answer = services.settings.on_finesse_fault;
        let Some(keys) =
            finesse::better_keys(lock, steering).filter(|_| applies && answer != OnFault::Nothing)
        else {
            return Go::Stay;
        };
        let advice = finesse::advice(steering.presses, keys, services.lang());
        services.notices.show(advice, Notices::BRIEFLY);
        match answer {
            OnFault::Restart => return self.again(services),
            _ if mode.has_undo => self.table.game.session.tap(0, Action::Undo),
            _ => self.take_back_last_piece(),
        }
        Go::Stay
    }

    /// A race has no undo, so its recording is cut back, clock and all.
    fn take_back_last_piece(&mut self) {
        let timeline = self.table.timeline();
        let mut appeared = None;
        timeline.each_piece(0, &mut |played| appeared = Some(played.appeared));
        if let Some(mark) = appeared {
            self.table.game = LiveGame::new(Session::resume(&timeline.up_to(mark)));
            self.table.game.session.note_help(Help::Undo);
            self.hint.forget();
            let kept = self.table.timeline();
            self.splits = Splits::of(self.play().mode, kept.landmarks());
        }
    }
}
