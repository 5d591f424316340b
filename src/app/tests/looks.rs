//! Every screen, in each language and at a window's and a phone's sizes.

use super::*;
use crate::listed::Listed;
use crate::store::themes::ThemeName;

/// The first window, a wide one, and two phones held each way.
const SIZES: [Size; 6] = [
    (525.0, 660.0),
    (1280.0, 720.0),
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
    ("?seed=1&inside", &["!3 Up Period"]),
    (
        "?inside&seed=2",
        &["!3 Down Down Left Left Left Left Left Left Left"],
    ),
    ("?edition=tall&inside", &["!X 3 Up"]),
    ("?edition=terminal&inside", &["!X 3 F F"]),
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
    ("", &["import", "That is me", "2", "Share"]),
    ("", &["import", "That is me", "Figures"]),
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
    ("", &["!Escape", "Your report"]),
    (
        "",
        &["a year", "wait", "That is me", "Your report", "reviewed"],
    ),
    (
        "",
        &["a habit", "!Escape", "Your report", "reviewed", "See them"],
    ),
    ("", &["a habit", "!Escape", "Your report", "reviewed"]),
    (
        "",
        &[
            "a year",
            "wait",
            "That is me",
            "Your report",
            "reviewed",
            "Style",
        ],
    ),
    (
        "",
        &[
            "a year",
            "wait",
            "That is me",
            "Your report",
            "reviewed",
            "Openers",
        ],
    ),
    (
        "",
        &[
            "a year",
            "wait",
            "That is me",
            "Your report",
            "reviewed",
            "Opponents",
        ],
    ),
    ("", &["import", "That is me", "wait"]),
    (
        "",
        &["!Escape", "Bot", "Attack handicap", "Play versus", ""],
    ),
    (
        "",
        &[
            "a habit",
            "!Escape",
            "Your report",
            "reviewed",
            "Opponents",
            "Bot",
            "reviewed",
        ],
    ),
    ("", &["!Escape", "Your report", "Sprints"]),
    ("", &["!Escape", "Modern", "Under fire"]),
    ("?mode=marathon", &["!Space", "lose", "results"]),
    ("?mode=fire", &["!Space", "lose", "results"]),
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
    ("?mode=versus", &["lose", "Review", "Show me"]),
    ("?mode=versus", &["lose", "Review", "Try it", "!Space"]),
    ("?mode=versus", &["lose", "Review", "Every piece"]),
    ("?edition=terminal", &["!X", "lose", "!V"]),
    ("?mode=marathon", &["!Space H"]),
    (
        "?mode=ultra",
        &[
            "",
            "",
            "!Left Left Left Left Left Space",
            "lose",
            "Review",
            "Finesse",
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
            "{start},\"game\":\"review\",\"accuracy\":{accuracy},\"scale\":4,\"faults\":{{\"missed_perfects\":2}}}}\n"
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
                None if *step == "a habit" => report::store_rounds_with_a_habit(&rig),
                None if *step == "results" => rig.wait(1500),
                None if *step == "wait" => rig.finish_working(),
                None if *step == "reviewed" => rig.finish_the_report(),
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
    if let Ok(wanted) = std::env::var("THEME") {
        let theme = ThemeName::ALL.iter().find(|theme| theme.word() == wanted);
        rig.app.services.set_theme(*theme.unwrap());
    }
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

/// What is wrong with the writing on a screen.
fn faults_of_text(rig: &Rig) -> Vec<(String, &'static str)> {
    let canvas = rig.canvas();
    let squeezed = canvas.texts.iter().filter(|(_, kept)| *kept < 0.7);
    let mut faults = Vec::from_iter(squeezed.map(|(text, _)| (text.clone(), "squeezed")));
    faults.extend(
        canvas
            .small_texts
            .iter()
            .map(|(text, _)| (text.clone(), "under 11 pixels")),
    );
    // A list may scroll past the top or the bottom of its panel, but never past a side.
    let shown = Vec::from_iter(
        canvas
            .text_places
            .iter()
            .filter(|(_, _, shown)| shown.h > 0.0),
    );
    for (i, (text, place, part)) in shown.iter().enumerate() {
        if part.w < place.w - 1.5 {
            faults.push((text.clone(), "clipped"));
        }
        for (other, _, other_part) in &shown[..i] {
            let both = part.overlap(*other_part);
            // A shadow is the same text again.
            if both.w > 1.5 && both.h > 1.5 && other != text {
                faults.push((format!("{text} and {other}"), "overlapping"));
            }
        }
    }
    faults
}

/// In real pixels, after a small screen has scaled them.
fn faults_of_targets(rig: &Rig) -> Vec<(String, &'static str)> {
    let mut targets = Vec::from_iter(
        rig.screen()
            .targets
            .into_iter()
            .map(|target| (target.label, target.place)),
    );
    if rig.app.over.is_empty() {
        let buttons = rig.app.table().toolbar(&rig.app.services).buttons;
        targets.extend(
            buttons
                .iter()
                .map(|(place, _)| ("a game's button".into(), *place)),
        );
    }
    let mut faults = Vec::new();
    for (label, place) in targets {
        let drawn = place.scaled(rig.app.unit);
        if drawn.w.min(drawn.h) < 44.0 {
            faults.push((label, "under 44 pixels"));
        } else if drawn.x < 0.0 || drawn.right() > rig.app.size.0 {
            faults.push((label, "outside the window"));
        }
    }
    faults
}

#[test]
fn every_screen_can_be_read_and_touched_at_every_size() {
    let faults = RefCell::new(BTreeMap::new());
    each_screen(|rig, screen| {
        let found = faults_of_text(rig)
            .into_iter()
            .chain(faults_of_targets(rig));
        faults
            .borrow_mut()
            .extend(found.map(|(what, fault)| (format!("{fault}: {what}"), screen.to_owned())));
    });
    assert!(faults.borrow().is_empty(), "{:#?}", faults.borrow());
}
