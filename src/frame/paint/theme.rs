//! The colours of `modern` and of the menus. Each stands for a role, which the canvas's theme fills.

use super::{Colour, rgb};
use crate::listed::Listed;

crate::listed::listed! {
    /// A theme's file names them in lower case.
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub enum Role {
        Background,
        Card,
        Raised,
        Edge,
        Grid,
        Muted,
        Text,
        Accent,
        Good,
        Gold,
        Orange,
        Danger,
        Garbage,
        I,
        J,
        L,
        O,
        S,
        T,
        Z,
    }
}

const fn role(role: Role, at_night: u32) -> Colour {
    Colour(rgb(at_night).0, Some(role))
}

pub const NIGHT: Colour = role(Role::Background, 0x0D1019);
pub const CARD: Colour = role(Role::Card, 0x191E2D);
pub const RAISED: Colour = role(Role::Raised, 0x272F46);
pub const EDGE: Colour = role(Role::Edge, 0x3A4463);
pub const GRID: Colour = role(Role::Grid, 0x171B29);
pub const MUTED: Colour = role(Role::Muted, 0x939EBB);
pub const TEXT: Colour = role(Role::Text, 0xEEF2FB);
pub const ACCENT: Colour = role(Role::Accent, 0x5CD6F2);
pub const GOOD: Colour = role(Role::Good, 0x74E08C);
pub const GOLD: Colour = role(Role::Gold, 0xFFD65C);
pub const ORANGE: Colour = role(Role::Orange, 0xFFA04F);
pub const DANGER: Colour = role(Role::Danger, 0xFF6678);
pub const GARBAGE: Colour = role(Role::Garbage, 0x747E99);
/// In the order of `Kind::ALL`.
pub const PIECES: [Colour; 7] = [
    role(Role::I, 0x4FE3FF),
    role(Role::J, 0x6F98FF),
    role(Role::L, 0xFFA347),
    role(Role::O, 0xFFE05C),
    role(Role::S, 0x6CEB7E),
    role(Role::T, 0xC97DFF),
    role(Role::Z, 0xFF6475),
];

crate::listed::listed! {
    /// How a tile is shaped and shaded.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub enum Tiles {
        #[default]
        Bevel,
        /// Round-cornered, and all of one tone.
        Soft,
        /// A bright rim round a dark face.
        Neon,
        /// Square, with a heavy gap between one and the next.
        Bold,
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Theme {
    /// By role. One that is left out is as it is at night.
    pub colours: [Option<[u8; 3]>; Role::ALL.len()],
    pub tiles: Tiles,
    pub has_no_backdrop: bool,
}

impl Theme {
    pub fn fill(&self, colour: Colour) -> Colour {
        match colour.1.and_then(|role| self.colours[role as usize]) {
            Some([r, g, b]) => Colour([r, g, b, colour.0[3]], colour.1),
            None => colour,
        }
    }
}
