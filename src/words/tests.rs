use super::*;
use crate::formats::{fumen, link, sim};
use std::path::Path;

#[test]
fn no_chinese_error_ends_in_english() {
    let lines = [
        "{",
        "[]",
        r#"{"edition":"tall","seed":-1}"#,
        r#"{"edition":"tall","keys":[[5,"L",4]],"until":9}"#,
        r#"{"version":99}"#,
    ];
    let mut errors: Vec<Error> = lines
        .iter()
        .map(|line| sim::play_line(line).unwrap_err())
        .collect();
    errors.push(fumen::read("v115@").err().unwrap());
    errors.push(link::decode("#replay=AA").unwrap_err());
    errors.push(std::fs::read("absent").unwrap_err().into());
    errors.push(std::io::Error::other("odd").into());
    for error in errors {
        let message = Lang::Zh.error(&error);
        let last_letter = message.chars().rfind(|character| character.is_alphabetic());
        assert!(!last_letter.unwrap().is_ascii(), "{message}");
    }
}

fn files_with_chinese(folder: &Path, found: &mut Vec<String>) {
    for entry in std::fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.ends_with("words") || path.file_stem().unwrap() == "tests" {
            continue;
        }
        if path.is_dir() {
            files_with_chinese(&path, found);
            continue;
        }
        let source = std::fs::read_to_string(&path).unwrap();
        let code = source.split("#[cfg(test)]\nmod tests").next().unwrap();
        if code.contains(|character| ('\u{4e00}'..='\u{9fff}').contains(&character)) {
            found.push(path.display().to_string());
        }
    }
}

#[test]
fn no_sentence_is_written_outside_the_catalogues() {
    let mut found = Vec::new();
    files_with_chinese(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("src"),
        &mut found,
    );
    assert_eq!(found, [""; 0]);
}
