//! Reading back what is drawn: stills, labels, baked textures and what is under the cursor.

pub mod baking;
pub mod canvas;
pub mod ids;
pub mod labels;
pub mod markup;
pub mod pending_hit;
pub mod still;
pub mod tiling;
