//! How a game went.

mod figures;
mod sharing;

use crate::app::finishing::RecordOutcome;
use crate::app::keymap::KeyMap;
use crate::app::playing::{self, Rival, Splits};
use crate::app::screen::{Go, KeyPress, Screen, titled};
use crate::app::services::Services;
use crate::frame::paint::theme::{GOLD, ORANGE};
use crate::frame::{Control, View};
use crate::game::Millis;
use crate::play::{Recording, Run, RunStats, Timeline};
use crate::ui::{Item, Key, Nav, ScreenPage, Source};
use crate::words::Text;
use sharing::Share;
use std::rc::Rc;

/// For this long after it opens, a key that plays the game is still meant for the game.
const SETTLING: Millis = 700;

pub struct Results {
    game: Rc<Timeline>,
    standing: Option<RecordOutcome>,
    /// Of the record as it stood before this game.
    best_splits: Splits,
    /// This game, if it can be a challenge, and the run that it was played against.
    run: Option<Run>,
    raced: Option<(RunStats, Rival)>,
    age: Millis,
    /// For each seat, pieces a second in equal stretches of the game.
    pace: Vec<Vec<f32>>,
}

#[derive(Clone)]
pub enum Message {
    Game(playing::Message),
    Share(Share),
}

impl Results {
    pub fn new(
        game: Rc<Timeline>,
        standing: Option<RecordOutcome>,
        best_splits: Splits,
        raced: Option<(RunStats, Rival)>,
    ) -> Results {
        Results {
            run: Run::of(&game),
            pace: figures::pace(&game),
            raced,
            game,
            standing,
            best_splits,
            age: 0,
        }
    }

    fn title(&self, view: &View) -> String {
        let [left, right] = view.tally();
        if !view.setup.is_solo() {
            return format!("{}  {left} : {right}", view.outcome());
        }
        let ending = if self.standing == Some(RecordOutcome::NewBest) {
            Text::NewBest
        } else if view.play.reached_goal() || view.play.mode.wipes_when_full {
            Text::Finished
        } else {
            Text::GameOver
        };
        format!(
            "{} · {}",
            view.text(view.play.mode.title),
            view.text(ending)
        )
    }
}

fn buttons<'a>(view: &View, services: &Services) -> Vec<Item<'a, Message>> {
    let button = |label, message| Item::button(view.text(label), Message::Game(message));
    let is_last_round = view.setup.is_solo() || view.setup.match_is_won(view.play);
    let again = if view.setup.is_remote && !services.has_open_room() {
        Text::NewRoom
    } else if is_last_round {
        Text::PlayAgain
    } else {
        Text::NextRound
    };
    vec![
        Item::main_button(
            view.text(again),
            Message::Game(playing::Message::Control(Control::PlayAgain)),
        ),
        button(Text::Review, playing::Ask::Review.into()),
        button(Text::Replay, playing::Ask::Watch.into()),
        button(Text::Menu, playing::Message::Control(Control::Menu)),
    ]
}

impl Screen for Results {
    type Message = Message;

    fn page<'a>(&'a self, services: &'a Services) -> ScreenPage<'a, Message> {
        let lang = services.lang();
        let view = View {
            names: &services.names_in(self.game.setup()),
            ..View::of(self.game.setup(), &self.game.outcome, lang)
        };
        let mut page = titled(self.title(&view), services);
        if self.standing == Some(RecordOutcome::NewBest) && view.setup.is_solo() {
            page.rows[0][0].colour = GOLD;
        }
        page.row(buttons(&view, services));
        if let Some((status, colour)) = services.room_status() {
            page.add(Item::note(status).coloured(colour));
        }
        self.add_sharing(&mut page, services);
        if let Some(remark) = self.standing.and_then(RecordOutcome::remark) {
            page.add(Item::note(lang.text(Text::NoRecord(&lang.text(remark)))).coloured(ORANGE));
        }
        if view.setup.is_zen_with_other_rules() {
            page.add(Item::note(lang.text(Text::ZenNeedsStandardRules)).coloured(ORANGE));
        }
        self.add_figures(&mut page, &view, services);
        for term in Text::TERMS {
            page.add(Item::note(lang.text(term)));
        }
        page
    }

    fn handle(&mut self, message: Message, services: &mut Services) -> Go {
        match message {
            Message::Share(share) => self.share(share, services),
            Message::Game(message) => Go::Game(message),
        }
    }

    /// Space is a hard drop that came too late; the game's keys for playing again and for review still work.
    fn press(&mut self, key: KeyPress, _: Option<Message>, services: &mut Services) -> Option<Go> {
        let controls = KeyMap::new(self.game.setup(), services).controls(key.source);
        for shortcut in [Control::Restart, Control::Review] {
            if !key.repeats && controls.contains(&(0, shortcut)) {
                return Some(Go::Game(playing::Message::Control(shortcut)));
            }
        }
        let plays = controls
            .iter()
            .any(|(_, control)| matches!(control, Control::Play(_)));
        let is_late = key.source == Source::Key(Key::Space)
            || (plays && key.source.nav() == Some(Nav::Confirm) && self.age < SETTLING);
        is_late.then_some(Go::Stay)
    }

    fn tick(&mut self, passed: Millis, _: &mut Services) {
        self.age += passed;
    }
}
