//! Two players on the made-up network.

use crate::bot::Bot;
use crate::editions::Edition;
use crate::error::Error;
use crate::formats::sim::{self, Report};
use crate::game::{Action, Millis, NamedRules, Rng, SoftDrop, Tile, Waiting};
use crate::net::SocketCommand;
use crate::net::message::Message;
use crate::net::round::Round;
use crate::net::simulation::Network;
use crate::net::{Address, Room, RoomOptions, State};
use crate::play::{Handling, KeyId, Player, Replay, Session, Setup};

struct Side {
    room: Room,
    game: Option<(Session, Bot, Millis)>,
    player: Player,
    held: Vec<KeyId>,
    /// From this time in a round, it only drops pieces.
    gives_up_at: Millis,
    results: Vec<Replay>,
    /// Its own well as it really was when each piece of the round locked.
    seen: Vec<(Millis, Vec<Vec<Tile>>)>,
    /// Like a release from before rule sets, it lists none.
    is_older: bool,
}

struct Match {
    network: Network,
    sides: Vec<Side>,
    rng: Rng,
    now: Millis,
}

impl Match {
    fn new(seed: u64, edition: Edition, max_delay: Millis) -> Match {
        Match::on_terms(
            seed,
            RoomOptions::of(edition, NamedRules::Standard).unwrap(),
            max_delay,
        )
    }

    fn on_terms(seed: u64, terms: RoomOptions, max_delay: Millis) -> Match {
        let mut game = Match {
            network: Network::new(seed, max_delay),
            sides: Vec::new(),
            rng: Rng(seed),
            now: 0,
        };
        game.join(terms);
        game.run_until(|game| game.sides[0].room.state() == State::Alone);
        game.join(RoomOptions::VERSUS);
        game
    }

    fn join(&mut self, terms: RoomOptions) {
        let rng = &mut self.rng;
        let handling = Handling {
            das: 60 + rng.pick(120) as Millis,
            arr: [0, 10, 33][rng.pick(3)],
            soft_drop: [SoftDrop::Instant, SoftDrop::Times(20), SoftDrop::Times(40)][rng.pick(3)],
            das_cut: [0, 30][rng.pick(2)],
        };
        let address = Address::read("relay/room", "").unwrap();
        self.sides.push(Side {
            room: Room::new(address, terms, [rng.next(), rng.next()]),
            game: None,
            player: Player {
                handling,
                ..Player::default()
            },
            held: Vec::new(),
            gives_up_at: Millis::MAX,
            results: Vec::new(),
            seen: Vec::new(),
            is_older: false,
        });
    }

    fn get_ready(&mut self) {
        let seed = self.rng.next() >> 11;
        for side in &mut self.sides {
            side.room.get_ready(side.player, seed);
        }
    }

    fn frame(&mut self) {
        self.now += 8 + self.rng.pick(40) as Millis;
        for (player, id, event) in self.network.run(self.now) {
            self.sides[player].room.hear(id, event);
        }
        for (player, side) in self.sides.iter_mut().enumerate() {
            side.play(self.now, &mut self.rng);
            side.room
                .update(self.now, side.game.as_mut().map(|(session, ..)| session));
            side.room.take_events();
            if let Some(result) = side.room.take_result() {
                side.check_against_what_it_saw(&result);
                side.results.push(result);
                side.game = None;
            }
            if let Some(setup) = side.room.take_start() {
                let bot = Bot::new(0, 2, self.rng.next());
                side.game = Some((
                    Session::new(setup.of_seat(0)),
                    bot,
                    self.now + setup.mode.countdown,
                ));
                side.held.clear();
                side.seen.clear();
            }
            for mut command in side.room.take_commands() {
                if side.is_older
                    && let SocketCommand::Send(text) = &mut command
                {
                    *text = text.replace("rule_sets", "unknown");
                }
                self.network.execute(player, command);
            }
        }
    }

    fn run_until(&mut self, is_done: impl Fn(&Match) -> bool) {
        let start = self.now;
        while !is_done(self) {
            assert!(self.now < start + 900_000, "{:?}", self.states());
            self.frame();
        }
    }

    fn wait(&mut self, time: Millis) {
        let end = self.now + time;
        self.run_until(|game| game.now >= end);
    }

    fn states(&self) -> Vec<State> {
        self.sides.iter().map(|side| side.room.state()).collect()
    }

    fn begin(seed: u64) -> Match {
        let mut game = Match::new(seed, Edition::Modern, 50);
        game.get_ready();
        game.wait(8000);
        assert_eq!(game.states(), [State::Playing, State::Playing]);
        game
    }

