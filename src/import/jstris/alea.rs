//! Alea, the generator that Jstris seeds with a string.

const TWO_TO_THE_32: f64 = 4_294_967_296.0;

pub struct Alea {
    states: [f64; 3],
    carry: f64,
}

impl Alea {
    pub fn new(seed: &str) -> Alea {
        let mut hash = f64::from(0xEFC8_249D_u32);
        let mut states = [0.0; 3].map(|_| mash(&mut hash, " "));
        for state in &mut states {
            *state = (*state - mash(&mut hash, seed)).rem_euclid(1.0);
        }
        Alea { states, carry: 1.0 }
    }

    /// From 0 to just under 1.
    pub fn draw(&mut self) -> f64 {
        let [oldest, middle, newest] = self.states;
        let product = 2_091_639.0 * oldest + self.carry / TWO_TO_THE_32;
        self.carry = product.trunc();
        self.states = [middle, newest, product.fract()];
        product.fract()
    }
}

/// Stirs text into a running hash, and gives that as a fraction.
fn mash(hash: &mut f64, text: &str) -> f64 {
    let low_32_bits = |number: f64| f64::from(number as u64 as u32);
    for unit in text.encode_utf16() {
        let scaled = 0.025_196_032_824_169_38 * (*hash + f64::from(unit));
        let stirred = (scaled - low_32_bits(scaled)) * low_32_bits(scaled);
        *hash = low_32_bits(stirred) + (stirred - low_32_bits(stirred)) * TWO_TO_THE_32;
    }
    low_32_bits(*hash) / TWO_TO_THE_32
}
