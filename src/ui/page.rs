//! A screen as rows of items. Each screen only lists its items, and the message `M` that each one sends.

use super::Pointer;
use crate::frame::paint::{Canvas, Colour, Rect, theme};

pub type Picture<'a> = Box<dyn Fn(&mut Canvas, Rect) + 'a>;

pub enum ItemKind<'a> {
    Title,
    /// The name of a part of the page.
    Heading,
    Note,
    Button,
    /// The button that most players want.
    MainButton,
    /// One of several, of which the current one is marked.
    Tab {
        is_current: bool,
    },
    /// A line of a list, which may wrap: a number before the label, and a value at the right.
    Listed {
        number: String,
        value: String,
        is_current: bool,
    },
    /// A small picture over its label.
    Tile(Picture<'a>),
    /// A large picture, with the label as a title and some sentences. One that can be chosen has a card behind it.
    Banner {
        detail: String,
        picture: Picture<'a>,
    },
    /// A value between two arrows.
    Choice(String),
    /// A line of detail under the label, and a value at the right.
    Entry {
        detail: String,
        value: String,
    },
    /// A small picture, with a line about it.
    Card {
        detail: String,
        picture: Picture<'a>,
    },
    /// A value over its label.
    Figure(String),
    Chart {
        height: f32,
        has_card: bool,
        picture: Picture<'a>,
    },
}

pub struct Item<'a, M> {
    pub kind: ItemKind<'a>,
    pub label: String,
    pub colour: Colour,
    /// An entry with one has a stripe of it, and its value in it.
    pub mark: Option<Colour>,
    /// Its width, where it does not share the row equally.
    pub width: Option<f32>,
    /// A row of charts takes more lines sooner than make one narrower than this.
    pub wraps_under: f32,
    /// What choosing it sends. Without this or `goes_back`, it cannot have the focus.
    pub on_choose: Option<M>,
    /// Choosing it sends nothing, and leaves the screen.
    pub goes_back: bool,
    /// What a step of -1 or 1 sends.
    pub on_step: Option<fn(i32) -> M>,
    /// What pointing at a place along it, from 0 to 1, sends. It is also given its width.
    pub on_scrub: Option<fn(f32, f32) -> M>,
}

impl<'a, M> Item<'a, M> {
    fn new(kind: ItemKind<'a>, label: String) -> Self {
        Item {
            kind,
            label,
            colour: theme::TEXT,
            mark: None,
            width: None,
            wraps_under: 0.0,
            on_choose: None,
            goes_back: false,
            on_step: None,
            on_scrub: None,
        }
    }

    pub fn title(title: String) -> Self {
        Item::new(ItemKind::Title, title)
    }

    pub fn heading(text: String) -> Self {
        Item::new(ItemKind::Heading, text)
    }

    pub fn main_button(label: String, message: M) -> Self {
        Item::new(ItemKind::MainButton, label).sends(message)
    }

    pub fn tab(label: String, is_current: bool, message: M) -> Self {
        Item::new(ItemKind::Tab { is_current }, label).sends(message)
    }

    pub fn listed(number: String, label: String, value: String, is_current: bool) -> Self {
        Item::new(
            ItemKind::Listed {
                number,
                value,
                is_current,
            },
            label,
        )
    }

    pub fn banner(label: String, detail: String, picture: impl Fn(&mut Canvas, Rect) + 'a) -> Self {
        let picture = Box::new(picture);
        Item::new(ItemKind::Banner { detail, picture }, label)
    }

    pub fn with_detail(mut self, text: String) -> Self {
        if let ItemKind::Card { detail, .. } = &mut self.kind {
            *detail = text;
        }
        self
    }

    /// Without room, a card is drawn small and without its detail.
    pub fn small_unless(self, has_room: bool) -> Self {
        let kind = match self.kind {
            ItemKind::Card { picture, .. } if !has_room => ItemKind::Tile(picture),
            kind => kind,
        };
        Item { kind, ..self }
    }

    /// A card, drawn large.
    pub fn into_banner(self) -> Self {
        let kind = match self.kind {
            ItemKind::Card { detail, picture } => ItemKind::Banner { detail, picture },
            kind => kind,
        };
        Item { kind, ..self }
    }

    pub fn note(text: String) -> Self {
        Item::new(ItemKind::Note, text).coloured(theme::MUTED)
    }

    pub fn button(label: String, message: M) -> Self {
        Item::new(ItemKind::Button, label).sends(message)
    }

    pub fn back_button(label: String) -> Self {
        Item {
            goes_back: true,
            ..Item::new(ItemKind::Button, label).wide(72.0)
        }
    }

    /// Choosing it is a step forward.
    pub fn choice(label: String, value: String, on_step: fn(i32) -> M) -> Self {
        Item::new(ItemKind::Choice(value), label)
            .sends(on_step(1))
            .steps(on_step)
    }

    pub fn entry(label: String, detail: String, value: String) -> Self {
        Item::new(ItemKind::Entry { detail, value }, label)
    }

    pub fn card(label: String, detail: String, picture: impl Fn(&mut Canvas, Rect) + 'a) -> Self {
        Item::new(
            ItemKind::Card {
                detail,
                picture: Box::new(picture),
            },
            label,
        )
    }

