//! The relay on a real port: HTTP for the page, and a WebSocket for each player.

mod client;

use crate::error::Error;
use crate::game::Millis;
use crate::net::relay::Relay;
use crate::net::{PORT, is_room_code};
use client::Queue;
use http_body_util::Full;
use hyper::body::{Bytes, Incoming};
use hyper::header::{self, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, Response, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use std::cell::{RefCell, RefMut};
use std::collections::HashMap;
use std::convert::Infallible;
use std::io::{self, Write};
use std::net::{IpAddr, Ipv6Addr, SocketAddr, ToSocketAddrs};
use std::rc::Rc;
use std::time::{Duration, Instant};
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::runtime::{self, Runtime};
use tokio::task::{LocalSet, spawn_local};
use tokio_tungstenite::tungstenite::handshake::server::create_response_with_body;

const MAX_CONNECTIONS: usize = 10_000;
const MAX_CONNECTIONS_PER_ADDRESS: usize = 64;
const MAX_HEADER_BYTES: usize = 16 << 10;
const HEADER_TIME: Duration = Duration::from_secs(5);
const PAGE_TIME: Duration = Duration::from_secs(60);
/// The system would otherwise hold megabytes for a client that has stopped reading.
const SOCKET_BUFFER: u32 = 64 << 10;
const TICK: Duration = Duration::from_millis(200);
/// By this the page knows that it came from a relay, without asking.
const MARK: &str = "fangkuai_relay=1; Max-Age=600; SameSite=Lax";

#[derive(Default)]
pub struct Options {
    pub page: Option<Bytes>,
    /// A client's address is then the last in `X-Forwarded-For`.
    pub is_behind_proxy: bool,
    /// Only the local network is answered.
    pub is_local: bool,
}

pub struct Server {
    pub address: SocketAddr,
    runtime: Runtime,
    listener: TcpListener,
}

/// What every connection shares. They all run on one thread.
struct Shared {
    options: Options,
    relay: RefCell<Relay<Queue>>,
    connections: RefCell<HashMap<IpAddr, usize>>,
    started: Instant,
}

/// A connection's place in the count, for as long as it lives.
struct Counted {
    shared: Rc<Shared>,
    address: IpAddr,
}

pub fn runtime() -> io::Result<Runtime> {
    runtime::Builder::new_current_thread().enable_all().build()
}

/// `HOST:PORT`, or either alone. A port alone is on loopback.
fn resolve(text: &str) -> io::Result<SocketAddr> {
    let text = text.trim();
    let found = match text.trim_start_matches(':').parse::<u16>() {
        Ok(port) if !text.starts_with("::") => ("127.0.0.1", port).to_socket_addrs(),
        _ if text.parse::<IpAddr>().is_ok() || !text.contains(':') => {
            (text, PORT).to_socket_addrs()
        }
        _ => text.to_socket_addrs(),
    };
    let best = found?.min_by_key(SocketAddr::is_ipv6);
    best.ok_or(io::ErrorKind::AddrNotAvailable.into())
}

/// One household has a whole IPv6 network of 64 bits.
fn household(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        four => four,
    }
}

pub fn is_local(address: IpAddr) -> bool {
    match address.to_canonical() {
        IpAddr::V4(four) => {
            // 100.64.0.0/10, which private networks such as Tailscale use.
            let is_shared = four.to_bits() >> 22 == 0x6440_0000 >> 22;
            four.is_private() || four.is_loopback() || four.is_link_local() || is_shared
        }
        IpAddr::V6(six) => {
            six.is_loopback() || six.is_unique_local() || six.is_unicast_link_local()
        }
    }
}

impl Server {
    pub fn bind(address: &str) -> Result<Server, Error> {
        Server::try_to_bind(address).map_err(|error| Error::CannotListen {
            address: crate::formats::text::printable(address, 80),
            cause: Box::new(error.into()),
        })
    }

    fn try_to_bind(address: &str) -> io::Result<Server> {
        let address = resolve(address)?;
        let runtime = runtime()?;
        let socket = match address {
            SocketAddr::V4(_) => TcpSocket::new_v4()?,
            SocketAddr::V6(_) => TcpSocket::new_v6()?,
        };
        // On Windows this would let another program take the port.
        socket.set_reuseaddr(cfg!(unix))?;
        socket.set_send_buffer_size(SOCKET_BUFFER)?;
        socket.set_recv_buffer_size(SOCKET_BUFFER)?;
        socket.bind(address)?;
        let listener = runtime.block_on(async { socket.listen(1024) })?;
        Ok(Server {
            address: listener.local_addr()?,
            runtime,
            listener,
        })
    }

    /// Until `stop` is done.
    pub fn run(self, options: Options, stop: impl Future) {
        let shared = Rc::new(Shared {
            options,
            relay: RefCell::new(Relay::new()),
            connections: RefCell::default(),
            started: Instant::now(),
        });
        let tasks = LocalSet::new();
        tasks.spawn_local(keep_time(shared.clone()));
        tasks.spawn_local(accept(self.listener, shared));
        tasks.block_on(&self.runtime, stop);
    }
}

impl Shared {
    fn relay(&self) -> RefMut<'_, Relay<Queue>> {
        let mut relay = self.relay.borrow_mut();
        relay.set_time(self.started.elapsed().as_millis() as Millis);
        relay
    }
}

