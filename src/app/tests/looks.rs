//! Every screen, in both languages and at a window's and a phone's sizes.

use super::*;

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
        &["!H", "lose", "!Escape", "Records", "!Left"],
    ),
    ("?edition=classic", &["lose", "!Escape", "Records", "#1"]),
    ("?edition=classic", &["!P"]),
    ("?edition=tall", &[]),
    ("?edition=tall", &["!X", "lose"]),
    ("?mode=versus", &[]),
    ("?mode=zen", &["!Space"]),
    ("?mode=marathon", &["!Space Escape"]),
    ("", &["!Escape", "Modern"]),
    ("", &["!Escape", "Bot"]),
    ("", &["lose", "!Escape", "Records"]),
    ("", &["!Escape", "Settings"]),
    ("?mode=zen", &["!Escape", "Settings", "Keys"]),
    ("", &["!Escape", "Settings", "Handling"]),
    ("?mode=sprint", &["lose"]),
    ("?mode=versus", &["lose"]),
    ("?mode=dig", &["lose", "Replay"]),
    ("?mode=dig", &["lose", "Review"]),
];

/// With `PICTURES` naming a folder, the tour leaves a picture of each screen there, to be looked at.
fn save_picture(rig: &Rig, name: &str) {
    if let Ok(folder) = std::env::var("PICTURES") {
        let words: Vec<&str> = name
            .split(|character: char| !character.is_alphanumeric())
            .filter(|word| !word.is_empty())
            .collect();
        crate::frame::paint::save_png(&rig.canvas(), &format!("{folder}/{}.png", words.join("-")));
    }
}

fn each_screen(check: impl Fn(&Rig, &str)) {
    for &(query, steps) in TOUR {
        let mut rig = Rig::new(query);
        for step in steps {
            match step.strip_prefix('!') {
                Some(keys) => rig.keys(keys),
                None if *step == "lose" => rig.lose(),
                None => rig.click(step),
            }
            rig.wait(1200);
        }
        for (lang, size) in Lang::ALL.into_iter().flat_map(|lang| {
            [(525.0, 660.0), (390.0, 844.0), (844.0, 390.0)].map(|size| (lang, size))
        }) {
            rig.app.services.set_lang(lang);
            rig.app.services.device.touch = size.0 != 525.0;
            rig.app.resize(size, 1.0);
            save_picture(&rig, &format!("{query} {steps:?} {lang:?} {size:?}"));
            check(&rig, &format!("{query} {steps:?} in {lang:?} at {size:?}"));
        }
    }
}

#[test]
fn no_text_is_squeezed_far_to_fit() {
    each_screen(|rig, screen| {
        for (text, kept) in rig.canvas().texts.iter() {
            assert!(*kept >= 0.7, "{text} is at {kept} on {screen}");
        }
    });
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
                target.w.min(target.h) * rig.app.unit >= 44.0
                    && target.x >= 0.0
                    && target.right() <= area.0,
                "{target:?} on {screen}"
            );
        }
    });
}
