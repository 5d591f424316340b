//! A match from another game: its rounds, their players and their figures.

use super::viewer::{StoredReplay, Viewer};
use crate::app::screen::{Go, Screen, titled};
use crate::app::services::Services;
use crate::frame::clock;
use crate::frame::paint::{has_glyph, theme};
use crate::import::{Import, Story};
use crate::store::records::Entry;
use crate::ui::{Item, Page};
use crate::words::{Lang, Text};
use std::rc::Rc;

pub struct Rounds {
    import: Rc<Import>,
    entry: Option<Entry>,
}

#[derive(Clone)]
pub enum Message {
    Back,
    /// A round and a player, from 1.
    Watch(usize, usize),
}

/// A name with letters that the font lacks gets the player's number before those that it has.
fn readable_name(story: &Story, player: usize, lang: Lang) -> String {
    let shown: String = story
        .name
        .chars()
        .filter(|&character| has_glyph(character))
        .collect();
    if shown == story.name && !shown.trim().is_empty() {
        return shown;
    }
    format!("{} {shown}", lang.text(Text::PlayerNumber(player)))
        .trim()
        .into()
}

fn figures(story: &Story, lang: Lang) -> String {
    let seconds = story.length.max(1000) as f64 / 1000.0;
    lang.text(Text::ImportFigures {
        pieces: story.pieces(),
        rows: story.lines(),
        pace: &format!("{:.2}", story.pieces() as f64 / seconds),
        attack: &format!("{:.1}", 60.0 * story.attack() as f64 / seconds),
    })
}

impl Rounds {
    pub fn new(import: Import, entry: Option<Entry>) -> Rounds {
        Rounds {
            import: Rc::new(import),
            entry,
        }
    }

    pub fn is_a_match(&self) -> bool {
        self.import.is_a_match()
    }

    pub fn watch(&self, round: usize, player: usize, services: &Services) -> Go {
        let Ok(scene) = self.import.scene(round, player) else {
            return Go::Stay;
        };
        let rival = if player == 1 { 2 } else { 1 };
        let players = scene.stories().iter().zip([player, rival]);
        let names = players
            .map(|(story, player)| readable_name(story, player, services.lang()))
            .collect();
        let entry = self
            .entry
            .clone()
            .filter(|entry| services.store.replays().contains(entry));
        let stored = entry.map(|entry| StoredReplay::new(entry, services));
        Go::open(Viewer::of_import(self.import.clone(), scene, names, stored))
    }

    /// Each player's wins, most first.
    fn tally(&self, lang: Lang) -> String {
        let last = &self.import.rounds[self.import.rounds.len() - 1];
        let mut wins = Vec::new();
        for (player, story) in (1..).zip(last) {
            wins.push((
                story.wins + u32::from(story.has_won),
                readable_name(story, player, lang),
            ));
        }
        wins.sort_by_key(|&(wins, _)| std::cmp::Reverse(wins));
        let parts: Vec<String> = wins
            .iter()
            .map(|(wins, name)| format!("{name} {wins}"))
            .collect();
        parts.join(" · ")
    }
}

impl Screen for Rounds {
    type Message = Message;

    fn page<'a>(&'a self, services: &'a Services) -> Page<'a, Message> {
        let lang = services.lang();
        let mut page = titled(self.import.game.into(), Message::Back, services);
        page.keeps_to_top = true;
        page.add(Item::note(self.tally(lang)).coloured(theme::TEXT));
        page.add(Item::note(lang.text(Text::ChooseAPlayer)));
        for (round, stories) in (1..).zip(&self.import.rounds) {
            let length = stories.iter().map(|story| story.length).max().unwrap_or(0);
            let heading = format!(
                "{} · {}",
                lang.text(Text::RoundNumber(round)),
                clock(length, 0)
            );
            page.add(Item::note(heading).coloured(theme::ACCENT));
            for (player, story) in (1..).zip(stories) {
                let (result, colour) = match story.has_won {
                    true => (lang.text(Text::Won), theme::GOLD),
                    false => (String::new(), theme::TEXT),
                };
                let item = Item::entry(
                    readable_name(story, player, lang),
                    figures(story, lang),
                    result,
                );
                page.add(item.coloured(colour).sends(Message::Watch(round, player)));
                if let Some(doubt) = &story.doubt {
                    page.add(Item::note(lang.text(doubt.text())).coloured(theme::DANGER));
                }
            }
        }
        page
    }

    fn handle(&mut self, message: Message, services: &mut Services) -> Go {
        match message {
            Message::Back => Go::Back,
            Message::Watch(round, player) => self.watch(round, player, services),
        }
    }
}
