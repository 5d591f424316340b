//! An honest player in a room, through the relay, with two strangers who may send anything. A panic here is a fault.

use super::simulation::Network;
use super::{Address, Room, RoomOptions, SocketCommand};
use crate::formats::sim::{self, Report};
use crate::game::Millis;
use crate::play::{Player, Session};

const FRAME: Millis = 100;
const MAX_FRAMES_PER_LINE: u32 = 30;

struct Trial {
    network: Network,
    room: Room,
    /// The honest player's well, and when its clock was 0.
    game: Option<(Session, Millis)>,
    now: Millis,
    rounds: usize,
}

impl Trial {
    fn frame(&mut self) {
        self.now += FRAME;
        for (player, id, event) in self.network.run(self.now) {
            if player == 0 {
                self.room.hear(id, event);
            }
        }
        self.room.get_ready(Player::default(), 1);
        if let Some((session, zero)) = &mut self.game {
            session.advance(self.now - *zero);
        }
        let session = self.game.as_mut().map(|(session, _)| session);
        self.room.update(self.now, session);
        if let Some(replay) = self.room.take_result() {
            let outcome = replay.outcome();
            let played =
                sim::write_replay(&replay, &outcome).and_then(|file| sim::play_line(&file));
            assert_eq!(played, Ok(Report::of(&outcome).to_json()));
            self.game = None;
            self.rounds += 1;
        }
        if let Some(setup) = self.room.take_start() {
            let zero = self.now + setup.mode.countdown;
            self.game = Some((Session::new(setup.of_seat(0)), zero));
        }
        for command in self.room.take_commands() {
            self.network.execute(0, command);
        }
    }
}

/// Each line is a message, a number of frames to wait, `open`, `cut`, or `swap` to be the other stranger.
/// Returns how many rounds had a result.
pub fn run(script: &str) -> usize {
    let address = Address::read("relay/room", "").expect("it is an address");
    let mut trial = Trial {
        network: Network::new(0, 0),
        room: Room::new(address, RoomOptions::VERSUS, [1, 2]),
        game: None,
        now: 0,
        rounds: 0,
    };
    let mut stranger = 1;
    for line in script.lines().take(200) {
        match (line, line.parse::<u32>()) {
            (_, Ok(frames)) => (0..frames.min(MAX_FRAMES_PER_LINE)).for_each(|_| trial.frame()),
            ("swap", _) => stranger = 3 - stranger,
            ("open", _) => trial
                .network
                .execute(stranger, SocketCommand::Open(0, "room".into())),
            ("cut", _) => trial.network.cut(stranger, 0, false),
            _ => trial
                .network
                .execute(stranger, SocketCommand::Send(line.into())),
        }
    }
    trial.frame();
    trial
        .room
        .leave(trial.game.as_mut().map(|(session, _)| session));
    trial.frame();
    for _ in 0..3 {
        trial.now += 20_000;
        trial.network.run(trial.now);
    }
    assert!(trial.network.relay.holds_nothing());
    trial.rounds
}
