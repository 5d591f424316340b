//! The commands for live play: the relay, and the bot in a room.

use super::bot::{self, BotLine, write_replay};
use super::commands::{Failure, cannot_read, print, print_json};
use crate::app::Content;
use crate::bot::{Bot, NODES_PER_FRAME};
use crate::error::Error;
use crate::game::Millis;
use crate::net::{Address, Room, RoomOptions, SocketEvent, SocketId, State, new_room_code};
use crate::platform::native::files::random;
use crate::platform::native::server::{Options, Server};
use crate::platform::native::socket::Socket;
use crate::platform::native::{hosting, warn};
use crate::play::{Driver, Player, Replay, Session};
use crate::words::{Lang, Text};
use serde::Serialize;
use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

const FRAME: Duration = Duration::from_millis(16);
/// Two bots on the same pieces could cancel each other's attacks for ever, so after this long they tire.
const FRESH: Millis = 20_000;
const TIREDNESS_STEP: Millis = 400;

pub fn serve(
    listen: &str,
    page: Option<&Path>,
    is_behind_proxy: bool,
    lang: Lang,
) -> Result<(), Failure> {
    let page = match page {
        Some(path) => Some(hosting::read_page(path).map_err(|why| cannot_read(path, why))?),
        None => hosting::find_page(),
    };
    let server = Server::bind(listen)?;
    let address = server.address.to_string();
    let mut news = lang.text(Text::Relaying(&address));
    if page.is_some() {
        news = format!("{news}\n{}", lang.text(Text::ServingThePage(&address)));
    }
    // A relay goes on whether or not anyone reads this.
    let _ = print(&news);
    let options = Options {
        page: page.map(Into::into),
        is_behind_proxy,
        ..Options::default()
    };
    server.run(options, std::future::pending::<()>());
    Ok(())
}

/// A room, with a real socket and the real time.
struct RoomClient {
    room: Room,
    socket: Socket,
    events: Receiver<(SocketId, SocketEvent)>,
    started: Instant,
    next_frame: Instant,
}

impl RoomClient {
    fn new(address: Address, terms: RoomOptions) -> RoomClient {
        let (post, events) = mpsc::channel();
        RoomClient {
            room: Room::new(address, terms, [random(), random()]),
            socket: Socket::new(move |id, event| drop(post.send((id, event)))),
            events,
            started: Instant::now(),
            next_frame: Instant::now(),
        }
    }

    fn now(&self) -> Millis {
        self.started.elapsed().as_millis() as Millis
    }

    fn frame(&mut self, session: Option<&mut Session>) {
        for (id, event) in self.events.try_iter() {
            self.room.hear(id, event);
        }
        self.room.update(self.now(), session);
        self.room.take_events();
        for command in self.room.take_commands() {
            self.socket.execute(command);
        }
        std::thread::sleep(self.next_frame.saturating_duration_since(Instant::now()));
        self.next_frame = Instant::now() + FRAME;
    }

    /// Returns the round, with the bot in the first seat.
    fn play_a_round(&mut self, strength: u8, seed: u64) -> Result<Replay, Error> {
        let edition = self.room.terms.edition;
        let player = Player {
            driver: Driver::Bot(strength),
            ..Player::default()
        };
        let setup = loop {
            self.frame(None);
            if let Some(setup) = self.room.take_start() {
                break setup;
            }
            match self.room.state() {
                State::Closed(why) => return Err(why),
                _ if self.room.terms.edition != edition => {
                    return Err(Error::RoomPlays(self.room.terms.edition.name()));
                }
                State::Waiting(_) => self.room.get_ready(player, seed),
                _ => {}
            }
        };
        let mut bot = Bot::new(0, strength, seed ^ u64::from(self.room.is_host()));
        let meets_a_bot = setup.players[1].driver != Driver::Friend;
        let mut session = Session::new(setup.of_seat(0));
        let zero = self.now() + setup.mode.countdown;
        loop {
            session.advance(self.now() - zero);
            if meets_a_bot {
                bot.tiredness = ((session.clock() - FRESH).max(0) / TIREDNESS_STEP) as usize;
            }
            bot.drive(&mut session, NODES_PER_FRAME);
            session.take_events();
            self.frame(Some(&mut session));
            if let Some(replay) = self.room.take_result() {
                return Ok(replay);
            }
        }
    }

    /// The friend needs the round's last keys to see it end.
    fn leave(&mut self) {
        while !self.room.has_been_heard() {
            self.frame(None);
        }
        self.room.leave(None);
        self.frame(None);
        self.socket.finish();
    }
}

#[derive(Serialize)]
struct RoundLine {
    #[serde(flatten)]
    well: BotLine,
    /// Its own side, and the winner's, as in the replay.
    seat: &'static str,
    winner: &'static str,
    forfeit: bool,
}

pub fn bot(options: &bot::Options, address: &str, lang: Lang) -> Result<(), Failure> {
    let edition = options.edition;
    let terms =
        RoomOptions::of(edition, options.rules).ok_or(Error::NoGameOfTwo(edition.name()))?;
    let code = new_room_code([random(), random()]);
    let address = match Content::of_text(address) {
        Ok(Content::Room(_)) | Err(_) => Address::read(address, &code)?,
        Ok(other) => return Err(other.misplaced().into()),
    };
    let url = address.url();
    if url.ends_with(&code) {
        warn(&lang.text(Text::RoomIsAt(&address.link())));
    }
    let mut client = RoomClient::new(address, terms);
    let round = client.play_a_round(options.strength, options.seed());
    let ending = client.room.state();
    client.leave();
    let mut replay = round.map_err(|why| why.within(&url))?;
    // Whoever was first in the room is on the left, so that two bots write the same file.
    let seat = usize::from(!client.room.is_host());
    if seat == 1 {
        replay = replay.mirrored();
    }
    let outcome = replay.outcome();
    let recorded = write_replay(options.record.as_deref(), &replay, &outcome);
    print_json(&RoundLine {
        well: BotLine::of(&outcome, seat),
        seat: bot::SIDES[seat],
        winner: bot::winner(&outcome),
        forfeit: replay.forfeit.is_some(),
    })?;
    match (ending, replay.forfeit) {
        (State::Closed(why), Some(forfeit)) if forfeit.seat == seat => {
            return Err(why.within(&url).into());
        }
        (State::Closed(why), Some(_)) => warn(&lang.error(&why)),
        _ => {}
    }
    Ok(recorded?)
}
