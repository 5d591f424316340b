//! The coach's review: a graph of the game, and each piece beside a better place for it.

use super::Screen;
use crate::app::context::Context;
use crate::app::page::{Item, Page, Use};
use crate::bot::coach::{self, Grade};
use crate::frame::paint::theme::*;
use crate::frame::paint::{Canvas, Colour, Ink, Rect, rect};
use crate::frame::{draw_plain_well, outline_block};
use crate::game::Millis;
use crate::lang::Lang;
use crate::play::Replay;
use crate::sim::Match;

/// A few milliseconds' work, for a Guideline game and for the others.
const PIECES_A_FRAME: (usize, usize) = (2, 20);

pub struct Review {
    replay: Replay,
    review: coach::Review,
    /// `None` until the player picks a piece; till then it is the first mistake.
    picked: Option<usize>,
}

fn colour(grade: Grade) -> Colour {
    [GOOD, ACCENT, GOLD, ORANGE, DANGER][grade as usize]
}

impl Review {
    pub fn open(replay: Replay, context: &mut Context) {
        match coach::Review::new(&replay) {
            Ok(review) if !review.turns.is_empty() => context.open(Review {
                replay,
                review,
                picked: None,
            }),
            _ => context.toast("还没有可以复盘的方块", "There is no piece to review"),
        }
    }

    fn mistakes(&self) -> impl DoubleEndedIterator<Item = usize> {
        self.review
            .verdicts
            .iter()
            .enumerate()
            .filter(|(_, verdict)| verdict.grade >= Grade::Mistake)
            .map(|(i, _)| i)
    }

    fn selected(&self) -> usize {
        self.picked.or_else(|| self.mistakes().next()).unwrap_or(0)
    }

    fn next_mistake(&self, step: i32) -> Option<usize> {
        let from = self.selected();
        if step > 0 {
            self.mistakes().find(|&i| i > from)
        } else {
            self.mistakes().rfind(|&i| i < from)
        }
    }

    fn pick(&mut self, used: Use) {
        let last = self.review.turns.len() - 1;
        self.picked = Some(match used {
            Use::Scrub(share) => ((share * (last + 1) as f32) as usize).min(last),
            Use::Step(step) => self
                .selected()
                .saturating_add_signed(step as isize)
                .min(last),
            Use::Choose => self
                .next_mistake(1)
                .or(self.mistakes().next())
                .unwrap_or(self.selected()),
        });
    }

    fn draw_boards(&self, canvas: &mut Canvas, area: Rect, context: &Context) {
        let lang = context.lang();
        let at = self.selected();
        let turn = &self.review.turns[at];
        let verdict = self.review.verdicts.get(at);
        let played = (
            turn.played,
            lang.pick("你的走法", "Your move"),
            verdict.map_or(MUTED, |verdict| colour(verdict.grade)),
        );
        let better = verdict
            .and_then(|verdict| verdict.better)
            .map(|better| (better, lang.pick("更好的走法", "Better"), GOOD));
        let boards: Vec<_> = [played].into_iter().chain(better).collect();

        // Empty rows are cut off, down to a well as high as it is wide, so that the stack is drawn large.
        let rules = turn.before.rules();
        let highest = boards
            .iter()
            .flat_map(|(placement, ..)| placement.block.cells())
            .map(|(row, _)| row)
            .min()
            .unwrap_or(0);
        let top = (turn.before.top().min(highest) - 2)
            .min(rules.height - rules.width - 2)
            .max(highest.min(0));
        let board = rect(0.0, 0.0, (area.w - 36.0) / 2.0, area.h - 44.0)
            .fit((rules.width as f32, (rules.height - top) as f32));
        let left = area.centre().0 - ((board.w + 12.0) * boards.len() as f32 - 12.0) / 2.0;
        for (i, (placement, caption, colour)) in boards.into_iter().enumerate() {
            let place = Rect {
                x: left + (board.w + 12.0) * i as f32,
                y: area.y + board.y + 40.0,
                ..board
            };
            let with_hold = if placement.hold {
                lang.pick("（用暂存）", ", with hold")
            } else {
                ""
            };
            canvas.label(
                rect(place.x, place.y - 28.0, place.w, 24.0),
                &format!("{caption}{with_hold}"),
                Ink::new(15.0, colour).bold(),
            );
            let (origin, cell) = draw_plain_well(
                canvas,
                place,
                &*turn.before,
                top,
                placement.block,
                context.look(),
            );
            outline_block(canvas, origin, cell, placement.block, TEXT);
        }
    }

