//! The sixteen styles. `Notation` explains the patterns. The parts' levels are set so that every
//! style is equally loud, which a test measures.

pub mod bands;
pub mod concert;
pub mod electronic;
pub mod quiet;
