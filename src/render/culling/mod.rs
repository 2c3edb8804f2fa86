//! What a pass can see, and so need draw.

pub mod face_culler;
pub mod horizon;
pub mod view;
