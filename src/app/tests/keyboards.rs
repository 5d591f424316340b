//! Layouts, Ctrl and Tab, rebinding, and keys that are already down.

use super::*;
use crate::formats::sim;
use crate::game::Action;

fn letters(rig: &mut Rig) -> String {
    let strokes = &rig.live().session.replay().strokes;
    strokes
        .iter()
        .map(|stroke| stroke.action.letter())
        .collect()
}

fn leftmost(rig: &Rig) -> i32 {
    rig.block().cells().map(|(_, col)| col).min().unwrap()
}

fn german() -> Input {
    Input::Layout(vec![
        (Key::Z, 'y'),
        (Key::Y, 'z'),
        (Key::Minus, 'ß'),
        (Key::Slash, '-'),
    ])
}

fn on_the_desktop(settings: &str, query: &str) -> Rig {
    Rig::on_platform(
        Platform::Desktop,
        &Memory::with("settings.toml", settings),
        query,
    )
}

fn at_the_keys(query: &str) -> Rig {
    let mut rig = Rig::new(query);
    rig.keys("Escape");
    rig.clicks("Settings, Keys");
    rig
}

#[test]
fn a_key_is_its_place_and_its_label_is_the_layout_s() {
    for (typed, label) in [('y', "Y"), ('я', "Я"), ('ζ', "Ζ"), ('ù', "Ù"), ('ผ', "Z")] {
        let mut rig = on_the_desktop("", "?mode=zen");
        rig.frame(
            10,
            [
                Input::Layout(vec![(Key::Z, typed)]),
                Input::KeysWereNamedByLayout,
            ],
        );
        rig.keys("Z");
        assert_eq!(letters(&mut rig), "B");
        assert!(
            rig.shows(&format!("{label}   Turn back")),
            "{:?}",
            rig.texts()
        );
    }
}

#[test]
fn keys_stored_by_their_letters_stay_under_the_same_fingers_at_every_later_start() {
    let memory = Memory::with(
        "settings.toml",
        "[keys.modern]\nhold = [\"Y\"]\nredo = [\"-\"]\n",
    );
    for _ in 0..2 {
        let mut rig = Rig::on_platform(Platform::Desktop, &memory, "?mode=zen");
        rig.frame(10, [german(), Input::KeysWereNamedByLayout]);
        rig.keys("Z Y Slash");
        assert_eq!(letters(&mut rig), "KBY");
    }
}

#[test]
fn a_direction_held_through_a_restart_or_a_pause_counts() {
    let mut rig = Rig::new("?mode=sprint&seed=1");
    rig.frame(10, [Input::Press(key("Left"))]);
    rig.keys("R");
    rig.wait(2000);
    assert_eq!(leftmost(&rig), 0);
    rig.keys("P Space");
    rig.wait(1300);
    rig.keys("Space");
    rig.wait(300);
    assert_eq!((rig.play().pieces(0), leftmost(&rig)), (1, 0));
}

#[test]
fn ctrl_swallows_no_move_and_copies_until_it_is_bound() {
    let chord = |rig: &mut Rig| {
        rig.frame(10, [Input::Press(key("Ctrl"))]);
        rig.keys("Left X C R");
        rig.frame(10, [Input::Release(key("Ctrl"))]);
        rig.requests
            .iter()
            .any(|request| matches!(request, Request::Copy(_)))
    };
    let mut rig = on_the_desktop("", "?mode=zen");
    assert!(chord(&mut rig));
    assert_eq!(letters(&mut rig), "LT");
    let mut rig = on_the_desktop(
        "[keys.modern]\nturn_back = [\"Ctrl\"]\nrestart = []",
        "?mode=zen",
    );
    assert!(!chord(&mut rig));
    assert_eq!(letters(&mut rig), "BLTK");
}

#[test]
fn ctrl_and_tab_can_be_bound_and_other_keys_say_that_they_cannot() {
    let mut rig = at_the_keys("?mode=zen");
    rig.click("Z");
    rig.keys("F11 Other");
    assert!(rig.shows("cannot be set"));
    assert!(!rig.requests.contains(&Request::FullScreen));
    rig.keys("Ctrl");
    rig.click("A");
    rig.keys("Tab Escape Escape Escape Ctrl Tab");
    assert_eq!(letters(&mut rig), "BF");
}

#[test]
fn the_newest_binding_takes_the_key_and_the_focus_stays() {
    let mut rig = at_the_keys("?mode=zen");
    rig.click("C");
    rig.keys("Z");
    assert!(rig.shows("Z is no longer Turn back"));
    rig.keys("Enter J Escape Escape Escape Z J C");
    assert_eq!(letters(&mut rig), "K", "Enter chose the same slot again");
}

#[test]
fn a_key_that_an_edited_file_uses_twice_is_offered_only_for_what_it_does() {
    let mut rig = on_the_desktop("[keys.modern]\nhold = [\"Z\", \"C\"]", "?mode=zen");
    assert!(rig.shows("Z   Turn back"));
    assert!(rig.shows("C   Hold"));
    rig.keys("Escape");
    rig.clicks("Settings, Keys");
    assert!(rig.shows("Z is also Hold"));
}

