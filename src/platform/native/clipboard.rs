//! The clipboard, on a thread of its own: whoever owns it may be slow to answer, or never do so.

use super::waker::Mailbox;
use crate::app::{Input, Outcome};
use macroquad::input::{KeyCode, is_key_down};
use std::sync::mpsc::{self, Receiver, Sender};

enum Job {
    Copy(String),
    Paste,
}

pub struct Clipboard {
    jobs: Sender<Job>,
    waiting_copy: Option<String>,
}

impl Clipboard {
    pub fn start(mailbox: Mailbox) -> Clipboard {
        let (sender, jobs) = mpsc::channel();
        std::thread::spawn(move || work(jobs, &mailbox));
        Clipboard {
            jobs: sender,
            waiting_copy: None,
        }
    }

    /// macroquad's own widgets empty the clipboard in each frame of Ctrl-C or Ctrl-X, so a copy waits for a later one.
    pub fn copy(&mut self, text: String) {
        self.waiting_copy = Some(text);
    }

    pub fn is_waiting(&self) -> bool {
        self.waiting_copy.is_some()
    }

    pub fn start_frame(&mut self) {
        let holds_ctrl = is_key_down(KeyCode::LeftControl) || is_key_down(KeyCode::RightControl);
        let is_being_emptied = holds_ctrl && (is_key_down(KeyCode::C) || is_key_down(KeyCode::X));
        if let Some(text) = self.waiting_copy.take_if(|_| !is_being_emptied) {
            let _ = self.jobs.send(Job::Copy(text));
        }
    }

    pub fn paste(&self) {
        let _ = self.jobs.send(Job::Paste);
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
