//! `cargo run --release --features workshop --example tune -- FILE NODES GENERATIONS`; see docs/bot.md.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [file, nodes, generations] = &arguments[..] else {
        return Err("give FILE NODES GENERATIONS".into());
    };
    fangkuai::workshop::tune(file.as_ref(), nodes.parse()?, generations.parse()?)
}
