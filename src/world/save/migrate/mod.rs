//! The one place where a save of any release becomes today's sections.
//!
//! To change a durable section, raise its version in `sections.rs`, keep its old types in a file beside this one, and
//! rewrite the old section as the new one in [`upgrade`]. To change solver state, only raise its version.

mod format_1;

use super::envelope::Payload;
use super::sections::{self, KINDS, Section, Sections};
use crate::recipe::{InputError, excerpt};

pub fn upgrade(payload: &Payload) -> Result<Sections, InputError> {
    let sections: Sections = match payload.format {
        1 => format_1::into_sections(&payload.bytes)?,
        _ => sections::decode(&payload.bytes)?,
    };
    // Solver state of another version is never read, but to pass over facts would lose them at the next save.
    let is_known = |section: &Section| KINDS.into_iter().any(|kind| section.is(kind));
    match sections
        .0
        .iter()
        .find(|section| section.is_durable && !is_known(section))
    {
        Some(Section { name, version, .. }) => Err(InputError(format!(
            "the save has version {version} of \"{}\", which this version cannot read; a newer Isolario may open it",
            excerpt(name)
        ))),
        None => Ok(sections),
    }
}
