//! The four tabs: the moments that mattered, every piece, the figures, and finesse.

use super::verdict::{capitalised, colour};
use super::{Message, Study};
use crate::app::services::Services;
use crate::coach::grade::in_tenths;
use crate::coach::{Grade, Review};
use crate::frame::paint::theme::*;
use crate::play::{Rates, finesse};
use crate::ui::{Item, ScreenPage};
use crate::words::{Lang, Text};

/// A list shows this many entries from the piece in view, and as many from before it, however long the game is.
const LISTED: usize = 24;

#[derive(Clone, Copy, PartialEq)]
pub enum Tab {
    Moments,
    EveryPiece,
    Figures,
    Finesse,
}

impl Study {
    /// The faults and the best moves, in the order played.
    pub(super) fn moments(&self) -> Vec<usize> {
        let review = self.review();
        let is_fault = |&piece: &usize| review.verdicts[piece].grade >= Grade::Mistake;
        let mut pieces = Vec::from_iter((0..review.verdicts.len()).filter(is_fault));
        pieces.extend(review.highlights());
        if let Some(loss) = review.loss() {
            pieces.extend(loss.named_pieces());
        }
        pieces.sort();
        pieces.dedup();
        pieces
    }

    pub(super) fn add_tabs(&self, page: &mut ScreenPage<Message>, services: &Services) {
        let lang = services.lang();
        let tabs = [
            (Tab::Moments, Text::Moments),
            (Tab::EveryPiece, Text::EveryPiece),
            (Tab::Figures, Text::Figures),
            (Tab::Finesse, Text::Finesse),
        ];
        page.row(
            tabs.map(|(tab, label)| {
                Item::tab(lang.text(label), tab == self.tab, Message::Tab(tab))
            }),
        );
        match self.tab {
            Tab::Moments => self.add_moments(page, lang),
            Tab::EveryPiece => {
                self.add_moves(page, &Vec::from_iter(0..self.review().verdicts.len()), lang)
            }
            Tab::Figures => self.add_figures(page, lang),
            Tab::Finesse => self.add_finesse(page, lang),
        }
    }

