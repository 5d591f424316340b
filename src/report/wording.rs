//! The report's parts in words. The screen and the exported page both show these.

use super::sprints::{Sprint, Sprints};
use super::{FEWEST_ROUNDS, Habit, Record, Report, Sketch};
use crate::coach::Fault;
use crate::openers::OPENERS;
use crate::play::{AttackSource, Ratio, Style};
use crate::words::{Lang, Text};

const OPENINGS_SHOWN: usize = 6;

/// A board, with some lines beside it.
pub struct Card<'a> {
    pub title: String,
    pub lines: Vec<String>,
    pub sketch: &'a Sketch,
}

pub struct Table {
    pub title: String,
    /// What the values are, if the title does not say.
    pub columns: String,
    pub rows: Vec<Row>,
}

pub struct Row {
    pub name: String,
    pub value: String,
    /// How full its bar is.
    pub share: f32,
}

impl Habit {
    /// What the habit is, and when it happens.
    pub fn sentence(&self, lang: Lang) -> String {
        let own = self.cost.own;
        let how_often = match &self.when {
            Some(when) => {
                let each =
                    Vec::from_iter(when.circumstances.iter().map(|one| lang.text(one.text())));
                let circumstances = each.join(&lang.text(Text::Comma));
                lang.text(Text::OftenWhen(
                    &circumstances,
                    when.times,
                    own.times,
                    when.rows_each,
                ))
            }
            None => lang.text(Text::TimesAndRows(own.times, own.rows_each())),
        };
        lang.text(Text::TwoSentences(
            &lang.text(what_happens(self.cost.fault)),
            &how_often,
        ))
    }
}

fn what_happens(fault: Fault) -> Text<'static> {
    match fault {
        Fault::Tanking => Text::HabitTanking,
        Fault::CoveredGarbage => Text::HabitCoveredGarbage,
        Fault::MissedSpins => Text::HabitMissedSpins,
        Fault::BrokenStreaks => Text::HabitBrokenStreaks,
        Fault::WastedPieces => Text::HabitWastedPieces,
        Fault::Misdrops => Text::HabitMisdrops,
        Fault::FailedOpeners => Text::HabitFailedOpeners,
        Fault::Towers => Text::HabitTowers,
        Fault::MissedClears => Text::HabitMissedClears,
        Fault::BlockedWells => Text::HabitBlockedWells,
        Fault::Holes => Text::HabitHoles,
        Fault::LateClears => Text::HabitLateClears,
        Fault::MissedPerfects => Text::HabitMissedPerfects,
        Fault::ToppingOut | Fault::AwkwardStack | Fault::SlowWhenHigh => fault.text(),
    }
}

/// By the name that the review gives it.
fn cause_text(cause: &str) -> Text<'static> {
    match cause {
        "spike" => Text::CauseSpike,
        "buried_garbage" => Text::CauseBuried,
        "misdrop" => Text::CauseMisdrop,
        "mistake" => Text::CauseMistake,
        "uncancelled" => Text::CauseUncancelled,
        _ => Text::CauseOutpaced,
    }
}

impl Report {
    fn beside_peers(&self, own: f32, peers: f32, lang: Lang) -> String {
        lang.text(match self.habits.are_beside_opponents {
            true => Text::BesideOpponents(own, peers),
            false => Text::BesideThatPace(own, peers),
        })
    }

