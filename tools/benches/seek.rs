//! Prints the seconds that a replay takes to open, and those of its slowest seek.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (opening, seek) = fangkuai::workshop::time_seeking(&std::fs::read(
        std::env::args().nth(1).ok_or("give a replay")?,
    )?)?;
    println!("{} {}", opening.as_secs_f64(), seek.as_secs_f64());
    Ok(())
}
