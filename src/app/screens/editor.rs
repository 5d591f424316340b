//! A board, a queue and a hold, to be painted and then played, coached, solved or copied.

use crate::app::playing::Solo;
use crate::app::screen::{Go, KeyPress, Screen};
use crate::app::services::Services;
use crate::app::{Content, sharing};
use crate::block::Kind;
use crate::editions::Edition;
use crate::formats::{fumen, sim};
use crate::frame::paint::theme::{CARD, EDGE, MUTED, NIGHT};
use crate::frame::paint::{Canvas, Ink, Point, Rect, rect};
use crate::frame::{cell_rect, draw_centred, draw_tile};
use crate::game::{Start, Tile};
use crate::play::Setup;
use crate::train::{Course, Training};
use crate::ui::{Item, Key, Pointer, PointerPhase, ScreenPage, Source, Stage, cycle};
use crate::words::Text;

const COLUMNS: usize = 10;
/// A higher stack would leave a piece no way in.
const MAX_ROWS: usize = 18;
/// The rows in view grow with the stack, so that on a phone the cells are as large as they can be.
const FEWEST_ROWS: usize = 8;
const LONGEST_QUEUE: usize = 16;
const QUEUE_HEIGHT: f32 = 34.0;

pub struct Editor {
    /// From the floor up.
    rows: Vec<[Tile; COLUMNS]>,
    queue: Vec<Kind>,
    hold: Option<Kind>,
    /// What the pointer that is down is painting, and where it last was.
    stroke: Option<(u64, Tile, Point)>,
    /// What Clear or a paste has just replaced.
    replaced: Option<Start>,
}

#[derive(Clone)]
pub enum Message {
    Point(Pointer, Rect),
    Add(Kind),
    Remove,
    StepHold(i32),
    Mirror,
    Clear,
    Undo,
    Play { is_coached: bool },
    Solve,
    Copy,
    Paste,
}

fn mirrored(kind: Kind) -> Kind {
    match kind {
        Kind::J => Kind::L,
        Kind::L => Kind::J,
        Kind::S => Kind::Z,
        Kind::Z => Kind::S,
        symmetric => symmetric,
    }
}

impl Editor {
    /// With the position that it was left with.
    pub fn new(training: &Training) -> Editor {
        let line = sim::read_line(&training.board)
            .ok()
            .filter(|line| line.replay.setup.edition == Edition::Modern);
        Editor::of(&line.map(|line| line.replay.setup.start).unwrap_or_default())
    }

    fn replace_with(&mut self, start: &Start) {
        let replaced = Some(self.start());
        *self = Editor {
            replaced,
            ..Editor::of(start)
        };
    }

    fn of(start: &Start) -> Editor {
        let mut editor = Editor {
            rows: start
                .board
                .iter()
                .rev()
                .map(|row| std::array::from_fn(|x| row[x]))
                .collect(),
            queue: start
                .pieces
                .iter()
                .take(LONGEST_QUEUE)
                .map(|piece| piece.kind)
                .collect(),
            hold: start.hold,
            stroke: None,
            replaced: None,
        };
        editor.fit_rows();
        editor
    }

    fn height(&self) -> usize {
        let top = self
            .rows
            .iter()
            .rposition(|row| *row != [Tile::Empty; COLUMNS]);
        top.map_or(0, |top| top + 1)
    }

    fn fit_rows(&mut self) {
        let rows = (self.height() + 2).clamp(FEWEST_ROWS, MAX_ROWS);
        self.rows.resize(rows, [Tile::Empty; COLUMNS]);
    }

    fn start(&self) -> Start {
        Start {
            board: self.rows[..self.height()]
                .iter()
                .rev()
                .map(|row| row.to_vec())
                .collect(),
            pieces: self.queue.iter().map(|&kind| kind.into()).collect(),
            hold: self.hold,
            level: 1,
            ..Start::default()
        }
    }

    fn keep(&self, services: &mut Services) {
        let setup = Setup {
            start: self.start(),
            ..Setup::plain(Edition::Modern, 0)
        };
        services
            .store
            .change_training(|training| training.board = sim::write_moves(&setup, &[], ()));
    }

