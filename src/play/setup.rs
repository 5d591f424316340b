//! Everything about a game that is settled before its first key.

use super::{Arrival, Handling, Imitation, Mode, Play, Rank};
use crate::editions::Edition;
use crate::game::{Action, Garbage, Gravity, Levels, RuleSet, SoftDrop, Start};
use crate::words::Text;
use std::ops::RangeInclusive;
use std::rc::Rc;

/// Where the speed is chosen before the game, this is the usual one.
const NORMAL_SPEED: u64 = 2;

#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    pub edition: Edition,
    pub mode: Mode,
    pub start: Start,
    /// One for each seat, from the left.
    pub players: Vec<Player>,
    /// The rival is on another machine, so attacks arrive when the replay says, and not at once.
    pub is_remote: bool,
    /// In a match that has been taken over, what the opponent went on to send. In order.
    pub later_attacks: Rc<[Arrival]>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Player {
    pub driver: Driver,
    pub handling: Handling,
    /// The rounds won before this one.
    pub wins: u32,
    /// So many of every hundred rows that they send never arrive.
    pub handicap: u8,
}

/// Who presses a seat's keys.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Deserialize, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Driver {
    #[default]
    Person,
    /// Of strength 1 to 5.
    Bot(u8),
    /// A bot that plays like people of this rank.
    Ranked(Rank),
    /// A bot that plays like one real opponent.
    Imitation(Imitation),
    /// A person on another machine.
    Friend,
}

impl Driver {
    pub fn is_like_a_person(self) -> bool {
        matches!(self, Driver::Ranked(_) | Driver::Imitation(_))
    }

    /// `None` for a person.
    pub fn name_of_bot(self) -> Option<Text<'static>> {
        match self {
            Driver::Bot(strength) => Some(Text::BotOfStrength(strength)),
            Driver::Ranked(rank) => Some(Text::BotOfRank(rank.name())),
            Driver::Imitation(_) => Some(Text::Imitation),
            Driver::Person | Driver::Friend => None,
        }
    }
}

impl Player {
    pub const HANDICAP: RangeInclusive<u8> = 0..=100;

    pub fn ranked(rank: Rank) -> Player {
        Player::like_a_person(Driver::Ranked(rank))
    }

    /// As league players do, it soft-drops at once.
    pub fn like_a_person(driver: Driver) -> Player {
        let mut player = Player {
            driver,
            ..Player::default()
        };
        player.handling.soft_drop = SoftDrop::Instant;
        player
    }
}

impl Setup {
    /// One person in an empty well, with no goal: a `sim` line that gives only its edition.
    pub fn plain(edition: Edition, seed: u64) -> Setup {
        let level = match edition.rules().gravity {
            Gravity::Chosen(_) => NORMAL_SPEED,
            _ => 1,
        };
        let start = Start {
            seed,
            level,
            ..Start::default()
        };
        Setup {
            edition,
            mode: Mode::ENDLESS,
            start,
            players: vec![Player::default()],
            is_remote: false,
            later_attacks: Rc::default(),
        }
    }

    /// One person playing on from a position.
    pub fn from_position(edition: Edition, start: Start) -> Setup {
        let mut setup = Setup::plain(edition, 0);
        // Other rule sets have a gravity of their own, which levels would overtake.
        if start.rule_set != RuleSet::STANDARD {
            setup.mode = Mode::STEADY;
        }
        setup.start = Start {
            level: setup.start.level,
            ..start
        };
        setup
    }

    /// The game that people get by an edition's name, and a mode's if it has that mode.
    pub fn named(edition: Edition, mode: Option<Mode>, seed: u64) -> Setup {
        let modes = Mode::all_of(edition);
        let mut setup = Setup::plain(edition, seed);
        setup.mode = mode
            .filter(|mode| {
                modes.contains(mode) || (mode.fire.is_some() && modes.contains(&Mode::FIRE))
            })
            .unwrap_or(modes[0]);
        if setup.mode == Mode::LADDER {
            setup.start.rule_set = RuleSet::LEAGUE;
            setup.players.push(Player::ranked(Rank::default()));
        } else if setup.can_seat_two() {
            setup.players.push(Player::default());
        }
        setup
    }

