//! Two whole apps in a room, on the made-up network.

use super::*;
use crate::formats::sim::{self, Report};
use crate::net::simulation::Network;
use crate::net::{Invitation, State};

const LINK: &str = "http://192.168.1.5:7878/";

struct Pair {
    rigs: [Rig; 2],
    network: Network,
    now: Millis,
}

impl Rig {
    fn state(&self) -> Option<State> {
        self.app.services.room().map(|room| room.state())
    }

    fn tally(&self) -> [u32; 2] {
        self.app.services.room().unwrap().wins
    }

    /// The latest first.
    fn kept_rounds(&self) -> Vec<crate::play::Replay> {
        let store = &self.app.services.store;
        let files = self
            .replays()
            .into_iter()
            .map(|entry| store.read_replay(&entry).unwrap());
        files
            .map(|file| sim::read_file(&file).unwrap().replay)
            .collect()
    }
}

impl Pair {
    /// A desktop that hosts, and a page that has not yet joined.
    fn hosting(clicks: &str) -> Pair {
        let mut host = Rig::on_platform(Platform::Desktop, &Memory::default(), "");
        host.keys("Escape");
        host.clicks(clicks);
        let code = host.requests.iter().find_map(|request| match request {
            Request::Host(code) => Some(code.clone()),
            _ => None,
        });
        let link = format!("{LINK}{}", code.unwrap());
        let invitation = Invitation {
            own_link: link.clone(),
            other_hosts: vec!["192.168.56.1:7878".into()],
            is_loopback: false,
            link,
            qr_code: Some(
                (0..29)
                    .map(|y| (0..29).map(|x| x * y % 3 == 0).collect())
                    .collect(),
            ),
        };
        host.frame(10, [Input::Hosting(Ok(invitation))]);
        let other = Memory::default();
        other.0.borrow_mut().ticks = 1000;
        let mut pair = Pair {
            rigs: [host, Rig::on(&other, "")],
            network: Network::new(1, 40),
            now: 0,
        };
        pair.wait(500);
        pair
    }

    fn link(&mut self) -> String {
        self.rigs[0].click("Copy link");
        self.rigs[0].copied()
    }

    fn met(clicks: &str) -> Pair {
        let mut pair = Pair::hosting(clicks);
        let link = pair.link();
        pair.rigs[1].frame(10, [Input::Paste(format!("Play me: {link}"))]);
        pair.wait(1000);
        pair
    }

    fn playing() -> Pair {
        let mut pair = Pair::met("Play a friend, Host");
        pair.both("Enter");
        pair.wait(3000);
        assert_eq!(pair.states(), [Some(State::Playing), Some(State::Playing)]);
        pair
    }

    fn both(&mut self, keys: &str) {
        self.rigs.iter_mut().for_each(|rig| rig.keys(keys));
    }

    fn states(&self) -> [Option<State>; 2] {
        self.rigs.each_ref().map(Rig::state)
    }

    fn wait(&mut self, time: Millis) {
        for _ in 0..time / 20 {
            self.now += 20;
            let events = self.network.run(self.now);
            for (player, rig) in self.rigs.iter_mut().enumerate() {
                let own = events.iter().filter(|(to, ..)| *to == player);
                let inputs: Vec<Input> = own
                    .map(|(_, id, event)| Input::Socket(*id, event.clone()))
                    .collect();
                rig.frame(20, inputs);
                for request in rig
                    .requests
                    .extract_if(.., |request| matches!(request, Request::Socket(_)))
                {
                    if let Request::Socket(order) = request {
                        self.network.execute(player, order);
                    }
                }
            }
        }
    }

    fn press_until_it_ends(&mut self, player: usize, key: &str) {
        let rounds = self.rigs[0].replays().len();
        for _ in 0..3000 {
            if self.rigs.iter().all(|rig| rig.replays().len() > rounds) {
                return self.wait(2000);
            }
            self.rigs[player].keys(key);
            self.wait(100);
        }
        panic!("it will not end: {:?}", self.states());
    }

    fn assert_same_last_round(&self) {
        let [ours, theirs] = self.rigs.each_ref().map(|rig| rig.kept_rounds().remove(0));
        assert_eq!(
            Report::of(&ours.outcome()),
            Report::of(&theirs.mirrored().outcome())
        );
    }
}

