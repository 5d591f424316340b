//! The player's own games, and the rules and days that a report covers.

use crate::app::services::Services;
use crate::game::NamedRules;
use crate::import::Person;
use crate::report::opponents_of;
use crate::store::library::StoredGame;
use crate::store::records::{self, Entry};
use crate::store::{Figures, Summary};
use crate::ui::cycle;
use crate::words::Lang;
use std::cmp::Reverse;
use std::rc::Rc;

/// One of the player's matches, a round against a bot or a friend, or a game of `fire`.
pub struct OwnGame {
    pub entry: Entry,
    pub summary: Rc<Summary>,
    /// That of the person whom the report is about.
    pub side: usize,
    pub stamp: String,
    rules: NamedRules,
}

impl OwnGame {
    pub fn day(&self) -> &str {
        records::day(&self.stamp)
    }

    pub fn opponents(&self, lang: Lang) -> Vec<Person> {
        opponents_of(&self.summary, self.side, lang)
    }

    /// The same game from an opponent's side. `None` if they were not in it.
    fn for_opponent(self, person: &Person, lang: Lang) -> Option<OwnGame> {
        let others = (0..self.summary.sides.len()).filter(|&side| side != self.side);
        let (side, _) = others
            .zip(self.opponents(lang))
            .find(|(_, other)| other.key() == person.key())?;
        Some(OwnGame { side, ..self })
    }

    fn of(game: &StoredGame, services: &Services) -> Option<OwnGame> {
        let Figures::Known(summary) = &game.figures else {
            return None;
        };
        let is_against_another = summary.round.is_some_and(|round| round.is_against_another);
        if !game.counts() || !summary.is_current() {
            return None;
        }
        let is_a_match = summary.sides.len() >= 2 && (game.is_imported() || is_against_another);
        if !is_a_match && game.entry.category.mode.fire.is_none() {
            return None;
        }
        let mine = game.my_side(&services.settings.my_names)?;
        Some(OwnGame {
            entry: game.entry.clone(),
            summary: summary.clone(),
            side: summary.sides.element_offset(mine)?,
            stamp: services.store.date_of(game),
            rules: summary.rules.as_ref()?.parse().ok()?,
        })
    }
}

#[derive(Default)]
pub struct OwnGames {
    /// The oldest first.
    pub all: Vec<OwnGame>,
    /// These two are `None` until the player chooses them.
    rules: Option<NamedRules>,
    span: Option<[String; 2]>,
}

impl OwnGames {
    pub fn with_the_same_rules(&self) -> OwnGames {
        OwnGames {
            rules: Some(self.rules()),
            ..OwnGames::default()
        }
    }

    /// With `scouted`, only the games against that opponent, from their side.
    pub fn find_in(
        &mut self,
        library: &[StoredGame],
        scouted: Option<&Person>,
        services: &Services,
    ) {
        let own = |game| match scouted {
            Some(person) => OwnGame::of(game, services)?.for_opponent(person, services.lang()),
            None => OwnGame::of(game, services),
        };
        self.all = library.iter().rev().filter_map(own).collect();
        // The games that were chosen may have been deleted, or be someone else's now.
        self.rules = self.rules.filter(|rules| self.rule_sets().contains(rules));
        let days = self.days();
        if !self
            .span
            .iter()
            .flatten()
            .all(|day| days.contains(&day.as_str()))
        {
            self.span = None;
        }
    }

    fn under(&self, rules: NamedRules) -> impl Iterator<Item = &OwnGame> {
        self.all.iter().filter(move |game| game.rules == rules)
    }

    /// Those that have games, the most played first.
    fn rule_sets(&self) -> Vec<NamedRules> {
        let mut played = Vec::from(NamedRules::ALL);
        played.retain(|&rules| self.under(rules).next().is_some());
        played.sort_by_key(|&rules| Reverse(self.under(rules).count()));
        played
    }

    pub fn is_the_usual_choice(&self) -> bool {
        self.rules.is_none() && self.span.is_none()
    }

    pub fn rules(&self) -> NamedRules {
        self.rules
            .or_else(|| self.rule_sets().first().copied())
            .unwrap_or_default()
    }

    /// Each day with a game under these rules.
    fn days(&self) -> Vec<&str> {
        let mut days = Vec::from_iter(self.under(self.rules()).map(|game| game.day()));
        days.dedup();
        days
    }

    /// The first day and the last.
    pub fn span(&self) -> [&str; 2] {
        if let Some([from, to]) = &self.span {
            return [from, to];
        }
        let days = self.days();
        [days.first(), days.last()].map(|day| day.copied().unwrap_or_default())
    }

    /// Those that the report covers, each with its place in `all`.
    pub fn chosen(&self) -> impl Iterator<Item = (usize, &OwnGame)> {
        let rules = self.rules();
        let [from, to] = self.span();
        let games = self.all.iter().enumerate();
        games.filter(move |(_, game)| game.rules == rules && (from..=to).contains(&game.day()))
    }

    pub fn step_rules(&mut self, step: i32) {
        self.rules = Some(cycle(&self.rule_sets(), self.rules(), step));
        self.span = None;
    }

    /// `end` is 0 for the first day, and 1 for the last. The other end is pushed along.
    pub fn step_span(&mut self, end: usize, step: i32) {
        let mut span = self.span();
        span[end] = cycle(&self.days(), span[end], step);
        if span[0] > span[1] {
            span[1 - end] = span[end];
        }
        self.span = Some(span.map(String::from));
    }
}
