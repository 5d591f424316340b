//! The themes: four of ours, and one that a player can write in theme.toml.

use super::settings::toml::{parse_file, set_each};
use super::{Store, StoreProblem, THEME};
use crate::error::{Error, Expected};
use crate::listed::Listed;

use crate::frame::paint::theme::{Role, Theme, Tiles};
use crate::words::Text;

const MAX_BYTES: usize = 16 << 10;
const MAX_PROBLEMS_SHOWN: usize = 5;

crate::listed::listed! {
    #[derive(Clone, Copy, Debug, PartialEq)]
    pub enum ThemeName {
        Night,
        Paper,
        Neon,
        Contrast,
        Mine,
    }
}

impl ThemeName {
    pub fn title(self) -> Text<'static> {
        match self {
            ThemeName::Night => Text::ThemeNight,
            ThemeName::Paper => Text::ThemePaper,
            ThemeName::Neon => Text::ThemeNeon,
            ThemeName::Contrast => Text::ThemeContrast,
            ThemeName::Mine => Text::ThemeMine,
        }
    }

    fn file(self) -> Option<&'static str> {
        match self {
            ThemeName::Night => Some(""),
            ThemeName::Paper => Some(include_str!("themes/paper.toml")),
            ThemeName::Neon => Some(include_str!("themes/neon.toml")),
            ThemeName::Contrast => Some(include_str!("themes/contrast.toml")),
            ThemeName::Mine => None,
        }
    }

    /// `None` for the player's own.
    pub fn theme(self) -> Option<Theme> {
        Some(read(self.file()?.as_bytes()).ok()?.0)
    }
}

/// What can be read of a theme, and what is wrong with each other line.
pub fn read(bytes: &[u8]) -> Result<(Theme, Vec<Error>), Error> {
    if bytes.len() > MAX_BYTES {
        return Err(Error::ThemeTooBig);
    }
    let (document, problems) = parse_file(bytes)?;
    let mut theme = Theme::default();
    let problems = set_each(&document, problems, &mut |path, item| {
        let value = item.as_str().unwrap_or_default();
        set(&mut theme, path, &value.trim().to_ascii_lowercase())
    });
    Ok((theme, problems))
}

fn set(theme: &mut Theme, path: &str, value: &str) -> Result<(), Error> {
    if path == "tiles" {
        let tiles = Tiles::of_word(value);
        theme.tiles = tiles.ok_or(Error::MustBe(Expected::OneOf("bevel, soft, neon, bold")))?;
        return Ok(());
    }
    if path == "backdrop" {
        theme.has_no_backdrop = match value {
            "city" => false,
            "none" => true,
            _ => return Err(Error::MustBe(Expected::OneOf("city, none"))),
        };
        return Ok(());
    }
    let name = path
        .strip_prefix("colours.")
        .or(path.strip_prefix("colors."));
    let role = name.and_then(Role::of_word).ok_or(Error::NotASetting)?;
    let digits = value.strip_prefix('#').filter(|digits| {
        digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit())
    });
    let number = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
    let [_, r, g, b] = number
        .ok_or(Error::MustBe(Expected::Shape("\"#RRGGBB\"")))?
        .to_be_bytes();
    theme.colours[role as usize] = Some([r, g, b]);
    Ok(())
}

/// Whether a file changes any of the looks.
pub fn is_one(bytes: &[u8]) -> bool {
    read(bytes).is_ok_and(|(theme, _)| theme != Theme::default())
}

impl Store {
    pub fn has_own_theme(&self) -> bool {
        matches!(self.read(THEME), Ok(Some(_)))
    }

    /// What is wrong with the player's own is told, and the rest of it is used.
    pub fn load_theme(&self, name: ThemeName) -> Theme {
        if let Some(theme) = name.theme() {
            return theme;
        }
        let file = self
            .read(THEME)
            .and_then(|bytes| bytes.ok_or(Error::NoLongerThere));
        let (theme, problems) = file
            .and_then(|bytes| read(&bytes))
            .unwrap_or_else(|why| (Theme::default(), vec![why]));
        for why in problems.into_iter().take(MAX_PROBLEMS_SHOWN) {
            self.tell(StoreProblem::BadSetting {
                name: THEME.into(),
                why,
            });
        }
        theme
    }

    /// Another that was there is set aside, and not lost.
    pub fn keep_theme(&self, bytes: &[u8]) -> Result<(), Error> {
        match read(bytes)? {
            (theme, problems) if theme == Theme::default() && !problems.is_empty() => {
                Err(problems[0].clone())
            }
            _ => self.replace(THEME, bytes),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::frame::paint::contrast;
    use crate::frame::paint::theme::*;

    #[test]
    fn text_meets_wcag_aa_on_every_surface_of_every_theme() {
        assert!(
            (contrast(
                crate::frame::paint::rgb(0x767676),
                crate::frame::paint::rgb(0xFFFFFF)
            ) - 4.54)
                .abs()
                < 0.01
        );
        let mut styles = Vec::new();
        for name in &ThemeName::ALL[..4] {
            let (theme, problems) = read(name.file().unwrap().as_bytes()).unwrap();
            assert!(problems.is_empty() && !styles.contains(&theme.tiles));
            styles.push(theme.tiles);
            let min = if *name == ThemeName::Contrast {
                7.0
            } else {
                4.5
            };
            for surface in [NIGHT, CARD, RAISED] {
                for ink in [MUTED, TEXT, ACCENT, GOOD, GOLD, ORANGE, DANGER] {
                    let ratio = contrast(theme.fill(ink), theme.fill(surface));
                    assert!(
                        ratio >= min,
                        "{name:?}: {ink:?} on {surface:?} is {ratio:.2}"
                    );
                }
            }
            // A T-spin is called out in the T's colour.
            assert!(
                contrast(
                    theme.fill(PIECES[crate::Kind::T as usize]),
                    theme.fill(NIGHT)
                ) >= 4.5,
                "{name:?}"
            );
        }
    }

    #[test]
    fn each_bad_line_of_a_theme_is_named_and_the_rest_is_used() {
        let file = "\u{feff}Tiles = 'SOFT'\r\n[colors]\r\ntext = '#12'\r\nt = '#A0b1C2'\r\nsky = '#000000'\r\ncard = \r\n";
        let (theme, problems) = read(file.as_bytes()).unwrap();
        assert_eq!(
            (theme.tiles, theme.fill(PIECES[5]).0),
            (Tiles::Soft, [0xA0, 0xB1, 0xC2, 255])
        );
        let lines: Vec<String> = problems
            .iter()
            .map(|problem| problem.to_string()[..6].into())
            .collect();
        assert_eq!(lines, ["line 3", "line 5", "line 6"]);
    }
}
