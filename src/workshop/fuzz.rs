//! Each parser, and what is done with what it accepts. A panic here is a fault.

use crate::app::{Launch, Settings, settings_file};
use crate::bot::coach::Review;
use crate::bot::tbp::Protocol;
use crate::editions::Edition;
use crate::game::Levels;
use crate::play::{Session, Timeline};
use crate::sim::{self, Report, link, stream::Lines};
use crate::{fumen, text};

pub fn fuzz(parser: &str, bytes: &[u8]) {
    let text = String::from_utf8_lossy(bytes);
    match parser {
        "sim" => each_line(bytes, |line| drop(sim::play_line(line))),
        "replay" => replay(bytes),
        "link" => {
            assert_eq!(
                link::decode(&link::encode(&text)).as_deref(),
                Ok(text.as_bytes())
            );
            let (query, fragment) = text.split_at(text.find('#').unwrap_or(text.len()));
            assert!(
                Launch::from_address(query, fragment)
                    .setup(Edition::Classic)
                    .is_ok()
            );
        }
        "settings" => settings(bytes),
        "fumen" => {
            let Ok(pages) = fumen::read(&text) else {
                return;
            };
            let well = Edition::Modern.new_well(&fumen::practice(&pages, 0), Levels::Weightless);
            let copied = fumen::of_well(&*well).and_then(|copied| fumen::read(&copied));
            assert_eq!(copied.map(|copied| copied[0].board()), Ok(pages[0].board()));
            assert!(sim::play_line(&sim::write_board(&pages[0].board(), None)).is_ok());
        }
        "tbp" => {
            let mut protocol = Protocol::new(200);
            each_line(bytes, |line| drop(protocol.hear(line)));
        }
        _ => panic!("there is no parser {}", text::quoted(parser)),
    }
}

fn each_line(bytes: &[u8], mut then: impl FnMut(&str)) {
    let Ok(mut lines) = Lines::new(bytes, false) else {
        return;
    };
    while let Ok(Some((_, line))) = lines.next_line() {
        for line in line.iter() {
            then(line);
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
    let outcome = replay.outcome();
    let written =
        sim::write_replay(&replay, line.in_match, &outcome).and_then(|file| sim::play_line(&file));
    assert_eq!(written, Ok(Report::of(&outcome).to_json()));
    if let Ok(mut review) = Review::new(&replay) {
        for _ in 0..3 {
            review.judge_next();
        }
    }
    assert!(
        fumen::of_replay(&replay)
            .iter()
            .all(|fumen| fumen::read(fumen).is_ok())
    );
    let timeline = Timeline::new(replay);
    Session::resume(&timeline.replay.cut(timeline.seek(timeline.end / 2).mark()))
        .advance(timeline.end);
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
    changed.bindings.0[5].keys = changed.bindings.0[5]
        .keys
        .first()
        .map_or(crate::app::Key::all().take(1).collect(), |_| Vec::new());
    let written = settings_file::write(read.document, &read.settings, &changed);
    assert_eq!(
        settings_file::read(written.as_bytes())
            .ok()
            .map(|read| read.settings),
        Some(changed),
        "{written}"
    );
}
