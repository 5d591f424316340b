//! One game's row: the opponent or the mode, the score, and under them the date, the result and the pace.

use crate::app::screens::names::readable;
use crate::app::services::Services;
use crate::frame::paint::theme::{ACCENT, DANGER, GOOD, MUTED};
use crate::frame::{clock, figure};
use crate::store::library::StoredGame;
use crate::store::records::{self, Category, Unranked};
use crate::store::summary::{Side, Source};
use crate::store::{Figures, Summary};
use crate::ui::Item;
use crate::words::{Lang, Text};

pub fn row<'a, M>(game: &StoredGame, services: &Services) -> Item<'a, M> {
    let lang = services.lang();
    let my_names = &services.settings.my_names;
    let date = Some(services.store.date_of(game)).filter(|date| date != records::UNDATED);
    let mut details = Vec::from_iter(date.map(|date| records::day(&date).to_owned()));
    let Some(summary) = game.figures.summary() else {
        if matches!(game.figures, Figures::Unreadable) {
            details.push(lang.text(Text::Unreadable));
        }
        let title = game.entry.category.title(lang);
        return Item::entry(title, details.join(" · "), String::new()).coloured(MUTED);
    };
    let mine = game.my_side(my_names);
    let first = mine.unwrap_or(&summary.sides[0]);
    let others = summary
        .sides
        .iter()
        .filter(|side| !std::ptr::eq(*side, first));
    let rival = others.clone().max_by_key(|side| side.wins);
    let rivals = Vec::from_iter(others.map(|side| readable(&side.person.name))).join(", ");
    let is_won = game.is_won(my_names);
    details.extend(is_won.map(|is_won| lang.text(if is_won { Text::Won } else { Text::Lost })));
    if first.pieces > 0 {
        details.push(format!("{:.2} PPS", first.pieces_per_second()));
    }
    let is_left_out =
        summary.rounds_left_out > 0 && first.fight.is_none_or(|fight| fight.rounds == 0);
    if is_left_out {
        details.push(lang.text(Text::NotReproduced));
    }
    if let Some(why @ (Unranked::Helped(_) | Unranked::GivenPosition | Unranked::NotFinished)) =
        summary.unranked
    {
        details.push(lang.text(why.text()));
    }
    let category = category_of(summary);
    let title = match (&summary.source, rival) {
        (Source::Ours(_), _) => {
            category.title_against(summary.round.map(|round| round.rival), lang)
        }
        (Source::Other(source), None) => format!("{source} {}", readable(&first.person.name)),
        (Source::Other(_), Some(_)) if mine.is_some() => lang.text(Text::Against(&rivals)),
        (Source::Other(_), Some(_)) => format!("{} · {rivals}", readable(&first.person.name)),
    };
    let score = match (game.entry.figure, rival) {
        (_, Some(rival)) if category == Category::IMPORTED => {
            format!("{} : {}", first.wins, rival.wins)
        }
        _ if let Some(round) = summary.round => format!("{} : {}", round.tally[0], round.tally[1]),
        (Some(figure), _) => category.mode.show(figure),
        (None, _) if is_left_out => String::new(),
        (None, _) => unranked_score(category, first, lang),
    };
    let pin = if game.is_pinned { "★ " } else { "" };
    let colour = match is_won {
        Some(true) => GOOD,
        Some(false) => DANGER,
        None => ACCENT,
    };
    Item::entry(format!("{pin}{title}"), details.join(" · "), score).marked(colour)
}

/// What was played. A replay of ours that came as a file is stored as an import, but has a mode all the same.
fn category_of(summary: &Summary) -> Category {
    match &summary.source {
        Source::Ours(name) => Category::named(name).unwrap_or(Category::IMPORTED),
        Source::Other(_) => Category::IMPORTED,
    }
}

fn unranked_score(category: Category, side: &Side, lang: Lang) -> String {
    if category.mode.is_timed() || category == Category::IMPORTED {
        format!(
            "{} · {}",
            lang.text(Text::RowCount(side.rows)),
            clock(side.ms, 0)
        )
    } else {
        figure(side.score)
    }
}
