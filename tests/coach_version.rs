//! The coach's version follows what the coach is made of.

#[expect(dead_code, reason = "only Cargo calls its main")]
#[path = "../tools/rust/coach_version.rs"]
mod build_script;

use build_script::version;
use std::fs;
use std::path::Path;

fn copy(from: &Path, to: &Path) {
    if from.is_file() {
        fs::copy(from, to).unwrap();
        return;
    }
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap() {
        let name = entry.unwrap().file_name();
        copy(&from.join(&name), &to.join(&name));
    }
}

#[test]
fn a_change_to_the_value_the_search_or_the_rules_makes_a_new_version() {
    let source = Path::new(env!("CARGO_TARGET_TMPDIR")).join("coach-source");
    // An earlier run may have left files that the source no longer has.
    let _ = fs::remove_dir_all(&source);
    copy(Path::new("src"), &source);
    let mut before = version(&source).unwrap();
    for (file, matters) in [
        ("bot/value/features.rs", true),
        ("bot/search/puzzles.json", true),
        ("game/rule_set/attack.rs", true),
        ("coach/tests.rs", false),
        ("words/en.rs", false),
    ] {
        let changed = fs::read_to_string(source.join(file)).unwrap() + " ";
        fs::write(source.join(file), changed).unwrap();
        let after = version(&source).unwrap();
        assert_eq!(after != before, matters, "{file}");
        before = after;
    }
}