    fn draw_graph(&self, canvas: &mut Canvas, area: Rect, lang: Lang) {
        let verdicts = &self.review.verdicts;
        let count = self.review.turns.len();
        let chart = rect(area.x, area.y + 26.0, area.w, area.h - 58.0);
        let x = |piece: usize| chart.x + chart.w * piece as f32 / count as f32;
        canvas.text(
            (area.x, area.y + 8.0),
            lang.pick("局面的健康度", "Health of the position"),
            Ink::new(12.0, MUTED),
        );
        // A long game has more pieces than the graph has pixels, so each bar shows the worst of a few.
        let few = count.div_ceil(150);
        for (i, group) in verdicts.chunks(few).enumerate() {
            let health = f32::from(
                group
                    .iter()
                    .map(|verdict| verdict.health)
                    .min()
                    .unwrap_or(0),
            ) / 100.0;
            let grade = group
                .iter()
                .map(|verdict| verdict.grade)
                .max()
                .unwrap_or(Grade::Best);
            let left = x(i * few);
            let width = x(i * few + group.len()) - x(i * few);
            let bar = rect(
                left,
                chart.bottom() - chart.h * health,
                width,
                chart.h * health,
            );
            canvas.fill(bar, ACCENT.alpha(0.2));
            canvas.rule(Rect { h: 2.0, ..bar }, ACCENT);
            canvas.rule(rect(left, chart.bottom() + 2.0, width, 4.0), colour(grade));
            if grade >= Grade::Mistake {
                canvas.card(
                    rect(bar.centre().0 - 4.0, bar.y - 3.0, 8.0, 8.0),
                    4.0,
                    colour(grade),
                );
            }
        }
        canvas.rule(
            rect(
                (x(self.selected()) + x(self.selected() + 1)) / 2.0 - 1.0,
                chart.y - 2.0,
                2.0,
                chart.h + 9.0,
            ),
            TEXT,
        );

        let tally = |grade: Grade| {
            format!(
                "{} {}",
                verdicts
                    .iter()
                    .filter(|verdict| verdict.grade == grade)
                    .count(),
                grade.name(lang)
            )
        };
        let labels = Grade::ALL.map(tally);
        let total: f32 = labels
            .iter()
            .map(|label| Ink::new(12.0, TEXT).measure(label) + 8.0)
            .sum();
        let mut left = area.x;
        for (label, grade) in labels.iter().zip(Grade::ALL) {
            let width = area.w * (Ink::new(12.0, TEXT).measure(label) + 8.0) / total;
            canvas.label(
                rect(left, area.bottom() - 22.0, width, 16.0),
                label,
                Ink::new(12.0, colour(grade)),
            );
            left += width;
        }
    }
}

impl Screen for Review {
    fn page<'a>(&'a self, context: &'a Context) -> Page<'a> {
        let lang = context.lang();
        let at = self.selected();
        let done = self.review.verdicts.len();
        let count = self.review.turns.len();
        let title = match done < count {
            true => format!("{} {done} / {count}", lang.pick("分析中", "Thinking")),
            false => format!(
                "{} {:.1}%",
                lang.pick("准确率", "Accuracy"),
                self.review.accuracy()
            ),
        };
        let mut page = Page::titled(title, lang);
        page.stage = Some(Box::new(|canvas, area| {
            self.draw_boards(canvas, area, context)
        }));
        let piece = lang.pick(format!("第 {} 块", at + 1), format!("Piece {}", at + 1));
        page.row([match self.review.verdicts.get(at) {
            Some(verdict) => Item::entry(
                format!("{piece} · {}", verdict.grade.name(lang)),
                verdict.reason.text(lang),
                "",
            )
            .coloured(colour(verdict.grade)),
            None => Item::entry(piece, lang.pick("还没有分析到", "not judged yet"), ""),
        }]);
        page.row([Item::picture(112.0, move |canvas, area| {
            self.draw_graph(canvas, area, lang)
        })
        .with(|this: &mut Review, _, used| this.pick(used))]);
        let to_mistake = |label: &str, step: i32| {
            let go = move |this: &mut Review, _: &mut Context, _| {
                this.picked = this.next_mistake(step).or(this.picked)
            };
            let colour = if self.next_mistake(step).is_some() {
                TEXT
            } else {
                EDGE
            };
            Item::button(label).coloured(colour).with(go)
        };
        let try_again = Item::button(lang.pick("从这块重试", "Try again")).with(
            |this: &mut Review, context, _| {
                context.take_over(
                    this.replay.cut(this.review.turns[this.selected()].mark),
                    Match::default(),
                );
            },
        );
        page.row([
            to_mistake(lang.pick("上一处失误", "◀ Mistake"), -1),
            to_mistake(lang.pick("下一处失误", "Mistake ▶"), 1),
            try_again,
        ]);
        page
    }

    fn tick(&mut self, _: Millis, _: &mut Context) {
        let (searched, plain) = PIECES_A_FRAME;
        for _ in 0..if self.replay.setup.edition.rules().has_attack() {
            searched
        } else {
            plain
        } {
            self.review.judge_next();
        }
    }

    fn is_moving(&self) -> bool {
        self.review.verdicts.len() < self.review.turns.len()
    }
}
