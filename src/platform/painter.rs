//! The one painter: it hands a canvas to macroquad's drawing calls.

use super::atlas::Atlas;
use crate::frame::paint::{Canvas, Quad, Sprite};
use macroquad::prelude::{
    Color, DrawTextureParams, Rect, clear_background, draw_rectangle, draw_texture_ex,
    screen_dpi_scale, vec2,
};

#[derive(Default)]
pub struct Painter {
    atlas: Atlas,
}

impl Painter {
    pub fn paint(&mut self, canvas: &Canvas) {
        self.atlas.empty_if_full();
        clear_background(Color::from(canvas.background.0));
        // A canvas counts real pixels, and macroquad counts points.
        let points_per_pixel = 1.0 / screen_dpi_scale();
        for quad in &canvas.quads {
            let shown = quad.shown.scaled(points_per_pixel);
            let colour = Color::from(quad.colour.0);
            if quad.sprite == Sprite::Solid {
                draw_rectangle(shown.x, shown.y, shown.w, shown.h, colour);
            } else {
                let (texture, sprite_area) = self.atlas.find(quad.sprite);
                let options = DrawTextureParams {
                    dest_size: Some(vec2(shown.w, shown.h)),
                    source: Some(part_shown(quad, sprite_area)),
                    ..DrawTextureParams::default()
                };
                draw_texture_ex(texture, shown.x, shown.y, colour, options);
            }
        }
    }
}

/// The part of a sprite that clipping has left.
fn part_shown(quad: &Quad, sprite_area: Rect) -> Rect {
    let across = sprite_area.w / quad.place.w;
    let down = sprite_area.h / quad.place.h;
    Rect {
        x: sprite_area.x + (quad.shown.x - quad.place.x) * across,
        y: sprite_area.y + (quad.shown.y - quad.place.y) * down,
        w: quad.shown.w * across,
        h: quad.shown.h * down,
    }
}
