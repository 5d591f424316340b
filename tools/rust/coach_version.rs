//! The build script. It makes the coach's version from the files that the coach is made of, so that a review is
//! worked out again whenever one of them has changed.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// The coach, and all that decides what it is shown and what it finds.
const PARTS: [&str; 11] = [
    "block.rs", "bot", "coach", "editions", "game", "game.rs", "import", "openers", "play",
    "position", "report",
];

fn main() -> io::Result<()> {
    let source = Path::new("src");
    for part in PARTS {
        println!("cargo::rerun-if-changed={}", source.join(part).display());
    }
    let folder = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    fs::write(folder.join("coach_version"), version(source)?.to_string())
}

pub fn version(source: &Path) -> io::Result<u32> {
    let mut contents = Vec::new();
    for part in PARTS {
        read_all(&source.join(part), &mut contents)?;
    }
    // FNV-1a. The standard library's hash may change, and the page and the desktop must agree.
    let mut hash: u32 = 0x811c_9dc5;
    for byte in contents.into_iter().filter(|&byte| byte != b'\r') {
        hash = (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193);
    }
    Ok(hash)
}

fn read_all(path: &Path, contents: &mut Vec<u8>) -> io::Result<()> {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    if name == "tests" || name.starts_with('.') {
        return Ok(());
    }
    if path.is_file() {
        contents.extend(fs::read(path)?);
        return Ok(());
    }
    let mut inside = Vec::new();
    for entry in fs::read_dir(path)? {
        inside.push(entry?.path());
    }
    inside.sort();
    inside.iter().try_for_each(|path| read_all(path, contents))
}
