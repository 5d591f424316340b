//! What came of adding many files.

use super::library::Library;
use super::prompts::{self, Prompts};
use super::report::ReportScreen;
use super::storage::usage_rows;
use crate::app::intake::Report;
use crate::app::screen::{Go, Screen, titled};
use crate::app::services::{Request, Services};
use crate::frame::paint::theme::{ACCENT, DANGER, GOLD, MUTED, TEXT};
use crate::store::library::Usage;
use crate::ui::{Item, ScreenPage};
use crate::words::Text;

const REFUSALS_PER_PAGE: usize = 20;

pub struct Added {
    report: Report,
    /// Set if some file was refused for lack of room.
    usage: Option<(Usage, Usage)>,
    prompts: Prompts,
    max_shown: usize,
}

#[derive(Clone)]
pub enum Message {
    Library,
    YourReport,
    More,
    Prompt(prompts::Message),
}

impl Added {
    pub fn new(report: Report, services: &mut Services) -> Added {
        let counts = services.text(Text::AddedCounts {
            added: report.added,
            there: report.already_there,
            refused: report.refused.len(),
        });
        services.request(Request::Log(counts));
        if report.rounds_left_out > 0 {
            let left_out = services.text(Text::RoundsLeftOut(report.rounds_left_out));
            services.request(Request::Log(left_out));
        }
        Added {
            usage: report.lacked_room().then(|| services.store.usage()),
            report,
            prompts: Prompts::new(services),
            max_shown: REFUSALS_PER_PAGE,
        }
    }
}

impl Screen for Added {
    type Message = Message;

    fn page<'a>(&'a self, services: &'a Services) -> ScreenPage<'a, Message> {
        let report = &self.report;
        let mut page = titled(services.text(Text::YourFiles), services);
        let figure = |label, count: usize, colour| {
            let colour = if count == 0 { MUTED } else { colour };
            Item::figure(services.text(label), count.to_string()).coloured(colour)
        };
        page.row([
            figure(Text::Added, report.added, ACCENT),
            figure(Text::AlreadyThere, report.already_there, TEXT),
            figure(Text::Refused, report.refused.len(), DANGER),
        ]);
        if report.skipped > 0 {
            page.add(Item::note(services.text(Text::Skipped(report.skipped))));
        }
        if report.rounds_left_out > 0 {
            let left_out = services.text(Text::RoundsLeftOut(report.rounds_left_out));
            page.add(Item::note(left_out).coloured(GOLD));
        }
        page.row([
            Item::button(services.text(Text::OpenTheLibrary), Message::Library),
            Item::button(services.text(Text::YourReport), Message::YourReport),
        ]);
        if let Some(usage) = self.usage {
            page.add(Item::note(services.text(Text::WhatTakesTheRoom)).coloured(TEXT));
            usage_rows(&mut page, usage, services);
        }
        let refused = report.refused.iter().map(|file| (file, DANGER));
        let doubted = report.doubted.iter().map(|file| (file, GOLD));
        for ((name, why), colour) in refused.chain(doubted).take(self.max_shown) {
            let why = &services.cause(why);
            page.add(Item::note(services.text(Text::FileRefused { name, why })).coloured(colour));
        }
        if report.refused.len() + report.doubted.len() > self.max_shown {
            page.add(Item::button(services.text(Text::More), Message::More));
        }
        self.prompts.add_to(&mut page, Message::Prompt, services);
        page
    }

    fn handle(&mut self, message: Message, services: &mut Services) -> Go {
        match message {
            Message::Library => Go::open(Library::new(services)),
            Message::YourReport => Go::open(ReportScreen::new(services)),
            Message::Prompt(message) => self.prompts.handle(message, services),
            Message::More => {
                self.max_shown += REFUSALS_PER_PAGE;
                Go::Stay
            }
        }
    }
}
