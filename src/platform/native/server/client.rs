//! One player's WebSocket, at the relay's end.

use super::Counted;
use crate::net::message::Refusal;
use crate::net::relay::{BURST, MIN_COST, Port};
use crate::platform::native::socket::{close, config};
use futures_util::{SinkExt, StreamExt};
use hyper::upgrade::OnUpgrade;
use hyper_util::rt::TokioIo;
use std::cell::Cell;
use std::net::IpAddr;
use std::rc::Rc;
use std::time::Duration;
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};
use tokio::time::timeout;
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::protocol::Role;
use tokio_tungstenite::tungstenite::{Error, Message};

/// A client with more than this waiting for it, or that takes nothing for so long, has stopped reading.
const MAX_WAITING: usize = 2 * BURST;
const SEND_TIME: Duration = Duration::from_secs(5);

/// What waits to be written to a client.
pub struct Queue {
    texts: UnboundedSender<String>,
    waiting: Rc<Cell<usize>>,
}

fn cost(text: &str) -> usize {
    text.len().max(MIN_COST)
}

impl Port for Queue {
    fn send(&mut self, text: &str) -> bool {
        self.waiting.update(|waiting| waiting + cost(text));
        self.waiting.get() <= MAX_WAITING && self.texts.send(text.into()).is_ok()
    }
}

pub(super) async fn serve(upgrade: OnUpgrade, room: String, address: IpAddr, counted: Rc<Counted>) {
    let Ok(stream) = upgrade.await else {
        return;
    };
    let mut socket =
        WebSocketStream::from_raw_socket(TokioIo::new(stream), Role::Server, Some(config())).await;
    let (texts, mut queued) = unbounded_channel();
    let waiting = Rc::new(Cell::new(0));
    let queue = Queue {
        texts,
        waiting: waiting.clone(),
    };
    let shared = &counted.shared;
    let id = shared.relay().connect(&room, address, queue);
    loop {
        tokio::select! {
            // What waits goes first, so that a refusal is written before anything more is read.
            biased;
            text = queued.recv() => {
                let Some(text) = text else { break };
                waiting.update(|waiting| waiting - cost(&text));
                if !matches!(timeout(SEND_TIME, socket.send(Message::text(text))).await, Ok(Ok(()))) {
                    break;
                }
            }
            frame = socket.next() => match frame {
                Some(Ok(Message::Text(text))) => shared.relay().hear(id, &text),
                Some(Ok(Message::Ping(bytes) | Message::Pong(bytes))) => {
                    shared.relay().charge(id, bytes.len());
                }
                Some(Ok(Message::Binary(_)) | Err(Error::Capacity(_))) => shared.relay().refuse(id, Refusal::Message),
                _ => break,
            },
        }
    }
    shared.relay().disconnect(id);
    close(socket).await;
}
