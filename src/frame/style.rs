//! What a skin tells the rest of the program about itself.

use super::Look;
use super::paint::Size;
use crate::game::Millis;
use crate::play::Setup;
use crate::words::Text;

pub struct Style {
    pub title: Text<'static>,
    pub about: Text<'static>,
    /// Its canvas, in its own pixels.
    pub size: fn(&Setup, Look) -> Size,
    pub cell: f32,
    /// How much larger than that its window opens.
    pub window_scale: f32,
    pub opening: Opening,
    /// Any key ends a pause.
    pub resumes_on_any_key: bool,
    /// A pause hides the well, in a game that could set a record.
    pub hides_when_paused: bool,
    pub has_text_form: bool,
    pub has_sound: bool,
    pub has_results: bool,
    /// It names the gestures in the well, in the first game played by touch. The others always have them in view.
    pub has_gesture_help: bool,
    /// It shows where the piece will land without being asked to.
    pub has_ghost: bool,
}

/// What is shown before the first game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Opening {
    None,
    /// Until a key is pressed, or this long at most.
    Welcome(Millis),
    UntilAKey,
    ChoiceOfSpeed,
}
