//! Who played. A person is their user id, where the file has one, because people change their names.

use crate::formats::text::{folded, is_same_name};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;

#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
pub struct Person {
    /// Empty in a game of ours, and in Jstris.
    pub name: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// Only `People` knows these.
    #[serde(skip)]
    old_names: Vec<String>,
}

impl Person {
    pub fn new(name: String, id: Option<String>) -> Person {
        Person {
            name,
            id,
            old_names: Vec::new(),
        }
    }

    /// The same for one person, and for no other.
    pub fn key(&self) -> String {
        match &self.id {
            Some(id) => format!("id:{id}"),
            None => format!("name:{}", folded(&self.name)),
        }
    }

    pub fn is(&self, other: &Person) -> bool {
        self.key() == other.key()
    }

    pub fn has_a_name(&self) -> bool {
        !self.name.trim().is_empty()
    }

    pub fn is_called(&self, name: &str) -> bool {
        is_same_name(&self.name, name) || self.old_names.iter().any(|old| is_same_name(old, name))
    }

    pub fn is_one_of(&self, names: &[String]) -> bool {
        names.iter().any(|name| self.is_called(name))
    }
}

/// Everyone in some games who has a user id, under their newest name.
#[derive(Default)]
pub struct People {
    by_id: HashMap<String, Person>,
    id_by_name: HashMap<String, String>,
}

impl People {
    /// Each comes with the time of a game, if that is known.
    pub fn of<'a>(seen: impl Iterator<Item = (Option<i64>, &'a Person)>) -> People {
        let mut seen = Vec::from_iter(seen.filter(|(_, person)| person.has_a_name()));
        seen.sort_by_key(|&(time, _)| std::cmp::Reverse(time));
        let with_ids = || {
            let people = seen.iter().map(|&(_, person)| person);
            people.filter_map(|person| Some((person.id.as_ref()?, person)))
        };
        let mut people = People::default();
        // A name that has passed to someone else finds the one who has it now, so the newest names go first.
        for (id, person) in with_ids() {
            if !people.by_id.contains_key(id) {
                people.by_id.insert(id.clone(), person.clone());
                people.claim_name(id, &person.name);
            }
        }
        for (id, person) in with_ids() {
            if people.claim_name(id, &person.name)
                && let Some(newest) = people.by_id.get_mut(id)
            {
                newest.old_names.push(person.name.clone());
            }
        }
        people
    }

    /// Returns whether the name was free.
    fn claim_name(&mut self, id: &str, name: &str) -> bool {
        let name = folded(name);
        let is_free = !self.id_by_name.contains_key(&name);
        if is_free {
            self.id_by_name.insert(name, id.into());
        }
        is_free
    }

    /// Gives a person from one file their newest name, and all their old ones.
    pub fn recognise(&self, person: &mut Person) {
        let by_name = || self.id_by_name.get(&folded(&person.name));
        let id = person.id.as_ref().or_else(by_name);
        if let Some(known) = id.and_then(|id| self.by_id.get(id)) {
            *person = known.clone();
        }
    }
}

/// Each person who has a name, and how often they come. The most frequent is first, and then the first seen.
pub fn count_people<'a>(people: impl Iterator<Item = &'a Person>) -> Vec<(Person, usize)> {
    let mut counts: Vec<(Person, usize)> = Vec::new();
    let mut places = HashMap::new();
    for person in people.filter(|person| person.has_a_name()) {
        let place = *places.entry(person.key()).or_insert(counts.len());
        if place == counts.len() {
            counts.push((person.clone(), 0));
        }
        counts[place].1 += 1;
    }
    counts.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
    counts
}
