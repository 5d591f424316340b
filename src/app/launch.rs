//! How the app starts: with what was asked for, or else with what was left.

use super::context::{Context, Go, Venue};
use super::screens::Viewer;
use super::store::{Host, Store};
use super::table::Table;
use crate::editions::Edition;
use crate::frame::has_text_form;
use crate::lang::Lang;
use crate::play::{Mode, Setup};
use crate::sim::{Line, Match};
use crate::text::{quoted, unescape};
use crate::{fumen, sim};

/// The command line's or the address's wishes.
#[derive(Default)]
pub struct Launch {
    pub edition: Option<Edition>,
    pub mode: Option<Mode>,
    pub level: Option<u64>,
    pub seed: Option<u64>,
    pub lang: Option<Lang>,
    pub fumen: Option<Vec<fumen::Page>>,
    pub replay: Option<Line>,
    pub system_lang: Lang,
    pub touch: bool,
    /// What was wrong with an address.
    pub problems: Vec<String>,
}

impl Launch {
    /// Reads `?edition=tall&seed=7` and `#replay=…`. A bad value is noted, and the rest still apply.
    #[cfg_attr(
        not(any(target_arch = "wasm32", test, feature = "workshop")),
        expect(dead_code)
    )]
    pub fn from_address(query: &str, fragment: &str) -> Launch {
        let mut launch = Launch::default();
        for (name, value) in query
            .trim_start_matches('?')
            .split('&')
            .filter_map(|pair| pair.split_once('='))
        {
            let name = name.to_ascii_lowercase();
            let value = unescape(value);
            let number = || {
                value.trim().parse().map_err(|_| {
                    format!(
                        "{} is not a whole number from 0 to {}",
                        quoted(&value),
                        u64::MAX
                    )
                })
            };
            let read = match name.as_str() {
                "edition" => value.parse().map(|edition| launch.edition = Some(edition)),
                "mode" => value.parse().map(|mode| launch.mode = Some(mode)),
                "lang" => value.parse().map(|lang| launch.lang = Some(lang)),
                "seed" => number().map(|seed| launch.seed = Some(seed)),
                "level" => number().map(|level| launch.level = Some(level)),
                "fumen" => fumen::read(&value).map(|pages| launch.fumen = Some(pages)),
                _ => Ok(()),
            };
            launch
                .problems
                .extend(read.err().map(|why| format!("?{name}=: {why}")));
        }
        if fragment.starts_with(sim::link::PREFIX) {
            match sim::link::decode(fragment).and_then(|bytes| sim::read_file(&bytes)) {
                Ok(line) => launch.replay = Some(line),
                Err(why) => launch.problems.push(format!("#replay=: {why}")),
            }
        }
        // Wishes that do not go together are given up, the least first.
        launch.problems.extend(launch.setup(Edition::Classic).err());
        let give_up: [fn(&mut Launch); 3] =
            [|l| l.level = None, |l| l.mode = None, |l| l.fumen = None];
        for wish in give_up {
            if launch.setup(Edition::Classic).is_err() {
                wish(&mut launch);
            }
        }
        launch
    }

    /// The new game that was asked for, if any was, or why the wishes do not go together.
    pub fn setup(&self, default: Edition) -> Result<Option<Setup>, String> {
        let needs_modern = self.mode.is_some() || self.fumen.is_some();
        let implied = (needs_modern || self.level.is_some()).then_some(Edition::Modern);
        let Some(edition) = self.edition.or(implied).or(self.seed.map(|_| default)) else {
            return Ok(None);
        };
        if needs_modern && edition != Edition::Modern {
            return Err(format!(
                "{} has no modes and reads no fumen: only modern does",
                edition.name()
            ));
        }
        if self.fumen.is_some() && self.mode.is_some_and(|mode| mode != Mode::Zen) {
            return Err("a fumen is practised in zen, and in no other mode".into());
        }
        let mut setup = Setup::named(edition, self.mode, 0);
        setup.start.level = match (self.level, setup.top_level()) {
            (None, _) => setup.start.level,
            (Some(level), top) if (1..=top).contains(&level) => level,
            (_, 1) => {
                return Err("a level can be chosen only for marathon, endless and duel".into());
            }
            (Some(level), top) => {
                return Err(format!("the level must be from 1 to {top}, not {level}"));
            }
        };
        Ok(Some(setup))
    }
}

pub fn open(host: Box<dyn Host>, venue: Venue, launch: Launch) -> Context {
    let mut store = Store::new(host);
    let settings = store.load_settings();
    let saved = store.load_game();
    let default = if venue == Venue::Terminal {
        Edition::Terminal
    } else {
        Edition::Classic
    };
    let mut context = Context {
        table: Table::new(Setup::named(default, None, 0), Match::default(), true),
        settings,
        store,
        venue,
        go: None,
        requests: Vec::new(),
        toasts: Vec::new(),
        now: 0,
        asked_lang: launch.lang,
        system_lang: launch.system_lang,
        fixed_seed: launch.seed,
        touch: launch.touch,
        narrow: false,
        saved_at: None,
        counted: 0,
    };
    let fits = |setup: &Setup| venue != Venue::Terminal || has_text_form(setup.edition);
    let mut last = (Setup::named(default, None, 0), Match::default());
    let mut unfinished = false;
    if let Some((
        Line {
            replay, in_match, ..
        },
        outcome,
    )) = saved
    {
        if replay.until > 0 && !outcome.is_over() {
            // It goes on the table even if another game is asked for: laying that one moves this to the replays.
            context.table = Table::carry_on(&replay, in_match);
            unfinished = fits(&replay.setup);
        }
        if fits(&replay.setup) {
            let mode = Some(replay.setup.mode).filter(|&mode| mode != Mode::Steady);
            let mut setup = Setup::named(replay.setup.edition, mode, 0);
            setup.start.level = replay.setup.start.level;
            last = (setup, in_match);
        }
    }
    match (&launch.fumen, launch.setup(default)) {
        (Some(pages), _) => context.practise(pages),
        (None, Ok(Some(setup))) => context.start(setup, Match::default(), true),
        _ if unfinished => context.toast(
            "上次的游戏还在，可以继续",
            "Your last game is here, as you left it",
        ),
        _ => context.start(last.0, last.1, true),
    }
    context.go = Some(Go::Game);
    for problem in &launch.problems {
        context.tell(
            format!("网址有误 {problem}"),
            format!("In the address, {problem}"),
        );
    }
    if let Some(line) = launch.replay {
        Viewer::open_line(line, &mut context);
    }
    context
}
