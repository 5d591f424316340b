//! What is being trained, and dealing its next exercise a little at a time.

use super::daily;
use super::finesse::Target;
use super::first_steps::{FirstStep, STEPS};
use super::themes::PuzzleGenerator;
use super::{Build, Day, EitherSide, Exercise, Puzzle, State, Theme, Training};
use crate::coach::Fault;
use crate::game::{Rng, Start};
use crate::openers::OPENERS;
use crate::words::Text;

/// Most bags that do not allow an opener are seen not to at once, so several are tried in a frame.
const BAGS_PER_FRAME: usize = 6;

#[derive(Clone, Debug, PartialEq, serde::Deserialize, serde::Serialize)]
pub enum Course {
    /// The puzzles that are due, or all those of one fault. After them come generated ones.
    Mistakes(Option<Fault>),
    /// As many as can be solved in three minutes, from the easiest up.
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
            Course::Mistakes(_) => Text::MyMistakes,
            Course::Theme(_) | Course::Shared(_) => Text::Puzzles,
            Course::Rush => Text::Rush,
            Course::Opener(_) => Text::Openers,
            Course::Perfect(_) | Course::Solve(_) => Text::ThemePerfect,
            Course::Finesse => Text::Finesse,
            Course::Daily(_) => Text::Daily,
            Course::FirstSteps => Text::Lesson,
        }
    }

    /// `seen` has the ids of the puzzles set so far, which are not set again, and `tried` counts every exercise.
    pub fn dealer(
        &self,
        training: &Training,
        today: Day,
        seen: &[u32],
        tried: usize,
        seed: u64,
    ) -> ExerciseDealer {
        let mut rng = Rng(seed);
        let generated = |theme: Theme| {
            ExerciseDealer::Puzzle(PuzzleGenerator::new(theme, training.run(theme.key()), seed))
        };
        let in_turn = Theme::ALL[seen.len() % Theme::ALL.len()];
        match *self {
            Course::Mistakes(fault) => match training.next_puzzle(fault, today, seen) {
                Some(puzzle) => ExerciseDealer::Ready(Some(puzzle.exercise(None))),
                None => generated(fault.map_or(in_turn, Theme::against)),
            },
            Course::Rush => match training.easiest_puzzle(seen) {
                Some(puzzle) => ExerciseDealer::Ready(Some(puzzle.exercise(None))),
                None => {
                    ExerciseDealer::Puzzle(PuzzleGenerator::new(in_turn, tried as u32 / 2, seed))
                }
            },
            Course::Theme(theme) => generated(theme),
            Course::FirstSteps => match STEPS.get(tried) {
                Some(&step) => ExerciseDealer::Ready(Some(Box::new(FirstStep::new(step)))),
                None => ExerciseDealer::Ready(None),
            },
            Course::Shared(ref puzzle) if seen.is_empty() => {
                ExerciseDealer::Ready(Some(puzzle.clone().exercise(None)))
            }
            Course::Daily(day) if seen.is_empty() => {
                let seed = daily::seed(day, daily::RACES.len());
                ExerciseDealer::Puzzle(PuzzleGenerator::new(
                    daily::theme(day),
                    daily::PUZZLE_RUN,
                    seed,
                ))
            }
            Course::Shared(_) | Course::Daily(_) => generated(in_turn),
            Course::Opener(number) => {
                let run = training.run(OPENERS[number].key());
                ExerciseDealer::of_builds(std::iter::repeat_with(move || {
                    Build::opener(number, run, &mut rng)
                }))
            }
            Course::Perfect(set_up) => {
                ExerciseDealer::of_builds(std::iter::repeat_with(move || {
                    Build::perfect_clear(set_up, &mut rng)
                }))
            }
            Course::Solve(ref start) => {
                ExerciseDealer::of_builds(Build::each_clear_of(start).into_iter())
            }
            Course::Finesse => {
                ExerciseDealer::Ready(Some(Box::new(Target::pick(training, &mut rng))))
            }
        }
    }
}

pub enum ExerciseDealer {
    Ready(Option<Box<dyn Exercise>>),
    Puzzle(PuzzleGenerator),
    /// The one being tried, and those to try if it cannot be done.
    Builds(Option<Box<Build>>, Box<dyn Iterator<Item = Build>>),
}

impl ExerciseDealer {
    fn of_builds(mut builds: impl Iterator<Item = Build> + 'static) -> ExerciseDealer {
        ExerciseDealer::Builds(builds.next().map(Box::new), Box::new(builds))
    }

    /// It has nothing left to set.
    pub fn has_run_out(&self) -> bool {
        matches!(
            self,
            ExerciseDealer::Builds(None, _) | ExerciseDealer::Ready(None)
        )
    }

    /// Does a frame's work.
    pub fn step(&mut self) -> Option<Box<dyn Exercise>> {
        match self {
            ExerciseDealer::Ready(exercise) => exercise.take(),
            ExerciseDealer::Puzzle(maker) => Some(maker.step()?.exercise(Some(maker.theme))),
            ExerciseDealer::Builds(trying, others) => {
                for _ in 0..BAGS_PER_FRAME {
                    let build = trying.as_mut()?;
                    build.think();
                    match build.state() {
                        State::Thinking => break,
                        State::Missed => *trying = others.next().map(Box::new),
                        State::Going | State::Done => return Some(EitherSide::of(*trying.take()?)),
                    }
                }
                None
            }
        }
    }
}
