//! Choosing a rule set, and the ladder.

use super::*;
use crate::game::RuleSet;
use crate::play::{Driver, Rank};

fn rank(name: &str) -> Rank {
    name.parse().unwrap()
}

impl Rig {
    fn rule_set(&self) -> RuleSet {
        *self.play().well().rule_set()
    }

    fn opponent(&self) -> Driver {
        self.setup().players[1].driver
    }

    fn on_the_ladder(memory: &Memory) -> Rig {
        let mut rig = Rig::on(memory, "?edition=classic");
        rig.keys("Escape");
        rig.clicks("Bot, Ladder, Play rank");
        rig
    }

    fn give_up_a_round(&mut self) {
        self.wait(4000);
        self.keys("Space R");
    }

    fn rank(&self) -> &'static str {
        self.app.services.settings.ladder.unwrap().name()
    }

    /// Plays a match out, in which this seat drops every piece where it appears.
    fn throw_the_match(&mut self, seat: usize) {
        for _ in 0..3 {
            self.wait(2000);
            while !self.play().is_over() {
                self.live().drop_piece(seat);
                self.frame(20, []);
            }
            self.wait(2000);
            self.keys("R");
        }
    }
}

#[test]
fn the_address_and_the_menus_choose_a_rule_set() {
    let rig = Rig::new("?rules=League");
    assert_eq!((rig.game().1, rig.rule_set()), (Mode::ZEN, RuleSet::LEAGUE));
    let rig = Rig::new("?rules=tetra");
    assert!(rig.notices()[0].contains("standard, league, chaining"));

    for clicks in [
        "Modern, Rules, Zen",
        "Modern, Rules, Versus",
        "Bot, Rules, Play versus",
    ] {
        let mut rig = Rig::new("");
        rig.keys("Escape");
        rig.clicks(clicks);
        assert_eq!(rig.rule_set(), RuleSet::LEAGUE, "{clicks}");
    }
    let mut rig = Rig::new("?rules=league");
    rig.keys("Escape");
    rig.clicks("Modern, Marathon");
    assert_eq!(rig.rule_set(), RuleSet::STANDARD);
}

#[test]
fn a_league_game_goes_on_after_a_reload() {
    let mut rig = Rig::new("?rules=league");
    rig.keys("Space Left Left Left Space");
    let board = rig.play().well().board();
    let rig = rig.reload("");
    assert_eq!(
        (rig.rule_set(), rig.play().well().board()),
        (RuleSet::LEAGUE, board)
    );
}

#[test]
fn the_ladder_goes_up_on_a_win_and_down_on_a_loss_and_keeps_each_round() {
    let memory = Memory::default();
    let mut rig = Rig::on_the_ladder(&memory);
    assert_eq!(
        (rig.opponent(), rig.rule_set()),
        (Driver::Ranked(rank("D")), RuleSet::LEAGUE)
    );
    rig.throw_the_match(1);
    assert_eq!(rig.opponent(), Driver::Ranked(rank("D+")));
    assert_eq!(rig.replays().len(), 3);

    let mut rig = Rig::on_the_ladder(&memory);
    assert_eq!(rig.opponent(), Driver::Ranked(rank("D+")));
    rig.throw_the_match(0);
    assert_eq!(rig.opponent(), Driver::Ranked(rank("D")));
}

#[test]
fn the_ladder_starts_from_the_players_imported_figures() {
    let mut rig = Rig::new("");
    rig.frame(10, [imports::a_match()]);
    assert_eq!(rig.app.services.imported_rank(), None);
    rig.click("That is me");
    let imported = rig.app.services.imported_rank().unwrap();
    assert_eq!(
        Rig::on_the_ladder(&rig.memory).opponent(),
        Driver::Ranked(imported)
    );
    for rank in Rank::all() {
        assert_eq!(Rank::nearest(rank.rates()), rank);
    }
}

#[test]
fn stored_rounds_of_version_4_give_their_results() {
    for file in [
        include_str!("../../../tests/formats/6/league.json"),
        include_str!("../../../tests/formats/10/fire.json"),
        include_str!("../../../tests/formats/10/handicap.json"),
        include_str!("../../../tests/formats/10/imitation.json"),
    ] {
        let mut rig = Rig::new("");
        rig.give(imports::dropped(file));
        assert!(rig.screen().name.ends_with("Study"));
        assert!(rig.notices().is_empty());
        let stored: serde_json::Value = file.parse().unwrap();
        let played = crate::formats::sim::play_line(file).unwrap();
        assert_eq!(
            stored["expect"],
            played.parse::<serde_json::Value>().unwrap()
        );
    }
}

fn two_rounds_down_at_rank_b() -> Rig {
    let mut rig = Rig::on_the_ladder(&Memory::with("settings.toml", "ladder = 'B'"));
    rig.give_up_a_round();
    rig.give_up_a_round();
    rig
}

#[test]
fn restarting_the_deciding_round_loses_the_rank_and_undo_gives_it_back() {
    let mut rig = two_rounds_down_at_rank_b();
    rig.give_up_a_round();
    assert_eq!(rig.rank(), "B-");
    assert_eq!(rig.opponent(), Driver::Ranked(rank("B-")));
    rig.wait(4000);
    rig.keys("Space Escape");
    rig.click("Undo");
    assert_eq!(rig.rank(), "B");
    assert_eq!(rig.setup().tally(rig.play()), [0, 2]);
    assert_eq!(rig.memory.list("saves").len(), 1);
}

