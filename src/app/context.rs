//! What every screen shares: the game, the settings and the store, and the things that can be done with them.

use super::screens::{Review, Screen, Viewer};
use super::settings::Settings;
use super::sound::Cue;
use super::store::Store;
use super::table::Table;
use crate::editions::Edition;
use crate::frame::{Look, Phase};
use crate::game::Millis;
use crate::lang::Lang;
use crate::play::{Mode, Replay, Setup};
use crate::sim::Match;
use crate::{fumen, text};

/// A killed process loses no more than this.
const AUTOSAVE: Millis = 2000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Venue {
    Desktop,
    Browser,
    Terminal,
}

/// What only the platform can do.
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    Quit,
    FullScreen,
    Sound(Cue, i64),
    Copy(String),
    /// Copy the page's address with this fragment.
    CopyLink(String),
    Download {
        name: String,
        text: String,
    },
    /// Ask for text, and send it back as a paste.
    Paste,
    /// Ask for a file, and send it back as if dropped.
    PickFile,
    /// A notice, for wherever else the platform can put it.
    Log(String),
}

pub enum Go {
    Open(Box<dyn Screen>),
    Back,
    Game,
}

pub struct Context {
    pub table: Table,
    pub settings: Settings,
    pub store: Store,
    pub venue: Venue,
    /// Where to go once this input is dealt with.
    pub go: Option<Go>,
    pub requests: Vec<Request>,
    /// Each with the time at which it goes.
    pub toasts: Vec<(String, Millis)>,
    pub now: Millis,
    /// The language asked for at the start, until the player picks another; and the system's.
    pub asked_lang: Option<Lang>,
    pub system_lang: Lang,
    pub fixed_seed: Option<u64>,
    pub touch: bool,
    pub narrow: bool,
    /// The game's time when it was last saved, and the countdown's last number.
    pub saved_at: Option<Millis>,
    pub counted: Millis,
}

impl Context {
    pub fn lang(&self) -> Lang {
        self.asked_lang
            .or(self.settings.lang)
            .unwrap_or(self.system_lang)
    }

    pub fn look(&self) -> Look {
        let Settings {
            ghost,
            reduced_motion,
            colour_blind,
            ..
        } = self.settings;
        Look {
            ghost,
            reduced_motion,
            colour_blind,
            touch: self.touch,
            narrow: self.narrow,
        }
    }

    pub fn open(&mut self, screen: impl Screen) {
        self.go = Some(Go::Open(Box::new(screen)));
    }

    /// A word on something that the player has just done.
    pub fn toast(&mut self, zh: impl Into<String>, en: impl Into<String>) {
        self.show(self.lang().pick(zh.into(), en.into()), 2500);
    }

    /// Something has gone wrong, which takes longer to read.
    pub fn tell(&mut self, zh: impl Into<String>, en: impl Into<String>) {
        let notice = text::printable(&self.lang().pick(zh.into(), en.into()), 300);
        self.requests.push(Request::Log(notice.clone()));
        self.show(notice, 10_000);
    }

    fn show(&mut self, text: String, time: Millis) {
        self.toasts.retain(|(shown, _)| *shown != text);
        self.toasts.drain(..self.toasts.len().saturating_sub(3));
        self.toasts.push((text, self.now + time));
    }

    pub fn next_toast_end(&self) -> Option<Millis> {
        self.toasts.iter().map(|(_, until)| *until).min()
    }

    pub fn sound(&mut self, cue: Cue) {
        let request = Request::Sound(cue, self.settings.volume);
        if !self.settings.muted && self.settings.volume > 0 && !self.requests.contains(&request) {
            self.requests.push(request);
        }
    }

    pub fn change(&mut self, change: impl FnOnce(&mut Settings)) {
        let old = self.settings.clone();
        change(&mut self.settings);
        if self.settings != old {
            self.store.save_settings(&old, &self.settings);
        }
    }

