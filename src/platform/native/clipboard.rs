//! The clipboard, on a thread of its own: whoever owns it may be slow to answer, or never do so.

use super::waker::Mailbox;
use crate::ui::{Input, Outcome};
use std::sync::mpsc::{self, Receiver, Sender};

enum Job {
    Copy(String),
    Paste,
}

pub struct Clipboard(Sender<Job>);

impl Clipboard {
    pub fn start(mailbox: Mailbox) -> Clipboard {
        let (sender, jobs) = mpsc::channel();
        std::thread::spawn(move || work(jobs, &mailbox));
        Clipboard(sender)
    }

    pub fn copy(&self, text: String) {
        let _ = self.0.send(Job::Copy(text));
    }

    pub fn paste(&self) {
        let _ = self.0.send(Job::Paste);
    }
}

fn work(jobs: Receiver<Job>, mailbox: &Mailbox) {
    // It is kept, because on X11 a copy lasts only as long as its owner.
    let mut clipboard = None;
    for job in jobs {
        clipboard = clipboard.or_else(|| arboard::Clipboard::new().ok());
        let clipboard = clipboard.as_mut();
        mailbox.post(match job {
            Job::Copy(text) => match clipboard.map(|clipboard| clipboard.set_text(text)) {
                Some(Ok(())) => Input::Done(Outcome::Copied),
                _ => Input::Done(Outcome::NotCopied),
            },
            Job::Paste => {
                let text = clipboard.and_then(|clipboard| clipboard.get_text().ok());
                Input::Paste(text.unwrap_or_default())
            }
        });
    }
}
