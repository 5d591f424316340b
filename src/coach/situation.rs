//! A position as its player saw it, and what each move there is worth.

use super::outcome::Outcome;
use super::worth::{Outlook, Prospect};
use crate::bot::people::KEY_GAP;
use crate::bot::value::ROW;
use crate::bot::{Aim, clean};
use crate::game::Well;
use crate::play::Mode;
use crate::position::{Placement, keys};

/// In the tutorial editions, so many points of `clean`'s formula are one row. `arena tutorials` measures it.
const POINTS_PER_ROW: i32 = 2300;

pub struct Situation {
    /// With all its garbage due, since a player cannot count on being quicker than that.
    pub well: Box<dyn Well>,
    pub aim: Aim,
    /// `None` in the tutorial editions.
    pub outlook: Option<Outlook>,
}

pub fn with_garbage_due(well: &dyn Well) -> Box<dyn Well> {
    let mut well = well.duplicate();
    let status = well.status();
    let last_due = well.waiting().iter().map(|garbage| garbage.due).max();
    let wait = last_due.map_or(0, |due| due.saturating_sub(status.progress.time).max(0));
    well.resume_at(status.elapsed.saturating_add(wait));
    well
}

impl Situation {
    pub fn new(well: &dyn Well, mode: Mode) -> Situation {
        let is_modern = well.rules().has_attack();
        let aim = match Aim::of(well, mode) {
            Aim::Clean if is_modern => Aim::Race,
            aim => aim,
        };
        Situation {
            well: with_garbage_due(well),
            aim,
            outlook: is_modern.then(|| Outlook::new(well, aim)),
        }
    }

    pub fn is_attack(&self) -> bool {
        self.aim == Aim::Attack
    }

    pub fn tops_out(&self, placement: &Placement) -> bool {
        let is_low = self.well.top() >= self.well.rules().height / 2;
        let has_room = is_low && self.well.waiting().is_empty();
        !has_room && placement.made_in(&*self.well).is_over()
    }

    /// The places within reach, without those that end the game, unless they all do.
    pub fn options(&self) -> Vec<Placement> {
        let options = keys::placements(&*self.well, KEY_GAP);
        let mut safe = options.clone();
        safe.retain(|option| !self.tops_out(option));
        if safe.is_empty() { options } else { safe }
    }

    /// A T-slot is of no use in a game that is not played for attack, so there it counts as none.
    pub fn outcome(&self, placement: &Placement) -> Outcome {
        let mut outcome = Outcome::of(&*self.well, placement);
        if !self.is_attack() {
            outcome.slot_rows = 0;
        }
        outcome
    }

    /// The most promising first.
    pub fn ranked(&self, options: &[Placement]) -> Vec<Placement> {
        let Some(outlook) = &self.outlook else {
            let ranked = clean::rank(&*self.well, options, 0);
            return ranked.into_iter().map(|(option, _)| option).collect();
        };
        let spots = Vec::from_iter(options.iter().map(Placement::spot));
        let ranking = outlook.ranking(&spots);
        ranking.into_iter().map(|index| options[index]).collect()
    }

    /// What a move is worth, if the game goes on after it.
    pub fn prospect(&self, placement: &Placement) -> Prospect {
        if let Some(outlook) = &self.outlook {
            return outlook.prospect(placement.spot());
        }
        let worth = i64::from(clean::steady_worth_of(&*self.well, placement)) * i64::from(ROW)
            / i64::from(POINTS_PER_ROW);
        Prospect {
            worth: worth as i32,
            line: Vec::new(),
            is_lost: false,
        }
    }
}
