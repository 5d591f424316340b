//! A real terminal as a screen for a grid. However the game ends, the terminal is left as it was.

use crate::frame::paint::{Ansi, Grid};
use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::event::{
    DisableFocusChange, EnableFocusChange, KeyboardEnhancementFlags as Reports,
    PopKeyboardEnhancementFlags, PushKeyboardEnhancementFlags,
};
use crossterm::style::{Color, Colors, Print, ResetColor, SetColors};
use crossterm::terminal::{
    self, Clear, ClearType, DisableLineWrap, EnableLineWrap, EnterAlternateScreen,
    LeaveAlternateScreen,
};
use crossterm::{execute, queue};
use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

/// What has to be undone. A panic's hook shares it, so that the panic's message lands on the usual screen.
#[derive(Default)]
struct Changes {
    screen: AtomicBool,
    keyboard: AtomicBool,
}

impl Changes {
    fn undo(&self) {
        if self.keyboard.swap(false, SeqCst) {
            let _ = execute!(io::stdout(), PopKeyboardEnhancementFlags);
        }
        if self.screen.swap(false, SeqCst) {
            let _ = execute!(
                io::stdout(),
                ResetColor,
                DisableFocusChange,
                EnableLineWrap,
                Show,
                LeaveAlternateScreen
            );
            let _ = terminal::disable_raw_mode();
        }
    }
}

pub struct Terminal {
    changes: Arc<Changes>,
    shown: Grid,
    pub reports_releases: bool,
}

impl Terminal {
    pub fn take() -> io::Result<Terminal> {
        let mut terminal = Terminal {
            changes: Arc::default(),
            shown: Grid::default(),
            reports_releases: false,
        };
        let changes = terminal.changes.clone();
        let usual_hook = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            changes.undo();
            usual_hook(panic);
        }));
        terminal.enter().map(|()| terminal)
    }

    pub fn enter(&mut self) -> io::Result<()> {
        terminal::enable_raw_mode()?;
        self.changes.screen.store(true, SeqCst);
        self.forget();
        execute!(
            io::stdout(),
            EnterAlternateScreen,
            Hide,
            DisableLineWrap,
            EnableFocusChange
        )?;
        self.ask_for_releases()
    }

    pub fn leave(&self) {
        self.changes.undo();
    }

    /// Asks the terminal whether it can report key releases. One that answers nothing costs two seconds.
    pub fn find_out_about_releases(&mut self) -> io::Result<()> {
        self.reports_releases =
            cfg!(windows) || terminal::supports_keyboard_enhancement().unwrap_or(false);
        self.ask_for_releases()
    }

    /// Windows reports them without being asked.
    fn ask_for_releases(&self) -> io::Result<()> {
        if !self.reports_releases || cfg!(windows) {
            return Ok(());
        }
        self.changes.keyboard.store(true, SeqCst);
        let reports = Reports::DISAMBIGUATE_ESCAPE_CODES
            | Reports::REPORT_EVENT_TYPES
            | Reports::REPORT_ALL_KEYS_AS_ESCAPE_CODES;
        execute!(io::stdout(), PushKeyboardEnhancementFlags(reports))
    }

    /// The next `show` starts from a clear screen.
    pub fn forget(&mut self) {
        self.shown = Grid::default();
    }

    pub fn show(&mut self, grid: Grid) -> io::Result<()> {
        let bytes = changes(&self.shown, &grid)?;
        self.shown = grid;
        if bytes.is_empty() {
            Ok(())
        } else {
            io::stdout()
                .write_all(&bytes)
                .and_then(|()| io::stdout().flush())
        }
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.leave();
    }
}

/// What to write to turn one grid into another.
fn changes(old: &Grid, new: &Grid) -> io::Result<Vec<u8>> {
    let mut out = Vec::new();
    let mut cursor = None;
    let mut colours = None;
    let same_size = old.size() == new.size();
    if !same_size {
        queue!(out, ResetColor, Clear(ClearType::All))?;
    }
    for (y, slots) in new.lines.iter().enumerate() {
        for (x, slot) in slots
            .iter()
            .enumerate()
            .filter(|&(x, slot)| !same_size || old.lines[y][x] != *slot)
        {
            let Some(character) = slot.character else {
                continue;
            };
            if colours.replace((slot.ink, slot.paper)) != Some((slot.ink, slot.paper)) {
                queue!(
                    out,
                    SetColors(Colors::new(colour(slot.ink), colour(slot.paper)))
                )?;
            }
            let place = MoveTo(x as u16, y as u16);
            if cursor != Some((x, y)) {
                queue!(out, place)?;
            }
            // Terminals disagree on whether ◆ is one column or two, so both are blanked and the next place is named.
            if !character.is_ascii() {
                queue!(out, Print("  "), place)?;
            }
            queue!(out, Print(character))?;
            cursor = character.is_ascii().then_some((x + 1, y));
        }
    }
    Ok(out)
}

fn colour(ansi: Ansi) -> Color {
    use Color::*;
    match ansi {
        Ansi::Black => Black,
        Ansi::Red => DarkRed,
        Ansi::Green => DarkGreen,
        Ansi::Yellow => DarkYellow,
        Ansi::Blue => DarkBlue,
        Ansi::Magenta => DarkMagenta,
        Ansi::Cyan => DarkCyan,
        Ansi::Silver => Grey,
        Ansi::Grey => DarkGrey,
        Ansi::White => White,
    }
}
