//! Loads `fangkuai serve` with rooms of fast players, beside the same players connected to each other with no relay.
//!
//! Usage: taskset -c 1 relay PROGRAM [ROOMS [SECONDS [RATE]]]. The relay gets core 0.
//! docs/figures.md gives the method.

use futures_util::{SinkExt, StreamExt};
use std::cell::RefCell;
use std::io::{BufRead, BufReader};
use std::net::{Ipv4Addr, SocketAddr};
use std::process::{Command, Stdio};
use std::rc::Rc;
use std::time::Duration;
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::task::{LocalSet, spawn_local};
use tokio::time::{Instant, sleep_until};
use tokio_tungstenite::WebSocketStream;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::{Role, WebSocketConfig};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;
type Socket = WebSocketStream<TcpStream>;

/// Messages a second. The game gathers keys for 50 ms, so no player sends more.
const HIGHEST_RATE: u32 = 20;
const SAYS: &str = r#"[{"press":[61234,"L"]},{"release":[61260,1234]},{"clock":61280}]"#;

/// How each player sends.
#[derive(Clone, Copy)]
struct Pace {
    seconds: u64,
    messages: u64,
    between: Duration,
}

#[derive(Default)]
struct Tally {
    sent: usize,
    /// Of each message that arrived in its turn.
    delays: Vec<Duration>,
}

fn config() -> Option<WebSocketConfig> {
    Some(WebSocketConfig::default().read_buffer_size(4096))
}

/// Each room comes from a loopback address of its own, so that the relay runs with its usual limits.
async fn dial(server: SocketAddr, room: u32) -> Result<TcpStream> {
    let socket = TcpSocket::new_v4()?;
    socket.bind((Ipv4Addr::from_bits(0x7F01_0000 + room), 0).into())?;
    let stream = socket.connect(server).await?;
    stream.set_nodelay(true)?;
    Ok(stream)
}

