//! What the relay refuses.

use crate::net::message::{MAX_BYTES, VERSION};
use crate::net::relay::{ClientId, MAX_ROOMS, MAX_SEATS_PER_ADDRESS, Relay};
use std::cell::RefCell;
use std::net::IpAddr;
use std::rc::Rc;

type Sent = Rc<RefCell<Vec<String>>>;

fn hello(version: u64, secret: usize) -> String {
    format!(r#"{{"hello":{{"version":{version},"secret":"{secret:032}"}}}}"#)
}

fn connect(relay: &mut Relay<Sent>, room: &str, address: usize) -> (ClientId, Sent) {
    let sent = Sent::default();
    let address = IpAddr::from((0x7F00_0001 + address as u32).to_be_bytes());
    (relay.connect(room, address, sent.clone()), sent)
}

fn join(relay: &mut Relay<Sent>, room: &str, address: usize) -> (ClientId, Sent) {
    let (id, sent) = connect(relay, room, address);
    relay.hear(id, &hello(VERSION, id as usize));
    (id, sent)
}

/// The last thing said to a client whose connection has been closed.
fn last_word(sent: &Sent) -> Option<String> {
    (Rc::strong_count(sent) == 1).then(|| sent.borrow().last().cloned().unwrap_or_default())
}

fn refused(why: &str) -> Option<String> {
    Some(format!(r#"{{"refused":"{why}"}}"#))
}

#[test]
fn another_version_and_anything_but_the_protocol_are_refused() {
    let mut relay = Relay::new();
    let (id, sent) = connect(&mut relay, "a", 0);
    relay.hear(id, r#"{"hello":{"version":2,"new":[]}}"#);
    assert_eq!(last_word(&sent), refused("version"));
    let long = format!(r#"{{"pass":"{}"}}"#, "x".repeat(MAX_BYTES));
    for text in [
        "",
        r#""gone""#,
        r#"{"pass":1,"seated":0}"#,
        &hello(VERSION, 9),
        &long,
    ] {
        let (_, friend) = join(&mut relay, "a", 0);
        let (id, sent) = join(&mut relay, "A", 0);
        relay.hear(id, text);
        assert_eq!(last_word(&sent), refused("message"));
        assert_eq!(
            *friend.borrow(),
            [r#"{"seated":0}"#, r#""together""#, r#""gone""#]
        );
        relay.hear(id - 1, r#""bye""#);
        assert!(relay.holds_nothing());
    }
}

#[test]
fn a_flood_is_cut_off_and_the_fastest_play_is_not() {
    let mut relay = Relay::new();
    let (id, sent) = join(&mut relay, "a", 0);
    for time in 0..6000 {
        relay.set_time(10 * time);
        relay.hear(id, r#"{"pass":0}"#);
    }
    assert_eq!(last_word(&sent), None);
    for _ in 0..513 {
        relay.hear(id, r#""beat""#);
    }
    assert_eq!(last_word(&sent), refused("message"));
}

#[test]
fn rooms_and_the_seats_of_one_address_run_out() {
    let mut relay = Relay::new();
    for room in 0..MAX_SEATS_PER_ADDRESS {
        let (id, _) = join(&mut relay, &room.to_string(), 0);
        relay.disconnect(id);
    }
    assert_eq!(last_word(&join(&mut relay, "more", 0).1), refused("busy"));
    for room in MAX_SEATS_PER_ADDRESS..MAX_ROOMS {
        assert_eq!(
            last_word(&join(&mut relay, &room.to_string(), room).1),
            None
        );
    }
    assert_eq!(last_word(&join(&mut relay, "more", 1).1), refused("busy"));
    assert_eq!(last_word(&join(&mut relay, "40", 1).1), None);
    for time in [5000, 16_000] {
        relay.set_time(time);
        relay.tick();
    }
    assert!(relay.holds_nothing());
}

#[test]
fn nobody_stays_for_ever() {
    let mut relay = Relay::new();
    let (mute, mute_sent) = connect(&mut relay, "a", 0);
    let clients = ["alone", "pair", "pair"].map(|room| join(&mut relay, room, 0));
    let mut closed_at = [None; 4];
    for second in 1..=12 * 3600 {
        relay.set_time(1000 * second);
        relay.charge(mute, 0);
        for (id, _) in &clients {
            relay.hear(*id, r#""beat""#);
        }
        relay.tick();
        let all = [&mute_sent, &clients[0].1, &clients[1].1, &clients[2].1];
        for (closed_at, sent) in closed_at.iter_mut().zip(all) {
            *closed_at = closed_at.or(last_word(sent).map(|_| second));
        }
    }
    assert_eq!(closed_at, [5, 1800, 43_200, 43_200].map(Some));
    assert_eq!(last_word(&clients[0].1), refused("idle"));
    assert!(relay.holds_nothing());
}
