//! The picture: the game, the screen over it, and notices over both.

use super::App;
use super::pointer::menu_button;
use super::toolbar::{Tool, Toolbar};
use crate::frame::paint::theme::*;
use crate::frame::paint::{Canvas, Ink, Rect, rect, wrap};
use crate::frame::{self, Control, View};
use crate::game::Action;

impl App {
    fn with_view<T>(&self, then: impl FnOnce(&View) -> T) -> T {
        let context = &self.context;
        let keys = |seat: usize, control: Control| context.key_labels(seat, control);
        let view = context.table.view(context.lang());
        then(&View {
            look: context.look(),
            keys: &keys,
            ..view
        })
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let whole = rect(0.0, 0.0, self.size.0, self.size.1);
        let area = self.area();
        canvas.begin(self.size);
        if let Some(layer) = self.layers.last() {
            canvas.fit(whole, area, |canvas| {
                layer.draw(canvas, area, &self.context)
            });
        } else {
            let toolbar = Toolbar::of(&self.context, area);
            let setup = self.context.table.setup();
            let (size, _) = frame::size(setup.edition, setup.players, self.context.narrow);
            let stage = if self.context.touch {
                toolbar.stage.scaled(self.unit)
            } else {
                whole
            };
            canvas.fit(stage, size, |canvas| {
                self.with_view(|view| frame::draw(canvas, view))
            });
            canvas.fit(whole, area, |canvas| self.draw_buttons(canvas, &toolbar));
        }
        canvas.fit(whole, area, |canvas| self.draw_toasts(canvas));
    }

    fn draw_buttons(&self, canvas: &mut Canvas, toolbar: &Toolbar) {
        let lang = self.context.lang();
        for &(place, tool) in &toolbar.buttons {
            let (label, size) = match tool {
                Tool::Control(Control::Play(Action::Left)) => ("←", 24.0),
                Tool::Control(Control::Play(Action::Right)) => ("→", 24.0),
                Tool::Control(Control::Play(Action::Down)) => ("↓", 24.0),
                Tool::Control(Control::Play(Action::TurnBack)) => (lang.pick("反转", "Back"), 15.0),
                Tool::Control(control) => (control.label(lang), 15.0),
                Tool::Speed(..0) => (lang.pick("慢一些", "Slower"), 15.0),
                Tool::Speed(_) => (lang.pick("快一些", "Faster"), 15.0),
            };
            let is_pressed = self
                .pointers
                .pressing
                .iter()
                .any(|&(_, pressed)| pressed == tool);
            canvas.card(place, 10.0, if is_pressed { EDGE } else { RAISED });
            canvas.label(place.inset(4.0), label, Ink::new(size, TEXT));
        }
        if self
            .pointers
            .menu_button_until
            .is_some_and(|until| until > self.context.now)
            && !self.context.touch
        {
            let place = menu_button(self.area());
            canvas.card(place, 10.0, RAISED.alpha(0.9));
            for i in 0..3 {
                canvas.fill(
                    rect(place.x + 13.0, place.y + 15.0 + 6.0 * i as f32, 18.0, 2.0),
                    TEXT,
                )
            }
        }
    }

    fn draw_toasts(&self, canvas: &mut Canvas) {
        let (w, h) = self.area();
        let ink = Ink::new(14.0, TEXT).within((w - 52.0).min(480.0));
        let mut bottom = if self.layers.is_empty() {
            Toolbar::of(&self.context, (w, h)).stage.bottom()
        } else {
            h
        } - 10.0;
        for (text, _) in self.context.toasts.iter().rev() {
            let lines = wrap(text, ink);
            let width = lines
                .iter()
                .map(|line| ink.measure(line))
                .fold(0.0, f32::max)
                + 28.0;
            let height = lines.len() as f32 * ink.line_height() + 16.0;
            let card: Rect = rect((w - width) / 2.0, bottom - height, width, height);
            canvas.card(card, 10.0, RAISED);
            canvas.outline(card, 10.0, 1.0, ACCENT);
            canvas.paragraph((card.x + 14.0, card.y + 11.0), text, ink);
            bottom -= height + 6.0;
        }
    }

    /// The same picture as characters, for a real terminal.
    pub fn grid(&self) -> frame::paint::Grid {
        use frame::paint::{Ansi, columns};
        let mut grid = self.with_view(frame::grid);
        let lines = grid.lines.len() as i32;
        let width = grid.lines.first().map_or(0, Vec::len) as i32;
        if let Some(layer) = self.layers.last() {
            grid.clear((width as usize, lines as usize));
            layer.write(&mut grid, &self.context);
        }
        if let Some((toast, _)) = self.context.toasts.last() {
            let mut rows = vec![String::new()];
            for character in toast.chars() {
                match rows.last_mut() {
                    Some(row) if columns(row) < width - 3 => row.push(character),
                    _ => rows.push(character.into()),
                }
            }
            for (line, row) in (lines - rows.len() as i32..).zip(rows) {
                grid.write(
                    (line, 0),
                    &format!(" {row}{}", " ".repeat(width as usize)),
                    Ansi::Black,
                    Ansi::Silver,
                );
            }
        }
        grid
    }
}
