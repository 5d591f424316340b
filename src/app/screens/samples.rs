//! A game of each edition in mid-play, for its picture in the menu.

use crate::app::live::LiveGame;
use crate::editions::Edition;
use crate::frame::paint::theme::NIGHT;
use crate::frame::paint::{Canvas, Rect};
use crate::frame::{Look, View, draw_picture, draw_study_well};
use crate::game::{Rng, Rules, Tile};
use crate::play::{Driver, Play, Session, Setup};
use crate::words::Lang;
use std::rc::Rc;

const PIECES: u64 = 12;

pub struct Sample {
    pub setup: Setup,
    pub play: Play,
}

impl Sample {
    /// Each edition's is played only once.
    pub fn of(edition: Edition) -> Rc<Sample> {
        thread_local!(static SAMPLES: [Rc<Sample>; 6] = Edition::ALL.map(Sample::play).map(Rc::new));
        SAMPLES.with(|samples| samples[edition as usize].clone())
    }

    /// Its whole frame.
    pub fn picture(&self, lang: Lang) -> impl Fn(&mut Canvas, Rect) {
        let view = View::of(&self.setup, &self.play, lang);
        move |canvas, area| draw_picture(canvas, area, &view)
    }

    fn play(edition: Edition) -> Sample {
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

    /// The lower part of its well.
    pub fn draw_well(&self, canvas: &mut Canvas, area: Rect, look: Look) {
        let well = self.play.well();
        let rules = well.rules();
        let top = rules.height - rules.width;
        canvas.card(area, 6.0, NIGHT);
        draw_study_well(canvas, area.inset(7.0).fit((1.0, 1.0)), well, top, look);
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
