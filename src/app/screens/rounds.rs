//! A match from another game: its rounds, their players and their figures.

use super::names::{LONGEST_SHOWN, readable};
use super::prompts::{self, Prompts};
use super::viewer::{StoredReplay, Viewer};
use crate::app::screen::{Go, Screen, titled};
use crate::app::services::Services;
use crate::error::Error;
use crate::formats::text::printable;
use crate::frame::clock;
use crate::frame::paint::{has_glyph, theme};
use crate::import::{Import, ImportedRound};
use crate::store::records::Entry;
use crate::ui::{Item, ScreenPage, cycle};
use crate::words::{Lang, Text};
use std::rc::Rc;

pub struct Rounds {
    import: Rc<Import>,
    entry: Option<Entry>,
    /// The player whose side each round opens on. With none, each round lists all its players.
    shown: Option<String>,
    prompts: Option<Prompts>,
}

#[derive(Clone)]
pub enum Message {
    Back,
    /// A round and a player, from 1.
    Watch(usize, usize),
    StepPlayer(i32),
    Prompt(prompts::Message),
}

/// A name with letters that the font lacks gets the player's number before those that it has.
fn readable_name(side: &ImportedRound, player: usize, lang: Lang) -> String {
    let shown: String = printable(&side.name, LONGEST_SHOWN)
        .chars()
        .filter(|&character| has_glyph(character))
        .collect();
    if side.name.chars().all(has_glyph) && !shown.trim().is_empty() {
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
    pub fn new(import: Import, entry: Option<Entry>, services: &Services) -> Rounds {
        let mut rounds = Rounds {
            import: Rc::new(import),
            entry,
            shown: None,
            prompts: None,
        };
        rounds.show_my_side(services);
        rounds
    }

    pub fn with_prompts(self, services: &mut Services) -> Rounds {
        Rounds {
            prompts: Some(Prompts::new(services)),
            ..self
        }
    }

    fn show_my_side(&mut self, services: &Services) {
        let mut sides = self.import.rounds.iter().flatten();
        let mine = sides.find(|side| services.settings.is_my_name(&side.name));
        self.shown = mine.map(|side| side.name.clone());
    }

    /// The shown player's number in a round, if they played in it.
    fn shown_player(&self, round: usize) -> Option<usize> {
        self.import.player_called(round, self.shown.as_ref()?).ok()
    }

    fn last_played_round(&self) -> &[Rc<ImportedRound>] {
        let last = self.import.rounds.iter().rfind(|sides| !sides.is_empty());
        last.map_or(&[], |sides| sides)
    }

    fn step_player(&mut self, step: i32) {
        let names = Vec::from_iter(self.last_played_round().iter().map(|side| Some(&side.name)));
        self.shown = cycle(&names, self.shown.as_ref(), step).cloned();
    }

    fn add_round(&self, page: &mut ScreenPage<Message>, round: usize, lang: Lang) {
        let sides = &self.import.rounds[round - 1];
        let Some(length) = sides.iter().map(|side| side.length).max() else {
            page.add(Item::note(
                lang.text(Text::Sentence(&lang.error(&Error::EmptyRound(round)))),
            ));
            return;
        };
        let heading = format!(
            "{} · {}",
            lang.text(Text::RoundNumber(round)),
            clock(length, 0)
        );
        let shown = self.shown_player(round);
        if shown.is_none() {
            page.add(Item::note(heading.clone()).coloured(theme::ACCENT));
        }
        for (player, side) in (1..).zip(sides) {
            let label = match shown {
                None => readable_name(side, player, lang),
                Some(shown) if shown == player => heading.clone(),
                Some(_) => continue,
            };
            let (result, colour) = match (side.has_won, shown) {
                (true, _) => (lang.text(Text::Won), theme::GOLD),
                (false, Some(_)) if side.has_lost => (lang.text(Text::Lost), theme::TEXT),
                (false, _) => (String::new(), theme::TEXT),
            };
            let item = Item::entry(label, figures(side, lang), result);
            page.add(item.coloured(colour).sends(Message::Watch(round, player)));
            if let Some(warning) = &side.warning {
                page.add(Item::note(lang.text(warning.text())).coloured(theme::DANGER));
            }
        }
    }

    /// The chosen player is on the left. With none chosen, it is the player's own side, or else the first.
    pub fn watch(&self, round: usize, player: Option<usize>, services: &Services) -> Go {
        let player = player.or(self.shown_player(round)).unwrap_or(1);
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

    /// Each player's wins. The shown player is first, and then whoever has most.
    fn tally(&self, lang: Lang) -> String {
        let mut wins = Vec::new();
        for (player, side) in (1..).zip(self.last_played_round()) {
            wins.push((
                self.shown.as_ref() == Some(&side.name),
                side.wins + u32::from(side.has_won),
                readable_name(side, player, lang),
            ));
        }
        wins.sort_by_key(|&(is_shown, wins, _)| std::cmp::Reverse((is_shown, wins)));
        let parts: Vec<String> = wins
            .iter()
            .map(|(_, wins, name)| format!("{name} {wins}"))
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
        if let Some(prompts) = &self.prompts {
            prompts.add_to(&mut page, Message::Prompt, services);
        }
        page.add(match &self.shown {
            Some(name) => Item::choice(
                lang.text(Text::WatchAs),
                readable(name),
                Message::StepPlayer,
            ),
            None => Item::note(lang.text(Text::ChooseAPlayer)),
        });
        page.first_row = page.rows.len();
        for round in 1..=self.import.rounds.len() {
            self.add_round(&mut page, round, lang);
        }
        page
    }

    fn handle(&mut self, message: Message, services: &mut Services) -> Go {
        match (message, &mut self.prompts) {
            (Message::Back, _) => Go::Back,
            (Message::Watch(round, player), _) => self.watch(round, Some(player), services),
            (Message::StepPlayer(step), _) => {
                self.step_player(step);
                Go::Stay
            }
            (Message::Prompt(message), Some(prompts)) => prompts.handle(message, services),
            (Message::Prompt(_), None) => Go::Stay,
        }
    }

    fn refresh(&mut self, services: &mut Services) {
        if self.shown.is_none() {
            self.show_my_side(services);
        }
    }
}
