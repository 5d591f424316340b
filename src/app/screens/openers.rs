//! The openers, each with a picture of its first payoff.

use crate::app::playing::Playing;
use crate::app::screen::{Go, Screen, titled};
use crate::app::services::Services;
use crate::block::Kind;
use crate::frame::paint::theme::{GOOD, NIGHT, TEXT};
use crate::frame::paint::{Canvas, Rect, rect};
use crate::frame::{Look, draw_tile};
use crate::game::Tile;
use crate::openers::{OPENERS, Opener};
use crate::train::{Course, RUNS_TO_LEARN, Training};
use crate::ui::{Item, Page};
use crate::words::Text;

const PICTURE_ROWS: u32 = 8;

pub struct Openers {
    training: Training,
}

#[derive(Clone)]
pub enum Message {
    Back,
    Learn(usize),
}

impl Openers {
    pub fn new(training: Training) -> Openers {
        Openers { training }
    }
}

fn draw_opener(canvas: &mut Canvas, area: Rect, opener: &Opener, look: Look) {
    let with_a_spin = opener.stages.iter().find(|stage| !stage.spin.is_empty());
    let stage = with_a_spin.unwrap_or(&opener.stages[0]);
    canvas.fill(area, NIGHT);
    let area = area.inset(3.0).fit((10.0, PICTURE_ROWS as f32));
    let size = area.w / 10.0;
    for (cells, tile) in [(stage.stack, Tile::Grey), (stage.spin, Tile::Of(Kind::T))] {
        for (x, column) in cells.0.into_iter().enumerate() {
            for y in (0..PICTURE_ROWS).filter(|y| column >> y & 1 == 1) {
                let place = rect(
                    area.x + size * x as f32,
                    area.bottom() - size * (y + 1) as f32,
                    size,
                    size,
                );
                draw_tile(canvas, place, tile, look);
            }
        }
    }
}

impl Screen for Openers {
    type Message = Message;

    fn page<'a>(&'a self, services: &'a Services) -> Page<'a, Message> {
        let lang = services.lang();
        let mut page = titled(services.text(Text::Openers), Message::Back, services);
        page.row(OPENERS.iter().enumerate().map(|(number, opener)| {
            let run = self.training.run(opener.key()).min(RUNS_TO_LEARN);
            let label = match run {
                0 => opener.name(lang).into(),
                _ => format!("{}  {run}/{RUNS_TO_LEARN}", opener.name(lang)),
            };
            Item::card(label, opener.about(lang).into(), move |canvas, area| {
                draw_opener(canvas, area, opener, services.look())
            })
            .coloured(if run == RUNS_TO_LEARN { GOOD } else { TEXT })
            .sends(Message::Learn(number))
        }));
        page
    }

    fn handle(&mut self, message: Message, services: &mut Services) -> Go {
        match message {
            Message::Back => Go::Back,
            Message::Learn(number) => Go::play(Playing::train(Course::Opener(number), services)),
        }
    }
}