#[test]
fn the_ladder_offers_the_match_that_is_under_way() {
    let mut rig = two_rounds_down_at_rank_b();
    rig.keys("Escape");
    rig.clicks("Bot, Ladder, Go on with the match");
    assert_eq!(rig.setup().tally(rig.play()), [0, 2]);
    let by_address = Rig::on(&rig.memory, "?mode=ladder");
    assert_eq!(by_address.setup().tally(by_address.play()), [0, 2]);
}

#[test]
fn ending_an_unfinished_ladder_match_loses_it() {
    let mut rig = Rig::on(&two_rounds_down_at_rank_b().memory, "?edition=classic");
    rig.keys("Escape");
    rig.clicks("Unfinished, End");
    rig.expect(&["go down one rank"]);
    rig.click("End");
    assert_eq!(rig.rank(), "B-");
}

#[test]
fn help_in_the_first_round_stops_a_promotion_even_after_a_reload() {
    let mut rig = Rig::on_the_ladder(&Memory::default());
    rig.live().session.note_help(crate::play::Help::Hint);
    for _ in 0..3 {
        rig.live();
        rig.wait(2000);
        while !rig.play().is_over() {
            rig.live().drop_piece(1);
            rig.frame(20, []);
        }
        assert_eq!(rig.play().winner(), Some(0));
        rig = rig.reload("");
    }
    assert_eq!(rig.rank(), "D");
}

#[test]
fn the_first_match_places_a_player_by_their_figures() {
    let mut rig = Rig::on_the_ladder(&Memory::default());
    for _ in 0..3 {
        rig.wait(2000);
        while !rig.play().is_over() {
            let planner =
                crate::bot::Planner::new(rig.play().well(), crate::bot::Aim::Attack, 1000, 0);
            rig.put(planner.finished().choice().unwrap().block);
            rig.wait(500);
        }
        rig.wait(2000);
        rig.keys("R");
    }
    assert!(rank(rig.rank()) >= rank("S"), "{}", rig.rank());
}

#[test]
fn under_fire_each_rank_keeps_the_longest_time_and_the_game_is_in_the_report() {
    let memory = Memory::with("settings.toml", "ladder = 'X'");
    let mut rig = Rig::on(&memory, "");
    rig.keys("Escape");
    rig.clicks("Modern, Under fire, Start");
    rig.wait(8000);
    assert!(rig.play().well().waiting_count() > 0);
    rig.keys("Space");
    let board = rig.play().well().board();
    let mut rig = rig.reload("");
    assert_eq!(rig.play().well().board(), board);
    rig.keys("P");
    rig.lose();
    let time = rig.play().well().status().elapsed as u64;
    rig.wait(2000);
    let entry = rig.app.services.store.replays().remove(0);
    assert_eq!(
        (entry.category.rank_of_fire(), entry.figure),
        (Some(rank("X")), Some(time))
    );
    assert!(rig.app.services.store.open_replay(&entry).is_ok());
    let mut rig = Rig::on(&memory, "?edition=classic");
    rig.open_the_report();
    rig.expect(&["Rounds: 1"]);
}

#[test]
fn a_sim_line_sets_its_fire_by_a_rank_or_by_figures() {
    let rows = |fire: &str| {
        let line = format!(
            r#"{{"edition":"modern","mode":"fire","fire":{fire},"keys":[],"until":15000}}"#
        );
        crate::formats::sim::end_of_line(&line).map(|play| play.well().waiting_count())
    };
    assert!(rows(r#""d""#).unwrap() < 8);
    assert!(rows(r#""X+""#).unwrap() > 20);
    assert!((65..90).contains(&rows(r#"{"attack":300,"spike":1}"#).unwrap()));
    assert!(
        rows(r#"{"attack":0}"#)
            .unwrap_err()
            .to_string()
            .contains("attack")
    );
}

#[test]
fn the_bot_screen_gives_modern_a_rank_and_the_tutorials_a_strength() {
    let started = |clicks: &str| {
        let mut rig = Rig::on(&Memory::with("settings.toml", "ladder = 'B'"), "");
        rig.keys("Escape");
        rig.clicks(clicks);
        Vec::from_iter(
            rig.setup()
                .players
                .iter()
                .map(|player| (player.driver, player.handicap)),
        )
    };
    let person = (Driver::Person, 25);
    let ranked = (Driver::Ranked(rank("B+")), 0);
    assert_eq!(
        started("Bot, Like rank, Attack handicap, Play versus"),
        [person, ranked]
    );
    assert_eq!(
        started("Bot, Like rank, Attack handicap, Watch"),
        [ranked, ranked]
    );
    assert_eq!(
        started("Bot, Strength, Attack handicap, Play a duel"),
        [person, (Driver::Bot(2), 0)]
    );
}

#[test]
fn saying_who_you_are_offers_the_handling_of_your_newest_match() {
    let after = |clicks: &str| {
        let mut rig = Rig::new("");
        rig.frame(10, [imports::a_match()]);
        rig.clicks(clicks);
        assert!(!rig.shows("Use them here"));
        let handling = rig.reload("").app.services.settings.handling;
        (handling.das, handling.arr, handling.soft_drop)
    };
    use crate::game::SoftDrop;
    assert_eq!(
        after("That is me, Use them here"),
        (133, 17, SoftDrop::Instant)
    );
    assert_eq!(after("That is me, Not now"), (167, 33, SoftDrop::Times(20)));
}
