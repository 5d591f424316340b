//! Watching a recorded game.

use super::Review;
use super::confirm::Confirm;
use crate::app::playing::Playing;
use crate::app::screen::{Go, KeyPress, Screen, back_button};
use crate::app::services::{Platform, Request, Services, is_narrow};
use crate::app::sharing;
use crate::error::Error;
use crate::formats::{fumen, sim};
use crate::frame::paint::theme::*;
use crate::frame::paint::{Canvas, Ink, Rect, rect};
use crate::frame::{self, Look, View, clock};
use crate::game::Millis;
use crate::import::{Import, ImportedRecording};
use crate::play::{Mark, Play, Recording, SeatEvent, Setup, Timeline};
use crate::store::records::Entry;
use crate::ui::{Item, Key, ScreenPage, Source, Stage};
use crate::words::{Lang, Text};
use std::rc::Rc;

/// Speeds in quarters, with their names.
const SPEEDS: [(Millis, &str); 6] = [
    (1, "×¼"),
    (2, "×½"),
    (4, "×1"),
    (8, "×2"),
    (16, "×4"),
    (32, "×8"),
];
const REAL_TIME: usize = 2;

/// A replay's place among the player's own.
pub struct StoredReplay {
    entry: Entry,
    is_pinned: bool,
}

impl StoredReplay {
    pub fn new(entry: Entry, services: &Services) -> StoredReplay {
        StoredReplay {
            is_pinned: services.store.pinned().contains(&entry),
            entry,
        }
    }
}

enum Origin {
    Ours(Rc<Timeline>),
    Imported {
        file: Rc<Import>,

        names: Vec<String>,
    },
}

pub struct Viewer {
    stored: Option<StoredReplay>,
    origin: Origin,
    recording: Rc<dyn Recording>,
    /// The wells at the time shown, and that point in the game.
    play: Play,
    mark: Mark,
    /// The time in quarters of a millisecond, so that slow motion loses none.
    quarters: Millis,
    speed: usize,
    is_playing: bool,
}

#[derive(Clone)]
pub enum Message {
    Back,
    Toggle,
    StepPiece(i32),
    StepSpeed(i32),
    CycleSpeed,
    /// To this share of the whole.
    Seek(f32),
    TakeOver,
    Review,
    CopyFumen,
    Download,
    CopyLink,
    TogglePin,
    Delete,
}

impl Viewer {
    pub fn of_ours(timeline: Rc<Timeline>, stored: Option<StoredReplay>) -> Viewer {
        Viewer::new(timeline.clone(), Origin::Ours(timeline), stored)
    }

    pub fn of_import(
        file: Rc<Import>,
        recording: ImportedRecording,
        names: Vec<String>,
        stored: Option<StoredReplay>,
    ) -> Viewer {
        Viewer::new(Rc::new(recording), Origin::Imported { file, names }, stored)
    }

    fn new(recording: Rc<dyn Recording>, origin: Origin, stored: Option<StoredReplay>) -> Viewer {
        let (play, mark) = recording.seek(0);
        Viewer {
            origin,
            stored,
            recording,
            play,
            mark,
            quarters: 0,
            speed: REAL_TIME,
            is_playing: true,
        }
    }

    fn time(&self) -> Millis {
        self.quarters / 4
    }

    fn seek_quarters(&mut self, quarters: Millis) {
        self.quarters = quarters.clamp(0, 4 * self.recording.length());
        (self.play, self.mark) = self.recording.seek(self.time());
    }

    fn step_piece(&mut self, step: i32) {
        let length = self.recording.length();
        // A piece has surely locked a millisecond after its time.
        let mut stops = self
            .recording
            .landmarks()
            .iter()
            .map(|timed| (timed.time + 1).min(length));
        let time = if step > 0 {
            stops.find(|&stop| stop > self.time()).unwrap_or(length)
        } else {
            stops.rfind(|&stop| stop < self.time()).unwrap_or(0)
        };
        self.is_playing = false;
        self.seek_quarters(4 * time);
    }

    fn toggle(&mut self) {
        self.is_playing = !self.is_playing;
        if self.time() >= self.recording.length() {
            self.seek_quarters(0);
        }
    }

