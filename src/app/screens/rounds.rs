//! A match from another game: its rounds, their players and their figures.

use super::viewer::{StoredReplay, Viewer};
use crate::app::screen::{Go, Screen, titled};
use crate::app::services::Services;
use crate::frame::clock;
use crate::frame::paint::{has_glyph, theme};
use crate::import::{Import, ImportedRound};
use crate::store::records::Entry;
use crate::ui::{Item, ScreenPage};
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
fn readable_name(side: &ImportedRound, player: usize, lang: Lang) -> String {
    let shown: String = side
        .name
        .chars()
        .filter(|&character| has_glyph(character))
        .collect();
    if shown == side.name && !shown.trim().is_empty() {
        return shown;
    }
    format!("{} {shown}", lang.text(Text::PlayerNumber(player)))
        .trim()
        .into()
}

fn figures(side: &ImportedRound, lang: Lang) -> String {
    let seconds = side.length.max(1000) as f64 / 1000.0;
    lang.text(Text::ImportFigures {
        pieces: side.pieces(),
        rows: side.lines(),
        pace: &format!("{:.2}", side.pieces() as f64 / seconds),
        attack: &format!("{:.1}", 60.0 * side.attack() as f64 / seconds),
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
        let Ok(recording) = self.import.recording(round, player) else {
            return Go::Stay;
        };
        let rival = if player == 1 { 2 } else { 1 };
        let players = recording.sides().iter().zip([player, rival]);
        let names = players
            .map(|(side, player)| readable_name(side, player, services.lang()))
            .collect();
        let entry = self
            .entry
            .clone()
            .filter(|entry| services.store.replays().contains(entry));
        let stored = entry.map(|entry| StoredReplay::new(entry, services));
        Go::open(Viewer::of_import(
            self.import.clone(),
            recording,
            names,
            stored,
        ))
    }

    /// Each player's wins, most first.
    fn tally(&self, lang: Lang) -> String {
        let last = &self.import.rounds[self.import.rounds.len() - 1];
        let mut wins = Vec::new();
        for (player, side) in (1..).zip(last) {
            wins.push((
                side.wins + u32::from(side.has_won),
                readable_name(side, player, lang),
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

    fn page<'a>(&'a self, services: &'a Services) -> ScreenPage<'a, Message> {
        let lang = services.lang();
        let mut page = titled(self.import.game.into(), Message::Back, services);
        page.keeps_to_top = true;
        page.add(Item::note(self.tally(lang)).coloured(theme::TEXT));
        page.add(Item::note(lang.text(Text::ChooseAPlayer)));
        for (round, sides) in (1..).zip(&self.import.rounds) {
            let length = sides.iter().map(|side| side.length).max().unwrap_or(0);
            let heading = format!(
                "{} · {}",
                lang.text(Text::RoundNumber(round)),
                clock(length, 0)
            );
            page.add(Item::note(heading).coloured(theme::ACCENT));
            for (player, side) in (1..).zip(sides) {
                let (result, colour) = match side.has_won {
                    true => (lang.text(Text::Won), theme::GOLD),
                    false => (String::new(), theme::TEXT),
                };
                let item = Item::entry(
                    readable_name(side, player, lang),
                    figures(side, lang),
                    result,
                );
                page.add(item.coloured(colour).sends(Message::Watch(round, player)));
                if let Some(warning) = &side.warning {
                    page.add(Item::note(lang.text(warning.text())).coloured(theme::DANGER));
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
