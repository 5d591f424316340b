//! A rule set: the choices on which games of the `modern` kind differ. Every position carries one.

mod attack;
mod decimal;
mod kicks;
mod spins;

pub use attack::{Attacks, Clear, Combos};
pub use decimal::{Decimal, Rising};
pub use kicks::{Kick, Kicks};
pub use spins::Spins;

/// docs/formats.md explains each field.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "full", derive(serde::Deserialize, serde::Serialize))]
pub struct RuleSet {
    pub kicks: Kicks,
    pub spins: Spins,
    /// A piece enters a row higher, and does not drop a row at once.
    pub enters_high: bool,
    /// A piece that locks wholly above the well ends the game.
    pub locks_out: bool,
    /// After a clear, a new piece that does not fit is lifted until it does.
    pub clear_saves: bool,
    /// In rows a second. It counts when it is faster than the level's.
    pub gravity: Rising,

    /// The rows sent for clearing one to four rows with no spin, a mini and a full spin.
    pub plain_attack: [u16; 4],
    pub mini_attack: [u16; 4],
    pub spin_attack: [u16; 4],
    pub combos: Combos,
    /// A longer chain adds more than one row.
    pub chaining: bool,
    /// A chain longer than `surge_after` sends a surge when it breaks: `surge_base`, and one for each further clear.
    pub surges: bool,
    pub surge_after: u16,
    pub surge_base: u16,
    pub perfect_attack: u16,
    /// That is all that a perfect clear sends.
    pub perfect_alone: bool,
    /// What a perfect clear adds to the chain, whether that earns the chain's bonus, and whether a difficult clear
    /// that is perfect adds its own one as well.
    pub perfect_chain: u16,
    pub perfect_sends_chain: bool,
    pub perfect_counts_twice: bool,
    /// One more row for a difficult clear of garbage.
    pub garbage_bonus: bool,
    pub multiplier: Rising,
    /// 0 is no limit.
    pub max_attack: u16,

    /// The milliseconds from an attack's arrival until it may rise.
    pub travel: u16,
    /// The most rows that rise after one piece. 0 is no limit.
    pub max_rise: Rising,
    pub cancels: bool,
    /// Nothing rises after a piece that clears.
    pub clears_block: bool,
    /// For so many pieces, an attack may cancel double.
    pub opening_pieces: u16,
}

impl RuleSet {
    /// The Guideline's.
    pub const STANDARD: RuleSet = RuleSet {
        kicks: Kicks::Standard,
        spins: Spins::OnlyT,
        enters_high: false,
        locks_out: true,
        clear_saves: false,
        gravity: Rising::steady(0),
        plain_attack: [0, 1, 2, 4],
        mini_attack: [0, 1, 1, 1],
        spin_attack: [2, 4, 6, 6],
        combos: Combos::ClassicGuideline,
        chaining: false,
        surges: false,
        surge_after: 4,
        surge_base: 3,
        perfect_attack: 10,
        perfect_alone: true,
        perfect_chain: 0,
        perfect_sends_chain: true,
        perfect_counts_twice: false,
        garbage_bonus: false,
        multiplier: Rising::steady(1),
        max_attack: 0,
        travel: 0,
        max_rise: Rising::steady(0),
        cancels: true,
        clears_block: true,
        opening_pieces: 0,
    };

    /// TETR.IO's league before all-spins: only a T spins, and a longer chain adds more.
    pub const CHAINING: RuleSet = RuleSet {
        kicks: Kicks::SrsPlus,
        enters_high: true,
        locks_out: false,
        clear_saves: true,
        gravity: Rising {
            start: Decimal::thousandths(1200),
            per_second: Decimal::thousandths(210),
            after: 120_000,
        },
        mini_attack: [0, 1, 2, 4],
        spin_attack: [2, 4, 6, 10],
        combos: Combos::Multiplier,
        chaining: true,
        perfect_alone: false,
        multiplier: Rising {
            start: Decimal::ONE,
            per_second: Decimal::thousandths(8),
            after: 180_000,
        },
        travel: 333,
        max_rise: Rising::steady(8),
        ..RuleSet::STANDARD
    };

    /// TETR.IO's league.
    pub const LEAGUE: RuleSet = RuleSet {
        spins: Spins::AllMiniPlus,
        chaining: false,
        surges: true,
        perfect_attack: 5,
        perfect_chain: 1,
        garbage_bonus: true,
        opening_pieces: 14,
        ..RuleSet::CHAINING
    };
}

impl Default for RuleSet {
    fn default() -> RuleSet {
        RuleSet::STANDARD
    }
}

/// The rule sets that can be chosen by name. Stored games depend on their values, so those never change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum NamedRules {
    #[default]
    Standard,
    League,
    Chaining,
}

impl NamedRules {
    pub const ALL: [NamedRules; 3] = [
        NamedRules::Standard,
        NamedRules::League,
        NamedRules::Chaining,
    ];

    pub fn name(self) -> &'static str {
        match self {
            NamedRules::Standard => "standard",
            NamedRules::League => "league",
            NamedRules::Chaining => "chaining",
        }
    }

    pub fn rule_set(self) -> RuleSet {
        match self {
            NamedRules::Standard => RuleSet::STANDARD,
            NamedRules::League => RuleSet::LEAGUE,
            NamedRules::Chaining => RuleSet::CHAINING,
        }
    }

    /// The one that an imported game's rules are most like.
    pub fn nearest(rule_set: &RuleSet) -> NamedRules {
        if rule_set.surges {
            NamedRules::League
        } else if rule_set.combos == Combos::Multiplier {
            NamedRules::Chaining
        } else {
            NamedRules::Standard
        }
    }
}
