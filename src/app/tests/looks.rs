//! Every screen, in each language and at a window's and a phone's sizes.

use super::*;

/// A window, and two phones held each way.
const SIZES: [Size; 5] = [
    (525.0, 660.0),
    (390.0, 844.0),
    (844.0, 390.0),
    (360.0, 640.0),
    (640.0, 360.0),
];

const CHALLENGE: &str = include_str!("../../../tests/formats/4/challenge-link.txt");

/// Where to start, and then the English labels to click or, after `!`, the keys to press.
const TOUR: &[(&str, &[&str])] = &[
    ("?edition=classic", &["!H", "lose"]),
    ("?mode=ultra", &["!H", "!H", "!H", "lose"]),
    (
        "?edition=modern",
        &["!Space Escape", "Classic", "!Down Escape"],
    ),
    (
        "?edition=modern",
        &["!Space Escape", "Classic", "!Escape", "Unfinished"],
    ),
    (
        "?edition=modern",
        &["!Space Escape", "Classic", "!Escape", "Unfinished", "End"],
    ),
    (
        "?edition=classic",
        &["!H", "lose", "!Escape", "Records", "Library"],
    ),
    (
        "?edition=classic",
        &["lose", "!Escape", "Records", "Library", "Classic"],
    ),
    ("?mode=zen", &["!Space R Escape", "Records"]),
    ("?mode=zen", &["!Space Escape", "End", "results"]),
    (
        "",
        &[
            "!Escape",
            "Bot",
            "Play versus",
            "lose",
            "!R",
            "lose",
            "!R",
            "lose",
            "!R Escape",
            "Records",
        ],
    ),
    ("?edition=classic", &["!P"]),
    ("?edition=tall", &[]),
    ("?edition=tall", &["!X", "lose"]),
    ("?mode=versus", &[]),
    ("?mode=versus", &["touch buttons"]),
    ("?mode=zen", &["touch buttons"]),
    ("", &["!Escape", "Bot", "Play versus"]),
    ("?mode=versus", &["lose", "Replay"]),
    ("?mode=zen", &["!Space H"]),
    ("?mode=zen", &["!Space R Space Escape"]),
    ("", &["import"]),
    ("", &["import", "ana"]),
    ("", &["import", "That is me"]),
    ("", &["a year"]),
    ("", &["a year", "wait"]),
    (
        "",
        &["a year", "wait", "That is me", "Open the library", "…"],
    ),
    ("", &["a year", "wait", "Open the library", "…", "Delete"]),
    ("", &["a year", "wait", "No, choose", "!Enter"]),
    (
        "?mode=sprint",
        &["lose", "a year", "wait", "Open the library", "Storage"],
    ),
    ("", &["!Escape", "Review a replay"]),
    ("?edition=duel", &[]),
    ("?edition=duel", &["!Enter", "lose", "!Z"]),
    ("?edition=console", &["!P"]),
    ("", &["!Escape", "Settings", "Keys", "!Left"]),
    ("?edition=terminal", &["!X"]),
    ("?mode=zen", &["!Space"]),
    ("?mode=marathon", &["!Space P"]),
    ("?mode=marathon", &["!Space Escape"]),
    ("", &["!Escape", "Modern"]),
    ("", &["!Escape", "Bot"]),
    ("", &["!Escape", "Bot", "Ladder"]),
    ("", &["!Escape", "Bot", "Ladder", "Play rank", ""]),
    ("?rules=league", &["!Escape", "Modern"]),
    ("", &["lose", "!Escape", "Records"]),
    ("", &["!Escape", "Settings"]),
    ("?mode=zen", &["!Escape", "Settings", "Keys"]),
    ("", &["!Escape", "Settings", "Handling"]),
    ("?mode=sprint", &["lose"]),
    ("?mode=versus", &["lose"]),
    ("?mode=dig", &["lose", "Replay"]),
    ("?mode=dig", &["lose", "Review"]),
    ("?mode=versus", &["lose", "Review", "Play on"]),
    (
        "?mode=ultra",
        &[
            "",
            "",
            "!Left Left Left Left Left Space",
            "lose",
            "Review",
            "Summary",
        ],
    ),
    ("?edition=tall", &["!X", "lose", "!V"]),
    ("", &["!Escape", "Train"]),
    ("", &["!Escape", "Seed", "!4 2"]),
    ("", &["!Escape", "Settings", "Looks", "!Right"]),
    (
        "?seed=1",
        &[
            "!Escape", "Modern", "New here", "!Enter", "!Enter", "!Enter",
        ],
    ),
    ("", &["!Escape", "Train", "Openers"]),
    (
        "?seed=1",
        &["!Escape", "Train", "Openers", "Mountainous", "dealt"],
    ),
    (
        "?seed=1",
        &["!Escape", "Train", "My mistakes", "dealt", "!Space"],
    ),
    (
        "?seed=1",
        &["!Escape", "Train", "Grace", "dealt", "!Space", "!Escape"],
    ),
    (
        "?seed=1",
        &["!Escape", "Train", "Finesse", "!Up Z Up Z Space"],
    ),
    ("", &["!Escape", "Train", "Board editor"]),
    ("", &["!Escape", "Train", "Board editor", "!T S Z I O"]),
    ("", &["weeks of play", "!Escape", "Train", "Progress"]),
    ("?mode=sprint20&seed=5", &["race", "!R", "race"]),
    (
        "?mode=sprint20&seed=5",
        &["race", "Race my best", "!Space", "", "", "", "", "", "", ""],
    ),
    (
        "?mode=sprint20&seed=5",
        &["race", "Race my best", "!Space", "race"],
    ),
    ("", &["!Escape", "Play a friend"]),
    ("", &["!Escape", "Play a friend", "Join"]),
    (
        "",
        &[
            "!Escape",
            "Play a friend",
            "Daily",
            "Sprint",
            "!Space",
            "race",
            "Daily",
        ],
    ),
    (CHALLENGE, &[]),
    (CHALLENGE, &["Race it", "!Space", "race"]),
];

