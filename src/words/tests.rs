use super::*;
use crate::formats::{fumen, link, sim};
use std::path::{Path, PathBuf};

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

/// Names, and words that players of that language really use as they are.
const SAME_AS_ENGLISH: [(&str, &str); 3] = [
    ("zh", "GameName VersusScore"),
    ("ja", "GameName WindowTitle VersusScore"),
    (
        "es",
        "GameName WindowTitle Terminal Sprint SprintOf Ultra Zen Versus Hold Bot BotOfStrength BotOfRank \
         MiniSpinBy FullSpinBy VersusScore \
         BackToBack Combo LongestCombo MiniClear ThemeSpin ThemeCombo StepSpin Finesse Milliseconds Ping",
    ),
];

/// Each entry of a language's catalogues: its name, and its strings.
fn entries(lang: &str) -> Vec<(String, String)> {
    let words = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/words");
    let mut entries: Vec<(String, String)> = Vec::new();
    for file in [format!("{lang}.rs"), format!("{lang}/errors.rs")] {
        for line in std::fs::read_to_string(words.join(file)).unwrap().lines() {
            if let Some((_, rest)) = line.split_once("::").filter(|_| line.contains("=>")) {
                let name = rest.split(|c: char| !c.is_alphanumeric()).next().unwrap();
                entries.push((name.into(), String::new()));
            }
            if let Some((_, strings)) = entries.last_mut() {
                strings.extend(line.split('"').skip(1).step_by(2));
            }
        }
    }
    entries
}

#[test]
fn no_entry_is_left_in_english() {
    let has_a_word = |text: &str| {
        let outside_braces = String::from_iter(text.split(['{', '}']).step_by(2));
        outside_braces
            .chars()
            .filter(char::is_ascii_alphabetic)
            .count()
            > 1
    };
    let mut english = entries("en");
    english.retain(|(_, text)| has_a_word(text));
    assert!(english.len() > 600);
    for (lang, allowed) in SAME_AS_ENGLISH {
        let mut same = entries(lang);
        same.retain(|entry| {
            english.contains(entry) && !allowed.split(' ').any(|name| name == entry.0)
        });
        assert_eq!(same, [], "{lang}");
    }
}

/// Words that are a program's or a format's, and never a sentence for a player.
const NOT_FOR_PLAYERS: &[&str] = &[
    // Why a rule does not compile
    "the classic map is",
    "the panel shows one",
    "garbage needs a second",
    "there must be a piece",
    "undo and redo belong",
    "levels need a step",
    // The relay's answers to a browser
    "HTTP/1.1",
    "This is a Fangkuai relay",
    // The original prints it in English
    "GAME OVER!",
    // Files
    "clear from {}",
    "# Fangkuai reads this file",
    " # ",
    // A language, beside C++
    "Rust",
    // Fonts
    "Noto Sans",
    "Source Han Sans",
    "Microsoft YaHei",
    "PingFang SC",
    // TETR.IO's names for its options
    "total mayhem",
    "classic guideline",
    "modern guideline",
    "combo blocking",
    "limited blocking",
];

/// Every Rust file under a folder, less its tests and its comments.
pub fn sources(folder: &Path) -> Vec<(PathBuf, String)> {
    let mut found = Vec::new();
    for entry in std::fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.file_stem().unwrap() == "tests" {
            continue;
        } else if path.is_dir() {
            found.extend(sources(&path));
        } else if path.extension().unwrap() == "rs" {
            let source = std::fs::read_to_string(&path).unwrap();
            let code = source.split("mod tests {").next().unwrap().lines();
            let code = code.filter(|line| !line.trim_start().starts_with("//"));
            found.push((path, code.collect()));
        }
    }
    found
}

/// The strings that have letters of another script, two words in a row or, in what is drawn, a word with a capital.
fn sentences_in(code: &str, is_drawn: bool) -> Vec<String> {
    let code = code.replace("\\\\", "").replace("\\\"", "");
    let mut code = code.replace("'\"'", "");
    // A raw string's own quotes do not end it.
    while let Some((before, rest)) = code.split_once(" r#\"")
        && let Some((raw, after)) = rest.split_once("\"#")
    {
        code = format!("{before} \"{}\"{after}", raw.replace('"', ""));
    }
    let parts: Vec<&str> = code.split('"').collect();
    let is_word = |word: &&str| word.len() > 1 && word.chars().all(|c| c.is_ascii_lowercase());
    let mut sentences = Vec::new();
    for pair in parts.chunks_exact(2) {
        let lower = pair[1].to_lowercase();
        let words: Vec<&str> = lower
            .split(' ')
            .map(|word| word.trim_end_matches(['.', '!', '?']))
            .collect();
        let has_capital =
            pair[1].starts_with(char::is_uppercase) && pair[1].contains(char::is_lowercase);
        let is_sentence = lower.chars().any(|c| c.is_alphabetic() && !c.is_ascii())
            || words.windows(2).any(|two| two.iter().all(is_word))
            || (is_drawn && has_capital && is_word(&words[0]));
        if is_sentence && !pair[0].ends_with("expect(") {
            sentences.push(pair[1].into());
        }
    }
    sentences
}

#[test]
fn no_sentence_is_written_outside_the_catalogues() {
    let planted = r#"f("暂停", "ポーズ", "¡Atrás!", "game over", "Pause", "sprint", "{a} {b}")"#;
    assert_eq!(sentences_in(planted, true).len(), 5);
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut found = Vec::new();
    for (path, code) in sources(&source) {
        let is_in = |part: &str| path.starts_with(source.join(part));
        if !is_in("words") {
            found.extend(sentences_in(&code, is_in("app") || is_in("frame")));
        }
    }
    found.retain(|text| !NOT_FOR_PLAYERS.iter().any(|start| text.starts_with(start)));
    assert_eq!(found, [""; 0]);
}
