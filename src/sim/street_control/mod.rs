//! What lets traffic and people pass, or stops them.

pub mod closures;
pub mod crosswalks;
pub mod signals;
