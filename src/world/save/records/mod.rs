//! Records: the file's own types, each of which stands for a *live* type of the program.

mod containers;
mod macros;
mod values;

pub use containers::{Kept, Pairs};
pub(super) use macros::{records, wrappers};
pub use values::*;

use crate::recipe::InputError;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// What is wrong with a file whose checksum was right.
#[derive(Debug)]
pub struct Damage(pub &'static str);

impl From<Damage> for InputError {
    fn from(Damage(fault): Damage) -> Self {
        Self(format!("the save is damaged: {fault}"))
    }
}

/// Fails with `fault` as the damage, unless the condition holds.
pub fn require(condition: bool, fault: &'static str) -> Result<(), Damage> {
    if condition {
        Ok(())
    } else {
        Err(Damage(fault))
    }
}

/// A type of the file, which stands for one of the program.
pub trait Record: Serialize + DeserializeOwned {
    /// The program's type.
    type Live;

    /// Copies a value of the program, to be written.
    fn from_live(live: &Self::Live) -> Self;

    /// Checks a value that has been read, and converts it to the program's type. Each index in it
    /// must lie within its list in `lengths`.
    fn into_live(self, lengths: &ListLengths) -> Result<Self::Live, Damage>;
}

/// The lengths of the city's lists that indices point into.
#[derive(Clone, Copy)]
pub struct ListLengths {
    pub footways: usize,
    pub props: usize,
    pub places: usize,
    pub junctions: usize,
    pub roads: usize,
    pub names: usize,
    pub lanes: usize,
    pub turns: usize,
    pub crossings: usize,
    pub strips: usize,
    pub berths: usize,
    pub nodes: usize,
    pub walks: usize,
    pub doors: usize,
    pub districts: usize,
    pub buildings: usize,
    pub lots: usize,
}
