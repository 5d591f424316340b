//! What the player's matches say about them.

mod cards;
mod games;
mod habit;
mod progress;

use super::library::Library;
use super::pictures;
use super::prompts::{self, Prompts};
use crate::app::reviewing::WantedSide;
use crate::app::screen::{Go, Screen, back_button};
use crate::app::services::Services;
use crate::app::sharing;
use crate::frame::paint::theme::GOLD;
use crate::game::Millis;
use crate::jobs::Job;
use crate::report::{FEWEST_ROUNDS, Figure, Played, Report, html, opponents_of};
use crate::store::Figures;
use crate::ui::{Item, ScreenPage};
use crate::words::Text;
use games::OwnGames;
use habit::{HabitMoves, ListedMove};
use progress::Progress;

pub struct ReportScreen {
    games: OwnGames,
    updating: Job<bool>,
    /// The places in `games.all` of those in the report.
    chosen: Vec<usize>,
    report: Report,
    /// How many games in the library are damaged.
    unreadable: usize,
    /// The player's own sides, and their opponents', that the coach has to go through. The newest are first.
    wanted: [Vec<WantedSide>; 2],
    /// How many of each are done.
    reviewed: [usize; 2],
    /// It is shown instead of the matches.
    progress: Option<Progress>,
    prompts: Prompts,
}

#[derive(Clone)]
pub enum Message {
    Back,
    ShowProgress(bool),
    Progress(progress::Message),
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
            wanted: Default::default(),
            reviewed: [0; 2],
            progress: None,
            prompts: Prompts::new(services),
        };
        screen.refresh(services);
        screen
    }

    pub fn of_progress(services: &mut Services) -> ReportScreen {
        ReportScreen {
            progress: Some(Progress::new(services)),
            ..ReportScreen::new(services)
        }
    }

    /// Sets the coach to work on the games that the report now covers.
    fn choose(&mut self, services: &mut Services) {
        self.wanted = Default::default();
        for (_, game) in Vec::from_iter(self.games.chosen()).into_iter().rev() {
            for side in 0..game.summary.sides.len() {
                let wanted = WantedSide {
                    entry: game.entry.clone(),
                    id: game.summary.id,
                    side,
                };
                self.wanted[usize::from(side != game.side)].push(wanted);
            }
        }
        if self.progress.is_none() {
            services
                .reviewing
                .want(self.wanted.concat(), &services.store);
        }
        self.work_out(services);
    }

    fn count_reviewed(&self, services: &Services) -> [usize; 2] {
        let sums = services.reviewing.sums.borrow();
        let is_done = |side: &&WantedSide| sums.contains_key(&side.name());
        self.wanted
            .each_ref()
            .map(|sides| sides.iter().filter(is_done).count())
    }

    fn work_out(&mut self, services: &Services) {
        let sums = services.reviewing.sums.borrow();
        let mut played = Vec::new();
        self.chosen.clear();
        for (place, game) in self.games.chosen() {
            if let Some(game) = Played::of(&game.summary, game.side, &sums, services.lang()) {
                self.chosen.push(place);
                played.push(game);
            }
        }
        self.report = Report::of(&played);
        self.reviewed = self.count_reviewed(services);
        if self.games.is_the_usual_choice()
            && let Some(first) = self.report.habits.first()
        {
            services
                .store
                .change_training(|training| training.habit = Some(first.fault));
        }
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
        let rules = services.text(crate::game::NamedRules::text(self.games.rules()));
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
        page.across();
        let tab = |label, is_progress| {
            Item::tab(
                lang.text(label),
                self.progress.is_some() == is_progress,
                Message::ShowProgress(is_progress),
            )
        };
        page.row([tab(Text::Matches, false), tab(Text::Progress, true)]);
        page.first_row = page.rows.len();
        if let Some(progress) = &self.progress {
            progress.add_to(&mut page, services);
            return page;
        }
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
        let [own, rivals] = self.reviewed;
        let waiting = self.wanted[0].len() - own;
        if waiting > 0 {
            page.add(cards::progress(
                Text::ReviewingGames,
                own,
                self.wanted[0].len(),
                lang,
            ));
        } else if rivals < self.wanted[1].len() {
            page.add(cards::progress(
                Text::ReviewingOpponents,
                rivals,
                self.wanted[1].len(),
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
            Message::Back => return Go::Back,
            Message::ShowProgress(is_shown) => {
                self.progress = is_shown.then(|| Progress::new(services))
            }
            Message::Progress(message) => {
                return self
                    .progress
                    .as_mut()
                    .map_or(Go::Stay, |progress| progress.handle(message, services));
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
                return habit::drill(
                    self.report.habits[habit].fault,
                    self.moves_of(habit, services),
                    services,
                );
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
        self.choose(services);
        Go::Stay
    }

    fn end_frame(&mut self, services: &mut Services) -> Go {
        if self.updating.run() == Some(true) {
            return Go::Refresh;
        }
        let was_busy = services.reviewing.is_busy();
        let known = services.reviewing.sums.borrow().len();
        services.reviewing.run();
        let has_ended = was_busy && !services.reviewing.is_busy();
        if has_ended || services.reviewing.sums.borrow().len() != known {
            self.work_out(services);
        }
        let is_damaged =
            |side: &WantedSide| matches!(services.store.figures(&side.entry), Figures::Unreadable);
        let is_short = self.reviewed != self.wanted.each_ref().map(Vec::len);
        if has_ended && is_short && self.wanted[0].iter().any(is_damaged) {
            return Go::Refresh;
        }
        Go::Stay
    }

    fn wake(&self, _: &Services) -> Option<Millis> {
        self.updating.wake()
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
        self.choose(services);
        if self.progress.is_some() {
            self.progress = Some(Progress::new(services));
        }
    }

    fn wants_room(&self) -> bool {
        true
    }
}
