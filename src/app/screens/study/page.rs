//! How the board's parts are put together: the heading and rounds above, the coach beside, and the timeline below.

use super::trial::Trial;
use super::verdict::{Card, PHONE_CARD, capitalised, colour, cost_text};
use super::{Message, SPEEDS, Showing, Study};
use crate::app::services::Services;
use crate::error::Error;
use crate::frame::Control;
use crate::frame::paint::theme::*;
use crate::frame::paint::{Canvas, Ink, Rect, Size};
use crate::game::Action;
use crate::import::{AnyReplay, OwnReplay};
use crate::store::records::Category;
use crate::ui::{Item, ScreenPage, Stage};
use crate::words::{Lang, Text};

const TAB: f32 = 46.0;
/// The heading and its two buttons need this much, beside the rounds.
const HEADING: f32 = 520.0;
/// A narrower window has the timeline over its buttons.
const ONE_ROW_FOOTER: f32 = 620.0;
const TALL: f32 = 600.0;
const PHONE_TIMELINE: f32 = 46.0;
const TRIED_LISTED: usize = 8;

impl Study {
    pub(super) fn whole_page<'a>(&'a self, services: &'a Services) -> ScreenPage<'a, Message> {
        let (width, _) = services.device.area;
        let mut page = ScreenPage::new();
        page.keeps_to_top = true;
        let heading = Item::picture(46.0, |canvas, area| {
            self.draw_heading(canvas, area, services)
        });
        let back = Item::button(services.text(Text::Back), Message::Back);
        let mut header = vec![back.wide(72.0), heading];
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

        let draw_wells = |canvas: &mut Canvas, area| self.draw_wells(canvas, area, services);
        let is_upright = services.look().narrow && !self.is_sharing;
        if let (Showing::Trial(trial), false) = (&self.showing, self.is_sharing) {
            page.stage =
                Some(Stage::new(draw_wells).takes_pointers(|pointer, _| Message::Point(pointer)));
            add_trial(&mut page, trial, services);
        } else if is_upright {
            // The row that pieces enter in is mostly empty, so it reaches up into the margin.
            let height = well_height_on_a_phone(services.device.area);
            page.add(Item::picture(height, move |canvas, area| {
                draw_wells(
                    canvas,
                    Rect {
                        y: area.y - 10.0,
                        ..area
                    },
                )
            }));
            self.add_for_a_phone(&mut page, rounds, services);
        } else {
            page.stage = Some(Stage::new(draw_wells));
            if self.is_sharing {
                self.add_sharing(&mut page, services);
            } else {
                self.add_player(&mut page, services);
                page.add(self.card(services.lang()).item(services));
                self.add_all_under_the_verdict(&mut page, rounds, services);
            }
            if !self.is_one_position() {
                self.add_controls(&mut page, services);
            }
        }
        page
    }

