//! The screens, each used as a player would.

use super::*;
use crate::formats::{link, sim};
use crate::store::bindings;

#[test]
fn the_menu_pauses_switches_edition_and_language_and_quits() {
    let mut rig = Rig::on_platform(Platform::Desktop, &Memory::default(), "");
    rig.keys("Escape");
    let paused = rig.report();
    rig.wait(2000);
    assert_eq!((rig.report(), rig.app.wake()), (paused, None));
    rig.keys("Enter");
    assert_eq!(rig.phase(), Phase::Running);
    rig.keys("Escape");
    rig.click("Modern");
    rig.click("Starting level");
    rig.click("Endless");
    assert_eq!(
        (rig.game(), rig.play().well().status().level),
        ((Edition::Modern, Mode::ENDLESS), 2)
    );
    rig.keys("Escape");
    rig.click("中文");
    rig.click("退出");
    assert_eq!(rig.requests.last(), Some(&Request::Quit));
}

#[test]
fn a_bad_address_is_named_and_the_rest_of_it_applies() {
    let rig = Rig::new("?edition=%3Cb%3E&seed=7&lang=EN&level=x");
    assert!(rig.shows("unknown edition '<b>'"));
    assert!(rig.shows("'x' is not a whole number"));
    assert_eq!(
        (rig.game().0, rig.setup().start.seed),
        (Edition::Classic, 7)
    );
    let rig = Rig::new("?edition=Tall&mode=zen");
    assert!(rig.game().0 == Edition::Tall);
    assert!(rig.shows("tall has no modes"));
    let rig = Rig::new("?edition=modern&mode=sprint&level=30");
    assert!(rig.game().1 == Mode::SPRINT);
    assert!(rig.shows("a level can be chosen only"));
}

#[test]
fn versus_goes_to_three_and_then_starts_afresh() {
    let mut rig = Rig::new("?mode=versus");
    for wins in 1..=3 {
        rig.lose();
        rig.wait(2000);
        assert!(rig.shows(&format!("0 : {wins}")));
        assert!(rig.shows("the match") == (wins == 3));
        rig.keys("Space");
        assert_eq!(rig.phase(), Phase::Ended, "a late hard drop starts nothing");
        rig.keys("Enter");
    }
    assert_eq!(rig.setup().tally(rig.play()), [0, 0]);
}

#[test]
fn a_rebound_key_works_is_kept_and_says_what_it_was_taken_from() {
    let mut rig = Rig::new("?seed=1");
    rig.keys("Escape");
    rig.click("Settings");
    rig.click("Keys");
    rig.click("←");
    rig.keys("J");
    rig.click("→");
    rig.keys("P");
    assert!(rig.shows("P is no longer Pause"));

    let mut rig = Rig::on(&rig.memory, "?seed=1");
    rig.keys("J J Left");
    assert_eq!(rig.block().col, 1);
    rig.keys("Escape");
    rig.clicks("Settings, Keys, Reset, Reset");
    assert!(rig.app.services.settings.bindings == Settings::default().bindings);
}

#[test]
fn no_default_keys_conflict() {
    let bindings = bindings::Bindings::default();
    assert!(bindings.0.iter().all(|binding| {
        binding
            .keys
            .iter()
            .all(|&key| bindings.conflict(binding, key).is_none())
    }));
    let is_set = |binding: &bindings::Binding| {
        binding.group == bindings::Group::Pad || !binding.keys.is_empty()
    };
    assert!(bindings.0.iter().all(is_set));
}

#[test]
fn handling_can_be_tried_and_then_applies_to_the_game_and_its_replay() {
    let mut rig = Rig::new("?mode=zen&seed=1");
    rig.wait(100);
    rig.keys("Escape");
    for label in ["Settings", "Handling"] {
        rig.click(label);
    }
    rig.keys("Down");
    for _ in 0..20 {
        rig.keys("Left");
    }
    rig.keys("Down Down Down");
    let before = rig.canvas().quads;
    rig.keys("Right");
    assert_ne!(
        rig.canvas().quads,
        before,
        "the piece in the small well has moved"
    );
    rig.keys("Escape Escape Escape");
    rig.frame(10, [Input::Press(key("Left"))]);
    rig.wait(180);
    assert_eq!(rig.block().cells().map(|(_, col)| col).min(), Some(0));
    let session = &rig.live().session;
    let file = sim::write_replay(session.replay(), session.play()).unwrap();
    assert_eq!(sim::play_line(&file).unwrap(), rig.report().1.to_json());
}

fn bot_game(edition: Edition, pieces: u64) -> String {
    let session = crate::bot::autoplay(
        crate::play::Setup::of_bot(edition, crate::bot::STRONGEST, 4),
        pieces,
        |_| {},
    );
    sim::write_replay(session.replay(), session.play()).unwrap()
}

