//! The command line: one file for each command, and what they share.

pub mod bench;
pub mod chart;
pub mod check;
mod civic_report;
pub mod cli;
pub mod export;
pub mod film;
pub mod gallery;
pub mod info;
pub mod listen;
pub mod shot;
pub mod simulate;
pub mod studio;
pub mod sun;
pub mod targets;
