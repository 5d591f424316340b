//! The review's last page. Each entry leads to a piece that shows it.

use super::Message;
use crate::app::services::Services;
use crate::coach::{Review, Summary};
use crate::frame::paint::theme::{DANGER, GOLD, GOOD, ORANGE};
use crate::play::finesse;
use crate::ui::{Item, ScreenPage};
use crate::words::Text;

const FINESSE_FAULTS_SHOWN: usize = 3;

pub fn add(page: &mut ScreenPage<Message>, review: &Review, shows_all: bool, services: &Services) {
    let summary = review.summary();
    let reason = |piece: usize| review.verdicts[piece].headline(services.lang());
    if let Some(loss) = &summary.loss {
        page.add(Item::note(loss.cause.say(services.lang())).coloured(DANGER));
        if let Some(piece) = loss.piece {
            let entry = Item::entry(
                services.text(Text::LostAt(piece + 1)),
                reason(piece),
                String::new(),
            );
            page.add(entry.coloured(DANGER).sends(Message::Show(piece)));
        }
    }
    for &piece in &summary.highlights {
        let entry = Item::entry(
            services.text(Text::PieceNumber(piece + 1)),
            reason(piece),
            String::new(),
        );
        page.add(entry.coloured(GOOD).sends(Message::Show(piece)));
    }
    if summary.costs.is_empty() {
        page.add(Item::note(services.text(Text::NothingToBlame)).coloured(GOOD));
    } else {
        page.add(Item::note(services.text(Text::WhatCostMost)));
    }
    for cost in &summary.costs {
        let worst = cost.pieces[0];
        let label = format!(
            "{} ×{}",
            services.text(cost.fault.text()),
            cost.pieces.len()
        );
        let detail = format!(
            "{} · {}",
            services.text(Text::PieceNumber(worst + 1)),
            reason(worst)
        );
        let entry = Item::entry(label, detail, services.text(Text::CostInRows(cost.rows)));
        page.add(entry.coloured(ORANGE).sends(Message::Show(worst)));
    }
    add_hands(page, review, &summary, shows_all, services);
}

fn add_hands(
    page: &mut ScreenPage<Message>,
    review: &Review,
    summary: &Summary,
    shows_all: bool,
    services: &Services,
) {
    let name = |piece: usize| {
        let letter = review.turns[piece].lock.block.kind.letter();
        format!("{} · {letter}", services.text(Text::PieceNumber(piece + 1)))
    };
    if !summary.finesse_faults.is_empty() {
        page.add(Item::note(
            services.text(Text::FinesseFaultCount(summary.finesse_faults.len())),
        ));
    }
    let shown = if shows_all {
        usize::MAX
    } else {
        FINESSE_FAULTS_SHOWN
    };
    for &piece in summary.finesse_faults.iter().take(shown) {
        let detail = services.text(Text::FinesseFault {
            presses: review.turns[piece].steering.presses,
            keys: &finesse::spell(
                review.better_keys(piece).unwrap_or_default(),
                services.lang(),
            ),
        });
        page.add(
            Item::entry(name(piece), detail, String::new())
                .coloured(GOLD)
                .sends(Message::Show(piece)),
        );
    }
    if summary.finesse_faults.len() > shown {
        page.add(Item::button(
            services.text(Text::More),
            Message::AllFinesseFaults,
        ));
    }
    if !summary.hesitations.is_empty() {
        page.add(Item::note(services.text(Text::Hesitations)));
    }
    for &piece in &summary.hesitations {
        let seconds = services.text(Text::Seconds(review.turns[piece].time as f64 / 1000.0));
        page.add(Item::entry(name(piece), String::new(), seconds).sends(Message::Show(piece)));
    }
}
