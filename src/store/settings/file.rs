//! settings.toml: each setting's name and values.

use super::toml::{parse_file, put, set_each};
use super::{OnFault, Settings};
use crate::error::{Error, Expected};
use crate::formats::text::quoted;
use crate::frame::Ghost;
use crate::game::SoftDrop;
use crate::play::{Handling, Rank};
use crate::store::bindings::{Binding, Group, Trigger};
use crate::store::themes::ThemeName;
use crate::ui::{Button, Key};
use crate::words::Lang;
use std::ops::RangeInclusive;
use toml_edit::{DocumentMut, Item, Value};

pub const VERSION: i64 = 1;
pub const MAX_BYTES: usize = 256 << 10;

const TEMPLATE: &str = r#"# Fangkuai reads this file when it starts.
version = 1
language = "auto" # auto, zh, en, ja or es
das = 167 # milliseconds before a held key repeats, 1 to 1000
arr = 33 # milliseconds between repeats, 0 (instant) to 500
soft_drop = 20 # times as fast as gravity, 1 to 100, or "instant"
das_cut = 0 # milliseconds before a held direction moves a new piece, 0 to 500
volume = 70 # 0 to 100
music = 0 # 0 to 100
muted = false
ghost = "modern" # off, modern or all
reduced_motion = "auto" # true, false, or "auto" to follow the system
theme = "night" # night, paper, neon, contrast, or mine for theme.toml
minor_figures = true
colour_blind = false
touch_buttons = false
gesture_help = true
has_invited = false
has_offered_lesson = false
has_asked_name = false
has_offered_backup = false
name = "" # what a friend sees in a room
my_names = [] # your names in TETR.IO and Jstris, such as ["ana", "ana2"]
ladder = "auto" # your rank on the ladder, from D to X, or "auto" to start from your imported matches
on_finesse_fault = "nothing" # in sprint and zen: nothing, redo or restart
keys_by_place = false # on X11, changed keys are read as what they type, and converted, until this is true
"#;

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
    if let Some(version) = version.and_then(|(_, item)| item.as_integer())
        && version > VERSION
    {
        return Err(Error::Newer {
            version,
            known: VERSION,
        });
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
    match path {
        "version" => {
            number(value, 1..=VERSION)?;
        }
        "language" => settings.lang = language(value)?,
        "das" => settings.handling.das = number(value, Handling::DAS)?,
        "arr" => settings.handling.arr = number(value, Handling::ARR)?,
        "soft_drop" => settings.handling.soft_drop = soft_drop(value)?,
        "das_cut" => settings.handling.das_cut = number(value, Handling::DAS_CUT)?,
        "gesture_help" => settings.gesture_help = switch(value)?,
        "keys_by_place" => settings.keys_by_place = switch(value)?,
        "on_finesse_fault" => {
            let chosen = OnFault::ALL
                .into_iter()
                .find(|choice| choice.name() == word(value));
            settings.on_finesse_fault =
                chosen.ok_or(Error::MustBe(Expected::OneOf("nothing, redo, restart")))?;
        }
        "volume" => settings.volume = number(value, Settings::VOLUME)?,
        "muted" => settings.muted = switch(value)?,
        "ghost" => settings.ghost = ghost(value)?,
        "reduced_motion" if word(value) == "auto" => settings.reduced_motion = None,
        "reduced_motion" => settings.reduced_motion = Some(switch(value)?),
        "music" => settings.music = number(value, Settings::VOLUME)?,
        "minor_figures" => settings.minor_figures = switch(value)?,
        "has_invited" => settings.has_invited = switch(value)?,
        "has_offered_lesson" => settings.has_offered_lesson = switch(value)?,
        "has_asked_name" => settings.has_asked_name = switch(value)?,
        "has_offered_backup" => settings.has_offered_backup = switch(value)?,
        "name" => settings.name = value.as_str().ok_or(Error::MustBe(Expected::Name))?.into(),
        "my_names" => settings.my_names = names(value)?,
        "ladder" if word(value) == "auto" => settings.ladder = None,
        "ladder" => settings.ladder = Some(word(value).parse()?),
        "theme" => {
            let chosen = ThemeName::ALL
                .into_iter()
                .find(|theme| theme.name() == word(value));
            settings.theme = chosen.ok_or(Error::MustBe(Expected::OneOf(
                "night, paper, neon, contrast, mine",
            )))?;
        }
        "colour_blind" => settings.colour_blind = switch(value)?,
        "touch_buttons" => settings.touch_buttons = switch(value)?,
        _ => {
            let binding = settings
                .bindings
                .0
                .iter_mut()
                .find(|binding| path == path_of(binding));
            let binding = binding.ok_or(Error::NotASetting)?;
            binding.keys = keys(value, binding.group)?;
        }
    }
    Ok(())
}

