//! One file for each panel.

pub mod checks;
pub mod city;
pub mod export;
pub mod help;
pub mod intervene;
pub mod photo;
pub mod saves;
pub mod settings;
pub mod time;
pub mod traffic;
