//! The command line, and what each command starts.

mod bot;
mod commands;
mod files;
mod library;
mod online;
mod output;
mod progress;
mod queues;
mod report;
mod report_line;
mod review;
mod solve;
mod suggest;

use crate::app::{Content, Launch};
use crate::bot::tbp;
use crate::editions::Edition;
use crate::error::{Error, Expected};
use crate::formats::text::printable;
use crate::game::NamedRules;
use crate::platform::native::{desktop, print_error, tty, warn};
use crate::play::{Mode, Rank};
use crate::words::Lang;
use clap::{Parser, Subcommand, value_parser};
use commands::Failure;
use files::PartOptions;
use std::path::PathBuf;
use std::process::ExitCode;

/// A falling-block game: five Chinese C++ tutorials recreated, and today's standard rules.
#[derive(Parser)]
#[command(name = "fangkuai", version)]
struct Cli {
    /// classic, tall, console, terminal, duel or modern [default: the last one played, or classic]
    edition: Option<Edition>,
    /// modern's mode: marathon, endless, sprint, ultra, dig, zen, versus, ladder or fire
    #[arg(long)]
    mode: Option<Mode>,
    /// modern's rule set: standard, league or chaining. With no mode, another rule set opens zen
    #[arg(long)]
    rules: Option<NamedRules>,
    /// marathon's starting level, 1 to 20, or duel's speed, 1 to 5
    #[arg(long, value_name = "N")]
    level: Option<u64>,
    /// Deal the same pieces every time
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Practise a board in zen, with the coach
    #[arg(long, value_name = "TEXT")]
    fumen: Option<String>,
    /// Watch the map, the block and each step of a tutorial edition. In the game, the I key opens it
    #[arg(long, conflicts_with = "tty")]
    inside: bool,
    /// Play console, terminal or duel in this terminal
    #[arg(long, conflicts_with = "scale")]
    tty: bool,
    /// zh, en, ja or es [default: the system's language; for reasons and goals, en]
    #[arg(long, global = true)]
    lang: Option<Lang>,
    /// The window's size: 1 is the original's, pixel for pixel
    #[arg(long, global = true, value_name = "N", value_parser = scale)]
    scale: Option<f32>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Play games given as JSON Lines, with no window
    Sim {
        /// [default: standard input]
        file: Option<PathBuf>,
    },
    /// Count the queues that make a perfect clear, for boards given as JSON Lines
    Solve {
        /// [default: standard input]
        file: Option<PathBuf>,
    },
    /// Print the eight best placements and their costs, for positions given as sim lines
    Suggest {
        /// [default: standard input]
        file: Option<PathBuf>,
        /// Print the eight that a person of this rank is likeliest to make, each with its chance
        #[arg(long)]
        rank: Option<Rank>,
    },
    /// Watch a replay, or race a challenge. Several files, a folder or a zip are added to the library
    Replay {
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        #[command(flatten)]
        part: PartOptions,
    },
    /// Grade each piece of a replay, as JSON Lines
    Review {
        file: PathBuf,
        /// Add each piece's position, as a sim line
        #[arg(long)]
        boards: bool,
        #[command(flatten)]
        part: PartOptions,
    },
    /// Print a player's figures, style and habits from many matches, and where their sprints lose time
    Report(report::Options),
    /// Make puzzles from a replay's mistakes, and print each as a sim line
    Puzzles {
        file: PathBuf,
        #[command(flatten)]
        part: PartOptions,
    },
    /// Add replays to the library: files, folders or zips. Ctrl+C stops, and keeps those that are done
    Add {
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Play TETR.IO or Jstris replays through, and print each round and player as JSON Lines. `add` stores them
    Import {
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
    /// Write the settings, unfinished games and replays to one file
    Backup { file: PathBuf },
    /// Add a backup's games to those that are here, and take its settings
    Restore { file: PathBuf },
    /// Let the bot play with no window, and print how it did
    Bot(bot::Options),
    /// Relay rooms for live play, at ws://ADDRESS/ROOM
    Serve {
        /// 0.0.0.0:7878 lets other machines in
        #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1:7878")]
        listen: String,
        /// The page to serve [default: index.html beside the program, or the one from `cargo wasm`]
        #[arg(long, value_name = "FILE")]
        page: Option<PathBuf>,
        /// Take each player's address from X-Forwarded-For
        #[arg(long)]
        behind_proxy: bool,
    },
    /// Speak the Tetris Bot Protocol on standard input and output
    Tbp {
        /// About how many positions to judge for each move
        #[arg(long, value_name = "N", default_value_t = tbp::DEFAULT_NODES, value_parser = value_parser!(u32).range(1..=tbp::MAX_NODES.into()))]
        nodes: u32,
    },
    /// Print a fumen's pages as sim lines, or a modern replay as a fumen
    Fumen {
        /// A fumen or its URL
        #[arg(required_unless_present = "from", conflicts_with = "from")]
        text: Option<String>,
        #[arg(long, value_name = "REPLAY")]
        from: Option<PathBuf>,
        #[command(flatten)]
        part: PartOptions,
    },
}

fn scale(text: &str) -> Result<f32, Error> {
    let scale = text
        .parse()
        .ok()
        .filter(|scale| (0.25..=8.0).contains(scale));
    scale.ok_or(Error::MustBe(Expected::Scale).about("it"))
}

/// Runs the program: reads the command line, and plays or answers.
pub fn run() -> ExitCode {
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(help) if !help.use_stderr() => help.exit(),
        Err(error) => {
            for line in error.to_string().lines() {
                print_error(&printable(line, 300));
            }
            return ExitCode::from(2);
        }
    };
    let lang = cli.lang.unwrap_or_else(system_lang);
    match run_command(cli, lang) {
        Ok(()) | Err(Failure::ClosedPipe) => ExitCode::SUCCESS,
        Err(Failure::Reported) => ExitCode::FAILURE,
        Err(Failure::Interrupted) => ExitCode::from(130),
        Err(Failure::Because(why)) => {
            warn(&lang.error(&why));
            ExitCode::FAILURE
        }
    }
}

fn system_lang() -> Lang {
    sys_locale::get_locale()
        .and_then(|locale| Lang::of_locale(&locale))
        .unwrap_or_default()
}

fn run_command(cli: Cli, lang: Lang) -> Result<(), Failure> {
    let mut launch = Launch {
        edition: cli.edition,
        mode: cli.mode,
        rules: cli.rules,
        level: cli.level,
        seed: cli.seed,
        inside: cli.inside,
        lang: cli.lang,
        system_lang: system_lang(),
        ..Launch::default()
    };
    if let Some(text) = &cli.fumen {
        launch.fumen = Some(Content::fumen(text)?);
    }
    let asks_for_a_game = launch.setup(Edition::Classic)?.is_some() || cli.tty;
    match cli.command {
        None if cli.tty => Ok(tty::play(launch)?),
        None => Ok(desktop::play(launch, cli.scale)?),
        Some(_) if asks_for_a_game => Err(Error::GameOptionsWithCommand.into()),
        Some(Command::Replay { files, part }) => {
            files::open_at_launch(files, &part, &mut launch)?;
            Ok(desktop::play(launch, cli.scale)?)
        }
        Some(Command::Sim { file }) => commands::sim(file.as_deref()),
        Some(Command::Solve { file }) => commands::solve(file.as_deref()),
        Some(Command::Suggest { file, rank }) => commands::suggest(file.as_deref(), rank),
        Some(Command::Review { file, boards, part }) => {
            commands::review(&file, &part, boards, cli.lang.unwrap_or(Lang::En))
        }
        Some(Command::Puzzles { file, part }) => {
            commands::puzzles(&file, &part, cli.lang.unwrap_or(Lang::En))
        }
        Some(Command::Report(options)) => report::report(&options, cli.lang.unwrap_or(Lang::En)),
        Some(Command::Add { files }) => library::add(files, lang),
        Some(Command::Import { files }) => library::import(files, lang),
        Some(Command::Serve {
            listen,
            page,
            behind_proxy,
        }) => online::serve(&listen, page.as_deref(), behind_proxy, lang),
        Some(Command::Bot(options)) => bot::play(&options, lang),
        Some(Command::Backup { file }) => library::back_up(&file, lang),
        Some(Command::Restore { file }) => library::restore(&file, lang),
        Some(Command::Tbp { nodes }) => commands::tbp(nodes),
        Some(Command::Fumen {
            from: Some(file),
            part,
            ..
        }) => commands::fumen_of_replay(&file, &part, lang),
        Some(Command::Fumen { text, .. }) => commands::fumen_pages(&text.unwrap_or_default()),
    }
}