    fn has_results(&self, count: usize) -> bool {
        self.sides[..2]
            .iter()
            .all(|side| side.results.len() >= count)
    }

    fn winners(&self) -> [Option<usize>; 2] {
        let winner = |side: &Side| side.results.last().unwrap().outcome().winner();
        [
            winner(&self.sides[0]),
            winner(&self.sides[1]).map(|seat| 1 - seat),
        ]
    }
}

impl Side {
    fn play(&mut self, now: Millis, rng: &mut Rng) {
        let Some((session, bot, zero)) = &mut self.game else {
            return;
        };
        let clock = now - *zero;
        session.advance(clock - 1);
        if clock >= self.gives_up_at {
            session.tap(0, Action::HardDrop);
            session.tap(0, Action::Down);
        } else {
            bot.drive(session, 1000);
        }
        // Stray keys, held across attacks, pieces and the countdown.
        if rng.pick(if clock < 0 { 10 } else { 400 }) == 0 {
            self.held.extend(session.press(0, Action::ALL[rng.pick(8)]));
        } else if let Some(id) = self.held.pop_if(|_| rng.pick(6) == 0) {
            session.release(id);
        }
        session.advance(clock);
        if session
            .take_events()
            .iter()
            .any(|timed| timed.event.changes_the_stack())
        {
            self.seen
                .push((session.clock(), session.play().well().board()));
        }
    }

    fn check_against_what_it_saw(&self, result: &Replay) {
        if let Some((time, board)) = self.seen.iter().rfind(|(time, _)| *time <= result.until) {
            let replay = Replay {
                until: *time,
                ..result.clone()
            };
            assert_eq!(&replay.outcome().well().board(), board);
        }
    }
}

#[derive(Debug, Default)]
struct Counts {
    drops: usize,
    arrivals: usize,
    close_endings: usize,
    wins: [usize; 2],
}

/// Ten rounds. Up to half a second passes between the players, and either may be cut off for up to twelve.
fn play_ten_rounds(seed: u64, counts: &mut Counts) {
    let edition = if seed % 4 == 3 {
        Edition::Duel
    } else {
        Edition::Modern
    };
    let rules = [NamedRules::Standard, NamedRules::League][usize::from(seed % 4 == 1)];
    let mut game = Match::on_terms(
        seed,
        RoomOptions::of(edition, rules).unwrap(),
        [0, 20, 100, 250, 250, 500][seed as usize % 6],
    );
    for round in 1..=10 {
        let end = 3000 + game.rng.pick(70_000) as Millis;
        for side in &mut game.sides {
            side.gives_up_at = end + [0, 0, 40, 5000][game.rng.pick(4)];
        }
        game.get_ready();
        let mut next_drop = game.now + 5000 + game.rng.pick(60_000) as Millis;
        while !game.has_results(round) {
            game.frame();
            assert!(
                game.sides.iter().all(|side| side.room.is_open()),
                "seed {seed}: {:?}",
                game.states()
            );
            if game.now >= next_drop {
                for player in [&[0][..], &[1], &[0, 1]][game.rng.pick(3)] {
                    let length = game.rng.pick(12_000) as Millis;
                    game.network.cut(*player, length, game.rng.pick(2) == 0);
                }
                next_drop = game.now + 20_000 + game.rng.pick(60_000) as Millis;
                counts.drops += 1;
            }
            let is_over = |side: &Side| {
                side.game
                    .as_ref()
                    .is_some_and(|(session, ..)| session.play().is_over())
            };
            if game.sides.iter().all(is_over) && game.sides[0].gives_up_at != 0 {
                game.sides[0].gives_up_at = 0;
                counts.close_endings += 1;
            }
        }
        let [ours, theirs] = [0, 1].map(|side| &game.sides[side].results[round - 1]);
        let mut mirrored = theirs.mirrored();
        for (player, same) in mirrored.setup.players.iter_mut().zip(&ours.setup.players) {
            player.driver = same.driver;
        }
        assert!(*ours == mirrored, "seed {seed}, round {round}");
        let outcome = ours.outcome();
        assert!(outcome.is_finished());
        assert!(ours.forfeit.is_none());
        assert!(ours.setup.edition == edition);
        assert_eq!(game.winners(), [outcome.winner(); 2]);
        let [left, right] = game.sides[1].room.wins;
        assert_eq!(game.sides[0].room.wins, [right, left]);
        let file = sim::write_replay(ours, &outcome).unwrap();
        assert_eq!(sim::play_line(&file), Ok(Report::of(&outcome).to_json()));
        counts.arrivals += ours.arrivals.len();
        if let Some(winner) = outcome.winner() {
            counts.wins[winner] += 1;
        }
        game.run_until(|game| {
            game.states()
                .iter()
                .all(|state| matches!(state, State::Waiting(_)))
        });
    }
}