    fn board_area(&self, stage: Rect) -> Rect {
        let room = rect(
            stage.x,
            stage.y + QUEUE_HEIGHT,
            stage.w,
            stage.h - QUEUE_HEIGHT,
        );
        room.inset(8.0)
            .fit((COLUMNS as f32, self.rows.len() as f32))
    }

    fn tile_at(&mut self, (x, y): Point, area: Rect) -> Option<&mut Tile> {
        let size = area.w / COLUMNS as f32;
        let row = self.rows.get_mut(((area.bottom() - y) / size) as usize)?;
        row.get_mut(((x - area.x) / size) as usize)
            .filter(|_| area.contains((x, y)))
    }

    /// A stroke that begins on an empty cell fills, and one that begins on a filled cell empties.
    fn paint(&mut self, pointer: Pointer, area: Rect) {
        if pointer.phase == PointerPhase::Down {
            let first = self.tile_at(pointer.at, area).map(|tile| *tile);
            let paint = first.map(|tile| {
                if tile == Tile::Empty {
                    Tile::Grey
                } else {
                    Tile::Empty
                }
            });
            self.stroke = paint.map(|paint| (pointer.id, paint, pointer.at));
        }
        let Some((id, paint, from)) = self.stroke.filter(|&(id, ..)| id == pointer.id) else {
            return;
        };
        // A quick drag skips cells between one report and the next.
        let parts = 2 * MAX_ROWS;
        for share in (0..=parts).map(|part| part as f32 / parts as f32) {
            let at = (
                from.0 + (pointer.at.0 - from.0) * share,
                from.1 + (pointer.at.1 - from.1) * share,
            );
            if let Some(tile) = self.tile_at(at, area) {
                *tile = paint;
            }
        }
        self.stroke = Some((id, paint, pointer.at)).filter(|_| !pointer.phase.is_last());
    }

    fn draw(&self, canvas: &mut Canvas, stage: Rect, services: &Services) {
        let area = self.board_area(stage);
        let size = area.w / COLUMNS as f32;
        canvas.card(area.inset(-3.0), 6.0, EDGE);
        canvas.fill(area, NIGHT);
        for (y, row) in (0..).zip(self.rows.iter().rev()) {
            for (x, &tile) in (0..).zip(row) {
                let place = cell_rect((area.x, area.y), size, (y, x));
                canvas.fill(place.inset(1.0), CARD);
                draw_tile(canvas, place, tile, services.look());
            }
        }
        let strip = rect(
            stage.x + 12.0,
            area.y - QUEUE_HEIGHT - 4.0,
            stage.w - 24.0,
            QUEUE_HEIGHT,
        );
        if self.queue.is_empty() {
            canvas.label(
                strip,
                &services.text(Text::AboutEditor),
                Ink::new(13.0, MUTED),
            );
        }
        let width = (strip.w / self.queue.len() as f32).min(44.0);
        let mut slot = Rect {
            x: strip.centre().0 - width * self.queue.len() as f32 / 2.0,
            w: width,
            ..strip
        };
        for &kind in &self.queue {
            let block = Edition::Modern.rules().preview(kind.into());
            draw_centred(
                canvas,
                slot,
                width / 4.6,
                block,
                Tile::Of(kind),
                services.look(),
            );
            slot.x += width;
        }
    }

    fn mirror(&mut self) {
        for row in &mut self.rows {
            row.reverse();
            for tile in row {
                if let Tile::Of(kind) = tile {
                    *kind = mirrored(*kind);
                }
            }
        }
        self.queue = self.queue.iter().copied().map(mirrored).collect();
        self.hold = self.hold.map(mirrored);
    }
}

impl Screen for Editor {
    type Message = Message;

