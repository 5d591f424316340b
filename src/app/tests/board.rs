//! The board, worked with a pointer.

use super::*;
use crate::coach::{Grade, Review};
use crate::play::Recording;

const PHONE: Size = (390.0, 664.0);

/// The player has dropped every piece where it appeared, and the coach is done.
fn lost_round(size: Size) -> (Rig, Review, Millis) {
    let mut rig = Rig::new("?mode=versus&seed=1");
    rig.app.resize(size, 1.0);
    rig.lose();
    let game = rig.app.game.screen.table_mut().timeline();
    let mut review = Review::new(&*game, 0);
    while review.judge_next().is_some() {}
    rig.keys("V");
    rig.wait(2000);
    (rig, review, game.length())
}

impl Rig {
    fn piece_on_the_board(&self) -> Option<usize> {
        self.app.visit().board.unwrap().part.piece
    }

    fn along_the_timeline(&self, share: f32) -> Point {
        let targets = self.screen().targets;
        let chart = targets
            .iter()
            .rfind(|target| target.label.is_empty())
            .unwrap()
            .place;
        (chart.x + 14.0 + (chart.w - 28.0) * share, chart.centre().1)
    }

    fn swipe(&mut self, from: Point, (right, down): Point) {
        self.frame(600, [finger(PointerPhase::Down, from)]);
        let to = (from.0 + right, from.1 + down);
        self.frame(30, [finger(PointerPhase::Move, to)]);
        self.frame(30, [finger(PointerPhase::Up, to)]);
    }
}

#[test]
fn a_drag_follows_the_timeline_to_its_end() {
    let (mut rig, review, _) = lost_round((1120.0, 700.0));
    rig.frame(
        10,
        [finger(PointerPhase::Down, rig.along_the_timeline(0.0))],
    );
    let mut pieces = Vec::from_iter(rig.piece_on_the_board());
    for step in 1..=100 {
        rig.frame(
            10,
            [finger(
                PointerPhase::Move,
                rig.along_the_timeline(step as f32 / 100.0),
            )],
        );
        pieces.extend(rig.piece_on_the_board());
    }
    pieces.dedup();
    // The first piece was dropped as the round began, so it takes no time.
    assert_eq!(pieces, Vec::from_iter(1..review.turns.len()));
}

#[test]
fn each_side_of_a_fault_s_dot_opens_that_fault() {
    let (mut rig, review, length) = lost_round((1120.0, 700.0));
    let faults = Vec::from_iter(
        (0..review.turns.len() - 1).filter(|&piece| review.verdicts[piece].grade >= Grade::Mistake),
    );
    assert!(faults.len() > 2);
    for piece in faults {
        let turn = &review.turns[piece];
        let (x, y) =
            rig.along_the_timeline((turn.appeared.time.max(0) + turn.time) as f32 / length as f32);
        for side in [-3.0, 3.0] {
            rig.click_at((x + side, y));
            assert_eq!(rig.piece_on_the_board(), Some(piece));
        }
    }
}

#[test]
fn a_lost_round_opens_on_the_first_piece_that_it_names_and_links_to_each() {
    let (mut rig, review, _) = lost_round((1120.0, 700.0));
    let named = review.loss().unwrap().named_pieces();
    rig.expect(&[&format!("Piece {} ·", named[0] + 1)]);
    for piece in named {
        let words = rig.texts().join(" ").to_lowercase();
        assert!(
            words
                .split("why it was lost")
                .nth(1)
                .unwrap()
                .contains(&format!("piece {}", piece + 1))
        );
        rig.keys("Home");
        rig.click(&format!("Piece {}", piece + 1));
        assert_eq!(rig.piece_on_the_board(), Some(piece));
    }
}

#[test]
fn a_link_to_a_position_has_the_sender_s_figures_and_none_of_a_whole_game() {
    let (mut rig, review, _) = lost_round((1120.0, 700.0));
    rig.keys("End Comma");
    let place = rig
        .texts()
        .into_iter()
        .find(|text| text.contains("% →"))
        .unwrap();
    assert!(place.starts_with(&format!("Piece {}", review.turns.len())));
    rig.clicks("Share, Copy a link to this position");
    let Some(Request::CopyLink(link)) = rig.requests.pop() else {
        panic!("no link was copied");
    };
    let mut friend = Rig::new(&link);
    friend.app.resize((1120.0, 700.0), 1.0);
    friend.wait(200);
    friend.expect(&[&place]);
    for text in ["Accuracy", "was lost", "Moments"] {
        assert!(!friend.shows(text), "{text}");
    }
}

#[test]
fn the_lists_follow_the_piece_and_the_player_is_first() {
    let (mut rig, review, _) = lost_round((1120.0, 700.0));
    rig.click("Every piece");
    rig.keys("End Comma");
    let texts = rig.texts();
    let place = |wanted: &str| texts.iter().position(|text| text == wanted).unwrap();
    assert!(place("Watching") < place("Try it yourself"));
    assert!(place(&review.turns.len().to_string()) < place("Earlier"));
}

#[test]
fn on_an_upright_phone_the_verdict_stays_and_a_move_is_tried_by_gestures() {
    let (mut rig, ..) = lost_round(PHONE);
    let verdict = |rig: &Rig| {
        let places = rig.canvas().text_places;
        places
            .into_iter()
            .find(|(text, ..)| text.ends_with(" rows"))
            .unwrap()
    };
    let before = verdict(&rig);
    assert!(before.2.h > 0.0);
    assert!(before.1.bottom() < PHONE.1);
    rig.keys("Home");
    rig.click("Try it yourself");
    rig.swipe((200.0, 200.0), (-70.0, 0.0));
    rig.expect(&["Drag to move", "Half turn"]);
    assert!(!rig.shows("Esc"));
    rig.swipe((200.0, 200.0), (0.0, 120.0));
    rig.expect(&["Your move"]);
}
