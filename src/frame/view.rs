//! What a skin is given to draw from. It can read all of it and change none of it.

use crate::block::Block;
use crate::editions::Edition;
use crate::game::{Action, End, Millis, Well};
use crate::lang::Lang;
use crate::play::{Happening, Play};
use crate::sim::Match;

#[derive(Clone, Copy)]
pub struct View<'a> {
    pub edition: Edition,
    pub play: &'a Play,
    pub phase: Phase,
    pub lang: Lang,
    pub look: Look,
    /// The names of the keys for a seat's control. With none, the skin shows no help for it.
    pub keys: &'a dyn Fn(usize, Control) -> Vec<&'static str>,
    /// The last few locks, for effects, and a clock for them that runs on after the end.
    pub recent: &'a [Happening],
    pub now: Millis,
    /// Where the bot would put the piece.
    pub hint: Option<Block>,
    /// With this game's result counted, once it has one.
    pub in_match: Match,
    pub speed: u64,
    pub new_best: bool,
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
    /// Pieces differ by pattern as well as by colour.
    pub colour_blind: bool,
    /// Help names gestures instead of keys.
    pub touch: bool,
    pub narrow: bool,
}

/// The editions that show where the piece will land.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Ghost {
    Off,
    #[default]
    Modern,
    All,
}

/// What a key can be for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Control {
    Play(Action),
    Restart,
    Pause,
    Mute,
    Hint,
    Review,
    Menu,
    Confirm,
}

impl Control {
    pub fn label(self, lang: Lang) -> &'static str {
        match self {
            Control::Play(Action::Left) => lang.pick("左移", "Left"),
            Control::Play(Action::Right) => lang.pick("右移", "Right"),
            Control::Play(Action::Down) => lang.pick("下降", "Down"),
            Control::Play(Action::Turn) => lang.pick("旋转", "Turn"),
            Control::Play(Action::TurnBack) => lang.pick("反转", "Turn back"),
            Control::Play(Action::HalfTurn) => lang.pick("转半圈", "Half turn"),
            Control::Play(Action::HardDrop) => lang.pick("直落", "Drop"),
            Control::Play(Action::Hold) => lang.pick("暂存", "Hold"),
            Control::Play(Action::Undo) => lang.pick("撤销", "Undo"),
            Control::Play(Action::Redo) => lang.pick("重做", "Redo"),
            Control::Restart => lang.pick("重来", "Restart"),
            Control::Pause => lang.pick("暂停", "Pause"),
            Control::Mute => lang.pick("静音", "Mute"),
            Control::Hint => lang.pick("提示", "Hint"),
            Control::Review => lang.pick("复盘", "Review"),
            Control::Menu => lang.pick("菜单", "Menu"),
            Control::Confirm => lang.pick("再来一局", "Play again"),
        }
    }
}

impl<'a> View<'a> {
    /// A game that is only looked at, with no keys to tell of.
    pub fn of(edition: Edition, play: &'a Play, lang: Lang) -> View<'a> {
        View {
            edition,
            play,
            phase: if play.is_over() {
                Phase::Ended
            } else {
                Phase::Running
            },
            lang,
            look: Look::default(),
            keys: &|_, _| Vec::new(),
            recent: &[],
            now: play.now(),
            hint: None,
            in_match: Match::default(),
            speed: 2,
            new_best: false,
        }
    }

    pub fn well(&self) -> &'a dyn Well {
        self.play.well()
    }

    /// The block to draw: the falling one, or the one that did not fit.
    pub fn block_in(&self, well: &dyn Well) -> Option<Block> {
        matches!(well.status().end, None | Some(End::NoRoom)).then(|| well.block())
    }

    pub fn ghost_in(&self, well: &dyn Well) -> Option<Block> {
        let shown = self.look.ghost == Ghost::All
            || self.look.ghost == Ghost::Modern && well.rules().has_attack();
        (shown && !well.is_over()).then(|| well.landing(well.block()))
    }