    /// The locks whose effects are showing. A still picture has none.
    fn recent(&self) -> &[SeatEvent] {
        if !self.is_playing {
            return &[];
        }
        let landmarks = self.recording.landmarks();
        let until = |time: Millis| landmarks.partition_point(|timed| timed.time < time);
        &landmarks[until(self.time() - View::EFFECTS)..until(self.time())]
    }

    fn draw_game(&self, canvas: &mut Canvas, area: Rect, services: &Services) {
        let view = View {
            look: Look {
                touch: false,
                narrow: is_narrow((area.w, area.h)),
                ..services.look()
            },
            recent: self.recent(),
            names: self.names(),
            ..View::of(self.recording.setup(), &self.play, services.lang())
        };
        frame::draw_picture(canvas, area.inset(6.0).fit(view.size()), &view);
    }

    fn names(&self) -> &[String] {
        match &self.origin {
            Origin::Ours(_) => &[],
            Origin::Imported { names, .. } => names,
        }
    }

    fn draw_bar(&self, canvas: &mut Canvas, area: Rect, lang: Lang) {
        let length = self.recording.length();
        let track = rect(area.x, area.y + 28.0, area.w, 6.0);
        let done = track.w * self.time() as f32 / length.max(1) as f32;
        canvas.text(
            (area.x, area.y + 8.0),
            &clock(self.time(), 1),
            Ink::new(12.0, TEXT),
        );
        canvas.text(
            (area.right(), area.y + 8.0),
            &clock(length, 1),
            Ink::new(12.0, MUTED).right(),
        );
        // A skin of characters cannot make its own figures larger for a phone.
        if frame::style(self.recording.setup().edition).has_text_form
            && self.recording.setup().is_solo()
        {
            let score = lang.text(Text::ScoreIs(self.play.well().status().score));
            canvas.text(
                (area.centre().0, area.y + 8.0),
                &score,
                Ink::new(12.0, TEXT).centred(),
            );
        }
        canvas.card(track, 3.0, EDGE);
        canvas.card(Rect { w: done, ..track }, 3.0, ACCENT);
        canvas.card(
            rect(track.x + done - 7.0, track.y - 4.0, 14.0, 14.0),
            7.0,
            TEXT,
        );
    }

    fn take_over(&self, services: &mut Services) -> Go {
        if self.play.is_over() {
            services.tell(Text::OverHere);
            return Go::Stay;
        }
        Go::play(Playing::take_over(
            self.recording.up_to(self.mark),
            services,
        ))
    }

    /// The replay's file, or else a notice of why there can be none.
    fn file(&self, services: &mut Services) -> Option<String> {
        let text: Result<String, Error> = match &self.origin {
            Origin::Ours(timeline) => sim::write_replay(&timeline.replay, &timeline.outcome),
            Origin::Imported { file, .. } => Ok(file.text.clone()),
        };
        text.inspect_err(|why| services.warn(Text::CannotShare(&services.cause(why))))
            .ok()
    }

    fn actions<'a>(&self, services: &Services) -> Vec<Item<'a, Message>> {
        let button = |label, message| Item::button(services.text(label), message);
        let setup = self.recording.setup();
        let mut row = vec![
            button(Text::TakeOver, Message::TakeOver),
            button(Text::Review, Message::Review),
        ];
        if fumen::can_hold(setup.edition.rules()) {
            row.push(button(Text::CopyFumen, Message::CopyFumen));
        }
        row.push(button(Text::Export, Message::Download));
        if services.device.platform == Platform::Browser {
            row.push(button(Text::CopyLink, Message::CopyLink));
        }
        row
    }
}

impl Screen for Viewer {
    type Message = Message;

