//! The verdict on the move in view, and its lines.

use super::handing_on::PlaceInGame;
use super::{Message, Showing, Study};
use crate::app::services::Services;
use crate::coach::grade::in_tenths;
use crate::coach::{Grade, Step, Verdict};
use crate::frame::clock;
use crate::frame::paint::theme::*;
use crate::frame::paint::{Canvas, Colour, Ink, Rect, rect, wrap};
use crate::game::Event;
use crate::ui::{Item, ScreenPage, panel_width};
use crate::words::{Lang, Text};

pub const PHONE_CARD: f32 = 100.0;

pub fn colour(grade: Grade) -> Colour {
    match grade {
        Grade::Best => GOOD,
        Grade::Good => ACCENT,
        Grade::Inaccuracy => GOLD,
        Grade::Mistake => ORANGE,
        Grade::Blunder => DANGER,
    }
}

/// What the card says.
pub struct Card {
    title: String,
    colour: Colour,
    /// Beside the title, and at the right.
    place: String,
    cost: String,
    sentences: String,
}

impl Card {
    pub fn of(verdict: &Verdict, place: String, lang: Lang) -> Card {
        let headline = capitalised(&verdict.headline(lang));
        let advice = verdict.advice(lang).unwrap_or_default();
        Card {
            title: capitalised(&lang.text(verdict.grade.text())),
            colour: colour(verdict.grade),
            place,
            cost: cost_text(verdict, lang),
            sentences: lang.text(Text::VerdictAndAdvice(&headline, &advice)),
        }
    }

    pub fn plain(title: String, sentences: String) -> Card {
        Card {
            title,
            colour: MUTED,
            place: String::new(),
            cost: String::new(),
            sentences,
        }
    }

    pub fn item<'a>(self, services: &Services) -> Item<'a, Message> {
        let ink = |size| Ink::new(size, TEXT).within(panel_width(services.device.area) - 36.0);
        if services.look().narrow {
            // Its height never changes, so that the well above it stays still.
            let fits = |&ink: &Ink| ink.height_of(&self.sentences) <= PHONE_CARD - 44.0;
            let ink = [15.0, 13.0]
                .map(ink)
                .into_iter()
                .find(fits)
                .unwrap_or(ink(11.5));
            return Item::chart(PHONE_CARD, move |canvas, area| self.draw(canvas, area, ink));
        }
        let ink = ink(15.0);
        // Room for two lines at least, so that the buttons under it seldom move.
        let lines = wrap(&self.sentences, ink).len().max(2);
        Item::chart(
            50.0 + lines as f32 * ink.line_height(),
            move |canvas, area| self.draw(canvas, area, ink),
        )
    }

    fn draw(&self, canvas: &mut Canvas, area: Rect, ink: Ink) {
        canvas.card(rect(area.x - 14.0, area.y, 5.0, area.h), 2.5, self.colour);
        let title = Ink::new(20.0, self.colour).bold();
        let cost = Ink::new(18.0, TEXT).bold().right();
        let place = Ink::new(13.0, MUTED);
        canvas.text(
            (area.x + 4.0, area.y + 13.0),
            &self.title,
            title.within(area.w - cost.measure(&self.cost) - 12.0),
        );
        canvas.text((area.right(), area.y + 14.0), &self.cost, cost);
        let left = area.x + title.measure(&self.title) + 14.0;
        let room = area.right() - cost.measure(&self.cost) - 10.0 - left;
        let parts = Vec::from_iter(self.place.split(" · "));
        let mut shorter = (1..=parts.len())
            .rev()
            .map(|count| parts[..count].join(" · "));
        if let Some(text) = shorter.find(|text| place.measure(text) <= room) {
            canvas.text((left, area.y + 18.5), &text, place);
        }
        canvas.paragraph((area.x + 4.0, area.y + 43.0), &self.sentences, ink);
    }
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect()
}

/// Nothing for a move that lost nothing.
pub fn cost_text(verdict: &Verdict, lang: Lang) -> String {
    if verdict.grade == Grade::Best {
        String::new()
    } else {
        lang.text(Text::CostInRows(in_tenths(verdict.cost)))
    }
}

/// Its pieces, and what they clear and send.
fn describe(line: &[Step], lang: Lang) -> String {
    let mut letters = Vec::new();
    let mut lines = 0;
    let mut attack = 0;
    for step in line {
        if let Some(placement) = step.placement {
            letters.push(placement.block.kind.letter().to_string());
            let lock = placement
                .made_in(&*step.well)
                .events()
                .iter()
                .find_map(Event::lock);
            lines += lock.map_or(0, |lock| lock.lines());
            attack += lock.map_or(0, |lock| lock.reward.attack());
        }
    }
    let letters = letters.join(" ");
    match (lines, attack) {
        (0, _) => letters,
        (_, 0) => format!(
            "{letters} · {}",
            crate::coach::Reason::Clears(lines).say(lang)
        ),
        _ => format!(
            "{letters} · {}",
            lang.text(Text::ClearsAndSends(lines, attack))
        ),
    }
}

impl Study {
    pub(super) fn card(&self, lang: Lang) -> Card {
        let review = self.review();
        let piece = lang.text(Text::PieceNumber(self.piece + 1));
        match review.verdicts.get(self.piece) {
            Some(verdict) => {
                let say = |PlaceInGame {
                               piece,
                               danger,
                               time,
                           }| {
                    let piece = lang.text(Text::PieceNumber(piece as usize + 1));
                    let danger = lang.text(Text::DangerFrom(danger[0], danger[1]));
                    format!("{piece} · {danger} · {}", clock(time.into(), 0))
                };
                let place = self.place_in_game().map(say).unwrap_or_default();
                Card::of(verdict, place, lang)
            }
            None if review.turns.is_empty() => {
                Card::plain(lang.text(Text::Replay), lang.text(Text::NothingToReview))
            }
            None => Card::plain(piece, capitalised(&lang.text(Text::NotJudgedYet))),
        }
    }

    pub(super) fn add_ways_to_try(&self, page: &mut ScreenPage<Message>, lang: Lang) {
        let review = self.review();
        let has_better = self.lines.len() > 1;
        page.row([
            Item::main_button(lang.text(Text::TryItYourself), Message::Try)
                .only_if(!review.turns.is_empty()),
            Item::button(lang.text(Text::ShowMe), Message::ShowLine(0)).only_if(has_better),
            Item::button(lang.text(Text::TakeOver), Message::TakeOver),
        ]);
        if has_better {
            self.add_lines(page, &review.verdicts[self.piece], lang);
        }
    }

    fn add_lines(&self, page: &mut ScreenPage<Message>, verdict: &Verdict, lang: Lang) {
        for (number, line) in self.lines.iter().enumerate() {
            let is_current =
                matches!(self.showing, Showing::Line { number: shown, .. } if shown == number);
            let (mark, label, cost) = match verdict.better.get(number) {
                Some(better) => ((number + 1).to_string(), describe(line, lang), better.cost),
                None => (
                    String::new(),
                    lang.text(Text::YouPlayed(&describe(line, lang))),
                    verdict.cost,
                ),
            };
            let grade = Grade::of(cost, self.review().mode);
            let value = if grade == Grade::Best {
                lang.text(Text::GradeBest)
            } else {
                format!("-{:.1}", in_tenths(cost))
            };
            let item = Item::listed(mark, label, value, is_current).coloured(colour(grade));
            page.add(item.sends(Message::ShowLine(number)));
        }
    }
}
