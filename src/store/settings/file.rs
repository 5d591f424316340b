//! settings.toml: each setting's name.

use super::Settings;
use super::slot::{Slot, listed, number};
use super::toml::{parse_file, put, set_each};
use crate::error::{Error, Expected};
use crate::formats::text::quoted;
use crate::listed::Listed;
use crate::play::Handling;
use crate::store::bindings::{Binding, Group, Trigger};
use crate::ui::{Button, Key};
use toml_edit::{DocumentMut, Item, Value};

pub const VERSION: i64 = 1;
pub const MAX_BYTES: usize = 256 << 10;

const HEADING: &str = "# Fangkuai reads this file when it starts.\nversion = 1\n";

/// Every setting but the keys: its name, its place in the settings, and its comment in a new file.
#[rustfmt::skip]
fn table(all: &mut Settings) -> Vec<(&'static str, Slot<'_>, &'static str)> {
    vec![
        ("language", Slot::Language(&mut all.lang), " # auto, zh, en, ja or es"),
        ("das", Slot::Number(&mut all.handling.das, Handling::DAS), " # milliseconds before a held key repeats, 1 to 1000"),
        ("arr", Slot::Number(&mut all.handling.arr, Handling::ARR), " # milliseconds between repeats, 0 (instant) to 500"),
        ("soft_drop", Slot::SoftDrop(&mut all.handling.soft_drop), " # times as fast as gravity, 1 to 100, or 'instant'"),
        ("das_cut", Slot::Number(&mut all.handling.das_cut, Handling::DAS_CUT), " # milliseconds before a held direction moves a new piece, 0 to 500"),
        ("volume", Slot::Number(&mut all.volume, Settings::VOLUME), " # 0 to 100"),
        ("music", Slot::Number(&mut all.music, Settings::VOLUME), " # 0 to 100"),
        ("muted", Slot::Switch(&mut all.muted), ""),
        ("ghost", Slot::Ghost(&mut all.ghost), " # off, modern or all"),
        ("reduced_motion", Slot::SwitchOrAuto(&mut all.reduced_motion), " # true, false, or 'auto' to follow the system"),
        ("theme", Slot::Theme(&mut all.theme), " # night, paper, neon, contrast, or mine for theme.toml"),
        ("minor_figures", Slot::Switch(&mut all.minor_figures), ""),
        ("colour_blind", Slot::Switch(&mut all.colour_blind), ""),
        ("touch_buttons", Slot::Switch(&mut all.touch_buttons), ""),
        ("gesture_help", Slot::Switch(&mut all.gesture_help), ""),
        ("has_invited", Slot::Switch(&mut all.has_invited), ""),
        ("has_offered_lesson", Slot::Switch(&mut all.has_offered_lesson), ""),
        ("has_asked_name", Slot::Switch(&mut all.has_asked_name), ""),
        ("has_offered_backup", Slot::Switch(&mut all.has_offered_backup), ""),
        ("name", Slot::Name(&mut all.name), " # what a friend sees in a room"),
        ("my_names", Slot::Names(&mut all.my_names), " # your names in TETR.IO and Jstris, such as ['ana', 'ana2']"),
        ("ladder", Slot::Rank(&mut all.ladder), " # your rank on the ladder, from D to X+, or 'auto' to start from your imported matches"),
        ("on_finesse_fault", Slot::OnFault(&mut all.on_finesse_fault), " # in sprint and zen: nothing, redo or restart"),
        ("keys_by_place", Slot::Switch(&mut all.keys_by_place), " # on X11, changed keys are read as what they type, and converted, until this is true"),
    ]
}

pub struct ParsedSettings {
    pub settings: Settings,
    /// Each names its line.
    pub problems: Vec<Error>,
    /// `None` if some line is not TOML, so that the file cannot be written back as it is.
    pub document: Option<DocumentMut>,
}