    pub fn next_in(&self, well: &dyn Well) -> Block {
        Block {
            row: 0,
            col: 0,
            ..well.rules().new_block(well.previews()[0])
        }
    }

    /// Up to `most` of a control's keys, or its gesture on a touch screen.
    pub fn key_names(&self, seat: usize, control: Control, most: usize) -> Option<String> {
        let names = (self.keys)(seat, control);
        let lang = self.lang;
        let name = |name: &&'static str| {
            if *name == "Space" {
                lang.pick("空格", name)
            } else {
                name
            }
        };
        let gesture = match control {
            _ if names.is_empty() => return None,
            _ if !self.look.touch => {
                return Some(
                    names
                        .iter()
                        .take(most)
                        .map(name)
                        .collect::<Vec<_>>()
                        .join(" "),
                );
            }
            Control::Play(Action::Left) => lang.pick("左拖", "Drag ←"),
            Control::Play(Action::Right) => lang.pick("右拖", "Drag →"),
            Control::Play(Action::Down) => lang.pick("下拖", "Drag ↓"),
            Control::Play(Action::Turn) => lang.pick("轻点", "Tap"),
            Control::Play(Action::HardDrop) => lang.pick("下甩", "Flick ↓"),
            _ => return None,
        };
        Some(gesture.to_owned())
    }

    /// The keys and the label of each control that has any.
    pub fn help(&self, controls: &[Control], most: usize) -> Vec<(String, &'static str)> {
        let line = |&control: &Control| {
            Some((self.key_names(0, control, most)?, control.label(self.lang)))
        };
        controls.iter().filter_map(line).collect()
    }

    /// What there is to say and to do, while paused or after the end.
    pub fn prompts(&self) -> Vec<String> {
        let lang = self.lang;
        let line = |control: Control, label: &str| {
            Some(format!("{}  {label}", self.key_names(0, control, 1)?))
        };
        let lines = match self.phase {
            Phase::Paused if self.look.touch => {
                vec![Some(lang.pick("轻点继续", "Tap to resume").into())]
            }
            Phase::Paused => vec![line(Control::Pause, lang.pick("继续", "Resume"))],
            Phase::Ended => vec![
                self.new_best
                    .then(|| lang.pick("新纪录！", "New best!").into()),
                line(Control::Confirm, Control::Confirm.label(lang)),
                line(Control::Review, Control::Review.label(lang)),
            ],
            Phase::Opening | Phase::Running => Vec::new(),
        };
        lines.into_iter().flatten().collect()
    }

    pub fn seat_name(&self, seat: usize) -> String {
        match (self.in_match.bots[seat], self.in_match.bots[1 - seat]) {
            (0, 0) => self.lang.pick(["左方", "右方"], ["Left", "Right"])[seat].into(),
            (0, _) => self.lang.pick("玩家", "Player").into(),
            (strength, _) => format!("{} {strength}", self.lang.pick("电脑", "Bot")),
        }
    }

    /// Who won a game of two.
    pub fn outcome(&self) -> String {
        match self.play.winner() {
            Some(seat) => format!(
                "{}{}",
                self.seat_name(seat),
                self.lang.pick(" 获胜", " wins")
            ),
            None => self.lang.pick("平局", "Draw").into(),
        }
    }
}

/// Minutes and seconds, with so many digits after the point.
pub fn clock(time: Millis, digits: usize) -> String {
    let time = time.max(0);
    let whole = format!("{}:{:02}", time / 60_000, time / 1000 % 60);
    if digits == 0 {
        whole
    } else {
        format!("{whole}.{}", &format!("{:03}", time % 1000)[..digits])
    }
}

/// A number in groups of three digits.
pub fn figure(number: u64) -> String {
    if number < 1000 {
        number.to_string()
    } else {
        format!("{},{:03}", figure(number / 1000), number % 1000)
    }
}
