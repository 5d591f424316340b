//! A stranger's messages, with their numbers and their order changed at random.

use crate::game::Rng;
use crate::net::fuzz;

const SCRIPT: &str = include_str!("../../../tests/formats/4/messages.txt");
const NUMBERS: [&str; 8] = [
    "0",
    "-1",
    "2",
    "44999",
    "9223372036854775807",
    "-9223372036854775808",
    "18446744073709551615",
    "0.5",
];

#[test]
fn no_message_breaks_the_relay_or_the_player_and_every_result_can_be_replayed() {
    assert_eq!(fuzz::run(SCRIPT), 1);
    let mut rng = Rng(1);
    let mut rounds = 0;
    for _ in 0..3000 {
        let mut lines: Vec<String> = SCRIPT.lines().map(String::from).collect();
        for _ in 0..=rng.pick(3) {
            let line = rng.pick(lines.len());
            let digits: Vec<usize> = lines[line]
                .match_indices(char::is_numeric)
                .map(|(at, _)| at)
                .collect();
            if digits.is_empty() || rng.pick(4) == 0 {
                lines.insert(rng.pick(lines.len()), lines[line].clone());
                continue;
            }
            let text = &mut lines[line];
            let at = digits[rng.pick(digits.len())];
            let start = text[..at]
                .trim_end_matches(|c: char| c.is_numeric() || c == '-')
                .len();
            let end = text.len() - text[at..].trim_start_matches(char::is_numeric).len();
            text.replace_range(start..end, NUMBERS[rng.pick(NUMBERS.len())]);
        }
        rounds += fuzz::run(&lines.join("\n"));
    }
    assert!(rounds > 1500, "{rounds}");
}