pub fn each_screen(mut look: impl FnMut(&mut Rig, &str)) {
    look(&mut Pair::hosting("Play a friend, Host").rigs[0], "hosting");
    look(&mut Pair::met("Play a friend, Host").rigs[1], "met");
    let mut pair = Pair::playing();
    pair.both("Left Left Left Space Right Right Space");
    pair.wait(500);
    look(&mut pair.rigs[0], "round");
    pair.rigs[0].keys("Escape");
    look(&mut pair.rigs[0], "menu in a round");
    pair.rigs[0].keys("Escape");
    pair.network.cut(1, 3000, false);
    pair.wait(1000);
    look(&mut pair.rigs[0], "dropped");
    pair.press_until_it_ends(1, "Space");
    look(&mut pair.rigs[0], "won");
    pair.rigs[0].keys("R");
    pair.wait(500);
    look(&mut pair.rigs[0], "waiting for a rematch");
    pair.network.cut(1, 60_000, true);
    pair.wait(20_000);
    look(&mut pair.rigs[1], "cut off");
    let mut pair = Pair::met("Play a friend, A new room, A new room, A new room, Host");
    pair.both("Enter");
    pair.wait(5000);
    look(&mut pair.rigs[1], "live duel");
}

#[test]
fn both_keep_the_same_round_and_a_rematch_takes_one_key_each() {
    let mut pair = Pair::playing();
    assert!(pair.rigs.iter().all(|rig| rig.shows("ping ")));
    for (loser, tally) in [(1, [1, 0]), (0, [1, 1])] {
        pair.press_until_it_ends(loser, "Space");
        pair.assert_same_last_round();
        assert_eq!(
            pair.rigs.each_ref().map(Rig::tally),
            [tally, [tally[1], tally[0]]]
        );
        pair.both("R");
        pair.wait(3000);
        assert_eq!(pair.states(), [Some(State::Playing), Some(State::Playing)]);
        assert!(pair.rigs.iter().all(|rig| rig.app.over.is_empty()));
    }
}

#[test]
fn a_key_acts_at_once_even_with_the_network_down() {
    let mut pair = Pair::playing();
    pair.network.cut(0, 5000, true);
    let column = pair.rigs[0].block().col;
    pair.rigs[0].keys("Left");
    assert_eq!(pair.rigs[0].block().col, column - 1);
}

#[test]
fn neither_a_menu_nor_the_pause_key_nor_looking_away_stalls_a_round() {
    for input in [
        Input::Press(key("Escape")),
        Input::Press(key("P")),
        Input::Unfocus,
    ] {
        let mut pair = Pair::playing();
        pair.rigs[1].frame(10, [input]);
        pair.wait(20);
        let before = pair.rigs[1].play().now();
        pair.wait(5000);
        assert_eq!(pair.rigs[1].play().now(), before + 5000);
        pair.press_until_it_ends(0, "Space");
        pair.assert_same_last_round();
        assert_eq!(pair.rigs[1].tally(), [1, 0]);
    }
}

#[test]
fn the_first_in_the_room_chooses_duel_and_each_keeps_their_own_handling() {
    let mut pair = Pair::met("Play a friend, A new room, A new room, A new room, Host");
    pair.rigs[1].app.services.settings.handling.das = 80;
    pair.both("Enter");
    pair.wait(3000);
    assert!(pair.rigs.iter().all(|rig| rig.game().0 == Edition::Duel));
    pair.press_until_it_ends(1, "Down Down Down");
    pair.assert_same_last_round();
    let players = pair.rigs[0].kept_rounds().remove(0).setup.players;
    assert_eq!([0, 1].map(|seat| players[seat].handling.das), [167, 80]);
}

#[test]
fn a_round_can_be_reviewed_while_the_room_stays_open() {
    let mut pair = Pair::playing();
    pair.press_until_it_ends(0, "Space");
    pair.rigs[0].keys("V");
    pair.wait(3000);
    assert!(pair.rigs[0].screen().name.ends_with("Study"));
    assert_eq!(pair.states()[1], Some(State::Waiting([false, false])));
    pair.rigs[0].clicks("Take over, Leave the room");
    pair.wait(500);
    assert!(pair.rigs[0].setup().is_solo());
    assert!(pair.rigs[0].state().is_none());
    assert!(pair.rigs[1].shows("Your friend has left"));
}

