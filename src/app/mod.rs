//! The program around the city. Each folder imports only those before it in this table.
//!
//! | Folder | Job |
//! |---|---|
//! | `platform` | Files, storage, sound, graphics contexts and background work |
//! | `options` | From flags and links to a world and a camera |
//! | `explorer` | What the player does, whatever window they are in |
//! | `commands` | The command line |
//! | `window` | Input events and the frame loop |
//! | `launch` | Where the program starts |

mod commands;
mod explorer;
mod launch;
mod library;
mod options;
mod platform;
#[cfg(test)]
mod tests;
mod window;

pub use commands::studio::Studio;
pub use launch::run;
pub use library::{Picture, View};
#[cfg(test)]
pub use platform::Graphics;
