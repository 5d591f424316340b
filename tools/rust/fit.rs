//! `cargo run --release --features workshop --example fit -- PEOPLE` writes the coach's constants; see docs/coach.md.

use std::path::Path;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let people = std::env::args()
        .nth(1)
        .ok_or("give the folder of people's games")?;
    let output = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/coach/constants.json");
    fangkuai::workshop::fit(people.as_ref(), &output)
}