#[test]
#[ignore = "long"]
fn a_thousand_rounds_with_delay_jitter_and_drops_never_disagree() {
    let mut counts = Counts::default();
    for seed in 0..100 {
        play_ten_rounds(seed, &mut counts);
    }
    println!("{counts:?}");
    assert!(counts.drops > 300, "{counts:?}");
    assert!(counts.arrivals > 500, "{counts:?}");
    assert!(counts.close_endings > 100, "{counts:?}");
    assert!(counts.wins.iter().all(|&wins| wins > 300), "{counts:?}");
}

#[test]
fn a_drop_of_under_fifteen_seconds_is_resumed_and_a_longer_one_is_a_forfeit() {
    for (player, is_silent) in [(0, false), (1, false), (0, true), (1, true)] {
        let mut game = Match::begin(1);
        game.network.cut(player, 14_900, is_silent);
        game.wait(7000);
        assert_eq!(game.states()[player], State::Reconnecting);
        assert_eq!(game.states()[1 - player], State::FriendDropped);
        game.wait(10_000);
        assert_eq!(game.states(), [State::Playing, State::Playing]);
        assert!((50..400).contains(&game.sides[1 - player].room.ping().unwrap()));

        game.network
            .cut(player, [16_500, 60_000][player], is_silent);
        game.wait(19_000);
        assert_eq!(game.states()[player], State::Closed(Error::CutOff));
        assert_eq!(
            game.states()[1 - player],
            State::Closed(Error::FriendIsGone)
        );
        assert_eq!(game.winners(), [Some(1 - player); 2]);
        assert!(game.network.relay.holds_nothing());
    }
}

#[test]
fn leaving_forfeits_at_a_time_that_both_agree_on() {
    let mut game = Match::begin(2);
    let side = &mut game.sides[1];
    side.room
        .leave(side.game.as_mut().map(|(session, ..)| session));
    game.wait(500);
    assert_eq!(game.states()[0], State::Closed(Error::FriendLeft));
    let [ours, theirs] = [0, 1].map(|side| &game.sides[side].results[0]);
    assert_eq!(
        Report::of(&ours.outcome()),
        Report::of(&theirs.mirrored().outcome())
    );
    assert_eq!(game.winners(), [Some(0); 2]);
    let file = sim::write_replay(ours, &ours.outcome()).unwrap();
    assert_eq!(sim::read_line(&file).unwrap().replay, *ours);
}

#[test]
fn one_who_leaves_as_soon_as_they_have_won_has_still_won() {
    for seed in 0..20 {
        let mut game = Match::begin(seed);
        game.sides[0].gives_up_at = 0;
        game.run_until(|game| !game.sides[1].results.is_empty());
        game.sides[1].room.leave(None);
        game.wait(1000);
        assert_eq!(game.winners(), [Some(1); 2]);
        assert_eq!(game.sides[0].results[0].forfeit, None);
    }
}

#[test]
fn a_third_player_gets_neither_a_seat_nor_a_dropped_one() {
    for is_dropped in [false, true] {
        let mut game = Match::begin(3);
        game.network
            .cut(1, if is_dropped { 5000 } else { 0 }, false);
        game.join(RoomOptions::VERSUS);
        game.wait(7000);
        assert_eq!(
            game.states(),
            [
                State::Playing,
                State::Playing,
                State::Closed(Error::RoomIsFull)
            ]
        );
    }
}

#[test]
fn a_dead_address_is_told_at_once() {
    let mut game = Match::begin(4);
    game.network.cut(2, 60_000, false);
    game.join(RoomOptions::VERSUS);
    game.wait(300);
    assert_eq!(game.states()[2], State::Closed(Error::NoAnswer));
}

/// Both players can clear four rows with their first piece, and the second has a perfect clear.
fn about_to_attack() -> [(Round, Session); 2] {
    let line = |rows: usize| {
        let board = vec![".#########"; rows];
        let line = serde_json::json!({"edition": "modern", "mode": "versus", "pieces": "I", "board": board});
        sim::read_line(&line.to_string())
            .unwrap()
            .replay
            .setup
            .start
    };
    let setup = Setup {
        start: line(9),
        ..RoomOptions::of(Edition::Modern, NamedRules::Standard)
            .unwrap()
            .setup()
    };
    [0, 1].map(|_| (Round::new(setup.clone()), Session::new(setup.of_seat(0))))
}

