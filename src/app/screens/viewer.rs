//! Watching a replay.

use super::{Review, Screen};
use crate::app::context::{Context, Request, Venue};
use crate::app::input::Source;
use crate::app::page::{Item, Page, Use};
use crate::frame::paint::theme::*;
use crate::frame::paint::{Canvas, Ink, Rect, rect};
use crate::frame::{self, Look, View, clock};
use crate::fumen;
use crate::game::{Event, Millis};
use crate::play::{Happening, Playback, Replay, Setup, Timeline};
use crate::sim::{self, Line, Match, link};

/// Speeds in quarters.
const SPEEDS: [Millis; 6] = [1, 2, 4, 8, 16, 32];

pub struct Viewer {
    timeline: Timeline,
    in_match: Match,
    playback: Playback,
    recent: Vec<Happening>,
    /// The time in quarters of a millisecond, so that slow motion loses none.
    quarters: Millis,
    speed: usize,
    playing: bool,
}

impl Viewer {
    pub fn open(replay: Replay, in_match: Match, context: &mut Context) {
        let timeline = Timeline::new(replay);
        let playback = timeline.seek(0);
        context.open(Viewer {
            timeline,
            in_match,
            playback,
            recent: Vec::new(),
            quarters: 0,
            speed: 2,
            playing: true,
        });
    }

    pub fn open_line(line: Line, context: &mut Context) {
        if let Some(field) = line.unexpected(&line.replay.outcome()) {
            context.tell(
                format!("录像的结果与它记下的不符：{field}"),
                format!("This replay's keys do not lead to the {field} that it records"),
            );
        }
        Viewer::open(line.replay, line.in_match, context);
    }

    fn time(&self) -> Millis {
        self.quarters / 4
    }

    fn seek(&mut self, time: Millis) {
        self.quarters = 4 * time.clamp(0, self.timeline.end);
        self.playback = self.timeline.seek(self.time());
        self.recent.clear();
    }

    fn step_piece(&mut self, step: i32) {
        let locks = &self.timeline.locks;
        let now = self.time();
        let time = match step {
            1.. => locks
                .get(locks.partition_point(|&time| time <= now))
                .copied()
                .unwrap_or(self.timeline.end),
            _ => locks[..locks.partition_point(|&time| time < now)]
                .last()
                .copied()
                .unwrap_or(0),
        };
        self.playing = false;
        self.seek(time);
    }

    fn toggle(&mut self) {
        self.playing ^= true;
        if self.time() >= self.timeline.end {
            self.seek(0);
        }
    }

    fn step_speed(&mut self, step: i32) {
        self.speed = self
            .speed
            .saturating_add_signed(step as isize)
            .min(SPEEDS.len() - 1);
    }

    fn draw_game(&self, canvas: &mut Canvas, area: Rect, context: &Context) {
        let setup = &self.timeline.replay.setup;
        let play = &self.playback.play;
        let look = Look {
            touch: false,
            narrow: area.w < 0.72 * area.h,
            ..context.look()
        };
        let tally =
            [0, 1].map(|seat| self.in_match.tally[seat] + u32::from(play.winner() == Some(seat)));
        let view = View::of(setup.edition, play, context.lang());
        let view = View {
            look,
            recent: &self.recent,
            in_match: Match {
                tally,
                ..self.in_match
            },
            speed: setup.start.level,
            ..view
        };
        let (size, _) = frame::size(setup.edition, setup.players, look.narrow);
        canvas.picture(area.inset(6.0).fit(size), size, |canvas| {
            frame::draw(canvas, &view)
        });
    }

    fn draw_bar(&self, canvas: &mut Canvas, area: Rect) {
        let track = rect(area.x, area.y + 28.0, area.w, 6.0);
        let ink = Ink::new(12.0, MUTED);
        let done = track.w * self.time() as f32 / self.timeline.end.max(1) as f32;
        canvas.text(
            (area.x, area.y + 8.0),
            &clock(self.time(), 1),
            Ink::new(12.0, TEXT),
        );
        canvas.text(
            (area.right(), area.y + 8.0),
            &clock(self.timeline.end, 1),
            ink.right(),
        );
        canvas.card(track, 3.0, EDGE);
        canvas.card(Rect { w: done, ..track }, 3.0, ACCENT);
        canvas.card(
            rect(track.x + done - 7.0, track.y - 4.0, 14.0, 14.0),
            7.0,
            TEXT,
        );
    }

    fn share(&self, context: &mut Context, request: impl FnOnce(String) -> Request) -> bool {
        let replay = &self.timeline.replay;
        match sim::write_replay(replay, self.in_match, &replay.outcome()) {
            Ok(text) => context.requests.push(request(text)),
            Err(why) => {
                context.tell(why.clone(), why);
                return false;
            }
        }
        true
    }