    pub fn habit_cards(&self, lang: Lang) -> Vec<Card<'_>> {
        let mut cards = Vec::new();
        for habit in &self.habits.named {
            let cost = habit.cost;
            cards.push(Card {
                title: lang.text(cost.fault.text()),
                lines: vec![
                    self.beside_peers(cost.own.per_100, cost.peers.per_100, lang),
                    habit.sentence(lang),
                ],
                sketch: &habit.typical,
            });
        }
        cards
    }

    /// `None` if a habit is named.
    pub fn why_no_habit(&self) -> Option<Text<'static>> {
        match self.reviewed_rounds {
            ..FEWEST_ROUNDS => Some(Text::TooFewRounds(FEWEST_ROUNDS)),
            _ => self
                .habits
                .named
                .is_empty()
                .then_some(Text::NothingStandsOut),
        }
    }

    /// The lines under the habits: the rest of the rows, a strength, and each habit that was drilled.
    pub fn remarks(&self, lang: Lang) -> Vec<String> {
        let mut remarks = Vec::new();
        if !self.habits.kinds.is_empty() {
            let [own, peers] = self.habits.rest;
            let label = if self.habits.named.is_empty() {
                Text::AllMoves
            } else {
                Text::AllOtherMoves
            };
            remarks.push(lang.text(Text::LabelIs(
                &lang.text(label),
                &self.beside_peers(own, peers, lang),
            )));
        }
        if let Some(kind) = self.habits.strength {
            let figures = self.beside_peers(kind.own.per_100, kind.peers.per_100, lang);
            remarks.push(lang.text(Text::AStrength(&lang.text(kind.fault.text()), &figures)));
        }
        for drilled in &self.drilled {
            let (before, since) = (drilled.before, drilled.since);
            let result = match drilled.has_enough_rounds() {
                false => Text::TooFewToTell(before.rounds, since.rounds, FEWEST_ROUNDS),
                true if drilled.is_a_real_change() => {
                    Text::RealChange(before.per_100, since.per_100)
                }
                true => Text::MayBeChance(before.per_100, since.per_100),
            };
            remarks.push(lang.text(Text::SinceDrilling(
                &lang.text(drilled.fault.text()),
                &lang.text(result),
            )));
        }
        remarks
    }

    pub fn losses(&self, lang: Lang) -> Table {
        let losses: u32 = self.causes.values().sum();
        let mut causes = Vec::from_iter(&self.causes);
        causes.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        let row = |(cause, &count): (&String, &u32)| {
            let share = count as f32 / losses.max(1) as f32;
            Row {
                name: lang.text(cause_text(cause)),
                value: format!("{:.0}%", 100.0 * share),
                share,
            }
        };
        Table {
            title: lang.text(Text::HowRoundsWereLost),
            columns: String::new(),
            rows: causes.into_iter().map(row).collect(),
        }
    }

    pub fn style_tables(&self, lang: Lang) -> [Table; 2] {
        // A share is shown as a percentage, and any other figure has a bar that is full at `most`.
        let row = |name: Text, most: Option<f64>, figure: &dyn Fn(&Style) -> Ratio| {
            let values =
                [&self.totals.style, &self.rivals_style].map(|style| figure(style).value());
            let [own, rivals] = values.map(|value| match (value, most) {
                (None, _) => "–".into(),
                (Some(value), None) => format!("{:.0}%", 100.0 * value),
                (Some(value), Some(_)) => format!("{value:.1}"),
            });
            let share = values[0].unwrap_or(0.0) / most.unwrap_or(1.0);
            Row {
                name: lang.text(name),
                value: format!("{own} · {rivals}"),
                share: share.min(1.0) as f32,
            }
        };
        let sources = [
            (Text::FromTSpins, AttackSource::TSpins),
            (Text::FromOtherSpins, AttackSource::OtherSpins),
            (Text::FromQuads, AttackSource::Quads),
            (Text::FromCombos, AttackSource::Combos),
            (Text::FromSurges, AttackSource::Surges),
            (Text::FromPerfectClears, AttackSource::PerfectClears),
        ];
        let sources =
            sources.map(|(name, source)| row(name, None, &|style| style.attack_from(source)));
        let others = [
            row(Text::SpentOnAttack('T'), None, &|style| style.t_for_attack),
            row(Text::SpentOnAttack('I'), None, &|style| style.i_for_attack),
            row(Text::ChainLength, Some(6.0), &|style| style.chain_length),
            row(Text::GarbageCancelled, None, &|style| style.cancelled),
            row(Text::HeightWhenHit, Some(20.0), &|style| {
                style.height_when_hit
            }),
        ];
        [
            (Text::AttackBySource, Vec::from(sources)),
            (Text::Style, others.into()),
        ]
        .map(|(title, rows)| Table {
            title: lang.text(title),
            columns: lang.text(Text::OwnAndOpponents),
            rows,
        })
    }

    /// Those with no name are numbered, from the most played.
    pub fn opening_records(&self, lang: Lang) -> Vec<Record> {
        let mut unnamed = 0;
        let mut records = Vec::new();
        for (number, opening) in &self.openings {
            unnamed += usize::from(number.is_none());
            let name = number.map_or(lang.text(Text::OwnOpening(unnamed)), |number| {
                OPENERS[number].name(lang).into()
            });
            records.push(opening.record(name));
        }
        records
    }

    pub fn opening_cards(&self, lang: Lang) -> Vec<Card<'_>> {
        let mut cards = Vec::new();
        for (record, (_, opening)) in self
            .opening_records(lang)
            .into_iter()
            .zip(&self.openings)
            .take(OPENINGS_SHOWN)
        {
            let lines = [
                Text::FinishedOf(opening.finished, opening.rounds),
                Text::SentInThreeBags(opening.attack_a_round()),
                Text::WonAndLost(
                    opening.wins as usize,
                    opening.rounds.saturating_sub(opening.wins) as usize,
                ),
            ]
            .map(|line| lang.text(line));
            cards.push(Card {
                title: record.name,
                lines: lines.into(),
                sketch: &opening.sketch,
            });
        }
        cards
    }

    pub fn opponents_table(&self, lang: Lang) -> Table {
        let row = |record: &Record| Row {
            name: record.name.clone(),
            value: record.score(),
            share: record.wins as f32 / record.rounds.max(1) as f32,
        };
        Table {
            title: lang.text(Text::Opponents),
            columns: String::new(),
            rows: self
                .opponents
                .iter()
                .map(|(_, record)| row(record))
                .collect(),
        }
    }
}

impl Sprints {
    /// The usual run, and the best.
    pub fn tables(&self, lang: Lang) -> [Table; 2] {
        let table = |title, run: &Sprint| {
            let lost = run.pauses + run.extra_keys + run.extra_pieces + run.soft_drops;
            let parts = [
                (Text::InPauses, run.pauses),
                (Text::InExtraKeys, run.extra_keys),
                (Text::InExtraPieces, run.extra_pieces),
                (Text::InSoftDrops, run.soft_drops),
                (Text::InTheRest, (run.seconds - lost).max(0.0)),
            ];
            let row = |(name, seconds)| Row {
                name: lang.text(name),
                value: lang.text(Text::Seconds(seconds)),
                share: (seconds / self.usual.seconds.max(0.001)) as f32,
            };
            Table {
                title: lang.text(title),
                columns: lang.text(Text::Seconds(run.seconds)),
                rows: parts.map(row).into(),
            }
        };
        [
            table(Text::LatestSprints(self.runs), &self.usual),
            table(Text::BestSprint, &self.best),
        ]
    }
}