fn quad(session: &mut Session) {
    for action in [
        Action::TurnBack,
        Action::Left,
        Action::Left,
        Action::Left,
        Action::Left,
        Action::HardDrop,
    ] {
        session.tap(0, action);
    }
}

fn pass_on(messages: Vec<Message>, to: &mut Round) {
    for message in messages {
        to.hear(&message, 0).unwrap();
    }
}

#[test]
fn attacks_that_cross_in_flight_cancel_and_one_alone_arrives() {
    for both_attack in [true, false] {
        let [(mut left, mut left_well), (mut right, mut right_well)] = about_to_attack();
        left_well.advance(100);
        right_well.advance(150);
        quad(&mut left_well);
        if both_attack {
            quad(&mut right_well);
        }
        for time in [300, 500] {
            left_well.advance(time);
            right_well.advance(time);
            let from_left = left.play(&mut left_well);
            pass_on(right.play(&mut right_well), &mut left);
            pass_on(from_left, &mut right);
        }
        assert_eq!(left_well.play().well().status().attack, 4);
        assert_eq!(left_well.play().well().waiting_count(), 0);
        let waiting: Vec<Waiting> = right_well.play().well().waiting().iter().copied().collect();
        assert_eq!(
            waiting.iter().map(|garbage| garbage.count).sum::<u64>(),
            if both_attack { 0 } else { 4 }
        );
    }
}

#[test]
fn keys_that_could_not_have_happened_are_refused() {
    use Message::*;
    let top_out: Vec<Message> = (0..30).map(|time| Press(time, 'H')).collect();
    for messages in [
        vec![Clock(500), Press(499, 'L')],
        vec![Press(0, 'U')],
        vec![Press(-100, 'H')],
        vec![Press(-5000, 'L')],
        vec![Release(5, 0)],
        vec![Press(0, 'L'), Release(5, 0), Release(6, 0)],
        vec![Take(900, 0)],
        vec![Clock(Millis::MAX)],
        vec![Press(0, 'L'); 1100],
        top_out,
    ] {
        let [(mut round, _), _] = about_to_attack();
        let heard: Result<Vec<()>, Error> = messages
            .iter()
            .map(|message| round.hear(message, 0))
            .collect();
        assert_eq!(heard, Err(Error::ImpossibleKeys), "{:?}", messages.last());
    }
}

#[test]
fn a_rival_can_neither_ignore_an_attack_nor_stop_their_clock() {
    let [(mut round, mut well), _] = about_to_attack();
    well.advance(0);
    quad(&mut well);
    round.play(&mut well);
    assert_eq!(round.hear(&Message::Clock(10_000), 10_000), Ok(()));
    assert!(!round.has_stalled(30_000));
    assert!(round.has_stalled(60_000));
    assert_eq!(
        round.hear(&Message::Clock(45_001), 45_000),
        Err(Error::ImpossibleKeys)
    );
}

#[test]
fn league_is_played_with_a_copy_that_has_it() {
    let mut game = Match::on_terms(7, RoomOptions::versus(NamedRules::League), 100);
    game.sides[1].gives_up_at = 20_000;
    game.get_ready();
    game.run_until(|game| game.has_results(1));
    assert_eq!(game.winners(), [Some(0); 2]);
    for side in &game.sides {
        assert_eq!(
            side.results[0].setup.start.rule_set,
            NamedRules::League.rule_set()
        );
    }
}

#[test]
fn a_copy_that_lacks_the_rules_has_to_update() {
    let mut game = Match::on_terms(7, RoomOptions::versus(NamedRules::League), 100);
    game.sides[1].is_older = true;
    game.run_until(|game| !game.sides[0].room.is_open());
    assert!(matches!(
        game.sides[0].room.state(),
        State::Closed(Error::FriendMustUpdate)
    ));
}

#[test]
fn a_room_keeps_its_rules_when_the_friend_gets_the_first_seat() {
    let mut game = Match::on_terms(7, RoomOptions::VERSUS, 100);
    let league = RoomOptions::versus(NamedRules::League);
    game.sides[1].room.terms = league;
    game.sides[1].room.note_that_we_made_it();
    game.run_until(|game| game.sides.iter().all(|side| side.room.has_terms));
    assert_eq!(game.sides[0].room.terms, league);
    assert_eq!(game.sides[1].room.terms, league);
}