    /// The bot alone at level 1.
    pub fn of_bot(edition: Edition, strength: u8, seed: u64) -> Setup {
        let mut setup = Setup::named(edition, Some(Mode::STEADY), seed).of_seat(0);
        setup.players[0].driver = Driver::Bot(strength);
        setup
    }

    /// A round between two ranked bots.
    pub fn of_ranks(ranks: [Rank; 2], rule_set: RuleSet, seed: u64) -> Setup {
        let mut setup = Setup::named(Edition::Modern, Some(Mode::VERSUS), seed);
        setup.start.rule_set = rule_set;
        setup.players = ranks.map(Player::ranked).into();
        setup
    }

    /// The same game, for one of its players alone.
    pub fn of_seat(&self, seat: usize) -> Setup {
        Setup {
            players: vec![self.players[seat]],
            ..self.clone()
        }
    }

    pub fn can_seat_two(&self) -> bool {
        self.mode.wins_needed.is_some()
            || matches!(self.edition.rules().garbage, Garbage::Strips(_))
    }

    pub fn is_solo(&self) -> bool {
        self.players.len() == 1
    }

    pub fn is_person(&self, seat: usize) -> bool {
        self.players
            .get(seat)
            .is_some_and(|player| player.driver == Driver::Person)
    }

    /// An empty seat has none.
    pub fn handicap(&self, seat: usize) -> u8 {
        self.players.get(seat).map_or(0, |player| player.handicap)
    }

    /// The seats that people sit in.
    pub fn people(&self) -> Vec<usize> {
        (0..self.players.len())
            .filter(|&seat| self.is_person(seat))
            .collect()
    }

    /// Whether it is a game that the menu offers, with no position given.
    pub fn is_standard(&self) -> bool {
        let named = Setup::named(self.edition, Some(self.mode), self.start.seed);
        let usual_start = Start {
            level: self.start.level,
            ..named.start
        };
        self.mode == named.mode
            && self.players.len() == named.players.len()
            && self.start == usual_start
    }

    /// The highest starting level or speed that can be chosen.
    pub fn top_level(&self) -> u64 {
        match self.edition.rules().gravity {
            Gravity::Chosen(times) => times.len() as u64,
            Gravity::ByRows(_, times) if self.mode.levels == Levels::Rise => times.len() as u64,
            _ => 1,
        }
    }

    pub fn actions(&self) -> &'static [Action] {
        if self.mode.has_undo {
            &Action::ALL
        } else {
            self.edition.rules().actions
        }
    }

    /// Each seat's wins, with this game's result counted once it has one.
    pub fn tally(&self, play: &Play) -> [u32; 2] {
        let mut tally = [0, 0];
        for (seat, player) in self.players.iter().enumerate() {
            let wins = player.wins + u32::from(play.winner() == Some(seat));
            tally[seat] = wins.min(u16::MAX.into());
        }
        tally
    }

    pub fn match_is_won(&self, play: &Play) -> bool {
        self.mode
            .wins_needed
            .is_some_and(|needed| self.tally(play).iter().any(|&wins| wins >= needed))
    }

    /// Whether a round has been won, and the match goes on.
    pub fn is_between_rounds(&self, play: &Play) -> bool {
        self.mode.wins_needed.is_some()
            && !self.is_solo()
            && play.is_over()
            && !self.match_is_won(play)
    }

    pub fn is_zen_with_other_rules(&self) -> bool {
        self.mode == Mode::ZEN && self.start.rule_set != crate::game::RuleSet::STANDARD
    }

    /// The next round, or the same game from its start.
    pub fn next_round(&self, play: &Play) -> Setup {
        let mut next = self.clone();
        for (player, wins) in next.players.iter_mut().zip(self.tally(play)) {
            player.wins = if self.match_is_won(play) { 0 } else { wins };
        }
        next
    }
}
