//! What the listed games add up to: the latest results, and the pace.

use crate::app::screens::charts::draw_trend;
use crate::app::services::Services;
use crate::frame::paint::theme::{ACCENT, DANGER, EDGE, GOOD, MUTED, TEXT};
use crate::frame::paint::{Ink, rect};
use crate::store::library::StoredGame;
use crate::ui::{Item, ScreenPage};
use crate::words::Text;

const LATEST: usize = 24;

/// `games` has the newest first. A narrow window has room only for the counts.
pub fn add<'a, M>(page: &mut ScreenPage<'a, M>, games: &[&StoredGame], services: &Services) {
    let lang = services.lang();
    let my_names = &services.settings.my_names;
    let mut results = Vec::from_iter(games.iter().filter_map(|game| game.is_won(my_names)));
    let won = results.iter().filter(|&&is_won| is_won).count();
    let mut counts = vec![lang.text(Text::GameCount(games.len()))];
    if !results.is_empty() {
        counts.push(lang.text(Text::WonAndLost(won, results.len() - won)));
    }
    page.row(counts.into_iter().map(Item::note));
    if !services.is_wide() {
        return;
    }
    let title = Ink::new(14.0, TEXT);
    results.truncate(LATEST);
    if !results.is_empty() {
        page.add(Item::chart(76.0, move |canvas, area| {
            canvas.text(
                (area.x, area.y + 12.0),
                &lang.text(Text::LatestResults),
                title,
            );
            let step = area.w / LATEST as f32;
            for (place, &is_won) in results.iter().rev().enumerate() {
                // A win stands higher, so that colour is not the only sign.
                let (top, colour) = if is_won { (34.0, GOOD) } else { (50.0, DANGER) };
                let mark = rect(area.x + step * place as f32, area.y + top, step - 3.0, 14.0);
                canvas.card(mark, 3.0, colour);
            }
        }));
    }
    let own_sides = games.iter().filter_map(|game| game.my_side(my_names));
    let paces = Vec::from_iter(
        own_sides
            .take(LATEST)
            .map(|side| side.pieces_per_second() as f32),
    );
    if paces.len() > 1 {
        page.add(Item::chart(170.0, move |canvas, area| {
            let fastest = paces.iter().copied().fold(0.1, f32::max);
            let peak = lang.text(Text::Peak(fastest));
            canvas.text((area.x, area.y + 12.0), &lang.text(Text::Pace), title);
            canvas.text(
                (area.right(), area.y + 12.0),
                &peak,
                Ink::new(13.0, MUTED).right(),
            );
            let chart = rect(area.x, area.y + 42.0, area.w, area.h - 58.0);
            let heights = Vec::from_iter(paces.iter().rev().map(|pace| Some(pace / fastest)));
            canvas.rule(rect(chart.x, chart.bottom(), chart.w, 1.0), EDGE);
            draw_trend(canvas, chart, &heights, ACCENT);
        }));
    }
}