/// With `PICTURES` naming a folder, the tour leaves a picture of each screen there, to be looked at.
fn save_picture(rig: &Rig, name: &str) {
    let wanted = std::env::var("ONLY").unwrap_or_default();
    if let Ok(folder) = std::env::var("PICTURES")
        && wanted.split(',').any(|part| name.contains(part))
    {
        let words: Vec<&str> = name
            .split(|character: char| !character.is_alphanumeric())
            .filter(|word| !word.is_empty())
            .collect();
        crate::frame::paint::save_png(&rig.canvas(), &format!("{folder}/{}.png", words.join("-")));
    }
}

fn log_weeks_of_play(rig: &Rig) {
    let mut log = String::new();
    for (id, date) in (1..).zip([
        "10-20", "10-29", "11-05", "11-19", "11-26", "12-03", "12-10", "12-17", "12-30",
    ]) {
        let start = format!(r#"{{"version":1,"id":{id},"at":"2025-{date}-120000","pieces":100"#);
        let (ms, faults, accuracy) = (120_000 - 6100 * id, 50 - 4 * id, 70 + 2 * id);
        log += &format!(
            "{start},\"game\":\"modern-sprint\",\"ms\":{ms},\"result\":{ms},\"finesse_faults\":{faults}}}\n"
        );
        log += &format!(
            "{start},\"game\":\"review\",\"accuracy\":{accuracy},\"scale\":2,\"faults\":{{\"missed_perfects\":2}}}}\n"
        );
    }
    rig.memory
        .0
        .borrow_mut()
        .files
        .insert("log.jsonl".into(), log.into());
}

fn each_screen(check: impl Fn(&Rig, &str)) {
    for &(query, steps) in TOUR {
        let mut rig = Rig::new(query);
        for step in steps {
            match step.strip_prefix('!') {
                Some(keys) => rig.keys(keys),
                None if step.is_empty() => {}
                None if *step == "dealt" => rig.await_exercise(),
                None if *step == "a year" => {
                    rig.memory.0.borrow_mut().is_a_browser = true;
                    rig.frame(10, [Input::MayErase(true), library::a_year_of_files(6)]);
                }
                None if *step == "results" => rig.wait(1500),
                None if *step == "wait" => rig.finish_working(),
                None if *step == "race" => rig.finish_race(300),
                None if *step == "weeks of play" => log_weeks_of_play(&rig),
                None if *step == "lose" => rig.lose(),
                None if *step == "touch buttons" => rig.app.services.settings.touch_buttons = true,
                None if *step == "import" => rig.frame(10, [imports::a_match()]),
                None => rig.click(step),
            }
            rig.wait(1200);
        }
        let name = format!("{query:.24} {steps:?}");
        in_each_form(&mut rig, &name, &check);
    }
    online::each_screen(|rig, name| in_each_form(rig, name, &check));
}

fn in_each_form(rig: &mut Rig, name: &str, check: &impl Fn(&Rig, &str)) {
    for (lang, size) in Lang::ALL
        .into_iter()
        .flat_map(|lang| SIZES.map(|size| (lang, size)))
    {
        rig.app.services.set_lang(lang);
        // Turning a phone would pause the game.
        rig.app.services.device.touch = false;
        rig.app.resize(size, 1.0);
        rig.app.services.device.touch = size != SIZES[0];
        save_picture(rig, &format!("{name} {lang:?} {size:?}"));
        check(rig, &format!("{name} in {lang:?} at {size:?}"));
    }
    rig.app.services.set_lang(Lang::En);
    rig.app.services.device.touch = false;
    rig.app.resize(SIZES[0], 1.0);
}

#[test]
fn no_text_is_squeezed_far_to_fit() {
    let squeezed = RefCell::new(BTreeMap::new());
    each_screen(|rig, screen| {
        let texts = rig
            .canvas()
            .texts
            .into_iter()
            .filter(|(_, kept)| *kept < 0.7);
        squeezed
            .borrow_mut()
            .extend(texts.map(|(text, kept)| (text, format!("{kept:.2} on {screen}"))));
    });
    assert!(squeezed.borrow().is_empty(), "{:#?}", squeezed.borrow());
}

#[test]
fn no_text_on_a_phone_is_under_11_pixels() {
    let small = RefCell::new(BTreeMap::new());
    each_screen(|rig, screen| {
        if rig.app.services.device.touch {
            let texts = rig.canvas().small_texts.into_iter();
            small
                .borrow_mut()
                .extend(texts.map(|(text, size)| (text, format!("{size} on {screen}"))));
        }
    });
    assert!(small.borrow().is_empty(), "{:#?}", small.borrow());
}

#[test]
fn every_target_is_of_finger_size_and_within_the_window() {
    each_screen(|rig, screen| {
        let area = rig.app.services.device.area;
        let mut targets: Vec<_> = rig
            .screen()
            .targets
            .iter()
            .map(|target| target.place)
            .collect();
        if rig.app.over.is_empty() {
            targets.extend(
                rig.app
                    .game
                    .screen
                    .toolbar(&rig.app.services)
                    .buttons
                    .iter()
                    .map(|(place, _)| *place),
            );
        }
        for target in targets {
            assert!(
                target.w.min(target.h) >= 44.0 && target.x >= 0.0 && target.right() <= area.0,
                "{target:?} on {screen}"
            );
        }
    });
}
