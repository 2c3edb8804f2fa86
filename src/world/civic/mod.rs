//! Civic life in words: the newspaper, what principals say, and their dossiers.
//!
//! Both the paper and the talk are made of *fragments*. Each has a [`Claim`] about the world, and is
//! used only while that holds.

mod claims;
mod names;
mod newspaper;
mod principals;
mod talk;

#[cfg(test)]
pub use claims::Claim;
pub use names::{level_word, percent};
pub use newspaper::Edition;
