//! What the player's matches say about them.

mod cards;
mod games;
mod habit;
mod matches;
mod progress;
mod sprints;

use super::library::Library;
use super::names::readable;
use super::prompts::{self, Prompts};
use crate::app::playing::Solo;
use crate::app::reviewing::WantedSide;
use crate::app::screen::{Go, Screen, titled};
use crate::app::services::Services;
use crate::app::sharing;
use crate::editions::Edition;
use crate::game::Millis;
use crate::import::Person;
use crate::jobs::Job;
use crate::play::{Driver, Mode, Player, Setup};
use crate::report::sprints::Sprints;
use crate::report::{Played, Report, html};
use crate::store::Figures;
use crate::ui::{Item, ScreenPage};
use crate::words::Text;
use games::OwnGames;
use habit::{HabitMoves, ListedMove};
use matches::Part;
use progress::Progress;
use std::collections::BTreeMap;

pub struct ReportScreen {
    /// The opponent whom it is about, if it is not about the player.
    scouted: Option<Person>,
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
    page: Page,
    part: Part,
    reading_sprints: Option<Job<Option<Sprints>>>,
    sprints: Option<Sprints>,
    /// Only while its page is shown.
    progress: Option<Progress>,
    prompts: Prompts,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Page {
    Matches,
    Sprints,
    Progress,
}

#[derive(Clone)]
pub enum Message {
    ShowPage(Page),
    ShowPart(Part),
    Progress(progress::Message),
    StepRules(i32),
    StepFrom(i32),
    StepTo(i32),
    /// By its place among the report's.
    SeeHabit(usize),
    Drill(usize),
    Scout(usize),
    Spar,
    Export,
    AddReplays,
    Prompt(prompts::Message),
}

impl ReportScreen {
    pub fn new(services: &mut Services) -> ReportScreen {
        ReportScreen::about(None, OwnGames::default(), Page::Matches, services)
    }

    pub fn of_progress(services: &mut Services) -> ReportScreen {
        ReportScreen::about(None, OwnGames::default(), Page::Progress, services)
    }

    fn about(
        scouted: Option<Person>,
        games: OwnGames,
        page: Page,
        services: &mut Services,
    ) -> ReportScreen {
        let mut screen = ReportScreen {
            scouted,
            games,
            updating: services.store.updating_figures(),
            chosen: Vec::new(),
            report: Report::default(),
            unreadable: 0,
            wanted: Default::default(),
            reviewed: [0; 2],
            page,
            part: Part::Figures,
            reading_sprints: None,
            sprints: None,
            progress: None,
            prompts: Prompts::new(services),
        };
        screen.refresh(services);
        screen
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
        if self.page == Page::Matches {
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
            if let Some(found) = Played::of(&game.summary, game.side, &sums, services.lang()) {
                self.chosen.push(place);
                played.push(Played {
                    stamp: game.stamp.clone(),
                    ..found
                });
            }
        }
        let drills = match self.scouted {
            None => services.store.training().first_drills,
            Some(_) => BTreeMap::new(),
        };
        self.report = Report::of(&played, &drills);
        self.reviewed = self.count_reviewed(services);
        let has_a_verdict = !self.report.habits.kinds.is_empty();
        if self.scouted.is_none() && self.games.is_the_usual_choice() && has_a_verdict {
            let first = self
                .report
                .habits
                .named
                .first()
                .map(|habit| habit.cost.fault);
            services
                .store
                .change_training(|training| training.habit = first);
        }
    }

    fn export(&self, services: &mut Services) {
        let own_name = services.settings.my_names.first().cloned();
        let name = self
            .scouted
            .as_ref()
            .map(|person| person.name.clone())
            .or(own_name);
        let heading = html::Heading {
            name: &name.unwrap_or(services.text(Text::Player)),
            days: self.games.span(),
            rules: &services.text(self.games.rules().text()),
            is_unfinished: self.reviewed != self.wanted.each_ref().map(Vec::len),
        };
        let page = html::page(
            &self.report,
            self.sprints.as_ref(),
            &heading,
            services.lang(),
        );
        let file = format!("fangkuai-report-{}.html", services.store.host.stamp());
        sharing::export(file, Ok(page), services);
    }

    fn moves_of(&self, habit: usize, services: &Services) -> Vec<ListedMove> {
        let listed = self.report.habits.named[habit]
            .examples
            .iter()
            .map(|&(place, example)| {
                let game = &self.games.all[self.chosen[place]];
                let opponents = game.opponents(services.lang());
                ListedMove {
                    entry: game.entry.clone(),
                    day: game.day().into(),
                    opponent: Vec::from_iter(opponents.into_iter().map(|person| person.name))
                        .join(", "),
                    example,
                }
            });
        listed.collect()
    }
}

impl Screen for ReportScreen {
    type Message = Message;

    fn page<'a>(&'a self, services: &'a Services) -> ScreenPage<'a, Message> {
        let lang = services.lang();
        let title = match &self.scouted {
            Some(person) => readable(&person.name),
            None => lang.text(Text::YourReport),
        };
        let mut page = titled(title, services);
        page.keeps_to_top = true;
        page.across();
        if self.scouted.is_none() {
            let pages = [
                (Page::Matches, Text::Matches),
                (Page::Sprints, Text::Sprints),
                (Page::Progress, Text::Progress),
            ];
            page.row(pages.map(|(one, label)| {
                Item::tab(lang.text(label), one == self.page, Message::ShowPage(one))
            }));
        }
        page.first_row = page.rows.len();
        if let Some(progress) = &self.progress {
            progress.add_to(&mut page, services);
        } else if self.page == Page::Sprints {
            sprints::add_to(&mut page, self.sprints.as_ref(), lang);
        } else {
            self.prompts.add_to(&mut page, Message::Prompt, services);
            self.add_matches(&mut page, services);
        }
        page
    }

    fn handle(&mut self, message: Message, services: &mut Services) -> Go {
        match message {
            Message::ShowPage(page) => {
                self.page = page;
                self.progress = (page == Page::Progress).then(|| Progress::new(services));
            }
            Message::ShowPart(part) => {
                self.part = part;
                return Go::Stay;
            }
            Message::Scout(number) => {
                let (person, _) = &self.report.opponents[number];
                let games = self.games.with_the_same_rules();
                return Go::open(ReportScreen::about(
                    Some(person.clone()),
                    games,
                    Page::Matches,
                    services,
                ));
            }
            Message::Spar => {
                let mut setup = Setup::named(Edition::Modern, Some(Mode::VERSUS), 0);
                setup.start.rule_set = self.games.rules().rule_set();
                setup.players[1] =
                    Player::like_a_person(Driver::Imitation(self.report.imitation()));
                return Go::play(Solo::start(setup, services));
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
                    self.report.habits.named[habit].cost.fault,
                    self.moves_of(habit, services),
                ));
            }
            Message::Drill(habit) => {
                return habit::drill(
                    self.report.habits.named[habit].cost.fault,
                    self.moves_of(habit, services),
                    services,
                );
            }
            Message::Export => self.export(services),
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
        if let Some(sprints) = self.reading_sprints.as_mut().and_then(Job::run) {
            self.sprints = sprints;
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
        self.updating
            .wake()
            .or(self.reading_sprints.as_ref().and_then(Job::wake))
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
        self.games
            .find_in(&library, self.scouted.as_ref(), services);
        self.reading_sprints = self
            .scouted
            .is_none()
            .then(|| sprints::read(&library, services));
        self.progress = (self.page == Page::Progress).then(|| Progress::new(services));
        self.choose(services);
    }

    fn wants_room(&self) -> bool {
        true
    }
}
