//! The game in a real terminal.

use super::files::Files;
use super::signals::Signals;
use super::terminal::Terminal;
use super::warn;
use crate::app::{App, Input, Launch, Platform, Request};
use crate::editions::Edition;
use crate::error::Error;
use crate::frame;
use crate::frame::paint::Ansi;
use crate::game::Millis;
use crate::ui::{Key, Source};
use crate::words::Text;
use crossterm::event::{self, Event, KeyCode, KeyEvent, KeyEventKind, KeyEventState, KeyModifiers};
use std::io::{self, IsTerminal};
use std::rc::Rc;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

const FRAME: Duration = Duration::from_millis(10);
/// A still screen looks for signals this often.
const IDLE: Duration = Duration::from_millis(100);

pub fn play(launch: Launch) -> Result<(), Error> {
    if let Some(setup) = launch.setup(Edition::Terminal)?
        && !frame::style(setup.edition).has_text_form
    {
        return Err(Error::NoTextForm(setup.edition.name()));
    }
    if !io::stdout().is_terminal() {
        return Err(Error::NeedsTerminal);
    }
    let mut notices = Vec::new();
    let mut app = App::new(Rc::new(Files::new()), Platform::Terminal, launch);
    let ended_by = run(&mut app, &mut notices);
    app.pause_and_save();
    for notice in notices.iter() {
        warn(notice);
    }
    match ended_by.map_err(|error| Error::from(error).within("--tty"))? {
        0 => Ok(()),
        signal => std::process::exit(128 + signal as i32),
    }
}

/// Returns the signal that ended the game, or 0.
fn run(app: &mut App, notices: &mut Vec<String>) -> io::Result<usize> {
    let signals = Signals::catch()?;
    signals.catch_suspending()?;
    let mut terminal = Terminal::take()?;
    let mut fits = show(app, &mut terminal)?;
    terminal.find_out_about_releases()?;
    let events = read_events();
    let mut last_frame = Instant::now();
    let mut clock = Duration::ZERO;
    // Once the terminal has hung up, the output no longer is one.
    while io::stdout().is_terminal() {
        let wait = if fits && app.wake() == Some(0) {
            FRAME
        } else {
            IDLE
        };
        let mut inputs = Vec::new();
        let mut suspends = signals.take_suspending();
        for event in events
            .recv_timeout(wait)
            .into_iter()
            .chain(events.try_iter())
        {
            match event {
                Event::Key(key) if key.modifiers.contains(KeyModifiers::CONTROL) => {
                    match key.code {
                        _ if key.kind != KeyEventKind::Press => {}
                        KeyCode::Char('c') => inputs.push(Input::Close),
                        KeyCode::Char('z') => suspends = true,
                        _ => terminal.forget(),
                    }
                }
                Event::Key(key) if !fits && key.code == KeyCode::Char('q') => {
                    inputs.push(Input::Close)
                }
                Event::Key(key) => inputs.extend(key_inputs(key, terminal.reports_releases)),
                Event::FocusLost => inputs.push(Input::Unfocus),
                Event::Resize(..) => terminal.forget(),
                _ => {}
            }
        }
        // While the terminal is too small the clock stands still, and keys can only be let go.
        let now = Instant::now();
        if fits {
            clock += now - last_frame;
        } else {
            inputs.retain(|input| !matches!(input, Input::Press(_)));
        }
        last_frame = now;
        app.frame(clock.as_millis() as Millis, inputs);
        for request in app.take_requests() {
            match request {
                Request::Quit => return Ok(0),
                Request::Log(notice) => notices.push(notice),
                _ => {}
            }
        }
        if let Some(signal) = signals.take_ending() {
            return Ok(signal);
        }
        if suspends {
            app.pause_and_save();
            suspend(&mut terminal, &signals)?;
        }
        fits = show(app, &mut terminal)?;
    }
    Ok(0)
}

/// On a thread of its own, because crossterm never returns from reading a terminal that has hung up.
fn read_events() -> Receiver<Event> {
    let (sender, events) = mpsc::channel();
    std::thread::spawn(
        move || while event::read().is_ok_and(|event| sender.send(event).is_ok()) {},
    );
    events
}

/// Shows the game, or the size that it needs. Returns whether it fits.
fn show(app: &App, terminal: &mut Terminal) -> io::Result<bool> {
    let mut grid = app.grid();
    let (needed_columns, needed_lines) = grid.size();
    let (columns, lines) = crossterm::terminal::size()?;
    let columns = usize::from(columns);
    let lines = usize::from(lines);
    let fits = columns >= needed_columns && lines >= needed_lines;
    if !fits {
        grid.clear((columns, lines));
        let message = [
            Text::NeedsSize {
                columns: needed_columns,
                lines: needed_lines,
            },
            Text::TooSmall { columns, lines },
            Text::EnlargeOrQuit,
        ];
        for (line, text) in (0..).zip(message) {
            grid.print((line, 0), &app.lang().text(text), Ansi::White);
        }
    }
    terminal.show(grid)?;
    Ok(fits)
}

fn key(event: KeyEvent) -> Option<Key> {
    let is_on_keypad = event.state.contains(KeyEventState::KEYPAD);
    let name = match event.code {
        KeyCode::Char(' ') => return Some(Key::Space),
        KeyCode::Char(character) if is_on_keypad => format!("Num{character}"),
        KeyCode::Char(character) => character.into(),
        KeyCode::Modifier(modifier) => format!("{modifier:?}"),
        code => format!("{code:?}"),
    };
    Some(Key::of_platform(&name)).filter(|&key| key != Key::Other && !key.makes_shortcuts())
}

/// Where releases are not reported, each report is a tap.
fn key_inputs(event: KeyEvent, reports_releases: bool) -> Vec<Input> {
    let Some(source) = key(event).map(Source::Key) else {
        return Vec::new();
    };
    match event.kind {
        KeyEventKind::Release => vec![Input::Release(source)],
        _ if reports_releases => vec![Input::Press(source)],
        _ => vec![Input::Press(source), Input::Release(source)],
    }
}

/// Gives the terminal back, and returns when the game is in the foreground again.
fn suspend(terminal: &mut Terminal, signals: &Signals) -> io::Result<()> {
    terminal.leave();
    signals.set_all_saved(true);
    #[cfg(unix)]
    signal_hook::low_level::raise(signal_hook::consts::SIGSTOP)?;
    terminal.enter()?;
    signals.set_all_saved(false);
    Ok(())
}
