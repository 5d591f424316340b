//! The game that is being studied, and the one side of one round that is on the board.

use crate::app::screens::names::LONGEST_SHOWN;
use crate::app::services::Services;
use crate::app::sharing::Part;
use crate::coach::Review;
use crate::formats::text::printable;
use crate::frame::View;
use crate::frame::paint::has_glyph;
use crate::import::{Import, ImportedRound};
use crate::play::{Recording, Timeline};
use crate::words::{Lang, Text};
use std::rc::Rc;

pub enum Game {
    Ours(Rc<Timeline>),
    Imported(Rc<Import>),
}

pub struct Round {
    /// From 1, as in the file.
    pub number: usize,
    player: usize,
    pub recording: Rc<dyn Recording>,
    /// The studied player's, in the recording.
    pub seat: usize,
    /// As the file has it. A game of ours has none.
    pub name: Option<String>,
    /// As they are shown: the studied player's, and then any rival's.
    pub names: Vec<String>,
    pub review: Review,
    /// Never judged. It gives the rival's danger and attacks.
    pub rival: Option<Review>,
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

impl Round {
    fn new(recording: Rc<dyn Recording>, seat: usize, names: Vec<String>) -> Round {
        Round {
            number: 1,
            player: seat + 1,
            review: Review::new(&*recording, seat),
            rival: (!recording.setup().is_solo()).then(|| Review::new(&*recording, 1 - seat)),
            name: None,
            recording,
            seat,
            names,
        }
    }

    pub fn is_mine(&self, services: &Services) -> bool {
        self.name
            .as_ref()
            .is_some_and(|name| services.settings.is_my_name(name))
    }
}

impl Game {
    /// A game of ours has no list of them.
    pub fn rounds(&self) -> usize {
        match self {
            Game::Ours(_) => 0,
            Game::Imported(import) => import.rounds.len(),
        }
    }

    pub fn is_for_two(&self) -> bool {
        match self {
            Game::Ours(timeline) => !timeline.setup().is_solo(),
            Game::Imported(import) => import.is_a_match(),
        }
    }

    /// With no player chosen, it is the player's own side, or else the first.
    pub fn first_round(&self, part: Option<Part>, services: &Services) -> Option<Round> {
        let chosen = part.and_then(|part| part.player);
        match self {
            Game::Ours(timeline) => {
                let setup = timeline.setup();
                let mut seats = setup.people().into_iter().chain(0..setup.players.len());
                let first = seats
                    .find(|&seat| timeline.outcome.pieces(seat) > 0)
                    .unwrap_or(0);
                self.round(1, chosen.unwrap_or(first + 1), services)
            }
            Game::Imported(import) => {
                let number = part.map_or(import.first_played_round(), |part| part.round);
                let sides = import.rounds.get(number.wrapping_sub(1))?;
                let mine = sides
                    .iter()
                    .position(|side| services.settings.is_my_name(&side.name));
                self.round(number, chosen.unwrap_or(mine.unwrap_or(0) + 1), services)
            }
        }
    }

    /// Another round, from the same person's side.
    pub fn round_like(&self, shown: &Round, number: usize, services: &Services) -> Option<Round> {
        self.round(number, self.player_like(shown, number)?, services)
    }

    fn player_like(&self, shown: &Round, number: usize) -> Option<usize> {
        let Game::Imported(import) = self else {
            return None;
        };
        Some(
            import
                .player_called(number, shown.name.as_ref()?)
                .unwrap_or(1),
        )
    }

    /// The shown person's side of a round. `None` if nobody played it.
    pub fn side_like(&self, shown: &Round, number: usize) -> Option<&ImportedRound> {
        let Game::Imported(import) = self else {
            return None;
        };
        let player = self.player_like(shown, number)?;
        import
            .rounds
            .get(number - 1)?
            .get(player - 1)
            .map(|side| &**side)
    }

    pub fn other_side(&self, shown: &Round, services: &Services) -> Option<Round> {
        let players = match self {
            Game::Ours(timeline) => timeline.setup().players.len(),
            Game::Imported(import) => import.rounds[shown.number - 1].len(),
        };
        self.round(shown.number, shown.player % players + 1, services)
    }

    fn round(&self, number: usize, player: usize, services: &Services) -> Option<Round> {
        let lang = services.lang();
        match self {
            Game::Ours(timeline) => {
                let setup = timeline.setup();
                let view = View::of(setup, &timeline.outcome, lang);
                let seat = (player - 1).min(setup.players.len() - 1);
                let seats = [seat, 1 - seat].into_iter().take(setup.players.len());
                Some(Round::new(
                    timeline.clone(),
                    seat,
                    seats.map(|seat| view.seat_name(seat)).collect(),
                ))
            }
            Game::Imported(import) => {
                let recording = import.recording(number, player).ok()?;
                let sides = recording
                    .sides()
                    .iter()
                    .zip([player, if player == 1 { 2 } else { 1 }]);
                let names = sides
                    .map(|(side, player)| readable_name(side, player, lang))
                    .collect();
                Some(Round {
                    number,
                    player,
                    name: Some(recording.sides()[0].name.clone()),
                    ..Round::new(Rc::new(recording), 0, names)
                })
            }
        }
    }

    /// The rounds that the shown player won, and that the others did.
    pub fn tally(&self, shown: &Round) -> [u32; 2] {
        match self {
            Game::Ours(timeline) => {
                let tally = timeline.setup().tally(&timeline.outcome);
                [tally[shown.seat], tally[1 - shown.seat]]
            }
            Game::Imported(import) => {
                let winners = import.rounds.iter().flatten().filter(|side| side.has_won);
                let own = winners
                    .clone()
                    .filter(|side| Some(&side.name) == shown.name.as_ref())
                    .count();
                [own as u32, (winners.count() - own) as u32]
            }
        }
    }
}