#[test]
fn a_link_opens_the_viewer_which_steps_seeks_shares_and_hands_over() {
    let file = bot_game(Edition::Modern, 12);
    let mut rig = Rig::new(&link::encode(&file));
    rig.clicks("Share, Copy link, Export, Share");
    assert!(
        rig.requests
            .contains(&Request::CopyLink(link::encode(&file)))
    );
    assert!(
        rig.requests
            .iter()
            .any(|request| matches!(request, Request::Download { text, .. } if *text == file))
    );
    rig.keys("Home Period Period Period Period Comma");
    rig.click("Take over");
    assert_eq!(
        (rig.phase(), rig.play().seats[0].figures.pieces),
        (Phase::Paused, 3)
    );
    rig.keys("P");
    rig.lose();
    assert!(
        rig.app
            .services
            .store
            .replays()
            .iter()
            .all(|entry| entry.figure.is_none()),
        "a take-over sets no record"
    );
}

#[test]
fn the_viewer_ends_on_the_same_picture_at_any_speed() {
    let file = bot_game(Edition::Classic, 8);
    let ending = |keys: &str| {
        let mut rig = Rig::new("");
        rig.frame(10, [super::file("a.json", file.clone())]);
        rig.keys(keys);
        while rig.app.wake().is_some() {
            rig.frame(37, []);
        }
        rig.canvas()
            .quads
            .into_iter()
            .filter(|quad| quad.place.y < 450.0)
            .collect::<Vec<_>>()
    };
    assert!(ending("Minus Minus") == ending("Equal Equal Equal"));
    assert!(ending("End") == ending("K"));
}

#[test]
fn review_fills_in_and_take_over_resumes_at_the_mistake() {
    let mut rig = Rig::new("?seed=1");
    rig.lose();
    rig.keys("V");
    assert!(rig.shows("Thinking"));
    rig.wait(400);
    assert!(rig.shows("Accuracy"));
    assert!(rig.shows("Played: "));
    let piece = rig.texts().iter().find_map(|text| {
        text.strip_prefix("Piece ")?
            .split(' ')
            .next()?
            .parse::<u64>()
            .ok()
    });
    rig.click("Take over");
    assert_eq!(
        (
            rig.phase(),
            Some(rig.play().seats[0].figures.pieces + 1),
            rig.block().row
        ),
        (Phase::Paused, piece, 0)
    );
}

#[test]
fn a_hint_lasts_for_one_piece_and_costs_the_record() {
    let mut rig = Rig::new("?edition=modern");
    let hint = |rig: &Rig| rig.hinted();
    rig.keys("H");
    rig.wait(200);
    assert!(hint(&rig).is_some());
    rig.keys("Space");
    assert!(hint(&rig).is_none());
    rig.lose();
    assert!(!rig.shows("New best"));
    assert!(rig.app.services.store.replays()[0].figure.is_none());
}

#[test]
fn a_pasted_fumen_is_practised_with_the_coach_and_copies_back_out() {
    let mut rig = Rig::new("");
    let fumen = "v115@bhI8KeAgH";
    rig.frame(10, [Input::Paste("v115@vhBxSJAAA".into())]);
    assert!(rig.game().0 == Edition::Classic);
    assert!(rig.shows("has a piece outside the field"));
    rig.frame(
        10,
        [
            Input::Paste(format!("https://example.org/?{fumen}\n")),
            Input::Copy,
        ],
    );
    rig.wait(200);
    assert_eq!(rig.game(), (Edition::Modern, Mode::ZEN));
    assert!(rig.requests.contains(&Request::Copy(fumen.into())));
    assert!(rig.hinted().is_some());
}

#[test]
fn the_bot_can_be_watched_in_every_edition_and_played_against() {
    for choice in Edition::ALL
        .map(|edition| Lang::En.text(frame::style(edition).title))
        .into_iter()
        .filter(|title| title != "Modern")
        .chain(["Watch".into(), "Play versus".into(), "Play a duel".into()])
    {
        let mut rig = Rig::new("");
        rig.keys("Escape");
        rig.clicks("Bot, Strength, Strength");
        rig.click(&choice);
        rig.keys("Enter");
        rig.wait(10_000);
        let bot = rig.play().seats.last().unwrap();
        assert!(bot.figures.pieces >= 3, "{choice}");
        assert!(bot.figures.keys > 5, "{choice}");
    }
}

#[test]
fn the_whole_menu_fits_the_first_window() {
    for lang in ["en", "zh"] {
        let mut rig = Rig::on_platform(
            Platform::Desktop,
            &Memory::default(),
            &format!("?lang={lang}"),
        );
        rig.keys(&("Down ".repeat(25) + "Escape"));
        let last = rig.screen().places.pop().unwrap();
        assert!(last.bottom() <= 660.0, "{last:?} in {lang}");
    }
}
