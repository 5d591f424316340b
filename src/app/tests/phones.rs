//! Fingers on a small screen.

use super::*;
use crate::game::Action;

const UPRIGHT: Size = (360.0, 640.0);
const SIDEWAYS: Size = (640.0, 360.0);

fn phone(memory: &Memory, query: &str, size: Size) -> Rig {
    let mut rig = Rig::on(memory, query);
    rig.app.resize(size, 1.0);
    rig.app.services.device.touch = true;
    rig.wait(2000);
    rig
}

fn strokes(rig: &mut Rig) -> Vec<(usize, Action)> {
    let strokes = &rig.live().session.replay().strokes;
    strokes
        .iter()
        .map(|stroke| (stroke.seat, stroke.action))
        .collect()
}

#[test]
fn in_versus_each_button_steers_the_well_that_it_is_beside() {
    for (size, has_keys) in [
        (UPRIGHT, false),
        (UPRIGHT, true),
        (SIDEWAYS, false),
        (SIDEWAYS, true),
    ] {
        let mut rig = phone(
            &Memory::with("settings.toml", format!("touch_buttons = {has_keys}")),
            "?mode=versus",
            size,
        );
        let buttons = rig.app.table().toolbar(&rig.app.services).buttons;
        for (place, tool) in buttons {
            if format!("{tool:?}").starts_with("Move") {
                let (x, y) = place.scaled(rig.app.unit).centre();
                rig.tap((x, y));
                assert_eq!(
                    strokes(&mut rig).last().unwrap().0,
                    usize::from(x > size.0 / 2.0)
                );
            }
        }
        for seat in [0, 1] {
            for action in [Action::TurnBack, Action::HalfTurn, Action::Hold] {
                assert!(strokes(&mut rig).contains(&(seat, action)));
            }
        }
    }
}

#[test]
fn a_long_press_is_not_a_tap() {
    let mut rig = phone(&Memory::default(), "?mode=zen", UPRIGHT);
    rig.frame(10, [finger(PointerPhase::Down, (150.0, 300.0))]);
    rig.frame(700, [finger(PointerPhase::Up, (150.0, 300.0))]);
    assert_eq!(strokes(&mut rig), []);
    rig.tap((150.0, 300.0));
    assert_eq!(strokes(&mut rig), [(0, Action::Turn)]);
}

#[test]
fn the_first_game_names_every_gesture_and_later_ones_do_not() {
    let mut rig = phone(&Memory::default(), "?mode=zen", UPRIGHT);
    for gesture in ["Drag ← →", "Tap", "Drag ↓", "Flick ↓", "Flick ↑"] {
        assert!(rig.shows(gesture), "{gesture}");
    }
    for _ in 0..6 {
        rig.live().drop_piece(0);
        rig.wait(20);
    }
    assert!(!phone(&rig.memory, "?mode=sprint", UPRIGHT).shows("Flick ↑"));
}

#[test]
fn turning_the_phone_pauses() {
    let mut rig = phone(&Memory::default(), "", UPRIGHT);
    rig.app.resize((360.0, 580.0), 1.0);
    assert_eq!(rig.phase(), Phase::Running, "the address bar has come back");
    rig.app.resize(SIDEWAYS, 1.0);
    assert_eq!(rig.phase(), Phase::Paused);
}

#[test]
fn against_the_bot_the_player_s_well_is_as_large_as_when_alone() {
    let widest_tile = |rig: &Rig| {
        let quads = rig.canvas().quads;
        let tiles = quads
            .iter()
            .filter(|quad| matches!(quad.sprite, frame::paint::Sprite::Tile { .. }));
        tiles.map(|quad| quad.place.w).fold(0.0, f32::max)
    };
    let alone = widest_tile(&phone(&Memory::default(), "?mode=zen", UPRIGHT));
    let mut rig = phone(&Memory::default(), "", UPRIGHT);
    rig.keys("Escape");
    rig.clicks("Bot, Play versus");
    assert!(!rig.setup().is_solo());
    assert!(widest_tile(&rig) >= alone - 1.0);
}

#[test]
fn a_menu_shows_that_it_scrolls_until_its_end_and_a_notice_covers_no_button() {
    let mut rig = phone(&Memory::default(), "", UPRIGHT);
    rig.keys("Escape M");
    assert!(rig.shows("▼"));
    assert!(rig.shows("Sound off"));
    let last = rig.find("Settings");
    rig.frame(10, [Input::Wheel(-100.0)]);
    assert!(!rig.shows("▼"));
    assert!(last.1 < rig.app.room_for_notices().y * rig.app.unit);
}

#[test]
fn the_board_shows_a_tutorials_score_at_a_size_that_can_be_read() {
    let mut rig = phone(&Memory::default(), "?edition=terminal", UPRIGHT);
    rig.lose();
    rig.keys("Escape");
    rig.click("Replay");
    assert!(rig.shows("Score 0"));
    assert!(
        rig.canvas()
            .small_texts
            .iter()
            .all(|(text, _)| text != "Score: 0")
    );
}
