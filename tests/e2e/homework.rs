//! Plays the classic game through its public items, and prints what the homework can change. See test_homework.py.

use fangkuai::{Action, Game};
use std::collections::{BTreeMap, BTreeSet};

fn cells(game: &Game) -> usize {
    game.map().iter().flatten().filter(|&&cell| cell).count()
}

/// The game after this piece, and the rows that it cleared.
fn drop_piece(game: &Game, turns: usize, shift: i32) -> (Game, usize) {
    let mut after = game.clone();
    let sideways = if shift < 0 {
        Action::Left
    } else {
        Action::Right
    };
    (0..turns).for_each(|_| after.press(Action::Turn));
    (0..shift.abs()).for_each(|_| after.press(sideways));
    while after.map() == game.map() {
        after.press(Action::Down);
    }
    let gone = cells(game) + game.block().cells().count() - cells(&after);
    (after, gone / 10)
}

/// Lower is better. The last column is kept open until `wanted` rows can go at once.
fn cost((game, rows): &(Game, usize), wanted: usize) -> usize {
    let height = |col: usize| 20 - game.map().iter().take_while(|row| !row[col]).count();
    let holes = (0..10).map(height).sum::<usize>() - cells(game);
    let bumps: usize = (0..8)
        .map(|col| height(col).abs_diff(height(col + 1)))
        .sum();
    let is_too_soon = *rows != wanted && height(0) < 9 && (*rows > 0 || height(9) > 0);
    20 * holes + 2 * bumps + cells(game) + 60 * usize::from(is_too_soon)
}

fn row_time(game: &Game) -> i64 {
    let mut game = game.clone();
    let mut wait_for_a_fall = || {
        let block = game.block();
        while game.block() == block && !game.is_over() {
            game.advance(1);
        }
        game.elapsed()
    };
    let first = wait_for_a_fall();
    wait_for_a_fall() - first
}

fn main() {
    let mut points = BTreeMap::new();
    let mut row_times = BTreeMap::new();
    let mut shapes = BTreeSet::new();
    for seed in 0..40 {
        let mut game = Game::classic(seed);
        let mut rows = 0;
        while !game.is_over() && rows < 30 {
            shapes.insert(Vec::from_iter(game.next_block().cells()));
            row_times
                .entry(rows / 10)
                .or_insert_with(|| row_time(&game));
            let tries = (0..44).map(|i| drop_piece(&game, i / 11, i as i32 % 11 - 5));
            let best = tries.min_by_key(|tried| cost(tried, 1 + seed as usize % 4));
            let (after, cleared) = best.unwrap();
            points.insert(cleared, after.score() - game.score());
            rows += cleared;
            game = after;
        }
    }
    let mut dropped = Game::classic(1);
    dropped.press(Action::HardDrop);
    println!("points = {:?}", Vec::from_iter(points.values()));
    println!("row_times = {:?}", Vec::from_iter(row_times.values()));
    println!("shapes = {}", shapes.len());
    println!(
        "hard_drop = {{ locks = {}, points = {} }}",
        cells(&dropped) > 0,
        dropped.score()
    );
}
