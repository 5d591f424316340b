//! Keys, fingers and pads, and the clock that they play against.

use super::*;
use crate::audio::Cue;

#[test]
fn with_nothing_stored_a_classic_piece_is_falling_and_each_game_is_different() {
    let mut rig = Rig::new("");
    rig.wait(1000);
    assert_eq!(
        (rig.game().0, rig.phase(), rig.block().row),
        (Edition::Classic, Phase::Running, 2)
    );
    let seed = rig.setup().start.seed;
    rig.lose();
    let stopped = rig.report();
    rig.wait(3000);
    assert!(rig.shows("Game over"));
    assert!(rig.report() == stopped);
    rig.keys("Enter");
    assert_eq!(rig.phase(), Phase::Running);
    assert_ne!(rig.setup().start.seed, seed);
}

#[test]
fn keys_in_one_frame_all_act_in_their_order() {
    let mut rig = Rig::new("?mode=zen&seed=1");
    let taps = ["Left", "Left", "Space", "Right", "Right", "Right"]
        .map(|name| [Input::Press(key(name)), Input::Release(key(name))]);
    rig.frame(16, taps.concat());
    let expected =
        crate::formats::sim::play_line(r#"{"edition":"modern","seed":1,"moves":"LLHRRR"}"#)
            .unwrap();
    assert_eq!(rig.report().1.to_json(), expected);
}

#[test]
fn a_slow_frame_never_turns_a_tap_into_a_slide() {
    let mut rig = Rig::new("?edition=terminal");
    rig.keys("X");
    rig.frame(900, [Input::Press(key("Left"))]);
    rig.frame(900, [Input::Release(key("Left"))]);
    assert_eq!(rig.block().col, 9);
    rig.frame(16, [Input::Press(key("Left"))]);
    rig.wait(220);
    assert_eq!(rig.block().col, 6, "held, it moves at 0, 167 and 200 ms");
}

#[test]
fn lost_focus_pauses_and_leaves_no_key_stuck() {
    let mut rig = Rig::new("?seed=1");
    rig.frame(16, [Input::Press(key("Right"))]);
    rig.frame(16, [Input::Unfocus]);
    let paused = rig.report();
    rig.wait(5000);
    assert_eq!(
        (rig.phase(), rig.report(), rig.app.wake()),
        (Phase::Paused, paused, None)
    );
    rig.keys("P");
    rig.wait(400);
    assert_eq!((rig.phase(), rig.block().col), (Phase::Running, 4));
    rig.keys("Right");
    assert_eq!(rig.block().col, 5);
}

#[test]
fn enter_resumes_whatever_else_it_is_bound_to() {
    let mut rig = Rig::on(
        &Memory::with("settings.toml", "keys.general.mute = \"Enter\""),
        "",
    );
    rig.keys("P Enter");
    assert_eq!(rig.phase(), Phase::Running);
}

#[test]
fn each_edition_opens_and_pauses_in_its_own_way() {
    let mut tall = Rig::new("?edition=tall");
    tall.wait(2980);
    assert_eq!(tall.phase(), Phase::Opening);
    tall.wait(20);
    tall.keys("Space");
    assert_eq!(tall.phase(), Phase::Paused);
    tall.keys("K");
    assert_eq!(tall.phase(), Phase::Running);

    let mut terminal = Rig::new("?edition=terminal");
    terminal.wait(9000);
    assert_eq!(terminal.phase(), Phase::Opening);

    let mut duel = Rig::new("?edition=duel");
    duel.keys("4 Right Right Enter");
    assert_eq!(
        (duel.phase(), duel.play().well().status().row_time),
        (Phase::Running, 150)
    );
}

#[test]
fn two_people_have_their_own_keys_repeat_and_pads() {
    let mut rig = Rig::new("?edition=duel&seed=2");
    rig.keys("Enter");
    rig.frame(10, [Input::Press(key("D"))]);
    rig.keys("1 Left");
    rig.wait(160);
    let columns = |rig: &Rig| [0, 1].map(|seat| rig.play().seats[seat].well.block().col);
    assert_eq!(columns(&rig), [5, 1]);
    rig.frame(
        1,
        [
            Input::Release(key("D")),
            Input::Press(Source::Pad(0, Button::Left)),
            Input::Press(Source::Pad(1, Button::Right)),
        ],
    );
    assert_eq!(columns(&rig), [4, 2]);
}

#[test]
fn a_pad_works_the_menu() {
    let mut rig = Rig::new("?edition=tall");
    for button in [
        Button::Start,
        Button::Down,
        Button::Down,
        Button::Down,
        Button::South,
    ] {
        rig.frame(
            10,
            [
                Input::Press(Source::Pad(0, button)),
                Input::Release(Source::Pad(0, button)),
            ],
        );
    }
    assert_eq!((rig.game().0, rig.app.over.len()), (Edition::Classic, 0));
}

#[test]
fn a_direction_charges_during_the_countdown() {
    let mut rig = Rig::new("?mode=sprint&seed=1");
    rig.frame(100, [Input::Press(key("Left"))]);
    rig.wait(1680);
    assert_eq!(rig.block().col, 3);
    rig.wait(140);
    assert_eq!(rig.block().cells().map(|(_, col)| col).min(), Some(0));
    let cues: Vec<_> = rig
        .requests
        .iter()
        .filter_map(|request| {
            if let Request::Sound(cue, _) = request {
                Some(*cue)
            } else {
                None
            }
        })
        .collect();
    assert_eq!(
        cues[..5],
        [Cue::Count, Cue::Count, Cue::Count, Cue::Go, Cue::Move]
    );
}

#[test]
fn only_modern_makes_sound_and_m_mutes_it() {
    for (query, keys, is_heard) in [
        ("?edition=modern", "Left", true),
        ("?edition=modern", "M Left", false),
        ("", "Left", false),
    ] {
        let mut rig = Rig::new(query);
        rig.keys(keys);
        assert_eq!(
            rig.requests
                .iter()
                .any(|request| matches!(request, Request::Sound(..))),
            is_heard
        );
    }
}

#[test]
fn a_finger_drags_taps_and_flicks() {
    let mut rig = Rig::new("?mode=zen&seed=1");
    rig.app.resize((390.0, 844.0), 1.0);
    let swipe = |rig: &mut Rig, (right, down): Point, time: Millis| {
        rig.frame(10, [finger(PointerPhase::Down, (150.0, 300.0))]);
        for i in 1..=10 {
            rig.frame(
                time / 10,
                [finger(
                    PointerPhase::Move,
                    (
                        150.0 + right * i as f32 / 10.0,
                        300.0 + down * i as f32 / 10.0,
                    ),
                )],
            )
        }
        rig.frame(
            10,
            [finger(PointerPhase::Up, (150.0 + right, 300.0 + down))],
        );
    };
    swipe(&mut rig, (62.0, 8.0), 300);
    swipe(&mut rig, (5.0, 120.0), 900);
    rig.tap((150.0, 300.0));
    assert_eq!(
        (rig.block().col, rig.block().row, rig.block().facing),
        (5, 3, 1)
    );
    swipe(&mut rig, (10.0, 120.0), 100);
    assert_eq!(rig.play().seats[0].figures.pieces, 1);
    swipe(&mut rig, (0.0, -120.0), 100);
    assert!(rig.play().well().status().hold.is_some());
}

#[test]
fn a_flick_drops_one_piece_in_every_edition_and_a_held_button_repeats() {
    for edition in Edition::ALL {
        let mut rig = Rig::on(
            &Memory::with("settings.toml", "touch_buttons = true"),
            &format!("?edition={}", edition.name()),
        );
        rig.live();
        rig.frame(10, [finger(PointerPhase::Down, (200.0, 10.0))]);
        rig.frame(
            60,
            [
                finger(PointerPhase::Move, (200.0, 640.0)),
                finger(PointerPhase::Up, (200.0, 640.0)),
            ],
        );
        rig.wait(1500);
        assert_eq!(rig.play().seats[0].figures.pieces, 1, "{edition:?}");
        rig.frame(10, [finger(PointerPhase::Down, (30.0, 620.0))]);
        rig.wait(600);
        assert_eq!(
            rig.block().cells().map(|(_, col)| col).min(),
            Some(0),
            "{edition:?}"
        );
    }
}
