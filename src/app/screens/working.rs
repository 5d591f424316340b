//! A job that takes many frames, with a progress bar and Cancel: opening, adding, backing up or restoring.

use super::added::Added;
use crate::app::intake::{Adding, Intake, NamedContent};
use crate::app::screen::{Go, KeyPress, Screen};
use crate::app::services::{Request, Services};
use crate::app::sharing::{self, Part};
use crate::frame::paint::theme::{ACCENT, EDGE, TEXT};
use crate::frame::paint::{Canvas, Ink, Rect, rect};
use crate::game::Millis;
use crate::store::backup::Backup;
use crate::store::restore::Restore;
use crate::ui::{Item, Key, Nav, ScreenPage, Source};
use crate::words::Text;
use std::task::{Poll, ready};

pub enum Working {
    /// One file, which may turn out to be anything.
    Opening(Intake),
    /// That file's next two steps. To read it, open it and draw it is too much for one frame in a browser.
    Read(Option<NamedContent>),
    Opened(Go),
    /// One replay, which is then watched.
    AddingToWatch(Adding, Option<Part>),
    Adding(Adding),
    BackingUp(Backup),
    /// With the name of its file.
    Restoring(Restore, String),
}

#[derive(Clone)]
pub struct Cancel;

impl Working {
    /// A job that is done at once never shows.
    pub fn start(mut self, services: &mut Services) -> Go {
        match self.step(services) {
            Poll::Ready(go) => go,
            Poll::Pending if self.has_its_file() => self.start(services),
            Poll::Pending => Go::open(self),
        }
    }

    fn has_its_file(&self) -> bool {
        matches!(self, Working::Read(_) | Working::Opened(_))
    }

    fn step(&mut self, services: &mut Services) -> Poll<Go> {
        let store = &services.store;
        Poll::Ready(match self {
            Working::Opening(intake) => {
                *self = Working::Read(ready!(intake.next_whole(&*store.host)));
                return Poll::Pending;
            }
            Working::Read(file) => {
                *self = Working::Opened(match file.take() {
                    Some((name, content)) => sharing::open(&name, content, services),
                    None => Go::Stay,
                });
                return Poll::Pending;
            }
            Working::Opened(go) => std::mem::replace(go, Go::Stay),
            Working::AddingToWatch(adding, part) => {
                ready!(adding.step(store));
                for (_, why) in &adding.report.refused {
                    sharing::tell_not_kept(why, services);
                }
                match adding.last.take() {
                    Some((replay, entry)) => sharing::watch(replay, *part, entry, services),
                    None => Go::Stay,
                }
            }
            Working::Adding(adding) => {
                ready!(adding.step(store));
                Go::open(Added::new(std::mem::take(&mut adding.report), services))
            }
            Working::BackingUp(backup) => {
                let text = ready!(backup.step(store));
                let name = format!("fangkuai-backup-{}.json", store.host.stamp());
                sharing::export(name, text, services);
                Go::Stay
            }
            Working::Restoring(restore, name) => match ready!(restore.step(store)) {
                Ok(new_games) => {
                    services.reload_settings();
                    services.request(Request::KeepStorage);
                    services.warn(Text::Restored(new_games));
                    Go::Refresh
                }
                Err(why) => {
                    let why = &sharing::cause_with_room(&why, services);
                    services.warn(Text::NotRestored { name, why });
                    Go::Stay
                }
            },
        })
    }

    fn progress(&self) -> (usize, usize) {
        match self {
            Working::Opening(intake) => intake.progress(),
            Working::Read(_) | Working::Opened(_) => (0, 1),
            Working::AddingToWatch(adding, _) | Working::Adding(adding) => adding.progress(),
            Working::BackingUp(backup) => backup.progress(),
            Working::Restoring(restore, _) => restore.progress(),
        }
    }

    fn draw_bar(&self, canvas: &mut Canvas, area: Rect) {
        let (done, total) = self.progress();
        let count = format!("{done} / {total}");
        canvas.text(
            (area.centre().0, area.y + 13.0),
            &count,
            Ink::new(20.0, TEXT).centred(),
        );
        let track = rect(area.x, area.y + 46.0, area.w, 10.0);
        let w = track.w * done as f32 / total.max(1) as f32;
        canvas.card(track, 5.0, EDGE);
        canvas.card(
            Rect {
                w: w.max(track.h),
                ..track
            },
            5.0,
            ACCENT,
        );
    }
}

impl Screen for Working {
    type Message = Cancel;

    fn page<'a>(&'a self, services: &'a Services) -> ScreenPage<'a, Cancel> {
        let title = match self {
            Working::Opening(_) | Working::Read(_) | Working::Opened(_) => Text::Opening,
            Working::AddingToWatch(..) => Text::Opening,
            Working::Adding(_) => Text::AddingGames,
            Working::BackingUp(_) => Text::BackingUp,
            Working::Restoring(..) => Text::Restoring,
        };
        let mut page = ScreenPage::headed(vec![Item::title(services.text(title))]);
        page.add(Item::chart(72.0, |canvas, area| {
            self.draw_bar(canvas, area)
        }));
        page.add(Item::button(services.text(Text::Cancel), Cancel));
        page
    }

    fn handle(&mut self, _: Cancel, _: &mut Services) -> Go {
        match self {
            Working::AddingToWatch(adding, _) | Working::Adding(adding) => adding.cancel(),
            Working::Restoring(restore, _) if restore.is_committing() => {}
            Working::Opened(_) => {}
            _ => return Go::Back,
        }
        Go::Stay
    }

    fn press(&mut self, key: KeyPress, _: Option<Cancel>, services: &mut Services) -> Option<Go> {
        // This screen can open over a game, whose player is still dropping pieces.
        if key.source == Source::Key(Key::Space) {
            return Some(Go::Stay);
        }
        (key.source.nav() == Some(Nav::Back)).then(|| self.handle(Cancel, services))
    }

    fn end_frame(&mut self, services: &mut Services) -> Go {
        match self.step(services) {
            Poll::Ready(go) => Go::BackThen(Box::new(go)),
            Poll::Pending => Go::Stay,
        }
    }

    fn refresh(&mut self, services: &mut Services) {
        if let Working::Adding(adding) = self {
            adding.look_again(&services.store);
        }
    }

    fn wake(&self, _: &Services) -> Option<Millis> {
        Some(0)
    }
}
