//! The five grades.

use crate::words::Text;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    Best,
    Good,
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Grade {
    pub const ALL: [Grade; 5] = [
        Grade::Best,
        Grade::Good,
        Grade::Inaccuracy,
        Grade::Mistake,
        Grade::Blunder,
    ];

    pub fn text(self) -> Text<'static> {
        match self {
            Grade::Best => Text::GradeBest,
            Grade::Good => Text::GradeGood,
            Grade::Inaccuracy => Text::GradeInaccuracy,
            Grade::Mistake => Text::GradeMistake,
            Grade::Blunder => Text::GradeBlunder,
        }
    }

    pub(super) fn marks(self) -> u64 {
        match self {
            Grade::Best => 100,
            Grade::Good => 92,
            Grade::Inaccuracy => 65,
            Grade::Mistake => 20,
            Grade::Blunder => 0,
        }
    }
}
