//! Foundations that know nothing of cities: ids, maths, colour, plane geometry, neighbour search,
//! noise, seeded streams, the digest and resumable jobs.

pub mod color;
pub mod curve;
pub mod digest;
pub mod glyph;
pub mod id;
pub mod job;
pub mod math;
pub mod noise;
pub mod polygon;
pub mod polyline;
pub mod random;
pub mod region;
pub mod shared;
pub mod slots;
pub mod spatial_hash;
pub mod text;
