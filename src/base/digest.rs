//! A fingerprint of plain data, equal on every platform.

use serde::Serialize;
use std::fmt;

/// A 64-bit fingerprint, shown as 16 hexadecimal digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Digest(u64);

impl Digest {
    /// Scales the digest to a number from 0 to 1, for plotting.
    pub(crate) fn to_fraction(self) -> f64 {
        self.0 as f64 / u64::MAX as f64
    }

    /// Hashes a value's serialised bytes. That covers every serialised field, so a field added
    /// later cannot be forgotten.
    pub(crate) fn of(value: &impl Serialize) -> Self {
        let bytes = postcard::to_stdvec(value).expect("plain data always serialises");
        Self(xxhash_rust::xxh3::xxh3_64(&bytes))
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}
