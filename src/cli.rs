//! The command line, and what each command starts.

mod commands;

use crate::app::Launch;
use crate::bot::tbp;
use crate::editions::Edition;
use crate::error::{Error, Expected};
use crate::formats::text::printable;
use crate::platform::native::{complain, desktop, tty};
use crate::play::Mode;
use crate::words::Lang;
use clap::{Args, Parser, Subcommand, value_parser};
use commands::Failure;
use std::path::PathBuf;
use std::process::ExitCode;

/// A falling-block game: five Chinese C++ tutorials recreated, and today's standard rules.
#[derive(Parser)]
#[command(name = "fangkuai", version, args_conflicts_with_subcommands = true)]
struct Cli {
    /// classic, tall, console, terminal, duel or modern [default: the last one played, or classic]
    edition: Option<Edition>,
    /// modern's mode: marathon, endless, sprint, ultra, dig, zen or versus
    #[arg(long)]
    mode: Option<Mode>,
    /// marathon's starting level, 1 to 20, or duel's speed, 1 to 5
    #[arg(long, value_name = "N")]
    level: Option<u64>,
    /// Deal the same pieces every time
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Practise a board in zen, with the coach
    #[arg(long, value_name = "TEXT")]
    fumen: Option<String>,
    /// Play console, terminal or duel in this terminal
    #[arg(long, conflicts_with = "scale")]
    tty: bool,
    #[command(flatten)]
    window: WindowOptions,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Args)]
struct WindowOptions {
    /// zh or en [default: the system's language]
    #[arg(long)]
    lang: Option<Lang>,
    /// The window's size: 1 is the original's, pixel for pixel
    #[arg(long, value_name = "N", value_parser = scale)]
    scale: Option<f32>,
}

#[derive(Subcommand)]
enum Command {
    /// Play games given as JSON Lines, with no window
    Sim {
        /// [default: standard input]
        file: Option<PathBuf>,
    },
    /// Watch a replay
    Replay {
        file: PathBuf,
        #[command(flatten)]
        window: WindowOptions,
    },
    /// Grade each piece of a replay, as JSON Lines
    Review {
        file: PathBuf,
        /// The language of the reasons: zh or en
        #[arg(long, default_value = "en")]
        lang: Lang,
    },
    /// Let the bot play with no window, and print how it did
    Bot {
        edition: Edition,
        /// [default: a random one]
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
        #[arg(long, value_name = "N", default_value_t = 1000)]
        pieces: u64,
        /// Write the game as a replay
        #[arg(long, value_name = "FILE")]
        record: Option<PathBuf>,
    },
    /// Speak the Tetris Bot Protocol on standard input and output
    Tbp {
        /// About how many positions to judge for each move
        #[arg(long, value_name = "N", default_value_t = tbp::DEFAULT_NODES, value_parser = value_parser!(u32).range(1..=tbp::MOST_NODES.into()))]
        nodes: u32,
    },
    /// Print a fumen's pages as sim lines, or a modern replay as a fumen
    Fumen {
        /// A fumen or its URL
        #[arg(required_unless_present = "from", conflicts_with = "from")]
        text: Option<String>,
        #[arg(long, value_name = "REPLAY")]
        from: Option<PathBuf>,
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
                complain(&printable(line, 300));
            }
            return ExitCode::from(2);
        }
    };
    let lang = cli.lang().unwrap_or_else(system_lang);
    match run_command(cli) {
        Ok(()) | Err(Failure::ClosedPipe) => ExitCode::SUCCESS,
        Err(Failure::Reported) => ExitCode::FAILURE,
        Err(Failure::Because(why)) => {
            complain(&format!("fangkuai: {}", printable(&lang.error(&why), 500)));
            ExitCode::FAILURE
        }
    }
}

fn system_lang() -> Lang {
    sys_locale::get_locale()
        .and_then(|locale| Lang::of_locale(&locale))
        .unwrap_or_default()
}

impl Cli {
    fn lang(&self) -> Option<Lang> {
        match &self.command {
            Some(Command::Replay { window, .. }) => window.lang,
            Some(Command::Review { lang, .. }) => Some(*lang),
            _ => self.window.lang,
        }
    }
}

fn run_command(cli: Cli) -> Result<(), Failure> {
    let launch = |lang: Option<Lang>| Launch {
        lang,
        system_lang: system_lang(),
        ..Launch::default()
    };
    match cli.command {
        Some(Command::Sim { file }) => commands::sim(file.as_deref()),
        Some(Command::Review { file, lang }) => commands::review(&file, lang),
        Some(Command::Bot {
            edition,
            seed,
            pieces,
            record,
        }) => commands::bot(edition, seed, pieces, record.as_deref()),
        Some(Command::Tbp { nodes }) => commands::tbp(nodes),
        Some(Command::Fumen {
            from: Some(file), ..
        }) => commands::fumen_of_replay(&file),
        Some(Command::Fumen { text, .. }) => commands::fumen_pages(&text.unwrap_or_default()),
        Some(Command::Replay { file, window }) => Ok(desktop::play(
            Launch {
                replay: Some(commands::read_replay(&file)?),
                ..launch(window.lang)
            },
            window.scale,
        )?),
        None => {
            let Cli {
                edition,
                mode,
                level,
                seed,
                ..
            } = cli;
            let fumen = cli
                .fumen
                .as_deref()
                .map(crate::formats::fumen::read)
                .transpose()?;
            let launch = Launch {
                edition,
                mode,
                level,
                seed,
                fumen,
                ..launch(cli.window.lang)
            };
            launch.setup(Edition::Classic)?;
            if cli.tty {
                tty::play(launch)?;
            } else {
                desktop::play(launch, cli.window.scale)?;
            }
            Ok(())
        }
    }
}
