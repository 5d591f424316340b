//! Makes what tools/learn.py trains on. That script builds and runs it.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let matches = std::env::args()
        .nth(1)
        .ok_or("give the folder of matches")?;
    fangkuai::workshop::samples::serve(matches.as_ref())
}
