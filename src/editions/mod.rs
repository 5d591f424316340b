//! The six editions. Each file states only its numbers, shapes and choices.

pub mod classic;
mod console;
mod duel;
mod modern;
mod tall;
mod terminal;
mod usual;

use crate::game::{Game, Levels, Rules, Start, Well};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edition {
    Classic,
    Tall,
    Console,
    Terminal,
    Duel,
    Modern,
}

impl Edition {
    pub const ALL: [Edition; 6] = [
        Edition::Classic,
        Edition::Tall,
        Edition::Console,
        Edition::Terminal,
        Edition::Duel,
        Edition::Modern,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Edition::Classic => "classic",
            Edition::Tall => "tall",
            Edition::Console => "console",
            Edition::Terminal => "terminal",
            Edition::Duel => "duel",
            Edition::Modern => "modern",
        }
    }

    pub fn rules(self) -> &'static Rules {
        match self {
            Edition::Classic => &classic::RULES,
            Edition::Tall => &tall::RULES,
            Edition::Console => &console::RULES,
            Edition::Terminal => &terminal::RULES,
            Edition::Duel => &duel::RULES,
            Edition::Modern => &modern::RULES,
        }
    }

    pub fn new_well(self, start: &Start, levels: Levels) -> Box<dyn Well> {
        let rules = self.rules();
        match self {
            Edition::Classic | Edition::Duel => Box::new(<Game>::new(rules, start, levels)),
            Edition::Tall => Box::new(Game::<15, 30>::new(rules, start, levels)),
            Edition::Console => Box::new(Game::<16, 24>::new(rules, start, levels)),
            Edition::Terminal => Box::new(Game::<24, 30>::new(rules, start, levels)),
            Edition::Modern => Box::new(Game::<10, 40>::new(rules, start, levels)),
        }
    }
}
