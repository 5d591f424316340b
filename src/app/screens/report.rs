//! What the player's matches say about them.

mod cards;
mod habit;
mod reviewing;

use super::library::Library;
use super::pictures;
use super::prompts::{self, Prompts};
use crate::app::screen::{Go, KeyPress, Screen, back_button};
use crate::app::services::Services;
use crate::app::sharing;
use crate::game::{Millis, NamedRules};
use crate::report::{FEWEST_ROUNDS, Figure, Played, Report, html, opponent_of};
use crate::store::library::StoredGame;
use crate::store::records::{self, Entry};
use crate::store::{Figures, Summary};
use crate::ui::{Item, Nav, ScreenPage, cycle};
use crate::words::Text;
use habit::{Drilling, HabitMoves, ListedMove};
use reviewing::Reviewing;
use std::rc::Rc;

/// One of the player's matches, or a round against a bot or a friend.
struct OwnGame {
    entry: Entry,
    summary: Rc<Summary>,
    side: usize,
    day: String,
    rules: NamedRules,
}

pub struct ReportScreen {
    /// The oldest first.
    games: Vec<OwnGame>,
    /// Their summaries are missing, or from before they held what the report needs.
    to_work_out: Vec<Entry>,
    rules: Option<NamedRules>,
    /// The first day and the last, once the player has chosen them.
    span: [Option<String>; 2],
    /// The places in `games` of those in the report.
    chosen: Vec<usize>,
    report: Report,
    reviewing: Reviewing,
    prompts: Prompts,
}

#[derive(Clone)]
pub enum Message {
    Back,
    StepRules(i32),
    StepFrom(i32),
    StepTo(i32),
    /// By its place among the report's.
    SeeHabit(usize),
    Drill(usize),
    Export,
    AddReplays,
    Prompt(prompts::Message),
}

fn is_out_of_date(game: &StoredGame) -> bool {
    let is_a_fight = game.is_imported() || game.entry.category.edition.rules().has_attack();
    match &game.figures {
        Figures::NotWorkedOut => is_a_fight,
        Figures::Known(summary) => is_a_fight && summary.sides.len() > 1 && summary.rules.is_none(),
        Figures::Unreadable => false,
    }
}

impl ReportScreen {
    pub fn new(services: &mut Services) -> ReportScreen {
        let mut screen = ReportScreen {
            games: Vec::new(),
            to_work_out: Vec::new(),
            rules: None,
            span: [None, None],
            chosen: Vec::new(),
            report: Report::default(),
            reviewing: Reviewing::default(),
            prompts: Prompts::new(services),
        };
        screen.refresh(services);
        screen
    }

    fn find_games(&mut self, services: &mut Services) {
        let library = services.store.library();
        self.to_work_out = library
            .iter()
            .filter(|game| is_out_of_date(game))
            .map(|game| game.entry.clone())
            .collect();
        let my_names = &services.settings.my_names;
        let own = |game: &StoredGame| {
            let Figures::Known(summary) = &game.figures else {
                return None;
            };
            let mine = game.my_side(my_names)?;
            let is_against_a_bot_or_friend =
                summary.round.is_some_and(|round| round.is_against_another);
            (summary.sides.len() > 1 && (game.is_imported() || is_against_a_bot_or_friend))
                .then_some(OwnGame {
                    entry: game.entry.clone(),
                    side: summary
                        .sides
                        .iter()
                        .position(|side| std::ptr::eq(side, mine))?,
                    day: records::day(&services.store.date_of(game)).into(),
                    rules: summary.rules.as_ref()?.parse().ok()?,
                    summary: summary.clone(),
                })
        };
        self.games = library.iter().rev().filter_map(own).collect();
    }

    /// Those that have games, the most played first.
    fn rule_sets(&self) -> Vec<NamedRules> {
        let count = |rules: &NamedRules| {
            self.games
                .iter()
                .filter(|game| game.rules == *rules)
                .count()
        };
        let mut played =
            Vec::from_iter(NamedRules::ALL.into_iter().filter(|rules| count(rules) > 0));
        played.sort_by_key(|rules| std::cmp::Reverse(count(rules)));
        played
    }

    fn rules(&self) -> NamedRules {
        self.rules
            .or(self.rule_sets().first().copied())
            .unwrap_or_default()
    }

