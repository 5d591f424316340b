//! The classic game on one page: `cargo tutorial`.
//!
//! `Game` (src/game.rs) and `Block` (src/block.rs) hold the rules. This file reads keys and draws.

use fangkuai::{Action, Block, Game, Kind};
use macroquad::prelude::*;

const CELL: f32 = 20.0;
const WELL: Vec2 = vec2(20.0, 20.0);
const NEXT: Vec2 = vec2(240.0, 60.0);
const LOCKED: Color = Color::from_hex(0xFFFF55);
const KEYS: &[(KeyCode, Action)] = &[
    (KeyCode::Left, Action::Left),
    (KeyCode::Right, Action::Right),
    (KeyCode::Down, Action::Down),
    (KeyCode::Up, Action::Turn),
];
/// A held key repeats after this many milliseconds, and then at this interval.
const REPEAT_DELAY: i64 = 170;
const REPEAT_INTERVAL: i64 = 50;

fn window() -> Conf {
    Conf {
        window_title: "Fangkuai tutorial".to_owned(),
        window_width: 350,
        window_height: 440,
        ..Conf::default()
    }
}

#[macroquad::main(window)]
async fn main() {
    let mut game = new_game();
    let mut last_frame = milliseconds();
    let mut next_repeat = 0;
    while !is_key_pressed(KeyCode::Escape) {
        let now = milliseconds();
        let is_time_to_repeat = now >= next_repeat;
        for &(key, action) in KEYS {
            let can_repeat = matches!(action, Action::Left | Action::Right | Action::Down);
            if is_key_pressed(key) {
                game.press(action);
                next_repeat = now + REPEAT_DELAY;
            } else if is_key_down(key) && can_repeat && is_time_to_repeat {
                game.press(action);
                next_repeat = next_repeat.max(now + REPEAT_INTERVAL);
            }
        }
        if game.is_over() && is_key_pressed(KeyCode::Enter) {
            game = new_game();
        }
        game.advance(now - last_frame);
        last_frame = now;

        clear();
        draw_frame();
        draw_map(&game);
        draw_info(&game);
        next_frame().await;
    }
}

/// The date is the seed, so each game has other pieces.
fn new_game() -> Game {
    Game::classic(miniquad::date::now().to_bits())
}

fn milliseconds() -> i64 {
    (get_time() * 1000.0) as i64
}

fn clear() {
    clear_background(WHITE);
}

fn draw_frame() {
    // The rounded frame is four sides and four quarter circles.
    draw_rectangle(15.0, 10.0, 321.0, 1.0, BLACK);
    draw_rectangle(15.0, 430.0, 321.0, 1.0, BLACK);
    draw_rectangle(10.0, 15.0, 1.0, 411.0, BLACK);
    draw_rectangle(340.0, 15.0, 1.0, 411.0, BLACK);
    draw_arc(336.0, 426.0, 32, 4.0, 0.0, 1.0, 90.0, BLACK);
    draw_arc(15.0, 426.0, 32, 4.0, 90.0, 1.0, 90.0, BLACK);
    draw_arc(15.0, 15.0, 32, 4.0, 180.0, 1.0, 90.0, BLACK);
    draw_arc(336.0, 15.0, 32, 4.0, 270.0, 1.0, 90.0, BLACK);
    draw_rectangle_lines(WELL.x, WELL.y, 201.0, 401.0, 2.0, BLACK);
}

fn draw_map(game: &Game) {
    for (row, cells) in game.map().iter().enumerate() {
        for (col, &is_filled) in cells.iter().enumerate() {
            if is_filled {
                draw_cell(WELL, row as i32, col as i32, LOCKED);
            }
        }
    }
    draw_block(WELL, game.block());
}

fn draw_info(game: &Game) {
    draw_text("Next", 235.0, 42.0, 32.0, BLACK);
    draw_block(NEXT, game.next_block());
    let score = format!("Score: {}", game.score());
    draw_text(&score, 235.0, 192.0, 16.0, BLACK);
    let time = format!("Time: {} s", game.elapsed() / 1000);
    draw_text(&time, 235.0, 232.0, 16.0, BLACK);
    if game.is_over() {
        draw_text("Game over", 235.0, 300.0, 16.0, RED);
        draw_text("Press Enter", 235.0, 320.0, 16.0, BLACK);
    }
}

fn draw_block(origin: Vec2, block: Block) {
    for (row, col) in block.cells() {
        draw_cell(origin, row, col, colour_of(block.kind()));
    }
}

fn colour_of(kind: Kind) -> Color {
    Color::from_hex(match kind {
        Kind::I => 0x0000AA,
        Kind::J => 0x00AA00,
        Kind::L => 0x00AAAA,
        Kind::O => 0xAA00AA,
        Kind::S => 0x55FFFF,
        Kind::T => 0xAA0000,
        Kind::Z => 0xAA5500,
    })
}

fn draw_cell(origin: Vec2, row: i32, col: i32, colour: Color) {
    let x = origin.x + CELL * col as f32;
    let y = origin.y + CELL * row as f32;
    draw_rectangle(x, y, CELL + 1.0, CELL + 1.0, BLACK);
    draw_rectangle(x + 1.0, y + 1.0, CELL - 1.0, CELL - 1.0, colour);
}

// This runs at compile time. A key for a move that the rules lack would do nothing, so it is an error.
const _: () = {
    let mut i = 0;
    while i < KEYS.len() {
        let is_allowed = Game::allows(KEYS[i].1);
        assert!(is_allowed, "add it to `actions` in src/editions/classic.rs");
        i += 1;
    }
};
