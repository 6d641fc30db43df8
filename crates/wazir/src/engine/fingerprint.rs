//! A 64-bit hash that is the same on every machine and in every release.

use super::state::scramble;

/// A hash of what a count does when it is tried on a sample. Its files are named by it, so work that was done in
/// another vertex order or state encoding is never taken up by mistake.
#[derive(Clone, Copy, Default)]
pub(crate) struct Fingerprint(u64);

impl Fingerprint {
    #[cfg(feature = "system")]
    pub fn of_text(text: &str) -> Self {
        let big_endian = |bytes: &[u8]| bytes.iter().fold(0, |word, &byte| (word << 8) | u64::from(byte));
        let mut fingerprint = Self::default();
        fingerprint.add(text.as_bytes().chunks(8).map(big_endian));
        fingerprint
    }

    pub fn add(&mut self, words: impl IntoIterator<Item = u64>) {
        for word in words {
            self.0 = scramble(scramble(self.0, 1) ^ word, 2);
        }
    }

    pub fn value(self) -> u64 {
        self.0
    }
}
