//! The game in a real terminal.

use super::commands::{Failure, complain};
use super::files::Files;
use super::terminal::Terminal;
use crate::app::{App, Input, Key, Launch, Request, Source, Venue};
use crate::editions::Edition;
use crate::frame::has_text_form;
use crate::frame::paint::Ansi;
use crate::game::Millis;
use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyEventState, KeyModifiers};
use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::{Duration, Instant};

const FRAME: Duration = Duration::from_millis(10);
/// A still screen looks for signals this often.
const IDLE: Duration = Duration::from_millis(100);
/// In `signal`, for either way of asking to stop for now.
const SUSPEND: usize = usize::MAX;

pub fn play(launch: Launch) -> Result<(), Failure> {
    if let Some(setup) = launch
        .setup(Edition::Terminal)?
        .filter(|setup| !has_text_form(setup.edition))
    {
        return Err(format!(
            "{} has no text form; --tty plays console, terminal and duel",
            setup.edition.name()
        )
        .into());
    }
    if !io::stdout().is_terminal() {
        return Err("--tty needs a terminal, and the output is not one"
            .to_owned()
            .into());
    }
    let mut notices = Vec::new();
    let mut app = App::new(Box::new(Files::new()), Venue::Terminal, launch);
    let ended_by = run(&mut app, &mut notices);
    app.put_away();
    for notice in notices.iter() {
        complain(&format!("fangkuai: {notice}"));
    }
    match ended_by.map_err(|error| format!("cannot use the terminal: {error}"))? {
        0 => Ok(()),
        signal => std::process::exit(128 + signal as i32),
    }
}

/// Returns the signal that ended the game, or 0.
fn run(app: &mut App, notices: &mut Vec<String>) -> io::Result<usize> {
    let signal = catch_signals()?;
    let mut terminal = Terminal::take()?;
    let mut fits = show(app, &mut terminal)?;
    terminal.find_out_about_releases()?;
    let mut last_frame = Instant::now();
    let mut clock = Duration::ZERO;
    loop {
        let mut inputs = Vec::new();
        let mut wait = if fits && app.wake() == Some(0) {
            FRAME
        } else {
            IDLE
        };
        while event::poll(std::mem::take(&mut wait))? {
            match event::read()? {
                Event::Key(key) if key.modifiers.contains(KeyModifiers::CONTROL) => {
                    match key.code {
                        _ if key.kind != KeyEventKind::Press => {}
                        KeyCode::Char('c') => return Ok(0),
                        KeyCode::Char('z') => signal.store(SUSPEND, SeqCst),
                        _ => terminal.forget(),
                    }
                }
                Event::Key(key) if !fits && key.code == KeyCode::Char('q') => return Ok(0),
                Event::Key(key) => inputs.extend(key_inputs(key, terminal.reports_releases)),
                Event::FocusLost => inputs.push(Input::Unfocus),
                Event::Resize(..) => terminal.forget(),
                _ => {}
            }
        }
        // While the terminal is too small the clock stands still, and keys can only be let go.
        let before = std::mem::replace(&mut last_frame, Instant::now());
        clock += if fits {
            last_frame - before
        } else {
            Duration::ZERO
        };
        inputs.retain(|input| fits || !matches!(input, Input::Press(_)));
        app.frame(clock.as_millis() as Millis, inputs);
        let requests = app.take_requests();
        let quits = requests.contains(&Request::Quit);
        notices.extend(requests.into_iter().filter_map(|request| {
            if let Request::Log(notice) = request {
                Some(notice)
            } else {
                None
            }
        }));
        if quits {
            return Ok(0);
        }
        match signal.swap(0, SeqCst) {
            0 => {}
            SUSPEND => {
                app.put_away();
                terminal.leave();
                stop_until_continued()?;
                terminal.enter()?;
            }
            signal => return Ok(signal),
        }
        fits = show(app, &mut terminal)?;
    }
}

/// Shows the game, or the size that it needs. Returns whether it fits.
fn show(app: &App, terminal: &mut Terminal) -> io::Result<bool> {
    let mut grid = app.grid();
    let (columns, lines) = crossterm::terminal::size()?;
    let needed = (grid.lines[0].len(), grid.lines.len());
    let has = (usize::from(columns), usize::from(lines));
    let fits = has.0 >= needed.0 && has.1 >= needed.1;
    if !fits {
        let lang = app.lang();
        let message = [
            format!("{} {}x{}", lang.pick("需要", "Needs"), needed.0, needed.1),
            format!(
                "{} {columns}x{lines}",
                lang.pick("终端太小：", "Too small:")
            ),
            lang.pick("请放大终端，或按 Q 退出。", "Enlarge it, or quit with Q.")
                .into(),
        ];
        grid.clear(has);
        for (line, text) in (0..).zip(message) {
            grid.print((line, 0), &text, Ansi::White);
        }
    }
    terminal.show(grid).map(|()| fits)
}

/// Where releases are not reported, each report is a tap.
fn key_inputs(event: KeyEvent, reports_releases: bool) -> Vec<Input> {
    let keypad = if event.state.contains(KeyEventState::KEYPAD) {
        "Num"
    } else {
        ""
    };
    let name = match event.code {
        KeyCode::Char(' ') => "Space".into(),
        KeyCode::Char(character) => format!("{keypad}{character}"),
        KeyCode::Modifier(modifier) => format!("{modifier:?}"),
        code => format!("{code:?}"),
    };
    let Some(source) = Key::named(&name).map(Source::Key) else {
        return Vec::new();
    };
    match event.kind {
        KeyEventKind::Release => vec![Input::Release(source)],
        _ if reports_releases => vec![Input::Press(source)],
        _ => vec![Input::Press(source), Input::Release(source)],
    }
}

fn catch_signals() -> io::Result<Arc<AtomicUsize>> {
    let caught = Arc::new(AtomicUsize::new(0));
    #[cfg(unix)]
    {
        use signal_hook::consts::{SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
        for signal in [SIGINT, SIGQUIT, SIGTERM, SIGTSTP] {
            signal_hook::flag::register_usize(
                signal,
                caught.clone(),
                if signal == SIGTSTP {
                    SUSPEND
                } else {
                    signal as usize
                },
            )?;
        }
    }
    Ok(caught)
}

fn stop_until_continued() -> io::Result<()> {
    #[cfg(unix)]
    signal_hook::low_level::raise(signal_hook::consts::SIGSTOP)?;
    Ok(())
}