    /// Each day with a game under these rules.
    fn days(&self) -> Vec<&str> {
        let rules = self.rules();
        let mut days = Vec::from_iter(
            self.games
                .iter()
                .filter(|game| game.rules == rules)
                .map(|game| &*game.day),
        );
        days.dedup();
        days
    }

    fn span(&self) -> [&str; 2] {
        let days = self.days();
        let [from, to] = &self.span;
        [
            from.as_deref().or(days.first().copied()),
            to.as_deref().or(days.last().copied()),
        ]
        .map(Option::unwrap_or_default)
    }

    /// `end` is 0 for the first day, and 1 for the last. The other end is pushed along.
    fn step_span(&mut self, end: usize, step: i32) {
        let mut span = self.span();
        span[end] = cycle(&self.days(), span[end], step);
        if span[0] > span[1] {
            span[1 - end] = span[end];
        }
        self.span = span.map(|day| Some(day.into()));
    }

    fn work_out(&mut self, services: &Services) {
        let rules = self.rules();
        let [from, to] = self.span();
        let is_chosen = |game: &OwnGame| game.rules == rules && (from..=to).contains(&&*game.day);
        let played = |place: usize| {
            let game = Some(&self.games[place]).filter(|game| is_chosen(game))?;
            let findings = self.reviewing.findings(&game.entry);
            Some((
                place,
                Played::of(&game.summary, game.side, findings, services.lang())?,
            ))
        };
        let (chosen, played): (Vec<usize>, Vec<Played>) =
            (0..self.games.len()).filter_map(played).unzip();
        self.report = Report::of(&played);
        self.chosen = chosen;
    }

    /// The newest first.
    fn not_yet_reviewed(&self) -> impl Iterator<Item = &Entry> {
        let entries = self
            .chosen
            .iter()
            .rev()
            .map(|&place| &self.games[place].entry);
        entries.filter(|entry| self.reviewing.findings(entry).is_none())
    }

    fn moves_of(&self, habit: usize, services: &Services) -> Vec<ListedMove> {
        let listed = self.report.habits[habit]
            .examples
            .iter()
            .map(|&(place, example)| {
                let game = &self.games[self.chosen[place]];

                ListedMove {
                    entry: game.entry.clone(),
                    day: game.day.clone(),
                    opponent: opponent_of(&game.summary, game.side, services.lang()),
                    example,
                }
            });
        listed.collect()
    }

    fn add_choices(&self, page: &mut ScreenPage<Message>, services: &Services) {
        let [from, to] = self.span();
        let rules = services.text(super::rule_sets::title(self.rules()));
        for choice in [
            Item::choice(services.text(Text::RulesChoice), rules, Message::StepRules),
            Item::choice(services.text(Text::FromDay), from.into(), Message::StepFrom),
            Item::choice(services.text(Text::ToDay), to.into(), Message::StepTo),
        ] {
            page.column(1.0);
            page.add(choice);
        }
        page.across();
    }
}

impl Screen for ReportScreen {
    type Message = Message;

    fn page<'a>(&'a self, services: &'a Services) -> ScreenPage<'a, Message> {
        let lang = services.lang();
        let report = &self.report;
        let mut page = ScreenPage::headed(vec![
            Item::title(lang.text(Text::YourReport)),
            back_button(Message::Back, services),
        ]);
        page.keeps_to_top = true;
        self.prompts.add_to(&mut page, Message::Prompt, services);
        let add = Item::button(lang.text(Text::AddReplays), Message::AddReplays);
        if self.chosen.is_empty() {
            let why = if self.to_work_out.is_empty() {
                Text::NothingToReport
            } else {
                Text::Opening
            };
            let picture = pictures::of_rows(pictures::MISTAKE, services.look());
            page.add(Item::banner(
                lang.text(Text::WhatCostMost),
                lang.text(why),
                picture,
            ));
            page.add(add);
            return page;
        }
        page.across();
        let totals = report.totals;
        let covers = lang.text(Text::ReportCovers(
            totals.matches,
            totals.rounds,
            totals.pieces,
        ));
        let waiting = self.not_yet_reviewed().count();
        if waiting > 0 {
            page.add(cards::progress(
                self.chosen.len() - waiting,
                self.chosen.len(),
                lang,
            ));
        }
        page.add(Item::note(covers));
        page.row(Figure::ALL.map(|figure| cards::figure(report, figure, lang)));
        if !report.habits.is_empty() {
            page.add(Item::heading(lang.text(Text::WhatCostMost)));
        } else if waiting == 0 {
            let is_too_few = report.reviewed_rounds < FEWEST_ROUNDS;
            page.add(Item::note(lang.text(if is_too_few {
                Text::TooFewRounds(FEWEST_ROUNDS)
            } else {
                Text::NothingToBlame
            })));
        }
        for (number, habit) in report.habits.iter().enumerate() {
            page.boxed_column();
            page.add(cards::habit(habit, services));
            let drill = if number == 0 {
                Item::main_button
            } else {
                Item::button
            };
            page.row([
                drill(lang.text(Text::DrillIt), Message::Drill(number)),
                Item::button(lang.text(Text::SeeThem), Message::SeeHabit(number)),
            ]);
        }
        page.across();
        page.row(cards::tables(report, lang));
        self.add_choices(&mut page, services);
        page.row([add, Item::button(lang.text(Text::Export), Message::Export)]);
        page
    }

