//! An unfinished game as a card: its picture, and how far it has come.

use super::services::Services;
use crate::frame::{self, View, clock, figure};
use crate::game::Levels;
use crate::play::{Play, Replay};
use crate::store::records::{self, Category};
use crate::ui::Item;
use crate::words::Text;

/// Whether a game's pieces must be hidden while its clock stands still.
pub fn is_secret(replay: &Replay) -> bool {
    let has_gravity = replay.setup.mode.levels != Levels::Weightless;
    frame::style(replay.setup.edition).hides_when_paused
        && has_gravity
        && records::disqualification(replay).is_none()
}

pub fn unfinished_game<'a, M>(
    replay: &'a Replay,
    play: &'a Play,
    services: &Services,
) -> Item<'a, M> {
    let lang = services.lang();
    let mut view = View::of(&replay.setup, play, lang);
    view.hides_pieces = is_secret(replay);
    view.countdown = 0;
    let [left, right] = view.tally();
    let standing = if !replay.setup.is_solo() {
        format!("{left} : {right}")
    } else if play.mode.is_timed() {
        lang.text(Text::RowCount(play.rows_towards_goal()))
    } else {
        lang.text(Text::ScoreSoFar(&figure(play.well().status().score)))
    };
    let detail = lang.text(Text::ContinueFrom {
        standing: &standing,
        time: &clock(play.now(), 0),
    });
    Item::card(
        Category::of(&replay.setup)
            .title_against(replay.setup.players.get(1).map(|rival| rival.driver), lang),
        detail,
        move |canvas, area| frame::draw_picture(canvas, area, &view),
    )
}
