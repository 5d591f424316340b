//! What a skin is given to draw from. It can read all of it and change none of it.

use super::paint::{Colour, Size};
use super::{Control, Link, Prompt};
use crate::block::Block;
use crate::game::NamedRules;
use crate::game::{End, Millis, Well};
use crate::play::Mode;
use crate::play::{Driver, Play, Racer, SeatEvent, Setup};
use crate::words::{Lang, Text};

#[derive(Clone, Copy)]
pub struct View<'a> {
    pub setup: &'a Setup,
    pub play: &'a Play,
    pub phase: Phase,
    pub lang: Lang,
    pub look: Look,
    /// The names of the keys for a seat's control. With none, the skin shows no help for it.
    pub keys: &'a dyn Fn(usize, Control) -> Vec<String>,
    /// The players' own names, in a game from elsewhere. Such a game has no score of ours.
    pub names: &'a [String],
    /// The last few locks, for effects, and a clock for them that runs on after the end.
    pub recent: &'a [SeatEvent],
    pub now: Millis,
    /// Where the bot would put the piece.
    pub hint: Option<Block>,
    pub teaching: Option<&'a Teaching>,
    /// How many of a frame's four steps are drawn. Inside builds a frame up one step at a time.
    pub frame_steps: usize,
    /// An exercise has its own keys, and its end is not a game's.
    pub is_drill: bool,
    /// Esc goes back to the screen that the game was started from.
    pub is_on_top: bool,
    /// In a sprint: the rows of the latest split, and how far behind the best run it was.
    pub split: Option<(u64, Millis)>,
    /// The run that is being raced, and whose it is.
    pub racer: Option<(&'a Racer, Text<'static>)>,
    pub new_best: bool,
    /// Why the game did not count.
    pub remark: Option<Text<'static>>,
    /// The speed of the round to come, while it can be chosen.
    pub speed_on_offer: Option<u64>,
    pub shows_gestures: bool,
    /// The number being counted down, or 0, and whether that count is ending a pause.
    pub countdown: Millis,
    pub is_counting_in: bool,
    /// Neither the stack nor any piece may be shown.
    pub is_hidden: bool,
    /// The stack may be shown, but no piece still to be played.
    pub hides_pieces: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Phase {
    /// A welcome screen, or the choice of speed.
    Opening,
    Running,
    Paused,
    Ended,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Look {
    pub ghost: Ghost,
    pub reduced_motion: bool,
    pub hides_minor_figures: bool,
    /// Pieces differ by pattern as well as by colour.
    pub colour_blind: bool,
    /// Help names gestures instead of keys.
    pub touch: bool,
    /// The moves have buttons on the screen, so a finger needs no help.
    pub touch_buttons: bool,
    pub narrow: bool,
    /// There must be room for the run that is being raced.
    pub has_racer: bool,
}

crate::listed::listed! {
    /// The editions that show where the piece will land.
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    pub enum Ghost {
        Off,
        #[default]
        Modern,
        All,
    }
}

/// What an exercise or a fumen shows besides the game.
#[derive(Default)]
pub struct Teaching {
    pub caption: String,
    pub remark: Option<(String, Colour)>,
    /// Where the next piece goes, and then others, and how strongly they show, from 0 to 1.
    pub outlines: Vec<Block>,
    pub strength: f32,
    /// With these, they take the place of the mode's own.
    pub title: Option<Text<'static>>,
    pub figures: Option<[(String, String); 3]>,
}

/// A line of key help.
pub struct KeyHelp {
    pub keys: String,
    pub label: String,
}

impl<'a> View<'a> {
    /// Every effect is over within this time.
    pub const EFFECTS: Millis = 2000;

    /// A game that is only looked at, with no keys to tell of.
    pub fn of(setup: &'a Setup, play: &'a Play, lang: Lang) -> View<'a> {
        View {
            setup,
            play,
            phase: if play.is_over() {
                Phase::Ended
            } else {
                Phase::Running
            },
            lang,
            look: Look::default(),
            keys: &|_, _| Vec::new(),
            names: &[],
            recent: &[],
            now: play.now(),
            hint: None,
            teaching: None,
            frame_steps: super::FRAME_STEPS,
            is_drill: false,
            is_on_top: false,
            split: None,
            racer: None,
            new_best: false,
            remark: None,
            speed_on_offer: None,
            shows_gestures: false,
            countdown: play.countdown(),
            is_counting_in: false,
            is_hidden: false,
            hides_pieces: false,
        }
    }

    pub fn shows_pieces(&self) -> bool {
        !self.is_hidden && !self.hides_pieces
    }

    pub fn size(&self) -> Size {
        (super::style(self.setup.edition).size)(self.setup, self.look)
    }

    pub fn text(&self, text: Text) -> String {
        self.lang.text(text)
    }

    pub fn well(&self) -> &'a dyn Well {
        self.play.well()
    }

    /// The block to draw: the falling one, or the one that did not fit.
    pub fn block_in(&self, well: &dyn Well) -> Option<Block> {
        matches!(well.status().end, None | Some(End::NoRoom)).then(|| well.block())
    }

    pub fn ghost_in(&self, well: &dyn Well) -> Option<Block> {
        let is_shown = match self.look.ghost {
            Ghost::Off => false,
            Ghost::Modern => super::style(self.setup.edition).has_ghost,
            Ghost::All => true,
        };
        (is_shown && !well.is_over()).then(|| well.landing(well.block()))
    }

    pub fn next_in(&self, well: &dyn Well) -> Block {
        well.previews()[0].at_origin()
    }

    /// Up to `max` of a control's keys, or its gesture on a touch screen.
    pub fn key_names(&self, seat: usize, control: Control, max: usize) -> Option<String> {
        let mut names = (self.keys)(seat, control);
        if names.is_empty() {
            return None;
        }
        if self.look.touch {
            let gesture = control.gesture().filter(|_| !self.look.touch_buttons);
            return gesture.map(|gesture| self.text(gesture));
        }
        names.truncate(max);
        Some(names.join(" "))
    }

    /// Zen can be played under any rule set, so it names its own.
    pub fn mode_title(&self) -> String {
        let title = self.text(self.play.mode.title);
        if self.play.mode != Mode::ZEN {
            return title;
        }
        let rules = NamedRules::nearest(&self.setup.start.rule_set);
        format!("{title} · {}", self.text(rules.text()))
    }

    /// The help for each of the controls that has any.
    pub fn help(&self, seat: usize, controls: &[Control], max: usize) -> Vec<KeyHelp> {
        let mut lines = Vec::new();
        for &control in controls {
            if let Some(keys) = self.key_names(seat, control, max) {
                let label = match control {
                    Control::Menu if self.is_on_top => Text::Back,
                    _ => control.label(),
                };
                lines.push(KeyHelp {
                    keys,
                    label: self.text(label),
                });
            }
        }
        lines
    }

    /// What there is to say and to do, while paused or after the end.
    pub fn prompts(&self) -> Vec<Prompt> {
        let mut prompts = Vec::new();
        match self.phase {
            Phase::Paused if self.look.touch => prompts.push(self.text(Text::TapToResume).into()),
            Phase::Paused => prompts.extend(self.prompt(Control::Pause, Text::Resume)),
            Phase::Ended => {
                if self.new_best {
                    prompts.push(self.text(Text::NewBest).into());
                }
                if let Some(remark) = self.remark {
                    prompts.push(self.text(Text::NoRecord(&self.text(remark))).into());
                }
                let again = match self.setup.is_between_rounds(self.play) {
                    true => Text::NextRound,
                    false => Text::PlayAgain,
                };
                prompts.extend(self.prompt(Control::PlayAgain, again));
                prompts.extend(self.prompt(Control::Review, Text::Review));
            }
            Phase::Opening | Phase::Running => {}
        }
        prompts
    }

    fn prompt(&self, control: Control, label: Text) -> Option<Prompt> {
        let key = self.key_names(0, control, 1)?;
        Some(Prompt {
            text: format!("{key}  {}", self.text(label)),
            link: Some(Link::Control(control)),
        })
    }

    pub fn tally(&self) -> [u32; 2] {
        self.setup.tally(self.play)
    }

    pub fn seat_name(&self, seat: usize) -> String {
        if let Some(name) = self.names.get(seat) {
            return name.clone();
        }
        let has_others = self.setup.people().len() < self.setup.players.len();
        let driver = self.setup.players.get(seat).map(|player| player.driver);
        self.text(match driver.and_then(Driver::name_of_bot) {
            Some(name) => name,
            _ if driver == Some(Driver::Friend) => Text::Friend,
            _ if self.setup.is_remote => Text::You,
            _ if has_others => Text::Player,
            _ if seat == 0 => Text::LeftSeat,
            _ => Text::RightSeat,
        })
    }

    /// With the share of their attack that arrives, if they have a handicap.
    pub fn seat_label(&self, seat: usize) -> String {
        let name = self.seat_name(seat);
        match self.setup.handicap(seat) {
            0 => name,
            percent => self.text(Text::SendsOnly(&name, 100 - percent)),
        }
    }

    /// Who won a game of two.
    pub fn outcome(&self) -> String {
        let Some(seat) = self.play.winner() else {
            return self.text(Text::Draw);
        };
        let name = &self.seat_name(seat);
        let is_you = *name == self.text(Text::You);
        self.text(match (self.setup.match_is_won(self.play), is_you) {
            (true, true) => Text::YouWinTheMatch,
            (true, false) => Text::WinsTheMatch(name),
            (false, true) => Text::YouWinTheRound,
            (false, false) if self.setup.is_between_rounds(self.play) => Text::WinsTheRound(name),
            (false, false) => Text::Wins(name),
        })
    }
}

impl KeyHelp {
    pub fn in_one(&self) -> String {
        format!("{} {}", self.keys, self.label)
    }
}

impl NamedRules {
    pub fn text(self) -> Text<'static> {
        match self {
            NamedRules::Standard => Text::StandardRules,
            NamedRules::League => Text::LeagueRules,
            NamedRules::Chaining => Text::ChainingRules,
        }
    }
}
