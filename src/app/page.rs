//! A screen as rows of items. Each screen only lists its items; layout, focus, scrolling and drawing are shared.

mod draw;
mod layout;

pub use layout::{Laid, Placed};

use super::context::{Context, Go};
use crate::frame::paint::{Canvas, Colour, Rect, theme};
use crate::lang::Lang;
use std::any::Any;
use std::rc::Rc;

/// How an item was used.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Use {
    Choose,
    Step(i32),
    /// A place along a picture, from 0 to 1.
    Scrub(f32),
}

impl Use {
    /// For a choice, choosing it is a step forward.
    pub fn step(self) -> i32 {
        if let Use::Step(step) = self { step } else { 1 }
    }
}

pub type Deed = Rc<dyn Fn(&mut dyn Any, &mut Context, Use)>;
pub type Painter<'a> = Box<dyn Fn(&mut Canvas, Rect) + 'a>;

pub enum Kind<'a> {
    Title,
    Note,
    Button,
    /// A value between two arrows.
    Choice(String),
    /// A line of detail under the label, and a value at the right.
    Entry {
        detail: String,
        value: String,
    },
    /// A small picture, with a line about it.
    Card {
        detail: &'static str,
        picture: Painter<'a>,
    },
    /// A value over its label.
    Figure(String),
    Picture {
        height: f32,
        picture: Painter<'a>,
    },
}

pub struct Item<'a> {
    pub kind: Kind<'a>,
    pub label: String,
    pub colour: Colour,
    /// Its width, where it does not share the row equally.
    pub width: Option<f32>,
    /// What using it does. Without one it cannot have the focus.
    pub deed: Option<Deed>,
}

impl<'a> Item<'a> {
    pub fn new(kind: Kind<'a>, label: impl Into<String>) -> Item<'a> {
        let colour = if matches!(kind, Kind::Note) {
            theme::MUTED
        } else {
            theme::TEXT
        };
        Item {
            kind,
            label: label.into(),
            colour,
            width: None,
            deed: None,
        }
    }

    pub fn note(text: impl Into<String>) -> Item<'a> {
        Item::new(Kind::Note, text)
    }

    pub fn button(label: impl Into<String>) -> Item<'a> {
        Item::new(Kind::Button, label)
    }

    pub fn choice(label: impl Into<String>, value: impl Into<String>) -> Item<'a> {
        Item::new(Kind::Choice(value.into()), label)
    }

    pub fn entry(
        label: impl Into<String>,
        detail: impl Into<String>,
        value: impl Into<String>,
    ) -> Item<'a> {
        Item::new(
            Kind::Entry {
                detail: detail.into(),
                value: value.into(),
            },
            label,
        )
    }

    pub fn figure(label: impl Into<String>, value: impl ToString) -> Item<'a> {
        Item::new(Kind::Figure(value.to_string()), label)
    }

    pub fn picture(height: f32, picture: impl Fn(&mut Canvas, Rect) + 'a) -> Item<'a> {
        Item::new(
            Kind::Picture {
                height,
                picture: Box::new(picture),
            },
            "",
        )
    }

    pub fn back(lang: Lang) -> Item<'a> {
        Item::button(lang.pick("返回", "Back"))
            .wide(72.0)
            .does(|context| context.go = Some(Go::Back))
    }

    pub fn coloured(self, colour: Colour) -> Item<'a> {
        Item { colour, ..self }
    }

    pub fn wide(self, width: f32) -> Item<'a> {
        Item {
            width: Some(width),
            ..self
        }
    }

    pub fn does(self, deed: impl Fn(&mut Context) + 'static) -> Item<'a> {
        Item {
            deed: Some(Rc::new(move |_, context, _| deed(context))),
            ..self
        }
    }

    /// Like `does`, for a deed that needs its own screen or how it was used.
    pub fn with<S: Any>(self, deed: impl Fn(&mut S, &mut Context, Use) + 'static) -> Item<'a> {
        let deed = move |screen: &mut dyn Any, context: &mut Context, used: Use| {
            deed(
                screen
                    .downcast_mut()
                    .expect("a deed is for the screen that listed it"),
                context,
                used,
            );
        };
        Item {
            deed: Some(Rc::new(deed)),
            ..self
        }
    }

    pub fn only_if(self, enabled: bool) -> Item<'a> {
        Item {
            deed: self.deed.filter(|_| enabled),
            ..self
        }
    }

    pub fn takes_steps(&self) -> bool {
        matches!(self.kind, Kind::Choice(_) | Kind::Picture { .. })
    }
}

#[derive(Default)]
pub struct Page<'a> {
    pub rows: Vec<Vec<Item<'a>>>,
    /// What to show in the rest of the window. With one, the rows keep to the bottom or the side.
    pub stage: Option<Painter<'a>>,
    /// The row that has the focus at first.
    pub first_row: usize,
    /// A page whose length changes is not centred, so that its first rows stay in one place.
    pub keeps_to_top: bool,
}

impl<'a> Page<'a> {
    pub fn titled(title: impl Into<String>, lang: Lang) -> Page<'a> {
        Page {
            rows: vec![vec![Item::new(Kind::Title, title), Item::back(lang)]],
            first_row: 1,
            ..Page::default()
        }
    }

    pub fn row(&mut self, items: impl IntoIterator<Item = Item<'a>>) {
        self.rows
            .extend(Some(Vec::from_iter(items)).filter(|row| !row.is_empty()));
    }

    /// An item to a row.
    pub fn list(&mut self, items: impl IntoIterator<Item = Item<'a>>) {
        self.rows.extend(items.into_iter().map(|item| vec![item]));
    }
}

/// The value after or before `now` in a list, going round.
pub fn cycle<T: Copy + PartialEq>(all: &[T], now: T, used: Use) -> T {
    let at = all.iter().position(|&item| item == now).unwrap_or(0) as i32;
    all[(at + used.step()).rem_euclid(all.len() as i32) as usize]
}
