//! The player's place on the ladder of ranked opponents.

use super::services::Services;
use crate::play::{Driver, Help, Mode, Play, Player, Rank, Rates, Replay, Setup};
use crate::store::library::StoredGame;
use crate::store::summary::{Side, Summary};
use crate::store::{GameId, Save};
use crate::words::Text;

/// The first rank is judged from so many of the newest imported matches.
const MATCHES_JUDGED: usize = 5;

/// `None` if no piece was placed.
fn rank_like<'a>(sides: impl Iterator<Item = &'a Side>) -> Option<Rank> {
    let mut pieces = 0;
    let mut attack = 0;
    let mut dug = 0;
    let mut millis = 0;
    for side in sides {
        if let Some(fight) = side.fight {
            pieces += side.pieces;
            attack += fight.attack;
            dug += fight.dug;
            millis += side.ms;
        }
    }
    (pieces > 0).then(|| Rank::nearest(Rates::of(pieces, attack, dug, millis)))
}

impl Services {
    pub fn ladder_rank(&mut self) -> Rank {
        let reached = self.settings.ladder;
        reached.or_else(|| self.imported_rank()).unwrap_or_default()
    }

    pub fn newest_own_matches(&mut self) -> Vec<StoredGame> {
        let names = &self.settings.my_names;
        let mut games = self.store.library();
        games.retain(|game| game.is_imported() && game.counts() && game.is_a_match_of(names));
        games.truncate(MATCHES_JUDGED);
        games
    }

    /// The rank that the player's imported figures are most like.
    pub fn imported_rank(&mut self) -> Option<Rank> {
        let games = self.newest_own_matches();
        rank_like(
            games
                .iter()
                .filter_map(|game| game.my_side(&self.settings.my_names)),
        )
    }

    /// The rank that the player's figures are most like, if this round ends their first match and nothing else has placed them.
    fn rank_from_first_match(&mut self, replay: &Replay, play: &Play) -> Option<Rank> {
        let mut earlier = self.store.library();
        earlier.retain(|game| game.entry.category.mode == Mode::LADDER);
        let rounds: u32 = replay.setup.tally(play).iter().sum();
        let is_unplaced = self.ladder_rank() == Rank::LOWEST && earlier.len() < rounds as usize;
        if !is_unplaced || replay.help.is_some() {
            return None;
        }
        let last = Summary::of(replay, play);
        rank_like(
            earlier
                .iter()
                .filter_map(|game| game.sides().first())
                .chain(last.sides.first()),
        )
    }

    /// A new match on the ladder is against the rank that the player has reached.
    pub fn seat_ladder_opponent(&mut self, setup: &mut Setup) {
        let is_new = setup.players.iter().all(|player| player.wins == 0);
        if setup.mode == Mode::LADDER && is_new && !setup.is_solo() {
            let rank = self.ladder_rank();
            self.settings.ladder = Some(rank);
            setup.players[1] = Player::ranked(rank);
        }
    }

    /// Whether the player's rank depends on this match.
    pub fn is_at_stake(&self, setup: &Setup) -> bool {
        let rival = setup.players.last().map(|rival| rival.driver);
        setup.mode == Mode::LADDER && rival == self.settings.ladder.map(Driver::Ranked)
    }

    /// The unfinished match that must be played before another.
    pub fn ladder_match(&self) -> Option<Save> {
        let mut saves = self.store.saves_but(GameId::default()).into_iter();
        saves.find(|save| self.is_at_stake(&save.replay.setup))
    }

    /// Moves the player up or down, if this round has ended their match. A win with help moves nobody.
    pub fn climb_ladder(&mut self, replay: &Replay, play: &Play) {
        if self.is_at_stake(&replay.setup) && replay.setup.match_is_won(play) {
            let placed = self
                .rank_from_first_match(replay, play)
                .map_or(0, Rank::place);
            match play.winner() {
                _ if placed > 0 => self.step_on_the_ladder(placed as i32),
                Some(0) if replay.help.is_some() => {}
                Some(0) => self.step_on_the_ladder(1),
                _ => self.step_on_the_ladder(-1),
            }
        }
    }

    pub fn step_on_the_ladder(&mut self, step: i32) {
        let rank = self.ladder_rank();
        let next = rank.stepped(step);
        if next != rank {
            self.settings.ladder = Some(next);
            self.tell(Text::NextOnTheLadder(next.name()));
        }
    }
}

/// Help in one round of a ladder match counts in its later rounds too.
pub fn help_carried_on(round: &Replay, next: &Setup) -> Option<Help> {
    let goes_on = next.players.iter().any(|player| player.wins > 0);
    round.help.filter(|_| next.mode == Mode::LADDER && goes_on)
}
