//! The benchmarks of the league bot and the ranked opponents. docs/figures.md gives the method and the figures.
//!
//! Run it with `cargo run --release --features workshop --example arena -- COMMAND`.

use clap::Parser;
use fangkuai::workshop::{arena, danger, habits, manners, people, ranks, referee, tutorials};
use std::path::PathBuf;

#[derive(Parser)]
enum Command {
    /// 1,000 league rounds against the same search with hand-set weights
    HandSet { nodes: usize, rival_nodes: usize },
    /// 100 league rounds against another program
    Peer {
        nodes: usize,
        #[arg(trailing_var_arg = true)]
        command: Vec<String>,
    },
    /// 100 digs of 100 rows
    Cheese { nodes: usize },
    /// Each rank against its equal, and against the rank three below
    Ranks {
        rounds: u64,
        #[arg(default_value_t = 0)]
        first_seed: u64,
    },
    /// What one move in `every` lost, by play-outs, from a folder of gzipped TETR.IO matches
    Referee { matches: PathBuf, every: usize },
    /// The weights of danger, from the same folder
    Danger { matches: PathBuf },
    /// The tutorial editions' formula and the network, each beside play-outs
    Tutorials,
    /// Each person's habits, and what each fault usually costs, from the same folder
    Habits { matches: PathBuf },
    /// How people of each pace play, from the same folder
    People { matches: PathBuf },
    /// How well people's moves are foretold, in the folders that were given to learn.py
    Moves { folders: Vec<PathBuf> },
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    match Command::parse() {
        Command::HandSet { nodes, rival_nodes } => arena::against_hand_set(nodes, rival_nodes),
        Command::Peer { nodes, command } => arena::against_peer(nodes, &command)?,

        Command::Cheese { nodes } => arena::cheese(nodes),
        Command::Ranks { rounds, first_seed } => ranks::measure(first_seed..first_seed + rounds),
        Command::Referee { matches, every } => referee::judge(&matches, every)?,
        Command::Danger { matches } => danger::fit(&matches)?,
        Command::Tutorials => tutorials::measure(),
        Command::Habits { matches } => habits::measure(&matches)?,
        Command::People { matches } => manners::of_people(&matches)?,
        Command::Moves { folders } => people::measure(&folders)?,
    }
    Ok(())
}
