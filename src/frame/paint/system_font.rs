//! The letters that our own fonts lack, as in a player's name. The browser or the system draws them.

use std::cell::RefCell;
use std::collections::HashMap;

pub trait SystemFont {
    /// How far a character moves the pen, in ems. `None` if no font has it.
    fn advance(&self, character: char) -> Option<f32>;

    /// The opacity of each pixel of the box, row by row.
    fn draw(&self, character: char, size: f32, glyph_box: GlyphBox) -> Vec<u8>;
}

/// A square of pixels with room for any letter of one size. The pen starts at `left`, on the `baseline`.
#[derive(Clone, Copy)]
pub struct GlyphBox {
    pub side: usize,
    pub left: f32,
    pub baseline: f32,
}

impl GlyphBox {
    pub(super) fn for_size(size: f32) -> GlyphBox {
        // A letter is made no larger than fits in one texture.
        GlyphBox {
            side: ((1.8 * size).ceil() as usize).min(500),
            left: (0.5 * size).round(),
            baseline: (1.3 * size).round(),
        }
    }
}

thread_local! {
    static FONT: RefCell<Option<Box<dyn SystemFont>>> = const { RefCell::new(None) };
    static ADVANCES: RefCell<HashMap<char, Option<f32>>> = RefCell::default();
}

/// Call it on the thread that draws.
pub fn use_system_font(font: impl SystemFont + 'static) {
    FONT.set(Some(Box::new(font)));
}

pub(super) fn advance(character: char) -> Option<f32> {
    let ask = || FONT.with_borrow(|font| font.as_ref()?.advance(character));
    ADVANCES.with_borrow_mut(|known| *known.entry(character).or_insert_with(ask))
}

pub(super) fn draw(character: char, size: f32) -> Vec<u8> {
    let glyph_box = GlyphBox::for_size(size);
    let drawn = FONT.with_borrow(|font| {
        font.as_ref()
            .map(|font| font.draw(character, size, glyph_box))
    });
    let mut pixels = drawn.unwrap_or_default();
    pixels.resize(glyph_box.side * glyph_box.side, 0);
    pixels
}