    pub fn switch_lang(&mut self) {
        let other = self.lang().pick(Lang::En, Lang::Zh);
        self.asked_lang = None;
        self.change(|settings| settings.lang = Some(other));
    }

    /// Below 2⁵³, so that a replay's seed survives any JSON reader.
    pub fn seed(&mut self) -> u64 {
        self.fixed_seed
            .unwrap_or_else(|| self.store.host.random() >> 11)
    }

    /// Puts another game on the table. One that was left unfinished is kept among the replays.
    pub fn lay(&mut self, table: Table) {
        self.archive();
        self.table = table;
        self.saved_at = None;
        self.counted = 0;
        self.go = Some(Go::Game);
    }

    pub fn start(&mut self, mut setup: Setup, in_match: Match, with_opening: bool) {
        setup.start.seed = self.seed();
        setup.handling = self.settings.handling;
        self.lay(Table::new(setup, in_match, with_opening));
    }

    pub fn start_named(&mut self, edition: Edition, mode: Option<Mode>, bots: [u8; 2]) {
        self.start(
            Setup::named(edition, mode, 0),
            Match {
                bots,
                ..Match::default()
            },
            bots[0] == 0,
        );
    }

    /// The next round, or the same game from its start.
    pub fn next_game(&self) -> (Setup, Match) {
        let tally = if self.table.match_is_won() {
            [0, 0]
        } else {
            self.table.tally()
        };
        (
            self.table.setup().clone(),
            Match {
                tally,
                ..self.table.in_match
            },
        )
    }

    pub fn again(&mut self) {
        let (setup, in_match) = self.next_game();
        let coached = self.table.coached;
        self.start(setup, in_match, false);
        self.table.coached = coached;
    }

    /// Plays on from the end of a recorded game.
    pub fn take_over(&mut self, replay: Replay, mut in_match: Match) {
        in_match.bots[0] = 0;
        self.lay(Table::carry_on(
            &Replay {
                assisted: true,
                ..replay
            },
            in_match,
        ));
    }

    pub fn practise(&mut self, pages: &[fumen::Page]) {
        let start = fumen::practice(pages, 0);
        self.start(
            Setup {
                start,
                ..Setup::named(Edition::Modern, Some(Mode::Zen), 0)
            },
            Match::default(),
            false,
        );
        self.table.mark_assisted();
        self.table.coached = true;
    }

    pub fn watch_table(&mut self) {
        Viewer::open(self.table.replay(), self.table.in_match, self);
    }

    pub fn review_table(&mut self) {
        if self.table.setup().players == 1 && self.venue != Venue::Terminal {
            if self.table.phase() != Phase::Ended {
                self.table.mark_assisted();
            }
            let replay = self.table.replay();
            Review::open(replay, self);
        }
    }

    pub fn finish_frame(&mut self) {
        if self.table.phase() == Phase::Running {
            self.table.retune(self.settings.handling);
        }
        let mut cues = self.table.finish_frame();
        let now = self.table.play().now();
        let phase = self.table.phase();
        let count = self.table.play().count();
        if std::mem::replace(&mut self.counted, count) != count {
            cues.push(if count == 0 { Cue::Go } else { Cue::Count });
        }
        let just_ended = phase == Phase::Ended && !self.table.archived;
        if just_ended {
            let play = self.table.play();
            let won =
                play.reached_goal() || play.winner().is_some_and(|seat| self.table.is_person(seat));
            cues.push(if won { Cue::Finish } else { Cue::Loss });
        }
        if just_ended
            || self
                .saved_at
                .is_none_or(|saved_at| now - saved_at >= AUTOSAVE)
        {
            self.save();
            self.table.archived |= just_ended;
        }
        // The tutorial editions are silent, like their originals.
        if self.table.setup().edition.rules().has_attack() {
            for cue in cues {
                self.sound(cue);
            }
        }
        for (zh, en) in std::mem::take(&mut self.store.notices) {
            self.tell(zh, en);
        }
        self.toasts.retain(|(_, until)| *until > self.now);
    }
}
