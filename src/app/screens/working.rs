//! Waiting for a job, with a progress bar and Cancel.

use crate::app::screen::{Go, KeyPress, Screen};
use crate::app::services::Services;
use crate::frame::paint::theme::{ACCENT, TEXT};
use crate::frame::paint::{Canvas, Ink, Rect, rect};
use crate::game::Millis;
use crate::jobs::{Job, Progress};
use crate::store::Store;
use crate::ui::{Item, Key, Nav, ScreenPage, Source};
use crate::words::Text;

/// What is done with a job's result.
pub type Then = Box<dyn FnOnce(&mut Services) -> Go>;

pub struct Working {
    title: Text<'static>,
    job: Job<Then>,
    /// To end a job, to make the next screen and to draw it is too much for one frame in a browser.
    then: Option<Then>,
    next: Option<Go>,
}

#[derive(Clone)]
pub enum Message {
    Cancel,
    PlayMeanwhile,
}

impl Working {
    /// Does the `work`, and `then` uses its result. A job that is done at once never shows.
    pub fn start<T: 'static>(
        title: Text<'static>,
        services: &mut Services,
        work: impl AsyncFnOnce(Store, Progress) -> T + 'static,
        then: impl FnOnce(T, &mut Services) -> Go + 'static,
    ) -> Go {
        let mut job = services.store.job(async move |store, progress| {
            let result = work(store, progress).await;
            Box::new(move |services: &mut Services| then(result, services)) as Then
        });
        match job.run() {
            Some(then) => then(services),
            None => Go::open(Working {
                title,
                job,
                then: None,
                next: None,
            }),
        }
    }

    fn draw_bar(&self, canvas: &mut Canvas, area: Rect) {
        let (done, total) = self.job.progress.counts();
        let count = format!("{done} / {total}");
        canvas.text(
            (area.centre().0, area.y + 13.0),
            &count,
            Ink::new(20.0, TEXT).centred(),
        );
        let track = rect(area.x, area.y + 46.0, area.w, 10.0);
        let share = done as f32 / total.max(1) as f32;
        super::charts::draw_bar(canvas, track, share, ACCENT);
    }
}

impl Screen for Working {
    type Message = Message;

    fn page<'a>(&'a self, services: &'a Services) -> ScreenPage<'a, Message> {
        let mut page = ScreenPage::headed(vec![Item::title(services.text(self.title))]);
        page.add(Item::chart(72.0, |canvas, area| {
            self.draw_bar(canvas, area)
        }));
        page.add(Item::button(services.text(Text::Cancel), Message::Cancel));
        if self.title == Text::AddingGames && services.store.host.cores() > 1 {
            page.add(Item::button(
                services.text(Text::PlayMeanwhile),
                Message::PlayMeanwhile,
            ));
        }
        page
    }

    fn handle(&mut self, message: Message, services: &mut Services) -> Go {
        match message {
            Message::Cancel => self.job.progress.cancel(),
            Message::PlayMeanwhile if self.job.is_done() => {}
            Message::PlayMeanwhile => {
                services.background.push(self.job.take());
                return Go::Back;
            }
        }
        Go::Stay
    }

    fn press(&mut self, key: KeyPress, _: Option<Message>, services: &mut Services) -> Option<Go> {
        // This screen can open over a game, whose player is still dropping pieces.
        if key.source == Source::Key(Key::Space) {
            return Some(Go::Stay);
        }
        (key.source.nav() == Some(Nav::Back)).then(|| self.handle(Message::Cancel, services))
    }

    fn end_frame(&mut self, services: &mut Services) -> Go {
        if let Some(next) = self.next.take() {
            return Go::Back.then(next);
        }
        self.next = self.then.take().map(|then| then(services));
        self.then = self.job.run();
        Go::Stay
    }

    fn wake(&self, _: &Services) -> Option<Millis> {
        self.job.wake().or(Some(0))
    }
}
