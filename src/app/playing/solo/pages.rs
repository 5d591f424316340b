//! Following a fumen's pages.

use super::Solo;
use crate::app::screen::Go;
use crate::app::services::Services;
use crate::formats::fumen::Lesson;
use crate::frame::Teaching;
use crate::frame::paint::theme::{GOLD, ORANGE};
use crate::game::Lock;
use crate::words::{Lang, Text};

impl Solo {
    /// A page that has a board of its own is played as a new game.
    pub(super) fn turn_to_a_redrawn_page(
        &mut self,
        lock: &Lock,
        services: &mut Services,
    ) -> Option<Go> {
        let lesson = self.lesson.as_ref()?;
        let play = self.table.game.play();
        let next = lesson.redrawn(play.pieces(0) as usize, lock.block, play.well())?;
        self.saver.finish(&mut self.table.game.session, services);
        Some(Go::replace(Solo::follow(next, services)))
    }

    /// `None` once the pages are done, or the player has turned them off.
    pub(super) fn page_of(&self, lesson: &Lesson, lang: Lang) -> Option<Teaching> {
        let placed = self.play().pieces(0) as usize;
        let well = self.play().well();
        let piece = lesson.piece(placed, well);
        let remark = match piece {
            None => Some((lang.text(Text::OffThePages), ORANGE)),
            Some(block) => {
                (block.kind != well.block().kind).then(|| (lang.text(Text::HoldFirst), GOLD))
            }
        };
        let page = lesson.first + placed + 1;
        (self.hint.is_constant && page <= lesson.length()).then(|| Teaching {
            caption: lang.text(Text::PageOf {
                page,
                pages: lesson.length(),
            }),
            remark,
            outlines: Vec::from_iter(piece),
            strength: 1.0,
            ..Teaching::default()
        })
    }
}
