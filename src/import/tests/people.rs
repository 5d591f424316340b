//! People's matches in ../shared, beside what another engine made of them. With no ../shared these are skipped.

use super::*;
use crate::editions::Edition;
use crate::game::{Event, Levels, Lock, RuleSet, Spin};
use crate::play::{PlayedPiece, Session};
use crate::position::{Movement, keys};
use std::io::Read;
use std::path::PathBuf;

fn matches() -> Option<PathBuf> {
    let folder = PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../shared/people/matches");
    if !folder.is_dir() {
        eprintln!("skipped: there is no ../shared");
    }
    folder.is_dir().then_some(folder)
}

fn open(name: &str) -> Option<Import> {
    let packed = std::fs::File::open(matches()?.join(name)).unwrap();
    let mut text = Vec::new();
    flate2::read::GzDecoder::new(packed)
        .read_to_end(&mut text)
        .unwrap();
    Some(import(text).unwrap())
}

/// Keys take the piece to where its player put it, in a new `Game` at the time of its lock.
fn lock_by_keys(played: &PlayedPiece) -> Option<Lock> {
    let mut start = played.before.position();
    start.progress.time += played.time;
    let mut well = Edition::Modern.new_well(&start, Levels::Still);
    keys::play_out(&mut *well, &played.placement(), Movement::STANDARD)?;
    well.events().iter().find_map(Event::lock)
}

#[test]
#[ignore = "long"]
fn every_real_placement_gives_the_facts_spin_attack_and_chain() {
    let Some(folder) = matches() else { return };
    let facts = std::fs::read_to_string(folder.join("facts.jsonl")).unwrap();
    let sides = Vec::from_iter(facts.lines().map(|line| line.parse::<Value>().unwrap()));
    let mut pieces = 0;
    for of_file in sides.chunk_by(|one, other| one["file"] == other["file"]) {
        let file = open(of_file[0]["file"].as_str().unwrap()).unwrap();
        for side in of_file {
            let [round, player] =
                ["round", "player"].map(|name| side[name].as_u64().unwrap() as usize);
            let place = format!("{} round {round} player {player}", side["file"]);
            let mut locks = Vec::new();
            file.recording(round, player)
                .unwrap()
                .each_piece(0, &mut |played| {
                    let lock = lock_by_keys(&played);
                    locks.push(
                        lock.unwrap_or_else(|| {
                            panic!("{place}: no keys for piece {}", played.number)
                        }),
                    );
                });
            let mark = |lock: &Lock| match lock.spin {
                Spin::Mini if lock.lines() > 0 => 'm',
                Spin::Full if lock.lines() > 0 => 'f',
                _ => '.',
            };
            let ours = json!({
                "spin": String::from_iter(locks.iter().map(mark)),
                "attack": Vec::from_iter(locks.iter().map(|lock| lock.reward.attack())),
                "chain": Vec::from_iter(locks.iter().map(|lock| lock.reward.chain)),
                "dug": locks.iter().map(|lock| lock.dug).sum::<u32>(),
            });
            for name in ["spin", "attack", "chain", "dug"] {
                assert_eq!(ours[name], side[name], "{place}: {name}");
            }
            pieces += locks.len();
        }
    }
    assert_eq!(pieces, 49_234);
}

#[test]
#[ignore = "long"]
fn the_named_rule_sets_are_those_of_real_matches() {
    for (name, rule_set) in [
        ("11.ttrm.gz", RuleSet::LEAGUE),
        ("25.ttrm.gz", RuleSet::CHAINING),
    ] {
        let Some(file) = open(name) else { return };
        assert_eq!(file.rounds[0][0].rule_set, rule_set);
    }
}

#[test]
#[ignore = "long"]
fn a_round_that_is_taken_over_and_played_the_same_way_gets_the_same_garbage() {
    let Some(file) = open("16.ttrm.gz") else {
        return;
    };
    let mut risen = 0;
    for (round, player, from) in [(1, 2, 21), (1, 1, 1), (2, 1, 10), (2, 2, 10)] {
        let recording = file.recording(round, player).unwrap();
        let mut pieces = Vec::new();
        recording.each_piece(0, &mut |played| pieces.push(played));
        let began = pieces[from - 1].appeared;
        let mut play = Session::resume(&recording.up_to(began)).play().clone();
        assert!(!play.is_over());
        for played in &pieces[from - 1..] {
            assert_eq!(
                play.well().board(),
                played.before.board(),
                "round {round}, piece {}",
                played.number
            );
            let placed = play.pieces(0);
            play.advance(played.appeared.time + played.time - began.time);
            // No key is pressed meanwhile, so on a high stack the piece locks by itself.
            if play.pieces(0) > placed {
                break;
            }
            if played.used_hold {
                play.make_move(0, crate::Action::Hold);
            }
            risen += play.well().waiting_count();
            play.place(&played.placement());
        }
    }
    assert!(risen > 20, "{risen}");
}