    fn page<'a>(&'a self, services: &'a Services) -> ScreenPage<'a, Message> {
        let button = |label, message| Item::button(services.text(label), message);
        let add = |&kind: &Kind| Item::button(kind.letter().into(), Message::Add(kind));
        let hold = self.hold.map_or("–".into(), |kind| kind.letter().into());
        let mut page = ScreenPage::new();
        page.stage = Some(
            Stage::new(|canvas, area| self.draw(canvas, area, services))
                .takes_pointers(Message::Point),
        );
        page.row(Kind::ALL[..4].iter().map(add));
        page.row(
            Kind::ALL[4..]
                .iter()
                .map(add)
                .chain([button(Text::Delete, Message::Remove)]),
        );
        page.row([
            Item::choice(services.text(Text::Hold), hold, Message::StepHold),
            Item::back_button(services.text(Text::Back)),
        ]);
        page.row([
            button(Text::Mirror, Message::Mirror),
            match self.replaced {
                Some(_) => button(Text::Undo, Message::Undo),
                None => button(Text::ClearBoard, Message::Clear),
            },
            button(Text::CopyFumen, Message::Copy),
            button(Text::Paste, Message::Paste),
        ]);
        page.row([
            button(Text::PlayIt, Message::Play { is_coached: false }),
            button(Text::AskTheCoach, Message::Play { is_coached: true }),
            button(Text::AskTheSolver, Message::Solve),
        ]);
        page
    }

    fn handle(&mut self, message: Message, services: &mut Services) -> Go {
        let is_an_edit = !matches!(message, Message::Clear | Message::Paste | Message::Solve);
        match message {
            Message::Play { is_coached } => {
                return Go::play_on_top(Solo::practise(self.start(), is_coached, services));
            }
            Message::Solve if self.queue.is_empty() => {
                services.tell(Text::SolverNeedsAQueue);
            }
            Message::Solve => {
                return Go::drill(Course::Solve(self.start().into()), services);
            }
            Message::Copy => return self.copy(services),
            Message::Paste => services.ask_for_text(Text::PasteFumen, ""),
            Message::Point(pointer, stage) => {
                let was_painting = self.stroke.is_some();
                self.paint(pointer, self.board_area(stage));
                if self.stroke.is_some() || !was_painting {
                    return Go::Stay;
                }
            }
            Message::Add(kind) => self
                .queue
                .extend(Some(kind).filter(|_| self.queue.len() < LONGEST_QUEUE)),
            Message::Remove => {
                self.queue.pop();
            }
            Message::StepHold(step) => {
                let choices: Vec<Option<Kind>> =
                    [None].into_iter().chain(Kind::ALL.map(Some)).collect();
                self.hold = cycle(&choices, self.hold, step);
            }
            Message::Mirror => self.mirror(),
            Message::Clear => self.replace_with(&Start::default()),
            Message::Undo => *self = Editor::of(&self.replaced.take().unwrap_or(self.start())),
        }
        if is_an_edit {
            self.replaced = None;
        }
        self.fit_rows();
        self.keep(services);
        Go::Stay
    }

    /// A piece's letter adds it to the queue.
    fn press(&mut self, key: KeyPress, _: Option<Message>, services: &mut Services) -> Option<Go> {
        let Source::Key(pressed) = key.source else {
            return None;
        };
        let typed = services.device.keyboard.meaning(pressed);
        let is_its_letter = |kind: &Kind| Key::named(&kind.letter().to_string()) == Some(typed);
        let message = match Kind::ALL.into_iter().find(is_its_letter) {
            Some(kind) => Message::Add(kind),
            None if pressed == Key::Backspace => Message::Remove,
            None => return None,
        };
        Some(self.handle(message, services))
    }

    fn paste(&mut self, text: &str, services: &mut Services) -> Go {
        match Content::of_text(text) {
            Ok(Content::Fumen(lesson)) if lesson.start.board.len() > MAX_ROWS => {
                services.warn(Text::TooHighForTheEditor(MAX_ROWS))
            }
            Ok(Content::Fumen(lesson)) => {
                self.replace_with(&lesson.start_with_hold());
                self.keep(services);
            }
            _ => return sharing::paste(text, services),
        }
        Go::Stay
    }

    fn copy(&self, services: &mut Services) -> Go {
        sharing::copy_fumen(fumen::of_position(&self.start()), services);
        Go::Stay
    }
}
