//! How the app starts: with what was asked for, or else with what was left.

use super::inside::{Inside, Speed};
use super::playing::{Drill, GameScreen, Solo, Unsaved};
use super::screen::Go;
use super::screens::Challenged;
use super::services::{Platform, Services};
use super::{Content, sharing};
use crate::editions::Edition;
use crate::error::{Error, Expected};
use crate::formats::text::{quoted, unescape};
use crate::formats::{fumen::Lesson, link};
use crate::frame;
use crate::game::NamedRules;
use crate::import::AnyReplay;
use crate::net::RoomOptions;
use crate::play::{Mode, Player, Ranking, Setup, Timeline};
use crate::store::{GameId, Save, SaveState};
use crate::train::Course;
use crate::words::{Lang, Text};
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

/// What one entry of the browser's history remembers, so that a reload or Back does not obey its address again.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct HistoryState {
    pub game: GameId,
    pub has_chosen_lang: bool,
    /// The address's replay, puzzle or challenge is still open.
    pub is_watching: bool,
    pub unsaved: Option<Unsaved>,
    #[serde(default)]
    pub board: Option<BoardPlace>,
}

/// The move that is on the board.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct BoardPlace {
    /// `None` for the game in play, and for one that the address holds.
    pub stored: Option<GameId>,
    pub part: sharing::Part,
}

impl HistoryState {
    fn unsaved_game(self, services: &mut Services) -> Option<(Box<dyn GameScreen>, Go)> {
        match self.unsaved? {
            Unsaved::Drill(place) => Some((Box::new(Drill::at(place, services)?), Go::Stay)),
            Unsaved::Results { standing, race } => {
                let (solo, results) = Solo::finished(self.game, standing, race, services)?;
                Some((Box::new(solo), results))
            }
        }
    }

    fn open_board(&self, services: &mut Services) -> Option<Go> {
        let board = self.board.as_ref()?;
        let id = board.stored.unwrap_or(self.game);
        if let Some(entry) = services.store.replay_with_id(id) {
            return Some(sharing::open_stored(&entry, Some(board.part), services));
        }
        // Only a game that was looked at before its end has been on the board, and that counted as help.
        let save = services
            .store
            .load_save(id)
            .filter(|save| save.replay.help.is_some())?;
        let game = AnyReplay::of(Timeline::new(save.replay).into()).ok()?;
        Some(sharing::watch(game, Some(board.part), None, services))
    }
}

/// The command line's or the address's wishes.
#[derive(Default)]
pub struct Launch {
    pub edition: Option<Edition>,
    pub mode: Option<Mode>,
    pub rules: Option<NamedRules>,
    pub level: Option<u64>,
    pub seed: Option<u64>,
    pub lang: Option<Lang>,
    /// Open Inside, in a tutorial edition.
    pub inside: bool,
    pub fumen: Option<Lesson>,
    /// A replay, a challenge or a puzzle.
    pub content: Option<Content>,
    /// The round and the player to open a match at.
    pub part: Option<sharing::Part>,
    /// Several files to add to the library.
    pub files: Vec<PathBuf>,
    /// The page's address, if a relay served it. It may end with a room.
    pub relay: Option<String>,
    /// A seat in a room, from before a reload.
    pub seat: Option<String>,
    pub lacks_address: bool,
    pub system_lang: Lang,
    pub touch: bool,
    /// Set if the page has been at this address before.
    pub visit: Option<HistoryState>,
    /// What was wrong with an address.
    pub problems: Vec<Error>,
}

