//! The game itself starts in `game.rs` (the map), `block.rs` (the piece) and `frame.rs` (what is drawn).

fn main() -> std::process::ExitCode {
    fangkuai::run()
}
