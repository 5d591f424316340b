//! The player's place on the ladder of ranked opponents.

use super::services::Services;
use crate::play::{Driver, Mode, Play, Player, Rank, Rates, Replay, Setup};
use crate::store::library::StoredGame;
use crate::words::Text;

/// The first rank is judged from so many of the newest imported matches.
const MATCHES_JUDGED: usize = 5;

impl Services {
    pub fn ladder_rank(&mut self) -> Rank {
        let reached = self.settings.ladder;
        reached.or_else(|| self.imported_rank()).unwrap_or_default()
    }

    fn newest_own_matches(&mut self) -> Vec<StoredGame> {
        let names = &self.settings.my_names;
        let mut games = self.store.library();
        games.retain(|game| game.is_imported() && game.counts() && game.is_a_match_of(names));
        games.truncate(MATCHES_JUDGED);
        games
    }

    /// The rank that the player's imported figures are most like.
    pub fn imported_rank(&mut self) -> Option<Rank> {
        let games = self.newest_own_matches();
        let mut pieces = 0;
        let mut attack = 0;
        let mut dug = 0;
        let mut millis = 0;
        for side in games
            .iter()
            .filter_map(|game| game.my_side(&self.settings.my_names))
        {
            if let Some(fight) = side.fight {
                pieces += side.pieces;
                attack += fight.attack;
                dug += fight.dug;
                millis += side.ms;
            }
        }
        (pieces > 0).then(|| Rank::nearest(Rates::of(pieces, attack, dug, millis)))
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

    /// Moves the player up or down, if this round has ended their match. A win with help moves nobody.
    pub fn climb_ladder(&mut self, replay: &Replay, play: &Play) {
        let setup = &replay.setup;
        let Some(rank) = self.settings.ladder else {
            return;
        };
        let is_at_stake = setup.mode == Mode::LADDER
            && setup.players.last().map(|rival| rival.driver) == Some(Driver::Ranked(rank));
        if !is_at_stake || !setup.match_is_won(play) {
            return;
        }
        let next = match play.winner() {
            Some(0) if replay.help.is_some() => rank,
            Some(0) => rank.stepped(1),
            _ => rank.stepped(-1),
        };
        if next != rank {
            self.settings.ladder = Some(next);
            self.tell(Text::NextOnTheLadder(next.name()));
        }
    }
}
