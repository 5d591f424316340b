//! The textures that hold letters, tiles and rounded corners, packed in rows.

use crate::frame::paint::Sprite;
use macroquad::prelude::{FilterMode, Image, Rect, Texture2D};
use std::collections::HashMap;

/// Small enough that a phone's 16-bit texture coordinates can name every pixel.
const SIDE: usize = 512;
/// Past this many textures, most sprites are of sizes that are no longer shown.
const MAX_TEXTURES: usize = 24;

#[derive(Default)]
pub struct Atlas {
    textures: Vec<Texture2D>,
    /// Which texture each sprite is in, and where.
    places: HashMap<Sprite, (usize, Rect)>,
    /// Where the next sprite goes in the last texture.
    left: usize,
    row_top: usize,
    row_bottom: usize,
}

impl Atlas {
    /// For between frames: macroquad needs a texture until the frame that uses it has ended.
    pub fn empty_if_full(&mut self) {
        if self.textures.len() > MAX_TEXTURES {
            *self = Atlas::default();
        }
    }

    pub fn find(&mut self, sprite: Sprite) -> (&Texture2D, Rect) {
        let (texture, area) = match self.places.get(&sprite) {
            Some(&place) => place,
            None => self.add(sprite),
        };
        (&self.textures[texture], area)
    }

    fn add(&mut self, sprite: Sprite) -> (usize, Rect) {
        let bitmap = sprite.bitmap();
        self.make_room(bitmap.w, bitmap.h);
        let mut image = Image {
            bytes: Vec::new(),
            width: bitmap.w as u16,
            height: bitmap.h as u16,
        };
        for [brightness, opacity] in bitmap.pixels {
            image
                .bytes
                .extend([brightness, brightness, brightness, opacity]);
        }
        let texture = self.textures.len() - 1;
        let area = Rect::new(
            self.left as f32,
            self.row_top as f32,
            bitmap.w as f32,
            bitmap.h as f32,
        );
        self.textures[texture].update_part(
            &image,
            area.x as i32,
            area.y as i32,
            area.w as i32,
            area.h as i32,
        );
        self.left += bitmap.w + 1;
        self.row_bottom = self.row_bottom.max(self.row_top + bitmap.h + 1);
        self.places.insert(sprite, (texture, area));
        (texture, area)
    }

    fn make_room(&mut self, width: usize, height: usize) {
        if self.left + width > SIDE {
            self.left = 0;
            self.row_top = self.row_bottom;
        }
        if self.textures.is_empty() || self.row_top + height > SIDE {
            let texture =
                Texture2D::from_rgba8(SIDE as u16, SIDE as u16, &vec![0; 4 * SIDE * SIDE]);
            texture.set_filter(FilterMode::Nearest);
            self.textures.push(texture);
            self.left = 0;
            self.row_top = 0;
            self.row_bottom = 0;
        }
    }
}
