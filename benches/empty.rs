//! An empty macroquad window of a given size, drawn 60 times a second: what the game is measured against.

use macroquad::prelude::{Conf, WHITE, clear_background, next_frame};
use std::time::{Duration, Instant};

fn main() {
    let size: Vec<i32> = std::env::args()
        .skip(1)
        .filter_map(|number| number.parse().ok())
        .collect();
    let [window_width, window_height] = size[..] else {
        return eprintln!("give WIDTH HEIGHT");
    };
    macroquad::Window::from_config(
        Conf {
            window_width,
            window_height,
            ..Conf::default()
        },
        async {
            loop {
                let start = Instant::now();
                clear_background(WHITE);
                next_frame().await;
                std::thread::sleep(Duration::from_micros(16_666).saturating_sub(start.elapsed()));
            }
        },
    );
}
