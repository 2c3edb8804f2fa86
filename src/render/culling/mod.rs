//! What a pass can see, and so needs to draw, and in how much detail.

pub mod face_culler;
pub mod horizon;
pub mod lod;
pub mod view;