    fn handle(&mut self, message: Message, services: &mut Services) -> Go {
        match message {
            Message::Back => {
                self.rest(services);
                return Go::Back;
            }
            Message::StepRules(step) => {
                self.rules = Some(cycle(&self.rule_sets(), self.rules(), step));
                self.span = [None, None];
            }
            Message::StepFrom(step) => self.step_span(0, step),
            Message::StepTo(step) => self.step_span(1, step),
            Message::SeeHabit(habit) => {
                return Go::open(HabitMoves::new(
                    self.report.habits[habit].fault,
                    self.moves_of(habit, services),
                ));
            }
            Message::Drill(habit) => {
                return Go::open(Drilling::new(
                    self.report.habits[habit].fault,
                    self.moves_of(habit, services),
                ));
            }
            Message::Export => {
                let name = services
                    .settings
                    .my_names
                    .first()
                    .cloned()
                    .unwrap_or(services.text(Text::Player));
                let page = html::page(&self.report, &name, services.lang());
                sharing::export(
                    format!("fangkuai-report-{}.html", services.store.host.stamp()),
                    Ok(page),
                    services,
                );
            }
            Message::AddReplays => return Go::open(Library::new(services)),
            Message::Prompt(message) => return self.prompts.handle(message, services),
        }
        self.work_out(services);
        Go::Stay
    }

    fn press(&mut self, key: KeyPress, _: Option<Message>, services: &mut Services) -> Option<Go> {
        (key.source.nav() == Some(Nav::Back) && !key.repeats)
            .then(|| self.handle(Message::Back, services))
    }

    fn end_frame(&mut self, services: &mut Services) -> Go {
        if let Some(entry) = self.to_work_out.last() {
            if services.store.work_out_figures(entry).is_ready() {
                self.to_work_out.pop();
            }
            return if self.to_work_out.is_empty() {
                Go::Refresh
            } else {
                Go::Stay
            };
        }
        let wanted = Vec::from_iter(
            self.not_yet_reviewed()
                .take(services.store.host.cores().max(1))
                .cloned(),
        );
        if self.reviewing.work(&wanted, &mut services.store) {
            self.work_out(services);
            if self.not_yet_reviewed().next().is_none() {
                self.reviewing.save(&mut services.store);
            }
        }
        Go::Stay
    }

    fn wake(&self, services: &Services) -> Option<Millis> {
        let is_busy = self.not_yet_reviewed().next().is_some();
        match services.store.host.cores() {
            _ if !self.to_work_out.is_empty() => Some(0),
            0 => is_busy.then_some(0),
            _ => is_busy.then_some(20),
        }
    }

    fn rest(&mut self, services: &mut Services) {
        self.reviewing.save(&mut services.store);
    }

    fn refresh(&mut self, services: &mut Services) {
        self.prompts.find_name(services);
        self.find_games(services);
        // The games that were chosen may have been deleted, or be someone else's now.
        self.rules = self.rules.filter(|rules| self.rule_sets().contains(rules));
        let days = self.days();
        if !self.span.iter().flatten().all(|day| days.contains(&&**day)) {
            self.span = [None, None];
        }
        self.reviewing.work(&[], &mut services.store);
        self.work_out(services);
    }

    fn wants_room(&self) -> bool {
        true
    }
}
