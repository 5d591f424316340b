//! The six editions. Each file states only its numbers, shapes and choices.

mod classic;
mod console;
mod duel;
mod modern;
mod tall;
mod terminal;

use crate::game::{Game, Levels, Rules, Start, Well};
use crate::lang::Lang;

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
        ["classic", "tall", "console", "terminal", "duel", "modern"][self as usize]
    }

    pub fn title(self, lang: Lang) -> &'static str {
        let zh = ["经典", "加高", "控制台", "终端", "双人", "现代"];
        lang.pick(
            zh,
            ["Classic", "Tall", "Console", "Terminal", "Duel", "Modern"],
        )[self as usize]
    }

    pub fn rules(self) -> &'static Rules {
        [
            &classic::RULES,
            &tall::RULES,
            &console::RULES,
            &terminal::RULES,
            &duel::RULES,
            &modern::RULES,
        ][self as usize]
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

impl std::str::FromStr for Edition {
    type Err = String;

    fn from_str(name: &str) -> Result<Edition, String> {
        crate::text::choose("edition", name, &Edition::ALL, Edition::name)
    }
}
