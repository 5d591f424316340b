//! How the board's parts are put together: the heading and rounds above, the coach beside, and the timeline below.

use super::trial::Trial;
use super::verdict::{Card, capitalised, colour, cost_text};
use super::{Message, SPEEDS, Showing, Study};
use crate::app::screen::back_button;
use crate::app::services::Services;
use crate::error::Error;
use crate::frame::paint::theme::*;
use crate::frame::paint::{Canvas, Ink, Rect};
use crate::game::Action;
use crate::import::{AnyReplay, OwnReplay};
use crate::store::records::Category;
use crate::ui::{Item, ScreenPage, Stage};
use crate::words::Text;

const TAB: f32 = 46.0;
/// The heading and its two buttons need this much, beside the rounds.
const HEADING: f32 = 520.0;
/// A narrower window has the timeline over its buttons.
const ONE_ROW_FOOTER: f32 = 620.0;
const TALL: f32 = 600.0;
const TRIED_LISTED: usize = 8;

impl Study {
    pub(super) fn whole_page<'a>(&'a self, services: &'a Services) -> ScreenPage<'a, Message> {
        let (width, _) = services.device.area;
        let mut page = ScreenPage::new();
        page.keeps_to_top = true;
        page.stage = Some(Stage::new(|canvas, area| {
            self.draw_wells(canvas, area, services)
        }));

        let heading = Item::picture(46.0, |canvas, area| {
            self.draw_heading(canvas, area, services)
        });
        let mut header = vec![back_button(Message::Back, services), heading];
        let mut rounds = self.round_tabs();
        if HEADING + (TAB + 7.0) * rounds.len() as f32 <= width {
            header.extend(rounds.drain(..).map(|tab| tab.wide(TAB)));
        }
        header.push(
            Item::tab(
                services.text(Text::Share),
                self.is_sharing,
                Message::ToggleSharing,
            )
            .wide(80.0),
        );
        page.row(header);
        page.end_header();

        if self.is_sharing {
            self.add_sharing(&mut page, services);
        } else if let Showing::Trial(trial) = &self.showing {
            add_trial(&mut page, trial, services);
        } else {
            self.add_remarks(&mut page, services);
            self.add_verdict(&mut page, services);
            page.row(rounds);
            self.add_tabs(&mut page, services);
            if self.round.rival.is_some() {
                let name = self.round.names[0].clone();
                page.add(Item::choice(services.text(Text::WatchAs), name, |_| {
                    Message::OtherSeat
                }));
            }
        }

        page.begin_footer();
        page.first_row = page.rows.len();
        match &self.showing {
            Showing::Trial(trial) => {
                let mut keys = trial_keys(trial, services);
                let words = keys.split_off(if width < ONE_ROW_FOOTER { 3 } else { 0 });
                page.row(words);
                page.row(keys);
            }
            _ => self.add_controls(&mut page, services),
        }
        page
    }

    fn draw_heading(&self, canvas: &mut Canvas, area: Rect, services: &Services) {
        let lang = services.lang();
        let review = self.review();
        let [own, theirs] = self.game.tally(&self.round);
        let ink = Ink::new(18.0, TEXT).bold().within(area.w - 8.0);
        let rival = self.game.opponents(&self.round, lang);
        let titles = match (&self.round.names[..], &*self.game) {
            ([name, _], _) => vec![
                format!("{name} {own} : {theirs} {rival}"),
                format!("{name} {own} : {theirs}"),
                format!("{own} : {theirs}"),
            ],
            (names, AnyReplay::Imported(import)) => vec![
                format!("{} · {}", import.game, names[0]),
                import.game.into(),
            ],
            (_, AnyReplay::Ours(OwnReplay { timeline, .. })) => {
                vec![Category::of(&timeline.replay.setup).title(lang)]
            }
        };
        let title = titles
            .iter()
            .find(|title| ink.measure(title) <= area.w)
            .or(titles.last());
        canvas.text(
            (area.x + 4.0, area.y + 4.0),
            title.map_or("", String::as_str),
            ink,
        );
        let progress = lang.text(match review.is_done() {
            true => review
                .accuracy()
                .map_or(Text::NothingToReview, Text::Accuracy),
            false => Text::Thinking {
                done: review.verdicts.len(),
                count: review.turns.len(),
            },
        });
        let ink = Ink::new(13.0, MUTED).within(area.w - 8.0);
        let with_round = format!(
            "{} · {progress}",
            lang.text(Text::RoundNumber(self.round.number))
        );
        let has_room = self.game.rounds() > 1 && ink.measure(&with_round) <= area.w - 8.0;
        canvas.text(
            (area.x + 4.0, area.y + 28.0),
            if has_room { &with_round } else { &progress },
            ink,
        );
    }

