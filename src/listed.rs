//! Enums whose variants can be listed, and named in a file.

pub trait Listed: Copy + 'static {
    const ALL: &[Self];

    /// As it is written in the source.
    fn variant(self) -> &'static str;

    /// As it is written in a file.
    fn word(self) -> String {
        self.variant().to_ascii_lowercase()
    }

    /// In any letter case.
    fn of_word(word: &str) -> Option<Self> {
        let is_it = |item: &Self| item.variant().eq_ignore_ascii_case(word);
        Self::ALL.iter().copied().find(is_it)
    }
}

/// Declares an enum, and makes it `Listed`. A crate for this would bring a second parser of Rust into every build.
macro_rules! listed {
    ($(#[$about:meta])* pub enum $name:ident { $($(#[$about_one:meta])* $variant:ident,)* }) => {
        $(#[$about])*
        pub enum $name {
            $($(#[$about_one])* $variant,)*
        }

        impl $crate::listed::Listed for $name {
            const ALL: &[$name] = &[$($name::$variant),*];

            fn variant(self) -> &'static str {
                [$(stringify!($variant)),*][self as usize]
            }
        }
    };
}
pub(crate) use listed;
