//! Which of the library's games are shown.

use crate::app::screens::names::readable;
use crate::import::{Person, count_people};
use crate::store::library::StoredGame;
use crate::ui::cycle;
use crate::words::{Lang, Text};

#[derive(Clone, Copy, Default, PartialEq)]
enum Kind {
    #[default]
    All,
    Matches,
    Solo,
    Imported,
    PlayedHere,
    Pinned,
}

#[derive(Default)]
pub struct Filter {
    kind: Kind,
    is_won: Option<bool>,
    opponent: Option<Person>,
}

impl Filter {
    pub fn lets_through(&self, game: &StoredGame, my_names: &[String]) -> bool {
        let is_of_kind = match self.kind {
            Kind::All => true,
            Kind::Matches => game.sides().len() > 1,
            Kind::Solo => game.sides().len() == 1,
            Kind::Imported => game.is_imported(),
            Kind::PlayedHere => !game.is_imported(),
            Kind::Pinned => game.is_pinned,
        };
        let has_result = self.is_won.is_none() || self.is_won == game.is_won(my_names);
        let has_opponent = self.opponent.as_ref().is_none_or(|person| {
            let mut opponents = game.opponents(my_names);
            opponents.any(|side| side.person.is(person))
        });
        is_of_kind && has_result && has_opponent
    }

    pub fn step_kind(&mut self, step: i32) {
        use Kind::*;
        self.kind = cycle(
            &[All, Matches, Solo, Imported, PlayedHere, Pinned],
            self.kind,
            step,
        );
    }

    pub fn step_result(&mut self, step: i32) {
        self.is_won = cycle(&[None, Some(true), Some(false)], self.is_won, step);
    }

    /// The most frequent opponent comes first.
    pub fn step_opponent(&mut self, step: i32, games: &[StoredGame], my_names: &[String]) {
        let sides = games.iter().flat_map(|game| game.opponents(my_names));
        let people = count_people(sides.map(|side| &side.person));
        let mut choices = vec![None];
        choices.extend(people.iter().map(|(person, _)| Some(person)));
        self.opponent = cycle(&choices, self.opponent.as_ref(), step).cloned();
    }

    pub fn choose_opponent(&mut self, person: Person) {
        self.opponent = Some(person);
    }

    pub fn kind_name(&self, lang: Lang) -> String {
        lang.text(match self.kind {
            Kind::All => Text::AllGames,
            Kind::Matches => Text::Matches,
            Kind::Solo => Text::SoloGames,
            Kind::Imported => Text::Imported,
            Kind::PlayedHere => Text::PlayedHere,
            Kind::Pinned => Text::PinnedGames,
        })
    }

    pub fn result_name(&self, lang: Lang) -> String {
        lang.text(match self.is_won {
            None => Text::AnyResult,
            Some(true) => Text::Won,
            Some(false) => Text::Lost,
        })
    }

    pub fn opponent_name(&self, lang: Lang) -> String {
        match &self.opponent {
            None => lang.text(Text::AnyOpponent),
            Some(person) => lang.text(Text::Against(&readable(&person.name))),
        }
    }
}
