//! The page on matches: the habits first, and the rest in tabs.

use super::{Message, ReportScreen, cards};
use crate::app::screens::names::readable;
use crate::app::screens::pictures;
use crate::app::services::Services;
use crate::frame::paint::theme::{ACCENT, DANGER, GOLD, ORANGE, TEXT};
use crate::game::NamedRules;
use crate::report::Figure;
use crate::ui::{Item, ScreenPage};
use crate::words::{Lang, Text};

const OPPONENTS_LISTED: usize = 40;

#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    Figures,
    Style,
    Openers,
    Opponents,
}

impl ReportScreen {
    pub(super) fn add_matches<'a>(
        &'a self,
        page: &mut ScreenPage<'a, Message>,
        services: &'a Services,
    ) {
        let lang = services.lang();
        let add = Item::button(lang.text(Text::AddReplays), Message::AddReplays);
        if self.chosen.is_empty() {
            let why = if self.updating.is_done() {
                Text::NothingToReport
            } else {
                Text::Opening
            };
            let picture = pictures::of_rows(pictures::MISTAKE, services.look());
            page.add(Item::banner(
                lang.text(Text::WhatStandsOut),
                lang.text(why),
                picture,
            ));
            page.add(add);
            return;
        }
        page.across();
        self.add_what_it_covers(page, lang);
        self.add_habits(page, services);
        let parts = [
            (Part::Figures, Text::Figures),
            (Part::Style, Text::Style),
            (Part::Openers, Text::Openers),
            (Part::Opponents, Text::Opponents),
        ];
        // An opponent's report covers only their games with the player.
        let parts = parts
            .into_iter()
            .filter(|&(part, _)| part != Part::Opponents || self.scouted.is_none());
        page.row(parts.map(|(part, label)| {
            Item::tab(lang.text(label), part == self.part, Message::ShowPart(part))
        }));
        self.add_part(page, services);
        self.add_choices(page, services);
        page.row([add, Item::button(lang.text(Text::Export), Message::Export)]);
    }

    fn add_what_it_covers(&self, page: &mut ScreenPage<Message>, lang: Lang) {
        let totals = self.report.totals;
        let labels: [fn(usize, usize) -> Text<'static>; 2] =
            [Text::ReviewingGames, Text::ReviewingOpponents];
        if let Some(stage) = (0..2).find(|&stage| self.reviewed[stage] < self.wanted[stage].len()) {
            page.add(cards::progress(
                labels[stage],
                self.reviewed[stage],
                self.wanted[stage].len(),
                lang,
            ));
        }
        page.add(Item::note(lang.text(Text::ReportCovers(
            totals.matches,
            totals.rounds,
            totals.pieces,
        ))));
        if self.scouted.is_some() {
            let record =
                Text::YourRecordAgainst(totals.rounds.saturating_sub(totals.wins), totals.wins);
            let spar = Item::entry(
                lang.text(Text::Spar),
                lang.text(Text::AboutSparring),
                String::new(),
            );
            page.add(Item::note(lang.text(record)).coloured(TEXT));
            page.add(spar.coloured(GOLD).sends(Message::Spar));
        }
        if totals.rounds_left_out > 0 {
            page.add(
                Item::note(lang.text(Text::RoundsLeftOut(totals.rounds_left_out))).coloured(GOLD),
            );
        }
        if self.unreadable > 0 {
            page.add(Item::note(lang.text(Text::DamagedGames(self.unreadable))).coloured(GOLD));
        }
    }

    fn add_habits<'a>(&'a self, page: &mut ScreenPage<'a, Message>, services: &'a Services) {
        let lang = services.lang();
        match self.report.why_no_habit() {
            None => page.add(Item::heading(lang.text(Text::WhatStandsOut))),
            Some(why) if self.reviewed[0] == self.wanted[0].len() => {
                page.add(Item::note(lang.text(why)).coloured(TEXT))
            }
            Some(_) => {}
        }
        for (number, card) in self.report.habit_cards(lang).into_iter().enumerate() {
            page.boxed_column();
            page.add(cards::with_board(card, services).coloured(ORANGE));
            let button = if number == 0 {
                Item::main_button
            } else {
                Item::button
            };
            let drill = self
                .scouted
                .is_none()
                .then(|| button(lang.text(Text::DrillIt), Message::Drill(number)));
            let see = Item::button(lang.text(Text::SeeThem), Message::SeeHabit(number));
            page.row(drill.into_iter().chain([see]));
        }
        page.across();
        for remark in self.report.remarks(lang) {
            page.add(Item::note(remark));
        }
    }

    fn add_part<'a>(&'a self, page: &mut ScreenPage<'a, Message>, services: &'a Services) {
        let lang = services.lang();
        let report = &self.report;
        match self.part {
            Part::Figures => {
                page.row(Figure::ALL.map(|figure| cards::figure(report, figure, lang)));
                page.row([
                    cards::table(report.losses(lang), DANGER, lang),
                    cards::rows_lost(report, lang),
                ]);
            }
            Part::Style => page.row(
                report
                    .style_tables(lang)
                    .map(|table| cards::table(table, ACCENT, lang)),
            ),
            Part::Openers if report.openings.is_empty() => {
                page.add(Item::note(lang.text(Text::NothingYet)))
            }
            Part::Openers => {
                let each = report.opening_cards(lang).into_iter();
                page.row(each.map(|card| cards::with_board(card, services).at_least(300.0)));
            }
            Part::Opponents => {
                let listed = report.opponents.iter().take(OPPONENTS_LISTED).enumerate();
                page.row(listed.map(|(number, (_, record))| {
                    let entry = Item::entry(
                        readable(&record.name),
                        lang.text(Text::ScoutThem),
                        record.score(),
                    );
                    entry.at_least(300.0).sends(Message::Scout(number))
                }));
            }
        }
    }

    fn add_choices(&self, page: &mut ScreenPage<Message>, services: &Services) {
        let [from, to] = self.games.span();
        let rules = services.text(NamedRules::text(self.games.rules()));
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
