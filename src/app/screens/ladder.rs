//! The ladder of ranked opponents.

use crate::app::playing::Solo;
use crate::app::screen::{Go, Screen, titled};
use crate::app::services::Services;
use crate::frame::paint::theme::{ACCENT, EDGE, GOLD, MUTED};
use crate::frame::paint::{Canvas, Ink, Rect, rect};
use crate::game::Millis;
use crate::jobs::Job;
use crate::play::Rank;
use crate::ui::{Item, ScreenPage};
use crate::words::Text;

pub struct Ladder {
    reached: Rank,
    /// Why the player starts there, until they have played.
    remark: Option<Text<'static>>,
    /// The rounds won and lost, in a match that is under way.
    tally: Option<[u32; 2]>,
    updating: Job<bool>,
}

#[derive(Clone)]
pub enum Message {
    Climb,
}

impl Ladder {
    pub fn new(services: &mut Services) -> Ladder {
        let mut ladder = Ladder {
            reached: Rank::default(),
            remark: None,
            tally: None,
            updating: services.store.updating_figures(),
        };
        ladder.find_place(services);
        ladder
    }

    fn find_place(&mut self, services: &mut Services) {
        self.reached = services.ladder_rank();
        let unfinished = services.ladder_match();
        self.tally = unfinished.map(|save| save.replay.setup.tally(&save.play));
        self.remark = if services.settings.ladder.is_some() {
            None
        } else if services.imported_rank().is_some() {
            Some(Text::RankFromMatches)
        } else {
            Some(Text::RankFromNothing)
        };
    }

    /// A step for each rank, as high as its attack. Those that have been passed are lit.
    fn draw_steps(&self, canvas: &mut Canvas, area: Rect) {
        let ranks = Rank::all();
        let width = area.w / ranks.len() as f32;
        let highest = ranks[ranks.len() - 1].rates().apm.sqrt();
        let floor = area.bottom() - 8.0;
        for (place, rank) in ranks.into_iter().enumerate() {
            let height = (area.h - 44.0) * (rank.rates().apm.sqrt() / highest) as f32;
            let step = rect(
                area.x + width * place as f32 + 1.5,
                floor - height,
                width - 3.0,
                height,
            );
            let colour = match rank {
                _ if rank == self.reached => GOLD,
                _ if rank < self.reached => ACCENT,
                _ => EDGE,
            };
            canvas.card(step, 3.0, colour);
            let name_at = |size: f32| {
                rect(
                    step.centre().0 - size,
                    step.y - size - 6.0,
                    2.0 * size,
                    size,
                )
            };
            if rank == self.reached {
                canvas.label(name_at(18.0), rank.name(), Ink::new(18.0, GOLD).bold());
            } else if rank.name().len() == 1 && place.abs_diff(self.reached.into()) > 1 {
                canvas.label(name_at(13.0), rank.name(), Ink::new(13.0, MUTED));
            }
        }
    }
}

fn add_rates(page: &mut ScreenPage<Message>, rank: Rank, services: &Services) {
    let rates = rank.rates();
    page.row([
        Item::figure(
            services.text(Text::PiecesPerSecond),
            format!("{:.2}", rates.pps),
        ),
        Item::figure(
            services.text(Text::AttackPerMinute),
            format!("{:.1}", rates.apm),
        ),
        Item::figure(services.text(Text::VersusScore), format!("{:.1}", rates.vs)),
    ]);
}

impl Screen for Ladder {
    type Message = Message;

    fn page<'a>(&'a self, services: &'a Services) -> ScreenPage<'a, Message> {
        let entry =
            |title, about| Item::entry(services.text(title), services.text(about), String::new());
        let climb = match self.tally {
            Some([left, right]) => Text::GoOnWithTheMatch { left, right },
            None => Text::PlayRank(self.reached.name()),
        };
        let mut page = titled(services.text(Text::Ladder), services);
        page.add(Item::chart(140.0, |canvas, area| {
            self.draw_steps(canvas, area)
        }));
        page.add(
            entry(climb, Text::AboutPlayLadder)
                .coloured(GOLD)
                .sends(Message::Climb),
        );
        if let Some(remark) = self.remark {
            page.add(Item::note(services.text(remark)));
        }
        add_rates(&mut page, self.reached, services);
        page.add(Item::note(services.text(Text::RankIsNoRating)));
        page
    }

    fn handle(&mut self, message: Message, services: &mut Services) -> Go {
        match message {
            Message::Climb => Go::play(Solo::on_the_ladder(services)),
        }
    }

    fn tick(&mut self, _: Millis, services: &mut Services) {
        if self.updating.run() == Some(true) {
            self.find_place(services);
        }
    }

    fn wake(&self, _: &Services) -> Option<Millis> {
        self.updating.wake()
    }
}
