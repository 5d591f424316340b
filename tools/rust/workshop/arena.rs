//! The league bot's benchmarks. docs/figures.md gives the method.

use super::Result;
use super::games::{self, Chooser, Round};
use crate::block::Cell;
use crate::bot::Aim;
use crate::bot::value::Value;
use crate::editions::Edition;
use crate::formats::sim;
use crate::game::{Kick, Move, Well};
use crate::play::Setup;
use crate::position::{Placement, Spot};
use crate::workshop::cores::on_every_core;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::Duration;

const GAMES: u64 = 100;

/// The time that a thread has spent on a processor. Linux only.
fn cpu_time(thread: &str) -> Duration {
    let figures = std::fs::read_to_string(format!("/proc/{thread}/schedstat")).unwrap_or_default();
    let nanos = figures
        .split(' ')
        .next()
        .and_then(|nanos| nanos.parse().ok());
    Duration::from_nanos(nanos.unwrap_or(0))
}

/// Calls `choose`, and adds the time that `thread` used meanwhile to `total`.
fn timed<T>(thread: &str, total: &mut Duration, choose: impl FnOnce() -> T) -> T {
    let before = cpu_time(thread);
    let chosen = choose();
    *total += cpu_time(thread) - before;
    chosen
}

/// Plays one round of our bot against a rival whose thinking is done by `thread`. Also returns the CPU time of each.
fn timed_round(seed: u64, nodes: usize, rival: Chooser, thread: &str) -> (Round, [Duration; 2]) {
    let mut our_cpu = Duration::ZERO;
    let mut their_cpu = Duration::ZERO;
    let mut ours = |well: &dyn Well| {
        timed("thread-self", &mut our_cpu, || {
            games::choose(well, Value::to_play(Aim::Attack), nodes)
        })
    };
    let mut theirs = |well: &dyn Well| timed(thread, &mut their_cpu, || rival(well));
    let round = games::round(seed, [&mut ours, &mut theirs]);
    (round, [our_cpu, their_cpu])
}

fn print_result(rounds: &[(Round, [Duration; 2])]) {
    let pieces: u64 = rounds.iter().map(|(round, _)| round.pieces).sum();
    for (seat, name) in ["ours", "the rival"].into_iter().enumerate() {
        let won = rounds
            .iter()
            .filter(|(round, _)| round.winner == Some(seat));
        let attack: u64 = rounds.iter().map(|(round, _)| round.attack[seat]).sum();
        let cpu: Duration = rounds.iter().map(|(_, cpu)| cpu[seat]).sum();
        println!(
            "{name}: won {} of {}, {:.3} attack and {:.2} ms of CPU a piece, over {pieces} pieces",
            won.count(),
            rounds.len(),
            attack as f64 / pieces as f64,
            1000.0 * cpu.as_secs_f64() / pieces as f64,
        );
    }
}

/// The rival is the same search, with weights that were set by hand. The two are close, so it takes more rounds to tell.
pub fn against_hand_set(nodes: usize, rival_nodes: usize) {
    let weights = games::hand_set_weights();
    let seeds = Vec::from_iter(0..10 * GAMES);
    print_result(&on_every_core(&seeds, |&seed| {
        let mut rival = |well: &dyn Well| games::choose(well, weights.clone(), rival_nodes);
        timed_round(seed, nodes, &mut rival, "thread-self")
    }));
}

/// These cells as a place for one of the pieces in hand, turned into it, whether or not keys could take it there.
fn forced(well: &dyn Well, spots: &[Spot], cells: &[Cell]) -> Option<Spot> {
    let &(row, col) = cells.iter().min()?;
    let mut blocks = spots
        .iter()
        .flat_map(|spot| (0..4).map(|quarters| spot.block().turned(quarters)));
    let block = blocks.find_map(|block| {
        let (first_row, first_col) = block.cells().min()?;
        let block = block.moved(row - first_row, col - first_col);
        block
            .cells()
            .all(|cell| cells.contains(&cell))
            .then_some(block)
    })?;
    let kick = Some(Kick::Near);
    let spin = Placement::after_drop(well, Move { block, kick }).spin;
    Some(Spot::of(block, spin))
}

/// The rival is a program. It reads each position as a `sim` line, and answers with the four `[row, column]` cells of
/// its piece, or null. Its word is taken for places that our keys cannot reach, so that it never loses on a detail of kicks.
pub fn against_peer(nodes: usize, command: &[String]) -> Result<()> {
    let (program, arguments) = command.split_first().ok_or("give the peer's command")?;
    let mut child = Command::new(program)
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()?;
    let mut input = child.stdin.take().ok_or("the peer has no input")?;
    let mut answers = BufReader::new(child.stdout.take().ok_or("the peer has no output")?).lines();
    let mut unreachable = 0;
    let mut rival = |well: &dyn Well| -> Option<Placement> {
        let setup = Setup::from_position(Edition::Modern, well.position());
        writeln!(input, "{}", sim::write_moves(&setup, &[], ())).ok()?;
        let cells: Vec<Cell> = serde_json::from_str(&answers.next()?.ok()?).ok()?;
        let spots = games::spots(well);
        let is_meant = |spot: &&Spot| spot.block().cells().all(|cell| cells.contains(&cell));
        let reached = spots.iter().find(is_meant).copied();
        unreachable += u32::from(reached.is_none());
        let spot = reached.or_else(|| forced(well, &spots, &cells))?;
        Some(Placement::at(spot, well))
    };
    let thread = child.id().to_string();
    let rounds = (0..GAMES).map(|seed| timed_round(seed, nodes, &mut rival, &thread));
    print_result(&Vec::from_iter(rounds));
    println!("keys could not have reached {unreachable} of the rival's places");
    drop(input);
    child.wait()?;
    Ok(())
}

pub fn cheese(nodes: usize) {
    let seeds = Vec::from_iter(0..GAMES);
    let mut pieces = on_every_core(&seeds, |&seed| {
        games::dig(seed, &Value::of(Aim::Dig), nodes)
    });
    pieces.sort();
    let mean = pieces.iter().sum::<u64>() as f64 / GAMES as f64;
    println!(
        "100 rows took {mean:.1} pieces on average, from {} to {}",
        pieces[0],
        pieces[pieces.len() - 1]
    );
}
