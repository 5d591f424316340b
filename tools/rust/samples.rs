//! Makes what tools/learn.py trains on. That script builds and runs it.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folders = Vec::from_iter(std::env::args().skip(1).map(Into::into));
    fangkuai::workshop::samples::serve(&folders)
}
