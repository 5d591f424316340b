//! The benchmarks of the league bot and the ranked opponents. docs/bot.md gives the method and the figures.
//!
//! Run it with `cargo run --release --features workshop --example arena -- COMMAND`.

use clap::Parser;
use fangkuai::workshop::{arena, manners, ranks};
use std::path::PathBuf;

#[derive(Parser)]
enum Command {
    /// 100 league rounds against the standard game's bot
    Standard { nodes: usize, rival_nodes: usize },
    /// 100 league rounds against another program
    Peer {
        nodes: usize,
        #[arg(trailing_var_arg = true)]
        command: Vec<String>,
    },
    /// 100 digs of 100 rows
    Cheese { nodes: usize },
    /// Each rank against its equal, and against the rank three below
    Ranks { rounds: u64 },
    /// How people of each pace play, from gzipped TETR.IO matches
    People { files: Vec<PathBuf> },
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    match Command::parse() {
        Command::Standard { nodes, rival_nodes } => arena::against_standard(nodes, rival_nodes),
        Command::Peer { nodes, command } => arena::against_peer(nodes, &command)?,
        Command::Cheese { nodes } => arena::cheese(nodes),
        Command::Ranks { rounds } => ranks::measure(rounds),
        Command::People { files } => manners::of_people(&files)?,
    }
    Ok(())
}
