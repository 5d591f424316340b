//! Choosing a handicap, on the screens that start a game of two.

use crate::app::services::Services;
use crate::play::Setup;
use crate::ui::{Item, cycle};
use crate::words::Text;

/// The first seat's and the second's, from the hardest for the second to the hardest for the first.
const CHOICES: [[u8; 2]; 7] = [[0, 75], [0, 50], [0, 25], [0, 0], [25, 0], [50, 0], [75, 0]];

#[derive(Clone, Copy, Default)]
pub struct Handicaps(pub [u8; 2]);

impl Handicaps {
    pub fn of(setup: &Setup) -> Handicaps {
        Handicaps([setup.handicap(0), setup.handicap(1)])
    }

    pub fn step(&mut self, step: i32) {
        self.0 = cycle(&CHOICES, self.0, step);
    }

    /// In a room, each player can only take one themselves.
    pub fn own_stepped(own: u8, step: i32) -> u8 {
        cycle(&CHOICES[3..], [own, 0], step)[0]
    }

    pub fn give_to(self, setup: &mut Setup) {
        if !setup.is_solo() {
            setup.players[0].handicap = self.0[0];
            setup.players[1].handicap = self.0[1];
        }
    }

    pub fn choice<'a, M: Clone>(
        self,
        names: [Text; 2],
        step: fn(i32) -> M,
        services: &Services,
    ) -> Item<'a, M> {
        let chosen = match self.0.iter().position(|&percent| percent > 0) {
            Some(seat) => Text::SendsOnly(&services.text(names[seat]), 100 - self.0[seat]),
            None => Text::NoHandicap,
        };
        Item::choice(services.text(Text::Handicap), services.text(chosen), step)
    }
}
