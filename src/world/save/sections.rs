//! A save's payload: named sections, each with a version of its own.

use super::records::Damage;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

const UNREADABLE: Damage = Damage("its contents are not those of its format");

/// What a section holds. Its version is raised whenever its layout or its meaning changes.
#[derive(Clone, Copy)]
pub struct Kind {
    pub name: &'static str,
    pub version: u32,
    /// Facts must be migrated by every later release. The rest is solver state, which can be worked out again.
    pub is_durable: bool,
}

pub const ABOUT: Kind = Kind {
    name: "about",
    version: 1,
    is_durable: true,
};
pub const PLAN: Kind = Kind {
    name: "plan",
    version: 1,
    is_durable: true,
};
pub const SERVICES: Kind = Kind {
    name: "services",
    version: 1,
    is_durable: true,
};
pub const LIFE: Kind = Kind {
    name: "life",
    version: 1,
    is_durable: true,
};
pub const PLAYER: Kind = Kind {
    name: "player",
    version: 1,
    is_durable: true,
};
pub const LOG: Kind = Kind {
    name: "log",
    version: 1,
    is_durable: true,
};
pub const SOLVER: Kind = Kind {
    name: "solver",
    version: 1,
    is_durable: false,
};
pub const PHYSICS: Kind = Kind {
    name: "physics",
    version: 1,
    is_durable: false,
};
pub const KINDS: [Kind; 8] = [ABOUT, PLAN, SERVICES, LIFE, PLAYER, LOG, SOLVER, PHYSICS];

#[derive(Clone, Serialize, Deserialize)]
pub struct Section {
    pub name: String,
    pub version: u32,
    pub is_durable: bool,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Sections(pub Vec<Section>);

/// The section `about`.
#[derive(Serialize, Deserialize)]
pub struct About {
    /// The versions that wrote it.
    pub rules: u32,
    pub program: String,
    /// As TOML.
    pub recipe: String,
    /// The link to what was being looked at; empty if nothing was.
    pub view: String,
}

pub fn encode(contents: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(contents).expect("plain data always serialises")
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Damage> {
    postcard::from_bytes(bytes).map_err(|_| UNREADABLE)
}

impl Section {
    pub fn is(&self, kind: Kind) -> bool {
        self.name == kind.name && self.version == kind.version
    }
}

impl Sections {
    pub fn put(
        &mut self,
        Kind {
            name,
            version,
            is_durable,
        }: Kind,
        contents: &impl Serialize,
    ) {
        self.0.push(Section {
            name: name.into(),
            version,
            is_durable,
            bytes: encode(contents),
        });
    }

    pub fn read<T: DeserializeOwned>(&self, kind: Kind) -> Result<T, Damage> {
        let section = self
            .0
            .iter()
            .find(|section| section.is(kind))
            .ok_or(Damage("a section is missing"))?;
        decode(&section.bytes)
    }
}
