//! The outside world.

use std::io::Write;

/// Runs the program.
pub fn run() -> std::process::ExitCode {
    let mut lines = crate::sim::stream::Lines::new(std::io::stdin(), true).unwrap();
    while let Some((_, line)) = lines.next_line().unwrap() {
        writeln!(std::io::stdout(), "{}", line.and_then(|line| crate::sim::play_line(&line)).unwrap()).unwrap();
    }
    std::process::ExitCode::SUCCESS
}
