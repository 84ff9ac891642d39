//! A quick, unseeded hash. The standard one would take as long as counting does.

use std::hash::{BuildHasherDefault, Hasher};

pub type Quick = BuildHasherDefault<Mixer>;

#[derive(Default)]
pub struct Mixer(u64);

impl Hasher for Mixer {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            let mut word = [0; 8];
            word[..chunk.len()].copy_from_slice(chunk);
            self.0 = mix(self.0 ^ u64::from_le_bytes(word));
        }
    }

    #[inline]
    fn finish(&self) -> u64 {
        mix(self.0)
    }
}

/// Folds a wide product with 2^64 / φ, so that both high and low bits depend on the whole word.
#[inline]
fn mix(word: u64) -> u64 {
    let product = u128::from(word.wrapping_add(1)) * 0x9E37_79B9_7F4A_7C15;
    product as u64 ^ (product >> 64) as u64
}
