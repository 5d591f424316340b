//! Replays, links and fumen, coming in and going out.

use super::Content;
use super::intake::{self, Intake};
use super::playing::Solo;
use super::screen::Go;
use super::screens::{Added, Begin, Challenged, Confirm, Study, Working};
use super::services::{Request, Services};
use crate::app::Outcome;
use crate::error::Error;
use crate::formats::text::{decode, printable};
use crate::formats::{fumen, link};
use crate::game::Well;
use crate::import::AnyReplay;
use crate::jobs::Progress;
use crate::net::RoomOptions;
use crate::store::adding::Adder;
use crate::store::backup::Backup;
use crate::store::records::Entry;
use crate::store::restore;
use crate::store::settings::{self, Settings};
use crate::store::themes::ThemeName;
use crate::store::{Examined, Store};
use crate::train::Course;
use crate::words::Text;
use std::path::PathBuf;

/// A round of a match, and the player in it if one was chosen. Both count from 1.
#[derive(Clone, Copy, Debug, PartialEq, serde::Deserialize, serde::Serialize)]
pub struct Part {
    pub round: usize,
    pub player: Option<usize>,
    /// From 0.
    pub piece: Option<usize>,
}

/// One file opens. Several are added to the library.
pub fn open_files(paths: Vec<PathBuf>, services: &mut Services) -> Go {
    if let [path] = &paths[..] {
        return open_file(path.clone(), services);
    }
    match Intake::of_paths(paths) {
        Ok(intake) => add_all(intake, services),
        Err(why) => cannot_open(&services.text(Text::TheseFiles), &why, services),
    }
}

fn open_file(path: PathBuf, services: &mut Services) -> Go {
    let read = async move |store: Store, progress: Progress| {
        let name = intake::name_of(&path);
        let file = intake::read_given(&path, &*store.host).await;
        let content = file.and_then(|bytes| Content::of_file(&name, bytes));
        (name, content, progress)
    };
    Working::start(
        Text::Opening,
        services,
        read,
        |(name, content, progress), services| {
            if progress.is_cancelled() {
                return Go::Stay;
            }
            open(&name, content, services)
        },
    )
}

fn add_all(intake: Intake, services: &mut Services) -> Go {
    let add = async move |store, progress| intake::add_all(intake, &store, &progress).await;
    Working::start(Text::AddingGames, services, add, |report, services| {
        Go::open(Added::new(report, services))
    })
}

fn restore(name: String, backup: Backup, services: &mut Services) -> Go {
    let work = async move |store, progress| restore::restore(&backup, &store, &progress).await;
    Working::start(
        Text::Restoring,
        services,
        work,
        move |restored, services| {
            match restored {
                Ok(new_games) => {
                    services.reload_settings();
                    services.request(Request::KeepStorage);
                    services.warn(Text::Restored(new_games));
                }
                Err(Error::Cancelled) => {}
                Err(why) => {
                    let why = &cause_with_room(&why, services);
                    services.warn(Text::NotRestored { name: &name, why });
                }
            }
            Go::Refresh
        },
    )
}

pub fn paste(text: &str, services: &mut Services) -> Go {
    open(
        &services.text(Text::WhatWasPasted),
        Content::of_text(text),
        services,
    )
}

pub fn open(name: &str, content: Result<Content, Error>, services: &mut Services) -> Go {
    let opened = content.and_then(|content| try_to_open(name, content, services));
    opened.unwrap_or_else(|why| cannot_open(name, &why, services))
}

fn try_to_open(name: &str, content: Content, services: &mut Services) -> Result<Go, Error> {
    Ok(match content {
        Content::Replay(replay) => keep_and_watch(replay, None, services),
        Content::Zip(_) => add_all(Intake::of_content(name.into(), content), services),
        Content::Challenge(challenge) => Go::open(Challenged::new(challenge)),
        Content::Puzzle(puzzle) => Go::drill(Course::Shared(puzzle.into()), services),
        Content::Fumen(lesson) => Go::play(Solo::follow(lesson, services)),
        Content::Room(address) => services.enter_room(&address, RoomOptions::VERSUS)?,
        Content::Backup(bytes) => restore(name.into(), Backup::read(bytes)?, services),
        Content::Settings(settings) => Go::open(Confirm::UseKeys(settings)),
        Content::Theme(bytes) => {
            services.store.keep_theme(&bytes)?;
            services.set_theme(ThemeName::Mine);
            Go::Stay
        }
    })
}