#[test]
fn leaving_or_closing_forfeits_and_stops_the_relay() {
    for closes in [false, true] {
        let mut pair = Pair::playing();
        pair.both("Space");
        pair.wait(500);
        if closes {
            pair.rigs[0].frame(10, [Input::Close]);
        } else {
            pair.rigs[0].keys("Escape");
            pair.rigs[0].clicks("Leave the room, Leave the room");
        }
        pair.wait(2000);
        pair.assert_same_last_round();
        assert_eq!(pair.rigs[1].tally(), [1, 0]);
        assert!(pair.rigs[1].shows("Your friend has left the room"));
        assert!(pair.rigs[0].requests.contains(&Request::StopHosting));
        assert!(pair.network.relay.holds_nothing());
    }
}

#[test]
fn a_room_leaves_the_game_that_was_in_play_to_go_back_to() {
    let mut pair = Pair::hosting("Play a friend, Host");
    pair.rigs[1].keys("Down Down Left");
    let id = pair.rigs[1].app.visit().game;
    let link = pair.link();
    pair.rigs[1].frame(10, [Input::Paste(link)]);
    pair.wait(1000);
    pair.both("Enter");
    pair.wait(3000);
    assert!(pair.rigs[1].is_a::<Online>());
    assert_ne!(
        pair.rigs[1].app.services.store.state_of(id),
        crate::store::SaveState::Nothing
    );
}

#[test]
fn an_address_can_be_typed_and_a_bad_one_is_named() {
    let mut pair = Pair::hosting("Play a friend, Host");
    let link = pair.link();
    let guest = &mut pair.rigs[1];
    guest.keys("Escape");
    guest.clicks("Play a friend, Join");
    let type_in = |rig: &mut Rig, text: &str| {
        for typed in text.chars() {
            let source = Key::named(&typed.to_string()).map(Source::Key);
            let mut inputs: Vec<Input> = source.map(Input::Press).into_iter().collect();
            inputs.push(Input::Typed(typed));
            inputs.extend(source.map(Input::Release));
            rig.frame(10, inputs);
        }
    };
    type_in(guest, "a@b");
    guest.keys("Enter");
    assert!(guest.shows("is not an address"));
    guest.keys("Backspace Backspace Backspace");
    type_in(guest, &link["http://".len()..].to_uppercase());
    guest.keys("Enter");
    pair.wait(1000);
    assert!(pair.rigs.iter().all(|rig| rig.shows("Your friend is here")));
}

#[test]
fn escape_before_anyone_comes_stops_the_relay() {
    let mut pair = Pair::hosting("Play a friend, Host");
    assert!(pair.rigs[0].shows(LINK));
    assert!(!pair.rigs[0].requests.contains(&Request::StopHosting));
    pair.rigs[0].keys("Escape");
    pair.wait(500);
    assert!(pair.rigs[0].requests.contains(&Request::StopHosting));
    assert!(pair.network.relay.holds_nothing());
}

#[test]
fn a_round_as_it_was_released_opens_whole() {
    let file = include_bytes!("../../../tests/formats/4/remote.json");
    let line = sim::read_file(file).unwrap();
    assert_eq!(line.check(&line.replay.outcome()), Ok(()));
    assert!(line.replay.setup.is_remote);
    assert!(!line.replay.arrivals.is_empty());
}

impl Pair {
    /// The guest's page goes for a second and a half, and comes back.
    fn reload_the_guest(&mut self) {
        self.rigs[1].frame(0, [Input::Unload]);
        let seat = self.rigs[1]
            .requests
            .iter()
            .rev()
            .find_map(|request| match request {
                Request::SaveSeat(seat) => Some(seat.clone()),
                _ => None,
            });
        self.wait(1500);
        let guest = &mut self.rigs[1];
        guest.memory.0.borrow_mut().unix_time += 1;
        let launch = Launch {
            seat,
            ..Launch::default()
        };
        guest.app = App::new(Rc::new(guest.memory.clone()), Platform::Browser, launch);
        guest.app.resize((525.0, 660.0), 1.0);
        guest.now = 0;
        self.wait(1500);
    }
}