impl Counted {
    /// `None` if there are too many already.
    fn new(shared: &Rc<Shared>, address: IpAddr) -> Option<Counted> {
        let mut connections = shared.connections.borrow_mut();
        let from_there = connections.get(&address).copied().unwrap_or(0);
        let is_too_many =
            from_there >= MAX_CONNECTIONS_PER_ADDRESS && !shared.options.is_behind_proxy;
        // Each connection holds one count of `shared`.
        if is_too_many || Rc::strong_count(shared) > MAX_CONNECTIONS {
            return None;
        }
        connections.insert(address, from_there + 1);
        Some(Counted {
            shared: shared.clone(),
            address,
        })
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        let mut connections = self.shared.connections.borrow_mut();
        if let Some(count @ 2..) = connections.remove(&self.address) {
            connections.insert(self.address, count - 1);
        }
    }
}

async fn keep_time(shared: Rc<Shared>) {
    loop {
        tokio::time::sleep(TICK).await;
        shared.relay().tick();
    }
}

async fn accept(listener: TcpListener, shared: Rc<Shared>) {
    loop {
        let Ok((stream, peer)) = listener.accept().await else {
            // Most likely the system has no file descriptors left, until someone goes.
            tokio::time::sleep(TICK).await;
            continue;
        };
        if shared.options.is_local && !is_local(peer.ip()) {
            continue;
        }
        match Counted::new(&shared, household(peer.ip())) {
            Some(counted) => drop(spawn_local(serve(stream, Rc::new(counted)))),
            None => turn_away(stream),
        }
    }
}

fn turn_away(stream: TcpStream) {
    if let Ok(mut stream) = stream.into_std() {
        let _ = stream.write(
            b"HTTP/1.1 429 Too Many Requests\r\nconnection: close\r\ncontent-length: 0\r\n\r\n",
        );
    }
}

async fn serve(stream: TcpStream, counted: Rc<Counted>) {
    let _ = stream.set_nodelay(true);
    let service =
        service_fn(|request| std::future::ready(Ok::<_, Infallible>(answer(request, &counted))));
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(HEADER_TIME)
        .max_buf_size(MAX_HEADER_BYTES)
        .serve_connection(TokioIo::new(stream), service)
        .with_upgrades();
    let _ = tokio::time::timeout(PAGE_TIME, connection).await;
}

fn answer(request: Request<Incoming>, counted: &Rc<Counted>) -> Response<Full<Bytes>> {
    let room = request
        .uri()
        .path()
        .strip_prefix('/')
        .unwrap_or("?")
        .to_owned();
    let is_the_page = matches!(&*room, "" | "index.html") || is_room_code(&room);
    let page = counted.shared.options.page.clone();
    if request.headers().contains_key(header::UPGRADE)
        && is_room_code(&room)
        && let Ok(switching) = create_response_with_body(&request, Full::default)
    {
        let forwarded = forwarded_for(&request).filter(|_| counted.shared.options.is_behind_proxy);
        let address = forwarded.unwrap_or(counted.address);
        let upgrade = hyper::upgrade::on(request);
        spawn_local(client::serve(upgrade, room, address, counted.clone()));
        return switching;
    }
    match (request.method(), page) {
        (&Method::GET | &Method::HEAD, Some(page)) if is_the_page => {
            let mut response = reply(StatusCode::OK, "text/html; charset=utf-8", page);
            response
                .headers_mut()
                .insert(header::SET_COOKIE, HeaderValue::from_static(MARK));
            response
        }
        (&Method::GET | &Method::HEAD, _) => {
            let text = "This is a Fangkuai relay, with no page here. In the game: Play a friend, then Join.\n";
            reply(StatusCode::NOT_FOUND, "text/plain", text.into())
        }
        _ => reply(StatusCode::METHOD_NOT_ALLOWED, "text/plain", Bytes::new()),
    }
}

/// The proxy adds the address that it saw after any that the client made up.
fn forwarded_for(request: &Request<Incoming>) -> Option<IpAddr> {
    let header = request
        .headers()
        .get_all("x-forwarded-for")
        .iter()
        .next_back()?;
    let last = header.to_str().ok()?.rsplit(',').next()?;
    last.trim().parse().ok().map(household)
}

fn reply(status: StatusCode, kind: &'static str, body: Bytes) -> Response<Full<Bytes>> {
    let mut response = Response::new(Full::new(body));
    *response.status_mut() = status;
    for (name, value) in [
        (header::CONTENT_TYPE, kind),
        (header::CONNECTION, "close"),
        (header::CACHE_CONTROL, "no-cache"),
        (header::REFERRER_POLICY, "no-referrer"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ] {
        response
            .headers_mut()
            .insert(name, HeaderValue::from_static(value));
    }
    response
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_port_alone_is_on_loopback() {
        for (text, address) in [
            ("81", "127.0.0.1:81"),
            (":81", "127.0.0.1:81"),
            ("0.0.0.0", "0.0.0.0:7878"),
            ("::1", "[::1]:7878"),
            ("[::]:5", "[::]:5"),
        ] {
            assert_eq!(resolve(text).unwrap().to_string(), address);
        }
    }

    #[test]
    fn a_host_answers_only_private_addresses_and_a_household_is_one_address() {
        let address = |text: &str| text.parse().unwrap();
        for text in [
            "10.1.2.3",
            "192.168.0.9",
            "100.100.1.1",
            "::ffff:172.16.0.1",
            "fd00::1",
        ] {
            assert!(is_local(address(text)), "{text}");
        }
        for text in ["192.0.2.1", "100.128.0.1", "2001:db8::1"] {
            assert!(!is_local(address(text)), "{text}");
        }
        assert_eq!(
            household(address("2001:db8::1")),
            household(address("2001:db8::5:6:7:8"))
        );
        assert_ne!(
            household(address("::ffff:10.0.0.1")),
            household(address("::ffff:10.0.0.2"))
        );
    }
}