    /// A list starts just before the piece in view, so that this is always in sight. Earlier pieces come last.
    fn add_list<'a>(
        &self,
        page: &mut ScreenPage<'a, Message>,
        pieces: &[usize],
        lang: Lang,
        entry: impl Fn(usize) -> Item<'a, Message>,
    ) {
        let here = pieces.partition_point(|&piece| piece < self.piece);
        let (earlier, later) = pieces.split_at(here.saturating_sub(1));
        for &piece in later.iter().take(LISTED) {
            page.add(entry(piece));
        }
        if !earlier.is_empty() {
            page.add(Item::heading(lang.text(Text::Earlier)));
        }
        for &piece in &earlier[earlier.len().saturating_sub(LISTED)..] {
            page.add(entry(piece));
        }
    }

    fn listed<'a>(&self, piece: usize, label: &str, value: String) -> Item<'a, Message> {
        Item::listed(
            (piece + 1).to_string(),
            capitalised(label),
            value,
            piece == self.piece,
        )
        .sends(Message::Show(piece))
    }

    fn add_moves(&self, page: &mut ScreenPage<Message>, pieces: &[usize], lang: Lang) {
        let review = self.review();
        self.add_list(page, pieces, lang, |piece| {
            let verdict = &review.verdicts[piece];
            let value = match review.turns[piece].lock.reward.attack() {
                attack @ 1.. if !verdict.grade.is_fault() => format!("+{attack}"),
                _ if verdict.grade == Grade::Best => String::new(),
                _ => format!("-{:.1}", in_tenths(verdict.cost)),
            };
            self.listed(piece, &verdict.headline(lang), value)
                .coloured(colour(verdict.grade))
        });
    }

    fn add_moments(&self, page: &mut ScreenPage<Message>, lang: Lang) {
        let review = self.review();
        self.add_moves(page, &self.moments(), lang);
        if review.is_done()
            && review
                .verdicts
                .iter()
                .all(|verdict| verdict.grade < Grade::Mistake)
        {
            page.add(Item::note(lang.text(Text::NothingToBlame)).coloured(GOOD));
        }
        if self.new_puzzles > 0 {
            page.add(
                Item::button(
                    lang.text(Text::NewPuzzles(self.new_puzzles)),
                    Message::Train,
                )
                .coloured(GOLD),
            );
        }
    }

    fn add_figures(&self, page: &mut ScreenPage<Message>, lang: Lang) {
        let review = self.review();
        for (side, name) in [review]
            .into_iter()
            .chain(&self.round.rival)
            .zip(&self.round.names)
        {
            if self.round.rival.is_some() {
                page.add(Item::note(name.clone()).coloured(TEXT));
            }
            self.add_rates(page, side, lang);
        }
        for grades in [&Grade::ALL[..2], &Grade::ALL[2..]] {
            page.row(grades.iter().map(|&grade| {
                let count = review
                    .verdicts
                    .iter()
                    .filter(|verdict| verdict.grade == grade)
                    .count();
                Item::figure(lang.text(grade.text()), count.to_string()).coloured(colour(grade))
            }));
        }
        let costs = review.summary().costs;
        if !costs.is_empty() {
            page.add(Item::heading(lang.text(Text::WhatCostMost)));
        }
        for cost in costs {
            let times = format!("×{}", cost.pieces.len());
            let item = Item::listed(
                times,
                lang.text(cost.fault.text()),
                lang.text(Text::CostInRows(cost.rows)),
                false,
            );
            page.add(item.coloured(ORANGE).sends(Message::Show(cost.pieces[0])));
        }
    }

    fn add_rates(&self, page: &mut ScreenPage<Message>, side: &Review, lang: Lang) {
        let locks = || side.turns.iter().map(|turn| turn.lock);
        let attack = locks().map(|lock| u64::from(lock.reward.attack())).sum();
        let dug = locks().map(|lock| u64::from(lock.dug)).sum();
        let rates = Rates::of(
            side.turns.len() as u64,
            attack,
            dug,
            self.round.recording.length(),
        );
        let mut row = vec![
            Item::figure(
                lang.text(Text::Pieces).to_lowercase(),
                side.turns.len().to_string(),
            ),
            Item::figure(
                lang.text(Text::PiecesPerSecond),
                format!("{:.2}", rates.pps),
            ),
        ];
        if self.round.recording.setup().edition.rules().has_attack() {
            row.push(Item::figure(
                lang.text(Text::AttackPerMinute),
                format!("{:.1}", rates.apm),
            ));
            row.push(
                Item::figure(lang.text(Text::VersusScore), format!("{:.1}", rates.vs)).wide(60.0),
            );
        }
        page.row(row);
    }

    fn add_finesse(&self, page: &mut ScreenPage<Message>, lang: Lang) {
        let review = self.review();
        let mut summary = review.summary();
        summary.finesse_faults.sort();
        let count = match review.judges_finesse() {
            true => summary.finesse_faults.len().to_string(),
            false => "–".into(),
        };
        page.add(Item::note(capitalised(
            &lang.text(Text::LabelIs(&lang.text(Text::FinesseFaults), &count)),
        )));
        self.add_list(page, &summary.finesse_faults, lang, |piece| {
            let turn = &review.turns[piece];
            let label = finesse::advice(
                turn.steering.presses,
                review.better_keys(piece).unwrap_or_default(),
                lang,
            );
            self.listed(piece, &label, turn.lock.block.kind.letter().into())
                .coloured(GOLD)
        });
        if !summary.hesitations.is_empty() {
            page.add(Item::heading(lang.text(Text::Hesitations)));
        }
        for piece in summary.hesitations {
            let turn = &review.turns[piece];
            let seconds = lang.text(Text::Seconds(turn.time as f64 / 1000.0));
            page.add(self.listed(piece, &turn.lock.block.kind.letter().to_string(), seconds));
        }
    }
}