/// A replay from another game goes into the library. One of ours, such as a friend's link, is only watched.
pub fn keep_and_watch(replay: AnyReplay, part: Option<Part>, services: &mut Services) -> Go {
    if matches!(replay, AnyReplay::Ours(_)) {
        return watch(replay, part, None, services);
    }
    let keep = async move |store: Store, progress: Progress| {
        let mut adder = Adder::new(&store, &progress).await;
        if progress.is_cancelled() {
            return None;
        }
        let place = adder
            .add(Examined::of(&replay, store.host.packs_replays()))
            .await;
        Some((replay, place))
    };
    Working::start(Text::Opening, services, keep, move |kept, services| {
        let Some((replay, place)) = kept else {
            return Go::Stay;
        };
        let place = place.inspect_err(|why| tell_not_kept(why, services));
        let entry = place.ok().map(|place| place.entry().clone());
        watch(replay, part, entry, services)
    })
}

pub fn tell_not_kept(why: &Error, services: &mut Services) {
    let why = cause_with_room(why, services);
    services.warn(Text::NotKept(&why));
}

/// If the cause is lack of room, it goes on to say what takes the room.
pub fn cause_with_room(why: &Error, services: &mut Services) -> String {
    let cause = services.cause(why);
    if !why.is_lack_of_room() {
        return cause;
    }
    let (imported, own) = services.store.usage();
    services.text(Text::RoomIsTakenBy {
        cause: &cause,
        imported: &imported.size(),
        own: &own.size(),
    })
}

pub fn open_stored(entry: &Entry, part: Option<Part>, services: &mut Services) -> Go {
    let entry = entry.clone();
    let read = async move |store: Store, _| {
        store.fetch(&entry).await;
        (store.open_replay(&entry), entry)
    };
    Working::start(
        Text::Opening,
        services,
        read,
        move |(replay, entry), services| match replay {
            Ok(replay) => watch(replay, part, Some(entry), services),
            Err(why) => cannot_open(&entry.name(), &why, services),
        },
    )
}

pub fn cannot_open(name: &str, why: &Error, services: &mut Services) -> Go {
    services.warn(Text::CannotOpen {
        name: &printable(name, 80),
        why: &services.cause(why),
    });
    Go::Stay
}

/// A match opens on its first round, unless `part` names another.
pub fn watch(
    mut replay: AnyReplay,
    part: Option<Part>,
    entry: Option<Entry>,
    services: &mut Services,
) -> Go {
    match &mut replay {
        AnyReplay::Imported(import) => import.recognise(&services.store.people()),
        AnyReplay::Ours(own) => {
            if let Some(why) = &own.doubt {
                services.warn(Text::ReplayDisagrees(&services.cause(why)));
            }
        }
    }
    let begin = match part.and_then(|part| part.piece) {
        Some(piece) => Begin::AtPiece(piece),
        None if replay.is_for_two() => Begin::AtTheCause,
        None => Begin::Playing,
    };
    Study::open(replay, part, begin, entry, services).map_or(Go::Stay, Go::open)
}

pub fn back_up(services: &mut Services) -> Go {
    let work = async |store, progress| Backup::of(&store, &progress).await?.write();
    Working::start(Text::BackingUp, services, work, |text, services| {
        match text {
            Ok(text) => {
                let name = format!("fangkuai-backup-{}.json", services.store.host.stamp());
                services.request(Request::Download { name, text });
            }
            Err(Error::Cancelled) => {}
            Err(why) => services.warn(Text::NoBackupWasMade(&services.cause(&why))),
        }
        Go::Stay
    })
}

pub fn export_stored(entry: &Entry, services: &mut Services) -> Go {
    let name = format!("fangkuai-{}", entry.name());
    let entry = entry.clone();
    let read = async move |store: Store, progress| {
        // A damaged one is named, but can still be taken away to be repaired.
        let _ = store.check(&entry, &progress).await;
        decode(&store.read_replay(&entry)?)
    };
    Working::start(Text::Opening, services, read, |text, services| {
        export(name, text, services);
        Go::Stay
    })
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
        Outcome::NoFileChooser => services.warn(Text::NoFileChooser),
        Outcome::NotCopied => services.warn(Text::NotCopied),
        Outcome::Exported(path) => services.warn(Text::Exported(path)),
        Outcome::NotExported(why) => services.warn(Text::CannotShare(&services.cause(why))),
    }
}

/// Where a link will not simply open for a friend, it says why, and what will work.
pub fn copy_link(file: &str, services: &mut Services) {
    /// What Discord takes in one message, less room for the page's address.
    const LONGEST_FOR_CHATS: usize = 1900;
    let fragment = link::encode(file);
    if fragment.len() > LONGEST_FOR_CHATS {
        services.warn(Text::LinkIsTooLong(fragment.len()));
        let name = format!("fangkuai-{}.json", services.store.host.stamp());
        export(name, Ok(file.into()), services);
    } else if services.device.lacks_address {
        services.warn(Text::LinkHasNoAddress);
    }
    services.request(Request::CopyLink(fragment));
}

/// As one line, which a phone's paste box can take.
pub fn copy_keys(services: &mut Services) {
    let own = Settings::default().with_keys_of(&services.settings);
    services.request(Request::Copy(link::encode(settings::file::write(
        None, &own, &own,
    ))));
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
