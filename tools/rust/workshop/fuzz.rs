//! Each parser, and what is done with what it accepts. A panic here is a fault.

use crate::app::Launch;
use crate::bot::tbp::Protocol;
use crate::coach::Review;
use crate::editions::Edition;
use crate::formats::challenge::Challenge;
use crate::formats::sim::{self, Report};
use crate::formats::stream::Lines;
use crate::formats::{fumen, link, text};
use crate::game::Levels;
use crate::import::AnyReplay;
use crate::net::Address;
use crate::play::{Recording, Session, Timeline};
use crate::store::settings::{Settings, file as settings_file};
use crate::store::themes;
use crate::train::Training;
use crate::ui::Key;

pub fn fuzz(parser: &str, bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    match parser {
        "sim" => each_line(bytes, |line| drop(sim::play_line(line))),
        "replay" => replay(bytes),
        "link" => {
            assert_eq!(
                link::decode(&link::encode(text.as_bytes())).as_deref(),
                Ok(text.as_bytes())
            );
            let (query, fragment) = text.split_at(text.find('#').unwrap_or(text.len()));
            assert!(
                Launch::from_address(query, fragment)
                    .setup(Edition::Classic)
                    .is_ok()
            );
        }
        "tetrio" | "jstris" => import(bytes),
        "settings" => settings(bytes),
        "theme" => drop(themes::read(bytes)),
        "training" => {
            if let Ok(mut training) = Training::read(bytes) {
                let written = training.write();
                let again = Training::read(written.as_bytes()).map(|mut again| again.write());
                assert_eq!(again, Ok(written));
            }
        }
        "fumen" => {
            let Ok(pages) = fumen::read(&text) else {
                return;
            };
            let Ok(start) = fumen::practice(&pages) else {
                return;
            };
            let well = Edition::Modern.new_well(&start, Levels::Weightless);
            let copied = fumen::of_well(&*well).and_then(|copied| fumen::read(&copied));
            assert_eq!(copied.map(|copied| copied[0].board()), Ok(pages[0].board()));
            assert!(sim::play_line(&sim::write_board(&pages[0].board(), None)).is_ok());
        }
        "messages" => drop(crate::net::fuzz::run(&text)),
        "challenge" => {
            if let Ok(challenge) = Challenge::read(bytes) {
                assert_eq!(Challenge::read(challenge.write().as_bytes()), Ok(challenge));
            }
        }
        "address" => {
            if let Ok(address) = Address::read(&text, "new") {
                assert!(address.url().bytes().all(|byte| byte.is_ascii_graphic()));
            }
        }
        "tbp" => {
            let mut protocol = Protocol::new(200);
            each_line(bytes, |line| drop(protocol.hear(line)));
        }
        _ => panic!("there is no parser {}", text::quoted(parser)),
    }
}

fn each_line(bytes: &[u8], mut then: impl FnMut(&str)) {
    let mut lines = Lines::new(bytes, false);
    while let Ok(Some((_, line))) = lines.next_line() {
        if let Ok(line) = line {
            then(&line);
        }
    }
}

/// What is read can be watched, reviewed, taken over, and written again as the same game.
fn replay(bytes: &[u8]) {
    let Ok(line) = sim::read_file(bytes) else {
        return;
    };
    // A day of play is allowed, but would starve the fuzzer.
    let replay = crate::play::Replay {
        until: line.replay.until.min(200_000),
        ..line.replay
    };
    let timeline = Timeline::new(replay);
    let written = sim::write_replay(&timeline.replay, &timeline.outcome)
        .and_then(|file| sim::play_line(&file));
    assert_eq!(written, Ok(Report::of(&timeline.outcome).to_json()));
    use_recording(&timeline);
}

fn use_recording(recording: &dyn Recording) {
    let mut review = Review::new(recording, recording.setup().players.len() - 1);
    for _ in 0..3 {
        review.judge_next();
    }
    if let Ok(fumen) = fumen::of_recording(recording, 0) {
        assert!(fumen::read(&fumen).is_ok());
    }
    let (_, halfway) = recording.seek(recording.length() / 2);
    Session::resume(&recording.up_to(halfway)).advance(recording.length());
}

/// Whatever is in the file, a change made in the game is there when it is read again.
fn settings(bytes: &[u8]) {
    let Ok(read) = settings_file::read(bytes) else {
        return;
    };
    let mut changed = Settings {
        muted: !read.settings.muted,
        volume: (read.settings.volume + 1) % 100,
        ..read.settings.clone()
    };
    let keys = &mut changed.bindings.0[5].keys;
    *keys = if keys.is_empty() {
        vec![crate::store::bindings::Trigger::Key(Key::A)]
    } else {
        Vec::new()
    };
    let written = settings_file::write(read.document, &read.settings, &changed);
    assert_eq!(
        settings_file::read(&written).ok().map(|read| read.settings),
        Some(changed),
        "{}",
        String::from_utf8_lossy(&written)
    );
}

fn import(bytes: &[u8]) {
    let Ok(AnyReplay::Imported(import)) = AnyReplay::read(bytes) else {
        return;
    };
    let recording = import
        .recording(import.first_played_round(), 1)
        .expect("an import has a game");
    let (_, middle) = recording.seek(recording.length() / 2);
    recording.up_to(middle).outcome();
    let _ = fumen::of_recording(&recording, 0);
    Review::new(&recording, 0).judge_next();
}
