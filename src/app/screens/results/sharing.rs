//! What the results of a sprint, dig or ultra offer: a challenge to send, and a comparison with any run that was raced.

use super::{Message, Results};
use crate::app::playing::{Rival, Solo, best_game};
use crate::app::screen::Go;
use crate::app::screens::{Daily, comparison};
use crate::app::services::Services;
use crate::app::sharing;
use crate::formats::challenge::Challenge;
use crate::frame::paint::theme::{GOLD, GOOD};
use crate::play::{Recording, Run, RunStats};
use crate::store::records::Category;
use crate::train::daily;
use crate::ui::{Item, ScreenPage};
use crate::words::Text;

#[derive(Clone)]
pub enum Share {
    CopyLink,
    SaveFile,
    RaceBest,
    Daily,
}

impl Results {
    fn answers(&self) -> Option<RunStats> {
        let (stats, _) = self.raced.filter(|(_, rival)| *rival == Rival::Friend)?;
        Some(stats)
    }

    pub(super) fn add_sharing(&self, page: &mut ScreenPage<Message>, services: &Services) {
        let setup = self.game.setup();
        let button = |label, share| Item::button(services.text(label), Message::Share(share));
        if self.run.is_some() {
            let copy = if self.answers().is_some() {
                Text::CopyAnswer
            } else {
                Text::CopyChallenge
            };
            let last = match daily::race_of(setup, services.store.today_in_utc()) {
                Some(_) => button(Text::Daily, Share::Daily),
                None => button(Text::RaceYourBest, Share::RaceBest),
            };
            page.row([
                button(copy, Share::CopyLink).coloured(GOLD),
                button(Text::SaveAsFile, Share::SaveFile),
                last,
            ]);
        }
        if let Some((theirs, rival)) = self.raced {
            let outcome = &self.game.outcome;
            let lang = services.lang();
            if outcome.reached_goal() || !setup.mode.is_race() {
                let both = [(RunStats::of(outcome), Text::You), (theirs, rival.name())];
                comparison::add_both(page, setup.mode, both, lang);
            } else {
                comparison::add_stats(page, setup.mode, rival.name(), theirs, GOOD, lang);
            }
        }
    }

    pub(super) fn share(&self, share: Share, services: &mut Services) -> Go {
        let Some(run) = self.run.clone() else {
            return Go::Stay;
        };
        let challenge = Challenge {
            run,
            answers: self.answers(),
        };
        match share {
            Share::CopyLink => sharing::copy_link(&challenge.write(), services),
            Share::SaveFile => {
                let name = format!("fangkuai-challenge-{}.json", services.store.host.stamp());
                sharing::export(name, Ok(challenge.write()), services);
            }
            Share::RaceBest => {
                let best = best_game(Category::of(self.game.setup()), &services.store);
                let run = best
                    .and_then(|game| Run::of(&game))
                    .unwrap_or(challenge.run);
                return Go::play(Solo::race(run, Rival::OwnBest, services));
            }
            Share::Daily => return Go::open(Daily::new(services)),
        }
        Go::Stay
    }
}
