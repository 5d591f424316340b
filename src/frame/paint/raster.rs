//! A canvas as pixels, with no window, for the snapshot tests.

use super::{Canvas, Colour, Quad};
use macroquad::prelude::Image;

pub fn rasterise(canvas: &Canvas) -> Image {
    let (width, height) = canvas.size;
    let mut image = Image::gen_image_color(width as u16, height as u16, canvas.background.0.into());
    for quad in &canvas.quads {
        blend(&mut image, quad);
    }
    image
}

pub fn save_png(canvas: &Canvas, path: &str) {
    let image = rasterise(canvas);
    // macroquad writes the last row first.
    let bytes = image
        .bytes
        .chunks(4 * image.width())
        .rev()
        .flatten()
        .copied()
        .collect();
    Image { bytes, ..image }.export_png(path);
}

fn blend(image: &mut Image, quad: &Quad) {
    let bitmap = quad.sprite.bitmap();
    let width = image.width();
    let times = |a: u8, b: u8| ((u16::from(a) * u16::from(b) + 127) / 255) as u8;
    for y in quad.shown.y as usize..quad.shown.bottom() as usize {
        for x in quad.shown.x as usize..quad.shown.right() as usize {
            let column = (x as f32 + 0.5 - quad.place.x) * bitmap.w as f32 / quad.place.w;
            let row = (y as f32 + 0.5 - quad.place.y) * bitmap.h as f32 / quad.place.h;
            let [brightness, opacity] = bitmap.pixels[row as usize * bitmap.w + column as usize];
            let opacity = times(opacity, quad.colour.0[3]);
            let pixel = &mut image.get_image_data_mut()[y * width + x];
            for (under, over) in pixel[..3].iter_mut().zip(quad.colour.0) {
                *under = times(*under, 255 - opacity) + times(times(over, brightness), opacity);
            }
        }
    }
}

/// By WCAG 2's formula.
pub fn contrast(one: Colour, other: Colour) -> f64 {
    let linear = |channel: u8| match f64::from(channel) / 255.0 {
        low @ ..=0.04045 => low / 12.92,
        high => ((high + 0.055) / 1.055).powf(2.4),
    };
    let luminance = |colour: Colour| {
        0.2126 * linear(colour.0[0])
            + 0.7152 * linear(colour.0[1])
            + 0.0722 * linear(colour.0[2])
            + 0.05
    };
    luminance(one).max(luminance(other)) / luminance(one).min(luminance(other))
}
