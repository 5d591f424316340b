//! What a player says of themselves when they are ready for a round.

use crate::bot::STRONGEST;
use crate::game::{Millis, SoftDrop};
use crate::play::{Driver, Handling, Player};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Deserialize, Serialize)]
pub struct Offer {
    pub seed: u64,
    /// DAS, ARR, soft drop (0 is instant) and DAS cut.
    pub handling: [Millis; 4],
    /// A bot's, or 0.
    pub strength: u8,
    #[serde(default)]
    pub handicap: u8,
}

impl Offer {
    pub fn of(player: Player, seed: u64) -> Offer {
        let Handling {
            das,
            arr,
            soft_drop,
            das_cut,
        } = player.handling;
        let soft_drop = match soft_drop {
            SoftDrop::Times(factor) => factor,
            SoftDrop::Instant => 0,
        };
        let strength = match player.driver {
            Driver::Bot(strength) => strength,
            _ => 0,
        };
        Offer {
            seed,
            handling: [das, arr, soft_drop, das_cut],
            strength,
            handicap: player.handicap,
        }
    }

    /// `None` if no settings file could have given it.
    pub fn friend(self) -> Option<Player> {
        let [das, arr, soft_drop, das_cut] = self.handling;
        let is_in_range = Handling::DAS.contains(&das)
            && Handling::ARR.contains(&arr)
            && Handling::DAS_CUT.contains(&das_cut)
            && (soft_drop == 0 || Handling::SOFT_DROP.contains(&soft_drop))
            && self.strength <= STRONGEST
            && Player::HANDICAP.contains(&self.handicap);
        let soft_drop = match soft_drop {
            0 => SoftDrop::Instant,
            factor => SoftDrop::Times(factor),
        };
        let driver = match self.strength {
            0 => Driver::Friend,
            strength => Driver::Bot(strength),
        };
        is_in_range.then_some(Player {
            driver,
            handling: Handling {
                das,
                arr,
                soft_drop,
                das_cut,
            },
            wins: 0,
            handicap: self.handicap,
        })
    }
}
