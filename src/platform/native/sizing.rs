//! How large the window is.

use super::system::System;
use crate::app::App;
use crate::frame::paint::Size;
use macroquad::miniquad::window;
use std::time::{Duration, Instant};

/// No window opens higher than this many points, unless it is asked to.
const TALLEST: f32 = 700.0;
/// Going full screen or back takes this long at most.
const SWITCH: Duration = Duration::from_millis(700);

pub struct Sizing {
    scale: Option<f32>,
    /// The game that the window was last fitted to, and the size that it was given.
    fitted_to: Size,
    given: Size,
    /// Its size in the last frame.
    seen: Size,
    /// Its size from before it filled the screen, while it does.
    windowed: Option<Size>,
    switched_at: Option<Instant>,
}

/// In pixels, for a game's own size and usual scale. A scale that the player asked for is taken as it is.
pub fn wanted_size(
    ((w, h), usual): (Size, f32),
    asked: Option<f32>,
    density: f32,
    room: Size,
) -> Size {
    let fitting = (room.0 / w).min(room.1 / h);
    let scale = asked.unwrap_or((usual.min(TALLEST / h) * density).min(fitting));
    ((w * scale).round(), (h * scale).round())
}

/// A size goes through whole points on its way back: 788 pixels read as 787 at 150%.
fn is_about(a: Size, b: Size, density: f32) -> bool {
    (a.0 - b.0).abs().max((a.1 - b.1).abs()) <= 4.0 * density
}

impl Sizing {
    pub fn new(scale: Option<f32>) -> Sizing {
        Sizing {
            scale,
            fitted_to: (0.0, 0.0),
            given: window::screen_size(),
            seen: window::screen_size(),
            windowed: None,
            switched_at: None,
        }
    }

    /// Since this was last asked.
    pub fn has_changed(&mut self) -> bool {
        let before = std::mem::replace(&mut self.seen, window::screen_size());
        before != self.seen
    }

    /// Follows the game in view, until the player chooses another size.
    pub fn fit(&mut self, app: &App, system: &System) {
        let natural = app.natural_size();
        let density = window::dpi_scale();
        let is_ours =
            self.windowed.is_none() && is_about(window::screen_size(), self.given, density);
        if natural.0 == self.fitted_to || !is_ours {
            return;
        }
        self.fitted_to = natural.0;
        let wanted = wanted_size(natural, self.scale, density, system.room());
        if wanted != self.given {
            system.resize(wanted);
            self.given = wanted;
        }
    }

    pub fn toggle_full_screen(&mut self, system: Option<&System>) {
        self.switched_at = Some(Instant::now());
        window::set_fullscreen(self.windowed.is_none());
        match (self.windowed.take(), system) {
            (None, _) => self.windowed = Some(window::screen_size()),
            (Some(size), Some(system)) => system.restore(size),
            (Some(_), None) => {}
        }
    }

    pub fn is_switching(&self) -> bool {
        self.switched_at.is_some_and(|at| at.elapsed() < SWITCH)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_fits_1080p_at_150_percent_unless_a_scale_is_asked_for() {
        let (modern, room) = (((640.0, 700.0), 1.0), (1904.0, 960.0));
        assert_eq!(wanted_size(modern, None, 1.5, room), (878.0, 960.0));
        assert_eq!(wanted_size(modern, None, 1.0, room), (640.0, 700.0));
        assert_eq!(wanted_size(modern, Some(2.0), 1.5, room), (1280.0, 1400.0));
        assert!(
            is_about((788.0, 990.0), (787.0, 990.0), 1.5)
                && !is_about((788.0, 990.0), (820.0, 990.0), 1.5)
        );
    }
}