async fn through_relay(relay: SocketAddr, rooms: u32) -> Result<Vec<Socket>> {
    let mut sockets = Vec::new();
    for player in 0..2 * rooms {
        let url = format!("ws://{relay}/room{}", player / 2);
        let stream = dial(relay, player / 2).await?;
        let (mut socket, _) =
            tokio_tungstenite::client_async_with_config(url, stream, config()).await?;
        let hello = format!(r#"{{"hello":{{"version":1,"secret":"{player:032}"}}}}"#);
        socket.send(Message::text(hello)).await?;
        socket.next().await.ok_or("no seat")??;
        sockets.push(socket);
    }
    Ok(sockets)
}

async fn direct(rooms: u32) -> Result<Vec<Socket>> {
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    let mut sockets = Vec::new();
    for room in 0..rooms {
        let one = dial(listener.local_addr()?, room).await?;
        let (other, _) = listener.accept().await?;
        other.set_nodelay(true)?;
        sockets.push(Socket::from_raw_socket(one, Role::Client, config()).await);
        sockets.push(Socket::from_raw_socket(other, Role::Server, config()).await);
    }
    Ok(sockets)
}

fn field(text: &str, name: &str) -> Option<u64> {
    text.split_once(name)?.1.split(',').next()?.parse().ok()
}

async fn play(
    mut socket: Socket,
    zero: Instant,
    mut next: Instant,
    pace: Pace,
    tally: Rc<RefCell<Tally>>,
) {
    let messages = pace.messages;
    let mut sent = 0;
    let mut heard = 0;
    let give_up = next + pace.between * messages as u32 + Duration::from_secs(3);
    while next < give_up && (sent < messages || heard < messages) {
        tokio::select! {
            () = sleep_until(next) => {
                next += pace.between;
                if sent < messages {
                    let now = zero.elapsed().as_micros();
                    let packet = format!(r#"{{"pass":{{"first":{sent},"heard":{heard},"sent_at":{now},"echo":{now},"says":{SAYS}}}}}"#);
                    // One that fails is counted as lost.
                    let _ = socket.send(Message::text(packet)).await;
                    sent += 1;
                }
            }
            frame = socket.next() => {
                let Some(Ok(Message::Text(text))) = frame else { break };
                if field(&text, "\"first\":") == Some(heard) && let Some(then) = field(&text, "\"sent_at\":") {
                    tally.borrow_mut().delays.push(zero.elapsed() - Duration::from_micros(then));
                    heard += 1;
                }
            }
        }
    }
    tally.borrow_mut().sent += messages as usize;
    // Closing now could cut off what the other player has yet to read.
    sleep_until(give_up).await;
}

fn percentile(delays: &mut [Duration], share: usize) -> Duration {
    delays.sort();
    let place = delays.len().saturating_sub(1) * share / 100;
    delays.get(place).copied().unwrap_or(Duration::MAX)
}

async fn measure(name: &str, sockets: Vec<Socket>, pace: Pace) -> Result<()> {
    let tally = Rc::new(RefCell::new(Tally::default()));
    let players = sockets.len() as u32;
    let zero = Instant::now();
    let mut games = Vec::new();
    for (player, socket) in (0..).zip(sockets) {
        let first = zero + pace.between + pace.between * player / players;
        games.push(spawn_local(play(socket, zero, first, pace, tally.clone())));
    }
    for game in games {
        game.await?;
    }
    let Tally { sent, mut delays } = tally.take();
    let took = zero.elapsed().as_secs_f64() - 3.0;
    let lost = sent - delays.len();
    // A machine that stalls now and then spoils the whole minute's figure, but not this one.
    let a_second = (sent / pace.seconds as usize).max(1);
    let mut each_second: Vec<Duration> = delays
        .chunks_mut(a_second)
        .map(|second| percentile(second, 99))
        .collect();
    let usual = percentile(&mut each_second, 50);
    let [median, p99] = [50, 99].map(|share| percentile(&mut delays, share));
    println!(
        "| {name} | {sent} in {took:.1} s | {lost} | {median:.2?} | {p99:.2?} | {usual:.2?} |"
    );
    Ok(())
}

async fn compare(relay: SocketAddr, rooms: u32, pace: Pace) -> Result<()> {
    println!(
        "| {rooms} rooms | Sent | Lost | Median | 99th percentile | The same in the median second |\n|---|---|---|---|---|---|"
    );
    measure("No relay", direct(rooms).await?, pace).await?;
    measure(
        "Through the relay",
        through_relay(relay, rooms).await?,
        pace,
    )
    .await
}

fn main() -> Result<()> {
    let mut arguments = std::env::args().skip(1);
    let program = arguments.next().ok_or("name the game's program")?;
    let rooms = arguments.next().map_or(Ok(1000), |rooms| rooms.parse())?;
    let seconds = arguments.next().map_or(Ok(60), |seconds| seconds.parse())?;
    let rate = arguments
        .next()
        .map_or(Ok(HIGHEST_RATE), |rate| rate.parse())?;
    if seconds == 0 || rate == 0 {
        return Err("the seconds and the rate must be 1 or more".into());
    }
    let pace = Pace {
        seconds,
        messages: seconds * u64::from(rate),
        between: Duration::from_secs(1) / rate,
    };
    let mut relay = Command::new("taskset")
        .args(["-c", "0", &program])
        .args(["--lang", "en", "serve", "--listen", "127.0.0.1:0"])
        .stdout(Stdio::piped())
        .spawn()?;
    let mut run = || -> Result<()> {
        let mut news = String::new();
        BufReader::new(relay.stdout.as_mut().ok_or("no output")?).read_line(&mut news)?;
        let address = news.split('/').nth(2).ok_or("no address")?.parse()?;
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?;
        LocalSet::new().block_on(&runtime, compare(address, rooms, pace))?;
        let about = |file: &str| std::fs::read_to_string(format!("/proc/{}/{file}", relay.id()));
        let status = about("status")?;
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
        let busy: f64 = about("schedstat")?
            .split(' ')
            .next()
            .unwrap_or("")
            .parse()?;
        println!("The relay's peak memory: {}", peak.unwrap_or("").trim());
        println!("Its share of a core: {:.0}%", busy / 1e7 / seconds as f64);
        Ok(())
    };
    let outcome = run();
    relay.kill()?;
    relay.wait()?;
    outcome
}
