//! A stray input does nothing.

use super::*;

#[test]
fn the_second_of_a_double_click_does_not_land_on_the_screen_beneath() {
    for (screen, size) in ["Settings", "Modern", "Bot", "Records"]
        .into_iter()
        .zip([(525.0, 660.0), (360.0, 640.0)].into_iter().cycle())
    {
        let mut rig = Rig::new("");
        rig.app.resize(size, 1.0);
        rig.keys("Escape");
        rig.click(screen);
        rig.wait(600);
        let back = rig.find("Back");
        rig.click_at(back);
        let menu = rig.texts();
        rig.wait(200);
        rig.click_at(back);
        assert!(rig.texts() == menu, "{screen}");
        assert!(rig.app.depth() == 1, "{screen}");
    }
}

#[test]
fn a_swipe_on_a_card_is_no_tap() {
    for (right, down) in [(-55.0, 0.0), (0.0, 30.0)] {
        let mut rig = Rig::new("");
        rig.keys("Escape");
        let (x, y) = rig.find("Tall");
        let to = (x + right, y + down);
        rig.frame(
            10,
            [
                finger(PointerPhase::Down, (x, y)),
                finger(PointerPhase::Move, to),
                finger(PointerPhase::Up, to),
            ],
        );
        assert_eq!((rig.game().0, rig.app.depth()), (Edition::Classic, 1));
    }
}

#[test]
fn tapping_hold_through_the_end_starts_nothing() {
    let mut rig = Rig::new("?edition=modern");
    rig.app.resize((390.0, 844.0), 1.0);
    rig.tap((195.0, 300.0));
    let (hold, _) = *rig
        .app
        .table()
        .toolbar(&rig.app.services)
        .buttons
        .last()
        .unwrap();
    rig.lose();
    for _ in 0..10 {
        rig.tap(hold.centre());
        rig.wait(120);
        assert_eq!(rig.phase(), Phase::Ended);
    }
    assert!(rig.shows("Pace"));
}

#[test]
fn a_late_hard_drop_by_the_right_player_does_not_skip_the_result() {
    for late in [100, 850, 1300] {
        let mut rig = Rig::new("?mode=versus");
        rig.lose();
        rig.wait(late);
        rig.keys("Enter");
        rig.wait(1500);
        assert!(rig.phase() == Phase::Ended, "{late}");
        assert!(rig.shows("Next round"), "{late}");
    }
}

#[test]
fn resetting_the_keys_asks_first() {
    let mut rig = Rig::on(&Memory::with("settings.toml", "keys.left.left = \"J\""), "");
    rig.keys("Escape");
    rig.clicks("Settings, Keys, Reset");
    rig.keys("Enter");
    assert!(rig.app.services.settings != Settings::default());
    assert!(rig.shows("Choose a slot"));
}