#[test]
fn tab_goes_through_a_menu_and_back_with_shift() {
    let mut rig = Rig::new("?seed=1");
    rig.keys("Escape Tab Tab");
    rig.frame(10, [Input::Press(key("Shift"))]);
    rig.keys("Tab");
    rig.frame(10, [Input::Release(key("Shift"))]);
    rig.keys("Enter");
    assert_eq!(rig.game().0, Edition::Classic);
    rig.keys("Escape Tab Tab Tab Tab Tab Tab Tab Tab Tab Enter");
    assert_eq!(rig.game().0, Edition::Tall, "{:?}", rig.texts());
}

#[test]
fn a_das_cut_keeps_a_held_direction_off_a_new_piece_and_is_recorded() {
    for (cut, after_100_ms) in [(0, 0), (150, 3)] {
        let mut rig = on_the_desktop(&format!("arr = 0\ndas_cut = {cut}"), "?mode=zen&seed=1");
        rig.frame(10, [Input::Press(key("Left"))]);
        rig.wait(300);
        rig.keys("Space");
        rig.wait(100);
        assert_eq!(leftmost(&rig).min(3), after_100_ms);
        let session = &rig.live().session;
        let file = sim::write_replay(session.replay(), session.play()).unwrap();
        assert!(file.starts_with("{\"version\":4"));
        assert_eq!(sim::play_line(&file).unwrap(), rig.report().1.to_json());
        rig.wait(60);
        assert_eq!(leftmost(&rig), 0);
    }
}

/// Where on the screen a link is.
fn place_of(rig: &Rig, link: frame::Link) -> Point {
    let canvas = rig.canvas();
    let points = (0..175).flat_map(|x| (0..220).map(move |y| (3.0 * x as f32, 3.0 * y as f32)));
    let on_it: Vec<Point> = points
        .filter(|&at| canvas.link_at(at) == Some(link))
        .collect();
    assert!(!on_it.is_empty(), "no {link:?} among {:?}", rig.texts());
    let (first, last) = (on_it[0], on_it[on_it.len() - 1]);
    ((first.0 + last.0) / 2.0, (first.1 + last.1) / 2.0)
}

#[test]
fn every_prompt_can_be_clicked_in_every_edition() {
    use frame::{Control, Link};
    for edition in Edition::ALL {
        let mut rig = Rig::new(&format!("?edition={}", edition.name()));
        rig.live();
        rig.keys("P");
        rig.click_at(place_of(&rig, Link::Control(Control::Pause)));
        rig.wait(1300);
        assert_eq!(rig.phase(), Phase::Running, "{edition:?}");
        rig.lose();
        rig.wait(1300);
        rig.app.over.clear();
        rig.app.guard = TapGuard::default();
        if rig.setup().is_solo() {
            rig.click_at(place_of(&rig, Link::Control(Control::Review)));
            assert_eq!(rig.app.depth(), 1, "{edition:?}");
            rig.keys("Escape");
            rig.wait(600);
        }
        rig.click_at(place_of(&rig, Link::Control(Control::PlayAgain)));
        assert_eq!(rig.phase(), Phase::Running, "{edition:?}");
    }
}

#[test]
fn duel_s_speed_can_be_clicked_and_changed_between_rounds() {
    let mut rig = Rig::new("?edition=duel");
    rig.click_at(place_of(&rig, frame::Link::Speed(4)));
    assert_eq!((rig.phase(), rig.setup().start.level), (Phase::Opening, 4));
    rig.lose();
    rig.keys("1");
    rig.wait(1300);
    rig.keys("Left Enter");
    assert_eq!(
        (rig.setup().start.level, rig.setup().tally(rig.play())),
        (3, [0, 1])
    );
}

#[test]
fn a_pad_button_can_be_rebound_and_does_nothing_without_the_focus() {
    let tap = |button| {
        [
            Input::Press(Source::Pad(0, button)),
            Input::Release(Source::Pad(0, button)),
        ]
    };
    let mut rig = at_the_keys("?mode=zen");
    rig.keys("Left Left");
    rig.click("↑");
    rig.frame(10, tap(Button::RightTrigger));
    assert!(rig.shows("RT is no longer Hold"));

    let mut rig = Rig::on(&rig.memory, "?mode=zen");
    rig.frame(10, tap(Button::RightTrigger));
    assert_eq!(letters(&mut rig), Action::HardDrop.letter().to_string());
    rig.frame(10, [Input::Unfocus]);
    rig.frame(10, tap(Button::South));
    assert_eq!(rig.phase(), Phase::Paused);
    rig.frame(10, [Input::Focus]);
    rig.frame(10, tap(Button::South));
    assert_eq!(rig.phase(), Phase::Running);
}
