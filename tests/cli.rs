//! The command line, as a person or a script uses it.

#[path = "cli/figures.rs"]
mod figures;
#[path = "cli/stored_files.rs"]
mod stored_files;

use serde_json::Value;
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};

fn command(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_fangkuai"));
    command
        .args(arguments)
        .env_remove("DISPLAY")
        .env("LANGUAGE", "en")
        .env("LC_ALL", "C")
        .env("FANGKUAI_HOME", scratch("home"));
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    command
}

fn scratch(name: &str) -> String {
    format!(
        "{}/cli-{}-{name}",
        env!("CARGO_TARGET_TMPDIR"),
        std::process::id()
    )
}

/// The exit status, the output and the errors.
fn run(arguments: &[&str], input: &str) -> (i32, String, String) {
    let mut child = command(arguments).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let input = input.to_owned();
    std::thread::spawn(move || stdin.write_all(input.as_bytes()));
    let output = child.wait_with_output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

const MATCH: &str = include_str!("imports/match.ttrm");

/// An empty folder to run commands in, with a home of its own inside it.
struct Folder(PathBuf);

impl Folder {
    fn new(name: &str) -> Folder {
        let path = PathBuf::from(scratch(name));
        fs::create_dir_all(&path).unwrap();
        Folder(path)
    }

    fn put(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.0.join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    fn text(&self, name: &str) -> String {
        fs::read_to_string(self.0.join(name)).unwrap()
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.0.join(folder)).into_iter().flatten();
        let name = |entry: fs::DirEntry| format!("{folder}/{}", entry.file_name().display());
        let mut names = Vec::from_iter(entries.flatten().map(name));
        names.sort();
        names
    }

    fn command(&self, home: &str, line: &str) -> Command {
        let mut command = command(&Vec::from_iter(line.split(' ')));
        command.current_dir(&self.0).env("FANGKUAI_HOME", home);
        command
    }

    /// The exit status, the last line of output, and the errors.
    fn run_in(&self, home: &str, line: &str) -> (i32, Value, String) {
        let output = self.command(home, line).output().unwrap();
        let lines = json_lines(&String::from_utf8(output.stdout).unwrap());
        let errors = String::from_utf8(output.stderr).unwrap();
        (
            output.status.code().unwrap(),
            lines.last().cloned().unwrap_or_default(),
            errors,
        )
    }

    fn run(&self, line: &str) -> (i32, Value, String) {
        self.run_in("home", line)
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}

/// The same players, with other pieces.
fn another_match(number: usize) -> String {
    MATCH.replace("\"seed\":", &format!("\"seed\":{}0", number + 1))
}

fn json_lines(text: &str) -> Vec<Value> {
    text.lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
fn sim_reports_bad_lines_by_number_and_plays_the_rest() {
    let long = format!(
        "{{\"edition\":\"tall\",\"x\":\"{}\"}}",
        "x".repeat(16 << 20)
    );
    let (status, output, errors) = run(
        &["sim"],
        &format!(
            "\u{feff}{{\"Edition\":\"TALL\"}}\r\n\r\nnonsense\n{long}\n{{\"edition\":\"duel\"}}"
        ),
    );
    let lines = json_lines(&output);
    assert_eq!((status, lines.len(), errors.as_str()), (1, 4, ""));
    assert!(lines[0]["over"] == false);
    assert!(lines[3]["over"] == false);
    assert_eq!(
        [&lines[1]["error"], &lines[2]["error"]],
        [
            "line 3: not valid JSON at column 2",
            "line 4: the line is over 16 MiB"
        ]
    );
    assert!(
        !std::path::Path::new(&scratch("home")).exists(),
        "sim touches no stored data"
    );
}

#[test]
fn sim_answers_each_line_at_once_and_ends_quietly_when_the_pipe_closes() {
    let mut child = command(&["sim"]).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut answer = String::new();
    writeln!(input, r#"{{"edition":"classic"}}"#).unwrap();
    BufReader::new(child.stdout.take().unwrap())
        .read_line(&mut answer)
        .unwrap();
    while writeln!(input, r#"{{"edition":"classic"}}"#).is_ok() {}
    let output = child.wait_with_output().unwrap();
    assert!(answer.starts_with(r#"{"board":[]"#));
    assert!(output.status.success());
    assert!(output.stderr.is_empty());
}

#[test]
fn what_cannot_be_done_is_said_plainly() {
    for (arguments, says) in [
        (
            &["huge"][..],
            "choose from classic, tall, console, terminal, duel, modern",
        ),
        (&["\x1b[2Jx"], "unknown edition"),
        (&["--scale", "0"], "from 0.25 to 8"),
        (&["--lang", "fr"], "choose from zh, en"),
        (&["tall", "--mode", "zen"], "tall has no modes"),
        (
            &["--lang", "zh", "sim", "absent.json"],
            "无法读取 absent.json：找不到这个文件",
        ),
        (&["--seed", "1", "sim"], "do not go with a command"),
        (&["--level", "21"], "from 1 to 20"),
        (
            &["--rules", "tetra"],
            "choose from standard, league, chaining",
        ),
        (&["tall", "--rules", "league"], "tall has no rule sets"),
        (
            &["bot", "modern", "--rank", "Z"],
            "choose from D, D+, C-, C,",
        ),
        (&["bot", "duel", "--rank", "A"], "duel has no ranked bots"),
        (&["classic", "--tty"], "classic has no text form"),
        (&["duel", "--tty"], "needs a terminal"),
        (&["sim", "absent.json"], "cannot read absent.json"),
        (
            &["replay", "LICENSE"],
            "cannot read LICENSE: it is not a fumen, a replay or a link",
        ),
        (&["fumen", "v115@vhBxSJAAA"], "page 1"),
        (
            &["bot", "tall", "--record", "absent/game.json"],
            "cannot write absent/game.json",
        ),
    ] {
        let (status, output, errors) = run(arguments, "");
        assert!(status != 0, "{arguments:?}: {errors}");
        assert!(output.is_empty(), "{arguments:?}: {errors}");
        assert!(errors.contains(says), "{arguments:?}: {errors}");
        assert!(!errors.contains(['\x1b']), "{arguments:?}: {errors}");
    }
    assert!(run(&["--help"], "").1.contains("--seed"));
    assert!(run(&["--version"], "").1.starts_with("fangkuai "));
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_it_points_to_the_terminal_in_one_line() {
    let (status, _, errors) = run(&[], "");
    assert!(status == 1);
    assert!(errors.lines().count() == 1);
    assert!(errors.contains("no display"));
    assert!(errors.contains("--tty"));
}

#[test]
fn a_bots_recording_plays_reviews_and_becomes_a_fumen() {
    let file = scratch("game.json");
    let result = &json_lines(
        &run(
            &[
                "bot", "modern", "--seed", "1", "--pieces", "30", "--record", &file,
            ],
            "",
        )
        .1,
    )[0];
    let played = &json_lines(&run(&["sim", &file], "").1)[0];
    assert!(result["pieces"] == 30);
    assert!(
        ["lines", "score", "attack", "over"]
            .iter()
            .all(|field| result[field] == played[field])
    );
    assert_eq!(
        &json_lines(&std::fs::read_to_string(&file).unwrap())[0]["expect"],
        played
    );

    let review = json_lines(&run(&["review", &file], "").1);
    assert!(review.len() == 31);
    assert!(review[29]["piece"] == 30);
    assert!(review[30]["accuracy"].as_f64().unwrap() > 85.0);
    let cleared: u64 = review[..30]
        .iter()
        .map(|line| line["lines"].as_u64().unwrap())
        .sum();
    assert!(result["lines"] == cleared);
    assert!(review[0]["perfect"] == false);
    assert_eq!(run(&["review", &file, "--player", "2"], "").0, 1);
    let in_chinese = run(&["review", &file, "--lang", "zh"], "");
    assert!(!in_chinese.1.is_ascii());
    assert!(run(&["--lang", "zh-CN", "review", &file], "") == in_chinese);
    let pages = run(&["fumen", &run(&["fumen", "--from", &file], "").1], "").1;
    let (status, boards, _) = run(&["sim"], &pages);
    assert_eq!((status, boards.lines().count()), (0, 30));
}

#[test]
fn sim_plays_a_reviews_positions_and_better_lines_in_every_edition() {
    let mut lines_played = 0;
    for edition in ["classic", "tall", "console", "terminal", "duel", "modern"] {
        let keys = Vec::from_iter((0..160).map(|i| {
            (
                60 * i,
                ["L", "D", "T", "D", "R", "R", "D"][i % 7],
                60 * i + 50,
            )
        }));
        let game =
            serde_json::json!({"edition": edition, "seed": 2, "keys": keys, "until": 60_000});
        let review = json_lines(&run(&["review", "-", "--boards"], &game.to_string()).1);
        let pieces = &review[..review.len() - 1];
        let after = |piece: &Value, moves: &Value| {
            let mut line = piece["position"].clone();
            line["moves"] = moves.clone();
            json_lines(&run(&["sim"], &line.to_string()).1).remove(0)
        };
        assert!(pieces.len() >= 2, "{edition}");
        for pair in pieces.windows(2).take(5) {
            assert_eq!(
                after(&pair[0], &pair[0]["moves"])["board"],
                pair[1]["position"]["board"],
                "{edition}"
            );
            for better in pair[0]["better"].as_array().unwrap() {
                assert!(better["cost"].as_f64() < pair[0]["cost"].as_f64());
                assert!(
                    after(&pair[0], &better["moves"])["over"] == false,
                    "{edition}"
                );
                lines_played += 1;
            }
        }
    }
    assert!(lines_played > 10);
}

#[test]
fn two_ranks_play_a_round_that_sim_repeats() {
    let file = scratch("round.json");
    let mut arguments = Vec::from_iter(
        "bot modern --rules League --rank a+ --against C --seed 1 --record".split(' '),
    );
    arguments.push(&file);
    let round = &json_lines(&run(&arguments, "").1)[0];
    let played = &json_lines(&run(&["sim", &file], "").1)[0];
    assert!(round["winner"] == "left");
    assert!(played["winner"] == "left");
    assert_eq!(round["seats"][1]["attack"], played["rival"]["attack"]);
    for figure in ["pps", "apm", "vs"] {
        let [left, right] = [0, 1].map(|seat| round["seats"][seat][figure].as_f64().unwrap());
        assert!(left > right, "{round}");
    }
}

#[test]
fn solve_answers_each_line_and_names_the_bad_ones() {
    let good =
        serde_json::json!({"board":["######....","######...."],"rows":2,"queue":"[OIT]p2,O"});
    let (status, output, _) = run(
        &["solve"],
        &format!("\u{feff}{good}\r\n\r\n{{\"rows\":2}}\n{good}"),
    );
    let lines = json_lines(&output);
    assert_eq!(
        (status, &lines[0]["solved"], &lines[0]["of"]),
        (1, &4.into(), &6.into())
    );
    assert!(lines[1]["error"].as_str().unwrap().starts_with("line 3"));
    assert!(lines[2] == lines[0]);
}

#[test]
fn a_missed_t_spin_is_printed_as_a_puzzle_that_sim_solves() {
    let game = &serde_json::json!({"edition":"modern","board":["##........","#...######","##.#######"],"pieces":"T O S Z O S","keys":[[0,"R",0],[0,"R",0],[0,"H",0]],"until":1}).to_string();
    let (status, output, _) = run(&["puzzles", "-"], game);
    let puzzle = &json_lines(&output)[0];
    assert_eq!(
        (status, &puzzle["goal"]),
        (0, &"T-spin double in one piece".into())
    );
    let played = &json_lines(&run(&["sim"], &output).1)[0];
    assert!(*played == puzzle["expect"]);
    assert!(played["spin"] == "full");
    assert!(played["lines"] == 2);
}

#[test]
fn tbp_greets_answers_and_names_bad_messages() {
    let (status, output, _) = run(
        &["tbp"],
        "{\"type\":\"rules\"}\n{\"type\":\"novel\"}\noops\n{\"type\":\"quit\"}\n",
    );
    let replies = json_lines(&output);
    assert_eq!(
        (
            status,
            replies
                .iter()
                .map(|reply| reply["type"].as_str().unwrap())
                .collect()
        ),
        (0, vec!["info", "ready", "error"])
    );
    assert_eq!(replies[2]["reason"], "line 3: not valid JSON at column 1");
}

#[test]
fn a_report_counts_a_match_once_and_goes_on_past_a_bad_file() {
    let sample = "tests/imports/match.ttrm";
    let page = scratch("report.html");
    let arguments = [
        "report",
        sample,
        "README.md",
        sample,
        "--name",
        "BO",
        "--html",
        &page,
    ];
    let (status, output, errors) = run(&arguments, "");
    let report = &json_lines(&output)[0];
    assert!(status == 1, "{errors}");
    assert!(errors.contains("README.md"), "{errors}");
    assert_eq!(
        [&report["matches"], &report["rounds"], &report["wins"]],
        [1, 2, 0]
    );
    assert_eq!(report["habits"], serde_json::json!([]));
    assert!(
        std::fs::read_to_string(page)
            .unwrap()
            .contains("report on bo")
    );

    let (status, output, _) = run(&["report", sample, "--figures"], "");
    assert!(status == 0);
    assert!(!output.contains("habits"));
    assert!(!output.contains("causes"));
    let (status, output, errors) = run(&["report", sample, "--name", "cy"], "");
    assert!(status == 1);
    assert!(output.is_empty());
    assert!(errors.contains("ana"));
    assert!(errors.contains("bo"));
}

#[test]
fn suggest_gives_eight_moves_that_sim_plays_and_goes_on_past_a_bad_line() {
    let position = r########"{"edition":"modern","board":["##........","#...######","##.#######"],"pieces":"T O S Z L J""########;
    let (status, output, _) = run(&["suggest"], &format!("{{\n{position}}}\n"));
    let lines = json_lines(&output);
    assert_eq!(status, 1);
    assert!(lines[0]["error"].as_str().unwrap().contains("line 1"));
    let moves = lines[1]["moves"].as_array().unwrap();
    let costs = Vec::from_iter(moves.iter().map(|one| one["cost"].as_f64().unwrap()));
    assert_eq!((costs.len(), costs[0]), (8, 0.0));
    assert!(costs.is_sorted() && costs[7] > 0.0);
    let games = String::from_iter(
        moves
            .iter()
            .map(|one| format!("{position},\"moves\":{}}}\n", one["moves"])),
    );
    let results = json_lines(&run(&["sim"], &games).1);
    let boards = std::collections::BTreeSet::from_iter(
        results.iter().map(|result| result["board"].to_string()),
    );
    assert_eq!(boards.len(), 8);
}

#[test]
fn suggest_with_a_rank_orders_the_moves_by_their_chances() {
    let lines = "{\"edition\":\"modern\",\"seed\":4}\n{\"edition\":\"classic\"}\n";
    let (status, output, _) = run(&["suggest", "--rank", "a+"], lines);
    let lines = json_lines(&output);
    let moves = lines[0]["moves"].as_array().unwrap();
    let chances = Vec::from_iter(moves.iter().map(|one| one["chance"].as_f64().unwrap()));
    assert_eq!(chances.len(), 8);
    assert!(chances.iter().rev().is_sorted());
    assert!((0.5..=1.0).contains(&chances.iter().sum::<f64>()));
    assert!(moves.iter().all(|one| one["cost"].is_number()));
    assert!(lines[1]["error"].as_str().unwrap().contains("Only modern"));
    assert_eq!(status, 1);
}