    fn round_tabs<'a>(&self) -> Vec<Item<'a, Message>> {
        let count = self.game.rounds();
        let tab = |number: usize| {
            let side = self.game.side_like(&self.round, number);
            let colour = match side {
                Some(side) if side.has_won => GOOD,
                Some(side) if side.has_lost => DANGER,
                _ => TEXT,
            };
            let tab = Item::tab(
                number.to_string(),
                number == self.round.number,
                Message::Round(number),
            );
            tab.coloured(colour).only_if(side.is_some())
        };
        (1..=count).filter(|_| count > 1).map(tab).collect()
    }

    /// What must be said before any verdict: a doubt about the file, a question, and why the round was lost.
    fn add_remarks(&self, page: &mut ScreenPage<Message>, services: &Services) {
        let lang = services.lang();
        for (name, seat) in self
            .round
            .names
            .iter()
            .zip([self.round.seat, 1 - self.round.seat])
        {
            if let Some(warning) = self.round.recording.warning(seat) {
                page.add(Item::note(format!("{name} · {}", lang.text(warning))).coloured(DANGER));
            }
        }
        if let Some(empty) = (1..=self.game.rounds())
            .find(|&number| self.game.side_like(&self.round, number).is_none())
        {
            page.add(Item::note(
                lang.text(Text::Sentence(&lang.error(&Error::EmptyRound(empty)))),
            ));
        }
        if let Some(prompts) = &self.prompts {
            prompts.add_to(page, Message::Prompt, services);
        }
        if let Some(loss) = self.review().loss() {
            page.add(
                Item::note(lang.text(Text::WhyItWasLost(&loss.cause.say(lang)))).coloured(DANGER),
            );
        }
    }

    fn add_controls<'a>(&'a self, page: &mut ScreenPage<'a, Message>, services: &'a Services) {
        let (width, height) = services.device.area;
        let is_one_row = width >= ONE_ROW_FOOTER;
        let chart_height = match (height >= TALL, is_one_row) {
            (true, true) => 92.0,
            (true, false) => 62.0,
            (false, _) => 52.0,
        };
        let timeline = Item::chart(chart_height, |canvas, area| {
            self.draw_timeline(canvas, area, services.lang())
        });
        let timeline = timeline
            .sends(Message::Toggle)
            .steps(Message::StepPiece)
            .scrubs(Message::Seek);
        let button = |label, message| Item::button(services.text(label), message);
        let toggle = if self.is_playing() {
            Text::Pause
        } else {
            Text::Play
        };
        let buttons = [
            Item::button("◀".into(), Message::StepPiece(-1)).wide(46.0),
            button(toggle, Message::Toggle).wide(72.0),
            Item::button("▶".into(), Message::StepPiece(1)).wide(46.0),
            button(Text::NextMoment, Message::StepMoment(1)),
            Item::button(SPEEDS[self.speed].1.into(), Message::CycleSpeed).wide(46.0),
        ];
        if is_one_row {
            let fixed = |item: Item<'a, Message>| {
                if item.width.is_some() {
                    item
                } else {
                    item.wide(88.0)
                }
            };
            page.row([timeline].into_iter().chain(buttons.map(fixed)));
        } else {
            page.add(timeline);
            page.row(buttons);
        }
    }
}

fn add_trial(page: &mut ScreenPage<Message>, trial: &Trial, services: &Services) {
    let lang = services.lang();
    let card = match trial.tried.last() {
        Some(last) => Card::of(&last.verdict, &[], lang.text(Text::YourMove), lang),
        None => Card::plain(lang.text(Text::TryItYourself), lang.text(Text::HowToTry)),
    };
    page.add(card.item(services));
    page.row([
        Item::button(lang.text(Text::TakeBack), Message::TakeBack),
        Item::main_button(lang.text(Text::BackToTheGame), Message::Back),
    ]);
    for (number, tried) in trial.tried.iter().enumerate().rev().take(TRIED_LISTED) {
        let verdict = &tried.verdict;
        let headline = capitalised(&verdict.headline(lang));
        page.add(
            Item::listed(
                (number + 1).to_string(),
                headline,
                cost_text(verdict.cost, lang),
                false,
            )
            .coloured(colour(verdict.grade)),
        );
    }
}

/// For the mouse and for fingers.
fn trial_keys<'a>(trial: &Trial, services: &Services) -> Vec<Item<'a, Message>> {
    let keys = [
        (Action::Left, "←".into()),
        (Action::Right, "→".into()),
        (Action::Down, "↓".into()),
        (Action::TurnBack, services.text(Text::TurnBack)),
        (Action::Turn, services.text(Text::Turn)),
        (Action::Hold, services.text(Text::Hold)),
        (Action::HardDrop, services.text(Text::HardDrop)),
    ];
    let offered = keys
        .into_iter()
        .filter(|(action, _)| trial.well().rules().has(*action));
    offered
        .map(|(action, label)| Item::button(label, Message::TryKey(action)))
        .collect()
}
