//! The libFuzzer program that `tools/fuzz.py` builds and runs. `PARSER` names what it feeds.
#![no_main]

use std::sync::LazyLock;

static PARSER: LazyLock<String> = LazyLock::new(|| std::env::var("PARSER").unwrap_or_default());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| fangkuai::workshop::fuzz(&PARSER, bytes));
