//! The first five minutes.

use super::*;
use crate::audio::Cue;
use crate::frame::paint::theme;
use crate::play::Driver;

#[test]
fn the_first_classic_game_invites_the_player_on_and_the_second_does_not() {
    let memory = Memory::default();
    for is_first in [true, false] {
        let mut rig = Rig::on(&memory, "");
        assert!(!rig.shows("There is more"));
        rig.lose();
        assert_eq!(rig.shows("There is more"), is_first);
    }
}

#[test]
fn the_lesson_is_offered_once_and_done_by_doing_what_it_says() {
    let mut rig = Rig::new("");
    rig.keys("Escape");
    rig.clicks("Modern, New here");
    let down = "Down ".repeat(20);
    let steps = [
        ("Drop: Space", "Space".into()),
        ("ghost", "Left Left Left Space".into()),
        ("Hold: C", "C Up Right Right Right Right Space".into()),
        ("T-spin", format!("Up {down}Up Space")),
        ("other side", format!("Right Z {down}Z Space")),
    ];
    for (words, keys) in steps {
        rig.await_exercise();
        assert!(rig.shows(words), "{:?}", rig.texts());
        rig.keys(&keys);
        assert!(rig.shows("Well done"), "{words}");
    }
    rig.wait(1000);
    assert_eq!(rig.game().1, Mode::MARATHON);
    let mut rig = rig.reload("");
    rig.keys("Escape");
    rig.click("Modern");
    assert!(!rig.shows("New here"));
}

#[test]
fn the_menu_sets_the_seed_and_the_first_bot_is_the_weakest() {
    let mut rig = Rig::new("");
    rig.keys("Escape");
    rig.clicks("Seed, 4");
    rig.keys("7 Backspace 2 Escape");
    rig.clicks("Bot, Play versus");
    assert_eq!(
        (rig.setup().start.seed, rig.setup().players[1].driver),
        (42, Driver::Ranked(crate::play::Rank::LOWEST))
    );
}

#[test]
fn a_hint_that_needs_hold_says_so() {
    let mut rig = Rig::new("?mode=zen&seed=1");
    let mut said = 0;
    for _ in 0..8 {
        rig.keys("H");
        rig.wait(300);
        let needs_hold = rig.hinted().unwrap().kind != rig.block().kind;
        assert_eq!(rig.shows("Hold first"), needs_hold);
        said += usize::from(needs_hold);
        rig.keys("Space");
    }
    assert!(said > 0);
}

#[test]
fn a_theme_is_chosen_kept_or_written_and_leaves_classic_as_it_is() {
    let mut rig = Rig::new("?seed=1");
    let classic = rig.canvas().quads;
    rig.keys("Escape");
    rig.clicks("Settings, Looks, Theme");
    assert_eq!(
        rig.reload("").app.services.theme.fill(theme::NIGHT).0,
        [0xF7, 0xF3, 0xEA, 255]
    );
    let file = "[colours]\nbackground = '#102030'\ntext = 'white'\n";
    rig.frame(10, [super::file("Sea.TOML", file)]);
    assert!(
        rig.canvas().background.0 == [0x10, 0x20, 0x30, 255],
        "{:?}",
        rig.notices()
    );
    assert!(rig.notices()[0].contains("line 3"), "{:?}", rig.notices());
    rig.memory.0.borrow_mut().files.insert(
        "theme.toml".into(),
        "tiles = 'neon'\n[colours]\ni = '#123456'".into(),
    );
    assert!(
        Rig::on(&rig.memory, "?edition=classic&seed=1")
            .canvas()
            .quads
            == classic
    );
}

#[test]
fn motion_follows_the_system_until_it_is_changed() {
    let mut rig = Rig::new("?mode=zen");
    let is_reduced = |rig: &Rig| rig.app.services.look().reduced_motion;
    assert!(!is_reduced(&rig));
    rig.frame(10, [Input::ReducedMotion(true)]);
    assert!(is_reduced(&rig));
    rig.keys("Escape");
    rig.clicks("Settings, Looks, Reduced, Reduced");
    let mut rig = rig.reload("");
    rig.frame(10, [Input::ReducedMotion(true)]);
    assert!(!is_reduced(&rig));
}

#[test]
fn music_is_off_until_it_has_a_volume_and_danger_warns_once() {
    let heard = |rig: &Rig, is_it: fn(Cue, i64) -> bool| {
        rig.requests
            .iter()
            .filter(
                |request| matches!(**request, Request::Sound(cue, volume) if is_it(cue, volume)),
            )
            .count()
    };
    let mut rig = Rig::new("?mode=marathon&seed=1");
    rig.wait(2000);
    assert_eq!(heard(&rig, |cue, _| matches!(cue, Cue::Music(_))), 0);
    rig.app.services.settings.music = 30;
    rig.wait(3800);
    assert_eq!(
        heard(&rig, |cue, volume| matches!(cue, Cue::Music(_))
            && volume == 30),
        10
    );
    rig.lose();
    assert_eq!(heard(&rig, |cue, _| cue == Cue::Danger), 1);
}
