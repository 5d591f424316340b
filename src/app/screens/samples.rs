//! A game of each edition in mid-play, for its picture in the menu.

use crate::app::live::LiveGame;
use crate::block::Kind;
use crate::editions::Edition;
use crate::frame::paint::theme::{ACCENT, NIGHT};
use crate::frame::paint::{Canvas, Rect, rect};
use crate::frame::{Look, draw_tile};
use crate::game::{Rng, Rules, Tile};
use crate::openers::Opener;
use crate::play::{Driver, Play, Session, Setup};

const PIECES: u64 = 12;

pub struct Sample {
    pub setup: Setup,
    pub play: Play,
}

impl Sample {
    pub fn of(edition: Edition) -> Sample {
        let mut setup = Setup::named(edition, None, 3);
        let mut rng = Rng(1);
        // A floor to start on, so that a few pieces are enough for a picture.
        for _ in 0..edition.rules().height / 4 {
            setup
                .start
                .board
                .push(ragged_row(edition.rules(), &mut rng));
        }
        let mut by_bots = setup.clone();
        for player in &mut by_bots.players {
            player.driver = Driver::Bot(2);
        }
        let mut game = LiveGame::new(Session::new(by_bots));
        while game.play().pieces(0) < PIECES && !game.play().is_over() {
            game.run_clock(50);
            game.finish_frame();
        }
        // The next piece falls into view.
        game.release_all();
        game.run_clock(2500);
        game.take_events();
        Sample {
            setup,
            play: game.play().clone(),
        }
    }
}

fn ragged_row(rules: &Rules, rng: &mut Rng) -> Vec<Tile> {
    let mut row = Vec::new();
    while row.len() < rules.width as usize {
        let (kind, _) = rules.pieces[rng.pick(rules.pieces.len())];
        row.extend([Tile::Of(kind); 3]);
    }
    row.truncate(rules.width as usize);
    let hole = rng.pick(row.len());
    row[hole] = Tile::Empty;
    row
}

const PICTURE_ROWS: u32 = 8;

/// At its first T-spin.
pub fn draw_opener(canvas: &mut Canvas, area: Rect, opener: &Opener, look: Look) {
    let with_a_spin = opener.stages.iter().find(|stage| !stage.spin.is_empty());
    let stage = with_a_spin.unwrap_or(&opener.stages[0]);
    canvas.fill(area, NIGHT);
    let area = area.inset(3.0).fit((10.0, PICTURE_ROWS as f32));
    let size = area.w / 10.0;
    for (cells, tile) in [(stage.stack, Tile::Grey), (stage.spin, Tile::Of(Kind::T))] {
        for (x, column) in cells.0.into_iter().enumerate() {
            for y in (0..PICTURE_ROWS).filter(|y| column >> y & 1 == 1) {
                let place = rect(
                    area.x + size * x as f32,
                    area.bottom() - size * (y + 1) as f32,
                    size,
                    size,
                );
                draw_tile(canvas, place, tile, look);
            }
        }
    }
}

/// One well sending garbage to another.
pub fn draw_two_wells(canvas: &mut Canvas, area: Rect, look: Look) {
    let rows = [
        "....  ....",
        "..T.  ....",
        ".TTT  .OO.",
        "....  .OO.",
        "J...  SS.L",
        "JJJ.  ##.#",
        "IIII  ##.#",
    ];
    let area = area.inset(5.0).fit((10.0, rows.len() as f32));
    let size = area.w / 10.0;
    for left in [area.x, area.x + 6.0 * size] {
        canvas.outline(
            rect(left, area.y, 4.0 * size, area.h).inset(-2.0),
            2.0,
            1.0,
            ACCENT,
        );
    }
    for (y, row) in rows.into_iter().enumerate() {
        for (x, mark) in row
            .chars()
            .enumerate()
            .filter(|(_, mark)| !". ".contains(*mark))
        {
            let place = rect(
                area.x + size * x as f32,
                area.y + size * y as f32,
                size,
                size,
            );
            draw_tile(
                canvas,
                place,
                Kind::from_letter(mark).map_or(Tile::Grey, Tile::Of),
                look,
            );
        }
    }
}
