//! The fonts that are installed, for the letters that ours lack. fontdue would read all of a font at once, and a
//! Chinese one has 60,000 letters, so these are drawn by ab_glyph.

use crate::frame::paint::{GlyphBox, SystemFont};
use ab_glyph::{Font, FontRef, point};
use fontdb::{Database, FaceInfo, Style, Weight};
use std::cell::OnceCell;

/// Families that look like ours, and have the simplified forms.
const PREFERRED: [&str; 4] = [
    "Noto Sans CJK SC",
    "Source Han Sans",
    "Microsoft YaHei",
    "PingFang SC",
];

/// Most players never need them, so they are looked for only then.
#[derive(Default)]
pub struct InstalledFonts(OnceCell<Database>);

fn preference(face: &FaceInfo) -> (bool, bool, u16) {
    let is_preferred = face
        .families
        .iter()
        .any(|(name, _)| PREFERRED.iter().any(|family| name.starts_with(family)));
    (
        !is_preferred,
        face.style != Style::Normal,
        face.weight.0.abs_diff(Weight::NORMAL.0),
    )
}

impl InstalledFonts {
    fn with_font_for<T>(&self, character: char, then: impl Fn(FontRef) -> T) -> Option<T> {
        let database = self.0.get_or_init(|| {
            let mut database = Database::new();
            database.load_system_fonts();
            database
        });
        let mut faces = Vec::from_iter(database.faces());
        faces.sort_by_key(|face| preference(face));
        faces.into_iter().find_map(|face| {
            database.with_face_data(face.id, |file, number| {
                let font = FontRef::try_from_slice_and_index(file, number).ok()?;
                let glyph = font.glyph_id(character);
                let has_it =
                    glyph.0 != 0 && (character.is_whitespace() || font.outline(glyph).is_some());
                has_it.then(|| then(font))
            })?
        })
    }
}

impl SystemFont for InstalledFonts {
    fn advance(&self, character: char) -> Option<f32> {
        self.with_font_for(character, |font| {
            Some(font.h_advance_unscaled(font.glyph_id(character)) / font.units_per_em()?)
        })?
    }

    fn draw(&self, character: char, size: f32, glyph_box: GlyphBox) -> Vec<u8> {
        let GlyphBox {
            side,
            left,
            baseline,
        } = glyph_box;
        let outline = self.with_font_for(character, |font| {
            let scale = size * font.height_unscaled() / font.units_per_em()?;
            font.outline_glyph(
                font.glyph_id(character)
                    .with_scale_and_position(scale, point(left, baseline)),
            )
        });
        let mut pixels = vec![0; side * side];
        if let Some(outline) = outline.flatten() {
            let corner = outline.px_bounds().min;
            outline.draw(|x, y, coverage| {
                let x = (corner.x + x as f32) as usize;
                let y = (corner.y + y as f32) as usize;
                if x < side && y < side {
                    pixels[y * side + x] = (255.0 * coverage) as u8;
                }
            });
        }
        pixels
    }
}
