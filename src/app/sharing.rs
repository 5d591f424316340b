//! Replays, links and fumen, coming in and going out.

use super::Content;
use super::playing::Playing;
use super::screen::Go;
use super::screens::{Challenged, Rounds, StoredReplay, Viewer};
use super::services::{Request, Services};
use crate::app::Outcome;
use crate::error::Error;
use crate::formats::text::printable;
use crate::formats::{fumen, link};
use crate::game::Well;
use crate::import::AnyReplay;
use crate::net::RoomOptions;
use crate::play::Timeline;
use crate::store::records::Entry;
use crate::store::themes::ThemeName;
use crate::train::Course;
use crate::words::Text;
use std::rc::Rc;

pub fn open_file(name: &str, bytes: Result<Vec<u8>, Error>, services: &mut Services) -> Go {
    let content = bytes.and_then(|bytes| Content::of_file(name, bytes));
    let opened = content.and_then(|content| open(content, services));
    opened.unwrap_or_else(|why| cannot_open(name, &why, services))
}

pub fn paste(text: &str, services: &mut Services) -> Go {
    let opened = Content::of_text(text).and_then(|content| open(content, services));
    opened.unwrap_or_else(|why| cannot_open(&services.text(Text::WhatWasPasted), &why, services))
}

fn open(content: Content, services: &mut Services) -> Result<Go, Error> {
    Ok(match content {
        Content::Replay(replay) => watch(replay, None, None, services),
        Content::Challenge(challenge) => Go::open(Challenged::new(challenge)),
        Content::Puzzle(puzzle) => Go::play(Playing::train(Course::Shared(puzzle), services)),
        Content::Fumen(lesson) => Go::play(Playing::follow(lesson, services)),
        Content::Room(address) => services.enter_room(&address, RoomOptions::VERSUS)?,
        Content::Backup(bytes) => restore(&bytes, services)?,
        Content::Theme(bytes) => {
            services.store.keep_theme(&bytes)?;
            services.set_theme(ThemeName::Mine);
            Go::Stay
        }
    })
}

pub fn open_stored(entry: &Entry, services: &mut Services) -> Go {
    match services
        .store
        .read_replay(entry)
        .and_then(|bytes| AnyReplay::read(&bytes))
    {
        Ok(replay) => watch(replay, None, Some(entry.clone()), services),
        Err(why) => cannot_open(&entry.name(), &why, services),
    }
}

fn cannot_open(name: &str, why: &Error, services: &mut Services) -> Go {
    services.warn(Text::CannotOpen {
        name: &printable(name, 80),
        why: &services.cause(why),
    });
    Go::Stay
}

/// A match opens on its rounds, unless `part` names a round and a player. An import that has no `entry` gets one.
pub fn watch(
    replay: AnyReplay,
    part: Option<(usize, usize)>,
    entry: Option<Entry>,
    services: &mut Services,
) -> Go {
    match replay {
        AnyReplay::Ours(line) => {
            let timeline = Timeline::new(line.replay.clone());
            if let Err(why) = line.check(&timeline.outcome) {
                services.warn(Text::ReplayDisagrees(&services.cause(&why)));
            }
            let stored = entry.map(|entry| StoredReplay::new(entry, services));
            Go::open(Viewer::of_ours(Rc::new(timeline), stored))
        }
        AnyReplay::Imported(import) => {
            let entry = entry.or_else(|| services.store.keep_import(&import.text));
            let rounds = Rounds::new(import, entry);
            match part.or((!rounds.is_a_match()).then_some((1, 1))) {
                Some((round, player)) => rounds.watch(round, player, services),
                None => Go::open(rounds),
            }
        }
    }
}

fn restore(bytes: &[u8], services: &mut Services) -> Result<Go, Error> {
    let new_games = services.store.restore(bytes)?;
    services.reload_settings();
    services.warn(Text::Restored(new_games));
    Ok(Go::Refresh)
}

pub fn back_up(services: &mut Services) {
    let name = format!("fangkuai-backup-{}.json", services.store.host.stamp());
    export(name, services.store.back_up(), services);
}

pub fn export(name: String, text: Result<String, Error>, services: &mut Services) {
    match text {
        Ok(text) => services.request(Request::Download { name, text }),
        Err(why) => tell_outcome(&Outcome::NotExported(why), services),
    }
}

/// Nothing is called copied or saved until the platform says that it was.
pub fn tell_outcome(outcome: &Outcome, services: &mut Services) {
    match outcome {
        Outcome::Copied => services.tell(Text::Copied),
        Outcome::NotCopied => services.warn(Text::NotCopied),
        Outcome::Exported(path) => services.warn(Text::Exported(path)),
        Outcome::NotExported(why) => services.warn(Text::CannotShare(&services.cause(why))),
    }
}

pub fn copy_link(file: &str, services: &mut Services) {
    services.request(Request::CopyLink(link::encode(file)));
}

pub fn copy_board(well: &dyn Well, services: &mut Services) {
    if fumen::can_hold(well.rules()) {
        copy_fumen(fumen::of_well(well), services);
    }
}

pub fn copy_fumen(fumen: Result<String, Error>, services: &mut Services) {
    match fumen {
        Ok(fumen) => services.request(Request::Copy(fumen)),
        Err(why) => services.warn(Text::CannotShare(&services.cause(&why))),
    }
}
