//! What is being trained, and dealing its next exercise.

use super::daily;
use super::finesse::Target;
use super::first_steps::{FirstStep, STEPS};
use super::themes::PuzzleGenerator;
use super::{Build, Day, EitherSide, Exercise, Puzzle, State, Theme, Training};
use crate::coach::Fault;
use crate::game::{Rng, Start};
use crate::jobs::Progress;
use crate::openers::OPENERS;
use crate::words::Text;
use std::iter::repeat_with;

#[derive(Clone, Debug, PartialEq, serde::Deserialize, serde::Serialize)]
pub enum Course {
    /// The puzzles that are due, or all those of one fault. After them come generated ones, if any are of that fault.
    Mistakes(Option<Fault>),
    /// As many new ones as can be solved in three minutes, from the easiest up.
    Rush,
    Theme(Theme),
    /// By its place in `OPENERS`.
    Opener(usize),
    /// From that opener's set-up, or from an empty well.
    Perfect(Option<usize>),
    Finesse,
    /// The two-minute lesson.
    FirstSteps,
    /// One that came as a link or a file. Others of its kind follow it.
    #[serde(skip)]
    Shared(Box<Puzzle>),
    /// That day's puzzle. Others follow it.
    Daily(Day),
    /// The editor's board, with the solver's answer.
    #[serde(skip)]
    Solve(Box<Start>),
}

impl Course {
    pub fn title(&self) -> Text<'static> {
        match self {
            Course::Mistakes(fault) => fault.map_or(Text::MyMistakes, Fault::text),
            Course::Theme(_) | Course::Shared(_) => Text::Puzzles,
            Course::Rush => Text::Rush,
            Course::Opener(_) => Text::Openers,
            Course::Perfect(_) | Course::Solve(_) => Text::ThemePerfect,
            Course::Finesse => Text::Finesse,
            Course::Daily(_) => Text::Daily,
            Course::FirstSteps => Text::Lesson,
        }
    }
}

/// What the next exercise is dealt from.
pub struct Deal {
    pub training: Training,
    pub today: Day,
    /// The ids of the puzzles set so far, which are not set again.
    pub seen: Vec<u32>,
    /// Every exercise so far.
    pub tried: usize,
    pub seed: u64,
}

impl Deal {
    /// `None` if the course has nothing left to set.
    pub async fn exercise(
        &self,
        course: &Course,
        progress: &Progress,
    ) -> Option<Box<dyn Exercise>> {
        let Deal {
            training,
            today,
            seen,
            tried,
            seed,
        } = self;
        let mut rng = Rng(*seed);
        let usual = |theme: Theme| PuzzleGenerator::new(theme, training.run(theme.key()), *seed);
        let in_turn = Theme::ALL[seen.len() % Theme::ALL.len()];
        let mut generator = match *course {
            Course::Mistakes(fault) => match training.next_puzzle(fault, *today, seen) {
                Some(puzzle) => return Some(puzzle.exercise(None)),
                None => usual(fault.map_or(Some(in_turn), Theme::against)?),
            },
            Course::Rush => PuzzleGenerator::new(in_turn, *tried as u32 / 2, *seed),
            Course::Theme(theme) => usual(theme),
            Course::Shared(ref puzzle) if seen.is_empty() => {
                return Some(puzzle.clone().exercise(None));
            }
            Course::Daily(day) if seen.is_empty() => {
                let seed = daily::seed(day, daily::RACES.len());
                PuzzleGenerator::new(daily::theme(day), daily::PUZZLE_RUN, seed)
            }
            Course::Shared(_) | Course::Daily(_) => usual(in_turn),
            Course::FirstSteps => return Some(Box::new(FirstStep::new(*STEPS.get(*tried)?))),
            Course::Finesse => return Some(Box::new(Target::pick(training, &mut rng))),
            Course::Opener(number) => {
                let run = training.run(OPENERS[number].key());
                return first_possible(
                    repeat_with(|| Build::opener(number, run, &mut rng)),
                    progress,
                )
                .await;
            }
            Course::Perfect(set_up) => {
                return first_possible(
                    repeat_with(|| Build::perfect_clear(set_up, &mut rng)),
                    progress,
                )
                .await;
            }
            Course::Solve(ref start) => {
                return first_possible(Build::each_clear_of(start), progress).await;
            }
        };
        loop {
            if let Some(puzzle) = generator.try_one() {
                return Some(puzzle.exercise(Some(generator.theme)));
            }
            progress.pause().await;
        }
    }
}

async fn first_possible(
    builds: impl IntoIterator<Item = Build>,
    progress: &Progress,
) -> Option<Box<dyn Exercise>> {
    for mut build in builds {
        while build.state() == State::Thinking {
            build.think();
            progress.pause().await;
        }
        if build.state() != State::Missed {
            return Some(EitherSide::of(build));
        }
    }
    None
}