    fn actions<'a>(&self, context: &Context) -> impl Iterator<Item = Item<'a>> {
        let lang = context.lang();
        let setup = &self.timeline.replay.setup;
        let in_browser = context.venue == Venue::Browser;
        let take_over = Item::button(lang.pick("从这里接管", "Take over")).with(
            |this: &mut Viewer, context, _| match this.playback.play.is_over() {
                true => context.toast(
                    "这里已经结束，请先后退",
                    "The game is over here: go back a little first",
                ),
                false => context.take_over(
                    this.timeline.replay.cut(this.playback.mark()),
                    this.in_match,
                ),
            },
        );
        let review = Item::button(lang.pick("复盘", "Review"));
        let review = review.with(|this: &mut Viewer, context, _| {
            Review::open(this.timeline.replay.clone(), context)
        });
        let copy_fumen = Item::button(lang.pick("复制 fumen", "Copy fumen")).with(
            |this: &mut Viewer, context, _| {
                if let Ok(fumen) = fumen::of_replay(&this.timeline.replay) {
                    context.copy_fumen(fumen);
                }
            },
        );
        let download =
            Item::button(lang.pick("下载", "Download")).with(|this: &mut Viewer, context, _| {
                let name = format!(
                    "fangkuai-{}-{}.json",
                    this.timeline.replay.setup.edition.name(),
                    context.store.host.stamp()
                );
                this.share(context, |text| Request::Download { name, text });
            });
        let copy_link = Item::button(lang.pick("复制链接", "Copy link")).with(
            |this: &mut Viewer, context, _| {
                if this.share(context, |text| Request::CopyLink(link::encode(&text))) {
                    context.toast("链接已复制", "Link copied");
                }
            },
        );
        let offered = [
            true,
            setup.players == 1,
            setup.edition.rules().has_attack(),
            in_browser,
            in_browser,
        ];
        let all = [take_over, review, copy_fumen, download, copy_link];
        all.into_iter()
            .zip(offered)
            .filter_map(|(item, offered)| offered.then_some(item))
    }
}

impl Screen for Viewer {
    fn page<'a>(&'a self, context: &'a Context) -> Page<'a> {
        let lang = context.lang();
        let mut page = Page {
            stage: Some(Box::new(|canvas, area| {
                self.draw_game(canvas, area, context)
            })),
            ..Page::default()
        };
        let bar = Item::picture(46.0, |canvas, area| self.draw_bar(canvas, area)).with(
            |this: &mut Viewer, _, used| match used {
                Use::Choose => this.toggle(),
                Use::Step(step) => this.step_piece(step),
                Use::Scrub(share) => {
                    this.seek((f64::from(share) * this.timeline.end as f64).round() as Millis)
                }
            },
        );
        page.row([bar, Item::back(lang)]);
        let speed = ["¼", "½", "1", "2", "4", "8"][self.speed];
        let toggle = if self.playing {
            lang.pick("暂停", "Pause")
        } else {
            lang.pick("播放", "Play")
        };
        page.row([
            Item::button(lang.pick("上一块", "◀ Piece"))
                .with(|this: &mut Viewer, _, _| this.step_piece(-1)),
            Item::button(toggle).with(|this: &mut Viewer, _, _| this.toggle()),
            Item::button(lang.pick("下一块", "Piece ▶"))
                .with(|this: &mut Viewer, _, _| this.step_piece(1)),
            Item::choice("", format!("×{speed}"))
                .wide(132.0)
                .with(|this: &mut Viewer, _, used| match used {
                    Use::Step(step) => this.step_speed(step),
                    _ => this.speed = (this.speed + 1) % SPEEDS.len(),
                }),
        ]);
        page.row(self.actions(context));
        page
    }

    fn key(&mut self, source: Source, is_down: bool, _: usize, _: &mut Context) -> bool {
        match source.key_name() {
            _ if !is_down => return false,
            "Space" | "P" => self.toggle(),
            "Comma" => self.step_piece(-1),
            "Period" => self.step_piece(1),
            "Minus" => self.step_speed(-1),
            "Equal" => self.step_speed(1),
            "Home" => self.seek(0),
            "End" => self.seek(self.timeline.end),
            _ => return false,
        }
        true
    }

    fn tick(&mut self, passed: Millis, _: &mut Context) {
        if self.playing {
            self.quarters =
                (self.quarters + passed * SPEEDS[self.speed]).min(4 * self.timeline.end);
            let time = self.time();
            let recent = &mut self.recent;
            recent.retain(|happening| time - happening.time < 2000);
            self.playback
                .run(&self.timeline.replay, time, |_, happening| {
                    recent.extend(matches!(happening.event, Event::Locked(_)).then_some(happening));
                });
            self.playing = time < self.timeline.end;
        }
        if !self.playing {
            self.recent.clear();
        }
    }

    fn is_moving(&self) -> bool {
        self.playing || !self.recent.is_empty()
    }

    fn rest(&mut self) {
        self.playing = false;
    }

    fn setup(&self) -> Option<&Setup> {
        Some(&self.timeline.replay.setup)
    }
}
