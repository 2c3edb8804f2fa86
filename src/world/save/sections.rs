//! A save's payload: named sections, each with a version of its own.

use super::records::Damage;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

const UNREADABLE: Damage = Damage("its contents are not those of its format");

/// What a section holds. Its version is raised whenever its layout or its meaning changes.
#[derive(Clone, Copy)]
pub struct SectionKind {
    pub name: &'static str,
    pub version: u32,
    /// Whether it holds facts, which every later release must migrate. The rest is solver state,
    /// which can be worked out again.
    pub is_durable: bool,
}

impl SectionKind {
    const fn durable(name: &'static str, version: u32) -> Self {
        Self {
            name,
            version,
            is_durable: true,
        }
    }

    const fn recomputable(name: &'static str, version: u32) -> Self {
        Self {
            name,
            version,
            is_durable: false,
        }
    }
}

pub const ABOUT: SectionKind = SectionKind::durable("about", 1);
pub const PLAN: SectionKind = SectionKind::durable("plan", 4);
pub const EDITS: SectionKind = SectionKind::durable("edits", 3);
pub const SERVICES: SectionKind = SectionKind::durable("services", 1);
pub const LIFE: SectionKind = SectionKind::durable("life", 2);
pub const TRAVEL: SectionKind = SectionKind::durable("travel", 1);
pub const CIVIC: SectionKind = SectionKind::durable("civic", 1);
pub const PLAYER: SectionKind = SectionKind::durable("player", 1);
pub const LOG: SectionKind = SectionKind::durable("log", 1);
/// Only a world that has a mayor has this.
pub const GAME: SectionKind = SectionKind::durable("game", 1);
pub const SOLVER: SectionKind = SectionKind::recomputable("solver", 5);
pub const PHYSICS: SectionKind = SectionKind::recomputable("physics", 1);
/// Every kind of section that this release reads.
pub const KNOWN_KINDS: [SectionKind; 12] = [
    ABOUT, PLAN, EDITS, SERVICES, LIFE, TRAVEL, CIVIC, PLAYER, LOG, GAME, SOLVER, PHYSICS,
];

/// A section as it is stored: the fields of its [`SectionKind`], and its encoded contents.
#[derive(Clone, Serialize, Deserialize)]
pub struct Section {
    pub name: String,
    pub version: u32,
    pub is_durable: bool,
    pub bytes: Vec<u8>,
}

/// The whole payload of a save.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Sections(pub Vec<Section>);

/// The section `about`.
#[derive(Serialize, Deserialize)]
pub struct About {
    /// The version of the rules that the world ran under.
    pub rules: u32,
    /// The version of the program that wrote the save.
    pub program: String,
    /// The city's recipe, as TOML.
    pub recipe: String,
    /// The link to what was being looked at; empty if nothing was.
    pub view: String,
}

/// Serialises a value in postcard's format.
pub fn encode(contents: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(contents).expect("plain data always serialises")
}

/// Deserialises a value from postcard's format.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Damage> {
    postcard::from_bytes(bytes).map_err(|_| UNREADABLE)
}

impl Section {
    /// Whether the section has both the name and the version of a kind.
    pub fn is_kind(&self, kind: SectionKind) -> bool {
        self.name == kind.name && self.version == kind.version
    }
}

impl Sections {
    /// Encodes `contents`, and appends them as a section of the given kind.
    pub fn write(&mut self, kind: SectionKind, contents: &impl Serialize) {
        self.0.push(Section {
            name: kind.name.into(),
            version: kind.version,
            is_durable: kind.is_durable,
            bytes: encode(contents),
        });
    }

    /// Drops every version of a kind of section.
    pub fn remove(&mut self, kind: SectionKind) {
        self.0.retain(|section| section.name != kind.name);
    }

    pub fn has(&self, kind: SectionKind) -> bool {
        self.0.iter().any(|section| section.is_kind(kind))
    }

    /// Decodes the section of a kind. One of another version counts as missing.
    pub fn read<T: DeserializeOwned>(&self, kind: SectionKind) -> Result<T, Damage> {
        let found = self.0.iter().find(|section| section.is_kind(kind));
        let section = found.ok_or(Damage("a section is missing"))?;
        decode(&section.bytes)
    }
}
