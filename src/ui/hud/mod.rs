//! What stands around the picture: the bar of panels, the dock of modes, the compass, the dossier
//! and the touch controls.

pub mod bar;
mod boards;
pub mod compass;
pub mod dock;
pub mod dossier;
pub mod hints;
pub mod touch_controls;