    /// The well is large and scrolls with the lists, so the verdict stays at the bottom.
    fn add_for_a_phone<'a>(
        &'a self,
        page: &mut ScreenPage<'a, Message>,
        rounds: Vec<Item<'a, Message>>,
        services: &'a Services,
    ) {
        let [back, toggle, forward, next_moment, speed] = self.buttons(services);
        self.add_player(page, services);
        if !self.is_one_position() {
            page.row([toggle, next_moment, speed]);
        }
        self.add_all_under_the_verdict(page, rounds, services);
        page.begin_footer();
        page.add(self.card(services.lang()).item(services));
        if !self.is_one_position() {
            page.first_row = page.rows.len();
            page.row([back, self.timeline(PHONE_TIMELINE, services), forward]);
        }
    }

    fn add_player(&self, page: &mut ScreenPage<Message>, services: &Services) {
        if self.round.rival.is_some() {
            let name = self.round.names[0].clone();
            page.add(Item::choice(services.text(Text::WatchAs), name, |_| {
                Message::OtherSeat
            }));
        }
    }

    fn add_all_under_the_verdict<'a>(
        &self,
        page: &mut ScreenPage<'a, Message>,
        rounds: Vec<Item<'a, Message>>,
        services: &Services,
    ) {
        if self.is_one_position() {
            return self.add_ways_to_try(page, services.lang());
        }
        self.add_remarks(page, services);
        self.add_ways_to_try(page, services.lang());
        if let Some(prompts) = &self.prompts {
            prompts.add_to(page, Message::Prompt, services);
        }
        page.row(rounds);
        self.add_tabs(page, services);
    }

    fn draw_heading(&self, canvas: &mut Canvas, area: Rect, services: &Services) {
        let lang = services.lang();
        if self.is_one_position() {
            let ink = Ink::new(18.0, TEXT).bold().within(area.w - 8.0);
            return canvas.text(
                (area.x + 4.0, area.y + 14.0),
                &lang.text(Text::APosition),
                ink,
            );
        }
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

    /// A doubt about the file, and why the round was lost.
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
        if let Some(loss) = self.review().loss() {
            let mut why = lang.text(Text::WhyItWasLost(&loss.say(lang)));
            why.extend(
                loss.other_fault()
                    .map(|piece| lang.text(Text::CostliestThen(piece + 1))),
            );
            let note = Item::note(why).coloured(DANGER);
            let link = |piece: usize| {
                Item::tab(
                    lang.text(Text::PieceNumber(piece + 1)),
                    piece == self.piece,
                    Message::Show(piece),
                )
            };
            let links = loss.named_pieces().into_iter().map(link);
            if services.is_wide() {
                page.row([note].into_iter().chain(links.map(|link| link.wide(84.0))));
            } else {
                page.add(note);
                page.row(links);
            }
        }
    }

    fn timeline<'a>(&'a self, height: f32, services: &'a Services) -> Item<'a, Message> {
        let chart = Item::chart(height, |canvas, area| {
            self.draw_timeline(canvas, area, services.lang())
        });
        chart
            .sends(Message::Toggle)
            .steps(Message::StepPiece)
            .scrubs(Message::Seek)
    }

    fn buttons<'a>(&self, services: &Services) -> [Item<'a, Message>; 5] {
        let button = |label, message| Item::button(services.text(label), message);
        let toggle = if self.is_playing() {
            Text::Pause
        } else {
            Text::Play
        };
        [
            Item::button("◀".into(), Message::StepPiece(-1)).wide(46.0),
            button(toggle, Message::Toggle).wide(72.0),
            Item::button("▶".into(), Message::StepPiece(1)).wide(46.0),
            button(Text::NextMoment, Message::StepMoment(1)),
            Item::button(SPEEDS[self.speed].1.into(), Message::CycleSpeed).wide(46.0),
        ]
    }

    fn add_controls<'a>(&'a self, page: &mut ScreenPage<'a, Message>, services: &'a Services) {
        let (width, height) = services.device.area;
        let is_one_row = width >= ONE_ROW_FOOTER;
        let chart_height = match (height >= TALL, is_one_row) {
            (true, true) => 92.0,
            (true, false) => 62.0,
            (false, _) => 52.0,
        };
        let timeline = self.timeline(chart_height, services);
        let buttons = self.buttons(services);
        page.begin_footer();
        page.first_row = page.rows.len();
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

/// All that the header and the footer leave, but never less than makes the well half as wide as the phone.
fn well_height_on_a_phone((width, height): Size) -> f32 {
    /// The header, the gaps, and the sign that there is more below.
    const REST: f32 = 98.0;
    (height - PHONE_CARD - PHONE_TIMELINE - REST)
        .max(1.06 * width)
        .min(1.3 * width)
}

fn add_trial(page: &mut ScreenPage<Message>, trial: &Trial, services: &Services) {
    let lang = services.lang();
    let how = if services.device.touch {
        Text::HowToTryByTouch
    } else {
        Text::HowToTry
    };
    let card = match trial.tried.last() {
        Some(last) => Card::of(&last.verdict, lang.text(Text::YourMove), lang),
        None => Card::plain(lang.text(Text::TryItYourself), lang.text(how)),
    };
    let take_back = Item::button(lang.text(Text::TakeBack), Message::TakeBack);
    let mut keys = trial_keys(trial, services);
    if services.look().narrow {
        page.begin_footer();
        page.add(card.item(services));
        keys.insert(0, take_back);
    } else {
        page.add(card.item(services));
        page.row([
            take_back,
            Item::main_button(lang.text(Text::BackToTheGame), Message::Back),
        ]);
        add_tried(page, trial, lang);
        page.begin_footer();
    }
    page.first_row = page.rows.len();
    let is_narrow = services.device.area.0 < ONE_ROW_FOOTER;
    let second_row = keys.split_off(if is_narrow { keys.len().min(4) } else { 0 });
    page.row(keys);
    page.row(second_row);
}

fn add_tried(page: &mut ScreenPage<Message>, trial: &Trial, lang: Lang) {
    for (number, tried) in trial.tried.iter().enumerate().rev().take(TRIED_LISTED) {
        let verdict = &tried.verdict;
        let headline = capitalised(&verdict.headline(lang));
        page.add(
            Item::listed(
                (number + 1).to_string(),
                headline,
                cost_text(verdict, lang),
                false,
            )
            .coloured(colour(verdict.grade)),
        );
    }
}

/// For the mouse, and for what a finger has no gesture for.
fn trial_keys<'a>(trial: &Trial, services: &Services) -> Vec<Item<'a, Message>> {
    use Action::*;
    let actions: &[Action] = match services.device.touch && !services.settings.touch_buttons {
        true => &[TurnBack, HalfTurn, Hold],
        false => &[TurnBack, HalfTurn, Hold, Turn, Left, Right, Down, HardDrop],
    };
    let button = |&action: &Action| {
        let label = match action {
            Left => "←".into(),
            Right => "→".into(),
            Down => "↓".into(),
            _ => services.text(Control::Play(action).label()),
        };
        Item::button(label, Message::TryKey(action))
    };
    let offered = actions
        .iter()
        .filter(|&&action| trial.well().rules().has(action));
    offered.map(button).collect()
}
