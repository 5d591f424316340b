//! The page on sprints.

use super::{Message, cards};
use crate::app::services::Services;
use crate::frame::paint::theme::{ACCENT, GOLD};
use crate::jobs::Job;
use crate::report::sprints::{LATEST, Sprint, Sprints};
use crate::store::library::StoredGame;
use crate::store::records::Unranked;
use crate::ui::{Item, ScreenPage};
use crate::words::{Lang, Text};

/// Reads the player's quickest sprint and their newest. `library` has the newest first.
pub fn read(library: &[StoredGame], services: &Services) -> Job<Option<Sprints>> {
    let names = &services.settings.my_names;
    let is_own_sprint = |game: &&StoredGame| {
        let is_one = game.figures.summary().is_some_and(|summary| {
            summary.may_be_a_sprint() && matches!(summary.unranked, None | Some(Unranked::Imported))
        });
        let is_named = game.sides().iter().any(|side| side.person.has_a_name());
        is_one && game.counts() && (!is_named || names.is_empty() || game.my_side(names).is_some())
    };
    let sprints = Vec::from_iter(library.iter().filter(is_own_sprint));
    let older = sprints.iter().skip(LATEST);
    let best_of_the_older = older.min_by_key(|game| game.sides()[0].ms);
    let wanted = best_of_the_older
        .into_iter()
        .chain(sprints.iter().take(LATEST).rev());
    let entries = Vec::from_iter(wanted.map(|game| game.entry.clone()));
    services.store.job(async move |store, progress| {
        let mut runs = Vec::new();
        for entry in &entries {
            store.fetch(entry).await;
            runs.extend(
                store
                    .open_replay(entry)
                    .ok()
                    .and_then(|replay| Sprint::of(&replay)),
            );
            progress.pause().await;
        }
        Sprints::of(&runs)
    })
}

pub fn add_to(page: &mut ScreenPage<Message>, sprints: Option<&Sprints>, lang: Lang) {
    let Some(sprints) = sprints else {
        return page.add(Item::note(lang.text(Text::NoSprintsYet)));
    };
    let [usual, best] = sprints.tables(lang);
    page.row([
        cards::table(usual, ACCENT, lang),
        cards::table(best, GOLD, lang),
    ]);
    page.add(Item::note(lang.text(Text::AboutSprintSeconds)));
    page.add(Item::button(lang.text(Text::Export), Message::Export));
}