pub fn read(bytes: &[u8]) -> Result<ParsedSettings, Error> {
    if bytes.len() > MAX_BYTES {
        return Err(Error::SettingsTooBig);
    }
    let (document, problems) = parse_file(bytes)?;
    let version = document
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case("version"));
    if let Some(version) = version.and_then(|(_, item)| item.as_integer()) {
        Error::check_version(version, VERSION)?;
    }
    let is_all_toml = problems.is_empty();
    let mut settings = Settings::default();
    let problems = set_each(&document, problems, &mut |path, item| {
        set(&mut settings, path, item)
    });
    Ok(ParsedSettings {
        settings,
        problems,
        document: is_all_toml.then(|| document.into_mut()),
    })
}

/// Whether a file sets anything that is a setting.
pub fn is_one(bytes: &[u8]) -> bool {
    let Ok(ParsedSettings {
        document: Some(document),
        ..
    }) = read(bytes)
    else {
        return false;
    };
    let settings = entries(&Settings::default());
    let is_a_setting = |name: &str| {
        let mut headings = settings
            .iter()
            .filter_map(|(path, _)| path.split('.').next());
        headings.any(|heading| heading.eq_ignore_ascii_case(name))
    };
    // Any TOML file may have a name.
    document
        .iter()
        .any(|(name, _)| name != "name" && is_a_setting(name))
}

fn set(settings: &mut Settings, path: &str, item: &Item) -> Result<(), Error> {
    let value = item.as_value().ok_or(Error::MustBe(Expected::Value))?;
    if path == "version" {
        return number(value, 1..=VERSION).map(drop);
    }
    if let Some((_, slot, _)) = table(settings).into_iter().find(|(name, ..)| *name == path) {
        return slot.set(value);
    }
    let mut bindings = settings.bindings.0.iter_mut();
    let binding = bindings.find(|binding| path == path_of(binding));
    let binding = binding.ok_or(Error::NotASetting)?;
    binding.keys = keys(value, binding.group)?;
    Ok(())
}

fn path_of(binding: &Binding) -> String {
    format!("keys.{}.{}", binding.group.word(), binding.name())
}

fn keys(value: &Value, group: Group) -> Result<Vec<Trigger>, Error> {
    let names = listed(value);
    if names.len() > group.max_keys() {
        return Err(Error::TooManyKeys(group.max_keys()));
    }
    let mut keys = Vec::new();
    for name in names {
        let name = name.as_str().ok_or(Error::MustBe(Expected::KeyNames))?;
        let key = match group {
            Group::Pad => Button::of_word(name.trim()).map(Trigger::Button),
            _ => Key::named(name.trim()).map(Trigger::Key),
        };
        let key = key.filter(|&key| group.takes(key));
        keys.push(key.ok_or_else(|| Error::NotAKey(quoted(name)))?);
    }
    Ok(keys)
}

fn entries(settings: &Settings) -> Vec<(String, Value)> {
    let mut entries = Vec::new();
    for (name, slot, comment) in table(&mut settings.clone()) {
        let value = match comment {
            "" => slot.get(),
            _ => slot.get().decorated(" ", comment),
        };
        entries.push((name.to_owned(), value));
    }
    for binding in &settings.bindings.0 {
        entries.push((
            path_of(binding),
            binding.keys.iter().map(|key| key.name()).collect(),
        ));
    }
    entries
}

/// A new file, or `onto` with only what differs between `old` and `new` changed in it.
pub fn write(onto: Option<DocumentMut>, old: &Settings, new: &Settings) -> Vec<u8> {
    let is_new = onto.is_none();
    let mut document = onto.or(HEADING.parse().ok()).unwrap_or_default();
    for ((path, value), (_, old)) in entries(new).into_iter().zip(entries(old)) {
        if is_new || value.to_string() != old.to_string() {
            put(document.as_table_mut(), &path, value);
        }
    }
    document.to_string().into_bytes()
}