fn path_of(binding: &Binding) -> String {
    format!("keys.{}.{}", binding.group.name(), binding.name())
}

fn number(value: &Value, range: RangeInclusive<i64>) -> Result<i64, Error> {
    let number = value.as_integer().filter(|number| range.contains(number));
    number.ok_or(Error::MustBe(Expected::within(&range)))
}

fn switch(value: &Value) -> Result<bool, Error> {
    value.as_bool().ok_or(Error::MustBe(Expected::TrueOrFalse))
}

fn word(value: &Value) -> String {
    value
        .as_str()
        .unwrap_or_default()
        .trim()
        .to_ascii_lowercase()
}

fn language(value: &Value) -> Result<Option<Lang>, Error> {
    match word(value).as_str() {
        "auto" => Ok(None),
        name => name
            .parse()
            .map(Some)
            .map_err(|_| Error::MustBe(Expected::OneOf("auto, zh, en, ja, es"))),
    }
}

fn soft_drop(value: &Value) -> Result<SoftDrop, Error> {
    if word(value) == "instant" {
        return Ok(SoftDrop::Instant);
    }
    let factor =
        number(value, Handling::SOFT_DROP).map_err(|_| Error::MustBe(Expected::SoftDrop))?;
    Ok(SoftDrop::Times(factor))
}

fn ghost(value: &Value) -> Result<Ghost, Error> {
    match (word(value).as_str(), value.as_bool()) {
        ("off", _) | (_, Some(false)) => Ok(Ghost::Off),
        ("modern", _) | (_, Some(true)) => Ok(Ghost::Modern),
        ("all", _) => Ok(Ghost::All),
        _ => Err(Error::MustBe(Expected::OneOf("off, modern, all"))),
    }
}

/// A list, or one value by itself.
fn listed(value: &Value) -> Vec<&Value> {
    let list = value.as_array();
    list.map_or(vec![value], |list| list.iter().collect())
}

fn names(value: &Value) -> Result<Vec<String>, Error> {
    let name = |value: &Value| value.as_str().map(String::from);
    let names: Option<Vec<String>> = listed(value).into_iter().map(name).collect();
    names.ok_or(Error::MustBe(Expected::Name))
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
            Group::Pad => Button::named(name.trim()).map(Trigger::Button),
            _ => Key::named(name.trim()).map(Trigger::Key),
        };
        let key = key.filter(|&key| group.takes(key));
        keys.push(key.ok_or_else(|| Error::NotAKey(quoted(name)))?);
    }
    Ok(keys)
}

fn entries(settings: &Settings) -> Vec<(String, Value)> {
    let soft_drop = match settings.handling.soft_drop {
        SoftDrop::Times(factor) => factor.into(),
        SoftDrop::Instant => "instant".into(),
    };
    let ghost = match settings.ghost {
        Ghost::Off => "off",
        Ghost::Modern => "modern",
        Ghost::All => "all",
    };
    let motion = settings.reduced_motion.map_or("auto".into(), Value::from);
    let plain: [(&str, Value); _] = [
        ("language", settings.lang.map_or("auto", Lang::name).into()),
        ("das", settings.handling.das.into()),
        ("arr", settings.handling.arr.into()),
        ("soft_drop", soft_drop),
        ("das_cut", settings.handling.das_cut.into()),
        ("gesture_help", settings.gesture_help.into()),
        ("keys_by_place", settings.keys_by_place.into()),
        ("on_finesse_fault", settings.on_finesse_fault.name().into()),
        ("volume", settings.volume.into()),
        ("muted", settings.muted.into()),
        ("ghost", ghost.into()),
        ("reduced_motion", motion),
        ("music", settings.music.into()),
        ("theme", settings.theme.name().into()),
        ("minor_figures", settings.minor_figures.into()),
        ("has_invited", settings.has_invited.into()),
        ("has_offered_lesson", settings.has_offered_lesson.into()),
        ("has_asked_name", settings.has_asked_name.into()),
        ("has_offered_backup", settings.has_offered_backup.into()),
        ("name", settings.name.as_str().into()),
        ("my_names", settings.my_names.iter().collect()),
        ("ladder", settings.ladder.map_or("auto", Rank::name).into()),
        ("colour_blind", settings.colour_blind.into()),
        ("touch_buttons", settings.touch_buttons.into()),
    ];
    let mut entries = Vec::from(plain.map(|(path, value)| (path.to_owned(), value)));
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
    let mut document = onto.or(TEMPLATE.parse().ok()).unwrap_or_default();
    for ((path, value), (_, old)) in entries(new).into_iter().zip(entries(old)) {
        if is_new || value.to_string() != old.to_string() {
            put(document.as_table_mut(), &path, value);
        }
    }
    document.to_string().into_bytes()
}
