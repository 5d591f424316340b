//! What the listed games add up to: the latest results, and the pace.

use crate::app::screens::charts::draw_paces;
use crate::app::services::Services;
use crate::frame::paint::theme::{ACCENT, DANGER, GOOD, TEXT};
use crate::frame::paint::{Canvas, Ink, Rect, rect};
use crate::store::library::StoredGame;
use crate::ui::{Item, ScreenPage};
use crate::words::{Lang, Text};

const LATEST: usize = 24;

#[derive(Default)]
pub struct Overview {
    games: usize,
    won: usize,
    lost: usize,
    /// Of the latest games, the oldest first: whether each was won, and its pieces a second.
    results: Vec<bool>,
    paces: Vec<f32>,
}

impl Overview {
    /// `games` has the newest first.
    pub fn of(games: &[&StoredGame], my_names: &[String]) -> Overview {
        let mut results = Vec::from_iter(games.iter().filter_map(|game| game.is_won(my_names)));
        let won = results.iter().filter(|&&is_won| is_won).count();
        let lost = results.len() - won;
        results.truncate(LATEST);
        results.reverse();
        let own_sides = games.iter().filter_map(|game| game.my_side(my_names));
        let mut paces = Vec::from_iter(
            own_sides
                .filter(|side| side.pieces > 0)
                .take(LATEST)
                .map(|side| side.pieces_per_second() as f32),
        );
        paces.reverse();
        Overview {
            games: games.len(),
            won,
            lost,
            results,
            paces,
        }
    }

    /// A narrow window has room only for the counts.
    pub fn add_to<'a, M>(&'a self, page: &mut ScreenPage<'a, M>, services: &Services) {
        let lang = services.lang();
        let mut counts = vec![lang.text(Text::GameCount(self.games))];
        if !self.results.is_empty() {
            counts.push(lang.text(Text::WonAndLost(self.won, self.lost)));
        }
        page.row(counts.into_iter().map(Item::note));
        if !services.is_wide() {
            return;
        }
        if !self.results.is_empty() {
            page.add(Item::chart(76.0, move |canvas, area| {
                self.draw_results(canvas, area, lang)
            }));
        }
        if self.paces.len() > 1 {
            page.add(Item::chart(170.0, move |canvas, area| {
                draw_paces(canvas, area, &[(&self.paces, ACCENT)], lang);
            }));
        }
    }

    fn draw_results(&self, canvas: &mut Canvas, area: Rect, lang: Lang) {
        let title = lang.text(Text::LatestResults);
        canvas.text((area.x, area.y + 12.0), &title, Ink::new(14.0, TEXT));
        let step = area.w / LATEST as f32;
        for (place, &is_won) in self.results.iter().enumerate() {
            // A win stands higher, so that colour is not the only sign.
            let (top, colour) = if is_won { (34.0, GOOD) } else { (50.0, DANGER) };
            let mark = rect(area.x + step * place as f32, area.y + top, step - 3.0, 14.0);
            canvas.card(mark, 3.0, colour);
        }
    }
}
