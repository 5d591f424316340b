//! The two languages. Each label is written in both, where it is used.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lang {
    Zh,
    #[default]
    En,
}

impl Lang {
    pub const ALL: [Lang; 2] = [Lang::Zh, Lang::En];

    pub fn pick<T>(self, zh: T, en: T) -> T {
        if self == Lang::Zh { zh } else { en }
    }

    pub fn name(self) -> &'static str {
        self.pick("zh", "en")
    }

    /// The language for a locale such as `zh_CN.UTF-8` or `en-GB`.
    pub fn of_locale(locale: &str) -> Lang {
        if locale
            .get(..2)
            .is_some_and(|code| code.eq_ignore_ascii_case("zh"))
        {
            Lang::Zh
        } else {
            Lang::En
        }
    }
}

impl std::str::FromStr for Lang {
    type Err = String;

    fn from_str(name: &str) -> Result<Lang, String> {
        crate::text::choose("language", name, &Lang::ALL, Lang::name)
    }
}
