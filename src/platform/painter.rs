//! EasyX's batch drawing: a frame's quads go to the screen together, from one texture of sprites.

use crate::frame::paint::{Bitmap, Canvas, Quad, Rect, Sprite, rect};
use macroquad::prelude::{
    Color, FilterMode, Image, Mesh, Texture2D, Vertex, draw_mesh, get_internal_gl, screen_dpi_scale,
};
use std::collections::HashMap;

const SMALLEST_ATLAS: u16 = 512;
const ROOMY_ATLAS: u16 = 1024;
const LARGEST_ATLAS: u16 = 4096;
pub const QUADS_A_MESH: usize = 1000;

pub struct Painter {
    atlas: Atlas,
    mesh: Mesh,
}

/// Sprites packed in rows.
struct Atlas {
    texture: Texture2D,
    side: u16,
    places: HashMap<Sprite, Rect>,
    /// Where the next one goes, and the bottom of its row.
    cursor: (usize, usize, usize),
}

impl Atlas {
    fn new(side: u16) -> Atlas {
        let texture = Texture2D::from_rgba8(side, side, &vec![0; 4 * usize::from(side).pow(2)]);
        texture.set_filter(FilterMode::Nearest);
        Atlas {
            texture,
            side,
            places: HashMap::new(),
            cursor: (0, 0, 0),
        }
    }

    /// `None` when it is full.
    fn place(&mut self, sprite: Sprite) -> Option<Rect> {
        if let Some(&place) = self.places.get(&sprite) {
            return Some(place);
        }
        let Bitmap { w, h, pixels } = sprite.bitmap();
        let side = usize::from(self.side);
        let (x, y, bottom) = self.cursor;
        let (x, y) = if x + w > side { (0, bottom) } else { (x, y) };
        if w > side || y + h > side {
            return None;
        }
        let bytes = pixels
            .into_iter()
            .flat_map(|[brightness, opacity]| [brightness, brightness, brightness, opacity])
            .collect();
        self.texture.update_part(
            &Image {
                bytes,
                width: w as u16,
                height: h as u16,
            },
            x as i32,
            y as i32,
            w as i32,
            h as i32,
        );
        self.cursor = (x + w + 1, y, bottom.max(y + h + 1));
        Some(
            *self
                .places
                .entry(sprite)
                .or_insert(rect(x as f32, y as f32, w as f32, h as f32).scaled(1.0 / side as f32)),
        )
    }

    fn place_all(&mut self, quads: &[Quad]) -> Option<Vec<Rect>> {
        let mut last = None;
        let mut place = |quad: &Quad| {
            last = last
                .filter(|&(sprite, _)| sprite == quad.sprite)
                .or_else(|| Some((quad.sprite, self.place(quad.sprite)?)));
            last.map(|(_, place)| place)
        };
        quads.iter().map(&mut place).collect()
    }
}

impl Painter {
    pub fn new() -> Painter {
        Painter {
            atlas: Atlas::new(SMALLEST_ATLAS),
            mesh: Mesh {
                vertices: Vec::new(),
                indices: Vec::new(),
                texture: None,
            },
        }
    }

    /// A full atlas starts again without the sprites that are no longer shown. Once roomy, it grows only if it must.
    fn places(&mut self, quads: &[Quad]) -> Vec<Rect> {
        let mut side = self.atlas.side.max(ROOMY_ATLAS);
        loop {
            match self.atlas.place_all(quads) {
                Some(places) => return places,
                None if side > LARGEST_ATLAS => {
                    return quads
                        .iter()
                        .map(|quad| self.atlas.place(quad.sprite).unwrap_or_default())
                        .collect();
                }
                None => (self.atlas, side) = (Atlas::new(side), 2 * side),
            }
        }
    }

    pub fn paint(&mut self, canvas: &Canvas) {
        let Color { r, g, b, a } = canvas.background.0.into();
        // `clear_background` clears a depth buffer too, which nothing here uses and which doubles the cost.
        // SAFETY: the context is used for this one call, while macroquad is not using it.
        unsafe { get_internal_gl() }
            .quad_context
            .clear(Some((r, g, b, a)), None, None);
        let places = self.places(&canvas.quads);
        let dpi = screen_dpi_scale();
        self.mesh.texture = Some(self.atlas.texture.clone());
        for (quads, places) in canvas
            .quads
            .chunks(QUADS_A_MESH)
            .zip(places.chunks(QUADS_A_MESH))
        {
            self.mesh.vertices.clear();
            self.mesh.indices.clear();
            for (
                &Quad {
                    colour,
                    place,
                    shown,
                    ..
                },
                source,
            ) in quads.iter().zip(places)
            {
                let corner = |(x, y): (f32, f32)| {
                    let u = source.x + source.w * (x - place.x) / place.w;
                    let v = source.y + source.h * (y - place.y) / place.h;
                    Vertex {
                        color: colour.0,
                        ..Vertex::new(x / dpi, y / dpi, 0.0, u, v, Color::default())
                    }
                };
                let first = self.mesh.vertices.len() as u16;
                let Rect { x, y, .. } = shown;
                self.mesh.vertices.extend(
                    [
                        (x, y),
                        (shown.right(), y),
                        (shown.right(), shown.bottom()),
                        (x, shown.bottom()),
                    ]
                    .map(corner),
                );
                self.mesh
                    .indices
                    .extend([0, 1, 2, 0, 2, 3].map(|i| first + i));
            }
            draw_mesh(&self.mesh);
        }
    }
}