    pub fn figure(label: String, value: String) -> Self {
        Item::new(ItemKind::Figure(value), label)
    }

    pub fn chart(height: f32, picture: impl Fn(&mut Canvas, Rect) + 'a) -> Self {
        Item::new(
            ItemKind::Chart {
                height,
                has_card: true,
                picture: Box::new(picture),
            },
            String::new(),
        )
    }

    /// A chart with no card behind it.
    pub fn picture(height: f32, picture: impl Fn(&mut Canvas, Rect) + 'a) -> Self {
        let picture = Box::new(picture);
        Item::new(
            ItemKind::Chart {
                height,
                has_card: false,
                picture,
            },
            String::new(),
        )
    }

    pub fn sends(self, message: M) -> Self {
        Item {
            on_choose: Some(message),
            ..self
        }
    }

    pub fn steps(self, on_step: fn(i32) -> M) -> Self {
        Item {
            on_step: Some(on_step),
            ..self
        }
    }

    pub fn scrubs(self, on_scrub: fn(f32, f32) -> M) -> Self {
        Item {
            on_scrub: Some(on_scrub),
            ..self
        }
    }

    pub fn coloured(self, colour: Colour) -> Self {
        Item { colour, ..self }
    }

    pub fn marked(self, colour: Colour) -> Self {
        Item {
            mark: Some(colour),
            ..self
        }
    }

    pub fn wide(self, width: f32) -> Self {
        Item {
            width: Some(width),
            ..self
        }
    }

    pub fn at_least(self, wraps_under: f32) -> Self {
        Item {
            wraps_under,
            ..self
        }
    }

    pub fn only_if(self, is_enabled: bool) -> Self {
        Item {
            on_choose: self.on_choose.filter(|_| is_enabled),
            ..self
        }
    }

    pub fn is_usable(&self) -> bool {
        self.on_choose.is_some() || self.goes_back
    }
}

/// What fills the part of the window that the rows leave.
pub struct Stage<'a, M> {
    pub picture: Picture<'a>,
    /// What a pointer on it sends, given the stage's area.
    pub on_pointer: Option<fn(Pointer, Rect) -> M>,
}

impl<'a, M> Stage<'a, M> {
    pub fn new(picture: impl Fn(&mut Canvas, Rect) + 'a) -> Self {
        Stage {
            picture: Box::new(picture),
            on_pointer: None,
        }
    }

    pub fn takes_pointers(self, on_pointer: fn(Pointer, Rect) -> M) -> Self {
        Stage {
            on_pointer: Some(on_pointer),
            ..self
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Break {
    /// With its share of the width.
    Column {
        share: f32,
        is_boxed: bool,
    },
    Across,
}

pub struct ScreenPage<'a, M> {
    pub rows: Vec<Vec<Item<'a, M>>>,
    /// With one, the rows keep to the bottom or the side.
    pub stage: Option<Stage<'a, M>>,
    /// The row that has the focus at first.
    pub first_row: usize,
    /// A page whose length changes is not centred, so that its first rows stay in one place.
    pub keeps_to_top: bool,
    /// Each comes before the row with this number.
    pub breaks: Vec<(usize, Break)>,
    pub header_rows: usize,
    pub footer_from: Option<usize>,
}

impl<'a, M> ScreenPage<'a, M> {
    pub fn new() -> Self {
        ScreenPage {
            rows: Vec::new(),
            stage: None,
            first_row: 0,
            keeps_to_top: false,
            breaks: Vec::new(),
            header_rows: 0,
            footer_from: None,
        }
    }

    /// A page whose focus starts below its heading.
    pub fn headed(heading: Vec<Item<'a, M>>) -> Self {
        ScreenPage {
            rows: vec![heading],
            first_row: 1,
            ..ScreenPage::new()
        }
    }

    /// The next rows are a column. It stands beside the column before it, or under it in a narrow window.
    pub fn column(&mut self, share: f32) {
        self.breaks.push((
            self.rows.len(),
            Break::Column {
                share,
                is_boxed: false,
            },
        ));
    }

    /// The same, on a card.
    pub fn boxed_column(&mut self) {
        self.breaks.push((
            self.rows.len(),
            Break::Column {
                share: 1.0,
                is_boxed: true,
            },
        ));
    }

    /// The next rows take the whole width again.
    pub fn across(&mut self) {
        self.breaks.push((self.rows.len(), Break::Across));
    }

    /// The rows so far stay at the top of the window.
    pub fn end_header(&mut self) {
        self.header_rows = self.rows.len();
    }

    /// The next rows stay at its bottom.
    pub fn begin_footer(&mut self) {
        self.footer_from = Some(self.rows.len());
    }

    /// Items side by side.
    pub fn row(&mut self, items: impl IntoIterator<Item = Item<'a, M>>) {
        let row = Vec::from_iter(items);
        if !row.is_empty() {
            self.rows.push(row);
        }
    }

    /// An item with a row to itself.
    pub fn add(&mut self, item: Item<'a, M>) {
        self.rows.push(vec![item]);
    }
}

/// The value after or before `now` in a list, going round.
pub fn cycle<T: Copy + PartialEq>(all: &[T], now: T, step: i32) -> T {
    let at = all.iter().position(|&item| item == now).unwrap_or(0) as i32;
    all[(at + step).rem_euclid(all.len() as i32) as usize]
}
