//! A relay and its players on a made-up network, whose delays, jitter and drops all come from a seed.

use super::relay::{ClientId, Port, Relay};
use super::{SocketCommand, SocketEvent, SocketId};
use crate::game::{Millis, Rng};
use std::cell::RefCell;
use std::collections::VecDeque;
use std::net::IpAddr;
use std::rc::Rc;

/// What the relay has sent. The relay has closed the connection when it no longer shares this.
type Sent = Rc<RefCell<Vec<String>>>;

impl Port for Sent {
    fn send(&mut self, text: &str) -> bool {
        self.borrow_mut().push(text.into());
        true
    }
}

struct Socket {
    player: usize,
    id: SocketId,
    room: String,
    client: Option<(ClientId, Sent)>,
    /// On their way to the relay and from it, each with the time at which it arrives.
    up: VecDeque<(Millis, SocketEvent)>,
    down: VecDeque<(Millis, SocketEvent)>,
}

pub struct Network {
    pub relay: Relay<Sent>,
    /// Each way between a player and the relay takes up to this long.
    pub max_delay: Millis,
    sockets: Vec<Socket>,
    /// Each player can reach nothing until this time.
    cut_until: [Millis; 3],
    rng: Rng,
    now: Millis,
}

impl Network {
    pub fn new(seed: u64, max_delay: Millis) -> Network {
        Network {
            relay: Relay::new(),
            max_delay,
            sockets: Vec::new(),
            cut_until: [0; 3],
            rng: Rng(seed),
            now: 0,
        }
    }

    fn arrival(&mut self) -> Millis {
        self.now + self.max_delay - self.rng.pick(self.max_delay as usize / 2 + 1) as Millis
    }

    pub fn execute(&mut self, player: usize, command: SocketCommand) {
        let arrival = self.arrival();
        let socket = self
            .sockets
            .iter_mut()
            .rfind(|socket| socket.player == player);
        let event = match &command {
            SocketCommand::Send(text) => SocketEvent::Heard(text.clone()),
            SocketCommand::Open(..) | SocketCommand::Close => SocketEvent::Closed,
        };
        if let Some(socket) = socket {
            socket.up.push_back((arrival, event));
        }
        if let SocketCommand::Open(id, url) = command {
            self.sockets.push(Socket {
                player,
                id,
                room: url.rsplit('/').next().unwrap_or_default().into(),
                client: None,
                up: VecDeque::from([(arrival, SocketEvent::Opened)]),
                down: VecDeque::new(),
            });
        }
    }

    /// What is on its way is lost. A silent cut tells neither end.
    pub fn cut(&mut self, player: usize, length: Millis, is_silent: bool) {
        self.cut_until[player] = self.now + length;
        for socket in self
            .sockets
            .iter_mut()
            .filter(|socket| socket.player == player)
        {
            socket.up.clear();
            socket.down.clear();
            let client = socket.client.take();
            if !is_silent {
                socket.down.push_back((self.now, SocketEvent::Closed));
                if let Some((id, _)) = client {
                    self.relay.disconnect(id);
                }
            }
        }
    }

    /// Runs the relay up to a time, and returns what has reached each player by then.
    pub fn run(&mut self, now: Millis) -> Vec<(usize, SocketId, SocketEvent)> {
        self.now = now;
        self.relay.set_time(now);
        for i in 0..self.sockets.len() {
            while let Some((_, event)) = self.sockets[i]
                .up
                .pop_front_if(|(arrival, _)| *arrival <= now)
            {
                self.reach_relay(i, event);
            }
        }
        self.relay.tick();
        let mut events = Vec::new();
        for i in 0..self.sockets.len() {
            let arrival = self.arrival();
            let socket = &mut self.sockets[i];
            if let Some((_, sent)) = &socket.client {
                socket.down.extend(
                    sent.take()
                        .into_iter()
                        .map(|text| (arrival, SocketEvent::Heard(text))),
                );
            }
            if socket
                .client
                .take_if(|(_, sent)| Rc::strong_count(sent) == 1)
                .is_some()
            {
                socket.down.push_back((arrival, SocketEvent::Closed));
            }
            while let Some((_, event)) = socket.down.pop_front_if(|(arrival, _)| *arrival <= now) {
                events.push((socket.player, socket.id, event));
            }
        }
        self.sockets
            .retain(|socket| socket.client.is_some() || socket.up.len() + socket.down.len() > 0);
        events
    }

    fn reach_relay(&mut self, i: usize, event: SocketEvent) {
        let arrival = self.arrival();
        let socket = &mut self.sockets[i];
        match (event, &socket.client) {
            (SocketEvent::Opened, _) if self.now < self.cut_until[socket.player] => {
                socket.down.push_back((arrival, SocketEvent::Closed))
            }
            (SocketEvent::Opened, _) => {
                let sent = Sent::default();
                let address = IpAddr::from([127, 0, 0, 1 + socket.player as u8]);
                socket.client = Some((
                    self.relay.connect(&socket.room, address, sent.clone()),
                    sent,
                ));
                socket.down.push_back((arrival, SocketEvent::Opened));
            }
            (SocketEvent::Heard(text), Some((id, _))) => self.relay.hear(*id, &text),
            (SocketEvent::Closed, Some((id, _))) => self.relay.disconnect(*id),
            _ => {}
        }
    }
}
