//! The one place where a save of any release becomes this release's sections.
//!
//! To change a durable section, raise its version in `sections.rs`, keep its old types in a file
//! beside this one, and rewrite the old section as the new one in [`upgrade`]. To change solver
//! state, only raise its version.

mod format_1;
mod plan_1;

use super::envelope::Payload;
use super::sections::{self, KNOWN_KINDS, Section, Sections};
use crate::recipe::{InputError, excerpt};
use crate::world::Progress;

/// Decodes a payload of any supported format into sections. It fails if there is a durable section
/// that this release does not know.
pub async fn upgrade(payload: &Payload, progress: Progress) -> Result<Sections, InputError> {
    let mut sections: Sections = match payload.format {
        1 => format_1::into_sections(&payload.bytes)?,
        _ => sections::decode(&payload.bytes)?,
    };
    if sections
        .0
        .iter()
        .any(|section| section.is_kind(plan_1::PLAN_1))
    {
        plan_1::upgrade(&mut sections, progress).await?;
    }
    // Solver state of another version is never read, but to pass over facts would lose them at the
    // next save.
    for section in &sections.0 {
        if section.is_durable && !is_known(section) {
            return Err(InputError(format!(
                "the save has version {} of \"{}\", which this version cannot read; a newer \
                 Isolario may open it",
                section.version,
                excerpt(&section.name)
            )));
        }
    }
    Ok(sections)
}

/// Whether this release reads sections of this name and version.
fn is_known(section: &Section) -> bool {
    KNOWN_KINDS.into_iter().any(|kind| section.is_kind(kind))
}
