//! What the player's matches say about them.

mod cards;
mod games;
mod habit;
mod reviewing;

use super::library::Library;
use super::pictures;
use super::prompts::{self, Prompts};
use crate::app::screen::{Go, KeyPress, Screen, back_button};
use crate::app::services::Services;
use crate::app::sharing;
use crate::frame::paint::theme::GOLD;
use crate::game::Millis;
use crate::jobs::Job;
use crate::report::{FEWEST_ROUNDS, Figure, Played, Report, html, opponents_of};
use crate::store::Figures;
use crate::store::records::Entry;
use crate::ui::{Item, Nav, ScreenPage};
use crate::words::Text;
use games::OwnGames;
use habit::{Drilling, HabitMoves, ListedMove};
use reviewing::Reviewing;

pub struct ReportScreen {
    games: OwnGames,
    updating: Job<bool>,
    /// The places in `games.all` of those in the report.
    chosen: Vec<usize>,
    report: Report,
    /// How many games in the library are damaged.
    unreadable: usize,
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

impl ReportScreen {
    pub fn new(services: &mut Services) -> ReportScreen {
        let mut screen = ReportScreen {
            games: OwnGames::default(),
            updating: services.store.updating_figures(),
            chosen: Vec::new(),
            report: Report::default(),
            unreadable: 0,
            reviewing: Reviewing::default(),
            prompts: Prompts::new(services),
        };
        screen.refresh(services);
        screen
    }

    fn work_out(&mut self, services: &Services) {
        let mut chosen = Vec::new();
        let mut played = Vec::new();
        for (place, game) in self.games.chosen() {
            let findings = self.reviewing.findings(&game.entry);
            if let Some(game) = Played::of(&game.summary, game.side, findings, services.lang()) {
                chosen.push(place);
                played.push(game);
            }
        }
        self.report = Report::of(&played);
        self.chosen = chosen;
    }

    /// The newest first.
    fn not_yet_reviewed(&self) -> impl Iterator<Item = &Entry> {
        let entries = self
            .chosen
            .iter()
            .rev()
            .map(|&place| &self.games.all[place].entry);
        entries.filter(|entry| self.reviewing.findings(entry).is_none())
    }

    fn moves_of(&self, habit: usize, services: &Services) -> Vec<ListedMove> {
        let listed = self.report.habits[habit]
            .examples
            .iter()
            .map(|&(place, example)| {
                let game = &self.games.all[self.chosen[place]];
                let opponents = opponents_of(&game.summary, game.side, services.lang());
                ListedMove {
                    entry: game.entry.clone(),
                    day: game.day.clone(),
                    opponent: Vec::from_iter(opponents.into_iter().map(|person| person.name))
                        .join(", "),
                    example,
                }
            });
        listed.collect()
    }

    fn add_choices(&self, page: &mut ScreenPage<Message>, services: &Services) {
        let [from, to] = self.games.span();
        let rules = services.text(super::rule_sets::title(self.games.rules()));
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
            let why = if self.updating.is_done() {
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
        if totals.rounds_left_out > 0 {
            page.add(
                Item::note(lang.text(Text::RoundsLeftOut(totals.rounds_left_out))).coloured(GOLD),
            );
        }
        if self.unreadable > 0 {
            page.add(Item::note(lang.text(Text::DamagedGames(self.unreadable))).coloured(GOLD));
        }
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
            Message::StepRules(step) => self.games.step_rules(step),
            Message::StepFrom(step) => self.games.step_span(0, step),
            Message::StepTo(step) => self.games.step_span(1, step),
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
        if self.updating.run() == Some(true) {
            return Go::Refresh;
        }
        if !self.updating.is_done() {
            return Go::Stay;
        }
        let wanted = Vec::from_iter(
            self.not_yet_reviewed()
                .take(services.store.host.cores().max(1))
                .cloned(),
        );
        let store = &services.store;
        let has_news = self.reviewing.work(&wanted, store);
        if wanted
            .iter()
            .any(|entry| store.figures(entry).summary().is_none())
        {
            return Go::Refresh;
        }
        if has_news {
            self.work_out(services);
            if self.not_yet_reviewed().next().is_none() {
                self.reviewing.save(&services.store);
            }
        }
        Go::Stay
    }

    fn wake(&self, services: &Services) -> Option<Millis> {
        let is_busy = self.not_yet_reviewed().next().is_some();
        match services.store.host.cores() {
            _ if !self.updating.is_done() => Some(0),
            0 => is_busy.then_some(0),
            _ => is_busy.then_some(20),
        }
    }

    fn rest(&mut self, services: &mut Services) {
        self.reviewing.save(&services.store);
    }

    fn refresh(&mut self, services: &mut Services) {
        self.prompts.find_name(services);
        let library = services.store.library();
        self.updating = services.store.updating_figures();
        let is_unreadable = |game: &&_| matches!(game, Figures::Unreadable);
        self.unreadable = library
            .iter()
            .map(|game| &game.figures)
            .filter(is_unreadable)
            .count();
        self.games.find_in(&library, services);
        self.reviewing.work(&[], &services.store);
        self.work_out(services);
    }

    fn wants_room(&self) -> bool {
        true
    }
}
