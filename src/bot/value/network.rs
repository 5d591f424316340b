//! A small neural network in whole numbers, so that every machine gets the same answer. tools/learn.py writes its weights.
//!
//! The loops have fixed lengths and never check for overflow, so the compiler makes vector instructions of them.

const FIRST_LAYER: usize = 64;
const SECOND_LAYER: usize = 16;
/// A file starts with this many bytes for the biases and the second layer.
const WIDE_BYTES: usize = 2 * (FIRST_LAYER + SECOND_LAYER * (1 + FIRST_LAYER));
/// Retraining changes each feature's weights by a mix of this many patterns, so its file is a tenth of the size.
const PATTERNS: usize = 4;

/// The first layer's units, before the negative ones are set to 0.
pub type Sums = [i16; FIRST_LAYER];

/// The same, placed so that it never lies across more cache lines than it must.
#[repr(align(64))]
struct Weights(Sums);

pub struct Network {
    first_bias: Sums,
    second_bias: [i16; SECOND_LAYER],
    second: Vec<Weights>,
    /// What each feature adds to the first layer.
    first: Vec<Weights>,
}

impl Network {
    /// The file has the fields in their order. `first` has one byte for each weight, and the others two, the low byte first.
    pub fn read(file: &[u8]) -> Network {
        let (wide, narrow) = file.split_at(WIDE_BYTES);
        let mut wide = wide.as_chunks().0.iter().copied().map(i16::from_le_bytes);
        let mut next = |_| wide.next().unwrap_or(0);
        let widen = |bytes: &[u8; FIRST_LAYER]| Weights(bytes.map(|byte| (byte as i8).into()));
        Network {
            first_bias: std::array::from_fn(&mut next),
            second_bias: std::array::from_fn(&mut next),
            second: Vec::from_iter(
                (0..SECOND_LAYER).map(|_| Weights(std::array::from_fn(&mut next))),
            ),
            first: narrow.as_chunks().0.iter().map(widen).collect(),
        }
    }

    /// The file starts like any other. It goes on with the patterns, and then each feature's share of them in 128ths.
    pub fn retrained(&self, file: &[u8]) -> Network {
        let (start, shares) = file.split_at(WIDE_BYTES + PATTERNS * FIRST_LAYER);
        let mut network = Network::read(start);
        let patterns = std::mem::take(&mut network.first);
        for (Weights(old), shares) in self.first.iter().zip(shares.chunks(PATTERNS)) {
            network.first.push(Weights(std::array::from_fn(|unit| {
                let mut change = 0;
                for (Weights(pattern), &share) in patterns.iter().zip(shares) {
                    change += i32::from(pattern[unit]) * i32::from(share as i8);
                }
                old[unit] + ((change + 64) >> 7) as i16
            })));
        }
        network
    }

    #[cfg(test)]
    pub fn features(&self) -> usize {
        self.first.len()
    }

    pub fn start(&self) -> Sums {
        self.first_bias
    }

    #[inline(always)]
    pub fn add(&self, mut sums: Sums, features: &[u16]) -> Sums {
        for &feature in features {
            let Weights(weights) = &self.first[usize::from(feature)];
            for unit in 0..FIRST_LAYER {
                sums[unit] = sums[unit].wrapping_add(weights[unit]);
            }
        }
        sums
    }

    /// In 256ths. Half of the second layer's units add to it, and the other half take from it.
    #[inline(always)]
    pub fn output(&self, sums: &Sums) -> i32 {
        let mut active = *sums;
        for sum in &mut active {
            *sum = (*sum).max(0);
        }
        let mut output: i32 = 0;
        for (unit, Weights(weights)) in self.second.iter().enumerate() {
            let sum = dot_product(&active, weights);
            let level = ((sum >> 8) + i32::from(self.second_bias[unit])).max(0);
            output += if unit < SECOND_LAYER / 2 {
                level
            } else {
                -level
            };
        }
        output
    }
}

#[cfg(not(target_feature = "simd128"))]
#[inline(always)]
fn dot_product(inputs: &Sums, weights: &Sums) -> i32 {
    // Otherwise the compiler widens the inputs first, and misses the instruction that multiplies and adds.
    let inputs = std::hint::black_box(inputs);
    let mut sum: i32 = 0;
    for unit in 0..FIRST_LAYER {
        sum = sum.wrapping_add(i32::from(inputs[unit]).wrapping_mul(weights[unit].into()));
    }
    sum
}

/// For the browser, the compiler does not find that instruction by itself.
#[cfg(target_feature = "simd128")]
#[inline(always)]
fn dot_product(inputs: &Sums, weights: &Sums) -> i32 {
    use std::arch::wasm32::*;
    let vector = |&[a, b, c, d, e, f, g, h]: &[i16; 8]| i16x8(a, b, c, d, e, f, g, h);
    let mut sums = i32x4_splat(0);
    for (inputs, weights) in inputs.as_chunks().0.iter().zip(weights.as_chunks().0) {
        sums = i32x4_add(sums, i32x4_dot_i16x8(vector(inputs), vector(weights)));
    }
    sums = i32x4_add(sums, i32x4_shuffle::<2, 3, 0, 1>(sums, sums));
    i32x4_extract_lane::<0>(sums).wrapping_add(i32x4_extract_lane::<1>(sums))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn retraining_adds_each_features_share_of_the_patterns() {
        let old = Network::read(&[vec![0; WIDE_BYTES], vec![10; 2 * FIRST_LAYER]].concat());
        let patterns = [8, -16i8 as u8, 100, 0].map(|weight| [weight; FIRST_LAYER]);
        let shares = [64, 0, 0, 0, -64i8 as u8, 32, 0, 127];
        let new = old.retrained(&[&[0; WIDE_BYTES], patterns.as_flattened(), &shares].concat());
        assert_eq!(new.add(new.start(), &[0]), [14; FIRST_LAYER]);
        assert_eq!(new.add(new.start(), &[1]), [2; FIRST_LAYER]);
    }
}
