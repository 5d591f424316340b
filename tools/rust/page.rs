//! `cargo wasm`: builds the game for the browser, and packs it into the one file target/web/index.html.
//! The files beside that are needed only to install it.

#[path = "../../src/platform/icon.rs"]
mod icon;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use lzma_rust2::{LzmaOptions, LzmaWriter};
use serde_json::Value;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};

const TARGET: &str = "wasm32-unknown-unknown";

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> ExitCode {
    match build(Path::new(env!("CARGO_MANIFEST_DIR"))) {
        Ok(page) => println!("Wrote {}. Open it in a browser.", page.display()),
        Err(error) => {
            eprintln!("cargo wasm: {error}");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}

/// Runs `cargo` or `rustc`, or whichever program the variable of that name gives, and returns what it printed.
fn run(root: &Path, tool: &str, arguments: &[&str]) -> Result<String> {
    let program = std::env::var_os(tool.to_uppercase()).unwrap_or(tool.into());
    let output = Command::new(program)
        .args(arguments)
        .current_dir(root)
        .stderr(Stdio::inherit())
        .output()?;
    if output.status.success() {
        Ok(String::from_utf8(output.stdout)?)
    } else {
        Err(format!("{tool} {} failed", arguments[0]).into())
    }
}

fn read(path: &Path) -> Result<Vec<u8>> {
    std::fs::read(path).map_err(|error| format!("cannot read {}: {error}", path.display()).into())
}

fn build(root: &Path) -> Result<PathBuf> {
    if !Path::new(
        run(
            root,
            "rustc",
            &["--print", "target-libdir", "--target", TARGET],
        )?
        .trim(),
    )
    .is_dir()
    {
        return Err(
            format!("the wasm target is missing. Add it with: rustup target add {TARGET}").into(),
        );
    }
    run(
        root,
        "cargo",
        &[
            "rustc",
            "--bin",
            "fangkuai",
            "--profile",
            "wasm",
            "--target",
            TARGET,
            "--",
            // Otherwise every call keeps five bytes for its function's number.
            "-Clink-arg=--compress-relocations",
        ],
    )?;
    let unpacker =
        "build --no-default-features --features page --example unpack --profile wasm --target";
    run(
        root,
        "cargo",
        &Vec::from_iter(unpacker.split(' ').chain([TARGET])),
    )?;
    let metadata: Value = serde_json::from_str(&run(
        root,
        "cargo",
        &[
            "metadata",
            "--format-version=1",
            "--filter-platform",
            TARGET,
        ],
    )?)?;
    let path = |value: &Value| {
        value
            .as_str()
            .map(PathBuf::from)
            .ok_or("cargo metadata gave no path")
    };
    let mut packages = metadata["packages"].as_array().into_iter().flatten();
    let miniquad = path(
        &packages
            .find(|package| package["name"] == "miniquad")
            .ok_or("miniquad is missing")?["manifest_path"],
    )?;
    let built = path(&metadata["target_directory"])?
        .join(TARGET)
        .join("wasm");
    let game = read(&built.join("fangkuai.wasm"))?;
    let unpacker = read(&built.join("examples/unpack.wasm"))?;

    let mut options = LzmaOptions::with_preset(9);
    // The whole game fits in this, and the page must find room for it. WebAssembly's code is not aligned.
    options.dict_size = 4 << 20;
    options.pb = 0;
    let mut packer = LzmaWriter::new_use_header(Vec::new(), &options, Some(game.len() as u64))?;
    packer.write_all(&game)?;
    let packed = packer.finish()?;

    let text = |path: PathBuf| -> Result<String> { Ok(String::from_utf8(read(&path)?)?) };
    let licences = [
        root.join("LICENSE"),
        miniquad.with_file_name("LICENSE-MIT"),
        root.join("src/frame/paint/fonts/OFL.txt"),
    ]
    .map(text);
    let mut scripts = String::new();
    for name in [
        "words.js",
        "text.js",
        "install.js",
        "graphics.js",
        "storage.js",
        "files.js",
        "workers.js",
        "page.js",
    ] {
        scripts += &text(root.join("src/platform/web").join(name))?;
    }
    let page = text(root.join("src/platform/web/page.html"))?
        .replace(
            "{{licences}}",
            &licences
                .into_iter()
                .collect::<Result<Vec<_>>>()?
                .join("\n")
                .replace("--", ""),
        )
        .replace(
            "{{loader}}",
            // An alert would stop the page's timers.
            &text(miniquad.with_file_name("js").join("gl.js"))?.replace("alert(", "console.error("),
        )
        .replace("{{page}}", &scripts)
        .replace("{{unpacker}}", &STANDARD.encode(unpacker))
        .replace("{{length}}", &game.len().to_string())
        .replace("{{game}}", &STANDARD.encode(packed));
    std::fs::create_dir_all(root.join("target/web"))?;
    let index = root.join("target/web/index.html");
    std::fs::write(&index, page)?;
    write_what_installs_it(root)?;
    Ok(index)
}

fn write_what_installs_it(root: &Path) -> Result<()> {
    let folder = root.join("target/web");
    for name in ["manifest.json", "offline.js"] {
        std::fs::copy(root.join("src/platform/web").join(name), folder.join(name))?;
    }
    for side in [192, 512] {
        // macroquad saves the bottom row first.
        let pixels = icon::pixels(side);
        let image = macroquad::texture::Image {
            bytes: pixels.rchunks(4 * side).flatten().copied().collect(),
            width: side as u16,
            height: side as u16,
        };
        image.export_png(&folder.join(format!("icon-{side}.png")).to_string_lossy());
    }
    Ok(())
}