    fn page<'a>(&'a self, services: &'a Services) -> ScreenPage<'a, Message> {
        let mut page = ScreenPage::new();
        page.stage = Some(Stage::new(|canvas, area| {
            self.draw_game(canvas, area, services)
        }));
        for (seat, name) in self.names().iter().enumerate() {
            if let Some(warning) = self.recording.warning(seat) {
                page.add(
                    Item::note(format!("{name} · {}", services.text(warning))).coloured(DANGER),
                );
            }
        }
        let bar = Item::chart(46.0, |canvas, area| {
            self.draw_bar(canvas, area, services.lang())
        });
        page.row([
            bar.sends(Message::Toggle)
                .steps(Message::StepPiece)
                .scrubs(Message::Seek),
            back_button(Message::Back, services),
        ]);
        let (_, speed) = SPEEDS[self.speed];
        let toggle = if self.is_playing {
            Text::Pause
        } else {
            Text::Play
        };
        page.row([
            Item::button(services.text(Text::PieceBefore), Message::StepPiece(-1)),
            Item::button(services.text(toggle), Message::Toggle),
            Item::button(services.text(Text::PieceAfter), Message::StepPiece(1)),
            Item::choice(String::new(), speed.into(), Message::StepSpeed)
                .sends(Message::CycleSpeed)
                .wide(132.0),
        ]);
        page.row(self.actions(services));
        if let Some(stored) = &self.stored {
            let pin = if stored.is_pinned {
                Text::Unpin
            } else {
                Text::Pin
            };
            page.row([
                Item::button(services.text(pin), Message::TogglePin),
                Item::button(services.text(Text::Delete), Message::Delete),
            ]);
        }
        page
    }

    fn handle(&mut self, message: Message, services: &mut Services) -> Go {
        match message {
            Message::Back => return Go::Back,
            Message::Toggle => self.toggle(),
            Message::StepPiece(step) => self.step_piece(step),
            Message::StepSpeed(step) => {
                self.speed = self
                    .speed
                    .saturating_add_signed(step as isize)
                    .min(SPEEDS.len() - 1)
            }
            Message::CycleSpeed => self.speed = (self.speed + 1) % SPEEDS.len(),
            Message::Seek(share) => {
                let time = f64::from(share) * self.recording.length() as f64;
                self.seek_quarters(4 * time.round() as Millis);
            }
            Message::TakeOver => return self.take_over(services),
            Message::Review => {
                return Review::open(self.recording.clone(), self.names().to_vec(), services);
            }
            Message::CopyFumen => {
                sharing::copy_fumen(fumen::of_recording(&*self.recording, 0), services)
            }
            Message::Download => {
                let name = format!(
                    "fangkuai-{}-{}.json",
                    self.recording.setup().edition.name(),
                    services.store.host.stamp()
                );
                if let Some(text) = self.file(services) {
                    services.request(Request::Download { name, text });
                }
            }
            Message::CopyLink => {
                if let Some(text) = self.file(services) {
                    sharing::copy_link(&text, services);
                }
            }
            Message::TogglePin => {
                if let Some(stored) = &self.stored {
                    services.store.set_pinned(&stored.entry, !stored.is_pinned);
                    self.refresh(services);
                }
            }
            Message::Delete => {
                if let Some(stored) = &self.stored {
                    return Go::open(Confirm::DeleteReplay(stored.entry.clone().into()));
                }
            }
        }
        Go::Stay
    }

    fn press(&mut self, key: KeyPress, _: Option<Message>, services: &mut Services) -> Option<Go> {
        let Source::Key(pressed) = key.source else {
            return None;
        };
        let message = match pressed {
            Key::Space | Key::P if key.repeats => return Some(Go::Stay),
            Key::Space | Key::P => Message::Toggle,
            Key::Comma => Message::StepPiece(-1),
            Key::Period => Message::StepPiece(1),
            Key::Minus => Message::StepSpeed(-1),
            Key::Equal => Message::StepSpeed(1),
            Key::Home => Message::Seek(0.0),
            Key::End => Message::Seek(1.0),
            _ => return None,
        };
        Some(self.handle(message, services))
    }

    fn tick(&mut self, passed: Millis, _: &mut Services) {
        if self.is_playing {
            let (speed, _) = SPEEDS[self.speed];
            self.seek_quarters(self.quarters + passed * speed);
            self.is_playing = self.time() < self.recording.length();
        }
    }

    fn wake(&self, _: &Services) -> Option<Millis> {
        self.is_playing.then_some(0)
    }

    fn rest(&mut self, _: &mut Services) {
        self.is_playing = false;
    }

    fn refresh(&mut self, services: &mut Services) {
        let stored = self
            .stored
            .take()
            .filter(|stored| services.store.replays().contains(&stored.entry));
        self.stored = stored.map(|stored| StoredReplay::new(stored.entry, services));
    }

    fn copy(&self, services: &mut Services) -> Go {
        sharing::copy_board(self.play.well(), services);
        Go::Stay
    }

    fn other_game(&self) -> Option<&Setup> {
        Some(self.recording.setup())
    }
}
