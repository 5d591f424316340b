//! A player's WebSocket, on a thread of its own, so that the network never holds up a frame.

use super::server::runtime;
use crate::error::Error;
use crate::net::message::MAX_BYTES;
use crate::net::{SocketCommand, SocketEvent, SocketId};
use futures_util::{SinkExt, StreamExt};
use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};
use tokio::io::{self, AsyncRead, AsyncReadExt, AsyncWrite, AsyncWriteExt};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::time::timeout;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::tungstenite::{self, Message};
use tokio_tungstenite::{WebSocketStream, connect_async_with_config};

/// By then the room has given the socket up.
const PATIENCE: Duration = Duration::from_secs(6);
const CLOSING_TIME: Duration = Duration::from_millis(500);
const MAX_UNREAD: u64 = 1 << 20;

/// For both ends. The usual buffers are 128 KiB each, which a relay cannot spare for every player.
pub fn config() -> WebSocketConfig {
    WebSocketConfig::default()
        .read_buffer_size(MAX_BYTES)
        .write_buffer_size(0)
        .max_write_buffer_size(4 * MAX_BYTES)
        .max_frame_size(Some(MAX_BYTES))
        .max_message_size(Some(MAX_BYTES))
}

/// Reads on for a moment, because closing with anything unread can lose what was last written.
pub async fn close(mut socket: WebSocketStream<impl AsyncRead + AsyncWrite + Unpin>) {
    let closing = async {
        let _ = socket.close(None).await;
        // Past a frame that was too long, only the bare stream can still be read.
        let stream = socket.get_mut();
        let _ = stream.shutdown().await;
        let _ = io::copy(&mut stream.take(MAX_UNREAD), &mut io::sink()).await;
    };
    let _ = timeout(CLOSING_TIME, closing).await;
}

type Post = Arc<dyn Fn(SocketId, SocketEvent) + Send + Sync>;

pub struct Socket {
    post: Post,
    /// Dropping it closes the socket, after what has been sent.
    texts: Option<UnboundedSender<String>>,
    thread: Option<JoinHandle<()>>,
}

impl Socket {
    /// `post` is told of everything that happens to it.
    pub fn new(post: impl Fn(SocketId, SocketEvent) + Send + Sync + 'static) -> Socket {
        Socket {
            post: Arc::new(post),
            texts: None,
            thread: None,
        }
    }

    pub fn execute(&mut self, command: SocketCommand) {
        match command {
            SocketCommand::Open(id, url) => self.open(id, url),
            SocketCommand::Send(text) => drop(self.texts.as_ref().map(|texts| texts.send(text))),
            SocketCommand::Close => self.texts = None,
        }
    }

    fn open(&mut self, id: SocketId, url: String) {
        let (texts, queued) = unbounded_channel();
        let post = self.post.clone();
        self.texts = Some(texts);
        self.thread = Some(std::thread::spawn(move || {
            let ending = match runtime() {
                Ok(runtime) => runtime.block_on(talk(&url, queued, |event| post(id, event))),
                Err(error) => SocketEvent::Failed(error.into()),
            };
            post(id, ending);
        }));
    }

    /// Gives the last words a moment to leave, before the program ends.
    pub fn finish(&mut self) {
        self.texts = None;
        let start = Instant::now();
        let is_busy = || {
            self.thread
                .as_ref()
                .is_some_and(|thread| !thread.is_finished())
        };
        while is_busy() && start.elapsed() < CLOSING_TIME {
            std::thread::sleep(Duration::from_millis(5));
        }
    }
}

/// Returns how it ended.
async fn talk(
    url: &str,
    mut queued: UnboundedReceiver<String>,
    post: impl Fn(SocketEvent),
) -> SocketEvent {
    // The well-kept TLS crates need a C compiler or a -dev package.
    if url.starts_with("wss:") {
        return SocketEvent::Failed(Error::DesktopHasNoTls);
    }
    let mut socket = match timeout(
        PATIENCE,
        connect_async_with_config(url, Some(config()), true),
    )
    .await
    {
        Ok(Ok((socket, _))) => socket,
        Ok(Err(tungstenite::Error::Http(response))) if response.status() == 429 => {
            return SocketEvent::Failed(Error::RelayIsBusy);
        }
        // A proxy answers with an error of its own while the relay behind it is down.
        _ => return SocketEvent::Closed,
    };
    post(SocketEvent::Opened);
    loop {
        tokio::select! {
            text = queued.recv() => {
                let Some(text) = text else { break };
                if !matches!(timeout(PATIENCE, socket.send(Message::text(text))).await, Ok(Ok(()))) {
                    break;
                }
            }
            frame = socket.next() => match frame {
                Some(Ok(Message::Text(text))) => post(SocketEvent::Heard(text.to_string())),
                Some(Ok(Message::Ping(_) | Message::Pong(_))) => {}
                _ => break,
            },
        }
    }
    close(socket).await;
    SocketEvent::Closed
}