#[test]
fn a_reload_takes_the_seat_again_in_the_lobby_in_a_round_and_after_it() {
    let mut pair = Pair::met("Play a friend, Host");
    pair.rigs[1].keys("Enter");
    pair.reload_the_guest();
    pair.rigs[0].keys("Enter");
    pair.wait(3000);
    pair.both("Left Space Right Right Space");
    pair.rigs[1].frame(10, [Input::Press(key("Left"))]);
    pair.wait(300);
    let board = pair.rigs[1].play().well().board();
    pair.reload_the_guest();
    assert_eq!(pair.states(), [Some(State::Playing), Some(State::Playing)]);
    assert_eq!(pair.rigs[1].play().well().board(), board);
    pair.press_until_it_ends(1, "Space");
    let [host, guest] = pair.rigs.each_ref().map(|rig| rig.kept_rounds().remove(0));
    assert!(host.forfeit.is_none());
    assert!(Report::of(&host.outcome()) == Report::of(&guest.mirrored().outcome()));
    pair.reload_the_guest();
    assert_eq!(pair.rigs.each_ref().map(Rig::tally), [[1, 0], [0, 1]]);
    pair.both("Enter");
    pair.wait(3000);
    assert_eq!(pair.states(), [Some(State::Playing), Some(State::Playing)]);
}

#[test]
fn nothing_ends_a_room_with_a_friend_in_it_without_asking() {
    let mut pair = Pair::met("Play a friend, Host");
    pair.rigs[1].keys("Escape Escape");
    pair.rigs[1].give(Input::Paste(
        include_str!("../../../tests/formats/4/challenge-link.txt").into(),
    ));
    pair.rigs[1].clicks("Race it, Cancel, Back");
    pair.both("Enter");
    pair.wait(3000);
    pair.press_until_it_ends(1, "Space");
    pair.rigs[1].clicks("Review, Take over");
    pair.wait(500);
    assert!(pair.rigs.iter().all(|rig| rig.app.services.has_a_friend()));
    pair.rigs[1].click("Leave the room");
    pair.wait(500);
    assert!(!pair.rigs[0].app.services.has_a_friend());
    assert!(!pair.rigs[1].is_a::<Online>());
}

#[test]
fn a_duel_counts_down_with_its_keys_and_both_people_have_names() {
    let mut pair = Pair::met("Play a friend, A new room, A new room, A new room, Host");
    pair.rigs[1].click("Your name");
    pair.rigs[1].give(Input::Paste("王小明张伟\u{202e}".into()));
    pair.wait(2000);
    assert!(pair.rigs[0].shows("You"), "{:?}", pair.rigs[0].texts());
    assert!(
        pair.rigs[0].shows("王小明张伟?"),
        "{:?}",
        pair.rigs[0].texts()
    );
    pair.rigs.iter_mut().for_each(|rig| rig.click("Ready"));
    pair.wait(900);
    assert!(pair.rigs[0].shows("2 ←"), "{:?}", pair.rigs[0].texts());
    assert!(pair.rigs[0].shows("Turn"), "{:?}", pair.rigs[0].texts());
    pair.wait(2000);
    pair.press_until_it_ends(0, "Down");
    assert!(
        pair.rigs[0].texts().concat().contains("王小明"),
        "{:?}",
        pair.rigs[0].texts()
    );
}

#[test]
fn a_guest_is_told_of_the_usual_keys_and_can_bring_their_own() {
    let mut home = Rig::new("");
    home.app.services.settings.handling.das = 70;
    home.keys("Escape");
    home.clicks("Settings, Copy my keys");
    let mut pair = Pair::met("Play a friend, Host");
    let guest = &mut pair.rigs[1];
    guest.app.services.online.relay = Some(LINK.into());
    assert!(guest.shows("the usual keys"));
    guest.give(Input::Paste(home.copied()));
    guest.click("Use them");
    assert!(guest.app.services.settings.handling.das == 70);
    assert!(!guest.shows("the usual keys"));
    assert!(Pair::hosting("Play a friend, Host").rigs[0].shows("192.168.56.1:7878"));
}

#[test]
fn a_handicap_that_one_takes_is_in_both_copies_of_the_round_even_after_a_reload() {
    let mut pair = Pair::met("Play a friend, Host");
    pair.rigs[1].clicks("Attack handicap, Attack handicap");
    pair.reload_the_guest();
    pair.rigs.iter_mut().for_each(|rig| rig.click("Ready"));
    pair.wait(3000);
    pair.rigs[0].expect(&["50%"]);
    pair.press_until_it_ends(0, "Space");
    pair.assert_same_last_round();
    let handicaps = pair.rigs.each_ref().map(|rig| {
        let players = rig.kept_rounds().remove(0).setup.players;
        [players[0].handicap, players[1].handicap]
    });
    assert_eq!(handicaps, [[0, 50], [50, 0]]);
}
