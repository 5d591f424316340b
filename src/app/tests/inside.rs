//! Inside, beside the game.

use super::*;

#[test]
fn it_opens_by_its_key_the_menu_and_the_address_and_closed_it_changes_nothing() {
    let mut plain = Rig::new("?edition=classic&seed=1");
    let mut looked = Rig::new("?seed=1&inside");
    looked.expect(&["Step on"]);
    plain.keys("Left Up X");
    looked.keys("Left Up I");
    assert_eq!(looked.canvas().quads.len(), plain.canvas().quads.len());
    assert_eq!(looked.report(), plain.report());
    assert_eq!(looked.live().session.replay().help, None);
    looked.keys("Escape");
    looked.click("Inside");
    looked.expect(&["Step on"]);
    assert!(Rig::new("?mode=zen&inside").notices()[0].contains("tutorial editions"));
}

#[test]
fn a_turn_is_stepped_through_both_ways_while_time_stands_still() {
    let mut rig = Rig::new("?seed=1&inside");
    rig.keys("3");
    rig.keys("Up");
    let stopped_at = rig.play().now();
    rig.expect(&["four corners", "turn_by_swapping"]);
    rig.keys("Period");
    rig.expect(&["four edges"]);
    rig.click("Step back");
    rig.wait(2000);
    rig.expect(&["four corners"]);
    assert_eq!(rig.play().now(), stopped_at);
    while !rig.shows("falls one row") {
        rig.keys("Period");
        rig.frame(10, []);
    }
    assert_eq!((rig.play().now(), rig.block().row), (500, 1));
    rig.expect(&["checkCollision"]);
}

#[test]
fn a_frame_is_built_up_in_four_steps() {
    let mut rig = Rig::new("?seed=1&inside");
    let mut shapes = Vec::new();
    for name in ["cleardevice", "roundrect", "drewmap", "drewprompt"] {
        rig.keys("F");
        rig.expect(&[name]);
        shapes.push(rig.seen(|view| {
            let mut canvas = Canvas::default();
            canvas.begin((350.0, 440.0));
            frame::draw(&mut canvas, rect(0.0, 0.0, 350.0, 440.0), view);
            canvas.quads.len()
        }));
    }
    assert_eq!(shapes[0], 0);
    assert!(
        shapes.is_sorted_by(|earlier, later| earlier < later),
        "{shapes:?}"
    );
}

#[test]
fn a_slowed_game_takes_four_times_as_long_and_sets_no_record() {
    let mut rig = Rig::new("?seed=1&inside");
    rig.keys("2");
    rig.wait(1600);
    assert_eq!(rig.play().now(), 410);
    rig.keys("1");
    rig.lose();
    assert!(rig.shows("No record"), "{:?}", rig.texts());
}
