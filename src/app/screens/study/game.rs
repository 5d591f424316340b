//! The game that is being studied, and the one side of one round that is on the board.

use crate::app::screens::names::readable;
use crate::app::services::Services;
use crate::app::sharing::Part;
use crate::coach::Review;
use crate::frame::View;
use crate::import::{AnyReplay, ImportedRound, OwnReplay, Person};
use crate::play::Recording;
use crate::words::{Lang, Text};
use std::rc::Rc;

pub struct Round {
    /// From 1, as in the file.
    pub number: usize,
    pub player: usize,
    pub recording: Rc<dyn Recording>,
    /// The studied player's, in the recording.
    pub seat: usize,
    /// A game of ours has none.
    pub person: Option<Person>,
    /// As they are shown: the studied player's, and then any rival's.
    pub names: Vec<String>,
    pub review: Review,
    /// Never judged. It gives the rival's danger and attacks.
    pub rival: Option<Review>,
}

fn readable_name(person: &Person, player: usize, lang: Lang) -> String {
    match readable(&person.name) {
        name if name.trim().is_empty() => lang.text(Text::PlayerNumber(player)),
        name => name,
    }
}

impl Round {
    fn new(recording: Rc<dyn Recording>, seat: usize, names: Vec<String>) -> Round {
        Round {
            number: 1,
            player: seat + 1,
            review: Review::new(&*recording, seat),
            rival: (!recording.setup().is_solo()).then(|| Review::new(&*recording, 1 - seat)),
            person: None,
            recording,
            seat,
            names,
        }
    }

    pub fn is_mine(&self, services: &Services) -> bool {
        self.person
            .as_ref()
            .is_some_and(|person| person.is_one_of(&services.settings.my_names))
    }
}

impl AnyReplay {
    /// A game of ours has no list of them.
    pub fn rounds(&self) -> usize {
        match self {
            AnyReplay::Ours(_) => 0,
            AnyReplay::Imported(import) => import.rounds.len(),
        }
    }

    pub fn is_for_two(&self) -> bool {
        match self {
            AnyReplay::Ours(OwnReplay { timeline, .. }) => !timeline.setup().is_solo(),
            AnyReplay::Imported(import) => import.is_a_match(),
        }
    }

    /// With no player chosen, it is the player's own side, or else the first.
    pub fn first_round(&self, part: Option<Part>, services: &Services) -> Option<Round> {
        let chosen = part.and_then(|part| part.player);
        match self {
            AnyReplay::Ours(OwnReplay { timeline, .. }) => {
                let setup = timeline.setup();
                let mut seats = setup.people().into_iter().chain(0..setup.players.len());
                let first = seats
                    .find(|&seat| timeline.outcome.pieces(seat) > 0)
                    .unwrap_or(0);
                self.round(1, chosen.unwrap_or(first + 1), services)
            }
            AnyReplay::Imported(import) => {
                let number = part.map_or(import.first_played_round(), |part| part.round);
                let sides = import.rounds.get(number.wrapping_sub(1))?;
                let mine = sides
                    .iter()
                    .position(|side| side.person.is_one_of(&services.settings.my_names));
                self.round(number, chosen.unwrap_or(mine.unwrap_or(0) + 1), services)
            }
        }
    }

    /// Another round, from the same person's side.
    pub fn round_like(&self, shown: &Round, number: usize, services: &Services) -> Option<Round> {
        self.round(number, self.player_like(shown, number)?, services)
    }

    fn player_like(&self, shown: &Round, number: usize) -> Option<usize> {
        let AnyReplay::Imported(import) = self else {
            return None;
        };
        let person = shown.person.as_ref()?;
        let mut sides = import.rounds.get(number.wrapping_sub(1))?.iter();
        Some(sides.position(|side| side.person.is(person)).unwrap_or(0) + 1)
    }

    /// The shown person's side of a round. `None` if nobody played it.
    pub fn side_like(&self, shown: &Round, number: usize) -> Option<&ImportedRound> {
        let AnyReplay::Imported(import) = self else {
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
            AnyReplay::Ours(OwnReplay { timeline, .. }) => timeline.setup().players.len(),
            AnyReplay::Imported(import) => import.rounds[shown.number - 1].len(),
        };
        self.round(shown.number, shown.player % players + 1, services)
    }

    fn round(&self, number: usize, player: usize, services: &Services) -> Option<Round> {
        let lang = services.lang();
        match self {
            AnyReplay::Ours(OwnReplay { timeline, .. }) => {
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
            AnyReplay::Imported(import) => {
                let recording = import.recording(number, player).ok()?;
                let sides = recording
                    .sides()
                    .iter()
                    .zip([player, if player == 1 { 2 } else { 1 }]);
                let names = sides
                    .map(|(side, player)| readable_name(&side.person, player, lang))
                    .collect();
                Some(Round {
                    number,
                    player,
                    person: Some(recording.sides()[0].person.clone()),
                    ..Round::new(Rc::new(recording), 0, names)
                })
            }
        }
    }

    /// The names of everyone else in the match.
    pub fn opponents(&self, shown: &Round, lang: Lang) -> String {
        let (AnyReplay::Imported(import), Some(own)) = (self, &shown.person) else {
            return shown.names[1..].concat();
        };
        let others = (1..)
            .zip(import.people())
            .filter(|(_, person)| !person.is(own));
        Vec::from_iter(others.map(|(number, person)| readable_name(person, number, lang)))
            .join(", ")
    }

    /// The rounds that the shown player won, and that the best of the others did.
    pub fn tally(&self, shown: &Round) -> [u32; 2] {
        match self {
            AnyReplay::Ours(OwnReplay { timeline, .. }) => {
                let tally = timeline.setup().tally(&timeline.outcome);
                [tally[shown.seat], tally[1 - shown.seat]]
            }
            AnyReplay::Imported(import) => {
                let own = shown.person.clone().unwrap_or_default();
                let others = import
                    .people()
                    .into_iter()
                    .filter(|person| !person.is(&own));
                let best = others.map(|person| import.wins_of(person)).max();
                [import.wins_of(&own), best.unwrap_or(0)]
            }
        }
    }
}
