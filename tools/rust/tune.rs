//! `cargo run --release --features workshop --example tune [-- league|dig]` writes the bot's weights; see docs/bot.md.

use std::path::Path;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/bot/search/weights");
    fangkuai::workshop::tune(&folder, std::env::args().nth(1).as_deref())
}