impl Launch {
    /// Reads `?edition=tall&seed=7` and `#replay=…`. A bad value is noted, and the rest still apply.
    #[cfg_attr(
        not(any(target_arch = "wasm32", test, feature = "workshop")),
        expect(dead_code)
    )]
    pub fn from_address(query: &str, fragment: &str) -> Launch {
        let mut launch = Launch::default();
        for pair in query.trim_start_matches('?').split('&') {
            launch.inside |= pair.eq_ignore_ascii_case("inside");
            let Some((name, value)) = pair.split_once('=') else {
                continue;
            };
            let name = name.to_ascii_lowercase();
            if let Err(why) = launch.set(&name, &unescape(value)) {
                launch.problems.push(why.within(&format!("?{name}=")));
            }
        }
        if fragment.starts_with(link::PREFIX) {
            let opened = Content::of_text(fragment).and_then(|content| launch.open_on(content));
            launch
                .problems
                .extend(opened.err().map(|why| why.within(link::PREFIX)));
        }
        launch.problems.extend(launch.setup(Edition::Classic).err());
        // Wishes that do not go together are given up, the least first.
        while launch.setup(Edition::Classic).is_err() {
            if !std::mem::take(&mut launch.inside)
                && launch.level.take().is_none()
                && launch.rules.take().is_none()
                && launch.mode.take().is_none()
            {
                launch.fumen = None;
            }
        }
        launch
    }

    /// Merely opening a link must not change what is stored, so a backup or a theme is refused.
    pub fn open_on(&mut self, content: Content) -> Result<(), Error> {
        match content {
            Content::Fumen(lesson) => self.fumen = Some(lesson),
            Content::Room(_) | Content::Backup(_) | Content::Theme(_) | Content::Settings(_) => {
                return Err(content.misplaced());
            }
            _ => self.content = Some(content),
        }
        Ok(())
    }

    fn set(&mut self, name: &str, value: &str) -> Result<(), Error> {
        let number = || {
            value.trim().parse().map_err(|_| Error::IsNot {
                found: quoted(value),
                expected: Expected::ANY_SEED,
            })
        };
        match name {
            "edition" => self.edition = Some(value.parse()?),
            "mode" => self.mode = Some(value.parse()?),
            "rules" => self.rules = Some(value.parse()?),
            "lang" => self.lang = Some(value.parse()?),
            "seed" => self.seed = Some(number()?),
            "level" => self.level = Some(number()?),
            "inside" => self.inside = !matches!(value, "0" | "false"),
            "fumen" => self.fumen = Some(Content::fumen(value)?),
            _ => {}
        }
        Ok(())
    }

    /// The new game that was asked for, if any was, or why the wishes do not go together.
    pub fn setup(&self, default: Edition) -> Result<Option<Setup>, Error> {
        let needs_modes = self.mode.is_some() || self.fumen.is_some();
        let edition = match self.edition {
            Some(edition) => edition,
            None if needs_modes || self.level.is_some() || self.rules.is_some() => Edition::Modern,
            None if self.seed.is_some() || self.inside => default,
            None => return Ok(None),
        };
        if needs_modes && !Mode::can_be_chosen_in(edition) {
            return Err(Error::OnlyModernHasModes(edition.name()));
        }
        if self.inside && !Inside::is_offered_in(edition) {
            return Err(Error::InsideNeedsATutorial);
        }
        if self.fumen.is_some() && self.mode.is_some_and(|mode| mode != Mode::ZEN) {
            return Err(Error::FumenNeedsZen);
        }
        if self.rules.is_some() && !edition.rules().has_attack() {
            return Err(Error::NoRuleSets(edition.name()));
        }
        // Marathon, the usual mode, is a game of the standard rules.
        let has_other_rules = self
            .rules
            .is_some_and(|rules| rules != NamedRules::Standard);
        let mode = self.mode.or(has_other_rules.then_some(Mode::ZEN));
        let mut setup = Setup::named(edition, mode, 0);
        if let Some(rules) = self.rules {
            setup.start.rule_set = rules.rule_set();
        }
        match (self.level, setup.top_level()) {
            (None, _) => {}
            (Some(level), top) if (1..=top).contains(&level) => setup.start.level = level,
            (_, 1) => return Err(Error::NoLevelToChoose),
            (Some(level), top) => return Err(Error::LevelOutOfRange { level, top }),
        }
        Ok(Some(setup))
    }

    /// The first game, and where to go from it.
    pub(super) fn open(mut self, services: &mut Services) -> (Box<dyn GameScreen>, Go) {
        let mut reloaded = None;
        if let Some(visit) = self.visit.clone() {
            self.problems.clear();
            self.content.take_if(|_| !visit.is_watching);
            self.part = visit.board.as_ref().map(|board| board.part);
            reloaded = visit.unsaved_game(services);
        }
        let (game, mut first_screen) =
            reloaded.unwrap_or_else(|| (self.first_game(services), Go::Stay));
        if let (None, Some(visit)) = (&self.content, &self.visit) {
            first_screen = first_screen.then(visit.open_board(services).unwrap_or(Go::Stay));
        }
        for problem in &self.problems {
            services.warn(Text::BadAddress(&services.cause(problem)));
        }
        let room = self.relay.filter(|address| !address.ends_with('/'));
        let go = match (self.content, room) {
            _ if !self.files.is_empty() => sharing::open_files(self.files, services),
            (Some(Content::Replay(replay)), _) => {
                sharing::keep_and_watch(replay, self.part, services)
            }
            (Some(zip @ Content::Zip(_)), _) => sharing::open("zip", Ok(zip), services),
            (Some(Content::Challenge(challenge)), _) => Go::open(Challenged::new(challenge)),
            (_, Some(room)) => services
                .enter_room_or_warn(&room, RoomOptions::versus(self.rules.unwrap_or_default())),
            (_, None) => self
                .seat
                .and_then(|seat| services.rejoin(&seat))
                .unwrap_or(first_screen),
        };
        (game, go)
    }

    fn first_game(&self, services: &mut Services) -> Box<dyn GameScreen> {
        match &self.content {
            Some(Content::Puzzle(puzzle)) => {
                Box::new(Drill::new(Course::Shared(puzzle.clone().into()), services))
            }
            _ => {
                let mut solo = self.asked_for_or_left(services);
                if self.inside {
                    solo.open_inside(Speed::Full);
                }
                Box::new(solo)
            }
        }
    }

    fn asked_for_or_left(&self, services: &mut Services) -> Solo {
        let in_terminal = services.device.platform == Platform::Terminal;
        let default = if in_terminal {
            Edition::Terminal
        } else {
            Edition::Classic
        };
        let mut last = services.store.load_last_game();
        if let Some(visit) = &self.visit {
            last = services.store.load_save(visit.game).or(last);
        }
        last.take_if(|last| in_terminal && !frame::style(last.replay.setup.edition).has_text_form);

        let asked = self.setup(default).unwrap_or(None);
        let is_returning = self.visit.is_some() && last.is_some();
        if !is_returning && let Some(setup) = asked {
            return match &self.fumen {
                Some(lesson) => {
                    let mut lesson = lesson.clone();
                    lesson.start.rule_set = setup.start.rule_set;
                    Solo::follow(lesson, services)
                }
                None if setup.mode == Mode::LADDER && services.ladder_match().is_some() => {
                    Solo::on_the_ladder(services)
                }
                None => Solo::start(setup, services),
            };
        }
        match last {
            Some(save) if is_unfinished(&save) => {
                if self.content.is_none() {
                    services.tell(Text::LastGameIsHere);
                }
                Solo::carry_on(&save, services)
            }
            Some(save) => Solo::start(another_like(&save.replay.setup), services),
            None => Solo::start(Setup::named(default, None, 0), services),
        }
    }
}

fn is_unfinished(save: &Save) -> bool {
    let has_begun = save.replay.until > 0 || save.replay.is_worth_keeping() || save.note.coached;
    has_begun && !save.play.is_over() && save.state != SaveState::Recorded
}

/// The same kind of game, from an empty well.
fn another_like(last: &Setup) -> Setup {
    let mode = Some(last.mode).filter(|mode| mode.ranking != Ranking::None);
    let mut setup = Setup::named(last.edition, mode, 0);
    setup.start.level = last.start.level.min(setup.top_level());
    if mode.is_some() {
        setup.start.rule_set = last.start.rule_set;
    }
    for (player, &earlier) in setup.players.iter_mut().zip(&last.players) {
        *player = Player { wins: 0, ..earlier };
    }
    setup
}
